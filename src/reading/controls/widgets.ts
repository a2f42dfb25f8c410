// Check boxes, drop-downs, tree switches and tabs that are made of spans and pictures, known by their class names.
import { classesOf, classWordsOf, hasAny, pictureName, wordsIn } from './classes.ts';
import { inputType, isField, isTextField, isToggle } from './fields.ts';
import {
  controlBehind,
  isBareList,
  isBareSwitch,
  MAX_FIELD_HEIGHT,
  showsHiddenChoice,
  wrapsHiddenSelect,
} from './hidden-controls.ts';
import { drawnSwitchState, switchState } from './tree-switches.ts';
import { isRow } from '../grids/table-parts.ts';
import { isSelectedRow } from '../grids/row-states.ts';
import { ownTextOf, textOf, withoutIcons } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  holds,
  isSeen,
  type PageDocument,
  type PageElement,
  remembered,
} from '../tree.ts';

const MAX_ICON = 32;
const MAX_BUTTON = 200;
const MAX_LABEL = 60;
const MAX_LIST_HEIGHT = 72;
const MAX_CLIMB = 5;
const MAX_WRAPPERS = 3;
const MAX_SKIN_PARTS = 7;

// What may stand before a state in a class name. The verb in `delete-selected` may not.
const PART = /^(ui|x|l|is|state|tabs?|item|node|menu|tree|row|btn|button|link|nav|page|cur|(data)?grid|layui|\d)$/;
const STATE =
  /^(?:tab|row|item|node|btn)?(selected|current|disabled|active|actv|this|on|cur|highlight)(?:node|item|tab|row)?$/;

/** Each class, and its picture's file name, as words. */
function phrasesOf(element: PageElement): string[][] {
  return [...classesOf(element), pictureName(element)].filter(Boolean).map(wordsIn);
}

const isDataCell = (element: PageElement | null | undefined): boolean => element?.tag === 'td';

function isIcon(element: PageElement): boolean {
  const { tag, bounds } = element;
  // A picture in a grid may be the background of its whole cell.
  const fillsCell = has(element, 'pictured') && [element, element.parent, element.parent?.parent].some(isDataCell);
  const most = fillsCell ? MAX_BUTTON : MAX_ICON;
  const isSmall = bounds.width > 0 && bounds.width <= most && (fillsCell || bounds.height <= most);
  return (
    isSmall &&
    (fillsCell || /^(span|img|i|div|ins|b|em|a)$/.test(tag)) &&
    childElements(element).length === 0 &&
    !withoutIcons(textOf(element, 1))
  );
}

export interface Imitation {
  /** `decoration`: a tree's line where a leaf has no switch. */
  role: 'checkbox' | 'radio' | 'select' | 'expander' | 'decoration';
  state: string;
}

const TOGGLE_WORDS = ['checkbox', 'chk', 'radio', 'checker', 'checkcolumn', 'uncheck', 'chbx', 'rdbt'];

/** A word counts only as a class of its own or within the widget's class: the 1 of `level-1` says nothing. */
function toggleState(phrases: string[][]): string {
  const own = phrases.filter((words) => hasAny(words, ...TOGGLE_WORDS, 'check')).flat();
  const words = own.concat(phrases.filter(([first = '', second]) => !second && !/^\d/.test(first)).flat());
  // A branch can be ticked itself while only some of its children are.
  if (words.includes('true')) return 'checked';
  if (hasAny(words, 'part', 'half', 'indeterminate', 'undetermined', 'gray', '2')) return 'partly checked';
  if (hasAny(words, 'false', 'unchecked', 'uncheck', 'off', '0')) return 'unchecked';
  return hasAny(words, 'checked', 'on', 'selected', '1', 'all') ? 'checked' : '';
}

/** A button that is all that its wrapper shows may leave the class to that. */
function isCalledList({ tag, details, parent }: PageElement): boolean {
  const isAlone = tag === 'button' && parent?.children.filter((node) => textOf(node, 1)).length === 1;
  return /select|combo|chosen|chzn|drop/i.test(`${details['class']} ${isAlone && parent.details['class']}`);
}

/** The capture marks what follows a control that cannot be seen. */
function markedStandIn(element: PageElement): Imitation | null {
  if (!element.details.$hiddenControl && !element.details['role']) return null;
  const [kind, checked] = element.details.$hiddenControl?.split(' ') ?? [];
  const classes = element.details['class'] ?? '';
  const { role = '' } = element.details;
  // A taller one with a text box in it also holds its caption and a message.
  const isRoomy =
    role === 'combobox' &&
    element.bounds.height <= MAX_LIST_HEIGHT &&
    !elementsOf(element).some((part) => isField(part) && isSeen(part) && !isInList(element, part));
  const isLine = (element.bounds.height <= MAX_FIELD_HEIGHT || isRoomy) && !isField(element);
  const dropsDown = /select|combo/i.test(classes) || element.details['aria-haspopup'] === 'true';
  if (isLine && (role === 'combobox' || (role === 'listbox' && dropsDown))) return { role: 'select', state: '' };
  if (element.parent && (wrapsHiddenSelect(element.parent) || isSpareLabel(element))) return null;
  if (kind === 'select') return isCalledList(element) ? { role: kind, state: '' } : null;
  if (kind !== 'checkbox' && kind !== 'radio') return null;
  const isCustom = /check|chk|radio|switch|toggle/i.test(classes) || closest(element, ({ tag }) => tag === 'label');
  return isCustom ? { role: kind, state: checked ?? 'unchecked' } : null;
}

/** A label with no words, beside a box that says itself what it is. */
function isSpareLabel(label: PageElement): boolean {
  const isBox = (part: PageElement): boolean => part !== label && /^(checkbox|radio)$/.test(part.details['role'] ?? '');
  return label.tag === 'label' && !textOf(label, 1) && elementsOf(label.parent).some(isBox);
}

function switchPosition(drawn: PageElement): string {
  return hasAny(classWordsOf(drawn), 'checked', 'on', 'active') ? 'checked' : 'unchecked';
}

/** A library hides the real control and draws its own after it or around it, or says by a role what it has drawn. */
export const standIn = remembered((element: PageElement): Imitation | null => {
  const marked = markedStandIn(element);
  if (marked) return marked;
  const real = controlBehind(element);
  const holdsMarked = (): boolean => elementsOf(element).some(markedStandIn);
  const list: Imitation = { role: 'select', state: '' };
  if (!real && wrapsHiddenSelect(element)) return list;
  const isList = real?.tag === 'select' || showsHiddenChoice(element) || (!real && isBareList(element));
  if ((!real && !isList && !isBareSwitch(element)) || holdsMarked()) return null;
  if (isList) return list;
  if (!real) return { role: 'checkbox', state: switchPosition(element) };
  const role = inputType(real) === 'radio' ? 'radio' : 'checkbox';
  return { role, state: has(real, 'checked') ? 'checked' : 'unchecked' };
});

/** A box in a tree's node may take its picture from the node's class. Some trees select a node by ticking it. */
function stateInNode(box: PageElement): string {
  const node = closest(box, ({ details }) => details['role'] === 'treeitem');
  if (!node || box.details['aria-checked'] !== undefined) return '';
  const tree = closest(node, ({ details }) => details['role'] === 'tree');
  const saysSo = (words: string[]): boolean => words.includes('checkbox') && words.includes('selection');
  const selectsByTick = box.details['role'] === 'checkbox' || (!!tree && phrasesOf(tree).some(saysSo));
  const said = node.details['aria-checked'] ?? (selectsByTick ? node.details['aria-selected'] : undefined);
  return said === 'true' || classWordsOf(node).includes('checked') ? 'checked' : said === 'false' ? 'unchecked' : '';
}

/** The box that selects a row takes its picture from the row's class. That of a column has a class only when it is on. */
function stateInGrid(icon: PageElement): string {
  const row = closest(icon, isRow);
  const words = classWordsOf(icon);
  if (row && hasAny(words, 'checker', 'checkcolumn', 'select', 'selection'))
    return isSelectedRow(row) && !isDataColumn(icon) ? 'checked' : 'unchecked';
  return row && hasAny(words, 'col', 'column') ? 'unchecked' : '';
}

const hasOwnTicks = remembered(({ root }: PageDocument) => {
  const ticked = elementsOf(root).filter((part) => isIcon(part) && toggleState(phrasesOf(part)) === 'checked');
  return new Set(ticked.map(({ bounds }) => Math.round(bounds.x)));
});

/** Another box in its column is ticked by a class of its own. */
function isDataColumn({ document, bounds }: PageElement): boolean {
  return hasOwnTicks(document).has(Math.round(bounds.x));
}

/** A skin lies over a real check box or radio button, and passes its clicks on. */
export function isSkin(element: PageElement): boolean {
  const { bounds, parent, details } = element;
  if (!parent || details.$z === undefined || parent.children.length > MAX_SKIN_PARTS || isField(element)) return false;
  const liesUnder = ({ bounds: box }: PageElement): boolean =>
    Math.abs(box.x + box.width / 2 - bounds.x - bounds.width / 2) < bounds.width / 2 &&
    Math.abs(box.y + box.height / 2 - bounds.y - bounds.height / 2) < bounds.height / 2;
  return !textOf(element, 1) && childElements(parent).some((box) => isToggle(box) && isSeen(box) && liesUnder(box));
}

/** The boxes around a control that show nothing but its words, from the inside out. */
export const wrappersOf = remembered((control: PageElement): PageElement[] => {
  const [text, wrappers] = [textOf(control, MAX_LABEL), [] as PageElement[]];
  for (let at = control.parent; at && text && wrappers.length < MAX_WRAPPERS; at = at.parent) {
    if (/^(tr|[uod]l|form|body)$/.test(at.tag) || textOf(at, MAX_LABEL) !== text) break;
    wrappers.push(at);
  }
  return wrappers;
});

/** A tree's node, a list's entry, a menu's item or a button whose handler is far above it and cannot be seen. */
export function entryRole(element: PageElement): string | null {
  const words = classWordsOf(element);
  if (words.length === 0 || element.bounds.height > MAX_ICON * 2) return null;
  const isCalled = (word: RegExp): boolean => classesOf(element).some((name) => word.test(wordsIn(name).at(-1) ?? ''));
  if (isCalled(/^(btn|button)$/) && element.bounds.width <= MAX_BUTTON && textOf(element, 1)) return 'button';
  if (!ownTextOf(element)) return null;
  if (hasAny(words, 'tree') && hasAny(words, 'title', 'text', 'label', 'node', 'row')) return 'treeitem';
  if (words.some((word) => word.includes('menuitem')) && element.tag === 'a') return 'menuitem';
  if (!hasAny(words, 'item', 'option')) return null;
  if (hasAny(words, 'combo', 'combobox', 'boundlist', 'dropdown', 'suggest', 'autocomplete')) return 'option';
  return hasAny(words, 'menu') ? 'menuitem' : null;
}

function asSwitch(state: ReturnType<typeof switchState>): Imitation | null {
  return state && (state === 'leaf' ? { role: 'decoration', state: '' } : { role: 'expander', state });
}

/** A switch that is a character, or a box around a picture that is not a switch by itself. */
function boxImitation(box: PageElement): Imitation | null {
  const state = drawnSwitchState(box);
  const isOfTree = (part: PageElement): boolean =>
    part !== box && /expander|checkbox|radio/.test(imitationOf(part)?.role ?? '');
  return state && !elementsOf(box).some(isOfTree) && !onlyIconOf(box.parent) ? asSwitch(state) : null;
}

function iconImitation(icon: PageElement): Imitation | null {
  const phrases = phrasesOf(icon);
  const words = phrases.flat();
  if (hasAny(words, 'tree') && hasAny(words, 'leaf') && !hasAny(words, 'checkbox', 'chk'))
    return { role: 'decoration', state: '' };
  const isCheckPicture = words.includes('check') && hasAny(words, 'col', 'all', 'gray');
  if (hasAny(words, ...TOGGLE_WORDS) || isCheckPicture)
    return {
      role: hasAny(words, 'radio', 'rdbt') ? 'radio' : 'checkbox',
      state: toggleState(phrases) || stateInGrid(icon) || stateInNode(icon),
    };
  const sign = asSwitch(textBefore(icon) ? drawnSwitchState(icon) : switchState(icon));
  const part = treePart(icon, phrases);
  return part?.role === 'expander' ? part : (sign ?? part);
}

/** A box that is called a check box, and shows one of several pictures that say nothing. */
function isPictureHolder(box: PageElement): boolean {
  const [picture, other] = box.bounds.width <= MAX_ICON && box.bounds.height <= MAX_ICON ? childElements(box) : [];
  const isBare = picture?.tag === 'img' && !other && isIcon(picture) && !iconImitation(picture);
  return isBare && hasAny(classWordsOf(box), 'checkbox', 'radio') && !textOf(box, 1);
}

function treePart(icon: PageElement, phrases: string[][]): Imitation | null {
  const words = phrases.flat();
  // A plus after a number or a box counts up, but one that begins its line opens a branch.
  const isSwitch =
    hasAny(words, 'switch', 'hit', 'hitarea', 'elbow', 'expander', 'toggler', 'expando', 'ocl') ||
    phrases.some((phrase) => phrase.at(-2) === 'tree' && /^(open|close)$/.test(phrase.at(-1) ?? ''));
  const names = `${pictureName(icon)} ${words.includes('tree') && !isSwitch ? words.join(' ') : ''}`;
  const sign = /plus|minus/i.exec(names)?.[0].toLowerCase();
  if (sign && !textBefore(icon)) return { role: 'expander', state: sign === 'plus' ? 'collapsed' : 'expanded' };
  if (!isSwitch) {
    const isOfTree =
      /^(folder|leaf|line\d|join)/i.test(pictureName(icon)) ||
      (hasAny(words, 'tree') && hasAny(words, 'image', 'icon', 'indent', 'folder', 'file', 'none'));
    return isOfTree && !textBefore(icon) && labelAfter(icon) ? { role: 'decoration', state: '' } : null;
  }
  // A plain "switch open" is as likely to be an on-off switch.
  const own = phrases.filter((phrase) => phrase.length > 1).flat();
  const stated = (parts: string[]): Imitation | null => {
    if (hasAny(parts, 'open', 'opened', 'expanded', 'minus', 'collapsable'))
      return { role: 'expander', state: 'expanded' };
    if (hasAny(parts, 'close', 'closed', 'collapsed', 'plus', 'expandable'))
      return { role: 'expander', state: 'collapsed' };
    return hasAny(parts, 'docu', 'leaf', 'elbow') ? { role: 'decoration', state: '' } : null;
  };
  // Some trees keep one picture for both states, and say on the node which it is.
  const said = closest(icon, ({ details }) => details['role'] === 'row' || details['role'] === 'treeitem')?.details;
  const fromClasses = stated(own) ?? (icon.parent?.tag === 'li' ? stated(classWordsOf(icon.parent)) : null);
  return fromClasses?.role === 'expander' && said?.['aria-expanded'] === 'true'
    ? { role: 'expander', state: 'expanded' }
    : fromClasses;
}

/** A link that holds nothing but a picture with no words. */
function onlyIconOf(link: PageElement | null): PageElement | null {
  const [icon, other] = link?.details['href'] !== undefined && !textOf(link, 1) ? childElements(link) : [];
  return icon && !other && !icon.details['alt'] ? icon : null;
}

/** YUI's switch is a cell, whose class ends in p for plus or m for minus. */
function yuiSwitch({ details }: PageElement): Imitation | null {
  const sign = /\bygtv[tl]([pm])h?\b/.exec(details['class'] ?? '')?.[1];
  return sign ? { role: 'expander', state: sign === 'p' ? 'collapsed' : 'expanded' } : null;
}

export const imitationOf: (element: PageElement) => Imitation | null = remembered(
  (element: PageElement): Imitation | null => {
    const custom = standIn(element) ?? yuiSwitch(element);
    if (custom) return custom;
    if (isSkin(element)) return { role: 'decoration', state: '' };
    const icon = element.details['href'] === undefined ? element : onlyIconOf(element);
    if (!icon || !(isIcon(icon) || isPictureHolder(icon))) return boxImitation(element);
    if (onlyIconOf(element.parent) === element) return null;
    // Inside a label or a stand-in, the icon only decorates another control.
    const isDecoration = closest(element.parent, (around) => around.tag === 'label' || standIn(around) !== null);
    if (/^menuitem(checkbox|radio)$/.test(element.parent?.details['role'] ?? ''))
      return { role: 'decoration', state: '' };
    return isDecoration ? null : iconImitation(icon);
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
  return part.details.$z !== undefined && isOutside && !has(part, 'clipped');
}

function isInList(dropDown: PageElement, part: PageElement): boolean {
  return listsIn(dropDown).some((list) => holds(list, part));
}

export function listsIn(dropDown: PageElement, holder = dropDown): PageElement[] {
  return childElements(holder).flatMap((part) => (isListOf(dropDown, part) ? [part] : listsIn(dropDown, part)));
}

export function chosenIn(dropDown: PageElement): string {
  return boxOf(dropDown)?.details.$value ?? textOf(dropDown, 200, (part) => (isListOf(dropDown, part) ? '' : null));
}

function statesOf(element: PageElement): string[] {
  return classesOf(element).flatMap((name) => {
    const words = wordsIn(name).filter((word) => !/^(node|item|tab|row)$/.test(word));
    const state = STATE.exec(words.at(-1) ?? '')?.[1];
    const isOfPart = words.length < 2 || PART.test(words.at(-2) ?? '') || /(node|item|tab|row)[-_]?[a-z]+$/i.test(name);
    return state && isOfPart ? [state] : [];
  });
}

/** Its like beside it, or in the boxes beside the one that holds only it. */
function peersOf(element: PageElement): PageElement[] {
  const { parent, tag } = element;
  const beside = (one: PageElement): PageElement[] =>
    one.parent ? childElements(one.parent).filter((other) => other !== one && other.tag === one.tag) : [];
  if (!parent || childElements(parent).length > 1 || !wrappersOf(element).includes(parent)) return beside(element);
  const alike = beside(parent).filter((other) => classesOf(other)[0] === classesOf(parent)[0]);
  return alike.flatMap(childElements).filter((other) => other.tag === tag);
}

/** What the classes of a tab, a row or a button say, or those of what holds only it. */
export function stateInClasses(element: PageElement): string[] {
  const { parent } = element;
  const isOnly =
    !!parent && /^(li|tbody)$/.test(parent.tag) && parent.children.every((one) => one === element || 'text' in one);
  const holder = isOnly && (parent.tag === 'li' ? parent : parent.parent);
  const near = [element, ...(holder ? [holder] : [])];
  return [...new Set([...near, ...wrappersOf(element)])].flatMap((each) =>
    statesOf(each).flatMap((state) => {
      if (/selected|current/.test(state)) return ['selected'];
      if (state === 'disabled') return [state];
      if (!near.includes(each)) return [];
      // These words mean "chosen" only on one of a set.
      return peersOf(each).some((other) => !statesOf(other).includes(state)) ? ['selected'] : [];
    }),
  );
}

function textBefore(icon: PageElement): boolean {
  for (let at = icon; at.parent; at = at.parent) {
    const earlier = at.parent.children.slice(0, at.index);
    if (earlier.some((node) => textOf(node, 1) || ('tag' in node && elementsOf(node).some(isTextField)))) return true;
    if (has(at.parent, 'block') && at.parent.tag !== 'td') break;
  }
  return false;
}

/** An icon is named by the text that follows it on its line, which may be in the next cells of a tree's row. */
export function labelAfter(icon: PageElement): string {
  for (let at = icon, climbed = 0; at.parent && climbed < 3; at = at.parent, climbed++) {
    for (const sibling of at.parent.children.slice(at.index + 1)) {
      if ('tag' in sibling && /^(ul|ol|br|table|tr|li)$/.test(sibling.tag)) return '';
      const text = textOf(sibling, MAX_LABEL);
      if (text) return text;
    }
    if (has(at.parent, 'block') && at.parent.tag !== 'td' && at.parent.bounds.width > MAX_ICON * 2) break;
  }
  return '';
}

/** A form may put the label in a block or a cell of its own, to the left of a custom box. */
export function labelBefore(icon: PageElement): string {
  const { x, y, height } = icon.bounds;
  for (let at = icon, climbed = 0; at.parent && climbed < MAX_CLIMB; at = at.parent, climbed++) {
    const earlier = at.parent.children.slice(0, at.index).findLast((node) => textOf(node, 1));
    if (!earlier) continue;
    // Text that follows another box is that box's.
    const isTaken = elementsOf(at.parent).some((other) => other !== icon && isIcon(other) && imitationOf(other));
    const { bounds } = 'tag' in earlier ? earlier : at.parent;
    const isLeft = bounds.x < x && bounds.y < y + height && y < bounds.y + bounds.height;
    const text = textOf(earlier, MAX_LABEL);
    return isLeft && !isTaken && text.length <= MAX_LABEL ? text.replace(/\s*[:：]\s*$/, '') : '';
  }
  return '';
}
