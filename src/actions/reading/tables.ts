// A grid's rows, from one page or several, and their export to a file.
import { rm } from 'node:fs/promises';
import type { Call } from '../../browser/call.ts';
import type { Extent } from '../../browser/capture/row-windows.ts';
import type { Session } from '../../browser/session.ts';
import type { Locator, Tab, Target, View } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { normalize } from '../../language/normalize.ts';
import { saveOutput } from '../../policy/files.ts';
import { isTable } from '../../reading/grids/table-parts.ts';
import { headOf, rowCountOf, shapeOf } from '../../reading/grids/tables.ts';
import { elementsOf, isSeen, type PageElement } from '../../reading/tree.ts';
import { csvPieces } from '../../tables/write-csv.ts';
import { lossesIn, toXlsx } from '../../tables/write-xlsx.ts';
import { type Collection, collectRows } from './collecting.ts';
import { type Drawn, drawnIn } from './shown-grid.ts';

interface TableRequest {
  /** The rows that the caller will show. Without it, all are wanted. */
  shown?: { offset: number; limit: number };
  pages: number;
  contains?: string;
  /** A new .csv or .xlsx file in the output folder, for all the matching rows. */
  saveAs?: string;
  /** Whether so many matching rows are more than the caller can take. Not asked with `saveAs`. */
  isTooMany(rows: string[][]): boolean;
}

export interface TableReading {
  view: View;
  headers: string[];
  /** Those of the collection that hold the text. */
  rows: string[][];
  collection: Collection;
  /** How many rows the table draws, where those past the wanted ones were not read. */
  estimate?: number;
  path?: string;
  /** The grid's ref after its pages were turned. */
  ref: string | null;
}

/** The table itself, or the data tables in a container or a layout table. */
export function tablesAt(given: PageElement): PageElement[] {
  const element = isTable(given) ? headOf(given) : given;
  if (isTable(element) && shapeOf(element)) return [element];
  const tables = elementsOf(element).filter((inner) => isTable(inner) && isSeen(inner) && headOf(inner) === inner);
  const data = tables.filter(shapeOf);
  return data.length > 0 ? data : element.tag === 'table' ? [element] : tables;
}

function tableAt(tab: Tab, target: Target): PageElement {
  const candidates = tablesAt(target.element);
  if (candidates.length === 1 && candidates[0]) return candidates[0];
  if (candidates.length === 0) throw new Failure('NOT_INTERACTABLE', { is: 'targetIsNoTable', target, searched: true });
  const first = candidates.slice(0, 20).map((table) => tab.target(table));
  throw new Failure('INVALID_ARGUMENT', { is: 'targetHoldsTables', ref: target.ref, count: candidates.length, first });
}

async function saveTable(
  settings: Settings,
  call: Call,
  name: string,
  headers: string[],
  rows: string[][],
): Promise<string> {
  const all = headers.length > 0 ? [headers, ...rows] : rows;
  if (!/\.xlsx$/i.test(name)) return saveOutput(settings, name, csvPieces(all));
  call.notify(...lossesIn(all));
  return saveOutput(settings, name, await toXlsx(headers, rows));
}

/** The grid that a locator stands for. A view with deferred rows is enough where they can be read in windows. */
async function locate(
  tab: Tab,
  ref: Locator,
  first: Target & { view: View },
  extent: Extent,
): Promise<Drawn & { view: View }> {
  const { view, ...target } = first;
  const [table, other] = view.hasDeferredRows ? tablesAt(target.element) : [tableAt(tab, target)];
  const drawn = table && !other && (await drawnIn(tab, view, table, extent));
  return drawn ? { ...drawn, view } : locate(tab, ref, await tab.resolve(ref, { whole: true }), { most: extent.most });
}

function estimateOf({ table, rows, shortfall }: Collection): number | undefined {
  return table && shortfall === 'enough' ? Math.max(rowCountOf(table).total, rows.length) : undefined;
}

/** One record more than is shown tells that others follow, and ends the details of the last. */
function extentFor({ browser }: Tab, { element }: Target, shown: TableRequest['shown']): Extent {
  if (!shown) return { most: Infinity };
  const [table, other] = tablesAt(element);
  const begun = table && !other ? browser.tables.before(table, shown.offset) : undefined;
  return { most: shown.offset + shown.limit + 1, begun };
}

/** The long table that was read last, if it is unchanged and the rows to be shown read as they did. */
async function recall(
  { browser, call }: Tab,
  { view, element }: Target & { view: View },
  { offset, limit }: { offset: number; limit: number },
): Promise<TableReading | null> {
  const [table, other] = offset > 0 ? tablesAt(element) : [];
  const kept =
    table && !other && (await browser.tables.recall(browser, view, table, [offset, offset + limit], call.deadline));
  if (!kept) return null;
  const { records, statedTotal, hasNextPage, long } = kept;
  const { shortfall } = long;
  const stopped = hasNextPage ? 'pages' : null;
  const collection: Collection = { ...records, table, pages: 1, statedTotal, stopped, partial: !!shortfall, shortfall };
  return {
    view,
    headers: records.headers,
    rows: records.rows,
    collection,
    estimate: estimateOf(collection),
    ref: null,
  };
}

function keep({ browser }: Tab, collection: Collection): void {
  const { long, statedTotal, stopped, partial, headers, rows, closedGroups, closedRows } = collection;
  const records = { headers, rows, closedGroups, closedRows };
  if (long && (!partial || long.shortfall === 'size' || long.shortfall === 'enough'))
    browser.tables.keep({ long, records, statedTotal, hasNextPage: stopped === 'pages' });
}

export async function readTable(
  session: Session,
  call: Call,
  ref: Locator,
  request: TableRequest,
): Promise<TableReading> {
  const { settings } = session;
  const { pages, saveAs } = request;
  if (pages > 1 && settings.readOnly) throw new Failure('POLICY', { is: 'pagingForbidden' });
  const tab = session.tab(call);
  const wanted = normalize(request.contains ?? '');
  const shown = pages === 1 && !saveAs && !wanted ? request.shown : undefined;
  const first = await tab.resolve(ref);
  const recalled = shown && (await recall(tab, first, shown));
  if (recalled) return recalled;
  const extent = extentFor(tab, first, shown);
  tab.browser.tables.keep(null);
  const { view, ...drawn } = await locate(tab, ref, first, extent);
  const matching = (rows: string[][]): string[][] =>
    wanted ? rows.filter((row) => row.some((cell) => normalize(cell).includes(wanted))) : rows;
  // A name that cannot be written is found out now, before pages are turned that cannot be turned back.
  if (saveAs !== undefined && pages > 1) await rm(await saveOutput(settings, saveAs, ''));
  const isTooMany = (rows: string[][]): boolean => !saveAs && request.isTooMany(matching(rows));
  const collection = await collectRows(tab, drawn, { pages, most: extent.most }, isTooMany);
  if (shown) keep(tab, collection);
  const [headers, rows] = [collection.headers, matching(collection.rows)];
  const path = saveAs && (await saveTable(settings, call, saveAs, headers, rows));
  const now = collection.pages > 1 && collection.table ? session.refs.issue(view.window, collection.table) : null;
  return { view, headers, rows, collection, estimate: estimateOf(collection), path, ref: now };
}

/** The very element, with all its rows captured. It must be a `table`. */
export async function captureTableElement(tab: Tab, ref: string): Promise<PageElement> {
  const target = await tab.resolve(ref, { whole: true });
  if (target.element.tag === 'table') return target.element;
  throw new Failure('NOT_INTERACTABLE', { is: 'targetIsNoTable', target, searched: false });
}
