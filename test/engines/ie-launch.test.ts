import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { ieForTest, json, scratch, serverForTest, siteForTest } from '../support/server.ts';

function windowsExecutable(machine: number) {
  const image = Buffer.alloc(0x90);
  image.write('MZ');
  image.writeUInt32LE(0x80, 0x3c);
  image.write('PE\0\0', 0x80);
  image.writeUInt16LE(machine, 0x84);
  const path = join(scratch(), 'IEDriverServer.exe');
  writeFileSync(path, image);
  return path;
}

test('the URL is loaded once, as one argument, with the capabilities that were asked for', async () => {
  const { standIn, caller, site } = await ieForTest(11, [
    '--ignore-protected-mode',
    '--edge-path',
    'C:/Edge/msedge.exe',
  ]);
  const url = site.page('Signed in');
  expect(await caller.call('browser_start', { url: `${url}?ticket=a b --disable-web-security` })).toContain(
    'Signed in',
  );
  expect(site.requests.filter((path) => path.includes('ticket'))).toEqual([
    '/page1?ticket=a%20b%20--disable-web-security',
  ]);
  const options = standIn.commands[0].body.capabilities.alwaysMatch['se:ieOptions'];
  expect(options).toMatchObject({
    'ie.edgechromium': true,
    'ie.edgepath': 'C:/Edge/msedge.exe',
    'ie.fileUploadDialogTimeout': 15_000,
    ignoreProtectedModeSettings: true,
  });
  expect(options).not.toHaveProperty('requireWindowFocus');

  const odd = `${site.origin}/App//x/../Main.JSP;jsessionid=1`;
  await caller.call('browser_navigate', { url: odd });
  expect(standIn.commands.findLast(({ name }) => name === 'navigate')?.body).toEqual({ url: odd });
  await caller.refusal('SESSION_EXISTS', 'browser_start', { url });
});

test('each launch error names its fix, after one attempt', async () => {
  const { standIn, caller, site } = await ieForTest();
  const fixes = {
    protectedMode: /same setting.*--ignore-protected-mode/,
    zoom: /Ctrl\+0/,
    attach: /unlocked.*administrator/,
    createProcess: /--edge-path/,
    document: /Try again/,
  };
  for (const [error, fix] of Object.entries(fixes)) {
    standIn.inject({ kind: 'launchError', error });
    expect(await caller.refusal('PROCESS_NOT_READY', 'browser_start', { url: site.page('') })).toMatch(fix);
  }
  expect(standIn.commands.map(({ name }) => name)).toEqual(Array(5).fill('newSession'));
});

test('a start that hangs ends with its likely causes, and a browser that comes late is closed', async () => {
  const { standIn, caller, site } = await ieForTest(11, ['--timeout', '1'], { callMargin: 500 });
  standIn.inject({ kind: 'hang', command: 'newSession' });
  expect(await caller.refusal('TIMEOUT', 'browser_start', { url: site.page('') })).toMatch(/did not start.*unlocked/);
  await standIn.release();
  await expect.poll(() => standIn.commands.at(-1)?.name, { timeout: 30_000 }).toBe('quit');
});

test('a page that came up in Chromium is called that, and a quit that hangs still ends', async () => {
  const { standIn, caller, site } = await ieForTest(11, [], { driverQuit: 100 });
  standIn.inject({ kind: 'chromium' });
  expect(await caller.call('browser_start', { url: site.page('Hello') })).toMatch(
    /notice: .*not in IE mode.*site list/,
  );
  standIn.inject({ kind: 'hang', command: 'quit' });
  expect(await caller.call('browser_close')).toBe('closed: true');
  expect(await caller.call('browser_status')).toContain('not_started');
});

test('a WebDriver URL with nothing behind it is named', async () => {
  const site = await siteForTest();
  await site.close();
  const caller = await serverForTest(['--engine', 'ie', '--webdriver-url', site.origin]);
  expect(await caller.refusal('PROCESS_NOT_READY', 'browser_start', { url: site.origin })).toMatch(
    /Nothing answers.*--webdriver-url/,
  );
});

// On Windows the lab starts the real driver instead.
describe.skipIf(process.platform === 'win32')('a local driver', () => {
  const url = 'http://127.0.0.1:9/';

  test('is refused when it is 64-bit, missing, or not named off Windows', async () => {
    const refusal = async (code: string, args: string[]) =>
      (await serverForTest(['--engine', 'ie', ...args])).refusal(code, 'browser_start', { url });
    expect(await refusal('BINARY_NOT_FOUND', ['--driver-path', windowsExecutable(0x8664)])).toMatch(/64-bit.*Win32/);
    expect(await refusal('BINARY_NOT_FOUND', ['--driver-path', '/no/such/driver'])).toContain(
      '--driver-path names /no/such/driver',
    );
    expect(await refusal('PROCESS_NOT_READY', ['--driver-path', windowsExecutable(0x14c)])).toContain(
      'stopped at once',
    );
    expect(await refusal('UNSUPPORTED', [])).toMatch(/only on Windows.*--webdriver-url/);
  });

  test('starts without __COMPAT_LAYER, in a private temporary folder', async () => {
    const folder = scratch();
    const [driver, report] = [join(folder, 'IEDriverServer'), join(folder, 'report.json')];
    const standIn = fileURLToPath(new URL('../rigs/stand-in/main.ts', import.meta.url));
    writeFileSync(
      driver,
      `#!/bin/sh\nexec "${process.execPath}" --import "${import.meta.resolve('tsx')}" "${standIn}" "$@"\n`,
    );
    chmodSync(driver, 0o755);
    const env = { __COMPAT_LAYER: 'DetectorsAppHealth', STAND_IN_REPORT: report };
    const caller = await serverForTest(['--engine', 'ie', '--driver-path', driver, '--output', 'json'], { env });
    const snapshot = await json(caller, 'browser_start', { url: (await siteForTest(7)).page('Hello') });
    expect(snapshot).toMatchObject({ document_mode: 7, text: 'Hello' });
    const seen = JSON.parse(readFileSync(report, 'utf8'));
    expect(seen.env).not.toHaveProperty('__COMPAT_LAYER');
    expect(seen.env.TEMP).toMatch(/ie-mode-\w{6}$/);
  });
});
