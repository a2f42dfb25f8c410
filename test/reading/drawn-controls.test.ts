// Controls and grids that libraries draw in place of the real ones, on stored captures.
import { expect, test } from 'vitest';
import { arrowsOf, sheetsIn } from '../../src/reading/calendars.ts';
import { pagerOf } from '../../src/reading/grids/pagers.ts';
import { elementsOf } from '../../src/reading/tree.ts';
import { captured } from '../support/captures.ts';
import { linesOf, recordsOf } from './stored.ts';

const square = (attributes = '') =>
  `<span ${attributes} style="display:inline-block;width:16px;height:16px;cursor:pointer"></span>`;
const SPECK = 'style="position:absolute;width:0;height:0;margin:0"';
const cutAway = (control: string) => `<div style="position:absolute;clip:rect(0 0 0 0)">${control}</div>`;
const glyph = (word: string) =>
  `<i style="display:inline-block;width:24px;overflow:hidden;font-family:'Some Icons'">${word}</i>`;
const widget = (inside: string) => `<div style="display:inline-block;cursor:pointer">${inside}</div>`;
const node = (sign: string, name: string, children = '') =>
  `<div>${square(`class="${sign}"`)}<span onclick=1>${name}</span><div style="margin-left:20px">${children}</div></div>`;
const slider = (
  left: number,
) => `<label>Level</label> <div role=slider aria-valuemin=0 aria-valuemax=100 aria-valuetext=20
  aria-label="slider from 0 to 100" style="display:inline-block;position:relative;width:200px;height:6px">
  <div style="position:absolute;left:${left}px;width:20px;height:20px;cursor:pointer"></div></div>`;

test.each([
  [
    'a box of no size in its label',
    `<label>${square()}<input type=checkbox checked ${SPECK}>Cot</label>`,
    ['@checkbox Cot checked'],
  ],
  [
    'a box of no size before its label',
    `<input type=radio id=c ${SPECK}><label for=c>Cot</label>`,
    ['@radio Cot unchecked'],
  ],
  [
    'a box under a label that names no field',
    '<div><input type=checkbox style="position:absolute;z-index:-1;cursor:pointer"><label style="display:block;padding:2px 20px;cursor:pointer">Cot</label></div>',
    ['@checkbox Cot unchecked'],
  ],
  [
    'a box that is cut away in a wrapper',
    `${widget(cutAway('<input type=checkbox id=c checked>') + square())} <label for=c>Cot</label>`,
    ['@checkbox Cot checked'],
  ],
  [
    'a select that is cut away in a wrapper',
    `<label for=r>Room</label> ${widget(`${cutAway('<select id=r><option>Single<option>Double</select>')}Single${square()}`)}`,
    ['@select Room = Single'],
  ],
  [
    'a hidden select beside other words',
    `<div>${cutAway('<select><option>Single</select>')}No room is free</div>`,
    ['No room is free'],
  ],
  [
    'a select of several that is summed up on a button',
    `<label for=r>Rooms</label> ${widget(`${cutAway('<select id=r multiple><option>Single</select>')}<button>None</button>`)}`,
    ['@select Rooms = None'],
  ],
  [
    'a list that holds its own select',
    `<label>Room</label>${widget(`<select hidden></select>${square('class=dropdown')}Single`)}`,
    ['@select Room = Single'],
  ],
  [
    'a tall list that says that it drops down',
    '<span id=t>Room</span> <span role=listbox aria-haspopup=true aria-labelledby=t style="display:inline-block;height:38px">Single</span>',
    ['@select Room = Single'],
  ],
  [
    'an empty label beside a declared box',
    `<div><label for=c style="display:inline-block;width:40px;height:16px"></label><input type=checkbox id=c hidden>
    <b><button role=checkbox aria-checked=true aria-label=Cot></button></b></div>`,
    ['@checkbox Cot checked'],
  ],
  [
    'a switch with a knob',
    `<div role=switch aria-checked=true style="display:inline-block">${square('class=knob')}</div> Cot`,
    ['@switch Cot checked', 'Cot'],
  ],
  [
    'tags that lie on a box',
    '<label>Rooms</label><div style="position:relative"><div style="position:absolute;left:4px;top:4px">Single</div><p style="margin:0"><input style="height:30px"></div>',
    ['Single', '@textbox Rooms'],
  ],
  [
    'a button for a hidden select, in a wrapper that says so',
    '<label>Room</label><div class=dropdown><select hidden></select><button>Single</button></div>',
    ['@select Room = Single'],
  ],
  [
    'a button that only follows a hidden select',
    '<div class=dropdown><select hidden></select><button>Book</button><button>Leave</button></div>',
    ['@button Book', '@button Leave'],
  ],
  [
    'a handle beside its rail',
    `<label>Level</label><div style="position:relative;width:212px;height:18px"><div style="margin:0 6px;height:2px"></div>
    <div style="position:absolute;left:50px;width:12px;height:12px;cursor:pointer"></div>
    <div style="position:absolute;left:6px;width:50px;height:2px"></div></div>`,
    ['@slider Level = 25% of its track'],
  ],
  [
    'words under a copy of themselves',
    '<div style="position:relative">Rooms<div style="position:absolute;left:1px;top:1px">Rooms</div></div>',
    ['Rooms'],
  ],
  [
    'the same words in another place',
    '<div style="position:relative">12<div style="position:absolute;left:60px;top:0">12</div></div>',
    ['12', '12'],
  ],
  [
    'a list with no select behind it',
    `<label>Room</label><div class=select>${widget(`Single room${square('class=arrow')}`)}</div>`,
    ['@select Room = Single room'],
  ],
  [
    'a menu button with an arrow',
    `<div class=dropdown><button style="cursor:pointer">More actions${square('class=caret')}</button></div>`,
    ['@button More actions'],
  ],
  [
    'a leaf whose switch is flat',
    `<div class=tree><div><span class=arrow style="display:inline-block;width:12px;cursor:pointer"></span><span onclick=1>Halls</span></div></div>`,
    ['@button Halls'],
  ],
  ['a glyph before a word', '<button><i>&#xe63f;</i>Book</button>', ['@button Book']],
  ['a slider that is the whole widget', slider(30), ['@slider Level = 20 (0 to 100)']],
  ['a slider whose text is stale', slider(110), ['@slider Level = 60% of its track']],
  [
    'a slider whose real one has no size',
    `<label>Level</label><div style="position:relative;width:200px;height:6px"><div style="position:absolute;left:40px">
     <input type=range value=20 ${SPECK}></div></div>`,
    ['@slider Level = 20'],
  ],
  [
    'a slider whose value the whole widget declares',
    `<label>Level</label> <div class=slider aria-valuenow=7 aria-valuemin=0 aria-valuemax=35 style="display:inline-block">
     <div style="position:relative;width:200px;height:6px"><b class=slider-thumb style="position:absolute;left:32px;width:16px;height:16px"></b></div></div>`,
    ['@slider Level = 7 (0 to 35)'],
  ],
  [
    'a button at the end of a text box, which is no slider',
    `Due <div style="display:inline-block;position:relative;width:200px;height:22px"><input style="width:180px;height:20px;box-sizing:border-box">
     <b title=Pick tabindex=0 onclick=1 style="position:absolute;left:177px;top:0;width:23px;height:23px"></b></div>`,
    ['@textbox Due', '@button Pick'],
  ],
  [
    'a switch that tells a screen reader its position as its name',
    '<label>Urgent <input type=checkbox role=switch aria-label=Off></label>',
    ['@checkbox Urgent unchecked'],
  ],
  [
    'a switch whose knob is on its way',
    `<table><tr><td>Urgent<td><div role=checkbox aria-checked=false style="width:90px;height:24px">
     <span onclick=1>On</span>${square()}<span onclick=1>Off</span></div></table>`,
    ['Urgent', '@checkbox Urgent unchecked'],
  ],
  [
    'a switch that calls itself a button',
    `<label>Urgent</label> <span role=button class=switch style="display:inline-block;position:relative;width:50px;height:22px;cursor:pointer">
     <b style="position:absolute;right:2px;width:20px;height:20px"></b></span>`,
    ['@checkbox Urgent checked'],
  ],
  [
    'a box whose arrow comes before it in the markup',
    `Room <span style="position:relative"><a href=# class=arrow style="position:absolute;right:0;width:18px;height:18px"></a><input></span>`,
    ['@link arrow? (for Room)', '@textbox Room'],
  ],
  [
    'a layer in a box of no size, which hides only the rest',
    '<div style="width:0;height:0;overflow:hidden">Gone<p>Also gone</p><div style="position:absolute;top:40px"><button>Yes</button></div></div>',
    ['@button Yes'],
  ],
  [
    'boxes that are placed before their captions, and come after them',
    ['Cot', 'Late']
      .map(
        (words, at) => `<div style="position:absolute;top:${at * 28}px;width:50px;height:22px"><div
      style="position:absolute;left:18px">${words}</div><div class=checkbox style="position:absolute;width:12px;height:12px"></div></div>`,
      )
      .join(''),
    ['Cot', '@checkbox Cot', 'Late', '@checkbox Late'],
  ],
  [
    'the stars of a rating',
    `<div>${square().repeat(3)}</div>`,
    ['@button (1 of 3)', '@button (2 of 3)', '@button (3 of 3)'],
  ],
  [
    'a list in a box that listens for it',
    `<div ondblclick=1><ol><li>North<li>South</ol></div>`,
    ['@button North (takes double-click)', '@button South (takes double-click)'],
  ],
  [
    'a tree whose switches are arrows',
    `<div class=tree>${node('caret-right', 'Rooms', node('caret-right leaf', 'Single'))}${node('caret-right', 'Halls')}</div>`,
    [
      '@expander Rooms expanded',
      '@button Rooms',
      '@button Single (level 2)',
      '@expander Halls collapsed',
      '@button Halls',
    ],
  ],
  [
    'a node that ticks its box',
    `<div role=tree><a role=treeitem aria-checked=true>${square('class=checkbox')}Rooms</a></div>`,
    ['@treeitem Rooms checked', '@checkbox Rooms checked'],
  ],
  [
    'a line that shows the choice of a select which is not displayed',
    `<label>Room</label><div><label style="display:block;cursor:pointer"><b>Single</b><select hidden><option>Single</select></label></div>`,
    ['@select Room = Single'],
  ],
  ['the same words, which take no click', '<p><select hidden><option>Single</select><b>Single</b></p>', ['Single']],
  [
    'a roomy list that says what it is',
    '<label>Room</label><div role=combobox style="height:60px">Single</div>',
    ['@select Room = Single'],
  ],
  [
    'a label that is laid over its box',
    '<div style="position:relative;margin-top:30px"><input><label style="position:absolute;left:0;top:-18px">Guest</label></div>',
    ['@textbox Guest'],
  ],
  [
    'a box that a library calls by its kind',
    '<table><tr><td>Nights<td><input aria-label="Numeric Editor"></table>',
    ['@textbox Nights'],
  ],
  [
    'a switch with no field behind it',
    '<b>Cot</b> <span class="my-switch my-switch-on" style="display:inline-block;width:40px;height:20px;cursor:pointer"></span>',
    ['@checkbox Cot checked'],
  ],
  [
    'drawn boxes in labels that have no field',
    ['box-checked', 'box-un-checked']
      .map((state, at) => `<label class=check${state}>${square('class=igcheckbox')}Cot ${at}</label>`)
      .join(''),
    ['@checkbox Cot 0 checked', 'Cot 0', '@checkbox Cot 1 unchecked', 'Cot 1'],
  ],
  [
    "an icon font's squares, and the picture of a button",
    `<p>${square('class=fa-square-o')}Cot<p>${square('class=fa-check-square-o')}Pet<p><button style="cursor:pointer">${square('class=fa-check-square-o')}Approve</button>`,
    ['@checkbox Cot unchecked', 'Cot', '@checkbox Pet checked', 'Pet', '@button Approve'],
  ],
  [
    'a word that an icon font draws as a picture',
    `<button>${glyph('save')}Book</button> <button>${glyph('chevron_left')}</button> <button>add</button>`,
    ['@button Book', '@button chevron_left?', '@button add'],
  ],
  [
    'a tab that is marked inside its item',
    `<ul><li><a href=#a class=active>Rooms</a><li><a href=#b>Halls</a></ul>`,
    ['@link Rooms selected', '@link Halls'],
  ],
  [
    'switches that are a character, a box around a picture, and after their words',
    `<ul><li><a onclick=1>►</a> <a href=#a>Rooms</a><ul hidden><li>Single</ul>
    <li><span class=switcher style="display:inline-block;width:16px"><svg width=9 height=9></svg></span> <a href=#b>Halls</a><ul hidden><li>East</ul>
    <li style="position:relative"><a href=#c>Cars</a><ul hidden><li>Van</ul><i class=node-toggle style="position:absolute;left:-18px;top:0;width:16px;height:16px"></i></ul>`,
    [
      '@expander Rooms collapsed',
      '@link Rooms',
      '@expander Halls collapsed',
      '@link Halls',
      '@link Cars',
      '@expander Cars collapsed',
    ],
  ],
  [
    "a tab that is marked after a library's prefix",
    `<ul><li class=zz-active><a href=#a>Rooms</a><li class=not-active><a href=#b>Halls</a></ul>`,
    ['@link Rooms selected', '@link Halls'],
  ],
  [
    'a number box between its buttons',
    `<label>Nights</label><div style="display:flex"><button title=Less style="width:30px"></button><input type=number><button title=More style="width:30px"></button></div>`,
    ['@button Less', '@textbox Nights', '@button More'],
  ],
  [
    'arrows that are the bullets of a menu',
    `<ul><li><a href=#a>${square('class=angle-right')}Rooms</a><ul><li><a href=#b>${square('class=angle-right')}Single</a></ul></ul>`,
    ['@link Rooms', '@link Single'],
  ],
])('%s', async (_, markup, lines) => {
  expect(await linesOf(markup)).toEqual(lines);
});

const COLUMNS = [
  ['Key', 'K1', 'K2', 'K3'],
  ['Room', '4', '5', '6'],
  ['Guest', 'Ann', 'Bo', 'Cy'],
];
const RECORDS = ['Key|Room|Guest', 'K1|4|Ann', 'K2|5|Bo', 'K3|6|Cy'];
const byColumns = (step: number) =>
  `<div style="position:relative;height:90px">${COLUMNS.map(
    (cells, at) =>
      `<div style="position:absolute;left:${at * step}px;width:80px">${cells.map((cell) => `<div>${cell}</div>`).join('')}</div>`,
  ).join('')}</div>`;

test('columns that touch are a grid, and those of a layout are not', async () => {
  expect((await recordsOf(byColumns(80))).lines).toEqual(RECORDS);
  expect(await linesOf(byColumns(110))).toEqual(COLUMNS.flat());
});

test('a copy of the whole grid that shows only its frozen column', async () => {
  const rows = (from: number, to: number, tag: string, isShown: (at: number) => boolean) =>
    `<table width=300 cellspacing=0 style="table-layout:fixed">${RECORDS.slice(from, to)
      .map(
        (record) =>
          `<tr height=24>${record
            .split('|')
            .map((cell, at) => `<${tag}><div style="visibility:${isShown(at) ? 'visible' : 'hidden'}">${cell}</div>`)
            .join('')}`,
      )
      .join('')}</table>`;
  const pane = (style: string, isShown: (at: number) => boolean) =>
    `<div style="${style}top:0">${rows(0, 1, 'th', isShown)}</div><div style="${style}top:24px">${rows(1, 4, 'td', isShown)}</div>`;
  const copy = `<div style="position:absolute;top:0;width:100px;height:96px;overflow:hidden">${pane('position:absolute;', (at) => at === 0)}</div>`;
  const { lines } = await recordsOf(`<div style="position:relative">${pane('', (at) => at > 0)}${copy}</div>`);
  expect(lines).toEqual(RECORDS);
});

test('a ticked square that is a link in a first column is no check box', async () => {
  const row = (key: string) =>
    `<tr><td><a href=#${key} title=Approve>${square('class=fa-check-square-o')}</a><td>${key}<td>4`;
  const lines = await linesOf(`<table><tr><th><th>Key<th>Room${row('K1')}${row('K2')}</table>`);
  expect(lines.at(-1)).toBe('@Approve | K2 | 4');
});

const gridOf = (style: string, from = 0, to = 3) =>
  `<table cellspacing=0 style="table-layout:fixed;width:${(to - from) * 100}px;${style}">${RECORDS.map(
    (record, at) => `<tr>${['', ...record.split('|').slice(from, to)].join(at ? '<td>' : '<th>')}`,
  ).join('')}</table>`;
const clipped = (left: number, width: number, grid: string) =>
  `<div style="position:absolute;top:0;left:${left}px;width:${width}px;overflow:hidden">${grid}</div>`;

test('a grid that is drawn twice in one place, where each box shows some of its columns', async () => {
  const { lines } = await recordsOf(clipped(0, 100, gridOf('')) + clipped(100, 200, gridOf('margin-left:-100px')));
  expect(lines).toEqual(RECORDS);
});

test('a foot that is written before the body is read after it', async () => {
  const { lines } = await recordsOf(
    '<table><thead><tr><th>Key<th>Nights<tfoot><tr><td>Total<td>9<tbody><tr><td>K1<td>4<tr><td>K2<td>5</table>',
  );
  expect(lines).toEqual(['Key|Nights', 'K1|4', 'K2|5', 'Total|9']);
});

test.each([
  ['current-row', '', ['K2']],
  ['grid-select', '', ['K2']],
  ['row-select', 'row-select', []],
])('a row of the class "%s" among rows of "%s" makes %j selected', async (own, others, keys) => {
  const row = (key: string) => `<tr class="${key === 'K2' ? own : others}" onclick=1><td>${key}<td>4`;
  const lines = await linesOf(`<table><tr><th>Key<th>Room${['K1', 'K2', 'K3'].map(row).join('')}</table>`);
  expect(lines.flatMap((line) => /\(selected\) (K\d)/.exec(line)?.[1] ?? [])).toEqual(keys);
});

test('a frozen column that lies over a grid which does not scroll', async () => {
  const table = (columns: number, style: string) =>
    `<table width=${columns * 100} style="${style}">${RECORDS.map(
      (record, at) => `<tr>${['', ...record.split('|').slice(0, columns)].join(at ? '<td>' : '<th>')}`,
    ).join('')}</table>`;
  const markup = `<div style="position:relative">${table(1, 'position:absolute')}${table(3, '')}</div>`;
  expect((await linesOf(markup)).filter((line) => line.includes('K2'))).toEqual(['K2 | 5 | Bo']);
});

test('a lone placed cell is a frozen column, or else the title of a group', async () => {
  const row = (cells: string[], kind = '') =>
    `<div class="row${kind}" style="position:relative;height:20px">${cells.map((text, at) => `<div class="cell${kind}" style="position:absolute;left:${at * 80}px;width:80px">${text}</div>`).join('')}</div>`;
  const pane = (titles: string[], ...rows: string[][]) =>
    `<div style="float:left;width:${titles.length * 80}px"><div>${row(titles, ' header')}</div><div><div>${rows.map((cells) => row(cells)).join('')}</div></div></div>`;
  const frozen = pane(['Key'], ['K1'], ['K2']) + pane(['Room', 'Guest'], ['4', 'Ann'], ['5', 'Bo']);
  expect((await recordsOf(frozen)).lines).toEqual(RECORDS.slice(0, 3));
  const { lines } = await recordsOf(pane(['Room', 'Guest'], ['East'], ['4', 'Ann'], ['5', 'Bo']));
  expect(lines.slice(1)).toEqual(['4|Ann|East', '5|Bo|East']);
});

test('rows that only fill a body are left out, and a spare row is not', async () => {
  const grid = (cell: string) =>
    `<table><tr><th>Key<th>Room<tr><td>${cell}<td>${cell}<tr height=20 onclick=1><td><td></table>`;
  expect(await linesOf(grid('<div>4</div>'))).toEqual(['@table 1 row', 'Key | Room', '4 | 4']);
  expect(await linesOf(grid('4'))).toEqual(['@table 2 rows', 'Key | Room', '4 | 4', '@row: |']);
});

test('the pager of a grid that is wrapped many times over', async () => {
  const grid = `${'<div>'.repeat(9)}<table><tr><th>Key<th>Room<tr><td>K1<td>4</table>${'</div>'.repeat(9)}`;
  const [page] = await captured(`${grid}<div>Page 1 of 3 <button>Next</button></div>`);
  expect(pagerOf(elementsOf(page.root).find(({ tag }) => tag === 'table')!).next?.tag).toBe('button');
});

test('a calendar whose weeks overlap, and whose arrow is tall', async () => {
  const days = Array.from(
    { length: 28 },
    (_, at) =>
      `<b style="position:absolute;left:${(at % 7) * 30}px;top:${at < 7 ? 55 : 40 + Math.floor(at / 7) * 20}px">${at + 1}</b>`,
  );
  const arrow = '<button style="position:absolute;left:150px;top:-8px;width:60px;height:50px">Next month</button>';
  const [page] = await captured(`<div><h4 style="margin:0">February 2031</h4>${arrow}${days.join('')}</div>`);
  const sheets = sheetsIn(page, () => true);
  expect(sheets.map((sheet) => sheet?.days.length)).toEqual([28]);
  expect(arrowsOf(sheets).map(({ tag }) => tag)).toEqual(['button']);
});

test.each(['Today: December 31, 2026', '今天 2026-12-31'])('"%s" under a title is not the month', async (today) => {
  const week = (from: number) => `<tr>${[1, 2, 3, 4, 5, 6, 7].map((day) => `<td>${from + day}`).join('')}`;
  const [page] = await captured(
    `<div><h4>February 2031</h4><p>${today}</p><table>${[0, 7, 14, 21].map(week).join('')}</table></div>`,
  );
  expect(sheetsIn(page, () => true).map((sheet) => sheet?.month)).toEqual([2031 * 12 + 1]);
});
