// Takes a batch from its lock to its summary, with a result for each row.
import { dirname } from 'node:path';
import { causeOf, Failure, type Outcome } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { masker } from '../../policy/secrets/secret-matcher.ts';
import type { DataRow } from '../../tables/data-file.ts';
import { Results, type Status, type Summary } from '../report.ts';
import { digestOf } from './earlier.ts';
import { LedgerFolder, resultsNameOf } from './folder.ts';
import { type Batch, openBatch } from './opening.ts';
import type { BatchRequest, Sender } from './request.ts';
import { Run } from './run.ts';

async function begin({ ledger, heading, isRenewed, job, decisions }: Batch, folder: LedgerFolder): Promise<void> {
  if (isRenewed) await folder.archive(ledger.path);
  await ledger.open(heading, job.columns, job.sourceFor(ledger));
  await decisions.enter();
  ledger.commit();
}

function noteEqualRows({ job: { rows }, plan, notes }: Batch, sender: Sender): void {
  if (rows.equal.every((row) => plan.attempts[row]! >= 0)) return;
  const note: Outcome = { is: 'equalRows', lines: rows.equal.map((row) => rows.lines[row]!) };
  notes.push(note);
  sender.announce?.(note);
}

async function runIn(
  folder: LedgerFolder,
  settings: Settings,
  request: BatchRequest,
  sender: Sender,
): Promise<Summary> {
  const { flow, dryRun = false } = request;
  const batch = await openBatch(request, folder);
  const { ledger, job, notes, isFinished } = batch;
  const { data } = job.rows;
  if (!isFinished) sender.check();
  const names = Object.keys(flow.parameters);
  const columns = names.filter((name) => flow.parameters[name] !== null);
  const passwords = names.filter((name) => flow.parameters[name] === null);
  const messageOf = ({ cells }: DataRow, status: Status, cause: Outcome | undefined): string => {
    const text = cause ? sender.word(cause) : '';
    if (status !== 'failed' && status !== 'in_doubt') return text;
    return sender.mask(masker(passwords.map((name) => [cells[name] ?? '', '***'] as const))(text));
  };
  const run = new Run(request, batch, sender);
  try {
    if (!dryRun && !isFinished) await begin(batch, folder);
    const name = resultsNameOf(ledger.path, batch.heading, dryRun && !isFinished);
    const results = await Results.create(settings, name, columns, request.data);
    const { tally, problems } = results;
    tally.total = data.count;
    noteEqualRows(batch, sender);
    if (!isFinished) sender.report(tally);
    let index = 0;
    for await (const row of data.rows()) {
      const { status, cause, isEarlier } = await run.outcomeOf(row, index++);
      const result = { line: row.line, status, message: messageOf(row, status, cause) };
      results.add(
        result,
        columns.map((name) => sender.mask(row.cells[name] ?? '')),
        isEarlier,
      );
      if (status !== 'pending' && !isFinished) sender.report(tally, result);
    }
    const fault = results.flush();
    if (isFinished) throw new Failure('BATCH_CLOSED', { is: 'batchClosed', results: results.path, cause: fault });
    if (fault) notes.push({ is: 'resultsIncomplete', cause: fault });
    const isAllDone = !dryRun && tally.done + tally.skipped === tally.total;
    if (!dryRun && tally.pending === 0) ledger.end(isAllDone ? 'closed' : 'ended');
    const hasChanged = !dryRun && ((await digestOf(request.data)) ?? job.digest) !== job.digest;
    if (hasChanged) notes.push({ is: 'dataChangedUnderRun' });
    const { obstacle } = run;
    if (obstacle && tally.pending === tally.total)
      throw new Failure(obstacle.code, { is: 'noRowSent', cause: obstacle.outcome }, obstacle.sent);
    return {
      finished: isAllDone && !hasChanged,
      dry_run: dryRun,
      ...tally,
      stopped: tally.pending > 0 && run.stopped ? sender.mask(sender.word(run.stopped)) : undefined,
      problems,
      notes: [...data.notes, ...notes].map((note) => sender.word(note)),
      results: results.path,
    };
  } finally {
    ledger.close();
  }
}

function faultOf(error: unknown): Outcome {
  const { code = '', path, syscall } = error as NodeJS.ErrnoException;
  const isOfDisk = path && syscall !== 'read' && /^(ENOSPC|EDQUOT|EFBIG|EROFS|EACCES|EPERM)$/.test(code);
  return isOfDisk ? { is: 'folderNotWritable', folder: dirname(path), cause: causeOf(error) } : causeOf(error);
}

export async function runBatch(settings: Settings, request: BatchRequest, sender: Sender): Promise<Summary> {
  let folder: LedgerFolder | undefined;
  try {
    folder = await LedgerFolder.open(settings);
    return await runIn(folder, settings, request, sender);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('INTERNAL', { is: 'runBrokeOff', cause: faultOf(error), home: settings.home }, 'unknown');
  } finally {
    folder?.release();
  }
}
