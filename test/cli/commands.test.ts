import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { version } from '../../package.json';
import { run } from '../setup/command.ts';
import { scratchPc } from '../setup/pc.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { scratch, SERVER, siteForTest } from '../support/server.ts';

async function standInForTest() {
  const standIn = await startStandIn();
  onTestFinished(() => standIn.close());
  return { standIn, options: ['--engine', 'ie', '--webdriver-url', standIn.url] };
}

test.each([
  [['setup'], /Usage: ie-mode-mcp setup/],
  [['setup', 'config', '--format', 'yaml'], /json, toml/],
  [['doctor', '--modes', '7'], /only with --live/],
  [['doctor', '--live', '--modes', '7'], /only with --engine ie/],
  [['doctor', '--live', '--engine', 'ie', '--modes', '6'], /5,7,8,9,10,11/],
])('%j is bad usage', async (args, words) => {
  expect(await run(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(words) });
});

describe('doctor', () => {
  test('names a blocker with its fix, and exits with 1', async () => {
    const { code, stdout } = await run(['--browser-path', join(scratch(), 'none'), 'doctor']);
    expect(stdout).toMatch(/^BLOCKER +browser +--browser-path names[^]*Fix: Correct it/m);
    expect(code).toBe(1);
  });

  test('asks a WebDriver URL for its status, and starts no session', async () => {
    const { standIn, options } = await standInForTest();
    const reached = await run(['doctor', '--json', ...options]);
    const checks = [{ id: 'node' }, { id: 'webdriver-url', status: 'ok' }, { id: 'windows', status: 'not-measured' }];
    expect(JSON.parse(reached.stdout)).toMatchObject({ version, blocked: false, checks });
    expect([reached.code, standIn.commands]).toEqual([0, []]);

    await standIn.close();
    const withPassword = standIn.url.replace('//', '//li:hunter2@');
    const lost = await run(['doctor', '--json', '--webdriver-url', withPassword]);
    expect([lost.code, JSON.parse(lost.stdout).checks[1].status]).toEqual([1, 'blocker']);
    expect(lost.stdout).not.toContain('hunter2');
  });

  test('--live stops at a blocker, and its report holds no path', async () => {
    const folder = scratch('private-');
    const file = join(folder, 'report.json');
    const { code, stdout } = await run(['doctor', '--live', '--report', file, '--browser-path', join(folder, 'none')]);
    expect([code, stdout]).toEqual([1, expect.stringContaining('Stopped early. --browser-path names')]);
    const report = readFileSync(file, 'utf8');
    expect(JSON.parse(report)).toMatchObject({ passed: false, stopped: expect.stringContaining('names <path>') });
    expect(report).not.toContain('private-');
  });

  test('--live stops with the cause when the browser cannot start', async () => {
    const { standIn, options } = await standInForTest();
    standIn.inject({ kind: 'launchError', error: 'protectedMode', times: Infinity });
    const { code, stdout } = await run(['doctor', '--live', '--json', ...options]);
    const { stopped, results } = JSON.parse(stdout);
    expect([code, stopped]).toEqual([1, expect.stringContaining('Protected Mode differs')]);
    expect(new Set(results.map(({ outcome }: any) => outcome))).toEqual(new Set(['not-run', 'skipped']));
    expect(standIn.commands.filter(({ name }) => name === 'newSession')).toHaveLength(1);
  });
});

describe('setup', () => {
  test('config holds the options given, with paths that work from any folder', async () => {
    const cwd = realpathSync(scratch());
    const options = ['--read-only', '--files-from', '.', '--allow-origin', 'http://a', '--allow-origin', 'http://b'];
    const { stdout } = await run(['config', ...options], { bin: 'setup', cwd });
    const args = [
      SERVER,
      '--allow-origin',
      'http://a',
      '--allow-origin',
      'http://b',
      '--read-only',
      '--files-from',
      cwd,
    ];
    expect(JSON.parse(stdout)).toEqual({ mcpServers: { 'ie-mode': { command: process.execPath, args } } });
  });

  test("config as TOML escapes backslashes, and leaves a Grid's paths alone", async () => {
    const options = ['--edge-path', 'C:\\Edge\\msedge.exe', '--webdriver-url', 'http://desk1:4444'];
    const { stdout } = await run(['setup', 'config', '--format', 'toml', ...options]);
    expect(stdout.trimEnd().split('\n')).toEqual([
      '[mcp_servers.ie-mode]',
      `command = ${JSON.stringify(process.execPath)}`,
      `args = [${JSON.stringify(SERVER)}, "--edge-path", "C:\\\\Edge\\\\msedge.exe", "--webdriver-url", "http://desk1:4444"]`,
      expect.stringMatching(/^env_vars = \["IE_MODE_HOME", .*"DISPLAY", .*"\]$/),
      'tool_timeout_sec = 300',
    ]);
  });

  test('check talks to a server that has those options', async () => {
    const { code, stdout } = await run(['setup', 'check', '--compat']);
    const config = { command: process.execPath, args: [SERVER, '--compat'] };
    expect(JSON.parse(stdout)).toMatchObject({ mcp_connected: true, tool_count: 32, config, browser_started: false });
    expect(code).toBe(0);
  });

  test('doctor exits with 0 whatever it finds', async () => {
    const { code, stdout } = await run(['setup', 'doctor', '--browser-path', join(scratch(), 'none')], {
      env: scratchPc().env,
    });
    expect(JSON.parse(stdout)).toMatchObject({ version, blocked: true, node: process.execPath, codex_cli: null });
    expect(code).toBe(0);
  });
});

describe('probe', () => {
  test('with no URL it prints the environment', async () => {
    const { code, stdout } = await run(['--compat'], { bin: 'probe' });
    expect([code, JSON.parse(stdout).requirements.length]).toEqual([0, 4]);
  });

  test('it exits with 1 when the start fails', async () => {
    expect(await run(['probe', '--compat', 'erp'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('http://'),
    });
  });

  test.each([
    ['\nQ\n\n', 2, 0],
    ['', 1, 1],
  ])('given %j it prints %i snapshots, closes the browser and exits with %i', async (input, snapshots, exit) => {
    const { standIn, options } = await standInForTest();
    const url = (await siteForTest()).page('<button>Go</button>');
    const { code, stdout } = await run(['probe', url, ...options], { input });
    expect(stdout.match(/button Go/g)).toHaveLength(snapshots);
    expect([code, standIn.commands.at(-1)?.method]).toEqual([exit, 'DELETE']);
  });
});
