import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { connect, scratch, serverForTest, siteForTest } from '../support/server.ts';

const output = scratch();
let caller, isStarted;
beforeAll(async () => void (caller = await connect(['--output-dir', output])));
afterAll(() => caller.close());

function visit(url: string) {
  const tool = isStarted ? 'browser_navigate' : 'browser_start';
  isStarted = true;
  return caller.call(tool, { url });
}
const open = async (markup: string) => visit((await siteForTest()).page(markup));
const stale = (ref: string) => caller.refusal('STALE_REF', 'browser_click', { ref });

test('whole numbers and booleans are taken as text, and refs as a snapshot writes them', async () => {
  const page = await open(`<p>Quantity <input><p>Year <select><option>2004<option>2005<option>2006</select>
    <p><label><input type=checkbox>Urgent</label>`);
  const [box, year, urgent] = ['textbox', 'select', 'checkbox'].map((role) => refIn(page, role));
  await caller.call('browser_fill', { ref: `[${box}]`, value: 999_999_999_999_999, mode: 'DOM' });
  expect(await caller.call('browser_select', { ref: `ref=${year}`, label: 2005 })).toContain('selected "2005"');
  await caller.call('browser_fill_many', {
    fields: [
      { ref: `[${year}]`, value: 2006 },
      { ref: urgent, value: true },
    ],
  });
  expect(await caller.call('browser_snapshot', { include_values: true, root_ref: '' })).toMatch(
    /"999999999999999"[^]*2006[^]*Urgent checked/,
  );
  expect(await caller.call('browser_press_key', { ref: box, key: 'a', modifiers: 'Control' })).toContain('CONTROL+a');
});

test('--compat refuses a number, as the Python server does', async () => {
  const { text } = await (await serverForTest(['--compat'])).attempt('browser_fill', { ref: 'r0e1', value: 12 });
  expect(text).toContain('value must be a string');
});

test('a ref from before a postback is refused, and the error gives the new ones', async () => {
  const site = await siteForTest();
  const page = await visit(
    site.page(`<p>Product <input><p>Price <input><p><button onclick="hit('save')">Save</button>
      <button onclick="location.reload()">Refresh</button>`),
  );
  const again = await caller.call('browser_click', { ref: refIn(page, 'button Refresh') });
  const pair = (words) => `${refIn(again, words)} for ${refIn(page, words)}`;
  expect(await stale(refIn(page, 'button Save'))).toContain(`use ${pair('button Save')}.`);
  const names = ['textbox Product', 'textbox Price'];
  const fields = names.map((words) => ({ ref: refIn(page, words), value: '1' }));
  expect(await caller.refusal('STALE_REF', 'browser_fill_many', { fields })).toContain(names.map(pair).join(', '));
  expect(site.hits('save')).toBe(0);
});

test("the new ref is that of the same record's row, and a deleted row has none", async () => {
  const page = await open(`<table><tr><td>Orders</table><div id=grid></div><script>
    var orders = ['SO-101', 'SO-102', 'SO-103'];
    function draw() {
      grid.innerHTML = '<table><tr><th>Order<th>Action' + orders.map((order, at) =>
        '<tr><td>' + order + '<td><button id=b' + at + ' onclick="orders.splice(' + at + ', 1); draw()">Delete</button>').join('');
    }
    draw()</script>`);
  const [first, second] = [...page.matchAll(/SO-\d+.*?\[(e\d+)\]/g)].map((match) => match[1]!);
  await caller.call('browser_click', { ref: first });
  expect(await stale(first!)).toContain('Take a new browser_snapshot');
  expect(await stale(refIn(page, 'table'))).toMatch(/use e\d+ for/);
  const ref = /use (e\d+) for/.exec(await stale(second!))![1];
  expect(await caller.call('browser_click', { ref })).toContain('(row SO-102)');
});

test('no ref is offered for one of two that looked alike', async () => {
  const page = await open('<button onclick="this.remove()">Remove</button> <button>Remove</button>');
  const ref = /\[(e\d+)\]/.exec(page)![1]!;
  await caller.call('browser_click', { ref });
  expect(await stale(ref)).toContain('Take a new browser_snapshot');
});

test('no ref is offered on the page of another record, or on another page', async () => {
  const site = await siteForTest();
  const [order, other] = [site.page('<button>Approve</button>'), site.page('<button>Approve</button>')];
  const ref = refIn(await visit(`${order}?no=1`), 'button Approve');
  for (const url of [`${order}?no=2`, `${other}?no=1`]) {
    await visit(url);
    expect(await stale(ref)).toContain('Take a new browser_snapshot');
  }
  const now = refIn(await visit(`${order}?no=1&saved=1`), 'button Approve');
  expect(await stale(ref)).toContain(`use ${now} for ${ref}`);
});

test('a file name that cannot be written is refused before the pager is clicked', async () => {
  const site = await siteForTest();
  const grid = (from) =>
    `<table><tr><th>Order<th>Qty${[0, 1, 2].map((at) => `<tr><td>SO-${from + at}<td>${at}`).join('')}</table>`;
  const next = site.page(grid(200));
  const ref = refIn(
    await visit(site.page(`${grid(100)}Page 1 of 2 <a href="${next}">Next</a> <a href="${next}">Last</a>`)),
    'table',
  );
  await caller.refusal('POLICY', 'browser_read_table', { ref, pages: 5, save_as: '../all.csv' });
  await caller.refusal('INVALID_ARGUMENT', 'browser_read_table', { ref, pages: 5, save_as: 'missing/all.csv' });
  expect([site.hits(next), readdirSync(output)]).toEqual([0, []]);
  expect(await caller.call('browser_read_table', { ref, pages: 5, save_as: 'all.csv' })).toContain('total_rows: 6');
});
