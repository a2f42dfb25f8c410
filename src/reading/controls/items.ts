// The items of menus, tab strips and trees: what wraps each, and what it says of its state and its depth.
import { classesOf, classWordsOf, hasAny, wordsIn } from './classes.ts';
import { isField } from './fields.ts';
import { roleOf } from './roles.ts';
import { isInDataRow } from '../grids/tables.ts';
import { textOf } from '../text.ts';
import { closest, elementsOf, has, type PageDocument, type PageElement, remembered } from '../tree.ts';
import { wrappersOf } from './class-states.ts';
import { imitationOf } from './widgets.ts';

const ITEM = /^(tab|menuitem\w*|treeitem|option)$/;
const MAX_TEXT = 120;
const MAX_LINE = 40;
const MAX_STEP = 60;
const SLACK = 4;

const itemOver: (element: PageElement) => PageElement | null = remembered(({ parent }: PageElement) =>
  !parent || ITEM.test(parent.details['role'] ?? '') ? parent : itemOver(parent),
);

/** The item that says what this link or button is, and holds nothing else. The two are one control. */
export function itemAround(control: PageElement): PageElement | undefined {
  const item = itemOver(control);
  if (!item || !wrappersOf(control).includes(item)) return undefined;
  const isOnly = elementsOf(item).every((part) => part === item || part === control || !roleOf(part));
  return isOnly && roleOf(item) && roleOf(control) && !isField(control) ? item : undefined;
}

export function wrapsItsControl(item: PageElement): boolean {
  return ITEM.test(item.details['role'] ?? '') && elementsOf(item).some((part) => itemAround(part) === item);
}

/** The tick of a menu's item or of a button that stays down, by its classes. Empty for any other control. */
export function tickOf(control: PageElement): string {
  if (isField(control) || imitationOf(control) || control.details['aria-checked']) return '';
  const phrases = [control, ...wrappersOf(control)].flatMap(classesOf).map(wordsIn);
  // In `delete-checked` it says what the button is for.
  const ofItem = phrases.filter((words) => words.length === 1 || /item|menu|button|btn|state|^is$/.test(words.at(-2)!));
  const ends = ofItem.map((words) => words.at(-1) ?? '');
  if (ends.includes('checked')) return 'checked';
  const isCheckItem = phrases.some((words) => hasAny(words, 'check', 'checkbox') && hasAny(words, 'item', 'button'));
  return ends.includes('unchecked') || (isCheckItem && phrases.flat().includes('menu')) ? 'unchecked' : '';
}

export function hasSubmenu(control: PageElement): boolean {
  if (!/^(link|button|menuitem\w*)$/.test(roleOf(control) ?? '')) return false;
  const own = [control, ...wrappersOf(control)];
  if (own.some(({ details }) => /^(true|menu)$/.test(details['aria-haspopup'] ?? ''))) return true;
  const classes = own.flatMap(classesOf).join(' ');
  if (/has[-_]?sub/i.test(classes)) return true;
  const { x, width } = control.bounds;
  const isArrow = (part: PageElement): boolean =>
    classWordsOf(part).some((word) => /arrow$/.test(word)) && !textOf(part, 1) && part.bounds.x > x + width / 2;
  if (/menu/i.test(classes) && elementsOf(control).some(isArrow)) return true;
  // A tree's node has a switch, which says so already.
  return own.some((item) => has(item, 'hidesList') && !elementsOf(item).some((part) => roleOf(part) === 'expander'));
}

/** A node lies below the open branch above it whose name begins further left. */
const levelsIn = remembered(({ root }: PageDocument): Map<PageElement, number> => {
  const levels = new Map<PageElement, number>();
  let branches: number[] = [];
  let [opener, last]: (PageElement | undefined)[] = [];
  for (const element of elementsOf(root)) {
    if (imitationOf(element)?.state === 'expanded' && !isInDataRow(element)) opener = element;
    if (!opener && branches.length === 0) continue;
    const { x, y, height } = element.bounds;
    if (imitationOf(element) || !roleOf(element) || height > MAX_LINE || !textOf(element, MAX_TEXT)) continue;
    const down = last ? y - last.bounds.y : Infinity;
    if (Math.abs(down) < height / 2) continue;
    const isNextLine = down > 0 && down <= MAX_LINE && x - (branches.at(-1) ?? x) <= MAX_STEP * branches.length;
    branches = isNextLine ? branches.filter((left) => left < x - SLACK) : [];
    levels.set(element, branches.length + 1);
    if (opener && Math.abs(opener.bounds.y - y) < height) branches.push(x);
    [opener, last] = [undefined, element];
  }
  return levels;
});

/** From 1; undefined for what is not known to be a tree's node. */
export function levelOf(control: PageElement): number | undefined {
  const node = closest(control, ({ details }) => details['role'] === 'treeitem');
  const isOwn = node && (node === control || node === itemAround(control));
  return (isOwn && Number(node.details['aria-level'])) || levelsIn(control.document).get(control);
}
