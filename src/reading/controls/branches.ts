// The entries of a drop-down that lead on to others: a tree's branches, and the choices of a column that opens the next.
import { classWordsOf, hasAny } from './classes.ts';
import { hasSubmenu } from './items.ts';
import type { Entry } from './list-entries.ts';
import { roleOf } from './roles.ts';
import { middleY } from '../places.ts';
import { textOf } from '../text.ts';
import { elementsOf, isSeen, type PageElement } from '../tree.ts';

const MAX_SIGN = 32;
const SLACK = 2;

/** The outermost box that says no more than the entry. */
function lineOf({ element, text }: Entry): PageElement {
  let line = element;
  while (line.parent && textOf(line.parent, text.length + 1) === text && line.parent.details.$z === undefined)
    line = line.parent;
  return line;
}

/** The switch that begins its line in a tree. */
export function expanderOf(entry: Entry): PageElement | undefined {
  const { x, y, height } = entry.element.bounds;
  const isBefore = (part: PageElement): boolean =>
    part.bounds.x < x && x - part.bounds.x <= 3 * MAX_SIGN && middleY(part) > y && middleY(part) < y + height;
  return elementsOf(lineOf(entry).parent).findLast((part) => roleOf(part) === 'expander' && isBefore(part));
}

/** It says so, or has an arrow at the end of its line. A click on any other entry would choose it. */
function opensColumn(entry: Entry): boolean {
  const line = lineOf(entry);
  const { x, width } = line.bounds;
  const isArrow = (part: PageElement): boolean =>
    isSeen(part) &&
    part.bounds.width <= MAX_SIGN &&
    part.bounds.x > x + width / 2 &&
    hasAny(classWordsOf(part), 'arrow', 'caret', 'chevron', 'angle', 'expand');
  return !entry.disabled && elementsOf(line).some((part) => hasSubmenu(part) || isArrow(part));
}

export const isBranch = (entry: Entry): boolean => !!expanderOf(entry) || opensColumn(entry);

/** It says that the next column is its own. */
export function isMarkedOpen(entry: Entry): boolean {
  return elementsOf(lineOf(entry)).some(
    (part) => part.details['aria-expanded'] === 'true' || hasAny(classWordsOf(part), 'active', 'selected', 'expanded'),
  );
}

/** In a tree, those one step further in that follow it. */
export function childrenOf(branch: Entry, entries: Entry[]): Entry[] {
  const { x, y } = branch.element.bounds;
  const below = entries
    .filter(({ element }) => element.bounds.y > y)
    .sort((a, b) => middleY(a.element) - middleY(b.element));
  const end = below.findIndex(({ element }) => element.bounds.x <= x + SLACK);
  const inside = end < 0 ? below : below.slice(0, end);
  return inside.filter(({ element }) => element.bounds.x <= inside[0]!.element.bounds.x + SLACK);
}

/** Those of the next column to the right. */
export function columnAfter(branch: Entry, entries: Entry[]): Entry[] {
  const { x, width } = lineOf(branch).bounds;
  const right = entries.filter(({ element }) => element.bounds.x >= x + width - SLACK);
  const edge = Math.min(...right.map(({ element }) => element.bounds.x));
  return right.filter(({ element }) => element.bounds.x <= edge + MAX_SIGN);
}
