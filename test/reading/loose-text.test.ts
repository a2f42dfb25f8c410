import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalize } from '../../src/language/normalize.ts';
import { loosePattern } from '../../src/reading/loose-text.ts';
import { pageOfSections } from '../../src/reading/sections.ts';

const SEEDED = { seed: 4, numRuns: 500 };
const UNITS = [...'aZ1１Ａｚ姓名カｶガパｰー&＆<.*(\\$￥¥😀 　\u00a0\u200b\n', 'ｶﾞ', 'ﾊﾟ'];
const units = fc.array(fc.constantFrom(...UNITS), { maxLength: 8 }).map((list) => list.join(''));

test('the pattern that picks rows finds all that loose matching finds, in text and in markup', () => {
  const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\u00a0', '&nbsp;');
  fc.assert(
    fc.property(units, units, units, (before, text, after) => {
      const pattern = new RegExp(loosePattern(normalize(text)), 'i');
      expect([before + text + after, escape(before + text + after)].map((one) => pattern.test(one))).toEqual([
        true,
        true,
      ]);
    }),
    SEEDED,
  );
  expect(new RegExp(loosePattern('a.c'), 'i').test('abc')).toBe(false);
});

test('following the offsets gives each character of each frame once', () => {
  const long = fc.array(units, { maxLength: 60 }).map((list) => list.join(''));
  fc.assert(
    fc.property(fc.array(long, { maxLength: 4 }), fc.integer({ min: 1, max: 300 }), (contents, limit) => {
      const all = contents.map((content, document) => ({ document, content })) as any;
      const read = contents.map(() => '');
      for (let offset: number | null = 0; offset !== null;) {
        const page = pageOfSections(all, offset, limit, 600);
        for (const { document, content } of page.sections) {
          expect(content.isWellFormed()).toBe(true);
          read[document as any] += content;
        }
        expect(page.next).not.toBe(offset);
        offset = page.next;
      }
      expect(read).toEqual(contents);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});
