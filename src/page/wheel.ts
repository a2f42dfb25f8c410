// Scrolls a box that draws its own scroll bar, and so has no position that a script could set.
import { pathOf, within } from './dom.ts';
import { fireMouse, fireWheel } from './events.ts';
import { edgesOf } from './geometry.ts';
import { IE_RETURN_MS } from './perform.ts';
import { now } from './reaction.ts';
import type { KnownElement } from './registry.ts';

// IE asks the person whether to stop a long script, so there a turn ends early. The caller measures how far it went.
const MAX_TURN_MS = 200;
const MIN_NOTCHES = 10;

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
    const end = now() + MAX_TURN_MS;
    for (let done = 1; done <= (notches < 0 ? -notches : notches); done++) {
      fireWheel(target(), owner, notches > 0);
      if (owner.document.documentMode && done >= MIN_NOTCHES && now() > end) break;
    }
    fireMouse(target(), owner, 'mouseout', { x, y });
  };
  window.setTimeout(turn, owner.document.documentMode ? IE_RETURN_MS : 0);
  return null;
}
