import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { listReadings } from '../../src/flows/batch/readings.ts';

test('the sample of a reading opens', async () => {
  expect(await listReadings(fileURLToPath(new URL('../../fixtures', import.meta.url)))).toMatchObject([
    { flow: 'stock', file: 'stores.csv', at: '2031-03-05T09:15:00.000Z', done: 18, failed: 2, isFinished: true },
  ]);
});
