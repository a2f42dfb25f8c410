// Scrolls a box that draws its own scroll bar, and so has no position that a script could set.
import { pathOf, within } from './dom.ts';
import { fireMouse, fireWheel } from './events.ts';
import { edgesOf } from './geometry.ts';
import { IE_RETURN_MS } from './perform.ts';
import type { KnownElement } from './registry.ts';

export function turnWheel({ element, owner }: KnownElement, notches: number): null {
  const path = pathOf(element, owner.document) as DomElement[];
  const { left: x, top: y } = edgesOf(element, owner);
  let at = 0;
  /** Each event may redraw the rows, and then the next goes to what was around them. The path ends in the document. */
  const target = (): DomElement => {
    while (at < path.length - 2 && !within(owner.root, path[at]!)) at++;
    return path[at]!;
  };
  const turn = (): void => {
    // Some boxes hear the wheel only while the pointer is over them.
    fireMouse(target(), owner, 'mouseover', { x, y });
    for (let left = notches < 0 ? -notches : notches; left > 0; left--) fireWheel(target(), owner, notches > 0);
    fireMouse(target(), owner, 'mouseout', { x, y });
  };
  window.setTimeout(turn, owner.document.documentMode ? IE_RETURN_MS : 0);
  return null;
}
