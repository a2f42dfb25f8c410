import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { word } from '../../src/wording/index.ts';

const FOLDER = new URL('../../src/wording/', import.meta.url);

test('no outcome has two sentences, of which one would silently replace the other', async () => {
  const tables = readdirSync(FOLDER).filter((file) => !/^(index|voice)\.ts$/.test(file));
  const names = [];
  for (const file of tables) {
    const exported = await import(new URL(file, FOLDER).href);
    names.push(...Object.keys(exported[file.slice(0, -3).replace(/-(.)/g, (_, letter) => letter.toUpperCase())]));
  }
  expect(names.length).toBeGreaterThan(300);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test('a person gets the cause, without the advice for an agent', () => {
  const outcome = { is: 'outcomeUnknown', cause: { is: 'refStale', ref: 'e7', why: 'gone' } };
  expect(word(outcome)).toMatch(/e7.*browser_snapshot/);
  expect(word(outcome, 'person')).toMatch(/has gone/);
  expect(word(outcome, 'person')).not.toMatch(/e7|browser_/);
});
