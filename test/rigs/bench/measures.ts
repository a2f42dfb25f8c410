// The measures that are taken of every server. Each throws unless the page or the site bears it out.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent, Mode } from './agents.ts';
import type { Item } from './items.ts';
import { confirmClick, confirmCsv, confirmHeard, confirmSaved, countNamed, fieldRef, findClickables } from './judge.ts';
import { rowBox, shows, textRef } from './judge.ts';
import { FIELDS, gridCells, MENU, NOTICE, orderNumber, PLAIN_BUTTON } from './pages.ts';
import { launchOurs } from './servers.ts';
import type { Trial } from './trial.ts';

// Lets the browser finish painting, which would otherwise be charged to the next call.
const REST_MS = 200;
const IDLE_MS = 1000;

async function load({ bench }: Trial, agent: Agent, path: string, ...words: string[]): Promise<Item[]> {
  const items = await agent.see(await agent.open(bench.site.url(path)), ...words);
  await sleep(REST_MS);
  return items;
}

async function controls(trial: Trial) {
  await trial.record('fields', () =>
    trial.withAgent(async (agent) => ({ named: countNamed(await load(trial, agent, 'form', '保存'), FIELDS) })),
  );
  await trial.record('clickables', () =>
    trial.withAgent(async (agent) => {
      const found = findClickables(await load(trial, agent, 'frameset', NOTICE));
      for (const { id, ref } of found) {
        await agent.click(ref);
        confirmClick(await trial.bench.site.clicks(), id);
      }
      return { found: found.length };
    }),
  );
}

/** Each run loads the page anew, so that nothing is gained by keeping the last snapshot of an old page. */
function view(trial: Trial, name: string, path: string, words: string[]) {
  return trial.sample(name, async (agent) => {
    const loading = await agent.connection.spend(() => load(trial, agent, path, ...words));
    const { value, milliseconds } = await agent.connection.spend(() => agent.snapshot());
    const items = agent.read(value);
    for (const word of words) assert.ok(shows(items, word), `the snapshot lacks ${word}`);
    return { tokens: trial.tokens([value]), ms: milliseconds, loadMs: loading.milliseconds };
  });
}

async function small(trial: Trial) {
  await view(trial, 'frameset', 'frameset', ['当前用户', ...MENU.map(({ text }) => text), NOTICE]);
  await view(trial, 'form', 'form', [...FIELDS.map(({ caption }) => caption), '保存']);
}

function gridView(rows: number) {
  return (trial: Trial) => view(trial, `grid${rows}`, `grid?rows=${rows}`, [...gridCells(1), `共 ${rows} 条`]);
}

function find(trial: Trial) {
  return trial.sample('find', async (agent) => {
    const key = orderNumber(777);
    await load(trial, agent, 'grid?rows=1000', orderNumber(1));
    const { value, milliseconds, texts } = await agent.connection.spend(() => agent.find(key));
    assert.ok(rowBox(agent.read(value), key).ref, "the answer lacks the row's check box");
    return { ms: milliseconds, tokens: trial.tokens(texts) };
  });
}

async function csv(trial: Trial) {
  if (trial.id !== 'ours') return;
  let files = 0;
  for (const rows of [1000, 10_000]) {
    await trial.sample(`csv${rows}`, async (agent) => {
      const { connection } = agent;
      const items = await load(trial, agent, `grid?rows=${rows}`, orderNumber(1));
      const args = { ref: items.find(({ role }) => role === 'table')?.ref, limit: 1, save_as: `${++files}.csv` };
      const { milliseconds } = await connection.spend(() => connection.call('browser_read_table', args));
      confirmCsv(await readFile(join(connection.home, args.save_as), 'utf8'), rows);
      return { ms: milliseconds };
    });
  }
}

/** From the click until the agent has read `words`, by the click's own answer or by a further look. */
async function timeClick(trial: Trial, agent: Agent, ref: string, id: string, words: string) {
  const spent = await agent.connection.spend(async () => agent.see(await agent.click(ref, [words]), words));
  confirmClick(await trial.bench.site.clicks(), id);
  return { items: spent.value, figures: { ms: spent.milliseconds, tokens: trial.tokens(spent.texts) } };
}

async function click(trial: Trial) {
  await trial.sample('button', async (agent) => {
    const ref = textRef(await load(trial, agent, 'form', PLAIN_BUTTON), PLAIN_BUTTON);
    return (await timeClick(trial, agent, ref, 'check', '第 1 次检查完毕')).figures;
  });
  await trial.sample('cell', async (agent) => {
    const { id, text } = MENU[0]!;
    const ref = textRef(await load(trial, agent, 'frameset', text, NOTICE), text);
    return (await timeClick(trial, agent, ref, id, `${text}首页`)).figures;
  });
}

function tick(trial: Trial) {
  return trial.sample('tick', async (agent) => {
    const key = orderNumber(7);
    const { ref } = rowBox(await load(trial, agent, 'grid?rows=1000', key), key);
    const { items, figures } = await timeClick(trial, agent, ref, key, key);
    assert.ok(rowBox(items, key).checked, 'no answer shows the tick');
    return figures;
  });
}

function fillForm(trial: Trial, name: string, mode?: Mode) {
  return trial.sample(name, async (agent) => {
    const items = await load(trial, agent, 'form?listens', '保存');
    const entries = FIELDS.map((field) => ({ ...field, ref: fieldRef(items, field.caption) }));
    const { milliseconds, texts } = await agent.connection.spend(() => agent.fill(entries, mode));
    await agent.click(textRef(items, '保存'));
    const saves = await trial.bench.site.saves();
    confirmSaved(saves, FIELDS);
    if (trial.id === 'ours' && mode !== 'dom') confirmHeard(saves, FIELDS);
    return { ms: milliseconds, tokens: trial.tokens(texts) };
  });
}

async function fill(trial: Trial) {
  await fillForm(trial, 'fill');
  if (trial.id !== 'ours') return;
  await fillForm(trial, 'typed', 'native');
  await fillForm(trial, 'scripted', 'dom');
}

function start(trial: Trial) {
  const run = async ({ connection }: Agent) => {
    await connection.client.listTools();
    await sleep(IDLE_MS);
    return { ms: connection.startMilliseconds, megabytes: await connection.residentMegabytes() };
  };
  return trial.record('start', () => trial.repeat(() => trial.withAgent(run)));
}

async function tools(trial: Trial) {
  const list = async ({ connection }: Agent) => {
    const { tools } = await connection.client.listTools();
    trial.bench.log(`> tools/list\n${JSON.stringify(tools)}`);
    return { tokens: trial.tokens([JSON.stringify(tools)]) };
  };
  await trial.record('tools', () => trial.withAgent(list));
  if (trial.id === 'ours')
    await trial.record('core', () => trial.withAgent(list, { launch: launchOurs('--tools', 'core') }));
}

export const MEASURES = {
  controls,
  small,
  grid: gridView(1000),
  large: gridView(10_000),
  find,
  csv,
  click,
  tick,
  fill,
  start,
  tools,
};
