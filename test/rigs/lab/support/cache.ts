// The lab's downloads and Wine root, kept outside the checkout so that every checkout shares them.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { unpackDebianPackage } from '../../../../build/debian.ts';

export const CACHE = resolve(process.env.IE_MODE_LAB_CACHE ?? join(homedir(), '.cache', 'ie-mode-mcp-lab'));

/** The part of the cache that Windows programs can see. */
export const FILES = join(CACHE, 'files');

/** Makes a folder once. It gets its name only when it is complete, so an interrupted run leaves nothing half made. */
export async function cached(folder: string, make: (draft: string) => Promise<unknown>): Promise<string> {
  if (existsSync(folder)) return folder;
  const draft = `${folder}.draft-${process.pid}`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true });
  await make(draft);
  await rename(draft, folder).catch((error: unknown) => {
    // Unless a test file that runs beside this one got there first.
    if (!existsSync(folder)) throw error;
    return rm(draft, { recursive: true });
  });
  return folder;
}

/** Unpacks an npm package without running its install script, and gives its folder. */
export async function npmPackage(name: string, version: string): Promise<string> {
  const stem = `${name.replace('@', '').replace('/', '-')}-${version}`;
  const folder = await cached(join(FILES, stem), async (cwd) => {
    const archive = `${stem}.tgz`;
    // A shell, because npm is a .cmd file on Windows.
    await exec(`npm pack ${name}@${version} --silent`, [], { cwd, shell: true });
    await exec('tar', ['-xzf', archive], { cwd });
    await rm(join(cwd, archive));
  });
  return join(folder, 'package');
}

/** Gives the folder of a Debian package's files. Nothing is installed. */
export const unpacked = (name: string) => cached(join(CACHE, name), async (draft) => unpackDebianPackage(name, draft));

export async function checkHash(file: string, sha256: string): Promise<void> {
  const found = createHash('sha256')
    .update(await readFile(file))
    .digest('hex');
  if (found !== sha256) throw new Error(`${file} has the SHA-256 ${found}, and should have ${sha256}.`);
}

export async function exec(program: string, args: string[], options: { cwd?: string; shell?: boolean } = {}) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  try {
    await promisify(execFile)(program, args, { ...options, env, maxBuffer: 2 ** 26 });
  } catch (error) {
    const { message, stdout = '' } = error as Error & { stdout?: string };
    throw new Error(`${message}\n${stdout.slice(-2000)}`, { cause: error });
  }
}

/**
 * There is one desktop and one desktop mutex, so test files take turns. The lock is a named socket, which the
 * system frees when its holder dies. Gives the function that ends the turn.
 */
export async function takeTurn(): Promise<() => void> {
  const name = process.platform === 'win32' ? '\\\\.\\pipe\\ie-mode-mcp-lab' : '\0ie-mode-mcp-lab';
  for (;;) {
    const server = createServer().unref();
    const error = await new Promise<NodeJS.ErrnoException | void>((done) =>
      server.on('error', done).listen(name, done),
    );
    if (!error) return () => server.close();
    if (error.code !== 'EADDRINUSE') throw error;
    await sleep(200);
  }
}
