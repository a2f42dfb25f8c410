import { basename } from 'node:path';
import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { pageText, quoted } from '../../reading/render.ts';
import { inputType } from '../../reading/controls/fields.ts';
import { has } from '../../reading/tree.ts';
import { act } from '../../actions/act.ts';
import { deliver, type Receipt } from '../../browser/delivery/deliver.ts';
import { pickerFor } from '../../browser/delivery/file-picker.ts';
import { checkShare, checkUpload, existingFile } from '../../policy/files.ts';
import { refusalError } from '../../browser/delivery/input-errors.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { actionAnswer, describeTarget } from './action-answer.ts';
import { isDropDown, selectDrawn } from '../../actions/input/drop-down.ts';
import { NoSuchOption, type Option, optionsOf, pickOptions, type Wanted } from '../../actions/input/options.ts';
import { type Way } from '../../actions/input/steps.ts';
import {
  expiringOnRefusal,
  requireUsable,
  requireVisible,
  targetOf,
  toolFor,
  wrongKind,
} from '../../actions/targets.ts';
import { chooseMode, type Context, defineTool, mode, ref } from '../tool.ts';

const label = z.string().max(4000);

function wantedOf({ label, value }: { label?: string; value?: string }): Wanted {
  if (label !== undefined && value === undefined) return { text: label, by: 'label' };
  if (value !== undefined && label === undefined) return { text: value, by: 'value' };
  throw new ToolError('INVALID_ARGUMENT', "Give exactly one of label (the option's text) and value.");
}

interface Choice {
  options: Option[];
  /** What a multiple select has selected besides. */
  others: Option[];
}

async function choiceOf(context: Context, target: Target, wanted: Wanted, way: Way): Promise<Choice> {
  const { settings, call } = context;
  const { ref, element } = target;
  if (element.tag !== 'select')
    throw wrongKind(
      target,
      'a select',
      toolFor(target) ?? 'For a list made of other elements, click it and then click the entry.',
    );
  if (settings.classicTools && way.mode === 'dom' && has(element, 'multiple'))
    throw wrongKind(target, 'a single-choice select', 'Use mode "native".');
  if (settings.classicTools) requireUsable(target);
  else requireVisible(target);

  // The options of a cascading select may still be on their way, and it may be disabled until they come.
  const patience = call.deadline.within(settings.classicTools ? 0 : TIMES.widget);
  for (;;) {
    const [all] = await optionsOf(context, [element]);
    if (!all) throw refusalError(ref, null);
    try {
      const options = pickOptions(target, all, wanted, settings.classicTools ? way.mode : null);
      const others = all.filter((option) => has(element, 'multiple') && option.selected && !options.includes(option));
      return { options, others };
    } catch (error) {
      if (patience.passed) requireUsable(target);
      if (!(error instanceof NoSuchOption) || patience.passed) throw error;
    }
    await patience.pause(TIMES.widgetPoll);
  }
}

export const select = defineTool({
  name: 'browser_select',
  description:
    'Choose an option of a select, drawn drop-down or suggestion box by label or value and return what changed. A miss lists the options.',
  effect: 'act',
  core: true,
  input: {
    ref,
    label: label.optional(),
    value: label.optional(),
    mode,
    only: z.boolean().optional().describe('Unselect the others of a multiple select'),
  },
  added: ['value', 'only'],
  classic: { label },
  async run(args, context) {
    const { session, settings, call } = context;
    const wanted = wantedOf(args);
    // A driver's click on an option only toggles it.
    if (args.only && args.mode === 'native') throw new ToolError('INVALID_ARGUMENT', 'only needs mode "dom".');
    const way = chooseMode(context, args.only ? 'dom' : args.mode, 'dom');
    const target = await expiringOnRefusal(context, () => targetOf(context, args.ref));
    if (!settings.classicTools && isDropDown(target.element)) return selectDrawn(context, target, wanted, args.mode);
    const { options, others } = await expiringOnRefusal(context, () => choiceOf(context, target, wanted, way));
    const only = !!args.only && others.length > 0;
    // Firing change for a choice that has not changed could post the form back for nothing.
    const needed = options.filter(({ selected }) => !selected || only || (settings.classicTools && way.mode === 'dom'));
    const browser = session.requireBrowser();
    const [receipt, outcome] = await act(browser, call, { targets: [target] }, async () => {
      let last: Receipt | undefined;
      for (const { index, text } of needed)
        last = await deliver(browser, call, target, { input: { kind: 'select', index, text, only }, ...way });
      return last;
    });
    const what = `${quoted(options[0]?.text ?? wanted.text, 100)} in ${describeTarget(target)}`;
    const summary = receipt ? `selected ${what}` : `${what} was selected already, so nothing was sent`;
    if (others.length > 0 && !only && !settings.classicTools)
      call.notify(`${target.ref} has ${others.length} more selected. To move or use this one alone, pass only.`);
    return actionAnswer(context, { data: { performed: 'select' }, summary, receipt, verified: true }, outcome);
  },
});

export const chooseFile = defineTool({
  name: 'browser_choose_file',
  description: 'Put a file into a file input. Do it last, since a postback empties the input.',
  effect: 'act',
  core: true,
  input: { ref, path: z.string().max(4000).describe('Absolute') },
  extraMs: () => TIMES.askingPerson,
  async run(args, context) {
    const { session, settings, call, client } = context;
    checkShare(settings, args.path);
    const file = await existingFile(args.path);
    const target = await targetOf(context, args.ref);
    const { document } = target.element;
    if (inputType(target.element) !== 'file')
      throw wrongKind(target, 'a file input', 'Give the ref of a control whose role is "file".');
    requireUsable(target);
    const send = pickerFor(session.desktop, session.requireBrowser(), target.element, file);
    if (send && has(target.element, 'tucked')) {
      const next = "Click the page's own button, then give the path to the file picker with browser_dialog.";
      throw new ToolError('UNSUPPORTED', `${target.ref} is hidden, and this page needs a click on it. ${next}`);
    }
    if (!send && document.mode !== null && document.mode !== 11) {
      const cause = `Choosing a file needs IE11 document mode: this page is in mode ${document.mode}, where IEDriver hangs on it.`;
      throw new ToolError('UNSUPPORTED', `${cause} Ask the person to choose the file in the browser window.`);
    }
    await checkUpload(settings, client, file, URL.parse(document.url)?.origin ?? 'the page');

    const browser = session.requireBrowser();
    const filename = basename(file);
    const keys = await browser.engine.stageFile(file, call.deadline.within(settings.timeoutMs));
    const [receipt, outcome] = await act(browser, call, { targets: [target], filled: true }, () =>
      deliver(browser, call, target, { input: { kind: 'file', name: filename }, mode: 'native', keys, send }),
    );
    const summary = `chose ${pageText(filename)} in ${describeTarget(target)}`;
    return actionAnswer(
      context,
      { data: { selected: true, filename }, summary, receipt, verified: receipt.witnessed },
      outcome,
    );
  },
});
