// Real check boxes, radio buttons and selects that a library has put out of reach, and what it shows in their place.
import { isField, isToggle } from './fields.ts';
import { textOf } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  isSeen,
  type PageDocument,
  type PageElement,
  remembered,
} from '../tree.ts';

/** The height of a field, with a theme's padding. */
export const MAX_FIELD_HEIGHT = 48;
const MAX_SWITCH_WIDTH = 120;
const MAX_SPECK = 2;

const isChoice = (element: PageElement): boolean => isToggle(element) || element.tag === 'select';

function isOutOfReach(control: PageElement): boolean {
  return !isSeen(control) || Math.min(control.bounds.width, control.bounds.height) <= MAX_SPECK;
}

function takesClicks(part: PageElement): boolean {
  return has(part, 'pointerCursor') || has(part, 'mouseHandler') || !!part.details.$listens;
}

/** The label that comes next, if it is the box's own. One that names no field must lie over the box. */
function nextLabel(toggle: PageElement): PageElement | undefined {
  const label = toggle.parent?.children.slice(toggle.index + 1).find((node): node is PageElement => 'tag' in node);
  if (label?.tag !== 'label') return undefined;
  if (label.details['for']) return label.details['for'] === toggle.details['id'] && isOutOfReach(toggle) ? label : undefined;
  const [box, { x, y, width, height }] = [toggle.bounds, label.bounds];
  const [across, down] = [box.x + box.width / 2 - x, box.y + box.height / 2 - y];
  const liesOver = across >= 0 && across <= width && down >= 0 && down <= height;
  return liesOver && takesClicks(label) && !elementsOf(label).some(isField) ? label : undefined;
}

/** The smallest box around the control that shows anything. That of a select must show its choice. */
function wrapperOf(control: PageElement): PageElement | undefined {
  const box = closest(control.parent, (around) => childElements(around).some((part) => isSeen(part) && !isOutOfReach(part)));
  if (!box || box.bounds.height > MAX_FIELD_HEIGHT || /^(t[dhr]|form|body)$/.test(box.tag)) return undefined;
  const fits = isToggle(control)
    ? box.bounds.width <= MAX_SWITCH_WIDTH && elementsOf(box).some((part) => part !== control && takesClicks(part))
    : !!control.details.$selected && textOf(box, 200) === control.details.$selected;
  return fits ? box : undefined;
}

function faceOf(control: PageElement): PageElement | undefined {
  const label = isToggle(control) ? nextLabel(control) : undefined;
  if (label || !isOutOfReach(control)) return label;
  const face = (isToggle(control) && closest(control, ({ tag }) => tag === 'label')) || wrapperOf(control);
  const isOther = (part: PageElement): boolean =>
    part !== control && (isChoice(part) || (isField(part) && isSeen(part)));
  return face && !elementsOf(face).some(isOther) ? face : undefined;
}

const pairsIn = remembered(({ root }: PageDocument) => {
  const [faces, controls] = [new Map<PageElement, PageElement>(), new Map<PageElement, PageElement>()];
  for (const control of elementsOf(root).filter(isChoice)) {
    const face = faceOf(control);
    if (!face || !isSeen(face)) continue;
    faces.set(control, face);
    controls.set(face, control);
  }
  return { faces, controls };
});

/** The real control for which this element is shown. One that is not displayed at all is not captured. */
export function controlBehind(face: PageElement): PageElement | undefined {
  return pairsIn(face.document).controls.get(face);
}

export function hasFace(control: PageElement): boolean {
  return isChoice(control) && pairsIn(control.document).faces.has(control);
}

/** A drawn list that holds its own select, which is not displayed. Its first part then says so. */
export function wrapsHiddenSelect(box: PageElement): boolean {
  const first = box.children.find((node): node is PageElement => 'tag' in node);
  if (first?.details.$hiddenControl !== 'select' || textOf(first, 1)) return false;
  return has(box, 'pointerCursor') && box.bounds.height <= MAX_FIELD_HEIGHT && first.bounds.width <= MAX_FIELD_HEIGHT;
}
