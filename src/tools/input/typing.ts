import { z } from 'zod';
import { quoted } from '../../reading/render.ts';
import { isTextField } from '../../reading/controls/fields.ts';
import { act } from '../../actions/act.ts';
import { actionAnswer, describeTarget } from './action-answer.ts';
import { fillCell, gridCellOf } from '../../actions/input/grid-cell.ts';
import { targetOf } from '../../actions/targets.ts';
import { planText, requireWritable, value, warnOfEncoding, write } from '../../actions/input/text-plan.ts';
import { defineTool, mode, ref } from '../tool.ts';

export const fill = defineTool({
  name: 'browser_fill',
  description:
    'Replace the value of a text field or editable grid cell and read it back. Typing keeps the focus there: press TAB if the page acts on leaving it.',
  effect: 'act',
  core: true,
  input: {
    ref,
    value,
    mode,
    append: z.boolean().optional(),
    force: z.boolean().optional().describe('Set a read-only date box'),
  },
  added: ['append', 'force'],
  async run({ ref, mode, ...text }, context) {
    const target = await targetOf(context, ref);
    const cell = context.settings.classicTools || isTextField(target.element) ? null : gridCellOf(target.element);
    if (cell) return fillCell(context, target, cell, text, mode);
    const plan = planText(context, target, text, mode);
    requireWritable(context, target, text.force);
    const how = { targets: [target], gentle: true, filled: true };
    const [receipt, outcome] = await act(context.session.requireBrowser(), context.call, how, () =>
      write(context, target, plan),
    );
    await warnOfEncoding(context, target, plan.input, receipt.charset);
    const kept = context.session.requireBrowser().pageSecrets.shownValue(target.element, receipt.kept);
    const verb = text.append ? 'appended to' : text.value ? 'filled' : 'cleared';
    const summary = `${verb} ${describeTarget(target)}${kept ? `, which shows it as ${quoted(kept, 200)}` : ''}`;
    const data = { performed: 'fill', ...(kept && { kept }) };
    return actionAnswer(context, { data, summary, receipt, verified: receipt.witnessed }, outcome);
  },
});
