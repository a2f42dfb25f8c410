import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { frameName } from '../../reading/controls/names.ts';
import { quoted } from '../../reading/render.ts';
import { elementsOf, isFrame, isSeenFrame, keyOf, type PageElement, rootsFrom } from '../../reading/tree.ts';
import { noteIeOnlyPage } from '../../browser/logs.ts';
import { type Arrival, goThroughHistory, navigate as goTo } from '../../actions/navigation.ts';
import { captureAndReport, scopeOf } from '../../browser/capture/resolve-refs.ts';
import { checkUrl } from '../../policy/origins.ts';
import { arrivalAnswer, dialogAnswer } from '../reading/snapshot-answer.ts';
import { targetOf, wrongKind } from '../../actions/targets.ts';
import { type Answer, type Context, defineTool, ref, url } from '../tool.ts';

export async function navigationAnswer(context: Context, arrival: Arrival, requested?: string): Promise<Answer> {
  if (typeof arrival === 'object') return dialogAnswer(context, arrival.dialog);
  if (arrival === 'nowhere') context.call.notify('The history has no page in that direction, so nothing changed.');
  if (arrival === 'arrived') noteIeOnlyPage(context.session.requireBrowser(), context.call);
  if (arrival !== 'timed out') return arrivalAnswer(context);
  const note = `The page had not finished loading after ${context.settings.timeoutMs / 1000} s. It may be slow, endless, or a download. Do not ask for it again: browser_snapshot shows what has come.`;
  return { data: { navigation_timed_out: true, requested_url: requested, note } };
}

export const navigate = defineTool({
  name: 'browser_navigate',
  description: 'Load a URL in the current window and return a snapshot.',
  effect: 'browse',
  core: true,
  input: { url },
  async run(args, context) {
    checkUrl(context.settings.allowedOrigins, args.url);
    return navigationAnswer(context, await goTo(context.session.requireBrowser(), context.call, args.url), args.url);
  },
});

export const history = defineTool({
  name: 'browser_history',
  description:
    "Go back or forward and return a snapshot. Old applications often break on this: prefer the page's own buttons.",
  effect: 'browse',
  input: { direction: z.enum(['back', 'forward']) },
  async run({ direction }, context) {
    return navigationAnswer(context, await goThroughHistory(context.session.requireBrowser(), context.call, direction));
  },
});

async function frameNamed({ session, call }: Context, name: string): Promise<PageElement> {
  const view = await captureAndReport(session.requireBrowser(), call);
  const frames = (view.top.root ? rootsFrom(view.top.root) : []).flatMap(elementsOf).filter(isSeenFrame);
  const matches = frames.filter((frame) => frameName(frame) === name);
  if (matches.length === 1 && matches[0]) return matches[0];
  const listed = (matches.length > 0 ? matches : frames).map(
    (frame) => `${session.refs.issue(view.window, frame)} ${quoted(frameName(frame), 60)}`,
  );
  const cause = matches.length > 0 ? `${matches.length} frames are named` : 'No frame is named';
  throw new ToolError(
    'INVALID_ARGUMENT',
    `${cause} ${JSON.stringify(name)}. Frames: ${listed.slice(0, 50).join(', ') || 'none'}.`,
  );
}

async function chosenFrame(
  context: Context,
  args: { ref?: string; name?: string; parent: boolean },
): Promise<PageElement | null> {
  const { session, call } = context;
  if (args.name !== undefined) return frameNamed(context, args.name);
  if (args.ref !== undefined) {
    const target = await targetOf(context, args.ref);
    if (!isFrame(target.element)) throw wrongKind(target, 'a frame', 'Give the ref of a frame or an iframe.');
    return target.element;
  }
  const browser = session.requireBrowser();
  return args.parent
    ? (scopeOf(browser, call, await captureAndReport(browser, call)).frame?.document.frame ?? null)
    : null;
}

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
    const browser = context.session.requireBrowser();
    const chosen = await chosenFrame(context, args);
    if (chosen && !chosen.content) {
      const code = chosen.unread?.includes('--allow-origin') ? 'POLICY' : 'NOT_INTERACTABLE';
      throw new ToolError(code, `That frame cannot be read: ${chosen.unread}.`);
    }
    browser.scope = chosen && { window: browser.windows.current, frame: keyOf(chosen) };
    browser.refs.expire();
    return arrivalAnswer(context);
  },
});
