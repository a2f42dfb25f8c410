// Finds an element again in the middle of an action, after a postback may have drawn it anew.
import { nameOf } from '../../reading/controls/names.ts';
import { inputType, isToggle } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { brokenKey, rowKeyOf } from '../../reading/grids/row-keys.ts';
import {
  documentsOf,
  elementsOf,
  elementsByKey,
  keyOf,
  type PageDocument,
  type PageElement,
} from '../../reading/tree.ts';
import type { Browser } from '../browser.ts';
import type { Call } from '../call.ts';
import { captureWindow, type View } from '../capture/capture.ts';
import { outsideOrigins } from '../../policy/origins.ts';

function identifierOf({ details }: PageElement): string {
  return details['name'] || details['id'] || '';
}

function only<Item>(items: Item[]): Item | null {
  return items.length === 1 ? (items[0] ?? null) : null;
}

/** It still has the same name, in the row of the same record. */
export function meansTheSame(before: PageElement, now: PageElement): boolean {
  return nameOf(now).text === nameOf(before).text && !brokenKey(now, rowKeyOf(before));
}

function lookalikes(element: PageElement, { root }: PageDocument): PageElement[] {
  return elementsOf(root).filter(
    (other) =>
      other.tag === element.tag &&
      identifierOf(other) === identifierOf(element) &&
      inputType(other) === inputType(element) &&
      roleOf(other) === roleOf(element) &&
      (!isToggle(element) || other.details.$value === element.details.$value) &&
      meansTheSame(element, other),
  );
}

function sameFrame({ frame }: PageDocument, top: PageDocument): PageDocument | null {
  if (!frame) return top;
  const kept = documentsOf(top).find((document) => document.frame && keyOf(document.frame) === keyOf(frame));
  return kept ?? refind(frame, top)?.content ?? null;
}

/** The element itself, or else the one that surely stands for it: each is the only one of its kind in its page. */
export function refind(element: PageElement, top: PageDocument): PageElement | null {
  const itself = elementsByKey(top).get(keyOf(element));
  if (itself) return itself;
  const document = sameFrame(element.document, top);
  const isKnown = identifierOf(element) !== '' || (nameOf(element).text !== '' && !nameOf(element).guessed);
  if (!document || !isKnown || !only(lookalikes(element, element.document))) return null;
  return only(lookalikes(element, document));
}

/** A look that is not reported, so that the action's changes are still measured from before it. */
export async function captureUnreported(browser: Browser, call: Call, wanted: PageElement[]): Promise<View> {
  const pins = wanted.map(({ id, document }) => ({ agent: document.agent, id }));
  const capture = (fold: boolean): Promise<View> =>
    captureWindow(
      browser,
      browser.windows.current,
      { deferRows: fold, pins },
      call.deadline.within(browser.settings.timeoutMs),
    );
  const view = await capture(true);
  if (view.blockedOrigin) throw outsideOrigins(browser.settings.allowedOrigins, view.blockedOrigin);
  // What was drawn anew may lie in the rows of a long table that were left out.
  const isMissing = wanted.some((element) => !elementsByKey(view.top).has(keyOf(element)));
  return view.hasDeferredRows && isMissing ? capture(false) : view;
}
