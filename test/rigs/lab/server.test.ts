import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startStandIn } from '../stand-in/index.ts';
import { cases } from './cases/server.ts';
import { builtProgram } from './support/lab.ts';
import { useLab } from './support/suite.ts';

const lab = useLab();
let driver: string;

beforeAll(async () => {
  driver = await builtProgram('stand-in-driver', 'IEDriverServer.exe', 'win-x86');
});

test.each(Object.keys(cases))('%s', { timeout: 300_000 }, async (name) => {
  const { onWine, paths, tempDir, windowsPath, runScript } = lab();
  const standIn = await startStandIn();
  onTestFinished(() => standIn.close());
  const env = { STAND_IN_DRIVER: windowsPath(driver), STAND_IN_PORT: new URL(standIn.url).port };
  const context = JSON.stringify({ onWine, paths, dir: windowsPath(tempDir()) });
  const entry = new URL('cases/server-main.ts', import.meta.url);
  const { stdout, stderr } = await runScript(entry, [name, context], { env, timeoutMs: 280_000 });
  expect(stdout, stderr).toMatch(/^case passed$/m);
  expect(standIn.violations).toEqual([]);
});
