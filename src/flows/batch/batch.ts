// A batch: a data file, its ledger, and the rules by which a row is sent at most once.
import { createHash } from 'node:crypto';
import { mkdir, realpath, rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { hasCode, messageOf, ToolError } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { type DataFile, type DataRow, openDataFile } from '../data/index.ts';
import { Ledger } from './ledger.ts';
import { lock } from './lock.ts';
import { keysOf, NEW, type Plan, planBatch } from './plan.ts';
import { fileNameOf, type Problem, Results, rows, type Summary, type Tally, type Wording } from '../report.ts';
import type { Journal, Verdict } from '../playing/row-player.ts';
import type { Flow } from '../steps.ts';
import type { Cells } from '../templates.ts';

export interface BatchRequest {
  flow: Flow;
  /** An absolute path. A flow without parameters needs none, and is then run once. */
  data?: string;
  encoding?: string;
  sheet?: string;
  batch?: string;
  newBatch?: boolean;
  dryRun?: boolean;
  /** Lines of the data file whose rows are in doubt, and which a person has looked up. */
  markDone?: number[];
  resend?: number[];
  wording: Wording;
}

/** What sends the rows, and who watches. */
export interface Sender {
  /** Throws if no row could be sent. */
  check(): void;
  faultOf(cells: Cells): string | undefined;
  /** Throws, without `started`, if no more rows can be sent. */
  send(cells: Cells, journal: Journal): Promise<Verdict>;
  tidy(verdict: Verdict): Promise<void>;
  /** Why no further row is to be begun. */
  reasonToStop(): string | undefined;
  mask(text: string): string;
  report(tally: Tally, row?: Problem): void;
}

/** A flow that has stopped working must not put a whole file in doubt. */
const MAX_DOUBTS_IN_A_ROW = 5;
const MAX_MISSES_IN_A_ROW = 10;
const DOUBT = 'An earlier run may have saved it, and saw no proof.';

const ONE_ROW: DataFile = {
  count: 1,
  headers: [],
  notes: [],
  async *rows() {
    yield { line: 1, cells: {}, all: [] };
  },
};

function columnsOf({ parameters }: Flow): { columns: string[]; passwords: string[] } {
  const names = Object.keys(parameters);
  return {
    columns: names.filter((name) => parameters[name] !== null),
    passwords: names.filter((name) => parameters[name] === null),
  };
}

async function ledgerPath(
  { home }: Settings,
  { flow, data, batch }: BatchRequest,
): Promise<{ path: string; label: string }> {
  const file = data && (await realpath(data).catch(() => resolve(data)));
  const identity =
    batch === undefined ? [flow.name, /^(win32|darwin)$/.test(process.platform) ? file?.toLowerCase() : file] : [batch];
  const digest = createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 16);
  await mkdir(join(home, 'ledgers'), { recursive: true, mode: 0o700 });
  const path = join(
    await realpath(join(home, 'ledgers')),
    `${fileNameOf(batch ?? flow.name).toLowerCase()}-${digest}.jsonl`,
  );
  return { path, label: batch ?? file ?? '' };
}

/** The columns by which earlier rows are known are read too, even if the flow no longer uses them. */
async function openRows({ flow, data, encoding, sheet, wording }: BatchRequest, earlier: string[]): Promise<DataFile> {
  const names = Object.keys(flow.parameters);
  if (data === undefined) {
    if (names.length === 0) return ONE_ROW;
    throw new ToolError('INVALID_ARGUMENT', `The flow needs a data file with the columns ${names.join(', ')}.`);
  }
  const dropped = earlier.filter((name) => !names.includes(name));
  const file = await openDataFile(data, { columns: [...names, ...dropped], encoding, sheet }).catch(
    async (error: unknown) => {
      if (dropped.length === 0) throw error;
      await openDataFile(data, { columns: names, encoding, sheet });
      const cause = `The rows that were sent are known by the column ${dropped.join(', ')} too, which the file no longer has.`;
      throw new ToolError('INVALID_ARGUMENT', `${cause} Put it back, or give ${wording.newBatch} to send every row.`);
    },
  );
  if (file.count === 0) throw new ToolError('INVALID_ARGUMENT', `${data} has no rows.`);
  return file;
}

interface Batch {
  ledger: Ledger;
  data: DataFile;
  plan: Plan;
  notes: string[];
}

async function resumed(request: BatchRequest, ledger: Ledger): Promise<Batch> {
  const data = await openRows(request, [...new Set(ledger.columnSets.flat())]);
  const plan = await planBatch(ledger, data);
  const notes = [...data.notes];
  if (plan.orphans > 0)
    notes.push(
      `${rows(plan.orphans)} that an earlier run sent can no longer be found in the file. A row whose cells were changed counts as a new one.`,
    );
  if (ledger.heading && ledger.heading.flow !== request.flow.name)
    notes.push(`The batch was begun with the flow ${ledger.heading.flow}.`);
  return { ledger, data, plan, notes };
}

async function openBatch(request: BatchRequest, path: string): Promise<Batch & { isRenewed?: boolean }> {
  const { newBatch, wording } = request;
  const ledger = await Ledger.read(path).catch((error: unknown) => {
    if (newBatch && error instanceof ToolError) return null;
    throw error;
  });
  if (ledger && !newBatch) {
    if (ledger.run !== 'closed') return resumed(request, ledger);
    const advice = `To send every row of the file as a new batch, give ${wording.newBatch}.`;
    throw new ToolError('BATCH_CLOSED', `This batch is finished and closed, so nothing was sent. ${advice}`);
  }
  // The same command, given again after a crash, must not send its rows twice.
  if (ledger?.heading?.renewed && ledger.run !== 'closed') {
    const batch = await resumed(request, ledger).catch(() => null);
    const note = `The batch that ${wording.newBatch} began is unfinished, so it is resumed. A batch of another name starts over.`;
    if (batch?.plan.orphans === 0) return { ...batch, notes: [...batch.notes, note] };
  }
  return { ...(await resumed(request, new Ledger(path))), isRenewed: true };
}

/** The index of each row that the person has settled, with what they said. */
async function settlements(
  { markDone = [], resend = [] }: BatchRequest,
  { ledger, data, plan }: Batch,
): Promise<Map<number, 'done' | 'failed'>> {
  const both = markDone.find((line) => resend.includes(line));
  if (both !== undefined)
    throw new ToolError('INVALID_ARGUMENT', `Line ${both} cannot be both marked done and resent.`);
  const [open, settled] = [new Set([...markDone, ...resend]), new Map<number, 'done' | 'failed'>()];
  let index = -1;
  for await (const { line } of open.size > 0 ? data.rows() : []) {
    const isInDoubt = /^(saving|in_doubt)$/.test(ledger.stateOf(plan.attempts[++index] ?? NEW) ?? '');
    if (isInDoubt && open.delete(line)) settled.set(index, markDone.includes(line) ? 'done' : 'failed');
  }
  if (open.size === 0) return settled;
  throw new ToolError(
    'INVALID_ARGUMENT',
    `No row in doubt is at line ${[...open].join(', ')} of the data file, so nothing was done. A dry run lists them.`,
  );
}

class Run {
  stopped: string | undefined;
  /** Why the browser could not be brought to a row. */
  obstacle: ToolError | undefined;
  private streak = { doubts: 0, misses: 0 };

  constructor(
    private readonly request: BatchRequest,
    private readonly ledger: Ledger,
    private readonly sender: Sender,
  ) {}

  async outcomeOf(
    row: DataRow,
    attempt: number,
    settled: 'done' | 'failed' | undefined,
  ): Promise<Omit<Problem, 'line'>> {
    const state = settled ?? this.ledger.stateOf(attempt);
    if (state === 'done')
      return { status: 'skipped', message: settled ? 'Marked done by request.' : 'Done in an earlier run.' };
    if (state && state !== 'failed') return { status: 'in_doubt', message: DOUBT };
    const fault = this.sender.faultOf(row.cells);
    if (fault) return { status: 'failed', message: fault };
    if (this.request.dryRun) return { status: 'pending', message: 'Would be sent.' };
    this.stopped ??= this.sender.reasonToStop();
    const verdict = this.stopped ? null : await this.send(row);
    if (!verdict) return { status: 'pending', message: 'Not sent yet.' };

    // Rows that are known to fail must not keep every later run from getting past them.
    const { doubts, misses } = this.streak;
    const isMiss = verdict.status === 'in_doubt' || attempt === NEW;
    this.streak =
      verdict.status === 'done'
        ? { doubts: 0, misses: 0 }
        : { doubts: doubts + Number(verdict.status === 'in_doubt'), misses: misses + Number(isMiss) };
    if (this.streak.doubts >= MAX_DOUBTS_IN_A_ROW || this.streak.misses >= MAX_MISSES_IN_A_ROW)
      this.stopped = `${rows(this.streak.misses)} in succession were not done. Check the flow and the application.`;
    return verdict;
  }

  private async send(row: DataRow): Promise<Verdict | null> {
    const { ledger, sender } = this;
    let attempt = NEW;
    try {
      const verdict = await sender.send(row.cells, {
        started: () =>
          void (attempt = ledger.start(keysOf(ledger.salt, ledger.columnSets.at(-1) ?? [], row), row.line)),
        saving: () => ledger.set(attempt, 'saving'),
      });
      ledger.set(attempt, verdict.status);
      await sender.tidy(verdict);
      return verdict;
    } catch (error) {
      if (!(error instanceof ToolError) || attempt !== NEW) throw error;
      this.stopped = hasCode(error, 'CANCELLED') ? sender.reasonToStop() : undefined;
      if (!this.stopped) [this.stopped, this.obstacle] = [error.message, error];
      return null;
    }
  }
}

async function runLocked(
  settings: Settings,
  request: BatchRequest,
  sender: Sender,
  path: string,
  label: string,
): Promise<Summary> {
  const { flow, dryRun = false } = request;
  const batch = await openBatch(request, path);
  const { ledger, data, plan, notes, isRenewed } = batch;
  const settled = await settlements(request, batch);
  sender.check();
  const { columns, passwords } = columnsOf(flow);
  const results = await Results.create(settings, flow.name, columns);
  const run = new Run(request, ledger, sender);
  const { tally } = results;
  tally.total = data.count;
  try {
    if (!dryRun) {
      const archive = join(dirname(path), `${basename(path, '.jsonl')}.${Date.now()}.old.jsonl`);
      if (isRenewed)
        await rename(path, archive).catch(
          (error: NodeJS.ErrnoException) => error.code === 'ENOENT' || Promise.reject(error),
        );
      ledger.open({ flow: flow.name, batch: label, renewed: isRenewed }, Object.keys(flow.parameters).sort());
      for (const [index, state] of settled) ledger.set(plan.attempts[index] ?? NEW, state, 'person');
    }
    sender.report(tally);
    let index = 0;
    for await (const row of data.rows()) {
      const { status, message } = await run.outcomeOf(row, plan.attempts[index] ?? NEW, settled.get(index++));
      const told = passwords.reduce(
        (text, name) => (row.cells[name] ? text.replaceAll(row.cells[name], '***') : text),
        message,
      );
      const result = { line: row.line, status, message: /^(failed|in_doubt)$/.test(status) ? sender.mask(told) : told };
      results.add(
        result,
        columns.map((name) => sender.mask(row.cells[name] ?? '')),
      );
      if (status !== 'pending') sender.report(tally, result);
    }
    const finished = !dryRun && tally.done + tally.skipped === tally.total;
    if (!dryRun && tally.pending === 0) ledger.end(finished ? 'closed' : 'ended');
    if (!results.flush())
      notes.push('The result file is incomplete, because it could not be written. A dry run writes another.');
    const { obstacle } = run;
    if (obstacle && tally.done + tally.failed + tally.in_doubt + tally.skipped === 0)
      throw new ToolError(obstacle.code, `No row was sent. ${obstacle.message}`, obstacle.sent);
    const stopped = tally.pending > 0 && run.stopped ? sender.mask(run.stopped) : undefined;
    return { finished, dry_run: dryRun, ...tally, stopped, problems: results.problems, notes, results: results.path };
  } finally {
    ledger.close();
  }
}

export async function runBatch(settings: Settings, request: BatchRequest, sender: Sender): Promise<Summary> {
  if (request.newBatch && (request.markDone?.length || request.resend?.length))
    throw new ToolError(
      'INVALID_ARGUMENT',
      `${request.wording.newBatch} does not go with settling a row of the old one.`,
    );
  let release: (() => void) | null = null;
  try {
    const { path, label } = await ledgerPath(settings, request);
    release = await lock(path);
    if (!release)
      throw new ToolError(
        'BATCH_BUSY',
        'Another run is working on this batch, so nothing was sent. Wait until it has ended.',
      );
    return await runLocked(settings, request, sender, path, label);
  } catch (error) {
    if (error instanceof ToolError) throw error;
    throw new ToolError(
      'INTERNAL',
      `The run stopped: ${messageOf(error)}. The ledger is in ${settings.home}, and a dry run shows where each row stands.`,
      'unknown',
    );
  } finally {
    release?.();
  }
}
