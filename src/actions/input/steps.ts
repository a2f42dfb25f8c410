// What the actions that take several inputs have in common.
import { Failure, hasCode } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import type { PageElement } from '../../reading/tree.ts';
import { act, type EffectOptions, type Effects } from '../act.ts';
import type { View } from '../../browser/capture/capture.ts';
import { deliver, type Delivery, type Receipt } from '../../browser/delivery/deliver.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { baselineOfView } from '../../browser/capture/page-status.ts';
import { settle } from '../../browser/capture/settle.ts';
import { captureUnreported } from '../../browser/identity/refind.ts';
import { chooseMode, type Context } from '../../tools/tool.ts';

export type Way = ReturnType<typeof chooseMode>;

export function clicking(context: Context, mode: InputMode | undefined): Delivery {
  return { input: { kind: 'click' }, ...chooseMode(context, mode, 'dom') };
}

/** An input that another is to follow, which a dialog rules out. */
export async function prepare({ session, call }: Context, target: Target, delivery: Delivery): Promise<Receipt> {
  const receipt = await deliver(session.requireBrowser(), call, target, delivery);
  if (receipt.dialog) throw new DialogOpen(receipt.dialog, true);
  return receipt;
}

/** Looks at the page, each time that it is quiet, until `isReady` or the time is up. */
export async function lookUntil(
  { session, call }: Context,
  since: View,
  wanted: PageElement[],
  milliseconds: number,
  isReady: (view: View) => boolean,
): Promise<View> {
  const browser = session.requireBrowser();
  const patience = call.deadline.within(milliseconds);
  for (let view = since; ;) {
    await settle(browser, view.window, baselineOfView(view), view === since ? 0 : TIMES.widgetPoll, call.deadline);
    view = await captureUnreported(browser, call, wanted);
    if (isReady(view) || patience.passed) return view;
  }
}

/** As `act`. A failure after some input has arrived is reported along with what that input changed. */
export async function actInSteps<T>(
  { session, call }: Context,
  how: EffectOptions,
  action: () => Promise<T>,
): Promise<[T, Effects]> {
  const [result, outcome] = await act(session.requireBrowser(), call, how, () =>
    action().catch((error: unknown) => {
      if (call.sent === 'yes' && error instanceof Failure && !hasCode(error, 'CANCELLED')) return error;
      throw error;
    }),
  );
  if (!(result instanceof Failure)) return [result, outcome];
  if (outcome.changes.length > 0) call.late = outcome;
  throw result;
}
