// Takes a batch from its lock to its summary, with a result for each row.
import { causeOf, Failure, type Outcome } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { masker } from '../../policy/secrets/secret-matcher.ts';
import type { DataRow } from '../../tables/data-file.ts';
import { Results, type Status, type Summary } from '../report.ts';
import { digestOf } from './earlier.ts';
import { LedgerFolder } from './folder.ts';
import { openBatch } from './opening.ts';
import type { BatchRequest, Sender } from './request.ts';
import { Run } from './run.ts';

async function runIn(
  folder: LedgerFolder,
  settings: Settings,
  request: BatchRequest,
  sender: Sender,
): Promise<Summary> {
  const { flow, dryRun = false } = request;
  const batch = await openBatch(request, folder);
  const { ledger, job, notes } = batch;
  const { data } = job.rows;
  sender.check();
  const names = Object.keys(flow.parameters);
  const columns = names.filter((name) => flow.parameters[name] !== null);
  const passwords = names.filter((name) => flow.parameters[name] === null);
  const messageOf = ({ cells }: DataRow, status: Status, cause: Outcome | undefined): string => {
    const text = cause ? sender.word(cause) : '';
    if (status !== 'failed' && status !== 'in_doubt') return text;
    return sender.mask(masker(passwords.map((name) => [cells[name] ?? '', '***'] as const))(text));
  };
  const results = await Results.create(settings, flow.name, columns);
  const run = new Run(request, batch, sender);
  const { tally, problems } = results;
  tally.total = data.count;
  try {
    if (!dryRun) {
      if (batch.isRenewed) await folder.archive(ledger.path);
      await ledger.open(batch.heading, job.columns, job.sourceFor(ledger));
      await batch.decisions.enter();
      ledger.commit();
    }
    sender.report(tally);
    let index = 0;
    for await (const row of data.rows()) {
      const { status, cause } = await run.outcomeOf(row, index++);
      const result = { line: row.line, status, message: messageOf(row, status, cause) };
      results.add(
        result,
        columns.map((name) => sender.mask(row.cells[name] ?? '')),
      );
      if (status !== 'pending') sender.report(tally, result);
    }
    const isAllDone = !dryRun && tally.done + tally.skipped === tally.total;
    if (!dryRun && tally.pending === 0) ledger.end(isAllDone ? 'closed' : 'ended');
    const hasChanged = !dryRun && ((await digestOf(request.data)) ?? job.digest) !== job.digest;
    if (hasChanged) notes.push({ is: 'dataChangedUnderRun' });
    if (!results.flush()) notes.push({ is: 'resultsIncomplete' });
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

export async function runBatch(settings: Settings, request: BatchRequest, sender: Sender): Promise<Summary> {
  let folder: LedgerFolder | undefined;
  try {
    folder = await LedgerFolder.open(settings);
    return await runIn(folder, settings, request, sender);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('INTERNAL', { is: 'runBrokeOff', cause: causeOf(error), home: settings.home }, 'unknown');
  } finally {
    folder?.release();
  }
}
