// Going to a page, and waiting until it has come. The driver is told not to wait, so that nothing can hang in it.
import type { Deadline } from '../common/deadline.ts';
import { ToolError } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { type Dialog, DialogOpen, EngineFailure, failedAs } from '../engines/engine.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { unknownOutcome } from '../browser/delivery/input-errors.ts';
import { type Baseline, baselineOf, type PageStatus, pageStatus } from '../browser/capture/page-status.ts';
import { settle } from '../browser/capture/settle.ts';
import { followWindows } from '../browser/capture/changes.ts';

/** `nowhere`: there was no such entry in the history. */
export type Arrival = 'arrived' | 'nowhere' | 'downloaded' | 'timed out' | { dialog: Dialog };

const ERROR_PAGE = /^(chrome-error:|res:\/\/ieframe\.dll\/(?!http_))/i;

async function waitFor(
  browser: Browser,
  call: Call,
  before: Baseline,
  progress: (pulse: PageStatus) => 'arrived' | 'nowhere' | null,
  deadline: Deadline,
): Promise<Arrival> {
  const { windows } = browser;
  try {
    while (!deadline.passed) {
      const pulse = await retryWhileNavigating(deadline, () => pageStatus(browser, windows.current, deadline));
      const state = pulse[0].readyState === 'loading' ? null : progress(pulse);
      if (state === 'arrived' && ERROR_PAGE.test(pulse[0].url)) {
        const message =
          'The browser could not load the page. Check the address, and that its server is running and can be reached.';
        throw new ToolError('NAVIGATION_FAILED', message, 'yes');
      }
      if (state === 'arrived') await settle(browser, windows.current, before, 0, deadline);
      if (state) return state;
      if (browser.downloads.begunInCall > 0 && pulse[0].readyState !== 'loading') return 'downloaded';
      await deadline.pause(TIMES.navigationPoll);
    }
    return 'timed out';
  } catch (error) {
    call.deadline.throwIfCancelled();
    if (error instanceof DialogOpen) return { dialog: error.dialog };
    // A start page may open the application in another window and close its own.
    if (failedAs(error, 'window')) return 'arrived';
    if (failedAs(error, 'timeout', 'unanswered') && deadline.passed) return 'timed out';
    throw error;
  }
}

async function go(
  browser: Browser,
  call: Call,
  send: (deadline: Deadline) => Promise<void>,
  progress: (before: PageStatus | null, now: PageStatus) => 'arrived' | 'nowhere' | null,
): Promise<Arrival> {
  await followWindows(browser, call, call.deadline);
  await browser.windows.requireUnblocked(call.deadline);
  // A page that is stuck must not keep us from leaving it.
  const before = await pageStatus(browser, browser.windows.current, call.deadline).catch((error: unknown) => {
    if (failedAs(error, 'moved', 'script', 'other', 'timeout')) return null;
    throw error;
  });
  browser.refs.expire();
  browser.scope = null;
  const deadline = call.deadline.within(browser.settings.timeoutMs);
  try {
    await send(deadline);
  } catch (error) {
    if (!(error instanceof EngineFailure) || !error.mayHaveRun) throw error;
    call.markSent();
    if (error instanceof DialogOpen) return { dialog: error.dialog };
    if (failedAs(error, 'timeout') || deadline.passed) return 'timed out';
    if (/net::ERR_/.test(error.message))
      throw new ToolError('NAVIGATION_FAILED', `${error.message} Check the address.`, 'yes');
    throw unknownOutcome(browser, call, `It is not known whether the browser went there. ${error.message}`);
  }
  call.markSent();
  return waitFor(browser, call, baselineOf(before ?? []), (now) => progress(before, now), deadline);
}

export function navigate(browser: Browser, call: Call, url: string): Promise<Arrival> {
  const page = (address: string): string => URL.parse(address)?.href.split('#')[0] ?? address;
  return go(
    browser,
    call,
    (deadline) => browser.engine.navigate(url, deadline),
    (before, [top]) => {
      const staysInPage = url.includes('#') && page(url) === page(top.url);
      return staysInPage || top.key !== before?.[0].key ? 'arrived' : null;
    },
  );
}

export function goThroughHistory(browser: Browser, call: Call, direction: 'back' | 'forward'): Promise<Arrival> {
  let reaction: Deadline | undefined;
  const places = (pulse: PageStatus): string => pulse.map(({ key, url }) => key + url).join();
  const departures = (pulse: PageStatus): number => pulse.reduce((sum, beat) => sum + beat.departures, 0);
  return go(
    browser,
    call,
    (deadline) => browser.engine.history(direction, deadline),
    (before, now) => {
      if (!before || places(now) !== places(before)) return 'arrived';
      reaction ??= call.deadline.within(TIMES.historyReaction);
      return reaction.passed && departures(now) === departures(before) ? 'nowhere' : null;
    },
  );
}

/** For a window that was opened on its URL, and so starts at about:blank. */
export function awaitFirstPage(browser: Browser, call: Call, milliseconds: number): Promise<Arrival> {
  const progress = ([top]: PageStatus): 'arrived' | null => (top.url === 'about:blank' ? null : 'arrived');
  return waitFor(browser, call, new Map(), progress, call.deadline.within(milliseconds));
}
