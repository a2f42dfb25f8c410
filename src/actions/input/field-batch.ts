// Sends scripted input for several fields at once, and waits out what it sets off.
import { ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { BLOCKED_MS, type FieldInput, type Sign } from '../../page/protocol.ts';
import { baselineNow } from '../act.ts';
import { addressOf, retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Browser } from '../../browser/browser.ts';
import type { Call } from '../../browser/call.ts';
import type { View } from '../../browser/capture/capture.ts';
import { deliver, type Receipt } from '../../browser/delivery/deliver.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { baselineOfView } from '../../browser/capture/page-status.ts';
import { settle } from '../../browser/capture/settle.ts';

export interface BatchStep {
  target: Target;
  input: FieldInput;
}

const REACTION_MS: Record<Sign, number> = { departing: 250, request: 0, postback: 1500, timer: 500 };

/** The fields are of one document. */
export async function deliverBatch(browser: Browser, call: Call, steps: [BatchStep, ...BatchStep[]]): Promise<Receipt> {
  for (const { target, input } of steps) if (input.kind === 'fill') browser.logs.noteInput(call, target.element, input);
  const input = { kind: 'batch' as const, steps: steps.map(({ target, input }) => ({ id: target.element.id, input })) };
  const refs = steps.map(({ target }) => target.ref);
  const receipt = await deliver(browser, call, steps[0].target, { input, mode: 'dom', refs });
  if (receipt.dialog && steps.length > 1) await call.deadline.pause(BLOCKED_MS + TIMES.clockTick);
  return receipt;
}

/** Takes the focus out of a field that the driver typed into. */
export async function leave(browser: Browser, call: Call, target: Target): Promise<Receipt> {
  const receipt = await deliverBatch(browser, call, [{ target, input: { kind: 'leave' } }]);
  browser.typed = null;
  return receipt;
}

/** `before` is the page as it was seen before the field was touched. */
export async function awaitReaction(
  browser: Browser,
  call: Call,
  { ref, element }: Target,
  sign: Sign,
  before: View,
): Promise<void> {
  const deadline = call.deadline.within(browser.settings.timeoutMs);
  const requireTime = (): void => {
    if (deadline.passed)
      throw new ToolError('TIMEOUT', `The page is still waiting for its server after ${ref}.`, 'yes');
  };
  const openRequests = (): Promise<number | null> =>
    browser.agent.askAbout(addressOf(element), 'requests', {}, deadline);
  while (sign === 'request' && (await retryWhileNavigating(deadline, openRequests))) {
    await deadline.pause(TIMES.loadingPoll);
    requireTime();
  }
  // What the filling itself did to the markup is not the postback that is awaited.
  const baseline = sign === 'postback' || sign === 'timer' ? await baselineNow(browser, call) : baselineOfView(before);
  while ((await settle(browser, browser.windows.current, baseline, REACTION_MS[sign], deadline)) === 'loading')
    requireTime();
}
