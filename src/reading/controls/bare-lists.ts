// Drawn lists with no select behind them, which keep their choice in a variable or a hidden field.
import { classWordsOf, hasAny, pictureName, wordsIn } from './classes.ts';
import { isField } from './fields.ts';
import { holdsItsCaption, isShapedAsList, MAX_FIELD_HEIGHT, MAX_LIST_HEIGHT } from './hidden-controls.ts';
import { textOf } from '../text.ts';
import { closest, elementsOf, has, isSeen, type PageElement } from '../tree.ts';

const MIN_LIST_WIDTH = 100;
const MAX_CAPTION = 80;
const LIST_WORDS = ['select', 'selectlist', 'selectbox'];

/** A flat triangle, by the name of its picture. An icon that means "move down" is square, or has a name. */
export function pointsDown(part: PageElement): boolean {
  const isFlat = part.bounds.height <= part.bounds.width * 0.7;
  const isNamed = [part, part.parent].some((one) => one?.details['alt'] || one?.details['title']);
  return isFlat && !isNamed && hasAny(wordsIn(pictureName(part)), 'down', 'dropdown');
}

/** The last words before it, on its way out of its wrappers, are those of a label. Before a triangle, a colon will do. */
function followsLabel(box: PageElement): boolean {
  for (let at = box; at.parent && at.bounds.height <= MAX_LIST_HEIGHT; at = at.parent) {
    const earlier = at.parent.children.slice(0, at.index).findLast((node) => textOf(node, 1));
    if (!earlier) continue;
    if ('tag' in earlier && elementsOf(earlier).some(isField)) return false;
    const isLabel = 'tag' in earlier && holdsItsCaption(earlier);
    return isLabel || (/\S\s?[:：]$/.test(textOf(earlier, MAX_CAPTION)) && elementsOf(box).some(pointsDown));
  }
  return false;
}

const isCalled = (box: PageElement, ...words: string[]): boolean =>
  [box, box.parent ?? box].some((part) => hasAny(classWordsOf(part), ...words));

function arrowsAtEndOf(box: PageElement): PageElement[] {
  const isArrow = (part: PageElement): boolean =>
    hasAny(classWordsOf(part), 'arrow', 'caret', 'chevron', 'down') &&
    part.bounds.x > box.bounds.x + box.bounds.width / 2 &&
    !textOf(part, 1);
  return textOf(box, 1) ? elementsOf(box).filter((part) => isSeen(part) && isArrow(part)) : [];
}

function isPlainList(box: PageElement): boolean {
  const { tag, details, bounds, parent } = box;
  const isButton = hasAny(classWordsOf(box), 'btn', 'button') && !elementsOf(box).some(pointsDown);
  if (!/^(div|span)$/.test(tag) || details['role'] || isButton) return false;
  if (bounds.width < MIN_LIST_WIDTH || holdsItsCaption(box)) return false;
  // With no sign at its end, it needs both its name and its label.
  if (!isShapedAsList(box))
    return bounds.width >= 2 * MIN_LIST_WIDTH && isCalled(box, ...LIST_WORDS) && followsLabel(box);
  const isInList = closest(parent, (at) => at.tag === 'li' || (at.details.$z !== undefined && !!at.details['role']));
  const isNamedSo = isCalled(box, ...LIST_WORDS, 'combo', 'combobox', 'datepicker') && !isCalled(box, 'item', 'option');
  return !isInList && (followsLabel(box) || isNamedSo);
}

/** A line that takes clicks and has a sign at its end, which is called a list or has a label. */
export function isBareList(box: PageElement): boolean {
  if (box.bounds.height > MAX_FIELD_HEIGHT || !box.parent || has(box.parent, 'pointerCursor')) return false;
  if (!has(box, 'pointerCursor') && !box.details.$listens?.includes('click')) return false;
  if (elementsOf(box).some((part) => isField(part) && isSeen(part))) return false;
  const arrows = arrowsAtEndOf(box);
  if (arrows.length > 0 && isCalled(box, ...LIST_WORDS)) return true;
  // A button with an arrow opens a menu, unless a label makes it a field.
  if (box.tag !== 'button') return isPlainList(box);
  return arrows.some((arrow) => !hasAny(classWordsOf(arrow), 'right', 'left')) && followsLabel(box);
}
