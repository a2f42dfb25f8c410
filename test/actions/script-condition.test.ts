import { expect, onTestFinished, test, vi } from 'vitest';
import { toEs3 } from '../../build/page-agent.ts';
import { settingsFrom } from '../../src/cli/options.ts';
import { Deadline } from '../../src/common/deadline.ts';
import { Call } from '../../src/browser/call.ts';
import { navigate } from '../../src/actions/navigation.ts';
import { pageStatus } from '../../src/browser/capture/page-status.ts';
import { scriptCondition } from '../../src/actions/scripts.ts';
import { Session } from '../../src/browser/session.ts';
import { siteForTest, testEnvironment } from '../support/server.ts';

test('a condition gives its truth or its error, in the selected frame and across pages', async () => {
  vi.stubGlobal('PAGE_AGENT_SOURCE', toEs3());
  const site = await siteForTest();
  const settings = settingsFrom({ allowScript: true }, testEnvironment());
  const session = new Session(settings, null as any);
  onTestFinished(() => session.close());
  const call = new Call(new Deadline(100_000));
  const browser = await session.start('chromium', '', call);
  const poll = await scriptCondition(browser, call, 'grid.rows');
  const grid = (rows: number) => `<script>var grid={rows:${rows}}</script>`;

  await navigate(browser, call, site.page(''));
  expect(await poll(call.deadline)).toEqual({ holds: false, error: 'ReferenceError: grid is not defined' });
  await navigate(browser, call, site.page(`${grid(0)}<iframe src="${site.page(grid(3))}"></iframe>`));
  expect(await poll(call.deadline)).toEqual({ holds: false });
  const [frame] = (await pageStatus(browser, browser.windows.current, call.deadline))[1]!.frames;
  browser.scope = { window: browser.windows.current, frame: `${frame!.agent}:${frame!.id}` };
  expect(await poll(call.deadline)).toEqual({ holds: true });

  settings.allowScript = false;
  await expect(scriptCondition(browser, call, '1')).rejects.toMatchObject({ code: 'POLICY' });
});
