import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { handleFor, shortenHandles } from '../../src/browser/handles.ts';
import { ieForTest, json, serverForTest, siteForTest } from '../support/server.ts';

test.each(['chromium', 'ie'])('on %s, windows are counted, and any of them can be closed', async (engine) => {
  const { caller, site } =
    engine === 'ie'
      ? await ieForTest(7, ['--output', 'json'])
      : { caller: await serverForTest(['--output', 'json']), site: await siteForTest() };
  await caller.call('browser_start', { url: site.page('First') });
  const { current: first } = await json(caller, 'browser_windows');
  await caller.call('browser_open_page', { url: site.page('Second') });
  const { current: second, count } = await json(caller, 'browser_windows');
  expect(count).toBe(2);
  expect(await caller.refusal('INVALID_ARGUMENT', 'browser_close_window', { handle: 'none' })).toContain(first);
  expect(await json(caller, 'browser_close_window', { handle: first })).toEqual({ current: second, handles: [second] });
  expect(await json(caller, 'browser_snapshot')).toMatchObject({ text: 'Second' });
});

test.each(['chromium', 'ie'])('on %s, text gives short handles, which work as arguments', async (engine) => {
  const { caller, site } =
    engine === 'ie' ? await ieForTest(7) : { caller: await serverForTest(), site: await siteForTest() };
  const popup = site.page('<title>Pick [e1]</title><button onclick="window.close()">Done</button>');
  const page = await caller.call('browser_start', {
    url: site.page(`<button onclick="window.open('${popup}')">Open</button>`),
  });
  const open = async () =>
    caller.telling(await caller.call('browser_click', { ref: refIn(page, 'button Open') }), /opened/);
  const handleIn = (answer) => /window (\w{6}) opened/.exec(answer)![1]!;

  const handle = handleIn(await open());
  expect(await caller.refusal('INVALID_ARGUMENT', 'browser_switch_window', { handle: handle.slice(0, 5) })).toContain(
    handle,
  );
  expect(await caller.call('browser_snapshot')).toContain(`\nother windows: ${handle} "Pick (e1)"\n`);
  const shown = await caller.call('browser_switch_window', { handle });
  const closing = await caller.call('browser_click', { ref: refIn(shown, 'button Done') });
  expect(await caller.telling(closing, /window \w+ closed/)).toContain(`window ${handle} closed`);
  expect(await caller.call('browser_close_window', { handle: handleIn(await open()) })).toMatch(/handles: \["\w{6}"\]/);
});

test('handles that begin alike, and those that are not random, stay whole', () => {
  const [one, two, other] = ['ABCDEF'.padEnd(32, '1'), 'ABCDEF'.padEnd(32, '2'), '123456'.padEnd(32, '3')];
  const handles = [one, two, other, 'dialog-4002c'];
  expect(shortenHandles(handles.join(' '), handles)).toBe(`${one} ${two} 123456 dialog-4002c`);
  expect(['ABCDEF', 'dialog', '123456', two].map((given) => handleFor(given, handles))).toEqual([
    null,
    null,
    other,
    two,
  ]);
});
