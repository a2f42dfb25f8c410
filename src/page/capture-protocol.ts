// The part of the protocol that is about capturing a page. protocol.ts passes it on.
import type { Chunk } from './source-protocol.ts';

/** The requests that a document's scripts made after its last input that may submit. */
export interface Submission {
  /** How many such inputs it has had. */
  count: number;
  /** Null for one that is open. */
  statuses: (number | null)[];
}

/** How much of a field's value is captured. */
export const MAX_VALUE = 4000;

export const Flag = {
  /** Has a width or a height. */
  sized: 1,
  /** Its own style is visibility: hidden or collapse. */
  invisible: 2,
  /** Shrunk to nothing, cut away or parked far off the page, so its content cannot be seen. */
  clipped: 4,
  block: 8,
  onclickAttribute: 16,
  mouseHandler: 32,
  pointerCursor: 64,
  disabled: 128,
  readOnly: 256,
  checked: 512,
  multiple: 1024,
  /** A row past the first few of a long table. */
  deferred: 2048,
  /** A field that is not empty. For a password, this is all that leaves the page. */
  filled: 4096,
  /** A frame that this agent may not enter. */
  foreign: 8192,
  /** Is, or once was, a password field. */
  secret: 16384,
  /** The root of a rich-text editor. */
  editable: 32768,
  /** A marquee or a news ticker. */
  ticker: 65536,
  /** A file input that the page hides behind a button of its own. */
  hiddenUpload: 131072,
  /** Its line breaks and spaces are shown as they are written. */
  preformatted: 262144,
  /** Its text is lined up by no-break spaces, in a font of fixed width. */
  fixedWidth: 524288,
  /** It is empty, and shows a picture or a character that its style gives it. */
  pictured: 1048576,
  /** A box whose text is grey. */
  grey: 2097152,
  /** An item that holds a list which is not displayed. */
  hidesList: 4194304,
  /** It has no size and hides what it holds, except for layers: it is not positioned, so they are not placed in it. */
  clipsFlow: 8388608,
  /** It is placed by the window, whatever is around it. */
  fixed: 16777216,
} as const;

/** Attributes by name, and under the keys below, what was read from properties. */
export interface Details {
  [attribute: string]: string | undefined;
  $value?: string;
  $selected?: string;
  $options?: string;
  /** The first options of a list box, a line each. */
  $listed?: string;
  /** The format that a date box asks its picker for. */
  $format?: string;
  /** The function that its onclick calls. */
  $handler?: string;
  /** The mouse events that it has handlers for, other than an onclick, each followed by a space. */
  $listens?: string;
  /** A line for each handler that it holds for others: the event, a space and a selector. */
  $delegates?: string;
  /** It follows or labels a control that cannot be seen: `select`, or `checkbox` or `radio` and perhaps ` checked`. */
  $hiddenControl?: string;
  /** The chosen option of a select among its children that is not displayed. */
  $hiddenChoice?: string;
  /** The word that an icon font draws as a picture, such as `chevron_left`. It is not among the element's texts. */
  $glyph?: string;
  /** The height of its content, when that scrolls. */
  $scrollHeight?: string;
  $scrollWidth?: string;
  /** The colour behind a row or one of its first cells, and ` bold` if its text is. */
  $look?: string;
  /** The padding to the left of one of a row's first cells, when that is large. */
  $indent?: string;
  /** The text of a list box's option. */
  $text?: string;
  /** The text that is selected in an editor. */
  $selection?: string;
  /** The id of the element in whose shadow root its `id` or `for` is meant. */
  $host?: string;
  /** The file name of a small element's background. */
  $picture?: string;
  /** A layer that is wholly see-through: `inert` if the mouse passes through it too, or else `solid`. */
  $faded?: string;
  /** Its text is red. */
  $red?: string;
  /** The z-index of an element that makes a layer of its own. */
  $z?: string;
  /** On the body of a long table: how many rows are deferred, and a number that moves when any row changes. */
  $deferred?: string;
  $revision?: string;
  /** In a window of rows: how many child nodes the body has, and the place of each row among them. */
  $nodes?: string;
  $at?: string;
}

/** Of one long table's body, only the child nodes before `head`, and those from `from` up to `to`. */
export interface RowWindow {
  agent: string;
  id: number;
  head: number;
  from: number;
  to: number;
}

export interface CaptureRequest {
  deferRows: boolean;
  hiddenCells: boolean;
  pins: { agent: string; id: number }[];
  /** Such a capture does not bring revisions up to date, since that reads all of the markup. */
  rows?: RowWindow;
  /** No wait is measured from it, so on IE, which has no observer to spare that read, it does not either. */
  isGlance?: boolean;
}

export interface DocumentFacts {
  /** The id of its root element. */
  id: number;
  url: string;
  title: string;
  mode: number | null;
  readyState: string;
  /** Moves when the markup or the address changes, apart from clocks and marquees. */
  revision: number;
  /** Above 0 while it is known to wait for a request. One request may count more than once. */
  requests: number;
  /** It is known to have nothing under way that could change it soon. */
  isIdle?: boolean;
  /** How often it has begun to unload. */
  departures: number;
  /** Where the browser does not tell of requests. */
  submission?: Submission;
  /** In a capture, the id of an element that lies over the whole viewport. */
  mask?: number;
  /** In a capture, the kind of script in it that only IE runs. */
  ieScripts?: string;
  /** In a capture, the titles of the pages in its hidden frames. */
  hiddenFrames?: string[];
  /** In a capture, the names of the hidden fields whose form is sent by GET. */
  hiddenInAddress?: string[];
  /** In a capture, the text of the createPopup menu that it has open. */
  popup?: string;
}

/** A hidden input. Its value stays in the page. */
export interface HiddenField {
  name: string;
  empty: boolean;
  /** Moves when its value changes. */
  revision: number;
}

export type ElementRecord = [
  depth: number,
  id: number,
  tag: string,
  flags: number,
  x: number,
  y: number,
  width: number,
  height: number,
  details: Details,
];
export type CaptureRecord =
  ElementRecord | [depth: number, text: string] | [depth: number, facts: DocumentFacts | HiddenField];

export interface CaptureChunk extends Chunk<CaptureRecord> {
  /** The pinned elements that still exist, seen or not. */
  alive: number[];
  /** Elements that have left the page since the last capture. */
  forgotten: number[];
}

export interface DocumentStatus extends DocumentFacts {
  /** The id of the frame element that holds it; 0 for the agent's own document. */
  frame: number;
  /** The id of the document that holds that frame. */
  parent: number;
  elements: number;
  /** Ids of its frames that this agent may not enter. */
  foreign: number[];
}
