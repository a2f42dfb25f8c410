// The console's page in a real Chromium, used as a clerk would, and judged by what the application received.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDataFile } from '../../src/tables/data-file.ts';
import { logText } from '../support/logs.ts';
import { LOOPBACK_ONLY, scratch } from '../support/server.ts';
import { csvOf, officeForTest, PASSWORD } from './office.ts';
import { KEY, openViewer } from './viewer.ts';

const MARKUP = '<b id=injected>=1</b>';
const soon = (read: () => unknown) => expect.poll(read, { timeout: 90_000 });

async function viewerForTest(language: string) {
  const viewer = await openViewer([LOOPBACK_ONLY, `--accept-lang=${language}`]);
  onTestFinished(() => viewer.close());
  return { viewer, shown: (selector: string) => soon(() => viewer.text(selector)) };
}

async function downloaded(viewer, words: string) {
  const address = await viewer.script('return [...document.links].find((a) => a.text === arguments[0]).href', words);
  const path = join(scratch(), 'download');
  writeFileSync(path, Buffer.from(await (await fetch(address)).arrayBuffer()));
  return path;
}

test(
  'a batch, from the first screen through a stop, a restart and three doubts to its results',
  { timeout: 400_000 },
  async () => {
    const office = await officeForTest();
    const [first, { viewer, shown }] = await Promise.all([office.open(), viewerForTest('en')]);
    const file = join(scratch(), 'customers.csv');
    const tone = () => viewer.script('return document.getElementById("standing").className');
    const signIn = async () => (await viewer.click('[type=password]'), viewer.type(PASSWORD + KEY.enter));
    const pictures = () =>
      readdirSync(join(office.home, 'doubts'), { recursive: true }).filter((name) => /png$/.test(`${name}`));

    await viewer.open(first.url.href);
    await shown('#readiness h1').toBe('This PC is ready');
    expect(logText(office.home, 'driver')).toContain('started: ');
    expect(await viewer.faults()).toEqual([]);
    await viewer.press('customer');
    await shown('.steps:last-child').toMatch(/Enter name in Name\s+Choose area in Area\s+Click Save\s+may save/);
    const blank = await downloaded(viewer, 'Download a blank workbook');
    await expect(openDataFile(blank, { columns: ['name', 'area'] })).rejects.toMatchObject({
      outcome: { cause: { is: 'headerAlone' } },
    });
    expect(await viewer.faults()).toEqual([]);

    // Every bad cell is shown at once, in a dropped file.
    await viewer.script(
      `const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[0]], 'customers.csv'));
    document.querySelector('.drop').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))`,
      csvOf('Ann', '#REF!', 'Bob,#N/A'),
    );
    await shown('#headline').toBe('This file cannot be sent as it is');
    expect(
      await viewer.script('return [...document.querySelectorAll(".marked span")].map((cell) => cell.innerText)'),
    ).toEqual(['#REF!', '#N/A']);
    expect([await viewer.text('#send'), await viewer.text('#secrets')]).toEqual([null, null]);

    const rows = [MARKUP, 'Ghost 1', 'Bob', 'Cy,North', 'Ghost 2', 'Lost'];
    writeFileSync(file, csvOf(...rows));
    await viewer.chooseFile(file);
    await shown('#headline').toBe('6 rows are ready to send');
    expect(await viewer.text('[data-line="5"] .marked')).toContain('did not offer');
    expect([await viewer.text('[data-line="2"] .cell'), await viewer.text('#injected')]).toEqual([MARKUP, null]);
    await signIn();
    await viewer.press('Rehearse');
    await shown('#standing').toContain('The rehearsal went well');
    expect(office.received).toEqual([]);
    expect(await viewer.script('return document.documentElement.outerHTML')).not.toContain(PASSWORD);

    // A reload neither stops the run nor hides it. Stop sees the row in hand through.
    const release = office.hold('Bob');
    await viewer.press('Send 6 rows');
    await soon(() => office.received).toContain('Bob');
    await viewer.command('/refresh', {});
    await shown('#headline').toBe('Sending: 1 of 6 done');
    await soon(() => viewer.script('return document.querySelector(".shot img").naturalWidth')).toBeGreaterThan(500);
    await viewer.click('#standing button');
    await shown('#headline').toContain('Stopping');
    release();
    await shown('#headline').toBe('Not finished: 2 of 6 done');
    expect(office.received).toEqual([MARKUP, 'Ghost 1', 'Bob']);
    expect(await tone()).not.toContain('good');

    await first.close();
    await shown('main').toContain('The console does not answer');
    const second = await office.open();
    await viewer.open(`${second.url.origin}/?token=${first.token}`);
    await shown('main').toContain('Start "ie-mode-mcp console"');
    await viewer.open(second.url.href);
    await shown('#unfinished tbody').toMatch(/customer\s+customers.csv\s+2\s+Unfinished 1 in doubt/);
    await viewer.press('Go on');
    await shown('[data-line="3"]').toContain('Error 17');
    await signIn();
    await viewer.press('Send 3 rows');
    await shown('#counts').toMatch(/Done 2\s+In doubt 3\s+Failed 1/);
    await shown('#headline').toBe('Not finished: 2 of 6 done');
    expect([await tone(), pictures().length, await viewer.faults()]).toEqual([expect.stringContaining('bad'), 3, []]);

    // Each choice is for its row alone, and the failed row is not sent by the way.
    await viewer.press('Decide line 3');
    await soon(() => viewer.script('return document.querySelector("dialog img").naturalWidth')).toBeGreaterThan(500);
    expect(await viewer.text('dialog')).toMatch(/Error 17[^]*Ghost 1/);
    expect(await viewer.faults()).toEqual([]);
    await viewer.press('It is there');
    await shown('#headline').toBe('Not finished: 3 of 6 done');
    await viewer.press('Decide line 6');
    await viewer.press('With the job find');
    await shown('#headline').toBe('Not finished: 4 of 6 done');
    await viewer.press('Decide line 7');
    await viewer.press('Send it again');
    await shown('dialog h2').toBe('Send line 7 again?');
    await viewer.type(KEY.enter);
    await viewer.press('Decide line 7');
    expect([office.received.length, pictures().length]).toEqual([5, 1]);
    await viewer.press('Send it again');
    await viewer.press('It is not there');
    await shown('#headline').toBe('Not finished: 5 of 6 done');
    expect([await viewer.text('[data-line="5"]'), pictures()]).toEqual([
      expect.stringContaining('has no option "North"'),
      [],
    ]);

    writeFileSync(file, csvOf(...rows).replace('North', 'West'));
    await viewer.chooseFile(file);
    await shown('#counts').toContain('To send 1');
    await viewer.press('Send 1 row');
    await shown('#headline').toBe('Finished: all 6 rows are done');
    expect(office.stored).toEqual([MARKUP, 'Ghost 1', 'Bob', 'Ghost 2', 'Lost', 'Cy']);
    expect([office.received.length, await tone()]).toEqual([7, expect.stringContaining('good')]);
    const results = await openDataFile(await downloaded(viewer, 'Download the results'), { columns: ['status'] });
    expect([results.count, results.sheet]).toEqual([6, expect.any(String)]);

    await viewer.press('History');
    await shown('tbody').toMatch(/customers.csv\s+6\s+Finished/);
    expect(readFileSync(await downloaded(viewer, 'Download the results')).toString('latin1', 0, 2)).toBe('PK');
    await viewer.press('Calls');
    await viewer.click('[type=search]');
    await viewer.type('no option');
    await shown('tbody').toMatch(/^.*browser_select\s+INVALID_ARGUMENT The target has no option ….*$/);
    expect(await viewer.faults()).toEqual([]);
    expect(logText(office.home, 'calls')).not.toMatch(/North|Ghost|pin-4711/);
  },
);

test("the page takes the browser's language, keeps a switch, and says what is wrong with the PC", async () => {
  const office = await officeForTest();
  const driver = join(scratch(), process.platform === 'win32' ? 'chromedriver.exe' : 'chromedriver');
  writeFileSync(driver, '\x7fELF, and then the connection broke', { mode: 0o755 });
  const [it, { viewer, shown }] = await Promise.all([
    office.open(['--driver-path', driver, '--allow-attach']),
    viewerForTest('zh-CN'),
  ]);
  await viewer.open(it.url.href);
  await shown('#readiness').toMatch(/这台电脑尚未就绪[^]*驱动程序/);
  expect(await viewer.faults()).toEqual([]);

  const file = join(scratch(), '客户.csv');
  writeFileSync(file, csvOf(...Array.from({ length: 120 }, (_, at) => `客户 ${at},${at === 110 ? '#N/A' : 'East'}`)));
  await viewer.press('customer');
  await viewer.chooseFile(file);
  await shown('#standing').toContain('第 112 行的“area”（#N/A）是公式错误');
  await viewer.press('下一页');
  await shown('#rows tbody th').toBe('52');
  await viewer.press('有问题');
  await shown('#rows tbody th').toBe('112');

  await viewer.click('#language [value=ja]');
  await shown('#rows .marked').toContain('数式のエラーです');
  await viewer.command('/refresh', {});
  await shown('#standing').toContain('112 行目の「area」（#N/A）：数式のエラーです');
  expect(await viewer.script('return document.documentElement.lang')).toBe('ja');

  // The person's own tab needs no password. This PC has no such tab, and no other browser is started in its place.
  writeFileSync(file, csvOf('Ann'));
  await viewer.chooseFile(file);
  await shown('#send:disabled').toBe('1 行を送信');
  await viewer.click('#standing [type=checkbox]');
  await viewer.press('1 行を送信');
  await shown('#standing .cause').toMatch(/^どの行も送信していません。.*IE モード/);
  expect(office.app.count('GET /')).toBe(0);
});
