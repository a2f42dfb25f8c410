// What a row must hold when it is saved, judged by what the application received.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { ieForTest, scratch } from '../support/server.ts';
import { caller, click, fill, runRows, save, start, connectAgent } from './agent.ts';
import { appForTest } from './app.ts';
import { statuses, writeFile } from './support.ts';

await connectAgent();

const ORDER = `<p><label>Price <input id=price></label><p><label>Note <input id=note></label>
<p><label>Item <input id=item onchange="if(this.value=='Kit')$('price').value='0'"></label>
<p><label>Grade <select id=grade><option>Open<option>e5<option>e10</select></label>
<p><button onclick="send('save',$('price').value+' '+$('item').value);$('out').innerHTML='Saved'">Save</button><p id=out>`;

async function teachOrder(refilled, value) {
  const app = await appForTest({ '/': ORDER });
  const page = await start(app.origin);
  const fields = { 'textbox Price': '17.50', 'textbox Note': 'first', 'textbox Item': 'Bolt' };
  await caller.call('browser_fill_many', {
    fields: Object.entries(fields).map(([words, value]) => ({ ref: refIn(page, words), value })),
  });
  await fill(page, refilled, value);
  await caller.call('browser_select', { ref: refIn(page, 'select Grade'), label: 'Open' });
  await click(page, 'button Save');
  await save({ price: '17.50', item: 'Bolt', grade: 'Open' }, { expect_text: 'Saved' });
  return app;
}

test('a value that a later field resets fails its row, though another field is filled again', async () => {
  const app = await teachOrder('textbox Note', 'second');
  const told = await runRows('price,item,grade', '25,Kit,Open', '30,Nut,e5', '35,Pin,e85');
  expect(statuses(told)).toEqual(['failed', 'done', 'failed']);
  expect(told).toMatch(/line 2 failed: .*Price now holds "0"/);
  expect(told).toMatch(/line 4 failed: .*"Open", "e5", "e10"/);
  expect(app.saved).toEqual(['17.50 Bolt', '30 Nut']);
});

test('a reset value that the flow enters again is saved', async () => {
  const app = await teachOrder('textbox Price', '17.50');
  expect(statuses(await runRows('price,item,grade', '25,Kit,Open'))).toEqual(['done']);
  expect(app.saved).toEqual(['17.50 Bolt', '25 Kit']);
});

test('a page that asks before it is left does not carry a failed row into the next', async () => {
  const app = await appForTest({
    '/': `<script>var dirty;onbeforeunload=function(){if(dirty)return 'Unsaved'}</script>
<p><label>Tags <input id=tags oninput="dirty=1"></label><p><label>Size <select id=size><option>Small<option>Large</select></label>
<p><button onclick="dirty=0;send('save',$('tags').value+' '+$('size').value);$('out').innerHTML='Saved'">Save</button><p id=out>`,
  });
  const page = await start(app.origin);
  await caller.call('browser_fill', { ref: refIn(page, 'textbox Tags'), value: 'red', append: true });
  await caller.call('browser_select', { ref: refIn(page, 'select Size'), label: 'Large' });
  await click(page, 'button Save');
  await save({ tags: 'red', size: 'Large' }, { expect_text: 'Saved' });
  expect(statuses(await runRows('tags,size', 'blue,Huge', 'green,Small'))).toEqual(['failed', 'done']);
  expect(app.saved).toEqual(['red Large', 'green Small']);
});

test('the only choice of a multiple select is replayed as the only one', async () => {
  const app = await appForTest({
    '/': `<label>Depot <select id=d multiple><option selected>Central<option>North<option>South</select></label>
<button onclick="send('save',[].map.call($('d').selectedOptions,function(o){return o.text}));$('out').innerHTML='Saved'">Save</button><p id=out>`,
  });
  const page = await start(app.origin);
  await caller.call('browser_select', { ref: refIn(page, 'select Depot'), label: 'North', only: true });
  await click(page, 'button Save');
  await save({ depot: 'North' }, { expect_text: 'Saved' });
  expect(statuses(await runRows('depot', 'South'))).toEqual(['done']);
  expect(app.saved).toEqual(['North', 'South']);
});

const LOOKUP = `<p><label>Client <input id=client onchange="this.value={C1:'Alder',C2:'Birch'}[this.value]"></label>
<p><label>Qty <input id=qty onchange="if(this.value>50)this.value=50"></label>
<p><button onclick="send('save',$('client').value+' '+$('qty').value);$('out').innerHTML='Saved'">Save</button><p id=out>`;

test('a clamped value fails its row, and a rewriting that the recording let pass does not', async () => {
  const app = await appForTest({ '/': LOOKUP });
  const page = await start(app.origin);
  await fill(page, 'textbox Client', 'C1');
  await fill(page, 'textbox Qty', '7');
  await caller.refusal('VALUE_MISMATCH', 'browser_click', { ref: refIn(page, 'button Save') });
  await click(page, 'button Save');
  await save({ client: 'C1', qty: '7' }, { expect_text: 'Saved' });
  const told = await runRows('client,qty', 'C2,80', 'C2,9');
  expect(statuses(told)).toEqual(['failed', 'done']);
  expect(told).toMatch(/line 2 failed: .*Qty now holds "50"/);
  expect(app.saved).toEqual(['Alder 7', 'Birch 9']);
});

test('an alert that comes whenever a field is left fails its row, and the next is saved', async () => {
  const app = await appForTest({
    '/': `<p><label>Code <input id=code onblur="if(!/^P/.test(this.value)){alert('P first');this.focus();this.select()}"></label>
<p><label>Sum <input id=sum></label><p><button onclick="send('save',$('code').value);$('out').innerHTML='Saved'">Save</button><p id=out>`,
  });
  const page = await start(app.origin);
  await fill(page, 'textbox Code', 'P1');
  await fill(page, 'textbox Sum', '7');
  await click(page, 'button Save');
  await save({ code: 'P1' }, { expect_text: 'Saved' });
  expect(statuses(await runRows('code', 'X12', 'P2'))).toEqual(['failed', 'done']);
  expect(app.saved).toEqual(['P1', 'P2']);
});

test('in mode 8, where a question that comes so cannot be held back, the next row gets a new browser', async () => {
  const folder = scratch();
  const { caller: agent } = await ieForTest(8, ['--files-from', folder]);
  const app = await appForTest({
    '/': `<form method=post action=/save>Code <input name=c onblur="if(!/^P/.test(this.value)){confirm('P first');this.focus();this.select()}">
Sum <input name=s> <input type=submit value=Save></form>`,
    '/save': '<p>Saved',
  });
  const page = await agent.call('browser_start', { url: app.origin });
  await agent.call('browser_fill', { ref: refIn(page, 'textbox Code'), value: 'P1' });
  await agent.call('browser_fill', { ref: refIn(page, 'textbox Sum'), value: '7' });
  await agent.call('browser_click', { ref: refIn(page, 'button Save') });
  await agent.call('browser_save_flow', { name: 'job', parameters: { code: 'P1' } });
  const data = writeFile(folder, 'rows.csv', 'code', 'X12', 'P2');
  const told = await agent.call('browser_run_flow', { flow: 'job', data, seconds: 150 });
  expect([statuses(told), app.saved], told).toEqual([
    ['failed', 'done'],
    ['P1|7', 'P2|7'],
  ]);
});
