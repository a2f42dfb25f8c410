// Real pages that we did not write: zTree's demos, whose trees and check boxes are made of spans.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { npmPackage } from '../rigs/lab/support/cache.ts';
import { ieForTest, serverForTest } from '../support/server.ts';
import { serveFolder } from './support/folder.ts';

const demos = serveFolder(() => npmPackage('@ztree/ztree_v3', '3.5.48'));

/** Each box that is not plainly unchecked, with its state. */
const marked = (page: string) =>
  [...page.matchAll(/checkbox 随意勾选 ([\d-]+ (?:partly )?checked)/g)].map((match) => match[1]);

test.each([
  ['Chromium', async () => ({ caller: await serverForTest(), standIn: undefined })],
  ['the stand-in IEDriver in mode 7', () => ieForTest(7)],
])('choose a city from a tree that drops down, then tick a branch of another, on %s', async (_, start) => {
  const { caller, standIn } = await start();
  const click = (page: string, words: string) => caller.call('browser_click', { ref: refIn(page, words) });
  const menu = await caller.call('browser_start', { url: demos.url('demo/cn/super/select_menu.html') });
  const cities = await caller.showing(await click(menu, 'link 选择'), '石家庄');
  expect(await click(cities, 'button 石家庄')).toContain('textbox 城市 readonly = "石家庄"');

  const tree = await caller.call('browser_navigate', { url: demos.url('demo/cn/excheck/checkbox.html') });
  const second = ['2 checked', '2-2 partly checked', '2-2-1 checked'];
  expect(marked(tree)).toEqual(second);
  await click(tree, 'checkbox 随意勾选 1-2');
  const first = ['1 checked', '1-2 checked', '1-2-1 checked', '1-2-2 checked'];
  expect(marked(await caller.call('browser_snapshot'))).toEqual([...first, ...second]);
  expect(standIn?.violations ?? []).toEqual([]);
});
