// The promises under IEDriver's documented faults, judged by what the application received.
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { startSite } from '../../src/selftest/site.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { connect, ieForTest } from '../support/server.ts';

const isArm = (command) => JSON.stringify(command.body).includes('\\"op\\":\\"arm\\"');
const BUTTON = `<button onclick="hit('save')">Save</button> Name <input value=kept onkeydown="hit('key')">`;

describe('on the stand-in IEDriver', () => {
  let standIn, caller, site;
  beforeAll(async () => {
    standIn = await startStandIn();
    caller = await connect(['--engine', 'ie', '--webdriver-url', standIn.url, '--timeout', '4']);
    site = await startSite(11);
    await caller.call('browser_start', { url: site.page('') });
  });
  beforeEach(() => void site.requests.splice(0));
  afterEach(() => expect(standIn.violations.splice(0)).toEqual([]));
  afterAll(async () => {
    await caller.close();
    await Promise.all([standIn.close(), site.close()]);
  });

  const open = (markup: string, on = site) => caller.call('browser_navigate', { url: on.page(markup) });

  test('a lost click is NOT_DELIVERED, and the ref lives on for the repeat', async () => {
    const ref = refIn(await open(BUTTON), 'button Save');
    standIn.inject({ kind: 'lost' });
    expect(await caller.refusal('NOT_DELIVERED', 'browser_click', { ref, mode: 'native' })).toContain('(sent: no)');
    expect(site.hits('save')).toBe(0);
    await caller.call('browser_click', { ref, mode: 'native' });
    expect(site.hits('save')).toBe(1);
  });

  test.each(['dom', 'native', 'none'])('a click that comes late is blocked, with %s input in between', async (mode) => {
    const ref = refIn(await open(BUTTON), 'button Save');
    standIn.inject({ kind: 'late' });
    await caller.refusal('NOT_DELIVERED', 'browser_click', { ref, mode: 'native' });
    if (mode !== 'none') await caller.call('browser_click', { ref, mode });
    await standIn.release();
    await caller.call('browser_snapshot');
    expect(site.hits('save')).toBe(mode === 'none' ? 0 : 1);
  });

  test('lost keys leave the field as it was, and are blocked when they come', async () => {
    const ref = refIn(await open(BUTTON), 'textbox Name');
    standIn.inject({ kind: 'late' });
    await caller.refusal('NOT_DELIVERED', 'browser_fill', { ref, value: 'new' });
    await standIn.release();
    expect(await caller.call('browser_snapshot', { include_values: true })).toContain('= "kept"');
    expect(site.hits('key')).toBe(0);
  });

  test('below mode 9 a late click cannot be blocked, so a lost one is OUTCOME_UNKNOWN', async () => {
    const old = await startSite(7);
    const ref = refIn(await open(BUTTON, old), 'button Save');
    standIn.inject({ kind: 'lost' });
    expect(await caller.refusal('OUTCOME_UNKNOWN', 'browser_click', { ref, mode: 'native' })).toContain(
      'sent: unknown',
    );
    expect(await caller.refusal('STALE_REF', 'browser_click', { ref })).toContain('outcome of an action was unknown');
    await old.close();
  });

  test('a lost click is no success when the page happens to reload', async () => {
    const page = await open(BUTTON);
    standIn.inject({ kind: 'lost' });
    standIn.inject({
      kind: 'hang',
      command: 'execute',
      match: (command) => JSON.stringify(command.body).includes('verdict\\"'),
    });
    const commands = standIn.commands.length;
    const answer = caller.attempt('browser_click', { ref: refIn(page, 'button Save'), mode: 'native' });
    await expect
      .poll(() => JSON.stringify(standIn.commands.slice(commands)), { timeout: 10_000 })
      .toContain('verdict\\"');
    await standIn.byHand('location.reload()');
    await expect.poll(() => standIn.byHand('return !window.__ieModeMcp')).toBe(true);
    await standIn.release();
    expect((await answer).text).toContain('OUTCOME_UNKNOWN');
  });

  test.each([
    ['native', { command: 'click' }],
    ['dom', { command: 'execute', match: isArm }],
  ])('a connection cut after a %s submit is OUTCOME_UNKNOWN, and one request arrives', async (mode, where) => {
    const done = site.page('Booked');
    const page = await open(`<form method=post action="${done}"><input type=submit value=Book></form>`);
    standIn.inject({ kind: 'cut', ...where });
    await caller.refusal('OUTCOME_UNKNOWN', 'browser_click', { ref: refIn(page, 'button Book'), mode });
    expect(await caller.call('browser_wait_text', { text: 'Booked' })).toContain(
      'did reach the page. Do not repeat it',
    );
    expect(site.hits(done)).toBe(1);
  });

  test('after a missed deadline the driver gets nothing until it has answered', async () => {
    const page = await open(BUTTON);
    standIn.inject({ kind: 'hang', command: 'click' });
    await caller.refusal('OUTCOME_UNKNOWN', 'browser_click', { ref: refIn(page, 'button Save'), mode: 'native' });
    const sent = standIn.commands.length;
    expect(await caller.call('browser_status')).toContain('state: unreachable');
    expect(standIn.commands.length).toBe(sent);
    await standIn.release();
    expect(await caller.call('browser_snapshot')).toContain('button Save');
    expect(site.hits('save')).toBe(1);
  });

  test('a cancelled action is told in the next answer, and ends the refs', async () => {
    const ref = refIn(await open(BUTTON), 'button Save');
    standIn.inject({ kind: 'hang', command: 'click', when: 'after' });
    const abort = new AbortController();
    const call = caller.client.callTool(
      { name: 'browser_click', arguments: { ref, mode: 'native' } },
      undefined,
      abort,
    );
    await expect.poll(() => site.hits('save'), { timeout: 10_000 }).toBe(1);
    abort.abort();
    await expect(call).rejects.toThrow();
    expect(await caller.refusal('STALE_REF', 'browser_click', { ref })).toContain('browser_click was cancelled');
    await standIn.release();
  });

  test.each(['errorAsSuccess', 'garbled'])('a click answered by %s is judged by the witness', async (kind) => {
    const ref = refIn(await open(BUTTON), 'button Save');
    standIn.inject({ kind, command: 'click' });
    const { isError, text } = await caller.attempt('browser_click', { ref, mode: 'native' });
    expect(site.hits('save'), text).toBe(isError ? 0 : 1);
  });

  test('a scripted click whose script never ran is NOT_DELIVERED', async () => {
    const ref = refIn(await open(BUTTON), 'button Save');
    standIn.inject({ kind: 'errorAsSuccess', command: 'execute', match: isArm });
    await caller.refusal('NOT_DELIVERED', 'browser_click', { ref, mode: 'dom' });
    await caller.call('browser_click', { ref, mode: 'dom' });
    expect(site.hits('save')).toBe(1);
  });

  test('a navigation answered with an error as its value is no success', async () => {
    standIn.inject({ kind: 'errorAsSuccess', command: 'navigate', message: 'Failed to navigate' });
    expect(await caller.refusal('OUTCOME_UNKNOWN', 'browser_navigate', { url: site.page('x') })).toContain(
      'Failed to navigate',
    );
  });

  test.each(['noBrowser', 'nullScript', 'garbled', 'cut', 'errorAsSuccess'])('a read outlasts %s', async (kind) => {
    await open(BUTTON);
    standIn.inject({ kind, command: 'execute', times: 2 });
    expect(await caller.call('browser_snapshot')).toContain('button Save');
  });

  test('an empty screenshot is an error', async () => {
    standIn.inject({ kind: 'emptyScreenshot' });
    expect(await caller.refusal('DRIVER_ERROR', 'browser_screenshot')).toContain('empty picture');
  });

  test('a file is refused below mode 11, where the driver would hang', async () => {
    const old = await startSite(8);
    const ref = refIn(await open('File <input type=file>', old), 'file File');
    expect(await caller.refusal('UNSUPPORTED', 'browser_choose_file', { ref, path: process.execPath })).toContain(
      'IE11 document mode',
    );
    await old.close();
  });

  test('a warm snapshot of a frameset is one script, and every ordinary command follows a question about alerts', async () => {
    const frame = (name) => `<frame name=${name} src="${site.page(`<a href="#">${name}</a>`)}">`;
    await open(
      `<frameset rows="50,*">${frame('a')}<frameset cols="50,*">${frame('b')}${frame('c')}</frameset></frameset>`,
    );
    const before = standIn.commands.length;
    expect(await caller.call('browser_snapshot')).toMatch(/link a[^]*link b[^]*link c/);
    const names = standIn.commands.map(({ name }) => name);
    expect(names.slice(before)).toEqual(['getWindows', 'getAlertText', 'execute']);
    const ordinary = names.flatMap((name, index) =>
      /^(execute|click|keys|navigate|switchFrame)$/.test(name) ? [names[index - 1]] : [],
    );
    expect(new Set(ordinary)).toEqual(new Set(['getAlertText']));
  });

  test('a person who navigates by hand is reported, and the old refs are refused', async () => {
    const ref = refIn(await open(BUTTON), 'button Save');
    const next = site.page(`${BUTTON} Elsewhere`);
    await standIn.byHand(`location.href = ${JSON.stringify(next)}`);
    await expect.poll(() => site.hits(next)).toBe(1);
    const refusal = await caller.refusal('STALE_REF', 'browser_click', { ref });
    expect(refusal).toContain(`top page loaded: ${next}`);
    await caller.call('browser_click', { ref: refIn(await caller.call('browser_snapshot'), 'button Save') });
    expect(site.hits('save')).toBe(1);
  });
});

test('keys that crawl, as those of the 64-bit driver do, are told with a faster way', async () => {
  const { standIn, caller, site } = await ieForTest(11, ['--timeout', '4'], { slowKey: 100, slowTyping: 1000 });
  const page = await caller.call('browser_start', { url: site.page('Name <input>') });
  const fill = (value, mode?) => caller.attempt('browser_fill', { ref: refIn(page, 'textbox Name'), value, mode });
  standIn.inject({ kind: 'hang', command: 'keys', ms: 1100 });
  expect((await fill('ab')).text).toMatch(/^notice: Typing is very slow.*mode "dom"[^]*^filled/m);
  expect((await fill('cd', 'dom')).text).toMatch(/^filled/);
  standIn.inject({ kind: 'hang', command: 'keys' });
  expect((await fill('a long text')).text).toMatch(/^(?=[^]*OUTCOME_UNKNOWN)(?=[^]*Typing is very slow)/);
  await standIn.release();
});

test('a browser that dies during a click is OUTCOME_UNKNOWN, and a new one can be started', async () => {
  const { standIn, caller, site } = await ieForTest();
  const url = site.page(BUTTON);
  const ref = refIn(await caller.call('browser_start', { url }), 'button Save');
  standIn.inject({ kind: 'browserDies', command: 'click', when: 'after' });
  await caller.refusal('OUTCOME_UNKNOWN', 'browser_click', { ref, mode: 'native' });
  expect(await caller.refusal('NO_SESSION', 'browser_snapshot')).toContain('browser_start');
  expect(refIn(await caller.call('browser_start', { url }), 'button Save')).not.toBe(ref);
});

test('a browser that dies just after the page has confirmed a click is no success', async () => {
  const { standIn, caller, site } = await ieForTest();
  const ref = refIn(await caller.call('browser_start', { url: site.page(BUTTON) }), 'button Save');
  const isLookAfter = (command) =>
    site.hits('save') > 0 && JSON.stringify(command.body).includes('\\"op\\":\\"capture');
  standIn.inject({ kind: 'browserDies', command: 'execute', match: isLookAfter });
  expect(await caller.refusal('OUTCOME_UNKNOWN', 'browser_click', { ref })).toContain('(sent: yes)');
});
