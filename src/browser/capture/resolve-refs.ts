// How a call begins: a fresh look at the page, and the elements that its refs stand for.
import { ToolError } from '../../common/errors.ts';
import { listChanges } from '../../reading/changes/change-list.ts';
import { indexOf, type PageDocument, type PageElement, rootsFrom } from '../../reading/tree.ts';
import type { Browser } from '../browser.ts';
import type { Call } from '../call.ts';
import type { View } from './capture.ts';
import { outsideOrigins } from '../../policy/origins.ts';
import type { RefEntry } from '../identity/refs.ts';
import { goneError } from '../identity/replacement-refs.ts';
import { survey } from './changes.ts';
import { concludeOpenInput } from '../delivery/verdict.ts';

export interface Observing {
  /** Capture every row of a long table. */
  whole?: boolean;
  /** `brief` leaves out the content of new pages, for an answer that shows it anyway. */
  late?: 'full' | 'brief' | 'none';
}

export interface Target {
  ref: string;
  element: PageElement;
}

const LATE_BUDGET = 3000;
const BRIEF_BUDGET = 900;

async function look(
  browser: Browser,
  call: Call,
  pins: RefEntry[],
  { whole, late = 'full' }: Observing,
): Promise<View> {
  await concludeOpenInput(browser, call);
  const options = {
    fold: !whole,
    pins: pins.map(({ agent, id }) => ({ agent, id })),
    deferredRows: false,
    otherWindows: false,
  };
  const { view, changes } = await survey(browser, call, options, call.deadline);
  const news = changes.map((window) => {
    if (window.handle !== view.window || late === 'full') return window;
    const kept = late === 'none' ? [] : window.differences;
    return { ...window, differences: kept.map((one) => (/loaded|shown/.test(one.kind) ? { ...one, lines: [] } : one)) };
  });
  const list = listChanges(news, late === 'full' ? LATE_BUDGET : BRIEF_BUDGET);
  if (list.changes.length > 0 && !browser.settings.compat) call.late = list;
  return view;
}

function requireAllowed(browser: Browser, view: View): View {
  if (view.barred) throw outsideOrigins(browser.settings.allowedOrigins, view.barred);
  return view;
}

export async function observe(browser: Browser, call: Call, observing: Observing = {}): Promise<View> {
  return requireAllowed(browser, await look(browser, call, [], observing));
}

function elementFor(browser: Browser, view: View, entry: RefEntry, entries: RefEntry[]): PageElement {
  const key = `${entry.agent}:${entry.id}`;
  const element = indexOf(view.top).get(key);
  if (element) return (browser.refs.confirm(entry, element), element);
  if (view.alive.has(key) && !view.barred) {
    const cause = view.partial ? 'is hidden, or lies past the part of this page that can be read' : 'is hidden now';
    throw new ToolError(
      'NOT_INTERACTABLE',
      `${entry.ref} ${cause}. Make it visible first, or take a new browser_snapshot.`,
    );
  }
  throw goneError(browser.refs, view, entry, entries);
}

/** A ref of another window makes that window the current one. */
export async function observeRefs(
  browser: Browser,
  call: Call,
  refs: string[],
  observing: Observing = {},
): Promise<{ view: View; targets: Target[] }> {
  const { windows } = browser;
  const entries = refs.map((ref) => browser.refs.lookUp(ref));
  const [first] = entries;
  const stranger = entries.find(({ window }) => window !== first?.window);
  if (stranger) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `${first?.ref} and ${stranger.ref} are in different windows. Use one call for each.`,
    );
  }
  const previous = windows.current;
  const switches = first && first.window !== previous && (await windows.refresh(call.deadline)).includes(first.window);
  if (switches) windows.select(first.window);
  try {
    const view = await look(browser, call, entries, observing);
    const targets = entries.map((entry) => ({ ref: entry.ref, element: elementFor(browser, view, entry, entries) }));
    if (switches) call.notices.push(`The current window is now ${windows.current}, where ${first.ref} is.`);
    call.aimed ??= { view, targets };
    return { view: requireAllowed(browser, view), targets };
  } catch (error) {
    if (switches) windows.select(previous);
    throw error;
  }
}

export async function observeRef(
  browser: Browser,
  call: Call,
  ref: string,
  observing: Observing = {},
): Promise<Target & { view: View }> {
  const { view, targets } = await observeRefs(browser, call, [ref], observing);
  return { view, ...(targets[0] as Target) };
}

/** The document that `browser_frame` selected, or the top one. */
export function scopeOf(browser: Browser, call: Call, view: View): PageDocument {
  const { scope } = browser;
  const content = scope?.window === view.window ? indexOf(view.top).get(scope.frame)?.content : undefined;
  if (scope?.window === view.window && !content)
    call.notices.push('The selected frame has gone, so all frames are read again.');
  if (!content) browser.scope = null;
  return content ?? view.top;
}

/** What a snapshot, a search or a wait covers from a root: its frames too, unless --compat. */
export function coveredRoots(browser: Browser, root: PageElement | null): PageElement[] {
  if (!root) return [];
  return browser.settings.compat ? [root] : rootsFrom(root);
}
