// IEDriver with the helper beside it, which works HTML dialogs and the tabs that the driver misses, and presses chords.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import type { Desktop } from '../../desktop/desktop.ts';
import type { HtmlWindow } from '../../desktop/html-protocol.ts';
import { type ElementHandle, type Engine, EngineFailure, type HelperReach } from '../engine.ts';
import { DriverWindows } from './driver-windows.ts';
import { isChord } from './keys.ts';
import { frontDialog, MshtmlPage } from './mshtml-page.ts';
import { PageLink, unlessEngineFails } from './page-link.ts';
import { FOCUS, onElement } from './scripts.ts';

/** The members of the port that have to know of both kinds of window. */
class Router implements Pick<
  Engine,
  'reach' | 'windows' | 'switchWindow' | 'enterFrame' | 'script' | 'element' | 'type' | 'press'
> {
  readonly reach: HelperReach;
  /** Set while the helper works the selected window. */
  page: MshtmlPage | null = null;
  private readonly link: PageLink;
  private readonly known: DriverWindows;
  private selected: HtmlWindow | undefined;
  /** The driver's latest element, with the script that found it. */
  private found: { handle: ElementHandle | null; source: string } | undefined;

  constructor(
    private readonly driver: Engine,
    private readonly desktop: Desktop,
    private readonly driverPid: number,
  ) {
    const browser = (): number => driverPid;
    this.link = new PageLink(desktop, browser);
    this.known = new DriverWindows(driver, desktop, driverPid, this.link);
    this.reach = { attached: false, browser, isDriverless: () => this.page !== null, blocker: () => this.blocker() };
  }

  windows(deadline: Deadline): Promise<string[]> {
    return this.known.list(deadline);
  }

  async switchWindow(handle: string, deadline: Deadline): Promise<void> {
    const window = this.known.driverless(handle);
    if (!window) await this.known.switchTo(handle, deadline);
    this.selected = window;
    this.page = window ? new MshtmlPage(this.desktop, this.link, window) : null;
  }

  enterFrame(frame: ElementHandle | null, deadline: Deadline): Promise<void> {
    return (this.page ?? this.known).enterFrame(frame, deadline);
  }

  script(source: string, argument: string, deadline: Deadline, finder?: string): Promise<string | null> {
    if (this.page) return this.page.script(source, argument, deadline);
    return this.known.viaDriver(this.driver.script(source, argument, deadline, finder));
  }

  async element(source: string, deadline: Deadline): Promise<ElementHandle | null> {
    this.found = { handle: await (this.page ?? this.driver).element(source, deadline), source };
    return this.found.handle;
  }

  /** IEDriver posts Alt as an ordinary key, and may drop Control. Who presses a chord is settled before any of it is sent. */
  async type(element: ElementHandle, keys: string, deadline: Deadline): Promise<void> {
    const { driver, found } = this;
    const target = !this.page && isChord(keys) && found?.handle === element && (await this.reachableTab(deadline));
    if (!target) return (this.page ?? driver).type(element, keys, deadline);
    if ((await driver.script(onElement(found.source, FOCUS), '', deadline)) !== '{"focused":true}')
      throw new EngineFailure('refused', { is: 'driverlessNoFocus' }, false);
    await this.pressByHelper(target, keys, deadline);
  }

  async press(keys: string, deadline: Deadline, pauseMs?: number): Promise<void> {
    const target = !this.page && isChord(keys) && (await this.reachableTab(deadline));
    return target
      ? this.pressByHelper(target, keys, deadline)
      : (this.page ?? this.driver).press(keys, deadline, pauseMs);
  }

  private pressByHelper(tab: HtmlWindow, keys: string, deadline: Deadline): Promise<void> {
    const page = new MshtmlPage(this.desktop, this.link, tab);
    return page.press(keys, deadline).finally(() => this.driver.leavePrompts?.expect());
  }

  private async reachableTab(deadline: Deadline): Promise<HtmlWindow | undefined> {
    const target = this.known.driversTab;
    const asking = target && this.link.ask({ target, frames: [] }, 'return "{}";', deadline.within(TIMES.askingWindow));
    return asking && (await unlessEngineFails(asking)) ? target : undefined;
  }

  /** Where it is not known which tab the driver is in, any disabled one is taken for it. */
  private async blocker(): Promise<string | null> {
    if (!this.known.hasDialogs) return null;
    const all = await this.desktop.pages.list(this.driverPid);
    const current = this.selected ?? this.known.driversTab;
    const isCurrent = ({ handle, isDialog }: HtmlWindow): boolean => (current ? handle === current.handle : !isDialog);
    return all.some((window) => !window.enabled && isCurrent(window)) ? frontDialog(all) : null;
  }
}

/** The driver's engine, in which each HTML dialog and each missed tab is one more window. */
export function withHtmlDialogs(driver: Engine, desktop: Desktop, driverPid: number): Engine {
  const router = new Router(driver, desktop, driverPid);
  const { kind, openedUrl, registryId, logFeed, leavePrompts } = driver;
  const selected = (): Pick<Engine, keyof MshtmlPage> => router.page ?? driver;
  return {
    ...{ kind, openedUrl, driverPid, registryId, logFeed, leavePrompts, reach: router.reach },
    get cookies() {
      return selected().cookies;
    },
    windows: (...args) => router.windows(...args),
    switchWindow: (...args) => router.switchWindow(...args),
    enterFrame: (...args) => router.enterFrame(...args),
    script: (...args) => router.script(...args),
    element: (...args) => router.element(...args),
    point: (...args) => selected().point(...args),
    type: (...args) => router.type(...args),
    press: (...args) => router.press(...args),
    stageFile: (...args) => selected().stageFile(...args),
    navigate: (...args) => selected().navigate(...args),
    history: (...args) => selected().history(...args),
    closeWindow: (...args) => selected().closeWindow(...args),
    resize: (...args) => selected().resize(...args),
    screenshot: (...args) => selected().screenshot(...args),
    dialog: (...args) => selected().dialog(...args),
    answerDialog: (...args) => selected().answerDialog(...args),
    newWindow: (...args) => driver.newWindow(...args),
    quit: (...args) => driver.quit(...args),
  } satisfies Record<
    Exclude<keyof Engine, 'transferFeed' | 'requests' | 'takePrints' | 'holdFileChooser' | 'direct'>,
    unknown
  > &
    Engine;
}
