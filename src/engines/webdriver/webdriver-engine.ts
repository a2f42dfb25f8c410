import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Name } from 'selenium-webdriver/lib/command.js';
import { Deadline } from '../../common/deadline.ts';
import { MODIFIERS, RELEASE_MODIFIERS } from '../../common/keys.ts';
import type { EngineKind } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DRAG_PAUSE_MS, dragPath, type Point } from '../../page/protocol.ts';
import { DialogOpen, EngineFailure, failedAs } from '../engine.ts';
import type {
  CookieJar,
  Dialog,
  DirectInput,
  ElementHandle,
  Engine,
  LogFeed,
  PlainGesture,
  PointerGesture,
  PointerOptions,
  Rectangle,
} from '../engine.ts';
import type { TransferFeed } from '../transfers.ts';
import type { Anchors } from './anchors.ts';
import { driverCookies } from './cookies.ts';
import { type DialogChannel, sendVoid } from './dialogs.ts';
import { unexpectedValue } from './failures.ts';
import { LeavePromptWait } from './leave-prompts.ts';
import { type Link, UPLOAD_FILE_V3 } from './link.ts';

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';
const PNG_IN_BASE64 = 'iVBORw0KGgo';

/** The commands that a browser also takes without its driver, for a window's top page. */
export interface Shortcuts {
  reaches(window: string): boolean;
  script(window: string, source: string, argument: string): Promise<unknown>;
  point(window: string, at: Point, gesture: PlainGesture, deadline: Deadline): Promise<void>;
  type(window: string, field: string, text: string, deadline: Deadline): Promise<void>;
}

/** What differs between the two browsers. */
export interface WebDriverParts {
  kind: EngineKind;
  link: Link;
  dialogs: DialogChannel;
  /** In place of the driver's own commands. */
  cookies?: CookieJar;
  logFeed?: LogFeed;
  transferFeed?: TransferFeed;
  requests?: Engine['requests'];
  takePrints?: Engine['takePrints'];
  holdFileChooser?: Engine['holdFileChooser'];
  shortcuts?: Shortcuts;
  /** Runs before each of the driver's scripts. */
  prelude: string;
  anchors?: Anchors;
  openedUrl: boolean;
  /** IEDriver does not raise the tab that it switches to, and pictures a hidden one as black. */
  refusesBlack?: boolean;
  remote: boolean;
  driverPid: number | null;
  registryId: string | null;
  /** Releases whatever the launch started. */
  stop(): Promise<void>;
}

function press(button: number): object[] {
  return [
    { type: 'pointerDown', button },
    { type: 'pointerUp', button },
  ];
}

function drag(by: { x: number; y: number }): object[] {
  const [down = {}, up = {}] = press(0);
  const moves = dragPath(by).flatMap(({ x, y }, index, path) => [
    {
      type: 'pointerMove',
      duration: 0,
      origin: 'pointer',
      x: x - (path[index - 1]?.x ?? 0),
      y: y - (path[index - 1]?.y ?? 0),
    },
    { type: 'pause', duration: DRAG_PAUSE_MS },
  ]);
  return [down, ...moves, up];
}

/** The sources of one command, in which the keys are down for all that the mouse does. `stuck` ones first come up. */
function sourcesOf(actions: object[], held: string, stuck: string): object[] {
  const keys = (type: string, values: string): object[] => [...values].map((value) => ({ type, value }));
  const pauses = (others: object[]): object[] => others.map(() => ({ type: 'pause', duration: 0 }));
  const before = [...keys('keyUp', stuck), ...keys('keyDown', held)];
  const mouse = {
    type: 'pointer',
    id: 'mouse',
    parameters: { pointerType: 'mouse' },
    actions: [...pauses(before), ...actions],
  };
  const keyboard = { type: 'key', id: 'keyboard', actions: [...before, ...pauses(actions), ...keys('keyUp', held)] };
  return before.length > 0 ? [keyboard, mouse] : [mouse];
}

/** A modifier stays down until all are released. */
function keyActions(keys: string, pauseMs: number): object[] {
  const held: string[] = [];
  const up = (value: string): object => ({ type: 'keyUp', value });
  return [...keys, RELEASE_MODIFIERS].flatMap((value, at) => {
    if (value === RELEASE_MODIFIERS) return held.splice(0).map(up);
    const down = [...(at > 0 && pauseMs ? [{ type: 'pause', duration: pauseMs }] : []), { type: 'keyDown', value }];
    if (!Object.values(MODIFIERS).includes(value)) return [...down, up(value)];
    held.push(value);
    return down;
  });
}

const PRESSES: Record<Exclude<PointerGesture, 'drag'>, object[]> = {
  click: press(0),
  choose: press(0),
  double: [...press(0), ...press(0)],
  right: press(2),
  hover: [],
};

/** Gives a frame whose document is in design mode inside an array, and any other element as it is. */
function markingEditors(source: string): string {
  return `var e=(function(){${source}})();try{if(/on/i.test(e.contentWindow.document.designMode))return[e]}catch(x){}return e;`;
}

async function isAllBlack(base64: string): Promise<boolean> {
  const { decode } = await import('fast-png');
  try {
    const { data, channels } = decode(Buffer.from(base64, 'base64'));
    return channels >= 3 && data.every((sample, at) => sample === 0 || at % channels === 3);
  } catch {
    return false;
  }
}

export class WebDriverEngine implements Engine {
  readonly kind: EngineKind;
  readonly openedUrl: boolean;
  readonly driverPid: number | null;
  readonly registryId: string | null;
  readonly cookies: CookieJar;
  readonly logFeed: LogFeed | null;
  readonly transferFeed?: TransferFeed;
  readonly takePrints: Engine['takePrints'];
  readonly holdFileChooser: Engine['holdFileChooser'];
  readonly requests?: Engine['requests'];
  readonly leavePrompts?: LeavePromptWait;
  private readonly link: Link;
  /** The window, then each frame that was entered. */
  private place: string[] = [''];
  /** Each script of IEDriver's turns design mode off in the frame that it is in, for good. */
  private readonly editorFrames = new Set<string>();
  private doubleClickTime = new Deadline(0);
  /** The modifiers of the last press. chromedriver leaves them down if a dialog ends its command. */
  private lastHeld = '';
  /** What a finder gave that ran along with the last command. */
  private foundAlong: { finder: string; found: unknown } | null = null;

  constructor(private readonly parts: WebDriverParts) {
    ({ kind: this.kind, openedUrl: this.openedUrl, link: this.link } = parts);
    ({ driverPid: this.driverPid, registryId: this.registryId } = parts);
    this.logFeed = parts.logFeed ?? null;
    this.transferFeed = parts.transferFeed;
    this.takePrints = parts.takePrints;
    this.holdFileChooser = parts.holdFileChooser;
    this.requests = parts.requests;
    if (this.kind === 'ie') this.leavePrompts = new LeavePromptWait(parts.dialogs);
    this.cookies = parts.cookies ?? driverCookies((...command) => this.send(...command));
  }

  get direct(): DirectInput | undefined {
    const { shortcuts } = this.parts;
    const [window = ''] = this.place;
    if (!shortcuts?.reaches(window)) return undefined;
    return {
      point: (at, gesture, deadline) => this.inTurn(() => shortcuts.point(window, at, gesture, deadline), deadline),
      type: (field, text, deadline) => this.inTurn(() => shortcuts.type(window, field, text, deadline), deadline),
    };
  }

  async script(source: string, argument: string, deadline: Deadline, finder?: string): Promise<string | null> {
    const { shortcuts } = this.parts;
    const [window = '', frame] = this.place;
    const value = await (!frame && shortcuts?.reaches(window)
      ? this.inTurn(() => shortcuts.script(window, source, argument), deadline)
      : this.runAndFind(source, argument, finder, deadline));
    if (value === null || (typeof value === 'string' && /^\{.*\}$/.test(value))) return value;
    throw unexpectedValue(value);
  }

  async element(source: string, deadline: Deadline): Promise<ElementHandle | null> {
    const along = this.foundAlong?.finder === source ? this.foundAlong : null;
    this.foundAlong = null;
    const found = along
      ? along.found
      : await this.run(this.kind === 'ie' ? markingEditors(source) : source, [], deadline);
    const value: unknown = Array.isArray(found) ? found[0] : found;
    const handle = (value as Record<string, unknown> | null)?.[ELEMENT_KEY];
    if (value !== null && typeof handle !== 'string') throw unexpectedValue(value);
    if (typeof handle === 'string') this.editorFrames[Array.isArray(found) ? 'add' : 'delete'](handle);
    return (handle as ElementHandle | undefined) ?? null;
  }

  async enterFrame(frame: ElementHandle | null, deadline: Deadline): Promise<void> {
    if (frame && this.editorFrames.has(frame)) throw new EngineFailure('unsupported', { is: 'frameIsEditor' }, false);
    this.place = frame ? [...this.place, frame] : this.place.slice(0, 1);
    const id = frame && { [ELEMENT_KEY]: frame };
    return this.unlessDialog(() => sendVoid(this.link, Name.SWITCH_TO_FRAME, { id }, deadline), deadline);
  }

  async point(
    element: ElementHandle,
    gesture: PointerGesture,
    offset: { x: number; y: number } | null,
    deadline: Deadline,
    { held = '', by = { x: 0, y: 0 } }: PointerOptions = {},
  ): Promise<void> {
    // chromedriver's own click spends about 100 ms on checks that the page agent has just made.
    const isDriversClick = gesture === 'choose' || (gesture === 'click' && this.kind === 'ie');
    if (isDriversClick && !offset && !held) return this.click(Name.CLICK_ELEMENT, { id: element }, deadline);
    // IEDriver spends 100 ms on a move that names no duration.
    const move = { type: 'pointerMove', duration: 0, origin: { [ELEMENT_KEY]: element }, x: 0, y: 0, ...offset };
    // A pointer that is already there raises no event, so a hover comes in from a pixel away.
    const approach = gesture === 'hover' ? [{ ...move, x: move.x + 1 }] : [];
    const presses = gesture === 'drag' ? drag(by) : PRESSES[gesture];
    const actions = sourcesOf([...approach, move, ...presses], held, this.lastHeld);
    if (this.kind === 'chromium') this.lastHeld = held;
    if (gesture === 'hover') return this.act(Name.ACTIONS, { actions }, deadline);
    // The driver waits by itself only before its own click command.
    while (!this.doubleClickTime.passed && !deadline.passed) await deadline.pause(this.doubleClickTime.remaining);
    return this.click(Name.ACTIONS, { actions }, deadline);
  }

  type(element: ElementHandle, keys: string, deadline: Deadline): Promise<void> {
    return this.act(Name.SEND_KEYS_TO_ELEMENT, { id: element, text: keys, value: [...keys] }, deadline);
  }

  press(keys: string, deadline: Deadline, pauseMs = 0): Promise<void> {
    const keyboard = { type: 'key', id: 'keyboard', actions: keyActions(keys, pauseMs) };
    return this.act(Name.ACTIONS, { actions: [keyboard] }, deadline);
  }

  async stageFile(path: string, deadline: Deadline): Promise<string> {
    if (!this.parts.remote || (this.kind === 'ie' && !(await this.isGrid(deadline)))) return path;
    const { zipSync } = await import('fflate');
    const file = Buffer.from(zipSync({ [basename(path)]: await readFile(path) })).toString('base64');
    for (const name of [Name.UPLOAD_FILE, UPLOAD_FILE_V3]) {
      try {
        return String(await this.send(name, { file }, deadline));
      } catch (error) {
        if (!failedAs(error, 'unsupported', 'other')) throw error;
      }
    }
    return path;
  }

  navigate(url: string, deadline: Deadline): Promise<void> {
    return this.act(Name.GET, { url }, deadline);
  }

  history(direction: 'back' | 'forward', deadline: Deadline): Promise<void> {
    return this.act(direction === 'back' ? Name.GO_BACK : Name.GO_FORWARD, {}, deadline);
  }

  async windows(deadline: Deadline): Promise<string[]> {
    const value = await this.link.send(Name.GET_WINDOW_HANDLES, {}, deadline);
    if (!Array.isArray(value)) throw unexpectedValue(value);
    // A new session's driver is in its only window.
    if (value.length === 1) this.place[0] ||= String(value[0]);
    return value.map(String);
  }

  async newWindow(deadline: Deadline): Promise<string> {
    const value = (await this.send(Name.SWITCH_TO_NEW_WINDOW, { type: 'tab' }, deadline)) as {
      handle?: unknown;
    } | null;
    if (typeof value?.handle !== 'string') throw unexpectedValue(value);
    return value.handle;
  }

  switchWindow(handle: string, deadline: Deadline): Promise<void> {
    this.place = [handle];
    return sendVoid(this.link, Name.SWITCH_TO_WINDOW, { handle }, deadline);
  }

  async closeWindow(deadline: Deadline): Promise<void> {
    const value = await this.unlessDialog(() => this.mayLeave(this.link.send(Name.CLOSE, {}, deadline)), deadline);
    if (typeof value === 'string') throw unexpectedValue(value);
  }

  async resize(width: number, height: number, deadline: Deadline): Promise<Rectangle> {
    const value = (await this.send(Name.SET_WINDOW_RECT, { width, height }, deadline)) as Rectangle | null;
    if (typeof value?.width !== 'number') throw unexpectedValue(value);
    return { x: value.x, y: value.y, width: value.width, height: value.height };
  }

  async screenshot(element: ElementHandle | null, deadline: Deadline): Promise<string> {
    const [name, parameters] = element ? [Name.TAKE_ELEMENT_SCREENSHOT, { id: element }] : [Name.SCREENSHOT, {}];
    const value = await this.send(name, parameters, deadline);
    // IEDriver reports a failed capture as a success with an empty string.
    if (!value) throw new EngineFailure('other', { is: 'pictureEmpty' }, true);
    if (typeof value !== 'string' || !value.startsWith(PNG_IN_BASE64)) throw unexpectedValue(value);
    if (!element && this.parts.refusesBlack && (await isAllBlack(value)))
      throw new EngineFailure('refused', { is: 'pictureAllBlack' }, false);
    return value.replace(/\s/g, '');
  }

  dialog(deadline: Deadline): Promise<Dialog | null> {
    return this.parts.dialogs.current(deadline);
  }

  answerDialog(accept: boolean, text: string | undefined, deadline: Deadline): Promise<void> {
    return this.mayLeave(this.parts.dialogs.answer(accept, text, deadline));
  }

  async quit(): Promise<void> {
    await this.link.quit();
    await this.parts.stop().catch(() => {});
  }

  /** A bare IEDriver takes no files: it shares this machine's disk, or else says that the file is missing. */
  private async isGrid(deadline: Deadline): Promise<boolean> {
    const status = (await this.link.send(Name.GET_SERVER_STATUS, {}, deadline)) as Record<string, unknown> | null;
    // Selenium 4 lists its nodes, and Selenium 3 names its Java.
    return !!(status?.['nodes'] ?? status?.['java']);
  }

  private async runAndFind(
    source: string,
    argument: string,
    finder: string | undefined,
    deadline: Deadline,
  ): Promise<unknown> {
    if (!finder) return this.run(source, [argument], deadline);
    const both = `return [(function(){${source}})(arguments[0]),(function(){${finder}})()];`;
    const values = await this.run(both, [argument], deadline);
    if (!Array.isArray(values)) return values;
    this.foundAlong = { finder, found: values[1] };
    return values[0];
  }

  private run(source: string, args: string[], deadline: Deadline): Promise<unknown> {
    const { prelude, anchors } = this.parts;
    const send = (body: string, given: unknown[]): Promise<unknown> =>
      this.send(Name.EXECUTE_SCRIPT, { script: prelude + body, args: given }, deadline);
    return anchors ? anchors.run(this.place.join(), send, source, args) : send(source, args);
  }

  private send(name: string, parameters: object, deadline: Deadline): Promise<unknown> {
    return this.unlessDialog(() => this.link.send(name, parameters, deadline), deadline);
  }

  private inTurn<T>(start: () => Promise<T>, deadline: Deadline): Promise<T> {
    return this.unlessDialog(() => this.link.inTurn(start, deadline), deadline);
  }

  private click(name: string, parameters: object, deadline: Deadline): Promise<void> {
    return this.act(name, parameters, deadline).finally(() => {
      if (this.kind === 'ie') this.doubleClickTime = new Deadline(TIMES.doubleClick);
    });
  }

  private act(name: string, parameters: object, deadline: Deadline): Promise<void> {
    return this.unlessDialog(() => this.mayLeave(sendVoid(this.link, name, parameters, deadline)), deadline);
  }

  private mayLeave<T>(action: Promise<T>): Promise<T> {
    return action.finally(() => this.leavePrompts?.expect());
  }

  /** IEDriver silently accepts a leave-page prompt on any ordinary command, so each one is preceded by a question. */
  private async unlessDialog<T>(send: () => Promise<T>, deadline: Deadline): Promise<T> {
    this.foundAlong = null;
    const before = await (this.leavePrompts ?? this).dialog(deadline).catch((error: unknown) => {
      // Whatever became of the question, the command itself has not been sent.
      if (error instanceof EngineFailure) error.mayHaveRun = false;
      throw error;
    });
    if (before) throw new DialogOpen(before, false);
    try {
      return await send();
    } catch (error) {
      if (!failedAs(error, 'dialog') || error instanceof DialogOpen) throw error;
      const opened = await this.dialog(deadline).catch(() => null);
      throw new DialogOpen(opened ?? { text: '', kind: null }, false);
    }
  }
}
