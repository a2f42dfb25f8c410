// On IE one script often answers two questions. What the page does between them must still be seen.
import { expect, onTestFinished, test } from 'vitest';
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import type { Site } from '../../src/selftest/site.ts';
import { type StandIn, startStandIn } from '../rigs/stand-in/index.ts';
import { serverForTest, siteForTest } from '../support/server.ts';
import { shareBrowser } from '../support/shared-browser.ts';

let standIn: StandIn, caller: Caller, site: Site;
shareBrowser('ie', (parts) => ({ standIn, caller, site } = parts));

const ask = (url: string, then: string) =>
  `var x=new XMLHttpRequest();x.open('GET','${url}');x.onreadystatechange=function(){if(x.readyState==4){${then}}};x.send('')`;

async function openForm(first: string, rest = '') {
  const url = site.page(`<form method=post><p>Code <input name=a ${first}></p>
    <p>City <input name=b onkeydown="hit('key')"></p></form>${rest}`);
  const page = await caller.call('browser_navigate', { url });
  const [code, city] = [refIn(page, 'textbox Code'), refIn(page, 'textbox City')];
  return { url, code, city, keys: site.hits('key') };
}

test('what the page draws while it answers a key is in the answer', async () => {
  const lookup = site.page('', { delayMs: 400 });
  const drawing = `jQuery.active=1;${ask(lookup, `jQuery.active=0;out.innerHTML='Acme Ltd'`)}`;
  const { code } = await openForm(`onkeyup="${drawing}"`, '<p id=out></p><script>var jQuery={active:0}</script>');
  expect(await caller.call('browser_fill', { ref: code, value: '7' })).toContain('Acme Ltd');
});

test('so is a value that comes from the server and leaves the markup as it was', async () => {
  const lookup = site.page('', { delayMs: 400 });
  const filling = `jQuery.active=1;${ask(lookup, `jQuery.active=0;document.forms[0].b.value='Oslo'`)}`;
  const { code } = await openForm(`onkeyup="${filling}"`, '<script>var jQuery={active:0}</script>');
  expect(await caller.call('browser_fill', { ref: code, value: '7' })).toMatch(/City.*Oslo/);
});

test('no key goes to the next field if leaving the last posts the form back', async () => {
  const { url, code, city, keys } = await openForm('onchange="form.submit()"');
  await caller.call('browser_fill', { ref: code, value: '7' });
  expect(await caller.refusal('STALE_REF', 'browser_fill', { ref: city, value: 'Oslo' })).toMatch(/leaving/i);
  expect([site.hits(url), site.hits('key')]).toEqual([2, keys]);
});

test('nor if it opens a dialog, after which the field can be filled', async () => {
  const { code, city, keys } = await openForm(`onchange="alert('No such code')"`);
  await caller.call('browser_fill', { ref: code, value: '7' });
  expect(await caller.refusal('DIALOG_OPEN', 'browser_fill', { ref: city, value: 'Oslo' })).toMatch(/leaving/i);
  await caller.call('browser_alert', { action: 'accept' });
  expect(site.hits('key')).toBe(keys);
  await caller.call('browser_fill', { ref: city, value: 'oslo' });
  expect(await standIn.byHand('return document.forms[0].b.value')).toBe('oslo');
});

test('the next field is typed once the answer that would overwrite it has come', async () => {
  const lookup = site.page('', { delayMs: 900 });
  // The wait for it ends with the driver in the frame of another origin.
  const { code, city, keys } = await openForm(
    `onchange="${ask(lookup, `document.forms[0].b.value='Rome';hit('came')`)}"`,
    `<iframe src="${(await siteForTest(5)).page('Banner')}"></iframe>`,
  );
  await caller.call('browser_fill', { ref: code, value: '7' });
  await caller.call('browser_fill', { ref: city, value: 'oslo' });
  expect([site.hits('came'), site.hits('key') - keys]).toEqual([1, 4]);
  expect(await standIn.byHand('return document.forms[0].b.value')).toBe('oslo');
});

test('a snapshot of a long table reads none of its markup, and still counts the rows that are shown', async () => {
  const rows = Array.from({ length: 150 }, (_, at) => `<tr><td>R-${at}<td>${at % 7}`).join('');
  const counter = `<script>var read=0,member=Object.getOwnPropertyDescriptor(Element.prototype,'innerHTML'),get=member.get;
    member.get=function(){read++;return get.call(this)};Object.defineProperty(Element.prototype,'innerHTML',member)</script>`;
  const url = site.page(`${counter}<table id=list border=1><thead><tr><th>No<th>Qty<tbody>${rows}</table>`);
  expect(await caller.call('browser_navigate', { url })).toContain('150 rows');
  expect(await standIn.byHand('var before=read;read=0;return before')).toBeGreaterThan(0);
  await caller.call('browser_snapshot');
  expect(await standIn.byHand('return read')).toBe(0);
  await standIn.byHand(`list.rows[140].style.display='none'`);
  expect(await caller.call('browser_snapshot')).toContain('149 rows');
});

test('a secret that the page repeats as it is typed stays out of the answer', async () => {
  const own = await startStandIn({ mode: 8 });
  onTestFinished(() => own.close());
  const env = { IE_MODE_SECRET_PIN: 'tangerine-42' };
  const keeper = await serverForTest(['--engine', 'ie', '--webdriver-url', own.url], { env });
  const url = (await siteForTest(8)).page(`PIN <input onkeyup="copy.value='Got '+value"> Copy <input id=copy>`);
  const ref = refIn(await keeper.call('browser_start', { url }), 'textbox PIN');
  const answer = await keeper.call('browser_fill', { ref, value: '$IE_MODE_SECRET_PIN' });
  expect(answer).toContain('Got $IE_MODE_SECRET_PIN');
  expect(answer).not.toContain('tangerine');
});
