// Reads the rows that a grid has drawn from end to end, where cells or whole columns come only on scrolling sideways.
import type { GridLine } from '../../reading/grids/records.ts';
import {
  lookAt,
  joinLooks,
  leavesColumns,
  type Look,
  sidewaysScrollerOf,
} from '../../reading/grids/virtual-columns.ts';
import type { PageElement } from '../../reading/tree.ts';
import { move, scroll } from './moving.ts';
import type { ShownGrid } from './shown-grid.ts';

export interface Reading {
  lines: GridLine[];
  isWhole: boolean;
}

/** Of the box's width. Frozen columns may cover a good part of it. */
const STEP = 0.6;

const lacksCells = ({ values }: GridLine): boolean => values.includes(undefined);

/** Calls `look` at each step from the left edge, until it says that it has enough. False if the walk broke off. */
async function walk(grid: ShownGrid, box: PageElement, look: (left: number) => boolean): Promise<boolean> {
  const start = await move(grid, box, 'left');
  if (start === null) return false;
  let [last, left] = [-1, await scroll(grid, box, 'left', 0)];
  while (left !== null && left !== last && !grid.isLate) {
    last = left;
    if (!look(left)) left = await scroll(grid, box, 'left', Math.floor(left + box.bounds.width * STEP), true);
  }
  return (await scroll(grid, box, 'left', start, true)) !== null && left === last;
}

/** The header has all the columns, and the rows only those in view. */
async function readCells(grid: ShownGrid, box: PageElement): Promise<Reading> {
  const lines = grid.lines.map((line) => ({ ...line }));
  const byPlace = new Map(lines.map((line) => [Math.round(line.y), line]));
  await walk(grid, box, () => {
    for (const { y, values } of grid.lines) {
      const line = byPlace.get(Math.round(y));
      if (line) line.values = line.values.map((value, column) => value ?? values[column]);
    }
    return !lines.some(lacksCells);
  });
  return { lines, isWhole: !lines.some(lacksCells) };
}

async function readColumns(grid: ShownGrid, box: PageElement): Promise<ReturnType<typeof joinLooks>> {
  const looks: Look[] = [];
  const isThrough = await walk(grid, box, (left) => {
    looks.push(lookAt(grid.table, box, left, grid.lines));
    return false;
  });
  return isThrough ? joinLooks(looks, Number(box.details.$scrollWidth)) : null;
}

/** The first call decides whether the lines have the columns that are drawn, or all of them. Later ones keep to that. */
export async function readAcross(grid: ShownGrid): Promise<Reading> {
  const box = sidewaysScrollerOf(grid.table);
  if (grid.allHeaders === undefined) {
    const joined = box && leavesColumns(grid.table) ? await readColumns(grid, box) : null;
    grid.allHeaders = joined?.headers ?? null;
    if (joined) return { lines: joined.lines, isWhole: true };
  } else if (grid.allHeaders) {
    const joined = box && (await readColumns(grid, box));
    const isAlike = joined?.headers.join('\t') === grid.allHeaders.join('\t');
    return joined && isAlike ? { lines: joined.lines, isWhole: true } : { lines: [], isWhole: false };
  }
  return box && grid.lines.some(lacksCells) ? readCells(grid, box) : { lines: grid.lines, isWhole: true };
}
