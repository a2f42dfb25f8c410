// Going to a page, and waiting until it has come. The driver is told not to wait, so that nothing can hang in it.
import { type Baseline, baselineOf, type PageStatus } from '../browser/capture/page-status.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Looks } from '../browser/capture/settle.ts';
import type { Tab, View } from '../browser/tab.ts';
import type { Deadline } from '../common/deadline.ts';
import { Failure } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { type Dialog, DialogOpen, EngineFailure, failedAs, isFailedLoad } from '../engines/engine.ts';
import { checkUrl } from '../policy/origins.ts';
import { holdsControls } from '../reading/controls/roles.ts';
import { shownRoots } from '../reading/tree.ts';
import { barrierSince } from './barriers.ts';
import { showsAllRows, type Snapshot, takeSnapshot } from './reading/snapshot.ts';

/** Exactly one of these is set. A page that raises a dialog as it loads has loaded, so that is no failure. */
export interface Arrival {
  page?: Snapshot;
  dialog?: Dialog;
  timedOut?: true;
}

/** `nowhere`: there was no such entry in the history. `view` is the capture that has ended the wait. */
type LoadEnd =
  { is: 'arrived' | 'nowhere' | 'downloaded' | 'timed out'; view?: View } | { is: 'dialog'; dialog: Dialog };
type Progress = 'arrived' | 'nowhere' | undefined;

const ERROR_PAGE = /^(chrome-error:|res:\/\/ieframe\.dll\/(?!http_))/i;

export async function lookAtPage(tab: Tab, taken?: View): Promise<Arrival> {
  try {
    return { page: await takeSnapshot(tab, { late: 'none', taken }) };
  } catch (error) {
    if (error instanceof DialogOpen) return { dialog: error.dialog };
    throw error;
  }
}

export async function arrivalAfter(tab: Tab, end: LoadEnd): Promise<Arrival> {
  if (end.is === 'dialog') return { dialog: end.dialog };
  if (end.is === 'timed out') return { timedOut: true };
  if (end.is === 'nowhere') tab.call.notify({ is: 'historyEnded' });
  if (end.is === 'arrived') tab.noteIeOnlyPage();
  return lookAtPage(tab, end.view);
}

async function awaitLoad(
  tab: Tab,
  before: Baseline,
  progress: (status: PageStatus) => Progress,
  deadline: Deadline,
  began = 0,
): Promise<LoadEnd> {
  const last: NonNullable<Looks['last']> = (onStatus) =>
    tab.capture({ deferRows: !showsAllRows(tab), pins: [], onStatus }, tab.call.deadline);
  const awaitsScripts = (): boolean => !!tab.browser.engine.requests?.awaitsScripts();
  const probe = async (): Promise<LoadEnd | undefined> => {
    // A command that is sent with no time left would go unanswered, and hold up the next.
    if (deadline.passed) return { is: 'timed out' };
    const status = await retryWhileNavigating(deadline, () => tab.status(deadline));
    if (status[0].readyState === 'loading') return undefined;
    const state = progress(status);
    if (state === 'arrived') {
      if (ERROR_PAGE.test(status[0].url))
        throw new Failure(
          'NAVIGATION_FAILED',
          barrierSince(tab, began, status[0].url) ?? { is: 'errorPageShown' },
          'yes',
        );
      let { view } = await tab.settleWith({ first: status, last }, before, 0, deadline);
      // An application may fetch its modules after the load event, and has no controls until they have run.
      for (const patience = deadline.within(TIMES.loading); awaitsScripts() && !patience.passed;) {
        view ??= await last(() => {});
        if (shownRoots(view.top).some(holdsControls)) break;
        await patience.until(async () => !awaitsScripts() || undefined, { every: TIMES.loadingPoll });
        ({ view } = await tab.settleWith({ last }, before, 0, deadline));
      }
      return { is: state, view };
    }
    if (state) return { is: state };
    return tab.browser.downloads.begunInCall > 0 ? { is: 'downloaded' } : undefined;
  };
  try {
    return (await deadline.until(probe, { every: TIMES.navigationPoll })) ?? { is: 'timed out' };
  } catch (error) {
    tab.call.deadline.throwIfCancelled();
    if (error instanceof DialogOpen) return { is: 'dialog', dialog: error.dialog };
    // A start page may open the application in another window and close its own.
    if (failedAs(error, 'window')) return { is: 'arrived' };
    if (failedAs(error, 'timeout', 'unanswered') && deadline.passed) return { is: 'timed out' };
    throw error;
  }
}

async function go(
  tab: Tab,
  send: (deadline: Deadline) => Promise<void>,
  progress: (before: PageStatus | null, now: PageStatus) => Progress,
  answerBy = tab.call.deadline,
): Promise<Arrival> {
  const { browser, call } = tab;
  await tab.followWindows();
  await browser.windows.requireUnblocked(call.deadline);
  // A page that is stuck must not keep us from leaving it.
  const before = await tab.status(call.deadline).catch((error: unknown) => {
    if (failedAs(error, 'moved', 'script', 'other', 'timeout')) return null;
    throw error;
  });
  browser.refs.expire();
  browser.entered.forget(tab.window);
  tab.selectFrame(null);
  const deadline = tab.limit.within(answerBy.remaining);
  const began = performance.now();
  try {
    await send(deadline);
  } catch (error) {
    if (!(error instanceof EngineFailure) || !error.mayHaveRun) throw error;
    call.markSent();
    if (error instanceof DialogOpen) return { dialog: error.dialog };
    if (failedAs(error, 'timeout') || deadline.passed) return { timedOut: true };
    if (isFailedLoad(error)) {
      const barrier = barrierSince(tab, began, error.outcome.is === 'driverFailed' ? error.outcome.said : '');
      throw new Failure('NAVIGATION_FAILED', barrier ?? { is: 'addressUnreachable', cause: error.outcome }, 'yes');
    }
    throw tab.unknownOutcome({ is: 'navigationUnconfirmed', cause: error.outcome });
  }
  call.markSent();
  browser.agent.expectNewPage();
  return arrivalAfter(
    tab,
    await awaitLoad(tab, baselineOf(before ?? []), (now) => progress(before, now), deadline, began),
  );
}

export async function navigate(tab: Tab, url: string, answerBy?: Deadline): Promise<Arrival> {
  checkUrl(tab.settings.allowedOrigins, url);
  const page = (address: string): string => URL.parse(address)?.href.split('#')[0] ?? address;
  return go(
    tab,
    (deadline) => tab.browser.engine.navigate(url, deadline),
    (before, [top]) => {
      const staysInPage = url.includes('#') && page(url) === page(top.url);
      return staysInPage || top.key !== before?.[0].key ? 'arrived' : undefined;
    },
    answerBy,
  );
}

export function history(tab: Tab, direction: 'back' | 'forward'): Promise<Arrival> {
  let reaction: Deadline | undefined;
  const places = (status: PageStatus): string => status.map(({ key, url }) => key + url).join();
  const departures = (status: PageStatus): number => status.reduce((sum, frame) => sum + frame.departures, 0);
  return go(
    tab,
    (deadline) => tab.browser.engine.history(direction, deadline),
    (before, now) => {
      if (!before || places(now) !== places(before)) return 'arrived';
      reaction ??= tab.call.deadline.within(TIMES.historyReaction);
      return reaction.passed && departures(now) === departures(before) ? 'nowhere' : undefined;
    },
  );
}

/** For a window that was opened on its URL, and so starts at about:blank. */
export function awaitFirstPage(tab: Tab, deadline: Deadline): Promise<LoadEnd> {
  return awaitLoad(tab, new Map(), ([top]) => (top.url === 'about:blank' ? undefined : 'arrived'), deadline);
}
