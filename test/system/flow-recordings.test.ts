import { expect, onTestFinished, test } from 'vitest';
import { doOrderJob } from '../../src/selftest/order-job.ts';
import { deskForTest, EXAMPLE, ORDER_HEADER, recordOrder, statuses, writeFile } from '../flows/support.ts';
import { startStandIn } from '../rigs/stand-in/index.ts';
import { scratch, serverForTest } from '../support/server.ts';

const GOOD = '北辰机电,华北,天津,Pump,3,空运,no';

test('a flow that was recorded in mode 5 goes on in the same browser, across an expired login', async () => {
  const { desk, booked } = await deskForTest();
  const standIn = await startStandIn({ mode: 5 });
  onTestFinished(() => standIn.close());
  const folder = scratch();
  const env = { IE_MODE_SECRET_PASSWORD: 'demo123', IE_MODE_TIMEOUT: '90' };
  const caller = await serverForTest(['--engine', 'ie', '--webdriver-url', standIn.url], { env, cwd: folder });
  await recordOrder(caller, desk.loginUrl(5));
  await caller.call('browser_save_flow', { name: '订单', parameters: EXAMPLE, expect_text: 'Order saved' });

  const batch = { flow: '订单', data: writeFile(folder, 'a.csv', ORDER_HEADER, GOOD, GOOD.replace('天津', '北京')) };
  const part = await caller.call('browser_run_flow', { ...batch, seconds: 1 });
  expect(part).toMatch(/^INCOMPLETE: 2 rows: 1 done, 1 not sent yet\nstopped: The time.*\nnext: Call again/);
  desk.expireLogins();
  expect(statuses(await caller.call('browser_run_flow', batch))).toEqual(['skipped', 'failed']);
  expect(await caller.call('browser_run_flow', batch)).toContain('finished: 2 rows: 1 done, 1 skipped');
  await caller.refusal('BATCH_CLOSED', 'browser_run_flow', batch);
  expect(booked().map(({ city }) => city)).toEqual(['上海', '天津', '北京']);
}, 600_000);

test("the demo's job, with its search before and its look at the new order after, is a flow too", async () => {
  const { desk, booked } = await deskForTest();
  const folder = scratch();
  const caller = await serverForTest([], { cwd: folder });
  await doOrderJob(caller, desk, await caller.call('browser_start', { url: desk.loginUrl(8) }), null);
  const saved = await caller.call('browser_save_flow', { name: 'demo', parameters: { customer: '宏远贸易', qty: 12 } });
  expect(saved).toContain("only opened the example's own record");

  const data = writeFile(folder, 'a.csv', 'customer,qty', 'Nobody,1', '北辰机电,3');
  expect(statuses(await caller.call('browser_run_flow', { flow: 'demo', data, seconds: 150 }))).toEqual([
    'failed',
    'done',
  ]);
  expect(booked().slice(1)).toMatchObject([{ customerName: '北辰机电', quantity: 3, unitPrice: 86.5 }]);
}, 600_000);
