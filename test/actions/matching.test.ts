import { expect, test } from 'vitest';
import { isSameValue } from '../../src/browser/delivery/formats.ts';
import { matching } from '../../src/actions/input/options.ts';

test.each([
  ['1200', '1,200.00', true],
  ['1200.50', '¥1,200.5', true],
  ['20240301', '2024-03-01', true],
  ['5550100', '(555) 0100', true],
  ['1500', '15.00', false],
  ['100', '1', false],
  ['1.5', '15', false],
  ['5', '-5', false],
  ['5', '(5)', false],
  ['-5', '5', false],
  ['007', '7', false],
  ['ab', 'AB', false],
  ['', '--', false],
])('%j kept as %j is the same value: %s', (given, kept, same) => {
  expect(isSameValue(given, kept)).toBe(same);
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
