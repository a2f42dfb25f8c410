// Waiting for a text, or for a page to be ready.
import { baselineOf, type FrameStatus, signatureOf } from '../browser/capture/page-status.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Tab, View } from '../browser/tab.ts';
import type { Deadline } from '../common/deadline.ts';
import { Failure } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { failedAs } from '../engines/engine.ts';
import { blockedOriginOf, outsideOrigins } from '../policy/origins.ts';
import { showsClassicText, showsText } from '../reading/search.ts';
import { type Snapshot, takeSnapshot } from './reading/snapshot.ts';

export interface Wait {
  seconds: number;
  /** Wait for the opposite. */
  gone: boolean;
}

interface Readiness {
  ready: boolean;
  elapsedMs: number;
  /** Null if the page was between two documents at the last look. */
  counts: { complete: boolean; documents: number; skippedFrames: number; elements: number } | null;
}

export const WAIT_SECONDS = 10;
const CLASSIC_TEXT_LIMIT = 12_000;

/** Tests the page's status until the test holds. It is given null while the page is between two documents. */
export async function watchPage(
  tab: Tab,
  seconds: number,
  holds: (status: FrameStatus[] | null, limit: Deadline) => Promise<boolean> | boolean,
  countElements = false,
): Promise<boolean> {
  const { allowedOrigins, readsAcrossFrames } = tab.settings;
  const wait = tab.call.deadline.within(seconds * 1000);
  await tab.confirmPendingInput();
  const probe = async (): Promise<true | undefined> => {
    const limit = tab.call.deadline.within(wait.remaining + TIMES.lastProbe);
    try {
      if (!tab.browser.windows.currentExists) await tab.followWindows(limit);
      const status = await tab.status(limit, {
        countElements,
        sameOriginOnly: !readsAcrossFrames && !tab.selectedFrame,
      });
      const blocked = blockedOriginOf(allowedOrigins, status[0].url);
      if (blocked) throw outsideOrigins(allowedOrigins, blocked);
      return (await holds(status, limit)) || undefined;
    } catch (error) {
      if (failedAs(error, 'window')) await tab.followWindows();
      else if (!failedAs(error, 'moved', 'script', 'other', 'timeout', 'unanswered')) throw error;
      await holds(null, limit);
      return undefined;
    }
  };
  return !!(await wait.until(probe, { every: TIMES.waitPoll }));
}

/** What is missing from a page that is still loading may yet come, and so does not count as gone. */
export function canJudge(status: FrameStatus[] | null, gone: boolean): status is FrameStatus[] {
  return !!status && !(gone && status.some(({ readyState }) => readyState === 'loading'));
}

/** Takes no reported look. */
export async function watchText(tab: Tab, text: string, { gone, seconds }: Wait): Promise<void> {
  const { deadline } = tab.call;
  let seen = { signature: '', at: 0 };
  const shows = (view: View): boolean => {
    const roots = tab.coveredRoots(tab.scope(view).root);
    return tab.settings.readsAcrossFrames
      ? showsText(roots, text)
      : roots.some((root) => showsClassicText(root, text, CLASSIC_TEXT_LIMIT));
  };
  const met = await watchPage(tab, seconds, async (status) => {
    if (!canJudge(status, gone)) return false;
    const signature = signatureOf(baselineOf(status));
    if (signature === seen.signature && performance.now() - seen.at < TIMES.recapture) return false;
    const view = await retryWhileNavigating(deadline, () => tab.capture({ deferRows: false, pins: [] }, deadline));
    seen = { signature, at: performance.now() };
    return gone ? !shows(view) && !view.partial : shows(view);
  });
  if (!met) throw new Failure('TIMEOUT', { is: 'textWaitTimedOut', text, gone, seconds });
}

export async function waitForText(
  tab: Tab,
  text: string,
  { gone = false, seconds = WAIT_SECONDS }: Partial<Wait> = {},
): Promise<Snapshot> {
  await watchText(tab, text, { gone, seconds });
  return takeSnapshot(tab, { late: 'brief' });
}

function inScope({ selectedFrame }: Tab, status: FrameStatus[], includeFrames: boolean): FrameStatus[] {
  const narrowed = status.filter(({ frames }) => frames.some(({ agent, id }) => `${agent}:${id}` === selectedFrame));
  const documents = narrowed.length > 0 ? narrowed : status;
  return includeFrames ? documents : documents.slice(0, 1);
}

export function checkStableTime(stableSeconds: number, seconds: number): void {
  if (stableSeconds > seconds) throw new Failure('INVALID_ARGUMENT', { is: 'stableTimeTooLong', seconds });
}

/** A time-out is no failure here. */
export async function waitUntilReady(
  tab: Tab,
  { seconds = WAIT_SECONDS, stableSeconds = 1, includeFrames = true } = {},
): Promise<Readiness> {
  checkStableTime(stableSeconds, seconds);
  tab.browser.refs.expire();
  const started = performance.now();
  let stable = { signature: '', since: started };
  let counts: Readiness['counts'] = null;
  const isReady = (status: FrameStatus[] | null): boolean => {
    const now = performance.now();
    const documents = status ? inScope(tab, status, includeFrames) : [];
    const sum = (key: 'skipped' | 'elements'): number => documents.reduce((total, each) => total + each[key], 0);
    const complete = status !== null && documents.every(({ readyState }) => readyState === 'complete');
    const skippedFrames = includeFrames ? sum('skipped') : 0;
    counts = status && { complete, documents: documents.length, skippedFrames, elements: sum('elements') };
    const signature = complete ? `${signatureOf(baselineOf(documents))} ${skippedFrames}` : '';
    if (signature !== stable.signature) stable = { signature, since: now };
    return complete && now - stable.since >= stableSeconds * 1000;
  };
  const ready = await watchPage(tab, seconds, isReady, true);
  return { ready, counts, elapsedMs: performance.now() - started };
}
