// Presses on one element, moves the pointer, and lets go: on another element, or some way off.
import { aimInWindow, avoidedIn, pressable } from '../../browser/delivery/aiming.ts';
import { addressOf, retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Delivery, Locator, Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import type { Aim, Point } from '../../page/protocol.ts';
import { act } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { requireUsable, requireVisible } from '../targets.ts';
import { chooseMode, type ModeOption, type Way } from './modes.ts';
import { pointIn } from './pointer.ts';

export interface DragOptions extends ModeOption, Partial<Point> {
  to_x?: number;
  to_y?: number;
  dx?: number;
  dy?: number;
}

/** A sortable list makes room only once the pointer is past the middle of an item. */
const PAST_MIDDLE = 2;

/** IEDriver and the helper post window messages, which IE's own drag loop does not follow. */
function dragWay(tab: Tab, mode: InputMode | undefined): Way {
  if (tab.browser.engine.kind !== 'ie') return chooseMode(tab, mode, 'dom');
  if (mode === 'native') throw new Failure('UNSUPPORTED', { is: 'dragNeedsScript' });
  return { mode: 'dom', chosen: false };
}

export function dragBy(tab: Tab, by: Point, at: Point | undefined, mode: InputMode | undefined): Delivery {
  const way = dragWay(tab, mode);
  // The driver lets go wherever the distance ends. A script's events cannot enter a frame of another origin.
  const mayLeak = way.mode === 'native' && !!tab.lastView()?.hasBlockedFrame;
  if (mayLeak && !way.chosen) throw new Failure('POLICY', { is: 'dragMayEndInBlockedFrame' });
  return { input: { kind: 'drag', at, by }, ...way, ...(mayLeak && { mode: 'dom' }) };
}

async function dragTo(tab: Tab, from: Target, to: Target, options: DragOptions): Promise<Delivery> {
  const { deadline } = tab.call;
  const aim = ({ ref, element }: Target, at: Point | undefined): Promise<Aim> => {
    const part = at ? element : pressable(element);
    const how = { typing: false, at, avoid: avoidedIn(part).map(({ id }) => id) };
    return retryWhileNavigating(deadline, () => aimInWindow(tab.browser.agent, ref, addressOf(part), how, deadline));
  };
  const way = dragWay(tab, options.mode);
  const [at, given] = [pointIn(from, options.x, options.y), pointIn(to, options.to_x, options.to_y)];
  const place = given ? to : { ...to, element: pressable(to.element) };
  const { width, height } = place.element.bounds;
  const middle = given ?? { x: width >> 1, y: height >> 1 };
  const end = await aim(place, middle);
  const start = await aim(from, at);
  const again = start.hasScrolled ? await aim(place, middle) : end;
  const areApart = !!(start.hasScrolled && again.hasScrolled);

  const past = (axis: keyof Point, size: number): number =>
    given || size < 8 * PAST_MIDDLE ? 0 : PAST_MIDDLE * Math.sign(again.point[axis] - start.point[axis]);
  const extra = { x: past('x', width), y: past('y', height) };
  const by = {
    x: Math.round(again.point.x - start.point.x) + extra.x,
    y: Math.round(again.point.y - start.point.y) + extra.y,
  };
  const isKnown = to.element.document.agent === from.element.document.agent;
  // Only a script can scroll while the button is down, and only a driver can reach a frame of another origin.
  // Chromium gives the release to the frame that had the press, so a drag between frames needs a script too.
  const needsScript = areApart || (isKnown && to.element.document !== from.element.document);
  const mode = needsScript && way.chosen ? 'dom' : way.mode;
  if (mode === 'dom' ? !isKnown : areApart) throw new Failure('UNSUPPORTED', { is: 'dragOutOfReach', areApart });
  const known = { id: place.element.id, at: { x: middle.x + extra.x, y: middle.y + extra.y } };
  return { input: { kind: 'drag', at, by, ...(isKnown && { to: known }) }, mode };
}

/** `locators` are what is dragged, and perhaps where to. */
export async function drag(tab: Tab, locators: Locator[], options: DragOptions): Promise<ActionResult> {
  const { dx = 0, dy = 0, to_x, to_y } = options;
  const hasEnd = locators.length > 1;
  if (hasEnd ? dx || dy : !(dx || dy) || (to_x ?? to_y) !== undefined)
    throw new Failure('INVALID_ARGUMENT', { is: 'dragNeedsOneEnd' });
  const { targets } = await tab.resolveAll(locators);
  const [from, to] = targets as [Target, Target?];
  requireUsable(from);
  if (to) requireVisible(to);
  const delivery = to
    ? await dragTo(tab, from, to, options)
    : dragBy(tab, { x: Math.round(dx), y: Math.round(dy) }, pointIn(from, options.x, options.y), options.mode);
  return act(tab, { targets }, async () => ({ receipt: await tab.deliver(from, { ...delivery, maySubmit: true }) }));
}
