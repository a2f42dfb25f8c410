import { expect, test } from 'vitest';
import { isSameValue, isTidiedValue } from '../../src/browser/delivery/formats.ts';
import { matching } from '../../src/actions/input/options.ts';

test.each([
  ['1200', '1,200.00', true],
  ['1200.50', '¥1,200.5', true],
  ['20240301', '2024-03-01', true],
  ['5550100', '(555) 0100', true],
  ['1200', '1.200,00 €', true],
  ['12,5', '12,50', true],
  ['1234.5', "CHF 1'234.50", true],
  ['5/1/2026', '2026-05-01', true],
  ['24.02.31', '24.02.2031', true],
  ['2026-03-05', '5. März 2026', true],
  ['2026-3-5', '2026年03月05日', true],
  ['5/1/2026', '1/5/2026', false],
  ['2026-05-01', '2026-01-05', false],
  ['5/1/2026', 'Jun 1, 2026', false],
  ['12.50', '1.250,00', false],
  ['1.234', '1234', false],
  ['1,200', '1.20', false],
  ['1.5', '1,500', false],
  ['12.345', '12.35', false],
  ['1500', '15.00', false],
  ['100', '1', false],
  ['1.5', '15', false],
  ['5', '-5', false],
  ['5', '(5)', false],
  ['-5', '5', false],
  ['007', '7', false],
  ['ab', 'AB', false],
  ['2031-05-02', 'Fri May 02 2031', true],
  ['2031-05-02', 'Friday, 2 May 2031', true],
  ['2031-05-02', 'Sat May 03 2031', false],
  ['2031-05-02', 'before 2 May 2031', false],
  ['', '--', false],
])('%j kept as %j is the same value: %s', (given, kept, same) => {
  expect(isSameValue(given, kept)).toBe(same);
});

test.each([
  [' ab ', 'AB', true],
  ['ＡＢ１', 'AB1', true],
  ['42', '000042', true],
  ['', '0,00', true],
  ['', '30', false],
  ['de89 3704 0044', 'DE8937040044', true],
  ['0123456789', '01.23.45.67.89', true],
  ['007', '7', false],
  ['1234567', '12345.67', false],
  ['12345.678', '12345678', false],
  ['1234567', '-1234567', false],
  ['1/12/2026', '11/2/2026', false],
  ['eli', 'eli.gray', false],
])('%j tidied to %j is the same value: %s', (given, kept, same) => {
  expect(isTidiedValue(given, kept)).toBe(same);
});

test.each([
  ['Sales', ['|-- Sales', 'Sales East'], ['|-- Sales']],
  ['Sales', ['├ Sales', 'Sales'], ['Sales']],
  ['A1', ['Ａ１'], ['Ａ１']],
  ['5', ['-5', '+5', '.5', '>5'], []],
  ['-', ['--', '├'], []],
])('the label %j among %j matches %j', (text, options, expected) => {
  const items = options.map((option) => ({ text: option }));
  expect(matching(items, { text, by: 'label' }).map((item) => item.text)).toEqual(expected);
});
