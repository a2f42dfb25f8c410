// What became of each row of a batch: lines of JSON, only ever added to, each on the disk before the step that it announces.
import { randomBytes } from 'node:crypto';
import {
  closeSync,
  createReadStream,
  existsSync,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { ToolError } from '../../common/errors.ts';

/** `started`: nothing that may save has been sent. `saving`: something may have been. */
const STATES = ['started', 'saving', 'done', 'failed', 'in_doubt'] as const;
export type State = (typeof STATES)[number];

/** Hashes of a row, so that the ledger holds none of its text. */
export interface RowKeys {
  /** Of the columns that the flow used, with numbers and dates in one spelling. */
  key: number;
  /** Of every cell as it stood. */
  exact: number;
}

export interface Heading {
  flow: string;
  batch: string;
  /** It was begun with --new-batch. */
  renewed?: boolean;
}

type Line = Partial<{
  format: string;
  version: number;
  salt: string;
  columns: string[];
  attempt: number;
  state: State;
  key: string;
  exact: string;
  run: 'ended' | 'closed';
}> &
  Partial<Heading>;

const FORMAT = 'ie-mode-mcp ledger';
const VERSION = 1;
const NEWLINE = 10;
const HASH = /^[\da-f]{13}$/;

function hex(hash: number): string {
  return hash.toString(16).padStart(13, '0');
}

function syncFolder(path: string): void {
  // Windows cannot open a folder, and NTFS journals a new name by itself.
  if (process.platform === 'win32') return;
  const folder = openSync(dirname(path), 'r');
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

export class Ledger {
  heading: Heading | null = null;
  salt = randomBytes(16).toString('hex');
  /** The sets of columns that rows have been keyed by, oldest first. */
  readonly columnSets: string[][] = [];
  /** By attempt. Arrays of numbers, since there may be a million. */
  readonly keys: number[] = [];
  readonly exacts: number[] = [];
  readonly columnSetOf: number[] = [];
  private readonly states: number[] = [];
  /** `ended`: the last run got to the end of its file. */
  run: 'open' | 'ended' | 'closed' = 'open';
  /** The bytes up to the end of the last whole line. */
  private size = 0;
  private isTorn = false;
  private file: number | null = null;

  constructor(readonly path: string) {}

  static async read(path: string): Promise<Ledger> {
    const ledger = new Ledger(path);
    let [rest, count] = [Buffer.alloc(0), 0];
    for await (const chunk of existsSync(path) ? createReadStream(path) : []) {
      rest = Buffer.concat([rest, chunk as Buffer]);
      for (let end; (end = rest.indexOf(NEWLINE)) >= 0; rest = rest.subarray(end + 1)) {
        ledger.load(rest.toString('utf8', 0, end), ++count);
        ledger.size += end + 1;
      }
    }
    ledger.isTorn = rest.length > 0;
    // The torn line may have been the one that announces the save.
    if (ledger.isTorn && ledger.stateOf(ledger.keys.length - 1) === 'started')
      ledger.apply({ attempt: ledger.keys.length, state: 'saving' });
    return ledger;
  }

  stateOf(attempt: number): State | undefined {
    return STATES[this.states[attempt] ?? -1];
  }

  private load(text: string, number: number): void {
    let line: Line | null = null;
    try {
      line = JSON.parse(text) as Line | null;
    } catch {
      // Told below.
    }
    if (line?.format === FORMAT && line.version !== VERSION)
      throw new ToolError(
        'INVALID_ARGUMENT',
        `The ledger ${this.path} is of version ${line.version}, and this ie-mode-mcp reads version ${VERSION}.`,
      );
    if (line && this.apply(line)) return;
    throw new ToolError(
      'INVALID_ARGUMENT',
      `Line ${number} of the ledger ${this.path} is damaged, so it is not known what was sent. Take the rows that the application has out of the data file, and run it as a batch of another name.`,
    );
  }

  /** False for a line that this format cannot have in this place. */
  private apply({ format, salt, flow, batch, renewed, columns, attempt = 0, state, key, exact, run }: Line): boolean {
    if (!this.heading) {
      if (format !== FORMAT || typeof salt !== 'string' || typeof flow !== 'string' || typeof batch !== 'string')
        return false;
      [this.heading, this.salt] = [{ flow, batch, renewed }, salt];
    } else if (Array.isArray(columns)) {
      this.columnSets.push(columns.map(String));
    } else if (run === 'ended' || run === 'closed') {
      this.run = run;
    } else {
      const isNew =
        state === 'started' && attempt === this.keys.length + 1 && HASH.test(key ?? '') && HASH.test(exact ?? '');
      if (!state || !STATES.includes(state) || this.columnSets.length === 0) return false;
      if (!isNew && (state === 'started' || !Number.isInteger(attempt) || !this.stateOf(attempt - 1))) return false;
      if (isNew) {
        this.keys.push(parseInt(key ?? '', 16));
        this.exacts.push(parseInt(exact ?? '', 16));
        this.columnSetOf.push(this.columnSets.length - 1);
        this.run = 'open';
      }
      this.states[attempt - 1] = STATES.indexOf(state);
    }
    return true;
  }

  /** Only with the batch's lock. */
  open(heading: Heading, columns: string[]): void {
    if (this.isTorn) {
      // Windows does not let a file that is open for appending be cut.
      const torn = openSync(this.path, 'r+');
      ftruncateSync(torn, this.size);
      closeSync(torn);
    }
    this.file = openSync(this.path, 'a', 0o600);
    if (!this.heading) {
      this.append({ format: FORMAT, version: VERSION, ...heading, salt: this.salt });
      syncFolder(this.path);
    }
    const last = this.keys.length - 1;
    if (this.isTorn && this.stateOf(last) === 'saving') this.set(last, 'saving');
    if (JSON.stringify(columns) !== JSON.stringify(this.columnSets.at(-1))) this.append({ columns });
  }

  private append(line: Line & Record<string, unknown>): void {
    if (this.file === null) throw new Error('The ledger is not open.');
    // The lock does not reach a second machine that shares the state folder.
    if (fstatSync(this.file).size !== this.size) throw new Error('another process has written to it');
    const text = `${JSON.stringify(line)}\n`;
    writeFileSync(this.file, text);
    fdatasyncSync(this.file);
    this.size += Buffer.byteLength(text);
    this.apply(line);
  }

  /** Returns the attempt. `line` and the time are for a person who reads the file. */
  start({ key, exact }: RowKeys, line: number): number {
    const attempt = this.keys.length;
    this.append({
      attempt: attempt + 1,
      state: 'started',
      key: hex(key),
      exact: hex(exact),
      line,
      at: new Date().toISOString(),
    });
    return attempt;
  }

  set(attempt: number, state: Exclude<State, 'started'>, by?: 'person'): void {
    this.append({ attempt: attempt + 1, state, by });
  }

  end(run: 'ended' | 'closed'): void {
    if (this.run !== run) this.append({ run, at: new Date().toISOString() });
  }

  close(): void {
    if (this.file !== null) closeSync(this.file);
    this.file = null;
  }
}
