import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as rpc from '../../src/desktop/protocol.ts';
import { formatRecord, type Identity } from '../../src/desktop/record.ts';
import { fakeDesktop, NEVER } from './fake-helper.ts';

const ID = '0f8fad5b-d9cb-469f-a165-70867728950e';
const PROFILE = 'IEDriver-7c9e6679-7425-40de-944b-e07fc1f90ae7';
const OWNER = { pid: process.pid, created: 134_063_999_991_234_567n, path: 'c:\\node\\node.exe' };
const DRIVER = { pid: process.pid + 4, created: 134_064_000_007_654_321n, path: 'c:\\tools\\iedriverserver.exe' };
const EDGE = { pid: 900, created: DRIVER.created + 1n, path: 'c:\\edge\\msedge.exe' };

const wire = (identity: Identity) => ({ ...identity, created: String(identity.created) });
const PROBES = {
  alive: (identity: Identity) => ({ state: 'alive', identity: wire(identity) }),
  reused: (identity: Identity) => PROBES.alive({ ...identity, created: identity.created + 1n }),
  renamed: (identity: Identity) => PROBES.alive({ ...identity, path: 'c:\\old.exe' }),
  gone: () => ({ state: 'gone' }),
  unknown: () => ({ state: 'unknown', winerror: 5 }),
} as Record<string, any>;

function setUp(owner: string, driver: string, { classic = false } = {}) {
  const { desktop, helper, home } = fakeDesktop();
  const states = { owner, driver };
  const tempDir = join(home, 'my temp');
  const folder = join(home, 'sessions');
  const file = join(folder, `${ID}.json`);
  const edges: rpc.FoundProcess[] = [];
  helper
    .on(rpc.IDENTIFY, ({ pid }) => (pid === OWNER.pid ? PROBES[states.owner](OWNER) : PROBES[states.driver](DRIVER)))
    .on(rpc.FIND_PROCESSES, () => edges)
    .on(rpc.TERMINATE, () => 'ended' as const)
    .on(rpc.ASK_TO_CLOSE, () => 'ended' as const);
  mkdirSync(folder);
  mkdirSync(join(tempDir, PROFILE), { recursive: true });
  const extras = classic ? {} : { format_version: 1n, temp_dir: tempDir };
  writeFileSync(file, formatRecord({ session_id: ID, owner: OWNER, driver: DRIVER, ...extras }));
  const addEdge = (changes: Partial<rpc.FoundProcess> = {}) => {
    const commandLine = `msedge.exe --ie-mode-force --user-data-dir=${tempDir.toUpperCase()}\\${PROFILE} --no-first-run`;
    edges.push({ identity: wire(EDGE), parentPid: DRIVER.pid, commandLine, ...changes });
  };
  return { desktop, helper, states, folder, file, tempDir, addEdge, profile: join(tempDir, PROFILE) };
}

describe('listing', () => {
  test.each([
    ['alive', 'alive', 'active', 'alive', 'alive'],
    ['gone', 'alive', 'orphaned_driver', 'gone', 'alive'],
    ['reused', 'alive', 'orphaned_driver', 'gone', 'alive'],
    ['alive', 'reused', 'finished', 'alive', 'gone'],
    ['unknown', 'gone', 'unknown', 'unknown', 'gone'],
    ['renamed', 'alive', 'unknown', 'unknown', 'alive'],
  ])('owner %s and driver %s is %s', async (owner, driver, state, owner_state, driver_state) => {
    const { sessions } = await setUp(owner, driver, { classic: true }).desktop.listSessions();
    expect(sessions).toEqual([{ session_id: ID, owner: OWNER, driver: DRIVER, state, owner_state, driver_state }]);
  });

  test('shows broken and misnamed files as invalid, in name order, and skips drafts', async () => {
    const { desktop, folder, file } = setUp('alive', 'alive');
    writeFileSync(join(folder, 'copy.json'), readFileSync(file));
    writeFileSync(join(folder, '0.json'), '{');
    writeFileSync(join(folder, 'draft.tmp'), '');
    expect((await desktop.listSessions()).sessions).toMatchObject([
      { record: '0.json', state: 'invalid' },
      { session_id: ID, format_version: 1n },
      { record: 'copy.json', state: 'invalid' },
    ]);
  });

  test('is empty before any record was written', async () => {
    expect(await fakeDesktop().desktop.listSessions()).toMatchObject({ supported: true, sessions: [] });
  });
});

describe('cleaning up', () => {
  test.each([
    ['alive', 'alive'],
    ['alive', 'gone'],
    ['unknown', 'alive'],
    ['renamed', 'alive'],
    ['gone', 'unknown'],
  ])('owner %s and driver %s is refused, in a dry run too', async (owner, driver) => {
    const { desktop, helper, file } = setUp(owner, driver);
    for (const dryRun of [true, false]) {
      await expect(desktop.cleanupSession(ID, dryRun)).rejects.toMatchObject({ code: 'POLICY' });
    }
    expect([helper.paramsOf(rpc.TERMINATE), existsSync(file)]).toEqual([[], true]);
  });

  test.each([ID.toUpperCase(), `../sessions/${ID}`, ID.replace('0f', '1f')])('the id %s is refused', async (id) => {
    await expect(setUp('gone', 'alive').desktop.cleanupSession(id, false)).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
    });
  });

  test.each([
    ['alive', 'terminate_owned_driver'],
    ['gone', 'remove_finished_record'],
  ])('a dry run with the driver %s changes nothing', async (driver, action) => {
    const { desktop, helper, file, profile } = setUp('gone', driver);
    expect(await desktop.cleanupSession(ID, true)).toEqual({ session_id: ID, dry_run: true, action });
    expect([helper.paramsOf(rpc.TERMINATE), existsSync(file), existsSync(profile)]).toEqual([[], true, true]);
  });

  test("a classic record's driver is terminated by its exact identity, and Edge is not looked for", async () => {
    const { desktop, helper, file } = setUp('gone', 'alive', { classic: true });
    const result = await desktop.cleanupSession(ID, false);
    expect(result).toEqual({ session_id: ID, cleaned: true, driver_terminated: true });
    expect(helper.paramsOf(rpc.TERMINATE)).toEqual([{ identity: wire(DRIVER), waitMs: 5000 }]);
    expect([helper.paramsOf(rpc.FIND_PROCESSES), existsSync(file)]).toEqual([[], false]);
  });

  test.each(['running', 'unknown'] as const)('an exit that is %s keeps the record', async (ending) => {
    const { desktop, helper, file } = setUp('gone', 'alive');
    helper.on(rpc.TERMINATE, () => ending);
    await expect(desktop.cleanupSession(ID, false)).rejects.toMatchObject({
      code: 'TIMEOUT',
      outcome: { is: 'driverExitUnconfirmed' },
    });
    expect(existsSync(file)).toBe(true);
  });
});

describe('an Edge that outlives its driver', () => {
  test('is asked to close, and only its profile is deleted', async () => {
    const { desktop, helper, addEdge, tempDir } = setUp('gone', 'gone');
    addEdge();
    mkdirSync(join(tempDir, 'IEDriver-notes'));
    expect(await desktop.cleanupSession(ID, false)).toMatchObject({ cleaned: true, closed_edge: [EDGE.pid] });
    expect([helper.paramsOf(rpc.TERMINATE), readdirSync(tempDir)]).toEqual([[], ['IEDriver-notes']]);
  });

  test.each<[string, Partial<rpc.FoundProcess>]>([
    ['has another parent', { parentPid: 1 }],
    ['is older than the driver', { identity: wire({ ...EDGE, created: DRIVER.created - 1n }) }],
  ])('is only listed if it %s', async (_name, changes) => {
    const { desktop, helper, addEdge, profile, file } = setUp('gone', 'gone');
    addEdge(changes);
    expect(await desktop.cleanupSession(ID, false)).toMatchObject({ cleaned: false, surviving_edge: [EDGE.pid] });
    expect([helper.paramsOf(rpc.ASK_TO_CLOSE), existsSync(profile), existsSync(file)]).toEqual([[], true, true]);
  });

  test('is not confused with another profile, a URL or a child process', async () => {
    const { desktop, helper, addEdge, tempDir } = setUp('gone', 'gone');
    addEdge({ commandLine: 'msedge.exe' });
    addEdge({ commandLine: null });
    addEdge({ commandLine: `msedge.exe --user-data-dir=${tempDir}2\\${PROFILE}` });
    addEdge({ commandLine: `msedge.exe http://erp.example/?--user-data-dir=${tempDir}\\${PROFILE}` });
    addEdge({ commandLine: `msedge.exe --type=gpu-process --user-data-dir="${tempDir}\\${PROFILE}"` });
    expect(await desktop.cleanupSession(ID, false)).toMatchObject({ cleaned: true });
    expect(helper.paramsOf(rpc.ASK_TO_CLOSE)).toEqual([]);
  });
});

describe('a registration', () => {
  test('writes the classic record with our keys at the top level', async () => {
    const { desktop, folder, tempDir } = setUp('alive', 'alive');
    const { id } = await desktop.registerDriver(DRIVER.pid, tempDir);
    expect(readFileSync(join(folder, `${id}.json`), 'utf8')).toBe(
      `{"session_id":"${id}",` +
        `"owner":{"pid":${OWNER.pid},"created":134063999991234567,"path":"c:\\\\node\\\\node.exe"},` +
        `"driver":{"pid":${DRIVER.pid},"created":134064000007654321,"path":"c:\\\\tools\\\\iedriverserver.exe"},` +
        `"format_version":1,"temp_dir":${JSON.stringify(tempDir)}}`,
    );
    expect(readdirSync(folder)).toHaveLength(2);
  });

  test('fails for a driver that has exited', async () => {
    const { desktop, tempDir } = setUp('alive', 'gone');
    await expect(desktop.registerDriver(DRIVER.pid, tempDir)).rejects.toMatchObject({ code: 'PROCESS_NOT_READY' });
  });

  test.each([
    ['gone', false],
    ['alive', true],
    ['unknown', true],
  ])('released with the driver %s: record kept is %s', async (driver, kept) => {
    const { desktop, states, folder, tempDir, profile } = setUp('alive', 'alive');
    const { id, release } = await desktop.registerDriver(DRIVER.pid, tempDir);
    states.driver = driver;
    await release();
    expect([existsSync(join(folder, `${id}.json`)), existsSync(profile)]).toEqual([kept, kept]);
  });

  test('keeps its record when the helper dies during the release', async () => {
    const { desktop, helper, folder, tempDir } = setUp('alive', 'alive');
    const { id, release } = await desktop.registerDriver(DRIVER.pid, tempDir);
    helper.on(rpc.IDENTIFY, () => (helper.crash(), NEVER));
    await release();
    expect(existsSync(join(folder, `${id}.json`))).toBe(true);
  });
});
