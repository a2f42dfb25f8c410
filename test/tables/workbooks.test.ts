// A table saved as a workbook, read back by the reader of data files.
import { strFromU8, unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { read } from './support.ts';
import { scratch } from '../support/server.ts';
import { sharedReader } from '../reading/support.ts';

const folder = scratch();
const reader = sharedReader(['--output-dir', folder]);
const HEADERS = ['单号', 'Account', 'Amount', 'Note'];
const ROWS = [
  ['000055', '310101199001011234', '1,234.50', '=1+1'],
  ['100056', '13800000000', '-7', '<b> & "_x0041_"'],
  ['100057', '42', '', '2005-08-10'],
];

async function saved(rows: string[][], save_as: string, contains?: string) {
  const cells = (tag, texts) => texts.map((text) => `<${tag}>${text.replace(/&/g, '&amp;').replace(/</g, '&lt;')}`);
  const markup = [cells('th', HEADERS), ...rows.map((row) => cells('td', row))].map((row) => `<tr>${row.join('')}`);
  const ref = refIn(await reader.open(`<table>${markup.join('')}</table>`), 'table');
  expect(await reader.caller.call('browser_read_table', { ref, save_as, contains })).toContain(join(folder, save_as));
  return readFileSync(join(folder, save_as));
}

const sheetOf = (file: Buffer) => strFromU8(unzipSync(file)['xl/worksheets/sheet1.xml']);

test('every cell reads as on the page, only quantities are numbers, and nothing is a formula', async () => {
  const file = await saved(ROWS, 'orders.XLSX');
  expect((await read(file, HEADERS)).rows).toEqual(ROWS);
  const numbers = [...sheetOf(file).matchAll(/<c r="(\w+)"(?![^>]* t=)[^>]*><v>(.*?)</g)];
  expect(numbers.map(([, cell, value]) => `${cell}=${value}`)).toEqual(['C2=1234.5', 'C3=-7']);
  expect(sheetOf(file)).not.toContain('<f>');
});

test('a sheet that is large enough to be packed in a thread of its own is whole', async () => {
  const rows = Array.from({ length: 2000 }, (_, index) => [`0${index}`, 'A', `${index}`, 'B']);
  expect((await read(await saved(rows, 'long.xlsx'), HEADERS)).rows).toEqual(rows);
});

test('with no matching row it holds the headers alone', async () => {
  expect(sheetOf(await saved(ROWS, 'none.xlsx', 'nowhere')).match(/<row /g)).toHaveLength(1);
});
