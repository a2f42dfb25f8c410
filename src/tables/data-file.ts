// A batch's data file: CSV, TSV or xlsx, checked from end to end before its first row is used.
import type { Stats } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { Failure, messageOf, type Outcome } from '../common/errors.ts';
import { definesSecrets } from '../common/secret-syntax.ts';
import { Archive } from './archive.ts';
import { checkRows } from './checking.ts';
import { delimitedTable } from './delimited.ts';
import { sheetTable } from './sheet.ts';
import { type DataOptions, MAX_FILE_MB, MB, refuse, type Table } from './source.ts';
import { Spool } from './spool.ts';
import { readWorkbook } from './workbook.ts';

export interface DataRow {
  /** The line of a text file on which the row starts, or the row's number in its sheet. */
  line: number;
  /** By the names in `columns`. */
  cells: Record<string, string>;
  /** Every cell, in the order of `headers`. */
  all: string[];
}

export interface DataFile {
  count: number;
  headers: string[];
  /** The name of the sheet that was read, in a workbook. */
  sheet?: string;
  otherSheets?: string[];
  /** What was decided about the file, for the person. */
  notes: Outcome[];
  /** The rows as they were checked, whatever has become of the file since. May be called again. */
  rows(): AsyncIterable<DataRow>;
}

async function startOf(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(4096), 0, 4096, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

async function copyOf(table: Table, columns: string[]): Promise<DataFile> {
  const { row: header, places } = table.header;
  const headers = header.cells.slice(0, header.cells.findLastIndex(Boolean) + 1);
  const spool = new Spool();
  const leftOut = await checkRows(table, ({ line, cells }) =>
    spool.push(JSON.stringify([line, ...headers.map((_, place) => cells[place] ?? '')])),
  ).catch((error: unknown) => {
    spool.close();
    throw error;
  });
  return {
    count: spool.length,
    headers,
    sheet: table.sheet,
    otherSheets: table.otherSheets,
    notes: [...table.notes, ...leftOut],
    async *rows() {
      for (let index = 0; index < spool.length; index++) {
        const [line, ...all] = JSON.parse(spool.at(index)!) as [number, ...string[]];
        yield { line, cells: Object.fromEntries(columns.map((name, at) => [name, all[places[at]!]!])), all };
      }
    },
  };
}

async function readXlsx(path: string, options: DataOptions): Promise<DataFile> {
  const texts = new Spool();
  let archive: Archive | undefined;
  try {
    archive = await Archive.open(path);
    return await copyOf(await sheetTable(await readWorkbook(archive, texts), options), options.columns);
  } catch (error) {
    if (error instanceof Failure || (error as NodeJS.ErrnoException).syscall) throw error;
    return refuse({ is: 'workbookDamaged', detail: messageOf(error) });
  } finally {
    archive?.close();
    texts.close();
  }
}

/** By content, since the name of an export often lies. */
async function read(path: string, options: DataOptions): Promise<DataFile> {
  const start = await startOf(path);
  const signature = start.toString('hex', 0, 4);
  if (signature === '504b0304') return readXlsx(path, options);
  if (signature === 'd0cf11e0') refuse({ is: 'workbookOld' });
  if (definesSecrets(start)) refuse({ is: 'dataFileHoldsSecrets' });
  return copyOf(await delimitedTable(path, start, options), options.columns);
}

function versionOf({ ino, size, mtimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs}`;
}

function faultOf(error: unknown, path: string): Outcome {
  if (error instanceof Failure) return error.outcome;
  const { code, path: failed } = error as NodeJS.ErrnoException;
  if (code === 'EBUSY') return { is: 'dataFileLocked' };
  return code === 'ENOENT' && failed === path
    ? { is: 'dataFileMissing' }
    : { is: 'text', text: `${messageOf(error)}.` };
}

export async function openDataFile(path: string, options: DataOptions): Promise<DataFile> {
  try {
    const before = await stat(path);
    if (!before.isFile()) refuse({ is: 'dataFileIsFolder' });
    if (before.size > MAX_FILE_MB * MB) refuse({ is: 'dataFileTooLarge', mb: MAX_FILE_MB });
    const file = await read(path, options);
    if (versionOf(await stat(path)) !== versionOf(before)) refuse({ is: 'dataFileChangedInReading' });
    return file;
  } catch (error) {
    refuse({ is: 'dataFileUnusable', path, cause: faultOf(error, path) });
  }
}
