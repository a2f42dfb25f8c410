// Reads a long table a window of rows at a time, so that only the text of its rows is ever held whole.
import { isDeepStrictEqual } from 'node:util';
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import type { RowWindow } from '../../page/protocol.ts';
import { type GridLine, placeLines, type Records } from '../../reading/grids/records.ts';
import { linesOfRow } from '../../reading/grids/table-content.ts';
import { cellsOf, gridOf, headersOf, longSectionsOf, rowsOf, shapeOf } from '../../reading/grids/tables.ts';
import { elementsByKey, elementsOf, holds, keyOf, type PageElement } from '../../reading/tree.ts';
import { type CaptureParts, captureWindow, pinOf, requireAllowed } from './capture.ts';
import type { View } from './views.ts';

/** In child nodes of the table's body, of which a row and the white space after it are two. */
const WINDOW = 600;
/** Every window begins with so many of the first rows, since they decide which are the header. */
const HEAD_ROWS = 25;
/** The last two rows of a window may be taken for a pager. */
const TAIL_ROWS = 2;
const MAX_SHARED = 5000;
const MANY_ROWS = 5000;
/** If no more rows than this follow those that are wanted, they are read too, for an exact total. */
const COUNTED_ROWS = 1000;

/** Why a reading does not hold the whole table. `enough`: the rest was not wanted. */
export type Shortfall = 'enough' | 'size' | 'time' | 'changed';

export interface Extent {
  /** How many records are wanted, from the first on. */
  most: number;
  /** The first lines of an earlier reading, which need not be read again. */
  begun?: Begun;
}

/** A table's body as it was at one time. */
interface State {
  key: string;
  rows: string | undefined;
  revision: string | undefined;
  /** Of its document. Clocks do not move it. */
  steadyRevision: number;
}

export interface LongReading {
  lines: GridLine[];
  /** For each line, the nearest place at or before it where a window may begin. */
  starts: number[];
  head: number;
  /** How the columns of its first window were understood. */
  layout: string;
  state: State;
  shortfall?: Shortfall;
}

interface Begun {
  long: LongReading;
  /** Where its next window begins. */
  from: number;
}

interface Pass {
  /** As the last window shows it. */
  table: PageElement;
  long: LongReading;
}

interface Row {
  /** Its place in the body, if a window may begin with it. */
  start: number | null;
  lines: GridLine[];
}

interface Window {
  table: PageElement;
  rows: Row[];
  /** How its columns were understood. */
  layout: string;
  isLast: boolean;
  isCut: boolean;
}

/** The grid's one long body. Null if it has several, or another lies inside, around or beside it, as frozen columns do. */
function loneSectionOf(table: PageElement): PageElement | null {
  const [section, second] = longSectionsOf(table);
  if (!section || second) return null;
  const { y, height } = section.bounds;
  const isLevel = ({ bounds }: PageElement): boolean => bounds.y < y + height && y < bounds.y + bounds.height;
  const isEntangled = (other: PageElement): boolean =>
    other !== section && !!other.details.$deferred && (isLevel(other) || holds(table, other));
  return elementsOf(table.document.root).some(isEntangled) ? null : section;
}

function stateOf(section: PageElement): State {
  const { $deferred: rows, $revision: revision } = section.details;
  return { key: keyOf(section), rows, revision, steadyRevision: section.document.revision };
}

function hasSameRows(before: State, now: State): boolean {
  const isSteady = before.revision === now.revision || before.steadyRevision === now.steadyRevision;
  return before.key === now.key && before.rows === now.rows && isSteady;
}

/** Null for a row that cannot be read without those above: it shares their cells, or may hold the children of one. */
function startOf(table: PageElement, section: PageElement, index: number): number | null {
  const [row, above] = [rowsOf(table)[index]!, rowsOf(table)[index - 1]];
  // Below mode 9 a form may stand between a table and its rows.
  const child = row.parent?.tag === 'form' && row.parent !== above?.parent ? row.parent : row;
  if (child.parent !== section || gridOf(table)[index]?.some((cell) => cell && !holds(row, cell))) return null;
  return cellsOf(row).length === 1 && elementsOf(row).some(({ tag }) => tag === 'table')
    ? null
    : Number(child.details.$at);
}

/** Gives the first of equal values for each of them, since most cells of a long table repeat another. */
function sharing<Value>(nameOf: (value: Value) => unknown): (value: Value) => Value {
  const known = new Map<unknown, Value>();
  return (value) => {
    const name = nameOf(value);
    if (known.size >= MAX_SHARED) known.clear();
    if (!known.has(name)) known.set(name, value);
    return known.get(name)!;
  };
}

/** Each window leaves a tree behind, and V8 would let the heap grow to four times what is kept. */
async function collectGarbageSooner(): Promise<void> {
  (await import('node:v8')).setFlagsFromString('--heap-growing-percent=40');
}

class Reader {
  private readonly shareText = sharing<string | undefined>((text) => text);
  private readonly shareIndents = sharing<GridLine['indents']>(JSON.stringify);

  constructor(
    private readonly parts: CaptureParts,
    private readonly view: View,
    private readonly table: PageElement,
    private readonly deadline: Deadline,
  ) {}

  /** The table in a fresh capture, with its body. Null if it has gone, or is no longer one for windows. */
  async look(rows?: RowWindow): Promise<{ table: PageElement; section: PageElement; isCut: boolean } | null> {
    const { parts, deadline } = this;
    const options = { deferRows: true, pins: [], rows };
    const view = requireAllowed(parts, await captureWindow(parts, this.view.window, options, deadline));
    const table = elementsByKey(view.top).get(keyOf(this.table));
    const section = table && loneSectionOf(table);
    return section ? { table, section, isCut: view.partial } : null;
  }

  /** The rows from `from` on. The first window has those before the body too, and the last those after it. */
  async window(body: PageElement, head: number, from: number, to: number): Promise<Window | null> {
    const seen = await this.look({ ...pinOf(body), head: from > 0 ? head : 0, from, to });
    if (!seen || keyOf(seen.section) !== keyOf(body)) return null;
    const { table, section, isCut } = seen;
    const starts = rowsOf(table).map((_, index) => startOf(table, section, index));
    const first = from > 0 ? starts.indexOf(from) : 0;
    if (first < 0) return null;
    const rows = starts.slice(first).map((start, index) => ({ start, lines: linesOfRow(table, first + index) }));
    const layout = JSON.stringify([headersOf(table), shapeOf(table)]);
    return { table, rows, layout, isLast: !isCut && to >= Number(section.details.$nodes), isCut };
  }

  /** One pass over the rows. It ends as `changed` if a window cannot be read, or is understood otherwise than the first. */
  async pass(section: PageElement, { most, begun }: Extent): Promise<Pass> {
    const long = begun?.long ?? { lines: [], starts: [], head: 0, layout: '', state: stateOf(section) };
    const endedBy = (shortfall: Shortfall): Pass => ({ table: this.table, long: { ...long, shortfall } });
    if (Number(long.state.rows) > MANY_ROWS) await collectGarbageSooner();
    for (let [from, size] = [begun?.from ?? 0, WINDOW]; ;) {
      const window = await this.window(section, long.head, from, from + size);
      const isLate = this.deadline.remaining <= TIMES.captureReserve;
      if (!window || (from > 0 && window.layout !== long.layout)) return endedBy(isLate ? 'time' : 'changed');
      const { table, rows, isLast, isCut } = window;
      const isInBody = ({ start }: Row, index: number): boolean =>
        start !== null && index >= (from > 0 ? 1 : HEAD_ROWS + (shapeOf(table)?.dataStart ?? 0));
      if (from === 0) [long.layout, long.head] = [window.layout, rows.find(isInBody)?.start ?? Infinity];
      const end = isLast ? rows.length : lastSeamIn(rows, isInBody) || (isCut ? rows.length - TAIL_ROWS : 0);
      this.add(long, rows.slice(0, end), from);
      if (isLast) return { table, long };
      if (isLate || isCut) return endedBy(isLate ? 'time' : 'size');
      if (isEnough(long, most)) return endedBy('enough');
      // Merged cells, or hidden rows, may fill a whole window.
      [from, size] = end > 0 ? [rows[end]!.start!, WINDOW] : [from, size * 2];
    }
  }

  private add({ lines, starts, head }: LongReading, rows: Row[], from: number): void {
    let start = from;
    for (const row of rows) {
      if (row.start !== null && row.start >= head) start = row.start;
      for (const line of row.lines) {
        line.values = line.values.map(this.shareText);
        line.indents = this.shareIndents(line.indents);
        lines.push(line);
        starts.push(start);
      }
    }
  }
}

/** A band may be a title or a detail, so only the other lines are sure to be records. */
function isEnough({ lines, state }: LongReading, most: number): boolean {
  const isFarFromEnd = lines.length >= most && Number(state.rows) - lines.length > COUNTED_ROWS;
  return isFarFromEnd && lines.filter(({ band }) => !band).length >= most;
}

/** The index of the last row with which the next window may begin; 0 if there is none. */
function lastSeamIn(rows: Row[], mayBegin: (row: Row, index: number) => boolean): number {
  // Rows of a footer follow those of the window.
  const last = rows.findLastIndex(mayBegin);
  return Math.max(0, rows.slice(0, Math.max(0, last + 1 - TAIL_ROWS)).findLastIndex(mayBegin));
}

/**
 * The lines of a table with deferred rows, as far as they are wanted. Null if it has gone, or only a whole capture can read
 * it. A table that changes meanwhile is read once more.
 */
export async function readInWindows(
  parts: CaptureParts,
  view: View,
  table: PageElement,
  extent: Extent,
  deadline: Deadline,
): Promise<Pass | null> {
  const reader = new Reader(parts, view, table, deadline);
  let section = loneSectionOf(table);
  for (let isAgain = false; section; isAgain = true) {
    const read = await reader.pass(section, isAgain ? { most: extent.most } : extent);
    const { shortfall } = read.long;
    // One window is one capture, as of any short table.
    const isOneWindow = Number(loneSectionOf(read.table)?.details.$nodes) <= WINDOW;
    if (isOneWindow || shortfall === 'time') return read;
    const now: PageElement | undefined = (await reader.look())?.section;
    if (now && hasSameRows(stateOf(section), stateOf(now))) return shortfall === 'changed' ? null : read;
    if (now && (isAgain || deadline.remaining <= TIMES.captureReserve))
      return { ...read, long: { ...read.long, shortfall: 'changed' } };
    section = now ?? null;
  }
  return null;
}

interface KeptTable {
  long: LongReading;
  records: Records;
  statedTotal: number | null;
  hasNextPage: boolean;
}

/** The long table that was read last, so that a later part of it costs only its own rows. */
export class TableMemory {
  /** `places` has the index of each record's line. */
  private kept: (KeptTable & { places: number[] }) | null = null;

  keep(table: KeptTable | null): void {
    this.kept = table && { ...table, places: placeLines(table.long.lines).found.map(({ at }) => at) };
  }

  /** What was read before that record, if the markup is as it was. */
  before(table: PageElement, record: number): Begun | undefined {
    const kept = this.keptOf(loneSectionOf(table));
    if (!kept) return undefined;
    const { lines, starts, head, layout, state } = kept.long;
    const from = starts.at(kept.places[record] ?? -1);
    if (!from) return undefined;
    const end = starts.indexOf(from);
    return { from, long: { lines: lines.slice(0, end), starts: starts.slice(0, end), head, layout, state } };
  }

  private keptOf(section: PageElement | null): TableMemory['kept'] {
    return section && isDeepStrictEqual(this.kept?.long.state, stateOf(section)) ? this.kept : null;
  }

  /** Null unless the markup is as it was, and the wanted records read the same again: a field's value is not markup. */
  async recall(
    parts: CaptureParts,
    view: View,
    table: PageElement,
    [first, end]: [number, number],
    deadline: Deadline,
  ): Promise<KeptTable | null> {
    const section = loneSectionOf(table);
    const kept = this.keptOf(section);
    if (!kept || !section) return null;
    const { lines, starts, head, shortfall } = kept.long;
    const [firstLine, nextLine = lines.length] = [kept.places[first], kept.places[end]];
    if (firstLine === undefined) return null;
    const from = starts[firstLine]!;
    const after = starts.findIndex((start) => start > starts[nextLine - 1]!);
    if (after < 0 && shortfall) return null;
    const to = after < 0 ? Number.MAX_SAFE_INTEGER : starts[after]! + 2 * TAIL_ROWS;
    const window = await new Reader(parts, view, table, deadline).window(section, head, from, to);
    const before = lines.slice(starts.indexOf(from), after < 0 ? undefined : after);
    const now = window?.rows.flatMap((row) => row.lines) ?? [];
    return before.every(({ values }, at) => isDeepStrictEqual(values, now[at]?.values)) ? kept : null;
  }
}
