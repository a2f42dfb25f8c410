import { frameTitle, nameOf } from '../../reading/controls/names.ts';
import type { Region } from '../../reading/regions.ts';
import { frameHeader, pageHeader, pageText } from '../../reading/render.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { headersOf, piecesOf, rowCountOf } from '../../reading/grids/tables.ts';
import { shorten, textOf } from '../../reading/text.ts';
import { elementsOf, type PageElement } from '../../reading/tree.ts';
import { findRegions } from '../../actions/reading/finding.ts';
import { defineTool, integer, roomFor, takeFitting } from '../tool.ts';

const PREVIEWED = 8;
const MAX_PREVIEW_TEXT = 50;
const MAX_EXCERPT = 120;

function tally(names: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries(counts);
}

function summaryOf({ kind, label, members }: Region, refOf: (element: PageElement) => string) {
  const [first] = members;
  const controls = (kind === 'table' ? piecesOf(first) : members).flatMap(elementsOf).filter(roleOf);
  const previewed = /form|menu|dialog/.test(kind) ? controls.filter((control) => nameOf(control).text) : [];
  return {
    ref: refOf(first),
    kind,
    label,
    frame: frameTitle(first.document),
    count: controls.length,
    role_counts: tally(controls.map((control) => roleOf(control) ?? '')),
    tag_counts: tally(controls.map(({ tag }) => tag)),
    text_preview: previewed.slice(0, PREVIEWED).map((control) => ({
      ref: refOf(control),
      tag: control.tag,
      text: shorten(nameOf(control).text, MAX_PREVIEW_TEXT),
    })),
    ...(kind === 'table' && {
      rows: rowCountOf(first).total,
      headers: headersOf(first)
        .slice(0, 40)
        .map((name) => shorten(name, MAX_PREVIEW_TEXT)),
    }),
    ...(/text|dialog/.test(kind) && {
      text: shorten(members.map((member) => textOf(member, MAX_EXCERPT)).join(' '), MAX_EXCERPT),
    }),
  };
}

function linesOf(summary: ReturnType<typeof summaryOf>): string[] {
  const { ref, kind, label, count, role_counts, text_preview, rows, headers, text } = summary;
  const counts =
    rows === undefined
      ? Object.entries(role_counts).map(([role, number]) => `${number} ${role}`)
      : [`${rows} row${rows === 1 ? '' : 's'}`];
  const names = text_preview.map((control) => `[${control.ref}] ${pageText(control.text)}`);
  const details = [
    pageText(text ?? headers?.join(' | ') ?? ''),
    names.join(', ') + (names.length > 0 && count > names.length ? ', …' : ''),
  ];
  const title = [
    `  [${ref}] ${kind}`,
    label !== kind && pageText(label),
    counts.length > 0 && `(${counts.join(', ')})`,
  ];
  return [title.filter(Boolean).join(' '), ...details.filter(Boolean).map((detail) => `    ${detail}`)];
}

export const regions = defineTool({
  name: 'browser_regions',
  description:
    "List a page's parts (menus, form sections, grids) with a summary and a ref, to pass to browser_find as region.",
  effect: 'read',
  added: true,
  input: { offset: integer(0, 100_000).default(0) },
  async run({ offset }, context) {
    const { session, call } = context;
    const { view, regions: all } = await findRegions(session.tab(call));
    const summaries = takeFitting(all.slice(offset), roomFor(context), (region) =>
      summaryOf(region, (element) => session.refs.issue(view.window, element)),
    );
    const documentOf = (index: number): PageElement['document'] => all[offset + index]?.members[0].document ?? view.top;
    const lines = summaries.flatMap((summary, index) => [
      ...(documentOf(index) === (index > 0 ? documentOf(index - 1) : view.top) ? [] : [frameHeader(documentOf(index))]),
      ...linesOf(summary),
    ]);
    const next = offset + summaries.length < all.length ? offset + summaries.length : null;
    const footer = `total: ${all.length}${next === null ? '' : `  next_offset: ${next}`}`;
    return {
      data: { regions: summaries, total: all.length, next_offset: next },
      text: [pageHeader(view.top), ...lines, footer].join('\n'),
    };
  },
});
