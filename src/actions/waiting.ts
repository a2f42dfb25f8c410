// Waiting for a text, or for a page to be ready.
import { ToolError } from '../common/errors.ts';
import { failedAs } from '../engines/engine.ts';
import { showsClassicText, showsText } from '../reading/search.ts';
import { patiently } from '../browser/page-agent-client.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { captureWindow, type View } from '../browser/capture/capture.ts';
import { coveredRoots, scopeOf } from '../browser/capture/resolve-refs.ts';
import { barredOrigin, outsideOrigins } from '../policy/origins.ts';
import { baselineOf, type Beat, signatureOf, takePulse } from '../browser/capture/page-status.ts';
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

const POLL_MS = 100;
/** A select's choice, or a style sheet, can change what is seen without changing the markup. */
const RECAPTURE_MS = 1000;
const CLASSIC_TEXT_LIMIT = 12_000;
// One probe gets this long even when the wait is nearly over, so that the last of them can answer.
const PROBE_MS = 1000;

/** Runs a probe until it says yes. A page between two documents counts as "not yet". */
export async function poll(
  browser: Browser,
  call: Call,
  seconds: number,
  probe: (pulse: Beat[] | null, limit: Call['deadline']) => Promise<boolean> | boolean,
  countElements: boolean,
): Promise<boolean> {
  const { allowedOrigins, compat } = browser.settings;
  const wait = call.deadline.within(seconds * 1000);
  await concludeOpenInput(browser, call);
  do {
    const limit = call.deadline.within(wait.remaining + PROBE_MS);
    try {
      if (!browser.windows.currentExists) await followWindows(browser, call, limit);
      const pulse = await takePulse(browser, browser.windows.current, limit, {
        countElements,
        sameOriginOnly: compat && !browser.scope,
      });
      const barred = barredOrigin(allowedOrigins, pulse[0].url);
      if (barred) throw outsideOrigins(allowedOrigins, barred);
      if (await probe(pulse, limit)) return true;
    } catch (error) {
      if (failedAs(error, 'window')) await followWindows(browser, call, call.deadline);
      else if (!failedAs(error, 'moved', 'script', 'other', 'timeout', 'unanswered')) throw error;
      await probe(null, limit);
    }
    await wait.pause(POLL_MS);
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
    return browser.settings.compat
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
      if (signature === seen.signature && performance.now() - seen.at < RECAPTURE_MS) return false;
      const view = await patiently(call.deadline, () =>
        captureWindow(browser, browser.windows.current, { fold: false, pins: [] }, call.deadline),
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

function inScope({ scope, windows }: Browser, pulse: Beat[], includeFrames: boolean): Beat[] {
  const depthOf = ({ frames }: Beat): number => frames.findIndex(({ agent, id }) => `${agent}:${id}` === scope?.frame);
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
