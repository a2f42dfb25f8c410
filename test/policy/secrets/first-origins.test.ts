import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settingsFrom } from '../../../src/cli/options.ts';
import { Secrets } from '../../../src/policy/secrets/secrets.ts';
import { scratch } from '../../support/scratch.ts';
import { worded } from '../../support/worded.ts';

const SAMPLE = new URL('../../../fixtures/secret-origins/format-1.jsonl', import.meta.url);
const [ERP, HR] = ['http://erp.example:8080', 'https://hr.example'];

function stateFolder(more = '') {
  const home = scratch();
  writeFileSync(join(home, 'secrets.env'), `IE_MODE_SECRET_ERP=horse-1\nLP_TOKEN=staple-2\n${more}`);
  /** Each use is by a server that has just started. */
  const send = (origin: string, text = '$IE_MODE_SECRET_ERP') =>
    worded(() => new Secrets(settingsFrom({}, { IE_MODE_HOME: home })).commit([{ text, origin }]));
  return { send, file: join(home, 'secret-origins.jsonl') };
}

test('the first origin is kept across starts, once and without the value', async () => {
  const { send, file } = stateFolder();
  await send(ERP);
  await expect(send(HR)).rejects.toThrow(`with IE_MODE_SECRET_ERP_ORIGIN, or by deleting its line in ${file}`);
  await send(ERP);
  await send(HR, '$LP_TOKEN');
  expect(readFileSync(file, 'utf8')).toBe(readFileSync(SAMPLE, 'utf8'));
});

test('_ORIGIN wins over the kept origin', async () => {
  const { send, file } = stateFolder(`IE_MODE_SECRET_ERP_ORIGIN=${HR}`);
  copyFileSync(SAMPLE, file);
  await send(HR);
  await expect(send(ERP)).rejects.toThrow(`only for ${HR}`);
});

test('deleting its line frees one secret', async () => {
  const { send, file } = stateFolder();
  writeFileSync(file, `\ufeff${readFileSync(SAMPLE, 'utf8').split('\n')[1]}`);
  await send(HR);
  await expect(send(ERP)).rejects.toThrow(`only for ${HR}`);
  await expect(send(ERP, '$LP_TOKEN')).rejects.toThrow(`only for ${HR}`);
});

test.each([
  ['damaged', (file: string) => writeFileSync(file, '{"version":1,"secr'), /line 1 is damaged/],
  ['of a later version', (file: string) => writeFileSync(file, '{"version":2,"secret":"A","origin":"b"}'), /later/],
  ['unreadable', (file: string) => mkdirSync(file), /EISDIR/],
])('a file that is %s stops only the secrets that depend on it', async (_, spoil, words) => {
  const { send, file } = stateFolder(`LP_TOKEN_ORIGIN=${HR}`);
  spoil(file);
  await expect(send(ERP)).rejects.toThrow(words);
  await send(HR, '$LP_TOKEN');
});
