// Wraps an action: notes the page before it, waits for the page after it, and reports the difference.
import { captureAround, type CaptureOptions } from '../browser/capture/capture.ts';
import { type Baseline, baselineOf, baselineOfView } from '../browser/capture/page-status.ts';
import type { Looks } from '../browser/capture/settle.ts';
import { hasForeignFrame } from '../browser/capture/views.ts';
import { retryWhileNavigating } from '../browser/page-agent-client.ts';
import type { Aftermath, Delivery, Receipt, Tab, Target, View } from '../browser/tab.ts';
import type { Deadline } from '../common/deadline.ts';
import { causeOf, Failure, hasCode } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { DialogOpen, failedAs } from '../engines/engine.ts';
import { listChanges } from '../reading/changes/change-list.ts';
import { listChangesHolding, type NarrowedList } from '../reading/changes/narrowing.ts';
import { isToggle } from '../reading/controls/fields.ts';
import { hasBareMask } from '../reading/layers.ts';
import { keyOf } from '../reading/tree.ts';
import { barrierSince } from './barriers.ts';
import { cautionsOnCodes, cautionsOnPrinting } from './cautions.ts';
import type { ActionResult } from './result.ts';
import { concludeScript } from './scripts.ts';
import { endSideEffects, watchSideEffects } from './side-effects.ts';

export interface ActOptions {
  targets: Target[];
  /** Typing and hovering keep the focus where it is, and seldom lead anywhere. */
  gentle?: boolean;
  /** It takes several inputs. A failure after one has arrived is reported along with what that one changed. */
  inSteps?: boolean;
  /** Asked afterwards: whether the page has shown that the input set nothing off. */
  isStill?(): boolean;
  /** The values that were put into the targets are left out of the changes. */
  filled?: boolean;
  /** Only the changed lines that hold one of these texts are wanted. */
  show?: string[];
}

/** What an action's sending part gives back. Its other facts join the result as they are. */
export type Sending<Facts> = () => Promise<Facts & { receipt?: Receipt }>;

const CHANGES_BUDGET = 7000;

/** Reuses a capture of a moment ago, unless the page has cross-origin frames, which only a status enters. */
function recentBaseline(tab: Tab, maxAge: number): Baseline | null {
  const view = tab.lastView();
  const isRecent = !!view && performance.now() - view.at < maxAge;
  return isRecent && !hasForeignFrame(view) ? baselineOfView(view) : null;
}

export async function currentBaseline(tab: Tab): Promise<Baseline> {
  const { deadline } = tab.call;
  return baselineOf(await retryWhileNavigating(deadline, () => tab.status(deadline)));
}

function timeToLook({ call, browser: { engine } }: Tab): Deadline {
  const hasIeDriver = engine.kind === 'ie' && !engine.reach?.attached;
  return call.deadline.within(TIMES.lookAfterAction + (hasIeDriver ? TIMES.driverWindowSearch : 0));
}

function captureOf(targets: Target[]): CaptureOptions {
  return captureAround(targets.map(({ element }) => element));
}

async function reportChanges(
  tab: Tab,
  { targets, gentle, filled, show }: ActOptions,
  taken?: View,
): Promise<NarrowedList> {
  const { call } = tab;
  const options = {
    ...captureOf(targets),
    taken,
    deferredRows: targets.length > 0,
    otherWindows: !gentle,
    filled: new Set(filled ? targets.map(({ element }) => keyOf(element)) : []),
  };
  const { view, changes } = await tab.changes(options, timeToLook(tab));
  if (view.blockedOrigin) call.notify({ is: 'actionLeftOrigins', origin: view.blockedOrigin });
  const opened = changes.filter(({ event }) => event === 'opened').map(({ handle }) => handle);
  if (opened.length > 0 && !opened.includes(view.window))
    call.notify({ is: 'windowStaysCurrent', current: view.window, opened });
  if (filled) call.notify(...cautionsOnCodes(targets, view.top));
  await concludeScript(tab);
  await tab.noteProblems();
  return show
    ? listChangesHolding(show, changes, CHANGES_BUDGET, tab.call.hints)
    : listChanges(changes, CHANGES_BUDGET, tab.call.hints);
}

/** Many dialogs come only once their mask has faded in. Gives the view if it needed no wait. */
async function unlessMaskIsNew(tab: Tab, view: View, targets: Target[], deadline: Deadline): Promise<View | undefined> {
  const earlier = tab.lastView(view.window);
  if (!hasBareMask(view.top) || !earlier || hasBareMask(earlier.top)) return view;
  const isFilled = async (): Promise<true | undefined> =>
    !hasBareMask((await tab.capture(captureOf(targets), deadline)).top) || undefined;
  await deadline.within(TIMES.widgetStep).until(isFilled, { every: TIMES.widgetPoll });
  await tab.settle(baselineOfView(view), 0, deadline);
}

/** Waits for the page after an input. The input has been sent, so only a lost browser is a failure here. */
export async function resultAfter(
  tab: Tab,
  before: Baseline,
  options: ActOptions,
  { status: first, brought, sentAt: since }: Aftermath = {},
): Promise<ActionResult> {
  const { call, settings } = tab;
  const result: ActionResult = {
    targets: options.targets,
    sent: call.sent,
    mode: null,
    witnessed: false,
    verified: false,
    dialog: null,
    loading: false,
    touched: false,
    unreadable: null,
    corrected: false,
    changes: [],
    lines: [],
    lostValues: [],
  };
  const deadline = timeToLook(tab);
  try {
    result.corrected = await tab.confirmPendingInput();
    const reaction = options.isStill?.() ? TIMES.stillReaction : options.gentle ? TIMES.gentleReaction : TIMES.reaction;
    const last: Looks['last'] = (onStatus) => tab.capture({ ...captureOf(options.targets), onStatus }, timeToLook(tab));
    const kept = first && brought && (() => tab.capture({ ...captureOf(options.targets), brought }, timeToLook(tab)));
    const isOwnEffect =
      options.filled || (options.targets.length > 0 && options.targets.every(({ element }) => isToggle(element)));
    const looks = settings.reportsChanges ? { first, since, isOwnEffect, kept, last } : { first };
    const { page, view } = await tab
      .settleWith(looks, before, reaction, deadline)
      .then(async ({ page, view }) => ({
        page,
        view: view && (await unlessMaskIsNew(tab, view, options.targets, deadline)),
      }))
      .catch((error: unknown) => {
        if (failedAs(error, 'window')) return { page: 'touched', view: undefined };
        throw error;
      });
    result.loading = page === 'loading';
    result.touched = page === 'touched';
    if (!options.gentle) await endSideEffects(tab, options.targets);
    return settings.reportsChanges ? { ...result, ...(await reportChanges(tab, options, view)) } : result;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error instanceof DialogOpen) return { ...result, dialog: error.dialog };
    // A request that the input began may have died with the browser.
    if (failedAs(error, 'dead') && settings.reportsChanges)
      throw new Failure('OUTCOME_UNKNOWN', { is: 'browserDiedAfterInput', cause: causeOf(error) }, 'yes');
    return failedAs(error, 'timeout', 'unanswered')
      ? { ...result, loading: true }
      : { ...result, unreadable: causeOf(error) };
  }
}

/** For an action that ends in a failure: what it changed is reported along with that. */
export function reportWithFailure({ call }: Tab, result: ActionResult): void {
  call.replaceLate(result);
}

/** Runs `send` between a baseline and the wait for the page. It never runs it twice. */
export async function act<Facts extends object>(
  tab: Tab,
  options: ActOptions,
  send: Sending<Facts>,
): Promise<ActionResult & Omit<Facts, 'receipt'>> {
  const { browser, call } = tab;
  const maxAge = options.gentle || call.hasBorrowedView ? TIMES.recentView : TIMES.recentBaseline;
  const before = recentBaseline(tab, maxAge) ?? (await currentBaseline(tab));
  await browser.windows.requireUnblocked(call.deadline);
  if (!options.gentle) await watchSideEffects(tab, options.targets);
  browser.refs.expire();
  const began = performance.now();
  const finish = async (receipt?: Receipt): Promise<ActionResult> => {
    const result = await resultAfter(tab, before, options, receipt);
    const barrier = barrierSince(tab, began, tab.lastView()?.top.url);
    if (barrier) call.notify(barrier);
    const mayPrint = !options.gentle && !browser.engine.takePrints;
    const hasPageStayed = result.changes.every(({ kind }) => kind.startsWith('window_'));
    if (mayPrint && hasPageStayed) call.notify(...cautionsOnPrinting(options.targets));
    return result;
  };
  const { receipt, ...facts } = await send().catch(async (error: unknown) => {
    const isPartDone = options.inSteps && call.sent === 'yes' && error instanceof Failure && error.code !== 'CANCELLED';
    // The page has reacted, and what it did is the best explanation.
    const hasReacted = hasCode(error, 'VALUE_MISMATCH', 'NOT_INTERACTABLE') && error.sent === 'yes';
    if (isPartDone || hasReacted) reportWithFailure(tab, await finish());
    throw error;
  });
  const result = await finish(receipt);
  return { ...result, ...(receipt && { mode: receipt.mode, witnessed: receipt.witnessed }), ...facts };
}

/** An action that is one input to one target. */
export function actOn(
  tab: Tab,
  target: Target,
  delivery: Delivery,
  options: Partial<ActOptions> = {},
): Promise<ActionResult> {
  const send = async (): Promise<{ receipt: Receipt }> => ({
    receipt: await tab.deliver(target, { ...delivery, isLast: true }),
  });
  return act(tab, { targets: [target], ...options }, send);
}
