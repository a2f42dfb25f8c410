// How a call begins: a fresh look at the page, and the elements that its refs stand for.
import { Failure } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { listChanges } from '../../reading/changes/change-list.ts';
import { documentsOf, elementsByKey, type PageElement } from '../../reading/tree.ts';
import type { Call } from '../call.ts';
import { type CaptureOptions, requireAllowed } from './capture.ts';
import type { View } from './views.ts';
import type { RefEntry, Target } from '../identity/refs.ts';
import { goneError } from '../identity/replacement-refs.ts';
import { captureAndDiff, type ChangeParts } from './changes.ts';
import type { PendingInput } from '../delivery/verdict.ts';

export interface ResolveParts extends ChangeParts {
  readonly pendingInput: PendingInput;
}

export interface ViewOptions extends Pick<CaptureOptions, 'isGlance' | 'brought'> {
  /** Capture every row of a long table. */
  whole?: boolean;
  /** `brief` leaves out the content of new pages, for an answer that shows it anyway. */
  late?: 'full' | 'brief' | 'none';
  /** A capture with these options, which has just ended a wait. */
  taken?: View;
}

/** A target that is given by what it looks like, as a flow's is. */
export interface Description {
  window: string;
  /** It may lie among the deferred rows of a long table. */
  whole: boolean;
  /** The one element that fits. Throws if there is none, or more than one. */
  find(view: View): PageElement;
  /** The capture in which it was found. If that has only just ended, the action takes it for its own. */
  seen?: View;
}

/** A ref or a description. Either is resolved in the action's own capture. */
export type Locator = string | Description;

const LATE_BUDGET = 3000;
const BRIEF_BUDGET = 900;

/** The script of input cannot be carried to a page from one of its frames, so there the action's own capture does it. */
function isFitToActOn({ agent }: ResolveParts, view: View, whole = false): boolean {
  const isRecent = performance.now() - view.at < TIMES.recentView;
  const canBeArmed = agent.hasInputScript(view.top.agent) || documentsOf(view.top).length === 1;
  return isRecent && !(whole && view.hasDeferredRows) && canBeArmed;
}

async function captureAndReport(
  parts: ResolveParts,
  call: Call,
  pins: RefEntry[],
  { whole, late = 'full', taken, isGlance, brought }: ViewOptions,
  seen?: View,
): Promise<View> {
  await parts.pendingInput.confirm(call);
  const isListed = !!seen && isFitToActOn(parts, seen, whole);
  call.hasBorrowedView ||= isListed;
  const options = {
    deferRows: !whole,
    pins: pins.map(({ agent, id }) => ({ agent, id })),
    deferredRows: false,
    otherWindows: false,
    taken: isListed ? seen : taken,
    isListed,
    isGlance,
    brought,
  };
  const { view, changes } = await captureAndDiff(parts, call, options, call.deadline);
  const news = changes.map((window) => {
    if (window.handle !== view.window || late === 'full') return window;
    const kept = late === 'none' ? [] : window.differences;
    return { ...window, differences: kept.map((one) => (/loaded|shown/.test(one.kind) ? { ...one, lines: [] } : one)) };
  });
  const list = listChanges(news, late === 'full' ? LATE_BUDGET : BRIEF_BUDGET, call.hints);
  if (parts.settings.reportsChanges) call.replaceLate(list);
  return view;
}

function elementFor(parts: ResolveParts, view: View, entry: RefEntry, entries: RefEntry[], shown?: View): PageElement {
  const key = `${entry.agent}:${entry.id}`;
  const element = elementsByKey(view.top).get(key);
  if (element) return (parts.refs.confirm(entry, element, shown && elementsByKey(shown.top).get(key)), element);
  if (view.alive.has(key) && !view.blockedOrigin)
    throw new Failure('NOT_INTERACTABLE', { is: 'refHidden', ref: entry.ref, partial: view.partial });
  throw goneError(parts.refs, view, entry, entries);
}

/** A ref of another window makes that window the current one. */
export async function resolveRefs(
  parts: ResolveParts,
  call: Call,
  locators: Locator[],
  options: ViewOptions = {},
): Promise<{ view: View; targets: Target[] }> {
  const { windows } = parts;
  const wanted = locators.map((locator) => (typeof locator === 'string' ? parts.refs.lookUp(locator) : locator));
  const entries = wanted.filter((one) => 'ref' in one);
  const [first] = wanted;
  const stranger = entries.find(({ window }) => window !== first?.window);
  if (stranger)
    throw new Failure('INVALID_ARGUMENT', { is: 'refsInTwoWindows', refs: [entries[0]?.ref ?? '', stranger.ref] });
  const previous = windows.current;
  const switches = first && first.window !== previous && (await windows.refresh(call.deadline)).includes(first.window);
  if (switches) windows.select(first.window);
  const whole = options.whole || wanted.some((one) => 'whole' in one && one.whole);
  // What the caller has been told of, or has itself just set off, is no other record.
  const shown = call.acts && !call.aimed ? parts.views.get(windows.current) : undefined;
  if (call.acts && first) parts.agent.expectInput(parts.views.get(windows.current)?.top.agent);
  try {
    const seen = first && 'find' in first && !call.aimed ? first.seen : undefined;
    const view = await captureAndReport(parts, call, entries, { ...options, whole }, seen);
    const targets = wanted.map((one) => {
      const element = 'ref' in one ? elementFor(parts, view, one, entries, shown) : one.find(view);
      return { ref: 'ref' in one ? one.ref : parts.refs.issue(view.window, element), element };
    });
    if (switches && 'ref' in first) call.notify({ is: 'windowOfRefSelected', window: windows.current, ref: first.ref });
    if (first) call.noteAimed(view, targets);
    return { view: requireAllowed(parts, view), targets };
  } catch (error) {
    if (switches) windows.select(previous);
    throw error;
  }
}
