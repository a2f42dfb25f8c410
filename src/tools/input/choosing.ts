import { z } from 'zod';
import * as actions from '../../actions/input/index.ts';
import { filesToUpload } from '../../actions/input/upload.ts';
import { TIMES } from '../../common/times.ts';
import { pageText, quoted } from '../../reading/render.ts';
import { defineTool, mode, ref } from '../tool.ts';
import { actionAnswer, describeTargetOf } from './action-answer.ts';

const label = z.string().max(4000);
const path = z.string().max(4000).describe('Absolute');

export const select = defineTool({
  name: 'browser_select',
  description:
    'Choose an option of a select, drawn drop-down or suggestion box by label or value and return what changed. In a tree: "Sales > North". A miss lists the options.',
  effect: 'act',
  core: true,
  input: {
    ref,
    label: label.optional(),
    value: label.optional(),
    mode,
    only: z.boolean().optional().describe('Unselect the others of a multiple select'),
    search: label.min(1).optional().describe('What to type, if not the label'),
  },
  added: ['value', 'only', 'search'],
  classic: { label },
  async run({ ref, ...options }, { session, call }) {
    const tab = session.tab(call);
    const result = await actions.select(tab, ref, options);
    const { verified } = result;
    const what = `${quoted(result.option, 100)} in ${describeTargetOf(result)}`;
    if (result.isMenu)
      return actionAnswer(tab, result, `clicked ${quoted(result.option, 100)} in the pop-up menu`, {
        performed: 'select',
        menu: true,
      });
    const done = verified ? `selected ${what}` : `clicked the entry ${what}, which could not be read back`;
    const summary = result.mode ? done : `${what} was selected already, so nothing was sent`;
    return actionAnswer(tab, result, summary, { performed: 'select', ...(result.isCustom && { verified }) });
  },
});

export const setChecked = defineTool({
  name: 'browser_set_checked',
  description: 'Check or uncheck a check box or radio button and read it back. It clicks only if the state differs.',
  effect: 'act',
  added: true,
  input: { ref, checked: z.boolean(), mode },
  async run({ ref, checked, mode }, { session, call }) {
    const tab = session.tab(call);
    const result = await actions.setChecked(tab, ref, { checked, mode });
    const { verified } = result;
    const [state, what] = [checked ? 'checked' : 'unchecked', describeTargetOf(result)];
    const done = verified ? `${state} ${what}` : `clicked ${what}, which could not be read back`;
    const summary = result.mode ? done : `${what} was ${state} already, so nothing was sent`;
    return actionAnswer(tab, result, summary, { performed: 'set_checked', checked, verified });
  },
});

export const chooseFile = defineTool({
  name: 'browser_choose_file',
  description:
    'Put files into a file input, or give them to the button that asks for them. Do it last, since a postback empties the input.',
  effect: 'act',
  core: true,
  input: { ref, path: path.optional(), paths: z.array(z.string().max(4000)).min(1).max(100).optional() },
  added: ['paths'],
  classic: { path },
  extraMs: () => TIMES.askingPerson,
  async run({ ref, ...paths }, { session, settings, call }) {
    // A wrong path is named even while no browser runs.
    await filesToUpload(settings, paths);
    const tab = session.tab(call);
    const { filenames, ...result } = await actions.chooseFile(tab, ref, paths);
    const summary = `chose ${pageText(filenames.join(', '))} in ${describeTargetOf(result)}`;
    return actionAnswer(tab, result, summary, {
      selected: true,
      filename: filenames[0],
      ...(paths.paths && { filenames }),
    });
  },
});
