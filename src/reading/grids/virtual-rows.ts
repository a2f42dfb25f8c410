// A grid that draws only the rows in view, and leaves blank room for the others.
import { looseBandsOf } from './bands.ts';
import { halvesOf, isDataRow, longSectionsOf, rowsOf } from './tables.ts';
import { textOf } from '../text.ts';
import { childElements, closest, elementsOf, holds, isSeen, type PageElement } from '../tree.ts';

const MIN_MISSING_ROWS = 4;
const MAX_BAR_WIDTH = 40;
const MAX_DRAWN_WIDTH = 24;
const MIN_TRACK = 60;
const MAX_HEADER = 100;
const MAX_CLIMB = 8;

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
  const own = new Set([
    ...rowsOf(table).flatMap((_, at) => halvesOf(table, at)),
    ...[...looseBandsOf(table).values()].flat(),
  ]);
  const holdsMore = (element: PageElement): boolean =>
    !own.has(element) &&
    !(element.parent === first.parent && element.details.$z !== undefined && first.details.$z !== undefined) &&
    (childElements(element).length === 0
      ? element.tag === 'img' || !!textOf(element, 1)
      : childElements(element).some(holdsMore));
  return missing > (filledHeight / rows.length) * MIN_MISSING_ROWS && !holdsMore(scroller) ? scroller : null;
}

/** What stands at a grid's right edge, beside one of the boxes around its rows. */
function barBeside(table: PageElement, isBar: (box: PageElement) => boolean): PageElement | null {
  const row = rowsOf(table).find(isDataRow);
  const isBeside = (box: PageElement, around: PageElement): boolean => {
    const [bar, body] = [box.bounds, around.bounds];
    const isAtEdge = Math.abs(bar.x + bar.width - body.x - body.width) <= MAX_BAR_WIDTH;
    const isLevel = bar.y < body.y + body.height && body.y < bar.y + bar.height;
    return isAtEdge && isLevel && isBar(box) && !holds(box, around) && !textOf(box, 1);
  };
  for (let at = row?.parent, climbed = 0; at?.parent && climbed < MAX_CLIMB; at = at.parent, climbed++) {
    const around = at;
    const others = childElements(at.parent).filter((other) => other !== around);
    const bar = others.flatMap((other) => [other, ...childElements(other)]).find((box) => isBeside(box, around));
    if (bar) return bar;
  }
  return null;
}

/** An empty box as high as a grid's body, whose scroll bar decides which rows are drawn. */
export function scrollBarOf(table: PageElement): PageElement | null {
  return barBeside(
    table,
    (box) => box.details.$scrollHeight !== undefined && elementsOf(box).length <= MIN_MISSING_ROWS,
  );
}

/** A scroll bar that the page draws itself: an upright track with a shorter thumb, beside rows that fill its length. */
export function drawnBarOf(table: PageElement): PageElement | null {
  const rows = rowsOf(table).filter(isDataRow);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || closest(last, ({ details }) => details.$scrollHeight !== undefined)) return null;
  return barBeside(table, (track) => {
    const { y, width, height } = track.bounds;
    if (!isSeen(track) || width > MAX_DRAWN_WIDTH || height < MIN_TRACK) return false;
    const isThumb = (part: PageElement): boolean =>
      part.details.$z !== undefined && isSeen(part) && part.bounds.height > 0 && part.bounds.height < height * 0.95;
    const isFilled = first.bounds.y <= y + MAX_HEADER && last.bounds.y + last.bounds.height * 2 >= y + height;
    return isFilled && elementsOf(track).slice(1).some(isThumb);
  });
}
