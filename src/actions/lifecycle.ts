// Starting a browser or attaching to one, asking how it is, and closing it.
import type { Call } from '../browser/call.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Session } from '../browser/session.ts';
import type { Tab } from '../browser/tab.ts';
import { Failure, hasCode } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { listTabs, type OpenTab, tabAt, tabWithId } from '../engines/attach/tabs.ts';
import { failedAs } from '../engines/engine.ts';
import { checkUrl } from '../policy/origins.ts';
import { type Arrival, arrivalAfter, awaitFirstPage, lookAtPage, navigate } from './navigation.ts';
import { type Place, readPlace } from './windows.ts';

/** With neither a place nor a failure, the current window has closed. A dialog is a failure here. */
export interface BrowserStatus {
  handles?: string[];
  place?: Place;
  failure?: Failure;
}

export async function start(
  session: Session,
  call: Call,
  url: string,
  engine = session.settings.engine,
  /** When to answer that the page is still loading, if that is sooner than --timeout after the launch. */
  answerBy = call.deadline,
): Promise<Arrival> {
  checkUrl(session.settings.allowedOrigins, url);
  await session.requireNoBrowser(call);
  const browser = await session.start(engine, url, call);
  const tab = session.tab(call);
  const deadline = tab.limit.within(answerBy.remaining);
  if (browser.engine.openedUrl) {
    const first = await awaitFirstPage(tab, deadline);
    // The Python server goes on to load it a second time.
    if (!tab.settings.driverWaitsForPages || first.is !== 'arrived') return arrivalAfter(tab, first);
  }
  return navigate(tab, url, answerBy);
}

/** The person's own tab stays open, and is only detached. */
export async function close(session: Session): Promise<{ detached: boolean }> {
  const detached = !!session.browser?.engine.reach?.attached;
  await session.close();
  return { detached };
}

export async function status(tab: Tab): Promise<BrowserStatus> {
  const { windows, refs } = tab.browser;
  const deadline = tab.limit.within(TIMES.browserStatus);
  const found: BrowserStatus = {};
  try {
    found.handles = await windows.refresh(deadline);
    if (windows.currentExists)
      return { ...found, place: await retryWhileNavigating(deadline, () => readPlace(tab, tab.window, deadline)) };
  } catch (error) {
    if (!(error instanceof Failure) || hasCode(error, 'CANCELLED')) throw error;
    if (!failedAs(error, 'window')) found.failure = error;
  }
  if (!failedAs(found.failure, 'dialog')) refs.expire();
  return found;
}

/** With --allow-origin a tab is offered only if it is known to be on one of them. */
export async function offeredTabs({ desktop, settings }: Session): Promise<{ tabs: OpenTab[]; withheld: number }> {
  if (!desktop.supported) throw new Failure('UNSUPPORTED', { is: 'attachNeedsDesktop' });
  const allowed = settings.allowedOrigins;
  const all = await listTabs(desktop);
  const tabs = all.filter(
    ({ page }) => allowed.length === 0 || allowed.includes(URL.parse(page?.url ?? '')?.origin ?? ''),
  );
  return { tabs, withheld: all.length - tabs.length };
}

/** `wanted` is a tab's id, or what its address may start with. */
export async function attach(
  session: Session,
  call: Call,
  wanted: { id: string } | { starts: string[] },
): Promise<Arrival> {
  if ('starts' in wanted) for (const start of wanted.starts) checkUrl(session.settings.allowedOrigins, start);
  const { tabs } = await offeredTabs(session);
  const tab = 'id' in wanted ? tabWithId(tabs, wanted.id) : tabAt(tabs, wanted.starts);
  await session.requireNoBrowser(call);
  await session.attach(tab.window, call);
  return lookAtPage(session.tab(call));
}
