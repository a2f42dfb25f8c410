// Five office jobs on a real ERP. Each is taught through MCP, run from the file as it was saved, and judged by SQL.
import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import { valueAfter, writeFile } from '../flows/support.ts';
import { connect, scratch } from '../support/server.ts';
import { CLERK, startSqlLedger } from './support/sql-ledger.ts';

const LIMIT = 900_000;
const folder = scratch();
let ledger: Awaited<ReturnType<typeof startSqlLedger>>;
let caller: Caller;
/** All that the agent has been told, in which the newest ref of a control is the last. */
let told = '';

const range = (count: number) => Array.from({ length: count }, (_, at) => at);
const csv = (path: string): Record<string, string>[] => parse(readFileSync(path), { columns: true, bom: true });
const act = async (tool: string, args = {}) => void (told += `\n${await caller.call(`browser_${tool}`, args)}`);
const fill = (words: string, value: string) => act('fill', { ref: refIn(told, words), value });

function lastRef(pattern: RegExp) {
  expect(told).toMatch(pattern);
  return [...told.matchAll(new RegExp(pattern, 'g'))].at(-1)![1];
}

/** Each page is read whole, since only its changes are told. */
async function click(...controls: string[]) {
  for (const words of controls) {
    await act('click', { ref: lastRef(new RegExp(String.raw`\[(e\d+)\] ${words}(?=\n|$| \|)`)) });
    if (!told.endsWith('changed.') && /^button (Update|Continue|Save)/.test(words))
      await act('snapshot', { include_values: true });
  }
}

async function logIn() {
  told = '';
  await act('start', { url: ledger.url });
  await fill('textbox Name', CLERK.user);
  await fill('password Password', CLERK.password);
  await click('button Login');
}

/** Each menu has a Reports of its own, which is new when the menu opens. */
async function searchCustomer(number: string) {
  await click('button Customers', 'button Reports', 'link Search');
  await fill('textbox Customer Number', number);
  await click('button Continue');
}

async function run(flow: string, ...lines: string[]) {
  const data = lines.length > 0 ? { data: writeFile(folder, `${flow}.csv`, ...lines) } : {};
  const answers = [await caller.call('browser_run_flow', { flow, ...data, seconds: 150 })];
  // On a slow machine a call's time ends before the rows do.
  while (/The time of this call is used/.test(answers.at(-1)!) && answers.length < 8)
    answers.push(await caller.call('browser_run_flow', { flow, ...data, seconds: 150 }));
  const rows = csv(valueAfter(answers.at(-1)!, 'results'));
  // What an earlier call has done is skipped by the later ones.
  const undone = rows.filter(({ status }) => !/^(done|skipped)$/.test(status));
  return { rows, undone, answer: answers.join('\n') };
}

function addCustomers(...customers: [number: string, name: string, phone: string][]) {
  for (const [number, name, phone] of customers)
    ledger.sql(`with added as (insert into customer (customernumber, name, phone, curr, startdate)
        values ('${number}', '${name}', '${phone}', 'USD', '2020-01-01') returning id),
      placed as (insert into address (trans_id, city) select id, 'Town ${number.slice(2)}a' from added)
      insert into contact (trans_id, phone, typeofcontact) select id, '${phone}', 'company' from added`);
}

beforeAll(async () => {
  ledger = await startSqlLedger();
  const account = (link: string) => `(select min(id) from chart where link like '%IC_${link}%')`;
  ledger.sql(`insert into defaults values ('sonumber', '7000');
    insert into parts (partnumber, description, unit, sellprice, income_accno_id, expense_accno_id)
    select 'P-' || n, 'Part ' || n, 'ea', n - 99, ${account('income')}, ${account('expense')} from generate_series(101, 106) n`);
  addCustomers(
    ...range(20).map((n): [string, string, string] => [
      `K-${500 + n}`,
      `Firm ${'ABCDEFGHIJKLMNOPQRST'[n]}`,
      `555-0${500 + n}`,
    ]),
  );
  addCustomers(
    ['T-700', 'Twin One', '555-0701'],
    ['T-700', 'Twin Two', '555-0702'],
    ['L-9001', 'Long Key', '555-9001'],
  );
  caller = await connect(['--files-from', folder], {
    env: { IE_MODE_SECRET_PASSWORD: CLERK.password },
    times: { flowTarget: 3000, proofAfterComplaint: 1500 },
  });
});
afterEach(() => caller.call('browser_close'));
afterAll(async () => {
  await caller?.close();
  await ledger?.close();
});

test('customers are added once each, and a refused one can be mended', { timeout: LIMIT }, async () => {
  await logIn();
  await click('button Customers', 'link Add Customer');
  const parameters = { number: 'N-100', name: 'Alder Works', phone: '555-0100' };
  const fields = ['textbox Customer Number', 'textbox Customer required', 'textbox Phone'];
  await act('fill_many', {
    fields: Object.values(parameters).map((value, at) => ({ ref: refIn(told, fields[at]), value })),
  });
  await click('button Save');
  await act('save_flow', { name: 'customers', parameters, key: ['number'], reject_text: ['Error!'] });

  const names = range(20).map((n) => (n === 4 ? '' : n === 7 ? 'Error! and Sons' : `O'Hara & Co ${n}`));
  const sheet = () => ['number,name,phone', ...names.map((name, n) => `N-${200 + n},${name},555-0${200 + n}`)];
  const stored = () =>
    ledger.sql(
      "select customernumber || ',' || name || ',' || phone from customer where customernumber like 'N-2%' order by 1",
    );
  const { undone } = await run('customers', ...sheet());
  expect(undone).toMatchObject([
    { number: 'N-204', status: 'failed', message: expect.stringContaining('Name missing!') },
  ]);
  expect(stored()).toEqual(sheet().slice(1).toSpliced(4, 1));

  names[4] = 'Mended Ltd';
  expect((await run('customers', ...sheet())).undone).toEqual([]);
  expect(stored()).toEqual(sheet().slice(1));
});

test('orders of one to four lines are entered whole, and their numbers come back', { timeout: LIMIT }, async () => {
  await logIn();
  await click('button Order Entry', 'link Sales Order');
  await act('select', { ref: refIn(told, 'select Customer required'), label: 'Firm B' });
  await act('snapshot', { include_values: true });
  await fill('textbox PO Number', 'PO-EX');
  const lines = [
    { part: 'P-101', qty: '11' },
    { part: 'P-102', qty: '22' },
  ];
  for (const { part, qty } of lines) {
    const [, number, , , quantity] = [...told.matchAll(/^ +\[e\d+\] textbox = "\d" .*$/gm)].at(-1)![0].match(/e\d+/g)!;
    await act('fill_many', {
      fields: [
        { ref: number, value: part },
        { ref: quantity, value: qty },
      ],
    });
    await click('button Update');
  }
  await click('button New Number', 'button Save');
  const parameters = { po: 'PO-EX', customer: 'Firm B' };
  const draft = { name: 'orders', parameters, key: ['po'], lines, outputs: { number: '7001' } };
  await act('save_flow', draft);
  const save = Number(lastRef(/(\d+) click button Save/));
  await act('save_flow', { ...draft, saves: [save] });

  const orders = [1, 4, 2, 3, 1, 2, 3, 4, 1].map((count, n) =>
    range(count).map((line) => [
      `PO-${n}x`,
      `Firm ${'ABCDEFGHI'[n]}`,
      `P-${101 + ((n + line) % 6)}`,
      `${n + line + 1}`,
    ]),
  );
  orders[2][1][2] = 'P-999';
  orders[4][0][1] = 'Nobody Inc';
  orders[6][1][3] = 'many';
  const { rows, undone, answer } = await run('orders', 'po,customer,part,qty', ...orders.flat().map(String));
  expect(answer).toMatch(/note: .*Nobody Inc/);
  expect([...new Set(undone.map(({ po, status }) => `${po} ${status}`))]).toEqual([
    'PO-2x failed',
    'PO-4x failed',
    'PO-6x failed',
  ]);
  const stored = ledger.sql(`select concat_ws(',', oe.ponumber, c.name, p.partnumber, i.qty, oe.ordnumber) from oe
    join customer c on c.id = oe.customer_id join orderitems i on i.trans_id = oe.id join parts p on p.id = i.parts_id
    where oe.ponumber like 'PO-_x' order by oe.id, i.id`);
  const good = rows.filter((row) => !undone.includes(row));
  expect(good).toHaveLength(15);
  expect(stored).toEqual(good.map(({ po, customer, part, qty, number }) => [po, customer, part, qty, number].join()));
});

test('customers are looked up, and one that is not found gets nothing', { timeout: LIMIT }, async () => {
  await logIn();
  await searchCustomer('K-500');
  await click('Firm A');
  const outputs = { name: 'Firm A', city: 'Town 500a' };
  await act('save_flow', { name: 'lookup', parameters: { number: 'K-500' }, outputs, saves: [] });

  // L-900 finds L-9001 alone.
  const numbers = range(17)
    .map((n) => `K-${501 + n}`)
    .toSpliced(3, 0, 'X-404')
    .toSpliced(9, 0, 'L-900')
    .toSpliced(14, 0, 'T-700');
  const { rows, undone } = await run('lookup', 'number', ...numbers);
  expect(undone).toMatchObject(
    ['X-404', 'L-900', 'T-700'].map((number) => ({ number, status: 'failed', name: '', city: '' })),
  );
  expect(
    rows.filter((row) => !undone.includes(row)).map(({ number, name, city }) => [number, name, city].join('|')),
  ).toEqual(
    ledger.sql(`select customernumber, name, city from customer c join address on trans_id = c.id
      where customernumber between 'K-501' and 'K-517' order by 1`),
  );
});

test(
  'customers are updated by key, and a key that is missing or double touches nothing',
  { timeout: LIMIT },
  async () => {
    await logIn();
    await searchCustomer('K-500');
    await click('Firm A');
    const parameters = { number: 'K-500', phone: '020-7946', fax: '020-1111' };
    await act('fill_many', {
      fields: [
        { ref: refIn(told, 'textbox Phone'), value: parameters.phone },
        { ref: refIn(told, 'textbox Fax'), value: parameters.fax },
      ],
    });
    await click('button Save');
    await act('save_flow', { name: 'phones', parameters, key: ['number'], keep_if_empty: ['phone'], saves: [12] });

    const all = () => ledger.sql('select customernumber, name, phone, fax from customer order by id');
    const before = all();
    const changes = range(17).map((n) => [`K-${501 + n}`, n % 4 === 1 ? '' : `030-${1000 + n}`, `040-${1000 + n}`]);
    const bad = ['X-404', 'L-900', 'T-700'];
    const sheet = changes.flatMap((change, n) => [
      String(change),
      ...(n % 6 === 2 ? [`${bad[(n - 2) / 6]},999-9999,999-9999`] : []),
    ]);
    const { undone } = await run('phones', 'number,phone,fax', ...sheet);
    expect(undone).toMatchObject(bad.map((number) => ({ number, status: 'failed' })));
    expect(all()).toEqual(
      before.map((row) => {
        const [number, name, phone] = row.split('|');
        const change = changes.find(([key]) => key === number);
        return change ? [number, name, change[1] || phone, change[2]].join('|') : row;
      }),
    );
  },
);

test("yesterday's report is saved with no data file, as often as wanted", { timeout: LIMIT }, async () => {
  const day = new Date(new Date().setDate(new Date().getDate() - 1));
  const [year, month, date] = [day.getFullYear(), day.getMonth() + 1, day.getDate()].map((part) =>
    String(part).padStart(2, '0'),
  );
  const book = (from: number, to: number, days: number) =>
    ledger.sql(`insert into oe (ordnumber, transdate, customer_id, vendor_id, amount, netamount, curr, exchangerate)
      select 'R-' || n, date '${year}-${month}-${date}' + ${days}, (select min(id) from customer), 0, n, n, 'USD', 1 from generate_series(${from}, ${to}) n`);
  book(101, 103, 0);
  book(301, 305, -1);
  await logIn();
  await click('button Order Entry', 'button Reports', 'link Sales Orders');
  await fill('textbox From (format', `${month}-${date}-${year}`);
  await fill('textbox From To', `${month}-${date}-${year}`);
  await click('button Continue');
  await act('read_table', { ref: lastRef(/\[(e\d+)\] table/), save_as: `orders ${year}-${month}-${date}.csv` });
  const parameters = { day: '{{today-1:MM-dd-yyyy}}', file: '{{today-1:yyyy-MM-dd}}' };
  await act('save_flow', { name: 'report', parameters, saves: [] });

  const paths = new Set<string>();
  for (const from of [104, 115]) {
    book(from, from + 10, 0);
    const { rows } = await run('report');
    expect(rows).toMatchObject([{ status: 'done', files: expect.stringContaining(`orders ${year}-${month}-${date}`) }]);
    paths.add(rows[0].files);
    expect(
      csv(rows[0].files)
        .flatMap((row) => row.Order || [])
        .sort(),
    ).toEqual(ledger.sql(`select ordnumber from oe where transdate = '${year}-${month}-${date}' order by 1`));
  }
  expect(paths.size).toBe(2);
});
