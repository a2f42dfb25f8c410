// A local Chromium takes plain input over its pipe. The page must not be able to tell that from the driver's.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { shareBrowser } from '../support/shared-browser.ts';

let caller, site, page: string;
shareBrowser('chromium', (parts) => ({ caller, site } = parts));

const open = async (markup: string) => (page = await caller.call('browser_navigate', { url: site.page(markup) }));
const on = (tool: string, words: string, args = {}) =>
  caller.call(`browser_${tool}`, { ref: refIn(page, words), ...args });
const hits = () =>
  site.requests.filter((url) => url.startsWith('/hit/')).map((url) => decodeURIComponent(url.slice(5)));

test('each key of a text raises the events that the driver raises for it', async () => {
  await open(`<script>var heard = { a: [], b: [] };
    function note(event) {
      if (!/Shift|Control|End/.test(event.key)) heard[event.target.id].push([event.type, event.keyCode, event.shiftKey, event.isTrusted].join());
    }
    onkeydown = onkeypress = onkeyup = note</script><input id=a title=Direct> <input id=b title=Driven>
    <button onclick="hit(heard.a.length + ' ' + (heard.a.join() == heard.b.join() || heard.a + ' / ' + heard.b))">Compare</button>`);
  const value = String.raw`aZ09 )!;:=+,<-_.>/?~[{\|]}'"`;
  await on('fill', 'textbox Direct', { value });
  // Adding to a text begins with Ctrl+End, which only the driver presses.
  await on('fill', 'textbox Driven', { value, append: true });
  await on('click', 'button Compare');
  expect(hits().at(-1)).toBe(`${value.length * 3} true`);
});

test('no key follows the one whose handler has raised an alert', async () => {
  await open(`<input title=Quantity onkeypress="if (event.key == 'x') { alert('Digits only'); return false }">`);
  expect(await on('fill', 'textbox Quantity', { value: '12x34' })).toContain('Digits only');
  await caller.call('browser_alert', { action: 'accept' });
  expect(await caller.call('browser_snapshot', { include_values: true })).toContain('textbox Quantity = "12"');
});

test('a click reaches a frame that is scrolled, padded and inside another', async () => {
  const inner = site.page(
    `<div style="height:900px"></div><button onclick="hit('deep ' + event.isTrusted)">Book</button>`,
  );
  const outer = site.page(`<iframe src="${inner}" style="margin:30px;padding:11px;border:7px solid"></iframe>`);
  await open(`<div style="height:1200px"></div><iframe src="${outer}" width=500 height=300></iframe>`);
  await on('click', 'button Book');
  expect(hits().filter((hit) => hit.startsWith('deep'))).toEqual(['deep true']);
});

test('a page that breaks the scripts of the driver still gets real input', async () => {
  await open(`<script>JSON.stringify = Array.prototype.push = function () { throw new Error('no') }</script>
    <button onclick="hit('broken ' + event.isTrusted)">Book</button>`);
  await on('click', 'button Book');
  expect(hits().at(-1)).toBe('broken true');
});
