// A leave-page prompt that opens just after we asked for one would be accepted by our next command.
import { describe, expect, test } from 'vitest';
import { type Caller, refIn } from '../../src/selftest/caller.ts';
import type { Site } from '../../src/selftest/site.ts';
import type { Command, StandIn } from '../rigs/stand-in/index.ts';
import { shareBrowser } from '../support/shared-browser.ts';

let standIn: StandIn, caller: Caller, site: Site;
shareBrowser('ie', (parts) => ({ standIn, caller, site } = parts));

const named = (name: string) => (command: Command) => command.name === name;
const asking = (op: string) => (command: Command) => String(command.body.args?.[0]).includes(`"op":"${op}"`);
const on = (words: string, tool: string, args: object) => (page: string) =>
  caller.attempt(tool, { ref: refIn(page, words), ...args });

const WAYS: Record<string, [(command: Command) => boolean, (page: string) => Promise<unknown>]> = {
  'a scripted click': [asking('arm'), on('link Away', 'browser_click', { mode: 'dom' })],
  'a native click': [named('click'), on('link Away', 'browser_click', { mode: 'native' })],
  'a key': [named('keys'), on('link Away', 'browser_press_key', { key: 'ENTER' })],
  'a navigation': [named('navigate'), () => caller.attempt('browser_navigate', { url: site.page('Elsewhere') })],
  'going back': [named('back'), () => caller.attempt('browser_history', { direction: 'back' })],
  'a confirmed question': [
    named('acceptAlert'),
    async (page) => {
      await on('button Ask', 'browser_click', {})(page);
      await caller.attempt('browser_alert', { action: 'accept' });
    },
  ],
};

async function expectPromptToSurvive(handler: string, ms: number, way: string) {
  const [match, act] = WAYS[way]!;
  const next = site.page('Next page');
  const page = await caller.call('browser_navigate', {
    url: site.page(`<script>function ask(e){return (e||event).returnValue='Unsaved work'}${handler}</script>
      <a href="${next}">Away</a> <button onclick="if(confirm('Go?'))location='${next}'">Ask</button>`),
  });
  standIn.inject({ kind: 'latePrompt', ms, match });
  await act(page);
  expect(standIn.violations.splice(0)).toEqual([]);
  await caller.refusal('DIALOG_OPEN', 'browser_snapshot');
  await caller.call('browser_alert', { action: 'accept' });
  await caller.call('browser_wait_text', { text: 'Away', gone: true });
}

describe('a leave-page prompt that is slow to open stays open', () => {
  test.each(Object.keys(WAYS))('after %s', (way) => expectPromptToSurvive('window.onbeforeunload=ask', 400, way));

  test('when its handler cannot be seen', () =>
    expectPromptToSurvive(`addEventListener('beforeunload',ask,false)`, 80, 'a scripted click'));
});
