// Reads one page of a grid to its end, where rows or columns are drawn, recycled or fetched as it scrolls.
import { pagerOf } from '../../reading/grids/pagers.ts';
import type { GridLine } from '../../reading/grids/records.ts';
import { rowsOf } from '../../reading/grids/tables.ts';
import { drawnBarOf, leavesRoom, scrollBarOf, virtualScrollerOf } from '../../reading/grids/virtual-rows.ts';
import { closest, elementsByKey, keyOf, type PageElement, topOf } from '../../reading/tree.ts';
import { FAR, lookLater, move, scroll } from './moving.ts';
import type { ShownGrid } from './shown-grid.ts';
import { readAcross, type Reading } from './sideways.ts';
import { MAX_NOTCHES, wheel, wheelToEnd, wordsOf } from './wheeling.ts';

type IsEnough = (lines: GridLine[]) => boolean;

/** A shorter table, or one that more than this many pixels of the page follow, does not load as the page scrolls. */
const MIN_FED_ROWS = 10;
const MAX_FOOTER = 300;
const MAX_GAP_ROWS = 2;
const KEPT_SCREENS = 3;
const EDGE_SLACK = 4;
/** A table that loads on scrolling begins with no more rows than this. */
const MAX_FIRST_ROWS = 200;

const heightOf = (lines: GridLine[]): number => lines.reduce((sum, { height }) => sum + height, 0);

/** A grid that only guesses the heights of undrawn rows moves them as it learns better. The nearest like line is the same. */
function follow(last: GridLine | undefined, drawn: GridLine[], origin: number): void {
  if (!last) return;
  const places = drawn.filter((line) => wordsOf(line) === wordsOf(last)).map(({ y }) => y - origin);
  last.y = places.sort((a, b) => Math.abs(a - last.y) - Math.abs(b - last.y))[0] ?? last.y;
}

/** The grid leaves room for the rows that it does not draw. A row is known by its place, since two may read the same. */
async function readByPlace(grid: ShownGrid, scroller: PageElement, isEnough: IsEnough): Promise<Reading> {
  const lines: GridLine[] = [];
  let isWhole = true;
  let waitedAt: number | undefined;
  for (let top = await scroll(grid, scroller, 'top', 0); top !== null;) {
    const box = elementsByKey(topOf(grid.table)).get(keyOf(scroller));
    if (!box) break;
    const drawn = await readAcross(grid);
    if (!drawn.isWhole && drawn.lines.length === 0) break;
    const origin = box.bounds.y - top;
    follow(lines.at(-1), drawn.lines, origin);
    for (const line of drawn.lines) {
      const [y, last] = [line.y - origin, lines.at(-1)];
      if (last && y <= last.y + Math.min(last.height, line.height) / 2) continue;
      isWhole &&= drawn.isWhole && (!last || y - last.y - last.height <= line.height * MAX_GAP_ROWS);
      lines.push({ ...line, y });
    }
    const reached = Math.floor(lines.at(-1)?.y ?? 0);
    if (grid.isLate || isEnough(lines)) break;
    const next: number | null = await scroll(grid, box, 'top', reached, true);
    const [room, height] = [Number(box.details.$scrollHeight) - reached, lines.at(-1)?.height ?? 0];
    if (next === top && (room <= height * MAX_GAP_ROWS || waitedAt === top))
      return { lines, isWhole: isWhole && room <= box.bounds.height };
    // Some grids draw blanks at once, and their rows when the scrolling has stopped.
    if (next === top) {
      waitedAt = top;
      if (!(await lookLater(grid))) break;
    }
    top = next;
  }
  return { lines, isWhole: false };
}

/** The lines so far with those that follow them; null if it is not sure where these go on. */
function continued(lines: GridLine[], drawn: GridLine[]): GridLine[] | null {
  if (drawn === lines) return lines;
  const [old = [], now = []] = [lines.slice(-drawn.length), drawn].map((all) => all.map(wordsOf));
  const overlapsBy = (count: number): boolean => old.slice(-count).every((text, at) => text === now[at]);
  if (old.length === lines.length && overlapsBy(old.length)) return drawn;
  const counts = old.flatMap((text, at) => (text === now[0] && overlapsBy(old.length - at) ? [old.length - at] : []));
  return counts.length === 1 ? lines.concat(drawn.slice(counts[0])) : null;
}

/** The grid adds rows at its end, or shows others in the same place. Each look must overlap the one before. */
async function readByOverlap(grid: ShownGrid, box: PageElement, step: number, isEnough: IsEnough): Promise<Reading> {
  let top = await (step === FAR ? move(grid, box, 'top') : scroll(grid, box, 'top', 0));
  let { lines, isWhole } = await readAcross(grid);
  const isDue = lines.length <= MAX_FIRST_ROWS && !pagerOf(grid.table).next;
  while (top !== null && !grid.isLate) {
    const looked = grid.lines;
    const next = await scroll(grid, box, 'top', Math.floor(top + step), isDue);
    if (next === top && grid.lines === looked) return { lines, isWhole };
    const drawn = await readAcross(grid);
    const longer = next === null ? null : continued(lines, drawn.lines);
    // The leap to the end has passed over rows that were never drawn.
    if (!longer && next !== null && step === FAR)
      return readByOverlap(grid, box, Math.max(1, heightOf(drawn.lines) / 3), isEnough);
    if (!longer) break;
    const hasGrown = longer.length > lines.length;
    // A grid that drops as many rows as it adds ends in the same place each time.
    if (next === top && !hasGrown) return { lines, isWhole };
    [lines, isWhole, top] = [longer, isWhole && drawn.isWhole, next];
    if (hasGrown && isEnough(lines)) break;
  }
  return { lines, isWhole: false };
}

/** A grid may keep rows that have gone by, and draw those between them and the ones in view later. */
function unbrokenIn(lines: GridLine[], { bounds }: PageElement): GridLine[] {
  const isApart = (line: GridLine, above: GridLine): boolean =>
    line.height > 0 && line.y - above.y - above.height >= Math.max(line.height, above.height) - 1;
  const starts = lines.flatMap((line, at) => (at > 0 && isApart(line, lines[at - 1]!) ? at : []));
  const isAbove = (at: number): boolean => lines[at]!.y <= bounds.y + bounds.height / 2;
  return starts.length === 0
    ? lines
    : lines.slice(
        starts.findLast(isAbove),
        starts.find((at) => !isAbove(at)),
      );
}

/** A spare row past the grid's lower edge may still hold an earlier row's text. A true repeat is read once it is in view. */
function withoutSpare({ table }: ShownGrid, drawn: GridLine[], lines: GridLine[], bar: PageElement): GridLine[] {
  const last = drawn.at(-1);
  const endsAbove = ({ bounds }: PageElement): boolean =>
    !!last && bounds.height > last.height && bounds.y + bounds.height <= last.y + EDGE_SLACK;
  // A track alone may end above the edge, between its arrows.
  if (!last || !endsAbove(bar) || !closest(rowsOf(table).at(-1) ?? null, endsAbove)) return drawn;
  const isLike = (line: GridLine): boolean => wordsOf(line) === wordsOf(last);
  const rest = drawn.slice(0, -1);
  return rest.some(isLike) || lines.slice(0, -1).some(isLike) ? rest : drawn;
}

/** The grid draws its own scroll bar. It has been read whole only if the wheel has moved it, and then no further. */
async function readByWheel(grid: ShownGrid, bar: PageElement, isEnough: IsEnough): Promise<Reading> {
  if (!(await wheelToEnd(grid, -1))) return { lines: grid.lines, isWhole: false };
  let { lines } = grid;
  // One that has drawn several times its height keeps all of its rows, and can only add to them.
  const keepsRows = heightOf(lines) > bar.bounds.height * KEPT_SCREENS;
  const hasHole = (): boolean => unbrokenIn(grid.lines, bar) !== grid.lines;
  const goOn = (): GridLine[] | null => {
    const drawn = unbrokenIn(grid.lines, bar);
    return continued(lines, keepsRows ? drawn : withoutSpare(grid, drawn, lines, bar));
  };
  for (let notches = keepsRows ? MAX_NOTCHES : 1, isTurned = false; !grid.isLate; isTurned = true) {
    const hasMoved = await wheel(grid, notches);
    if (hasMoved === false && !isTurned) break;
    // A bar that glides asks for more rows only once it has come to rest.
    const isDue = !hasMoved || hasHole();
    if (hasMoved === null || (isDue && !(await lookLater(grid))) || (!hasMoved && hasHole())) break;
    let longer = goOn();
    // Rows that were drawn ahead hide how far a turn goes, so the next may pass rows by. It is then partly taken back.
    while (!longer && hasMoved && notches > 1 && !grid.isLate && (await wheel(grid, -(notches >>= 1)))) longer = goOn();
    if (!longer) break;
    const added = longer.length - lines.length;
    if (!hasMoved && added === 0) return { lines, isWhole: true };
    lines = longer;
    if (added > 0 && isEnough(lines)) break;
    // Each look is to bring about half of its rows anew.
    if (!keepsRows)
      notches = Math.max(1, Math.min(MAX_NOTCHES, Math.floor(notches * Math.min(2, grid.lines.length / 2 / added))));
  }
  return { lines, isWhole: false };
}

/** The whole page, if the table is the last thing on it. */
function pageEndingIn(table: PageElement): PageElement | null {
  const { root } = table.document;
  const bottomOf = ({ bounds }: PageElement): number => bounds.y + bounds.height;
  const last = rowsOf(table).length >= MIN_FED_ROWS && rowsOf(table).at(-1);
  return root && last && bottomOf(root) - bottomOf(last) <= MAX_FOOTER ? root : null;
}

/** Leaves the grid scrolled as it was, or at its top where it draws its own scroll bar. */
export async function scrollThrough(grid: ShownGrid, isEnough: IsEnough): Promise<Reading> {
  const { table } = grid;
  const virtual = virtualScrollerOf(table);
  const bar = virtual ? null : scrollBarOf(table);
  const drawn = virtual || bar ? null : drawnBarOf(table);
  if (drawn) {
    const reading = await readByWheel(grid, drawn, isEnough);
    await wheelToEnd(grid, -1);
    return reading;
  }
  const hasRoom = leavesRoom(table);
  const around = closest(rowsOf(table).at(-1) ?? null, ({ details }) => details.$scrollHeight !== undefined);
  const box = virtual ?? bar ?? around ?? (hasRoom ? table.document.root : pageEndingIn(table));
  const start = box && (await move(grid, box, 'top'));
  if (!box) return readAcross(grid);
  if (start === null) return { lines: grid.lines, isWhole: false };
  const reading = await (virtual
    ? readByPlace(grid, box, isEnough)
    : readByOverlap(grid, box, bar ? bar.bounds.height / 2 : FAR, isEnough));
  grid.hasFilledRoom = hasRoom && !leavesRoom(grid.table);
  await (grid.table === table ? move : scroll)(grid, box, 'top', start);
  return reading;
}
