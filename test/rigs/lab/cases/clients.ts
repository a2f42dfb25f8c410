// `setup` on Windows Node, where npm's `codex` is a batch file and a path has many spellings.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import type { CaseContext, Cases } from '../support/case.ts';

function put(path: string, text: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

function windowsPc({ dir, paths }: CaseContext) {
  const home = join(dir, '张三 & co');
  const bundle = join(dirname(paths.helper), 'ie-mode-mcp.cjs');
  const { SystemRoot, ComSpec, TEMP } = process.env;
  const env = { SystemRoot, ComSpec, TEMP, USERPROFILE: home, PATH: join(home, 'npm') };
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
  async 'codex.cmd on PATH is found, and Codex gets the entry'(context) {
    const { home, bundle, setup } = windowsPc(context);
    const program = put(join(home, 'npm', 'codex.cmd'), '@exit /b 2\r\n');
    assert.equal(setup('doctor').codex_cli, program);
    assert.equal(setup('install', '--browser-arg', '合同 1').changed, true);
    const held = () => parse(readFileSync(join(home, '.codex', 'config.toml'), 'utf8')) as any;
    assert.deepEqual(held().mcp_servers['ie-mode'].args, [bundle, '--browser-arg', '合同 1']);
    assert.equal(setup('uninstall').removed, true);
    assert.equal(held().mcp_servers, undefined);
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
    const driver = put(join(home, '.ie-mode-mcp', 'drivers', 'IEDriverServer.exe'), '');
    copyFileSync(context.paths.driver, driver);
    assert.equal(setup('doctor', '--compat').driver_path, driver);
  },
};
