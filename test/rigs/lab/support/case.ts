// The half of a lab test that runs on Windows Node, where there is node:assert but no vitest.
import { setTimeout as sleep } from 'node:timers/promises';
import type { LabPaths } from './lab.ts';

export interface CaseContext {
  onWine: boolean;
  paths: LabPaths;
  /** An empty folder for this case. */
  dir: string;
}

export type Cases = Record<string, (context: CaseContext) => Promise<void>>;

const cleanups: (() => unknown)[] = [];

/** Runs when the case ends, however it ends. */
export function afterCase(cleanup: () => unknown): void {
  cleanups.unshift(cleanup);
}

export async function runCase(cases: Cases): Promise<void> {
  const [name = '', context = ''] = process.argv.slice(2);
  try {
    await cases[name]!(JSON.parse(context));
    console.log('case passed');
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  for (const cleanup of cleanups) await cleanup();
  process.exit();
}

/** Polls until `probe` gives something truthy. */
export async function until<T>(what: string, probe: () => T | Promise<T>): Promise<NonNullable<Exclude<T, false>>> {
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(50)) {
    const found = await probe();
    if (found) return found as NonNullable<Exclude<T, false>>;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}
