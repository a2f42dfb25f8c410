// One pane of a grid: its rows, where each cell stands, and whether it holds data or only lays the page out.
import { WORDS } from '../../language/index.ts';
import { isEntryField, isField } from '../controls/fields.ts';
import { stackedRowsOf, stackOf } from './stacks.ts';
import { isMarkedHeader, ownCellsOf, ownRowsOf } from './table-parts.ts';
import { textOf } from '../text.ts';
import { childElements, elementsOf, isFrame, isText, type PageElement, remembered } from '../tree.ts';

const MAX_SPAN = 200;
const MAX_HEADER_TEXT = 40;
const MAX_PAIR_ROWS = 20;
const DATE = /^\[?\d{4}[-/.年]\d\d?[-/.月]\d\d?/;

export type Slots = (PageElement | undefined)[][];

export interface TableShape {
  /** Rows before `headerStart` are titles, and rows from `dataStart` are data. */
  headerStart: number;
  dataStart: number;
}

/** A table that only continues another has none. */
export const paneRowsOf = remembered((table: PageElement): PageElement[] => stackedRowsOf(table).flat());

function span(cell: PageElement, name: 'colspan' | 'rowspan'): number {
  return Math.min(MAX_SPAN, Math.max(1, Number.parseInt(cell.details[name] ?? '1', 10) || 1));
}

/** A row in which no cell begins is not one of ours, but the page counts it in a span. */
function rowsSpanned(cell: PageElement, row: PageElement): number {
  const count = span(cell, 'rowspan');
  // Each row may have white space after it.
  const following = count > 1 ? (row.parent?.children.slice(row.index, row.index + count * 2) ?? []) : [];
  const covered = following.filter((node): node is PageElement => !isText(node) && node.tag === 'tr').slice(0, count);
  return count - covered.filter((other) => ownCellsOf(other).length === 0).length;
}

/** The cell at each row and column. One that spans several stands in each of them, within its own table. */
export const paneSlotsOf = remembered((table: PageElement): Slots => {
  const titles = stackOf(table).length > 1 ? ownCellsOf(ownRowsOf(table)[0] ?? table) : [];
  /** A row of blocks may have only the cells in view. */
  const columnUnder = ({ bounds }: PageElement): number =>
    titles.findIndex((title) => Math.abs(title.bounds.x - bounds.x) < title.bounds.width / 2);
  const slotsOf = (rows: PageElement[]): Slots => {
    const grid: Slots = rows.map(() => []);
    rows.forEach((row, top) => {
      let column = 0;
      const isSparse = row.tag !== 'tr' && ownCellsOf(row).length < titles.length;
      for (const cell of ownCellsOf(row)) {
        if (isSparse) column = Math.max(column, columnUnder(cell));
        while (grid[top]?.[column]) column++;
        const width = span(cell, 'colspan');
        for (const slots of grid.slice(top, top + rowsSpanned(cell, row))) {
          for (let across = 0; across < width; across++) slots[column + across] = cell;
        }
        column += width;
      }
    });
    return grid;
  };
  return stackedRowsOf(table).flatMap(slotsOf);
});

/** Short titles in nearly every cell, and nothing that makes it the first line of a form. */
function readsAsHeader(row: PageElement): boolean {
  const titles = ownCellsOf(row).map((cell) => textOf(cell, MAX_HEADER_TEXT));
  const named = titles.filter(Boolean);
  return (
    named.length >= Math.max(2, Math.min(titles.length - 2, Math.max(3, titles.length / 2))) &&
    named.every((title) => title.length <= MAX_HEADER_TEXT && !/[:：]\s*\*?$/.test(title)) &&
    !elementsOf(row).some(isEntryField)
  );
}

/** A list without a header begins with a record: a date over a date, a button over its like, or a line's number. */
function readsAsRecord(first: PageElement, second: PageElement | undefined): boolean {
  const below = second ? ownCellsOf(second).map((cell) => textOf(cell, MAX_HEADER_TEXT)) : [];
  return ownCellsOf(first).some((cell, index) => {
    const [own, next = ''] = [textOf(cell, MAX_HEADER_TEXT), below[index]];
    const countsOn = index === 0 && /^\d+$/.test(own) && Math.abs(Number(own) - Number(next)) === 1;
    const isRepeated = own === next && elementsOf(cell).some((part) => part.tag === 'button' || !!part.details['href']);
    return countsOn || (!!own && isRepeated) || (DATE.test(own) && DATE.test(next));
  });
}

/** A key such as `P-100` over others of its form is no title. */
function beginsWithKey(rows: PageElement[]): boolean {
  const keys = rows.slice(0, 3).map(
    (row) =>
      ownCellsOf(row)
        .map((cell) => textOf(cell, MAX_HEADER_TEXT))
        .find(Boolean) ?? '',
  );
  const forms = new Set(keys.map((key) => key.replace(/\d/g, '0')));
  return new Set(keys).size === 3 && forms.size === 1 && /\d\d/.test(keys[0]!);
}

/** Captions and values take turns along each row, each in a style of its own. */
function alternates(row: PageElement | undefined): boolean {
  const looks = row ? ownCellsOf(row).map(({ details }) => details['class'] ?? '') : [];
  return looks.length >= 4 && looks[0] !== looks[1] && looks.every((look, index) => look === looks[index % 2]);
}

/** A column of records holds one kind of thing. Every other column of a detail form holds numbers and words alike. */
function readsAsPairs(rows: PageElement[]): boolean {
  const cells = rows.slice(0, MAX_PAIR_ROWS + 1).map(ownCellsOf);
  const [first = [], second = []] = cells;
  const isAlike =
    first[0]?.details['class'] === second[0]?.details['class'] &&
    rows[0]?.details['class'] === rows[1]?.details['class'];
  if (!isAlike || rows.length > MAX_PAIR_ROWS || !/^[46]$/.test(`${first.length}`)) return false;
  return first.every((_, column) => {
    const texts = cells.slice(1).flatMap((row) => (row[column] && textOf(row[column], MAX_HEADER_TEXT)) || []);
    const numbers = texts.filter((text) => /^\d/.test(text)).length;
    return column % 2
      ? numbers > 0 && numbers < texts.length
      : numbers === 0 && new Set(texts).size === rows.length - 1;
  });
}

/** Captions with a value each. The first row looks like the next, and the values are of all kinds or the captions stand out. */
function listsPairs(rows: PageElement[]): boolean {
  const cells = rows.length <= MAX_PAIR_ROWS ? rows.map(ownCellsOf) : [];
  if (cells.length < 3 || cells.some((row) => row.length !== 2)) return false;
  const lookOf = (part: PageElement | undefined): string =>
    elementsOf(part ?? null)
      .map(({ tag, details }) => (tag === 'a' ? '' : `${tag} ${details['class']} ${details.$look}`))
      .join('');
  if (lookOf(rows[0]) !== lookOf(rows[1]) || rows.some((row) => elementsOf(row).some(isField))) return false;
  const [captions = [], values = []] = [0, 1].map((at) => cells.map((row) => textOf(row[at]!, MAX_HEADER_TEXT)));
  const numbers = values.filter((text) => /^\P{L}*\d/u.test(text)).length;
  const isMixed = numbers > 0 && values.slice(1).some((text) => /^\p{L}\D*$/u.test(text));
  const standOut = cells[0]?.[0]?.details.$look !== cells[0]?.[1]?.details.$look;
  const areCaptions = new Set(captions).size === rows.length && captions.every((text) => /^\D+$/.test(text));
  return areCaptions && (isMixed || standOut || /^\d/.test(values[0] ?? ''));
}

/** Fields whose captions are in the row above each, or in a column of their own. */
function isForm([header, ...rows]: PageElement[]): boolean {
  const fieldsIn = (row: PageElement | undefined): boolean[] =>
    row ? ownCellsOf(row).map((cell) => elementsOf(cell).some(isEntryField)) : [];
  const isFields = (row: PageElement | undefined): boolean =>
    fieldsIn(row).filter(Boolean).length * 2 > fieldsIn(row).length;
  if (isFields(rows[0]) && !!rows[1] && readsAsHeader(rows[1]) && isFields(rows[2])) return true;
  const title = header && ownCellsOf(header)[1];
  return (
    !!title &&
    WORDS.valueColumn.test(textOf(title, MAX_HEADER_TEXT)) &&
    rows.length > 0 &&
    rows.slice(0, 2).every((row) => fieldsIn(row).indexOf(true) === 1)
  );
}

/** The boxes of a grid's column share a name, but for a number. Those of a form, under a line with none, do not. */
function hasUnlikeFields(rows: PageElement[]): boolean {
  const cells = rows.slice(1, MAX_PAIR_ROWS).map(ownCellsOf);
  const fieldIn = (cell: PageElement | undefined): PageElement | undefined =>
    elementsOf(cell ?? null).find(isEntryField);
  const names = cells.flatMap(([, cell]) => fieldIn(cell)?.details['name']?.replace(/\d+/g, '') ?? []);
  const hasCaptions = cells.every((row) => row.length % 2 === 0 && row.every((cell, at) => at % 2 || !fieldIn(cell)));
  return hasCaptions && names.length > 1 && new Set(names).size === names.length;
}

/** Under titles that look like captions, a grid still shows itself by a column of numbers below a word. */
function headsNumbers([header, ...rows]: PageElement[]): boolean {
  const isNumber = (cell: PageElement | undefined): boolean =>
    !!cell && /^[-△¥$]?[\d,.]+%?$/.test(textOf(cell, MAX_HEADER_TEXT));
  const titles = header ? ownCellsOf(header) : [];
  const records = rows.slice(0, MAX_PAIR_ROWS).map(ownCellsOf);
  const isTitled = (titles: PageElement[]): boolean =>
    titles.every((cell) => /[:：]$/.test(textOf(cell, MAX_HEADER_TEXT)));
  const isCross = titles.length > 2 && titles.every(({ tag }, at) => (tag === 'th') === (at === 0));
  return (
    (isTitled(titles) || isCross) &&
    records.length > 1 &&
    !titles.some(isNumber) &&
    titles.some((_, column) => records.every((cells) => cells.length === titles.length && isNumber(cells[column])))
  );
}

const holdsLayout: (element: PageElement) => boolean = remembered((element: PageElement) =>
  childElements(element).some(
    (child) => isFrame(child) || (child.tag === 'table' && paneRowsOf(child).length > 1) || holdsLayout(child),
  ),
);

/** Null for a table that only lays the page out. */
export const paneShapeOf = remembered((table: PageElement): TableShape | null => {
  const rows = paneRowsOf(table);
  if (rows.length > 0 && stackOf(table).isHeaded) return { headerStart: 0, dataStart: ownRowsOf(table).length };
  const headerStart = rows.findIndex((row) => ownCellsOf(row).length > 1);
  const first = rows[headerStart];
  if (!first || isForm(rows.slice(headerStart, headerStart + 4))) return null;

  if (isMarkedHeader(first)) {
    const data = rows.findIndex((row, index) => index > headerStart && !isMarkedHeader(row));
    return { headerStart, dataStart: data < 0 ? rows.length : data };
  }
  if (table.details['role'] === 'presentation') return null;
  const leading = rows.slice(headerStart, headerStart + MAX_PAIR_ROWS + 1);
  if (headsNumbers(leading)) return { headerStart, dataStart: headerStart + 1 };
  const grid = paneSlotsOf(table);
  const columns = grid[headerStart]?.length ?? 0;
  const dataStart = headerStart + Math.max(...ownCellsOf(first).map((cell) => rowsSpanned(cell, first)));
  const regular = grid.slice(dataStart).filter((slots) => new Set(slots).size === columns).length;
  const isRegular = regular * 2 >= rows.length - dataStart && regular >= (columns > 2 ? 1 : 2);
  // A th at the start of each row makes it a list of captions and values.
  const hasRowCaptions = ownCellsOf(first).some(({ tag }) => tag === 'th');
  const isLayout = hasRowCaptions || rows.filter(holdsLayout).length * 2 >= rows.length || holdsLayout(first);
  const isTitles =
    readsAsHeader(first) &&
    !readsAsRecord(first, rows[dataStart]) &&
    !(alternates(first) && alternates(rows[dataStart]));
  if (!isRegular || isLayout || !isTitles || readsAsPairs(leading) || hasUnlikeFields(leading)) return null;
  return {
    headerStart,
    dataStart: beginsWithKey(leading) || listsPairs(rows.slice(headerStart)) ? headerStart : dataStart,
  };
});
