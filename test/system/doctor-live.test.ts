import { readdirSync, readFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Report } from '../../src/selftest/report.ts';
import { SCENARIOS } from '../../src/selftest/scenarios/index.ts';
import { run } from '../setup/command.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { scratch } from '../support/server.ts';

test('doctor --live plays every scenario, goes on past a failure, and reports it with no personal data', async () => {
  const standIn = await startStandIn({ mode: 7 });
  onTestFinished(() => standIn.close());
  const message = `Cannot write C:\\Users\\Wang Fang\\a.png, said ${hostname()}`;
  standIn.inject({ kind: 'errorAsSuccess', command: ['screenshot', 'elementScreenshot'], message });
  const home = scratch();
  // A user's settings for their own application must not reach the scenarios.
  const env = { IE_MODE_HOME: home, IE_MODE_OUTPUT: 'json', IE_MODE_ALLOW_ORIGIN: 'http://erp.example' };
  const options = ['--engine', 'ie', '--webdriver-url', standIn.url, '--tools', 'core'];

  const { code, stdout, stderr } = await run(['doctor', '--live', '--modes', '7', ...options], { env });

  const file = join(home, 'reports', readdirSync(join(home, 'reports'))[0]!);
  const text = readFileSync(file, 'utf8');
  const report: Report = JSON.parse(text);
  expect(report).toMatchObject({ format: 1, passed: false, stopped: null, setting: { through_webdriver_url: true } });
  expect(report.results.map(({ ability }) => ability)).toEqual(SCENARIOS.map(({ ability }) => ability));
  expect(report.results.filter(({ outcome }) => outcome !== 'passed' && outcome !== 'skipped')).toMatchObject([
    { mode: 7, outcome: 'failed', message: expect.stringContaining('Cannot write <path>, said <name>') },
  ]);
  for (const secret of ['Wang', hostname(), tmpdir(), home]) expect(text).not.toContain(secret);

  expect(code).toBe(1);
  expect(stdout).toMatch(/^Ability +IE7\n[^]*^Report the document mode +pass\n[^]* FAIL\n[^]*^Choose a file +n\/a$/m);
  expect(stderr).toContain(`${SCENARIOS.length}/${SCENARIOS.length}  IE7`);
  expect(stderr).toContain(file);
  expect(standIn.commands.at(-1)?.method).toBe('DELETE');
  expect(standIn.violations).toEqual([]);
}, 900_000);
