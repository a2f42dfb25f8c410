// Sends scripted input for several fields at once, and waits for what it sets off.
import { baselineOfView } from '../../browser/capture/page-status.ts';
import type { Receipt, Tab, Target, View } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { BLOCKED_MS, type FieldInput, type Sign } from '../../page/protocol.ts';
import { currentBaseline } from '../act.ts';

export interface FieldStep {
  target: Target;
  input: FieldInput;
}

/** The fields are of one document. */
export async function deliverFields(tab: Tab, steps: [FieldStep, ...FieldStep[]]): Promise<Receipt> {
  const { browser, call } = tab;
  for (const { target, input } of steps) if (input.kind === 'fill') browser.logs.noteInput(call, target.element, input);
  const input = { kind: 'batch' as const, steps: steps.map(({ target, input }) => ({ id: target.element.id, input })) };
  const refs = steps.map(({ target }) => target.ref);
  const receipt = await tab.deliver(steps[0].target, { input, mode: 'dom', refs });
  const mayGoOn = steps.length > 1 || 'strokes' in steps[0].input;
  if (receipt.dialog && mayGoOn) await call.deadline.pause(BLOCKED_MS + TIMES.clockTick);
  return receipt;
}

/** Takes the focus out of a field that the driver typed into. */
export async function leave(tab: Tab, target: Target): Promise<Receipt> {
  const receipt = await deliverFields(tab, [{ target, input: { kind: 'leave' } }]);
  tab.noteFieldLeft();
  return receipt;
}

/** `sign` is what the field's handlers began. `before` is the page as it was seen before the field was touched. */
export async function awaitReaction(tab: Tab, { ref, element }: Target, sign: Sign, before: View): Promise<void> {
  const { limit } = tab;
  const waitWhile = async (isBusy: () => Promise<unknown>, every: number): Promise<void> => {
    const hasEnded = await limit.until(async () => (!limit.passed && !(await isBusy())) || undefined, { every });
    if (!hasEnded) throw new Failure('TIMEOUT', { is: 'fieldAwaitsServer', ref }, 'yes');
  };
  if (sign === 'request') await waitWhile(() => tab.ask(element, 'requests', {}, limit), TIMES.loadingPoll);
  // What the filling itself did to the markup is not the postback that is awaited.
  const baseline = sign === 'postback' || sign === 'timer' ? await currentBaseline(tab) : baselineOfView(before);
  const reaction = { departing: TIMES.reaction, request: 0, postback: TIMES.postback, timer: TIMES.fieldTimer }[sign];
  await waitWhile(async () => (await tab.settle(baseline, reaction, limit)) === 'loading', 0);
}
