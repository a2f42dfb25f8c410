// Waits for a page by watching it: until it has been quiet for a moment, or has plainly not reacted.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { retryWhileNavigating } from '../page-agent-client.ts';
import type { Downloads } from '../downloads/downloads.ts';
import {
  type Baseline,
  baselineOf,
  type FrameStatus,
  signatureOf,
  pageStatus,
  type StatusParts,
} from './page-status.ts';

/** `touched`: the markup changed. `loading`: a page or data was asked for and has not finished coming. */
export type Settled = 'untouched' | 'touched' | 'loading';

export interface SettleParts extends StatusParts {
  readonly downloads: Pick<Downloads, 'begunInCall'>;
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

/** `reactionMs` is how long a page that shows no sign of life is given. */
export async function settle(
  parts: SettleParts,
  window: string,
  before: Baseline,
  reactionMs: number,
  deadline: Deadline,
): Promise<Settled> {
  const started = performance.now();
  let signature = signatureOf(before);
  let changedAt: number | null = null;
  let loadedAt = started;
  for (;;) {
    const status = await retryWhileNavigating(deadline, () =>
      pageStatus(parts, window, deadline, { countElements: before.size === 0 }),
    );
    const now = performance.now();
    const next = signatureOf(baselineOf(status));
    if (next !== signature) [signature, changedAt] = [next, now];

    // A request that turned into a download brings no page.
    const downloads = parts.downloads.begunInCall;
    const awaitsFirstPage = before.size === 0 && isBlank(status[0]) && downloads === 0;
    if (status.some((frame) => isLoading(frame, before, downloads)) || awaitsFirstPage) {
      if (now - started > TIMES.loading) return 'loading';
      loadedAt = now;
    } else if (changedAt === null) {
      if (now - started >= reactionMs) return 'untouched';
    } else if (now - changedAt >= TIMES.quiet || now - loadedAt > TIMES.restless) {
      return 'touched';
    }
    // Each poll is a round trip through the driver, so none is made before it could tell anything.
    const due = changedAt === null ? Math.min(now + TIMES.reactionPoll, started + reactionMs) : changedAt + TIMES.quiet;
    await deadline.pause(loadedAt === now ? TIMES.loadingPoll : due - now);
  }
}
