// The few lines right above and below a grid, where its pager and its count would be.
import { holdsControls, roleOf } from '../controls/roles.ts';
import { MAX_WRAPPED_HEIGHT } from './pagers.ts';
import { holdsGrid, isDataRow, piecesOf, rowsOf, shapeOf } from './tables.ts';
import { textOf } from '../text.ts';
import { has, holds, isSeen, isText, type PageElement, type PageNode, remembered } from '../tree.ts';

const MAX_BLOCKS = { above: 1, below: 2 };
const MAX_NODES = 120;
const MAX_LINE = 200;

function isEmpty(node: PageNode): boolean {
  return !textOf(node, 1) && (isText(node) || !isSeen(node) || (!roleOf(node) && !holdsControls(node)));
}

/** Outwards from a piece, until something large comes. What lies between two grids may be the other's. */
function nodesFrom(piece: PageElement, pieces: PageElement[], side: 'above' | 'below'): PageNode[] {
  const found: PageNode[] = [];
  let blocks = 0;
  for (let at = piece; at.parent && blocks < MAX_BLOCKS[side]; at = at.parent) {
    const { children } = at.parent;
    const others = side === 'below' ? children.slice(at.index + 1) : children.slice(0, at.index).reverse();
    const [kept, { x, width }] = [found.length, at.bounds];
    for (const node of others.slice(0, MAX_NODES)) {
      if (isEmpty(node) || pieces.some((one) => holds(node, one))) continue;
      if (!isText(node)) {
        if (holdsGrid(node)) return found.slice(0, kept);
        const isAside =
          has(node, 'block') &&
          node.bounds.height > MAX_WRAPPED_HEIGHT &&
          (node.bounds.x >= x + width || node.bounds.x + node.bounds.width <= x);
        if (isAside) continue;
        if (node.bounds.height > MAX_WRAPPED_HEIGHT) return found;
      } else if (node.text.trim().length > MAX_LINE) return found;
      if (blocks < MAX_BLOCKS[side]) found.push(node);
      if (!isText(node) && has(node, 'block') && node.bounds.width > width / 2) blocks++;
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
    ...nodesFrom(top, pieces, 'above').reverse(),
    ...[...rows.slice(0, shape?.headerStart ?? 0), ...feet].filter(isLine),
    ...nodesFrom(bottom, pieces, 'below'),
  ];
});
