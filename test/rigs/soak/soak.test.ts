// The short form of `npm run soak`.
import { expect, test } from 'vitest';
import { chromiumRig, ieRig } from './driver-rigs.ts';
import { runLane } from './lane.ts';
import { runRowLane } from './rows/lane.ts';
import { accountOf as accountOfRow, isStopped, wrongsOf } from './rows/verdict.ts';
import { accountOf, judge } from './verdict.ts';

// The soak finds processes with ps.
test.skipIf(process.platform === 'win32').each([
  ['Chromium', chromiumRig],
  ['IE mode 8', () => ieRig(8)],
])('on %s, no fault makes an answer wrong about an order', { timeout: 400_000 }, async (_, rig) => {
  const { trials, leaked, breakdown } = await runLane(await rig(), 'short', 15);
  expect(breakdown).toBeUndefined();
  expect(trials.filter(({ wrongs }) => wrongs.length > 0).map(accountOf)).toEqual([]);
  expect(leaked).toBe(0);
  expect(trials.filter(({ struck }) => struck).length).toBeGreaterThan(7);
  expect(trials.filter(({ booked }) => booked === 1).length).toBeGreaterThan(4);
});

test.each([
  [['not sent', 'done'], 2, 0, ['duplicate submits']],
  [['done'], 0, 0, ['false successes']],
  [['not sent'], 1, 0, ['"not sent" that arrived']],
  [['unknown'], 1, 1, ['calls past their deadline']],
  [['unknown'], 0, 0, []],
])('answers of %j with %i booked and %i late are judged %j', (claims, booked, overdue, wrongs) => {
  const application = { booked: () => booked, wasPressed: () => true };
  expect(judge({ claims, overdue, fault: 'drop' } as any, application).wrongs).toEqual(wrongs);
});

// The soak finds processes with ps.
test.skipIf(process.platform === 'win32')(
  'a short batch with faults has no wrong row',
  { timeout: 400_000 },
  async () => {
    const { rows, leaked, breakdown } = await runRowLane(chromiumRig, 'short', 5);
    expect(breakdown).toBeUndefined();
    expect(rows.filter((row) => isStopped(row) || wrongsOf(row).length > 0).map(accountOfRow)).toEqual([]);
    expect([rows.length, leaked]).toEqual([5, 0]);
  },
);

const CELLS = { key: 'K-1', quantity: '12', price: '30', note: 'a' };

test.each([
  ['done', [CELLS, CELLS], ['duplicates']],
  ['skipped', [], ['false done']],
  ['done', [{ ...CELLS, key: 'K-1-B' }], ['wrong records']],
  ['done', [{ ...CELLS, quantity: '' }], ['wrong values']],
  ['failed', [CELLS], ['failed, yet stored']],
  ['done', [{ ...CELLS, price: '30.00' }], []],
])('a row that is %s with %j stored is judged %j', (status, stored, wrongs) => {
  const told = [{ status, message: '', saves: stored.length }];
  expect(wrongsOf({ cells: CELLS, family: 'healthy', told, stored })).toEqual(wrongs);
});
