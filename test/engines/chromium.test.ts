import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Caller, refIn } from '../../src/selftest/caller.ts';
import { connect, LOOPBACK_ONLY, scratch, SERVER, serverForTest, siteForTest } from '../support/server.ts';

function processes() {
  return execFileSync('ps', ['-axww', '-o', 'pid=,ppid=,stat=,command='], { encoding: 'utf8' })
    .split('\n')
    .flatMap((line) => {
      const [, pid, parent, state, command] = /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(line) ?? [];
      return pid && !state.startsWith('Z') ? [{ pid: Number(pid), parent: Number(parent), command }] : [];
    });
}

function descendantsOf(pid: number, all = processes()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

// These test the watchdog and its process groups, which exist only on Unix.
describe.skipIf(process.platform === 'win32')('processes', () => {
  test.each([
    ['closes stdin', (caller) => caller.transport._process.stdin.end()],
    ['kills the server outright', (caller) => process.kill(caller.transport.pid, 'SIGKILL')],
  ])('nothing is left when the client %s', async (_, end) => {
    const caller = await serverForTest();
    await caller.call('browser_start', { url: (await siteForTest()).page(`<script>alert('open')</script>`) });
    const ours = descendantsOf(caller.transport.pid!);
    const profile = /--user-data-dir=(\S+)/.exec(ours.map(({ command }) => command).join(' '))![1];
    expect(existsSync(profile)).toBe(true);
    end(caller);
    const survivors = () =>
      processes().filter(({ pid, command }) => ours.some((own) => own.pid === pid) || command.includes(profile));
    await expect.poll(survivors, { timeout: 20_000 }).toEqual([]);
    expect(existsSync(profile)).toBe(false);
  });

  test.each([/chromedriver/, /--user-data-dir/])('the server is usable after %s dies', async (victim) => {
    const caller = await serverForTest();
    const url = (await siteForTest()).page('Hello');
    await caller.call('browser_start', { url });
    process.kill(descendantsOf(caller.transport.pid!).find(({ command }) => victim.test(command)).pid, 'SIGKILL');
    await caller.refusal('NO_SESSION', 'browser_snapshot');
    expect(await caller.call('browser_status')).toContain('state: unreachable');
    expect(await caller.call('browser_start', { url })).toContain('Hello');
  });

  test.skipIf(process.platform !== 'linux')('once started, only the driver listens on a port', async () => {
    const caller = await serverForTest();
    await caller.call('browser_start', { url: (await siteForTest()).page('Hello') });
    const listening = ['tcp', 'tcp6']
      .flatMap((table) =>
        existsSync(`/proc/net/${table}`) ? readFileSync(`/proc/net/${table}`, 'utf8').split('\n') : [],
      )
      .map((line) => line.trim().split(/\s+/))
      .flatMap((cells) => (cells[3] === '0A' ? `socket:[${cells[9]}]` : []));
    const listens = ({ pid }) =>
      listening.some((socket) => spawnSync('ls', ['-l', `/proc/${pid}/fd`]).stdout.includes(socket));
    const all = [{ pid: caller.transport.pid, command: 'server' }, ...descendantsOf(caller.transport.pid!)];
    expect(all.filter(listens).map(({ command }) => command)).toEqual([expect.stringContaining('chromedriver')]);
  });

  test('a profile that another browser has is named as the cause', async () => {
    const args = ['--profile', scratch()];
    const url = (await siteForTest()).page('Hello');
    await (await serverForTest(args)).call('browser_start', { url });
    const second = await serverForTest(args);
    expect(await second.refusal('PROCESS_NOT_READY', 'browser_start', { url })).toContain('using the profile');
  });

  test("a profile's preferences that cannot be read are named, and left as they are", async () => {
    const profile = scratch();
    const preferences = join(profile, 'Default', 'Preferences');
    mkdirSync(dirname(preferences));
    writeFileSync(preferences, '{"homepage":');
    const caller = await serverForTest(['--profile', profile]);
    const url = (await siteForTest()).page('Hello');
    expect(await caller.refusal('PROCESS_NOT_READY', 'browser_start', { url })).toContain(preferences);
    expect(readFileSync(preferences, 'utf8')).toBe('{"homepage":');
  });

  test('it runs with an empty environment, from a path with spaces and Chinese characters', async () => {
    const folder = join(scratch(), '办公 软件');
    cpSync(dirname(SERVER), folder, { recursive: true });
    const args = ['-i', process.execPath, join(folder, 'ie-mode-mcp.cjs'), `--browser-arg=${LOOPBACK_ONLY}`];
    const caller = await Caller.connect({ command: '/usr/bin/env', args, cwd: folder });
    const answer = await caller.attempt('browser_start', { url: (await siteForTest()).page('你好') });
    await caller.close();
    expect(answer.text).toContain('你好');
  });

  test('it says so when its files were replaced while it ran', async () => {
    const folder = join(scratch(), 'program');
    cpSync(dirname(SERVER), folder, { recursive: true });
    const args = [join(folder, 'ie-mode-mcp.cjs'), `--browser-arg=${LOOPBACK_ONLY}`];
    const caller = await Caller.connect({ command: process.execPath, args, cwd: folder });
    await caller.call('browser_start', { url: (await siteForTest()).page('Hello') });
    rmSync(join(folder, 'lib'), { recursive: true });
    const answer = await caller.attempt('browser_read', { format: 'html' });
    await caller.close();
    expect(answer.text).toMatch(/INTERNAL \(sent: no\).*replaced or removed/);
  });
});

describe('one browser', () => {
  let caller: Caller;
  const open = (url: string) => caller.call('browser_navigate', { url });
  const click = (page: string, words: string) => caller.call('browser_click', { ref: refIn(page, words) });
  beforeAll(async () => {
    caller = await connect(['--timeout', '4']);
    await caller.attempt('browser_start', { url: 'http://127.0.0.1:9/' });
  });
  afterAll(() => caller.close());

  test('a server that is not there is NAVIGATION_FAILED', async () => {
    const site = await siteForTest();
    await site.close();
    await caller.refusal('NAVIGATION_FAILED', 'browser_navigate', { url: site.origin });
  });

  test('a pop-up that alerts as it loads does not hang the driver', async () => {
    const site = await siteForTest();
    const popup = site.page(`<script>alert('No records')</script>Lookup`);
    const answer = await click(
      await open(site.page(`<button onclick="window.open('${popup}')">Pick</button>`)),
      'button Pick',
    );
    expect(answer).toContain('No records');
    await caller.refusal('DIALOG_OPEN', 'browser_snapshot');
    const handle = /window (\w+) opened[^]*Lookup/.exec(await caller.call('browser_alert', { action: 'accept' }))?.[1];
    await caller.call('browser_switch_window', { handle });
    await caller.call('browser_close_window');
  });

  test('a submit that outlasts the wait is unknown or still loading, and is sent once', async () => {
    const site = await siteForTest();
    const done = site.page('Booked', { delayMs: 10_000 });
    const page = await open(site.page(`<form method=post action="${done}"><input type=submit value=Book></form>`));
    const { text } = await caller.attempt('browser_click', { ref: refIn(page, 'button Book') });
    // The witness can answer in the moment before Chromium begins to hold scripts back.
    expect(text).toMatch(/OUTCOME_UNKNOWN|must not be repeated\. A page or its data is still loading/);
    await caller.call('browser_wait_text', { text: 'Booked' });
    expect(site.hits(done)).toBe(1);
  });

  test('a slow page is a navigation that timed out, and the session survives', async () => {
    const site = await siteForTest();
    expect(await open(site.page('Slow', { delayMs: 60_000 }))).toContain('navigation_timed_out: true');
    expect(await open(site.page('Quick'))).toContain('Quick');
  });

  test("a page that breaks the driver's own scripts gets scripted input", async () => {
    const site = await siteForTest();
    const broken = `<script>JSON.stringify = Array.prototype.push = Array.prototype.includes = function () { throw new Error('no') }</script>`;
    // An icon is pressed by the driver, which first lets its picture load.
    const icon = `<img title=Go width=20 height=20 onclick="hit('a')">`;
    expect(await click(await open(site.page(broken + icon)), 'button Go')).toContain('(dom)');
    const json = `<script>JSON.stringify = function () { return 'bad' }</script>`;
    expect(await click(await open(site.page(json + icon)), 'button Go')).toContain('(native)');
    expect(site.hits('a')).toBe(2);
  });

  test.each([
    'print()',
    "document.execCommand('Print')",
    'frames[0].print()',
    "var w=window.open('');w.document.write('Receipt');w.document.close();w.print();w.close()",
  ])('%s is named, and holds nothing up', async (script) => {
    const site = await siteForTest();
    const page = await open(site.page(`<iframe></iframe><button onclick="${script};hit('on')">Print</button>`));
    const notices = (await click(page, 'button Print')).match(/^notice: .*/gm);
    expect(notices).toEqual([expect.stringContaining('asked to print')]);
    expect(await caller.call('browser_snapshot')).not.toContain('asked to print');
    expect(site.hits('on')).toBe(1);
  });

  test('two clicks in quick succession are no double click', async () => {
    const site = await siteForTest();
    const page = await open(site.page(`<button onclick="hit('one');this.id+='x'" ondblclick="hit('two')">Go</button>`));
    await Promise.all([click(page, 'button Go'), click(page, 'button Go')]);
    expect([site.hits('one'), site.hits('two')]).toEqual([2, 0]);
  });

  test('a click that something slips in front of is stopped, and reaches nothing', async () => {
    const site = await siteForTest();
    const page = await open(
      site.page(`<button onmouseover="document.getElementById('ad').style.display='block'" onclick="hit('any')">Go</button>
        <div id=ad onclick="hit('any')" style="display:none;position:absolute;left:0;top:0;width:300px;height:300px">Advert</div>`),
    );
    expect(await caller.refusal('NOT_DELIVERED', 'browser_click', { ref: refIn(page, 'button Go') })).toContain(
      'div#ad',
    );
    expect(site.hits('any')).toBe(0);
  });

  test('where no listener can run, a click that arrived is never called undelivered', async () => {
    const site = await siteForTest();
    const page = await open(site.page(`<iframe sandbox src="${site.page('<input type=checkbox>Agree')}"></iframe>`));
    await caller.refusal('OUTCOME_UNKNOWN', 'browser_click', { ref: refIn(page, 'checkbox Agree') });
    expect(await caller.call('browser_snapshot')).toContain('Agree checked');
  });

  test('a frame of another site is read and acted on, unless the page covers it', async () => {
    const site = await siteForTest();
    const inner = site.page(`<button onclick="hit('pay')">Pay</button>`).replace('127.0.0.1', 'localhost');
    const mask = `<div id=glass style="position:absolute;left:0;top:0;width:500px;height:400px"></div>`;
    await click(await open(site.page(`<iframe src="${inner}"></iframe>`)), 'button Pay');
    const ref = refIn(await open(site.page(`<iframe src="${inner}"></iframe>${mask}`)), 'button Pay');
    expect(await caller.refusal('NOT_INTERACTABLE', 'browser_click', { ref, mode: 'dom' })).toContain('div#glass');
    expect(site.hits('pay')).toBe(1);
  });
});

test("a page's workers run", async () => {
  const [caller, site] = [await serverForTest(), await siteForTest()];
  const url = site.page(`<p id=out></p><script>
    function file(text) { return URL.createObjectURL(new Blob([text], { type: 'text/javascript' })); }
    var inner = 'new Worker("' + file('postMessage(1)') + '").onmessage = function () { postMessage(1); }';
    var answer = new Promise(function (resolve) { new Worker(file(inner)).onmessage = resolve; });
    Promise.all([answer, CSS.paintWorklet.addModule(file(''))]).then(function () { out.innerHTML = 'All ran'; });
    </script>`);
  await caller.call('browser_start', { url });
  expect(await caller.call('browser_wait_text', { text: 'All ran' })).toContain('All ran');
});
