// Clicks on a part of a widget, over which another of its parts may lie: a ripple, a caption, or a wrapper that takes all clicks.
import { changeOfMeaning, describe } from '../../browser/identity/identity.ts';
import type { Delivery, Receipt, Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import type { Point } from '../../page/protocol.ts';
import { isField } from '../../reading/controls/fields.ts';
import { MAX_LIST_HEIGHT } from '../../reading/controls/hidden-controls.ts';
import { gapBetween, stillSeen } from '../../reading/controls/list-entries.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { shownStateOf } from '../../reading/controls/toggle-states.ts';
import { textOf } from '../../reading/text.ts';
import { elementsOf, holds, isSeen, type PageElement } from '../../reading/tree.ts';
import { clickInWidget } from './modes.ts';

/** It goes to whichever part of the holder is on top at a point of the page. */
export function clickAt(
  tab: Tab,
  holder: PageElement,
  { x, y }: Point,
  mode: InputMode | undefined,
): [Target, Delivery] {
  const target = tab.target(holder);
  const at = { x: Math.round(x - holder.bounds.x), y: Math.round(y - holder.bounds.y) };
  return [target, { ...clickInWidget(tab, target, mode), input: { kind: 'click', isReadBack: true, at } }];
}

/** The outermost box that says no more than the part, and holds nothing else that acts but a tick beside it. */
function wholeOf(part: PageElement): PageElement {
  const acts = (one: PageElement): boolean => isField(one) || /^(a|button)$/.test(one.tag) || !!roleOf(one);
  const isTick = (other: PageElement): boolean =>
    /^(checkbox|radio)$/.test(roleOf(other) ?? '') && !!textOf(part, 1) && gapBetween(other, part) >= 0;
  const isOther = (other: PageElement): boolean =>
    acts(other) && isSeen(other) && !holds(other, part) && !holds(part, other) && !isTick(other);
  const isWhole = (box: PageElement): boolean =>
    !/^(tr|[uod]l|form|body)$/.test(box.tag) &&
    box.bounds.height <= MAX_LIST_HEIGHT &&
    textOf(box) === textOf(part) &&
    !elementsOf(box).some(isOther);
  let whole = part;
  while (whole.parent && isWhole(whole.parent)) whole = whole.parent;
  return whole;
}

/** What covered it may have been a mask, under which the page has drawn another record or another state. */
function isAsItWas(part: PageElement, now: PageElement): boolean {
  const showsTheSame = textOf(now) === textOf(part) && shownStateOf(now) === shownStateOf(part);
  return showsTheSame && !changeOfMeaning(describe(part), now, part);
}

export function isCovered(error: unknown): boolean {
  if (!(error instanceof Failure) || error.sent !== 'no') return false;
  return error.outcome.is === 'targetRefused' && error.outcome.refused === 'covered';
}

/**
 * One click. While it is refused for cover, and so not sent, it is aimed at the same place of the whole instead. That
 * is done for a moment, since a list may let clicks through until it has faded in, which no capture shows.
 */
export async function clickPart(
  tab: Tab,
  part: Target,
  click: Delivery,
  mode: InputMode | undefined,
): Promise<Receipt> {
  const patience = tab.call.deadline.within(TIMES.widgetStep);
  let refusal: unknown;
  for (let aimed: [Target, Delivery] = [part, click]; ;) {
    const isLast = patience.passed && !!refusal;
    try {
      return await tab.deliver(...aimed);
    } catch (error) {
      if (!isCovered(error)) throw error;
      if (refusal) await patience.pause(TIMES.widgetPoll);
      refusal ??= error;
    }
    const now = !isLast && stillSeen(part.element, (await tab.captureWith([part.element])).top);
    if (!now || !isAsItWas(part.element, now)) throw refusal;
    const { x, y, width, height } = now.bounds;
    aimed = clickAt(tab, wholeOf(now), { x: x + width / 2, y: y + height / 2 }, mode);
  }
}
