// A server on Chromium or on the stand-in, with two sites, for the tests of the reading tools.
import { afterAll, beforeAll, expect } from 'vitest';
import { startSite } from '../../src/selftest/site.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { connect } from '../support/server.ts';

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
  beforeAll(async () => {
    stage.standIn = mode && (await startStandIn({ mode }));
    stage.caller = await connect(mode ? ['--engine', 'ie', '--webdriver-url', stage.standIn.url] : []);
    [stage.site, stage.other] = [await startSite(mode ?? 11), await startSite(mode ?? 11)];
    await stage.caller.call('browser_start', { url: stage.site.page('') });
  });
  afterAll(async () => {
    await stage.caller.close();
    await Promise.all([stage.site.close(), stage.other.close(), stage.standIn?.close()]);
    expect(stage.standIn?.violations ?? []).toEqual([]);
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
