import { z } from 'zod';
import { FORMATS, type Lists, readContent } from '../../actions/reading/content.ts';
import type { View } from '../../browser/tab.ts';
import { frameName, frameTitle } from '../../reading/controls/names.ts';
import { defang, frameHeader, pageHeader, pageText, whyUnread } from '../../reading/render.ts';
import { pageOfSections, type Section } from '../../reading/sections.ts';
import { shorten } from '../../reading/text.ts';
import { elementsOf, isSeenFrame, type PageDocument, type PageElement } from '../../reading/tree.ts';
import { PARTIAL } from '../../wording/actions.ts';
import { type Context, defineTool, integer, ref, roomFor, takeFitting } from '../tool.ts';
import { type Item, itemsOf } from './reading-lists.ts';

interface Page {
  lines: string[];
  data: object;
  /** What `total` counts. */
  unit: string;
  total: number;
  next: number | null;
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

function textPage(context: Context, view: View, all: Section[], offset: number, limit: number): Page {
  const { sections, total, next } = pageOfSections(byFrame(all), offset, limit, roomFor(context));
  const heading = headings(view.top);
  return {
    lines: sections.flatMap(({ document, content }) => [...heading(document), ...indented(content)]),
    data: { parts: sections.map(({ document, content }) => ({ frame: frameTitle(document), content })) },
    unit: 'characters',
    total,
    next,
  };
}

function listPage(context: Context, view: View, lists: Lists, offset: number, limit: number): Page {
  const [unit, items] = itemsOf(lists, (element) => context.session.refs.issue(view.window, element));
  const heading = headings(view.top);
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
  return { lines, data: { [unit]: taken }, unit, total: items.length, next: end < items.length ? end : null };
}

function unreadFrames(roots: PageElement[]): string[] {
  const frames = roots.flatMap(elementsOf).filter((element) => isSeenFrame(element) && element.unread);
  return frames
    .slice(0, 5)
    .map((frame) => `frame ${pageText(frameName(frame)) || '(unnamed)'} (not read: ${whyUnread(frame)})`);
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
  async run({ offset, limit = Infinity, ...request }, context) {
    const content = await readContent(context.session, context.call, request);
    const { view, partial } = content;
    const { lines, data, unit, total, next } =
      'sections' in content
        ? textPage(context, view, content.sections, offset, limit)
        : listPage(context, view, content, offset, limit);
    const unread = unreadFrames(content.roots);
    return {
      data: {
        url: shorten(view.top.url, 600),
        title: shorten(view.top.title, 200),
        format: request.format,
        ...data,
        total,
        next_offset: next,
        ...(unread.length > 0 && { unread }),
        ...(partial && { partial }),
      },
      text: [
        ...(request.format === 'metadata' ? [] : [pageHeader(view.top)]),
        ...lines,
        ...unread,
        `total_${unit}: ${total}${partial ? '+' : ''}${next === null ? '' : `  next_offset: ${next}`}`,
        ...(partial ? [`partial: ${PARTIAL}`] : []),
      ].join('\n'),
    };
  },
});
