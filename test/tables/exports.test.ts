import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { toCsv } from '../../src/tables/write-csv.ts';
import { lossesIn, toXlsx } from '../../src/tables/write-xlsx.ts';
import { word } from '../../src/wording/index.ts';

test('a cell that is too long for a workbook is reported', () => {
  const rows = [['Note'], ['x'.repeat(32_767)], ['x'.repeat(32_768)]];
  expect(lossesIn(rows).map((loss) => word(loss))).toEqual([expect.stringContaining('text was cut in row 3')]);
  expect(lossesIn(rows.slice(0, 2))).toEqual([]);
});

test.each([
  [['950', '1.200', '12.500'], []],
  [['950', '1,200'], []],
  [['310,75', '2'], []],
  [
    ['1.200', '0.125'],
    ['1.2', '0.125'],
  ],
  [
    ['1,200', '3.50'],
    ['1200', '3.5'],
  ],
  [
    ['950', '7'],
    ['950', '7'],
  ],
])('a workbook stores %j as the numbers %j', async (cells, numbers) => {
  const file = await toXlsx(
    ['n'],
    cells.map((cell) => [cell]),
  );
  const sheet = strFromU8(unzipSync(file)['xl/worksheets/sheet1.xml']);
  expect([...sheet.matchAll(/<c (?![^>]* t=)[^>]*><v>(.*?)</g)].map(([, value]) => value)).toEqual(numbers);
});

test.each([
  ['-$0.03', '-$0.03'],
  ['-1.234,50 €', '"-1.234,50 €"'],
  ['-1 234.50 EUR', '-1 234.50 EUR'],
  ['+.5%', '+.5%'],
  ['x;=5+5', '"x;=5+5"'],
  ['-$A1', "'-$A1"],
  ['-1+1', "'-1+1"],
  ['+49 30 1234', "'+49 30 1234"],
])('a CSV file has %s as %s', (cell, field) => expect(toCsv([[cell]])).toBe(`\ufeff${field}\r\n`));
