// Looks at the browser and works out what has changed since the caller was last told.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { type Engine, EngineFailure, failedAs } from '../../engines/engine.ts';
import { adviceOn } from '../../reading/changes/advice.ts';
import type { WindowChanges } from '../../reading/changes/change-list.ts';
import { type Comparison, differences, withoutEchoes } from '../../reading/changes/differences.ts';
import { documentsOf, elementsByKey, keyOf } from '../../reading/tree.ts';
import type { Call } from '../call.ts';
import { type CaptureOptions, type CaptureParts, captureWindow } from './capture.ts';
import { baselineOfView } from './page-status.ts';
import { settle, type SettleParts } from './settle.ts';
import type { View } from './views.ts';
import type { Windows } from '../windows.ts';

export interface ChangeParts extends CaptureParts, SettleParts {
  readonly engine: Engine;
  readonly windows: Windows;
}

export interface DiffOptions extends CaptureOptions, Pick<Comparison, 'deferredRows'> {
  /** Also look at the windows that are neither current nor new. */
  otherWindows: boolean;
  /** Keys of the fields whose values are not to be given back. */
  filled?: Set<string>;
  /** A capture with these options, of a moment ago. It serves unless a window has come or gone. */
  taken?: View;
  /** The windows were listed along with `taken`, and nothing has been sent since. */
  isListed?: boolean;
}

const MAX_OTHER_WINDOWS = 4;

/** Brings the list of windows up to date. If the current one has closed, another takes its place. */
export async function followWindows(parts: ChangeParts, call: Call, deadline: Deadline): Promise<void> {
  const { windows } = parts;
  await windows.refresh(deadline);
  if (windows.currentExists) return;
  if (!parts.settings.followsWindows) throw new EngineFailure('window', { is: 'currentWindowClosed' }, false);
  windows.select(windows.survivor());
  call.notify({ is: 'windowReplaced', window: windows.current });
  const before = baselineOfView(parts.views.get(windows.current));
  await settle(parts, windows.current, before, TIMES.nextWindowReaction, deadline);
}

async function captureCurrent(parts: ChangeParts, call: Call, options: DiffOptions, deadline: Deadline): Promise<View> {
  const { windows } = parts;
  const { taken, isListed } = options;
  const serves = (view?: View): view is View =>
    view?.window === windows.current && windows.opened.size + windows.closed.size === 0;
  if (isListed && serves(taken)) return taken;
  // A window may close between the listing and the capture, and be listed for a moment longer.
  const closing = deadline.within(TIMES.closedWindowListed);
  for (;;) {
    try {
      await followWindows(parts, call, deadline);
      return serves(taken) ? taken : await captureWindow(parts, windows.current, options, deadline);
    } catch (error) {
      if (!failedAs(error, 'window') || !parts.settings.followsWindows || closing.passed) throw error;
      await deadline.pause(TIMES.retryPoll);
    }
  }
}

async function captureOther(parts: ChangeParts, window: string, deadline: Deadline): Promise<View | null> {
  try {
    if (parts.windows.opened.has(window)) await settle(parts, window, new Map(), 0, deadline);
    return await captureWindow(parts, window, { deferRows: true, pins: [] }, deadline);
  } catch (error) {
    if (failedAs(error, 'window', 'script', 'other')) return null;
    throw error;
  }
}

function changesIn(parts: ChangeParts, view: View, event: WindowChanges['event'], options: DiffOptions): WindowChanges {
  const before = parts.views.get(view.window);
  const comparison = {
    deferredRows: options.deferredRows && event === 'same',
    elapsedSeconds: (view.at - (before?.at ?? view.at)) / 1000,
  };
  const found = parts.settings.reportsChanges ? differences(before?.top ?? null, view.top, comparison) : [];
  return {
    handle: view.window,
    event,
    differences: options.filled?.size ? withoutEchoes(found, options.filled) : found,
    rendering: {
      refOf: (element) => parts.refs.issue(view.window, element),
      showsValue: (field) => !options.filled?.has(keyOf(field)),
    },
  };
}

/** An agent ends with its page, and cannot say so itself. It has ended when another stands in its place. */
function retireRefs({ views, refs }: ChangeParts, { window, top }: View): void {
  const before = views.get(window)?.top;
  if (!before || before === top) return;
  const replaced = documentsOf(before).filter(({ frame, agent }) => {
    const now = frame && before.agent === top.agent ? elementsByKey(top).get(keyOf(frame))?.content : top;
    return now && now.agent !== agent;
  });
  for (const agent of new Set(replaced.map((document) => document.agent))) refs.retire({ agent });
}

export async function captureAndDiff(
  parts: ChangeParts,
  call: Call,
  options: DiffOptions,
  deadline: Deadline,
): Promise<{ view: View; changes: WindowChanges[] }> {
  const { windows, settings } = parts;
  const began = windows.current;
  const view = await captureCurrent(parts, call, options, deadline);
  const eventOf = (window: string): WindowChanges['event'] =>
    windows.opened.has(window) ? 'opened' : window === began ? 'same' : 'other';
  const own = changesIn(parts, view, eventOf(view.window), options);

  // Visiting another window takes the focus, which would close a list that has just dropped down in this one.
  const visitsOthers = options.otherWindows && !own.differences.some(({ kind }) => kind === 'appeared');
  const isVisited = (handle: string): boolean => handle !== view.window && (windows.opened.has(handle) || visitsOthers);
  const others = settings.reportsChanges ? windows.handles.filter(isVisited) : [];
  const views = [view];
  for (const handle of others.slice(0, MAX_OTHER_WINDOWS)) {
    const other = await captureOther(parts, handle, deadline);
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
    ...views.slice(1).map((other) => changesIn(parts, other, eventOf(other.window), options)),
    ...unseen.map((handle) => bare(handle, 'opened')),
  ];
  // Only now, so that a dialog or a time-out on the way loses nothing.
  for (const { window, top } of settings.reportsChanges ? views : [])
    call.notify(...adviceOn(parts.views.get(window)?.top ?? null, top, parts.engine.kind === 'chromium'));
  for (const seen of views) retireRefs(parts, seen);
  for (const window of windows.closed) {
    parts.refs.retire({ window });
    parts.views.forget(window);
  }
  for (const seen of views) parts.views.noteReported(seen);
  windows.noteReported();
  return { view, changes };
}
