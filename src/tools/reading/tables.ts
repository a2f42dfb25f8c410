import { z } from 'zod';
import * as actions from '../../actions/reading/tables.ts';
import { ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { Doubt } from '../../reading/grids/doubts.ts';
import { isTotal } from '../../reading/grids/records.ts';
import { pageText, quoted } from '../../reading/render.ts';
import { byteLength, shorten } from '../../reading/text.ts';
import { PARTIAL } from '../../wording/actions.ts';
import { word } from '../../wording/index.ts';
import { classicTableAnswer } from '../classic/reading-answers.ts';
import { type Answer, defineTool, integer, ref, roomFor, takeFitting } from '../tool.ts';

function rowLine(cells: string[]): string {
  return `  ${cells.map((cell) => pageText(cell).replaceAll('|', '\\|')).join(' | ')}`;
}

/** One row must fit in an answer by itself. */
function withinRoom(cells: string[], room: number): string[] {
  if (byteLength(JSON.stringify(cells)) <= room) return cells;
  return cells.map((cell) => shorten(cell, Math.max(2, Math.floor(room / cells.length / 4))));
}

const STOPS = {
  pages: 'More pages follow.',
  limit: 'Stopped, since another page would not fit in this answer. With save_as there is no such limit.',
  repeat: 'Stopped, since the pager brought no new rows.',
  time: 'Stopped for lack of time.',
  interrupted: 'Stopped.',
};

/** Empty for a grid that is all on one page. */
function pagingNote({ collection, estimate, ref: now }: actions.TableReading, asked: number): string {
  const { rows, pages, stopped, cause, statedTotal } = collection;
  const records = rows.filter((row) => !isTotal(row)).length;
  const count =
    statedTotal === null
      ? ''
      : `The page states ${statedTotal} rows${statedTotal === records ? ', as were read' : `; ${records} were read`}.`;
  if (!stopped && pages === 1 && statedTotal === null) return asked > 1 ? 'No pager with a next page was found.' : '';
  if (asked === 1 && !stopped) return (estimate ?? records) < (statedTotal ?? 0) ? count : '';
  if (asked === 1) return `More pages follow; "pages" reads them. ${count}`.trim();
  const end = stopped ? STOPS[stopped] : 'Found no next page.';
  const left = now && `The grid, now ${now}, is left where that ended.`;
  return [`Read ${pages} page${pages === 1 ? '' : 's'}.`, end, cause && word(cause), count, left]
    .filter(Boolean)
    .join(' ');
}

const SHORTFALLS = {
  size: 'The table is too long to be read at once, so totals are lower bounds.',
  time: 'Time ran out before the end of the table, so totals are lower bounds.',
  changed: 'The table kept changing while it was read, so rows may be missing or repeated.',
};
const UNDRAWN = 'The grid draws its rows as it scrolls, and not all were reached.';
const DOUBTS = {
  earlier: 'The grid was not on its first page, and the earlier ones were not read.',
  later: 'What stands beside the grid speaks of further pages, and no way to them was recognised. Turn them yourself.',
  control: 'A control beside the grid may lead to more rows. It was not pressed, since it may do something else.',
  columns: 'The grid leaves room for columns that it has not drawn. Scroll it sideways to read those.',
  body: 'This is only a header. The rows under it were not recognised as its own, so read them from a snapshot.',
  room: 'The grid leaves room for rows that it has not drawn, and no way to scroll it was recognised.',
};

function doubtWords(doubt: Doubt): string {
  return doubt.is === 'total' ? `The page states ${doubt.total} rows, and not all were read.` : DOUBTS[doubt.is];
}

/** Empty when the grid's end was reached, and nothing in it is closed. */
function missingNote({ view, collection }: actions.TableReading): string {
  const { partial, shortfall, doubt, stopped, closedGroups, closedRows } = collection;
  const groups = closedGroups.slice(0, 5).map((title) => quoted(title, 40));
  const notes = [
    view.partial && PARTIAL,
    partial && shortfall !== 'enough' && (doubt ? doubtWords(doubt) : shortfall ? SHORTFALLS[shortfall] : UNDRAWN),
    (stopped === 'time' || stopped === 'interrupted') && 'The last page was not reached.',
    groups.length > 0 && `These groups are closed: ${groups.join(', ')}${closedGroups.length > 5 ? ', …' : ''}.`,
    closedRows > 0 && `${closedRows} of its branches ${closedRows === 1 ? 'is' : 'are'} closed.`,
  ];
  return notes.filter(Boolean).join(' ');
}

function tableAnswer(
  reading: actions.TableReading,
  args: { offset: number; limit: number; pages: number },
  room: number,
): Answer {
  const { rows: all, collection, estimate, path } = reading;
  const { offset, limit } = args;
  const missing = missingNote(reading);
  const partial = missing !== '';
  const note = pagingNote(reading, args.pages);
  const headers = withinRoom(reading.headers, room / 4);
  // As text, a row takes more than as JSON when its cells are short.
  const rows = takeFitting(all.slice(offset, offset + limit), room * 0.7, (row) => withinRoom(row, room / 2));
  const truncated = offset + rows.length < all.length;
  const next = truncated && collection.pages === 1 ? offset + rows.length : null;
  const totals = rows.flatMap((row, index) => (isTotal(row) ? [offset + index + 1] : []));
  const total = estimate ? `about ${estimate}` : `${all.length}${partial ? '+' : ''}`;
  const text = [
    headers.length > 0 && `headers:\n${rowLine(headers)}`,
    rows.length > 0 && `rows ${offset + 1}-${offset + rows.length}:`,
    ...rows.map(rowLine),
    `total_rows: ${total}${next === null ? '' : `  next_offset: ${next}`}`,
    totals.length > 0 && `summary_rows: ${totals.join(', ')} (totals, not records)`,
    path && `saved: ${path}`,
    note && `pager: ${note}`,
    partial && `partial: ${missing}`,
  ];
  const { pages, stopped, statedTotal } = collection;
  return {
    data: {
      headers,
      rows,
      total_rows: estimate ?? all.length,
      ...(estimate && { total_is_estimate: true }),
      next_offset: next,
      truncated,
      path,
      ...(totals.length > 0 && { summary_rows: totals }),
      ...(partial && { partial, missing }),
      ...(note && { pager: { pages_read: pages, stopped, stated_total: statedTotal, ref: reading.ref, note } }),
    },
    text: text.filter(Boolean).join('\n'),
  };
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
  extraMs: ({ save_as }, { timeoutMs }) =>
    Math.max(0, TIMES.collectingRows - timeoutMs) + (save_as ? TIMES.exportingRows : 0),
  async run(args, context) {
    if (context.settings.classicTools) return classicTableAnswer(context, args.ref);
    if (args.pages > 1 && args.offset > 0)
      throw new ToolError(
        'INVALID_ARGUMENT',
        'pages leaves the grid on another page, so it takes no offset. Use save_as to get every row.',
      );
    const isTooMany = (rows: string[][]): boolean => {
      const shown = rows.slice(args.offset);
      return shown.length > args.limit || byteLength(JSON.stringify(shown)) > roomFor(context) * 0.6;
    };
    const request = { shown: args, pages: args.pages, contains: args.contains, saveAs: args.save_as, isTooMany };
    return tableAnswer(
      await actions.readTable(context.session, context.call, args.ref, request),
      args,
      roomFor(context),
    );
  },
});
