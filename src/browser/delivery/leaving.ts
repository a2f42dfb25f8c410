import type { Deadline } from '../../common/deadline.ts';
import { ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import type { Leaving } from '../../page/protocol.ts';
import { elementsByKey, keyOf, type PageElement } from '../../reading/tree.ts';
import { addressOf, retryWhileNavigating } from '../page-agent-client.ts';
import type { Browser } from '../browser.ts';
import type { Call } from '../call.ts';
import { captureAndReport } from '../capture/resolve-refs.ts';
import { baselineOfView } from '../capture/page-status.ts';
import { settle } from '../capture/settle.ts';

/**
 * Takes the focus out of the field that was typed into, and stops the next input if the page reacts by going away.
 * True if the focus was still there.
 */
export async function leaveTypedField(
  browser: Browser,
  call: Call,
  element: PageElement,
  subject: string,
  deadline: Deadline,
  evenItself: boolean,
): Promise<boolean> {
  const { typed } = browser;
  const [next, key] = [addressOf(element), keyOf(element)];
  if (!typed || (typed.field === key && !evenItself)) return false;
  browser.typed = null;
  // What the typing brought up, such as a suggestion, may go again when the field is left.
  const isNew = !typed.before || !elementsByKey(typed.before.top).has(key);
  if (isNew && !/^(input|button|select|textarea)$/.test(element.tag)) return false;
  const ask = async (begun: boolean): Promise<Leaving> => {
    const answer = await retryWhileNavigating(deadline, () =>
      browser.agent.askAbout(next, 'leave', { id: next.id, begun }, deadline),
    );
    // With no agent or no element before the step began, the input itself is refused as stale.
    return typeof answer === 'string' ? answer : begun ? 'departing' : 'left';
  };
  const stopped = (cause: string): string =>
    `Leaving the field that was typed into ${cause}, so ${subject} was not sent.`;
  let state = await ask(false);
  if (state === 'left') return false;
  try {
    while (state === 'wait') state = await deadline.pause(TIMES.verdictPoll).then(() => ask(true));
  } catch (error) {
    if (!(error instanceof DialogOpen)) throw error;
    throw new ToolError('DIALOG_OPEN', `${stopped('opened a dialog')} ${error.message}`);
  }
  if (state === 'left') return true;
  const window = browser.windows.current;
  await settle(browser, window, baselineOfView(browser.reported.get(window)), 0, deadline);
  await captureAndReport(browser, call);
  throw new ToolError(
    'STALE_REF',
    `${stopped('made the page post back or redraw the target')} Do it again with a new ref.`,
  );
}
