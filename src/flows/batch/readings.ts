// The runs of jobs that only read. They have no ledger, so each leaves a small record, which only the history reads.
import { readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { writeAtomically } from '../../common/files.ts';

const VERSION = 1;
const MAX_KEPT = 1000;

export interface Reading {
  flow: string;
  /** Its data file's name, if it has one. */
  file: string;
  /** When it began. A reading that was paused goes on under the same time and results. */
  at: string;
  results: string;
  done: number;
  failed: number;
  isFinished: boolean;
  /** Its process, until it has ended. */
  pid?: number;
}

export function idOfReading({ at, results }: Reading): string {
  return `${at.replace(/\D/g, '')}-${basename(results, '.csv')}`;
}

function folderIn(home: string): string {
  return join(home, 'readings');
}

/** Newest first, since a name begins with its time. */
async function pathsIn(home: string): Promise<string[]> {
  const names = await readdir(folderIn(home)).catch(() => []);
  return names
    .filter((name) => /^\d+-.*\.json$/.test(name))
    .sort()
    .reverse()
    .map((name) => join(folderIn(home), name));
}

/** A record that cannot be written stops no run. */
export async function keepReading(home: string, reading: Reading): Promise<void> {
  try {
    const text = JSON.stringify({ version: VERSION, ...reading });
    await writeAtomically(join(folderIn(home), `${idOfReading(reading)}.json`), text, 0o600);
    for (const old of (await pathsIn(home)).slice(MAX_KEPT)) await rm(old, { force: true });
  } catch {
    // Only the history lacks it.
  }
}

export async function listReadings(home: string): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const path of await pathsIn(home)) {
    try {
      const { version, ...reading } = JSON.parse(await readFile(path, 'utf8')) as Reading & { version: number };
      if (version === VERSION) readings.push(reading);
    } catch {
      // It was damaged, or deleted meanwhile.
    }
  }
  return readings;
}
