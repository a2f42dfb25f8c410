// Listing, opening, switching, closing and sizing windows.
import { randomUUID } from 'node:crypto';
import type { Call } from '../browser/call.ts';
import { handleFor } from '../browser/handles.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Session } from '../browser/session.ts';
import type { Tab } from '../browser/tab.ts';
import type { Deadline } from '../common/deadline.ts';
import { Failure } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { type Dialog, DialogOpen, failedAs, type Rectangle } from '../engines/engine.ts';
import { blockedOriginOf, checkUrl } from '../policy/origins.ts';
import { pageTarget } from './frames.ts';
import { type Arrival, awaitFirstPage, lookAtPage } from './navigation.ts';

/** Outside --allow-origin the address is only the origin, and the title is null. */
export interface Place {
  url: string;
  title: string | null;
}

interface WindowList {
  /** Null if it has closed. */
  current: string | null;
  handles: string[];
  /** Null for a window that closed meanwhile. */
  places?: Map<string, Place | null>;
}

export async function readPlace(tab: Tab, window: string, deadline: Deadline): Promise<Place> {
  const [top] = await tab.status(deadline, { sameOriginOnly: true }, window);
  const blocked = blockedOriginOf(tab.settings.allowedOrigins, top.url);
  return blocked ? { url: blocked, title: null } : { url: tab.maskAddress(top.url), title: top.title };
}

export async function listWindows(tab: Tab, withPlaces: boolean): Promise<WindowList> {
  const { windows, refs } = tab.browser;
  const { deadline } = tab.call;
  const handles = await windows.refresh(deadline);
  const current = windows.currentExists ? windows.current : null;
  if (current === null || withPlaces) refs.expire();
  if (current === null || !withPlaces) return { current, handles };

  const places = new Map<string, Place | null>();
  for (const handle of handles) {
    try {
      places.set(handle, await retryWhileNavigating(deadline, () => readPlace(tab, handle, deadline)));
    } catch (error) {
      if (!failedAs(error, 'window')) throw error;
      places.set(handle, null);
    }
  }
  tab.selectFrame(null);
  return { current, handles, places };
}

function requireHandle(given: string, handles: string[], exact = false): string {
  const handle = handleFor(given, handles);
  if (handle && (handle === given || !exact)) return handle;
  throw new Failure('INVALID_ARGUMENT', { is: 'noSuchWindow', given, handles });
}

/** Unless `exact`, the start of a long handle will do. */
export async function switchWindow(tab: Tab, handle: string, { exact = false } = {}): Promise<Arrival> {
  tab.switchTo(requireHandle(handle, await tab.browser.windows.refresh(tab.call.deadline), exact));
  return lookAtPage(tab);
}

async function awaitNewWindow({ browser, call }: Tab, known: string[]): Promise<string> {
  const probe = async (): Promise<string | undefined> => {
    const handles = (await browser.windows.refresh(call.deadline)).filter((handle) => !known.includes(handle));
    if (handles.length > 1) throw new Failure('DRIVER_ERROR', { is: 'severalWindowsOpened', handles }, 'yes');
    return handles[0];
  };
  const handle = await call.deadline.within(TIMES.windowOpening).until(probe, { every: TIMES.windowPoll });
  if (!handle) throw new Failure('TIMEOUT', { is: 'newWindowMissing' }, 'yes');
  return handle;
}

/** Has the current page open the window, so that the two share a login. */
export async function openPage(tab: Tab, url: string): Promise<Arrival> {
  const { browser, call } = tab;
  checkUrl(tab.settings.allowedOrigins, url);
  const page = await pageTarget(tab);
  const known = [...browser.windows.handles];
  // WebDriver's own new window loses the application's session, and mode 7 refuses a hyphen in a window's name.
  const input = { kind: 'open', url, name: `ie_mode_mcp_${randomUUID().replaceAll('-', '')}` } as const;
  browser.refs.expire();
  try {
    await tab.deliver(page, { input, mode: 'dom' });
    tab.switchTo(await awaitNewWindow(tab, known));
  } catch (error) {
    if (error instanceof DialogOpen && call.sent === 'yes') return { dialog: error.dialog };
    throw error;
  }
  const end = await awaitFirstPage(tab, call.deadline.within(TIMES.windowOpening));
  if (end.is === 'timed out') throw new Failure('TIMEOUT', { is: 'newWindowBlank' }, 'yes');
  return end.is === 'dialog' ? { dialog: end.dialog } : lookAtPage(tab, end.view);
}

/** Gives the dialog that keeps the window open, or null once it has gone. */
async function sendClose({ browser: { engine, windows }, call }: Tab, handle: string): Promise<Dialog | null> {
  const wait = call.deadline.within(TIMES.windowClosing);
  const probe = async (): Promise<Dialog | null | undefined> => {
    if (!(await windows.refresh(call.deadline)).includes(handle)) return null;
    return (await engine.dialog(call.deadline).catch(() => null)) ?? undefined;
  };
  try {
    await engine.closeWindow(call.deadline);
    call.markSent();
    const end = await wait.until(probe, { every: TIMES.windowPoll });
    if (end === undefined) throw new Failure('TIMEOUT', { is: 'windowStayedOpen' }, 'yes');
    return end;
  } catch (error) {
    if (error instanceof DialogOpen && error.mayHaveRun) return error.dialog;
    throw error;
  }
}

/** The current window by default. Closing the last one closes the browser, unless that is the person's own. */
export async function closeWindow(
  session: Session,
  call: Call,
  handle?: string,
): Promise<{ dialog?: Dialog; closedBrowser?: true }> {
  const tab = session.tab(call);
  const { windows, engine, agent, refs } = tab.browser;
  const handles = await windows.refresh(call.deadline);
  const closing = handle === undefined ? windows.current : requireHandle(handle, handles);
  if (!handles.includes(closing)) throw new Failure('WINDOW_CLOSED', { is: 'windowClosedAlready', handles });
  if (handles.length === 1 && !engine.reach?.attached) {
    await session.close();
    return { closedBrowser: true };
  }
  await agent.useWindow(closing, call.deadline);
  refs.expire();
  const dialog = await sendClose(tab, closing);
  if (dialog) return { dialog };
  tab.forgetWindow(closing);
  if (closing === windows.current)
    tab.switchTo(tab.settings.followsWindows ? windows.survivor() : (windows.handles[0] ?? ''));
  return {};
}

/** Gives the size that the window really took. */
export async function resize(tab: Tab, width: number, height: number): Promise<Rectangle> {
  const { browser, call } = tab;
  await tab.followWindows();
  await browser.windows.focus(call.deadline);
  browser.refs.expire();
  return browser.engine.resize(width, height, call.deadline);
}
