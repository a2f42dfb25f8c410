import fc from 'fast-check';
import iconv from 'iconv-lite';
import crypto from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { atNth } from './batches.ts';
import { batchNamedIn, deskWith, ending, ledgersIn, workbookAt } from './desk.ts';

// The salt is fixed. A cell's hash is short, so under one salt in forty a new row looks like an edited one, and is asked about.
beforeAll(() => {
  const salt = vi.spyOn(crypto, 'randomBytes').mockImplementation((size) => Buffer.alloc(size, 1));
  syncBuiltinESMExports();
  return () => (salt.mockRestore(), syncBuiltinESMExports());
});

const [ANN, BOB, CY, DEE, EVE] = ['Ann,1', 'Bob,2', 'Cy,3', 'Dee,4', 'Eve,5'];
const deskOf = (...rows: string[]) => deskWith('name,count', ...rows);
const flowOf = (name: string, more = {}) => ({
  flow: {
    name,
    parameters: { name: 'x', count: 'x' },
    once: [{ do: 'start', url: 'http://127.0.0.1:1/login' }],
    each_row: [{ do: 'click', target: { role: 'button', name: 'Save' } }],
    ...more,
  },
});

/** Takes out of the desk's ledger what version 1 did not write. */
function asVersion1({ home }) {
  const path = join(
    home,
    'ledgers',
    readdirSync(join(home, 'ledgers')).find((name) => name.endsWith('.jsonl'))!,
  );
  const text = readFileSync(path, 'utf8').replace(/^{"(source|waiting)".*\n|,"sketch":"\w+"/gm, '');
  writeFileSync(path, text.replace('"version":3', '"version":1'));
}

describe('a sent row that was changed', () => {
  test.each([
    ['markDone', [ANN, BOB, CY]],
    ['resend', [ANN, BOB, 'Bob,20', CY]],
  ])('stops the run until %s decides it, once', async (decision, expected) => {
    const desk = deskOf(ANN, BOB, CY);
    await desk.runFor(2);
    desk.write(CY, ANN, 'Bob,20');
    expect(await desk.refusal()).toMatch(/sent from line 3 .* may now be line 4\. .*--mark-done.*--resend/);
    for (let time = 0; time < 2; time++) await desk.run({ [decision]: [4] });
    expect(desk.received.sort()).toEqual(expected);
    expect((await desk.run()).error.code).toBe('BATCH_CLOSED');
  });

  test('is told from the waiting rows when a spreadsheet has respelt them all', async () => {
    const desk = deskWith('name,day', 'Ann,05-Jan-2026', 'Bob,06-Jan-2026', 'Cy,07-Jan-2026');
    await desk.runFor(1);
    desk.write('Ann,5-Jan-26', 'Bob,6-Jan-26', 'Cy,7-Jan-26', 'Dee,8-Jan-26');
    expect(await desk.refusal()).toContain('may now be line 2.');
    expect((await desk.run({ markDone: [2] })).received).toEqual(['Bob,6-Jan-26', 'Cy,7-Jan-26', 'Dee,8-Jan-26']);
  });

  test.each([{}, { newBatch: true }])('is noticed in another code page, with %o', async (more) => {
    const desk = deskOf();
    writeFileSync(join(desk.home, 'rows.csv'), iconv.encode('name,count\n宏远,1\n华东,2\n', 'gbk'));
    expect((await desk.run({ ...more, encoding: 'big5' })).finished).toBe(true);
    expect(await desk.refusal({ ...more, encoding: 'gbk' })).toContain('lines 2,3');
  });

  test('may be decided line by line, and holds back only what is undecided', async () => {
    const desk = deskOf(ANN, BOB, CY);
    await desk.runFor(2);
    desk.write('Ann,10', 'Bob,20', CY, DEE);
    expect(await desk.run({ markDone: [2] })).toMatchObject({ received: [CY], in_doubt: 2 });
    expect(await desk.refusal({ markDone: [2] })).toContain('may now be lines 3,5.');
    expect(await desk.run({ markDone: [3] })).toMatchObject({ received: [DEE], finished: true });
  });

  test('is asked about when it was in doubt, even after it had been out of the file', async () => {
    const desk = deskOf(ANN, BOB);
    await desk.run(ending('in_doubt', 'Bob'));
    desk.write(ANN);
    await desk.run();
    desk.write(ANN, 'Bob,20');
    expect(await desk.refusal()).toContain('may now be line 3.');
  });

  test('is not taken for the failed row that it once was', async () => {
    const desk = deskOf(ANN, BOB);
    await desk.run(ending('failed', 'Ann', 'Bob'));
    desk.write('Ann,10', BOB);
    await desk.run(ending('failed', 'Bob'));
    desk.write(ANN, BOB);
    expect(await desk.refusal()).toContain('may now be line 2.');
  });

  test('is asked about when one of two identical rows has left, and only one was sent', async () => {
    const desk = deskOf(ANN, BOB, ANN);
    await desk.runFor(2);
    desk.write(BOB, ANN);
    expect(await desk.refusal()).toContain('may now be line 3.');
    await desk.run({ resend: [3] }, atNth('started', 1));
    for (let time = 0; time < 2; time++) await desk.run({ resend: [3] });
    expect(desk.received).toEqual([ANN, BOB, ANN]);
  });
});

describe('no question is asked', () => {
  test.each([
    ['mending a failed row', [ANN, 'Bob,20', CY, DEE], ['Bob,20', DEE]],
    ['replacing a failed row', [ANN, EVE, CY, DEE], [EVE, DEE]],
    ['deleting done rows', [BOB, DEE], [BOB, DEE]],
    ['deleting done rows and mending the rest', ['Bob,20', 'Dea,4'], ['Bob,20', 'Dea,4']],
    ['sorting', [DEE, CY, BOB, ANN], [DEE, BOB]],
    ['appending', [ANN, BOB, CY, DEE, EVE, ANN], [BOB, DEE, EVE, ANN]],
  ])('after %s', async (_, rows, received) => {
    const desk = deskOf(ANN, BOB, CY, DEE);
    await desk.runFor(3, ending('failed', 'Bob'));
    desk.write(...rows);
    expect((await desk.run({ dryRun: true })).pending).toBe(received.length);
    expect(await desk.run()).toMatchObject({ received, finished: true });
  });

  test('after appending to a file whose done rows were deleted before the last run', async () => {
    const desk = deskOf(ANN, BOB, ANN);
    await desk.runFor(2);
    desk.write(ANN);
    await desk.run();
    desk.write(ANN, CY);
    await desk.run();
    expect(desk.received).toEqual([ANN, BOB, ANN, CY]);
  });

  test("of next month's file, in which some rows recur", async () => {
    const desk = deskOf(ANN, BOB, CY);
    await desk.run();
    expect((await desk.run({ data: desk.copy('feb.csv', ANN, BOB, DEE) })).received).toEqual([ANN, BOB, DEE]);
    desk.write(ANN, EVE, 'Fay,6');
    expect(await desk.refusal()).toContain('give --new-batch');
    expect((await desk.run({ newBatch: true })).received).toEqual([ANN, EVE, 'Fay,6']);
  });

  test.each([
    ['name', (id: number) => `R${id}`],
    ['name,count,unit,terms', (id: number) => `R${id},${id},EUR,net`],
  ])("of next month's file with the columns %s, in which 12 of 20 rows recur", async (header, rowOf) => {
    const rowsFrom = (first: number) => Array.from({ length: 20 }, (_, at) => rowOf(first + at));
    const desk = deskWith(header, ...rowsFrom(1));
    await desk.run();
    await desk.refusal({ data: desk.copy('edited.csv', ...rowsFrom(1).with(3, rowOf(4).replace('R', 'S'))) });
    expect((await desk.run({ data: desk.copy('feb.csv', ...rowsFrom(9)) })).received).toEqual(rowsFrom(9));
  });

  test('of another job, or another application, with the same file', async () => {
    const desk = deskOf(ANN, BOB);
    await desk.run(flowOf('enter'));
    await desk.run(flowOf('approve', { each_row: [{ do: 'click', target: { role: 'button', name: 'Approve' } }] }));
    await desk.run(flowOf('live', { once: [{ do: 'start', url: 'http://127.0.0.1:2/login' }] }));
    expect(desk.received).toHaveLength(6);
  });
});

describe('a repeated command sends nothing again', () => {
  test.each([{}, { batch: 'May' }])('--new-batch, with %o', async (name) => {
    const desk = deskOf(EVE);
    await desk.run(name);
    const command = { ...name, newBatch: true };
    desk.write(ANN, BOB, CY);
    await desk.run({ ...command, ...ending('in_doubt', 'Cy') });
    desk.write(ANN, BOB);
    await desk.run(command);
    expect(await desk.refusal(command)).toContain('give --batch a name that has not been used');
    desk.write(ANN, 'Bob,20');
    expect(await desk.refusal(command)).toContain('may now be line 3.');
    desk.write(ANN, BOB, DEE);
    await desk.refusal(command);
    desk.write(EVE);
    expect(await desk.refusal(command)).toContain('.old"');
    expect(desk.received).toEqual([EVE, ANN, BOB, CY]);
    for (let time = 0; time < 2; time++) await desk.run({ batch: 'again' });
    expect(desk.received).toEqual([EVE, ANN, BOB, CY, EVE]);
  });

  test('--resend, when the row is in doubt again', async () => {
    const desk = deskOf(ANN, BOB);
    const doubting = ending('in_doubt', 'Bob');
    await desk.run(doubting);
    for (let time = 0; time < 2; time++)
      expect((await desk.run({ ...doubting, resend: [3] })).problems[0].message).toContain('--round 2');
    expect(desk.received).toEqual([ANN, BOB, BOB]);
    for (let time = 0; time < 2; time++) await desk.run({ ...doubting, resend: [3], round: 2 });
    expect(desk.received).toEqual([ANN, BOB, BOB, BOB]);
    expect((await desk.run({ markDone: [3] })).finished).toBe(true);
  });

  test('--resend, of one of two identical rows', async () => {
    const desk = deskOf(ANN, ANN);
    await desk.run(ending('in_doubt', 'Ann'));
    for (let time = 0; time < 2; time++)
      expect((await desk.run({ resend: [2] })).problems).toMatchObject([{ line: 3 }]);
    expect(desk.received).toHaveLength(3);
  });

  test.each(['resend', 'markDone'])('%s, when another row in doubt has moved to its line', async (decision) => {
    const desk = deskOf(ANN, BOB);
    await desk.run(ending('in_doubt', 'Ann', 'Bob'));
    await desk.run({ [decision]: [2] });
    desk.write(BOB);
    expect(await desk.run({ [decision]: [2] })).toMatchObject({ received: [], in_doubt: 1 });
    expect((await desk.run({ [decision]: [2], round: 2 })).finished).toBe(true);
  });

  test('--resend, after a kill, while the rest of the file is still sent', async () => {
    const desk = deskOf(ANN, BOB);
    await desk.run({}, atNth('saving', 1));
    await desk.run({ resend: [2] }, atNth('started', 1));
    await desk.runFor(1, { resend: [2] });
    expect((await desk.run({ resend: [2] })).finished).toBe(true);
    expect(desk.received).toEqual([ANN, BOB]);
  });
});

test.each([
  [{}, [ANN, BOB, DEE]],
  [{ newBatch: true }, [ANN, BOB, DEE, EVE]],
])('--new-batch skips no recurring row unasked, when a batch begun with %o has a failed row', async (first, rows) => {
  const desk = deskOf(ANN, BOB, CY);
  await desk.run({ ...first, ...ending('failed', 'Cy') });
  desk.write(...rows);
  expect(await desk.refusal({ newBatch: true })).toContain('leave out --new-batch');
  expect((await desk.run({ batch: 'February' })).received).toEqual(rows);
});

test('--new-batch may be repeated after the only cell of a failed row was mended', async () => {
  const desk = deskWith('name', 'Ann', 'Bob');
  await desk.run({ newBatch: true, ...ending('failed', 'Bob') });
  desk.write('Ann', 'Rob');
  expect(await desk.run({ newBatch: true })).toMatchObject({ received: ['Rob'], finished: true });
});

describe('a forgotten row is sent alone', () => {
  test('after the batch has finished', async () => {
    const desk = deskOf(ANN, BOB);
    await desk.run();
    desk.write(ANN, CY, BOB);
    expect(await desk.refusal({ newBatch: true })).toMatch(/except line 3\. .* leave out --new-batch/);
    expect(await desk.run()).toMatchObject({ received: [CY], finished: true });
  });

  test('after the run during which it was added has said so', async () => {
    const desk = deskOf(ANN, BOB);
    const told = await desk.run({ verdict: () => void desk.write(ANN, BOB, CY) });
    expect(told).toMatchObject({ finished: false, notes: [expect.stringContaining('changed during this run')] });
    expect(await desk.run()).toMatchObject({ received: [CY], finished: true });
  });
});

describe('a file of one or two rows', () => {
  const [HEADER, ACME, GLOBEX] = ['name,part,count', 'Acme,P-1,5', 'Globex,P-2,7'];

  test.each([
    [[ACME], ['Acme,P-1,6']],
    [
      [ACME, GLOBEX],
      ['Globe,P-2,7', ACME],
    ],
    [
      [ACME, GLOBEX],
      ['Acme,P-1,6', 'Globex,P-3,7'],
    ],
  ])('is known in an edited copy: %j as %j', async (rows, edited) => {
    const desk = deskWith(HEADER, ...rows);
    await desk.run();
    const data = desk.copy('b.csv', ...edited);
    const batch = batchNamedIn(await desk.refusal({ data }));
    expect(await desk.refusal({ data, batch })).toContain('--mark-done');
  });

  test('is not sent again by --new-batch, repeated after an edit', async () => {
    const desk = deskWith(HEADER, ACME);
    await desk.run({ newBatch: true });
    desk.write('Acme,P-1,6');
    expect(await desk.refusal({ newBatch: true })).toMatch(/may now be line 2.*give --batch a name/);
    expect((await desk.run({ batch: 'another' })).received).toEqual(['Acme,P-1,6']);
  });

  test.each([
    ['another record with the same details', [ACME], ['Globex,P-1,5'], 0],
    ['another order of the same customer', [ACME], ['Acme,P-2,7'], 0],
    ['a row that has only empty cells in common', ['Acme,,5'], ['Acme,,6'], 0],
    ['a row that recurs beside a new one', [ACME, GLOBEX], [ACME, 'Initech,P-3,9'], 0],
    ["the next day's row", [ACME], ['Acme,P-1,6'], 14],
    ["next month's rows", [ACME, GLOBEX], [ACME, 'Globex,P-2,8'], 720],
  ])('is sent unasked with %s', async (_, rows, next, hours) => {
    const desk = deskWith(HEADER, ...rows);
    await desk.run();
    const then = new Date(Date.now() - hours * 3_600_000);
    for (const path of ledgersIn(desk.home)) utimesSync(path, then, then);
    expect((await desk.run({ data: desk.copy('b.csv', ...next), dryRun: true })).pending).toBe(next.length);
    desk.write(...next);
    expect((await desk.run({ newBatch: true })).received).toEqual(next);
  });
});

describe('sheets', () => {
  const [North, South] = [
    ['name,count', ANN, BOB, CY],
    ['name,count', ANN, DEE],
  ];

  test.each([{}, { batch: 'May' }])('each have a ledger, with %o', async (name) => {
    const desk = deskOf();
    const data = await workbookAt(join(desk.home, 'book.xlsx'), { North, South });
    await desk.runFor(1, { ...name, data, sheet: 'North' });
    expect((await desk.run({ ...name, data, sheet: 'south' })).received).toEqual([ANN, DEE]);
    expect((await desk.run({ ...name, data, sheet: 'North' })).received).toEqual([BOB, CY]);
    expect((await desk.run({ ...name, data, sheet: 'South' })).error.code).toBe('BATCH_CLOSED');
  });

  test('keep their ledger when they are renamed, or another is added', async () => {
    const desk = deskOf();
    const data = await workbookAt(join(desk.home, 'book.xlsx'), { North });
    await desk.runFor(1, { data });
    await workbookAt(data, { South, Nord: North });
    await desk.run({ data, sheet: 'Nord' });
    await desk.runFor(1, { data, sheet: 'South' });
    await workbookAt(data, { Sud: South, Nord: North });
    await desk.run({ data, sheet: 'Sud', batch: batchNamedIn(await desk.refusal({ data, sheet: 'Sud' })) });
    expect(desk.received).toEqual([ANN, BOB, CY, ANN, DEE]);
  });
});

describe('rows that an earlier batch has sent', () => {
  test.each<[string, (desk, results) => object, string[]]>([
    ['a copy', (desk) => ({ data: desk.copy('b.csv', ANN, BOB, CY) }), [CY]],
    ['a longer copy', (desk) => ({ data: desk.copy('b.csv', DEE, EVE, 'Fay,6', BOB, ANN) }), [DEE, EVE, 'Fay,6']],
    ['a shorter copy', (desk) => ({ data: desk.copy('b.csv', BOB, CY) }), [CY]],
    ['a renamed flow', () => flowOf('renamed'), [CY]],
    ['a results file', (_, results) => ({ data: results }), [CY]],
  ])('are known in %s', async (_, change, rest) => {
    const desk = deskOf(ANN, BOB, CY);
    const { results } = await desk.run({ ...flowOf('job'), ...ending('failed', 'Cy') });
    const command = { ...flowOf('job'), ...change(desk, results) };
    const batch = batchNamedIn(await desk.refusal(command));
    await desk.refusal({ ...command, newBatch: true });
    for (let time = 0; time < 2; time++) await desk.run({ ...command, batch });
    expect(desk.received).toEqual([ANN, BOB, ...rest]);
  });

  test('are known in a copy that was edited, and when the batch had a name', async () => {
    const desk = deskOf(ANN, BOB, CY);
    await desk.run({ batch: 'May 2026' });
    desk.write(ANN, BOB, 'Cy,30');
    expect(batchNamedIn(await desk.refusal())).toBe('May 2026');
  });

  test('are known in a copy by the failed rows too, in a ledger of version 1', async () => {
    const desk = deskOf(ANN, BOB);
    await desk.run(ending('failed', 'Ann'));
    asVersion1(desk);
    const data = desk.copy('b.csv', ANN, BOB, CY);
    await desk.run({ data, batch: batchNamedIn(await desk.refusal({ data })) });
    expect(desk.received).toEqual([BOB, ANN, CY]);
  });

  test('are known when the file joins those of two batches', async () => {
    const desk = deskOf(ANN, BOB);
    await desk.run();
    await desk.run({ data: desk.copy('b.csv', CY, DEE) });
    const data = desk.copy('all.csv', ANN, BOB, CY, DEE, EVE);
    expect(await desk.refusal({ data })).toMatch(/and others have sent lines 2-5 .* delete those lines/);
    expect((await desk.run({ data: desk.copy('all.csv', EVE) })).received).toEqual([EVE]);
  });

  test('are known when a copy with the rest has overtaken the original', async () => {
    const desk = deskOf(ANN, BOB, CY, DEE);
    await desk.runFor(1);
    await desk.run({ data: desk.copy('rest.csv', BOB, CY) });
    expect(await desk.refusal()).toContain('has sent lines 3,4');
    await desk.refusal({ markDone: [3] });
    await desk.run({ markDone: [3, 4] });
    expect(desk.received).toEqual([ANN, BOB, CY, DEE]);
  });
});

test('over any edits, kills and repeated commands, a record arrives again only as often as a person decided', async () => {
  const step = fc.record({
    edit: fc.constantFrom('none', 'none', 'append', 'change', 'delete', 'sort', 'respell', 'move'),
    at: fc.nat(9),
    command: fc.constantFrom('run', 'run', 'repeat', 'newBatch', 'resend', 'obey', 'obey'),
    fate: fc.constantFrom('done', 'done', 'failed', 'in_doubt', 'started', 'saving', 'sent', 'torn'),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), async (steps) => {
    // A record is known by its name. The other cells are what gets edited.
    const recordOf = (id: number) => ({ name: `R${id}`, count: id * 100, day: `0${(id % 9) + 1}-Jan-2026` });
    let records = [1, 2, 3, 4, 5, 6, 7, 8].map(recordOf);
    const desk = deskWith('name,count,day');
    const [allowed, given] = [new Map<string, number>(), new Set<string>()];
    const arrivals = (name: string) => desk.received.filter((row) => row.startsWith(`${name},`)).length;
    let [file, batch, last] = ['rows.csv', undefined as string | undefined, {} as any];
    const linesOf = () => records.map((record) => Object.values(record).join());

    /** What a person who looks each line up in the application gives next. */
    const obeying = async (data: string) => {
      const { error, problems = [] } = await desk.run({ data, batch, dryRun: true });
      if (error?.message.includes('To go on with it')) return void (batch = batchNamedIn(error.message));
      const told = error?.message ?? problems.map(({ message }) => message).join();
      const listed = /(?:may now be|has sent) lines? ([\d,-]+)/.exec(told)?.[1].split(',') ?? [];
      const isListed = (line) =>
        listed.map((range) => range.split('-').map(Number)).some(([a, b = a]) => line >= a && line <= b);
      const lines = records
        .map((_, at) => at + 2)
        .filter((line) => isListed(line) || problems.some((one) => one.line === line));
      const isThere = (line: number) => arrivals(records[line - 2].name) > 0;
      const round = Math.max(1, ...[...told.matchAll(/--round (\d+)/g)].map(([, number]) => Number(number)));
      return { markDone: lines.filter(isThere), resend: lines.filter((line) => !isThere(line)), round };
    };

    for (const [index, { edit, at, command, fate }] of steps.entries()) {
      const record = records[at % records.length];
      if (edit === 'append') records.push(recordOf(10 + index));
      if (edit === 'change') record.count++;
      if (edit === 'delete' && records.length > 6) records = records.filter((one) => one !== record);
      if (edit === 'sort') records.reverse();
      if (edit === 'respell') for (const one of records) one.day = one.day.replace(/^0(.*)20/, '$1');
      if (edit === 'move') [file, batch] = [`${index}.csv`, undefined];
      const data = desk.copy(file, ...linesOf());
      if (command === 'obey') last = (await obeying(data)) ?? {};
      else if (command !== 'repeat')
        last = { run: {}, newBatch: { newBatch: true }, resend: { resend: [records.indexOf(record) + 2] } }[command];
      // A blind resend is one decision for each file that it is given for.
      for (const line of command === 'obey' ? [] : (last.resend ?? [])) {
        const name = records[line - 2]?.name;
        if (!given.has(`${name} ${line} ${last.round}`)) allowed.set(name, (allowed.get(name) ?? 0) + 1);
        given.add(`${name} ${line} ${last.round}`);
      }
      const request = { data, batch, ...last };
      const dry = await desk.run({ ...request, dryRun: true });
      const isVerdict = /done|failed|in_doubt/.test(fate);
      const told = await desk.run(
        { ...request, ...ending(isVerdict ? fate : 'done', record.name) },
        atNth(isVerdict ? 'never' : fate.replace('torn', 'started'), (at % 3) + 1),
      );
      if (dry.error) expect(told).toMatchObject({ received: [], error: dry.error });
      else if (!told.error) expect(told.received.length + told.failed).toBe(dry.pending);
      if (fate === 'torn')
        for (const name of readdirSync(join(desk.home, 'ledgers')).filter((one) => one.endsWith('.jsonl')))
          appendFileSync(join(desk.home, 'ledgers', name), '{"attempt":');
      if (isVerdict && !told.error && fate !== 'failed') expect((await desk.run(request)).received).toEqual([]);
    }
    const data = join(desk.home, file);
    for (let time = 0; time < 4; time++) {
      const decision = await obeying(data);
      await desk.run({ data, batch, ...decision });
    }
    for (const { name } of records) {
      expect(arrivals(name), name).toBeGreaterThanOrEqual(1);
      expect(arrivals(name), name).toBeLessThanOrEqual(1 + (allowed.get(name) ?? 0));
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 30) });
});
