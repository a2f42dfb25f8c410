// Moves a grid that draws its own scroll bar. It has no position that could be set, so only its looks tell how far it went.
import { addressOf } from '../../browser/page-agent-client.ts';
import { TIMES } from '../../common/times.ts';
import type { GridLine } from '../../reading/grids/records.ts';
import { rowsOf } from '../../reading/grids/tables.ts';
import { drawnBarOf } from '../../reading/grids/virtual-rows.ts';
import { withoutClock } from '../../reading/text.ts';
import { elementsOf } from '../../reading/tree.ts';
import { currentBaseline } from '../act.ts';
import type { ShownGrid } from './shown-grid.ts';

export const MAX_NOTCHES = 500;

export const wordsOf = (line: GridLine | undefined): string => withoutClock(line?.values.join('\t') ?? '');

/** On a long track a notch may move the thumb by less than a pixel, so the first row counts too. */
export function placeOf({ table, lines: [first] }: ShownGrid): string {
  return JSON.stringify([elementsOf(drawnBarOf(table)).map(({ bounds }) => bounds.y), first?.y, wordsOf(first)]);
}

/** Whether it has moved. Null if the grid has gone, or what was asked for has not come. */
export async function wheel(grid: ShownGrid, notches: number): Promise<boolean | null> {
  const { tab } = grid;
  const [from, row] = [placeOf(grid), rowsOf(grid.table).at(-1)];
  const before = await currentBaseline(tab);
  // Not `tab.ask`, which may ask twice.
  if (row) await tab.browser.agent.askAbout(addressOf(row), 'wheel', { id: row.id, notches }, tab.call.deadline);
  const settled = await tab.settle(before, TIMES.lateRows, tab.call.deadline);
  if (!(await grid.lookAgain()) || settled === 'loading') return null;
  return placeOf(grid) !== from;
}

/** True once it goes no further. */
export async function wheelToEnd(grid: ShownGrid, sign: 1 | -1): Promise<boolean> {
  for (let hasMoved: boolean | null = true; hasMoved && !grid.isLate;) {
    hasMoved = await wheel(grid, sign * MAX_NOTCHES);
    if (hasMoved === false) return true;
  }
  return false;
}

/** How far a row has gone that is drawn both times. Without one, all the rows have gone by. */
function distanceBetween(before: GridLine[], after: GridLine[]): number {
  const places = new Map(after.map((line) => [wordsOf(line), line.y]));
  const kept = before.findLast((line) => places.has(wordsOf(line)));
  return kept ? Math.abs(kept.y - places.get(wordsOf(kept))!) : before.reduce((sum, { height }) => sum + height, 0);
}

/** A notch is a pixel in one grid and several rows in another, so each turn is measured to size the next. */
export async function wheelBy(grid: ShownGrid, sign: 1 | -1, pixels: number): Promise<void> {
  for (let [left, notches] = [pixels, 1]; notches > 0 && !grid.isLate;) {
    const before = grid.lines;
    if (!(await wheel(grid, sign * notches))) return;
    const gone = Math.max(1, distanceBetween(before, grid.lines));
    left -= gone;
    const inSight = before.reduce((sum, { height }) => sum + height, 0) / 2;
    const most = Math.max(1, Math.min(MAX_NOTCHES, Math.floor((notches * inSight) / gone)));
    notches = Math.min(most, Math.round((notches * left) / gone));
  }
}
