// Some grids are drawn as one block for each column, or for each set of a row's columns, or place each cell by itself.
// Their cells are regrouped into rows, as all else expects them.
import { groupBy } from '../../common/groups.ts';
import { textOf } from '../text.ts';
import { childElements, closest, holds, isText, type PageElement, type PageNode } from '../tree.ts';

const SLACK = 2;
const MAX_LINE = 60;
const MIN_UNDECLARED = 3;

const isCalledCell = ({ details }: PageElement): boolean => /cell($|\s)/i.test(details['class'] ?? '');

/** It says that it is a cell, or is a line of a column that is placed by coordinates. */
function isCell(element: PageElement): boolean {
  const { tag, details, bounds, parent } = element;
  if (details['role']) return details['role'] === 'gridcell';
  const isLine = tag === 'div' && bounds.height > 0 && bounds.height <= MAX_LINE;
  return isLine && (parent?.details.$z !== undefined || isCalledCell(element));
}

function isColumn({ children, details }: PageElement): boolean {
  const holdsCells = children.every((child) => (isText(child) ? !child.text.trim() : isCell(child)));
  return !details['role'] && children.length > 0 && holdsCells;
}

/** The columns of a page's layout have gaps between them, and parts of any height. */
function isLattice(cells: PageElement[][]): boolean {
  const tops = cells.map(([top]) => top!.parent!.bounds);
  const touch = tops.slice(1).every(({ x }, at) => Math.abs(x - tops[at]!.x - tops[at]!.width) <= SLACK);
  const [first = []] = cells;
  const isEven = cells.flat().every(({ bounds }) => Math.abs(bounds.height - first[0]!.bounds.height) <= SLACK);
  return first.length >= MIN_UNDECLARED && touch && isEven;
}

/** The cells row by row; none unless the holder's children are columns that stand side by side, with level cells. */
function cellsByRow(holder: PageElement): PageElement[][] {
  const columns = childElements(holder);
  if (columns.length < 2 || !columns.every((column) => column.tag === 'div' && isColumn(column))) return [];
  const cells = columns.toSorted((a, b) => a.bounds.x - b.bounds.x).map(childElements);
  const [first = []] = cells;
  // Columns of one cell may as well be the wrapped cells of one row.
  if (first.length < 2 && !/^(rowgroup|grid)$/.test(holder.details['role'] ?? '')) return [];
  const isLevel = (column: PageElement[]): boolean =>
    column.length === first.length &&
    column.every(({ bounds }, at) => Math.abs(bounds.y - first[at]!.bounds.y) <= SLACK);
  const isGrid = cells.every(isLevel) && (cells.flat().every(({ details }) => details['role']) || isLattice(cells));
  return isGrid ? first.map((_, at) => cells.map((column) => column[at]!)) : [];
}

/** The page has no such element, so input on it goes to its first cell, whose id it bears with a minus. */
function rowOf(cells: PageElement[], parent: PageElement, index: number): PageElement {
  const [first, last] = [cells[0]!, cells.at(-1)!];
  const bounds = { ...first.bounds, width: last.bounds.x + last.bounds.width - first.bounds.x };
  const row = { ...first, id: -first.id, bounds, details: { role: 'row' }, parent, index, children: cells, memory: [] };
  cells.forEach((cell, at) => Object.assign(cell, { parent: row, index: at }));
  return row;
}

const saysRow = ({ details }: PageElement): boolean => details['role'] === 'row';
const saysCell = ({ details }: PageElement): boolean =>
  /^((grid)?cell|(column|row)header)$/.test(details['role'] ?? '');

function declaredCellsIn(box: PageElement): PageElement[] {
  return childElements(box).flatMap((child) =>
    saysCell(child) ? [child] : saysRow(child) ? [] : declaredCellsIn(child),
  );
}

/** A row keeps its frozen cells in one box, and those that scroll sideways in another. */
function joinSets(row: PageElement): void {
  const cells = declaredCellsIn(row);
  const [first] = cells;
  const sets = new Set(cells.map(({ parent }) => parent)).size;
  // A wrapper for each cell is no set.
  if (!first || sets === 1 || sets === cells.length || (row.tag === 'tr' && first.tag === 'div')) return;
  const isLevel = cells.every(({ bounds }) => Math.abs(bounds.y - first.bounds.y) <= SLACK);
  const holder =
    first.tag === 'div' ? row : closest(first, (at) => at.tag === 'tr' && cells.every((cell) => holds(at, cell)));
  if (!isLevel || !holder || textOf(holder, 1, (part) => (saysCell(part) ? '' : null))) return;
  holder.children = cells.map((cell, index) => Object.assign(cell, { parent: holder, index }));
}

/** The box whose children may be the columns, or the sets of columns, that this is a cell of. */
export function holderOfCell(element: PageElement): PageElement | null {
  const row = saysCell(element) ? closest(element.parent, (at) => saysRow(at) || saysCell(at)) : null;
  if (row && saysRow(row)) return row === element.parent ? null : row;
  const holder = element.parent?.parent;
  return holder?.tag === 'div' && isCell(element) ? holder : null;
}

export function regroupIntoRows(holder: PageElement): void {
  if (saysRow(holder)) return joinSets(holder);
  const rows = cellsByRow(holder);
  if (rows.length > 0) holder.children = rows.map((cells, at) => rowOf(cells, holder, at));
}

/** Cells that are each placed by coordinates in one box: they touch, and every row has the same columns. */
export function regroupPlacedCells(holder: PageElement): void {
  const isPlacedCell = (node: PageNode): boolean =>
    isText(node)
      ? !node.text.trim()
      : node.details.$z !== undefined && node.tag === 'div' && node.bounds.height <= MAX_LINE;
  if (holder.tag !== 'div' || !holder.children.every(isPlacedCell)) return;
  const cells = childElements(holder).sort(({ bounds: a }, { bounds: b }) => a.y - b.y || a.x - b.x);
  const rows = [...groupBy(cells, ({ bounds }) => Math.round(bounds.y)).values()];
  const [first = []] = rows;
  const fits = ({ bounds: { x, y } }: PageElement, before?: PageElement, above?: PageElement): boolean =>
    (!before || Math.abs(x - before.bounds.x - before.bounds.width) <= SLACK) &&
    (!above || Math.max(Math.abs(x - above.bounds.x), Math.abs(y - above.bounds.y - above.bounds.height)) <= SLACK);
  const isLikeAbove = (row: PageElement[], at: number): boolean =>
    row.length === first.length && row.every((cell, column) => fits(cell, row[column - 1], rows[at - 1]?.[column]));
  const fewest = cells.every((cell) => saysCell(cell) || isCalledCell(cell)) ? 2 : MIN_UNDECLARED;
  const isHeader =
    rows.length === 1 &&
    fewest === 2 &&
    cells.every(({ details }) => /header/i.test(`${details['class']} ${details['role']}`));
  // A row's own cells may be placed too.
  const isPane =
    isHeader && !saysRow(holder) && holder.details.$z === undefined && !/row/i.test(holder.details['class'] ?? '');
  if (first.length >= fewest && (rows.length >= fewest || isPane) && rows.every(isLikeAbove))
    holder.children = rows.map((row, at) => rowOf(row, holder, at));
}
