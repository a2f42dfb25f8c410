// What beside a grid says that it has more rows, and which pagers are known by their figures alone.
import { expect, test } from 'vitest';
import { doubtAbout } from '../../src/reading/grids/doubts.ts';
import { pagerOf } from '../../src/reading/grids/pagers.ts';
import { contentOf } from '../../src/reading/grids/table-content.ts';
import { elementsOf, shownRoots } from '../../src/reading/tree.ts';
import { captured } from '../support/captures.ts';

const list = (count = 5, { from = 1, title = 'Key' } = {}) =>
  `<table><tr><th>${title}<th>Qty${Array.from({ length: count }, (_, at) => `<tr><td>${from + at}<td>3`).join('')}</table>`;
const links = (...names: (string | number)[]) => names.map((name) => `<a href=#>${name}</a> `).join('');
const meant = (table: string) => table.replace('<table', '<table id=meant');
const arrow = (id: string) => `<button id=${id} style="width:24px;height:24px"></button>`;

const PAGER = `<p>Page 1 of 4 ${links('Onward')}</p>`;

const frame = (height: number, markup: string) =>
  `<iframe style="display:block;width:600px;height:${height}px" srcdoc="${markup}"></iframe>`;

/** The first, or the one with the id `meant`. */
async function tableIn(markup: string) {
  const [page] = await captured(markup);
  const tables = shownRoots(page)
    .flatMap(elementsOf)
    .filter(({ tag }) => tag === 'table');
  return tables.find(({ details }) => details['id'] === 'meant') ?? tables[0]!;
}

async function doubtIn(markup: string) {
  const table = await tableIn(markup);
  return doubtAbout({ ...contentOf(table), first: table, last: table, pages: 1, declared: 0 })?.is;
}

test.each([
  ['total', 'a count below', `${list()}<p>共 100 条`],
  ['total', 'a count above', `<p>Total: 100 records</p>${list()}`],
  ['total', 'a range in any language', `${list()}<p>Sorok: 1–5, összesen 48 ${links('Tovább')}`],
  ['later', 'a position', `${list()}<p>Page 1 of 4 ${links('Onward')}`],
  ['later', 'a position whose figures read as a range', `${list(10)}<p>第1页 共10页 每页10条 ${links('继续')}`],
  ['later', 'a count of pages', `${list()}<p>共 4 页 <select><option>1<option>2</select>`],
  ['later', 'page numbers after an unknown word', `${list()}<p>Oldal: 1 ${links(2, 3)}`],
  ['later', 'page numbers of which none is marked', `${list()}<p>${links(1, 2, 3)}`],
  ['later', 'a fraction between arrows', `${list(7)}<p>${links('◂')} 1/3 ${links('▸')}`],
  ['later', 'a pager before the next grid', `${list()}<p>Page 1 of 4 ${links('Onward')}</p>${list(7)}`],
  ['later', 'a pager after a short grid', `${list(3)}<p>Page 1 of 4 ${links('Onward')}</p>${meant(list())}`],
  ['later', 'a pager under its frame', `${frame(300, list())}<p>Page 1 of 4 ${links('Onward')}`],
  ['total', 'a count in the frame below', frame(300, list()) + frame(40, '共 100 条')],
  ['earlier', 'the last page', `${list(2)}<p>Page 4 of 4`],
  ['earlier', 'the last of the page numbers', `${list(2)}<p>${links(1, 2)} 3`],
  ['earlier', 'rows that are numbered on', list(3, { from: 21, title: '序号' })],
  ['total', 'a count on a button', `${list(7)}<button>More (7 / 30)</button>`],
  ['control', 'a button that shows all', `${list(7)}<button>Show all</button>`],
  ['later', 'a fraction between unknown words', `${list(7)}<p>${links('Vissza')} 1/3 ${links('Tovább')}`],
  ['later', 'a pager under each of two grids', `${list()}${PAGER}${list()}${PAGER}`],
  ['body', 'rows that stand apart from their header', `${list(0)}<br><table><tr><td>Bolt<td>3<tr><td>Nut<td>4</table>`],
  ['control', 'a bare More under a full page', `${list()}<p><a href=/all>More</a>`],
  ['control', 'turning links', `${list(7)}<p>${links('First', 'Previous', 'Next', 'Last')}`],
  [
    'control',
    'turning buttons under names with a figure each',
    `<table><tr><th>Name<th>Qty<tr><td>Bolt<td>3<tr><td>Nut<td>4<tr><td colspan=2>${links('First', 'Previous', 'Next')}</table>`,
  ],
  [
    'room',
    'a spacer that its box cuts off',
    `<div style="height:120px;overflow:hidden">${list()}<div style="height:900px"></div></div>`,
  ],
  ['room', 'a spacer that the page scrolls', `<div>${list()}<div style="height:9000px"></div></div><p>Imprint`],
])('%s: %s', async (doubt, _, markup) => {
  expect(await doubtIn(markup)).toBe(doubt);
});

test.each([
  ['nothing', list()],
  ['its own count', `${list()}<p>共 5 条 第 1/1 页 ${links('首页', '尾页')}`],
  ['its own range', `${list()}<p>1 - 5 / 5 ${links('Refresh')}`],
  ['the sum of its quantities', `${list()}<p>Total: 15 items`],
  ['the count of something further off', `<p>共 30 条未读消息<h2>Stock</h2>${list()}`],
  ['the count of the next grid', `${list()}<p>共 7 条</p>${list(7)}`],
  ['the pager of the grid above', `${list()}<p>Page 1 of 4 ${links('Onward')}</p>${meant(list())}`],
  ['a pager after the next heading', `${list()}<h3>Orders</h3>${PAGER}${list()}`],
  ["the range of the next grid's rows", `${list(3)}<p>1-5 of 48 ${links('Onward')}</p>${list()}`],
  ['a pager that stands on both sides of the next grid', `${list(3)}${PAGER}${list()}${PAGER}`],
  ['a bare More under a short list', `${list(3)}<p><a href=/all>More</a>`],
  ['a note that it is empty', `${list(0)}<table><tr><td>No records</table>`],
  ['the header of the next grid', `${list(0)}<br>${list()}`],
  ['a count in the banner above its frame', frame(40, '共 30 条') + frame(300, list())],
  ['the count of a frame further down', `${frame(300, list()) + frame(300, list(7))}<p>共 7 条`],
  ['a date and buttons', `${list()}<p>2027-01-05, due 1/5 <button>Save</button><button>Print</button>`],
  ['the months of a year', `<p>2026年 1-12月 ${links('Print')}</p>${list(12)}`],
  ["a wizard's buttons", `${list()}<p><button>Back</button><button>Next</button>`],
  ['Previous and Next under a short list', `${list(3)}<p><button>Previous</button><button>Next</button>`],
  ['keys that begin anywhere', list(5, { from: 101 })],
  ['a box of a fixed height', `<div style="height:600px;overflow:hidden">${list()}</div>`],
  ['a long menu', `<div style="display:flex"><div style="height:3000px">Menu</div><div>${list()}</div></div>`],
])('a table beside %s raises no doubt', async (_, markup) => {
  expect(await doubtIn(markup)).toBeUndefined();
});

test.each([
  ['arrows around a box', `${list()}<p>${arrow('a')}<input value=1> / 4 ${arrow('b')}`, 'b'],
  [
    'two arrows on each side',
    `${list()}<p>${arrow('a') + arrow('b')}<input value=2> / 4 ${arrow('c') + arrow('d')}`,
    'c',
  ],
  ['a list of page sizes', `${list()}<p><a id=a href=#>Next</a> <select><option>5 rows<option>10 rows</select>`, 'a'],
  [
    'a bar of two lines',
    `${list()}<div style="height:90px">Page <input value=1> of 4 <button id=a>Next</button></div>`,
    'a',
  ],
  [
    'numbers between words of any language',
    `${list()}<p>${links('Vissza')} 1 <a id=a href=#>2</a> ${links(3, 'Tovább')}`,
    'a',
  ],
  [
    "an icon font's arrows beside a range",
    `${list()}<p>1-5 of 18 ${['chevron_left', 'chevron_right'].map((word) => `<button id=${word}><i style="display:inline-block;width:24px;overflow:hidden;font-family:'My Icons'">${word}</i></button>`).join('')}`,
    'chevron_right',
  ],
  [
    'a name that says more than the words',
    `${list()}<button id=a aria-label="Next page, now on 1">Next page</button>`,
    'a',
  ],
  [
    'numbers that have long names',
    `${list()}<p>1 <button id=a aria-label="Second of three">2</button> ${links(3)}`,
    'a',
  ],
  ['a button that loads more', `${list(7)}<button id=a>Load more</button>`, 'a'],
  ['a count of the rows after More', `${list(7)}<button id=a>More (7 / 30)</button>`, 'a'],
  ['that count after another word', `${list(7)}<button id=a>Approve (7 / 30)</button>`, undefined],
  ['a bare More', `${list(7).replace('<table', '$& width=400')}<button id=a>More</button>`, undefined],
  ['a More as wide as a row', `${list(7)}<button id=a style="width:100px">More</button>`, 'a'],
  [
    "the name of a button's picture",
    `${list()}<p>1-5 of 18 <button id=a><svg aria-label="Next page" width=9 height=9></svg></button>`,
    'a',
  ],
  ['a link to more on another page', `${list(7)}<a id=a href=/news>Show more</a>`, undefined],
  [
    'Load more under something else',
    `${list(7)}<p style="height:200px">Remarks</p><button id=a>Load more</button>`,
    undefined,
  ],
  ['numbers after a caption', `${list()}<p>${links('Rating')} 1 <a id=a href=#>2</a> ${links(3)}`, undefined],
  ['the last page in its box', `${list()}<p>${arrow('a')}<input value=4> / 4 ${arrow('b')}`, undefined],
  ["a record's number under its three lines", `${list(3)}<p>${arrow('a')}<input value=1> / 4 ${arrow('b')}`, undefined],
])('the next page, with %s', async (_, markup, id) => {
  expect(pagerOf(await tableIn(markup)).next?.details['id']).toBe(id);
});
