// Where ledgers, saved state and downloads are kept, and how they get there from where version 1 had them on Windows.
import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { Settings } from './settings.ts';

const NAME = 'ie-mode-mcp';
/** Session records stay for the Python server, a runtime may be in use, and a batch moves ledgers under their locks. */
const MOVING = ['secrets.env', 'secrets.env.txt', 'states', 'downloads', 'logs', 'reports'];
/** A client's settings may name a driver, and the Python server keeps its backups in the same folder. */
const COPIED = ['drivers', 'config-backups'];

/** Not in AppData on Windows: what a packaged client starts gets a private copy of that, which a terminal does not see. */
export function stateFolder(environment = process.env, platform = process.platform): string {
  if (environment['IE_MODE_HOME']) return resolve(environment['IE_MODE_HOME']);
  if (platform === 'win32') return join(environment['USERPROFILE'] || homedir(), `.${NAME}`);
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', NAME);
  return join(environment['XDG_STATE_HOME'] || join(homedir(), '.local', 'state'), NAME);
}

/** Where the Python server keeps its state, as ours once did. Undefined where that is the state folder. */
export function formerStateFolder(environment = process.env, platform = process.platform): string | undefined {
  if (environment['IE_MODE_HOME'] || platform !== 'win32') return undefined;
  return join(environment['LOCALAPPDATA'] || join(environment['USERPROFILE'] || homedir(), 'AppData', 'Local'), NAME);
}

/** Each package's private copy, and then the folder itself, whose files such a copy hides from its package. */
export function formerFolders(former: string): string[] {
  const packages = join(dirname(former), 'Packages');
  const copies = (existsSync(packages) ? readdirSync(packages) : []).map((name) =>
    join(packages, name, 'LocalCache', 'Local', NAME),
  );
  return [...copies.filter((copy) => existsSync(copy)), former];
}

/** False if another file has that name. Unlike a rename, neither a link nor this copy replaces one. */
function place(file: string, path: string): boolean {
  try {
    linkSync(file, path);
  } catch {
    if (existsSync(path)) return readFileSync(path).equals(readFileSync(file));
    copyFileSync(file, path, constants.COPYFILE_EXCL);
  }
  return true;
}

/** Of two different files with one name, the second gets a number. */
function move(old: string, path: string, isKept: boolean): void {
  try {
    const facts = lstatSync(old);
    if (facts.isDirectory()) {
      for (const name of readdirSync(old)) move(join(old, name), join(path, name), isKept);
      if (!isKept) rmdirSync(old);
    } else if (facts.isFile() && !(isKept && existsSync(path))) {
      mkdirSync(dirname(path), { recursive: true });
      const numbered = (count: number): string => join(dirname(path), basename(path).replace(/(?=\.|$)/, `-${count}`));
      for (let count = 1; !place(old, count === 1 ? path : numbered(count));) count++;
      if (!isKept) rmSync(old);
    }
  } catch {
    // It is not there, it is in use, or another process is moving it. The next start tries again.
  }
}

/** What an option names is copied and not moved. */
export function moveFormerState({ home, formerHome, outputDir, secretsFile, filesFrom }: Settings): void {
  if (!formerHome) return;
  const named = [outputDir, secretsFile, ...filesFrom].map((path) => path?.toLowerCase());
  const isNamed = (name: string): boolean =>
    named.some((path) => path?.startsWith(join(formerHome, name).toLowerCase()));
  for (const folder of formerFolders(formerHome))
    for (const name of [...MOVING, ...COPIED])
      move(join(folder, name), join(home, name), COPIED.includes(name) || isNamed(name));
}
