// The records that the grids show, and the questions that a clerk asks of any grid.
import assert from 'node:assert/strict';
import type { Arguments } from '../../../src/selftest/caller.ts';
import type { Agent } from './agent.ts';

const ITEMS = ['Anchor', 'Bolt', 'Clamp', 'Dowel', 'Eyelet', 'Flange', 'Gasket'];

/** As a script's array, sorted by shelf. */
export const parts = (count: number) =>
  JSON.stringify(
    Array.from({ length: count }, (_, at) => ({
      id: at + 1,
      no: `P-${100 + at}`,
      item: ITEMS[at % ITEMS.length],
      qty: (at * 7) % 40,
      shelf: at < 2 ? 'East' : at < 3 ? 'North' : 'South',
      ok: at % 3 !== 1,
    })),
  );

/** A job's name, hours and level, in the order in which a tree shows them. */
export const JOBS = [
  ['Fit-out', 9, 1],
  ['Wiring', 4, 2],
  ['Sockets', 1, 3],
  ['Painting', 5, 2],
  ['Handover', 2, 1],
] as const;

export const NESTED_JOBS = JSON.stringify([
  {
    id: 1,
    text: 'Fit-out',
    hours: 9,
    expanded: true,
    children: [
      { id: 2, text: 'Wiring', hours: 4, expanded: true, children: [{ id: 3, text: 'Sockets', hours: 1, leaf: true }] },
      { id: 4, text: 'Painting', hours: 5, leaf: true },
    ],
  },
  { id: 5, text: 'Handover', hours: 2, leaf: true },
]);

export const load = (...files: string[]) =>
  files
    .map((file) => (/css$/.test(file) ? `<link rel=stylesheet href="${file}">` : `<script src="${file}"></script>`))
    .join('');

/** An expression for a list's number, item and quantity, as text. */
export const cellsOf = (list: string) => `(function(all){for(var rows=[],i=0;i<all.length;i++)
  rows.push([all[i].no,all[i].item,''+all[i].qty]);return rows})(${list})`;

/** An expression for `each`, which speaks of `one`, over a list. */
export const mapped = (list: string, each: string) =>
  `(function(all){for(var out=[],i=0;i<all.length;i++){var one=all[i];out.push(${each})}return out})(${list})`;

/** Every row of the first table, in these columns. */
export async function columns(agent: Agent, names = ['No', 'Item', 'Qty'], args: Arguments = {}) {
  const { headers, rows } = await agent.table({ limit: 1000, ...args });
  for (const name of names) assert.ok(headers.includes(name), `No column is called ${name}: ${headers}`);
  return rows.map((row) => names.map((name) => row[headers.indexOf(name)]));
}

/** Each record's number with its shelf, which is read from its own row or from a title row above it. */
export async function shelves(agent: Agent) {
  const { rows } = await agent.table();
  let shelf: string | undefined;
  return rows.flatMap((row) => {
    shelf = /East|North|South/.exec(row.join())?.[0] ?? shelf;
    const no = row.find((cell) => /^P-\d+$/.test(cell));
    assert.ok(shelf || !no, `Nothing says where ${no} is.`);
    return no ? [[no, shelf]] : [];
  });
}

export async function ticks(agent: Agent) {
  return (await columns(agent, ['Checked'])).map(([cell]) => {
    assert.ok(/^(|☑|☐|tick\?)$/.test(cell), `What does ${cell} mean?`);
    return /☑|tick/.test(cell);
  });
}

/** What the pattern's group finds in the lines of the page that have a state. */
export async function withState(agent: Agent, state: RegExp, pattern: RegExp) {
  const page = await agent.look();
  const lines = page.split('\n').filter((line) => state.test(line));
  const found = lines.flatMap((line) => pattern.exec(line)?.[1] ?? []);
  assert.ok(found.length > 0, `Nothing is ${state.source} in:\n${page}`);
  return [...new Set(found)];
}

export const selectedParts = (agent: Agent) => withState(agent, /\bselected\b/, /(P-\d+)/);

/** The quantity of one part, by a search. */
export async function quantityOf(agent: Agent, no: string) {
  const answer = await agent.call('browser_find', { query: no, column: 'Qty' });
  const cell = /^ {4}\[e\d+\] \w+ (\d+)/m.exec(answer);
  assert.ok(cell, answer);
  return Number(cell[1]);
}

/** Sets the check box in the row that shows the words. */
export async function tickRow(agent: Agent, words: string, checked: boolean) {
  const page = await agent.look();
  const ref = /\[(e\d+)\] (?:[☐☑]|checkbox)/.exec(page.split('\n').find((line) => line.includes(words)) ?? '')?.[1];
  assert.ok(ref, `The row of ${words} has no box in:\n${page}`);
  await agent.call('browser_set_checked', { ref, checked });
}

export async function openReturns(agent: Agent) {
  await agent.click('Returns');
  return withState(agent, /\bselected\b/, /(Orders|Returns|Notes)/);
}

export async function exportAsText(agent: Agent) {
  await agent.on('File', 'browser_hover');
  await agent.on('Export', 'browser_hover');
  await agent.click('As text');
}

export const MARKS = ['Paid', 'Cancelled', 'Urgent'];

export const tickedMarks = (agent: Agent) => withState(agent, /\bchecked\b|☑/, /(Paid|Cancelled|Urgent)/);

export async function tickUrgent(agent: Agent) {
  await agent.setChecked('Urgent', true);
  return tickedMarks(agent);
}

export async function choosePainting(agent: Agent) {
  await agent.click(/expander Fit-out/);
  await agent.click('Painting');
}

/** Many boxes take their text only as the focus leaves. */
export async function fillAndLeave(agent: Agent, words: string, value: string) {
  await agent.fill(words, value);
  await agent.on(words, 'browser_press_key', { key: 'TAB' });
}

export async function setQuantity(agent: Agent, no: string, value: string) {
  const found = await agent.call('browser_find', { query: no, column: 'Qty' });
  const answer = await agent.call('browser_fill', { ref: /^ {4}\[(e\d+)\]/m.exec(found)?.[1], value });
  const ref = /still open as (e\d+)/.exec(answer)?.[1];
  if (ref) await agent.call('browser_press_key', { ref, key: 'ENTER' });
  // A box that is always there keeps the focus.
  const box = /^filled (e\d+) textbox/.exec(answer)?.[1];
  if (box && !ref) await agent.call('browser_press_key', { ref: box, key: 'TAB' });
}

export const JQUERY = '/jquery/dist/jquery.js';

/** A page for one widget, whose element is `el` to the script. */
export const widgetPage = (files: string[], markup: string, script: string) =>
  `${load(...files)}<div style="width:400px;margin:40px">${markup}</div><script>var el=document.getElementById('g'),picked;${script}</script>`;

export const pluginPage = (files: string[], markup: string, script: string) =>
  widgetPage([JQUERY, ...files], markup, script);

export const REACT = { react: '16.14.0', 'react-dom': '16.14.0' };

/** The element is drawn again whenever the library hands a new `value` to `set`. `R` is the library. */
export const reactPages =
  (library: string, ...files: string[]) =>
  (element: string, value = 'null', count = 5) =>
    `<body>${load('/react/umd/react.production.min.js', '/react-dom/umd/react-dom.production.min.js', ...files)}
  <div id=g style="width:600px;margin:20px"></div>
  <script>var h=React.createElement,R=${library},all=${parts(count)},value=${value};
  function set(next){value=next;ReactDOM.render(${element},document.getElementById('g'))}set(value)</script>`;

/** Each name as the value and the label of an option. */
export const optionsOf = (names: string[]) => JSON.stringify(names.map((name) => ({ label: name, value: name })));

/** A tree whose nodes have their name under each of the keys. */
export function jobsWith(...keys: string[]) {
  const node = (name: string, children?: object[]) => ({
    ...Object.fromEntries(keys.map((key) => [key, name])),
    children,
  });
  return JSON.stringify([node('Fit-out', [node('Wiring'), node('Painting')]), node('Handover')]);
}
