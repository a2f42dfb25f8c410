// Whether a check box, a radio button or a switch is on, as far as the page gives evidence of that.
import { classesOf, pictureName } from './classes.ts';
import { isToggle } from './fields.ts';
import { roleOf } from './roles.ts';
import { stateOfSwitchAround } from './stand-ins.ts';
import { knobContradicts, switchPosition } from './switches.ts';
import { imitationOf } from './widgets.ts';
import { isCell } from '../grids/table-parts.ts';
import { isInDataRow, isInHeader } from '../grids/tables.ts';
import { textOf } from '../text.ts';
import { childElements, closest, elementsOf, has, type PageDocument, type PageElement, remembered } from '../tree.ts';

const ARIA_STATES: Record<string, string> = { true: 'checked', false: 'unchecked', mixed: 'partly checked' };
const SLACK = 4;

const stateOfField = (box: PageElement): string => (has(box, 'checked') ? 'checked' : 'unchecked');

/** A see-through field that no form sends may only catch the clicks, and its tick then says nothing of what is drawn under it. */
function drawingContradicts(box: PageElement): boolean {
  if (!isToggle(box) || !box.details.$faded || box.details['name']) return false;
  const drawn = ARIA_STATES[box.details['aria-checked'] ?? ''] ?? stateOfSwitchAround(box);
  return /^(un)?checked$/.test(drawn) && drawn !== stateOfField(box);
}

const isOnByAria = ({ details }: PageElement): boolean =>
  details['role'] === 'radio' && details['aria-checked'] === 'true';

/** With nothing between them, radio buttons are one group, of which only one can be on. */
const hasTwoRadiosOn = remembered((group: PageElement): boolean => {
  const isOneGroup = group.children.every((node) => ('tag' in node ? roleOf(node) === 'radio' : !textOf(node, 1)));
  return isOneGroup && childElements(group).filter(isOnByAria).length > 1;
});

/** The page says both that it is on and that it is off. */
export function isDisputed(box: PageElement): boolean {
  return knobContradicts(box) || drawingContradicts(box) || (isOnByAria(box) && hasTwoRadiosOn(box.parent ?? box));
}

/** Empty if it shows none, or two. */
export function shownStateOf(box: PageElement): string {
  if (isDisputed(box)) return '';
  if (isToggle(box)) return stateOfField(box);
  const said = ARIA_STATES[box.details['aria-checked'] ?? ''] ?? imitationOf(box)?.state;
  return said || (roleOf(box) === 'switch' ? switchPosition(box) : '');
}

/** The boxes of one widget have the same. Its tick may be the only picture that it has. */
function kindOf(box: PageElement, picture = pictureName(box)): string {
  return `${box.tag} ${classesOf(box)[0]} ${picture} ${roleOf(box)}`;
}

const kindsThatAreOn = remembered(({ root }: PageDocument): Set<string> => {
  const ticked = elementsOf(root).filter((one) => roleOf(one) && shownStateOf(one) === 'checked');
  return new Set(ticked.flatMap((one) => [kindOf(one), ...(classesOf(one).length > 0 ? [kindOf(one, '')] : [])]));
});

/** One that shows no state is off if its like shows how "on" is said. Empty if nothing tells. */
export function knownStateOf(box: PageElement): string {
  if (isDisputed(box)) return '';
  return shownStateOf(box) || (kindsThatAreOn(box.document).has(kindOf(box)) ? 'unchecked' : '');
}

/** For a cell or a line of text. Where the state is not known to be on or off, the sign carries a question mark. */
export function tickSignOf(box: PageElement, signs = '☐☑'): string {
  const state = knownStateOf(box);
  return signs.charAt(Number(state === 'checked')) + (/^(un)?checked$/.test(state) ? '' : '?');
}

/** It stands under a check box in a grid's header, so it only picks its row and holds no data. */
export function selectsItsRow(box: PageElement): boolean {
  const isFirst = closest(box, isCell)?.parent?.children.find((cell) => 'tag' in cell) === closest(box, isCell);
  const isOver = (other: PageElement): boolean =>
    Math.abs(other.bounds.x - box.bounds.x) <= SLACK && roleOf(other) === roleOf(box) && isInHeader(other);
  return isFirst && isInDataRow(box) && elementsOf(box.document.root).some(isOver);
}
