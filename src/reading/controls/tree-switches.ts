// The switch of a tree's branch whose classes say only that it is a sign. Whether it is open shows in the line below.
import { classWordsOf, hasAny } from './classes.ts';
import { takesClicks } from './hidden-controls.ts';
import { textNodesOf, withoutIcons } from '../text.ts';
import { closest, type PageElement, remembered } from '../tree.ts';

const SIGNS = ['toggler', 'toggle', 'expand', 'expander', 'caret', 'chevron', 'angle', 'arrow', 'triangle'];
const PLUS_OR_MINUS = ['plus', 'minus', 'addition', 'subtraction'];
const MAX_LINE = 48;
const MIN_STEP = 8;

const isTree = (element: PageElement): boolean =>
  element.details['role'] === 'tree' || hasAny(classWordsOf(element), 'tree', 'treeview');

/** The outermost, since a library calls each part of a tree so. */
const treeAround: (element: PageElement) => PageElement | null = remembered(
  ({ parent }: PageElement) =>
    parent && (treeAround(parent) ?? (isTree(parent) && parent.tag !== 'body' ? parent : null)),
);

const labelsIn = remembered((tree: PageElement) =>
  textNodesOf(tree).flatMap(({ text, parent }) => (withoutIcons(text).trim() ? [parent.bounds] : [])),
);

/** `leaf`: it keeps the place of a switch. Null for any other icon. */
export function switchState(icon: PageElement): 'expanded' | 'collapsed' | 'leaf' | null {
  const words = classWordsOf(icon);
  const tree = hasAny(words, ...SIGNS, ...PLUS_OR_MINUS) && treeAround(icon);
  if (!tree) return null;
  const middle = icon.bounds.y + icon.bounds.height / 2;
  const labels = labelsIn(tree);
  const own = labels.find(({ y, height }) => y <= middle && middle <= y + height && height <= MAX_LINE);
  if (!own || own.x + own.width <= icon.bounds.x + icon.bounds.width) return null;
  if (words.includes('leaf') || icon.bounds.height === 0) return 'leaf';
  if (!takesClicks(icon)) return null;
  const said = closest(icon, ({ details }) => details['role'] === 'treeitem')?.details['aria-expanded'];
  const next = labels.slice(labels.indexOf(own)).find(({ y }) => y > middle);
  const hasChild = !!next && next.y - middle <= MAX_LINE && next.x >= own.x + MIN_STEP;
  return (said ? said === 'true' : hasChild) ? 'expanded' : 'collapsed';
}
