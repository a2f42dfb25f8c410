// A workbook's numbers and dates, for a flow that was recorded with a given example.
import { expect, test } from 'vitest';
import { number, read, row, text, xlsx } from './support.ts';

/** 5 March 2031. */
const DAY = 47912;
const sent = (cell: string, format: string | number, qty: string, name = 'Ann') =>
  read(xlsx({ A: row(text('name'), text('qty')) + row(text('Ann'), cell) }, { formats: [format] }), undefined, {
    examples: { name, qty },
  });

test.each([
  [12.5, 2, '310,75', '12,50'],
  [12.5, 0, '0,125', '12,5'],
  [12.5, 2, '310.75', '12.50'],
  [1234.5, 4, '310,75', '1234,50'],
  [1234.5, 4, '310.75', '1,234.50'],
  [1234.5, 4, '1310.75', '1234.50'],
  [1234567.5, 4, '1.310,75 €', '1.234.567,50'],
  [1234.5, 4, '1 310,75', '1 234,50'],
  [1234.5, 4, "1'310.75", "1'234.50"],
  [1234.5, 4, '1.200.000', '1.234,50'],
  [2500, 3, '1,200', '2500'],
  [2500, 3, '40', '2500'],
  [0.125, '0.0%', '7,5 %', '12,5%'],
  [5.5, '"Rs."0.00', '1,5', 'Rs.5,50'],
  [123456, '000"."000', '1,5', '123.456'],
  [-120.5, '0.00;[Red]0.00', '1,5', '-120,50'],
  [-120.5, '0.00;(0.00)', '1.5', '(120.50)'],
  [-120.5, '0.00" Dr";0.00" Cr"', '1.5', '120.50 Cr'],
  [-1234.5, 7, '1310,75', '-1234,50'],
  [45000, 44, '310.75', '45,000.00'],
  [DAY, 14, '24.02.2031', '05.03.2031'],
  [DAY, 14, '01.02.2031', '05.03.2031'],
  [DAY, 14, '24.2.2031', '5.3.2031'],
  [DAY, 14, '2/24/2031', '3/5/2031'],
  [DAY, 14, '24/12/2031', '05/03/2031'],
  [DAY - 2, 14, '01/02/2031', '03/03/2031'],
  [DAY, 14, '20310224', '20310305'],
  [DAY, 14, '24-Feb-31', '05-Mar-31'],
  [DAY, 14, 'February 4, 2031', 'March 5, 2031'],
  [DAY, 14, '2031年2月24日', '2031年3月5日'],
  [DAY, 14, '2031. 2. 24.', '2031. 3. 5.'],
  [DAY + 0.75, 22, '2/24/2031 9:30 AM', '3/5/2031 6:00 PM'],
  [DAY + 0.75, 22, '24.02.2031', '05.03.2031 18:00'],
  [DAY, '[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy', '24.02.2031', '05.03.2031'],
  [0.75, '[$-F400]h:mm:ss\\ AM/PM', '09:30', '18:00'],
  [DAY, 57, '2031年2月', '2031年3月'],
  [DAY, 58, '2月24日', '3月5日'],
  [DAY, 'dd/mm/yyyy', '24.02.2031', '05.03.2031'],
  [DAY, 'dd/mm/yyyy', '01/02/2031', '05/03/2031'],
  [DAY, 'mm/dd/yyyy', '24.02.2031', '03/05/2031'],
  [DAY, 'yyyy\\-mm\\-dd', '24.02.2031', '2031-03-05'],
])('%d in format %s, after the example %s, is %s', async (value, format, example, expected) => {
  expect(await sent(number(value, 1), format, example)).toMatchObject({ rows: [['Ann', expected]], notes: '' });
});

test.each([
  [12.5, 2, '1,200', 'Ann'],
  [12.5, 0, '1.200', 'Ann'],
  [12.5, 2, '40', '24.02.2031'],
  [DAY, 14, '01/02/2031', 'Ann'],
  [DAY, 14, '24. Februar 2031', 'Ann'],
])('%d in format %s is refused after the examples %s and %s', (value, format, example, other) =>
  expect(sent(number(value, 1), format, example, other)).rejects.toThrow(/row 2, column "qty".*example.*"parameters"/),
);

test('an example without decimals takes its mark from another, or else the point is named', async () => {
  expect(await sent(number(2.5), 0, '40', '310,75')).toMatchObject({ rows: [['Ann', '2,5']], notes: '' });
  expect((await sent(number(2.5), 0, '40')).notes).toMatch(/sent like 2\.5, since no example/);
});

test('a text is never respelt, but takes what its format adds', async () => {
  const notes = expect.stringContaining('another decimal mark');
  expect(await sent(text('12.50'), 0, '310,75')).toMatchObject({ rows: [['Ann', '12.50']], notes });
  expect((await sent(text('12,50'), 0, '310,75')).notes).toBe('');
  expect((await sent(text('007').replace('<c', '<c s="1"'), '"PO-"@', 'PO-1')).rows).toEqual([['Ann', 'PO-007']]);
});

test('says what a format rounds, and refuses what it hides', async () => {
  expect((await sent(number(0.5, 1), 1, '3')).notes).toContain('0.5 as 1');
  expect((await sent(number(0.1 + 0.2, 1), 2, '1.5')).notes).toBe('');
  await expect(sent(number(-5, 1), '0;;', '3')).rejects.toThrow('what its format shows of -5');
});
