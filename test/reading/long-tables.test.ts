// A table that is longer than one window of rows. With white space after each row, a window has 300 of them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import type { Site } from '../../src/selftest/site.ts';
import { linesIn, sharedReader } from './support.ts';

const ROWS = 650;
const each = <Item>(item: (row: number) => Item) => Array.from({ length: ROWS }, (_, row) => item(row));
const table = (row: (row: number) => string, end = '') =>
  `<table id=t><tr><th>No<th>Item</tr>\n${each((at) => `${row(at)}</tr>\n`).join('')}${end}</table>`;
const plain = (row: number) => `<tr><td>N${row}<td>Bolt`;
const PLAIN = ['No,Item', ...each((row) => `N${row},Bolt`)];

/** Runs the script whenever the page agent measures that row, as it does for each row that it captures. */
const onReading = (row: number, script: string) => `<script>var t=document.getElementById('t'),times=0;
  t.rows[${row}].getBoundingClientRect=function(){times++;${script};return Element.prototype.getBoundingClientRect.call(this)}</script>`;

let files = 0;
async function exported({ caller, site }: { caller: Caller; site: Site }, markup: string, args = {}) {
  const ref = refIn(await caller.call('browser_navigate', { url: site.page(markup) }), 'table');
  const save_as = `long-${process.pid}-${++files}.csv`;
  const answer = await caller.call('browser_read_table', { ref, limit: 1, save_as, ...args });
  const lines = readFileSync(/^saved: (.*)/m.exec(answer)![1], 'utf8').trim();
  return { lines: lines.split('\r\n'), partial: /^partial: (.*)/m.exec(answer)?.[1] };
}

const reader = sharedReader();

test.each([
  [
    'cells that are merged across the ends of windows',
    table((row) => `<tr><td>N${row}${row % 7 ? '' : `<td rowspan=7>G${row}`}`),
    ['No,Item', ...each((row) => `N${row},G${row - (row % 7)}`)],
  ],
  [
    'hidden rows that fill a window',
    table((row) => (row >= 120 && row < 630 ? '<tr style="display:none"><td>x<td>y' : plain(row))),
    PLAIN.filter((_, line) => line <= 120 || line > 630),
  ],
  [
    'groups, the first of which begins late',
    table((row) => (row === 400 ? '<tr><td colspan=2><b>Late</b>' : plain(row))),
    ['No,Item,(group)', ...each((row) => `N${row},Bolt,${row > 400 ? 'Late' : ''}`).toSpliced(400, 1)],
  ],
  ['a footer', table(plain, '<tfoot><tr><td>Total<td>650'), [...PLAIN, 'Total,650']],
  [
    'a long table in a late row',
    table((row) => plain(row) + (row === 500 ? `<table>${'<tr><td>s'.repeat(110)}</table>` : '')),
    PLAIN.with(501, expect.stringMatching(/^N500,Bolt(\W+s){110}$/)),
  ],
  ['a clock in a cell', table(plain) + onReading(400, `t.rows[1].title='10:00:'+(10+times)`), PLAIN],
  [
    'a row that goes while it is read',
    table(plain) + onReading(400, 'if(times==1)t.deleteRow(1)'),
    PLAIN.toSpliced(1, 1),
  ],
])('a long table with %s is saved whole', async (_, markup, lines) => {
  expect(await exported(reader, markup)).toEqual({ lines, partial: undefined });
});

test('a table that keeps changing is not called whole', async () => {
  const { partial } = await exported(reader, table(plain) + onReading(400, `t.rows[1].cells[1].innerHTML='v'+times`));
  expect(partial).toContain('kept changing');
});

test('a pager in the last row of a long table is followed', async () => {
  const pager = `<tr><td colspan=2><a href="${reader.site.page(table((row) => `<tr><td>M${row}<td>Nut`))}">下一页</a>`;
  expect(await exported(reader, table(plain, pager), { pages: 2 })).toEqual({
    lines: [...PLAIN, ...each((row) => `M${row},Nut`)],
    partial: undefined,
  });
});

test('a later part is read without the other rows, and never from before a change', async () => {
  const buttons = `<button onclick="t.rows[501].cells[1].firstChild.value='Nut'">Type</button>
    <button onclick="t.deleteRow(1)">Remove</button><button onclick="this.innerHTML='Read '+times">Count</button>`;
  const field = (row: number) => (row === 500 ? '<tr><td>N500<td><input value=Bolt>' : plain(row));
  const page = await reader.open(buttons + table(field) + onReading(200, ''));
  const read = async (offset: number) => {
    const answer = await reader.caller.call('browser_read_table', { ref: refIn(page, 'table'), offset, limit: 2 });
    return [...linesIn(answer).slice(-2), /total_rows: \S+/.exec(answer)![0]];
  };
  await read(0);
  expect(await read(499)).toEqual(['N499 | Bolt', 'N500 | Bolt', 'total_rows: 650']);
  expect(await read(648)).toEqual(['N648 | Bolt', 'N649 | Bolt', 'total_rows: 650']);
  expect(await reader.click(page, 'button Count')).toContain('Read 1');
  await read(0);
  await reader.click(page, 'button Type');
  expect(await read(499)).toEqual(['N499 | Bolt', 'N500 | Nut', 'total_rows: 650']);
  await reader.click(page, 'button Remove');
  expect(await read(10)).toEqual(['N11 | Bolt', 'N12 | Bolt', 'total_rows: 649']);
});

test('a part of a very long table costs only its own rows, and the last part has the exact total', async () => {
  const record = (at: number) =>
    `<tr><td>N${at}<td>Bolt</tr>\n${at % 100 === 50 ? `<tr><td colspan=2><b>G${at}</b></tr>\n` : ''}`;
  const rows = Array.from({ length: 2000 }, (_, at) => record(at)).join('');
  const count = `<button onclick="this.innerHTML='Read '+times">Count</button>`;
  const open = (row: number) =>
    reader.open(`${count}<table id=t><tr><th>No<th>Item</tr>\n${rows}</table>${onReading(row, '')}`);
  const read = async (page: string, offset: number) => {
    const answer = await reader.caller.call('browser_read_table', { ref: refIn(page, 'table'), offset, limit: 200 });
    expect(answer).not.toContain('partial:');
    const records = linesIn(answer).slice(1);
    expect(records.map((line) => line.split(' ')[0])).toEqual(
      Array.from({ length: 200 }, (_, at) => `N${offset + at}`),
    );
    return [records[0], /total_rows: .*/.exec(answer)![0]];
  };
  const unread = await open(700);
  expect((await read(unread, 0))[1]).toBe('total_rows: about 2020  next_offset: 200');
  expect(await reader.click(unread, 'button Count')).toContain('Read 0');

  const page = await open(100);
  await read(page, 0);
  expect(await read(page, 200)).toEqual(['N200 | Bolt | G150', 'total_rows: about 2020  next_offset: 400']);
  expect(await read(page, 1800)).toEqual(['N1800 | Bolt | G1750', 'total_rows: 2000']);
  expect(await reader.click(page, 'button Count')).toContain('Read 1');
});
