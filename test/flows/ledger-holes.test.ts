// Each way in which a row could be sent twice or lost, through the built server and a browser, judged by what the application received.
import iconv from 'iconv-lite';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { flowText } from '../../src/flows/flow-file.ts';
import { markedRow } from '../../src/flows/marks.ts';
import { connect, scratch } from '../support/server.ts';
import { appForTest } from './app.ts';
import { batchNamedIn, workbookAt } from './desk.ts';
import { run, valueAfter, writeFile } from './support.ts';

const PAGE = `<p>Name: <input id=n></p><p>Day: <input id=d></p>
<button onclick="$('m').innerText=send('save',$('n').value+','+$('d').value)">Save</button><p id=m></p>`;
const [ANN, BOB, CY, DEE] = ['Ann,05-Jan-2026', 'Bob,06-Jan-2026', 'Cy,07-Jan-2026', 'Dee,08-Jan-2026'];

const [folder, env] = [scratch(), { IE_MODE_HOME: scratch() }];
const caller = await connect(['--files-from', folder], { env });
afterAll(() => caller.close());
let jobs = 0;

/** The tests share one browser, which is sent to each one's own application. */
async function jobOf(...rows: string[]) {
  const app = await appForTest({ '/': PAGE, '/save': 'Saved' });
  await caller.call(++jobs === 1 ? 'browser_start' : 'browser_navigate', { url: app.origin });
  const id = `job${jobs}`;
  const fields = ['Name', 'Day'].map((name) => ({
    target: { role: 'textbox', name },
    value: `{{${name.toLowerCase()}}}`,
  }));
  const flowNamed = (name: string) =>
    writeFile(
      folder,
      `${name}.flow.json`,
      flowText({
        name,
        parameters: { name: 'Zoe', day: '01-Jan-2026' },
        expect_text: 'Saved',
        once: [{ do: 'start', url: app.origin }],
        row_page: app.origin,
        each_row: markedRow(
          [
            { do: 'fill_many', fields },
            { do: 'click', target: { role: 'button', name: 'Save' } },
          ],
          -1,
        ),
      }),
    );
  const write = (...lines: string[]) => writeFile(folder, `${id}.csv`, 'name,day', ...lines);
  const batch = { flow: flowNamed(id), data: write(...rows), seconds: 150 };
  return {
    app,
    ...batch,
    write,
    flowNamed,
    send: (more = {}) => caller.call('browser_run_flow', { ...batch, ...more }),
    refusal: (code, more = {}) => caller.refusal(code, 'browser_run_flow', { ...batch, ...more }),
    /** These names reach the application, which answers with no proof. */
    doubt: (...names: string[]) =>
      (app.pages['/save'] = (posted) => (names.includes(posted.get('v')!.split(',')[0]) ? 'Error: refused' : 'Saved')),
  };
}

test('a sent row that was edited or respelt is not sent until a person has decided', async () => {
  const job = await jobOf(ANN, BOB);
  await job.send();
  job.write('Ann,5-Jan-26', 'Bobby,6-Jan-26', CY);
  expect(await job.refusal('BATCH_CLOSED')).toMatch(/may now be lines 2-4\..* mark_done.* resend/);
  expect(await job.send({ mark_done: [2, 3] })).toMatch(/^finished/);
  expect(job.app.saved).toEqual([ANN, BOB, CY]);
});

test('a file that is read in another code page is not sent again', async () => {
  const job = await jobOf();
  writeFileSync(job.data, iconv.encode('name,day\n宏远,05-Jan-2026\n', 'gbk'));
  await job.send({ encoding: 'gbk' });
  await job.refusal('BATCH_CLOSED', { encoding: 'big5' });
  expect(job.app.saved).toEqual(['宏远,05-Jan-2026']);
});

test('a repeated new_batch or resend sends nothing again', async () => {
  const job = await jobOf(ANN, BOB);
  job.doubt('Bob');
  for (const more of [{ new_batch: true }, { new_batch: true }, { resend: [3] }]) await job.send(more);
  expect(await job.send({ resend: [3] })).toContain('round 2');
  job.write(ANN);
  await job.send({ new_batch: true });
  await job.refusal('BATCH_CLOSED', { new_batch: true });
  expect(job.app.saved).toEqual([ANN, BOB, BOB]);
  await job.send({ batch: 'again' });
  await job.refusal('BATCH_CLOSED', { batch: 'again' });
  expect(job.app.saved).toEqual([ANN, BOB, BOB, ANN]);
});

test('a forgotten row is sent alone, whether it was added during the run or after it', async () => {
  const job = await jobOf(ANN);
  job.app.pages['/save'] = () => (job.write(ANN, BOB), 'Saved');
  expect(await job.send()).toMatch(/^INCOMPLETE.*changed during this run/s);
  expect(await job.send()).toMatch(/^finished/);
  job.doubt();
  job.write(ANN, CY, BOB);
  await job.send();
  expect(job.app.saved).toEqual([ANN, BOB, CY]);
});

test('a row of one sheet is not skipped because another sheet has it too', async () => {
  const job = await jobOf();
  const data = await workbookAt(join(folder, 'book.xlsx'), {
    North: ['name,day', ANN, BOB],
    South: ['name,day', ANN, CY],
  });
  job.doubt('Bob');
  await job.send({ data, sheet: 'North' });
  await job.send({ data, sheet: 'South' });
  expect(await job.send({ data, sheet: 'North' })).toContain('line 3 in doubt');
  expect(job.app.saved).toEqual([ANN, BOB, ANN, CY]);
});

test("a copy, a renamed flow and a results file go on with their batch, and next month's file is sent", async () => {
  const job = await jobOf(ANN, BOB);
  const results = join(folder, 'results.csv');
  copyFileSync(valueAfter(await job.send(), 'results'), results);
  await job.refusal('INVALID_ARGUMENT', { flow: job.flowNamed('renamed') });
  await job.refusal('INVALID_ARGUMENT', { data: results });
  const copy = writeFile(folder, 'copy.csv', 'name,day', ANN, BOB, CY);
  const batch = batchNamedIn(await job.refusal('INVALID_ARGUMENT', { data: copy }));
  // The terminal sees what the agent's server has sent.
  expect(await run([job.flow, '--data', copy], env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`--batch "${batch}"`),
  });
  await job.send({ data: copy, batch });
  await job.send({ data: writeFile(folder, 'next.csv', 'name,day', ANN, DEE) });
  expect(job.app.saved).toEqual([ANN, BOB, CY, ANN, DEE]);
});
