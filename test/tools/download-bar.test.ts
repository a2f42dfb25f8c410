// The real session, between the stand-in IEDriver and a fake helper that shows IE's download bar, its menu and Save As.
import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { buildPageAgent } from '../../build/page-agent.ts';
import { settingsFrom } from '../../src/cli/options.ts';
import { assembleDesktop } from '../../src/desktop/desktop.ts';
import * as rpc from '../../src/desktop/protocol.ts';
import { refIn } from '../../src/selftest/caller.ts';
import { startSite } from '../../src/selftest/site.ts';
import { DownloadBar } from '../../src/browser/downloads/download-bar.ts';
import { Session } from '../../src/browser/session.ts';
import { FakeHelper } from '../desktop/fake-helper.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { callerOf } from '../support/in-process.ts';
import { scratch } from '../support/server.ts';

const [BUTTON, ITEM, TEXT, SPLIT] = [50000, 50011, 50020, 50031];
const OFFER = [
  [BUTTON, '開く'],
  [SPLIT, '保存'],
  [SPLIT, '6'],
  [BUTTON, 'キャンセル'],
  [BUTTON, '閉じる'],
];
const FINISHED = [
  [SPLIT, '開く'],
  [SPLIT, '6'],
  [BUTTON, 'フォルダー'],
  [BUTTON, '表示'],
  [BUTTON, '閉じる'],
];
const MENU = ['保存(S)', '名前を付けて保存(A)', '保存して開く(O)'];
const WHOLE_WAY = ['6', MENU[1], 'Save'];

const output = realpathSync(scratch());
const helper = new FakeHelper();
let standIn, site, session, ie, exportRef;
let handles = 0;

const caller = callerOf(() => session);

function window(className, parts): any {
  const elements = parts?.map(([controlType, name, value = null], index) => ({
    ...{ index, controlType, name, value, automationId: '', enabled: true, password: false },
  }));
  const state = { pid: 5, ownProcess: true, title: '', style: 0, enabled: true, responding: true, owner: null };
  return { handle: ++handles, className, controls: [], elements: elements ?? null, ...state };
}

const bar = (name, row = OFFER) =>
  window('Frame Notification Bar', [[TEXT, '通知バーのテキスト', `erp から ${name} を保存しますか?`], ...row]);

function saveAs(name) {
  const picker = window('#32770', null);
  picker.controls = [
    [103, 'Edit', 0x480, name],
    [101, 'Button', 1, '保存(&S)'],
    [102, 'Button', 2, 'キャンセル'],
  ].map(([handle, className, id, text]) => ({
    handle,
    className,
    id,
    text,
    parent: picker.handle,
    style: 0,
    enabled: true,
    password: false,
  }));
  return picker;
}

function press({ element }) {
  ie.pressed.push(element?.name ?? 'Save');
  if (element?.name === '6')
    ie.bars.unshift(
      window(
        '#32768',
        ie.menu.map((label) => [ITEM, label]),
      ),
    );
  else if (element?.name === 'キャンセル') ie.bars = [];
  else if (element) [ie.bars, ie.dialogs] = [ie.bars.slice(1), [saveAs(ie.proposed)]];
  else if (ie.asksToReplace) ie.dialogs.unshift(window('#32770', null));
  else {
    writeFileSync(ie.dialogs.pop().controls[0].text, 'SO-1');
    ie.bars = [bar('done', FINISHED)];
  }
  return { outcome: ie.outcome, closed: ie.bars.length === 0 };
}

/** The bar comes up once the site has had the click. */
function exportFile(name, more = {}) {
  Object.assign(ie, { proposed: name, coming: bar(name), hits: site.hits('export') }, more);
  return caller.call('browser_click', { ref: exportRef });
}

beforeAll(async () => {
  vi.stubGlobal('PAGE_AGENT_SOURCE', buildPageAgent());
  [standIn, site] = await Promise.all([startStandIn(), startSite(11)]);
  const home = scratch();
  helper
    .on(rpc.ACQUIRE_MUTEX, () => ({ acquired: true }))
    .on(rpc.RELEASE_MUTEX, () => null)
    .on(rpc.LIST_DIALOGS, ({ bars }) => {
      if (ie.coming && site.hits('export') > ie.hits) [ie.bars, ie.coming] = [[ie.coming], null];
      return bars ? ie.bars : ie.dialogs;
    })
    .on(
      rpc.SET_FIELD,
      ({ value }) => ((ie.dialogs[0].controls[0].text = value), { outcome: 'done' as const, matches: true }),
    )
    .on(rpc.PRESS_BUTTON, press);
  const desktop = assembleDesktop(home, { supported: true, helperPresent: true, launch: helper.launch });
  const given = { engine: 'ie', webdriverUrl: standIn.url, outputDir: output };
  session = new Session(settingsFrom(given, { IE_MODE_HOME: home }), desktop);
  await caller.call('browser_start', { url: site.page(`<button onclick="hit('export')">Export</button>`) });
  exportRef = refIn(await caller.call('browser_snapshot'), 'button Export');
  session.browser.engine.driverPid = 7;
});

afterAll(async () => {
  await session.close();
  session.desktop.close();
  await Promise.all([standIn.close(), site.close()]);
});

beforeEach(() => {
  ie = { bars: [], dialogs: [], pressed: [], menu: MENU, outcome: 'done', isBarred: false };
  session.settings.readOnly = false;
  session.browser.downloadBar = new DownloadBar(session.browser.engine, session.settings, () => ie.isBarred);
});

test('an export is announced, and saved beside a file of the same name', async () => {
  writeFileSync(join(output, '受注.csv'), 'old');
  expect(await exportFile('受注.csv')).toMatch(/A download is offered: "erp から 受注.csv.*browser_downloads saves it/);
  expect(ie.pressed).toEqual([]);
  expect(await caller.call('browser_downloads', { seconds: 20 })).toBe(
    `complete: "受注 (2).csv", 4 bytes, at ${join(output, '受注 (2).csv')}`,
  );
  await caller.call('browser_downloads');
  expect([ie.pressed, readFileSync(join(output, '受注.csv'), 'utf8')]).toEqual([WHOLE_WAY, 'old']);
});

test('a bar that comes late is waited for, and a press that does not return is not repeated', async () => {
  await exportFile('late.csv', { coming: null, outcome: 'unknown' });
  helper.calls.length = 0;
  const waiting = caller.call('browser_downloads', { seconds: 20 });
  await vi.waitUntil(() => helper.paramsOf(rpc.LIST_DIALOGS).length > 1, 10_000);
  ie.bars = [bar('late.csv')];
  expect([await waiting, ie.pressed]).toEqual([expect.stringMatching(/^complete: "late.csv"/), WHOLE_WAY]);
});

test.each([
  ['hidden.v2.xls', 'hidden.v2', 'hidden.v2.xls'],
  ['up.csv', '..\\..\\up.csv', 'up.csv'],
  ['%TEMP%.csv', '%TEMP%.csv', '_TEMP_.csv'],
])('%s, proposed as %s, is saved as %s', async (name, proposed, saved) => {
  await exportFile(name, { proposed });
  await caller.call('browser_downloads', { seconds: 20 });
  expect(readFileSync(join(output, saved), 'utf8')).toBe('SO-1');
});

test.each([
  ['another menu', 'a.csv', { menu: ['常に許可', 'その他', '設定'] }, /not the expected one.*Ask the person/, ['6']],
  ['a shorter menu', 'a.csv', { menu: [MENU[0], MENU[2]] }, /not the expected one/, ['6']],
  ['a shortcut', 'a.lnk', {}, /no safe extension.*Save As is open/, ['6', MENU[1]]],
  ['a question from the picker', 'a.csv', { asksToReplace: true }, /did not take the name/, WHOLE_WAY],
])('%s stops it, with no file reported and no second attempt', async (_, name, more, message, pressed) => {
  await exportFile(name, more);
  expect(await caller.refusal('NOT_INTERACTABLE', 'browser_downloads')).toMatch(message);
  const list = await caller.call('browser_downloads');
  expect(list).toContain('tried once');
  expect([list.includes(`: "${name}"`), ie.pressed]).toEqual([false, pressed]);
});

test('a bar that was there before the action is saved only when asked for', async () => {
  ie.bars = [bar('theirs.csv')];
  expect(await exportFile('theirs.csv', { coming: null })).not.toContain('offered');
  expect([await caller.call('browser_downloads'), ie.pressed]).toEqual([expect.stringContaining('did not follow'), []]);
  const list = await caller.call('browser_dialog');
  expect(list).toMatch(/download-bar[^]*\n {2}button b1 "保存" accept\n {2}button b2 "キャンセル" dismiss$/);
  await caller.call('browser_dialog', { dialog: /d\d+/.exec(list)![0], button: 'accept' });
  expect(await caller.call('browser_downloads', { seconds: 20 })).toMatch(/^complete: "theirs.csv"/);
});

test('--read-only can only cancel it', async () => {
  await exportFile('kept.csv');
  session.settings.readOnly = true;
  expect(await caller.call('browser_downloads', { seconds: 20 })).toContain('--read-only does not save it');
  const dialog = /d\d+/.exec(await caller.call('browser_dialog'))![0];
  await caller.refusal('POLICY', 'browser_dialog', { dialog, button: 'accept' });
  await caller.call('browser_dialog', { dialog, button: 'dismiss' });
  expect(ie.pressed).toEqual(['キャンセル']);
});

test('over a page outside --allow-origin it is neither read nor saved', async () => {
  const answers = [await exportFile('secret.csv', { isBarred: true })];
  answers.push(await caller.call('browser_downloads'), await caller.call('browser_dialog'));
  expect([answers.join().includes('secret'), ie.pressed]).toEqual([false, []]);
});

test('a bar of another shape is told of, and nothing in it is pressed', async () => {
  expect(await exportFile('b.exe', { coming: bar('b.exe', FINISHED) })).toContain('IE shows a notification bar: "erp');
  await caller.call('browser_downloads');
  const dialog = /(d\d+) notification-bar/.exec(await caller.call('browser_dialog'))![1];
  await caller.refusal('INVALID_ARGUMENT', 'browser_dialog', { dialog, button: 'b1' });
  expect(ie.pressed).toEqual([]);
});
