// Real pages that we did not write: Mono's ASP.NET WebForms samples, with their postbacks, view state and callbacks.
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import { type StandIn, startStandIn } from '../rigs/stand-in/index.ts';
import { connect } from '../support/server.ts';
import { serveAspNet } from './support/asp-net.ts';

const COUNTRIES = '1.1/webcontrols/web_datagrid_command.aspx';
const TEMPERATURE = '1.1/webcontrols/temperature.aspx';
const TREE = '2.0/treeview/populate-on-demand.aspx';
const GRID = '2.0/gridview/BasicGrid.aspx';

const samples = serveAspNet([COUNTRIES, TEMPERATURE, TREE, GRID]);

const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]);

describe.each([
  ['Chromium', undefined],
  ['the stand-in IEDriver in mode 5', 5],
  ['the stand-in IEDriver in mode 8', 8],
] as const)('on %s', (_, mode) => {
  let caller: Caller;
  let standIn: StandIn | undefined;
  const open = (page: string) => caller.call('browser_navigate', { url: samples.url(page) });
  const click = (page: string, words: string) => caller.call('browser_click', { ref: refIn(page, words) });
  const readTable = (page: string) => caller.call('browser_read_table', { ref: refIn(page, 'table') });

  beforeAll(async () => {
    standIn = mode && (await startStandIn({ mode }));
    caller = await connect(standIn ? ['--engine', 'ie', '--webdriver-url', standIn.url] : []);
    const first = await caller.call('browser_start', { url: samples.url(COUNTRIES) });
    if (mode) expect(first).toContain(`mode: IE${mode}`);
  });
  afterEach(() => expect(standIn?.violations ?? []).toEqual([]));
  afterAll(async () => {
    await caller?.close();
    await standIn?.close();
  });

  test('delete India, among ten identical links', async () => {
    const countries = async (page: string) => captured(await readTable(page), /^ +Delete \| (.+?) \|/gm);
    const page = await open(COUNTRIES);
    const before = await countries(page);
    expect(before).toHaveLength(10);
    const ref = refIn(page, 'Delete | India');
    expect(await caller.call('browser_find', { query: 'Delete' })).toContain(`[${ref}] link Delete (row India)`);

    await caller.showing(await caller.call('browser_click', { ref }), 'Mexico');
    // Brazil's link now has the place and the id that India's had.
    await caller.refusal('STALE_REF', 'browser_click', { ref });
    const after = await countries(await caller.call('browser_snapshot'));
    expect(after).toHaveLength(9);
    expect(after).toEqual(before.filter((country) => country !== 'India'));
  });

  test("see a validator's message, then convert 100 Celsius", async () => {
    const page = await open(TEMPERATURE);
    expect(page).toMatch(/select From = Celsius[^]*select To = Farenheit/);
    expect(page).not.toContain('Degrees not filled!');
    expect(await click(page, 'button Calculate')).toContain('+ Degrees not filled!');

    await caller.call('browser_fill', { ref: refIn(page, 'textbox Degrees'), value: '100' });
    const result = await caller.showing(await click(page, 'button Calculate'), 'Converting');
    expect(result).toContain('Converting 100 from Celsius to Farenheit gives 212');
    expect(await caller.call('browser_snapshot')).not.toContain('Degrees not filled!');
  });

  test('expand a tree whose nodes arrive by callback', async () => {
    const page = await open(TREE);
    expect(page).not.toContain('Node 0');
    const expanded = await caller.showing(await click(page, 'link Inventory'), 'Node 1');
    expect(captured(expanded, /\] link (Node \d)/g)).toEqual(['Node 0', 'Node 1']);
    // A postback would have ended the ref.
    expect(refIn(await caller.call('browser_snapshot'), 'link Inventory')).toBe(refIn(page, 'link Inventory'));
  });

  test('read four pages of a grid behind one URL', async () => {
    const values: string[] = [];
    let page = await open(GRID);
    for (const next of [2, 3, 4, null]) {
      expect(page).toContain(`${samples.url(GRID)} `);
      values.push(captured(await readTable(page), /^ +Edit Delete Select \| \w+ item \| (\d)$/gm).join(''));
      if (!next) break;
      const [ref] = captured(page, new RegExp(String.raw`\[(e\d+)\] (?:link )?${next}(?!\S)`, 'g'));
      await caller.call('browser_click', { ref });
      await caller.call('browser_wait_ready', { stable_seconds: 0.25 });
      page = await caller.call('browser_snapshot');
    }
    expect(values).toEqual(['12345', '65656', '56565', '6']);
  });

  test("leave a grid's pager out of its rows, and follow it on request", async () => {
    const page = await open(GRID);
    expect(await readTable(page)).toContain('total_rows: 5');
    const ref = refIn(page, 'table 5 rows');
    expect(await caller.call('browser_read_table', { ref, pages: 9 })).toMatch(/total_rows: 16\npager: Read 4 pages/);
  });
});
