// A batch gives way to a later call, and keeps to the time that a client waits.
import { expect, onTestFinished, test, vi } from 'vitest';
import { settingsFrom } from '../../src/cli/options.ts';
import { openSession } from '../../src/cli/wiring.ts';
import { Deadline } from '../../src/common/deadline.ts';
import { Recorder } from '../../src/flows/recorder.ts';
import { NO_CLIENT } from '../../src/policy/files.ts';
import { dispatch } from '../../src/server/dispatcher.ts';
import { scratch } from '../support/server.ts';
import { deskWith } from './desk.ts';
import { writeFile } from './support.ts';

/** Its flow has no start, so a batch that reaches its first row fails for want of a browser. */
function server() {
  const home = scratch();
  const session = openSession(settingsFrom({}, { IE_MODE_HOME: home }));
  const each_row = [{ do: 'fill', target: { role: 'textbox', name: 'Name' }, value: '{{name}}' }];
  const stored = { format: 'ie-mode-mcp flow', version: 1, name: 'job', parameters: { name: 'x' }, once: [], each_row };
  const flow = writeFile(home, 'job.flow.json', JSON.stringify(stored));
  const [client, recorder] = [{ ...NO_CLIENT, roots: async () => [home] }, new Recorder()];
  const call = (name: string, args = {}, more = {}) =>
    dispatch(session, { name, args, client, recorder, signal: new AbortController().signal, ...more }).then(
      ({ content }) => (content[0] as { text: string }).text,
    );
  return { call, batch: { flow, data: writeFile(home, 'rows.csv', 'name', 'Ann', 'Bob') } };
}

test('a later call stops a batch and gives its tally, which a poll between them does not take', async () => {
  const { call, batch } = server();
  const [ran, polled, closed] = await Promise.all([
    call('browser_run_flow', batch),
    call('browser_status', {}, { isPoll: true }),
    call('browser_close'),
  ]);
  expect(ran).toMatch(/^INCOMPLETE.*2 not sent yet/);
  expect(polled).not.toContain('notice');
  expect(closed).toMatch(/^notice: The batch was stopped. Of 2 rows: 0 done, 2 not sent yet.*browser_run_flow again/);
  expect(await call('browser_close')).not.toContain('notice');
});

test('a poll stops no batch', async () => {
  const { call, batch } = server();
  const [ran] = await Promise.all([call('browser_run_flow', batch), call('browser_status', {}, { isPoll: true })]);
  expect(ran).toContain('No row was sent.');
});

/** Calls of 40 seconds, on a clock that only the rows move. */
function timedCalls(rows: string[], seconds: number, statusOf: (row: string) => string = () => 'done') {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const desk = deskWith('name', ...rows);
  const verdict = (row: string) => ((now += seconds * 1000), statusOf(row));
  return () => desk.run({ time: new Deadline(40_000), verdict });
}

test.each([
  [9, 5],
  [19, 2],
  [30, 1],
  [70, 1],
])('with rows of %i s, a call sends %i', async (seconds, count) => {
  const told = await timedCalls([...'ABCDEFG'], seconds)();
  expect(told).toMatchObject({ done: count, stopped: 'The time of this call is used.' });
});

test('a row that fails slowly does not keep every call from the rest, and is tried again after them', async () => {
  let isBroken = true;
  const call = timedCalls(['Ann', 'Bob'], 30, (row) => (row === 'Ann' && isBroken ? 'failed' : 'done'));
  for (const received of [[], [], ['Bob']]) expect((await call()).received).toEqual(received);
  isBroken = false;
  expect(await call()).toMatchObject({ received: ['Ann'], finished: true });
});
