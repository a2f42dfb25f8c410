// Faults that users of other browser tools have reported in public, and that no other test stages.
import { inflateSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { startSite } from '../../src/selftest/site.ts';
import { connect, LOOPBACK_ONLY, scratch, serverForTest } from '../support/server.ts';

let caller, site;

beforeAll(async () => {
  site = await startSite(11);
  caller = await connect(['--browser-arg=--force-device-scale-factor=1.5', `--browser-arg=${LOOPBACK_ONLY}`]);
  await caller.call('browser_start', { url: site.page('Start') });
});

afterAll(() => Promise.all([caller.close(), site.close()]));

const open = (markup) => caller.call('browser_navigate', { url: site.page(markup) });
const click = (answer, words) => caller.call('browser_click', { ref: refIn(answer, words) });
const windows = async () => JSON.parse(/handles: (.*)/.exec(await caller.call('browser_windows'))![1]!);

/** No filter of PNG's changes the first pixel. */
async function firstPixel() {
  const { png } = await caller.attempt('browser_screenshot');
  const data = png.subarray(png.indexOf('IDAT') + 4);
  return [...inflateSync(data.subarray(0, 200), { finishFlush: 2 }).subarray(1, 4)];
}

test('at a scale of 150%, each of ten small buttons in an offset frame is the one that is hit', async () => {
  const keys = Array.from({ length: 10 }, (_, index) => `k${index}`);
  const style = 'width:12px;height:12px;padding:0;float:left';
  const pad = site.page(
    keys.map((key) => `<button title=${key} style="${style}" onclick="hit('${key}')"></button>`).join(''),
  );
  const page = await open(`<script>document.write('Scale '+devicePixelRatio)</script>
    <iframe src="${pad}" style="margin:37px 53px;border:7px solid"></iframe>`);
  expect(page).toContain('Scale 1.5');
  for (const key of keys) await click(page, `button ${key}`);
  expect(site.requests.filter((path) => path.startsWith('/hit/k'))).toEqual(keys.map((key) => `/hit/${key}`));
});

test('a transparent layer over a button is named, and no click is claimed', async () => {
  const page = await open(
    `<button onclick="hit('pay')">Pay</button><div style="position:fixed;inset:0;opacity:0"></div>`,
  );
  expect(await caller.refusal('NOT_INTERACTABLE', 'browser_click', { ref: refIn(page, 'button Pay') })).toContain(
    'covered',
  );
  expect(site.hits('pay')).toBe(0);
});

test('a confirm from a timer with no delay comes back with the click, and waits for its answer', async () => {
  const page = await open(
    `<button onclick="setTimeout(function(){hit(confirm('Sure?')?'yes':'no')},0)">Delete</button>`,
  );
  expect(await click(page, 'button Delete')).toMatch(/dialog: .*"Sure\?"/);
  await caller.call('browser_alert', { action: 'dismiss' });
  expect([site.hits('yes'), site.hits('no')]).toEqual([0, 1]);
});

test('a huge page is answered within the cap, and a wait does not send it again', async () => {
  const rows = Array.from({ length: 2000 }, (_, row) => `<tr>${`<td>SO-${row}`.repeat(10)}`).join('');
  const options = Array.from({ length: 3000 }, (_, index) => `<option>Customer ${index}`).join('');
  const page = await open(`<select>${options}</select><table>${rows}</table>`);
  expect([page.includes('SO-0'), Buffer.byteLength(page) <= 24_000]).toEqual([true, true]);
  await caller.call('browser_wait_ready', { stable_seconds: 0.5 });
  expect((await caller.call('browser_wait_ready', { stable_seconds: 0.5 })).length).toBeLessThan(400);
});

test('a suggestion that comes after the last key is shown, and picking it sets the hidden code', async () => {
  const page = await open(`<script>function suggest(){setTimeout(function(){if(!list.innerHTML)list.innerHTML=
      '<div onclick="code.value=77;list.innerHTML=\\'\\'">C-100 Acme</div>'},300)}</script>
    Customer <input onkeyup="suggest()"><input type=hidden id=code value=1><div id=list></div>
    <button onclick="hit('code'+code.value)">Save</button>`);
  const typed = await caller.call('browser_fill', { ref: refIn(page, 'textbox Customer'), value: 'C-1' });
  const ref = /\[(e\d+)\][^[\n]*C-100 Acme/.exec(await caller.showing(typed, 'C-100 Acme'))![1];
  await caller.call('browser_click', { ref });
  await click(page, 'button Save');
  expect(site.hits('code77')).toBe(1);
});

test('a picture is of the window that was switched to', async () => {
  await open('<body bgcolor=red>');
  const [red] = await windows();
  await caller.call('browser_open_page', { url: site.page('<body bgcolor=blue>') });
  expect(await firstPixel()).toEqual([0, 0, 255]);
  await caller.call('browser_switch_window', { handle: red });
  expect(await firstPixel()).toEqual([255, 0, 0]);
});

test('a login window that opens two others and closes itself leaves both within reach', async () => {
  const [menu, work] = [site.page('<title>Menu</title>'), site.page('<title>Work</title>')];
  const opening = `window.open('${menu}');window.open('${work}');window.close()`;
  const before = await windows();
  await click(
    await caller.call('browser_open_page', { url: site.page(`<button onclick="${opening}">Log in</button>`) }),
    'button Log in',
  );
  await expect.poll(windows, { timeout: 20_000 }).toHaveLength(before.length + 2);
  const titles: string[] = [];
  for (const handle of (await windows()).filter((each) => !before.includes(each)))
    titles.push(/title: (\w+)/.exec(await caller.call('browser_switch_window', { handle }))![1]!);
  expect(titles.sort()).toEqual(['Menu', 'Work']);
});

test('with --profile, a login outlasts the server', async () => {
  const profile = scratch();
  const url = site.page(`<script>document.write(/user=demo/.test(document.cookie) ? 'Welcome' : 'Unknown')</script>
    <button onclick="document.cookie='user=demo;max-age=600'">Log in</button>`);
  const first = await serverForTest(['--profile', profile]);
  const page = await first.call('browser_start', { url });
  expect(page).toContain('Unknown');
  await first.call('browser_click', { ref: refIn(page, 'button Log in') });
  await first.close();
  const second = await serverForTest(['--profile', profile]);
  expect(await second.call('browser_start', { url })).toContain('Welcome');
});
