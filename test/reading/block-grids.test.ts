// Grids whose rows are blocks: wrapped, nested, recycled, or cut into sets of columns.
import { expect, test } from 'vitest';
import { gridLinesOf } from '../../src/reading/grids/table-content.ts';
import { tablesIn } from '../../src/reading/grids/stacks.ts';
import { leavesColumns } from '../../src/reading/grids/virtual-columns.ts';
import { drawnBarOf, virtualScrollerOf } from '../../src/reading/grids/virtual-rows.ts';
import { captured } from '../support/captures.ts';
import { linesOf, recordsOf } from './stored.ts';

const STYLE =
  '<style>[role*=cell],[role*=header]{float:left;width:80px;height:20px}.at{position:absolute;width:240px;height:20px}</style>';
const cells = (role: string, texts: string) => texts.replace(/\S+ ?/g, (text) => `<div role=${role}>${text}</div>`);
const titles = (texts = 'No Item Qty') => cells('columnheader', texts);
const RECORDS = ['A1 Bolt 5', 'A2 Nut 7', 'A3 Pin 9'];
const LINES = ['No|Item|Qty', 'A1|Bolt|5', 'A2|Nut|7', 'A3|Pin|9'];
const HEADER = `<div><div role=row style="height:20px">${titles()}</div></div>`;
const row = (texts: string) => `<div role=row style="height:20px">${cells('gridcell', texts)}</div>`;
const plain = (texts: string) =>
  `<div style="display:flex">${texts.replace(/\S+ ?/g, '<div style="width:80px">$&</div>')}</div>`;
const placed = (top: number, markup: string) => `<div class=at style="top:${top}px">${markup}</div>`;
const wrapped = (top: number, markup: string) =>
  `<div role=row class=at style="top:${top}px"><div>${markup}</div></div>`;
const inSets = (write: (texts: string) => string, texts: string) =>
  `<div role=row style="height:20px">${texts
    .split(/(?<=^\S+) /)
    .map((set) => `<div style="float:left">${write(set)}</div>`)
    .join('')}</div>`;
const inTables = (tag: string, role: string, texts: string) =>
  `<div role=row><table cellspacing=0><tr>${texts
    .split(/(?<=^\S+) /)
    .map((set) => `<${tag}><table><tr>${set.replace(/\S+ ?/g, `<${tag} role=${role} style="float:none">$&`)}</table>`)
    .join('')}</table></div>`;

const placedCells = (left = 0, top = 0) =>
  RECORDS.flatMap((one, down) =>
    one
      .split(' ')
      .map(
        (text, across) =>
          `<div style="position:absolute;left:${left + across * 80}px;top:${top + down * 20}px;width:80px;height:20px">${text}</div>`,
      ),
  ).join('');
const scrolling = (inside: string) => `${STYLE}<div style="width:300px;height:120px;overflow:auto">${inside}</div>`;

test.each([
  ['cells that are each placed by themselves', `${HEADER}<div style="position:relative">${placedCells()}</div>`],
  [
    'a header among rows that have passed under it',
    `<div>${placed(30, titles())}${RECORDS.map((one, at) => placed(5 + at * 20, cells('gridcell', one))).join('')}</div>`,
  ],
  [
    'a body that is moved under its header, with rows in any order',
    `${placed(30, `<div role=row style="height:20px">${titles()}</div>`)}<div>${[2, 0, 1].map((at) => placed(15 + at * 20, row(RECORDS[at]))).join('')}</div>`,
  ],
  [
    'cells in a frozen set and another',
    `<div>${inSets(titles, 'No Item Qty')}</div><div>${RECORDS.map((one) => inSets((set) => cells('gridcell', set), one)).join('')}</div>`,
  ],
  [
    'such sets as tables',
    `${inTables('th', 'columnheader', 'No Item Qty')}<div>${RECORDS.map((one) => inTables('td', 'gridcell', one)).join('')}</div>`,
  ],
  [
    'cells in wrappers of no height, under a header that has none',
    `<div style="position:relative">${wrapped(0, titles().replace(/<div.*?<\/div>/g, '<div>$&</div>'))}</div>
      <div style="position:relative;top:20px;height:60px">${RECORDS.map((one, at) => wrapped(at * 20, cells('gridcell', one))).join('')}</div>`,
  ],
  [
    'wrapped cells of which one is taller than the others',
    `${HEADER}<div>${RECORDS.map((one) => `<div role=row><div style="display:flex;align-items:center">${cells('gridcell', one).replace('>Nut', ' style="height:60px">Nut')}</div></div>`).join('')}</div>`,
  ],
  [
    'rows that end in an empty block',
    `${HEADER}<div>${RECORDS.map((one) => row(one).replace(/<\/div>$/, '<div class=cell style="float:left;width:200px;height:20px"></div>$&')).join('')}</div>`,
  ],
  [
    'titles that have parts side by side',
    `${HEADER.replace(/No |Item |Qty/g, '<div class=column-title style="float:left">$&</div><div class=column-edge style="float:right;width:9px;height:20px"></div>')}<div>${RECORDS.map(row).join('')}</div>`,
  ],
  [
    'a header in the box that holds the body',
    `<div><div role=row style="height:20px">${titles()}</div><div><div>${RECORDS.map(row).join('')}</div></div></div>`,
  ],
  [
    'rows that have no box',
    `<div style="display:grid;grid-template-columns:80px 80px 80px">${[titles(), ...RECORDS.map((one) => cells('gridcell', one))].map((one) => `<div role=row style="display:contents">${one}</div>`).join('')}</div>`,
  ],
  [
    "a library's own tags",
    `<style>x-part{display:block}</style>${`${HEADER}<div>${RECORDS.map(row).join('')}</div>`.replaceAll('div', 'x-part')}`,
  ],
  [
    'a frozen cell over the next',
    `<style>[role=row]>:first-child{margin-right:-30px}</style>${HEADER}<div>${RECORDS.map(row).join('')}</div>`,
  ],
  [
    "a table's rows that are placed in any order",
    `<table><thead><tr><th>No<th>Item<th>Qty<tbody>${[2, 0, 1].map((at) => `<tr class=at style="top:${40 + at * 20}px">${RECORDS[at].replace(/\S+ ?/g, '<td>$&')}`).join('')}</table>`,
  ],
  [
    'a table that sizes its own columns, a little under its header',
    `<div><table width=600><tr><th width=400>No<th>Item<th>Qty</table></div>
      <div style="margin-top:10px"><table width=600>${RECORDS.map((one) => `<tr>${one.replace(/\S+ ?/g, '<td>$&')}`).join('')}</table></div>`,
  ],
  [
    'wrapped rows that are recycled in any order',
    `${HEADER}<div style="position:relative">${[2, 0, 1].map((at) => placed(at * 20, row(RECORDS[at]))).join('')}</div>`,
  ],
  [
    'titles that each have a wrapper',
    `<div><div role=row style="display:flex">${titles().replace(/<div.*?<\/div>/g, '<div>$&</div>')}</div></div><div>${RECORDS.map(row).join('')}</div>`,
  ],
  ['a line of titles with no mark', `<div>${plain('No Item Qty')}<div>${RECORDS.map(plain).join('')}</div></div>`],
  [
    'a pane of placed titles that comes after its body',
    `<div style="position:relative"><div style="position:relative;top:10px;height:60px">${placedCells()}</div>
      <div style="position:relative;top:-60px;height:20px">${['No', 'Item', 'Qty'].map((text, at) => `<div class=header-cell style="position:absolute;left:${at * 80}px;width:80px;height:20px">${text}</div>`).join('')}</div></div>`,
  ],
  [
    'rows in a box after their parent',
    `${HEADER}<div><div>${row(RECORDS[0])}<div>${row(RECORDS[1])}</div><div>${row(RECORDS[2])}</div></div></div>`,
  ],
])('%s is read in order, each row once', async (_, markup) => {
  expect((await recordsOf(STYLE + markup)).lines).toEqual(LINES);
});

const WRAPPED = `${STYLE}${HEADER}<div>${RECORDS.map(
  (one, at) =>
    `<div class="${at === 1 ? 'is-selected' : ''}" style="height:20px"><div role=row>${cells('gridcell', one)}</div></div>`,
).join('')}</div>`;

test("a row is selected by its own wrapper's class", async () => {
  expect((await linesOf(WRAPPED)).filter((line) => line.includes('selected'))).toEqual([expect.stringContaining('A2')]);
});

test('a row whose cells float is as high as they are', async () => {
  const [page] = await captured(WRAPPED);
  expect(gridLinesOf(tablesIn(page)[0]).map(({ height }) => height)).toEqual([20, 20, 20]);
});

test('a pane of row headers joins its grid, and its boxes are read as ticks', async () => {
  const box = (isOn: boolean) =>
    `<div role=row style="height:20px"><div role=rowheader><div role=checkbox aria-checked=${isOn} style="height:14px"></div></div></div>`;
  const side = `<div style="float:left;width:80px"><div><div role=row style="height:20px">${titles('All')}</div></div><div>${[false, true, false].map(box).join('')}</div></div>`;
  const { lines } = await recordsOf(
    `${STYLE}${side}<div style="float:left;width:240px">${HEADER}<div>${RECORDS.map(row).join('')}</div></div>`,
  );
  expect(lines).toEqual(['All|No|Item|Qty', '☐|A1|Bolt|5', '☑|A2|Nut|7', '☐|A3|Pin|9']);
});

test("a tree's levels show where its switch and a leaf's blank differ in width", async () => {
  const blank = (width: number) => `<span style="display:inline-block;width:${width}px"></span>`;
  const node = (level: number, name: string, isLeaf: boolean) =>
    `<tr><td>${level ? blank(level * 16) : ''}${isLeaf ? blank(20) : '<i style="display:inline-block;width:12px;margin-right:8px"></i>'}${name}<td>1`;
  const { lines } = await recordsOf(
    `<table><tr><th>Job<th>Days${node(0, 'Roof', false)}${node(1, 'Tiles', true)}${node(0, 'Keys', true)}</table>`,
  );
  expect(lines.slice(1)).toEqual(['Roof|1|1', 'Tiles|1|2', 'Keys|1|1']);
});

test.each([
  ['takes clicks is a switch', 'onclick=open()', ['Roof|1|1', 'Tiles|1|2']],
  ['takes none is kept', '', ['▾Roof|1', 'Tiles|1']],
])('an arrow before a name that %s', async (_, handler, expected) => {
  const { lines } = await recordsOf(
    `<table><tr><th>Job<th>Days<tr><td><span ${handler} style="display:inline-block;width:16px">▾</span>Roof<td>1
    <tr><td><span style="display:inline-block;width:32px"></span>Tiles<td>1</table>`,
  );
  expect(lines.slice(1)).toEqual(expected);
});

test.each([
  [1, false],
  [8, true],
])('a track that is %i pixels wide is a scroll bar: %s', async (width, isBar) => {
  const [page] = await captured(
    `${STYLE}<div style="position:relative;width:240px">${HEADER}<div>${RECORDS.map(row).join('')}</div>
    <div style="position:absolute;top:0;right:0;width:${width}px;height:80px"><div style="height:50px"></div></div></div>`,
  );
  expect(!!drawnBarOf(tablesIn(page)[0])).toBe(isBar);
});

test("a table is read through a library's own tags around its rows and cells", async () => {
  const { lines } = await recordsOf(
    `<table><thead><tr><th>No<th>Item<th>Qty<tbody>${RECORDS.map((one) => `<tr>${one.replace(/\S+ ?/g, '<td>$&')}`).join('')}</table>
    <script>document.querySelectorAll('tr,td,th').forEach(function(part){var wrapper=document.createElement('x-part'),isCell=part.tagName=='TD';
    wrapper.style.display=isCell?'table-cell':'contents';if(isCell)part.style.display='contents';part.replaceWith(wrapper);wrapper.append(part)})</script>`,
  );
  expect(lines).toEqual(LINES);
});

test('a list that begins with a key has no header', async () => {
  const { lines } = await recordsOf(`<div>${['P-10 Bolt 5', 'P-11 Nut 7', 'P-12 Pin 9'].map(plain).join('')}</div>`);
  expect(lines).toEqual(['', 'P-10|Bolt|5', 'P-11|Nut|7', 'P-12|Pin|9']);
});

test('a line of words that is not over the columns is no header', async () => {
  const menu = plain('Home Stock Help').replaceAll('80px', '130px');
  const { lines } = await recordsOf(`<div>${menu}<div>${['No Item Qty', ...RECORDS].map(plain).join('')}</div></div>`);
  expect(lines).toEqual(LINES);
});

test('nor is one over rows that begin with titles of their own', async () => {
  const { lines } = await recordsOf(
    `<div>${plain('Home Stock Help')}<div>${['No Item Qty', ...RECORDS].map(plain).join('')}</div></div>`,
  );
  expect(lines).toEqual(LINES);
});

test('titles that each lie in a cell of their own are no sets', async () => {
  const header = `<tr role=row>${'No Item Qty'.replace(/\S+ ?/g, '<th><div role=columnheader>$&</div>')}`;
  const rows = RECORDS.map((one) => `<tr>${one.replace(/\S+ ?/g, '<td>$&')}`).join('');
  expect((await recordsOf(`<table>${header}${rows}</table>`)).lines).toEqual(LINES);
});

test('row numbers beside recycled rows are no group, and take up no room', async () => {
  const numbers = `<div style="float:left;width:30px;height:900px"><div style="padding-top:500px">${'<div style="height:20px">7</div>'.repeat(3)}</div></div>`;
  const markup = scrolling(
    `<div style="margin-left:30px">${HEADER}</div><div style="height:900px">${numbers}<div style="position:relative;margin-left:30px">${placedCells(0, 500)}</div></div>`,
  );
  expect((await recordsOf(markup)).lines).toEqual(LINES);
  const [page] = await captured(markup);
  expect(virtualScrollerOf(tablesIn(page)[0])).not.toBeNull();
});

test.each([
  ['nothing', '', true],
  ['a long remark', '<div style="text-align:right">Checked</div>', false],
])('room to the right of the columns, with %s in it', async (_, remark, isLeft) => {
  const [page] = await captured(
    scrolling(`<div style="width:900px">${HEADER}<div>${RECORDS.map(row).join('')}</div>${remark}</div>`),
  );
  expect(leavesColumns(tablesIn(page)[0])).toBe(isLeft);
});

test("a header's copy stays with rows that have been moved out of their table's box", async () => {
  const head = '<table width=240 style="table-layout:fixed"><thead><tr><th>No<th>Item<th>Qty</thead>';
  const rows = RECORDS.map((one) => `<tr>${one.replace(/\S+ ?/g, '<td>$&')}`).join('');
  const { lines } = await recordsOf(
    `<div style="position:absolute;top:300px">${head}</table></div>${head}<tbody style="transform:translateY(280px)">${rows}</table>`,
  );
  expect(lines).toEqual(LINES);
});

test('a declared row keeps its cells, though words for a screen reader stand among them', async () => {
  const row = (role: string, cells: string[], between = '') =>
    `<div role=row style="display:flex">${cells.map((cell) => `<div role=${role} style="width:90px">${cell}</div>`).join(between)}</div>`;
  const spoken = '<label style="position:absolute;width:1px;height:1px;overflow:hidden">Sorted</label>';
  const { lines } = await recordsOf(
    `<div role=grid><div>${row('columnheader', ['Room', 'Beds'], spoken)}</div><div>${row('gridcell', ['R-1', '2'])}${row('gridcell', ['R-2', '3'])}</div></div>`,
  );
  expect(lines).toEqual(['Room|Beds', 'R-1|2', 'R-2|3']);
});

test('a small picture with no class is not a blank cell', async () => {
  const picture = '<div style="width:12px;height:12px;background:url(/ticked.gif) no-repeat"></div>';
  const { lines } = await recordsOf(`<table><tr><th>Room<th>Clean<tr><td>R-1<td>${picture}<tr><td>R-2<td></table>`);
  expect(lines.slice(1)).toEqual(['R-1|ticked?', 'R-2|']);
});
