// The registry with the real helper and the real IEDriverServer.exe, which starts the stand-in Edge.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Desktop } from '../../../../src/desktop/desktop.ts';
import { IDENTIFY } from '../../../../src/desktop/protocol.ts';
import { formatRecord, parseRecord, type SessionRecord } from '../../../../src/desktop/record.ts';
import type { CaseContext, Cases } from '../support/case.ts';
import { desktopOf, helperOf, isRunning, start, startDriver } from './programs.ts';

async function onlyRow(desktop: Desktop): Promise<any> {
  const { sessions } = await desktop.listSessions();
  assert.equal(sessions.length, 1);
  return sessions[0];
}

/** Hands a record to a real process and kills that, which leaves what a crashed server leaves. */
async function orphan(context: CaseContext, id: string, edit = (record: SessionRecord) => record): Promise<void> {
  const server = start(context.paths.node, ['-e', 'setTimeout(() => {}, 100_000)']);
  const probe = await helperOf(context).call(IDENTIFY, { pid: server.pid });
  assert.equal(probe.state, 'alive');
  const file = join(context.dir, 'sessions', `${id}.json`);
  const owner = { ...probe.identity, created: BigInt(probe.identity.created) };
  writeFileSync(file, formatRecord(edit({ ...parseRecord(readFileSync(file, 'utf8'))!, owner })));
  await server.kill();
}

export const cases: Cases = {
  async 'the real driver answers, and starts Edge on a profile in its private folder'(context) {
    const driver = await startDriver(context);
    assert.equal((await driver.send('GET', '/status')).ready, true);
    const { args, profile } = await driver.launchEdge();
    assert.ok(args.includes('--ie-mode-force') && args.includes(`--user-data-dir=${profile}`), args.join(' '));
  },

  async 'a live session is listed and never cleaned; its record goes only after its driver'(context) {
    const desktop = desktopOf(context);
    const driver = await startDriver(context);
    const { id, release } = await desktop.registerDriver(driver.pid, driver.tempDir);
    const row = await onlyRow(desktop);
    assert.deepEqual(
      [row.session_id, row.state, row.owner.pid, row.driver.path],
      [id, 'active', process.pid, context.paths.driver.toLowerCase()],
    );
    assert.ok(row.driver.created > 2n ** 53n);
    await assert.rejects(desktop.cleanupSession(id, false), { code: 'POLICY' });
    await release();
    assert.ok(isRunning(driver.pid));
    assert.equal((await onlyRow(desktop)).state, 'active');
    await driver.kill();
    await release();
    assert.deepEqual(readdirSync(join(context.dir, 'sessions')), []);
  },

  async 'an orphaned driver is terminated, its Edge closed and its profile deleted, and no other Edge'(context) {
    const desktop = desktopOf(context);
    const [driver, neighbour] = [await startDriver(context), await startDriver(context)];
    const { id } = await desktop.registerDriver(driver.pid, driver.tempDir);
    const [edge, otherEdge] = [await driver.launchEdge(), await neighbour.launchEdge()];
    await orphan(context, id);
    assert.equal((await onlyRow(desktop)).state, 'orphaned_driver');

    assert.deepEqual(await desktop.cleanupSession(id, true), {
      session_id: id,
      dry_run: true,
      action: 'terminate_owned_driver',
      edge_to_close: [edge.pid],
    });
    assert.ok(isRunning(driver.pid) && isRunning(edge.pid));

    const result: any = await desktop.cleanupSession(id, false);
    assert.deepEqual([result.cleaned, result.driver_terminated, result.closed_edge], [true, true, [edge.pid]]);
    assert.deepEqual([isRunning(driver.pid), isRunning(edge.pid), existsSync(edge.profile)], [false, false, false]);
    assert.ok(isRunning(otherEdge.pid) && existsSync(otherEdge.profile));
    assert.deepEqual((await desktop.listSessions()).sessions, []);
  },

  async 'a reused PID is not killed'(context) {
    const desktop = desktopOf(context);
    const driver = await startDriver(context);
    const { id } = await desktop.registerDriver(driver.pid, driver.tempDir);
    // One tick earlier, which a double cannot tell from the real time.
    await orphan(context, id, (record) => ({
      ...record,
      driver: { ...record.driver, created: record.driver.created - 1n },
    }));
    assert.equal((await onlyRow(desktop)).state, 'finished');
    const result: any = await desktop.cleanupSession(id, false);
    assert.deepEqual([result.cleaned, result.driver_terminated], [true, false]);
    assert.ok(isRunning(driver.pid));
  },

  async 'an Edge that will not close is listed, and keeps its life and its profile'(context) {
    const desktop = desktopOf(context);
    const driver = await startDriver(context, { STAND_IN_STAYS: '1' });
    const { release } = await desktop.registerDriver(driver.pid, driver.tempDir);
    const edge = await driver.launchEdge();
    await driver.kill();
    await release();
    const row = await onlyRow(desktop);
    assert.deepEqual([row.state, row.surviving_edge], ['finished', [edge.pid]]);
    assert.ok(isRunning(edge.pid) && existsSync(edge.profile));
  },

  async 'a driver under another name is not registered'(context) {
    await assert.rejects(desktopOf(context).registerDriver(process.pid, context.dir), { code: 'BINARY_NOT_FOUND' });
  },
};
