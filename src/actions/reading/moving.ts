// Scrolls the box of a grid, and looks at what the grid then draws.
import { TIMES } from '../../common/times.ts';
import type { PageElement } from '../../reading/tree.ts';
import { currentBaseline } from '../act.ts';
import type { ShownGrid } from './shown-grid.ts';

type Axis = 'top' | 'left';

export const FAR = 10_000_000;

export async function move({ tab }: ShownGrid, box: PageElement, axis: Axis, to?: number): Promise<number | null> {
  const answer = await tab.ask(box, 'scrollBox', { id: box.id, [axis]: to });
  return !answer || 'refused' in answer ? null : answer[axis];
}

/**
 * Where the box is then scrolled to. Null if it or the grid has gone, or what was asked for has not come.
 * `isDue`: more may be expected, for which a grid often waits until the scrolling has stopped.
 */
export async function scroll(
  grid: ShownGrid,
  box: PageElement,
  axis: Axis,
  to: number,
  isDue = false,
): Promise<number | null> {
  const { tab } = grid;
  const [from, before] = [await move(grid, box, axis), await currentBaseline(tab)];
  const reached = await move(grid, box, axis, to);
  if (reached === from) return from;
  const settled = await tab.settle(before, isDue ? TIMES.lateRows : TIMES.scrollReaction, tab.call.deadline);
  // Most tables have all their rows, and a long one is slow to capture.
  if (to >= FAR && settled === 'untouched') return reached;
  return (await grid.lookAgain({ across: axis === 'left' ? box : undefined })) && settled !== 'loading'
    ? reached
    : null;
}

/** False if the grid has gone, or is still waiting for its rows. */
export async function lookLater(grid: ShownGrid): Promise<boolean> {
  const { tab } = grid;
  const settled = await tab.settle(await currentBaseline(tab), TIMES.lateRows, tab.call.deadline);
  return (await grid.lookAgain()) && settled !== 'loading';
}
