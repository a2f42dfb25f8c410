// Looks at the browser and works out what has changed since the caller was last told.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { EngineFailure, failedAs } from '../../engines/engine.ts';
import { adviceOn } from '../../reading/changes/advice.ts';
import type { WindowChanges } from '../../reading/changes/change-list.ts';
import { type Comparison, differences, withoutEchoes } from '../../reading/changes/differences.ts';
import { documentsOf, elementsByKey, keyOf } from '../../reading/tree.ts';
import type { Browser } from '../browser.ts';
import type { Call } from '../call.ts';
import { type CaptureOptions, captureWindow, type View } from './capture.ts';
import { baselineOfView } from './page-status.ts';
import { settle } from './settle.ts';

export interface DiffOptions extends CaptureOptions, Pick<Comparison, 'deferredRows'> {
  /** Also look at the windows that are neither current nor new. */
  otherWindows: boolean;
  /** Keys of the fields whose values are not to be given back. */
  filled?: Set<string>;
}

const MAX_OTHER_WINDOWS = 4;

/** Brings the list of windows up to date. If the current one has closed, another takes its place. */
export async function followWindows(browser: Browser, call: Call, deadline: Deadline): Promise<void> {
  const { windows } = browser;
  await windows.refresh(deadline);
  if (windows.currentExists) return;
  if (!browser.settings.followsWindows) {
    throw new EngineFailure(
      'window',
      'The window has closed. Call browser_windows, then browser_switch_window.',
      false,
    );
  }
  windows.select(windows.survivor());
  call.notify(`The window closed. The current window is now ${windows.current}.`);
  const before = baselineOfView(browser.reported.get(windows.current));
  await settle(browser, windows.current, before, TIMES.nextWindowReaction, deadline);
}

async function captureCurrent(
  browser: Browser,
  call: Call,
  options: CaptureOptions,
  deadline: Deadline,
): Promise<View> {
  // A window may close between the listing and the capture, and be listed for a moment longer.
  const closing = deadline.within(2000);
  for (;;) {
    try {
      await followWindows(browser, call, deadline);
      return await captureWindow(browser, browser.windows.current, options, deadline);
    } catch (error) {
      if (!failedAs(error, 'window') || !browser.settings.followsWindows || closing.passed) throw error;
      await deadline.pause(30);
    }
  }
}

async function captureOther(browser: Browser, window: string, deadline: Deadline): Promise<View | null> {
  try {
    if (browser.windows.opened.has(window)) await settle(browser, window, new Map(), 0, deadline);
    return await captureWindow(browser, window, { deferRows: true, pins: [] }, deadline);
  } catch (error) {
    if (failedAs(error, 'window', 'script', 'other')) return null;
    throw error;
  }
}

function changesIn(browser: Browser, view: View, event: WindowChanges['event'], options: DiffOptions): WindowChanges {
  const before = browser.reported.get(view.window);
  const comparison = {
    deferredRows: options.deferredRows && event === 'same',
    elapsedSeconds: (view.at - (before?.at ?? view.at)) / 1000,
  };
  const found = !browser.settings.reportsChanges ? [] : differences(before?.top ?? null, view.top, comparison);
  return {
    handle: view.window,
    event,
    differences: options.filled?.size ? withoutEchoes(found, options.filled) : found,
    rendering: {
      refOf: (element) => browser.refs.issue(view.window, element),
      showsValue: (field) => !options.filled?.has(keyOf(field)),
    },
  };
}

/** An agent ends with its page, and cannot say so itself. It has ended when another stands in its place. */
function retireRefs({ reported, refs }: Browser, { window, top }: View): void {
  const before = reported.get(window)?.top;
  if (!before || before === top) return;
  const replaced = documentsOf(before).filter(({ frame, agent }) => {
    const now = frame && before.agent === top.agent ? elementsByKey(top).get(keyOf(frame))?.content : top;
    return now && now.agent !== agent;
  });
  for (const agent of new Set(replaced.map((document) => document.agent))) refs.retire({ agent });
}

export async function captureAndDiff(
  browser: Browser,
  call: Call,
  options: DiffOptions,
  deadline: Deadline,
): Promise<{ view: View; changes: WindowChanges[] }> {
  const { windows, reported } = browser;
  const began = windows.current;
  const view = await captureCurrent(browser, call, { deferRows: options.deferRows, pins: options.pins }, deadline);
  const eventOf = (window: string): WindowChanges['event'] =>
    windows.opened.has(window) ? 'opened' : window === began ? 'same' : 'other';
  const own = changesIn(browser, view, eventOf(view.window), options);

  // Visiting another window takes the focus, which would close a list that has just dropped down in this one.
  const visitsOthers = options.otherWindows && !own.differences.some(({ kind }) => kind === 'appeared');
  const others = !browser.settings.reportsChanges
    ? []
    : windows.handles.filter((handle) => handle !== view.window && (windows.opened.has(handle) || visitsOthers));
  const views = [view];
  for (const handle of others.slice(0, MAX_OTHER_WINDOWS)) {
    const other = await captureOther(browser, handle, deadline);
    if (other) views.push(other);
  }

  const unseen = [...windows.opened].filter((handle) => !views.some(({ window }) => window === handle));
  const bare = (handle: string, event: WindowChanges['event']): WindowChanges => ({
    ...own,
    handle,
    event,
    differences: [],
  });
  const changes = [
    ...[...windows.closed].map((handle) => bare(handle, 'closed')),
    own,
    ...views.slice(1).map((other) => changesIn(browser, other, eventOf(other.window), options)),
    ...unseen.map((handle) => bare(handle, 'opened')),
  ];
  // Only now, so that a dialog or a time-out on the way loses nothing.
  for (const { window, top } of !browser.settings.reportsChanges ? [] : views)
    call.notify(...adviceOn(reported.get(window)?.top ?? null, top, browser.engine.kind === 'chromium'));
  for (const seen of views) retireRefs(browser, seen);
  for (const window of windows.closed) browser.refs.retire({ window });
  for (const handle of windows.closed) reported.delete(handle);
  for (const seen of views) reported.set(seen.window, seen);
  windows.opened.clear();
  windows.closed.clear();
  return { view, changes };
}
