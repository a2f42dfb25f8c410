import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Deadline } from '../../../src/common/deadline.ts';
import type { Capabilities } from './capabilities.ts';
import { Chrome } from './chrome.ts';
import { DriverError, isError, staleElement } from './errors.ts';
import type { Habits } from './page/source.ts';
import { ELEMENT, Scripts } from './scripts.ts';

/** Chromium does not give out the page's own message. */
const LEAVE_PAGE_TEXT = 'Are you sure you want to leave this page?';

/** The driver cuts its time limits down to whole seconds. */
export const wholeSeconds = (ms: number) => Math.floor(ms / 1000) * 1000;

export interface Host {
  violate(text: string): void;
  /** Waits for `release()` or the end of the session. */
  hold(): Promise<void>;
}

/** Where the driver is, in chromedriver's ids. */
interface Focus {
  window: string;
  frames: unknown[];
}

export interface Target {
  /** chromedriver's id. */
  id: string;
  mode: number;
  tag: string;
  type: string;
  inView: boolean;
}

/** The state of one WebDriver session: its browser, focus, handles and dialogs. */
export class Session {
  readonly id = randomUUID();
  readonly chrome: Chrome;
  readonly scripts: Scripts;
  focus: Focus = { window: '', frames: [] };
  hasCookieHook = false;
  findsWindows = true;
  lastClick = -Infinity;
  private promptHidden = new Deadline(0);
  private readonly guids = new Map<string, string>();

  constructor(
    readonly capabilities: Capabilities,
    readonly host: Host,
    mode: number,
    readonly habits: Habits,
  ) {
    this.chrome = new Chrome(habits);
    this.scripts = new Scripts(this.chrome, mode, habits);
  }

  async open(url: string): Promise<void> {
    await this.chrome.start();
    this.focus.window = await this.chrome.get('/window');
    this.guid(this.focus.window);
    await this.scripts.prepare(this.focus.window);
    await this.setTimeouts({});
    await this.chrome.post('/url', { url });
    await this.waitForLoad();
  }

  async setTimeouts(given: object): Promise<null> {
    const { script, implicit } = Object.assign(this.capabilities.timeouts, given);
    return this.chrome.post('/timeouts', { implicit, script: script && wholeSeconds(script) });
  }

  guid(window: string): string {
    if (!this.guids.has(window)) this.guids.set(window, randomUUID());
    return this.guids.get(window)!;
  }

  /** Real handles come in no order. Newest first fails at once a client that takes the last for the newest. */
  handles(windows: string[]): string[] {
    const open = windows.map((window) => (this.findsWindows ? this.guid(window) : this.guids.get(window)));
    return [...this.guids.values()].filter((guid) => open.includes(guid)).reverse();
  }

  async switchWindow(handle: string): Promise<null> {
    const window = [...this.guids].find(([, guid]) => guid === handle)?.[0];
    if (!window) throw new DriverError('no such window', 'No window found');
    await this.moveTo({ window, frames: [] });
    return null;
  }

  async moveTo({ window, frames }: Focus): Promise<void> {
    await this.chrome.post('/window', { handle: window });
    this.focus = { window, frames: [] };
    for (const id of frames) await this.enter(id);
  }

  async enter(id: unknown): Promise<null> {
    await this.chrome.post('/frame', { id });
    this.focus = { ...this.focus, frames: id === null ? [] : [...this.focus.frames, id] };
    return null;
  }

  /** Finds an element by its GUID. It must be attached, and in the current frame. */
  async target(guid: string): Promise<Target> {
    const found = await this.scripts.own(`return __standIn.target(${JSON.stringify(guid)})`);
    if (!found) throw staleElement();
    return { ...found, id: found.node[ELEMENT] };
  }

  /** Waits as the page-load strategy says. Any dialog ends the wait. */
  async waitForLoad(): Promise<void> {
    const { pageLoadStrategy, timeouts } = this.capabilities;
    if (pageLoadStrategy === 'none') return;
    const limit = wholeSeconds(timeouts.pageLoad!);
    const deadline = Date.now() + limit;
    // chromedriver holds a script back while a navigation is pending, so the deadline has to be raced.
    const expiry = sleep(Math.min(limit, 2 ** 31 - 1), false, { ref: false });
    do {
      const loaded = this.scripts
        .own(`return __standIn.loaded(${pageLoadStrategy === 'eager'})`)
        .catch((error) => isError(error, 'unexpected alert open') || isError(error, 'no such window'));
      if ((await Promise.race([loaded, expiry])) !== false) return;
      await sleep(10);
    } while (Date.now() < deadline);
    throw new DriverError('timeout', 'Timed out waiting for page to load.');
  }

  async dialog(): Promise<{ text: string; leavePage: boolean }> {
    const text = await this.chrome.get('/alert/text');
    // chromedriver answers null if the window closes under the question.
    if (text === null) throw new DriverError('no such alert', 'No alert is active');
    const leavePage = this.chrome.askedBeforeLeaving;
    return { text: leavePage ? LEAVE_PAGE_TEXT : text, leavePage };
  }

  /** Waits for a leave-page prompt, and then denies it for a while. */
  async hidePrompt(ms: number): Promise<void> {
    const isOpen = async () => (await this.dialog()).leavePage || undefined;
    if (!(await new Deadline(20_000).until(isOpen, { every: 20, tolerate: () => true })))
      this.host.violate('the command led to no leave-page prompt');
    this.promptHidden = new Deadline(ms);
  }

  async dialogText(): Promise<string> {
    if (this.promptHidden.passed) return (await this.dialog()).text;
    throw new DriverError('no such alert', 'No alert is active');
  }

  /** Runs an ordinary command, first dealing with an open dialog as the driver does. */
  async pastDialogs<T>(name: string, command: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        await this.scripts.prepare(this.focus.window);
        return await command();
      } catch (error) {
        if (!isError(error, 'unexpected alert open')) throw error;
      }
      const { text, leavePage } = await this.dialog();
      const behaviour = leavePage ? 'accept' : this.capabilities.unhandledPromptBehavior;
      if (leavePage) this.host.violate(`leave-page prompt silently accepted by ${name}`);
      if (behaviour !== 'ignore') await this.chrome.post(`/alert/${behaviour.split(' ')[0]}`);
      if (behaviour === 'ignore' || behaviour.endsWith('notify')) {
        throw new DriverError('unexpected alert open', `Modal dialog present with text: ${text}`, { text });
      }
    }
  }
}
