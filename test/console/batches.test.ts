// The console's batches through its routes, judged by what the application received.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../flows/support.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { loggedCalls } from '../support/logs.ts';
import { scratch, siteForTest } from '../support/server.ts';
import { csvOf, officeForTest, PASSWORD } from './office.ts';

const SECRET = { IE_MODE_SECRET_PASSWORD: PASSWORD };
const SOON = { timeout: 100_000 };

function clerkAt(it) {
  const settled = async ({ id, error }, query = '') => {
    expect(error).toBeUndefined();
    const look = () => it.get(`/api/batch?id=${encodeURIComponent(id)}${query}`);
    await expect.poll(async () => (await look()).isBusy, SOON).toBe(false);
    return look();
  };
  const ask = ({ id, revision }, action) =>
    it.post(`/api/batch/act?id=${encodeURIComponent(id)}`, { revision, action });
  return {
    settled,
    ask,
    act: async (view, action) => settled(await ask(view, action)),
    upload: async (csv: string, name = 'a.csv', to = 'job=customer') =>
      settled(await it.post(`/api/batch/file?${to}&name=${name}`, csv)),
  };
}

test('a request that is repeated, or is made from an old view, sends nothing; nor does a copy of the file', async () => {
  const office = await officeForTest();
  const it = await office.open([], SECRET);
  const { upload, ask, act, settled } = clerkAt(it);
  const names = ['Ann', 'Bob', 'Cy', 'Ghost'];
  const shown = await upload(csvOf(...names));
  const release = office.hold('Ann');
  const answers = await Promise.all([1, 2].map(() => ask(shown, { do: 'run' })));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect((await it.post('/api/call', { name: 'browser_close' })).error.code).toBe('BATCH_BUSY');
  expect((await it.post('/api/batch/file?job=customer&name=a.csv', csvOf('Zoe'))).error.code).toBe('BATCH_BUSY');
  release();
  const ran = await settled(shown);
  expect((await ask(shown, { do: 'run' })).error.code).toBe('STALE_VIEW');
  expect((await ask(ran, { do: 'resend', lines: [2] })).error.code).toBe('STALE_VIEW');
  expect((await ask(ran, { do: 'again' })).error.code).toBe('STALE_VIEW');

  // It falls in doubt again, and the first decision does not cover that.
  const resent = await act(ran, { do: 'resend', lines: [5] });
  expect((await ask(ran, { do: 'resend', lines: [5] })).error.code).toBe('STALE_VIEW');
  expect([office.received, resent.counts.in_doubt]).toEqual([[...names, 'Ghost'], 1]);

  const copy = await upload(csvOf(...names), 'a%20(1).csv');
  expect(copy).toMatchObject({ isRunnable: false, offers: { actions: ['go_on', 'again'] } });
  expect((await act(copy, { do: 'run' })).refusal).toContain('An earlier batch');
  const joined = await act(await settled(copy), { do: 'go_on' });
  expect(joined.counts).toMatchObject({ done: 3, in_doubt: 1, pending: 0 });
  expect((await act(joined, { do: 'mark_done', lines: [5] })).counts.done).toBe(4);

  // Next month's file has the same name.
  const next = await upload(csvOf('Dee', 'Eve'));
  expect(next).toMatchObject({ isRunnable: false, offers: { actions: ['renew'] } });
  const renewed = await act(next, { do: 'renew' });
  expect([renewed.isNewBatch, office.received.length]).toEqual([true, 5]);
  expect(await act(renewed, { do: 'run' })).toMatchObject({ isNewBatch: false, counts: { done: 2 } });
  expect(office.received.slice(5)).toEqual(['Dee', 'Eve']);
  expect(existsSync(join(office.home, 'uploads', 'customer', 'a.csv'))).toBe(false);
  const again = await upload(csvOf('Dee', 'Eve'));
  expect(again).toMatchObject({ counts: { done: 2 }, offers: { actions: ['again'] } });
  expect(await act(again, { do: 'again' })).toMatchObject({ isNewBatch: true, counts: { pending: 2 } });
  expect(office.received).toHaveLength(7);
  // A look for a dialog that finds none is no failure for the history to show.
  expect(loggedCalls(office.home).filter(({ code }) => code === 'NO_DIALOG')).toEqual([]);
});

test("a terminal's batch is listed and finished, with the rows that were shown, and its file is never written", async () => {
  const office = await officeForTest();
  const file = join(scratch(), 'mine.csv');
  writeFileSync(file, csvOf('Ann', 'Bob'));
  await run([office.flow, '--data', file, '--limit', '1'], { IE_MODE_HOME: office.home, ...SECRET });
  const standIn = await startStandIn({ mode: 8 });
  onTestFinished(() => standIn.close());
  const it = await office.open(['--engine', 'ie', '--webdriver-url', standIn.url], SECRET);
  const { act, settled, upload } = clerkAt(it);
  const { batches } = await it.get('/api/batches?unfinished=true');
  expect(batches).toMatchObject([{ job: 'customer', file: 'mine.csv', done: 1, state: 'unfinished' }]);
  expect((await it.get('/api/batches?search=other')).total).toBe(0);

  const shown = await settled(await it.post(`/api/batch/open?id=${batches[0].id}`));
  writeFileSync(file, csvOf('Ann', 'Bob', 'Unseen'));
  const changed = await act(shown, { do: 'run' });
  expect([changed.notes[0], office.received]).toEqual([expect.stringContaining('has changed since'), ['Ann']]);

  const ended = await act(await upload(csvOf('Ann', 'Ghost'), 'other.csv', `id=${shown.id}`), { do: 'run' });
  expect([office.received, ended.rows[1].hasPicture]).toEqual([['Ann', 'Ghost'], true]);
  expect(readFileSync(file, 'utf8')).toContain('Unseen');

  // A row in doubt that is corrected is still not sent unasked.
  const mended = await upload(csvOf('Ann', 'Ghost,West'), 'other.csv', `id=${shown.id}`);
  expect([mended.isRunnable, mended.rows[1].status]).toEqual([false, 'in_doubt']);
  expect(await act(mended, { do: 'mark_done', lines: [3] })).toMatchObject({ isRunnable: true, counts: { done: 2 } });
  expect([office.received.length, existsSync(join(office.home, 'doubts', shown.id))]).toEqual([2, false]);
  await it.post('/api/ready/check');
  await expect.poll(async () => (await it.get('/api/ready')).state, SOON).toBe('ready');
  expect(standIn.violations).toEqual([]);
});

test('the history has each run of a job that only reads, and none that was cut short as finished', async () => {
  const office = await officeForTest();
  office.stored.push('Ann');
  const it = await office.open([], SECRET);
  const { act, upload } = clerkAt(it);
  const shown = await upload('name\nAnn\n', 'who.csv', 'job=find');
  expect((await it.get('/api/batches')).total).toBe(0);
  await act(shown, { do: 'run' });
  await it.post('/api/secret', { name: 'IE_MODE_SECRET_PASSWORD', value: 'wrong' });
  await act(await upload('name\nAnn\n', 'locked-out.csv', 'job=find'), { do: 'run' });

  const { batches } = await it.get('/api/batches?search=find');
  expect(batches).toMatchObject([
    { job: 'find', file: 'locked-out.csv', done: 0, state: 'over' },
    { job: 'find', file: 'who.csv', done: 1, state: 'finished' },
  ]);
  expect((await it.send(`/api/batch/results?ledger=${batches[1].id}&format=csv`)).text).toMatch(/^2,done,.*Ann/m);
  expect((await it.get('/api/batches?unfinished=true')).total).toBe(0);
});

test('no picture is taken of a page with a frame from outside --allow-origin', async () => {
  const frame = `<iframe src="${(await siteForTest()).page('Private')}"></iframe>`;
  const office = await officeForTest(frame);
  const it = await office.open(['--allow-origin', office.app.origin], SECRET);
  const { act, upload } = clerkAt(it);
  const ended = await act(await upload(csvOf('Ghost')), { do: 'run' });
  expect(ended).toMatchObject({ picture: 0, rows: [{ status: 'in_doubt', hasPicture: false }] });
  expect(existsSync(join(office.home, 'doubts'))).toBe(false);
});

test('a browser that passes the doctor and cannot be driven is not ready', async () => {
  const it = await (await officeForTest()).open(['--browser-path', process.execPath]);
  await it.post('/api/ready/check');
  await expect.poll(async () => (await it.get('/api/ready')).state, SOON).toBe('blocked');
  expect((await it.get('/api/ready')).checks.map(({ id }) => id)).not.toContain('relay');
});

test('a long file is given a page at a time; names, sizes, secrets and --read-only are checked', async () => {
  const office = await officeForTest();
  const it = await office.open(['--read-only']);
  const { upload, ask, settled } = clerkAt(it);
  const view = await upload(csvOf(...Array.from({ length: 20_000 }, (_, at) => `Name ${at}`)), '..%2F..%2Fescape.csv');
  expect([view.counts.pending, view.rows.length, view.file]).toEqual([20_000, 50, 'escape.csv']);
  expect((await settled(view, '&offset=19990')).rows.at(-1)).toMatchObject({
    line: 20_001,
    cells: ['Name 19999', 'East'],
  });
  expect((await ask(view, { do: 'run' })).error.code).toBe('POLICY');
  expect((await ask(view, { do: 'run', new_batch: true })).status).toBe(400);
  expect((await it.post('/api/batch/file?job=..%2Fcustomer&name=a.csv', 'x')).error.code).toBe('NO_SUCH_JOB');
  const huge = { method: 'POST', headers: { 'content-length': String(201 * 2 ** 20) } };
  expect((await it.send('/api/batch/file?job=customer&name=b.csv', huge)).status).toBe(413);
  expect((await it.post('/api/secret', { name: 'PATH', value: 'x' })).status).toBe(400);
  await it.post('/api/secret', { name: 'IE_MODE_SECRET_PASSWORD', value: PASSWORD });
  const { text } = await it.send('/api/jobs');
  expect([text.includes(PASSWORD), JSON.parse(text).jobs[0].secrets[0].isSet]).toEqual([false, true]);
});
