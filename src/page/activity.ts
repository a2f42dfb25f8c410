// Whether a document is changing or waiting for its server. A clock or a marquee does not count.
import { orElse } from './dom.ts';
import { notesOf } from './listeners.ts';
import { type KnownDocument, revise } from './registry.ts';

// The seconds have few digits, since an open count would read a long number again from each of its digits.
const TIME_OF_DAY = /\d\d?[:\uff1a\u65f6\u6642] ?\d\d?[:\uff1a\u5206] ?\d\d?|\d{1,9}(<\/\w+>)* ?(\u79d2|sec)/g;
const POSITION = /\b(left|top): ?-?[\d.]+px/gi;

interface Libraries {
  jQuery?: { active?: number };
  Ajax?: { activeRequestCount?: number };
  Ext?: { Ajax?: { isLoading?(): boolean } };
  Sys?: { WebForms?: { PageRequestManager?: { getInstance(): { get_isInAsyncPostBack(): boolean } | null } } };
  __pendingCallbacks?: readonly unknown[];
}

/** As counted by a local Chromium, and by jQuery, Prototype, Ext JS, and ASP.NET's update panels and callbacks. */
export function openRequests(view: DomWindow): number {
  const notes = notesOf(view);
  let count = notes ? notes.requests : 0;
  try {
    const { jQuery, Ajax, Ext, Sys, __pendingCallbacks: callbacks = [] } = view as unknown as Libraries;
    count += (jQuery?.active || 0) + (Ajax?.activeRequestCount || 0);
    for (let i = 0; i < callbacks.length; i++) if (callbacks[i]) count++;
    if (Sys?.WebForms?.PageRequestManager?.getInstance()?.get_isInAsyncPostBack()) count++;
    if (Ext?.Ajax?.isLoading?.()) count++;
  } catch {
    // A global of that name is something else.
  }
  return +count || 0;
}

/** False only where it is certain that nothing has changed. IE 11's observer is known to crash on innerHTML. */
function mayHaveChanged(owner: KnownDocument): boolean {
  const Observer = owner.view.MutationObserver;
  if (owner.document.documentMode || !Observer || !/\[native code\]/.test('' + Observer)) return true;
  if (!owner.observer) {
    owner.observer = new Observer(() => (owner.isIntact = false));
    owner.observer.observe(owner.root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  const changed = owner.observer.takeRecords().length > 0 || !owner.isIntact;
  owner.isIntact = true;
  return changed;
}

function withoutMotion(owner: KnownDocument, html: string): string {
  let rest = html;
  for (let i = 0; i < owner.tickers.length; i++) {
    const inner = orElse(() => owner.tickers[i]!.innerHTML, '');
    const at = inner ? rest.indexOf('>' + inner + '<') : -1;
    if (at >= 0) rest = rest.substring(0, at + 1) + rest.substring(at + 1 + inner.length);
  }
  return rest.replace(TIME_OF_DAY, '').replace(POSITION, '');
}

/** Brings `owner.revision` up to date, which moves with any change. Returns a number that ignores clocks and tickers. */
export function activityOf(owner: KnownDocument, url: string): number {
  const { steady } = owner;
  if ((owner.isRead || !mayHaveChanged(owner)) && steady.url === url) return steady.revision;
  owner.isRead = true;
  const before = owner.markup;
  revise(owner, url + owner.root.innerHTML);
  if (before !== undefined && before !== owner.markup) {
    const now = withoutMotion(owner, owner.markup!);
    if (now !== (steady.markup ?? withoutMotion(owner, before))) steady.revision++;
    steady.markup = now;
  }
  steady.url = url;
  return steady.revision;
}

/** A marquee or a news ticker, by its tag or by the name that its author gave it. */
export function isTicker(tag: string, names: string): boolean {
  return tag === 'marquee' || /marquee|(^|[^s])ticker/i.test(names);
}
