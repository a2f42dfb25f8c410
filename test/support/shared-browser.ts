// One browser of each kind for each worker. A suite borrows it with a site of its own, and hands it back reset.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, onTestFailed, test } from 'vitest';
import { Caller } from '../../src/selftest/caller.ts';
import { type Site, startSite } from '../../src/selftest/site.ts';
import { type Mode, type StandIn, startStandIn } from '../rigs/stand-in/index.ts';
import { environmentAt, SERVER } from './launch.ts';

interface Browser {
  standIn: StandIn;
  caller: Caller;
  /** The server's state folder, which outlasts the test file. */
  home: string;
}

async function close({ standIn, caller, home }: Browser) {
  await caller.close();
  await standIn?.close();
  rmSync(home, { recursive: true, force: true });
}

const worker = test.extend<{ browsers: Map<string, Browser> }>({
  browsers: [
    // Vitest reads which fixtures one needs from this pattern.
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const browsers = new Map<string, Browser>();
      await use(browsers);
      await Promise.all([...browsers.values()].map(close));
    },
    { scope: 'worker' },
  ],
});

async function start(mode: Mode | null, args: string[], url: string): Promise<Browser> {
  const standIn = mode ? await startStandIn({ mode }) : undefined!;
  const home = mkdtempSync(join(tmpdir(), 'ie-mode-test-'));
  const engine = mode ? ['--engine', 'ie', '--webdriver-url', standIn.url] : [];
  const caller = await Caller.connect({
    command: process.execPath,
    args: [SERVER, ...engine, ...args],
    env: environmentAt(home),
  });
  await caller.call('browser_start', { url });
  return { standIn, caller, home };
}

/** False if the suite has left something that the next one could notice: a dialog, another window, no browser. */
async function reset({ caller }: Browser, url: string) {
  const { isError, text } = await caller.attempt('browser_navigate', { url });
  return !isError && !text.includes('dialog') && /handles: \["\w+"\]/.test(await caller.call('browser_windows'));
}

/**
 * `onReady` is given the parts before the first test. `mode` is that of the site, and of the stand-in IEDriver.
 * A server with `args` is the suite's own, since its options may name the suite's folders.
 */
export function shareBrowser(
  engine: string,
  onReady: (parts: Browser & { site: Site }) => void,
  { mode = 7 as Mode, args = [] as string[] } = {},
) {
  const key = engine === 'ie' ? `ie ${mode}` : engine;
  let site: Site;
  let mayPassOn = args.length === 0;
  worker.beforeAll(async ({ browsers }) => {
    site = await startSite(mode);
    const kept = mayPassOn ? browsers.get(key) : undefined;
    if (kept) browsers.delete(key);
    await kept?.caller.call('browser_navigate', { url: site.page('') });
    const browser = kept ?? (await start(engine === 'ie' ? mode : null, args, site.page('')));
    onReady({ ...browser, site });
    return async () => {
      const violations = browser.standIn?.violations.splice(0) ?? [];
      if (mayPassOn && !browsers.has(key) && (await reset(browser, site.page('')))) browsers.set(key, browser);
      else await close(browser);
      await site.close();
      expect(violations).toEqual([]);
    };
  });
  beforeEach(() => {
    site.requests.length = 0;
    onTestFailed(() => void (mayPassOn = false));
  });
}
