// The browser as a replay uses it: it finds a step's window and targets, reads what the windows say, and runs actions.
import { findDialog } from '../../actions/dialogs.ts';
import { attach, close } from '../../actions/lifecycle.ts';
import { screenshot } from '../../actions/reading/pictures.ts';
import { type CallResult, runCall, type Work } from '../../actions/run-call.ts';
import { closeWindow, switchWindow } from '../../actions/windows.ts';
import { Call } from '../../browser/call.ts';
import { baselineOfView } from '../../browser/capture/page-status.ts';
import type { Session } from '../../browser/session.ts';
import type { Locator, Tab, View } from '../../browser/tab.ts';
import { Deadline } from '../../common/deadline.ts';
import { Failure, hasCode, type Outcome } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { Dialog } from '../../engines/engine.ts';
import { WORDS } from '../../language/index.ts';
import type { Client } from '../../policy/files.ts';
import { outsideOrigins } from '../../policy/origins.ts';
import type { PageElement } from '../../reading/tree.ts';
import { type PageState, stateOf } from '../recognising/page-state.ts';
import { pageTextOf } from '../recognising/page-text.ts';
import { atPlace, isPopup, matchesIn } from '../recognising/targets.ts';
import {
  describeTarget,
  entersData,
  parametersIn,
  type Popup,
  type Step,
  type StepTarget,
  textsOfTarget,
} from '../steps.ts';
import { type Cells, filledIn } from '../templates.ts';
import { GivenTab } from './given-tab.ts';
import { type StepResult, workFor } from './step-actions.ts';

/** Who runs a replay. */
export interface Host {
  session: Session;
  /** With no browser, the run takes the person's own tab, and starts none. */
  attaches?: boolean;
  client: Client;
  /** Stops a row that has not reached its save. */
  stop: AbortSignal;
  /** Stops any row. */
  abort: AbortSignal;
  /** What the run log calls an action. */
  logName(action: string): string;
  logCause(failure: Failure): string;
  /** For the person who reads the results. */
  word(outcome: Outcome): string;
  /** Told of each action when it has ended. */
  onAction?(ended: CallResult<unknown>): void;
}

interface Match {
  view: View;
  element: PageElement;
}

interface Search {
  views: View[];
  /** For each target, all that fits it. */
  found: Match[][];
  whole: boolean;
}

const MAX_DIALOGS = 5;

function matchesAmong(views: View[], target: StepTarget, cells: Cells): Match[] {
  const all = views.flatMap((view) => matchesIn(view.top, target, cells).map((element) => ({ view, element })));
  return atPlace(all, target);
}

function notJustOne(target: StepTarget, cells: Cells, count: number): Failure {
  return new Failure('STALE_REF', { is: 'targetNotUnique', target: filledIn(describeTarget(target), cells), count });
}

/** A driver that does not tell a dialog's kind leaves only its words to go by. */
function asksToStay(dialog: Dialog | null | undefined): boolean {
  return dialog?.kind === 'leave-page' || (dialog?.kind === null && WORDS.leavePage.test(dialog.text));
}

export class FlowPages {
  readonly session: Session;
  /** The row has reached its save, and is seen through even if the run is told to stop. */
  private isCommitted = false;
  private hasEntered = false;
  /** The options that the last action found in its lists. */
  offered: Call['offered'] = [];
  /** Set if the run is in the person's own browser. */
  private readonly given: GivenTab | null;

  constructor(private readonly host: Host) {
    this.session = host.session;
    this.given = host.attaches || this.session.browser?.engine.reach?.attached ? new GivenTab(this.session) : null;
  }

  get isAttached(): boolean {
    return !!this.given;
  }

  /** Ends every wait. */
  get signal(): AbortSignal {
    return this.isCommitted ? this.host.abort : this.host.stop;
  }

  get patienceMs(): number {
    return Math.min(TIMES.flowTarget, this.session.settings.timeoutMs);
  }

  get windows(): string[] {
    return this.session.browser?.windows.byAge ?? [];
  }

  commit(isCommitted: boolean): void {
    this.isCommitted = isCommitted;
  }

  private async run<Result>(work: Work<Result>): Promise<Result> {
    const { client, abort, logName, logCause, word, onAction } = this.host;
    const ended = await runCall(
      this.session,
      { ...work, name: logName(work.name) },
      {
        client,
        signal: abort,
        answer: (result) => result,
        textOf: ({ failure }) => (failure ? word(failure.outcome) : ''),
        logCause,
        listeners: onAction && [onAction],
      },
    );
    this.offered = ended.call.offered;
    if (ended.failure) throw ended.failure;
    return ended.result;
  }

  /** For what a replay does besides the flow's steps. */
  private browse<Result>(name: string, run: (call: Call) => Promise<Result>): Promise<Result> {
    return this.run({ name, args: {}, effect: 'browse', run });
  }

  async attach(starts: string[]): Promise<void> {
    const run = (call: Call): Promise<unknown> => attach(this.session, call, { starts });
    await this.run({ name: 'attach', args: {}, effect: 'browse', engine: 'ie', run });
  }

  async perform(step: Step, targets?: Locator[]): Promise<StepResult> {
    if (this.given && !this.given.allows(step)) return {};
    this.hasEntered ||= entersData(step);
    return this.run(workFor(this.session, step, targets));
  }

  dialog(): Promise<Dialog | undefined> {
    return this.browse('alert', (call) => findDialog(this.session.tab(call)));
  }

  async closeBrowser(): Promise<void> {
    await this.browse('close', () => close(this.session));
  }

  private looking<T>(work: (tab: Tab) => Promise<T>): Promise<T> {
    const { session, client } = this.host;
    return session.withDesktop(undefined, () =>
      work(session.tab(new Call(new Deadline(session.settings.timeoutMs), client))),
    );
  }

  async picture(): Promise<Buffer | undefined> {
    try {
      const picture = await this.looking((tab) => screenshot(tab));
      return 'png' in picture ? Buffer.from(picture.png, 'base64') : undefined;
    } catch (error) {
      if (error instanceof Failure) return undefined;
      throw error;
    }
  }

  /** The last action's own capture, if that has only just ended. */
  private recentView(window?: string): View | undefined {
    const last = this.session.browser?.lastView(window);
    return last && performance.now() - last.at < TIMES.recentView ? last : undefined;
  }

  private async view(window: string, whole: boolean): Promise<View> {
    const last = this.recentView(window);
    if (last && !(whole && last.hasDeferredRows)) return last;
    return this.looking((tab) => tab.capture({ deferRows: !whole, pins: [] }, tab.limit, window));
  }

  private async refresh(): Promise<string[]> {
    // An action lists the windows along with its capture.
    if (!this.recentView()) await this.looking((tab) => tab.browser.windows.refresh(tab.limit));
    this.given?.follow(this.windows);
    return this.windows;
  }

  /** Asks until there is an answer. A page that is between two documents has none yet. */
  until<T>(milliseconds: number, probe: () => Promise<T | undefined>): Promise<T | undefined> {
    return new Deadline(milliseconds, this.signal).until(probe, {
      every: TIMES.flowPoll,
      tolerate: (error) => hasCode(error, 'WINDOW_CLOSED', 'DRIVER_ERROR'),
    });
  }

  /** Without those that close meanwhile. */
  private async views(windows: string[], whole: boolean): Promise<View[]> {
    const views: View[] = [];
    for (const window of windows) {
      try {
        views.push(await this.view(window, whole));
      } catch (error) {
        if (!hasCode(error, 'WINDOW_CLOSED')) throw error;
      }
    }
    return views;
  }

  async viewsOf(popup: Popup | undefined, cells: Cells, whole = false): Promise<View[]> {
    const [main = '', ...others] = await this.refresh();
    const views = await this.views(popup ? others : [main], whole);
    return popup ? views.filter(({ top }) => isPopup(top, popup, cells)) : views;
  }

  /** Every window, with all its rows. */
  async allViews(): Promise<View[]> {
    return this.views(await this.refresh(), true);
  }

  /** All that the windows say. */
  async text(): Promise<string> {
    return (await this.allViews()).map(({ top }) => pageTextOf(top)).join('\n');
  }

  /** All that the windows show. */
  async state(): Promise<PageState> {
    return this.stateOf(await this.allViews());
  }

  /** What the actions since that time saw. A message may be gone a moment later. */
  lastState(since = 0): PageState {
    return this.stateOf([...(this.session.browser?.lastViews().values() ?? [])].filter(({ at }) => at > since));
  }

  /** A flow's texts have each secret's name in the place of its value. */
  stateOf(views: View[]): PageState {
    const { browser, secrets } = this.session;
    const state = stateOf(views, [], browser?.downloads.all);
    const lines = state.lines.map((line) => ({ ...line, text: secrets.maskNamed(line.text) }));
    return { ...state, lines, requests: browser?.engine.requests?.latest() };
  }

  /** The targets are of one window. */
  private async search(targets: StepTarget[], cells: Cells): Promise<Search> {
    const look = async (whole: boolean): Promise<Search> => {
      const views = await this.viewsOf(targets[0]?.window, cells, whole);
      return { views, whole, found: targets.map((target) => matchesAmong(views, target, cells)) };
    };
    // The record, or a second one like it, may lie among the deferred rows of a long table.
    const first = await look(targets.some((target) => target.row ?? parametersIn(textsOfTarget(target)).length > 0));
    const isMissing = first.found.some(({ length }) => length === 0);
    return isMissing && first.views.some(({ hasDeferredRows }) => hasDeferredRows) ? look(true) : first;
  }

  /** The first element that fits. */
  async find(target: StepTarget, cells: Cells): Promise<PageElement | undefined> {
    return (await this.search([target], cells)).found[0]?.[0]?.element;
  }

  /** Waits until exactly one element fits each target. The action finds each again, in its own capture. */
  async locate(targets: StepTarget[], cells: Cells): Promise<{ locators: Locator[]; view: View }> {
    let fault = new Failure('TIMEOUT', { is: 'flowPageUnread' });
    let doubled: Deadline | undefined;
    const search = await this.until(this.patienceMs, async () => {
      const { views, found, whole } = await this.search(targets, cells);
      const at = found.findIndex(({ length }) => length !== 1);
      const [target, count] = [targets[at], found[at]?.length ?? 0];
      if (!target) return { view: (found[0]?.[0] as Match).view, whole };
      const blocked = views.find((view) => view.blockedOrigin)?.blockedOrigin;
      fault = blocked
        ? outsideOrigins(this.session.settings.allowedOrigins, blocked)
        : notJustOne(target, cells, count);
      if (count > 1 && (doubled ??= new Deadline(TIMES.ambiguousTarget)).passed) throw fault;
      return undefined;
    });
    if (!search) throw fault;
    const locators = targets.map((target) => ({
      window: search.view.window,
      whole: search.whole,
      find(view: View): PageElement {
        const [match, ...others] = matchesAmong([view], target, cells);
        if (match && others.length === 0) return match.element;
        throw notJustOne(target, cells, match ? others.length + 1 : 0);
      },
    }));
    return { locators, view: search.view };
  }

  /** Makes the window of a step that has no target the current one. */
  async enter(popup: Popup | undefined, cells: Cells): Promise<void> {
    const handle = await this.until(this.patienceMs, async () => {
      if (!popup) return (await this.refresh())[0];
      const views = await this.viewsOf(popup, cells);
      return views.length === 1 ? views[0]?.window : undefined;
    });
    if (!handle)
      throw new Failure('WINDOW_CLOSED', { is: 'popupNotUnique', title: filledIn(popup?.title ?? '', cells) });
    if (handle !== this.session.requireBrowser().windows.current)
      await this.browse('switch_window', (call) => switchWindow(this.session.tab(call), handle));
  }

  /** Waits for what was asked for since that view. False if it is still on its way at the end. */
  async arrived(since: View | undefined): Promise<boolean> {
    const isThere = await this.until(this.session.settings.timeoutMs, async () => {
      const isOpen = (await this.refresh()).includes(since?.window ?? '');
      if (!since || !isOpen) return true;
      const state = await this.looking((tab) => tab.settle(baselineOfView(since), 0, tab.limit, since.window));
      return state !== 'loading' || undefined;
    });
    return !!isThere;
  }

  /** Leaves no dialog open, and agrees to nothing. */
  async dismissDialogs(): Promise<void> {
    // Asked first, so that the log has no error for a page that has none.
    if (!(await this.dialog())) return;
    try {
      for (let count = 0; count < MAX_DIALOGS; count++)
        if (!(await this.perform({ do: 'alert', action: 'dismiss', dialog: '' })).dialog) return;
    } catch (error) {
      if (!hasCode(error, 'NO_DIALOG')) throw error;
    }
  }

  private acceptDialog(): Promise<StepResult> {
    return this.perform({ do: 'alert', action: 'accept', dialog: '' });
  }

  /**
   * Loads an address in the main window. One with a fragment would only move within the page that is there.
   * True if the page was then read, and so had no dialog open.
   */
  async load(url: string): Promise<boolean> {
    await this.enter(undefined, {});
    let result: StepResult = {};
    for (const address of new Set([url.replace(/#.*/s, ''), url])) {
      result = await this.perform({ do: 'navigate', url: address });
      if (!asksToStay(result.dialog)) continue;
      // What is unsaved in the person's own tab is theirs, until a flow has entered something there.
      if (this.isAttached && !this.hasEntered) {
        await this.dismissDialogs();
        throw new Failure('POLICY', { is: 'unsavedInTab' });
      }
      await this.acceptDialog();
    }
    return !result.dialog && !result.timedOut;
  }

  async closeWindowsBut(kept: string[]): Promise<void> {
    const open = await this.refresh();
    // The application may have replaced its main window.
    const others = open.filter(
      (handle, index) => index > 0 && !kept.includes(handle) && (this.given?.isFlows(handle) ?? true),
    );
    for (const handle of others.reverse()) {
      try {
        let closing: StepResult = await this.browse('close_window', (call) => closeWindow(this.session, call, handle));
        if (asksToStay(closing.dialog) && !this.isAttached) closing = await this.acceptDialog();
        if (closing.dialog) await this.dismissDialogs();
      } catch (error) {
        if (!hasCode(error, 'INVALID_ARGUMENT', 'WINDOW_CLOSED')) throw error;
      }
    }
  }
}
