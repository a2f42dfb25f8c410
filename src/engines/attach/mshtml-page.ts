// The part of the Engine port that concerns one window, over the helper: an attached tab, or any HTML dialog.
import type { Deadline } from '../../common/deadline.ts';
import { Failure, type Outcome } from '../../common/errors.ts';
import type { Desktop } from '../../desktop/desktop.ts';
import { type Area, type HtmlWindow, POINT, TYPE } from '../../desktop/html-protocol.ts';
import {
  type Dialog,
  type ElementHandle,
  EngineFailure,
  type PointerGesture,
  type PointerOptions,
  type Rectangle,
} from '../engine.ts';
import { keystrokesOf } from './keys.ts';
import type { PageLink, Place } from './page-link.ts';
import { asPng } from './png.ts';
import { type Box, CONTENT_ORIGIN, FIRST_BOX, FOCUS, OWN_CLOSE, SCALE, WHOLE_BOX } from './scripts.ts';
import { later, onElement } from './scripts.ts';

export function handleOf({ isDialog, handle }: HtmlWindow): string {
  return `${isDialog ? 'dialog' : 'tab'}-${handle.toString(16)}`;
}

/** The dialog that has to be dealt with before a disabled window takes input. */
export function frontDialog(windows: HtmlWindow[]): string | null {
  const front = windows.find(({ isDialog, enabled }) => isDialog && enabled);
  return front ? handleOf(front) : null;
}

function refused(outcome: Outcome): EngineFailure {
  return new EngineFailure('refused', outcome, false);
}

function noCookies(): Promise<never> {
  return Promise.reject(new EngineFailure('unsupported', { is: 'driverlessCookies' }, false));
}

/** The helper holds no reference between calls, so an element's handle is the script that finds it. */
export class MshtmlPage {
  readonly cookies = { reach: 'page', read: noCookies, write: noCookies } as const;
  private frames: string[] = [];
  /** Frames in which a script has failed. Each script finds its frames anew, so only these are tested on entering. */
  private readonly failedFrames = new Set<string>();

  constructor(
    protected readonly desktop: Desktop,
    protected readonly link: PageLink,
    protected window: HtmlWindow,
  ) {}

  script(source: string, argument: string, deadline: Deadline): Promise<string | null> {
    return this.inFrames(this.link.script(this.place, source, argument, deadline));
  }

  async element(source: string, deadline: Deadline): Promise<ElementHandle | null> {
    const body = onElement(source, `return '{"found":true}';`);
    const { found } = await this.inFrames(this.link.ask<{ found?: true }>(this.place, body, deadline));
    return found ? (source as ElementHandle) : null;
  }

  async enterFrame(frame: ElementHandle | null, deadline: Deadline): Promise<void> {
    const frames = frame ? [...this.frames, frame] : [];
    if (frame && this.failedFrames.has(frame)) {
      await this.link.ask({ ...this.place, frames }, 'return "{}";', deadline);
      this.failedFrames.delete(frame);
    }
    this.frames = frames;
  }

  async point(
    element: ElementHandle,
    gesture: PointerGesture,
    offset: { x: number; y: number } | null,
    deadline: Deadline,
    { held }: PointerOptions = {},
  ): Promise<void> {
    if (held) throw refused({ is: 'driverlessModifiers' });
    const { left, top, right, bottom } = await this.boxOf(element, FIRST_BOX, deadline);
    const x = Math.floor((left + right) / 2) + (offset?.x ?? 0);
    const y = Math.floor((top + bottom) / 2) + (offset?.y ?? 0);
    const at = await this.inWindow({ left: x, top: y, right: x, bottom: y }, deadline);
    await this.link.send(
      POINT,
      { target: this.window, x: at.x, y: at.y, gesture: gesture === 'choose' ? 'click' : gesture },
      deadline,
    );
  }

  async type(element: ElementHandle, keys: string, deadline: Deadline): Promise<void> {
    const { focused } = await this.askAbout<{ focused: boolean }>(this.place, element, FOCUS, deadline);
    if (!focused) throw refused({ is: 'driverlessNoFocus' });
    await this.press(keys, deadline);
  }

  /** It makes no pauses: only within one call does the helper stop at a dialog or a new page. */
  async press(keys: string, deadline: Deadline): Promise<void> {
    // The field that lost the focus may have opened an alert.
    await this.link.requireNoDialog();
    await this.link.send(TYPE, { target: this.window, keys: keystrokesOf(keys) }, deadline);
  }

  async stageFile(path: string): Promise<string> {
    return path;
  }

  navigate(url: string, deadline: Deadline): Promise<void> {
    return this.goTo('window.location.href=given', url, deadline);
  }

  history(direction: 'back' | 'forward', deadline: Deadline): Promise<void> {
    return this.goTo(`window.history.${direction}()`, '', deadline);
  }

  async closeWindow(deadline: Deadline): Promise<void> {
    const top = { ...this.place, frames: [] };
    if ((await this.link.ask<{ own: boolean }>(top, OWN_CLOSE, deadline)).own)
      throw refused({ is: 'windowCloseReplaced' });
    await this.link.script(top, later('window.close()'), '', deadline);
  }

  async resize(width: number, height: number): Promise<Rectangle> {
    await this.link.requireNoDialog();
    const bounds = await this.desktop.pages.resize(this.window, width, height);
    if (!bounds) throw refused({ is: 'windowNotResized' });
    return bounds;
  }

  async screenshot(element: ElementHandle | null, deadline: Deadline): Promise<string> {
    await this.link.requireNoDialog();
    const part = element && (await this.inWindow(await this.boxOf(element, WHOLE_BOX, deadline), deadline));
    const picture = await this.desktop.pages.picture(this.window, part);
    if (picture) return asPng(picture);
    throw refused({ is: 'windowNotPictured' });
  }

  dialog(): Promise<Dialog | null> {
    return this.link.dialog();
  }

  answerDialog(accept: boolean, text: string | undefined): Promise<void> {
    return this.link.answerDialog(accept, text);
  }

  protected show(window: HtmlWindow): void {
    this.window = window;
    this.frames = [];
  }

  private get place(): Place {
    return { target: this.window, frames: this.frames };
  }

  private inFrames<T>(work: Promise<T>): Promise<T> {
    const { frames } = this;
    return work.catch((error: unknown) => {
      for (const frame of frames) this.failedFrames.add(frame);
      throw error;
    });
  }

  private async goTo(statement: string, argument: string, deadline: Deadline): Promise<void> {
    if (this.window.isDialog) throw new Failure('UNSUPPORTED', { is: 'htmlDialogCannotNavigate' });
    await this.link.script({ ...this.place, frames: [] }, later(statement), argument, deadline);
  }

  private async askAbout<Value extends object>(
    place: Place,
    finder: string,
    body: string,
    deadline: Deadline,
  ): Promise<Value> {
    const value = await this.link.ask<Value>(place, onElement(finder, body), deadline);
    if (Object.keys(value).length === 0) throw new EngineFailure('moved', { is: 'driverlessElementGone' }, false);
    return value;
  }

  private async boxOf(element: ElementHandle, body: string, deadline: Deadline): Promise<Box> {
    const box = await this.askAbout<Box | { option: true } | { unseen: true }>(this.place, element, body, deadline);
    if ('option' in box) throw refused({ is: 'driverlessListEntry' });
    if ('unseen' in box) throw refused({ is: 'driverlessOutOfView' });
    return box;
  }

  /** Carries a box of the selected frame out to the pixels of the window. */
  private async inWindow({ left, top, right, bottom }: Box, deadline: Deadline): Promise<Area> {
    const { target } = this.place;
    let [x, y] = [left, top];
    for (const [level, frame] of this.frames.entries()) {
      const parent = { target, frames: this.frames.slice(0, level) };
      const origin = await this.askAbout<{ x: number; y: number }>(parent, frame, CONTENT_ORIGIN, deadline);
      [x, y] = [x + origin.x, y + origin.y];
    }
    const { scale } = await this.link.ask<{ scale: number }>({ target, frames: [] }, SCALE, deadline);
    const pixels = (length: number): number => Math.round(length * scale);
    return { x: pixels(x), y: pixels(y), width: pixels(right - left), height: pixels(bottom - top) };
  }
}
