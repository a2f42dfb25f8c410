// `setup` on Windows Node, where npm's `codex` is a batch file and a path has many spellings.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CaseContext, Cases } from '../support/case.ts';

// It keeps its one entry in a file beside itself.
const STAND_IN_CODEX = `
const fs = require('fs'), file = __dirname + '/list.json';
const [, verb, name, , command, ...args] = process.argv.slice(2);
if (verb === 'list') console.log(fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '[]');
else fs.writeFileSync(file, JSON.stringify(verb === 'add' ? [{ name, transport: { command, args } }] : []));`;

function put(path: string, text: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

function windowsPc({ dir, paths }: CaseContext) {
  const home = join(dir, '张三 & co');
  const bundle = join(dirname(paths.helper), 'ie-mode-mcp.cjs');
  const { SystemRoot, ComSpec, TEMP } = process.env;
  const env = { SystemRoot, ComSpec, TEMP, USERPROFILE: home, PATH: join(home, 'npm'), SECRET: 'expanded' };
  // Unset, these two would be filled in from the real profile.
  Object.assign(env, { APPDATA: join(home, 'Roaming'), LOCALAPPDATA: join(home, 'Local') });
  const setup = (...args: string[]) => {
    const { stdout, stderr, status } = spawnSync(paths.node, [bundle, 'setup', ...args], { env, encoding: 'utf8' });
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  };
  return { home, bundle, setup };
}

export const cases: Cases = {
  async 'arguments stay text on their way through codex.cmd'(context) {
    const { home, bundle, setup } = windowsPc(context);
    put(join(home, 'npm', 'codex.js'), STAND_IN_CODEX);
    put(join(home, 'npm', 'codex.cmd'), `@"${context.paths.node}" "%~dp0codex.js" %*\r\n`);
    const marker = join(context.dir, 'ran');
    const values = [
      '合同 1',
      'a&b|c^d(e)<f>',
      `" & echo x > ${marker} & "`,
      'D:\\a b\\',
      '!SECRET!',
      '%SECRET%',
      '%E4%B8%AD',
    ];
    const options = values.flatMap((value) => ['--browser-arg', value]);
    assert.equal(setup('install', ...options).changed, true);
    const listed = () => JSON.parse(readFileSync(join(home, 'npm', 'list.json'), 'utf8'));
    assert.deepEqual(listed()[0].transport.args, [bundle, ...options]);
    assert.ok(!existsSync(marker));
    assert.equal(setup('uninstall').removed, true);
    assert.deepEqual(listed(), []);
  },

  async "the Store's Claude Desktop gets the entry, and another spelling of its command is the same"(context) {
    const { home, bundle, setup } = windowsPc(context);
    const store = join(home, 'Local', 'Packages', 'Claude_pzs8sxrjxfjjc');
    mkdirSync(store, { recursive: true });
    setup('install', '--client', 'claude-desktop');
    const file = join(store, 'LocalCache', 'Roaming', 'Claude', 'claude_desktop_config.json');
    assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')).mcpServers['ie-mode'].args, [bundle]);
    const command = context.paths.node.toUpperCase().replaceAll('\\', '/');
    put(file, JSON.stringify({ mcpServers: { 'ie-mode': { command, args: [bundle] } } }));
    assert.equal(setup('install', '--client', 'claude-desktop').changed, false);
  },

  async 'the real IEDriverServer.exe is found in the drivers folder'(context) {
    const { home, setup } = windowsPc(context);
    const driver = put(join(home, 'Local', 'ie-mode-mcp', 'drivers', 'IEDriverServer.exe'), '');
    copyFileSync(context.paths.driver, driver);
    assert.equal(setup('doctor', '--compat').driver_path, driver);
  },
};
