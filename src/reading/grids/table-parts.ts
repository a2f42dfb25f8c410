// What stands for a table, a row and a cell: those tags, or blocks that are laid out like them.
import { classWordsOf, hasAny } from '../controls/classes.ts';
import { isEntryField, isField } from '../controls/fields.ts';
import { ownTextOf, textOf } from '../text.ts';
import { childElements, closest, elementsOf, has, isConcealed, type PageElement, remembered } from '../tree.ts';

const SLACK = 4;
const MIN_UNMARKED = 3;
const FLAT_ROW = 2;
const MAX_TITLE = 40;
const MAX_WRAPPERS = 5;
/** A tag with a hyphen is a library's own. */
const BLOCKS = /^(div|li|ul|dl|p)$|-/;
const CELLS = /^(div|span|li|dd|dt)$|-/;
const CELL_ROLE = /^((grid)?cell|(column|row)header)$/;

function boxesIn(element: PageElement): PageElement[] {
  return childElements(element).filter((child) => !isConcealed(child) && child.bounds.width > 0);
}

const isDeclaredCell = ({ details }: PageElement): boolean => CELL_ROLE.test(details['role'] ?? '');

const isPlaced = ({ details }: PageElement): boolean => details.$z !== undefined;
const rightOf = ({ bounds }: PageElement): number => bounds.x + bounds.width;

/** Children that stand side by side, with no text between them. */
const boxesInLine = remembered((element: PageElement): PageElement[] => {
  const boxes = BLOCKS.test(element.tag) && !isDeclaredCell(element) && !ownTextOf(element) ? boxesIn(element) : [];
  // A flat block that is placed apart from cells that flow only measures something.
  const last = boxes.at(-1);
  if (last?.bounds.height === 0 && isPlaced(last) && !isPlaced(boxes[0]!) && !textOf(last, 1)) boxes.pop();
  // Cells that are placed by coordinates may have been added in any order.
  if (boxes.every(isPlaced)) boxes.sort((a, b) => a.bounds.x - b.bounds.x);
  const isDeclared = element.details['role'] === 'row' && boxes.length > 1 && boxes.slice(0, -1).every(isDeclaredCell);
  // An empty block after the declared cells only fills the row's width.
  if (isDeclared && !isDeclaredCell(boxes.at(-1)!) && boxes.at(-1)!.children.length === 0) boxes.pop();
  const isLevel = boxes.every(
    ({ tag, bounds }, at) => CELLS.test(tag) && Math.abs(bounds.y - (boxes[at - 1]?.bounds ?? bounds).y) <= SLACK,
  );
  const overlaps = boxes.slice(1).filter(({ bounds }, at) => bounds.x < rightOf(boxes[at]!) - SLACK).length;
  // Frozen cells lie over those that are scrolled under them.
  const mayOverlap = (): boolean =>
    isDeclared || (overlaps === 1 && boxes.length > MIN_UNMARKED && boxes.every(isCalledCell));
  const inLine = isLevel && (overlaps === 0 || mayOverlap());
  return inLine && (boxes.length > 1 || boxes.every(isFrozenCell)) ? boxes : [];
});

function declaredCellsIn(holder: PageElement): PageElement[] {
  const parts = childElements(holder).filter((part) => !isConcealed(part) && part.details['role'] !== 'row');
  return parts.flatMap((part) => (isDeclaredCell(part) ? part : BLOCKS.test(part.tag) ? declaredCellsIn(part) : []));
}

/** The cells of a block that says that it is a row, where wrappers or other parts keep them from being seen as its columns. */
const wrappedCellsOf = remembered((row: PageElement): PageElement[] => {
  const cells = row.details['role'] === 'row' && BLOCKS.test(row.tag) ? declaredCellsIn(row) : [];
  const shown = cells.filter(({ bounds }) => bounds.width > 0).sort((a, b) => a.bounds.x - b.bounds.x);
  // Cells of unlike heights may be centred.
  const lowestTop = Math.max(...shown.map(({ bounds }) => bounds.y));
  const isLine = shown.every(({ bounds }) => bounds.height === 0 || bounds.y + bounds.height > lowestTop);
  const isObscured = boxesInLine(row).length === 0 || shown.some(({ parent }) => parent !== row);
  return isLine && isObscured && shown.length > Math.max(1, boxesInLine(row).length) ? shown : [];
});

/** For such a cell, and for its wrappers. */
const wrappingRowOf: (element: PageElement) => PageElement | null = remembered(({ parent }: PageElement) => {
  if (!parent || isDeclaredCell(parent)) return null;
  return wrappedCellsOf(parent).length > 0 ? parent : wrappingRowOf(parent);
});

function columnsIn(element: PageElement): PageElement[] {
  if (wrappedCellsOf(element).length > 0) return wrappedCellsOf(element);
  return wrappingRowOf(element) ? [] : boxesInLine(element);
}

/** Among rows of several cells, one of a single cell is a group's title. */
const hasOneColumn = remembered((holder: PageElement) => boxesIn(holder).every((row) => boxesIn(row).length <= 1));

/** The rows of a single frozen column have one block each, which must say that it is a cell. */
function isFrozenCell(block: PageElement): boolean {
  const [{ role }, row = block] = [block.details, block.parent ?? undefined];
  const isCalled = classWordsOf(block).includes('cell') && classWordsOf(row).includes('row');
  const isOfGrid =
    (block.details.$z !== undefined && hasOneColumn(row.parent ?? row)) ||
    [block, row].every((part) => classWordsOf(part).includes('header'));
  return (
    role === 'columnheader' ||
    (isCalled && isOfGrid) ||
    (/^(gridcell|rowheader)$/.test(role ?? '') && row.details['role'] === 'row')
  );
}

function isCalledCell(element: PageElement): boolean {
  const isColumnOfPage = element.bounds.height > 150;
  const role = element.details['role'] ?? '';
  return /cell|(column|row)header/.test(role) || (hasAny(classWordsOf(element), 'cell', 'column') && !isColumnOfPage);
}

const holdsDeclaredCell = (part: PageElement): boolean => [part, ...childElements(part)].some(isDeclaredCell);

/** The first row of the blocks that begin a box, however deep they are wrapped. */
function firstRowIn(box: PageElement | undefined, depth = 0): PageElement | undefined {
  if (!box || depth > MAX_WRAPPERS) return undefined;
  return (
    blockRowsOf(box)[0] ??
    firstRowIn(
      boxesIn(box).find((part) => textOf(part, 1)),
      depth + 1,
    )
  );
}

const nextBoxesIn = remembered((holder: PageElement) => {
  const boxes = boxesIn(holder);
  return new Map(boxes.slice(1).map((box, at) => [boxes[at]!, box]));
});

/** A line of short words with no mark of any kind, whose blocks stand over the columns of the rows in the next box. */
const isTitleLine: (line: PageElement) => boolean = remembered((line: PageElement) => {
  const titles = columnsIn(line);
  const words = titles.map((title) => textOf(title, MAX_TITLE)).filter(Boolean);
  if (words.length < MIN_UNMARKED || words.some((word) => word.length > MAX_TITLE || !/\p{L}/u.test(word)))
    return false;
  const outer = closest(line, ({ parent }) => !parent || nextBoxesIn(parent).size > 0);
  const row = firstRowIn(outer?.parent ? nextBoxesIn(outer.parent).get(outer) : undefined);
  // A row that is alone in its box may be the next line of a form.
  const cells = row && blockRowsOf(row.parent!).length > 1 && !isMarkedHeader(row) ? columnsIn(row) : [];
  const isOver = ({ bounds }: PageElement, at: number): boolean =>
    Math.abs(bounds.x - cells[at]!.bounds.x) <= SLACK * 4;
  // Rows that begin with words alone may have titles of their own, and the line is then a menu.
  const isRecord = cells.some((cell) => /\d/.test(textOf(cell, MAX_TITLE)));
  return isRecord && cells.length === titles.length && titles.every(isOver) && !elementsOf(line).some(isEntryField);
});

/** Blocks count as rows when their parts are called cells, or when enough of them line up. From the top down. */
const blockRowsOf: (holder: PageElement) => PageElement[] = remembered((holder: PageElement) => {
  const isRowItself = holder.details['role'] === 'row' && boxesInLine(holder).length > 1;
  const rows =
    BLOCKS.test(holder.tag) && !isRowItself ? boxesIn(holder).filter((child) => columnsIn(child).length > 0) : [];
  const edges = (row: PageElement): string =>
    columnsIn(row)
      .map(({ bounds }) => Math.round(bounds.x))
      .join();
  const [first] = rows;
  if (!first) return [];
  const linesUp =
    rows.length >= MIN_UNMARKED &&
    columnsIn(first).length >= MIN_UNMARKED &&
    rows.every((row) => edges(row) === edges(first));
  const isCalled = (row: PageElement): boolean =>
    columnsIn(row).every(isCalledCell) || (row.details['role'] === 'row' && columnsIn(row).some(holdsDeclaredCell));
  const kept = linesUp || (rows.length === 1 && isTitleLine(first)) ? rows : rows.filter(isCalled);
  // A grid that draws only the rows in view adds them in any order.
  const sorted = kept.toSorted((a, b) => a.bounds.y - b.bounds.y);
  // A header that stays in view lies over the rows that pass under it.
  const isUnder = ({ bounds }: PageElement): boolean =>
    Math.abs(bounds.y - first.bounds.y) <= first.bounds.height * 0.6;
  const isOver = kept[0] === first && kept.slice(1).some(isUnder);
  return isOver ? [first, ...sorted.filter((row) => row !== first)] : sorted;
});

const blockRowSet = remembered((holder: PageElement) => new Set(blockRowsOf(holder)));

export function isTable(element: PageElement): boolean {
  return element.tag === 'table' || blockRowsOf(element).length > 0;
}

export function isRow(element: PageElement): boolean {
  return element.tag === 'tr' || (!!element.parent && blockRowSet(element.parent).has(element));
}

export function isCellTag({ tag }: PageElement): boolean {
  return tag === 'td' || tag === 'th';
}

export function isCell(element: PageElement): boolean {
  const row = wrappingRowOf(element);
  if (row) return isRow(row) && wrappedCellsOf(row).includes(element);
  return isCellTag(element) || (!!element.parent && element.parent.tag !== 'tr' && isRow(element.parent));
}

export const ownCellsOf: (row: PageElement) => PageElement[] = remembered((row: PageElement) => {
  if (row.tag !== 'tr' && row.tag !== 'form') return columnsIn(row);
  return childElements(row).flatMap((child) =>
    isCellTag(child) ? [child] : child.tag === 'form' ? ownCellsOf(child) : [],
  );
});

/** Below mode 9 a form may stand between a table and its rows. HTML 4 has the foot written before the body. */
function rowTagsOf(section: PageElement): PageElement[] {
  const parts = childElements(section);
  if (section.tag === 'table') parts.sort((a, b) => Number(a.tag === 'tfoot') - Number(b.tag === 'tfoot'));
  // Rows that are placed by coordinates are recycled in any order.
  else if (parts.every(isPlaced)) parts.sort((a, b) => a.bounds.y - b.bounds.y);
  return parts.flatMap((child) => {
    if (child.tag === 'tr') return ownCellsOf(child).length > 0 ? [child] : [];
    return /^(thead|tbody|tfoot|form)$/.test(child.tag) ? rowTagsOf(child) : [];
  });
}

/** Grids begin or end with a row of no height, which only sets the widths of the columns. */
function hasContent(row: PageElement): boolean {
  return row.bounds.height > FLAT_ROW || has(row, 'invisible') || !!textOf(row, 1) || elementsOf(row).some(isField);
}

export const ownRowsOf = remembered((table: PageElement): PageElement[] => {
  if (table.tag !== 'table') return blockRowsOf(table);
  const rows = rowTagsOf(table);
  return rows.slice(Math.max(0, rows.findIndex(hasContent)), rows.findLastIndex(hasContent) + 1);
});

export function isMarkedHeader(row: PageElement): boolean {
  const cells = ownCellsOf(row);
  return (
    row.parent?.tag === 'thead' ||
    cells.every(({ tag }) => tag === 'th') ||
    cells.some((cell) => [cell, ...childElements(cell)].some(({ details }) => details['role'] === 'columnheader'))
  );
}

/** Weaker than a mark, since the first row of a layout table is often called a header too. */
export function isCalledHeader(row: PageElement): boolean {
  const isCalled = (element: PageElement): boolean => hasAny(classWordsOf(element), 'header', 'head', 'hd', 'hdr');
  const table = closest(row, ({ tag }) => tag === 'table');
  const isAlone = row.tag !== 'tr' && !!row.parent && blockRowsOf(row.parent).length === 1;
  return (
    isCalled(row) || ownCellsOf(row).every(isCalled) || (!!table && isCalled(table)) || (isAlone && isTitleLine(row))
  );
}
