// Pickers, list boxes, uploads and menus whose workings lie outside what a field shows.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { ieForTest, scratch, serverForTest, siteForTest } from '../support/server.ts';
import { linesIn, sharedReader } from './support.ts';

const reader = sharedReader();
const on = (page: string, words: string, tool: string, args = {}) =>
  reader.caller.call(tool, { ref: refIn(page, words), ...args });
const form = (...cells: string[]) =>
  `<form><table>${cells.map((cell, at) => `<tr><td>F${at + 1}:<td>${cell}`).join('')}</table></form>`;
const ICON = '<span onclick="pick()" style="display:inline-block;width:14px;height:14px"></span>';

test.each([
  ['an empty code beside its name', '<input name=custName><input type=hidden name=custId>', /which is empty/],
  ['a code that is left over', '<input name=txtCust><input type=hidden name=hfCust value=C1>', /one from before/],
  ['an unrelated code beside a picker', `<input name=a>${ICON}<input type=hidden name=ownerId>`, /which is empty/],
  [
    'a code that follows the box',
    '<input name=custName onkeyup="custId.value=7"><input type=hidden name=custId>',
    null,
  ],
  ['a hidden field that is no code', '<input name=remark><input type=hidden name=action>', null],
  ["a new record's own id", '<input name=userName><tr><td><input type=hidden name=userId>', null],
])('a filled box: %s', async (_, cell, warning) => {
  const answer = await on(await reader.open(form(cell)), 'textbox F1', 'browser_fill', { value: 'Acme' });
  if (warning) expect(answer).toMatch(warning);
  else expect(answer).not.toContain('hidden code');
  expect(answer).not.toContain('C1');
});

test('two list boxes show both sides, and one option moves alone', async () => {
  const page = await reader.open(`<p>Free <select id=free multiple size=3><option selected>Alice<option>Bob</select>
    <input type=button value=Add onclick="while(free.selectedIndex>=0)taken.add(free.options[free.selectedIndex])">
    Taken <select id=taken size=3></select>`);
  expect(linesIn(page)).toContain('@select Free = Alice (2 options, multiple: @"Alice", @"Bob")');
  expect(await on(page, 'select Free', 'browser_select', { label: 'Bob' })).toMatch(/has 1 more selected.*only/);
  expect(await on(page, 'select Free', 'browser_select', { label: 'Bob', only: true })).toContain('Free = Bob (');
  const moved = await reader.click(page, 'button Add');
  expect(linesIn(moved).join('\n')).toMatch(
    /Free \(1 option, multiple: @"Alice"\)\n.*Taken = Bob \(1 option: @"Bob"\)/,
  );
});

test('an option that is chosen already is not taken for the only one while the page is slow to answer the focus', async () => {
  const page = await reader.open(`Free <select multiple size=3 onfocus="for(var end=Date.now()+200;Date.now()<end;);">
    <option selected>Alice<option selected>Bob</select>`);
  expect(await on(page, 'select Free', 'browser_select', { label: 'Bob', only: true })).toContain('Free = Bob (');
});

test('a date box shows its format, and the parts of a value are named together', async () => {
  const range = `<input onfocus="void({dateFmt:'yyyyMMdd'})">${ICON} ~ <input placeholder="R07.04.01">${ICON}`;
  const lines = await reader.lines(form(range, '<input> kg <input> g', '<input placeholder="Any words">'));
  expect(lines.filter((line) => line.startsWith('@textbox'))).toEqual([
    '@textbox F1 1/2 (format yyyyMMdd)',
    '@textbox F1 2/2 (format R07.04.01)',
    '@textbox F2 kg',
    '@textbox F2 g',
    '@textbox F3',
  ]);
});

test('a Flash uploader is called unsupported, and a film is not', async () => {
  const flash = (name: string) =>
    `<object data=${name}.swf type=application/x-shockwave-flash width=80 height=20>x</object>`;
  const [uploader, film] = await reader.lines(`<p>${flash('swfupload')}<p>${flash('banner')}`);
  expect(uploader).toContain('a Flash file picker, which is not supported');
  expect(film).toContain('a plug-in');
});

test('in IE mode, a print button says where its dialog is, and that neither a print nor a PDF is kept', async () => {
  const { caller, site } = await ieForTest();
  const url = site.page(`<button onclick="window.print()">Print</button><button onclick="void 0">Idle</button>
    <button onclick="void 0">Invoice as PDF</button><object type=application/pdf width=80 height=20>x</object>`);
  const page = await caller.call('browser_start', { url });
  const click = (words: string) => caller.call('browser_click', { ref: refIn(page, words) });
  expect(await click('button Print')).toMatch(/prints\. IE mode cannot keep.*browser_read/);
  expect(await click('button Invoice')).toContain('IE mode cannot read or keep a PDF');
  expect(page).toContain('a PDF in a plug-in, which cannot be read or kept');
  expect(await click('button Idle')).not.toContain('prints');
});

test('a click on loose text does not fall on the items around it', async () => {
  const page =
    await reader.open(`<body onclick="document.title=event.target.id"><div id=loose style="width:300px">Approve
    <div id=one style="height:40px">Reject</div><div id=two style="height:40px">Delete</div></div>`);
  expect(page).toContain('Approve');
  await reader.click(await reader.caller.call('browser_find', { query: 'Approve' }), 'div');
  expect(await reader.caller.call('browser_snapshot')).toContain('title: loose');
});

test('a file input that is hidden behind a button takes a file', async () => {
  const [folder, site] = [scratch(), await siteForTest()];
  await writeFile(join(folder, 'a.txt'), 'a');
  const caller = await serverForTest(['--files-from', folder]);
  const styles = ['display:none', 'visibility:hidden', 'position:absolute;left:-9999px'];
  const inputs = styles.map((style) => `<input type=file style="${style}" onchange="document.title+='x'">`);
  const closedTab = '<div style="visibility:hidden"><input type=file></div>';
  const page = await caller.call('browser_start', { url: site.page(`<title>t</title>${form(...inputs)}${closedTab}`) });
  expect(linesIn(page)).toEqual([1, 2, 3].map((at) => `@file F${at} (hidden, but takes a file)`));
  for (const at of [1, 2, 3])
    await caller.call('browser_choose_file', { ref: refIn(page, `file F${at}`), path: join(folder, 'a.txt') });
  expect(await caller.call('browser_snapshot')).toContain('title: txxx');
});

test("in IE mode, an open createPopup menu is read, and a picker's empty code is told", async () => {
  const { caller, site } = await ieForTest(7);
  // Chromium has no createPopup. This one has the documented isOpen, document, show and hide.
  const url = site.page(`<script>function createPopup() { return { isOpen: false,
      document: { body: { innerText: 'Open\\r\\nDelete [e1]' } },
      show: function () { this.isOpen = true }, hide: function () { this.isOpen = false } } }
    var w = window.createPopup();</script>
    <button onclick="w.isOpen ? w.hide() : w.show(0, 0, 90, 40)">Menu</button>
    ${form('<input name=custName><input type=hidden name=custId>')}`);
  const page = await caller.call('browser_start', { url });
  const click = () => caller.call('browser_click', { ref: refIn(page, 'button Menu') });
  expect(page).not.toContain('pop-up menu');
  expect(await click()).toMatch(/pop-up menu, outside the page.*\n.*Open \| Delete \(e1\)/);
  await click();
  expect(await caller.call('browser_snapshot')).not.toContain('pop-up menu');
  expect(await caller.call('browser_fill', { ref: refIn(page, 'textbox F1'), value: 'A' })).toMatch(/which is empty/);
});
