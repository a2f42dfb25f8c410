// A whole task in the sample application: log in, query, approve one order, and see that it is approved.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { ACCOUNT, type OrderDesk, startOrderDesk } from '../../../fixtures/order-desk/server.ts';
import type { Agent, Entry } from './agents.ts';
import type { Item } from './items.ts';
import { confirmApproved, fieldRef, rowBox, rowTexts, textRef } from './judge.ts';
import type { AgentClass } from './servers.ts';
import type { Trial } from './trial.ts';

const CUSTOMER = '宏远';
const ORDER = '000055';
// A model takes at least this long between calls, so a server that does not wait for a page pays for no second look.
const THINKING_MS = 400;

async function approveOrder(agent: Agent, desk: OrderDesk): Promise<void> {
  const entry = (items: Item[], caption: string, value: string): Entry => ({
    ref: fieldRef(items, caption),
    caption,
    kind: 'text',
    value,
  });
  const press = async (items: Item[], text: string, sought: string[]) => {
    const answer = await agent.click(textRef(items, text), sought);
    await sleep(THINKING_MS);
    return answer;
  };
  const pressAndSee = async (items: Item[], text: string, ...sought: string[]) =>
    agent.see(await press(items, text, sought), ...sought);

  const login = await agent.see(await agent.open(desk.loginUrl()), 'User', 'Password', '登录');
  await agent.fill([entry(login, '用户名 User', ACCOUNT.user), entry(login, '密码 Password', ACCOUNT.password)]);
  const menu = await pressAndSee(login, '登录', '订单查询');
  const query = await pressAndSee(menu, '订单查询 Orders', 'Customer', '查询');
  await agent.fill([entry(query, '客户名称 Customer', CUSTOMER)]);
  const found = await pressAndSee(query, '查询', ORDER, '审核所选');
  await agent.click(rowBox(found, ORDER).ref);
  const row = rowTexts(await agent.seeRow(await press(found, '审核所选', [ORDER]), ORDER), ORDER);
  assert.ok(row.includes('已审核'), `the answers show the row as ${row.join(' | ')}`);
}

function attempt(trial: Trial, name: string, agent: AgentClass) {
  const run = async (agent: Agent) => {
    const desk = await startOrderDesk();
    try {
      const before = desk.orders();
      const { calls, milliseconds, texts } = await agent.connection.spend(() => approveOrder(agent, desk));
      confirmApproved(before, desk.orders(), ORDER);
      return { calls, ms: milliseconds, tokens: trial.tokens(texts) };
    } finally {
      await desk.close();
    }
  };
  // A new server each time, since refs grow longer as a session goes on.
  return trial.record(name, () => trial.repeat(() => trial.withAgent(run, { agent })));
}

export async function task(trial: Trial): Promise<void> {
  const { agent, searcher } = trial.server;
  await attempt(trial, 'task', agent);
  if (searcher) await attempt(trial, 'search', searcher);
}
