// Takes a batch from its lock to its summary, with a result for each row.
import { basename, dirname, join } from 'node:path';
import { causeOf, Failure, type Outcome } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { type Choices, notOfferedBy } from '../document.ts';
import {
  checkResultsPath,
  columnsOf,
  type Problem,
  Results,
  type RowOutcome,
  type RowResult,
  type Summary,
} from '../report.ts';
import { onlyReads } from '../steps.ts';
import { documentsIn, type FileDocument, passwordsOf } from './documents.ts';
import { DoubtPictures } from './doubt-pictures.ts';
import { digestOf } from './earlier.ts';
import { idOf, LedgerFolder, resultsNameOf } from './folder.ts';
import { type Batch, beginBatch, openBatch, openReading } from './opening.ts';
import { keepReading } from './readings.ts';
import type { BatchRequest, Sender } from './request.ts';
import { Run } from './run.ts';
import { checkVerifier } from './verifying.ts';

/** Results are written in the file's order. So many may wait behind a document that is under way. */
const MAX_BACKLOG = 500;

/** One run of a batch. */
class Runner {
  private readonly run: Run;
  /** It sends nothing. */
  private readonly isTrial: boolean;
  private rehearsed: Problem | undefined;
  private readonly pictures: DoubtPictures;
  private readonly columns: ReturnType<typeof columnsOf>;

  constructor(
    private readonly settings: Settings,
    private readonly request: BatchRequest,
    private readonly batch: Batch,
    private readonly sender: Sender,
  ) {
    this.pictures = new DoubtPictures(settings.home, batch);
    this.columns = columnsOf(request.flow, batch.job.rows.data);
    this.run = new Run(request, batch, sender, this.pictures);
    this.isTrial = !!(request.dryRun || request.rehearse);
  }

  private announce(note: Outcome): void {
    this.batch.notes.push(note);
    this.sender.announce?.(note);
  }

  private noteEqualRows(): void {
    const { job, plan, read } = this.batch;
    if (read || job.rows.equal.every((row) => plan.attempts[row]! >= 0)) return;
    const lines = job.rows.equal.map((row) => job.rows.lines[row]!);
    this.announce({ is: 'equalRows', lines, areLines: !!this.request.flow.lines });
  }

  private async noteNotOffered(choices: Choices): Promise<void> {
    const { flow } = this.request;
    if (Object.keys(choices).length === 0) return;
    const found = new Map<string, { lines: number[]; cells: Set<string> }>();
    const { data, keying } = this.batch.job.rows;
    const notOffered = notOfferedBy(choices);
    let [row, isWanted] = [-1, false];
    for await (const { line, cells } of data.rows()) {
      row++;
      if (!keying?.follows[row]) isWanted = this.run.isUnsent(row);
      for (const name of isWanted ? notOffered(cells) : []) {
        const places = found.get(name) ?? { lines: [], cells: new Set() };
        places.lines.push(line);
        places.cells.add(passwordsOf(flow).includes(name) ? '***' : cells[name]!);
        found.set(name, places);
      }
    }
    for (const [name, { lines, cells }] of found)
      this.announce({ is: 'cellsNotOffered', name, lines, cells: [...cells], options: choices[name]! });
  }

  private resultOf(entry: FileDocument, { status, cause, lookup, outputs, files }: RowOutcome): RowResult {
    const text = [lookup, cause]
      .filter((one) => !!one)
      .map((one) => this.sender.word(one))
      .join(' ');
    const isOurs = status === 'skipped' || (status === 'pending' && entry.line !== this.run.rehearsal?.line);
    return { line: entry.line, status, message: isOurs ? text : this.run.masked(entry, text), outputs, files };
  }

  private tell(results: Results, { rows, line, indexes }: FileDocument, result: RowResult, outcome: RowOutcome): void {
    const { observer, mask } = this.sender;
    const shown = rows.map((row) => ({
      line: row.line,
      cells: this.columns.of(row, result).map((cell) => mask(cell)),
    }));
    results.add(result, shown, outcome);
    if (!observer) return;
    const picture = result.status === 'in_doubt' ? this.pictures.find(line, indexes[0]!) : undefined;
    observer.note(result, outcome, shown, picture);
  }

  private async runRows(results: Results): Promise<void> {
    const { run, sender, batch } = this;
    const report = (result?: RowResult): void =>
      batch.isFinished ? undefined : sender.report({ ...results.tally, seconds_left: run.secondsLeft }, result);
    let [written, backlog] = [Promise.resolve(), 0];
    report();
    try {
      for await (const entry of documentsIn(batch.job.rows, this.request.flow)) {
        if (run.fault) break;
        const begun = await run.begin(entry);
        const write = async (): Promise<void> => {
          const outcome = await begun.outcome;
          backlog--;
          if (!outcome) return;
          const result = this.resultOf(entry, outcome);
          if (entry.line === run.rehearsal?.line) this.rehearsed = result;
          this.tell(results, entry, result, outcome);
          if (result.status !== 'pending') report(result);
        };
        written = written.then(write).catch((error: unknown) => run.breakOff(error));
        if (++backlog >= MAX_BACKLOG) await written;
      }
    } finally {
      // No worker may outlive the ledger.
      await written;
    }
    if (run.fault) throw run.fault.error;
  }

  private async summaryOf(results: Results, isKept: boolean): Promise<Summary> {
    const { request, batch, sender, run, isTrial } = this;
    const { ledger, job, notes, read } = batch;
    const { tally, problems, returned, changed } = results;
    const isAllDone = !isTrial && tally.done + tally.skipped === tally.total && changed === 0;
    if (!isTrial && !read && tally.pending === 0) ledger.end(isAllDone ? 'closed' : 'ended');
    const hasChanged = !isTrial && ((await digestOf(request.data)) ?? job.digest) !== job.digest;
    if (hasChanged) notes.push({ is: 'dataChangedUnderRun' });
    const { obstacle } = run;
    if (obstacle && tally.pending === tally.total)
      throw new Failure(obstacle.code, { is: 'noRowSent', cause: obstacle.outcome }, obstacle.sent);
    const stopped = run.stopped ?? (run.isLimited && !isTrial ? ({ is: 'runAtLimit' } as const) : undefined);
    const word = (outcome: Outcome): string => sender.mask(sender.word(outcome));
    return {
      finished: isAllDone && !hasChanged && isKept,
      dry_run: isTrial,
      reads_only: read && true,
      ...tally,
      rows: request.flow.lines && job.rows.data.count,
      changed: changed || undefined,
      rehearsal: this.rehearsed,
      stopped: stopped && (tally.pending > 0 || obstacle) ? word(stopped) : undefined,
      problems,
      returned: returned.length > 0 ? returned : undefined,
      notes: [...job.rows.data.notes, ...notes].map(word),
      results: results.path,
    };
  }

  async finish(): Promise<Summary> {
    const { settings, request, batch, sender, isTrial } = this;
    const { ledger, job, isFinished, read } = batch;
    const lastResults = join(settings.outputDir, `${resultsNameOf(ledger.path, batch.heading, false)}.csv`);
    const about = { id: idOf(ledger.path), columns: this.columns.names, results: lastResults };
    await sender.observer?.open({ ...about, notes: job.rows.data.notes });
    if (!isFinished) sender.check();
    if (!isTrial && !isFinished && !read) await beginBatch(batch, request);
    const name = resultsNameOf(ledger.path, batch.heading, isTrial && !isFinished);
    const results = await Results.create(settings, name, request, this.columns.names);
    results.tally.total = job.rows.documentCount;
    return read && !isTrial ? this.playReading(results, read.at) : this.play(results);
  }

  private async playReading(results: Results, at: string): Promise<Summary> {
    const { flow, data = '' } = this.request;
    const about = { flow: flow.name, file: basename(data), at, results: results.path };
    const keep = (isFinished: boolean, pid?: number): Promise<void> => {
      const { done, skipped, failed } = results.tally;
      return keepReading(this.settings.home, { ...about, done: done + skipped, failed, isFinished, pid });
    };
    await keep(false, process.pid);
    let summary: Summary | undefined;
    try {
      return (summary = await this.play(results));
    } finally {
      await keep(!!summary?.finished);
    }
  }

  private async play(results: Results): Promise<Summary> {
    const { request, run, isTrial, batch } = this;
    this.noteEqualRows();
    if (!request.rehearse) await this.noteNotOffered(request.flow.choices ?? {});
    await this.runRows(results);
    if (!isTrial && !batch.read) await this.pictures.deleteSettled();
    if (request.rehearse) await this.noteNotOffered({ ...request.flow.choices, ...run.rehearsal?.choices });
    return this.conclude(results);
  }

  private async conclude(results: Results): Promise<Summary> {
    const { request, sender, isTrial } = this;
    const { notes, isFinished, read } = this.batch;
    const fault = results.flush();
    const copyFault = fault || request.results === undefined ? undefined : await results.copyTo(request.results);
    const cause = fault ?? copyFault;
    if (isFinished) throw new Failure('BATCH_CLOSED', { is: 'batchClosed', results: results.path, cause });
    if (cause) notes.push(fault ? { is: 'resultsIncomplete', cause } : cause);
    if (read && !isTrial && results.tally.pending > 0) sender.paused?.keep(read.job, read);
    else if (read && !isTrial) sender.paused?.forget();
    return this.summaryOf(results, !(cause && (read || request.results)));
  }
}

function faultOf(error: unknown): Outcome {
  const { code = '', path, syscall } = error as NodeJS.ErrnoException;
  const isOfDisk = path && syscall !== 'read' && /^(ENOSPC|EDQUOT|EFBIG|EROFS|EACCES|EPERM)$/.test(code);
  return isOfDisk ? { is: 'folderNotWritable', folder: dirname(path), cause: causeOf(error) } : causeOf(error);
}

export async function runBatch(settings: Settings, request: BatchRequest, sender: Sender): Promise<Summary> {
  let folder: LedgerFolder | undefined;
  let batch: Batch | undefined;
  try {
    checkVerifier(request);
    await checkResultsPath(request);
    folder = onlyReads(request.flow) ? undefined : await LedgerFolder.open(settings);
    batch = await (folder ? openBatch(request, folder) : openReading(request, sender.paused));
    return await new Runner(settings, request, batch, sender).finish();
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('INTERNAL', { is: 'runBrokeOff', cause: faultOf(error), home: settings.home }, 'unknown');
  } finally {
    batch?.ledger.close();
    folder?.release();
  }
}
