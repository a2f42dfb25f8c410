// The helper's methods on pages that MSHTML shows. helper-cs/src/Html holds the other end.
import { type DialogScope, type HtmlTarget, method } from './protocol.ts';

/** An IE-mode tab, or a modal or modeless HTML dialog. */
export interface HtmlWindow extends HtmlTarget {
  isDialog: boolean;
  /** The top-level window that holds it. */
  top: number;
  /** False for a tab in the background. */
  visible: boolean;
  /** False while a modal dialog is over it. */
  enabled: boolean;
}

export interface HtmlResult {
  /** `gone`: the window has closed. `absent`: it has no such document or frame just now. `late`: the page is busy. */
  outcome: 'done' | 'gone' | 'absent' | 'late' | 'failed';
  /** Whether the script, or any of the input, may have reached the page. */
  sent: boolean;
  texts: (string | null)[];
  error: string | null;
}

export interface Keystroke {
  /** A virtual-key code, or 0 for the key that gives `text`. */
  key: number;
  text: string;
  shift: boolean;
  control: boolean;
  alt: boolean;
}

/** In pixels of the screen. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `pixels` holds a byte each of red, green and blue, row by row from the top, in base64. */
export interface Picture {
  width: number;
  height: number;
  pixels: string;
}

/** After `waitMs` the helper answers `late`, and sends the page nothing more. */
export interface HtmlJob {
  target: HtmlTarget;
  waitMs: number;
}

// A job's own wait is added to this.
const BEYOND_WAIT_MS = 5000;

/** With no scope, it lists every one on the desktop. */
export const LIST_PAGES = method<{ images: string[]; scope: DialogScope | null }, HtmlWindow[]>('html/list', 10_000);
/** Gives the address and the title. */
export const DESCRIBE_PAGE = method<HtmlJob, HtmlResult>('html/describe', BEYOND_WAIT_MS);
/** Each script of `frames` leaves the next frame element in the window's `property`, and `script` leaves a string. */
export const RUN_SCRIPT = method<HtmlJob & { frames: string[]; script: string; property: string }, HtmlResult>(
  'html/run',
  BEYOND_WAIT_MS,
);
/** `script` leaves another window, of any origin, in `property`. Gives that window's `mark`, with no script run there. */
export const READ_MARK = method<HtmlJob & { script: string; property: string; mark: string }, HtmlResult>(
  'html/readMark',
  BEYOND_WAIT_MS,
);
export const POINT = method<HtmlJob & { x: number; y: number; gesture: string }, HtmlResult>(
  'html/point',
  BEYOND_WAIT_MS,
);
export const TYPE = method<HtmlJob & { keys: Keystroke[] }, HtmlResult>('html/type', BEYOND_WAIT_MS);
export const PICTURE = method<{ target: HtmlTarget; part: Area | null }, Picture | null>('html/picture', 15_000);
export const RESIZE = method<{ target: HtmlTarget; width: number; height: number }, Area | null>('html/resize', 10_000);
