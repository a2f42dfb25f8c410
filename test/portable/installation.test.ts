// What Windows does about a program that is running is tried in test/rigs/lab.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { installCopy, removeCopy } from '../../src/portable/installation.ts';
import { scratch } from '../support/server.ts';

function downloaded(content: string) {
  const file = join(scratch(), 'ie-mode-mcp (1).exe');
  writeFileSync(file, content);
  return file;
}

const place = () => join(scratch(), 'Programs', '王 芳', 'ie-mode-mcp.exe');

test('it installs, repeats harmlessly, upgrades, and goes without a trace', () => {
  const target = place();
  expect([downloaded('1'), target, downloaded('2')].map((source) => installCopy(source, target))).toEqual([
    'absent',
    'same',
    'other',
  ]);
  expect([readFileSync(target, 'utf8'), readdirSync(dirname(target))]).toEqual(['2', ['ie-mode-mcp.exe']]);
  expect([removeCopy(target), removeCopy(target), existsSync(dirname(target))]).toEqual([[], [], false]);
});

test("it clears away earlier versions, and never the user's own files", () => {
  const target = place();
  const own = ['IEDriverServer.exe', 'ie-mode-mcp.exe.old'];
  installCopy(downloaded('1'), target);
  for (const name of [...own, 'ie-mode-mcp.exe.0123abcd.old']) writeFileSync(join(dirname(target), name), '');
  installCopy(target, target);
  expect(readdirSync(dirname(target)).sort()).toEqual([...own, 'ie-mode-mcp.exe'].sort());
  removeCopy(target);
  expect(readdirSync(dirname(target)).sort()).toEqual(own);
});

test('an upgrade that cannot be read leaves the installed version', () => {
  const target = place();
  installCopy(downloaded('1'), target);
  expect(() => installCopy(join(scratch(), 'gone.exe'), target)).toThrow(/gone\.exe/);
  expect(readFileSync(target, 'utf8')).toBe('1');
});
