import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, encode } from '../../src/page/codec.ts';
import { toAscii } from '../../src/browser/page-agent-client.ts';

const unit = fc.oneof(
  fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
  fc.constantFrom(...'"\\u0a\0\n\u2028\ud800,]}'),
);
const text = fc.string({ unit });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.integer(),
    fc.constantFrom(null, true, false, -0.25, 1e21),
    fc.array(tie('value')),
    fc.dictionary(text, tie('value'), { noNullPrototype: true }),
  ),
}));

test('any value crosses in either direction as printable ASCII, unchanged', () => {
  fc.assert(
    fc.property(value, (sent) => {
      expect(toAscii(sent) + encode(sent)).toMatch(/^[ -~]+$/);
      expect(decode(toAscii(sent))).toEqual(sent);
      expect(JSON.parse(encode(sent))).toEqual(sent);
    }),
    { seed: 2005, numRuns: 500 },
  );
});

test('a number that JSON cannot hold becomes null', () => {
  expect(encode([NaN, Infinity])).toBe('[null,null]');
});
