// Check boxes, tree switches and entries that are made of spans and pictures, known by their class names.
import { stateInClasses } from './class-states.ts';
import { classesOf, classWordsOf, hasAny, pictureName, wordsIn } from './classes.ts';
import { isField, isTextField, isToggle } from './fields.ts';
import { hasFace, takesClicks } from './hidden-controls.ts';
import { declaredBoxAround, type Imitation, standIn } from './stand-ins.ts';
import { switchState } from './tree-switches.ts';
import { isCellTag, isRow } from '../grids/table-parts.ts';
import { isSelectedRow } from '../grids/row-states.ts';
import { sharesLine } from '../places.ts';
import { ownTextOf, textOf, withoutIcons } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  isSeen,
  type PageDocument,
  type PageElement,
  type PageNode,
  remembered,
} from '../tree.ts';

const MAX_ICON = 32;
const MAX_BUTTON = 200;
const MAX_LABEL = 60;
const MAX_CLIMB = 5;
const MAX_SKIN_PARTS = 7;

/** Each class, and its picture's file name, as words. */
function phrasesOf(element: PageElement): string[][] {
  return [...classesOf(element), pictureName(element)]
    .filter(Boolean)
    .map((name) => wordsIn(name.replace(/(?<=[a-z])checkbox|(?<=radio)button/, '-$&').replace(/^is-/, '')));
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

const TOGGLE_WORDS = ['checkbox', 'chk', 'radio', 'checker', 'checkcolumn', 'uncheck', 'chbx', 'rdbt'];

/** A word counts only as a class of its own or within the widget's class: the 1 of `level-1` says nothing. */
function toggleState(phrases: string[][]): string {
  const own = phrases.filter((words) => hasAny(words, ...TOGGLE_WORDS, 'check')).flat();
  const words = own.concat(phrases.filter(([first = '', second]) => !second && !/^\d/.test(first)).flat());
  // A branch can be ticked itself while only some of its children are.
  if (words.includes('true')) return 'checked';
  if (hasAny(words, 'part', 'half', 'indeterminate', 'undetermined', 'gray', '2')) return 'partly checked';
  if (hasAny(words, 'false', 'unchecked', 'uncheck', 'un', 'off', '0')) return 'unchecked';
  return hasAny(words, 'checked', 'on', 'selected', '1', 'all') ? 'checked' : '';
}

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

/** A skin lies over a real check box or radio button and passes its clicks on, or shares a small wrapper with it. */
export function isSkin(element: PageElement): boolean {
  const { bounds, parent, details } = element;
  if (!parent || parent.children.length > MAX_SKIN_PARTS || isField(element)) return false;
  const isInSquare =
    Math.max(parent.bounds.width, parent.bounds.height) <= MAX_ICON && /^(div|span)$/.test(element.tag);
  if (!isInSquare && details.$z === undefined) return false;
  const liesUnder = ({ bounds: box }: PageElement): boolean =>
    Math.abs(box.x + box.width / 2 - bounds.x - bounds.width / 2) < bounds.width / 2 &&
    Math.abs(box.y + box.height / 2 - bounds.y - bounds.height / 2) < bounds.height / 2;
  return (
    !textOf(element, 1) &&
    childElements(parent).some(
      (box) =>
        isToggle(box) && isSeen(box) && ((details.$z !== undefined && liesUnder(box)) || (isInSquare && !hasFace(box))),
    )
  );
}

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

/** A label with no field of its own holds a drawn box, and may say what its state is. */
function stateInLabel(icon: PageElement): string {
  const label = closest(icon, ({ tag }) => tag === 'label');
  return label ? toggleState(phrasesOf(label)) : '';
}

/** A label may hold a picture that only adorns it, or the field's own. */
function isAdornedBy(label: PageElement, icon: PageElement): boolean {
  const showsField = (part: PageElement): boolean => isField(part) || !!part.details.$hiddenControl;
  return label.tag === 'label' && (!takesClicks(icon) || !!label.details['for'] || elementsOf(label).some(showsField));
}

const pictureWordsOf = (icon: PageElement): string => `${icon.details['class']} ${icon.details.$glyph}`;
const isEmptySquare = (icon: PageElement): boolean =>
  /\b(fa|icon)-square-o(?![\w-])|check-empty|-unchecked\b|check_box_outline_blank/.test(pictureWordsOf(icon));

const isTickedSquare = (icon: PageElement): boolean =>
  /check-square|-checked\b|glyphicon-check\b|check_box$/.test(pictureWordsOf(icon));

const hasTickedSquare = remembered(({ root }: PageDocument) =>
  elementsOf(root).some((part) => isTickedSquare(part) && isIcon(part)),
);
const hasEmptySquare = remembered(({ root }: PageDocument) =>
  elementsOf(root).some((part) => isEmptySquare(part) && isIcon(part)),
);

/** An icon font's square that takes clicks. A ticked one is also the picture of Approve, so it needs company or a first column. */
function squareState(icon: PageElement): string {
  const isTicked = isTickedSquare(icon);
  if ((!isTicked && !isEmptySquare(icon)) || !takesClicks(icon)) return '';
  const control = closest(icon, ({ tag }) => tag === 'a' || tag === 'button');
  if (control && textOf(control, 1)) return '';
  const cell = closest(icon, isCellTag);
  const row = cell?.parent && childElements(cell.parent)[0] === cell ? cell.parent : null;
  if (isTicked) return (row && !control) || hasEmptySquare(icon.document) ? 'checked' : '';
  // The box that selects a row may take its picture from the row's class.
  const isSelected = row && (isSelectedRow(row) || stateInClasses(row).includes('selected'));
  return isSelected && !hasTickedSquare(icon.document) ? 'checked' : 'unchecked';
}

function asSwitch(state: ReturnType<typeof switchState>): Imitation | null {
  return state && (state === 'leaf' ? { role: 'decoration', state: '' } : { role: 'expander', state });
}

/** A switch that is a character, or a box around a picture that is not a switch by itself. */
function boxImitation(box: PageElement): Imitation | null {
  const state = switchState(box, true);
  const isOfTree = (part: PageElement): boolean =>
    part !== box && /expander|checkbox|radio/.test(imitationOf(part)?.role ?? '');
  return state && !elementsOf(box).some(isOfTree) && !onlyIconOf(box.parent) ? asSwitch(state) : null;
}

function iconImitation(icon: PageElement): Imitation | null {
  const phrases = elementsOf(icon).flatMap(phrasesOf);
  const words = phrases.flat();
  if (hasAny(words, 'tree') && hasAny(words, 'leaf') && !hasAny(words, 'checkbox', 'chk'))
    return { role: 'decoration', state: '' };
  const isCheckPicture = words.includes('check') && hasAny(words, 'col', 'all', 'gray');
  if (hasAny(words, ...TOGGLE_WORDS) || isCheckPicture)
    return {
      role: hasAny(words, 'radio', 'rdbt') ? 'radio' : 'checkbox',
      state: toggleState(phrases) || stateInLabel(icon) || stateInGrid(icon) || stateInNode(icon),
    };
  const square = squareState(icon);
  if (square) return { role: 'checkbox', state: square };
  const sign = asSwitch(switchState(icon, textBefore(icon)));
  const part = treePart(icon, phrases);
  return part?.role === 'expander' ? part : (sign ?? part);
}

/** A small box that is called a check box, and is drawn by parts of which none is a control or a box by itself. */
const isDrawnBox = remembered((box: PageElement): boolean => {
  const { width, height } = box.bounds;
  if (!width || Math.max(width, height) > MAX_ICON || !hasAny(classWordsOf(box), 'checkbox', 'radio')) return false;
  const parts = elementsOf(box).slice(1);
  const isOwn = (part: PageElement): boolean =>
    isField(part) || !!part.details['role'] || !!standIn(part) || (isIcon(part) && !!iconImitation(part));
  // Its tick may be a picture that is there only while it is on.
  const isTick = (part: PageElement): boolean =>
    part.parent !== box && !isField(part) && !standIn(part) && classWordsOf(part).includes('check');
  return parts.length > 0 && !textOf(box, 1) && parts.every((part) => isTick(part) || !isOwn(part));
});

const isInDrawnBox: (part: PageElement) => boolean = remembered(
  ({ parent }: PageElement) => !!parent && (isDrawnBox(parent) || isInDrawnBox(parent)),
);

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

/** It is inside a box that says its own state. */
function isPictureOfBox(icon: PageElement): boolean {
  return /^menuitem(checkbox|radio)$/.test(icon.parent?.details['role'] ?? '') || !!declaredBoxAround(icon);
}

export const imitationOf: (element: PageElement) => Imitation | null = remembered(
  (element: PageElement): Imitation | null => {
    const custom = standIn(element) ?? yuiSwitch(element);
    if (custom) return custom;
    if (isSkin(element) || isInDrawnBox(element)) return { role: 'decoration', state: '' };
    const icon = element.details['href'] === undefined ? element : onlyIconOf(element);
    if (!icon || !(isIcon(icon) || isDrawnBox(icon))) return boxImitation(element);
    if (onlyIconOf(element.parent) === element) return null;
    // Inside a label or a stand-in, the icon only decorates another control.
    const isDecoration = closest(element.parent, (around) => isAdornedBy(around, element) || standIn(around) !== null);
    if (isPictureOfBox(element)) return { role: 'decoration', state: '' };
    return isDecoration ? null : iconImitation(icon);
  },
);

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
  const { x, y, width, height } = icon.bounds;
  const isPlaced = (node: PageNode): node is PageElement => 'tag' in node && node.details.$z !== undefined;
  // Parts that are placed by coordinates may come in any order.
  const [lone, other] =
    icon.parent && icon.parent.children.length <= MAX_SKIN_PARTS && isPlaced(icon)
      ? icon.parent.children.filter((node) => textOf(node, 1))
      : [];
  if (lone && !other && isPlaced(lone) && sharesLine(lone, icon) && lone.bounds.x >= x + width)
    return textOf(lone, MAX_LABEL);
  for (let at = icon, climbed = 0; at.parent && climbed < 3; at = at.parent, climbed++) {
    for (const sibling of at.parent.children.slice(at.index + 1)) {
      if ('tag' in sibling && /^(ul|ol|br|table|tr|li)$/.test(sibling.tag)) return '';
      const text = textOf(sibling, MAX_LABEL);
      if (text) return isPlaced(sibling) && sibling.bounds.y >= y + height ? '' : text;
    }
    if (has(at.parent, 'block') && at.parent.tag !== 'td' && at.parent.bounds.width > MAX_ICON * 2) break;
  }
  return '';
}

/** A form may put the label in a block or a cell of its own, to the left of a custom box. */
export function labelBefore(icon: PageElement, ownParts = [icon]): string {
  const { x, y, height } = icon.bounds;
  for (let at = icon, climbed = 0; at.parent && climbed < MAX_CLIMB; at = at.parent, climbed++) {
    const earlier = at.parent.children.slice(0, at.index).findLast((node) => textOf(node, 1));
    if (!earlier) continue;
    // Text that follows another box is that box's.
    const isTaken = elementsOf(at.parent).some(
      (other) => !ownParts.includes(other) && isIcon(other) && imitationOf(other),
    );
    const { bounds } = 'tag' in earlier ? earlier : at.parent;
    const isLeft = bounds.x < x && bounds.y < y + height && y < bounds.y + bounds.height;
    const text = textOf(earlier, MAX_LABEL);
    return isLeft && !isTaken && text.length <= MAX_LABEL ? text.replace(/\s*[:：]\s*$/, '') : '';
  }
  return '';
}
