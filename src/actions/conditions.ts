// Waiting for a selector, a script or a stage of loading.
import { type Failure, ToolError } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { quoted } from '../reading/render.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import type { FrameStatus } from '../browser/capture/page-status.ts';
import { scriptCondition } from './scripts.ts';
import { matchSelector, type SelectorMatch } from './reading/selecting.ts';
import { poll } from './waiting.ts';

export const LOAD_STATES = ['domcontentloaded', 'load', 'networkidle'] as const;

function timedOut(what: string, seconds: number, last = ''): Failure {
  const next = 'Take a browser_snapshot to see what the page shows, or wait again.';
  return new ToolError('TIMEOUT', [`${what} within ${seconds} s.`, last, next].filter(Boolean).join(' '));
}

export async function waitForSelector(
  browser: Browser,
  call: Call,
  selector: string,
  { gone, hidden, seconds }: { gone: boolean; hidden: boolean; seconds: number },
): Promise<SelectorMatch[]> {
  let all: SelectorMatch[] = [];
  const counted = (): SelectorMatch[] => all.filter(({ visible }) => visible || hidden);
  const probe = async (pulse: FrameStatus[] | null): Promise<boolean> => {
    // An element is missing from a page that has yet to come, which does not mean that it has gone.
    if (!pulse || (gone && pulse.some(({ readyState }) => readyState === 'loading'))) return false;
    const { matches, partial } = await matchSelector(browser, call, selector);
    all = matches;
    return gone ? counted().length === 0 && !partial : counted().length > 0;
  };
  if (await poll(browser, call, seconds, probe, false)) return counted();
  const unseen = !gone && all.length > 0 ? `It matches ${all.length}, all hidden.` : '';
  throw timedOut(
    `The selector ${quoted(selector, 200)} ${gone ? 'did not stop matching' : 'matched nothing visible'}`,
    seconds,
    unseen,
  );
}

export async function waitForScript(
  browser: Browser,
  call: Call,
  source: string,
  gone: boolean,
  seconds: number,
): Promise<void> {
  const condition = await scriptCondition(browser, call, source);
  let thrown: string | undefined;
  const probe = async (pulse: FrameStatus[] | null, limit: Call['deadline']): Promise<boolean> => {
    if (!pulse) return false;
    const { holds, error } = await condition(limit);
    thrown = error;
    return error === undefined && holds !== gone;
  };
  if (await poll(browser, call, seconds, probe, false)) return;
  throw timedOut(
    `The script did not become ${gone ? 'false' : 'true'}`,
    seconds,
    thrown && `It last threw ${quoted(thrown, 300)}.`,
  );
}

export async function waitForState(
  browser: Browser,
  call: Call,
  state: (typeof LOAD_STATES)[number],
  seconds: number,
): Promise<void> {
  let busyAt = performance.now();
  const hasReached = ({ readyState, requests }: FrameStatus): boolean =>
    state === 'domcontentloaded'
      ? /interactive|complete/.test(readyState)
      : readyState === 'complete' && (state === 'load' || requests === 0);
  const probe = (pulse: FrameStatus[] | null): boolean => {
    const isThere = !!pulse?.every(hasReached);
    if (!isThere) busyAt = performance.now();
    return isThere && (state !== 'networkidle' || performance.now() - busyAt >= TIMES.networkIdle);
  };
  if (!(await poll(browser, call, seconds, probe, false))) throw timedOut(`The page did not reach ${state}`, seconds);
}
