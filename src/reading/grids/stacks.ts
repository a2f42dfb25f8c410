// A grid is often several tables: a header over a body that scrolls, or one table for each row.
import { isButtonInput, isEntryField } from '../controls/fields.ts';
import { childTableOf, rowsWithChildren } from './child-rows.ts';
import { isCalledHeader, isMarkedHeader, isTable, ownCellsOf, ownRowsOf } from './table-parts.ts';
import { textOf } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  holds,
  isSeen,
  type PageDocument,
  type PageElement,
  remembered,
} from '../tree.ts';

const SLACK = 6;
const MAX_MARGIN = 20;
const MAX_HEADER_ROWS = 3;
const MAX_TITLE = 40;
const MIN_RECORDS = 3;
/** The titles of groups may stand between a header and its first row. */
const MAX_TITLES_HEIGHT = 120;
const MAX_TITLE_HEIGHT = 60;
const MAX_LATE_HEADERS = 20;
// A grid with frozen columns on both sides has three headers open at once.
const OPEN_STACKS = 4;

/** From the header down. `isHeaded`: its first table is marked, or called, a header. `isCopy`: of the second's own. */
export type Stack = PageElement[] & { isHeaded?: boolean; isCopy?: boolean };

/** The largest box around one element that does not hold the other. A body that is scrolled stays inside its own. */
export function boxAround(element: PageElement, other: PageElement): PageElement {
  return closest(element, ({ parent }) => holds(parent, other)) ?? element;
}

export function boxApart(element: PageElement, other: PageElement): PageElement['bounds'] {
  return boxAround(element, other).bounds;
}

/** The left edge of each column. An empty cell at the end leaves room for the body's scroll bar. */
function columnsOf(table: PageElement, isHeader: boolean): number[] {
  const cells = ownRowsOf(table)
    .slice(0, MAX_HEADER_ROWS)
    .flatMap(ownCellsOf)
    .filter(({ bounds }) => bounds.width > 1);
  const last = cells.at(-1);
  const kept = isHeader && last && last.bounds.width < 25 && !textOf(last, 1) ? cells.slice(0, -1) : cells;
  const edges = kept.map(({ bounds }) => Math.round(bounds.x)).sort((a, b) => a - b);
  // With collapsed borders, a cell that spans the row may begin a pixel from the first of the others.
  return edges.filter((x, at) => x - (edges[at - 1] ?? -Infinity) > 1);
}

function hasColumnsOf(head: PageElement, table: PageElement): boolean {
  const [expected, columns] = [columnsOf(head, true), columnsOf(table, false)];
  const isNear = (x = 0, other = 0, slack = SLACK): boolean => Math.abs(x - other) <= slack;
  // A body that draws only the columns in view has fewer.
  if (table.tag !== 'table' && columns.length < expected.length)
    return columns.every((x) => expected.some((other) => isNear(x, other, SLACK * 2)));
  const isAligned = columns.every((x, index) => isNear(x, expected[index], index === 0 ? SLACK : SLACK * 4));
  return expected.length === columns.length && isAligned;
}

/** Tables that each size their own columns line up only at their edges. So does a pager, which has one row. */
function isAsWide(head: PageElement, table: PageElement): boolean {
  const isNear = (side: 'x' | 'width'): boolean => Math.abs(head.bounds[side] - table.bounds[side]) <= SLACK;
  const count = (one: PageElement): number => ownCellsOf(ownRowsOf(one).at(-1)!).length;
  const isMarked = isMarkedHeader(ownRowsOf(head)[0]!);
  const isList = table.tag === 'table' && ownRowsOf(table).length > 1;
  return isList && isMarked && isNear('x') && isNear('width') && count(head) === count(table);
}

/** Rows that are placed by coordinates give their holder no height. */
function bottomOf(table: PageElement): number {
  const { y, height } = (table.bounds.height === 0 && ownRowsOf(table).at(-1)?.bounds) || table.bounds;
  return y + height;
}

/** A header of blocks may have the body beside its row, in the same holder. */
function endAbove(head: PageElement, table: PageElement): number {
  return bottomOf(holds(head, table) ? ownRowsOf(head).at(-1)! : head);
}

/** Nothing that shows stands between the two, in one parent. */
function isNextAfter(before: PageElement, box: PageElement): boolean {
  const between = before.parent === box.parent && box.parent?.children.slice(before.index + 1, box.index);
  return !!between && before.index < box.index && between.every((node) => !textOf(node, 1));
}

/** Under a marked header, one box holds the whole body: its groups' titles, and tables of any length. */
function isInBody({ 0: head, 1: first, isHeaded }: Stack, table: PageElement): boolean {
  const box = head && isHeaded ? boxAround(table, head) : table;
  if (!head || box === table || closest(table.parent, (at) => at.tag === 'table' && holds(box, at))) return false;
  if (first) return holds(box, first);
  const [end, above] = [endAbove(head, table), boxAround(head, table)];
  const gap = box.bounds.y - end;
  const isAtEdge = ({ bounds }: PageElement): boolean =>
    Math.abs(bounds.y + bounds.height / 2 - end) <= bounds.height / 2 + SLACK;
  // A body that is moved as a whole passes under a header that is placed over it, or that sticks in view.
  if (gap < -SLACK)
    return (
      (isPlaced(above) && childElements(box).some((row) => isPlaced(row) && isAtEdge(row))) ||
      (isNextAfter(above, box) && bottomOf(table) > end)
    );
  return gap <= (isNextAfter(above, box) ? MAX_MARGIN : SLACK) && table.bounds.y - box.bounds.y <= MAX_TITLES_HEIGHT;
}

/** Once a body of several rows has come, what touches it is a pager or a footer. */
function touches(stack: Stack, table: PageElement): boolean {
  const [body, last] = [stack[1], stack.at(-1)!];
  if (body && (ownRowsOf(body).length > 1 || ownRowsOf(table).length > 1)) return false;
  return Math.abs(Math.max(table.bounds.y, boxApart(table, last).y) - endAbove(last, table)) <= SLACK;
}

/** A header that sticks in view comes after its body, so that it is painted over the rows. */
function passesUnder({ 0: head, length, isHeaded }: Stack, table: PageElement): boolean {
  if (!head || !isHeaded || length > 1 || head.parent !== table.parent || head.index < table.index) return false;
  return table.bounds.y < bottomOf(head) && bottomOf(head) < bottomOf(table);
}

function continues(stack: Stack, table: PageElement): boolean {
  const [head, firstRow] = [stack[0], ownRowsOf(table)[0]];
  if (!head || head === table || !firstRow || (isMarkedHeader(firstRow) && textOf(firstRow, 1))) return false;
  if (isInBody(stack, table)) return hasColumnsOf(head, table) || isAsWide(head, table);
  return (touches(stack, table) || passesUnder(stack, table)) && hasColumnsOf(head, table);
}

/** A header that stays in view is often a copy, which lies over the table that has the real one. */
function isCopyOver(copy: PageElement, table: PageElement): boolean {
  const [titles, own] = [ownRowsOf(copy)[0], ownRowsOf(table)[0]];
  const down = copy.bounds.y - table.bounds.y;
  if (!titles || !own || down < -SLACK || holds(table, copy)) return false;
  // Recycled rows may have been moved out of their table's box.
  if (copy.bounds.y >= Math.max(bottomOf(table), bottomOf(ownRowsOf(table).at(-1)!)) - SLACK) return false;
  const readsAlike = (): boolean => !textOf(own, 1) || textOf(own) === textOf(titles);
  return isMarkedHeader(own) && !isHeader(table) && hasColumnsOf(copy, table) && readsAlike();
}

/** A row of filter boxes may follow the titles. */
function isHeader(table: PageElement): boolean {
  const rows = ownRowsOf(table);
  const isFilters = (row: PageElement): boolean => !textOf(row, 1);
  const isTitles = (row: PageElement, index: number): boolean =>
    isMarkedHeader(row) ||
    (isCalledHeader(row) &&
      (ownCellsOf(row).length > 1 || row.tag !== 'tr' || /grid/.test(row.details['class'] ?? ''))) ||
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

export const tablesIn = remembered((document: PageDocument): PageElement[] =>
  elementsOf(document.root).filter((element) => isTable(element) && isSeen(element)),
);

/** A title with its icons, in a header of blocks, is laid out like a row itself. */
function isPartOfTitle(table: PageElement): boolean {
  const outer = table.tag === 'table' || table.bounds.height > MAX_TITLE_HEIGHT ? null : closest(table.parent, isTable);
  return (
    !!outer &&
    outer.tag !== 'table' &&
    outer.bounds.height <= MAX_TITLE_HEIGHT &&
    table.bounds.width < outer.bounds.width - SLACK &&
    isHeader(outer)
  );
}

function isPlaced(box: PageElement | null): boolean {
  return box?.details.$z !== undefined;
}

const stacksIn = remembered((document: PageDocument) => {
  const stacks: Stack[] = [];
  const tables = tablesIn(document).filter((table) => !isPartOfTitle(table));
  const stackFrom = (table: PageElement): Stack => Object.assign([table], { isHeaded: isHeader(table) });
  // A header that is placed by coordinates may come after its body in the source.
  const late = tables
    .filter((table) => (table.tag !== 'table' || isPlaced(table.parent)) && isHeader(table))
    .slice(0, MAX_LATE_HEADERS)
    .map(stackFrom);
  const copies = tablesIn(document)
    .filter((table) => table.tag === 'table' && isHeader(table) && textOf(table, 1))
    .slice(0, MAX_LATE_HEADERS);
  const covered = copies.flatMap((copy): Stack[] => {
    const table = tablesIn(document).find((other) => isCopyOver(copy, other));
    return table ? [Object.assign([copy, table], { isHeaded: true, isCopy: true })] : [];
  });
  for (const table of tables) {
    if (covered.some((stack) => stack.includes(table))) continue;
    const fitting = [...stacks.slice(-OPEN_STACKS), ...late].filter((candidate) => continues(candidate, table));
    // A late header may be that of a copy of the grid, so one that still waits for its body comes first.
    const stack = fitting.findLast((one) => one.isHeaded && one.length === 1 && !late.includes(one)) ?? fitting.at(-1);
    if (stack) stack.push(table);
    else if (late[0]?.[0] === table) stacks.push(late.shift()!);
    else if (isOnlyHeader(table)) stacks.push(stackFrom(table));
    if (late[0]?.[0] === table) late.shift();
  }
  // Rows that are each a table of their own are recycled in any order.
  for (const stack of stacks.filter((one) => one.slice(1).every(isPlaced)))
    stack.push(...stack.splice(1).sort((a, b) => a.bounds.y - b.bounds.y));
  return new Map(
    [...stacks.filter(isGrid), ...covered].flatMap((stack) => stack.map((table) => [table, stack] as const)),
  );
});

function hasHeader({ 0: head, isHeaded }: Stack): boolean {
  const first = head && ownRowsOf(head)[0];
  return !!isHeaded || (!!first && isMarkedHeader(first));
}

/** The tables that make up one pane of a grid with this one. A table of child rows has those of its parent. */
export const stackOf: (table: PageElement) => Stack = remembered((table: PageElement) => {
  const row = closest(table.parent, ({ tag }) => tag === 'tr');
  const outer = row && childTableOf(row) === table && closest(row, ({ tag }) => tag === 'table');
  return outer && hasHeader(stackOf(outer)) ? stackOf(outer) : (stacksIn(table.document).get(table) ?? [table]);
});

/** The rows of each table of the pane; none for a table that only continues another. */
export function stackedRowsOf(table: PageElement): PageElement[][] {
  const stack = stackOf(table);
  const rows = stack[0] === table ? stack.map(hasHeader(stack) ? rowsWithChildren : ownRowsOf) : [];
  return rows.map((own, at) =>
    stack.isCopy && at > 0 ? own.slice(own.findIndex((row) => !isMarkedHeader(row))) : own,
  );
}
