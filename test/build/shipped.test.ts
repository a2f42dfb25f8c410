import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { bundleServer } from '../../build/bundle.ts';
import { advisoriesFor, packagesOf, shippedPackages } from '../../build/shipped.ts';
import { scratch } from '../support/server.ts';

const dist = scratch();
let inputs: string[];
beforeAll(async () => void (inputs = await bundleServer(dist)));

test('build/shipped.txt lists exactly the packages in the bundle', () => {
  expect(shippedPackages()).toEqual(packagesOf(inputs));
});

test('a start loads one part of the server, and no library', () => {
  const script = `process.on('exit', () => console.error(Object.keys(require.cache).join('\\n'))); require(process.argv[1])`;
  const entry = join(dist, 'ie-mode-mcp.cjs');
  const ended = spawnSync(process.execPath, ['-e', script, '--', entry, '--version'], { encoding: 'utf8' });
  const loaded = ended.stderr.trim().split('\n');
  expect(loaded.map((path) => basename(path).replace(/^chunk-.*/, 'part'))).toEqual([
    'ie-mode-mcp.cjs',
    'main.cjs',
    'part',
  ]);
});

test('loading the library for atomic writes leaves the signals to the server', () => {
  const script = `require(process.argv[1]); console.log(process.eventNames().filter((name) => /^SIG/.test(String(name))).join())`;
  const ended = spawnSync(process.execPath, ['-e', script, join(dist, 'lib/atomically.cjs')], { encoding: 'utf8' });
  expect([ended.status, ended.stdout.trim()]).toEqual([0, '']);
});

test('an advisory counts only against a copy that is shipped', () => {
  const advisory = { severity: 'high', title: 'Overflow', url: 'https://example.com/1' };
  const vulnerabilities = {
    ws: { nodes: ['node_modules/ws'], via: [advisory] },
    ajv: { nodes: ['node_modules/eslint/node_modules/ajv'], via: [advisory] },
    zod: { nodes: ['node_modules/zod'], via: ['hono'] },
  };
  expect(advisoriesFor(['node_modules/ws', 'node_modules/ajv', 'node_modules/zod'], { vulnerabilities })).toEqual([
    'ws (high): Overflow https://example.com/1',
  ]);
});
