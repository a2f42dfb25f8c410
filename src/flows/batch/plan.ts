// Pairs the rows of a data file with the attempts in its ledger, by content and never by position.
import { createHash } from 'node:crypto';
import type { DataFile, DataRow } from '../../tables/index.ts';
import type { Ledger, RowKeys } from './ledger.ts';

export type Rows = Pick<DataFile, 'count' | 'rows'>;

export interface Plan {
  /** For each row, the attempt that may have saved it, or NEW or RETRY. */
  attempts: Int32Array;
  /** The attempts that may have saved a row which the file no longer has. */
  orphans: number;
}

export const NEW = -1;
/** It has been tried, and certainly not saved. */
const RETRY = -2;

/** A spreadsheet that only sorts a file also respells its numbers, dates and truth values. */
function plain(cell: string): string {
  const text = cell.normalize('NFKC').trim().replace(/\s+/g, ' ');
  if (/^(true|false)$/i.test(text)) return text.toLowerCase();
  const date = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text)?.slice(1);
  const american = /^(\d\d?)\/(\d\d?)\/(\d{4})$/.exec(text)?.slice(1);
  const parts = date ?? (american && [american[2], american[0], american[1]]);
  if (parts) return parts.map(Number).join('/');
  return /^-?\d+(\.\d+)?$/.test(text)
    ? text.replace(/^(-?)0+(?=\d)/, '$1').replace(/(\.\d*[1-9])0+$|\.0+$/, '$1')
    : text;
}

/** 52 bits, which a number holds exactly. */
function hash(salt: string, content: unknown): number {
  return parseInt(createHash('sha256').update(salt).update(JSON.stringify(content)).digest('hex').slice(0, 13), 16);
}

function keyOf(salt: string, columns: string[], { cells }: DataRow): number {
  return hash(
    salt,
    columns.map((name) => [name, plain(cells[name] ?? '')]),
  );
}

export function keysOf(salt: string, columns: string[], row: DataRow): RowKeys {
  return { key: keyOf(salt, columns, row), exact: hash(salt, row.all) };
}

function holdsRow(ledger: Ledger, attempt: number): boolean {
  return !/^(started|failed)$/.test(ledger.stateOf(attempt) ?? '');
}

/** Attempts by a hash, each of which can be taken once. A sorted array, since a map costs ten times the memory. */
class Index {
  private readonly order: Int32Array;
  /** For the first place of each hash, how many of its attempts have been passed. */
  private readonly passed: Int32Array;

  constructor(
    private readonly hashes: number[],
    isListed: (attempt: number) => boolean,
  ) {
    this.order = Int32Array.from(hashes.keys())
      .filter(isListed)
      .sort((a, b) => hashes[a]! - hashes[b]! || a - b);
    this.passed = new Int32Array(this.order.length);
  }

  private placeOf(wanted: number): number {
    let [low, high] = [0, this.order.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.hashes[this.order[middle]!]! < wanted) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** -1 when none is left. */
  take(wanted: number): number {
    const first = this.placeOf(wanted);
    const attempt = this.order[first + (this.passed[first] ?? 0)];
    if (attempt === undefined || this.hashes[attempt] !== wanted) return -1;
    this.passed[first]!++;
    return attempt;
  }
}

/** Each attempt accounts for one row, so that of three identical rows with two attempts, one is still to be sent. */
export async function planBatch(ledger: Ledger, data: Rows): Promise<Plan> {
  const { salt, keys, exacts, columnSets } = ledger;
  const attempts = new Int32Array(data.count).fill(NEW);
  const taken = new Uint8Array(keys.length);
  const isFree = (attempt: number): boolean => holdsRow(ledger, attempt) && !taken[attempt];
  const pass = async (find: (row: DataRow) => number, keep = (attempt: number): number => attempt): Promise<void> => {
    let index = 0;
    for await (const row of data.rows()) {
      const attempt = attempts[index++] === NEW ? find(row) : -1;
      if (attempt >= 0) [attempts[index - 1], taken[attempt]] = [keep(attempt), 1];
    }
  };
  const exactOf = (row: DataRow): number => hash(salt, row.all);

  // First the rows that are just as they were, so that no other row takes their attempts.
  const untouched = new Index(exacts, isFree);
  if (keys.length > 0) await pass((row) => untouched.take(exactOf(row)));
  for (const [set, columns] of [...columnSets.entries()].reverse()) {
    const isOfSet = (attempt: number): boolean => isFree(attempt) && ledger.columnSetOf[attempt] === set;
    const changed = new Index(keys, isOfSet);
    if (keys.some((_, attempt) => isOfSet(attempt))) await pass((row) => changed.take(keyOf(salt, columns, row)));
  }
  const orphans = keys.reduce((count, _, attempt) => count + Number(isFree(attempt)), 0);
  const stopped = new Index(exacts, (attempt) => !holdsRow(ledger, attempt));
  if (keys.some((_, attempt) => !holdsRow(ledger, attempt)))
    await pass(
      (row) => stopped.take(exactOf(row)),
      () => RETRY,
    );
  return { attempts, orphans };
}
