import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatRecord, parseRecord, tempDirOf } from '../../src/desktop/record.ts';

const sample = (name: string) =>
  readFileSync(new URL(`../../fixtures/session-records/${name}.record`, import.meta.url), 'utf8');
const SEEDED = { seed: 20_261_225, numRuns: 500 };

const text = fc.string({
  unit: fc.oneof(fc.constantFrom('"', '\\', '1', ': ', '\ud800'), fc.string({ unit: 'binary', maxLength: 1 })),
});
const identity = (file: string) =>
  fc.record({
    pid: fc.integer({ min: 1, max: 0xffff_ffff }),
    created: fc.bigInt({ min: 1n, max: 2n ** 63n - 1n }),
    path: text.map((folder) => `c:\\${folder}\\${file}`),
  });
const records = fc.record({
  session_id: fc.uuid({ version: 4 }),
  owner: identity('node.exe'),
  driver: identity('iedriverserver.exe'),
  extra: fc.array(fc.oneof(fc.bigInt(), text, fc.boolean(), fc.constantFrom(null, 0.5, -1.5e-9))),
});

test.each(['classic', 'format-1'])('the %s sample is written back the same, but for spacing', (name) => {
  expect(formatRecord(parseRecord(sample(name))!)).toBe(sample(name).replace(/([:,]) (?=["{\d])/g, '$1'));
});

test('times keep their last digit', () => {
  expect(parseRecord(sample('classic'))?.owner.created).toBe(134_063_999_991_234_567n);
});

test('any record survives as one line of ASCII that is plain JSON', () => {
  const property = fc.property(records, (record) => {
    const line = formatRecord(record);
    expect(line).toMatch(/^[ -~]+$/);
    expect(JSON.parse(line).driver.path).toBe(record.driver.path);
    expect(parseRecord(line)).toEqual(record);
  });
  fc.assert(property, SEEDED);
});

test('a record that was cut short is invalid', () => {
  const property = fc.property(records, fc.nat(), (record, cut) => {
    const line = formatRecord(record);
    expect(parseRecord(line.slice(0, cut % line.length))).toBeUndefined();
  });
  fc.assert(property, SEEDED);
});

test.each([
  ['a time as a string', '134063999991234567', '"134063999991234567"'],
  ['a time as a float', '134063999991234567', '1.34063999991234567e17'],
  ['a negative time', '134063999991234567', '-1'],
  ['a PID of zero', '4120', '0'],
  ['a PID beyond 32 bits', '4120', '4294967296'],
  ['a PID as a float', '4120', '4120.0'],
  ['a leading zero', '4120', '04120'],
  ['a key inside an identity', '"pid": 4120', '"pid": 4120, "name": "x"'],
  ['a relative path', 'c:\\\\python312', 'python312'],
  ['another program as the driver', 'iedriverserver.exe', 'msedge.exe'],
  ['an upper-case id', '0f8fad5b', '0F8FAD5B'],
])('%s makes it invalid', (_name, from, to) => {
  expect(parseRecord(sample('classic').replace(from, to))).toBeUndefined();
});

test('the private folder is trusted only in a known format', () => {
  const record = parseRecord(sample('format-1'))!;
  expect(tempDirOf(record)).toBe('C:\\Users\\王芳\\AppData\\Local\\Temp\\iem-x7Qa');
  expect(tempDirOf({ ...record, format_version: 2n })).toBeUndefined();
  expect(tempDirOf({ ...record, temp_dir: '..' })).toBeUndefined();
  expect(tempDirOf(parseRecord(sample('classic'))!)).toBeUndefined();
});
