// Captures a window: one call for all the frames of one origin, and one more for each frame of another.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { EngineFailure, failedAs } from '../../engines/engine.ts';
import type { CaptureRecord } from '../../page/protocol.ts';
import { buildTree, elementsOf, has, isFrame, isSeenFrame, type PageDocument } from '../../reading/tree.ts';
import { addressOf, retryWhileNavigating, type FrameHop } from '../page-agent-client.ts';
import type { Browser } from '../browser.ts';
import { blockedOriginOf, withoutSecrets } from '../../policy/origins.ts';

export interface View {
  window: string;
  top: PageDocument;
  /** When it was captured, in milliseconds. */
  at: number;
  /** The page is larger or deeper than a capture may be. */
  partial: boolean;
  /** Deferred rows were left out. */
  hasDeferredRows: boolean;
  /** Keys of the pinned elements that still exist, hidden or not. */
  alive: Set<string>;
  /** The top page's origin, when --allow-origin leaves it out. The tree is then empty. */
  blockedOrigin: string | null;
  hasBlockedFrame: boolean;
  /** All that was captured, unless that is very much. */
  content: string | null;
}

export interface CaptureOptions {
  /** Leave out the deferred rows of long tables, except those that hold a pinned element. */
  deferRows: boolean;
  pins: { agent: string; id: number }[];
}

export const MAX_NODES = 400_000;
const MAX_FRAME_DEPTH = 12;
const MAX_RESTARTS = 2;

class Capture {
  partial = false;
  hasDeferredRows = false;
  hasBlockedFrame = false;
  readonly alive = new Set<string>();
  content: string | null = '';
  private nodes = 0;

  constructor(
    private readonly browser: Browser,
    private readonly options: CaptureOptions,
    private readonly deadline: Deadline,
  ) {}

  async read(frames: FrameHop[], restarts = 0): Promise<PageDocument | null> {
    const { agent: line, settings } = this.browser;
    const first = await line.ask(
      frames,
      'capture',
      { ...this.options, hiddenCells: settings.capturesHiddenCells },
      this.deadline,
    );
    if (!first) return null;
    const { agent } = first;
    if (first.value.forgotten.length > 0) this.browser.refs.retire({ agent, ids: first.value.forgotten });
    const chunks: CaptureRecord[][] = [first.value.records];
    let chunk = first.value;
    let nodes = chunk.records.length;
    while (chunk.end === 'more' && this.nodes + nodes < MAX_NODES && this.deadline.remaining > TIMES.captureReserve) {
      const next = await line.askAbout({ agent, id: 0, depth: 0, frames }, 'resume', {}, this.deadline);
      if (!next) throw new EngineFailure('moved', 'The page was replaced while it was being read.', true);
      if (next.end === 'changed' && restarts < MAX_RESTARTS) return this.read(frames, restarts + 1);
      chunks.push((chunk = next).records);
      nodes += chunk.records.length;
    }
    this.nodes += nodes;
    this.partial ||= chunk.end !== 'done' || chunk.tooDeep;
    for (const id of first.value.alive) this.alive.add(`${agent}:${id}`);
    this.content = this.content === null || chunks.length > 1 ? null : this.content + agent + JSON.stringify(chunks);
    return buildTree(chunks.flat(), agent);
  }

  async completeFrames(document: PageDocument): Promise<void> {
    const elements = elementsOf(document.root);
    const { secretNames, settings } = this.browser;
    for (const field of elements)
      if (has(field, 'secret') && field.details['name']) secretNames.add(field.details['name']);
    if (settings.masksAddresses) document.url = withoutSecrets(document.url, secretNames);
    this.hasDeferredRows ||= this.options.deferRows && elements.some(({ details }) => details.$deferred);
    for (const frame of elements.filter(isFrame)) {
      if (has(frame, 'foreign') && isSeenFrame(frame)) {
        const { frames, ...step } = addressOf(frame);
        const content = frames.length < MAX_FRAME_DEPTH ? await this.readForeign([...frames, step]) : null;
        if (content) frame.content = Object.assign(content, { frame });
      }
      const barred = frame.content && blockedOriginOf(this.browser.settings.allowedOrigins, frame.content.url);
      if (barred) {
        delete frame.content;
        frame.unread = `${barred} is outside --allow-origin`;
        this.hasBlockedFrame ||= isSeenFrame(frame);
      } else if (frame.content) {
        await this.completeFrames(frame.content);
      } else {
        frame.unread = 'it is loading, too deep, or closed to scripts';
      }
    }
  }

  /** One frame that cannot be entered does not spoil the rest of the page. */
  private async readForeign(frames: FrameHop[]): Promise<PageDocument | null> {
    try {
      return await this.read(frames);
    } catch (error) {
      if (failedAs(error, 'moved', 'script', 'other')) return null;
      throw error;
    }
  }
}

export function captureWindow(
  browser: Browser,
  window: string,
  options: CaptureOptions,
  deadline: Deadline,
): Promise<View> {
  return retryWhileNavigating(deadline, async () => {
    await browser.agent.useWindow(window, deadline);
    const capture = new Capture(browser, options, deadline);
    const top = await capture.read([]);
    if (!top) throw new EngineFailure('moved', 'The window has no page yet.', true);
    const barred = blockedOriginOf(browser.settings.allowedOrigins, top.url);
    if (barred) Object.assign(top, { root: null, title: '', url: barred });
    await capture.completeFrames(top);
    const { partial, hasDeferredRows, alive, hasBlockedFrame } = capture;
    const content = capture.content && `${browser.secretNames.size} ${capture.content}`;
    // A page that is just as it was need not be interpreted again.
    const last = browser.reported.get(window);
    const same = content && last?.content === content ? last.top : top;
    return {
      window,
      top: same,
      at: performance.now(),
      partial,
      hasDeferredRows,
      alive,
      blockedOrigin: barred,
      hasBlockedFrame,
      content,
    };
  });
}
