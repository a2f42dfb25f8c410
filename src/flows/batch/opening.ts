// Finds a batch's ledger, reads its data file, and says where each row stands. Nothing is sent or entered here.
import { createHash } from 'node:crypto';
import { mkdir, realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Failure, ToolError } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { type DataFile, openDataFile } from '../../tables/index.ts';
import { fileNameOf } from '../report.ts';
import { Ledger } from './ledger.ts';
import { NEW, type Plan, planBatch } from './plan.ts';
import type { BatchRequest } from './request.ts';

const ONE_ROW: DataFile = {
  count: 1,
  headers: [],
  notes: [],
  async *rows() {
    yield { line: 1, cells: {}, all: [] };
  },
};

export async function ledgerPath(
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
async function openRows({ flow, data, encoding, sheet }: BatchRequest, earlier: string[]): Promise<DataFile> {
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
      throw new ToolError('INVALID_ARGUMENT', `${cause} Put it back, or give --new-batch to send every row.`);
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
      `${plan.orphans} rows that an earlier run sent can no longer be found in the file. A row whose cells were changed counts as a new one.`,
    );
  if (ledger.heading && ledger.heading.flow !== request.flow.name)
    notes.push(`The batch was begun with the flow ${ledger.heading.flow}.`);
  return { ledger, data, plan, notes };
}

export async function openBatch(request: BatchRequest, path: string): Promise<Batch & { isRenewed?: boolean }> {
  const { newBatch } = request;
  const ledger = await Ledger.read(path).catch((error: unknown) => {
    if (newBatch && error instanceof Failure) return null;
    throw error;
  });
  if (ledger && !newBatch) {
    if (ledger.run !== 'closed') return resumed(request, ledger);
    const advice = `To send every row of the file as a new batch, give --new-batch.`;
    throw new ToolError('BATCH_CLOSED', `This batch is finished and closed, so nothing was sent. ${advice}`);
  }
  // The same command, given again after a crash, must not send its rows twice.
  if (ledger?.heading?.renewed && ledger.run !== 'closed') {
    const batch = await resumed(request, ledger).catch(() => null);
    const note = `The batch that --new-batch began is unfinished, so it is resumed. A batch of another name starts over.`;
    if (batch?.plan.orphans === 0) return { ...batch, notes: [...batch.notes, note] };
  }
  return { ...(await resumed(request, new Ledger(path))), isRenewed: true };
}

/** The index of each row that the person has settled, with what they said. */
export async function settlements(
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
