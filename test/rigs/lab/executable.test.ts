import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { buildExecutable } from '../../../build/package/executable.ts';
import { buildRelease, FILES } from '../../../build/package/release.ts';
import { version } from '../../../package.json';
import { startStandIn } from '../stand-in/index.ts';
import { cases, NEXT_VERSION } from './cases/executable.ts';
import { officePc, OTHER_SERVERS } from './cases/office-pc.ts';
import { builtProgram, CHECKOUT } from './support/lab.ts';
import { useLab } from './support/suite.ts';

const lab = useLab();
const programs = { EXECUTABLE: '', NEXT_EXECUTABLE: '', STAND_IN_DRIVER: '' };

async function buildNextVersion(folder: string) {
  const files = join(folder, 'files');
  cpSync(join(CHECKOUT, 'dist'), join(files, 'dist'), { recursive: true });
  const server = join(files, 'dist', 'lib', 'server');
  for (const part of readdirSync(server).map((name) => join(server, name)))
    writeFileSync(part, readFileSync(part, 'utf8').replaceAll(`"${version}"`, `"${NEXT_VERSION}"`));
  await buildExecutable(files, NEXT_VERSION, join(folder, FILES.executable));
  return join(folder, FILES.executable);
}

beforeAll(async () => {
  const { tempDir, windowsPath } = lab();
  // The release workflow names the files that it is about to publish.
  const { IE_MODE_LAB_RELEASE: given } = process.env;
  const release = given ? resolve(given) : tempDir();
  if (!given) await buildRelease(release);
  programs.EXECUTABLE = windowsPath(join(release, FILES.executable));
  programs.NEXT_EXECUTABLE = windowsPath(await buildNextVersion(tempDir()));
  programs.STAND_IN_DRIVER = windowsPath(await builtProgram('stand-in-driver', 'IEDriverServer.exe', 'win-x86'));
});

test.each(Object.keys(cases))('%s', { timeout: 400_000 }, async (name) => {
  const { onWine, paths, tempDir, windowsPath, runScript } = lab();
  const standIn = await startStandIn();
  onTestFinished(() => standIn.close());
  const env = { ...programs, STAND_IN_PORT: new URL(standIn.url).port };
  const context = JSON.stringify({ onWine, paths, dir: windowsPath(tempDir()) });
  const entry = new URL('cases/executable-main.ts', import.meta.url);
  const { stdout, stderr } = await runScript(entry, [name, context], { env, timeoutMs: 380_000 });
  expect(stdout, stderr).toMatch(/^case passed$/m);
  expect(standIn.violations).toEqual([]);
});

/** Starts a program with no arguments, in the console that Wine makes of the terminal that `script` gives it. */
function doubleClick(program: string, env: Record<string, string>) {
  // Through Node, because Wine sets the user's folders anew for a program that the host starts.
  const starter = `require('child_process').spawnSync(process.argv[1], { stdio: 'inherit', env: ${JSON.stringify(env)} })`;
  const words = lab().command(lab().paths.node, ['-e', starter, program], {}).flat();
  const line = words.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(' ');
  const terminal = spawn('script', ['--quiet', '--command', `stty cols 120 rows 100; ${line}`, '/dev/null']);
  const closed = once(terminal, 'exit');
  onTestFinished(() => void terminal.kill());
  let shown = '';
  terminal.stdout.setEncoding('utf8').on('data', (text) => (shown += text));
  // The console draws a space by moving the cursor.
  const screen = () => stripVTControlCharacters(shown.replace(/\[\d*C/g, '[m '));
  return {
    closed,
    screen,
    async answer(prompt: string, typed: string) {
      await expect.poll(screen, { timeout: 120_000 }).toContain(prompt);
      expect(terminal.exitCode).toBeNull();
      terminal.stdin.write(`${typed}\r`);
    },
  };
}

test.runIf(process.platform === 'linux')(
  'a double click checks the PC, asks before each step, keeps its window open, and can uninstall',
  { timeout: 400_000 },
  async () => {
    const { tempDir, windowsPath } = lab();
    const pc = officePc(tempDir(), windowsPath);

    const first = doubleClick(programs.EXECUTABLE, pc.env);
    await first.answer('Install it? (y/n)', '');
    expect(first.screen()).toMatch(/ok +helper /);
    await first.answer('Install it? (y/n)', 'y');
    await first.answer('Allow attaching? (y/n)', 'y');
    await first.answer('Add it to VS Code? (y/n)', 'n');
    await first.answer('Add it to Cursor? (y/n)', 'Y');
    await first.answer('Press Enter to close.', '');
    await first.closed;
    const { mcpServers } = JSON.parse(readFileSync(pc.cursor, 'utf8'));
    expect(mcpServers['ie-mode']).toEqual({ command: windowsPath(pc.installed), args: ['--allow-attach'] });
    expect([existsSync(pc.installed), existsSync(pc.vscode)]).toEqual([true, false]);
    const shortcut = join(pc.vscode, '../../../Microsoft/Windows/Start Menu/Programs/ie-mode-mcp console.lnk');
    for (const part of ['ie-mode-mcp.exe', 'console --open --allow-attach'])
      expect(readFileSync(shortcut, 'latin1').replaceAll('\0', '')).toContain(part);

    const second = doubleClick(windowsPath(pc.installed), pc.env);
    await second.answer('type "uninstall"', 'uninstall');
    await second.answer('Press Enter to close.', '');
    await second.closed;
    expect([existsSync(pc.installed), readFileSync(pc.cursor, 'utf8')]).toEqual([false, OTHER_SERVERS]);
    expect(existsSync(shortcut)).toBe(false);
  },
);
