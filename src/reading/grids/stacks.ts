// A grid is often several tables: a header over a body that scrolls, or one table for each row.
import { isButtonInput, isEntryField } from '../controls/fields.ts';
import { isCalledHeader, isMarkedHeader, isTable, ownCellsOf, ownRowsOf } from './table-parts.ts';
import { textOf } from '../text.ts';
import { closest, elementsOf, holds, isSeen, type PageDocument, type PageElement, remembered } from '../tree.ts';

const SLACK = 6;
const MAX_HEADER_ROWS = 3;
const MAX_TITLE = 40;
const MIN_RECORDS = 3;
// A grid with frozen columns on both sides has three headers open at once.
const OPEN_STACKS = 4;

/** From the header down. `isHeaded`: its first table is marked, or called, a header. */
export type Stack = PageElement[] & { isHeaded?: boolean };

/** The largest box around one element that does not hold the other. A body that is scrolled stays inside its own. */
export function boxApart(element: PageElement, other: PageElement): PageElement['bounds'] {
  return (closest(element, ({ parent }) => holds(parent, other)) ?? element).bounds;
}

/** The left edge of each column. An empty cell at the end leaves room for the body's scroll bar. */
function columnsOf(table: PageElement, isHeader: boolean): number[] {
  const cells = ownRowsOf(table)
    .slice(0, MAX_HEADER_ROWS)
    .flatMap(ownCellsOf)
    .filter(({ bounds }) => bounds.width > 1);
  const last = cells.at(-1);
  const kept = isHeader && last && last.bounds.width < 25 && !textOf(last, 1) ? cells.slice(0, -1) : cells;
  return [...new Set(kept.map(({ bounds }) => Math.round(bounds.x)))].sort((a, b) => a - b);
}

function continues(stack: PageElement[], table: PageElement): boolean {
  const [head, last, firstRow] = [stack[0], stack.at(-1), ownRowsOf(table)[0]];
  if (!head || !last || !firstRow || (isMarkedHeader(firstRow) && textOf(firstRow, 1))) return false;
  const [expected, columns] = [columnsOf(head, true), columnsOf(table, false)];
  // A body that draws only the columns in view has fewer.
  const fits = expected.length === columns.length || (table.tag !== 'table' && columns.length < expected.length);
  if (!fits || Math.abs((expected[0] ?? 0) - (columns[0] ?? 0)) > SLACK) return false;
  const isAligned = columns.every((x, index) => Math.abs(x - (expected[index] ?? 0)) <= SLACK * 4);
  const gap = Math.max(table.bounds.y, boxApart(table, last).y) - (last.bounds.y + last.bounds.height);
  return isAligned && Math.abs(gap) <= SLACK;
}

/** A row of filter boxes may follow the titles. */
function isHeader(table: PageElement): boolean {
  const rows = ownRowsOf(table);
  const isFilters = (row: PageElement): boolean => !textOf(row, 1);
  const isTitles = (row: PageElement, index: number): boolean =>
    isMarkedHeader(row) ||
    (isCalledHeader(row) && (ownCellsOf(row).length > 1 || /grid/.test(row.details['class'] ?? ''))) ||
    (index > 0 && isFilters(row));
  return rows.length > 0 && rows.length <= MAX_HEADER_ROWS + 1 && rows.every(isTitles);
}

function isOnlyHeader(table: PageElement): boolean {
  const rows = ownRowsOf(table);
  if (isHeader(table)) return true;
  const isTitle = (cell: PageElement): boolean => textOf(cell, MAX_TITLE).length <= MAX_TITLE;
  return (
    rows.length === 1 &&
    !!textOf(table, 1) &&
    rows.flatMap(ownCellsOf).every(isTitle) &&
    !elementsOf(table).some(isFormPart)
  );
}

function isFormPart(element: PageElement): boolean {
  return isButtonInput(element) || isEntryField(element);
}

/** Layout tables touch and line up too, so a header of plain cells needs rows under it that look like records. */
function isGrid([head, ...rest]: PageElement[]): boolean {
  const [header] = head ? ownRowsOf(head) : [];
  if (!head || !header || rest.length === 0) return false;
  if (isMarkedHeader(header) || (isHeader(head) && rest[0]?.parent !== head.parent)) return true;
  const rows = rest.flatMap(ownRowsOf);
  const inside = rest.flatMap((table) => elementsOf(table).slice(1));
  const columns = ownCellsOf(header).length;
  if (rows.length < MIN_RECORDS || inside.some(({ tag }) => /^(h\d|iframe)$/.test(tag))) return false;
  return columns === 1 ? rest[0]?.parent !== head.parent : columns > 2 || !inside.some(isFormPart);
}

/** Once a body of several rows has come, what follows is a pager or a footer. */
function isOpen([, body]: PageElement[], table: PageElement): boolean {
  return !body || (ownRowsOf(body).length === 1 && ownRowsOf(table).length === 1);
}

export const tablesIn = remembered((document: PageDocument): PageElement[] =>
  elementsOf(document.root).filter((element) => isTable(element) && isSeen(element)),
);

const stacksIn = remembered((document: PageDocument) => {
  const stacks: Stack[] = [];
  for (const table of tablesIn(document)) {
    const stack = stacks
      .slice(-OPEN_STACKS)
      .findLast((candidate) => isOpen(candidate, table) && continues(candidate, table));
    if (stack) stack.push(table);
    else if (isOnlyHeader(table)) stacks.push(Object.assign([table], { isHeaded: isHeader(table) }));
  }
  return new Map(stacks.filter(isGrid).flatMap((stack) => stack.map((table) => [table, stack] as const)));
});

/** The tables that make up one pane of a grid with this one. */
export function stackOf(table: PageElement): Stack {
  return stacksIn(table.document).get(table) ?? [table];
}
