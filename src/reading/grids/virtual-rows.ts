// A grid that draws only the rows in view, and leaves blank room for the others.
import { looseBandsOf } from './bands.ts';
import { halvesOf, headOf, isDataRow, longSectionsOf, rowsOf, tableOf } from './tables.ts';
import { isTable } from './table-parts.ts';
import { textOf } from '../text.ts';
import { childElements, closest, elementsOf, holds, isSeen, type PageElement } from '../tree.ts';

const MIN_MISSING_ROWS = 4;
const MAX_BAR_WIDTH = 40;
const MAX_DRAWN_WIDTH = 24;
const MIN_THUMB_WIDTH = 2;
const MIN_TRACK = 60;
const MAX_HEADER = 100;
const MAX_CLIMB = 8;
/** No page leaves so many pixels blank for its looks. */
const MAX_BLANK = 2000;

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
  const isBeside = ({ bounds }: PageElement): boolean =>
    bounds.height > 0 &&
    bounds.y >= first.bounds.y - 1 &&
    bounds.y + bounds.height <= first.bounds.y + filledHeight + 1;
  const holdsMore = (element: PageElement): boolean =>
    !own.has(element) &&
    !isBeside(element) &&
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

function isThumb(part: PageElement, track: PageElement): boolean {
  const { width, height } = part.bounds;
  const isPlaced =
    part.details.$z !== undefined || (track.details.$z !== undefined && track.bounds.width <= MAX_DRAWN_WIDTH);
  const isNarrow = width >= MIN_THUMB_WIDTH && width <= MAX_DRAWN_WIDTH;
  return isPlaced && isSeen(part) && isNarrow && height > 0 && height < track.bounds.height * 0.95;
}

function thumbIn(track: PageElement): PageElement | undefined {
  const parts = track.bounds.width > MAX_DRAWN_WIDTH ? childElements(track) : elementsOf(track).slice(1);
  return parts.find((part) => isThumb(part, track));
}

export function isTrack(box: PageElement): boolean {
  return box.bounds.width <= MAX_DRAWN_WIDTH && box.bounds.height >= MIN_TRACK && isSeen(box) && !!thumbIn(box);
}

/**
 * A scroll bar that the page draws itself: an upright track with a shorter thumb, beside rows that fill its length.
 * Where a thumb has no track, the box that cuts the rows off stands for one.
 */
export function drawnBarOf(table: PageElement): PageElement | null {
  const rows = rowsOf(table).filter(isDataRow);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return null;
  // A box that holds the track too scrolls the grid as a whole.
  const scroller = closest(last, ({ details }) => details.$scrollHeight !== undefined);
  const isOwn = (bar: PageElement): boolean => !scroller || (holds(scroller, bar) && scroller !== bar.parent);
  const track = barBeside(table, (track) => {
    const { y, height } = track.bounds;
    const isFilled = first.bounds.y <= y + MAX_HEADER && last.bounds.y + last.bounds.height * 2 >= y + height;
    return isFilled && isTrack(track) && isOwn(track);
  });
  const isLoneThumb = (part: PageElement): boolean => {
    const { parent: box, bounds, children } = part;
    if (!box || children.length > 0 || bounds.height < bounds.width * 2 || !holds(box, last)) return false;
    const isCut = last.bounds.y + last.bounds.height - first.bounds.y > box.bounds.height;
    return isCut && box.bounds.height >= MIN_TRACK && isOwn(part) && isThumb(part, box);
  };
  return track ?? barBeside(table, isLoneThumb)?.parent ?? null;
}

/** The pixels of a drawn track on each side of its thumb. */
export function thumbOf(table: PageElement): { above: number; below: number } | null {
  const track = drawnBarOf(table);
  const thumb = track && thumbIn(track);
  if (!thumb) return null;
  const above = thumb.bounds.y - track.bounds.y;
  return { above, below: track.bounds.height - above - thumb.bounds.height };
}

/** The grid with a drawn bar that an element is, or lies in. */
export function wheeledGridAt(element: PageElement): PageElement | null {
  const grids = [isTable(element) ? headOf(element) : null, tableOf(element)];
  return grids.find((grid) => grid && drawnBarOf(grid)) ?? null;
}

/** Blank room after the rows, more than a screen's or cut off by their box, where nothing is known to scroll them. */
export function leavesRoom(table: PageElement): boolean {
  const rows = rowsOf(table).filter((row) => isDataRow(row) && textOf(row, 1));
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || longSectionsOf(table).some(({ details }) => Number(details.$deferred))) return false;
  if (virtualScrollerOf(table) ?? scrollBarOf(table) ?? drawnBarOf(table)) return false;
  const bottomOf = ({ bounds }: PageElement): number => bounds.y + bounds.height;
  const rowHeight = (bottomOf(last) - first.bounds.y) / rows.length;
  const isBlank = (part: PageElement): boolean =>
    !textOf(part, 1) && elementsOf(part).every(({ tag }) => /^(div|tbody|tr|td)$/.test(tag));
  let end = bottomOf(last);
  // A cell of a layout is as high as the menu beside it.
  for (let box = last; box.parent && !/^(td|body)$/.test(box.tag); box = box.parent) {
    const others = childElements(box.parent).filter((other) => other !== box && bottomOf(other) > bottomOf(last) + 1);
    if (!others.every(isBlank)) return false;
    end = Math.max(end, bottomOf(box), ...others.filter(({ details }) => details.$z === undefined).map(bottomOf));
    const isCut = bottomOf(box.parent) < bottomOf(last) + rowHeight && box.parent.bounds.height >= MIN_TRACK;
    if (end - bottomOf(last) > (isCut ? rowHeight * MIN_MISSING_ROWS : MAX_BLANK)) return true;
  }
  return false;
}
