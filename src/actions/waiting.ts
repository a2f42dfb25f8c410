// Waiting for a text, or for a page to be ready.
import { ToolError } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { failedAs } from '../engines/engine.ts';
import { showsClassicText, showsText } from '../reading/search.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { captureWindow, type View } from '../browser/capture/capture.ts';
import { coveredRoots, scopeOf } from '../browser/capture/resolve-refs.ts';
import { blockedOriginOf, outsideOrigins } from '../policy/origins.ts';
import { baselineOf, type FrameStatus, signatureOf, pageStatus } from '../browser/capture/page-status.ts';
import { followWindows } from '../browser/capture/changes.ts';
import { concludeOpenInput } from '../browser/delivery/verdict.ts';

export interface Readiness {
  complete?: boolean;
  documents?: number;
  skipped_frames?: number;
  elements?: number;
  ready: boolean;
  timed_out: boolean;
  elapsed_seconds: number;
}

const CLASSIC_TEXT_LIMIT = 12_000;

/** Runs a probe until it says yes. A page between two documents counts as "not yet". */
export async function poll(
  browser: Browser,
  call: Call,
  seconds: number,
  probe: (pulse: FrameStatus[] | null, limit: Call['deadline']) => Promise<boolean> | boolean,
  countElements: boolean,
): Promise<boolean> {
  const { allowedOrigins, readsAcrossFrames } = browser.settings;
  const wait = call.deadline.within(seconds * 1000);
  await concludeOpenInput(browser, call);
  do {
    const limit = call.deadline.within(wait.remaining + TIMES.lastProbe);
    try {
      if (!browser.windows.currentExists) await followWindows(browser, call, limit);
      const pulse = await pageStatus(browser, browser.windows.current, limit, {
        countElements,
        sameOriginOnly: !readsAcrossFrames && !browser.scope,
      });
      const barred = blockedOriginOf(allowedOrigins, pulse[0].url);
      if (barred) throw outsideOrigins(allowedOrigins, barred);
      if (await probe(pulse, limit)) return true;
    } catch (error) {
      if (failedAs(error, 'window')) await followWindows(browser, call, call.deadline);
      else if (!failedAs(error, 'moved', 'script', 'other', 'timeout', 'unanswered')) throw error;
      await probe(null, limit);
    }
    await wait.pause(TIMES.waitPoll);
  } while (!wait.passed);
  return false;
}

export async function waitForText(
  browser: Browser,
  call: Call,
  text: string,
  gone: boolean,
  seconds: number,
): Promise<void> {
  let seen = { signature: '', at: 0 };
  const shows = (view: View): boolean => {
    const roots = coveredRoots(browser, scopeOf(browser, call, view).root);
    return !browser.settings.readsAcrossFrames
      ? roots.some((root) => showsClassicText(root, text, CLASSIC_TEXT_LIMIT))
      : showsText(roots, text);
  };
  const met = await poll(
    browser,
    call,
    seconds,
    async (pulse) => {
      // Text is missing from a page that has yet to come, which does not mean that it has gone.
      if (!pulse || (gone && pulse.some(({ readyState }) => readyState === 'loading'))) return false;
      const signature = signatureOf(baselineOf(pulse));
      if (signature === seen.signature && performance.now() - seen.at < TIMES.recapture) return false;
      const view = await retryWhileNavigating(call.deadline, () =>
        captureWindow(browser, browser.windows.current, { deferRows: false, pins: [] }, call.deadline),
      );
      seen = { signature, at: performance.now() };
      return gone ? !shows(view) && !view.partial : shows(view);
    },
    false,
  );
  if (met) return;
  const what = `${JSON.stringify(text.slice(0, 200))} ${gone ? 'was still there after' : 'did not appear within'} ${seconds} s`;
  throw new ToolError(
    'TIMEOUT',
    `The text ${what}. Take a browser_snapshot to see what the page shows, or wait again.`,
  );
}

function inScope({ scope, windows }: Browser, pulse: FrameStatus[], includeFrames: boolean): FrameStatus[] {
  const depthOf = ({ frames }: FrameStatus): number =>
    frames.findIndex(({ agent, id }) => `${agent}:${id}` === scope?.frame);
  const narrowed = scope?.window === windows.current ? pulse.filter((beat) => depthOf(beat) >= 0) : [];
  const beats = narrowed.length > 0 ? narrowed : pulse;
  return includeFrames ? beats : beats.slice(0, 1);
}

export async function waitUntilReady(
  browser: Browser,
  call: Call,
  seconds: number,
  stableSeconds: number,
  includeFrames: boolean,
): Promise<Readiness> {
  const started = performance.now();
  let stable = { signature: '', since: started };
  let counts = {};
  const ready = await poll(
    browser,
    call,
    seconds,
    (pulse) => {
      const now = performance.now();
      const beats = pulse ? inScope(browser, pulse, includeFrames) : [];
      const sum = (key: 'skipped' | 'elements'): number => beats.reduce((total, beat) => total + beat[key], 0);
      const complete = pulse !== null && beats.every(({ readyState }) => readyState === 'complete');
      const skipped = includeFrames ? sum('skipped') : 0;
      counts = pulse ? { complete, documents: beats.length, skipped_frames: skipped, elements: sum('elements') } : {};
      const signature = complete ? `${signatureOf(baselineOf(beats))} ${skipped}` : '';
      if (signature !== stable.signature) stable = { signature, since: now };
      return complete && now - stable.since >= stableSeconds * 1000;
    },
    true,
  );
  return { ...counts, ready, timed_out: !ready, elapsed_seconds: Math.round((performance.now() - started) / 10) / 100 };
}
