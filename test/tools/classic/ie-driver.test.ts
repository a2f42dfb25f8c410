// What only the IE engine shows, in front of the stand-in IEDriver.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startSite } from '../../../src/selftest/site.ts';
import { startStandIn } from '../../rigs/stand-in/index.ts';
import { json, scratch, serverForTest } from '../../support/server.ts';
import { classicServer, note, snapshotWith, text } from './classic.ts';

const standIn = await startStandIn();
afterAll(() => standIn.close());
const edge = process.execPath;
const args = ['--engine', 'ie', '--webdriver-url', standIn.url, '--edge-path', edge];
const classic = classicServer({ args, started: false });
const { call, refusal, open, hits } = classic;

const folder = scratch();
const file = join(folder, '合同 1.txt');
const bodiesOf = (name: string) => standIn.commands.filter((command) => command.name === name).map(({ body }) => body);

beforeAll(() => writeFileSync(file, 'A contract.'));

test('browser_start asks for exactly the classic capabilities, and loads the URL twice', async () => {
  const url = classic.site.page('Hello');
  expect(await call('browser_start', { url })).toEqual(snapshotWith({ url, text: 'Hello', document_mode: 11 }));
  expect(standIn.capabilities).toEqual({
    browserName: 'internet explorer',
    platformName: 'windows',
    pageLoadStrategy: 'eager',
    unhandledPromptBehavior: 'ignore',
    'se:ieOptions': {
      'ie.edgechromium': true,
      'ie.edgepath': edge,
      initialBrowserUrl: url,
      browserAttachTimeout: 30_000,
    },
  });
  expect(Object.assign({}, ...bodiesOf('setTimeouts'))).toEqual({ pageLoad: 30_000, script: 30_000 });
  expect(bodiesOf('navigate')).toEqual([{ url }]);
  expect(classic.site.hits(url)).toBe(2);
});

test('a URL reaches the driver byte for byte', async () => {
  const url = `${classic.site.origin.toUpperCase()}/App//x/../订单 1.ASPX?a=%2f`;
  await call('browser_navigate', { url });
  expect(bodiesOf('navigate').at(-1)).toEqual({ url });
});

test("an omitted mode means the driver's own input, with no fallback when it is lost", async () => {
  const { button } = await open(`<button id=button onclick="hit(event.isTrusted)">Go</button>`);
  await call('browser_click', { ref: button });
  expect(hits()).toEqual(['true']);
  standIn.inject({ kind: 'lost' });
  await refusal('browser_click', { ref: await classic.find('button') });
  expect(hits()).toEqual([]);
  expect(bodiesOf('click')).toHaveLength(2);
});

test('a key is one command: the modifiers, the key, and U+E000', async () => {
  const { field } = await open('<input id=field>');
  await call('browser_press_key', { ref: field, key: 'a', modifiers: ['CONTROL', 'SHIFT'] });
  expect(bodiesOf('keys').map(({ text }) => text)).toEqual(['\ue009\ue008a\ue000']);
});

describe('browser_choose_file', () => {
  const FORM = `<input id=file type=file onchange="hit('chosen')"><input id=off type=file disabled><input id=field>`;

  test('checks the path, then the ref, then the element', async () => {
    const { off, field } = await open(FORM);
    for (const path of [`${file}\n`, `${file}\r`, 'package.json', folder, join(folder, 'missing.txt')]) {
      expect.soft(await refusal('browser_choose_file', { ref: 'r0e1', path }), path).not.toContain('r0e1');
    }
    expect(await refusal('browser_choose_file', { ref: 'r0e1', path: file })).toMatch(/ref/i);
    expect(await refusal('browser_choose_file', { ref: field, path: file })).toMatch(/file/);
    expect(await refusal('browser_choose_file', { ref: off, path: file })).toMatch(/disabled|enabled/);
  });

  test('takes a file from any folder, and ends the refs', async () => {
    const { file: ref } = await open(FORM);
    expect(await call('browser_choose_file', { ref, path: file })).toEqual({
      selected: true,
      filename: '合同 1.txt',
      note,
    });
    expect(hits()).toEqual(['chosen']);
    expect(await classic.isAlive(ref)).toBe(false);
  });
});

describe('an old document mode', () => {
  test.each([5, 8, 10])('%i is reported, and takes no file', async (mode) => {
    const site = await startSite(mode);
    const url = site.page(`<input type=file><input onchange="hit('change')" oninput="hit('input')">`);
    try {
      const { controls, document_mode } = await call('browser_navigate', { url });
      expect(document_mode).toBe(mode);
      expect(await refusal('browser_choose_file', { ref: controls[0].ref, path: file })).toContain(
        'IE11 document mode',
      );
      await call('browser_fill', { ref: controls[1].ref, value: 'x', mode: 'dom' });
      expect([site.hits('input'), site.hits('change')]).toEqual([mode < 9 ? 0 : 1, 1]);
    } finally {
      await site.close();
    }
  });
});

test('a driver that no longer answers is unreachable, and is forgotten even if quitting fails', async () => {
  standIn.inject({ kind: 'cut', when: 'before', times: Infinity });
  expect(await call('browser_status')).toEqual({
    session_exists: true,
    state: 'unreachable',
    managed_session_id: null,
    error_type: expect.stringMatching(/^[A-Z]\w+(Error|Exception)$/),
    note: text,
  });
  await classic.caller.attempt('browser_close');
  expect(await call('browser_status')).toMatchObject({ state: 'not_started' });
});

test('browser_start does not check that the page is in IE mode', async () => {
  const other = await startStandIn();
  onTestFinished(() => other.close());
  other.inject({ kind: 'chromium', command: 'newSession' });
  const caller = await serverForTest(['--compat', '--engine', 'ie', '--webdriver-url', other.url]);
  expect(await json(caller, 'browser_start', { url: classic.site.page('') })).toEqual(snapshotWith());
});
