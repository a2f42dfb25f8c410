// One server and one site for a test file that only opens pages and reads them.
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import type { Site } from '../../src/selftest/site.ts';
import { shareBrowser } from '../support/shared-browser.ts';

export function sharedReader(args: string[] = []) {
  const reader = {
    caller: null as unknown as Caller,
    site: null as unknown as Site,
    open: (markup: string, options = {}) =>
      reader.caller.call('browser_navigate', { url: reader.site.page(markup, options) }),
    click: (page: string, words: string) => reader.caller.call('browser_click', { ref: refIn(page, words) }),
    lines: async (markup: string) => linesIn(await reader.open(markup)),
  };
  shareBrowser('chromium', ({ caller, site }) => Object.assign(reader, { caller, site }), { mode: 11, args });
  return reader;
}

/** The page's own lines, with @ for each ref. */
export function linesIn(answer: string) {
  return answer
    .split('\n')
    .filter((line) => line.startsWith('  '))
    .map((line) => line.trim().replace(/\[e\d+\] /g, '@'));
}
