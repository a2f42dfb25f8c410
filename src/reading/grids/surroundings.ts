// The few lines right above and below a grid, where its pager and its count would be.
import { holdsControls, roleOf } from '../controls/roles.ts';
import { rangeIn } from './pager-words.ts';
import { looksFull, MAX_WRAPPED_HEIGHT } from './pagers.ts';
import { holdsGrid, isDataRow, piecesOf, rowCountOf, rowsOf, shapeOf } from './tables.ts';
import { textOf } from '../text.ts';
import {
  childElements,
  elementsOf,
  has,
  holds,
  isSeen,
  isSeenFrame,
  isText,
  type PageElement,
  type PageNode,
  remembered,
} from '../tree.ts';

const MAX_BLOCKS = { above: 1, below: 2 };
const MAX_NODES = 120;
const MAX_LINE = 200;

type Side = keyof typeof MAX_BLOCKS;

function isAside(node: PageNode, { bounds: { x, width } }: PageElement): boolean {
  if (isText(node) || !has(node, 'block') || node.bounds.height <= MAX_WRAPPED_HEIGHT || holdsGrid(node)) return false;
  return node.bounds.x >= x + width || node.bounds.x + node.bounds.width <= x;
}

function isEmpty(node: PageNode): boolean {
  if (isText(node)) return !textOf(node, 1);
  return !textOf(node, 1) && !isSeenFrame(node) && (!isSeen(node) || (!roleOf(node) && !holdsControls(node)));
}

/** A pager may have a frame to itself, under its grid's. */
function shownIn(node: PageNode): PageNode[] {
  const root = !isText(node) && node.bounds.height <= MAX_WRAPPED_HEIGHT && isSeenFrame(node) && node.content?.root;
  return root ? (childElements(root).find(({ tag }) => tag === 'body')?.children ?? root.children) : [node];
}

const wordsOf = (nodes: PageNode[]): string => nodes.map((node) => textOf(node, MAX_LINE)).join(' ');
const isControl = (node: PageNode): boolean => !isText(node) && (!!roleOf(node) || holdsControls(node));

/** It comes after a heading, spans the lower grid's rows and not the upper's, or stands under the lower grid again. */
function isTopPager(between: PageNode[], upper: PageElement, lower: PageElement): boolean {
  const words = wordsOf(between);
  const spans = (box: PageElement): boolean =>
    elementsOf(box).some((one) => shapeOf(one) && rangeIn(words, rowCountOf(one).total));
  const lead = between.slice(0, between.findIndex(isControl));
  if (lead.some((node) => !isText(node) && /^h\d$/.test(node.tag)) || (spans(lower) && !spans(upper))) return true;
  const after = lower.parent?.children.slice(lower.index + 1, lower.index + MAX_NODES).filter((node) => !isEmpty(node));
  // Two grids with a pager each may both be on page 1 of 4, but then both look full.
  const isOnlyFull = !looksFull(upper) && elementsOf(lower).some((one) => shapeOf(one) && looksFull(one));
  return isOnlyFull && wordsOf(after?.slice(0, between.length) ?? []) === words;
}

/**
 * A pager between two grids is the upper one's, unless it is plainly the lower one's. It may be the lower one's too,
 * if only that looks like a full page.
 */
function isPagerOf(table: PageElement, side: Side, between: PageNode[], beyond: PageElement): boolean {
  if (!between.some(isControl)) return false;
  if (side === 'below') return !isTopPager(between, table, beyond);
  return looksFull(table) && !elementsOf(beyond).some((one) => shapeOf(one) && looksFull(one));
}

/** Outwards from a piece, until something large comes. Downwards, that leads out of its frame. */
function nodesFrom(table: PageElement, piece: PageElement, side: Side): PageNode[] {
  const [pieces, found]: [PageElement[], PageNode[]] = [piecesOf(table), []];
  const outer = (at: PageElement): PageElement | null => at.parent ?? (side === 'below' ? at.document.frame : null);
  let blocks = 0;
  for (let at: PageElement | null = piece; at && blocks < MAX_BLOCKS[side]; at = outer(at)) {
    const children = at.parent?.children ?? [];
    const others = side === 'below' ? children.slice(at.index + 1) : children.slice(0, at.index).reverse();
    const kept = found.length;
    for (const node of others.slice(0, MAX_NODES).flatMap((one) => (side === 'below' ? shownIn(one) : one))) {
      if (isEmpty(node) || pieces.some((one) => holds(node, one)) || isAside(node, at)) continue;
      if (!isText(node) && holdsGrid(node))
        return isPagerOf(table, side, found.slice(kept), node) ? found : found.slice(0, kept);
      if (isText(node) ? node.text.trim().length > MAX_LINE : node.bounds.height > MAX_WRAPPED_HEIGHT) return found;
      if (blocks < MAX_BLOCKS[side]) found.push(node);
      if (!isText(node) && has(node, 'block') && node.bounds.width > at.bounds.width / 2) blocks++;
    }
  }
  return found;
}

/** In the order of the page, with the grid's own title and last rows where those are no records. */
export const nodesBeside = remembered((table: PageElement): PageNode[] => {
  const [pieces, rows, shape] = [piecesOf(table), rowsOf(table), shapeOf(table)];
  const isLine = (row: PageElement): boolean => row.bounds.height <= MAX_WRAPPED_HEIGHT;
  const feet = rows.slice(Math.max(shape?.dataStart ?? 0, rows.length - 2)).filter((row) => !isDataRow(row));
  // Rows of blocks may have their pager among them.
  const [top = table, bottom = table] = [pieces[0], pieces.at(-1)?.tag === 'table' ? pieces.at(-1) : rows.at(-1)];
  return [
    ...nodesFrom(table, top, 'above').reverse(),
    ...[...rows.slice(0, shape?.headerStart ?? 0), ...feet].filter(isLine),
    ...nodesFrom(table, bottom, 'below'),
  ];
});
