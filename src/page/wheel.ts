// Scrolls a box that draws its own scroll bar, and so has no position that a script could set.
import { pathOf, within } from './dom.ts';
import { fireWheel } from './events.ts';
import { IE_RETURN_MS } from './perform.ts';
import type { KnownElement } from './registry.ts';

/** Each notch may redraw the rows, and then the next goes to what was around them. */
export function turnWheel({ element, owner }: KnownElement, notches: number): null {
  const around = pathOf(element, owner.document) as DomElement[];
  // The path ends in the document, which is no element.
  const turn = (): void => {
    for (let left = notches < 0 ? -notches : notches, i = 0; left > 0 && i < around.length - 1;) {
      if (!within(owner.root, around[i]!)) i++;
      else if (left--) fireWheel(around[i]!, owner, notches > 0);
    }
  };
  window.setTimeout(turn, owner.document.documentMode ? IE_RETURN_MS : 0);
  return null;
}
