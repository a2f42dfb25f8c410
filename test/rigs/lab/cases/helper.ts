import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import * as jsonRpc from 'vscode-jsonrpc/node';
import { openDesktop } from '../../../../src/desktop/desktop.ts';
import { HelperConnection } from '../../../../src/desktop/helper-client.ts';
import { launchHelper } from '../../../../src/desktop/helper-process.ts';
import * as rpc from '../../../../src/desktop/protocol.ts';
import { afterCase, until, type Cases } from '../support/case.ts';
import { desktopOf, helperOf, isRunning, start } from './programs.ts';
import { worded } from '../../../support/worded.ts';

const IDLE = ['-e', 'setTimeout(() => {}, 100_000)'];
const HELLO = { protocol: rpc.PROTOCOL_VERSION };
const FILETIME_OF_1970 = 116_444_736_000_000_000n;

export const cases: Cases = {
  async 'a second process is refused the desktop at once, and gets it afterwards'(context) {
    const [first, second] = [desktopOf(context), desktopOf(context)];
    await second.lockState();
    await first.exclusively(async () => {
      const started = Date.now();
      await assert.rejects(second.exclusively(assert.fail), { code: 'DESKTOP_BUSY' });
      assert.ok(Date.now() - started < 2000);
      assert.equal(await first.exclusively(async () => 'nested'), 'nested');
      await assert.rejects(second.exclusively(assert.fail), { code: 'DESKTOP_BUSY' });
    });
    assert.equal(await second.exclusively(async () => 'mine'), 'mine');
  },

  async 'the mutex has the name that the Python server uses'(context) {
    const env = { IE_MODE_HELPER_SAMPLE_MUTEX: 'Local\\ie-mode-mcp-desktop-v1' };
    await start(context.paths.helper, ['sample', 'idle'], env).line('ready');
    await assert.rejects(desktopOf(context).exclusively(assert.fail), { code: 'DESKTOP_BUSY' });
  },

  async 'a killed holder frees the mutex, even while another process has it open'(context) {
    const [holder, next] = [helperOf(context), helperOf(context)];
    const { pid } = await holder.call(rpc.HANDSHAKE, HELLO);
    assert.equal((await holder.call(rpc.ACQUIRE_MUTEX, {})).acquired, true);
    const onlooker = start(context.paths.edge, ['--open-mutex=Local\\ie-mode-mcp-desktop-v1']);
    await onlooker.line('opened');
    process.kill(pid);
    await until('the holder to die', () => !isRunning(pid));
    assert.deepEqual(await next.call(rpc.ACQUIRE_MUTEX, {}), { acquired: true });
  },

  async 'a helper that is killed fails the call in flight, and the next call starts another'(context) {
    const helper = helperOf(context);
    const { pid } = await helper.call(rpc.HANDSHAKE, HELLO);
    const probe = await helper.call(rpc.IDENTIFY, { pid: start(context.paths.node, IDLE).pid });
    assert.equal(probe.state, 'alive');
    const slow = helper.call(rpc.ASK_TO_CLOSE, { identity: probe.identity, waitMs: 10_000 });
    // This one is answered while the slow one waits.
    await helper.call(rpc.LOCK_STATE, {});
    process.kill(pid);
    await assert.rejects(worded(slow), { code: 'PROCESS_NOT_READY', message: /stopped during process\/askToClose/ });
    assert.notEqual((await helper.call(rpc.HANDSHAKE, HELLO)).pid, pid);
  },

  async 'the helper exits when its input closes'({ paths }) {
    const { child } = start(paths.helper, ['serve']);
    child.stdin!.end();
    assert.deepEqual(await once(child, 'exit'), [0, null]);
  },

  async 'the helper works for no client of another version'({ paths }) {
    const helper = new HelperConnection(launchHelper(paths.helper), jsonRpc);
    afterCase(() => helper.stop({ is: 'helperClosed' }));
    assert.equal((await helper.call(rpc.HANDSHAKE, { protocol: 999 })).protocol, rpc.PROTOCOL_VERSION);
    await assert.rejects(worded(helper.call(rpc.ACQUIRE_MUTEX, {})), { code: 'INTERNAL', message: /handshake/ });
  },

  async 'a missing helper says how to get it, and a broken one says that it failed'({ dir, paths }) {
    const missing = openDesktop({ home: dir, helperPath: join(dir, 'ie-mode-helper.exe') });
    assert.deepEqual([missing.supported, missing.helperPresent], [true, false]);
    await assert.rejects(worded(missing.facts()), { code: 'BINARY_NOT_FOUND', message: /\.NET 10 SDK/ });
    await assert.rejects(openDesktop({ home: dir, helperPath: paths.node }).facts(), { code: 'PROCESS_NOT_READY' });
  },

  async 'a process is terminated only under its exact identity'(context) {
    const helper = helperOf(context);
    const { pid, child } = start(context.paths.node, IDLE);
    const probe = await helper.call(rpc.IDENTIFY, { pid });
    assert.equal(probe.state, 'alive');
    const { identity } = probe;
    assert.equal(identity.path, context.paths.node.toLowerCase());
    const createdMs = Number((BigInt(identity.created) - FILETIME_OF_1970) / 10_000n);
    assert.ok(Math.abs(Date.now() - createdMs) < 60_000);

    const terminate = (changes: Partial<rpc.WireIdentity>) =>
      helper.call(rpc.TERMINATE, { identity: { ...identity, ...changes }, waitMs: 5000 });
    assert.equal(await terminate({ created: String(BigInt(identity.created) + 1n) }), 'gone');
    assert.equal(await terminate({ path: 'c:\\other.exe' }), 'unknown');
    assert.ok(isRunning(pid));
    const exited = once(child, 'exit');
    assert.equal(await terminate({}), 'ended');
    assert.deepEqual(await exited, [1, null]);
    assert.equal((await helper.call(rpc.IDENTIFY, { pid })).state, 'gone');
    assert.equal((await helper.call(rpc.IDENTIFY, { pid: 0xffff_fff0 })).state, 'gone');
  },

  async 'the lock state is measured, or the failure is named'(context) {
    const found = await desktopOf(context).lockState();
    assert.deepEqual(
      Object.keys(found),
      context.onWine ? ['state', 'winerror'] : ['state', 'session_id', 'connection_state'],
    );
  },

  async 'the facts describe this system'(context) {
    const facts = await desktopOf(context).facts();
    assert.match(facts.windows.version, /^10\.0\.\d+$/);
    assert.equal(facts.windows.wine !== null, context.onWine);
    assert.equal(typeof facts.elevated, 'boolean');
    assert.equal(facts.ie11.mshtmlPresent, true);
    assert.deepEqual(
      facts.protectedMode.map(({ zone }) => zone),
      [0, 1, 2, 3, 4],
    );
    assert.ok(facts.displayScales.length > 0 && facts.displayScales.every((scale) => scale >= 100));
  },

  async 'the self-test passes over RPC'(context) {
    const { ok, checks } = await desktopOf(context).selfTest();
    assert.ok(ok, JSON.stringify(checks));
    const unavailable = checks.filter(({ status }) => status === 'unavailable').map(({ name }) => name);
    assert.deepEqual(unavailable, context.onWine ? ['lock state', 'UI Automation'] : []);
  },
};
