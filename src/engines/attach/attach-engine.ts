// A tab that the person has open in Edge's IE mode, with the pop-ups and dialogs that it opens. There is no driver.
import { Deadline } from '../../common/deadline.ts';
import { Failure } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { Desktop } from '../../desktop/desktop.ts';
import type { HtmlWindow } from '../../desktop/html-protocol.ts';
import { type Engine, EngineFailure, type HelperReach } from '../engine.ts';
import { frontDialog, handleOf, MshtmlPage } from './mshtml-page.ts';
import { PageLink, unlessEngineFails } from './page-link.ts';
import { openedBy } from './scripts.ts';

export class AttachEngine extends MshtmlPage implements Engine {
  readonly kind = 'ie';
  readonly openedUrl = false;
  readonly driverPid = null;
  readonly registryId = null;
  readonly logFeed = null;
  readonly reach: HelperReach;
  private dialogs: HtmlWindow[] = [];
  private readonly undecided = new Map<string, Deadline>();
  /** Why the last window went. It is worked out once, from the desktop as it was then. */
  private loss: EngineFailure | null = null;

  private constructor(
    desktop: Desktop,
    private readonly tabs: Map<string, HtmlWindow>,
    private readonly first: HtmlWindow,
    /** The person's other tabs. */
    private readonly others: Set<string>,
  ) {
    const browser = (): HtmlWindow[] => [...tabs.values()];
    super(desktop, new PageLink(desktop, browser), first);
    this.reach = { attached: true, browser, isDriverless: () => true, blocker: () => this.blocker() };
  }

  static async attach(desktop: Desktop, tab: HtmlWindow): Promise<AttachEngine> {
    const others = new Set((await desktop.pages.list(null)).map(handleOf));
    return new AttachEngine(desktop, new Map([[handleOf(tab), tab]]), tab, others);
  }

  async windows(deadline: Deadline): Promise<string[]> {
    if (this.loss) throw this.loss;
    const successor = deadline.within(TIMES.successorWindow);
    let all: HtmlWindow[] = [];
    let gone: HtmlWindow[] = [];
    const isSettled = async (): Promise<true | undefined> => {
      all = await this.desktop.pages.list(null);
      await this.adoptPopUps(all, deadline);
      gone = [...this.tabs.values()].filter(
        (tab) => !all.some(({ handle, pid }) => handle === tab.handle && pid === tab.pid),
      );
      // A login window may close before the window that it opened has a page.
      return (
        gone.length === 0 || successor.passed || !all.some((tab) => this.undecided.has(handleOf(tab))) || undefined
      );
    };
    await successor.until(isSettled, { every: TIMES.windowPoll });
    for (const tab of gone) this.tabs.delete(handleOf(tab));
    if (this.tabs.size === 0) throw (this.loss = this.lossOf(all, gone));

    const own = all.some(({ isDialog }) => isDialog) ? await this.desktop.pages.list(this.reach.browser()) : [];
    this.dialogs = own.filter(({ isDialog }) => isDialog);
    return [...this.tabs.keys(), ...this.dialogs.map(handleOf)];
  }

  newWindow(): Promise<string> {
    return Promise.reject(new EngineFailure('unsupported', { is: 'attachedOpensNoWindow' }, false));
  }

  async switchWindow(handle: string): Promise<void> {
    const window = this.tabs.get(handle) ?? this.dialogs.find((dialog) => handleOf(dialog) === handle);
    if (!window) throw this.loss ?? new EngineFailure('window', { is: 'windowClosed' }, false);
    this.show(window);
  }

  override async closeWindow(deadline: Deadline): Promise<void> {
    if (this.window.handle !== this.first.handle) return super.closeWindow(deadline);
    throw new Failure('POLICY', { is: 'attachedTabIsPersons' });
  }

  /** The helper holds nothing of the tab, so there is nothing to undo. */
  async quit(): Promise<void> {}

  private async blocker(): Promise<string | null> {
    const own = await this.desktop.pages.list(this.reach.browser());
    return own.find(({ handle }) => handle === this.window.handle)?.enabled === false ? frontDialog(own) : null;
  }

  /** The person may open tabs of their own meanwhile, so a new one is asked who opened it. */
  private async adoptPopUps(all: HtmlWindow[], deadline: Deadline): Promise<void> {
    for (const tab of all.filter(({ isDialog }) => !isDialog)) {
      const id = handleOf(tab);
      if (this.tabs.has(id) || this.others.has(id)) continue;
      const decideBy = this.undecided.get(id) ?? new Deadline(TIMES.undecidedTab);
      const ours = await this.isOurs(tab, deadline);
      this.undecided.delete(id);
      if (ours) this.tabs.set(id, tab);
      else if (ours === false || decideBy.passed) this.others.add(id);
      else this.undecided.set(id, decideBy);
    }
  }

  /** Whether one of our windows opened the tab. Null if the opener has no mark, since a page that has just loaded has none. */
  private async isOurs(tab: HtmlWindow, deadline: Deadline): Promise<boolean | null> {
    const { link } = this;
    const script = openedBy(link.owner);
    const asking = link.peek<{ ours: boolean | 'hidden' | null }>(tab, script, deadline.within(TIMES.askingOpener));
    const { ours } = (await unlessEngineFails(asking)) ?? { ours: null };
    if (ours !== 'hidden') return ours;
    // With no tab of the person's beside ours, nothing else can have opened it.
    if ([...this.others].every((id) => id === handleOf(this.first))) return true;
    return (await unlessEngineFails(link.hasBeenInOpenerOf(tab, deadline.within(TIMES.askingOpener)))) || null;
  }

  private lossOf(all: HtmlWindow[], last: HtmlWindow[]): EngineFailure {
    const { top, pid } = last.at(-1) ?? this.first;
    const hasMoved = all.some((tab) => tab.top === top && tab.pid !== pid);
    return new EngineFailure('dead', { is: hasMoved ? 'attachedTabChangedProcess' : 'attachedTabClosed' }, false);
  }
}
