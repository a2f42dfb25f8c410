// Selecting the frame that reading is narrowed to.
import type { Tab, Target } from '../browser/tab.ts';
import { Failure } from '../common/errors.ts';
import { frameName } from '../reading/controls/names.ts';
import { elementsOf, isFrame, isSeenFrame, type PageElement, rootsFrom } from '../reading/tree.ts';
import { type Arrival, lookAtPage } from './navigation.ts';

/** One of the three, or none for the top document. */
interface FrameChoice {
  ref?: string;
  name?: string;
  parent?: boolean;
}

/** The root of the selected frame or of the top document, for an action that has no element. */
export async function pageTarget(tab: Tab): Promise<Target> {
  const { root } = tab.scope(await tab.view());
  if (!root) throw new Failure('NOT_INTERACTABLE', { is: 'currentPageEmpty' });
  return { ref: 'the page', element: root };
}

export function closedFrame(frame: PageElement, to: 'reading' | 'scripts'): Failure {
  return new Failure(frame.unread?.blockedOrigin ? 'POLICY' : 'NOT_INTERACTABLE', {
    is: 'frameClosed',
    frame,
    to,
  });
}

async function frameNamed(tab: Tab, name: string): Promise<PageElement> {
  const { root } = (await tab.view()).top;
  const all = (root ? rootsFrom(root) : []).flatMap(elementsOf).filter(isSeenFrame);
  const matches = all.filter((frame) => frameName(frame) === name);
  if (matches.length === 1 && matches[0]) return matches[0];
  const frames = (matches.length > 0 ? matches : all).map((frame) => tab.target(frame));
  throw new Failure('INVALID_ARGUMENT', { is: 'noSingleFrame', name, count: matches.length, frames });
}

async function findFrame(tab: Tab, { ref, name, parent }: FrameChoice): Promise<PageElement | null> {
  if (name !== undefined) return frameNamed(tab, name);
  if (ref === undefined) return parent ? (tab.scope(await tab.view()).frame?.document.frame ?? null) : null;
  const target = await tab.resolve(ref);
  if (!isFrame(target.element)) throw new Failure('NOT_INTERACTABLE', { is: 'targetIsNoFrame', target });
  return target.element;
}

export async function selectFrame(tab: Tab, choice: FrameChoice): Promise<Arrival> {
  const frame = await findFrame(tab, choice);
  if (frame && !frame.content) throw closedFrame(frame, 'reading');
  tab.selectFrame(frame);
  tab.browser.refs.expire();
  return lookAtPage(tab);
}
