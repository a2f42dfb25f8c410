import { z } from 'zod';
import * as actions from '../../actions/evaluate.ts';
import type { ActionResult } from '../../actions/result.ts';
import type { Copy } from '../../page/protocol.ts';
import { defang } from '../../reading/render.ts';
import { byteLength, shorten } from '../../reading/text.ts';
import { valueText } from '../../wording/actions.ts';
import { actionAnswer } from '../input/action-answer.ts';
import { type Context, defineTool, ref, roomFor } from '../tool.ts';

const PENDING = 'The script was started, and must not be repeated. Its value comes once the dialog is answered.';
const CUT = 'The value was too large, and is cut. Return less, or put it in kept and read it in parts.';

/** The answer's first line and its data. The value is cut to the room that the changes leave. */
function fittingValue(context: Context, copy: Copy, { changes, lines }: ActionResult): [string, object] {
  const isJson = context.settings.output === 'json';
  const room = roomFor(context) - byteLength(JSON.stringify(isJson ? changes : lines));
  const whole = valueText(copy.value);
  let text = whole;
  for (let size; (size = byteLength(isJson ? JSON.stringify(text) : text)) > room && text.length > 1;)
    text = shorten(text, Math.max(1, Math.floor((text.length * room) / size) - 1));
  const cut = copy.cut || text !== whole;
  const data = { value: text === whole ? copy.value : text, ...(cut && { cut: CUT }) };
  return [`value: ${defang(text)}${cut ? `\ncut: ${CUT}` : ''}`, data];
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
    const { session, call } = context;
    const { returned, ...result } = await actions.evaluate(session, call, args.script, args.ref);
    const tab = session.tab(call);
    if (returned === 'pending') return actionAnswer(tab, result, PENDING, { pending: true });
    if (returned === 'lost') return actionAnswer(tab, result, 'value: lost with its page', { value_lost: true });
    return actionAnswer(tab, result, ...fittingValue(context, returned, result));
  },
});
