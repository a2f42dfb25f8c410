// The browser as a replay sees it. It acts only through the tools, and looks only to give them their refs.
import { Deadline } from '../../common/deadline.ts';
import { hasCode, ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { PageElement } from '../../reading/tree.ts';
import { captureWindow, type View } from '../../browser/capture/capture.ts';
import { baselineOfView } from '../../browser/capture/page-status.ts';
import { settle } from '../../browser/capture/settle.ts';
import { outsideOrigins } from '../../policy/origins.ts';
import type { Session } from '../../browser/session.ts';
import { pageTextOf } from '../recognising/page-text.ts';
import { isPopup, matchesIn } from '../recognising/targets.ts';
import { windowsByAge } from '../recognising/windows.ts';
import type { Ending, Reply } from '../recording.ts';
import { describeTarget, parametersIn, type Popup, type Target, textsOfTarget } from '../steps.ts';
import { type Cells, filledIn } from '../templates.ts';

/** Calls a tool with all the checks and limits of an agent's call. */
export type CallTool = (name: string, args: Record<string, unknown>) => Promise<Ending>;

interface Match {
  view: View;
  element: PageElement;
}

export class Stage {
  constructor(
    readonly session: Session,
    private readonly callTool: CallTool,
    /** Ends every wait. */
    public signal: AbortSignal,
  ) {}

  get patienceMs(): number {
    return Math.min(TIMES.flowTarget, this.session.settings.timeoutMs);
  }

  get windows(): string[] {
    return this.session.browser ? windowsByAge(this.session.browser) : [];
  }

  async call(tool: string, args: Record<string, unknown> = {}): Promise<Reply & { notices: string[] }> {
    const { call, reply, error } = await this.callTool(`browser_${tool}`, args);
    if (this.session.browser) windowsByAge(this.session.browser);
    if (error) throw error;
    return { ...reply, notices: (call?.notices ?? []).flatMap((notice) => (notice.is === 'text' ? notice.text : [])) };
  }

  private looking<T>(work: (deadline: Deadline) => Promise<T>): Promise<T> {
    return this.session.withDesktop(undefined, () => work(new Deadline(this.session.settings.timeoutMs)));
  }

  /** The last action's own look will do if it has only just ended. */
  private async view(window: string, whole: boolean): Promise<View> {
    const browser = this.session.requireBrowser();
    const last = browser.reported.get(window);
    if (last && performance.now() - last.at < TIMES.recentView && !(whole && last.hasDeferredRows)) return last;
    return this.looking((deadline) => captureWindow(browser, window, { deferRows: !whole, pins: [] }, deadline));
  }

  private async refresh(): Promise<string[]> {
    await this.looking((deadline) => this.session.requireBrowser().windows.refresh(deadline));
    return this.windows;
  }

  /** Asks until there is an answer. A page that is between two documents has none yet. */
  async until<T>(milliseconds: number, probe: () => Promise<T | undefined>): Promise<T | undefined> {
    const wait = new Deadline(milliseconds, this.signal);
    for (;;) {
      const isLast = wait.passed;
      const answer = await probe().catch((error: unknown) => {
        if (!hasCode(error, 'WINDOW_CLOSED', 'DRIVER_ERROR', 'NO_DIALOG')) throw error;
        return undefined;
      });
      if (answer !== undefined || isLast) return answer;
      await wait.pause(TIMES.flowPoll);
    }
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

  /** All that the windows say. */
  async text(): Promise<string> {
    return (await this.views(await this.refresh(), true)).map(({ top }) => pageTextOf(top)).join('\n');
  }

  /** What the actions since that time saw. A message may be gone a moment later. */
  lastText(since = 0): string {
    const views = [...(this.session.browser?.reported.values() ?? [])].filter(({ at }) => at > since);
    return views.map(({ top }) => pageTextOf(top)).join('\n');
  }

  /** For each target, all that fits it. They are of one window. */
  private async matches(targets: Target[], cells: Cells): Promise<{ views: View[]; found: Match[][] }> {
    const search = async (whole: boolean): Promise<{ views: View[]; found: Match[][] }> => {
      const views = await this.viewsOf(targets[0]?.window, cells, whole);
      const found = targets.map((target) => {
        const all = views.flatMap((view) => matchesIn(view.top, target, cells).map((element) => ({ view, element })));
        const [nth = 1, count] = target.place ?? [];
        if (count === undefined || all.length > count) return all;
        return all.length === count ? all.slice(nth - 1, nth) : [];
      });
      return { views, found };
    };
    // The record, or a second one like it, may lie among the rows of a long table that a look leaves out.
    const isRecord = targets.some((target) => target.row ?? parametersIn(textsOfTarget(target)).length > 0);
    const first = await search(isRecord);
    return first.views.some(({ hasDeferredRows: folded }) => folded) && first.found.some(({ length }) => length === 0)
      ? search(true)
      : first;
  }

  async shows(target: Target, cells: Cells): Promise<boolean> {
    return !!(await this.matches([target], cells)).found[0]?.length;
  }

  /** What a field holds; undefined if it is not on the page. */
  async valueIn(target: Target, cells: Cells): Promise<string | undefined> {
    return (await this.matches([target], cells)).found[0]?.[0]?.element.details.$value;
  }

  /** A ref for each target, once exactly one element fits each. */
  async locate(targets: Target[], cells: Cells): Promise<{ refs: string[]; view: View }> {
    let fault = new ToolError('TIMEOUT', 'The page could not be read.');
    let doubled: Deadline | undefined;
    const located = await this.until(this.patienceMs, async () => {
      const { views, found } = await this.matches(targets, cells);
      const at = found.findIndex(({ length }) => length !== 1);
      const [target, count] = [targets[at], found[at]?.length ?? 0];
      if (!target) return found.flat();
      const barred = views.find((view) => view.blockedOrigin)?.blockedOrigin;
      const what = filledIn(describeTarget(target), cells);
      fault = barred
        ? outsideOrigins(this.session.settings.allowedOrigins, barred)
        : new ToolError(
            'STALE_REF',
            count
              ? `The target is ambiguous: ${count} elements fit ${what}.`
              : `The target is missing: no ${what} is on the page.`,
          );
      if (count > 1 && (doubled ??= new Deadline(TIMES.ambiguousTarget)).passed) throw fault;
      return undefined;
    });
    if (!located?.[0]) throw fault;
    return {
      refs: located.map(({ view, element }) => this.session.refs.issue(view.window, element)),
      view: located[0].view,
    };
  }

  /** Makes the window of a step that has no target the current one. */
  async enter(popup: Popup | undefined, cells: Cells): Promise<void> {
    const handle = await this.until(this.patienceMs, async () => {
      if (!popup) return (await this.refresh())[0];
      const views = await this.viewsOf(popup, cells);
      return views.length === 1 ? views[0]?.window : undefined;
    });
    if (!handle)
      throw new ToolError(
        'WINDOW_CLOSED',
        `The window ${JSON.stringify(filledIn(popup?.title ?? '', cells))} is missing, or open twice.`,
      );
    if (handle !== this.session.requireBrowser().windows.current) await this.call('switch_window', { handle });
  }

  /** Waits for what was asked for since that view. False if it is still on its way at the end. */
  async arrived(since: View | undefined): Promise<boolean> {
    const browser = this.session.requireBrowser();
    const isThere = await this.until(this.session.settings.timeoutMs, async () => {
      const isOpen = (await this.refresh()).includes(since?.window ?? '');
      if (!since || !isOpen) return true;
      const state = await this.looking((deadline) => settle(browser, since.window, baselineOfView(since), 0, deadline));
      return state !== 'loading' || undefined;
    });
    return !!isThere;
  }

  /** Leaves no dialog open, and agrees to nothing. */
  async dismissDialogs(): Promise<void> {
    for (let count = 0; count < 5; count++) {
      const isGone = await this.call('alert', { action: 'dismiss' }).then(
        ({ dialog }) => !dialog,
        (error: unknown) => (hasCode(error, 'NO_DIALOG') ? true : Promise.reject(error as Error)),
      );
      if (isGone) return;
    }
  }

  /** A page may ask before it is left. Any other question is refused. */
  async leave(tool: 'navigate' | 'close_window', args: Record<string, unknown>): Promise<Reply> {
    const reply = await this.call(tool, args);
    const { dialog } = reply;
    const asksToStay =
      dialog &&
      (dialog.kind === 'beforeunload' ||
        (dialog.kind === null && /leave|navigate away|离开|離開|移動|離れ/i.test(dialog.text)));
    return asksToStay ? this.call('alert', { action: 'accept' }) : reply;
  }

  async closeWindowsBut(kept: string[]): Promise<void> {
    const open = await this.refresh();
    // The application may have replaced its main window.
    const others = open.filter((handle, index) => index > 0 && !kept.includes(handle));
    for (const handle of others.reverse()) {
      const reply = await this.leave('close_window', { handle }).catch((error: unknown) => {
        if (hasCode(error, 'INVALID_ARGUMENT', 'WINDOW_CLOSED')) return {} as Reply;
        throw error;
      });
      if (reply.dialog) await this.dismissDialogs();
    }
  }
}
