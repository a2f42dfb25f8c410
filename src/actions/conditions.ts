// Waiting for one condition: a selector, a text, a stage of loading, a script or the person.
import type { Call } from '../browser/call.ts';
import type { FrameStatus } from '../browser/capture/page-status.ts';
import type { Session } from '../browser/session.ts';
import type { Tab } from '../browser/tab.ts';
import { Failure } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { waitForPerson } from './handover.ts';
import { matchSelector, type SelectorMatch } from './reading/selecting.ts';
import { scriptCondition } from './scripts.ts';
import { canJudge, type Wait, WAIT_SECONDS, watchPage, watchText } from './waiting.ts';

export const LOAD_STATES = ['domcontentloaded', 'load', 'networkidle'] as const;

export interface Condition extends Partial<Wait> {
  selector?: string;
  text?: string;
  state?: (typeof LOAD_STATES)[number];
  script?: string;
  /** The caller must not hold the desktop mutex for this one. */
  person?: boolean;
  /** A hidden match of the selector counts. */
  includeHidden?: boolean;
}

/** The first few matches of a selector. A hidden one cannot be acted on, and has no ref. */
interface Matches {
  matches: (SelectorMatch & { ref: string | null })[];
  total: number;
}

const MAX_MATCHES = 10;

async function watchSelector(tab: Tab, selector: string, wait: Wait, includeHidden: boolean): Promise<SelectorMatch[]> {
  let all: SelectorMatch[] = [];
  const counted = (): SelectorMatch[] => all.filter(({ element }) => element || includeHidden);
  const met = await watchPage(tab, wait.seconds, async (status) => {
    if (!canJudge(status, wait.gone)) return false;
    const { matches, partial } = await matchSelector(tab, selector);
    all = matches;
    return wait.gone ? counted().length === 0 && !partial : counted().length > 0;
  });
  if (met) return counted();
  throw new Failure('TIMEOUT', { is: 'selectorWaitTimedOut', selector, ...wait, hidden: wait.gone ? 0 : all.length });
}

async function watchScript(tab: Tab, source: string, wait: Wait): Promise<void> {
  const condition = await scriptCondition(tab, source);
  let thrown: string | undefined;
  const met = await watchPage(tab, wait.seconds, async (status, limit) => {
    if (!status) return false;
    const { holds, error } = await condition(limit);
    thrown = error;
    return error === undefined && holds !== wait.gone;
  });
  if (!met) throw new Failure('TIMEOUT', { is: 'scriptWaitTimedOut', ...wait, thrown });
}

async function watchState(tab: Tab, state: string, seconds: number): Promise<void> {
  let busyAt = performance.now();
  const hasReached = ({ readyState, requests }: FrameStatus): boolean =>
    state === 'domcontentloaded'
      ? /interactive|complete/.test(readyState)
      : readyState === 'complete' && (state === 'load' || requests === 0);
  const met = await watchPage(tab, seconds, (status) => {
    const isThere = !!status?.every(hasReached);
    if (!isThere) busyAt = performance.now();
    return isThere && (state !== 'networkidle' || performance.now() - busyAt >= TIMES.networkIdle);
  });
  if (!met) throw new Failure('TIMEOUT', { is: 'stateWaitTimedOut', state, seconds });
}

export async function waitFor(session: Session, call: Call, condition: Condition): Promise<Matches> {
  const { selector, text, state, script, person, gone = false, seconds = WAIT_SECONDS } = condition;
  if ([selector, text, state, script, person].filter(Boolean).length !== 1)
    throw new Failure('INVALID_ARGUMENT', { is: 'notOneCondition' });
  if ((state || person) && gone) throw new Failure('INVALID_ARGUMENT', { is: 'conditionHasNoOpposite' });
  if (person) {
    await waitForPerson(session, call, seconds);
    return { matches: [], total: 0 };
  }
  const tab = session.tab(call);
  const wait = { gone, seconds };
  const found = selector ? await watchSelector(tab, selector, wait, !!condition.includeHidden) : [];
  if (text) await watchText(tab, text, wait);
  if (state) await watchState(tab, state, seconds);
  if (script) await watchScript(tab, script, wait);
  const matches = found
    .slice(0, MAX_MATCHES)
    .map((match) => ({ ...match, ref: match.element && tab.target(match.element).ref }));
  await tab.view();
  return { matches, total: found.length };
}
