import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sha256, deleteUnusedBuilds, unpack } from '../../src/portable/runtime.ts';
import { scratch } from '../support/server.ts';

process.setMaxListeners(30);

function embedding(files: Record<string, string>) {
  const reads: string[] = [];
  const hashes = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, sha256(text)]));
  return { hashes, reads, read: (name: string) => (reads.push(name), Buffer.from(files[name]!)) };
}

const FILES = { 'dist/server.cjs': 'server', 'dist/lib/late.cjs': 'late', LICENSE: 'terms' };
const endedPid = () => spawnSync(process.execPath, ['--version']).pid;
const handOver = (folder: string, pid: number) =>
  renameSync(`${folder}.${process.pid}.lease`, `${folder}.${pid}.lease`);

test('a build is unpacked once, and any other content gets another folder', () => {
  const [root, embedded] = [scratch(), embedding(FILES)];
  const folder = unpack(root, embedded);
  expect(unpack(root, embedded)).toBe(folder);
  expect(embedded.reads).toEqual(Object.keys(FILES));
  expect(readFileSync(join(folder, 'dist/lib/late.cjs'), 'utf8')).toBe('late');
  expect(unpack(root, embedding({ ...FILES, LICENSE: 'Terms' }))).not.toBe(folder);
});

test('a file that was changed, deleted or made a folder is written again, and no other', () => {
  const root = scratch();
  const folder = unpack(root, embedding({ ...FILES, kept: 'kept' }));
  writeFileSync(join(folder, 'dist/server.cjs'), 'Server');
  rmSync(join(folder, 'dist/lib'), { recursive: true });
  rmSync(join(folder, 'LICENSE'));
  mkdirSync(join(folder, 'LICENSE'));

  const embedded = embedding({ ...FILES, kept: 'kept' });
  unpack(root, embedded);
  expect(embedded.reads).toEqual(Object.keys(FILES));
  for (const [name, text] of Object.entries(FILES)) expect(readFileSync(join(folder, name), 'utf8')).toBe(text);
  expect(readdirSync(folder).sort()).toEqual(['LICENSE', 'dist', 'kept']);
});

test('a damaged executable is refused, and leaves no folder that a later start could trust', () => {
  const [root, embedded] = [scratch(), embedding(FILES)];
  embedded.hashes.LICENSE = sha256('what was built');
  expect(() => unpack(root, embedded)).toThrow(/damaged: its LICENSE .* Download it again/);
  expect(readdirSync(root).filter((name) => !name.endsWith('.lease'))).toEqual([]);
});

test('a start that loses the race to unpack uses the folder of the winner', () => {
  const [root, embedded] = [scratch(), embedding(FILES)];
  const winner = unpack(scratch(), embedded);
  const folder = join(root, basename(winner));
  const read = (name: string) => (name === 'LICENSE' && renameSync(winner, folder), embedded.read(name));
  expect(unpack(root, { ...embedded, read })).toBe(folder);
  expect(readdirSync(root)).toEqual([basename(folder), `${basename(folder)}.${process.pid}.lease`]);
});

test('an older build stays for as long as a server runs on it, and what is not ours stays for good', async () => {
  const root = scratch();
  const server = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  onTestFinished(() => void server.kill());
  const serving = unpack(root, embedding({ version: '1' }));
  handOver(serving, server.pid!);
  const crashed = unpack(root, embedding({ version: '2' }));
  handOver(crashed, endedPid());
  mkdirSync(`${crashed}.${endedPid()}.draft`);
  writeFileSync(join(root, 'notes.txt'), '');

  const current = unpack(root, embedding({ version: '3' }));
  expect([serving, crashed, current].map(existsSync)).toEqual([true, false, true]);
  expect(deleteUnusedBuilds(root, process.pid)).toEqual([serving]);
  server.stdin.end();
  await once(server, 'exit');
  expect(deleteUnusedBuilds(root)).toEqual([]);
  expect(readdirSync(root)).toEqual(['notes.txt']);
});
