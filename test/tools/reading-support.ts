// A server on Chromium or on the stand-in, with two sites, for the tests of the reading tools.
import { beforeAll } from 'vitest';
import { startSite } from '../../src/selftest/site.ts';
import { shareBrowser } from '../support/shared-browser.ts';

export const grid = (length: number, note: (row: number) => string = () => '') =>
  `<table id=grid><tr><th>No<th>Customer<th>Action${Array.from(
    { length },
    (_, n) => `<tr><td>SO-${n}<td>${note(n) || `Firm ${n % 7}`}<td><a href="javascript:hit('row${n}')">Delete</a>`,
  ).join('')}</table>`;

const withoutRefs = (text: string) => text.replace(/\[e\d+\]/g, '[e]');
export const bodyOf = (text: string) =>
  withoutRefs(text)
    .split('\n')
    .filter((line) => !/^(url: |total)/.test(line))
    .map((line) => line.replace(/^ {2}/, ''));

export function serving(mode: 5 | null) {
  const stage: any = {};
  shareBrowser(mode ? 'ie' : 'chromium', (parts) => Object.assign(stage, parts), { mode: mode ?? 11 });
  beforeAll(async () => {
    stage.other = await startSite(mode ?? 11);
    return () => stage.other.close();
  });
  const call = (name: string, args = {}): Promise<string> => stage.caller.call(`browser_${name}`, args);
  const open = (markup: string, options = {}) =>
    call('navigate', { url: stage.site.page((stage.markup = markup), options) });
  return {
    stage,
    call,
    refusal: (code: string, name: string, args = {}) => stage.caller.refusal(code, `browser_${name}`, args),
    open,
    /** For cases that only read one page. */
    stayOn: (markup: string) => stage.markup === markup || open(markup),
    read: async (args = {}) => bodyOf(await call('read', args)),
    find: async (args) => bodyOf(await call('find', args)),
    extract: async (schema, more = {}) => JSON.parse((await call('extract', { schema, ...more })).split('\n')[0]),
  };
}
