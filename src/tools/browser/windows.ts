import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Deadline } from '../../common/deadline.ts';
import { ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen, failedAs } from '../../engines/engine.ts';
import { retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Browser } from '../../browser/browser.ts';
import { handleFor } from '../../browser/handles.ts';
import { deliver } from '../../browser/delivery/deliver.ts';
import { awaitFirstPage } from '../../actions/navigation.ts';
import { captureAndReport, scopeOf } from '../../browser/capture/resolve-refs.ts';
import { blockedOriginOf, checkUrl, withoutSecrets } from '../../policy/origins.ts';
import { pageStatus } from '../../browser/capture/page-status.ts';
import { followWindows } from '../../browser/capture/changes.ts';
import { arrivalAnswer, dialogAnswer } from '../reading/snapshot-answer.ts';
import { type Answer, type Context, defineTool, integer, url } from '../tool.ts';

export async function whereIs(
  browser: Browser,
  window: string,
  deadline: Deadline,
): Promise<{ url: string; title: string }> {
  const [top] = await pageStatus(browser, window, deadline, { sameOriginOnly: true });
  const barred = blockedOriginOf(browser.settings.allowedOrigins, top.url);
  if (barred) return { url: barred, title: '(outside --allow-origin)' };
  return {
    url: browser.settings.classicTools ? top.url : withoutSecrets(top.url, browser.secretNames),
    title: top.title,
  };
}

export function select(browser: Browser, handle: string): void {
  browser.windows.select(handle);
  browser.windows.opened.delete(handle);
  browser.scope = null;
  browser.refs.expire();
}

function requireHandle({ settings }: Context, handles: string[], given: string): string {
  const handle = settings.classicTools ? handles.find((known) => known === given) : handleFor(given, handles);
  if (handle) return handle;
  throw new ToolError(
    'INVALID_ARGUMENT',
    `No window has the handle ${JSON.stringify(given.slice(0, 80))}. Handles: ${handles.join(', ')}.`,
  );
}

export const windows = defineTool({
  name: 'browser_windows',
  description: 'List the window handles, in no particular order.',
  effect: 'read',
  input: { include_details: z.boolean().default(false).describe('Add each URL and title') },
  async run(args, { session, settings, call: { deadline } }) {
    const browser = session.requireBrowser();
    const handles = await browser.windows.refresh(deadline);
    const { current, currentExists } = browser.windows;
    const listed = { handles, ...(!settings.classicTools && { count: handles.length }) };
    if (!currentExists || args.include_details) browser.refs.expire();
    if (!currentExists)
      return { data: { current: null, ...listed, note: 'The current window has closed. Switch to another.' } };
    if (!args.include_details) return { data: { current, ...listed } };

    const details: object[] = [];
    for (const handle of handles) {
      const place = await retryWhileNavigating(deadline, () => whereIs(browser, handle, deadline)).catch(
        (error: unknown) => {
          if (failedAs(error, 'window')) return { closed: true };
          throw error;
        },
      );
      details.push({ handle, ...place });
    }
    browser.scope = null;
    return {
      data: { current, ...listed, windows: details, note: 'The current window is selected at its top document.' },
    };
  },
});

export const switchWindow = defineTool({
  name: 'browser_switch_window',
  description: 'Make a window the current one and return its snapshot.',
  effect: 'browse',
  core: true,
  input: { handle: z.string() },
  async run({ handle }, context) {
    const browser = context.session.requireBrowser();
    select(browser, requireHandle(context, await browser.windows.refresh(context.call.deadline), handle));
    return arrivalAnswer(context);
  },
});

async function newWindow({ session, call }: Context, known: string[]): Promise<string> {
  const wait = call.deadline.within(TIMES.windowOpening);
  do {
    const fresh = (await session.requireBrowser().windows.refresh(call.deadline)).filter(
      (handle) => !known.includes(handle),
    );
    if (fresh.length === 1 && fresh[0]) return fresh[0];
    if (fresh.length > 1) {
      throw new ToolError(
        'DRIVER_ERROR',
        `Several windows opened, and none was selected. Switch to one of: ${fresh.join(', ')}.`,
        'yes',
      );
    }
    await wait.pause(TIMES.windowPoll);
  } while (!wait.passed);
  throw new ToolError(
    'TIMEOUT',
    'The new window has not appeared. Call browser_windows before you open it again.',
    'yes',
  );
}

/** Has the current page open the window, so that the two share a login. */
export async function openFromPage(context: Context, address: string): Promise<Answer> {
  const { session, call } = context;
  const browser = session.requireBrowser();
  const { root } = scopeOf(browser, call, await captureAndReport(browser, call));
  if (!root) throw new ToolError('NOT_INTERACTABLE', 'The current page is empty. Use browser_navigate.');
  const known = [...browser.windows.handles];
  // WebDriver's own new window loses the application's session, and mode 7 refuses a hyphen in a window's name.
  const input = { kind: 'open', url: address, name: `ie_mode_mcp_${randomUUID().replaceAll('-', '')}` } as const;
  browser.refs.expire();
  try {
    await deliver(browser, call, { ref: 'the page', element: root }, { input, mode: 'dom' });
    select(browser, await newWindow(context, known));
  } catch (error) {
    if (error instanceof DialogOpen && call.sent === 'yes') return dialogAnswer(context, error.dialog);
    throw error;
  }
  const arrival = await awaitFirstPage(browser, call, TIMES.windowOpening);
  if (arrival === 'timed out') {
    throw new ToolError(
      'TIMEOUT',
      'The new window is the current one, but its page has not come. Take a browser_snapshot later.',
      'yes',
    );
  }
  return typeof arrival === 'object' ? dialogAnswer(context, arrival.dialog) : arrivalAnswer(context);
}

export const openPage = defineTool({
  name: 'browser_open_page',
  description: 'Open a URL in a new window that shares the login, make it current and return its snapshot.',
  effect: 'browse',
  input: { url },
  async run(args, context) {
    checkUrl(context.settings.allowedOrigins, args.url);
    return openFromPage(context, args.url);
  },
});

export const closeWindow = defineTool({
  name: 'browser_close_window',
  description: 'Close the current window. Closing the last one ends the session.',
  effect: 'browse',
  input: { handle: z.string().optional().describe('Close this one instead') },
  added: ['handle'],
  async run({ handle }, context) {
    const { session, settings, call } = context;
    const browser = session.requireBrowser();
    const { windows, engine } = browser;
    const before = await windows.refresh(call.deadline);
    const closing = handle === undefined ? windows.current : requireHandle(context, before, handle);
    if (!before.includes(closing)) {
      throw new ToolError(
        'WINDOW_CLOSED',
        `The current window has closed already. Switch to one of: ${before.join(', ')}.`,
      );
    }
    if (before.length === 1 && !engine.reach?.attached) return (await session.close(), { data: { closed: true } });

    await browser.agent.useWindow(closing, call.deadline);
    browser.refs.expire();
    const wait = call.deadline.within(TIMES.windowClosing);
    try {
      await engine.closeWindow(call.deadline);
      call.markSent();
      while ((await windows.refresh(call.deadline)).includes(closing)) {
        const dialog = await engine.dialog(call.deadline).catch(() => null);
        if (dialog) return dialogAnswer(context, dialog);
        if (wait.passed)
          throw new ToolError(
            'TIMEOUT',
            'The window was asked to close, and is still open. Take a browser_snapshot.',
            'yes',
          );
        await wait.pause(TIMES.windowPoll);
      }
    } catch (error) {
      if (error instanceof DialogOpen && error.mayHaveRun) return dialogAnswer(context, error.dialog);
      throw error;
    }
    windows.closed.delete(closing);
    browser.reported.delete(closing);
    if (closing === windows.current)
      select(browser, settings.classicTools ? (windows.handles[0] ?? '') : windows.survivor());
    return { data: { current: windows.current, handles: windows.handles } };
  },
});

export const resize = defineTool({
  name: 'browser_resize',
  description: 'Set the size of the window in pixels.',
  effect: 'browse',
  input: { width: integer(320, 3840), height: integer(200, 2160) },
  async run({ width, height }, { session, call }) {
    const browser = session.requireBrowser();
    await followWindows(browser, call, call.deadline);
    await browser.windows.focus(call.deadline);
    browser.refs.expire();
    const window = await browser.engine.resize(width, height, call.deadline);
    return { data: { window, note: 'This is the size that the window really has.' } };
  },
});
