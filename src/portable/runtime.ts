// The executable's embedded files on disk: a folder for each build, named by their hash.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../common/processes.ts';
import { stateFolder } from '../common/state-folder.ts';
import { contentOf, renamePatiently, replaceFile, tryToDelete, writeNew } from './files.ts';

/** The asset that lists the others. */
export const MANIFEST = 'manifest.json';

export interface Embedded {
  /** The SHA-256 of each file, by its relative path. */
  hashes: Record<string, string>;
  read(name: string): Uint8Array;
}

// A build's folder is `<hash>`. A process adds `<hash>.<pid>.draft` while it unpacks, and `<hash>.<pid>.lease` while it runs.
const ENTRY = /^([0-9a-f]{16})(?:\.(\d+)\.(?:draft|lease))?$/;

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

export function runtimeRoot(): string {
  return join(stateFolder(), 'runtime');
}

/**
 * Deletes the builds that no process uses, and gives the folders that remain. A server needs its folder for as long as it
 * runs, since it loads the helper and some libraries on first use. The process `leaving` has no more need of its own.
 */
export function deleteUnusedBuilds(root: string, leaving?: number): string[] {
  const entries = () => (existsSync(root) ? readdirSync(root) : []).flatMap((name) => [ENTRY.exec(name) ?? []]);
  for (const [name, , pid] of entries()) {
    if (name && pid && (Number(pid) === leaving || !isRunning(Number(pid)))) tryToDelete(join(root, name));
  }
  const isLeased = (build: string): boolean => entries().some(([, hash, pid]) => hash === build && pid);
  return entries().flatMap(([name, , pid]) =>
    name && !pid && (isLeased(name) || !tryToDelete(join(root, name))) ? [join(root, name)] : [],
  );
}

function verified(embedded: Embedded, name: string): Uint8Array {
  const content = embedded.read(name);
  if (sha256(content) === embedded.hashes[name]) return content;
  throw new Error(`The executable is damaged: its ${name} does not match its checksum. Download it again.`);
}

function unpackInto(folder: string, embedded: Embedded): void {
  const draft = `${folder}.${process.pid}.draft`;
  try {
    for (const name of Object.keys(embedded.hashes)) writeNew(join(draft, name), verified(embedded, name));
    // Clients start several servers at once, and another may finish first.
    renamePatiently(draft, folder, () => existsSync(folder));
  } finally {
    tryToDelete(draft);
  }
}

/** Gives the folder, with every file in it checked against its hash. One that is missing or changed is written again. */
export function unpack(root: string, embedded: Embedded): string {
  const folder = join(root, sha256(JSON.stringify(embedded.hashes)).slice(0, 16));
  const lease = `${folder}.${process.pid}.lease`;
  writeNew(lease, new Uint8Array());
  process.once('exit', () => tryToDelete(lease));

  if (!existsSync(folder)) {
    unpackInto(folder, embedded);
    deleteUnusedBuilds(root);
  }
  for (const [name, hash] of Object.entries(embedded.hashes)) {
    const found = contentOf(join(folder, name));
    if (!found || sha256(found) !== hash) replaceFile(join(folder, name), verified(embedded, name));
  }
  return folder;
}
