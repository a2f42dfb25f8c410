// The drop-downs, check boxes and switches that a library draws in place of the browser's own.
import { isBareList } from './bare-lists.ts';
import { inputType, isField, isTextField, isToggle } from './fields.ts';
import {
  controlBehind,
  hidesItsBox,
  isSign,
  MAX_FIELD_HEIGHT,
  MAX_LIST_HEIGHT,
  openerIn,
  showsHiddenChoice,
  wrapsHiddenSelect,
} from './hidden-controls.ts';
import { isBareSwitch, switchPosition } from './switches.ts';
import { collapse, textOf, withoutIcons } from '../text.ts';
import { childElements, closest, elementsOf, has, holds, isSeen, type PageElement, remembered } from '../tree.ts';

export interface Imitation {
  /** `decoration`: a tree's line where a leaf has no switch. */
  role: 'checkbox' | 'radio' | 'select' | 'expander' | 'decoration';
  state: string;
}

/** A button that is all that its wrapper shows may leave the class to that. */
function isCalledList({ tag, details, parent }: PageElement): boolean {
  const isAlone = tag === 'button' && parent?.children.filter((node) => textOf(node, 1)).length === 1;
  return /select|combo|chosen|chzn|drop/i.test(`${details['class']} ${isAlone && parent.details['class']}`);
}

function isUndeclaredList(box: PageElement): boolean {
  const real = controlBehind(box);
  if (real?.tag === 'select' || showsHiddenChoice(box)) return true;
  return !real && (wrapsHiddenSelect(box) || !!openerIn(box) || isBareList(box) || hidesItsBox(box));
}

/** A button that says so, unless it is only a part of a list. */
function opensList(element: PageElement): boolean {
  const { tag, details, bounds, parent } = element;
  const isButton = (details['role'] ?? tag) === 'button' && details['aria-haspopup'] === 'listbox';
  const isBox = (part: PageElement): boolean => isTextField(part) && isSeen(part);
  if (!isButton || bounds.width <= MAX_FIELD_HEIGHT || elementsOf(element).some(isBox)) return false;
  const isList = (around: PageElement): boolean => around.details['role'] === 'combobox' || isUndeclaredList(around);
  return !closest(parent, (around) => around.bounds.height <= MAX_LIST_HEIGHT && isList(around));
}

/** It holds only what has been chosen, each with a button that takes it away. */
function isListOfTags(list: PageElement): boolean {
  const isTag = (part: PageElement): boolean =>
    part.details['role'] === 'option' && elementsOf(part).some(({ tag }) => tag === 'button');
  return childElements(list).length > 0 && childElements(list).every(isTag);
}

function isDeclaredList(element: PageElement): boolean {
  const { role, class: classes = '', 'aria-haspopup': opens } = element.details;
  const dropsDown = role === 'listbox' ? /select|combo/i.test(classes) || opens === 'true' : opensList(element);
  if ((role !== 'combobox' && !dropsDown) || isField(element) || isListOfTags(element)) return false;
  if (element.bounds.height <= MAX_FIELD_HEIGHT) return true;
  // A taller one with a text box in it also holds its caption and a message.
  const isBox = (part: PageElement): boolean => isField(part) && isSeen(part) && !isInList(element, part);
  return !dropsDown && element.bounds.height <= MAX_LIST_HEIGHT && !elementsOf(element).some(isBox);
}

/** The capture marks what follows a control that cannot be seen. */
function markedStandIn(element: PageElement): Imitation | null {
  if (!element.details.$hiddenControl && !element.details['role'] && !element.details['aria-haspopup']) return null;
  const [kind, checked] = element.details.$hiddenControl?.split(' ') ?? [];
  const classes = element.details['class'] ?? '';
  if (isDeclaredList(element)) return { role: 'select', state: '' };
  if (element.parent && (wrapsHiddenSelect(element.parent) || isSpareLabel(element))) return null;
  if (kind === 'select') return isCalledList(element) ? { role: kind, state: '' } : null;
  if (kind !== 'checkbox' && kind !== 'radio') return null;
  const isCustom = /check|chk|radio|switch|toggle/i.test(classes) || closest(element, ({ tag }) => tag === 'label');
  return isCustom ? { role: kind, state: stateOfFace(element, checked ?? 'unchecked') } : null;
}

/** A label with no words, beside a box that says itself what it is. */
function isSpareLabel(label: PageElement): boolean {
  const isBox = (part: PageElement): boolean => part !== label && /^(checkbox|radio)$/.test(part.details['role'] ?? '');
  return label.tag === 'label' && !textOf(label, 1) && elementsOf(label.parent).some(isBox);
}

/** The check box, radio button or switch that it is a part of, if that says its own state and is not one for a group. */
export function declaredBoxAround({ parent }: PageElement): PageElement | null {
  const isDeclared = ({ details }: PageElement): boolean => /^(checkbox|radio|switch)$/.test(details['role'] ?? '');
  const box = closest(parent, (around) => isDeclared(around) && around.details['aria-checked'] !== undefined);
  const parts = elementsOf(box).slice(1);
  const isGroup = parts.filter(isToggle).length > 1 || parts.some((part) => isDeclared(part) && !isToggle(part));
  return isGroup ? null : box;
}

/** What the class of a switch around a field says. Empty if there is none, or it says nothing. */
export function stateOfSwitchAround(part: PageElement): string {
  const said = ({ bounds, details: { class: classes = '' } }: PageElement): RegExpExecArray | null =>
    bounds.height <= MAX_FIELD_HEIGHT && /switch|toggle/.test(classes)
      ? /(?:^|\s)(?:(?!un-|not?-)[a-z]+-)?((?:un)?checked)(?:\s|$)/.exec(classes)
      : null;
  const box = closest(part, (around) => !!said(around));
  // The class of a line with two switches may be the other's.
  return (box && elementsOf(box).filter(isToggle).length <= 1 && said(box)?.[1]) || '';
}

/** A library may never tick its hidden field. ARIA then tells the state, and a class that disagrees leaves it unknown. */
function stateOfFace(face: PageElement, ofField: string): string {
  const said = declaredBoxAround(face)?.details['aria-checked'];
  if (said !== undefined) return said === 'true' ? 'checked' : ofField;
  return (stateOfSwitchAround(face) || ofField) === ofField ? ofField : '';
}

/** A library hides the real control and draws its own after it or around it, or says by a role what it has drawn. */
export const standIn: (element: PageElement) => Imitation | null = remembered(
  (element: PageElement): Imitation | null => {
    const marked = markedStandIn(element);
    if (marked) return marked;
    const real = controlBehind(element);
    const holdsMarked = (): boolean => elementsOf(element).some((part) => markedStandIn(part) && !has(part, 'clipped'));
    const list: Imitation = { role: 'select', state: '' };
    if (!real && (wrapsHiddenSelect(element) || openerIn(element))) return list;
    const isList = isUndeclaredList(element);
    if ((!real && !isList && !isBareSwitch(element)) || holdsMarked()) return null;
    if (isList) return list;
    // The window of a switch may be wrapped in a box of its own size.
    if (!real && element.parent && standIn(element.parent)) return null;
    // A box that declares itself, and has a caption, is the control.
    if (real && textOf(declaredBoxAround(element) ?? real, 1)) return null;
    if (!real) return { role: 'checkbox', state: switchPosition(element) };
    const role = inputType(real) === 'radio' ? 'radio' : 'checkbox';
    return { role, state: stateOfFace(element, has(real, 'checked') ? 'checked' : 'unchecked') };
  },
);

/** The box of a custom drop-down. It is itself the control when it can be typed into. */
export function boxOf(dropDown: PageElement): PageElement | undefined {
  const inLists = new Set(listsIn(dropDown).flatMap(elementsOf));
  return elementsOf(dropDown).find((part) => isTextField(part) && isSeen(part) && !inLists.has(part));
}

/** The part of a custom drop-down that hangs out of it while it is open. */
export function isListOf({ bounds }: PageElement, part: PageElement): boolean {
  const isOutside = part.bounds.y + part.bounds.height > bounds.y + bounds.height + 8 || part.bounds.y < bounds.y - 8;
  // One that is still growing is known by where it begins.
  const hangs = isOutside || (part.bounds.y >= bounds.y + bounds.height - 2 && part.bounds.width > bounds.width / 2);
  return part.details.$z !== undefined && (hangs || isFolded(part)) && !has(part, 'clipped');
}

/** A list that is closed by being pressed flat, with all that it holds. */
export function isFolded(layer: PageElement): boolean {
  const isFlat = ({ bounds }: PageElement): boolean => bounds.height <= 1;
  return layer.details.$z !== undefined && isFlat(layer) && !!textOf(layer, 1) && elementsOf(layer).every(isFlat);
}

function isInList(dropDown: PageElement, part: PageElement): boolean {
  return listsIn(dropDown).some((list) => holds(list, part));
}

export function listsIn(dropDown: PageElement, holder = dropDown): PageElement[] {
  return childElements(holder).flatMap((part) => (isListOf(dropDown, part) ? [part] : listsIn(dropDown, part)));
}

export function chosenIn(dropDown: PageElement): string {
  return (
    boxOf(dropDown)?.details.$value ??
    collapse(withoutIcons(textOf(dropDown, 200, (part) => (isListOf(dropDown, part) || isSign(part) ? '' : null))))
  );
}
