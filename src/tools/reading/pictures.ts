import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import { addressOf, retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { View } from '../../browser/capture/capture.ts';
import { saveOutput } from '../../policy/files.ts';
import { refusalError } from '../../browser/delivery/input-errors.ts';
import { captureAndReport, type Target } from '../../browser/capture/resolve-refs.ts';
import { requireVisible, targetOf } from '../../actions/targets.ts';
import { type Answer, type Context, defineTool, ref } from '../tool.ts';

const saveAs = z
  .string()
  .min(1)
  .max(1000)
  .optional()
  .describe('Write it to this new file in the output folder instead');

async function picture({ session, call: { deadline } }: Context, view: View, target: Target | null): Promise<string> {
  const { agent: line, engine, windows } = session.requireBrowser();
  if (view.hasBlockedFrame) {
    throw new ToolError(
      'POLICY',
      'The window shows a frame from outside --allow-origin, which a picture could reveal. Use browser_snapshot.',
    );
  }
  await windows.focus(deadline);
  if (!target) return (await line.enter([], deadline), engine.screenshot(null, deadline));
  const handle = await retryWhileNavigating(deadline, () => line.handleOf(addressOf(target.element), -1, deadline));
  if (!handle) throw refusalError(target.ref, null);
  return engine.screenshot(handle, deadline);
}

async function pictureAnswer({ settings }: Context, png: string, name: string | undefined): Promise<Answer> {
  if (name === undefined) return { png };
  const file = /\.png$/i.test(name) ? name : `${name}.png`;
  const path = await saveOutput(settings, file, Buffer.from(png, 'base64'));
  return { data: { path }, text: `saved: ${path}` };
}

export const screenshot = defineTool({
  name: 'browser_screenshot',
  description: 'Take a picture of the visible part of the page.',
  effect: 'read',
  input: { save_as: saveAs },
  added: ['save_as'],
  async run(args, context) {
    const view = await captureAndReport(context.session.requireBrowser(), context.call);
    return pictureAnswer(context, await picture(context, view, null), args.save_as);
  },
});

export const elementScreenshot = defineTool({
  name: 'browser_element_screenshot',
  description: 'Take a picture of one element, such as an image button with no name. It may scroll.',
  effect: 'read',
  input: { ref, save_as: saveAs },
  added: ['save_as'],
  async run(args, context) {
    const target = await targetOf(context, args.ref);
    requireVisible(target);
    context.session.refs.expire();
    return pictureAnswer(context, await picture(context, target.view, target), args.save_as);
  },
});
