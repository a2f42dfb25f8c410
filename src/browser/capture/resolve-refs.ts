// How a call begins: a fresh look at the page, and the elements that its refs stand for.
import { ToolError } from '../../common/errors.ts';
import { listChanges } from '../../reading/changes/change-list.ts';
import { elementsByKey, type PageDocument, type PageElement, rootsFrom } from '../../reading/tree.ts';
import type { Browser } from '../browser.ts';
import type { Call } from '../call.ts';
import type { View } from './capture.ts';
import { outsideOrigins } from '../../policy/origins.ts';
import type { RefEntry } from '../identity/refs.ts';
import { goneError } from '../identity/replacement-refs.ts';
import { captureAndDiff } from './changes.ts';
import { concludeOpenInput } from '../delivery/verdict.ts';

export interface ViewOptions {
  /** Capture every row of a long table. */
  whole?: boolean;
  /** `brief` leaves out the content of new pages, for an answer that shows it anyway. */
  late?: 'full' | 'brief' | 'none';
}

export interface Target {
  ref: string;
  element: PageElement;
}

/** A target that is given by what it looks like, as a flow's is. */
export interface Description {
  window: string;
  /** It may lie among the deferred rows of a long table. */
  whole: boolean;
  /** The one element that fits. Throws if there is none, or more than one. */
  find(view: View): PageElement;
}

/** A ref or a description. Either is resolved in the action's own capture. */
export type Locator = string | Description;

const LATE_BUDGET = 3000;
const BRIEF_BUDGET = 900;

async function look(
  browser: Browser,
  call: Call,
  pins: RefEntry[],
  { whole, late = 'full' }: ViewOptions,
): Promise<View> {
  await concludeOpenInput(browser, call);
  const options = {
    deferRows: !whole,
    pins: pins.map(({ agent, id }) => ({ agent, id })),
    deferredRows: false,
    otherWindows: false,
  };
  const { view, changes } = await captureAndDiff(browser, call, options, call.deadline);
  const news = changes.map((window) => {
    if (window.handle !== view.window || late === 'full') return window;
    const kept = late === 'none' ? [] : window.differences;
    return { ...window, differences: kept.map((one) => (/loaded|shown/.test(one.kind) ? { ...one, lines: [] } : one)) };
  });
  const list = listChanges(news, late === 'full' ? LATE_BUDGET : BRIEF_BUDGET);
  if (list.changes.length > 0 && browser.settings.reportsChanges) call.late = list;
  return view;
}

function requireAllowed(browser: Browser, view: View): View {
  if (view.blockedOrigin) throw outsideOrigins(browser.settings.allowedOrigins, view.blockedOrigin);
  return view;
}

export async function captureAndReport(browser: Browser, call: Call, observing: ViewOptions = {}): Promise<View> {
  return requireAllowed(browser, await look(browser, call, [], observing));
}

function elementFor(browser: Browser, view: View, entry: RefEntry, entries: RefEntry[]): PageElement {
  const key = `${entry.agent}:${entry.id}`;
  const element = elementsByKey(view.top).get(key);
  if (element) return (browser.refs.confirm(entry, element), element);
  if (view.alive.has(key) && !view.blockedOrigin) {
    const cause = view.partial ? 'is hidden, or lies past the part of this page that can be read' : 'is hidden now';
    throw new ToolError(
      'NOT_INTERACTABLE',
      `${entry.ref} ${cause}. Make it visible first, or take a new browser_snapshot.`,
    );
  }
  throw goneError(browser.refs, view, entry, entries);
}

/** A ref of another window makes that window the current one. */
export async function resolveRefs(
  browser: Browser,
  call: Call,
  locators: Locator[],
  observing: ViewOptions = {},
): Promise<{ view: View; targets: Target[] }> {
  const { windows } = browser;
  const wanted = locators.map((locator) => (typeof locator === 'string' ? browser.refs.lookUp(locator) : locator));
  const entries = wanted.filter((one) => 'ref' in one);
  const [first] = wanted;
  const stranger = entries.find(({ window }) => window !== first?.window);
  if (stranger) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `${entries[0]?.ref} and ${stranger.ref} are in different windows. Use one call for each.`,
    );
  }
  const previous = windows.current;
  const switches = first && first.window !== previous && (await windows.refresh(call.deadline)).includes(first.window);
  if (switches) windows.select(first.window);
  const whole = observing.whole || wanted.some((one) => 'whole' in one && one.whole);
  try {
    const view = await look(browser, call, entries, { ...observing, whole });
    const targets = wanted.map((one) => {
      const element = 'ref' in one ? elementFor(browser, view, one, entries) : one.find(view);
      return { ref: 'ref' in one ? one.ref : browser.refs.issue(view.window, element), element };
    });
    if (switches && 'ref' in first) call.notify(`The current window is now ${windows.current}, where ${first.ref} is.`);
    call.aimed ??= { view, targets };
    return { view: requireAllowed(browser, view), targets };
  } catch (error) {
    if (switches) windows.select(previous);
    throw error;
  }
}

export async function resolveRef(
  browser: Browser,
  call: Call,
  ref: string,
  observing: ViewOptions = {},
): Promise<Target & { view: View }> {
  const { view, targets } = await resolveRefs(browser, call, [ref], observing);
  return { view, ...(targets[0] as Target) };
}

/** The document that `browser_frame` selected, or the top one. */
export function scopeOf(browser: Browser, call: Call, view: View): PageDocument {
  const { scope } = browser;
  const content = scope?.window === view.window ? elementsByKey(view.top).get(scope.frame)?.content : undefined;
  if (scope?.window === view.window && !content)
    call.notify('The selected frame has gone, so all frames are read again.');
  if (!content) browser.scope = null;
  return content ?? view.top;
}

/** What a snapshot, a search or a wait covers from a root: its frames too, if the settings say so. */
export function coveredRoots(browser: Browser, root: PageElement | null): PageElement[] {
  if (!root) return [];
  return !browser.settings.readsAcrossFrames ? [root] : rootsFrom(root);
}
