// The workbooks of Excel 2003 and earlier, binary or XML. SheetJS parses them, and the cells are shown as those of xlsx are.
import type { CellObject, WorkBook, WorkSheet } from '@e965/xlsx';
import { messageOf } from '../common/errors.ts';
import { CellFormat } from './number-formats.ts';
import type { Sheet } from './sheets.ts';
import { type Merge, putCell, refuse, type Shown, type SourceRow } from './source.ts';
import { addsUpAbove } from './xlsx-sheet.ts';

/** How SheetJS spells the formats that depend on the computer. */
const REGIONAL: Record<string, number> = { 'm/d/yy': 14, 'm/d/yy h:mm': 22, 'dddd, mmmm dd, yyyy': 14 };
const LOCAL_DATE = 57;
const UNKNOWN = -1;

/** SheetJS gives no pattern for a built-in format of another country, but its own text shows whether it is a date. */
function formatIn({ z: pattern, w: text = '' }: CellObject): [id: number, pattern?: string] {
  if (typeof pattern !== 'string') return [/^\d+[/:]\d+/.test(text) ? LOCAL_DATE : UNKNOWN];
  return Object.hasOwn(REGIONAL, pattern) ? [REGIONAL[pattern]!] : [0, pattern];
}

function shownIn({ t: type, v: value, w: text, f: formula }: CellObject, format: CellFormat): Shown {
  if (type === 'e') return { text: text ?? '#N/A', fault: { is: 'cellFormulaError' } };
  if (value === undefined) return formula ? { text: `=${formula}`, fault: { is: 'cellNotCalculated' } } : { text: '' };
  if (type === 'b') return { text: value ? 'TRUE' : 'FALSE' };
  return type === 'n' ? format.ofNumber(String(value)) : format.ofText(String(value));
}

async function parsed(content: Buffer | string): Promise<WorkBook> {
  const library = await import('@e965/xlsx');
  // Excel 95 stores its texts in a code page.
  library.set_cptable(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  // The library reads whatever there is of an XML file that was cut short.
  if (typeof content === 'string' && !/<\/(\w+:)?Workbook>/.test(content.slice(-1000)))
    refuse({ is: 'workbookDamaged', detail: 'its end is missing' });
  try {
    const type = typeof content === 'string' ? 'string' : 'buffer';
    // Hidden rows are reported only with the styles.
    return library.read(content, { type, dense: true, cellNF: true, cellStyles: true });
  } catch (error) {
    const detail = messageOf(error);
    return refuse(/password|encrypt/i.test(detail) ? { is: 'workbookHasPassword' } : { is: 'workbookDamaged', detail });
  }
}

export async function xlsSheets(content: Buffer | string): Promise<Sheet[]> {
  const [book, numfmt] = await Promise.all([parsed(content), import('numfmt')]);
  const formats = new Map<string, CellFormat>();
  const formatOf = (cell: CellObject): CellFormat => {
    const [id, pattern] = formatIn(cell);
    const key = `${id} ${pattern}`;
    if (!formats.has(key)) formats.set(key, new CellFormat(numfmt, id, pattern, !!book.Workbook?.WBProps?.date1904));
    return formats.get(key)!;
  };

  async function* rowsOf(sheet: WorkSheet, merges: Merge[]): AsyncGenerator<SourceRow> {
    for (const { s, e } of sheet['!merges'] ?? [])
      merges.push({ top: s.r + 1, bottom: e.r + 1, left: s.c, right: e.c });
    for (const [index, cells] of Object.entries((sheet['!data'] ?? []) as CellObject[][])) {
      const line = Number(index) + 1;
      const row: SourceRow = { line, cells: [], isHidden: sheet['!rows']?.[line - 1]?.hidden };
      cells.forEach((cell, place) => {
        putCell(row, place, shownIn(cell, formatOf(cell)));
        row.addsUp ||= addsUpAbove(cell.f, place, line);
      });
      yield row;
    }
  }
  return book.SheetNames.map((name, at) => ({
    name,
    isHidden: !!book.Workbook?.Sheets?.[at]?.Hidden,
    rows: (merges) => rowsOf(book.Sheets[name] ?? {}, merges),
  }));
}
