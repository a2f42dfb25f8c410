import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import type { Copy } from '../../page/protocol.ts';
import { defang, quoted } from '../../reading/render.ts';
import { byteLength, shorten } from '../../reading/text.ts';
import { isFrame } from '../../reading/tree.ts';
import { act, type Effects } from '../../actions/act.ts';
import { addressOf } from '../../browser/page-agent-client.ts';
import { refusalError, unknownOutcome } from '../../browser/delivery/input-errors.ts';
import { captureAndReport, scopeOf, type Target } from '../../browser/capture/resolve-refs.ts';
import { prepareScript } from '../../actions/script-source.ts';
import { runScript, type ScriptEnd, valueText } from '../../actions/scripts.ts';
import { actionAnswer } from '../input/action-answer.ts';
import { targetOf } from '../../actions/targets.ts';
import { type Answer, type Context, defineTool, ref, roomFor } from '../tool.ts';

const CUT = 'The value was too large, and is cut. Return less, or put it in kept and read it in parts.';

async function placeOf(context: Context, given: string | undefined): Promise<Target> {
  const { session, call } = context;
  if (given === undefined) {
    const browser = session.requireBrowser();
    const { root } = scopeOf(browser, call, await captureAndReport(browser, call));
    if (!root) throw new ToolError('NOT_INTERACTABLE', 'The current page is empty. Use browser_navigate.');
    return { ref: 'the page', element: root };
  }
  const target = await targetOf(context, given);
  const { element } = target;
  if (!isFrame(element)) return target;
  if (element.content?.root) return { ref: given, element: element.content.root };
  const code = element.unread?.includes('--allow-origin') ? 'POLICY' : 'NOT_INTERACTABLE';
  throw new ToolError(code, `No script can run in that frame: ${element.unread ?? 'it is empty'}.`);
}

function valueAnswer(context: Context, result: Copy, outcome: Effects): Answer {
  const isJson = context.settings.output === 'json';
  const room = roomFor(context) - byteLength(JSON.stringify(isJson ? outcome.changes : outcome.lines));
  const whole = valueText(result);
  let text = whole;
  for (let size; (size = byteLength(isJson ? JSON.stringify(text) : text)) > room && text.length > 1;)
    text = shorten(text, Math.max(1, Math.floor((text.length * room) / size) - 1));
  const cut = result.cut || text !== whole;
  const data = { value: text === whole ? result.value : text, ...(cut && { cut: CUT }) };
  const line = defang(text);
  return actionAnswer(
    context,
    { data, summary: `value: ${line}${cut ? `\ncut: ${CUT}` : ''}`, verified: true },
    outcome,
  );
}

function answerFor(context: Context, end: Exclude<ScriptEnd, { end: 'gone' | 'unknown' }>, outcome: Effects): Answer {
  const { call, settings } = context;
  if (end.end === 'returned') return valueAnswer(context, end.result, outcome);
  if (end.end === 'dialog') {
    const summary = 'The script was started, and must not be repeated. Its value comes once the dialog is answered.';
    return actionAnswer(context, { data: { pending: true }, summary }, { ...outcome, dialog: end.dialog });
  }
  if (end.end === 'lost') {
    const receipt = { mode: 'dom', witnessed: false, dialog: null } as const;
    return actionAnswer(
      context,
      { data: { value_lost: true }, summary: 'value: lost with its page', receipt },
      outcome,
    );
  }
  if (outcome.changes.length > 0) {
    const { changes = [], lines = [] } = call.late ?? {};
    call.late = { changes: [...changes, ...outcome.changes], lines: [...lines, ...outcome.lines] };
  }
  if (end.end === 'threw')
    throw new ToolError(
      'SCRIPT_ERROR',
      `The script threw ${quoted(end.message, 1000)}. What it did before that stands.`,
    );
  const message = `The script's promise had not settled after ${settings.timeoutMs / 1000} s. It may still: do not run it again.`;
  throw new ToolError('TIMEOUT', message);
}

export const evaluate = defineTool({
  name: 'browser_evaluate',
  needs: { setting: 'allowScript', flag: '--allow-script' },
  description:
    'Run JavaScript once in the page or the selected frame. Returns the last expression or the return value as JSON, and what changed. Promises are awaited. Properties of `kept` last between scripts. In IE mode write ES3.',
  effect: 'act',
  added: true,
  input: {
    script: z.string().min(1).max(200_000),
    ref: ref.optional().describe('Run in its frame, with it as `element`'),
  },
  async run(args, context) {
    const { session, settings, call } = context;
    const script = await prepareScript(args.script);
    const target = await placeOf(context, args.ref);
    const browser = session.requireBrowser();
    const how = { targets: args.ref === undefined ? [] : [target] };
    const [end, outcome] = await act(browser, call, how, async () => {
      browser.logs.noteAction(call);
      const patience = call.deadline.within(settings.timeoutMs);
      const ended = await runScript(browser, call, script, addressOf(target.element), patience);
      if (ended.end === 'gone') throw refusalError(target.ref, null);
      if (ended.end === 'unknown')
        throw unknownOutcome(browser, call, 'It is not known whether the script ran: the page gave no answer.');
      call.markSent();
      return ended;
    });
    return answerFor(context, end, outcome);
  },
});
