// Reads the rows of an xlsx sheet, and chooses the sheet.
import type { Outcome } from '../common/errors.ts';
import type { Attributes, XmlReader } from './archive.ts';
import { headerOf, headerRowIn, looseName, refuseHeaderless } from './header.ts';
import { DAYS_FROM_1900_TO_1904, type Shown } from './number-formats.ts';
import {
  type DataOptions,
  headOf,
  MAX_ROW_LENGTH,
  MAX_ROWS,
  type Merge,
  refuse,
  type SourceRow,
  type Table,
} from './source.ts';
import { type Sheet, withRun, type Workbook } from './workbook.ts';

const MAX_COLUMNS = 16_384;
const DAY_MS = 86_400_000;
const DAYS_FROM_1900_TO_1970 = 25_569;

interface Cell {
  attributes: Attributes;
  place: number;
  value?: string;
  formula?: string;
}

/** What is known of a sheet once its rows have been read. */
interface Findings {
  merges: Merge[];
  /** By column, a date whose look depends on the computer. */
  regionalDates: Map<number, string>;
}

function placeOf(address: string): number {
  return [...address.replace(/[^A-Z]/g, '')].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function areaOf(range: string): Merge {
  const [first = '', last = first] = range.split(':');
  const lineOf = (address: string): number => Number(address.replace(/\D/g, ''));
  return { top: lineOf(first), bottom: lineOf(last), left: placeOf(first), right: placeOf(last) };
}

function addsUpAbove({ formula = '', place }: Cell, line: number): boolean {
  const range = /^(?:SUM\(|SUBTOTAL\(\d+,)([$A-Z\d]+:[$A-Z\d]+)\)$/.exec(formula)?.[1];
  // A table's row of totals names a whole column. A formula that names its own row only numbers or marks that row.
  if (!range) return /^SUBTOTAL\(10\d,[^,]*\[/.test(formula) && !/\[(#This Row|@)/i.test(formula);
  const { left, right, bottom } = areaOf(range);
  return left === place && right === place && bottom < line;
}

function shownIn(book: Workbook, { attributes: { t: type, s: style }, value, formula }: Cell): Shown {
  if (formula !== undefined && (value === undefined || (value === '' && type !== 'str')))
    return { text: `=${formula}`, fault: { is: 'cellNotCalculated' } };
  if (!value) return { text: '' };
  const format = book.formatOf(Number(style ?? 0));
  switch (type) {
    case 's': {
      const text = book.texts.at(Number(value));
      if (text === undefined) throw new Error('a cell names a text that is missing');
      return { text };
    }
    case 'str':
    case 'inlineStr':
      return { text: value };
    case 'b':
      return { text: /^(1|true)$/.test(value) ? 'TRUE' : 'FALSE' };
    case 'e':
      return { text: value, fault: { is: 'cellFormulaError' } };
    case 'd': {
      const days = Date.parse(value.replace(/(T[\d:.]+)$/, '$1Z')) / DAY_MS + DAYS_FROM_1900_TO_1970;
      return format(String(days - (book.from1904 ? DAYS_FROM_1900_TO_1904 : 0)));
    }
    default:
      return format(value);
  }
}

async function* rowsOf(book: Workbook, sheet: Sheet, findings?: Findings): AsyncGenerator<SourceRow> {
  const ready: SourceRow[] = [];
  let row: SourceRow = { line: 0, cells: [] };
  let cell: Cell = { attributes: {}, place: -1 };
  let rowLength = 0;

  const putCell = (): void => {
    const { text, fault, isRegional } = shownIn(book, cell);
    if (!text) return;
    if (cell.place < 0 || cell.place >= MAX_COLUMNS) throw new Error('a cell lies outside the sheet');
    rowLength += text.length;
    if (rowLength > MAX_ROW_LENGTH) refuse({ is: 'rowTooLong', unit: 'row', line: row.line, most: MAX_ROW_LENGTH });
    while (row.cells.length < cell.place) row.cells.push('');
    row.cells[cell.place] = text.trim();
    if (fault) (row.faults ??= new Map()).set(cell.place, fault);
    if (isRegional && !findings?.regionalDates.has(cell.place)) findings?.regionalDates.set(cell.place, text);
    if (addsUpAbove(cell, row.line)) row.addsUp = true;
  };
  const reader: XmlReader = {
    open(name, attributes) {
      if (name === 'row') {
        const line = Number(attributes.r ?? row.line + 1);
        if (!(line > row.line)) throw new Error('its rows are out of order');
        row = { line, cells: [], isHidden: /^(1|true)$/.test(attributes.hidden ?? '') };
        cell = { attributes: {}, place: -1 };
        rowLength = 0;
      } else if (name === 'c') cell = { attributes, place: attributes.r ? placeOf(attributes.r) : cell.place + 1 };
      else if (name === 'mergeCell' && findings && findings.merges.push(areaOf(attributes.ref ?? '')) > MAX_ROWS)
        refuse({ is: 'sheetTooManyMerges' });
    },
    close(name, text, parent) {
      if (name === 'v' || name === 't') cell.value = withRun(cell.value ?? '', text, parent);
      else if (name === 'f' && parent === 'c') cell.formula = text;
      else if (name === 'c') putCell();
      else if (name === 'row' && row.cells.length > 0) ready.push(row);
    },
  };
  const pieces = book.archive.pieces(sheet.part, reader);
  try {
    while (!(await pieces.next()).done) yield* ready.splice(0);
  } finally {
    await pieces.return(undefined);
  }
}

function candidates({ sheets }: Workbook, wanted: string | undefined): Sheet[] {
  if (wanted === undefined) return sheets.filter(({ isHidden }) => !isHidden);
  const sheet =
    sheets.find(({ name }) => name === wanted) ?? sheets.find(({ name }) => looseName(name) === looseName(wanted));
  return sheet ? [sheet] : refuse({ is: 'sheetMissing', wanted, sheets: sheets.map(({ name }) => name) });
}

export async function sheetTable(book: Workbook, { columns, sheet: wanted }: DataOptions): Promise<Table> {
  const readings = [];
  for (const sheet of candidates(book, wanted)) {
    const head = await headOf(rowsOf(book, sheet));
    readings.push({ sheet, head, row: headerRowIn(head, columns) });
  }
  const headed = readings.filter(({ row }) => row);
  const filled = headed.filter(({ head, row }) => head.at(-1) !== row);
  if (filled.length > 1) refuse({ is: 'sheetsAlike', sheets: filled.map(({ sheet }) => sheet.name) });
  const chosen = filled[0] ?? headed[0];
  if (!chosen?.row)
    refuseHeaderless(
      readings.map(({ head }) => head),
      columns,
    );

  const { sheet } = chosen;
  const header = headerOf(chosen.row, columns);
  const findings: Findings = { merges: [], regionalDates: new Map() };
  const notes: Outcome[] =
    book.sheets.length > 1 && wanted === undefined ? [{ is: 'sheetChosen', name: sheet.name }] : [];
  async function* rows(): AsyncGenerator<SourceRow> {
    yield* rowsOf(book, sheet, findings);
    header.places.forEach((place, at) => {
      const example = findings.regionalDates.get(place);
      if (example) notes.push({ is: 'datesRegional', column: columns[at]!, example });
    });
  }
  const otherSheets = book.sheets.filter((other) => other !== sheet).map(({ name }) => name);
  return { unit: 'row', sheet: sheet.name, otherSheets, header, rows: rows(), merges: findings.merges, notes };
}
