import { z } from 'zod';
import { Failure, hasCode } from '../../common/errors.ts';
import { explain } from '../../wording/index.ts';
import { DialogOpen, failedAs } from '../../engines/engine.ts';
import { retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Browser } from '../../browser/browser.ts';
import { awaitFirstPage, navigate } from '../../actions/navigation.ts';
import { checkUrl } from '../../policy/origins.ts';
import { refuseCertainBlocker } from '../../setup/preflight.ts';
import { navigationAnswer } from './navigation.ts';
import { type Context, defineTool, url } from '../tool.ts';
import { whereIs } from './windows.ts';
import { word } from '../../wording/index.ts';

export const start = defineTool({
  name: 'browser_start',
  description: 'Start the browser on a URL and return a snapshot. One session at a time.',
  effect: 'browse',
  core: true,
  input: { url, engine: z.enum(['ie', 'chromium']).optional().describe("Default: the server's") },
  added: ['engine'],
  extraMs: (_, settings) => settings.launchMs,
  async run(args, context) {
    const { session, settings, call } = context;
    checkUrl(settings.allowedOrigins, args.url);
    await session.requireNoBrowser(call);
    const kind = args.engine ?? settings.engine;
    if (kind === 'ie') await refuseCertainBlocker(settings, session.desktop);
    const browser = await session.start(kind, args.url, call);

    if (browser.engine.openedUrl) {
      const first = await awaitFirstPage(browser, call, settings.timeoutMs);
      // The Python server goes on to load it a second time.
      if (!settings.classicTools || first !== 'arrived') return navigationAnswer(context, first, args.url);
    }
    return navigationAnswer(context, await navigate(browser, call, args.url), args.url);
  },
});

async function stateOf(browser: Browser, { call, settings }: Context): Promise<object> {
  const deadline = call.deadline.within(Math.min(settings.timeoutMs, 5000));
  const { windows } = browser;
  let handles: string[] | undefined;
  try {
    handles = await windows.refresh(deadline);
    if (windows.currentExists) {
      const place = await retryWhileNavigating(deadline, () => whereIs(browser, windows.current, deadline));
      return { state: 'ready', handles, current: windows.current, ...place };
    }
  } catch (error) {
    if (error instanceof DialogOpen)
      return { state: 'dialog_open', handles, note: word({ is: 'dialogOpen', dialog: error.dialog }) };
    if (!(error instanceof Failure) || hasCode(error, 'CANCELLED')) throw error;
    if (!failedAs(error, 'window')) {
      browser.refs.expire();
      const type = failedAs(error, 'dead')
        ? 'InvalidSessionIdException'
        : hasCode(error, 'TIMEOUT')
          ? 'TimeoutException'
          : 'WebDriverException';
      return { state: 'unreachable', handles, error_type: type, note: explain(error) };
    }
  }
  browser.refs.expire();
  return { state: 'window_closed', handles, current: null, note: 'The current window has closed. Switch to another.' };
}

export const status = defineTool({
  name: 'browser_status',
  description: 'Say whether a browser is running, and whether it is ready, showing a dialog or lost. Repairs nothing.',
  effect: 'read',
  input: {},
  async run(_, context) {
    const { browser } = context.session;
    const state = browser ? await stateOf(browser, context) : { state: 'not_started' };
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
    const attached = session.browser?.engine.reach?.attached;
    await session.close();
    return { data: attached ? { closed: false, detached: true, note: 'The tab stays open.' } : { closed: true } };
  },
});
