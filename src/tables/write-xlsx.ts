// A table as a workbook, in which Excel keeps leading zeros and long numbers as they are.
import type { Cell } from 'write-excel-file/universal';
import { shorten } from '../reading/text.ts';

const MAX_CELL = 32_767;
/** With no leading zero, and short enough for Excel's 15 digits. A longer one is an account or a telephone. */
const QUANTITY = /^(?!-0\.?0*$)-?(0|[1-9]\d{0,9}|[1-9]\d{0,2}(,\d{3}){1,3})(\.\d{1,6})?$/;
const MAX_DIGITS = 15;

function isQuantity(text: string): boolean {
  return QUANTITY.test(text) && text.replace(/\D/g, '').length <= MAX_DIGITS;
}

/** Excel reads _x0041_ as the letter A, unless its first sign is itself written that way. */
function textCell(text: string): Cell {
  return { type: String, format: '@', value: shorten(text, MAX_CELL).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_') };
}

/** Its format shows it as the page did. */
function numberCell(text: string): Cell {
  const decimals = /\.\d+/.exec(text)?.[0].replace(/\d/g, '0') ?? '';
  const format = (text.includes(',') ? '#,##0' : '0') + decimals;
  return { type: Number, format, value: Number(text.replaceAll(',', '')) };
}

/** A column is of numbers only if all of it is, since 100055 is a code where 000055 is one. */
export async function toXlsx(headers: string[], rows: string[][]): Promise<Uint8Array> {
  const { default: writeWorkbook } = await import('write-excel-file/universal');
  const textColumns = new Set<number>();
  for (const row of rows) row.forEach((text, column) => text && !isQuantity(text) && textColumns.add(column));
  const cellOf = (text: string, column: number): Cell =>
    text === '' ? null : textColumns.has(column) ? textCell(text) : numberCell(text);
  const head = headers.length > 0 ? [headers.map(textCell)] : [];
  const workbook = await writeWorkbook([...head, ...rows.map((row) => row.map(cellOf))]).toBlob();
  return new Uint8Array(await workbook.arrayBuffer());
}
