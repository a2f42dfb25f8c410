// The batches that are open in this console, the files that were handed to it, and the list of all batches.
import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname, join, sep, win32 } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { safeName } from '../../browser/downloads/download-files.ts';
import { isRunning } from '../../common/processes.ts';
import { BatchList, type ListedBatch } from '../../flows/batch/listing.ts';
import { idOfReading, listReadings, type Reading } from '../../flows/batch/readings.ts';
import type { BatchRequest } from '../../flows/batch/request.ts';
import { fileNameOf } from '../../flows/report.ts';
import { MB } from '../../tables/source.ts';
import { type BatchAction, type BatchEntry, type LanguageCode, MAX_UPLOAD_MB } from '../answers.ts';
import { bodyOf, HttpError } from '../guard.ts';
import { fits } from '../history.ts';
import { type Asking, needsBrowser, type Office, OpenBatch } from './open-batch.ts';

/** Each holds all its rows. One that is let go is opened again from its ledger. */
const MAX_OPEN = 10;

function notFound(): HttpError {
  return new HttpError(404, 'NO_SUCH_BATCH', 'There is no such batch, or it is not open.');
}

function entryOf(reading: Reading): BatchEntry {
  const { flow: job, file, at: time, done, failed, isFinished, pid, results } = reading;
  const state = isFinished ? 'finished' : pid && isRunning(pid) ? 'running' : 'over';
  const hasResults = existsSync(results);
  return { id: idOfReading(reading), job, file, time, done, doubts: 0, reading: { failed }, state, hasResults };
}

export class Batches {
  private readonly opened = new Map<string, OpenBatch>();
  private readonly list: BatchList;
  private readonly uploads: string;

  constructor(private readonly office: Office) {
    this.list = new BatchList(office.session.settings);
    this.uploads = join(office.session.settings.home, 'uploads');
  }

  /** The one that has the browser. */
  get running(): OpenBatch | undefined {
    return [...this.opened.values()].find(({ work, action }) => work && needsBrowser({ do: action }));
  }

  requireIdle(): void {
    if (this.running) throw new HttpError(409, 'BATCH_BUSY', 'A batch is using the browser. Wait for it, or stop it.');
  }

  private find(id: string): OpenBatch | undefined {
    return this.opened.get(id) ?? [...this.opened.values()].find(({ ledger }) => ledger === id);
  }

  get(id: string): OpenBatch {
    const batch = this.find(id);
    if (!batch) throw notFound();
    return batch;
  }

  async resultsOf(id: string): Promise<string | undefined> {
    const readings = (): Promise<Reading[]> => listReadings(this.office.session.settings.home);
    return ((await this.listed(id)) ?? (await readings()).find((one) => idOfReading(one) === id))?.results;
  }

  private async listed(id: string): Promise<ListedBatch | undefined> {
    return (await this.list.all()).find((batch) => batch.id === id);
  }

  /** Newest first. */
  async entries(search: string, onlyUnfinished: boolean): Promise<BatchEntry[]> {
    const { running } = this;
    const entries = (await this.list.all()).map(
      ({ id, flow, label, source, modified, done, doubts, state, results }): BatchEntry => ({
        id,
        job: flow,
        // Windows' rules take either separator.
        file: win32.basename(source?.path ?? label),
        time: new Date(modified).toISOString(),
        done,
        doubts,
        state: running?.ledger === id ? 'running' : state,
        hasResults: existsSync(results),
      }),
    );
    const wanted = onlyUnfinished
      ? entries.filter(({ state }) => state === 'unfinished')
      : [...entries, ...(await listReadings(this.office.session.settings.home)).map(entryOf)];
    return wanted
      .filter(({ job, file, time }) => fits(search, [job, file, time]))
      .sort((a, b) => b.time.localeCompare(a.time));
  }

  private add(id: string, job: string, request: BatchRequest): OpenBatch {
    const idle = [...this.opened.values()].filter(({ work }) => !work);
    for (const old of idle.slice(0, -MAX_OPEN)) this.opened.delete(old.id);
    const batch = new OpenBatch(id, job, request, this.office, async ({ request: { data } }) => {
      // Its results hold all of it but the passwords.
      if (this.isUpload(data)) await rm(data, { force: true }).catch(() => {});
    });
    this.opened.set(id, batch);
    return batch;
  }

  private isUpload(path: string | undefined): path is string {
    return !!path?.startsWith(this.uploads + sep);
  }

  /** One that is open is left as it is. */
  async open(id: string, language: LanguageCode): Promise<OpenBatch> {
    const listed = this.find(id) ? undefined : await this.listed(id);
    if (!listed || listed.state === 'over') return this.get(id);
    const { jobs } = this.office;
    const named = (await jobs.flows()).filter(({ flow }) => flow.name === listed.flow).map((job) => job.id);
    const job = named.length === 1 ? named[0]! : fileNameOf(listed.flow);
    const request = await this.list.requestFor(listed, await jobs.flowOf(job));
    if (!this.find(id)) this.add(id, job, request).begin({ do: 'check' }, { language });
    return this.get(id);
  }

  /** A job that needs no file. */
  async openJob(job: string, language: LanguageCode): Promise<OpenBatch> {
    const request = { flow: await this.office.jobs.flowOf(job) };
    const id = await this.list.idFor(request);
    const batch = this.find(id) ?? this.add(id, job, request);
    if (!batch.work) batch.begin({ do: 'check' }, { language });
    return batch;
  }

  /** The body is whole before anything is replaced. */
  private async receive(request: IncomingMessage, place: (received: string) => Promise<OpenBatch>): Promise<OpenBatch> {
    const received = join(this.uploads, `${randomUUID()}.part`);
    await mkdir(this.uploads, { recursive: true, mode: 0o700 });
    try {
      await pipeline(bodyOf(request, MAX_UPLOAD_MB * MB), createWriteStream(received, { mode: 0o600 }));
      return await place(received);
    } finally {
      await rm(received, { force: true });
    }
  }

  private async store(received: string, path: string): Promise<void> {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await rename(received, path);
  }

  /** A job's file of one name always has the same path, and so the same ledger, as it would in a terminal. */
  async upload(request: IncomingMessage, job: string, name: string, language: LanguageCode): Promise<OpenBatch> {
    const flow = await this.office.jobs.flowOf(job);
    const data = join(this.uploads, fileNameOf(job), safeName(name));
    return this.receive(request, async (received) => {
      const sharing = [...this.opened.values()].filter((batch) => batch.request.data === data);
      for (const batch of sharing) batch.requireIdle();
      await this.store(received, data);
      const id = await this.list.idFor({ flow, data });
      const batch = this.opened.get(id) ?? this.add(id, job, { flow, data });
      batch.requireIdle();
      batch.replaceFile(data, undefined);
      batch.begin({ do: 'check' }, { language });
      return batch;
    });
  }

  /** The corrected file goes on with the same batch, whatever it is called. The person's own file is never written. */
  replace(request: IncomingMessage, batch: OpenBatch, name: string, language: LanguageCode): Promise<OpenBatch> {
    return this.receive(request, async (received) => {
      const { data: old, batch: given } = batch.request;
      const data = this.isUpload(old) ? old : join(this.uploads, 'for', safeName(batch.id), safeName(name));
      const continued = given ?? (data === old ? undefined : (await this.listed(batch.id))?.name);
      batch.requireIdle();
      await this.store(received, data);
      batch.requireIdle();
      batch.replaceFile(data, continued);
      batch.begin({ do: 'check' }, { language });
      return batch;
    });
  }

  act(batch: OpenBatch, action: BatchAction, asking: Asking): void {
    if (needsBrowser(action)) this.requireIdle();
    batch.begin(action, asking);
  }

  /** Stops each, and resolves when the rows in hand are in their ledgers. */
  async close(): Promise<void> {
    const all = [...this.opened.values()];
    for (const batch of all) batch.stop();
    await Promise.all(all.flatMap(({ work }) => work ?? []));
  }
}
