// Applications of other builds than the sample's, judged by what they received.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { scratch } from '../support/server.ts';
import { accept, batchOf, caller, click, fill, inRow, runRows, save, start, connectAgent } from './agent.ts';
import { appForTest } from './app.ts';
import { statuses, valueAfter, writeFile } from './support.ts';

await connectAgent();

const FORM = `<p>Name: <input id=n></p><button onclick="$('m').innerText=send('save',$('n').value)">Save</button><p id=m></p>`;

test('a row key picks the record, and a dialog must be the recorded one', async () => {
  const row = (no, customer, question = `Approve ${no} over ${no.length}${customer.length}00.00?`) =>
    `<tr><td>${no}<td>${customer}<td><a href="#" onclick="if(confirm('${question}'))alert('Approved as '+send('save','${no}'));return false">Approve</a>`;
  const rows = [
    row('A-1', 'Acme'),
    row('A-10', 'Birch'),
    row('A-2', 'Cedar', 'Over the limit. Go on?'),
    row('A-3', 'Dune'),
    row('A-3', 'Elm'),
    row('A-4', 'Fir'),
  ];
  const app = await appForTest({
    '/': `<table border=1><tr><th>No.<th>Customer<th>Action${rows.join('')}</table>`,
    '/save': () => String(app.saved.length),
  });
  await caller.call('browser_click', { ref: inRow(await start(app.origin), 'A-10', 'Approve') });
  await accept();
  await accept();
  await save({ no: 'A-10' }, { expect_text: 'Approved as' });

  const told = await runRows('no', 'A-1', 'A-2', 'A-3', 'A-4');
  expect(statuses(told)).toEqual(['done', 'in_doubt', 'failed', 'done']);
  expect(told).toMatch(/line 3 in doubt: .*The dialog differs. It says "Over the limit/);
  expect(told).toMatch(/line 4 failed: .*ambiguous: 2 elements fit link Approve \(row A-3\)/);
  expect(app.saved).toEqual(['A-10', 'A-1', 'A-4']);
});

test("the last row's proof does not prove this one, and its input does not reach it", async () => {
  const app = await appForTest({
    '/': `<p>Name: <input id=n></p><p>Note: <input id=t></p><button onclick="var r=send('save',$('n').value+$('t').value);$(r=='Saved'?'m':'e').innerText=r">Save</button><p id=m></p><p id=e></p>`,
    '/save': (fields) => (fields.get('v')!.startsWith('Bad') ? 'Error: refused' : 'Saved'),
  });
  const page = await start(app.origin);
  await fill(page, 'textbox Name', 'Ann');
  await caller.call('browser_fill', { ref: refIn(page, 'textbox Note'), value: '!', append: true });
  await click(page, 'button Save');
  await save({ name: 'Ann' }, { expect_text: 'Saved' });

  const batch = batchOf('name', 'Bob', 'Bad', 'Cy');
  expect(statuses(await caller.call('browser_run_flow', batch))).toEqual(['done', 'in_doubt', 'done']);
  expect(statuses(await caller.call('browser_run_flow', batch))).toEqual(['skipped', 'in_doubt', 'skipped']);
  expect(await caller.refusal('INVALID_ARGUMENT', 'browser_run_flow', { ...batch, resend: [2] })).toContain('line 2');
  app.pages['/save'] = 'Saved';
  expect(await caller.call('browser_run_flow', { ...batch, resend: [3] })).toMatch(/^finished/);
  expect(app.saved).toEqual(['Ann!', 'Bob!', 'Bad!', 'Cy!', 'Bad!']);
});

test('a form that still holds the last record is never saved over, and a job may begin at its record', async () => {
  const app = await appForTest({
    '/': `<p>Name: <input id=n></p><button onclick="window.no=send('save',(window.no||'new')+' '+$('n').value);alert('Stored')">Save</button>`,
    '/save': '7',
    '/record': (fields) =>
      `<p>Status: <select onchange="send('save','${fields.get('no')} '+this.value)"><option>Open<option>Held<option>Shut</select>`,
  });
  const page = await start(app.origin);
  await fill(page, 'textbox Name', 'Ann');
  await click(page, 'button Save');
  await save({ name: 'Ann' }, { expect_text: 'Stored' });
  await accept();
  expect(await runRows('name', 'Bob', 'Cy')).toMatch(/^finished/);
  await caller.call('browser_close');

  const record = await start(`${app.origin}/record?no=R1`);
  await caller.call('browser_select', { ref: refIn(record, 'select Status'), label: 'Held' });
  expect(await save({ no: 'R1', status: 'Held' })).toContain('{{status}} (may save)');
  await caller.call('browser_close');
  expect(await runRows('no,status', 'R2,Shut')).toMatch(/^finished/);
  expect(app.saved).toEqual(['new Ann', 'new Bob', 'new Cy', 'R1 Held', 'R2 Shut']);
});

test('a question is no proof, and a page with a fragment is loaded afresh', async () => {
  const app = await appForTest({
    '/': `<p>Name: <input id=n></p><p><label><input type=checkbox id=c>Rush</label></p><p id=m></p>
      <input type=button value=Save onclick="var n=$('n').value;if(confirm('Book '+n+'?'))$('m').innerText=send('save',n+$('c').checked)">`,
    '/save': (fields) => (fields.get('v')!.startsWith('Cy') ? 'Invalid' : `Done: ${fields.get('v')!.slice(0, 3)}`),
  });
  const page = await start(`${app.origin}/#/new`);
  await caller.call('browser_wait_text', { text: 'Save' });
  await fill(page, 'textbox Name', 'Ann');
  await click(page, 'checkbox Rush');
  await click(page, 'button Save');
  await accept();
  await save({ name: 'Ann' }, { expect_text: 'Ann' });
  const told = await caller.call('browser_run_flow', batchOf('name', 'Cy', 'Dee'));
  expect(statuses(told)).toEqual(['in_doubt', 'done']);
  expect(app.saved).toEqual(['Anntrue', 'Cytrue', 'Deetrue']);
  expect(app.count('GET /')).toBe(3);
});

test('a recording that cannot be replayed as it is, is refused with its steps', async () => {
  const refusal = (args) => caller.refusal('INVALID_ARGUMENT', 'browser_save_flow', { name: 'job', ...args });
  const app = await appForTest({ '/': FORM, '/save': 'Saved' });
  const page = await start(app.origin);
  expect(await refusal({})).toContain('no action was recorded');
  for (const name of ['Trial', 'Ann']) {
    await fill(page, 'textbox Name', name);
    await click(page, 'button Save');
  }
  const parameters = { name: 'Ann' };
  expect(await refusal({ parameters })).toMatch(/steps 3 and 5 seem to do the same job.*5 click button Save/);
  await caller.call('browser_evaluate', { script: '1' });
  expect(await refusal({ parameters, skip: [2, 3] })).toContain('step 6 (evaluate) cannot be replayed');
  const skip = [2, 3, 6];
  expect(await refusal({ parameters: { name: 'Anne' }, skip })).toContain('the example of name was not typed');
  expect(await refusal({ parameters: { a: 'Ann', b: 'Ann' }, skip })).toContain('a and b have the same example');
  expect(valueAfter(await save(parameters, { skip, name: '../../job' }), 'path')).toMatch(/downloads.job\.flow\.json$/);

  const foreign = { flow: 'job', data: writeFile(scratch(), 'a.csv', 'name', 'Bob') };
  await caller.refusal('POLICY', 'browser_run_flow', foreign);
  expect(await caller.refusal('INVALID_ARGUMENT', 'browser_run_flow', batchOf('nom', 'Bob'))).toContain('name');
  expect(app.saved).toEqual(['Trial', 'Ann']);
});

test('a call that is cancelled during a save sees it through, and the next call goes on', async () => {
  const abort = new AbortController();
  const app = await appForTest({
    '/': FORM,
    '/save': async (fields) => {
      if (fields.get('v') === 'Cy')
        await expect.poll(() => messages.join(), { timeout: 20_000 }).toContain('1 done, of 3');
      if (fields.get('v') === 'Cy') abort.abort();
      return 'Saved';
    },
  });
  const page = await start(app.origin);
  await fill(page, 'textbox Name', 'Ann');
  await click(page, 'button Save');
  await save({ name: 'Ann' });

  const messages: string[] = [];
  const batch = batchOf('name', 'Bob', 'Cy', 'Dee');
  const options = { signal: abort.signal, timeout: 200_000, onprogress: ({ message }) => messages.push(message) };
  await expect(
    caller.client.callTool({ name: 'browser_run_flow', arguments: batch }, undefined, options),
  ).rejects.toThrow();
  const resumed = await caller.call('browser_run_flow', batch);
  expect(resumed).toContain('The batch was stopped. Of 3 rows: 2 done, 1 not sent yet.');
  expect(resumed).not.toContain('Look before you repeat it');
  expect(statuses(resumed)).toEqual(['skipped', 'skipped', 'done']);
  expect(app.saved).toEqual(['Ann', 'Bob', 'Cy', 'Dee']);
});

test('browser_close stops a batch that its client has left without cancelling, and gives the tally', async () => {
  let closing: Promise<string> | undefined;
  const app = await appForTest({
    '/': FORM,
    '/save': async (fields) => {
      if (fields.get('v') !== 'Cy') return 'Saved';
      closing = caller.call('browser_close');
      // The server reads its messages in order, so it has the close once it has answered this.
      await caller.client.ping();
      return 'Saved';
    },
  });
  const page = await start(app.origin);
  await fill(page, 'textbox Name', 'Ann');
  await click(page, 'button Save');
  await save({ name: 'Ann' });

  expect(statuses(await runRows('name', 'Bob', 'Cy', 'Dee', 'Eve'))).toEqual(['done', 'done', 'pending', 'pending']);
  expect(await closing).toContain('Of 4 rows: 2 done, 2 not sent yet.');
  expect(app.saved).toEqual(['Ann', 'Bob', 'Cy']);
});

test('a message that holds the proof and denies it proves nothing, unless the example got the same', async () => {
  const answers = { Dup: 'Dup could not be saved.', Nil: '0 rows saved.' };
  const app = await appForTest({
    '/': FORM,
    '/save': (fields) => answers[fields.get('v')!] ?? `${fields.get('v')} saved.`,
  });
  const record = async (more = {}) => {
    const page = await start(app.origin);
    await fill(page, 'textbox Name', 'Ann');
    await click(page, 'button Save');
    return save({ name: 'Ann' }, more);
  };
  await record();
  const told = await runRows('name', 'Dup', 'Nil', 'Not Just Bikes');
  expect(statuses(told)).toEqual(['in_doubt', 'in_doubt', 'done']);
  expect(told).toContain('The page says "Dup could not be saved"');

  await caller.call('browser_close');
  app.pages['/save'] = (fields) => `Claim of ${fields.get('v')} rejected successfully`;
  expect(await record({ expect_text: 'successfully' })).toContain('"Claim of {{name}} rejected successfully"');
  expect(await runRows('name', 'Bob')).toMatch(/^finished/);
});

test('an alert that counts no record is not the one that counted one', async () => {
  const app = await appForTest({
    '/': FORM.replace(`$('m').innerText=send('save',$('n').value)`, `alert(send('save',$('n').value))`),
    '/save': (fields) => `${fields.get('v') === 'Nil' ? 0 : 1} row(s) affected`,
  });
  const page = await start(app.origin);
  await fill(page, 'textbox Name', 'Ann');
  await click(page, 'button Save');
  await accept();
  await save({ name: 'Ann' });
  expect(statuses(await runRows('name', 'Nil', 'Bob'))).toEqual(['in_doubt', 'done']);
  expect(await caller.refusal('INVALID_ARGUMENT', 'browser_run_flow', { flow: 'other' })).toContain('No flow of');
});

test('an earlier job in the same browser is never a part of a flow, however often that is saved', async () => {
  const form = (field) => `<p>${field}: <input id=n></p>` + FORM.replace(/^.*?<\/p>/, '');
  const app = await appForTest({
    '/': '<a href=/a target=w>Towns</a> <a href=/b target=w>People</a><iframe name=w></iframe>',
    '/a': form('Town'),
    '/b': form('Name'),
    '/save': 'Saved',
  });
  let menu;
  const job = async (link, field, value) => {
    const page = await caller.showing(await click(menu, `link ${link}`), field);
    await fill(page, `textbox ${field}`, value);
    await click(page, 'button Save');
  };
  menu = await start(app.origin);
  await job('Towns', 'Town', 'Hull');
  await job('People', 'Name', 'Ann');
  const wish = { name: 'job', parameters: { name: 'Ann' } };
  expect(await caller.refusal('INVALID_ARGUMENT', 'browser_save_flow', wish)).toMatch(/step \d saved something before/);

  await caller.call('browser_close');
  menu = await start(app.origin);
  await job('Towns', 'Town', 'York');
  await save({ town: 'York' });
  await job('People', 'Name', 'Bob');
  for (const more of [{}, { expect_text: 'Saved' }, { repeat_from: 5 }])
    expect(await save({ name: 'Bob' }, more)).not.toContain('Town');
  expect(await runRows('name', 'Cy')).toMatch(/^finished/);
  expect(app.saved).toEqual(['Hull', 'Ann', 'York', 'Bob', 'Cy']);
});

test('a key and a window are recorded as what they are, however the agent wrote them', async () => {
  const app = await appForTest({
    '/': `<button onclick="window.open('/help')">Help</button>
      <p>Name: <input id=n onkeydown="if(event.keyCode==13)$('m').innerText=send('save',this.value)"></p><p id=m></p>`,
    '/help': '<title>Help</title><p>Read me',
    '/save': 'Saved',
  });
  const page = await start(app.origin);
  const [, handle] = /window (\w+) opened/.exec(await caller.telling(await click(page, 'button Help'), /opened/))!;
  await caller.call('browser_close_window', { handle });
  await fill(page, 'textbox Name', 'Ada');
  await caller.call('browser_press_key', { ref: refIn(page, 'textbox Name'), key: 'Enter' });
  const file = readFileSync(valueAfter(await save({ name: 'Ada' }, { expect_text: 'Saved' }), 'path'), 'utf8');
  expect(file).toMatch(/"close_window",\s*"window": \{\s*"title": "Help"[^]*"key": "ENTER"/);
  expect(statuses(await runRows('name', 'Bo'))).toEqual(['done']);
  expect(app.saved).toEqual(['Ada', 'Bo']);
});
