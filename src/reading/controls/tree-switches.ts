// The switch of a tree's branch: a small sign at the start of a line. Whether it is open shows in the line below.
import { classesOf, classWordsOf, hasAny, wordsIn } from './classes.ts';
import { isField } from './fields.ts';
import { takesClicks } from './hidden-controls.ts';
import { collapse, ownTextOf, textNodesOf, textOf, withoutIcons } from '../text.ts';
import { childElements, closest, elementsOf, has, type PageElement, remembered } from '../tree.ts';

const SIGNS = ['toggler', 'toggle', 'switcher', 'expand', 'expander', 'caret', 'chevron', 'angle', 'arrow', 'triangle'];
const PLUS_OR_MINUS = ['plus', 'minus', 'addition', 'subtraction'];
const SIGN_CHARACTER = /^[►▶▸▷▹▼▾▽▿⊞⊟›>+−-]$/;
const MAX_SIGN = 36;
const MAX_LINE = 48;
const MIN_STEP = 8;

interface Label {
  text: string;
  bounds: PageElement['bounds'];
}

const hasSublist = (item: PageElement): boolean =>
  item.tag === 'li' && (has(item, 'hidesList') || childElements(item).some(({ tag }) => tag === 'ul'));

const isCalledTree = (element: PageElement): boolean =>
  element.tag !== 'body' && (element.details['role'] === 'tree' || hasAny(classWordsOf(element), 'tree', 'treeview'));

const isTree = remembered(
  (element: PageElement): boolean =>
    isCalledTree(element) || (element.tag === 'ul' && childElements(element).some(hasSublist)),
);

/** The outermost, since a library calls each part of a tree so. */
export const treeAround: (element: PageElement) => PageElement | null = remembered(
  ({ parent }: PageElement) => parent && (treeAround(parent) ?? (isTree(parent) ? parent : null)),
);

const labelsIn = remembered((tree: PageElement): Label[] =>
  textNodesOf(tree).flatMap(({ text, parent }) => {
    const words = collapse(withoutIcons(text));
    return words && !SIGN_CHARACTER.test(words) ? [{ text: words, bounds: parent.bounds }] : [];
  }),
);

/** The classes of the boxes that hold a picture. An empty box of such a class only keeps a place. */
const holdersIn = remembered(
  (tree: PageElement) =>
    new Set(elementsOf(tree).flatMap((box) => (childElements(box).length > 0 && classesOf(box)[0]) || [])),
);

const isSmall = ({ bounds }: PageElement): boolean =>
  bounds.width > 0 && bounds.width <= MAX_SIGN && bounds.height <= MAX_SIGN;

/** A button, or a nameless box that alone invites a click, which is the first thing in a node that says that it opens. */
function beginsBranch(box: PageElement): boolean {
  const invites = has(box, 'pointerCursor') && !!box.parent && !has(box.parent, 'pointerCursor');
  const isPlain =
    !box.details['title'] && !/check|chk|radio/i.test(box.details['class'] ?? '') && box.children.length === 0;
  const node =
    box.tag === 'button' || (invites && isPlain) ? closest(box, ({ details }) => details['role'] === 'treeitem') : null;
  const isThing = (part: PageElement): boolean =>
    part.tag === 'button' ||
    !!ownTextOf(part) ||
    (box.tag !== 'button' && part.children.length === 0 && takesClicks(part));
  return elementsOf(node).find(isThing) === box && node?.details['aria-expanded'] !== undefined && !box.details['role'];
}

/** It shows a character such as ►, or its picture is called so. */
function isSign(box: PageElement): boolean {
  if (!isSmall(box)) return false;
  const [text, parts] = [withoutIcons(textOf(box, 2)), elementsOf(box)];
  if (parts.some(isField)) return false;
  const words = parts.flatMap((part) => [...classWordsOf(part), ...wordsIn(part.details.$glyph ?? '')]);
  // A picture that has a name of its own, and only points somewhere, may move the node.
  const points =
    hasAny(words, 'right', 'down') && !parts.some(({ details }) => details['title'] || details['aria-label']);
  return text ? SIGN_CHARACTER.test(text) : hasAny(words, ...SIGNS, ...PLUS_OR_MINUS) || points || beginsBranch(box);
}

/** The first words of the sign's line, if they follow it. */
function labelOf(sign: PageElement, tree: PageElement): Label | undefined {
  const { x, y, width, height } = sign.bounds;
  const middle = y + height / 2;
  const own = labelsIn(tree).find(
    ({ bounds }) => bounds.y <= middle && middle <= bounds.y + bounds.height && bounds.height <= MAX_LINE,
  );
  return own && own.bounds.x + own.bounds.width > x + width ? own : undefined;
}

/** For a switch that comes after its words in the markup. */
export function wordsOfSwitch(sign: PageElement): string | undefined {
  const tree = treeAround(sign);
  return tree ? labelOf(sign, tree)?.text : undefined;
}

/** In a list that is not called a tree, an arrow is as often a bullet, or a part of its link. */
function opensBranch(sign: PageElement): boolean {
  const item = closest(sign, ({ tag }) => tag === 'li');
  const isInControl = closest(sign.parent, (around) => /^(a|button)$/.test(around.tag) && !!textOf(around, 1));
  if (item && hasSublist(item) && !isInControl) return true;
  return !!closest(sign.parent, isCalledTree) && (takesClicks(sign) || sign.tag === 'button');
}

/**
 * `leaf`: it keeps the place of a switch. Null for anything else. `isByPlace`: the markup does not show that the sign
 * begins its line, so its place must.
 */
export function switchState(sign: PageElement, isByPlace = false): 'expanded' | 'collapsed' | 'leaf' | null {
  const tree = isSign(sign) && treeAround(sign);
  const own = tree && labelOf(sign, tree);
  if (!tree || !own || (isByPlace && own.bounds.x < sign.bounds.x)) return null;
  const isEmpty =
    childElements(sign).length === 0 &&
    !textOf(sign, 1) &&
    !has(sign, 'pictured') &&
    holdersIn(tree).has(classesOf(sign)[0]!);
  if (classWordsOf(sign).includes('leaf') || sign.bounds.height === 0 || isEmpty) return 'leaf';
  if (!opensBranch(sign)) return null;
  const said = closest(sign, ({ details }) => details['role'] === 'treeitem')?.details['aria-expanded'];
  const [labels, middle] = [labelsIn(tree), sign.bounds.y + sign.bounds.height / 2];
  const next = labels.slice(labels.indexOf(own)).find(({ bounds }) => bounds.y > middle)?.bounds;
  const hasChild = !!next && next.y - middle <= MAX_LINE && next.x >= own.bounds.x + MIN_STEP;
  return (said ? said === 'true' : hasChild) ? 'expanded' : 'collapsed';
}
