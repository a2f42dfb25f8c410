import { z } from 'zod';
import * as actions from '../../actions/lifecycle.ts';
import { hasCode } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { failedAs } from '../../engines/engine.ts';
import { explain } from '../../wording/index.ts';
import { arrivalAnswer } from '../reading/snapshot-answer.ts';
import { defineTool, url } from '../tool.ts';
import { CURRENT_CLOSED, placeData } from './windows.ts';

export const start = defineTool({
  name: 'browser_start',
  description: 'Start the browser on a URL and return a snapshot. One session at a time.',
  effect: 'browse',
  core: true,
  input: { url, engine: z.enum(['ie', 'chromium']).optional().describe("Default: the server's") },
  added: ['engine'],
  extraMs: (_, settings) => settings.launchMs,
  async run({ url, engine }, context) {
    const { session, settings, call } = context;
    // A slow launch and a slow page together would outlast a client that waits for a minute.
    const answerBy = call.deadline.within(settings.classicTools ? Infinity : settings.launchMs + TIMES.afterSlowLaunch);
    return arrivalAnswer(context, await actions.start(session, call, url, engine, answerBy), url);
  },
});

function stateData({ handles, place, failure }: actions.BrowserStatus, current: string): object {
  if (place) return { state: 'ready', handles, current, ...placeData(place) };
  if (!failure) return { state: 'window_closed', handles, current: null, note: CURRENT_CLOSED };
  const note = explain(failure);
  if (failedAs(failure, 'dialog')) return { state: 'dialog_open', handles, note };
  const type = failedAs(failure, 'dead')
    ? 'InvalidSessionIdException'
    : hasCode(failure, 'TIMEOUT')
      ? 'TimeoutException'
      : 'WebDriverException';
  return { state: 'unreachable', handles, error_type: type, note };
}

export const status = defineTool({
  name: 'browser_status',
  description: 'Say whether a browser is running, and whether it is ready, showing a dialog or lost. Repairs nothing.',
  effect: 'read',
  input: {},
  async run(_, { session, call }) {
    const { browser } = session;
    const state = browser
      ? stateData(await actions.status(session.tab(call)), browser.windows.current)
      : { state: 'not_started' };
    const attached = browser?.engine.reach?.attached && { attached: true };
    return {
      data: {
        session_exists: browser !== null,
        ...attached,
        ...state,
        managed_session_id: browser?.engine.registryId ?? null,
      },
    };
  },
});

export const close = defineTool({
  name: 'browser_close',
  description: 'Close the browser. Its login and unsaved input are lost.',
  effect: 'browse',
  core: true,
  input: {},
  async run(_, { session }) {
    const { detached } = await actions.close(session);
    return { data: detached ? { closed: false, detached, note: 'The tab stays open.' } : { closed: true } };
  },
});
