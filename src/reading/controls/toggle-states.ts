// Whether a check box, a radio button or a switch is on, as far as the page gives evidence of that.
import { classesOf, pictureName } from './classes.ts';
import { isToggle } from './fields.ts';
import { roleOf } from './roles.ts';
import { contradictsItself, switchPosition } from './switches.ts';
import { imitationOf } from './widgets.ts';
import { isCell } from '../grids/table-parts.ts';
import { isInDataRow, isInHeader } from '../grids/tables.ts';
import { closest, elementsOf, has, type PageElement } from '../tree.ts';

const ARIA_STATES: Record<string, string> = { true: 'checked', false: 'unchecked', mixed: 'partly checked' };
const SLACK = 4;

/** Empty if it shows none. */
export function shownStateOf(box: PageElement): string {
  if (isToggle(box)) return has(box, 'checked') ? 'checked' : 'unchecked';
  if (contradictsItself(box)) return '';
  const said = ARIA_STATES[box.details['aria-checked'] ?? ''] ?? imitationOf(box)?.state;
  return said || (roleOf(box) === 'switch' ? switchPosition(box) : '');
}

/** The other boxes that the same widget has drawn. */
function likesOf(box: PageElement): PageElement[] {
  const kindOf = (one: PageElement): string => `${one.tag} ${classesOf(one)[0]} ${pictureName(one)} ${roleOf(one)}`;
  return elementsOf(box.document.root).filter(
    (one) => one !== box && one.tag === box.tag && kindOf(one) === kindOf(box),
  );
}

/** One that shows no state is off if its like shows how "on" is said. Empty if nothing tells. */
export function knownStateOf(box: PageElement): string {
  if (contradictsItself(box)) return '';
  return shownStateOf(box) || (likesOf(box).some((other) => shownStateOf(other) === 'checked') ? 'unchecked' : '');
}

/** It stands under a check box in a grid's header, so it only picks its row and holds no data. */
export function selectsItsRow(box: PageElement): boolean {
  const isFirst = closest(box, isCell)?.parent?.children.find((cell) => 'tag' in cell) === closest(box, isCell);
  const isOver = (other: PageElement): boolean =>
    Math.abs(other.bounds.x - box.bounds.x) <= SLACK && roleOf(other) === roleOf(box) && isInHeader(other);
  return isFirst && isInDataRow(box) && elementsOf(box.document.root).some(isOver);
}
