// A grid as a whole, however many tables it is made of: its rows, and the row, column and header of each cell.
import { isEntryField } from '../controls/fields.ts';
import { joinedSlots, joinedWith, rowBeside } from './frozen.ts';
import { isOnlyPagerWords, mentionsPages, turnsTo } from './pager-words.ts';
import { paneRowsOf, paneShapeOf, type Slots, type TableShape } from './panes.ts';
import { stackOf } from './stacks.ts';
import { isCell, isRow, isTable, ownCellsOf, ownRowsOf } from './table-parts.ts';
import { ownTextOf, textOf, unpad } from '../text.ts';
import { childElements, closest, elementsOf, has, isSeen, type PageElement, remembered } from '../tree.ts';

const MAX_PAGER_TEXT = 200;
const MAX_LEADING = 8;

/** The table that stands for the whole grid. */
export function headOf(table: PageElement): PageElement {
  return joinedWith(stackOf(table)[0] ?? table).main;
}

/** The head of the grid that holds the element. */
export function tableOf(element: PageElement): PageElement | null {
  const table = closest(closest(element, isRow)?.parent ?? element.parent, isTable);
  return table && headOf(table);
}

/** Every table that the grid is made of. */
export function piecesOf(table: PageElement): PageElement[] {
  return joinedWith(table).panes.flatMap((pane) => [...stackOf(pane)]);
}

/** The elements that are written with the grid. Of a grid made of blocks, only the rows: a pager may stand among them. */
export function partsOfGrid(table: PageElement): PageElement[] {
  return piecesOf(table).flatMap((piece) => (piece.tag === 'table' ? [piece] : ownRowsOf(piece)));
}

/** A table that is only part of a grid has none of its own. */
export function rowsOf(table: PageElement): PageElement[] {
  return headOf(table) === table ? paneRowsOf(table) : [];
}

/** Null for a table that only lays the page out, or is only part of a grid. */
export function shapeOf(table: PageElement): TableShape | null {
  return headOf(table) === table ? paneShapeOf(table) : null;
}

/** The cell at each row and column. One that spans several stands in each of them. */
export const gridOf = remembered((table: PageElement): Slots => joinedSlots(joinedWith(table)));

/** The elements that make up one row: one in each pane. */
export function halvesOf(table: PageElement, index: number): PageElement[] {
  return joinedWith(table).panes.flatMap((pane) => paneRowsOf(pane)[rowBeside(table, pane, index)] ?? []);
}

const rowNumbers = remembered(
  (table: PageElement) =>
    new Map(rowsOf(table).flatMap((_, index) => halvesOf(table, index).map((half) => [half, index] as const))),
);

export function rowNumber(table: PageElement, row: PageElement): number {
  return rowNumbers(table).get(row) ?? -1;
}

/** The cells that begin in a row, in all of its panes. */
export const cellsOf = remembered((row: PageElement): PageElement[] => {
  const table = tableOf(row);
  const index = table && joinedWith(table).panes.length > 1 ? rowNumber(table, row) : -1;
  if (!table || index < 0) return ownCellsOf(row);
  const [above, slots = []] = [gridOf(table)[index - 1], gridOf(table)[index]];
  return [...new Set(slots)].flatMap((cell) => (cell && !above?.includes(cell) ? [cell] : []));
});

/** A row whose cells float has no height of its own. */
export function boundsOfRow(row: PageElement): PageElement['bounds'] {
  return (row.bounds.height > 0 ? row : (cellsOf(row)[0] ?? row)).bounds;
}

/** Whether it is, or holds, any part of a data table. */
export const holdsGrid: (element: PageElement) => boolean = remembered(
  (element: PageElement) =>
    (isTable(element) && shapeOf(headOf(element)) !== null) || childElements(element).some(holdsGrid),
);

/** One name for each column, with the levels of a header joined. */
export const headersOf = remembered((table: PageElement): string[] => {
  const shape = shapeOf(table);
  const levels = shape ? gridOf(table).slice(shape.headerStart, shape.dataStart) : [];
  const columns = Math.max(0, ...levels.map((slots) => slots.length));
  return Array.from({ length: columns }, (_, column) => {
    const cells = new Set(levels.map((slots) => slots[column]));
    return [...cells].flatMap((cell) => (cell && unpad(textOf(cell))) || []).join(' / ');
  });
});

/** Next, with two at least of First, Previous and Last. */
export function hasTurningButtons(bar: PageElement): boolean {
  const names = elementsOf(bar).flatMap((part) =>
    /^(a|button|input)$/.test(part.tag) ? (part.details.$value ?? textOf(part, MAX_PAGER_TEXT)) : [],
  );
  return names.some((name) => turnsTo('next', name)) && names.filter((name) => turnsTo('otherPage', name)).length > 1;
}

/** A pager may be one of the table's last rows, with fewer cells than the others. */
export function isPagerRow(row: PageElement): boolean {
  const table = tableOf(row);
  const cells = cellsOf(row).length;
  const isAtEnd = !!table && rowsOf(table).length - rowNumber(table, row) <= 2;
  if (!isAtEnd || cells >= headersOf(table).length) return false;
  const text = textOf(row, MAX_PAGER_TEXT);
  // A lone number is more likely a sum.
  const isTurning = /[<>]|prev|next/i.test(text) || elementsOf(row).some(({ tag }) => tag === 'a');
  return mentionsPages(text) || hasTurningButtons(row) || (cells === 1 && isOnlyPagerWords(text) && isTurning);
}

/** The cell of a row that says nothing else and spans most columns, as a group's title or a row's detail does. */
export function cellAcross(table: PageElement, row: PageElement): PageElement | undefined {
  const columns = headersOf(table).length;
  const isWide = ({ details }: PageElement): boolean => Number(details['colspan']) * 2 > columns;
  const wide = columns > 1 ? cellsOf(row).find(isWide) : undefined;
  const slots = (wide && gridOf(table)[rowNumber(table, row)]) ?? [];
  const isBlank = (cell: PageElement): boolean => !textOf(cell, 1) && !elementsOf(cell).some(isEntryField);
  return slots.every((cell) => !cell || cell === wide || isBlank(cell)) ? wide : undefined;
}

/** Whether an element is a row, of any pane, that is one of a grid's records. */
export function isDataRow(row: PageElement): boolean {
  const table = isRow(row) ? tableOf(row) : null;
  const shape = table && shapeOf(table);
  return !!shape && rowNumber(table, row) >= shape.dataStart && cellsOf(row).length > 1 && !isPagerRow(row);
}

export function isInHeader(element: PageElement): boolean {
  const row = closest(element, isRow);
  const table = row && tableOf(row);
  const shape = table && shapeOf(table);
  return !!shape && rowNumber(table, row) >= shape.headerStart && rowNumber(table, row) < shape.dataStart;
}

/** The header over an element of a data table; null outside one. */
export function headerOver(element: PageElement): string | null {
  let cell = closest(element, isCell);
  // An editor, or a group of buttons, is often a one-row table of its own inside the cell.
  const inner = cell && tableOf(cell);
  if (inner && rowsOf(inner).length === 1 && !shapeOf(inner)) cell = closest(inner, isCell);
  const row = closest(cell, isRow);
  const table = row && isDataRow(row) && tableOf(row);
  if (!cell || !table) return null;
  return headersOf(table)[gridOf(table)[rowNumber(table, row)]?.indexOf(cell) ?? -1] ?? '';
}

/** A blank row that is flat, or only fills the body's height: its cells lack what each text of a record is wrapped in. */
export function isFiller(table: PageElement, row: PageElement): boolean {
  if (cellsOf(row).some((cell) => childElements(cell).length > 0 || textOf(cell, 1))) return false;
  const record = rowsOf(table)
    .slice(shapeOf(table)?.dataStart ?? 0, MAX_LEADING)
    .find((one) => textOf(one, 1));
  return row.bounds.height === 0 || (!!record && !cellsOf(record).some(ownTextOf));
}

/** How many data rows it has, with those that were not captured, and how many come before the deferred ones. */
export const rowCountOf = remembered((table: PageElement): { total: number; leading: number } => {
  const rows = rowsOf(table).slice(shapeOf(table)?.dataStart ?? 0);
  const leading = rows.filter(
    (row) => !has(row, 'deferred') && !cellAcross(table, row) && !isPagerRow(row) && !isFiller(table, row),
  ).length;
  const deferred = longSectionsOf(table).reduce((sum, { details }) => sum + Number(details.$deferred), 0);
  return { total: leading + deferred, leading };
});

/** The bodies that are long enough to have deferred rows. */
export function longSectionsOf(table: PageElement): PageElement[] {
  return (headOf(table) === table ? stackOf(table) : [])
    .flatMap(childElements)
    .flatMap((child) => (child.tag === 'form' ? childElements(child) : [child]))
    .filter(({ details }) => details.$revision !== undefined);
}

/** The grid that the element is, or is a part of, if it is to be shown row by row. */
export function shownGridOf(element: PageElement): PageElement | null {
  const table = isTable(element) && isSeen(element) ? headOf(element) : null;
  return table && (shapeOf(table) || longSectionsOf(table).length > 0) ? table : null;
}

export function isInDataRow(element: PageElement): boolean {
  const row = closest(element, isRow);
  return !!row && isDataRow(row);
}
