// What the actions that take several inputs have in common.
import { baselineOfView } from '../../browser/capture/page-status.ts';
import type { Delivery, Receipt, Tab, Target, View } from '../../browser/tab.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import type { PageElement } from '../../reading/tree.ts';

/** Sends an input that another is to follow. A dialog rules that one out, so it is a failure. */
export async function deliverStep(tab: Tab, target: Target, delivery: Delivery): Promise<Receipt> {
  const receipt = await tab.deliver(target, delivery);
  if (receipt.dialog) throw new DialogOpen(receipt.dialog, true);
  return receipt;
}

/** Captures the page until something that slides or grows open is where the capture before had it. */
export function captureAtRest(
  tab: Tab,
  since: View,
  wanted: PageElement,
  movingIn: (view: View) => PageElement | null | undefined,
): Promise<View> {
  const placeIn = (view: View): string => JSON.stringify(movingIn(view)?.bounds);
  let last = placeIn(since);
  // Without a pause, two captures may show the same frame of an animation.
  return captureUntil(tab, since, wanted, TIMES.widget, (view) => last === (last = placeIn(view)), TIMES.widgetPoll);
}

/** Captures the page each time that it is quiet, until `isReady` or the time is up. Gives the last capture. */
export async function captureUntil(
  tab: Tab,
  since: View,
  wanted: PageElement,
  milliseconds: number,
  isReady: (view: View) => boolean,
  firstPause = 0,
): Promise<View> {
  const patience = tab.call.deadline.within(milliseconds);
  let view = since;
  const isOver = async (): Promise<true | undefined> => {
    await tab.settle(
      baselineOfView(view),
      view === since ? firstPause : TIMES.widgetPoll,
      tab.call.deadline,
      view.window,
    );
    view = await tab.captureWith([wanted]);
    return isReady(view) || patience.passed || undefined;
  };
  await patience.until(isOver, { every: 0 });
  return view;
}
