// What is asked of the helper and of the disk, by environment_check and before a start.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { settingsFrom } from '../../src/cli/options.ts';
import * as rpc from '../../src/desktop/protocol.ts';
import { examineFile } from '../../src/engines/binaries.ts';
import { checkEnvironment } from '../../src/setup/environment.ts';
import { measure } from '../../src/setup/findings.ts';
import { refuseCertainBlocker } from '../../src/setup/preflight.ts';
import { fakeDesktop, NEVER } from '../desktop/fake-helper.ts';
import { scratch } from '../support/server.ts';
import { worded } from '../support/worded.ts';
import { DEBUGGABLE, HEALTHY, zones } from './windows.ts';

const CLASSIC_KEYS = ['platform', 'edge_path', 'driver_path', 'driver_resolution', 'desktop', 'requirements'];
const MIXED = zones([3, 3, 3, 0, 0]);
const ie = (given = {}) => settingsFrom({ engine: 'ie', ...given }, {});

function machine(facts: Partial<rpc.Facts> = {}, state: rpc.WireLockState['state'] = 'unlocked') {
  const { desktop, helper } = fakeDesktop();
  helper
    .on(rpc.LOCK_STATE, () => ({ state, sessionId: 1, connectionState: 0, winerror: null }))
    .on(rpc.FACTS, () => ({ ...HEALTHY, ...facts }))
    .on(rpc.ACQUIRE_MUTEX, () => ({ acquired: true }))
    .on(rpc.RELEASE_MUTEX, () => null)
    .on(rpc.SELF_TEST, () => ({ ok: true, checks: [] }));
  return { desktop, helper };
}

/** The headers of a Windows program for this machine type. */
function executable(folder: string, machineType: number): string {
  const header = Buffer.alloc(128);
  header.write('MZ');
  header.writeUInt32LE(64, 0x3c);
  header.write('PE', 64);
  header.writeUInt16LE(machineType, 68);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'IEDriverServer.exe'), header);
  return join(folder, 'IEDriverServer.exe');
}

afterEach(() => vi.unstubAllEnvs());

describe('environment_check', () => {
  test('adds the checks to the classic keys', async () => {
    const driverPath = executable(scratch(), 0x8664);
    const result: any = await checkEnvironment(ie({ driverPath }), machine({}, 'locked').desktop);
    expect(Object.keys(result)).toEqual([...CLASSIC_KEYS, 'engine', 'chromium', 'blocked', 'checks']);
    expect(result).toMatchObject({ blocked: true, driver_path: driverPath, desktop: { state: 'locked' } });
    const statuses = Object.fromEntries(result.checks.map(({ id, status }: any) => [id, status]));
    expect(statuses).toMatchObject({ desktop: 'blocker', driver: 'blocker', 'helper-self-test': 'ok' });
  });

  test('has only the classic keys under --compat, and shows no window', async () => {
    const { desktop, helper } = machine();
    expect(Object.keys(await checkEnvironment(ie({ compat: true }), desktop))).toEqual(CLASSIC_KEYS);
    expect(helper.paramsOf(rpc.SELF_TEST)).toEqual([]);
  });

  test('leaves the self-test out while another process has the desktop', async () => {
    const { desktop, helper } = machine();
    helper.on(rpc.ACQUIRE_MUTEX, () => ({ acquired: false }));
    expect(await measure(ie(), desktop, 60_000)).toMatchObject({
      helper: { selfTest: { skipped: expect.any(String) } },
    });
    expect(helper.paramsOf(rpc.SELF_TEST)).toEqual([]);
  });

  test('does not wait for a self-test that hangs', async () => {
    const { desktop, helper } = machine();
    helper.on(rpc.SELF_TEST, () => NEVER);
    expect(await measure(ie(), desktop, 1)).toMatchObject({ helper: { selfTest: { skipped: expect.any(String) } } });
  });

  test('finds the driver that Selenium Manager fetched earlier', async () => {
    const cache = scratch();
    const path = executable(join(cache, 'IEDriverServer', 'win32', '4.14.0'), 0x14c);
    vi.stubEnv('SE_CACHE_PATH', cache).stubEnv('PATH', '').stubEnv('SE_IEDRIVER', '');
    expect(await measure(ie(), machine().desktop, 60_000)).toMatchObject({
      driver: { path, bits: 32, verified: false },
    });
  });

  test.each([
    ['msedge.exe', 'warning', 'RemoteDebuggingAllowed is 0. '],
    ['chrome.exe', 'warning', 'DeveloperToolsAvailability is 2. '],
  ])('names the policy that forbids driving %s', async (browserPath, status, words) => {
    const edge = {
      machine: { remoteDebuggingAllowed: 0, developerToolsAvailability: 1 },
      user: { ...DEBUGGABLE, developerToolsAvailability: 2 },
    };
    const chrome = { machine: DEBUGGABLE, user: { remoteDebuggingAllowed: 1, developerToolsAvailability: 2 } };
    const check = async (facts: Partial<rpc.Facts>) => {
      const result: any = await checkEnvironment(ie({ engine: 'chromium', browserPath }), machine(facts).desktop);
      return result.checks.find(({ id }) => id === 'debugging-policy');
    };
    expect(await check({ debuggingPolicies: { edge, chrome } })).toMatchObject({
      status,
      found: expect.stringContaining(`By policy, ${words}`),
    });
    expect(await check({})).toMatchObject({ status: 'ok' });
  });
});

describe('before a start', () => {
  test.each<[string, Partial<rpc.Facts>, rpc.WireLockState['state'], string]>([
    ['locked', {}, 'locked', 'DESKTOP_LOCKED'],
    ['disconnected', {}, 'disconnected', 'DESKTOP_LOCKED'],
    ['Optional features', { ie11: { ...HEALTHY.ie11, iexplorePresent: false } }, 'unlocked', 'BINARY_NOT_FOUND'],
    ['--ignore-protected-mode', MIXED, 'unlocked', 'PROCESS_NOT_READY'],
  ])('a certain blocker is refused: %s', async (words, facts, state, code) => {
    const refusal = { code, sent: 'no', message: expect.stringContaining(words) };
    await expect(worded(refuseCertainBlocker(ie(), machine(facts, state).desktop))).rejects.toMatchObject(refusal);
  });

  test('a missing helper is refused with the way to get it', async () => {
    const refusal = { code: 'BINARY_NOT_FOUND', message: expect.stringMatching(/\.NET 10 SDK.*npm run build/) };
    const desktop = { ...machine().desktop, helperPresent: false };
    await expect(worded(refuseCertainBlocker(ie(), desktop))).rejects.toMatchObject(refusal);
  });

  test('warnings refuse nothing, and the slow self-test is not run', async () => {
    const { desktop, helper } = machine({ elevated: true, zoomFactor: 150_000, ...MIXED }, 'unknown');
    await refuseCertainBlocker(ie({ ignoreProtectedMode: true }), desktop);
    expect(helper.calls.map(({ name }) => name)).toEqual(['desktop/lockState', 'desktop/facts']);
  });

  test('facts that cannot be read refuse nothing', async () => {
    const { desktop, helper } = machine();
    helper.on(rpc.FACTS, () => Promise.reject(new Error('Access is denied.')));
    await expect(refuseCertainBlocker(ie(), desktop)).resolves.toBeUndefined();
  });

  test("this desktop's state is nothing to a Grid", async () => {
    const { desktop, helper } = machine({}, 'locked');
    await refuseCertainBlocker(ie({ webdriverUrl: 'http://127.0.0.1:4444' }), desktop);
    expect(helper.launches).toBe(0);
  });
});

test('a Windows program that ends before its last section is broken', async () => {
  const path = executable(scratch(), 0x14c);
  const headers = readFileSync(path);
  headers.writeUInt16LE(1, 70);
  headers.writeUInt32LE(100, 88 + 16);
  headers.writeUInt32LE(128, 88 + 20);
  const isBroken = async (bytes: number) => {
    writeFileSync(path, Buffer.concat([headers], bytes));
    return (await examineFile(path)).isBroken;
  };
  expect([await isBroken(228), await isBroken(227), await isBroken(66)]).toEqual([false, true, true]);
});
