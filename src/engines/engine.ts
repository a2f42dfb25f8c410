import type { Deadline } from '../common/deadline.ts';
import { type ErrorCode, Failure, type Outcome } from '../common/errors.ts';
import type { EngineKind } from '../common/settings.ts';
import type { BrowserRef, NativeDialog } from '../desktop/desktop.ts';
import type { TransferFeed } from './transfers.ts';

/** An engine's own name for an element. It is valid only inside the frame that it came from. */
export type ElementHandle = string & { readonly brand: unique symbol };

/** The address of the frame that opened a dialog, where the engine tells. A symbol, so that no answer shows it. */
export const OPENED_BY = Symbol('opened by');

export interface Dialog {
  [OPENED_BY]?: string;
  text: string;
  /** Null where the driver does not tell. */
  kind: NativeDialog['kind'] | null;
}

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Cookie {
  name: string;
  value: string;
  /** With a leading dot it goes to subdomains too. */
  domain: string;
  path: string;
  /** In seconds since 1970. Without it, the cookie ends with the browser. */
  expires?: number;
  secure: boolean;
  httpOnly: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
}

export interface CookieJar {
  /** Every cookie, those that are sent to the top page, or those of them that its scripts can see. */
  readonly reach: 'browser' | 'page' | 'script';
  /** `host` is the top page's. */
  read(host: string, deadline: Deadline): Promise<Cookie[]>;
  /** A browser drops a cookie that it dislikes without a word, so only reading shows whether it was taken. */
  write(cookie: Cookie, deadline: Deadline): Promise<void>;
}

export interface LogEvent {
  /** `error` is a script's, and `request` one that failed. */
  kind: 'error' | 'request' | 'console.error' | 'console.warn' | 'console.log';
  text: string;
  /** An address of the origin that it came from. */
  page: string;
  /** Of the script or the request. Empty, and line 0, where that is not known. */
  url: string;
  line: number;
}

export type LogFeed = (listener: (event: LogEvent) => void) => void;

/** A request for a page or for data. Its answer is filled in when that comes. */
export interface SentRequest {
  at: number;
  url: string;
  /** Its method is one that stores. */
  isWrite: boolean;
  isPage: boolean;
  /** After any redirects. 0 if the connection failed. */
  status?: number;
  /** The page gave it up, or it became a download. */
  isDropped?: boolean;
  /** The browser's name for why the connection failed. */
  error?: string;
}

export interface RequestLog {
  /** Oldest first. */
  latest(): SentRequest[];
  /** Whether all that was asked for of late has come, scripts and pictures too. */
  haveAllEnded(): boolean;
  /** Whether a script that was asked for of late is still on its way. */
  awaitsScripts(): boolean;
  /** Begins to watch for a save that the browser sends again by itself, as Chromium does when its connection breaks. */
  watchRepeats(): Promise<void>;
  /** Ends that watch, and tells whether it saw one. */
  wasRepeated(): Promise<boolean>;
}

/** `choose` is a click on an option or an area of a map, which has no box of its own for a pointer to go to. */
export type PointerGesture = 'click' | 'choose' | 'double' | 'right' | 'hover' | 'drag';

export interface PointerOptions {
  /** WebDriver's code points of the modifier keys that are down meanwhile. */
  held?: string;
  /** Where a drag ends, from its start. */
  by?: { x: number; y: number };
}

/** A page has asked the person for files. */
export interface FileRequest {
  takesSeveral: boolean;
  give(files: string[], deadline: Deadline): Promise<void>;
}

/** What a page asked to print. `text` is that of a frame or a window of its own, which may be gone by now. */
export interface Print {
  origin: string;
  title: string;
  text: string | null;
}

/** What the Windows helper can reach of a browser on this machine's desktop. */
export interface HelperReach {
  /** The browser is the person's own, and quitting only detaches from it. */
  readonly attached: boolean;
  browser(): BrowserRef;
  /** Whether the helper, and not a driver, works the selected window. */
  isDriverless(): boolean;
  /** The handle of the modal HTML dialog that keeps input from the selected window. */
  blocker(): Promise<string | null>;
  /** Whether a pop-up blocker may refuse what a script's click opens, and the selected window is showing to take a posted one. */
  prefersPostedClicks?(): boolean;
  /** Whether a window is in the session only because nothing else is likely to have opened it. */
  isPresumed?(handle: string): boolean;
}

/** What an engine has to be told if its driver would accept a leave-page prompt that opens between two commands. */
export interface LeavePrompts {
  /** Whether the part of the page that has just answered has an `onbeforeunload` handler. */
  noteHandler(isSeen: boolean): void;
  /** A script has started something that may make the page leave. */
  expect(): void;
}

export type PlainGesture = Exclude<PointerGesture, 'choose' | 'drag'>;

/** Native input that needs no handle, for the selected window's top page and the frames of its origin. */
export interface DirectInput {
  /** `at` is in the top page's viewport. */
  point(at: { x: number; y: number }, gesture: PlainGesture, deadline: Deadline): Promise<void>;
  /** `field` is a script that gives it from the top page. The text holds no special key. */
  type(field: string, text: string, deadline: Deadline): Promise<void>;
}

/**
 * All that a session needs from a browser. No method repeats a command, and none answers a dialog unasked:
 * with one open they throw `DialogOpen`, except for the methods on dialogs and `windows` and `switchWindow`.
 */
export interface Engine {
  readonly kind: EngineKind;
  /** Whether `start` has already sent the browser to the URL. */
  readonly openedUrl: boolean;
  /** Set when this machine's desktop shows the browser, and the helper can reach its dialogs. */
  readonly driverPid: number | null;
  readonly registryId: string | null;
  readonly cookies: CookieJar;
  /** Null where only the page agent can listen. */
  readonly logFeed: LogFeed | null;
  /** Set where the browser itself tells of its downloads. */
  readonly transferFeed?: TransferFeed;
  /** Set where the browser tells of its requests. */
  readonly requests?: RequestLog;
  /** Set where printing is held back. It tells what pages have asked to print since it was last called. */
  readonly takePrints?: () => Print[];
  /** Set where a window's file picker can be answered in its place, until `release`. */
  readonly holdFileChooser?: (
    window: string,
    deadline: Deadline,
  ) => Promise<{ asked(): FileRequest | undefined; release(): void }>;
  readonly reach?: HelperReach;
  readonly leavePrompts?: LeavePrompts;
  readonly direct?: DirectInput;

  /**
   * Runs ES3 source in the selected frame. Null when a dialog or a navigation interrupted it. `finder` is what `element`
   * will be given next, which an engine may run along to save a command.
   */
  script(source: string, argument: string, deadline: Deadline, finder?: string): Promise<string | null>;
  element(source: string, deadline: Deadline): Promise<ElementHandle | null>;
  /** Null selects the top document. */
  enterFrame(frame: ElementHandle | null, deadline: Deadline): Promise<void>;

  /** `offset` is from the element's centre. */
  point(
    element: ElementHandle,
    gesture: PointerGesture,
    offset: { x: number; y: number } | null,
    deadline: Deadline,
    more?: PointerOptions,
  ): Promise<void>;
  type(element: ElementHandle, keys: string, deadline: Deadline): Promise<void>;
  /** Types into whatever has the focus, in any frame, and waits `pauseMs` between two keys. */
  press(keys: string, deadline: Deadline, pauseMs?: number): Promise<void>;
  /** The path under which the browser's machine can read a file of this machine. */
  stageFile(path: string, deadline: Deadline): Promise<string>;

  navigate(url: string, deadline: Deadline): Promise<void>;
  history(direction: 'back' | 'forward', deadline: Deadline): Promise<void>;
  windows(deadline: Deadline): Promise<string[]>;
  /** A blank one that has no opener. In IE mode it would not share the login. */
  newWindow(deadline: Deadline): Promise<string>;
  switchWindow(handle: string, deadline: Deadline): Promise<void>;
  closeWindow(deadline: Deadline): Promise<void>;
  resize(width: number, height: number, deadline: Deadline): Promise<Rectangle>;
  /** A PNG in base64. */
  screenshot(element: ElementHandle | null, deadline: Deadline): Promise<string>;

  dialog(deadline: Deadline): Promise<Dialog | null>;
  answerDialog(accept: boolean, text: string | undefined, deadline: Deadline): Promise<void>;

  /** Ends the browser and its driver within a bounded time, and never throws. */
  quit(): Promise<void>;
}

/** Whether the first question after an input is held back for a leave-page prompt, and so mostly finds the page at rest. */
export function answersLate({ leavePrompts, reach }: Engine): boolean {
  return !!leavePrompts && !reach?.isDriverless();
}

export type FailureKind =
  /** The browser or its driver has gone for good. */
  | 'dead'
  | 'window'
  /** The frame or element has gone, or the page is between two documents. */
  | 'moved'
  /** The driver would not give input to the element. */
  | 'refused'
  | 'script'
  | 'dialog'
  | 'no-dialog'
  | 'unsupported'
  /** The driver itself stopped waiting. */
  | 'timeout'
  /** No answer came in time, or the connection broke. */
  | 'unanswered'
  | 'other';

const CODES: Partial<Record<FailureKind, ErrorCode>> = {
  dead: 'NO_SESSION',
  window: 'WINDOW_CLOSED',
  refused: 'NOT_INTERACTABLE',
  dialog: 'DIALOG_OPEN',
  'no-dialog': 'NO_DIALOG',
  unsupported: 'UNSUPPORTED',
  timeout: 'TIMEOUT',
  unanswered: 'TIMEOUT',
};

export class EngineFailure extends Failure {
  constructor(
    readonly kind: FailureKind,
    outcome: Outcome,
    /** False when the command certainly did not run. */
    public mayHaveRun: boolean,
  ) {
    super(CODES[kind] ?? 'DRIVER_ERROR', outcome);
  }
}

export function failedAs<Kind extends FailureKind>(
  error: unknown,
  ...kinds: Kind[]
): error is EngineFailure & { kind: Kind } {
  return error instanceof EngineFailure && kinds.includes(error.kind as Kind);
}

/** Whether Chromium reported that it could not load the address. */
export function isFailedLoad({ outcome }: EngineFailure): boolean {
  return outcome.is === 'driverFailed' && /net::ERR_/.test(outcome.said);
}

export function asDialog({ text, title, kind, forPerson }: NativeDialog): Dialog {
  return { text: text || title, kind: forPerson ? 'credential' : kind };
}

export function isScriptDialog({ kind }: Dialog): boolean {
  return kind !== 'credential' && kind !== 'file-picker' && kind !== 'other';
}

export class DialogOpen extends EngineFailure {
  constructor(
    readonly dialog: Dialog,
    mayHaveRun: boolean,
  ) {
    super('dialog', { is: 'dialogOpen', dialog }, mayHaveRun);
  }
}

/** The dialog that a failure comes down to. */
export function dialogIn(outcome: Outcome): Dialog | undefined {
  if (outcome.is === 'dialogOpen' || outcome.is === 'unexpectedDialog') return outcome.dialog;
  return 'cause' in outcome && outcome.cause ? dialogIn(outcome.cause) : undefined;
}
