// What lies across a grid between its records: the title of a group, or the opened detail of a row.
import { classesOf } from '../controls/classes.ts';
import { holdsControls, roleOf } from '../controls/roles.ts';
import { indentOf } from './levels.ts';
import { boxAround, stackOf } from './stacks.ts';
import { isRow, ownRowsOf } from './table-parts.ts';
import { cellsOf, isDataRow, piecesOf, rowNumber, rowsOf } from './tables.ts';
import { textNodesOf, textOf } from '../text.ts';
import { childElements, closest, elementsOf, has, holds, isSeen, type PageElement, remembered } from '../tree.ts';

const MAX_TITLE = 120;

export interface Band {
  /** The same for the titles of all groups. */
  kind: string;
  /** The same for the titles of one level. */
  rank: number;
  /** One short line. */
  mayBeTitle: boolean;
  isBold: boolean;
  /** It has an icon or takes clicks, as one that opens and closes does. */
  hasSwitch: boolean;
  /** It leaves the first column free, or holds a table. */
  isSetIn: boolean;
}

/** The blocks before an element, as far back as `last` or the start of `box`. */
function blocksBefore(element: PageElement, last: PageElement | undefined, box: PageElement): PageElement[] {
  const blocks: PageElement[] = [];
  for (let at = element; at.parent && at !== box; at = at.parent) {
    for (let index = at.index - 1, node; (node = at.parent.children[index]); index--) {
      if ((last && holds(node, last)) || ('tag' in node && isDataRow(node))) return blocks;
      if ('tag' in node) blocks.unshift(node);
    }
  }
  return blocks;
}

/** A grid of blocks places its rows by coordinates. Above the first, only what is built like a row belongs to it. */
function blocksAmongRows(piece: PageElement): [PageElement, PageElement][] {
  const rows = ownRowsOf(piece);
  const others = childElements(piece).filter((child) => !isRow(child));
  return others
    .sort((a, b) => a.bounds.y - b.bounds.y)
    .flatMap((block) => {
      const row = rows.find(({ bounds }) => bounds.y >= block.bounds.y + block.bounds.height / 2);
      const isOwn = row && (row !== rows[0] || classesOf(row).some((name) => classesOf(block).includes(name)));
      return isOwn && block.details.$z === row.details.$z ? [[row, block]] : [];
    });
}

/** The bands that are no rows, by the number of the row that follows them. */
export const looseBandsOf = remembered((table: PageElement): Map<number, PageElement[]> => {
  const bands = new Map<number, PageElement[]>();
  const add = (row: PageElement | undefined, block: PageElement): void => {
    const isGrid = (part: PageElement): boolean =>
      part.tag === 'table' ? ownRowsOf(part).length > 1 || stackOf(part).length > 1 : rowNumber(table, part) >= 0;
    if (!row || !isDataRow(row) || !isSeen(block) || !textOf(block, 1) || elementsOf(block).some(isGrid)) return;
    // What stands beside the rows is another pane.
    const { x, y, width, height } = block.bounds;
    if (y + height / 2 > row.bounds.y || (x + width <= row.bounds.x && y + height > row.bounds.y + 1)) return;
    bands.set(rowNumber(table, row), [...(bands.get(rowNumber(table, row)) ?? []), block]);
  };
  piecesOf(table).forEach((piece, at, pieces) => {
    const [head, first] = stackOf(piece);
    if (piece.tag !== 'table') for (const [row, block] of blocksAmongRows(piece)) add(row, block);
    if (!head || head === piece) return;
    for (const block of blocksBefore(piece, first === piece ? undefined : pieces[at - 1], boxAround(piece, head)))
      add(ownRowsOf(piece)[0], block);
  });
  return bands;
});

const recordClassesOf = remembered(
  (table: PageElement) => new Set(rowsOf(table).filter(isDataRow).slice(0, 2).flatMap(classesOf)),
);

/** `band` is a row or a loose block, and `holder` the part of it that has the text. */
export function describeBand(table: PageElement, band: PageElement, holder: PageElement): Band {
  const parts = elementsOf(holder);
  const own = [band, holder].flatMap(classesOf).find((name) => !recordClassesOf(table).has(name)) ?? '';
  const isHeavy = (part: PageElement): boolean =>
    holds(band, part) && (/^(th|b|strong|h\d)$/.test(part.tag) || /bold/.test(`${part.details.$look}`));
  const words = textNodesOf(holder).filter(({ text }) => /\p{L}/u.test(text.replace(/[(（].*/, '')));
  // A detail may begin with a bold caption.
  const isBold = words.length > 0 && words.every(({ parent }) => closest(parent, isHeavy));
  const holdsTable = parts.slice(1).some(({ tag }) => tag === 'table');
  const text = textOf(holder, MAX_TITLE);
  const hasIcon = elementsOf(band).some((part) => part.tag === 'img' || has(part, 'pictured'));
  return {
    kind: `${band.tag} ${own.replace(/\d+/g, '')} ${holdsTable}`,
    rank: Math.round(((indentOf(holder)?.size ?? 0) + holder.bounds.x - band.bounds.x) / 4),
    mayBeTitle: text.length <= MAX_TITLE,
    isBold: isBold && !holdsTable && !/[:：]\s*\S.*[:：]/.test(text),
    hasSwitch: hasIcon || holdsControls(band) || !!closest(holder, (at) => holds(band, at) && !!roleOf(at)),
    isSetIn: holdsTable || (isRow(band) && cellsOf(band)[0] !== holder),
  };
}
