// On Chromium, browser_fill_many presses keys by script for as long as the page only listens to them.
import { expect, test } from 'vitest';
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import type { Site } from '../../src/selftest/site.ts';
import { serverForTest, siteForTest } from '../support/server.ts';
import { shareBrowser } from '../support/shared-browser.ts';

let caller: Caller, site: Site;
shareBrowser('chromium', (parts) => ({ caller, site } = parts));

/** The form sends its values, and what its boxes heard. A real key is marked with `!`. */
const LOG = `<script>for (const type of ['focus', 'keydown', 'keypress', 'input', 'keyup', 'change', 'blur'])
  document.addEventListener(type, ({ target: { name, form }, which, shiftKey, isTrusted, key }) => {
    const said = key ? ':' + which + (shiftKey ? '^' : '') + (isTrusted ? '!' : '') : '';
    if (name && key !== 'Shift') form.log.value += ' ' + name + '.' + type + said;
  }, true)</script>`;

async function fillBoth(first: string, values: string[], mode?: string, rest = '') {
  const url = site.page(`${LOG}<form action=/saved><p>Note <input></p><p>Code <input name=a value=old ${first}></p>
    <p>City <input name=b></p><input type=hidden name=log><button>Save</button></form>${rest}`);
  const page = await caller.call('browser_navigate', { url });
  // The first field's keys are always real.
  const fields = ['Note', 'Code', 'City'].map((name, at) => ({
    ref: refIn(page, `textbox ${name}`),
    value: ['x', ...values][at],
  }));
  const answer = await caller.call('browser_fill_many', { fields, mode });
  async function save() {
    await caller.call('browser_click', { ref: refIn(page, 'button Save') });
    const sent = site.requests.findLast((request) => request.startsWith('/saved'))!;
    return Object.fromEntries(new URL(sent, site.origin).searchParams);
  }
  return { answer, save, page };
}

const keysIn = (log: string) => log.match(/(?<=a\.keypress:)\S+/g);

test('the page hears the events of real typing, in their order and with their codes', async () => {
  const values = ['aB-1 宏', 'x'];
  const [scripted, real] = [
    await (await fillBoth('', values)).save(),
    await (await fillBoth('', values, 'native')).save(),
  ];
  expect(scripted).toEqual({ ...real, log: real.log!.replaceAll('!', '') });
  expect([scripted.a, keysIn(real.log!)]).toEqual(['aB-1 宏', ['97!', '66^!', '45!', '49!', '32!', '23439!']]);
});

test('a key that the page cancels is not entered, and the next field is left alone', async () => {
  const { answer, save } = await fillBoth('onkeypress="return event.which>47&&event.which<58"', ['1x2', 'Oslo']);
  expect(answer).toMatch(/INCOMPLETE.*VALUE_MISMATCH/);
  expect(await save()).toMatchObject({ a: '12', b: '' });
});

test.each([
  ['sets a timer as the focus comes', 'onfocus="setTimeout(function(){})"', '123', '123', ['49!', '50!', '51!']],
  ['sets a timer at a key', `onkeyup="if(value=='12')setTimeout(function(){})"`, '123', '123', ['49', '50', '51!']],
  [
    'sets a timer at the last key',
    `onkeyup="if(value=='123')setTimeout(function(){})"`,
    '123',
    '123',
    ['49', '50', '51'],
  ],
  ['changes the text', `onkeyup="if(value=='1')value='1,'"`, '1234', '1,234', ['49', '50!', '51!', '52!']],
])(
  'where the page %s, the remaining keys are real, and none is pressed twice',
  async (_, handler, typed, sent, keys) => {
    const { answer, save } = await fillBoth(handler, [typed, 'Oslo']);
    const { a, b, log } = await save();
    expect(answer).toMatch(/^filled and read back/m);
    expect([a, b, keysIn(log!)]).toEqual([sent, 'Oslo', keys]);
    expect(log!.match(/a\.(focus|change|blur)/g)).toEqual(['a.focus', 'a.change', 'a.blur']);
  },
);

test('no key follows an alert', async () => {
  const { answer, save } = await fillBoth(`onkeyup="if(value=='12')alert('Too long')"`, ['123', 'Oslo']);
  expect(answer).toContain('DIALOG_OPEN');
  await caller.call('browser_alert', { action: 'accept' });
  expect(await save()).toMatchObject({ a: '12', b: '' });
});

test('what a change sets off from a promise is done before the next field is typed', async () => {
  const { answer, save } = await fillBoth(`onchange="Promise.resolve().then(()=>form.b.value='')"`, ['7', 'Oslo']);
  expect(answer).toMatch(/^filled and read back/);
  expect(await save()).toMatchObject({ a: '7', b: 'Oslo' });
});

test('a model that is updated from a promise is current when the field is left', async () => {
  const model = `oninput="Promise.resolve().then(()=>window.model=value)" onchange="form.stored.value=window.model"`;
  const { save } = await fillBoth(`${model}><input type=hidden name=stored`, ['77', 'Oslo']);
  expect(await save()).toMatchObject({ stored: '77', b: 'Oslo' });
});

test('a field whose text a promise formats is still left', async () => {
  const format = `oninput="Promise.resolve().then(()=>value=value.replace(/^1234$/,'1,234'))" onchange="hit('formatted')"`;
  const page = await caller.call('browser_navigate', { url: site.page(`Note <input> Sum <input ${format}>`) });
  const fields = ['Note', 'Sum'].map((name) => ({ ref: refIn(page, `textbox ${name}`), value: '1234' }));
  await caller.call('browser_fill_many', { fields });
  expect(site.hits('formatted')).toBe(1);
});

test.each(['input', 'change'])('no field follows a question that is asked from a promise on %s', async (event) => {
  const { answer, save } = await fillBoth(`on${event}="Promise.resolve().then(()=>confirm('Sure?'))"`, ['7', 'Oslo']);
  expect(answer).toContain('DIALOG_OPEN');
  await caller.call('browser_alert', { action: 'dismiss' });
  expect(await save()).toMatchObject({ a: '7', b: '' });
});

test.each([8, 12, 16])('no real key follows a question that a key asks after %i ms', async (delay) => {
  const url = site.page(`Code <input onkeydown="if(value=='12')hit('third${delay}')"
    onkeyup="if(value=='12')setTimeout(()=>confirm('Sure?'),${delay})">`);
  const page = await caller.call('browser_navigate', { url });
  await caller.attempt('browser_fill', { ref: refIn(page, 'textbox Code'), value: '1234' });
  await caller.call('browser_alert', { action: 'dismiss' });
  await caller.call('browser_snapshot');
  expect(site.hits(`third${delay}`)).toBe(0);
});

test('a real key waits for the timer by which a mask moves the caret', async () => {
  const mask = `oninput="setSelectionRange(0,0);setTimeout(()=>setSelectionRange(99,99),15)"`;
  for (const mode of [undefined, 'native']) {
    const { save } = await fillBoth(mask, ['123456', 'Oslo'], mode);
    expect(await save()).toMatchObject({ a: '123456', b: 'Oslo' });
  }
});

test('a layer that the keys bring up does not keep the rest of them from the field', async () => {
  const busy = '<div id=busy hidden style="position:fixed;inset:0">Searching</div>';
  const search = `onkeyup="busy.hidden=false;setTimeout(function(){},300)" onchange="busy.hidden=true"`;
  const { save } = await fillBoth(search, ['1234', 'Oslo'], undefined, busy);
  expect(await save()).toMatchObject({ a: '1234', b: 'Oslo' });
});

test('a box that the focus puts in the place of the field is typed into', async () => {
  const swap = `onfocus="hidden=true;form.real.hidden=false;form.real.focus()">
    <input name=real hidden onblur="form.a.value=value;hidden=true;form.a.hidden=false"`;
  expect(await (await fillBoth(swap, ['25', 'Oslo'])).save()).toMatchObject({ a: '25', b: 'Oslo' });
});

test('a field that refuses the focus keeps its text', async () => {
  const { answer, save } = await fillBoth('onfocus="form.b.focus()"', ['1234', 'Oslo']);
  expect(answer).toMatch(/INCOMPLETE.*sent: yes/);
  expect(await save()).toMatchObject({ a: 'old', b: '' });
});

test.each(['form.b.focus()', 'setTimeout(()=>form.b.focus())'])(
  'the focus is not taken back after %s',
  async (move) => {
    const { answer, save } = await fillBoth(`onkeyup="if(value.length==3)${move}"`, ['1234', 'Oslo']);
    const { a, b, log } = await save();
    expect(answer).toMatch(/INCOMPLETE.*VALUE_MISMATCH/);
    expect([a, b, log!.match(/a\.change/g)]).toEqual(['123', '', ['a.change']]);
  },
);

test('a last key that the page writes from a timer is read back', async () => {
  const { answer } = await fillBoth('onkeypress="var key=event.key;setTimeout(()=>value+=key);return false"', [
    '5',
    'Oslo',
  ]);
  expect(answer).toMatch(/^filled and read back/);
});

test('a field at which the keys stopped is left as a step of its own before the next click', async () => {
  const handlers = `onkeyup="if(value=='12')value='99'" onchange="alert('No such code')"`;
  const { answer, page } = await fillBoth(handlers, ['12', 'Oslo']);
  expect(answer).toContain('VALUE_MISMATCH');
  expect(await caller.refusal('DIALOG_OPEN', 'browser_click', { ref: refIn(page, 'button Save') })).toContain(
    'sent: no',
  );
  await caller.call('browser_alert', { action: 'accept' });
});

test('the wait after the last field is not shortened by the time that the fields took', async () => {
  const patient = await serverForTest([], { times: { gentleReaction: 1000 } });
  const url = site.page(`Code <input> City <input id=city onkeydown="for(var end=Date.now()+1100;Date.now()<end;);">
    <script>city.addEventListener('change', () => setTimeout(() => (city.value = ''), 200))</script>`);
  const page = await patient.call('browser_start', { url });
  const fields = ['Code', 'City'].map((name) => ({ ref: refIn(page, `textbox ${name}`), value: 'x' }));
  expect(await patient.call('browser_fill_many', { fields, mode: 'native' })).toContain('Not every value has lasted');
});

test('nothing is typed into a row whose record changes as the focus comes', async () => {
  const url = site.page(`<table border=1><tr><th>No<th>Qty<tr><td id=no>R-1001
    <td><input onfocus="no.innerHTML='R-2002'" oninput="hit('typed')"><tr><td>R-1003<td>none</table>`);
  const ref = refIn(await caller.call('browser_navigate', { url }), 'textbox');
  await caller.refusal('STALE_REF', 'browser_fill_many', { fields: [{ ref, value: '77' }] });
  expect(site.hits('typed')).toBe(0);
});

test('nor where the field before it needs no input', async () => {
  const url =
    site.page(`<span role=checkbox aria-checked=true>Urgent</span><table border=1><tr><th>No<th>Qty<tr><td id=no>R-1001
    <td><input onfocus="no.innerHTML='R-2002'" oninput="hit('typed')"><tr><td>R-1003<td>none</table>`);
  const page = await caller.call('browser_navigate', { url });
  const fields = [
    { ref: refIn(page, 'checkbox Urgent'), value: 'true' },
    { ref: refIn(page, 'textbox'), value: '77' },
  ];
  expect((await caller.attempt('browser_fill_many', { fields })).text).toContain('STALE_REF');
  expect(site.hits('typed')).toBe(0);
});

test('a page that was blocked after a click is still given time to draw', async () => {
  const url = site.page(`<button onclick="setTimeout(()=>{for(var end=Date.now()+600;Date.now()<end;);
    setTimeout(()=>out.innerHTML='Booked',60)})">Book</button><p id=out></p>`);
  const ref = refIn(await caller.call('browser_navigate', { url }), 'button Book');
  expect(await caller.call('browser_click', { ref })).toContain('Booked');
});

test('no key lands in the page that an earlier key has led to', async () => {
  const next = site.page(`Amount <input id=box oninput="hit('spilt')"><script>box.focus()</script>`, { delayMs: 300 });
  const url = site.page(`Code <input onkeyup="if(value.length==3)location='${next}'">`);
  const ref = refIn(await caller.call('browser_navigate', { url }), 'textbox Code');
  await caller.attempt('browser_fill', { ref, value: '123456789012' });
  await caller.call('browser_wait_text', { text: 'Amount' });
  expect(site.hits('spilt')).toBe(0);
});

test('a page that clears every timer, or breaks the methods of arrays, is still typed into', async () => {
  const clearing = 'onkeyup="for(var last=setTimeout(function(){}),id=0;id<last+5;id++)clearTimeout(id)"';
  const url = site.page(`<script>Array.prototype.some=null</script>Code <input ${clearing}>`);
  const ref = refIn(await caller.call('browser_navigate', { url }), 'textbox Code');
  expect(await caller.call('browser_fill', { ref, value: '1234' })).toMatch(/^filled/);
});

test('a secret in a plain box stays bound to its origin, and out of the answer', async () => {
  const keeper = await serverForTest([], { env: { IE_MODE_SECRET_PIN: 'tangerine-42' } });
  const form = `Note <input> PIN <input onchange="value=value.split('').join(' ').slice(0,21)">`;
  const fillAt = async (tool: string, url: string) => {
    const page = await keeper.call(tool, { url });
    const fields = [
      { ref: refIn(page, 'textbox Note'), value: 'x' },
      { ref: refIn(page, 'textbox PIN'), value: '$IE_MODE_SECRET_PIN' },
    ];
    return (await keeper.attempt('browser_fill_many', { fields })).text;
  };
  expect(await fillAt('browser_start', site.page(form))).not.toContain('t a n g');
  expect(await fillAt('browser_navigate', (await siteForTest()).page(form))).toContain('POLICY');
});
