// Frozen columns are a pane of their own: beside the rest, or a copy that lies over it.
import { paneRowsOf, paneShapeOf, paneSlotsOf, type Slots } from './panes.ts';
import { boxApart, stackOf, tablesIn } from './stacks.ts';
import { textOf } from '../text.ts';
import { elementsOf, holds, isSeen, type PageDocument, type PageElement, remembered } from '../tree.ts';

const SLACK = 4;
const ROWS_COMPARED = 5;

export interface Joined {
  /** The pane with the most columns, which stands for the whole. */
  main: PageElement;
  /** From left to right. */
  panes: PageElement[];
}

function dataRowCount(pane: PageElement): number {
  return paneRowsOf(pane).length - (paneShapeOf(pane)?.dataStart ?? 0);
}

function columnCount(pane: PageElement): number {
  return paneSlotsOf(pane)[paneShapeOf(pane)?.headerStart ?? 0]?.length ?? 0;
}

/** Positive when the boxes of two panes overlap, and negative when there is a gap between them. */
function overlap(pane: PageElement, other: PageElement): number {
  const [own, beside] = [boxApart(pane, other), boxApart(other, pane)];
  return Math.min(own.x + own.width, beside.x + beside.width) - Math.max(own.x, beside.x);
}

/** `nearer` are the panes that have joined already, one of which may stand between the two. */
function isPaneOf(main: PageElement, other: PageElement, nearer: PageElement[]): boolean {
  const count = dataRowCount(main);
  if (other === main || paneRowsOf(other).length <= count) return false;
  const isLevel = (index: number): boolean =>
    Math.abs((paneRowsOf(main).at(index)?.bounds.y ?? 0) - (paneRowsOf(other).at(index)?.bounds.y ?? 0)) <= SLACK;
  // Heights that differ by a fraction add up down a long grid, so the first row decides.
  if (!isLevel(-count) || (paneShapeOf(other) ? dataRowCount(other) !== count : !isLevel(-1))) return false;
  if (holds(other, main) || holds(main, other)) return false;
  // Two tables that merely stand side by side do not scroll.
  const scrolls =
    [main, other].every((pane) => stackOf(pane).length > 1) ||
    main.bounds.width > boxApart(main, other).width + SLACK ||
    other.bounds.width > boxApart(other, main).width + SLACK;
  const isNarrower = other.bounds.width > SLACK && other.bounds.width < main.bounds.width - SLACK;
  const liesOver = isNarrower && overlap(main, other) >= other.bounds.width - SLACK;
  return liesOver || (scrolls && [main, ...nearer].some((pane) => overlap(pane, other) >= -SLACK));
}

const joinedIn = remembered((document: PageDocument) => {
  const heads = tablesIn(document).filter((table) => paneRowsOf(table).length > 0);
  const joined = new Map<PageElement, Joined>();
  for (const main of heads.filter(paneShapeOf).sort((a, b) => columnCount(b) - columnCount(a))) {
    const others: PageElement[] = [];
    for (const other of joined.has(main) ? [] : heads)
      if (!joined.has(other) && isPaneOf(main, other, others)) others.push(other);
    const panes = [main, ...others].sort((a, b) => boxApart(a, b).x - boxApart(b, a).x);
    if (others.length > 0) for (const pane of panes) joined.set(pane, { main, panes });
  }
  return joined;
});

export function joinedWith(pane: PageElement): Joined {
  return joinedIn(pane.document).get(pane) ?? { main: pane, panes: [pane] };
}

/** Which of a pane's rows goes with a row of the main pane. A header with fewer levels repeats its first. */
export function rowBeside(main: PageElement, pane: PageElement, index: number): number {
  return Math.max(0, index + paneRowsOf(pane).length - paneRowsOf(main).length);
}

/**
 * Two panes may be the same grid in the same place, where the box of each lets some of its columns show. Takes one row
 * of each, and gives the number of the pane in which each column shows. Null for any other panes.
 */
function shownOfCopies([first = [], second = [], third]: (PageElement | undefined)[][]): number[] | null {
  const pairs = first.flatMap((cell, at) => {
    const copy = second[at];
    return cell && copy && Math.abs(cell.bounds.x - copy.bounds.x) <= SLACK ? [{ cell, copy }] : [];
  });
  if (third || pairs.length !== first.length || pairs.length !== second.length) return null;
  return pairs.map(({ cell, copy }) => {
    const [{ x, width }, middle] = [boxApart(cell, copy), cell.bounds.x + cell.bounds.width / 2];
    return x <= middle && middle <= x + width ? 0 : 1;
  });
}

/** The cells of all panes, row by row. A copy takes the place of the column under it, since it gets the clicks. */
export function joinedSlots({ main, panes }: Joined): Slots {
  if (panes.length === 1) return paneSlotsOf(main);
  const rows = paneRowsOf(main).map((_, index) => index);
  const cellAt = ([pane, column]: [PageElement, number], row: number): PageElement | undefined =>
    paneSlotsOf(pane)[rowBeside(main, pane, row)]?.[column];
  // A header may end in a cell that only leaves room for the scroll bar.
  const columnsOf = (pane: PageElement): [PageElement, number][] =>
    Array.from({ length: paneSlotsOf(pane).at(-1)?.length ?? 0 }, (_, column) => [pane, column]);
  const contentOf = (column: [PageElement, number]): string =>
    rows
      .slice(Math.max(0, (paneShapeOf(main)?.dataStart ?? 0) - 1))
      .slice(0, ROWS_COMPARED)
      .map((row) => cellAt(column, row))
      .map((cell) => (cell ? textOf(cell) : ''))
      .join('\n');

  const own = columnsOf(main);
  // A copy may be the whole grid again. Each column then shows in only one of the two.
  const isBlank = (column: [PageElement, number]): boolean =>
    rows.slice(0, ROWS_COMPARED).every(
      (row) =>
        !elementsOf(cellAt(column, row) ?? null)
          .slice(1)
          .some(isSeen),
    ) && !contentOf(column).trim();
  const isTwin = (pane: PageElement): boolean =>
    columnsOf(pane).length === own.length &&
    overlap(main, pane) > SLACK &&
    own.every((_, at) => isBlank([main, at]) || isBlank([pane, at]));
  if (panes.every((pane) => pane === main || isTwin(pane))) {
    const shown = own.map((_, at): [PageElement, number] => [panes.find((pane) => !isBlank([pane, at])) ?? main, at]);
    return rows.map((row) => shown.map((column) => cellAt(column, row)));
  }
  const clipped = shownOfCopies(panes.map((pane) => columnsOf(pane).map((column) => cellAt(column, rows.length - 1))));
  if (clipped) return rows.map((row) => clipped.map((pane, at) => cellAt([panes[pane]!, at], row)));
  const replaces = (copy: [PageElement, number]): boolean => {
    const under = own.findIndex((column) => column[0] === main && contentOf(column) === contentOf(copy));
    if (under >= 0) own[under] = copy;
    return under >= 0;
  };
  const columns = panes
    .map((pane) => (pane === main ? own : columnsOf(pane).filter((c) => overlap(main, pane) <= SLACK || !replaces(c))))
    .flat();
  return rows.map((row) => columns.map((column) => cellAt(column, row)));
}
