import { expect, test } from 'vitest';
import { addressFor, keyMatcherOf } from '../../src/flows/templates.ts';

test.each([
  ['{{k}}{{*}}', 'K-310', 'K-310 / Leeds', 'K-310-B / Leeds'],
  ['{{k}}{{*}}', 'eli', 'eli (Sales)', 'eli.gray (Sales)'],
  ['{{k}}{{*}}', 'eli', 'eli', 'eli2'],
  ['{{k}}{{*}}', 'Ann', 'Ann - Sales', 'Ann Marie - Sales'],
  ['{{k}}{{*}}', 'C001', 'C001-Acme', 'C001-2 Acme'],
  ['{{k}}{{*}}', 'C001', 'C001宏远', 'C001A宏远'],
  ['{{k}}{{*}}', '张三', '张三（销售）', '张三丰（销售）'],
  ['{{k}}{{*}}', 'Иван', 'Иван (склад)', 'Иванов (склад)'],
  ['{{*}}{{k}}', '310', 'Leeds 310', 'Leeds K-310'],
  ['{{*}}{{k}}{{*}}', 'Ren', '[Ren] Lyon', '[René] Lyon'],
  ['{{k}} / {{*}}', 'K-310', 'K-310 / Leeds', 'K-310/B / Leeds'],
  ['{{k}} / {{*}}', 'Ann', 'Ann', 'Ann Lee / Leeds'],
  ['{{k}} {{*}}', 'eli', 'eli Eli Gray', 'eli_g Eli Green'],
  ['{{k}}-{{*}}', 'C001', 'C001-ACME', 'C0012-ACME'],
])('%s with %s is %s, and not %s', (template, k, own, longer) => {
  expect([own, longer].map(keyMatcherOf(template, { k }))).toEqual([true, false]);
});

test('only a cell may differ in case, and only on request', () => {
  const shown = ['User fay.hall', 'user fay.hall'];
  expect(shown.map(keyMatcherOf('User {{k}}', { k: 'Fay.Hall' }))).toEqual([false, false]);
  expect(shown.map(keyMatcherOf('User {{k}}', { k: 'Fay.Hall' }, true))).toEqual([true, false]);
});

test.each(['', ' ', '.', '..'])('the cell %j does not go into an address', (c) => {
  expect(() => addressFor('http://app.test/customers/{{c}}/orders', { c })).toThrow('cellBreaksAddress');
});

test('any other cell goes into an address encoded', () => {
  expect(addressFor('/customers/{{c}}/orders', { c: '../a b' })).toBe('/customers/..%2Fa%20b/orders');
});
