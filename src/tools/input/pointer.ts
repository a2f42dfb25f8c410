import { z } from 'zod';
import * as actions from '../../actions/input/index.ts';
import { SCROLL_PIXELS } from '../../actions/input/scroll.ts';
import { defineTool, integer, mode, ref, show } from '../tool.ts';
import { actionAnswer, describeTarget, describeTargetOf } from './action-answer.ts';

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
  async run({ ref, ...options }, { session, call }) {
    const tab = session.tab(call);
    const { action } = options;
    const result = await actions.click(tab, ref, options);
    const target = describeTargetOf(result);
    // Never "submitted": the form's own check may have stopped it.
    const asked = result.button
      ? `clicked ${describeTarget(result.button)}, the default button of the form`
      : `asked the form of ${target} to submit`;
    return actionAnswer(tab, result, action === 'submit' ? asked : `${VERBS[action]} ${target}`, { performed: action });
  },
});

export const hover = defineTool({
  name: 'browser_hover',
  description: 'Move the pointer onto an element, to open a hover menu, and return what changed.',
  effect: 'act',
  input: { ref },
  async run({ ref }, { session, call }) {
    const tab = session.tab(call);
    const result = await actions.hover(tab, ref);
    return actionAnswer(tab, result, `hovered over ${describeTargetOf(result)}`, { performed: 'hover' });
  },
});

export const scroll = defineTool({
  name: 'browser_scroll',
  description: 'Scroll the page, or the frame that browser_frame selected. Reading and acting need no scrolling.',
  effect: 'browse',
  input: {
    direction: z.enum(['up', 'down', 'left', 'right', 'top', 'bottom', 'into_view']).default('down'),
    pixels: integer(1, 10_000).default(SCROLL_PIXELS),
    ref: ref.optional().describe('With into_view only'),
  },
  async run({ ref, ...options }, { session, call }) {
    const tab = session.tab(call);
    const { position, ...result } = await actions.scroll(tab, ref, options);
    return actionAnswer(tab, result, `scrolled to x=${position.x} y=${position.y}`, { performed: 'scroll', position });
  },
});
