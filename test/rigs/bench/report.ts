// The targets, and the table that sets the figures against them.

const TITLES = {
  ours: 'ie-mode-mcp',
  playwright: 'Playwright',
  tuned: 'Playwright, tuned',
  devtools: 'DevTools',
};
export type ServerId = keyof typeof TITLES;

/** Numbers by `name.key`, and failures by `name`. */
export type Figures = Record<string, number | { failure: string }>;
export type Results = Partial<Record<ServerId, Figures>>;

interface Target {
  words: string;
  /** Undefined when a figure that it depends on is missing. */
  bound(results: Results, key: string): number | undefined;
  atLeast?: boolean;
}

export interface Row {
  title: string;
  key: string;
  target?: Target;
}

const PEERS: ServerId[] = ['playwright', 'tuned', 'devtools'];
const MAX_FAILURE = 200;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

const format = (value: number) => Math.round(value).toLocaleString('en-US');
const figureOf = (results: Results, id: ServerId, key: string) =>
  results[id]?.[key] ?? results[id]?.[key.split('.')[0]!];

function share(factor: number, figures: (Figures[string] | undefined)[]): number | undefined {
  const numbers = figures.filter((figure) => typeof figure === 'number');
  return numbers.length > 0 ? factor * Math.min(...numbers) : undefined;
}

const all = (count: number): Target => ({ words: 'all', bound: () => count, atLeast: true });
const atMost = (limit: number): Target => ({ words: '', bound: () => limit });

const ofPlaywright = (words: string, factor: number): Target => ({
  words: `${words} of Playwright`,
  bound: (results, key) => share(factor, [figureOf(results, 'playwright', key)]),
});

/** A share of Playwright's figure, and no more than the tuned one's. */
const ofBothPlaywrights = (factor: number): Target => ({
  words: `${factor} of Playwright, and the tuned one`,
  bound: (results, key) => {
    const [usual, tuned] = [figureOf(results, 'playwright', key), figureOf(results, 'tuned', key)];
    return typeof usual === 'number' && typeof tuned === 'number' ? Math.min(factor * usual, tuned) : undefined;
  },
});

const ofOurs = (factor: number, key: string): Target => ({
  words: `${factor} × 1,000 rows`,
  bound: (results) => share(factor, [figureOf(results, 'ours', key)]),
});

/** The best is known only when every peer has run. `others` are further figures that a peer may win by. */
const ofBestPeer = (words: string, factor: number, ...others: string[]): Target => ({
  words: `${words}the best peer`,
  bound: (results, key) =>
    PEERS.every((id) => results[id])
      ? share(
          factor,
          PEERS.flatMap((id) => [key, ...others].map((one) => figureOf(results, id, one))),
        )
      : undefined,
});

const row = (title: string, key: string, target?: Target): Row => ({ title, key, target });

export const ROWS = [
  row('Fields named, of 30', 'fields.named', all(30)),
  row('Clickable cells and images found, of 10', 'clickables.found', all(10)),
  row('Frameset: tokens', 'frameset.tokens', atMost(200)),
  row('Form: tokens', 'form.tokens', atMost(350)),
  row('1,000 rows: tokens of the first view', 'grid1000.tokens', atMost(1500)),
  row('10,000 rows: tokens of the first view', 'grid10000.tokens'),
  row('Frameset: snapshot, ms', 'frameset.ms', ofBestPeer('', 1)),
  row('Form: snapshot, ms', 'form.ms', ofBestPeer('', 1)),
  row('1,000 rows: snapshot, ms', 'grid1000.ms', ofPlaywright('1/20', 1 / 20)),
  row('10,000 rows: snapshot, ms', 'grid10000.ms', ofOurs(2, 'grid1000.ms')),
  row('1,000 rows: load and first view, ms', 'grid1000.loadMs'),
  row('10,000 rows: load and first view, ms', 'grid10000.loadMs'),
  row('Find one row of 1,000, ms', 'find.ms'),
  row('Find one row of 1,000: tokens', 'find.tokens'),
  row('1,000 rows to CSV, ms', 'csv1000.ms'),
  row('10,000 rows to CSV, ms', 'csv10000.ms', ofOurs(12, 'csv1000.ms')),
  row('Click a button and see the change, ms', 'button.ms', ofBothPlaywrights(0.3)),
  row('Click a cell that loads a frame, ms', 'cell.ms', ofBothPlaywrights(0.3)),
  row('Tick a box among 1,000 rows, ms', 'tick.ms', ofPlaywright('1/2', 1 / 2)),
  row('Click among 500 links: processor ms', 'links500.ms'),
  row('Click among 5,000 links: processor ms', 'links5000.ms', {
    words: '12 × 500 links',
    bound: (results) => share(12, [figureOf(results, 'ours', 'links500.ms')]),
  }),
  row('Click a button and see the change: tokens', 'button.tokens'),
  row('Click a cell that loads a frame: tokens', 'cell.tokens'),
  row('Fill 30 fields, ms', 'fill.ms', ofPlaywright('1/2', 1 / 2)),
  row('Fill 30 fields with `mode: "native"`, ms', 'typed.ms'),
  row('Fill 30 fields with `mode: "dom"`, ms', 'scripted.ms'),
  row('Fill 30 fields: tokens', 'fill.tokens'),
  row('Whole task, reading each page: tokens', 'task.tokens', ofBestPeer('1/5 of ', 1 / 5)),
  row('Whole task, knowing the words: tokens', 'search.tokens', ofBestPeer('1/5 of ', 1 / 5, 'task.tokens')),
  row('Whole task: calls', 'task.calls'),
  row("Whole task with the browser's launch, ms", 'task.ms', ofBestPeer('', 1)),
  row('A Selenium script for the same job: rows a minute', 'selenium.rate'),
  row('A batch with 1 worker: rows a minute', 'workers1.rate'),
  row('A batch with 4 workers: rows a minute', 'workers4.rate', {
    words: '3 × 1 worker',
    bound: (results) => share(3, [figureOf(results, 'ours', 'workers1.rate')]),
    atLeast: true,
  }),
  row('Check a CSV file of 100,000 rows, ms', 'checkCsv.ms'),
  row('Check a workbook of 100,000 rows, ms', 'checkXlsx.ms'),
  row('Check 100,000 blank lines, ms', 'checkBlank.ms', {
    words: 'real rows',
    bound: (results) => share(1, [figureOf(results, 'ours', 'checkCsv.ms')]),
  }),
  row('Refuse a CSV file of 500,001 rows, ms', 'refuseCsv.ms', atMost(2000)),
  row('Refuse a workbook of 500,001 rows, ms', 'refuseXlsx.ms', atMost(2000)),
  row('Cold start, ms', 'start.ms', ofPlaywright('1/2', 1 / 2)),
  row('Idle memory, MB', 'start.megabytes', ofPlaywright('80%', 0.8)),
  row('`tools/list`: tokens', 'tools.tokens', atMost(6000)),
  row('`tools/list` with `--tools core`: tokens', 'core.tokens', atMost(2500)),
];

export function verdictOf({ key, target }: Row, results: Results): 'met' | 'missed' | 'not judged' | '' {
  if (!target) return '';
  const [ours, bound] = [figureOf(results, 'ours', key), target.bound(results, key)];
  if (typeof ours === 'object') return 'missed';
  if (ours === undefined || bound === undefined) return 'not judged';
  return (target.atLeast ? ours >= bound : ours <= bound) ? 'met' : 'missed';
}

function targetText({ key, target }: Row, results: Results): string {
  if (!target || target.atLeast) return target?.words ?? '';
  const bound = target.bound(results, key);
  if (bound === undefined) return target.words;
  return `≤ ${format(bound)}${target.words && ` (${target.words})`}`;
}

export function cellOf(figure: Figures[string] | undefined): string {
  if (typeof figure === 'object') return /time(d )?out/i.test(figure.failure) ? 'timed out' : 'failed';
  return figure === undefined ? '' : format(figure);
}

/** Padded as Prettier would. */
export function markdownTable(rows: string[][]): string {
  const widths = rows[0]!.map((_, column) => Math.max(3, ...rows.map((cells) => cells[column]!.length)));
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`;
  return [rows[0]!, widths.map((width) => '-'.repeat(width)), ...rows.slice(1)].map(line).join('\n');
}

export function comparison(results: Results): string {
  const ids = Object.keys(results) as ServerId[];
  const lines = ROWS.filter(({ key }) => ids.some((id) => figureOf(results, id, key) !== undefined)).map((one) => [
    one.title,
    ...ids.map((id) => cellOf(figureOf(results, id, one.key))),
    targetText(one, results),
    verdictOf(one, results).replace('missed', '**missed**'),
  ]);
  return lines.length > 0
    ? markdownTable([['Measure', ...ids.map((id) => TITLES[id]), 'Target', 'Result'], ...lines])
    : '';
}

export function failures(results: Results): string {
  const lines = Object.entries(results).flatMap(([id, figures]) =>
    Object.entries(figures).flatMap(([name, figure]) => {
      if (typeof figure === 'number') return [];
      return `- ${TITLES[id as ServerId]}, \`${name}\`: ${figure.failure.split('\n')[0]!.slice(0, MAX_FAILURE)}`;
    }),
  );
  return lines.join('\n');
}
