// What old systems export under the name .xls. LibreOffice wrote binary.xls from xml-2003.xls.
import { utils, write } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { read } from './support.ts';

const sample = (name: string) => readFileSync(new URL(`../../fixtures/sheets/${name}`, import.meta.url));

describe.each(['binary.xls', 'xml-2003.xls'])('%s', (name) => {
  test('is read by its formats, without its title and its sum', async () => {
    expect(await read(sample(name), ['id', 'name', 'amount', 'day'], { examples: { amount: '310,75' } })).toEqual({
      rows: [
        ['00007', 'Müller & Söhne', '12,50', '2031-03-05'],
        ['00008', '宏远贸易', '-120,50', '2031-12-24'],
      ],
      lines: [3, 4],
      notes: 'Read the sheet "May".\nLeft out row 1: above the header.\nLeft out row 5: totals.',
    });
  });

  test('is refused with a hidden row, or cut short', async () => {
    await expect(read(sample(name), ['item'])).rejects.toThrow('row 3 is hidden');
    await expect(read(sample(name).subarray(0, 1500), ['id'])).rejects.toThrow('damaged');
  });
});

test("a short date in XML is written as the flow's example", async () => {
  const file = sample('xml-2003.xls').toString().replace('yyyy\\-mm\\-dd', 'Short Date');
  expect((await read(file, ['day'], { examples: { day: '24.02.2031' } })).rows).toEqual([
    ['05.03.2031'],
    ['24.12.2031'],
  ]);
});

test.each(['biff8', 'biff5'] as const)(
  'so is the default date in %s, whichever year it counts from',
  async (bookType) => {
    const sheet = utils.aoa_to_sheet([
      ['name', 'qty'],
      ['Ann', { t: 'n', v: 47912, z: 'm/d/yy' }],
    ]);
    const book = { ...utils.book_new(sheet, 'A'), Workbook: { WBProps: { date1904: bookType === 'biff8' } } };
    const { rows } = await read(write(book, { type: 'buffer', bookType }), undefined, {
      examples: { qty: '24.02.2031' },
    });
    expect(rows).toEqual([['Ann', bookType === 'biff8' ? '06.03.2035' : '05.03.2031']]);
  },
);

const HEAD = '<tr><th>name<th>qty';
const ANN = '<tr><td>Ann<td>007';
const ZHANG = '<tr><td>张三<td>2';

test.each([
  ['a form', `<form name=f><table>${HEAD}${ANN}${ZHANG}</table></form>`],
  [
    'a layout',
    `<table><tr><td>Menu<td><table>${HEAD}${ANN}${ZHANG}</table><tr><td><table><tr><td>Page 1</table></table>`,
  ],
  ['a table for each page', `<table>${HEAD}${ANN}</table><table>${HEAD}${ZHANG}</table>`],
  ['a title and spans', `<table><tr><td colspan=3>May<tr><td rowspan=3>x<th>name<th>qty${ANN}${ZHANG}</table>`],
  [
    'markup in cells',
    `<table>${HEAD}<tr><td>&nbsp;<b>A</b>nn<i hidden>x</i><td>="007"<tr><td>&#24352;三<td><input value=2>`,
  ],
  ['GBK', iconv.encode(`<meta charset=gb2312><table>${HEAD}${ANN}${ZHANG}`, 'gbk')],
  ['a wrong charset', `<meta charset=gb2312><table>${HEAD}${ANN}${ZHANG}`],
  ['UTF-16', iconv.encode(`<table>${HEAD}${ANN}${ZHANG}`, 'utf16le', { addBOM: true })],
])('reads a web page with %s', async (_, content) => {
  expect((await read(content)).rows.flat()).toEqual(['Ann', '007', '张三', '2']);
});

test.each([
  [`<table>${HEAD}<tr><td rowspan=2>Ann<td>1<tr><td>2</table>`, /row 2.*merged/],
  [`<table>${HEAD}${ANN}<tr style="display: none"><td>Bo<td>2</table>`, /row 3 is hidden/],
  [`<table>${HEAD}${ANN}</table><table>${ZHANG}</table>`, /row 3 .*another table/],
  ['MIME-Version: 1.0\n', /no table that can be read/],
])('refuses %s', (content, words) => expect(read(content)).rejects.toThrow(words));
