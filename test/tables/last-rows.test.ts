// Totals, notes and sign-off lines, each kind beside records that resemble it. A bar ends a line.
import { expect, test } from 'vitest';
import { read } from './support.ts';

const ORDERS = 'id,name,qty,note|A1,Ann,5,x|A2,Bo,7,y|A3,Cy,9,z';
const PAIRS = 'name,qty|Ann,10.25|Bo,20.10|Cy,3.30';
const rowsOf = (lines: string) => read(lines.replaceAll('|', '\n'));

test.each([
  `${ORDERS}|Prepared by: Lee,,Checked by: Kim,`,
  `${ORDERS}|,Erstellt von,Geprüft von,`,
  `${ORDERS}||制表人：王伟,,审核人：李娜,`,
  `${ORDERS}|Printed 2031-03-05,,Page 1,`,
  `${ORDERS}|Rows,,3,`,
  `${ORDERS}|,Prices are net,,`,
  `${ORDERS}|Total for January,,20,`,
  `${PAIRS}|Prepared by,Lee`,
  `${PAIRS}|* without tax,`,
  `${PAIRS}|All prices are in euros and without tax,`,
])('refuses the last line of %s', (lines) =>
  expect(rowsOf(lines)).rejects.toThrow(new RegExp(`line ${lines.split('|').length} .*looks like`)),
);

test.each([
  [`${PAIRS}|Total for January,33.65|Dee,1`, 5],
  [`${PAIRS}|Yhteensä,33.65`, 5],
  [`${PAIRS}|Subtotal,33.66|Dee,1`, 5],
  [`${ORDERS}|Итого,,21,|A4,Dee,1,x`, 5],
  [`${ORDERS}|,Razem,21,`, 5],
  ['day,name,qty|2031-01-05,Ann,10.25|2031-01-06,Bo,20.10|2031-01-31,Total for January,30.35', 4],
  ['id,name,qty|A1,Ann,12.50|A2,Bo,-120.50|,All,-108', 4],
  ['name,qty|Alder,5|Alder Total,5|Birch,2', 3],
  ['name;qty|Ann;1.200,50|Bo;-0,25|Cy;3,10|Zwischensumme Mai;1.203,35|Dee;1', 5],
])('doubts the totals in %s', (lines, line) =>
  expect(rowsOf(lines)).rejects.toThrow(new RegExp(`line ${line} .*row of totals`)),
);

test('a heading between the records is refused', () =>
  expect(rowsOf(`${ORDERS}|Second week,,Kim,|A4,Dee,1,x`)).rejects.toThrow(/line 5 .*a heading/));

test('leaves out totals that add up, say so and lack what every record has', async () => {
  const lines =
    'id,name,qty|A1,Alder,5|A2,Alder,7|,Alder Total,12|A3,Birch,1|A4,Birch,2|,Birch Total,3|Total for May,,15';
  expect(await rowsOf(lines)).toMatchObject({ lines: [2, 3, 5, 6], notes: 'Left out lines 4, 7, 8: totals.' });
});

test.each([
  `${ORDERS}|A4,Dee,4,`,
  `${ORDERS}|A4,Dee,,`,
  `${ORDERS}|A4,Dee,21,`,
  `${ORDERS}|A4,Total Oil,21,`,
  `${ORDERS}|A4,Dee,n/a,Call first: after ten`,
  `${ORDERS}|NEW,Dee,4,x`,
  `${ORDERS}|,Dee,4,x`,
  `${ORDERS}||A4,Dee,4,`,
  `${PAIRS}|Total Oil,12.00`,
  `${PAIRS}|Total Oil,`,
  `${PAIRS}|Dee,`,
  'name,qty,note|Ann,1,x|Bo,2,y|Cy,3,',
  'name,qty,note|Ann,10,x|Bo,20,y|Cy,30,z|Dee,60,',
  'name,qty|Ann,19.99|Bo,39.98|Cy,59.97',
  'name,qty|Ann,38A|Bo,40B|Cy,XL',
  'name,qty|Ann,100|Bo,150|Cy,250',
  'name,qty|Ann,1|Bo,1|Cy,1|Dee,1|Eve,1|Fay,5',
  'name,qty|Ann,125.55|Bo,-125.55|Cy,310.75|Dee,310.75',
  'name,qty,day|Ann,1,2031-03-05|Bo,2,2031-03-06|Cy,3,',
  'name,qty,phone|Ann,1,555-1|Bo,2,555-2|Cy,4,unknown',
  'name,qty|Ann,5|Total Oil,5',
])('keeps every line of %s', async (lines) => {
  expect((await rowsOf(lines)).rows).toHaveLength(lines.split(/\|+/).length - 1);
});

test.each(['#NV', '#WERT!', '#¡VALOR!', '#N/D', '#ДЕЛ/0!', '#NOM?', 'Fehler:502'])('%s is an error', (cell) =>
  expect(rowsOf(`name,qty|Ann,${cell}|Bo,1`)).rejects.toThrow("formula's error"),
);

test("other cells with a # are kept, and a number's apostrophe is not", async () => {
  const { rows } = await rowsOf("name,qty|#URGENT!,'000123|'t Hooft,#12|#A1,'90s");
  expect(rows.flat()).toEqual(['#URGENT!', '000123', "'t Hooft", '#12', '#A1', "'90s"]);
});
