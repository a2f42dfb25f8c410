// Captures a window: one call for all the frames of one origin, and one more for each frame of another.
import type { Deadline } from '../../common/deadline.ts';
import type { Settings } from '../../common/settings.ts';
import { EngineFailure, failedAs } from '../../engines/engine.ts';
import type { Answered, CaptureChunk, CaptureRequest, Operation, RowWindow } from '../../page/protocol.ts';
import { buildShownTree } from '../../reading/shown-tree.ts';
import { elementsOf, has, isFrame, isSeenFrame, type PageDocument, type PageElement } from '../../reading/tree.ts';
import {
  addressOf,
  retryWhileNavigating,
  MAX_FRAME_DEPTH,
  type FrameHop,
  type PageAgentClient,
} from '../page-agent-client.ts';
import type { Refs } from '../identity/refs.ts';
import { MAX_NODES, readChunks } from './chunks.ts';
import { type PageStatus, statusAlong } from './page-status.ts';
import type { PasswordNames, View, Views } from './views.ts';
import { blockedOriginOf, outsideOrigins } from '../../policy/origins.ts';
import type { HiddenValues } from '../../policy/secrets/hidden-values.ts';

export interface CaptureParts {
  readonly agent: PageAgentClient;
  readonly settings: Settings;
  readonly refs: Refs;
  readonly views: Views;
  readonly passwordNames: PasswordNames;
  readonly hiddenValues: HiddenValues;
}

export type Pin = CaptureRequest['pins'][number];

/** The start of a capture, which the answer to another question has brought along. */
export interface Brought {
  window: string;
  agent: string;
  chunk: CaptureChunk;
}

export interface CaptureOptions {
  /** Leave out the deferred rows of long tables, except those that hold a pinned element. */
  deferRows: boolean;
  pins: Pin[];
  rows?: RowWindow;
  /** It is only read, and no wait is measured from it. */
  isGlance?: boolean;
  /** It was asked for with the same options, and nothing has been sent to the page since. */
  brought?: Brought;
  /** Is told the window's status at the start of the capture, if that comes at no further round trip. */
  onStatus?: (status: PageStatus | undefined) => void;
}

export function pinOf({ id, document }: PageElement): Pin {
  return { agent: document.agent, id };
}

/** What an action captures around its input. */
export function captureAround(elements: PageElement[]): CaptureOptions {
  return { deferRows: true, pins: elements.map(pinOf) };
}

export function requestFor(
  { settings }: CaptureParts,
  { deferRows, pins, rows, isGlance }: CaptureOptions,
): CaptureRequest {
  return { deferRows, pins, rows, isGlance, hiddenCells: settings.capturesHiddenCells };
}

/** Call for every chunk that begins a capture, used or not: the page tells only once of the ids that it has let go of. */
function noteBegun({ refs }: CaptureParts, agent: string, { forgotten }: CaptureChunk): void {
  if (forgotten.length > 0) refs.retire({ agent, ids: forgotten });
}

export function broughtBy(parts: CaptureParts, { agent, captured }: Answered<Operation>): Brought | undefined {
  if (captured) noteBegun(parts, agent, captured);
  return captured && { window: parts.agent.window ?? '', agent, chunk: captured };
}

class Capture {
  partial = false;
  hasDeferredRows = false;
  hasBlockedFrame = false;
  readonly alive = new Set<string>();
  content: string | null = '';
  private nodes = 0;

  constructor(
    private readonly parts: CaptureParts,
    private readonly options: CaptureOptions,
    private readonly deadline: Deadline,
  ) {}

  async read(frames: FrameHop[], brought?: Brought): Promise<PageDocument | null> {
    const { parts, options, deadline } = this;
    const { onStatus } = options;
    const withStatus = !!onStatus && frames.length === 0;
    const request = { ...requestFor(parts, options), withStatus };
    let agent = '';
    const begin = async (): Promise<CaptureChunk | null> => {
      if (brought && !agent) return ((agent = brought.agent), brought.chunk);
      const first = await parts.agent.ask(frames, 'capture', request, deadline);
      if (!first) return null;
      agent = first.agent;
      if (withStatus) onStatus(statusAlong(parts, first));
      noteBegun(parts, agent, first.value);
      return first.value;
    };
    const resume = (): Promise<CaptureChunk | null> =>
      parts.agent.askAbout({ agent, id: 0, depth: 0, frames }, 'resume', {}, deadline);
    const read = await readChunks({ begin, resume }, MAX_NODES - this.nodes, deadline);
    if (!read) return null;
    const records = read.chunks.flatMap((chunk) => chunk.records);
    this.nodes += records.length;
    this.partial ||= read.partial;
    for (const id of read.chunks[0]?.alive ?? []) this.alive.add(`${agent}:${id}`);
    this.content =
      this.content === null || read.chunks.length > 1 ? null : this.content + agent + JSON.stringify(records);
    return buildShownTree(records, agent);
  }

  async completeFrames(document: PageDocument): Promise<void> {
    const elements = elementsOf(document.root);
    const { passwordNames, hiddenValues, settings } = this.parts;
    passwordNames.learn(elements);
    if (settings.masksAddresses) {
      document.url = passwordNames.mask(document.url);
      hiddenValues.noteFields(document.hiddenInAddress ?? []);
      hiddenValues.noteAddress(document.url);
    }
    this.hasDeferredRows ||= this.options.deferRows && elements.some(({ details }) => details.$deferred);
    for (const frame of elements.filter(isFrame)) {
      if (has(frame, 'foreign') && isSeenFrame(frame)) {
        const { frames, ...step } = addressOf(frame);
        const content = frames.length < MAX_FRAME_DEPTH ? await this.readForeign([...frames, step]) : null;
        if (content) frame.content = Object.assign(content, { frame });
      }
      const blockedOrigin = frame.content && blockedOriginOf(settings.allowedOrigins, frame.content.url);
      if (blockedOrigin) {
        delete frame.content;
        frame.unread = { blockedOrigin };
        this.hasBlockedFrame ||= isSeenFrame(frame);
      } else if (frame.content) {
        await this.completeFrames(frame.content);
      } else {
        frame.unread = { blockedOrigin: null };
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

export function requireAllowed({ settings }: { settings: Settings }, view: View): View {
  if (view.blockedOrigin) throw outsideOrigins(settings.allowedOrigins, view.blockedOrigin);
  return view;
}

export function captureWindow(
  parts: CaptureParts,
  window: string,
  options: CaptureOptions,
  deadline: Deadline,
): Promise<View> {
  const unused = options.brought?.window === window ? [options.brought] : [];
  return retryWhileNavigating(deadline, async () => {
    await parts.agent.useWindow(window, deadline);
    const capture = new Capture(parts, options, deadline);
    const top = await capture.read([], unused.pop());
    if (!top) throw new EngineFailure('moved', { is: 'noPageYet' }, true);
    const blockedOrigin = blockedOriginOf(parts.settings.allowedOrigins, top.url);
    if (blockedOrigin) Object.assign(top, { root: null, title: '', url: blockedOrigin });
    await capture.completeFrames(top);
    const { partial, hasDeferredRows, alive, hasBlockedFrame } = capture;
    const content = capture.content && `${parts.passwordNames.count} ${capture.content}`;
    // A page that is just as it was need not be interpreted again.
    const last = parts.views.get(window);
    const same = content && last?.content === content ? last.top : top;
    const at = performance.now();
    return { window, top: same, at, partial, hasDeferredRows, alive, blockedOrigin, hasBlockedFrame, content };
  });
}
