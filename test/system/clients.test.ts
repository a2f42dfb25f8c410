// What `setup` writes, as the real Codex, Claude Code and Gemini CLIs read it.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { CACHE, cached, exec } from '../rigs/lab/support/cache.ts';
import { put, scratchPc } from '../setup/pc.ts';
import { silentProxy } from '../setup/proxy.ts';
import { SERVER } from '../support/server.ts';

const PACKAGES = {
  codex: ['@openai/codex@0.177.3', '.bin/codex'],
  // Its install script, which is not run, would link to this file.
  claude: ['@anthropic-ai/claude-code@2.1.358', `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`],
  gemini: ['@google/gemini-cli@0.72.0', '.bin/gemini'],
} as const;
const QUIET = {
  DISABLE_TELEMETRY: '1',
  DISABLE_AUTOUPDATER: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  GEMINI_TELEMETRY_ENABLED: 'false',
};
const QUIET_CODEX = '# mine\ncheck_for_update_on_startup = false\n\n[analytics]\nenabled = false\n';
const OTHER = '\n# about other\n[mcp_servers.other]\ncommand = "other" # here\n';
const AWKWARD = `--title="a b" & 'c' %PATH% $(x) 合同\\`;

const programs: Record<string, string> = {};

beforeAll(async () => {
  for (const [name, [spec, program]] of Object.entries(PACKAGES)) {
    const folder = await cached(join(CACHE, 'clients', spec.slice(1).replace(/[/@]/g, '-')), async (cwd) => {
      writeFileSync(join(cwd, 'package.json'), '{}');
      await exec(`npm install --ignore-scripts --no-audit --no-fund --silent ${spec}`, [], { cwd, shell: true });
    });
    programs[name] = join(folder, 'node_modules', program);
  }
});

/** A PC with only this client. The client gets no variable of this process, and its only way out is a dead end. */
async function pcWith(name: keyof typeof PACKAGES) {
  const pc = scratchPc({ ...QUIET, ...(await silentProxy()).env });
  mkdirSync(pc.env.PATH);
  symlinkSync(process.execPath, join(pc.env.PATH, 'node'));
  symlinkSync(programs[name]!, join(pc.env.PATH, name));
  const mcp = async (...args: string[]) => {
    const running = promisify(execFile)(programs[name]!, ['mcp', ...args], {
      env: pc.env,
      cwd: pc.home,
      timeout: 100_000,
    });
    running.child.stdin!.end();
    const { stdout, stderr } = await running;
    return name === 'gemini' ? stdout + stderr : stdout;
  };
  return { ...pc, mcp };
}

describe.skipIf(process.platform === 'win32')('the real', () => {
  test.each([
    ['in a plain file', QUIET_CODEX + OTHER],
    ['in a file saved by Notepad', `\uFEFF${QUIET_CODEX + OTHER}`.replaceAll('\n', '\r\n')],
  ])('Codex gets the entry %s, and its file comes back as it was', async (_, before) => {
    const pc = await pcWith('codex');
    pc.write('codex', before);
    const option = `--browser-arg=${AWKWARD}`;
    expect((await pc.setup('install', option)).result).toMatchObject({ changed: true });
    expect(JSON.parse(await pc.mcp('get', 'ie-mode', '--json'))).toMatchObject({
      enabled: true,
      transport: { type: 'stdio', command: process.execPath, args: [SERVER, '--browser-arg', AWKWARD] },
    });
    expect(pc.read('codex').startsWith(before)).toBe(true);
    expect((await pc.setup('install', option)).result).toMatchObject({ changed: false });
    expect((await pc.setup('check', '--client', 'codex')).result).toMatchObject({ registered: true });
    expect((await pc.setup('uninstall')).result).toMatchObject({ removed: true });
    expect(pc.read('codex')).toBe(before);
  });

  test('Codex sees the entry come and go in a file with no comments', async () => {
    const pc = await pcWith('codex');
    const before = QUIET_CODEX.replace('# mine\n', '');
    pc.write('codex', before);
    await pc.setup('install');
    expect((await pc.setup('install', '--compat', '--replace')).result).toMatchObject({ changed: true });
    expect(JSON.parse(await pc.mcp('list', '--json'))).toMatchObject([{ transport: { args: [SERVER, '--compat'] } }]);
    await pc.setup('uninstall');
    expect([JSON.parse(await pc.mcp('list', '--json')), pc.read('codex')]).toEqual([[], before]);
  });

  test("Codex keeps the settings of the Python server's entry through a takeover", async () => {
    const pc = await pcWith('codex');
    const python = `command = "python"\nargs = ["-m", "ie_mode_mcp.server"]\nenabled = false\ntool_timeout_sec = 90.0`;
    const settings = `disabled_tools = ["browser_upload"]\nenv = { IE_MODE_EDGE_PATH = 'C:\\e.exe' }`;
    pc.write('codex', `${QUIET_CODEX}\n# legacy\n[mcp_servers.ie-mode]\n${python}\n${settings}\n${OTHER}`);
    expect((await pc.setup('install')).result.error).toContain("Python server's");
    const { result } = await pc.setup('install', '--replace');
    expect(JSON.parse(readFileSync(result.previous_config_backup, 'utf8'))).toMatchObject({
      command: 'python',
      enabled: false,
    });
    expect(JSON.parse(await pc.mcp('get', 'ie-mode', '--json'))).toMatchObject({
      enabled: true,
      tool_timeout_sec: 90,
      disabled_tools: ['browser_upload'],
      transport: { args: [SERVER], env: { IE_MODE_EDGE_PATH: 'C:\\e.exe' } },
    });
    expect(pc.read('codex')).toContain('# legacy\n');
    expect(pc.read('codex').endsWith(OTHER)).toBe(true);
  });

  test.each(['.claude.json', '.config.json'])('Claude Code connects to the entry in %s', async (name) => {
    const pc = await pcWith('claude');
    const file = put(join(pc.env.CLAUDE_CONFIG_DIR, name), '\uFEFF{}\r\n');
    await pc.setup('install', '--client', 'claude-code', '--read-only');
    expect(readFileSync(file, 'utf8')).toContain('--read-only');
    expect(await pc.mcp('get', 'ie-mode')).toMatch(/User config[^]*Connected[^]*--read-only/);
    await pc.setup('uninstall', '--client', 'claude-code');
    expect(await pc.mcp('list')).toContain('No MCP servers');

    await pc.mcp('add', '--scope', 'user', 'ie-mode', '--', process.execPath, SERVER);
    expect((await pc.setup('install', '--client', 'claude-code')).result).toMatchObject({ changed: false });
  });

  test('Gemini CLI connects to the entry, in a file with comments', { timeout: 300_000 }, async () => {
    const pc = await pcWith('gemini');
    const settings = {
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      security: { folderTrust: { enabled: false } },
    };
    pc.write('gemini', `// mine\n${JSON.stringify(settings, null, 2)}\n`.replaceAll('\n', '\r\n'));
    await pc.setup('install', '--client', 'gemini', '--read-only');
    expect(await pc.mcp('list')).toMatch(/ie-mode.*--read-only \(stdio\) - Connected/);
    await pc.setup('uninstall', '--client', 'gemini');
    expect(await pc.mcp('list')).toContain('No MCP servers');
    expect(pc.read('gemini')).toMatch(/^\/\/ mine\r\n/);
  });
});
