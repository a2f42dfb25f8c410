import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { scratch, serverForTest } from '../support/server.ts';
import {
  deskForTest,
  EXAMPLE,
  ORDER_HEADER,
  recordOrder,
  run,
  sampleFlow,
  statuses,
  valueAfter,
  writeFile,
} from '../flows/support.ts';

const GOOD = '北辰机电,华北,天津,=1+1,3,空运,no';
const summaryOf = ({ customerName, city, product, quantity, shipping, urgent, unitPrice, remarks }) =>
  [customerName, city, product, quantity, shipping, urgent, unitPrice, remarks].join('|');

test('one guided order becomes a batch, which resumes, closes, and runs in IE mode too', async () => {
  const { desk, booked } = await deskForTest();
  const [folder, home] = [scratch(), scratch()];
  const env = { IE_MODE_HOME: home };
  const caller = await serverForTest([], { env });
  await recordOrder(caller, desk.loginUrl(11));
  const saved = await caller.call('browser_save_flow', { name: 'order', parameters: EXAMPLE });
  await caller.call('browser_close');
  expect(saved).toContain('must set the variable IE_MODE_SECRET_PASSWORD');
  const flow = valueAfter(saved, 'path');
  const sample = JSON.parse(readFileSync(sampleFlow(folder, desk.origin, '2-keeps'), 'utf8'));
  sample.each_row.at(-1).proof.stands = true;
  sample.each_row.at(-1).keeps = [
    '区域 Region',
    '城市 City',
    '产品 Product',
    '数量 Quantity',
    '单价 Price',
    '备注 Remarks',
  ];
  expect(JSON.parse(readFileSync(flow, 'utf8'))).toEqual({
    ...sample,
    $schema: './flow.schema.json',
    version: 3,
    choices: { region: ['--请选择--', '华北', '华东', '华南', '西南'] },
  });

  const rows = [
    'Harbor & Pine Ltd.,华南,Atlantis,Pump,1,公路,yes',
    GOOD,
    '南岭电子,华南,深圳,Valve,many,公路,no',
    '锦川化工,西南,昆明,$IE_MODE_SECRET_PASSWORD,7,公路,yes',
  ];
  const data = writeFile(folder, 'orders.csv', ORDER_HEADER, ...rows);
  const requests = desk.requests().length;
  const unset = await run([flow, '--data', data], { ...env, IE_MODE_SECRET_PASSWORD: undefined });
  expect(unset).toMatchObject({ code: 2, stderr: expect.stringContaining('$IE_MODE_SECRET_PASSWORD is not set') });
  const dry = await run(['order', '--data', data, '--dry-run'], env);
  expect(dry).toMatchObject({ code: 0, stdout: expect.stringContaining('4 of 4 rows would be sent') });
  expect(desk.requests()).toHaveLength(requests);

  const first = await run([flow, '--data', data], env);
  expect(statuses(first.stdout)).toEqual(['failed', 'done', 'in_doubt', 'done']);
  expect(first.code).toBe(1);
  expect(first.stdout).toMatch(/line 2 failed: .*no option "Atlantis"/);
  expect(first.stdout).toMatch(/line 4 in doubt: .*Quantity must be/);
  expect(first.stderr).toContain('[############------------] 2/4');
  expect(readFileSync(valueAfter(first.stdout, 'results'), 'utf8')).toContain(",'=1+1,");
  expect(desk.requests().filter(({ method, path }) => method === 'POST' && path.endsWith('login'))).toHaveLength(2);

  // Sorted, corrected and extended by a twin, and now in IE mode.
  const standIn = await startStandIn({ mode: 11 });
  onTestFinished(() => standIn.close());
  writeFile(folder, 'orders.csv', ORDER_HEADER, rows[3], rows[2], GOOD, GOOD, rows[0].replace('Atlantis', '厦门'));
  const second = await run([flow, '--data', data, '--engine', 'ie', '--webdriver-url', standIn.url], env);
  expect(statuses(second.stdout)).toEqual(['skipped', 'in_doubt', 'skipped', 'done', 'done']);
  expect(second).toMatchObject({ code: 1, stdout: expect.stringContaining('2 skipped') });

  expect((await run([flow, '--data', data, '--mark-done', '3'], env)).code).toBe(0);
  expect(await run([flow, '--data', data], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--new-batch'),
  });
  expect(booked().slice(1).map(summaryOf)).toEqual([
    '北辰机电|天津|=1+1|3|空运|false|12.5|=1+1 for 北辰机电, gate 12',
    '锦川化工|昆明|$IE_MODE_SECRET_PASSWORD|7|公路|true|12.5|$IE_MODE_SECRET_PASSWORD for 锦川化工, gate 12',
    '北辰机电|天津|=1+1|3|空运|false|12.5|=1+1 for 北辰机电, gate 12',
    'Harbor & Pine Ltd.|厦门|Pump|1|公路|true|12.5|Pump for Harbor & Pine Ltd., gate 12',
  ]);
  const [ledger] = readdirSync(join(home, 'ledgers'));
  expect(readFileSync(join(home, 'ledgers', ledger), 'utf8')).not.toMatch(/demo123|北辰|Pump/);
}, 600_000);
