// One browser and one site for all the tests of a suite, on Chromium or on the stand-in IEDriver in mode 7.
import { afterAll, beforeAll, beforeEach, expect } from 'vitest';
import { startSite } from '../../src/selftest/site.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { connect } from './server.ts';

/** `onReady` is given the parts before the first test. */
export function shareBrowser(engine: string, onReady: (parts: { standIn; caller; site }) => void) {
  let standIn, caller, site;
  beforeAll(async () => {
    standIn = engine === 'ie' ? await startStandIn({ mode: 7 }) : undefined;
    caller = await connect(standIn ? ['--engine', 'ie', '--webdriver-url', standIn.url] : []);
    site = await startSite(7);
    await caller.call('browser_start', { url: site.page('') });
    onReady({ standIn, caller, site });
  });
  beforeEach(() => void site.requests.splice(0));
  afterAll(async () => {
    await caller.close();
    await Promise.all([standIn?.close(), site.close()]);
    expect(standIn?.violations ?? []).toEqual([]);
  });
}
