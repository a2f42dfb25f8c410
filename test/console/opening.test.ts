import { execFile } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { scratch, SERVER, testEnvironment } from '../support/server.ts';
import { consoleForTest } from './support.ts';

/** A PC whose opener notes each command line. */
function pcForTest() {
  const folder = scratch();
  const told = join(folder, 'told');
  for (const name of ['xdg-open', 'open'])
    writeFileSync(join(folder, name), `#!/bin/sh\necho "$*" >>"${told}"\n`, { mode: 0o755 });
  const pages = () => readFileSync(told, 'utf8').split('\n').slice(0, -1);
  return {
    env: testEnvironment({ PATH: folder + delimiter + process.env.PATH }),
    async opened(count: number) {
      await expect.poll(pages, { timeout: 20_000 }).toHaveLength(count);
      return pages().at(-1)!;
    },
  };
}

// Windows opens the page with explorer.exe, which is named by its whole path and has no stand-in.
describe.skipIf(process.platform === 'win32')('--open', () => {
  test('keeps the token out of the command line', async () => {
    const { env, opened } = pcForTest();
    const it = await consoleForTest(['--open'], env);
    const page = await opened(1);
    expect(page).not.toContain(it.token);
    expect(readFileSync(page, 'utf8')).toContain(`url=${it.url.href}`);
    expect(statSync(page).mode & 0o777).toBe(0o600);
    await it.post('/api/stop');
    await it.exited;
    expect(existsSync(page)).toBe(false);
  });

  test('opens the console that runs, unless that has other options or was killed', async () => {
    const { env, opened } = pcForTest();
    const first = await consoleForTest(['--open'], env);
    await opened(1);
    const again = await promisify(execFile)(process.execPath, [SERVER, 'console', '--open'], { env });
    expect(again).toEqual({ stdout: '', stderr: expect.stringContaining('running already') });
    expect(readFileSync(await opened(2), 'utf8')).toContain(first.url.href);

    const reading = await consoleForTest(['--open', '--read-only'], env);
    expect(readFileSync(await opened(3), 'utf8')).toContain(reading.url.href);

    await first.close('SIGKILL');
    const next = await consoleForTest(['--open'], env);
    expect(readFileSync(await opened(4), 'utf8')).toContain(next.url.href);
  });
});
