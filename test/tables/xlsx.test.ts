import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { number, read, row, text, xlsx } from './support.ts';

const HEADER = row(text('Name'), text('Qty'));
const ANN = row(text('Ann'), number(1));
const withCell = (cell: string, options = {}) => xlsx({ A: HEADER + row(text('Ann'), cell) }, options);

test.each([
  [7, '00000', '00007'],
  [0.1 + 0.2, 0, '0.3'],
  [123456789012345, 0, '123456789012345'],
  [1234.5, 4, '1,234.50'],
  [1234.5, '[$€-407] #,##0.00', '€ 1,234.50'],
  [0.125, '0.0%', '12.5%'],
  [45293, 'dd/mm/yyyy', '02/01/2024'],
  [45293, 'yyyy"年"m"月"d"日";@', '2024年1月2日'],
  [45293.75, '[$-409]d\\-mmm\\-yy h:mm AM/PM', '2-Jan-24 6:00 PM'],
  [5, '_ * #,##0.00_ ;[Red]\\-#,##0.00', '5.00'],
  [45293, 14, '2024-01-02'],
])('shows %d in format %s as %s', async (value, format, shown) => {
  const { rows, notes } = await read(withCell(number(value, 1), { formats: [format] }));
  expect(rows).toEqual([['Ann', shown]]);
  expect(notes.includes('each computer')).toBe(format === 14);
});

test('reads dates from 1904, rich text without its reading aid, and formulas by their result', async () => {
  const texts = '<si><r><t>山</t></r><r><t>田_x000A_様</t></r><rPh><t>ヤマダ</t></rPh></si>';
  const rows =
    row('<c t="s"><v>0</v></c>', number(43831, 1)) + row('<c t="str"><f>A1</f><v>x</v></c>', '<c t="b"><v>1</v></c>');
  const file = xlsx({ A: HEADER + rows }, { texts, formats: ['yyyy/m/d'], from1904: true });
  expect((await read(file)).rows).toEqual([
    ['山田\n様', '2024/1/2'],
    ['x', 'TRUE'],
  ]);
});

test.each([
  ['<c t="inlineStr"><v>25</v><is><t>25</t></is></c>', '25'],
  ['<c t="inlineStr"><is><t>山田</t><rPh><r><t>ヤマダ</t></r></rPh></is></c>', '山田'],
  ['<c t="d" s="1"><v>08:30:00</v></c>', '8:30'],
])('reads %s once', async (cell, shown) => {
  expect((await read(withCell(cell, { formats: [20] }))).rows).toEqual([['Ann', shown]]);
});

test('leaves out a merged title and a sum, and minds no error in an unused column', async () => {
  const rows = `${row(text('May'))}${HEADER}<row r="5"><c r="B5"><v>2</v></c><c r="D5" t="e"><v>#N/A</v></c></row>`;
  const file = xlsx(
    { A: rows + row(text('All'), '<c><f>SUM(B3:B5)</f><v>2</v></c>') },
    { after: '<mergeCell ref="A1:B1"/>' },
  );
  expect(await read(file)).toMatchObject({
    rows: [['', '2']],
    lines: [5],
    notes: expect.stringContaining('row 6: totals'),
  });
});

test("a table's row of totals is left out, and a row that numbers itself with SUBTOTAL is not", async () => {
  const subtotal = (range: string) => `<c><f>SUBTOTAL(103,${range})</f><v>1</v></c>`;
  const rows = [
    row(text('Ann'), number(1), subtotal('Table1[[#This Row],[Name]]')),
    row(text('Bo'), number(2), subtotal('Table1[[#Headers],[Name]]:Table1[[#This Row],[Name]]')),
    row(text('All'), subtotal('Table1[Qty]')),
  ];
  expect(await read(xlsx({ A: HEADER + rows.join('') }))).toMatchObject({
    lines: [2, 3],
    notes: 'Left out row 4: totals.',
  });
});

test("a date that is stored as text has no epoch, whatever the workbook's is", async () => {
  for (const from1904 of [false, true]) {
    const file = withCell('<c t="d" s="1"><v>2024-01-02T00:00:00</v></c>', { formats: ['yyyy/m/d'], from1904 });
    expect((await read(file)).rows).toEqual([['Ann', '2024/1/2']]);
  }
});

test('takes the one visible sheet that has the columns, or the one that is named', async () => {
  const other = HEADER + row(text('Bo'), number(2));
  const file = xlsx({ Notes: row(text('Read me')), Hidden: other, May: HEADER + ANN });
  expect(await read(file)).toMatchObject({ rows: [['Ann', '1']], notes: 'Read the sheet "May".' });
  const two = xlsx({ May: HEADER + ANN, June: other });
  await expect(read(two)).rejects.toThrow(/"May", "June".*--sheet/);
  expect((await read(two, undefined, { sheet: 'june' })).rows).toEqual([['Bo', '2']]);
  await expect(read(two, undefined, { sheet: 'July' })).rejects.toThrow('no sheet "July"');
});

test.each([
  ['an error', () => withCell('<c t="e"><v>#REF!</v></c>'), /row 2, column "Qty".*error/],
  ['lost digits', () => withCell(number('1.10101199003074E+17')), /more than 15 digits/],
  ['a formula with no result', () => withCell('<c><f>1+1</f><v/></c>'), /never calculated/],
  ['an era', () => withCell(number(45293, 1), { formats: ['[$-411]ggge"年"'] }), /cannot be reproduced/],
  ['a hidden row', () => xlsx({ A: HEADER + ANN + ANN.replace('<row', '<row hidden="1"') }), /row 3 is hidden/],
  [
    'merged cells',
    () => xlsx({ A: HEADER + ANN + row('<c/>', number(2)) }, { after: '<mergeCell ref="A2:A3"/>' }),
    /row 2.*merged/,
  ],
  ['half a file', () => withCell(number(1)).slice(0, 500), /damaged/],
  ['broken XML', () => withCell('<c>'), /damaged/],
  ['another archive', () => zipSync({ 'content.xml': new Uint8Array(1) }), /no \.xlsx workbook/],
  ['a zip bomb', () => xlsx({ A: HEADER + ' '.repeat(11_000_000) }), /unpacks to 10 MB/],
])('refuses %s', (_, make, words) => expect(read(make())).rejects.toThrow(words));
