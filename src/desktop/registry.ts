import { randomUUID } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join, resolve, win32 } from 'node:path';
import { Failure, hasCode } from '../common/errors.ts';
import { writeAtomically } from '../common/files.ts';
import type { Caller } from './helper-client.ts';
import { closeEdge, findEdge } from './orphan-edge.ts';
import { EXIT_WAIT_MS, IDENTIFY, TERMINATE } from './protocol.ts';
import { DRIVER_IMAGE, FORMAT_VERSION, formatRecord, isSessionId, parseRecord } from './record.ts';
import type { Identity, SessionRecord } from './record.ts';

export type ProcessState = 'alive' | 'gone' | 'unknown';

export interface Registration {
  id: string;
  /**
   * Call it after stopping the driver. It closes an Edge that outlived the driver and deletes the record. While
   * either may still be running, or the helper fails, the record stays and `listSessions` shows it.
   */
  release(): Promise<void>;
}

export type SessionRow =
  | (SessionRecord & {
      state: 'unknown' | 'finished' | 'orphaned_driver' | 'active';
      owner_state: ProcessState;
      driver_state: ProcessState;
      /** PIDs of an Edge that outlived its driver. Absent when there is none. */
      surviving_edge?: number[];
    })
  | { record: string; state: 'invalid' };

export type SessionList = { supported: true; sessions: SessionRow[] } | { sessions: []; supported: false };

/** The keys about Edge are absent when no Edge was found. */
export type CleanupResult =
  | {
      session_id: string;
      dry_run: true;
      action: 'terminate_owned_driver' | 'remove_finished_record';
      edge_to_close?: number[];
    }
  | {
      session_id: string;
      cleaned: boolean;
      driver_terminated: boolean;
      closed_edge?: number[];
      surviving_edge?: number[];
    };

/** The folder of session records, and the rules for ending what a dead server left behind. */
export class SessionRegistry {
  constructor(
    private readonly folder: string,
    private readonly helper: Caller,
  ) {}

  async register(pid: number, tempDir: string): Promise<Registration> {
    const owner = await this.identify(process.pid);
    const driver = await this.identify(pid);
    if (win32.basename(driver.path) !== DRIVER_IMAGE)
      throw new Failure('BINARY_NOT_FOUND', { is: 'driverMisnamed', path: driver.path });
    const id = randomUUID();
    const record = { session_id: id, owner, driver, format_version: FORMAT_VERSION, temp_dir: resolve(tempDir) };
    await writeAtomically(this.fileOf(id), formatRecord(record));
    return { id, release: () => this.release(record) };
  }

  async list(): Promise<SessionList> {
    const names = await readdir(this.folder).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return [];
      throw error;
    });
    const sessions: SessionRow[] = [];
    for (const name of names.filter((each) => each.endsWith('.json')).sort()) {
      const record = await this.read(name.slice(0, -'.json'.length));
      sessions.push(record ? await this.describe(record) : { record: name, state: 'invalid' });
    }
    return { supported: true, sessions };
  }

  async cleanup(id: string, dryRun: boolean): Promise<CleanupResult> {
    const record = await this.readAbandoned(id);
    const driverState = await this.stateOf(record.driver);
    if (driverState === 'unknown') throw new Failure('POLICY', { is: 'driverUnproven', pid: record.driver.pid });
    if (dryRun) {
      const action = driverState === 'alive' ? 'terminate_owned_driver' : 'remove_finished_record';
      const ours = (await findEdge(this.helper, record)).filter(({ proven }) => proven);
      const pids = ours.map(({ identity }) => identity.pid);
      return { session_id: id, dry_run: true, action, ...(pids.length > 0 && { edge_to_close: pids }) };
    }
    const terminated = driverState === 'alive' && (await this.terminate(record.driver));
    const { closed, surviving } = await this.finish(record);
    const cleaned = surviving.length === 0;
    return {
      session_id: id,
      cleaned,
      driver_terminated: terminated,
      ...(closed.length > 0 && { closed_edge: closed }),
      ...(!cleaned && { surviving_edge: surviving }),
    };
  }

  private async release(record: SessionRecord): Promise<void> {
    try {
      if ((await this.stateOf(record.driver)) === 'gone') await this.finish(record);
    } catch (error) {
      if (!hasCode(error, 'PROCESS_NOT_READY', 'BINARY_NOT_FOUND')) throw error;
    }
  }

  /** The record is the only trace of a surviving Edge, so it stays as long as that does. */
  private async finish(record: SessionRecord): Promise<{ closed: number[]; surviving: number[] }> {
    const edge = await closeEdge(this.helper, record);
    if (edge.surviving.length === 0) await rm(this.fileOf(record.session_id), { force: true });
    return edge;
  }

  private async terminate(driver: Identity): Promise<boolean> {
    const identity = { ...driver, created: String(driver.created) };
    const ending = await this.helper.call(TERMINATE, { identity, waitMs: EXIT_WAIT_MS });
    if (ending === 'ended' || ending === 'gone') return ending === 'ended';
    throw new Failure('TIMEOUT', { is: 'driverExitUnconfirmed', pid: driver.pid });
  }

  private async describe(record: SessionRecord): Promise<SessionRow> {
    const [owner, driver] = await Promise.all([this.stateOf(record.owner), this.stateOf(record.driver)]);
    const edge = driver === 'gone' ? await findEdge(this.helper, record) : [];
    return {
      ...record,
      state: sessionState(owner, driver),
      owner_state: owner,
      driver_state: driver,
      ...(edge.length > 0 && { surviving_edge: edge.map(({ identity }) => identity.pid) }),
    };
  }

  private async stateOf({ pid, created, path }: Identity): Promise<ProcessState> {
    const probe = await this.helper.call(IDENTIFY, { pid });
    if (probe.state !== 'alive') return probe.state;
    if (BigInt(probe.identity.created) !== created) return 'gone';
    // The same PID and instant under another path is a program renamed while it runs, which is far from gone.
    return probe.identity.path === path ? 'alive' : 'unknown';
  }

  private async identify(pid: number): Promise<Identity> {
    const probe = await this.helper.call(IDENTIFY, { pid });
    if (probe.state === 'alive') return { pid, created: BigInt(probe.identity.created), path: probe.identity.path };
    const winerror = probe.state === 'gone' ? undefined : probe.winerror;
    throw new Failure('PROCESS_NOT_READY', { is: 'processUnidentified', pid, isDriver: pid !== process.pid, winerror });
  }

  private async readAbandoned(id: string): Promise<SessionRecord> {
    if (!isSessionId(id)) throw new Failure('INVALID_ARGUMENT', { is: 'sessionIdMalformed' });
    const record = await this.read(id);
    if (!record) throw new Failure('INVALID_ARGUMENT', { is: 'sessionRecordMissing', id });
    const owner = await this.stateOf(record.owner);
    if (owner === 'gone') return record;
    throw new Failure('POLICY', { is: 'sessionStillOwned', id, pid: record.owner.pid, isAlive: owner === 'alive' });
  }

  private async read(id: string): Promise<SessionRecord | undefined> {
    const record = await readFile(this.fileOf(id), 'utf8').then(parseRecord, () => undefined);
    return record?.session_id === id ? record : undefined;
  }

  private fileOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }
}

function sessionState(owner: ProcessState, driver: ProcessState): Exclude<SessionRow['state'], 'invalid'> {
  if (owner === 'unknown' || driver === 'unknown') return 'unknown';
  if (driver === 'gone') return 'finished';
  return owner === 'gone' ? 'orphaned_driver' : 'active';
}
