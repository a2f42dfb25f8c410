// Waits for a page by watching it: until it has been quiet for a moment, or has plainly not reacted.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import type { Engine } from '../../engines/engine.ts';
import { BLOCKED_MS } from '../../page/protocol.ts';
import { retryWhileNavigating } from '../page-agent-client.ts';
import type { Downloads } from '../downloads/downloads.ts';
import {
  type Baseline,
  baselineOf,
  type FrameStatus,
  signatureOf,
  type PageStatus,
  pageStatus,
  type StatusParts,
} from './page-status.ts';
import type { View } from './views.ts';

/** `touched`: the markup changed. `loading`: a page or data was asked for and has not finished coming. */
export type Settled = 'untouched' | 'touched' | 'loading';

export interface SettleParts extends StatusParts {
  readonly engine: Pick<Engine, 'requests'>;
  readonly downloads: Pick<Downloads, 'begunInCall'>;
}

/** Each takes the place of one poll. */
export interface Looks {
  /** What the last command has brought along. */
  first?: PageStatus;
  /** The capture that came with `first`. It serves for as long as the page stays as it was. */
  kept?: () => Promise<View>;
  /** When the input ended, if the page has had time to react since. */
  since?: number;
  /** The input's own effect, a text or a tick, is no change of markup, and no other need come. */
  isOwnEffect?: boolean;
  /** The capture that is to follow the wait. It is tried once, when a poll that finds nothing new would be the last. */
  last?: (onStatus: (status: PageStatus | undefined) => void) => Promise<View>;
}

function isLoading(frame: FrameStatus, before: Baseline, downloads: number): boolean {
  const earlier = before.get(frame.key);
  if (frame.departures > (earlier?.departures ?? 0) + downloads) return true;
  if (frame.requests > (earlier?.requests ?? 0)) return true;
  // A document that was loading already, such as a long poll, is not what the action is waiting for.
  return frame.readyState !== 'complete' && (earlier?.readyState ?? 'complete') === 'complete';
}

/** A new window starts out as an empty about:blank that reports itself complete. */
function isBlank({ url, elements }: FrameStatus): boolean {
  return url === 'about:blank' && elements <= 3;
}

/** One agent tells the whole status of such a window. */
function isOfOneOrigin(status: PageStatus): boolean {
  return status.every(({ frames, skipped }) => skipped === 0 && frames.every(({ depth }, level) => depth === level));
}

/** Each poll is a round trip through the driver, so none is made before it could tell anything. */
function pollFor([top]: PageStatus, page: Settled, { isOwnEffect }: Looks): number {
  const mayFallIdle = top.isIdle !== undefined && (page === 'touched' || isOwnEffect);
  return mayFallIdle ? TIMES.stillReaction : page === 'untouched' ? TIMES.reactionPoll : Infinity;
}

/** `reactionMs` is how long a page that shows no sign of life is given. `view` is set if a capture has ended the wait. */
export async function settle(
  parts: SettleParts,
  window: string,
  before: Baseline,
  reactionMs: number,
  deadline: Deadline,
  looks: Looks = {},
): Promise<{ page: Settled; view?: View }> {
  const started = looks.since ?? performance.now();
  // Only a poll counts the elements, by which a new window's first page is known.
  const countElements = before.size === 0;
  let { first, kept, last } = countElements ? ({} as Looks) : looks;
  let signature = signatureOf(before);
  let changedAt: number | null = null;
  let loadedAt = started;
  let freeAt = started;
  // A request that turned into a download brings no page.
  const isBusy = (status: PageStatus, downloads = parts.downloads.begunInCall): boolean =>
    status.some((frame) => isLoading(frame, before, downloads)) ||
    (countElements && isBlank(status[0]) && downloads === 0);
  // A page that has nothing under way needs only its next frame.
  const endFor = (status: PageStatus): number => {
    const isIdle = status.every((frame) => frame.isIdle) && !!parts.engine.requests?.haveAllEnded();
    if (changedAt !== null) return changedAt + (isIdle ? TIMES.stillReaction : TIMES.quiet);
    return freeAt + (isIdle && looks.isOwnEffect ? Math.min(TIMES.stillReaction, reactionMs) : reactionMs);
  };
  for (; ; first = undefined) {
    const asked = performance.now();
    const status =
      first ?? (await retryWhileNavigating(deadline, () => pageStatus(parts, window, deadline, { countElements })));
    const now = performance.now();
    // A page that kept a poll waiting, as a synchronous request does, has had no time to react. It is given that once.
    if (now - asked >= BLOCKED_MS && freeAt === started) freeAt = now;
    const next = signatureOf(baselineOf(status));
    if (isBusy(status) || (next !== signature && !first)) kept = undefined;
    if (next !== signature) [signature, changedAt] = [next, now];

    if (isBusy(status)) {
      if (now - started > TIMES.loading) return { page: 'loading' };
      loadedAt = now;
      await deadline.pause(TIMES.loadingPoll);
      continue;
    }
    const page = changedAt === null ? 'untouched' : 'touched';
    const end = endFor(status);
    if (now >= end || (changedAt !== null && now - loadedAt > TIMES.restless)) return { page, view: await kept?.() };
    // No poll is made just before the last.
    const poll = pollFor(status, page, looks);
    const due = end - now > 1.5 * poll ? now + poll : end;
    await deadline.pause(due - now);
    if (!last || kept || due < end || !isOfOneOrigin(status)) continue;
    let isSame = false;
    const view = await last(
      (seen) =>
        (isSame = !!seen && signatureOf(baselineOf(seen)) === signature && !isBusy(seen) && endFor(seen) <= end),
    );
    if (isSame) return { page, view };
    last = undefined;
  }
}
