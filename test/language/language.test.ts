import { expect, test } from 'vitest';
import { pattern, WORDS } from '../../src/language/index.ts';
import { normalize } from '../../src/language/normalize.ts';

test('a list holds the words of every language, and each keeps its anchors', () => {
  const names = ['SAVE', '保存', '登録', 'Submit a claim', '保存并关闭', '新規登録'];
  expect(names.filter((name) => WORDS.isSave.test(name))).toEqual(['SAVE', '保存', '登録']);
  expect(names.filter((name) => WORDS.holdsSave.test(name))).toEqual(names);
});

test('a list is one unit inside a pattern', () => {
  const quantity = pattern('')`^\d+${WORDS.unit}$`;
  expect(['3kg', '3年', '3년', '年', '3kgs'].filter((text) => quantity.test(text))).toEqual(['3kg', '3年', '3년']);
});

test.each([
  ['姓　名\u200b ＡＢ ｶﾞ㈱', {}, '姓名abガ㈱'],
  ['㈱ Open', { symbols: true, keepCase: true }, '(株)Open'],
  ['*Order_No：', { caption: true }, 'orderno'],
  [' - ', { caption: true }, '-'],
])('normalize %j with %j', (text, options, expected) => {
  expect(normalize(text, options)).toBe(expected);
});
