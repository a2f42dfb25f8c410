// What needs the person or the desktop in IE mode: the real session, between the stand-in IEDriver and a fake helper.
import { realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { buildPageAgent } from '../../build/page-agent.ts';
import { settingsFrom } from '../../src/cli/options.ts';
import { assembleDesktop } from '../../src/desktop/desktop.ts';
import * as rpc from '../../src/desktop/protocol.ts';
import { startSite } from '../../src/selftest/site.ts';
import { Session } from '../../src/browser/session.ts';
import { FakeHelper } from '../desktop/fake-helper.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { callerOf } from '../support/in-process.ts';
import { scratch } from '../support/server.ts';

const output = realpathSync(scratch());
const helper = new FakeHelper();
let standIn, site, session;
let open: any[] = [];
let handles = 0;

const caller = callerOf(() => session);

function window(className, controls: [number, number, string, number, string | null][]) {
  const handle = ++handles;
  const common = { style: 0, enabled: true };
  return {
    ...{ handle, className, pid: 5, ownProcess: true, title: '', responding: true, elements: null, ...common },
    owner: { className: 'IEFrame', enabled: false },
    controls: controls.map(([own, parent, className, id, text]) => ({
      ...{ handle: own, parent: parent || handle, className, id, text, password: false, ...common },
    })),
  };
}

const saveAs = () =>
  window('#32770', [
    [103, 111, 'Edit', 1001, 'export.xls'],
    [101, 0, 'Button', 1, '保存(&S)'],
    [102, 0, 'Button', 2, '取消'],
    [110, 0, 'FloatNotifySink', 0, null],
    [111, 110, 'ComboBox', 0, null],
  ]);

async function answerSaveAs(name, button = 'accept') {
  open = [saveAs()];
  const dialog = /^dialog (d\d+)/.exec(await caller.call('browser_dialog'))![1];
  return caller.call('browser_dialog', { dialog, value: join(output, name), button });
}

const count = (method) => helper.paramsOf(method).length;

beforeAll(async () => {
  vi.stubGlobal('PAGE_AGENT_SOURCE', buildPageAgent());
  [standIn, site] = await Promise.all([startStandIn(), startSite(11)]);
  const home = scratch();
  helper
    .on(rpc.ACQUIRE_MUTEX, () => ({ acquired: true }))
    .on(rpc.RELEASE_MUTEX, () => null)
    .on(rpc.LIST_DIALOGS, () => open)
    .on(rpc.SET_FIELD, ({ value }) => ((open[0].controls[0].text = value), { outcome: 'done' as const, matches: true }))
    .on(rpc.PRESS_BUTTON, () => (open.shift(), { outcome: 'done' as const, closed: true }));
  const desktop = assembleDesktop(home, { supported: true, helperPresent: true, launch: helper.launch });
  const given = { engine: 'ie', webdriverUrl: standIn.url, outputDir: output };
  session = new Session(settingsFrom(given, { IE_MODE_HOME: home }), desktop);
  await caller.call('browser_start', { url: site.page('Orders') });
  // As if the server had started this browser on its own desktop.
  const { engine } = session.browser;
  const { dialogs } = engine.parts;
  const ofDriver = dialogs.current.bind(dialogs);
  engine.driverPid = 7;
  dialogs.current = async (deadline) => {
    const [top] = await desktop.dialogs(7);
    return top ? { text: top.text, kind: top.kind } : ofDriver(deadline);
  };
});

afterAll(async () => {
  await session.close();
  session.desktop.close();
  await Promise.all([standIn.close(), site.close()]);
});

beforeEach(() => {
  open = [];
  helper.calls.length = 0;
});

test('a Save As that is cancelled is no download, and the list says how to save one', async () => {
  await answerSaveAs('no.xls', 'dismiss');
  expect(await caller.call('browser_downloads')).toMatch(/^No downloads\.\nnote: .*"Save as" on the download bar/);
});

test('a Save As is running for as long as its .partial is there', async () => {
  const [path, partial] = ['a.xls', 'a.xls.x1y2z3.partial'].map((name) => join(output, name)) as [string, string];
  expect(await answerSaveAs('a.xls')).toContain('Download in progress: "a.xls"');
  writeFileSync(path, '');
  writeFileSync(partial, '<table>');
  helper.calls.length = 0;
  expect(await caller.call('browser_downloads', { seconds: 2 })).toMatch(/^in progress: "a.xls", 7 bytes so far/);
  renameSync(partial, path);
  expect(await caller.call('browser_downloads', { seconds: 20 })).toContain(
    `complete: "a.xls", 7 bytes, at ${path} (It is really HTML`,
  );
  expect(count(rpc.ACQUIRE_MUTEX)).toBe(0);
});

test('a .partial that goes and leaves no file has failed', async () => {
  const partial = join(output, 'b.xls.x1y2z3.partial');
  writeFileSync(partial, 'ab');
  await answerSaveAs('b.xls');
  rmSync(partial);
  expect(await caller.call('browser_downloads', { seconds: 20 })).toMatch(/^failed: "b.xls"/);
});

test("a credential prompt is waited for with the desktop free between looks, and isn't touched", async () => {
  open = [window('Credential Dialog Xaml Host', [])];
  expect(await caller.refusal('DIALOG_OPEN', 'browser_snapshot')).toContain('browser_wait_for with person');
  expect(await caller.refusal('TIMEOUT', 'browser_wait_for', { person: true, seconds: 1 })).toContain('still open');
  helper.calls.length = 0;
  const waiting = caller.call('browser_wait_for', { person: true, seconds: 30 });
  await vi.waitUntil(
    () => count(rpc.RELEASE_MUTEX) >= 2 && count(rpc.RELEASE_MUTEX) === count(rpc.ACQUIRE_MUTEX),
    20_000,
  );
  // Another process takes the desktop meanwhile.
  const before = count(rpc.ACQUIRE_MUTEX);
  helper.on(rpc.ACQUIRE_MUTEX, () => ({ acquired: count(rpc.ACQUIRE_MUTEX) !== before + 1 }));
  open = [];
  expect(await waiting).toMatch(/^met/);
  helper.on(rpc.ACQUIRE_MUTEX, () => ({ acquired: true }));
  expect(count(rpc.PRESS_BUTTON)).toBe(0);
});

test('a login form is waited for, and the answer shows what took its place', async () => {
  const form = `<form action="${site.page('Welcome back')}" method=post><input type=password name=p><input type=submit value="Log in"></form>`;
  await caller.call('browser_navigate', { url: site.page(`Menu<iframe src="${site.page(form)}"></iframe>`) });
  expect(await caller.refusal('TIMEOUT', 'browser_wait_for', { person: true, seconds: 1 })).toContain('login form');
  await standIn.byHand('frames[0].document.forms[0].submit()');
  expect(await caller.call('browser_wait_for', { person: true, seconds: 30 })).toMatch(/Welcome back[^]*\nmet/);
});

test('a captcha is pointed out, and waited for until it is filled in', async () => {
  const page = await caller.call('browser_navigate', { url: site.page('验证码：<input id=code>') });
  expect(page).toContain('has a captcha. Ask the person');
  expect(await caller.refusal('TIMEOUT', 'browser_wait_for', { person: true, seconds: 1 })).toContain('captcha');
  await standIn.byHand("document.getElementById('code').value = '7k2p'");
  expect(await caller.call('browser_wait_for', { person: true, seconds: 30 })).toMatch(/^met/m);
});
