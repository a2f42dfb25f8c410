// Starts the built server over stdio, with its own state folder and no way out of loopback.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';
import { Caller } from '../../src/selftest/caller.ts';
import { startSite } from '../../src/selftest/site.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { environmentAt, SERVER } from './launch.ts';

export { LOOPBACK_ONLY, SERVER } from './launch.ts';

const folders: string[] = [];
afterAll(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function scratch(prefix = 'ie-mode-test-') {
  folders.push(mkdtempSync(join(tmpdir(), prefix)));
  return folders.at(-1)!;
}

export function testEnvironment(extra = {}) {
  return environmentAt(scratch(), extra);
}

export function connect(
  args: string[] = [],
  { env = {}, cwd = undefined as string | undefined, client = undefined as any } = {},
) {
  return Caller.connect({ command: process.execPath, args: [SERVER, ...args], env: testEnvironment(env), cwd }, client);
}

/** A server that is closed when the test ends. */
export async function serverForTest(...given: Parameters<typeof connect>) {
  const caller = await connect(...given);
  onTestFinished(() => caller.close());
  return caller;
}

export async function siteForTest(mode = 11) {
  const site = await startSite(mode);
  onTestFinished(() => site.close());
  return site;
}

/** The IE engine, in front of a stand-in IEDriver. */
export async function ieForTest(mode: 5 | 7 | 8 | 9 | 10 | 11 = 11, args: string[] = []) {
  const standIn = await startStandIn({ mode });
  onTestFinished(() => standIn.close());
  const caller = await serverForTest(['--engine', 'ie', '--webdriver-url', standIn.url, ...args]);
  return { standIn, caller, site: await siteForTest(mode) };
}

export async function json(caller: Caller, name: string, args = {}) {
  return JSON.parse(await caller.call(name, args));
}
