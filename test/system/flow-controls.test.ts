// Flows through many kinds of control and page, judged by what the application received.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { accept, caller, click, fill, folder, inRow, runRows, save, start, connectAgent } from '../flows/agent.ts';
import { appForTest } from '../flows/app.ts';
import { statuses, writeFile } from '../flows/support.ts';
import { scratch } from '../support/server.ts';

await connectAgent();

test('an address, a hover menu, a grid cell, a file, a prompt and a second window are replayed', async () => {
  const app = await appForTest({
    '/': '<p>Home',
    '/item': (
      fields,
    ) => `<title>Item</title><div onmouseover="$('menu').style.display=''" style="cursor:pointer;width:80px">Tools</div>
      <div id=menu style="display:none"><button onclick="why=prompt('Reason')">Explain</button></div>
      <table border=1 class=grid><tr><th>Part<th>Count<tr><td>Bolt<td id=c onclick="edit(this)">0<tr><td>Nut<td onclick="edit(this)">0</table>
      <p>Scan: <input type=file id=f></p><button onclick="send('save',[${JSON.stringify(fields.get('id')).replaceAll('"', "'")},why,$('c').innerText,$('f').value.slice(12)].join('|'));window.open('/receipt')">Book</button>
      <script>function edit(td){if(td.children.length)return;td.innerHTML='<input size=3>';var i=td.firstChild;i.focus();i.onblur=function(){i.onblur=null;td.innerText=i.value}}</script>`,
    '/receipt': '<title>Receipt</title><p>Booking successful',
  });
  await start(app.origin);
  const page = await caller.call('browser_navigate', { url: `${app.origin}/item?id=K%2F7` });
  await click(await caller.call('browser_hover', { ref: refIn(page, 'button Tools') }), 'button Explain');
  await accept({ text: 'Recount of K/7' });
  await caller.call('browser_fill', { ref: inRow(page, 'Bolt', '0'), value: '45' });
  await caller.call('browser_choose_file', { ref: refIn(page, 'file Scan'), path: writeFile(folder, 'one.txt', '1') });
  await caller.telling(await click(page, 'button Book'), /Booking successful/);
  await save({ id: 'K/7', count: '45', scan: `${folder}/one.txt` });
  await caller.call('browser_close');

  writeFile(folder, 'two.txt', '2');
  const outside = writeFile(scratch(), 'three.txt', '3');
  const told = await runRows('id,count,scan', 'a&b=c,8,two.txt', `L,9,${outside}`, 'M,10,');
  expect(statuses(told)).toEqual(['done', 'in_doubt', 'done']);
  expect(told).toContain('outside the allowed folders');
  expect(app.saved.slice(1)).toEqual(['a&b=c|Recount of a&b=c|8|two.txt', 'M|Recount of M|10|']);
  expect(await caller.call('browser_windows')).toContain('count: 1');
});

test('what a search finds is opened by its key, and a complaint is noticed without expect_text', async () => {
  const people = { 7: 'Ann Lee', 8: 'Bo Chan', 9: 'Cy Dow' };
  const search = '<form action="/"><p>Number: <input name=q> <button>Search</button></form>';
  const app = await appForTest({
    '/': (fields) => {
      const no = fields.get('q');
      return (
        search +
        (no
          ? `<table border=1><tr><th>No.<th>Name<th>Town<tr><td>${no}<td><a href="/edit?no=${no}">${people[no]}</a><td>Hull</table>`
          : '')
      );
    },
    '/edit': (fields) =>
      `<form method=post action="/save"><input type=hidden name=no value=${fields.get('no')}><p>Phone: <input name=p></p><button>Store</button></form>`,
    '/save': (fields) => (fields.get('p') === 'x' ? '<p>The phone must have digits' : search),
  });
  const page = await start(app.origin);
  await fill(page, 'textbox Number', '7');
  const list = await caller.showing(await click(page, 'button Search'), 'Ann Lee');
  const form = await caller.showing(await click(list, 'Ann Lee'), 'Phone');
  await fill(form, 'textbox Phone', '0123');
  await click(form, 'button Store');
  expect(await save({ no: 7, phone: '0123' })).toContain('There is no expect_text');

  expect(statuses(await runRows('no,phone', '8,x', ',1', '9,0456'))).toEqual(['in_doubt', 'failed', 'done']);
  expect(app.saved).toEqual(['7|0123', '8|x', '9|0456']);
});
