import { rm } from 'node:fs/promises';
import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { classicTable } from '../../reading/classic.ts';
import { toCsv } from '../../tables/write-csv.ts';
import { loosely } from '../../reading/loose-text.ts';
import { pageText } from '../../reading/render.ts';
import { isTotal } from '../../reading/grids/table-content.ts';
import { isTable } from '../../reading/grids/table-parts.ts';
import { headersOf, headOf, rowsOf, shapeOf } from '../../reading/grids/tables.ts';
import { byteLength, shorten } from '../../reading/text.ts';
import { elementsOf, isSeen, type PageElement } from '../../reading/tree.ts';
import { toXlsx } from '../../tables/write-xlsx.ts';
import { type Collection, collectRows } from '../../actions/reading/collecting.ts';
import { saveOutput } from '../../policy/files.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { PARTIAL } from './snapshot-answer.ts';
import { targetOf, wrongKind } from '../../actions/targets.ts';
import { chooseMode, type Context, defineTool, integer, ref, roomFor, takeFitting } from '../tool.ts';

/** The table itself, or the one data table in a container or a layout table. */
function tableAt({ session }: Context, target: Target, window: string): PageElement {
  const element = isTable(target.element) ? headOf(target.element) : target.element;
  if (isTable(element) && shapeOf(element)) return element;
  const tables = elementsOf(element).filter((inner) => isTable(inner) && isSeen(inner) && headOf(inner) === inner);
  const data = tables.filter(shapeOf);
  const candidates = data.length > 0 ? data : element.tag === 'table' ? [element] : tables;
  if (candidates.length === 1 && candidates[0]) return candidates[0];
  if (candidates.length === 0)
    throw wrongKind(target, 'a table, and holds none', 'Find one with browser_find by tag "table".');
  const listed = candidates
    .slice(0, 20)
    .map((table) => `${session.refs.issue(window, table)} (${rowsOf(table).length} rows)`);
  throw new ToolError(
    'INVALID_ARGUMENT',
    `${target.ref} holds ${candidates.length} tables. Give one of: ${listed.join(', ')}.`,
  );
}

function rowLine(cells: string[]): string {
  return `  ${cells.map((cell) => pageText(cell).replaceAll('|', '\\|')).join(' | ')}`;
}

/** One row must fit in an answer by itself. */
function withinRoom(cells: string[], room: number): string[] {
  if (byteLength(JSON.stringify(cells)) <= room) return cells;
  return cells.map((cell) => shorten(cell, Math.max(2, Math.floor(room / cells.length / 4))));
}

async function saveTable(settings: Settings, name: string, headers: string[], rows: string[][]): Promise<string> {
  if (/\.xlsx$/i.test(name)) return saveOutput(settings, name, await toXlsx(headers, rows));
  return saveOutput(settings, name, toCsv(headers.length > 0 ? [headers, ...rows] : rows));
}

const STOPS = {
  pages: 'More pages follow.',
  limit: 'Stopped, since another page would not fit in this answer. With save_as there is no such limit.',
  repeat: 'Stopped, since the pager brought no new rows.',
  time: 'Stopped for lack of time.',
  interrupted: 'Stopped.',
};

/** Empty for a grid that is all on one page. */
function pagingNote(
  { rows, pages, stopped, cause, statedTotal }: Collection,
  asked: number,
  now: string | null,
): string {
  const records = rows.filter((row) => !isTotal(row)).length;
  const count =
    statedTotal === null
      ? ''
      : `The page states ${statedTotal} rows${statedTotal === records ? ', as were read' : `; ${records} were read`}.`;
  if (!stopped && pages === 1 && statedTotal === null) return asked > 1 ? 'No pager with a next page was found.' : '';
  if (asked === 1) return stopped ? `More pages follow; "pages" reads them. ${count}`.trim() : '';
  const end = stopped ? STOPS[stopped] : 'Found no next page.';
  return [
    `Read ${pages} page${pages === 1 ? '' : 's'}.`,
    end,
    cause,
    count,
    now && `The grid, now ${now}, is left where that ended.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const readTable = defineTool({
  name: 'browser_read_table',
  description: 'Read a table as rows of text, with the values of its fields.',
  effect: 'read',
  core: true,
  input: {
    ref: ref.describe('A table, or what holds one'),
    offset: integer(0, 1_000_000).default(0),
    limit: integer(1, 1000).default(200).describe('Rows'),
    contains: z.string().max(300).optional().describe('Only rows with this text'),
    save_as: z
      .string()
      .min(1)
      .max(1000)
      .optional()
      .describe('Also write every matching row to this new .csv or .xlsx file in the output folder'),
    pages: integer(1, 200).default(1).describe("Follow the grid's pager, from the page shown, for this many pages"),
  },
  added: ['offset', 'limit', 'contains', 'save_as', 'pages'],
  extraMs: () => TIMES.collectingRows,
  async run(args, context) {
    const { session, settings, call } = context;
    if (args.pages > 1 && settings.readOnly)
      throw new ToolError('POLICY', 'pages clicks the pager, which --read-only does not allow.');
    if (args.pages > 1 && args.offset > 0)
      throw new ToolError(
        'INVALID_ARGUMENT',
        'pages leaves the grid on another page, so it takes no offset. Use save_as to get every row.',
      );
    const target = await targetOf(context, args.ref, { whole: true });
    const { view } = target;
    if (settings.classicTools) {
      if (target.element.tag !== 'table') throw wrongKind(target, 'a table', 'Give the ref of a table.');
      return { data: classicTable(target.element) };
    }
    const table = tableAt(context, target, view.window);
    const room = roomFor(context);
    const wanted = loosely(args.contains ?? '');
    const matching = (rows: string[][]): string[][] =>
      wanted ? rows.filter((row) => row.some((cell) => loosely(cell).includes(wanted))) : rows;
    const isEnough = (rows: string[][], coming: string[][]): boolean => {
      const next = matching([...rows, ...coming]).slice(args.offset);
      return args.save_as === undefined && (next.length > args.limit || byteLength(JSON.stringify(next)) > room * 0.6);
    };
    // A name that cannot be written is found out now, before pages are turned that cannot be turned back.
    if (args.save_as !== undefined && args.pages > 1) await rm(await saveOutput(settings, args.save_as, ''));
    const wish = { pages: args.pages, way: chooseMode(context, undefined, 'dom'), isEnough };
    const collection = await collectRows(session.requireBrowser(), call, table, wish);
    const all = matching(collection.rows);
    const path = args.save_as && (await saveTable(settings, args.save_as, headersOf(table), all));
    const partial = view.partial || collection.partial;
    const now = collection.pages > 1 && collection.table ? session.refs.issue(view.window, collection.table) : null;
    const paging = pagingNote(collection, args.pages, now);

    const headers = withinRoom(headersOf(table), room / 4);
    const page = all.slice(args.offset, args.offset + args.limit);
    // As text, a row takes more than as JSON when its cells are short.
    const rows = takeFitting(page, room * 0.7, (row) => withinRoom(row, room / 2));
    const truncated = args.offset + rows.length < all.length;
    const next = truncated && collection.pages === 1 ? args.offset + rows.length : null;
    const totals = rows.flatMap((row, index) => (isTotal(row) ? [args.offset + index + 1] : []));
    const text = [
      headers.length > 0 && `headers:\n${rowLine(headers)}`,
      rows.length > 0 && `rows ${args.offset + 1}-${args.offset + rows.length}:`,
      ...rows.map(rowLine),
      `total_rows: ${all.length}${partial ? '+' : ''}${next === null ? '' : `  next_offset: ${next}`}`,
      totals.length > 0 && `summary_rows: ${totals.join(', ')} (totals, not records)`,
      path && `saved: ${path}`,
      paging && `pager: ${paging}`,
      partial &&
        `partial: ${view.partial ? PARTIAL : 'The grid draws its rows as it scrolls, and not all were reached.'}`,
    ];
    return {
      data: {
        headers,
        rows,
        total_rows: all.length,
        next_offset: next,
        truncated,
        path,
        ...(totals.length > 0 && { summary_rows: totals }),
        ...(partial && { partial }),
        ...(paging && {
          pager: {
            pages_read: collection.pages,
            stopped: collection.stopped,
            stated_total: collection.statedTotal,
            ref: now,
            note: paging,
          },
        }),
      },
      text: text.filter(Boolean).join('\n'),
    };
  },
});
