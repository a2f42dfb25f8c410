// Finds an element again in the middle of an action, after a postback may have drawn it anew.
import { nameOf } from '../../reading/controls/names.ts';
import {
  documentsOf,
  elementsOf,
  elementsByKey,
  keyOf,
  type PageDocument,
  type PageElement,
} from '../../reading/tree.ts';
import { describe, identifierOf, match } from './identity.ts';

/** It still has the same name, in the row of the same record. */
export function meansTheSame(before: PageElement, now: PageElement): boolean {
  return match(describe(before), now, 'label');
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
  if (!document || !isKnown) return null;
  const known = describe(element);
  const soleMatchIn = ({ root }: PageDocument): PageElement | null => {
    const [first = null, second] = elementsOf(root).filter((other) => match(known, other, 'control'));
    return second ? null : first;
  };
  return soleMatchIn(element.document) && soleMatchIn(document);
}
