// A picture of the window or of one element.
import { refusalError } from '../../browser/delivery/input-errors.ts';
import { addressOf, retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Tab, Target, View } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { saveOutput } from '../../policy/files.ts';
import { requireVisible } from '../targets.ts';

/** A PNG in base64, or the file that it was written to. */
export type Picture = { png: string } | { path: string };

async function takePicture(tab: Tab, view: View, target: Target | null, saveAs?: string): Promise<Picture> {
  const { agent, engine, windows } = tab.browser;
  const { deadline } = tab.call;
  if (view.hasBlockedFrame) throw new Failure('POLICY', { is: 'pictureShowsBlockedFrame' });
  await windows.focus(deadline);
  if (!target) await agent.enter([], deadline);
  const handle =
    target && (await retryWhileNavigating(deadline, () => agent.handleOf(addressOf(target.element), -1, deadline)));
  if (target && !handle) throw refusalError(target.ref, null);
  const png = await engine.screenshot(handle, deadline);
  if (saveAs === undefined) return { png };
  const name = /\.png$/i.test(saveAs) ? saveAs : `${saveAs}.png`;
  return { path: await saveOutput(tab.settings, name, Buffer.from(png, 'base64')) };
}

export async function screenshot(tab: Tab, saveAs?: string): Promise<Picture> {
  return takePicture(tab, await tab.view(), null, saveAs);
}

export async function elementScreenshot(tab: Tab, ref: string, saveAs?: string): Promise<Picture> {
  const target = await tab.resolve(ref);
  requireVisible(target);
  tab.browser.refs.expire();
  return takePicture(tab, target.view, target, saveAs);
}
