// Drawn switches, boxes and lists that are known by their shape, on stored captures.
import { expect, test } from 'vitest';
import { arrowsOf, calendarIconOf, calendarsBroughtOn, okButtonIn, sheetsIn } from '../../src/reading/calendars.ts';
import { droppedDown, entriesAmong } from '../../src/reading/controls/list-entries.ts';
import { nameOf } from '../../src/reading/controls/names.ts';
import { handleOf } from '../../src/reading/controls/sliders.ts';
import { knownStateOf } from '../../src/reading/controls/toggle-states.ts';
import { elementsOf, type PageDocument } from '../../src/reading/tree.ts';
import { captured } from '../support/captures.ts';
import { linesOf } from './stored.ts';

const byId = ({ root }: PageDocument, id: string) => elementsOf(root).find(({ details }) => details['id'] === id)!;
const square = (attributes = '') =>
  `<span ${attributes} style="display:inline-block;width:16px;height:16px;cursor:pointer"></span>`;
const placed = (left: number, width: number, height: number, words = '') =>
  `<i style="position:absolute;top:0;left:${left}px;width:${width}px;height:${height}px">${words}</i>`;
const track = (attributes: string, parts: string) =>
  `<span ${attributes} style="display:inline-block;position:relative;width:48px;height:20px;overflow:hidden;cursor:pointer">${parts}</span>`;
const knob = (left: number) => placed(left, 20, 20);
const line = (words: string, sign = '', attributes = '') =>
  `<div ${attributes} style="position:relative;width:200px;height:24px;cursor:pointer">${words}${placed(180, 16, 16, sign)}</div>`;
const CUT_AWAY = 'style="position:absolute;clip:rect(0 0 0 0)"';
const wrapped = (depth: number, inside: string) => '<div>'.repeat(depth) + inside + '</div>'.repeat(depth);

test.each([
  ['a knob on the right', `Cot ${track('class=switch', knob(28))}`, ['@checkbox Cot checked']],
  ['a knob on the left', `Cot ${track('class=toggle', knob(0))}`, ['@checkbox Cot unchecked']],
  ['a knob in the middle', `Cot ${track('class=switch', knob(14))}`, ['@checkbox Cot']],
  ['a knob on a page that may be mirrored', `سرير ${track('class=switch', knob(28))}`, ['@checkbox سرير']],
  ['the place for a word on the right', `Cot ${track('class=switch', placed(26, 0, 0))}`, ['@checkbox Cot unchecked']],
  [
    'a square at the end of a box that is no switch',
    `Colour ${track('class=swatch', knob(28))}`,
    ['Colour', '@button swatch?'],
  ],
  [
    'two words on a strip',
    `Cot ${track('', placed(0, 28, 20, 'On') + knob(28) + placed(48, 28, 20, 'Off'))}`,
    ['@checkbox Cot checked'],
  ],
  [
    'the word on a declared switch',
    `<label>Cot</label><div>${track('role=switch aria-checked=false', knob(0) + placed(22, 24, 20, 'No'))}</div>`,
    ['@switch Cot unchecked'],
  ],
  [
    'the parts of a declared box',
    `<div role=checkbox aria-checked=true>${square('class=checkbox-border')}<b onclick=1 style="padding:8px"></b>Cot</div>`,
    ['@checkbox Cot checked'],
  ],
  [
    'a picture that shares a wrapper with a real box',
    `<div style="display:inline-block;width:20px;height:20px"><input type=checkbox style="position:absolute;opacity:0"><div class=checkbox-tick></div></div> Cot`,
    ['@checkbox Cot unchecked'],
  ],
  [
    'a line after a select that is cut away',
    `<div><label for=r>Room</label><select id=r ${CUT_AWAY}><option>Single</select><div style="cursor:pointer">Single</div></div>`,
    ['@select Room = Single'],
  ],
  [
    'a choice with an arrow that is a character',
    `<b>Room</b><div><select ${CUT_AWAY}><option>Single</select>${line('Single', '▾')}</div>`,
    ['@select Room = Single'],
  ],
  [
    'a line that sums up a hidden select',
    `<b>Rooms</b><select hidden multiple></select>${line('None')}`,
    ['@select Rooms = None'],
  ],
  ['a line with a sign, after a label', `<label>Room</label>${line('Single')}`, ['@select Room = Single']],
  [
    'a label that holds a hidden select, and a speck of a box for the focus',
    `<b>Room</b><label style="display:block;cursor:pointer"><input type=checkbox style="width:1px;height:1px"><select hidden><option>Single</select>Single</label>`,
    ['@select Room = Single'],
  ],
  [
    'a label that lies on its box, and names no field',
    '<div style="position:relative"><input><label for=undefined style="position:absolute;left:0;top:0">Guest</label></div>',
    ['@textbox Guest'],
  ],
  ['the same line after a heading', `<h4>Room</h4>${line('Single')}`, ['# Room', '@button Single']],
  [
    'a line whose text box is cut away',
    `<b>Room</b><div style="cursor:pointer"><input role=combobox ${CUT_AWAY}>Single</div>`,
    ['@select Room = Single'],
  ],
  [
    'a list that is pressed flat',
    `<b>Room</b><select hidden><option>Single</select><div><div style="cursor:pointer">Single</div>
    <div style="position:absolute;transform:scaleY(0)"><input><div>Double</div></div></div>`,
    ['@select Room = Single'],
  ],
  [
    'a list that tells a screen reader only its kind',
    '<label>Room</label><div role=combobox aria-label="Select box">Single</div>',
    ['@select Room = Single'],
  ],
  [
    'a list that tells a screen reader more than its label',
    '<label>Room</label><div role=combobox aria-label="Room on arrival">Single</div>',
    ['Room', '@select Room on arrival = Single'],
  ],
  [
    'a box after the tags of its list',
    '<div><label>Rooms</label><div><div><button>Single</button></div><input role=combobox></div></div>',
    ['@button Single', '@textbox Rooms'],
  ],
  [
    'a box that is wrapped many times over',
    `<div><label>Guest</label>${wrapped(10, '<input>')}</div>`,
    ['@textbox Guest'],
  ],
  [
    'a box that lies on its own shadow',
    '<p>Guest <span style="position:relative"><input readonly style="position:absolute;left:0;top:0"><input style="position:relative;vertical-align:top"></span>',
    ['@textbox Guest'],
  ],
  [
    'a button that begins a node, and a picture that names itself',
    `<div role=tree><div role=treeitem aria-expanded=false><button style="width:20px;height:20px"></button><span>Rooms</span></div>
    <div>${square('class=caret role=img aria-label=caret-down')}<span>Halls</span></div></div>`,
    ['@treeitem Rooms collapsed', '@expander Rooms collapsed', '@expander Halls collapsed', 'Halls'],
  ],
])('%s', async (_, markup, lines) => {
  expect(await linesOf(markup)).toEqual(lines);
});

test.each([
  ['is ticked', 'checkbox checked', 'unchecked'],
  ['shows none either', 'checkbox', ''],
])('a drawn box that shows no state, whose like %s', async (_, classes, state) => {
  const [page] = await captured(`<p>${square('id=w class=checkbox')}Cot<p>${square(`class="${classes}"`)}Pet`);
  expect(knownStateOf(byId(page, 'w'))).toBe(state);
});

const layer = (style: string, inside: string) =>
  `<div id=list style="position:absolute;width:120px;${style}">${inside}</div>`;
const ROOMS = '<div>Single</div><div>Double</div>';
const SHOW = 'list.style.display = ""';

test.each([
  ['was shrunk', layer('transform:scale(.5)', ROOMS), 'list.style.transform = ""', ['Single', 'Double']],
  ['was see-through', layer('opacity:0;cursor:pointer', ROOMS), 'list.className = "open"', ['Single', 'Double']],
  ['is far from the box', layer('top:300px', ROOMS), 'list.className = "open"', []],
  ['has not changed', layer('', ROOMS), 'w.className = "open"', []],
  [
    'is made of buttons, and has one of its own',
    layer('display:none', '<li><button type=button style="width:100%">Single</button></li><button>Clear</button>'),
    SHOW,
    ['Single'],
  ],
  [
    'has a class that speaks of something else',
    layer('display:none', `<div class=ripple-disabled>${ROOMS}</div>`),
    SHOW,
    ['Single', 'Double'],
  ],
])('the entries of a list that %s', async (_, list, script, texts) => {
  const [before, now] = await captured(`<input id=w readonly>${list}`, script);
  const entries = entriesAmong(droppedDown(byId(before, 'w'), before, now));
  expect(entries.filter(({ disabled }) => !disabled).map(({ text }) => text)).toEqual(texts);
});

const week = (from: number) => `<tr>${[1, 2, 3, 4, 5, 6, 7].map((day) => `<td>${from + day}`).join('')}`;
const month = (arrow = '') => `<div>February 2031${arrow}</div><table>${[0, 7, 14, 21].map(week).join('')}</table>`;

test.each([
  ['slides on', 'sheet.style.top = "60px"', 1],
  ['only stays where it is as the page scrolls', 'scrollTo(0, 400)', 0],
])('a calendar that %s', async (_, script, count) => {
  const [before, now] = await captured(
    `<input id=w readonly><div id=sheet style="position:fixed;top:2000px">${month()}</div><div style="height:3000px"></div>`,
    script,
  );
  expect(calendarsBroughtOn(byId(before, 'w'), before, now)).toHaveLength(count);
});

test("a calendar's arrow is the button, and not the picture on it", async () => {
  const [page] = await captured(`<div>${month(`<button>${square()}</button>`)}</div>`);
  expect(arrowsOf(sheetsIn(page, () => true)).map(({ tag }) => tag)).toEqual(['button']);
});

test('a button beside a date box, whose picture says what it is for', async () => {
  const [page] = await captured(
    `<p><input id=w readonly><button type=button style="width:44px;padding:0">${square('class=calendar')}</button>`,
  );
  expect(calendarIconOf(byId(page, 'w'))?.tag).toBe('button');
});

test('a handle with a ring, in a holder of no size', async () => {
  const [page] = await captured(
    `<div id=w role=slider style="position:relative;width:200px;height:30px"><div style="position:absolute;left:50px">${placed(-7, 14, 14) + placed(-12, 24, 24)}</div></div>`,
  );
  expect(handleOf(byId(page, 'w')).bounds.width).toBe(14);
});

test.each([
  ['event', true],
  ['event_busy', false],
])("an icon font's %s beside a date box", async (word, opens) => {
  const [page] = await captured(`<p><input id=w readonly><i style="display:inline-block;margin-left:12px;width:24px;
    overflow:hidden;font-family:'Some Icons'">${word}</i>`);
  expect(!!calendarIconOf(byId(page, 'w'))).toBe(opens);
});

test.each([
  ['Next month', 1],
  ['Erase', 0],
  ['Next', 0],
])('a sign called %s, in the line above the title of a calendar', async (title, count) => {
  const [page] = await captured(
    `<div><div style="height:45px"><button title="${title}">${square()}</button></div><div>${month('')}</div></div>`,
  );
  expect(arrowsOf(sheetsIn(page, () => true))).toHaveLength(count);
});

test("a calendar's OK is the button, and not the words on it", async () => {
  const [page] = await captured('<button><b style="display:block">OK</b></button>');
  expect(okButtonIn(elementsOf(page.root))?.tag).toBe('button');
});

test.each([
  [
    'a number box with a prompt, behind its minus',
    `<div style="display:flex"><div>Cots</div><div><button>${square()}</button><input id=w placeholder=Type></div></div>`,
  ],
  [
    'a switch whose knob says nothing',
    `<div style="display:flex"><div>Cots</div><div><div id=w role=switch aria-checked=false style="width:50px">${square()}</div></div></div>`,
  ],
  [
    'a check box whose label is a track with one word',
    `<p>Cots</p><div class=switch><input id=w type=checkbox style="position:absolute;opacity:0"><label for=w
    style="display:block;position:relative;width:64px;height:30px"><span style="position:absolute;right:6px">No</span></label></div>`,
  ],
])('the caption of %s', async (_, markup) => {
  const [page] = await captured(markup);
  expect(nameOf(byId(page, 'w')).text).toBe('Cots');
});

test('a tab whose class ends with the side of its strip', async () => {
  const lines = await linesOf(
    '<ul><li role=tab class=tab-title>In<li role=tab class="tab-title tab-title-selected-top">Out</ul>',
  );
  expect(lines.join('\n')).toMatch(/tab In\s+@tab Out selected/);
});

test('a check box that is a window on a strip with a knob', async () => {
  const lines = await linesOf(`<table><tr><td>Cots<td><div role=checkbox aria-checked=false
    style="width:60px;height:20px;overflow:hidden"><div style="position:relative;left:-40px;width:100px;height:20px">
    ${knob(40)}<b onclick=1 style="margin-left:64px">Off</b></div></div></table>`);
  expect(lines.join('\n')).toMatch(/@checkbox Cots unchecked$/);
});

test('a switch whose knob gainsays its ARIA has no known state', async () => {
  const markup = track('id=w role=switch aria-checked=false aria-label=Cots', knob(28));
  const [page] = await captured(markup);
  expect(knownStateOf(byId(page, 'w'))).toBe('');
  expect(await linesOf(markup)).toEqual(['@switch Cots state unclear']);
});
