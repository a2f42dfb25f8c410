// Takes a batch from its lock to its summary, with a result for each row.
import { rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Failure, messageOf, ToolError } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { Results, type Summary } from '../report.ts';
import type { Flow } from '../steps.ts';
import { lock } from './lock.ts';
import { ledgerPath, openBatch, settlements } from './opening.ts';
import { NEW } from './plan.ts';
import type { BatchRequest, Sender } from './request.ts';
import { Run } from './run.ts';

function columnsOf({ parameters }: Flow): { columns: string[]; passwords: string[] } {
  const names = Object.keys(parameters);
  return {
    columns: names.filter((name) => parameters[name] !== null),
    passwords: names.filter((name) => parameters[name] === null),
  };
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
      const { status, cause } = await run.outcomeOf(row, plan.attempts[index] ?? NEW, settled.get(index++));
      const told = passwords.reduce(
        (text, name) => (row.cells[name] ? text.replaceAll(row.cells[name], '***') : text),
        cause ? sender.word(cause) : '',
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
      throw new Failure(obstacle.code, { is: 'noRowSent', cause: obstacle.outcome }, obstacle.sent);
    const stopped = tally.pending > 0 && run.stopped ? sender.mask(sender.word(run.stopped)) : undefined;
    return { finished, dry_run: dryRun, ...tally, stopped, problems: results.problems, notes, results: results.path };
  } finally {
    ledger.close();
  }
}

export async function runBatch(settings: Settings, request: BatchRequest, sender: Sender): Promise<Summary> {
  if (request.newBatch && (request.markDone?.length || request.resend?.length))
    throw new ToolError('INVALID_ARGUMENT', `--new-batch does not go with settling a row of the old one.`);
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
    if (error instanceof Failure) throw error;
    throw new ToolError(
      'INTERNAL',
      `The run stopped: ${messageOf(error)}. The ledger is in ${settings.home}, and a dry run shows where each row stands.`,
      'unknown',
    );
  } finally {
    release?.();
  }
}
