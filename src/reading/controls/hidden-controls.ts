// Real check boxes, radio buttons and selects that a library has put out of reach, and what it shows in their place.
import { labelsForId } from './labels.ts';
import { isField, isToggle } from './fields.ts';
import { ownTextOf, textOf } from '../text.ts';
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
export const MAX_SWITCH_WIDTH = 120;
const MAX_CHOICE = 200;
const MAX_SPECK = 2;
const MAX_PICKER_PARTS = 8;
/** The same with a caption in it, or a second line of tags. */
export const MAX_LIST_HEIGHT = 72;
/** A drawn list's arrow, or the cross that takes a choice away. */
const SIGN = /^[▾▼▽▿⌄∨▴▲△×✕✖]$/;

const isChoice = (element: PageElement): boolean => isToggle(element) || element.tag === 'select';

function isOutOfReach(control: PageElement): boolean {
  return !isSeen(control) || Math.min(control.bounds.width, control.bounds.height) <= MAX_SPECK;
}

export function takesClicks(part: PageElement): boolean {
  return has(part, 'pointerCursor') || has(part, 'mouseHandler') || !!part.details.$listens;
}

/** The label that comes next, if it is the box's own. One that names no field must lie over the box. */
function nextLabel(toggle: PageElement): PageElement | undefined {
  const label = toggle.parent?.children.slice(toggle.index + 1).find((node): node is PageElement => 'tag' in node);
  if (label?.tag !== 'label') return undefined;
  if (label.details['for'])
    return label.details['for'] === toggle.details['id'] && isOutOfReach(toggle) ? label : undefined;
  const [box, { x, y, width, height }] = [toggle.bounds, label.bounds];
  const [across, down] = [box.x + box.width / 2 - x, box.y + box.height / 2 - y];
  const liesOver = across >= 0 && across <= width && down >= 0 && down <= height;
  return liesOver && takesClicks(label) && !elementsOf(label).some(isField) ? label : undefined;
}

/** Without the list that hangs from it while it is open. */
function choiceShownIn(box: PageElement): string {
  const isList = ({ details, bounds }: PageElement): boolean =>
    details.$z !== undefined && bounds.y > box.bounds.y + box.bounds.height / 2;
  return textOf(box, MAX_CHOICE, (part) => (isList(part) || isSign(part) ? '' : null));
}

export const isSign = (part: PageElement): boolean => SIGN.test(ownTextOf(part));

/** One line that takes clicks along its length, and has a small sign at its end. */
export function isShapedAsList(box: PageElement): boolean {
  const { x, y, width, height } = box.bounds;
  const parts = elementsOf(box).filter((part) => isSeen(part) && part.bounds.y < y + height - MAX_SPECK);
  const isEnd = (part: PageElement): boolean =>
    part.bounds.width <= MAX_FIELD_HEIGHT &&
    part.bounds.x > Math.max(x + width / 2, x + width - MAX_FIELD_HEIGHT) &&
    (!textOf(part, 1) || isSign(part));
  const isLine = (part: PageElement): boolean => takesClicks(part) && part.bounds.width >= width * 0.8;
  return parts.some(isLine) && parts.some(isEnd) && parts.filter(({ tag }) => tag === 'button').length < 2;
}

function selectNextTo({ parent, index }: PageElement, step: 1 | -1): PageElement | undefined {
  const others = step > 0 ? parent?.children.slice(index + 1) : parent?.children.slice(0, index).reverse();
  const next = others?.find((node): node is PageElement => 'tag' in node);
  return next?.tag === 'select' && isOutOfReach(next) ? next : undefined;
}

/** The select that a drawn list, or the text box in one, was made from. One that is not displayed is not captured. */
export function selectBehind(control: PageElement): PageElement | undefined {
  const own = controlBehind(control);
  if (own) return own.tag === 'select' ? own : undefined;
  for (let at: PageElement | null = control; at && at.bounds.height <= MAX_LIST_HEIGHT; at = at.parent) {
    if (at !== control && holdsItsCaption(at)) break;
    const select = selectNextTo(at, -1) ?? (at === control ? undefined : selectNextTo(at, 1));
    if (select) return select;
  }
  return undefined;
}

/** What the select behind a drawn list holds, with commas between several choices. */
export function choiceBehind(box: PageElement): string | undefined {
  const follows = box.details.$hiddenControl === 'select';
  const captured = follows ? selectNextTo(box, -1) : controlBehind(box);
  if (captured?.tag === 'select') return captured.details.$selected;
  return box.details.$hiddenChoice ?? (follows ? box.parent?.details.$hiddenChoice : undefined);
}

/** It shows the select's choice. Several choices may be summed up on one button. */
function showsChoice(box: PageElement, select: PageElement): boolean {
  const text = choiceShownIn(box);
  const isSum = (part: PageElement): boolean => part.tag === 'button' && textOf(part, MAX_CHOICE) === text;
  if (has(select, 'multiple') && isShapedAsList(box)) return true;
  return !!text && (text === select.details.$selected || (has(select, 'multiple') && elementsOf(box).some(isSum)));
}

/** The smallest box around the control that shows anything. */
function wrapperOf(control: PageElement): PageElement | undefined {
  const box = closest(control.parent, (around) => childElements(around).some((part) => !isOutOfReach(part)));
  if (!box || box.bounds.height > MAX_FIELD_HEIGHT || /^(t[dhr]|form|body)$/.test(box.tag)) return undefined;
  if (!isToggle(control)) return showsChoice(box, control) ? box : undefined;
  // The strip of a switch slides behind a narrower window.
  const face =
    box.parent && box.parent.bounds.width > 0 && box.parent.bounds.width < box.bounds.width ? box.parent : box;
  const isDrawn = elementsOf(face).some((part) => part !== control && takesClicks(part));
  return isDrawn && face.bounds.width <= MAX_SWITCH_WIDTH ? face : undefined;
}

function faceOf(control: PageElement): PageElement | undefined {
  const label = isToggle(control) ? nextLabel(control) : undefined;
  if (label || !isOutOfReach(control)) return label;
  const face = (isToggle(control) && closest(control, ({ tag }) => tag === 'label')) || wrapperOf(control);
  // The open list of a select may have boxes of its own.
  const isOther = (part: PageElement): boolean =>
    part !== control && (isToggle(control) ? isChoice(part) || (isField(part) && isSeen(part)) : part.tag === 'select');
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

/** All that it shows is the choice of a hidden select, which it holds or follows. One that follows may only look like a list. */
export function showsHiddenChoice(box: PageElement): boolean {
  const [follows, choice] = [box.details.$hiddenControl === 'select', choiceBehind(box)];
  if (!follows && !choice) return false;
  if (box.bounds.height > (follows ? MAX_LIST_HEIGHT : MAX_FIELD_HEIGHT) || /^(t[dhr]|form|body)$/.test(box.tag))
    return false;
  return (choiceShownIn(box) === choice && elementsOf(box).some(takesClicks)) || (follows && isShapedAsList(box));
}

/** A drawn list that takes its keys, and says what it is, in a box that cannot be seen. */
export function hidesItsBox(list: PageElement): boolean {
  const { parent, bounds } = list;
  if (!parent || !has(list, 'pointerCursor') || has(parent, 'pointerCursor') || bounds.height > MAX_LIST_HEIGHT)
    return false;
  const [box, other] = elementsOf(list).filter((part) => isField(part) || part.details['role'] === 'combobox');
  return !other && box?.details['role'] === 'combobox' && has(box, 'clipped') && !holdsItsCaption(list);
}

/** The button of a picker that shows its value in a label for that button. The caption is a second label, outside. */
export function openerIn(box: PageElement): PageElement | undefined {
  if (box.bounds.height > MAX_FIELD_HEIGHT || box.children.length > MAX_PICKER_PARTS) return undefined;
  const parts = childElements(box).filter((part) => isSeen(part) && part.details.$z === undefined);
  const button = parts.find(
    ({ tag, details }) => tag === 'button' && /^(dialog|grid|listbox)$/.test(details['aria-haspopup'] ?? ''),
  );
  if (!button?.details['id'] || parts.length !== 2 || textOf(button, 1)) return undefined;
  const labels = labelsForId(button, button.details['id']);
  const hasCaption = labels.some((label) => label.parent !== box && !!textOf(label, 1));
  return hasCaption && parts.some((part) => labels.includes(part)) ? button : undefined;
}

export const holdsItsCaption = (box: PageElement): boolean =>
  elementsOf(box).some((part) => part.tag === 'label' && !!textOf(part, 1));
