// On Chromium, browser_fill_many presses keys by script for as long as the page only listens to them.
import { expect, test } from 'vitest';
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import type { Site } from '../../src/selftest/site.ts';
import { shareBrowser } from '../support/shared-browser.ts';

let caller: Caller, site: Site;
shareBrowser('chromium', (parts) => ({ caller, site } = parts));

/** The form sends its values, and what its boxes heard. A real key is marked with `!`. */
const LOG = `<script>for (const type of ['focus', 'keydown', 'keypress', 'input', 'keyup', 'change', 'blur'])
  document.addEventListener(type, ({ target: { name, form }, which, shiftKey, isTrusted, key }) => {
    const said = key ? ':' + which + (shiftKey ? '^' : '') + (isTrusted ? '!' : '') : '';
    if (name && key !== 'Shift') form.log.value += ' ' + name + '.' + type + said;
  }, true)</script>`;

async function fillBoth(first: string, values: string[], mode?: string) {
  const url = site.page(`${LOG}<form action=/saved><p>Code <input name=a value=old ${first}></p>
    <p>City <input name=b></p><input type=hidden name=log><button>Save</button></form>`);
  const page = await caller.call('browser_navigate', { url });
  const fields = ['Code', 'City'].map((name, at) => ({ ref: refIn(page, `textbox ${name}`), value: values[at] }));
  const answer = await caller.call('browser_fill_many', { fields, mode });
  async function save() {
    await caller.call('browser_click', { ref: refIn(page, 'button Save') });
    const sent = site.requests.findLast((request) => request.startsWith('/saved'))!;
    return Object.fromEntries(new URL(sent, site.origin).searchParams);
  }
  return { answer, save };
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

test('a real key waits for the timer by which a mask moves the caret', async () => {
  const mask = `oninput="setSelectionRange(0,0);setTimeout(()=>setSelectionRange(99,99),15)"`;
  for (const mode of [undefined, 'native']) {
    const { save } = await fillBoth(mask, ['123456', 'Oslo'], mode);
    expect(await save()).toMatchObject({ a: '123456', b: 'Oslo' });
  }
});
