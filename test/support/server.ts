// Starts the built server over stdio, with its own state folder and no way out of loopback.
import { onTestFinished } from 'vitest';
import type { TIMES } from '../../src/common/times.ts';
import { Caller } from '../../src/selftest/caller.ts';
import { startSite } from '../../src/selftest/site.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { environmentAt, SERVER } from './launch.ts';
import { scratch } from './scratch.ts';

export { LOOPBACK_ONLY, SERVER } from './launch.ts';
export { scratch };

type Times = Partial<typeof TIMES>;

/** The variable that gives a server other times than its own, so that a test of a time-out need not wait for it. */
export const withTimes = (times: Times) => ({ IE_MODE_TEST_TIMES: JSON.stringify(times) });

export function testEnvironment(extra = {}) {
  return environmentAt(scratch(), extra);
}

export function connect(
  args: string[] = [],
  { env = {}, cwd = undefined as string | undefined, client = undefined as any, times = {} as Times } = {},
) {
  return Caller.connect(
    { command: process.execPath, args: [SERVER, ...args], env: testEnvironment({ ...withTimes(times), ...env }), cwd },
    client,
  );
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
export async function ieForTest(mode: 5 | 7 | 8 | 9 | 10 | 11 = 11, args: string[] = [], times: Times = {}) {
  const standIn = await startStandIn({ mode });
  onTestFinished(() => standIn.close());
  const caller = await serverForTest(['--engine', 'ie', '--webdriver-url', standIn.url, ...args], { times });
  return { standIn, caller, site: await siteForTest(mode) };
}

export async function json(caller: Caller, name: string, args = {}) {
  return JSON.parse(await caller.call(name, args));
}
