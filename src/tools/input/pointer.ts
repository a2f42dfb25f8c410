import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { inputType } from '../../reading/controls/fields.ts';
import { act } from '../../actions/act.ts';
import { addressOf } from '../../browser/page-agent-client.ts';
import { deliver } from '../../browser/delivery/deliver.ts';
import { refusalError } from '../../browser/delivery/input-errors.ts';
import { captureAndReport, scopeOf, type Target } from '../../browser/capture/resolve-refs.ts';
import { actionAnswer, describeTarget } from './action-answer.ts';
import { submitForm } from '../../actions/input/submitting.ts';
import { expiringOnRefusal, requireUsable, requireVisible, targetOf } from '../../actions/targets.ts';
import { chooseMode, type Context, defineTool, integer, mode, ref, show } from '../tool.ts';

const GESTURES = ['click', 'double', 'right'] as const;
const VERBS = { click: 'clicked', double: 'double-clicked', right: 'right-clicked' };

export const click = defineTool({
  name: 'browser_click',
  description: 'Click once and return what changed. It can save or delete real data: never repeat it on a guess.',
  effect: 'act',
  core: true,
  input: {
    ref,
    mode,
    action: z
      .enum([...GESTURES, 'submit'])
      .default('click')
      .describe('submit: the form that holds ref'),
    show,
  },
  added: ['show'],
  classic: { action: z.enum(GESTURES).default('click') },
  async run(args, context) {
    const { session, settings, call } = context;
    const { action, show } = args;
    const way = chooseMode(context, args.mode, 'dom');
    if (action === 'submit') return submitForm(context, args.ref, way, show);
    if (settings.classicTools && way.mode === 'dom' && action !== 'click') {
      throw new ToolError('INVALID_ARGUMENT', `action "${action}" needs mode "native".`);
    }
    const check = async (): Promise<Target> => {
      const target = await targetOf(context, args.ref);
      requireUsable(target);
      if (inputType(target.element) !== 'file') return target;
      throw new ToolError(
        'NOT_INTERACTABLE',
        `${args.ref} is a file input, and a click would open a system dialog. Use browser_choose_file.`,
      );
    };
    const target = await (way.mode === 'dom' ? expiringOnRefusal(context, check) : check());
    const browser = session.requireBrowser();
    const [receipt, outcome] = await act(browser, call, { targets: [target], show }, () =>
      deliver(browser, call, target, { input: { kind: action }, ...way }),
    );
    const summary = `${VERBS[action]} ${describeTarget(target)}`;
    return actionAnswer(context, { data: { performed: action }, summary, receipt }, outcome);
  },
});

export const hover = defineTool({
  name: 'browser_hover',
  description: 'Move the pointer onto an element, to open a hover menu, and return what changed.',
  effect: 'act',
  input: { ref },
  async run(args, context) {
    const { session, call } = context;
    const target = await targetOf(context, args.ref);
    requireUsable(target);
    const browser = session.requireBrowser();
    const [receipt, outcome] = await act(browser, call, { targets: [target], gentle: true }, () =>
      deliver(browser, call, target, { input: { kind: 'hover' }, mode: 'native' }),
    );
    return actionAnswer(
      context,
      { data: { performed: 'hover' }, summary: `hovered over ${describeTarget(target)}`, receipt },
      outcome,
    );
  },
});

async function scrolled(context: Context, ref: string | undefined): Promise<Target> {
  const { session, call } = context;
  if (ref !== undefined) {
    const target = await targetOf(context, ref);
    requireVisible(target);
    return target;
  }
  const browser = session.requireBrowser();
  const { root } = scopeOf(browser, call, await captureAndReport(browser, call));
  if (!root) throw new ToolError('NOT_INTERACTABLE', 'The page is empty, so there is nothing to scroll.');
  return { ref: 'the page', element: root };
}

export const scroll = defineTool({
  name: 'browser_scroll',
  description: 'Scroll the page, or the frame that browser_frame selected. Reading and acting need no scrolling.',
  effect: 'browse',
  input: {
    direction: z.enum(['up', 'down', 'left', 'right', 'top', 'bottom', 'into_view']).default('down'),
    pixels: integer(1, 10_000).default(600),
    ref: ref.optional().describe('With into_view only'),
  },
  async run({ direction, pixels, ref }, context) {
    const { session, call } = context;
    if ((direction === 'into_view') !== (ref !== undefined)) {
      throw new ToolError(
        'INVALID_ARGUMENT',
        'ref is required with direction "into_view", and not allowed with any other.',
      );
    }
    const target = await scrolled(context, ref);
    const browser = session.requireBrowser();
    const [position, outcome] = await act(browser, call, { targets: [target], gentle: true }, async () => {
      const request = { id: target.element.id, direction, pixels };
      const answer = await browser.agent.askAbout(addressOf(target.element), 'scroll', request, call.deadline);
      if (!answer || 'refused' in answer) throw refusalError(target.ref, answer);
      return answer;
    });
    const summary = `scrolled to x=${position.x} y=${position.y}`;
    return actionAnswer(context, { data: { performed: 'scroll', position }, summary, verified: true }, outcome);
  },
});
