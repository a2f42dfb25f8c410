// Asks the page what became of an input.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { failedAs } from '../../engines/engine.ts';
import type { Verdict } from '../../page/protocol.ts';
import { retryWhileNavigating, type FrameHop } from '../page-agent-client.ts';
import type { Browser } from '../browser.ts';
import type { Call } from '../call.ts';

export interface OpenInput {
  window: string;
  /** They lead to the window of the agent that watches it. */
  frames: FrameHop[];
  /** The agent that was asked to watch it. */
  agent: string;
  token: string;
  scripted: boolean;
  /** Such as `the click on e12`. */
  subject: string;
  /** The refs of a batch's fields. */
  refs?: string[];
  /** What the caller has been told of it. */
  told: 'not sent' | 'sent' | 'unknown';
}

/** A dialog may keep the script that starts an input from running at all. Once asked, the agent refuses that token. */
const NEVER_ARMED: Verdict = { arrived: 'no', sealed: true, stray: null, holds: null, actual: null, charset: '' };

/** Null when the page went away and left no word. */
export async function askVerdict(browser: Browser, input: OpenInput, deadline: Deadline): Promise<Verdict | null> {
  const started = performance.now();
  let patience = input.told === 'not sent' ? 0 : input.scripted ? TIMES.scriptedArrival : TIMES.nativeArrival;
  try {
    for (;;) {
      const last = performance.now() - started >= patience;
      const answer = await retryWhileNavigating(deadline, async () => {
        await browser.agent.useWindow(input.window, deadline);
        return browser.agent.ask(input.frames, 'verdict', { token: input.token, last }, deadline);
      });
      const verdict = answer?.value ?? (answer?.agent === input.agent ? NEVER_ARMED : null);
      if (!verdict || last || (verdict.arrived === 'yes' && verdict.holds !== false)) return verdict;
      if (verdict.arrived === 'yes') patience = Math.min(patience, TIMES.nativeArrival);
      await deadline.pause(TIMES.verdictPoll);
    }
  } catch (error) {
    if (!failedAs(error, 'window')) throw error;
    // This fails if the whole browser has gone, which says nothing about the input.
    await browser.windows.refresh(deadline);
    return null;
  }
}

function lateWord({ subject, told, refs = [] }: OpenInput, verdict: Verdict | 'untold' | null): string | null {
  if (!verdict || told === 'not sent') return null;
  if (verdict === 'untold')
    return `The page could not tell whether ${subject} reached it. Check whether it took effect.`;
  if (verdict.progress && refs.length > 1) {
    const [reached, rest] = [refs.slice(0, verdict.progress.begun), refs.slice(verdict.progress.begun)];
    return `The input reached ${reached.join(', ') || 'no field'}.${rest.length > 0 ? ` Not touched: ${rest.join(', ')}.` : ''}`;
  }
  if (verdict.arrived === 'partly')
    return `Only the start of ${subject} reached the page. Check whether it took effect.`;
  if (verdict.arrived === 'no') {
    return verdict.sealed
      ? `It is now certain that ${subject} never reached the page.`
      : `So far ${subject} has not reached the page.`;
  }
  if (verdict.holds === false || verdict.progress?.differs)
    return `After ${subject}, the control does not hold the value that was asked for.`;
  return told === 'unknown' ? `It is now certain that ${subject} did reach the page. Do not repeat it.` : null;
}

/** Settles the account of an earlier input, and says so where that is news. True if it did. */
export async function concludeOpenInput(browser: Browser, call: Call): Promise<boolean> {
  const input = browser.openInput;
  if (!input) return false;
  const verdict = await askVerdict(browser, input, call.deadline.within(TIMES.lateVerdict)).catch((error: unknown) => {
    // A page that cannot tell must not fail every later call. One that is only busy is asked again.
    if (failedAs(error, 'script', 'other', 'moved', 'timeout')) return 'untold' as const;
    throw error;
  });
  const word = lateWord(input, verdict);
  browser.openInput = null;
  if (word) call.notify(word);
  return word !== null;
}
