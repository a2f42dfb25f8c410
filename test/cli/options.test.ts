import { spawnSync } from 'node:child_process';
import { delimiter, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { OPTIONS, settingsFrom } from '../../src/cli/options.ts';
import { SERVER } from '../support/server.ts';

const run = (args: string[], env = {}) =>
  spawnSync(process.execPath, [SERVER, ...args], { encoding: 'utf8', env: { ...process.env, ...env } });

test('--help lists every option, and --version prints the version', () => {
  const help = run(['--help']);
  expect(help.status).toBe(0);
  for (const { flag } of OPTIONS) expect(help.stdout).toContain(`--${flag}`);
  expect(run(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test.each([
  [['--engine', 'firefox'], {}, '--engine is "firefox", and must be ie or chromium.'],
  [['--haedless'], {}, 'Did you mean --headless?'],
  [['--allow-origin', 'erp.example'], {}, 'must be an origin with no path or wildcard, such as http://'],
  [['--allow-origin', 'http://erp.example/app'], {}, 'must be an origin'],
  [['--allow-origin', ''], {}, 'must be an origin'],
  [['--files-from', 'no-such-folder'], {}, '--files-from is "no-such-folder", and must be a folder that exists.'],
  [['--webdriver-url', 'desk:4444'], {}, '--webdriver-url is "desk:4444", and must be an address'],
  [['--timeout', 'soon'], {}, 'a number of seconds from 1 to 600'],
  [[], { IE_MODE_READ_ONLY: 'maybe' }, 'IE_MODE_READ_ONLY is "maybe", and must be 1, true, 0 or false.'],
])('%j %j stops the server with the cause', (args, env, message) => {
  const { status, stdout, stderr } = run(args, env);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
});

test('each option is also a variable, and the flag wins', () => {
  const environment = {
    IE_MODE_HOME: 'state',
    IE_MODE_ENGINE: 'ie',
    IE_MODE_TOOLS: 'core',
    IE_MODE_COMPAT: 'true',
    IE_MODE_READ_ONLY: '0',
    IE_MODE_ALLOW_ORIGIN: 'http://A.example:80, https://b.example/',
    IE_MODE_FILES_FROM: ['src', 'test'].join(delimiter),
  };
  expect(settingsFrom({ tools: 'all' }, environment)).toMatchObject({
    engine: 'ie',
    tools: 'all',
    classicTools: true,
    output: 'json',
    readOnly: false,
    allowedOrigins: ['http://a.example', 'https://b.example'],
    filesFrom: [resolve('src'), resolve('test')],
    outputDir: resolve('state', 'downloads'),
  });
});
