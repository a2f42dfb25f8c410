// What the readers of each format have in common.
import { Failure, type Outcome } from '../common/errors.ts';

export const MAX_ROWS = 500_000;
export const MAX_FILE_MB = 200;
export const MAX_UNPACKED_MB = 1000;
export const MAX_ROW_LENGTH = 1_000_000;
export const MB = 1024 * 1024;
/** How far down the header is looked for. */
export const HEAD_ROWS = 100;

/** A row as the file has it. */
export interface SourceRow {
  line: number;
  cells: string[];
  /** By column: why a cell cannot be trusted. It matters only if the column is used. */
  faults?: Map<number, Outcome>;
  isHidden?: boolean;
  /** A formula in it adds up the cells above. */
  addsUp?: boolean;
}

/** Merged cells, by line and column index, both ends included. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export interface Header {
  row: SourceRow;
  /** The index of each wanted column. */
  places: number[];
}

export interface Table {
  /** What a person calls a row's place. In text, a row can also have too many or too few cells. */
  unit: 'line' | 'row';
  /** The name of the workbook's sheet. */
  sheet?: string;
  otherSheets?: string[];
  header: Header;
  /** From the top of the file. */
  rows: AsyncIterable<SourceRow>;
  /** Complete once the rows have been read. */
  merges: Merge[];
  notes: Outcome[];
}

export interface DataOptions {
  columns: string[];
  encoding?: string;
  sheet?: string;
}

export function refuse(cause: Outcome): never {
  throw new Failure('INVALID_ARGUMENT', cause);
}

export function filledCount(cells: string[]): number {
  return cells.filter(Boolean).length;
}

/** The first rows that hold something. */
export async function headOf(rows: AsyncIterable<SourceRow>, head: SourceRow[] = []): Promise<SourceRow[]> {
  for await (const row of rows) if (row.cells.some(Boolean) && head.push(row) === HEAD_ROWS) break;
  return head;
}
