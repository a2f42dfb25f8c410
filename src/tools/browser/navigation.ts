import { z } from 'zod';
import { selectFrame } from '../../actions/frames.ts';
import * as actions from '../../actions/navigation.ts';
import type { Tab } from '../../browser/tab.ts';
import { ToolError } from '../../common/errors.ts';
import { checkUrl } from '../../policy/origins.ts';
import { arrivalAnswer } from '../reading/snapshot-answer.ts';
import { type Context, defineTool, ref, url } from '../tool.ts';

/** A bad address is refused as that, even when no browser is running. */
export function tabToLoad({ session, settings, call }: Context, address: string): Tab {
  checkUrl(settings.allowedOrigins, address);
  return session.tab(call);
}

export const navigate = defineTool({
  name: 'browser_navigate',
  description: 'Load a URL in the current window and return a snapshot.',
  effect: 'browse',
  core: true,
  input: { url },
  run: async ({ url }, context) => arrivalAnswer(context, await actions.navigate(tabToLoad(context, url), url), url),
});

export const history = defineTool({
  name: 'browser_history',
  description:
    "Go back or forward and return a snapshot. Old applications often break on this: prefer the page's own buttons.",
  effect: 'browse',
  input: { direction: z.enum(['back', 'forward']) },
  run: async ({ direction }, context) =>
    arrivalAnswer(context, await actions.history(context.session.tab(context.call), direction)),
});

export const frame = defineTool({
  name: 'browser_frame',
  description:
    'Select one frame for snapshots, searches and waits, and return its snapshot. No argument selects the top again.',
  effect: 'browse',
  input: {
    ref: ref.optional(),
    parent: z.boolean().default(false).describe('Go up one frame'),
    name: z.string().optional().describe('As the snapshot shows it'),
  },
  added: ['name'],
  async run(args, context) {
    if ([args.ref !== undefined, args.name !== undefined, args.parent].filter(Boolean).length > 1) {
      throw new ToolError('INVALID_ARGUMENT', 'Give only one of ref, name and parent.');
    }
    return arrivalAnswer(context, await selectFrame(context.session.tab(context.call), args));
  },
});
