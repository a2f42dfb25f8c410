// Where a click opens a drawn list without taking away what is chosen in it.
import type { Point } from '../../page/protocol.ts';
import { eventsOf } from './handlers.ts';
import { ownTextOf, textOf } from '../text.ts';
import { elementsOf, holds, isSeen, type PageElement } from '../tree.ts';

/** Clear of an arrow, or of a cross that shows only under the pointer, at the end of a box. */
const INSET = 40;
const STEP = 4;
const MARGIN = 2;

function isCross(part: PageElement): boolean {
  return (
    /^[×✕✖x]$/i.test(ownTextOf(part)) ||
    /close|remove|delete|deselect|clear(?!fix|able)/i.test(part.details['class'] ?? '')
  );
}

/** A tag that answers to the mouse, or the cross on one, whose handler may be the list's own. */
const mayRemove = (part: PageElement): boolean => isCross(part) || eventsOf(part).length > 0;

/** The small parts of a list that may take a choice away: its crosses, and the links on its tags. */
export function removersIn(list: PageElement): PageElement[] {
  const isSmall = ({ bounds }: PageElement): boolean => bounds.width < list.bounds.width / 2;
  const isOnTag = ({ tag, parent }: PageElement): boolean =>
    tag === 'a' && !!parent && parent.bounds.width < list.bounds.width * 0.8 && !!textOf(parent, 1);
  return elementsOf(list).filter((part) => isSmall(part) && (isCross(part) || isOnTag(part)));
}

/** On the `spot`, which is the list's box or its arrow, or else beside it. Null if tags fill the whole line. */
export function openingPoint(list: PageElement, spot: PageElement): Point | null {
  const { x, y, width, height } = spot.bounds;
  // Tags lie on a box from its start.
  const best = { x: x + Math.max(width / 2, width - INSET), y: y + height / 2 };
  const isSmall = ({ bounds }: PageElement): boolean => bounds.width < list.bounds.width * 0.8;
  const tags = elementsOf(list).filter(
    (part) => isSeen(part) && isSmall(part) && !holds(part, spot) && !holds(spot, part) && mayRemove(part),
  );
  const isFree = (across: number): boolean =>
    !tags.some(
      ({ bounds }) =>
        Math.abs(across - bounds.x - bounds.width / 2) <= bounds.width / 2 + MARGIN &&
        Math.abs(best.y - bounds.y - bounds.height / 2) <= bounds.height / 2,
    );
  for (const step of [-STEP, STEP])
    for (let across = best.x; across > list.bounds.x && across < list.bounds.x + list.bounds.width; across += step)
      if (isFree(across)) return { x: across, y: best.y };
  return tags.length === 0 ? best : null;
}
