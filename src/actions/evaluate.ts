// The caller's script as an action: its value, and what it changed.
import type { Call } from '../browser/call.ts';
import { refusalError } from '../browser/delivery/input-errors.ts';
import { addressOf } from '../browser/page-agent-client.ts';
import type { Session } from '../browser/session.ts';
import type { Tab, Target } from '../browser/tab.ts';
import { Failure } from '../common/errors.ts';
import type { Copy } from '../page/protocol.ts';
import { isFrame } from '../reading/tree.ts';
import { act } from './act.ts';
import { closedFrame, pageTarget } from './frames.ts';
import type { ActionResult } from './result.ts';
import { admitScript, runScript } from './scripts.ts';

/** A frame's ref stands for the root inside it. */
async function scriptTarget(tab: Tab, ref: string): Promise<Target> {
  const { element } = await tab.resolve(ref);
  const root = isFrame(element) ? element.content?.root : element;
  if (!root) throw closedFrame(element, 'scripts');
  return { ref, element: root };
}

/** The value is `pending` behind a dialog, or `lost` with its page. */
export async function evaluate(
  session: Session,
  call: Call,
  source: string,
  ref?: string,
): Promise<ActionResult & { returned: Copy | 'pending' | 'lost' }> {
  const script = await admitScript(session.settings, source);
  const tab = session.tab(call);
  const target = await (ref === undefined ? pageTarget(tab) : scriptTarget(tab, ref));
  const { ended, ...result } = await act(tab, { targets: ref === undefined ? [] : [target] }, async () => {
    tab.browser.logs.noteAction(call);
    tab.browser.entered.noteSent(target.element, true);
    const ended = await runScript(tab, script, addressOf(target.element), tab.limit);
    if (ended.end === 'gone') throw refusalError(target.ref, null);
    if (ended.end === 'unknown') throw tab.unknownOutcome({ is: 'scriptUnconfirmed' });
    call.markSent();
    return { ended };
  });
  if (ended.end === 'returned') return { ...result, verified: true, returned: ended.result };
  if (ended.end === 'dialog') return { ...result, dialog: ended.dialog, returned: 'pending' };
  if (ended.end === 'lost') return { ...result, mode: 'dom', witnessed: false, returned: 'lost' };
  const { changes, lines } = result;
  if (changes.length > 0) call.addLate({ changes, lines });
  throw ended.end === 'threw'
    ? new Failure('SCRIPT_ERROR', { is: 'scriptThrew', thrown: ended.message })
    : new Failure('TIMEOUT', { is: 'scriptUnsettled', seconds: tab.settings.timeoutMs / 1000 });
}
