import { refusalError } from '../../browser/delivery/input-errors.ts';
import { addressOf } from '../../browser/page-agent-client.ts';
import type { Locator, Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { Operations, Point } from '../../page/protocol.ts';
import { gridLinesOf } from '../../reading/grids/table-content.ts';
import { thumbOf, wheeledGridAt } from '../../reading/grids/virtual-rows.ts';
import type { PageElement } from '../../reading/tree.ts';
import { act } from '../act.ts';
import { ShownGrid } from '../reading/shown-grid.ts';
import { placeOf, wheelBy, wheelToEnd } from '../reading/wheeling.ts';
import type { ActionResult } from '../result.ts';
import { requireVisible } from '../targets.ts';

export const SCROLL_PIXELS = 600;
/** A track may end in an arrow, where its thumb stops. */
const MAX_ARROW = 20;

async function wholePage(tab: Tab): Promise<Target> {
  const { root } = tab.scope(await tab.view());
  if (!root) throw new Failure('NOT_INTERACTABLE', { is: 'nothingToScroll' });
  return { ref: 'the page', element: root };
}

/** The position is the thumb's on its track, since the rows have none. */
async function scrollByWheel(
  tab: Tab,
  { ref }: Target,
  table: PageElement,
  direction: string,
  pixels: number,
): Promise<Point> {
  const grid = new ShownGrid(tab, { table, lines: gridLinesOf(table) });
  const [from, sign] = [placeOf(grid), /up|top/.test(direction) ? -1 : 1] as const;
  await (/up|down/.test(direction) ? wheelBy(grid, sign, pixels) : wheelToEnd(grid, sign));
  const { above = 0, below = 0 } = thumbOf(grid.table) ?? {};
  const [hasMoved, isAtEnd] = [placeOf(grid) !== from, (sign < 0 ? above : below) <= MAX_ARROW];
  if (!hasMoved && !isAtEnd) throw new Failure('NOT_INTERACTABLE', { is: 'wheelMovedNothing', ref }, 'yes');
  tab.call.notify({ is: 'scrolledByWheel', hasMoved, isAtEnd });
  return { x: 0, y: Math.round(above) };
}

/** With a target, it scrolls the nearest box from there outwards. Without one, the page or the selected frame. */
export async function scroll(
  tab: Tab,
  locator: Locator | undefined,
  { direction = 'down', pixels = SCROLL_PIXELS }: Partial<Omit<Operations['scroll'][0], 'id'>> = {},
): Promise<ActionResult & { position: Point; isBox: boolean }> {
  const needsTarget = direction === 'into_view';
  if (locator === undefined ? needsTarget : !needsTarget && !tab.settings.worksWidgets)
    throw new Failure('INVALID_ARGUMENT', { is: 'scrollTargetMisplaced', isOnlyUse: !tab.settings.worksWidgets });
  const target = await (locator === undefined ? wholePage(tab) : tab.resolve(locator));
  if (locator !== undefined) requireVisible(target);
  const grid = /up|down|top|bottom/.test(direction) && locator !== undefined && wheeledGridAt(target.element);
  return act(tab, { targets: [target], gentle: true }, async () => {
    if (grid)
      return { position: await scrollByWheel(tab, target, grid, direction, pixels), isBox: true, verified: true };
    // Not `tab.ask`, which may ask twice.
    const element = (!needsTarget && target.element.content?.root) || target.element;
    const request = { id: element.id, direction, pixels };
    const now = await tab.browser.agent.askAbout(addressOf(element), 'scroll', request, tab.call.deadline);
    if (!now || 'refused' in now) throw refusalError(target.ref, now);
    if (!now.hasMoved && !needsTarget && tab.settings.worksWidgets)
      tab.call.notify({ is: 'scrollMovedNothing', isBox: now.isBox });
    return { position: { x: now.x, y: now.y }, isBox: now.isBox, verified: true };
  });
}
