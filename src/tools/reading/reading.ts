import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { proseOf } from '../../reading/markdown.ts';
import { frameName, frameTitle } from '../../reading/controls/names.ts';
import { defang, frameHeader, pageHeader, pageText, quoted, whyUnread } from '../../reading/render.ts';
import { pageOfSections, type Section } from '../../reading/sections.ts';
import { addressIn, briefAddress, destinationOf } from '../../reading/source/addresses.ts';
import { loadQuery, type Query } from '../../reading/source/query.ts';
import { lineageOf, type SourceElement } from '../../reading/source/tree.ts';
import { shorten } from '../../reading/text.ts';
import { elementsOf, isSeenFrame, keyOf, type PageDocument, type PageElement, rootsFrom } from '../../reading/tree.ts';
import { type Area, explainMiss, observeArea, readScopes, selectIn, shownAs } from '../../actions/reading/selecting.ts';
import { consistently, readSources, type SourceRoot } from '../../browser/capture/source.ts';
import { type Item, listForms, type Listing, listLinks, listMetadata, sourcesByKey } from './reading-lists.ts';
import { PARTIAL } from './snapshot-answer.ts';
import { type Answer, type Context, defineTool, integer, ref, roomFor, takeFitting } from '../tool.ts';

const FORMATS = ['markdown', 'html', 'text', 'links', 'forms', 'metadata'] as const;
const LISTS = {
  links: { key: 'links', list: listLinks },
  forms: { key: 'fields', list: listForms },
  metadata: { key: 'documents', list: listMetadata },
};
const MAX_PICTURE_ADDRESS = 300;

type Format = (typeof FORMATS)[number];

/** An area that a selector may have cut into several. `sources` has its hidden parts too. */
interface Extent extends Area {
  sources: SourceRoot[];
  partial: boolean;
}

interface Page {
  lines: string[];
  data: object;
  total: number;
  next: number | null;
  partial: boolean;
}

function outermost(elements: SourceElement[]): SourceElement[] {
  const all = new Set(elements);
  return elements.filter((element) => !lineageOf(element).some((holder) => holder !== element && all.has(holder)));
}

async function extentOf(
  { session, call }: Context,
  format: Format,
  ref: string | undefined,
  query: Query | null,
): Promise<Extent> {
  const browser = session.requireBrowser();
  const whole = format !== 'metadata' && format !== 'html';
  const observed = await observeArea(browser, call, ref, { whole, late: 'brief' });
  if (!query) return { ...observed, sources: observed.roots, partial: observed.view.partial };

  const { area, scopes, partial } = await readScopes(browser, call, observed, query.attributes);
  const matches = outermost(selectIn(scopes, query));
  const selector = quoted(query.text, 200);
  if (matches.length === 0) {
    const cause = partial ? PARTIAL : explainMiss(scopes, query);
    throw new ToolError('INVALID_ARGUMENT', `Nothing matches ${selector}. ${cause}`);
  }
  const roots = matches.flatMap((match) => shownAs(area, match) ?? []).flatMap(rootsFrom);
  if (roots.length === 0 && whole)
    throw new ToolError(
      'NOT_INTERACTABLE',
      `All that matches ${selector} is hidden. Format "html" and browser_extract read hidden elements.`,
    );
  const sources = matches.flatMap((match): SourceRoot[] => {
    const shown = shownAs(area, match);
    return shown ? rootsFrom(shown) : [{ id: match.id, document: match.ownerDocument.page }];
  });
  return { view: area.view, roots, sources, partial };
}

async function htmlSections(
  { session, call }: Context,
  extent: Extent,
): Promise<{ sections: Section[]; partial: boolean }> {
  const { htmlOf } = await import('../../reading/source/html.ts');
  const wanted = { attributes: null, only: null, text: true };
  const { documents, partial } = await readSources(
    session.requireBrowser(),
    extent.view.window,
    extent.sources,
    wanted,
    call.deadline,
  );
  return {
    sections: documents.map((source) => ({ document: source.page, content: htmlOf(source.documentElement) })),
    partial,
  };
}

function pictureAddress(picture: SourceElement): string | null {
  const address = addressIn(picture, 'src');
  return address && address.length <= MAX_PICTURE_ADDRESS && !/^data:/i.test(address) ? address : null;
}

async function proseSections(
  context: Context,
  extent: Extent,
  markdown: boolean,
): Promise<{ sections: Section[]; partial: boolean }> {
  const read = markdown ? await sourcesByKey(context, extent, ['a', 'area', 'img'], ['src']) : null;
  const addressOf = (element: PageElement): string | null => {
    const source = read?.byKey.get(keyOf(element));
    const address = source && (source.tagName === 'img' ? pictureAddress(source) : destinationOf(source));
    return address ? briefAddress(address, extent.view.top.url) : null;
  };
  const sections = extent.roots.map((root) => ({
    document: root.document,
    content: proseOf(root, { markdown, addressOf }),
  }));
  return { sections, partial: !!read?.partial };
}

/** The matches of a selector in one frame make one text. */
function byFrame(sections: Section[]): Section[] {
  const joined: Section[] = [];
  for (const { document, content } of sections.filter((section) => section.content)) {
    const last = joined.at(-1);
    if (last?.document === document) last.content += `\n${content}`;
    else joined.push({ document, content });
  }
  return joined;
}

/** Names each frame once, above what comes from it. */
function headings(top: PageDocument): (document: PageDocument) => string[] {
  let headed = top;
  return (document) => (document === headed ? [] : [frameHeader((headed = document))]);
}

/** Only our own lines start in the first column. Markdown allows the indent. */
function indented(content: string): string[] {
  const lines = defang(content.replace(/\n$/, '').replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, '\n')).split('\n');
  return lines.map((line) => line && `  ${line.replace(/(?!\t)\p{Cc}/gu, ' ')}`);
}

async function textPage(
  context: Context,
  extent: Extent,
  format: Format,
  offset: number,
  limit: number,
): Promise<Page> {
  const read = await (format === 'html'
    ? htmlSections(context, extent)
    : proseSections(context, extent, format === 'markdown'));
  const { sections, total, next } = pageOfSections(byFrame(read.sections), offset, limit, roomFor(context));
  const heading = headings(extent.view.top);
  return {
    lines: sections.flatMap(({ document, content }) => [...heading(document), ...indented(content)]),
    data: { parts: sections.map(({ document, content }) => ({ frame: frameTitle(document), content })) },
    total,
    next,
    partial: read.partial,
  };
}

function listPage(
  context: Context,
  extent: Extent,
  key: string,
  { items, partial }: Listing,
  offset: number,
  limit: number,
): Page {
  const heading = headings(extent.view.top);
  let group: string | undefined;
  const linesOf = (item: Item): string => {
    const above = item.group && item.group.key !== group ? [item.group.line] : [];
    group = item.group?.key;
    return [...heading(item.document), ...above, item.line()].join('\n');
  };
  const isJson = context.settings.output === 'json';
  const taken = takeFitting(items.slice(offset, offset + limit), roomFor(context), (item) =>
    isJson ? item.data() : linesOf(item),
  );
  const end = offset + taken.length;
  const lines = taken.filter((made) => typeof made === 'string');
  return { lines, data: { [key]: taken }, total: items.length, next: end < items.length ? end : null, partial };
}

function unreadFrames({ roots }: Extent): string[] {
  const frames = roots.flatMap(elementsOf).filter((element) => isSeenFrame(element) && element.unread);
  return frames
    .slice(0, 5)
    .map((frame) => `frame ${pageText(frameName(frame)) || '(unnamed)'} (not read: ${whyUnread(frame)})`);
}

function answerOf(extent: Extent, format: Format, page: Page): Answer {
  const { top } = extent.view;
  const partial = extent.partial || page.partial;
  const unread = unreadFrames(extent);
  const unit = format in LISTS ? LISTS[format as keyof typeof LISTS].key : 'characters';
  const footer = `total_${unit}: ${page.total}${partial ? '+' : ''}${page.next === null ? '' : `  next_offset: ${page.next}`}`;
  return {
    data: {
      url: shorten(top.url, 600),
      title: shorten(top.title, 200),
      format,
      ...page.data,
      total: page.total,
      next_offset: page.next,
      ...(unread.length > 0 && { unread }),
      ...(partial && { partial }),
    },
    text: [
      ...(format === 'metadata' ? [] : [pageHeader(top)]),
      ...page.lines,
      ...unread,
      footer,
      ...(partial ? [`partial: ${PARTIAL}`] : []),
    ].join('\n'),
  };
}

export const read = defineTool({
  name: 'browser_read',
  description:
    'Read the page, or part of it, in one format. links and forms give refs; html includes hidden elements. To go on, pass next_offset as offset.',
  effect: 'read',
  added: true,
  input: {
    format: z.enum(FORMATS).default('markdown'),
    ref: ref.optional().describe('Read only this element'),
    selector: z.string().max(4000).optional().describe('CSS: read only its matches'),
    offset: integer(0, 100_000_000).default(0),
    limit: integer(1, 24_000).optional().describe('Characters, or items of a list'),
  },
  async run({ format, ref, selector, offset, limit = Infinity }, context) {
    const query = selector?.trim() ? await loadQuery('css', selector) : null;
    return consistently(context.call.deadline, async () => {
      const extent = await extentOf(context, format, ref, query);
      if (format === 'markdown' || format === 'html' || format === 'text')
        return answerOf(extent, format, await textPage(context, extent, format, offset, limit));
      const { key, list } = LISTS[format];
      return answerOf(extent, format, listPage(context, extent, key, await list(context, extent), offset, limit));
    });
  },
});
