import fc from 'fast-check';
import iconv from 'iconv-lite';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { asLiteral } from '../../../src/common/secret-syntax.ts';
import { masker } from '../../../src/policy/secrets/secret-matcher.ts';
import { Secrets } from '../../../src/policy/secrets/secrets.ts';
import { scratch } from '../../support/server.ts';
import { worded } from '../../support/worded.ts';

const home = scratch();
const origin = 'http://erp.example';
function secretsOf(content: string | Buffer, name = 'secrets.env', folder = home) {
  writeFileSync(join(folder, name), content);
  return new Secrets({ home: folder } as any);
}
const percent = (bytes: Buffer) => bytes.toString('hex').replace(/../g, '%$&');
const ENTITIES = { '&': '&amp;', '<': '&lt;', '"': '&quot;', "'": '&#039;', é: '&eacute;' };

describe('masking', () => {
  test('finds any value in each spelling, and only that', () => {
    const unit = fc.constantFrom(...'abXY019 &<"\'%\\+$.*/é密表');
    const values = fc.string({ unit, minLength: 4, maxLength: 20 }).map((middle) => `k${middle}z`.replace(/ +/g, ' '));
    const spellings = [
      (value) => value,
      (value) => value.toUpperCase(),
      encodeURIComponent,
      escape,
      (value) => encodeURIComponent(encodeURIComponent(value)),
      (value) => new URLSearchParams({ _: value }).toString().slice(2),
      (value) => percent(iconv.encode(value, 'gbk')),
      (value) => JSON.stringify(value).slice(1, -1),
      (value) => value.replace(/[&<"'é]/g, (sign) => ENTITIES[sign]),
      (value) => value.replace(/./g, (sign) => `&#${sign.charCodeAt(0)};`),
      (value) => value.replace(/./g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`),
      (value) => Buffer.from(value).toString('base64'),
    ];
    const check = (value: string) => {
      const secrets = secretsOf(`LP_X=${value}`);
      for (const spell of spellings) expect(secrets.mask(`see (${spell(value)}) here`)).toBe('see ($LP_X) here');
    };
    fc.assert(fc.property(values, check), { seed: 7, numRuns: 200 });
  });

  test.each([
    ['Summer2024!', 'Summer sale, Summer20', 'Summer sale, $IE_MODE_SECRET_X…'],
    ['admin', 'admin, Administration, x%3Dadmin', '$IE_MODE_SECRET_X, Administration, x%3D$IE_MODE_SECRET_X'],
    ['12', '[e12] 12 of 3120', '[e12] $IE_MODE_SECRET_X of 3120'],
    ['secret', 'secret $IE_MODE_SECRET_X', '$IE_MODE_SECRET_X $IE_MODE_SECRET_X'],
    ['e1234567', 'user e1234567', 'user $IE_MODE_SECRET_X'],
    ['ab  cd-99', 'ab\n cd-99', '$IE_MODE_SECRET_X'],
    ['表示abc1', '%95%5C%8E%A6abc1', '$IE_MODE_SECRET_X'],
  ])('%s in %j', (value, text, masked) => expect(secretsOf(`IE_MODE_SECRET_X=${value}`).mask(text)).toBe(masked));

  test("a guess's next letter does not change the mask", () => {
    const secrets = secretsOf('LP_X=k9f2m7q4z1');
    expect(secrets.mask('k9f2m7q-')).toBe(secrets.mask('k9f2m7a-'));
  });

  test("another program's short LP_ setting is left alone until it is used", () => {
    const secrets = secretsOf('LP_NUM_THREADS=4');
    expect(secrets.mask('4 rows')).toBe('4 rows');
    secrets.expand({ text: '$LP_NUM_THREADS', origin });
    expect(secrets.mask('4 rows')).toBe('$LP_NUM_THREADS rows');
  });

  test('a typed password is masked in logs, and not in pages', () => {
    const secrets = secretsOf('');
    secrets.noteTyped('demo123');
    expect([secrets.mask('pw=demo123'), secrets.maskNamed('pw=demo123')]).toEqual(['pw=***', 'pw=demo123']);
  });
});

describe('a masker of given values', () => {
  test('leaves no value in a text, however short or blank', () => {
    const values = fc.string({ unit: fc.constantFrom(...'ab1 &\té密'), minLength: 1, maxLength: 8 });
    const isHidden = (value: string, before: string, after: string) =>
      !masker([[value, '***']])(before + value + after).includes(value);
    fc.assert(fc.property(values, values, values, isHidden), { seed: 7, numRuns: 60 });
  });

  test.each(["p&ss_w'rd 9", 'p&amp;ss_w&#39;rd 9', "p&ss\\_w'rd 9", 'p&amp;ss\\_w&\\#39;rd 9', 'p%26ss\\_w%27rd\\+9'])(
    'finds the spelling %s',
    (text) => expect(masker([["p&ss_w'rd 9", '$LP_A']])(`(${text})`)).toBe('($LP_A)'),
  );

  test('that is exact leaves other spellings, and prefers the longer value', () => {
    const labels = { password: '$A', password2: '$B', '': '$C' };
    expect(masker(Object.entries(labels), { exact: true })('Password: password2 password')).toBe('Password: $B $A');
  });
});

describe('the secrets file', () => {
  const valueIn = (secrets: Secrets) => secrets.expand({ text: '$LP_A', origin });
  const text = '# Notes\r\n\r\nLP_A = 密#码\\n$LP_B\r\nOTHER=1\r\n';

  test.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a mark', Buffer.from('\ufeffLP_A=密#码\\n$LP_B')],
    ['UTF-16 LE', iconv.encode(text, 'utf16le', { addBOM: true })],
    ['UTF-16 BE', iconv.encode(text, 'utf16be', { addBOM: true })],
    ['quotes', 'export LP_A="密#码\\n$LP_B" # the ERP'],
  ])('%s', (_, content) => expect(valueIn(secretsOf(content))).toBe('密#码\\n$LP_B'));

  test('with the .txt that Notepad adds', () =>
    expect(valueIn(secretsOf('LP_A=x', 'secrets.env.txt', scratch()))).toBe('x'));

  test.each([
    [iconv.encode(text, 'gbk'), /not UTF-8 on line 3/],
    ['LP_A=abc #1', /Put the value in quotes/],
    ['LP_A="abc', /Put the value in quotes/],
    ['LP_A=', /is empty/],
    ['LP_A=abc\nLP_A_ORIGIN=erp.example', /invalid LP_A_ORIGIN/],
    ['LP_A=abc\nLP_A_ORIGIN=https://erp.example', /only for https:/],
  ])('refuses %j', (content, words) => expect(worded(() => valueIn(secretsOf(content)))).rejects.toThrow(words));

  test('an edit takes effect at once, and the old value stays masked', () => {
    const secrets = secretsOf('LP_A=first-1');
    valueIn(secrets);
    writeFileSync(join(home, 'secrets.env'), 'LP_A=second-2');
    expect([valueIn(secrets), secrets.mask('first-1')]).toEqual(['second-2', '$LP_A']);
  });

  test('a literal is never expanded', () => {
    const secrets = secretsOf('LP_A=x');
    const texts = fc.string({ unit: fc.constantFrom('$', 'LP_A', 'LP_NO', ' ') });
    fc.assert(
      fc.property(texts, (text) => secrets.expand({ text: asLiteral(text), origin: null }) === text),
      { seed: 7 },
    );
  });
});
