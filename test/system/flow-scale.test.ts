import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batchIn } from '../flows/batches.ts';
import { jobForTest } from '../flows/killing.ts';
import { run, writeFile } from '../flows/support.ts';

const ROWS = 100_000;

test('a batch of 100,000 rows is sent, and resumed within a small heap', { timeout: 1_800_000 }, async () => {
  const { args, env } = await jobForTest([]);
  const names = Array.from({ length: ROWS }, (_, index) => `Customer ${index} ${'x'.repeat(200)}`);
  const write = () => writeFile(join(args[2], '..'), 'rows.csv', `name\n${names.join('\n')}`);
  let left = ROWS;
  const { received } = await batchIn(
    env.IE_MODE_HOME,
    ['name'],
    { data: write() },
    (point) => point === 'started' && --left === 0,
  );
  expect(new Set(received).size).toBe(ROWS - 1);
  const folder = join(env.IE_MODE_HOME, 'ledgers');
  expect(
    statSync(
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith('.jsonl'))!,
      ),
    ).size,
  ).toBeLessThan(ROWS * 260);

  names.reverse();
  write();
  const last = await run(args, { ...env, NODE_OPTIONS: '--max-old-space-size=48' });
  expect(last).toMatchObject({ code: 0, stdout: expect.stringContaining('1 done, 99999 skipped') });
});
