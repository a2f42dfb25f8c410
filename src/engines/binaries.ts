// Finds executables: on disk first, then through Selenium Manager.
import { execFile } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Deadline } from '../common/deadline.ts';
import { Failure, messageOf, type Outcome, type Outcomes } from '../common/errors.ts';
import { stateFolder } from '../common/state-folder.ts';
import { pathFolders, programsIn } from '../common/files.ts';
import { TIMES } from '../common/times.ts';

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** An option that names a file gets no fallback. */
export function requireFile(path: string, option: string): string {
  if (isFile(path)) return path;
  throw new Failure('BINARY_NOT_FOUND', { is: 'optionNamesNoFile', option, path });
}

/** Where a person puts a driver by hand. */
export function driversFolder(): string {
  return join(stateFolder(), 'drivers');
}

/** The newest version first, where the names hold versions. */
export function foldersIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).sort((one, other) => other.localeCompare(one, 'en', { numeric: true }));
    return names.map((name) => join(folder, name));
  } catch {
    return [];
  }
}

export function programName(name: string): string {
  return process.platform === 'win32' ? `${name}.exe` : name;
}

/** Every match, best first: in the drivers folder, beside the single executable, and on PATH. */
export function driversNamed(name: string): string[] {
  const beside = process.getBuiltinModule?.('node:sea')?.isSea() ? [dirname(process.execPath)] : [];
  // Unpacking an archive makes a folder of its name.
  const folders = [driversFolder(), ...foldersIn(driversFolder()), ...beside];
  return [...folders.map((folder) => join(folder, programName(name))).filter(isFile), ...onPath(name)];
}

/** Every match on PATH, and then in the folders that a client's bare environment may have left out of it. */
export function onPath(name: string): string[] {
  const usual = process.platform === 'win32' ? [] : ['/usr/bin', '/usr/local/bin', '/opt/homebrew/bin', '/snap/bin'];
  return programsIn([...pathFolders(), ...usual], name);
}

/** Clients may start the server without any of these variables. */
export function inProgramFolders(relativePath: string, environment: NodeJS.ProcessEnv = process.env): string[] {
  const drive = environment['SystemDrive'] ?? 'C:';
  return [
    environment['PROGRAMFILES(X86)'] ?? `${drive}/Program Files (x86)`,
    environment['PROGRAMFILES'] ?? `${drive}/Program Files`,
    environment['LOCALAPPDATA'] ?? join(homedir(), 'AppData', 'Local'),
  ]
    .map((folder) => join(folder, relativePath))
    .filter(isFile);
}

export const EDGE_IN_PROGRAM_FOLDERS = 'Microsoft/Edge/Application/msedge.exe';

function managerPath(): string {
  const root = dirname(createRequire(import.meta.url).resolve('selenium-webdriver/package.json'));
  if (process.platform === 'win32') return join(root, 'bin', 'windows', 'selenium-manager.exe');
  return join(root, 'bin', process.platform === 'darwin' ? 'macos' : 'linux', 'selenium-manager');
}

interface ManagerReport {
  logs?: { level: string; message: string }[];
  result?: { message?: string; driver_path?: string; browser_path?: string };
}

interface Fetched {
  driver: string;
  browser: string;
}

// Of a start's time, this much is kept from the download: a driver from the cache must still be able to start.
const KEPT_SHARE = 1 / 3;

async function runManager(
  args: string[],
  deadline: Deadline,
): Promise<Fetched | { why: Outcomes['driverNotFetched']['why'] }> {
  const timeout = Math.max(1, Math.floor(deadline.remaining));
  const allArgs = [...args, '--output', 'json', '--avoid-stats', '--timeout', String(Math.ceil(timeout / 1000) + 1)];
  // Its own limit is on each request, and it makes several.
  const options = { timeout, killSignal: 'SIGKILL', signal: deadline.signal, windowsHide: true } as const;
  try {
    // Not the binding's own call, which blocks the event loop for the length of the download.
    const output = await new Promise<string | null>((resolve, reject) => {
      execFile(managerPath(), allArgs, options, (error, stdout) => {
        if (error?.killed) resolve(null);
        else if (stdout || !error) resolve(stdout);
        else reject(error);
      });
    });
    deadline.throwIfCancelled();
    if (output === null) return { why: { seconds: Math.round(timeout / 1000) } };
    const { result, logs } = JSON.parse(output) as ManagerReport;
    const driver = result?.driver_path;
    if (driver && isFile(driver)) return { driver, browser: result?.browser_path ?? '' };
    return { why: withoutLogins(result?.message || logs?.findLast(({ level }) => level === 'WARN')?.message || '') };
  } catch (error) {
    deadline.throwIfCancelled();
    return { why: withoutLogins(messageOf(error)) };
  }
}

function withoutLogins(said: string): string {
  return said.replace(/\/\/[^/\s]*@/g, '//').slice(0, 300);
}

/** May download. `cause` is what is missing, for when that fails. */
export async function askSeleniumManager(args: string[], cause: Outcome, deadline: Deadline): Promise<Fetched> {
  const kept = Math.min(deadline.remaining * KEPT_SHARE, TIMES.afterDriverDownload);
  const online = await runManager(args, deadline.within(deadline.remaining - kept));
  if ('driver' in online) return online;
  // It looks in its cache only once the network has failed, which a silent proxy never lets happen.
  const cached = await runManager([...args, '--offline'], deadline.within(kept / 2));
  if ('driver' in cached) return cached;
  // The name only: the value may hold a password.
  const proxy = ['SE_PROXY', 'HTTPS_PROXY', 'https_proxy', 'ALL_PROXY', 'all_proxy'].find((name) => process.env[name]);
  const offline = process.env['SE_OFFLINE'] === 'true';
  throw new Failure('BINARY_NOT_FOUND', { is: 'driverNotFetched', cause, why: online.why, offline, proxy });
}
