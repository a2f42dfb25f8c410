// Publishes helper-cs as one self-contained Windows executable.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const HELPER_FILE = 'ie-mode-helper.exe';
const MAX_BYTES = 20_000_000;
const SOURCES = fileURLToPath(new URL('../helper-cs', import.meta.url));

/**
 * Puts ie-mode-helper.exe in `distDir`, unless the one there was built from the present sources.
 * `forWine` adds helper-cs/wine, which must never be shipped.
 */
export async function buildHelper(distDir: string, { forWine = false } = {}): Promise<'built' | 'current' | 'no-sdk'> {
  const target = join(distDir, HELPER_FILE);
  const stamp = join(distDir, '.helper-hash');
  const hash = await hashSources(SOURCES, forWine ? ['tests'] : ['tests', 'wine']);
  if (existsSync(target) && (await readFile(stamp, 'utf8').catch(() => '')) === hash) return 'current';

  if (!(await hasSdk())) {
    const message = 'The Windows helper was not built: it needs the .NET 10 SDK. Only the IE engine uses it.';
    if (process.env.CI) throw new Error(message);
    console.error(message);
    return 'no-sdk';
  }
  console.error('Building the Windows helper...');
  await publish(join(SOURCES, 'src'), HELPER_FILE, target, 'win-x64', [`-p:ForWine=${forWine}`]);
  const { size } = await stat(target);
  if (size > MAX_BYTES) throw new Error(`${HELPER_FILE} is ${size} bytes; the limit is ${MAX_BYTES}.`);
  await writeFile(stamp, hash);
  return 'built';
}

/** Publishes a project for Windows in a scratch folder, so that builds can run side by side, and keeps one file. */
export async function publish(
  project: string,
  file: string,
  target: string,
  runtime = 'win-x64',
  more: string[] = [],
): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), 'ie-mode-dotnet-'));
  const draft = `${target}.${process.pid}.tmp`;
  try {
    const output = join(scratch, 'out');
    await dotnet(
      'publish',
      project,
      '-r',
      runtime,
      '--artifacts-path',
      scratch,
      '-o',
      output,
      '--disable-build-servers',
      ...more,
    );
    await mkdir(join(target, '..'), { recursive: true });
    await copyFile(join(output, file), draft);
    await rename(draft, target);
  } finally {
    await Promise.all([scratch, draft].map((path) => rm(path, { recursive: true, force: true })));
  }
}

/** Runs the .NET CLI and gives its output. A failure carries that output, since the compiler's errors are there. */
export async function dotnet(...args: string[]): Promise<string> {
  const env = { ...process.env, DOTNET_CLI_TELEMETRY_OPTOUT: '1', DOTNET_NOLOGO: '1', DOTNET_CLI_UI_LANGUAGE: 'en' };
  try {
    return (await promisify(execFile)('dotnet', args, { env })).stdout;
  } catch (error) {
    const { message, stdout = '' } = error as Error & { stdout?: string };
    throw new Error(`${message}\n${stdout}`, { cause: error });
  }
}

/** A hash of the names and contents of a folder's files, leaving out build output and the folders in `skip`. */
export async function hashSources(folder: string, skip: string[] = []): Promise<string> {
  const hash = createHash('sha256');
  for (const name of (await readdir(folder)).sort()) {
    if (['bin', 'obj', ...skip].includes(name)) continue;
    const path = join(folder, name);
    hash.update(`${name}\0`).update((await stat(path)).isDirectory() ? await hashSources(path) : await readFile(path));
  }
  return hash.digest('hex');
}

async function hasSdk(): Promise<boolean> {
  const sdks = await dotnet('--list-sdks').catch(() => '');
  return sdks.split('\n').some((line) => parseInt(line) >= 10);
}
