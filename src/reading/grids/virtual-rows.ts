// A grid that draws only the rows in view, and leaves blank room for the others.
import { isDataRow, longSectionsOf, rowsOf } from './tables.ts';
import { textOf } from '../text.ts';
import { childElements, closest, type PageElement } from '../tree.ts';

const MIN_MISSING_ROWS = 4;

/** The box that scrolls such a grid; null for a grid that has all of its rows. */
export function virtualScrollerOf(table: PageElement): PageElement | null {
  if (longSectionsOf(table).some(({ details }) => Number(details.$deferred))) return null;
  const rows = rowsOf(table).filter((row) => isDataRow(row) && textOf(row, 1));
  const [first, last] = [rows[0], rows.at(-1)];
  const scroller = closest(first ?? null, ({ details }) => details.$scrollHeight !== undefined);
  if (!first || !last || !scroller) return null;
  const filledHeight = last.bounds.y + last.bounds.height - first.bounds.y;
  const missing = Number(scroller.details.$scrollHeight) - filledHeight;
  // The room may as well be taken by something else that scrolls with the grid.
  const own = new Set(rowsOf(table));
  const holdsMore = (element: PageElement): boolean =>
    !own.has(element) &&
    (childElements(element).length === 0
      ? element.tag === 'img' || !!textOf(element, 1)
      : childElements(element).some(holdsMore));
  return missing > (filledHeight / rows.length) * MIN_MISSING_ROWS && !holdsMore(scroller) ? scroller : null;
}
