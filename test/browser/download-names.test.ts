import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { nameInDisposition } from '../../src/engines/chromium/disposition.ts';
import { safeName } from '../../src/browser/downloads/download-files.ts';

const percents = (bytes: Buffer) => bytes.toString('hex').replace(/../g, '%$&');
const header = (name: Buffer | string) => Buffer.concat([Buffer.from('attachment;fileName='), Buffer.from(name)]);

test.each([
  ['订单明细 2024.xls', 'gbk', ''],
  ['受注一覧表.xls', 'shift_jis', ''],
  ['データ.csv', 'shift_jis', 'utf-8'],
  ['订单.xls', 'utf8', 'gbk'],
  ['Bücher.xls', 'latin1', ''],
  // Only the site can tell these: the first is valid UTF-8, and the others are valid in another code page.
  ['通.xls', 'gbk', 'gb2312'],
  ['訂單.xls', 'gbk', 'gbk'],
  ['訂單.xls', 'big5', 'big5'],
  ['ﾃﾞｰﾀ.csv', 'shift_jis', 'windows-31j'],
])('%s in %s is read on a site in %j, raw or percent-encoded', (name, charset, site) => {
  const bytes = iconv.encode(name, charset);
  expect([nameInDisposition(header(bytes), site), nameInDisposition(header(percents(bytes)), site)]).toEqual([
    name,
    name,
  ]);
});

test.each([
  [`attachment; filename="a.csv"; filename*=GBK''%B1%A8%B1%ED.csv`, '报表.csv'],
  [`attachment; filename*=nonsense''%B1; filename="a;b.csv"`, 'a;b.csv'],
  ['attachment; filename=100%.csv; size=3', '100%.csv'],
  ['attachment; filename="=?UTF-8?B?YS5jc3Y=?="', null],
  ['attachment', null],
])('%s names %j', (text, name) => expect(nameInDisposition(Buffer.from(text), '')).toBe(name));

test.each([
  ['C:\\temp\\a.xls', 'a.xls'],
  ['..', 'download'],
  ['.env', 'env'],
  ['a.xls:stream. ', 'a.xls_stream'],
  ['com1 .tar.gz', '_com1 .tar.gz'],
  ['a\u202eslx.exe', 'a_slx.exe'],
  ['[e12]\nnotice.txt', '(e12)_notice.txt'],
  ['a.LNK', 'a.LNK.download'],
  ['login.state.json', 'login.state.json.download'],
  [`${'订'.repeat(300)}.xls`, `${'订'.repeat(58)}.xls`],
])('%j is saved as %j', (given, name) => expect(safeName(given)).toBe(name));

test('every name becomes one plain file name', () => {
  const piece = fc.constantFrom('.', '..', '/', '\\', ' ', ':', '\0', 'nul', 'CON', 'a', '订'.repeat(70), '\ud800');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const name = safeName(pieces.join(''));
      expect(name).toMatch(/^(?![. ]|(nul|con) *(\.|$))[^\\/:\p{Cc}]+(?<![. ])$/iu);
      expect(Buffer.byteLength(name)).toBeLessThan(200);
    }),
    { seed: 5, numRuns: 1000 },
  );
});
