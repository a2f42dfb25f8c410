// A row acts on its own record or on none, judged by what the application received.
import { expect, test } from 'vitest';
import { caller, click, fill, inRow, runRows, save, start, connectAgent } from './agent.ts';
import { appForTest } from './app.ts';
import { statuses } from './support.ts';

await connectAgent();

const saving = (value: string) => `onclick="send('save',${value});$('out').innerHTML='Saved '+Math.random()"`;
const OUT = '<p id=out></p>';

async function teachRow(markup: string, key: string, example: string) {
  const app = await appForTest({ '/': markup + OUT });
  await caller.call('browser_click', {
    ref: inRow((await start(app.origin)).replaceAll('button Block', 'Block'), key, 'Block'),
  });
  await save({ part: example }, { expect_text: 'Saved' });
  return app;
}

test('a longer key that begins with the cell is another record', async () => {
  const rows = ['K-200 / Leeds', 'K-310-B / Leeds', 'K-455 / York', 'k-7a / Hull'];
  const body = rows.map((key) => `<tr><td>${key}<td><button ${saving(`'${key}'`)}>Block</button>`).join('');
  const app = await teachRow(`<table><tr><th>Part<th>Do${body}</table>`, 'K-200', 'K-200');
  expect(statuses(await runRows('part', 'K-310', 'K-455', 'K-7A'))).toEqual(['failed', 'done', 'done']);
  expect(app.saved).toEqual([rows[0], rows[2], rows[3]]);
});

test('a record of two rows is found by the key in its first', async () => {
  const record = (key) => `<tr><td>${key}<td>Alder<tr><td colspan=2><button ${saving(`'${key}'`)}>Block</button>`;
  const app = await teachRow(
    `<table>${['SO-101', 'SO-102', 'SO-103'].map(record).join('')}</table>`,
    'Block',
    'SO-101',
  );
  expect(statuses(await runRows('part', 'SO-103'))).toEqual(['done']);
  expect(app.saved).toEqual(['SO-101', 'SO-103']);
});

test.each([
  ['a heading', 'Search', `<h2 id=h>SO-100</h2>`, "$('h').innerHTML", 'Order not found'],
  [
    'a read-only field',
    'Haku',
    `<p><label>Tilaus <input id=h readonly value=SO-100></label>`,
    "$('h').value",
    'Ei tuloksia:',
  ],
  [
    'a line like the one that repeats the search',
    'Hledat',
    `<p>Zakázka <span id=h>SO-100</span>`,
    "$('h').innerHTML",
    'Nenalezeno',
  ],
])('a search that misses leaves alone the record in %s', async (_, search, detail, shown, miss) => {
  const find = `var q=$('q').value;if(/^SO-10/.test(q))${shown}=q;else $('m').innerHTML='${miss} '+q`;
  const app = await appForTest({
    '/': `<label>No <input id=q></label><button onclick="${find}">${search}</button>${detail}<p><span id=m></span><p><button ${saving(shown)}>Approve</button>${OUT}`,
  });
  const page = await start(app.origin);
  await fill(page, 'textbox No', 'SO-101');
  await click(page, `button ${search}`);
  await click(page, 'button Approve');
  await save({ order: 'SO-101' }, { expect_text: 'Saved' });
  const told = await runRows('order', 'SO-999', 'SO-102');
  expect(told).toContain('no button Approve (for ');
  expect(statuses(told)[1]).toBe('done');
  if (search === 'Search') expect(statuses(told)[0]).toBe('failed');
  expect(app.saved).toEqual(['SO-101', 'SO-102']);
});

test('a link with a name of its own is not tied to the count that the job changes', async () => {
  const app = await appForTest({
    '/': () => `<table><tr><th>Branch<th>Staff<tr><td><a href="#" onclick="$('f').hidden=false;return false">Leeds</a><td>${7 + app.saved.length}
      <tr><td><a href="#">York</a><td>3</table><div id=f hidden><label>Name <input id=n></label><button ${saving("$('n').value")}>Hire</button></div>${OUT}`,
  });
  const form = await click(await start(app.origin), 'Leeds');
  await fill(form, 'textbox Name', 'Olga');
  await click(form, 'button Hire');
  await save({ name: 'Olga' }, { expect_text: 'Saved' });
  expect(statuses(await runRows('name', 'Piet', 'Rosa'))).toEqual(['done', 'done']);
  expect(app.saved).toEqual(['Olga', 'Piet', 'Rosa']);
});
