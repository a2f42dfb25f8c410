// A grid that draws only the columns in view, in its header too, and how the looks at it are put together.
import type { GridLine } from './records.ts';
import { boundsOfRow, gridOf, headersOf, isDataRow, rowsOf, shapeOf } from './tables.ts';
import { ownTextOf, textOf } from '../text.ts';
import { childElements, closest, elementsOf, type PageElement } from '../tree.ts';

/** For a scroll bar, or a column of row numbers. */
const MAX_SPARE_WIDTH = 80;
const MAX_GUTTER = 24;
const SLACK = 3;

interface Column {
  /** Its place among the values of a line. */
  at: number;
  title: string;
  x: number;
  width: number;
}

/** What a grid had drawn when it was scrolled `left` pixels. */
export interface Look {
  left: number;
  columns: Column[];
  lines: GridLine[];
  /** The place of each row, also of one that is blank in these columns and so has no line. */
  rows: number[];
}

export function sidewaysScrollerOf(table: PageElement): PageElement | null {
  return closest(rowsOf(table).findLast(isDataRow) ?? null, ({ details }) => details.$scrollWidth !== undefined);
}

/** A wide column with nothing in it stands for the undrawn ones, unless it stays so in view. */
function spacersOf(table: PageElement, { bounds: box }: PageElement): number[] {
  const isEmpty = (cell: PageElement | undefined): boolean =>
    !cell || (childElements(cell).length === 0 && !textOf(cell, 1));
  return (gridOf(table)[(shapeOf(table)?.dataStart ?? 0) - 1] ?? []).flatMap((title, at) => {
    const { x = 0, width = 0 } = title?.bounds ?? {};
    const isInView = width <= box.width && x + width > box.x + SLACK && x < box.x + box.width - SLACK;
    return width > MAX_SPARE_WIDTH && !isInView && gridOf(table).every((slots) => isEmpty(slots[at])) ? at : [];
  });
}

function columnsOf(table: PageElement, scroller: PageElement): Column[] {
  const spacers = spacersOf(table, scroller);
  const cells = gridOf(table)[(shapeOf(table)?.dataStart ?? 0) - 1] ?? [];
  return headersOf(table).flatMap((title, at) => {
    const bounds = !spacers.includes(at) && cells[at]?.bounds;
    return bounds && bounds.width > 0 ? { at, title, x: bounds.x, width: bounds.width } : [];
  });
}

export function lookAt(table: PageElement, scroller: PageElement, left: number, lines: GridLine[]): Look {
  const rows = rowsOf(table)
    .filter(isDataRow)
    .map((row) => Math.round(boundsOfRow(row).y));
  return { left, columns: columnsOf(table, scroller), lines, rows };
}

/** Its box scrolls sideways further than its header has drawn, and nothing else is there. */
export function leavesColumns(table: PageElement): boolean {
  const scroller = sidewaysScrollerOf(table);
  if (!scroller) return false;
  if (rowsOf(table).find(isDataRow)?.tag === 'tr') return spacersOf(table, scroller).length > 0;
  const drawn = [
    ...gridOf(table).flatMap((slots) => slots.flatMap((cell) => cell ?? [])),
    ...elementsOf(scroller).filter((part) => part.tag === 'img' || !!ownTextOf(part)),
  ].map(({ bounds }) => bounds);
  const left = drawn.reduce((least, { x }) => Math.min(least, x), Infinity);
  const right = drawn.reduce((most, { x, width }) => Math.max(most, x + width), -Infinity);
  return Number(scroller.details.$scrollWidth) - (right - left) > MAX_SPARE_WIDTH;
}

interface Joined extends Omit<Column, 'at'> {
  /** By the place of each line. */
  values: Map<number, string>;
}

const isNear = (one: number, other: number): boolean => Math.abs(one - other) <= SLACK;
const isSame = (one: Omit<Column, 'at'>, other: Omit<Column, 'at'>): boolean =>
  one.title === other.title && isNear(one.x, other.x) && isNear(one.width, other.width);

/** A column is known by its place in what scrolls, and a frozen one by staying where it is. */
function columnsIn(looks: Look[], first: Look, last: Look): Joined[] {
  const frozen = first.columns.filter((one) =>
    looks.every(({ columns }) => columns.some((other) => isSame(one, other))),
  );
  const moving = first.columns.find((column) => !frozen.includes(column));
  const joined: Joined[] = [];
  for (const { left, columns, lines, rows } of looks) {
    for (const column of columns) {
      const fixed = frozen.find((one) => isSame(one, column));
      const placed = { ...column, x: column.x + (!fixed ? left : fixed.at < (moving?.at ?? 0) ? 0 : last.left) };
      let known = joined.findLast((other) => isSame(other, placed));
      if (!known) joined.push((known = { ...placed, values: new Map() }));
      const drawn = new Map(lines.map(({ y, values }) => [Math.round(y), values[column.at]]));
      for (const y of rows) {
        const value = drawn.has(y) ? drawn.get(y) : '';
        // A cell may be drawn before its text is.
        if (value !== undefined && !known.values.get(y)) known.values.set(y, value);
      }
    }
  }
  const isSpacer = ({ title, x, width }: Joined): boolean =>
    !title && joined.some((other) => other.title && other.x + SLACK < x + width && x + SLACK < other.x + other.width);
  return joined.filter((column) => !isSpacer(column)).sort((a, b) => a.x - b.x);
}

/** The looks run from the left edge to the right. Null unless the columns fill the width once, and each has every row. */
export function joinLooks(looks: Look[], scrollWidth: number): { headers: string[]; lines: GridLine[] } | null {
  const [first, last] = [looks[0], looks.at(-1)];
  // The columns under one spanning title have no place of their own.
  const hasSpan = ({ columns }: Look): boolean => columns.slice(1).some((column, at) => isSame(column, columns[at]!));
  if (!first || !last || first === last || looks.some(hasSpan)) return null;
  const columns = columnsIn(looks, first, last);
  const taken = columns.reduce((sum, { width }) => sum + width, 0);
  const touch = columns.slice(1).every(({ x }, at) => Math.abs(x - columns[at]!.x - columns[at]!.width) <= MAX_GUTTER);
  // A row may be blank in the first columns.
  const places = new Map(looks.toReversed().flatMap(({ lines }) => lines.map((line) => [Math.round(line.y), line])));
  const lines = [...places]
    .sort(([one], [other]) => one - other)
    .map(([y, line]) => (line.band ? line : { ...line, values: columns.map(({ values }) => values.get(y)) }));
  const isFull = scrollWidth - taken <= MAX_SPARE_WIDTH && lines.every(({ values }) => !values.includes(undefined));
  return touch && isFull ? { headers: columns.map(({ title }) => title), lines } : null;
}
