// What reading costs beyond a first view: a long export, a later part of a table, and the script and markup on IE.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { startStandIn } from '../stand-in/index.ts';
import type { Agent } from './agents.ts';
import { confirmClick, textRef } from './judge.ts';
import { orderNumber, PLAIN_BUTTON } from './pages.ts';
import { cellOf, type Figures, markdownTable } from './report.ts';
import { launchOurs } from './servers.ts';
import { type Site, startSite } from './site.ts';
import type { Trial } from './trial.ts';

const EXPORTS = [10_000, 100_000].flatMap((rows) => ['csv', 'xlsx'].map((kind) => ({ rows, kind })));
const PAGED_ROWS = 10_000;
const PAGE = 200;
/** A script that is longer than this carries code of the page agent. */
const PLAIN_SCRIPT = 1000;
/** Counts the characters of markup that are read from the page. */
const MARKUP_COUNTER = `<script>var markupRead = 0;
['innerHTML', 'outerHTML'].forEach(function (name) {
  var member = Object.getOwnPropertyDescriptor(Element.prototype, name), read = member.get;
  member.get = function () { var text = read.call(this); markupRead += text.length; return text; };
  Object.defineProperty(Element.prototype, name, member);
})</script>`;

async function openGrid(agent: Agent, site: Site, rows: number, page = 'grid'): Promise<string | undefined> {
  const items = await agent.see(await agent.open(site.url(`${page}?rows=${rows}`)), orderNumber(1), `共 ${rows} 条`);
  return items.find(({ role }) => role === 'table')?.ref;
}

function confirmRows(file: Buffer, kind: string, rows: number): void {
  const text = strFromU8(kind === 'xlsx' ? unzipSync(file)['xl/worksheets/sheet1.xml']! : file);
  const numbers = text.match(/SO-\d+/g) ?? [];
  assert.ok(numbers.length === rows && numbers.every((number, at) => number === orderNumber(at + 1)), 'rows differ');
}

/** Once each, on a server of its own, since the memory is the highest that the process has had. */
async function exports(trial: Trial): Promise<void> {
  if (trial.id !== 'ours') return;
  for (const { rows, kind } of EXPORTS) {
    const work = async (agent: Agent) => {
      const { connection } = agent;
      const args = { ref: await openGrid(agent, trial.bench.site, rows, 'report'), limit: 1, save_as: `rows.${kind}` };
      const { value, milliseconds } = await connection.spend(() => connection.call('browser_read_table', args));
      assert.doesNotMatch(value, /^partial: /m);
      const megabytes = await connection.residentMegabytes('VmHWM');
      confirmRows(await readFile(join(connection.home, args.save_as)), kind, rows);
      return { ms: milliseconds, megabytes };
    };
    // Chromium takes longer than the default limit to lay the largest page out.
    await trial.record(`${kind} of ${rows}`, () => trial.withAgent(work, { launch: launchOurs('--timeout', '120') }));
  }
}

function paging(trial: Trial): Promise<void> {
  return trial.sample('paging', async (agent) => {
    const { connection } = agent;
    const ref = await openGrid(agent, trial.bench.site, PAGED_ROWS);
    const page = async (offset: number) => {
      const spent = await connection.spend(() => connection.call('browser_read_table', { ref, offset, limit: PAGE }));
      assert.ok(spent.value.includes(`rows ${offset + 1}-`) && spent.value.includes(orderNumber(offset + 1)));
      return spent.milliseconds;
    };
    return { first: await page(0), next: await page(PAGE), later: await page(PAGED_ROWS / 2) };
  });
}

async function onStandIn(trial: Trial): Promise<void> {
  const [standIn, site] = [await startStandIn({ mode: 8 }), await startSite(MARKUP_COUNTER)];
  const takeScript = () =>
    standIn.commands
      .splice(0)
      .map(({ body }) => String(body.script ?? '').length)
      .reduce((sum, length) => sum + (length > PLAIN_SCRIPT ? length : 0), 0);
  const work = async (agent: Agent) => {
    await openGrid(agent, site, 1000);
    await standIn.byHand('markupRead = 0');
    await agent.snapshot();
    const markup = Number(await standIn.byHand('return markupRead'));
    takeScript();
    const items = await agent.see(await agent.open(site.url('form')), PLAIN_BUTTON);
    const page = takeScript();
    await agent.click(textRef(items, PLAIN_BUTTON));
    confirmClick(await site.clicks(), 'check');
    return { markup, page, input: takeScript() };
  };
  const launch = launchOurs('--engine', 'ie', '--webdriver-url', standIn.url);
  await trial.record('ie', () => trial.withAgent(work, { launch }));
  await standIn.close();
  site.close();
}

async function reading(trial: Trial): Promise<void> {
  if (trial.id !== 'ours') return;
  await paging(trial);
  await onStandIn(trial);
}

export const READING = { exports, reading };

/** Empty if neither measure has run. */
export function readingTable(figures: Figures = {}): string {
  const count = (rows: number) => rows.toLocaleString('en-US');
  const titles = [
    ...EXPORTS.flatMap(({ rows, kind }) => [
      [`${count(rows)} rows to ${kind}, ms`, `${kind} of ${rows}.ms`],
      [`${count(rows)} rows to ${kind}: the server's highest memory, MB`, `${kind} of ${rows}.megabytes`],
    ]),
    [`First ${PAGE} of ${count(PAGED_ROWS)} rows, ms`, 'paging.first'],
    [`The next ${PAGE} of them, ms`, 'paging.next'],
    [`Then ${PAGE} from the middle, ms`, 'paging.later'],
    ['Script sent to a new page, characters', 'ie.page'],
    ['Script sent with its first click, characters', 'ie.input'],
    ['Markup read for a look at 1,000 unchanged rows on the stand-in, characters', 'ie.markup'],
  ] as [string, string][];
  const lines = titles.flatMap(([title, key]) => {
    const figure = figures[key] ?? figures[key.split('.')[0]!];
    return figure === undefined ? [] : [[title, cellOf(figure)]];
  });
  return lines.length > 0 ? markdownTable([['Reading', 'ie-mode-mcp'], ...lines]) : '';
}
