// Wraps an action: notes the page before it, waits for the page after it, and reports the difference.
import { Failure, hasCode, messageOf, ToolError } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { type Dialog, DialogOpen, failedAs } from '../engines/engine.ts';
import { listChanges } from '../reading/changes/change-list.ts';
import { listChangesHolding, type NarrowedList } from '../reading/changes/narrowing.ts';
import { has, elementsByKey, keyOf } from '../reading/tree.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { cautionsOnCodes, cautionsOnPrinting } from './cautions.ts';
import { noteProblems } from '../browser/logs.ts';
import type { Target } from '../browser/capture/resolve-refs.ts';
import { type Baseline, baselineOf, baselineOfView, pageStatus } from '../browser/capture/page-status.ts';
import { concludeScript } from './scripts.ts';
import { type Settled, settle } from '../browser/capture/settle.ts';
import { captureAndDiff } from '../browser/capture/changes.ts';
import { concludeOpenInput } from '../browser/delivery/verdict.ts';

export interface Effects extends NarrowedList {
  dialog: Dialog | null;
  page: Settled;
  /** Why the page could not be looked at afterwards. */
  unseen: string | null;
  /** A notice says that an earlier input did not go as it was reported. */
  corrected: boolean;
}

export interface EffectOptions {
  targets: Target[];
  /** Typing and hovering keep the focus where it is, and seldom lead anywhere. */
  gentle?: boolean;
  /** Asked afterwards: whether the page has shown that the input set nothing off. */
  isStill?(): boolean;
  /** The values that were put into the targets are not to be given back. */
  filled?: boolean;
  /** Only the changed lines that hold one of these texts are wanted. */
  show?: string[];
}

const CHANGES_BUDGET = 7000;

/** The look that checked the target will do, unless a pulse would enter frames that it did not. */
function recentBaseline({ reported, windows }: Browser): Baseline | null {
  const view = reported.get(windows.current);
  const isRecent = !!view && performance.now() - view.at < TIMES.recentBaseline;
  return isRecent && ![...elementsByKey(view.top).values()].some((element) => has(element, 'foreign'))
    ? baselineOfView(view)
    : null;
}

export async function baselineNow(browser: Browser, { deadline }: Call): Promise<Baseline> {
  return baselineOf(await retryWhileNavigating(deadline, () => pageStatus(browser, browser.windows.current, deadline)));
}

/** The input has been sent, so nothing that goes wrong in here is an error of the action, short of losing the browser. */
export async function effectsAfter(
  browser: Browser,
  call: Call,
  before: Baseline,
  how: EffectOptions,
): Promise<Effects> {
  const outcome: Effects = { changes: [], lines: [], dialog: null, page: 'untouched', unseen: null, corrected: false };
  const deadline = call.deadline.within(TIMES.lookAfterAction);
  try {
    outcome.corrected = await concludeOpenInput(browser, call);
    const reactionMs = how.isStill?.() ? TIMES.stillReaction : how.gentle ? TIMES.gentleReaction : TIMES.reaction;
    outcome.page = await settle(browser, browser.windows.current, before, reactionMs, deadline).catch(
      (error: unknown) => {
        if (failedAs(error, 'window')) return 'touched';
        throw error;
      },
    );
    if (!browser.settings.reportsChanges) return outcome;

    const options = {
      deferRows: true,
      pins: how.targets.map(({ element }) => ({ agent: element.document.agent, id: element.id })),
      deferredRows: how.targets.length > 0,
      otherWindows: !how.gentle,
      filled: new Set(how.filled ? how.targets.map(({ element }) => keyOf(element)) : []),
    };
    const { view, changes } = await captureAndDiff(browser, call, options, call.deadline.within(TIMES.lookAfterAction));
    if (view.blockedOrigin)
      call.notify(`The window went to ${view.blockedOrigin}, which is outside --allow-origin and is not read.`);
    if (how.filled) call.notify(...cautionsOnCodes(how.targets, view.top));
    await concludeScript(browser, call);
    await noteProblems(browser, call);
    const list = how.show
      ? listChangesHolding(how.show, changes, CHANGES_BUDGET)
      : listChanges(changes, CHANGES_BUDGET);
    return { ...outcome, ...list };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error instanceof DialogOpen) return { ...outcome, dialog: error.dialog };
    // A request that the input began may have died with the browser.
    if (failedAs(error, 'dead') && browser.settings.reportsChanges) {
      const what = 'The input reached the page, but it is not known whether the application got its request.';
      throw new ToolError('OUTCOME_UNKNOWN', `${what} ${error.message} Look there before you repeat it.`, 'yes');
    }
    return failedAs(error, 'timeout', 'unanswered')
      ? { ...outcome, page: 'loading' }
      : { ...outcome, unseen: messageOf(error) };
  }
}

export async function act<T>(
  browser: Browser,
  call: Call,
  how: EffectOptions,
  action: () => Promise<T>,
): Promise<[T, Effects]> {
  const before = recentBaseline(browser) ?? (await baselineNow(browser, call));
  await browser.windows.requireUnblocked(call.deadline);
  browser.refs.expire();
  const result = await action().catch(async (error: unknown) => {
    // The page has reacted, and what it did is the best explanation.
    const outcome = hasCode(error, 'VALUE_MISMATCH') ? await effectsAfter(browser, call, before, how) : null;
    if (outcome?.changes.length) call.late = outcome;
    throw error;
  });
  const outcome = await effectsAfter(browser, call, before, how);
  if (!how.gentle && outcome.changes.length === 0) call.notify(...cautionsOnPrinting(how.targets));
  return [result, outcome];
}
