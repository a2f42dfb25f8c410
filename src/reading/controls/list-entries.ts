// The entries of a list that has dropped down, known by having appeared.
import { pointsDown } from './bare-lists.ts';
import { pictureName, wordsIn } from './classes.ts';
import { isButtonInput, isField, isTextField, liesOn } from './fields.ts';
import { holdsItsCaption, MAX_LIST_HEIGHT, takesClicks } from './hidden-controls.ts';
import { listsIn } from './stand-ins.ts';
import { sharesPlace } from '../places.ts';
import { collapse, textNodesOf, textOf } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  holds,
  elementsByKey,
  isSeen,
  keyOf,
  type PageDocument,
  type PageElement,
  type PageText,
  rootsFrom,
} from '../tree.ts';

export interface Entry {
  text: string;
  /** What is clicked. */
  element: PageElement;
  disabled: boolean;
}

const MAX_ARROW = 40;
const ARROW_LEVELS = 3;
const MAX_INSET = 10;
const MAX_GAP = 48;
const FRAME_LEVELS = 5;
const MAX_CARET_BOX = 24;

function seenElements(top: PageDocument): PageElement[] {
  return (top.root ? rootsFrom(top.root) : []).flatMap(elementsOf).filter(isSeen);
}

/** In any frame. */
export function appeared(before: PageDocument, now: PageDocument): Set<PageElement> {
  const known = new Set(seenElements(before).map(keyOf));
  return new Set(seenElements(now).filter((element) => !known.has(keyOf(element))));
}

/** How far apart two boxes are; negative if they overlap. */
export function gapBetween({ bounds: one }: PageElement, { bounds: other }: PageElement): number {
  const across = Math.max(one.x - other.x - other.width, other.x - one.x - one.width);
  return Math.max(across, one.y - other.y - other.height, other.y - one.y - one.height);
}

/**
 * What has dropped down from a control. A list that was only see-through, shrunk or flat has been there all along, so
 * a layer beside the control counts too if it has grown or changed its class.
 */
export function droppedDown(control: PageElement, before: PageDocument, now: PageDocument): Set<PageElement> {
  const [fresh, own] = [appeared(before, now), elementsByKey(now).get(keyOf(control))];
  if (!own || textsAmong(fresh).some(({ text, parent }) => collapse(text) && !holds(own, parent))) return fresh;
  const hasWoken = (layer: PageElement): boolean => {
    const was = layer.details.$z !== undefined && elementsByKey(before).get(keyOf(layer));
    if (!was || holds(layer, own) || holds(own, layer) || gapBetween(layer, own) > MAX_GAP) return false;
    return layer.bounds.height > was.bounds.height + 1 || layer.details['class'] !== was.details['class'];
  };
  const layers = [...listsIn(own), ...elementsOf(own.document.root).filter(hasWoken)];
  const isOpen = ({ bounds }: PageElement): boolean => bounds.height > own.bounds.height / 2;
  return new Set([...fresh, ...layers.filter(isOpen).flatMap(elementsOf).filter(isSeen)]);
}

function textsAmong(fresh: Set<PageElement>): PageText[] {
  return [...fresh].filter(({ parent }) => !parent || !fresh.has(parent)).flatMap(textNodesOf);
}

export function stillSeen(element: PageElement, top: PageDocument): PageElement | null {
  const now = elementsByKey(top).get(keyOf(element));
  return now && isSeen(now) ? now : null;
}

function isItem({ tag, details }: PageElement): boolean {
  return /^(li|dd)$/.test(tag) || /^(option|treeitem)$/.test(details['role'] ?? '');
}

/** An item of a floating list, or one of a stack of like ones, that is as wide as the list. */
function fillsLineOfList(element: PageElement): boolean {
  const { tag, parent, bounds, details } = element;
  const layer = closest(parent, (at) => at.details.$z !== undefined);
  if (!parent || !layer || bounds.width < layer.bounds.width * 0.8 || /^(a|input)$/.test(tag)) return false;
  if (details['type'] === 'submit') return false;
  const isLike = (other: PageElement): boolean => other.tag === tag && other.bounds.width === bounds.width;
  return isItem(parent) || childElements(parent).filter(isLike).length > 2;
}

/** A link that leads nowhere is how many lists make their entries light up. */
function isButtonOrLink(element: PageElement): boolean {
  const { tag, details, parent } = element;
  if (/^(option|treeitem)$/.test(details['role'] ?? '')) return false;
  if (fillsLineOfList(element)) return false;
  if (tag === 'button' || isButtonInput(element)) return true;
  if (details['role'] === 'button') return !/(dropdown|list)-?(item|option)\b/i.test(details['class'] ?? '');
  if (/(btn|button)($|\s)/i.test(details['class'] ?? '')) return true;
  if (tag !== 'a' || details['href'] === undefined) return false;
  if (!/^\s*(#|javascript:|$)/i.test(details['href'])) return true;
  const siblings = parent ? childElements(parent) : [];
  const hasLineToItself = has(element, 'block') || siblings.length === 1 || siblings.some(isBreak);
  const floats = !!closest(element, (at) => at.details.$z !== undefined) || !!element.document.frame;
  return !closest(element, isItem) && !(hasLineToItself && floats);
}

function isBreak({ tag }: PageElement): boolean {
  return tag === 'br';
}

/** The element that holds the whole line, since a list marks the typed part of an entry with an element of its own. */
function lineOf(node: PageText, fresh: Set<PageElement>): PageElement {
  const isWhole = (element: PageElement): boolean =>
    has(element, 'block') ||
    isItem(element) ||
    element.tag === 'a' ||
    has(element, 'mouseHandler') ||
    !element.parent ||
    !fresh.has(element.parent) ||
    childElements(element.parent).some(isBreak);
  return closest(node.parent, isWhole) ?? node.parent;
}

/** A class counts only on the entry's own line, since on its list it may speak of anything. */
function looksDisabled(element: PageElement, text: string): boolean {
  const { 'aria-disabled': said, class: classes = '' } = element.details;
  const isList = ({ tag, details }: PageElement): boolean => /^[uo]l$/.test(tag) || details['role'] === 'listbox';
  const isOwnLine = (): boolean => textOf(element, text.length + 1) === text && !elementsOf(element).some(isList);
  return said === 'true' || (/disabled/i.test(classes) && (isItem(element) || isOwnLine()));
}

export function entriesAmong(fresh: Set<PageElement>): Entry[] {
  const lines = new Map<PageElement, PageText[]>();
  for (const node of textsAmong(fresh)) {
    const line = lineOf(node, fresh);
    if (!lines.get(line)?.push(node)) lines.set(line, [node]);
  }
  const entries = [...lines].flatMap(([line, nodes]): Entry[] => {
    const [holder, ...others] = new Set(nodes.filter(({ text }) => collapse(text)).map(({ parent }) => parent));
    const within = (test: (element: PageElement) => boolean): boolean =>
      !!closest(holder ?? null, (element) => fresh.has(element) && test(element));
    const text = collapse(nodes.map((node) => node.text).join(''));
    const isOption = within((element) => element.details['role'] === 'option' && textOf(element) === text);
    if (!holder || (within(isButtonOrLink) && !isOption)) return [];
    return [
      { text, element: others.length > 0 ? line : holder, disabled: within((element) => looksDisabled(element, text)) },
    ];
  });
  // Where a list says what its entries are, a tooltip or a heading that came with it is not one.
  const declared = entries.filter(({ element }) => closest(element, ({ details }) => details['role'] === 'option'));
  return declared.length > 0 ? declared : entries;
}

export function takesTyping(element: PageElement): boolean {
  return element.tag === 'input' && isTextField(element) && !has(element, 'readOnly') && isSeen(element);
}

/** The small arrow that belongs to a text box, and often alone opens its list. */
export function arrowOf(box: PageElement): PageElement | null {
  // A box behind tags is short, and the arrow is at the end of their frame.
  const { bounds: frame, details } = box.parent ?? box;
  const isFramed = /combo|select/i.test(details['class'] ?? '') && frame.height <= MAX_LIST_HEIGHT;
  const ends = [box.bounds, ...(isFramed ? [frame] : [])].map(({ x, width }) => x + width);
  const isArrow = (element: PageElement): boolean =>
    (/arrow|trigger|combo.*(img|button)|dropdown/i.test(element.details['class'] ?? '') ||
      (pointsDown(element) && takesClicks(element))) &&
    !/clear|search|spin|date/i.test(element.details['class'] ?? '') &&
    !/^(submit|image)$/.test(element.details['type'] ?? (element.tag === 'button' ? 'submit' : '')) &&
    isSeen(element) &&
    element.bounds.width <= MAX_ARROW &&
    ends.some((end) => Math.abs(element.bounds.x - end) <= MAX_ARROW) &&
    Math.abs(element.bounds.y - box.bounds.y) <= box.bounds.height &&
    textOf(element, 2).length < 2;
  for (let level = 0, holder = box.parent; holder && level < ARROW_LEVELS; level++, holder = holder.parent) {
    const parts = elementsOf(holder);
    if (parts.some((part) => part !== box && isField(part) && isSeen(part))) break;
    // An arrow down with one up beside it steps a number.
    if (parts.some((part) => wordsIn(pictureName(part)).includes('up'))) break;
    const arrow = parts.find(isArrow);
    if (arrow) return arrow;
  }
  return null;
}

/**
 * The drawn list of which a text box is only the part that takes the keys. That list shows the choice and takes the
 * clicks, and may lie over the box.
 */
export function listAround(box: PageElement): PageElement | undefined {
  const isPart = box.details['role'] === 'combobox' || box.bounds.width <= MAX_CARET_BOX;
  return isPart ? frameAround(box) : undefined;
}

/** The outermost line that takes clicks, and holds no other field than the text box and no label. */
export function frameAround(box: PageElement): PageElement | undefined {
  const around: PageElement[] = [];
  for (let at = box.parent; at && isTextField(box) && around.length < FRAME_LEVELS; at = at.parent) {
    const isLine = at.bounds.height <= MAX_LIST_HEIGHT && !/^(t[dhr]|form|body)$/.test(at.tag);
    if (
      !isLine ||
      holdsItsCaption(at) ||
      elementsOf(at).some((other) => other !== box && isField(other) && isSeen(other))
    )
      break;
    around.push(at);
  }
  return around.findLast(takesClicks);
}

/** A see-through box that takes the keys may lie on the one that shows the choice. */
function boxesUnder(box: PageElement): PageElement[] {
  const near = isTextField(box) ? elementsOf(box.parent?.parent ?? box.parent ?? box) : [];
  return near.filter((other) => other !== box && isTextField(other) && sharesPlace(box, other, MAX_INSET));
}

/** The box that has the place of one which has hidden itself. */
export function boxInPlaceOf(box: PageElement, top: PageDocument): PageElement | undefined {
  if (stillSeen(box, top)) return undefined;
  for (let level = 0, at = box.parent; at && level < ARROW_LEVELS; level++, at = at.parent) {
    const other = elementsOf(stillSeen(at, top)).find((part) => takesTyping(part) && sharesPlace(box, part, MAX_INSET));
    if (other) return other;
  }
  return undefined;
}

/** The line that gives a box its pointer cursor. The tags of several choices stand in it, before the box. */
export function pointedLineOf(box: PageElement): PageElement {
  const line = closest(box, ({ parent }) => !parent || !has(parent, 'pointerCursor')) ?? box;
  const hasOther = elementsOf(line).some((part) => part !== box && isField(part) && isSeen(part));
  return line.bounds.height > MAX_LIST_HEIGHT || hasOther || holdsItsCaption(line) ? box : line;
}

/** A list may put each character in an element of its own, to mark those that were searched for. */
function withLettersJoined(texts: string[]): string[] {
  const joined: string[] = [];
  for (const [at, text] of texts.entries()) {
    const goesOn =
      text.length === 1 &&
      texts[at - 1]?.length === 1 &&
      [texts[at - 2], texts[at + 1]].some((one) => one?.length === 1);
    joined.push((goesOn ? joined.pop() : '') + text);
  }
  return joined;
}

/** Each text that a drop-down shows, apart from those of its list. */
export function shownBy(given: PageElement, list: Entry[] = []): string[] {
  const control = listAround(given) ?? (has(given, 'readOnly') && !given.details.$value ? pointedLineOf(given) : given);
  const listed = new Set([...list.map(({ element }) => element), ...listsIn(control)].map(keyOf));
  // A lone option is the choice itself.
  const options = elementsOf(control).filter(({ details }) => details['role'] === 'option');
  const isListed = (node: PageText): boolean =>
    !!closest(
      node.parent,
      (element) => listed.has(keyOf(element)) || (options.length > 1 && options.includes(element)),
    );
  const values = [...elementsOf(control), ...boxesUnder(given)].flatMap(
    (part) => (isTextField(part) && isSeen(part) && part.details.$value) || [],
  );
  const laidOn = control.parent ? childElements(control.parent).filter((part) => liesOn(part, control)) : [];
  const texts = [control, ...laidOn].flatMap(textNodesOf).flatMap((node) => (isListed(node) ? [] : node.text));
  return [...values, ...withLettersJoined(texts)].map(collapse).filter(Boolean);
}
