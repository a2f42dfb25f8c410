// What Node and the page agent say to each other. Both sides compile these files, and no others.
import type { Chunk, SourceOperations } from './source-protocol.ts';
import type { Logged, StateOperations } from './state-protocol.ts';
import type { BatchInput, ChoiceInput, Progress, Refusal, Submitter, TextInput } from './form-protocol.ts';

export * from './form-protocol.ts';
export * from './drag-path.ts';
export type * from './source-protocol.ts';
export type * from './state-protocol.ts';

/** The window property that holds the resident agent. */
export const AGENT_PROPERTY = '__ieModeMcp';

/** The window property in which a local Chromium keeps its `PageNotes`. */
export const NOTES_PROPERTY = '__ieModeMcpNotes';

export interface PageNotes {
  requests: number;
  /** No timer is about to run, nothing is animated, and no socket or worker could speak up. */
  isIdle(): boolean;
  /** The types of the mouse listeners that were added to it, between spaces. */
  listenersOf(target: unknown): string | undefined;
}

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

export interface Point {
  x: number;
  y: number;
}

export interface Aim {
  /** In the viewport of the agent's own window. */
  point: Point;
  /** From the point that a driver would choose by itself, when that one will not do. */
  offset: Point | null;
  /** The pointer is over the element. Only Chromium tells. */
  isHovered?: boolean;
  /** It had to be scrolled to. */
  hasScrolled?: boolean;
}

/** `quiet`: the field has been left, and no request that an entered value set off is open. */
export type Leaving = 'wait' | 'left' | 'quiet' | 'departing';

type Gesture = 'click' | 'double' | 'right';

/** As an event names it. */
export type Modifier = 'ctrlKey' | 'altKey' | 'shiftKey';

/** `at` is a point from its element's top left corner. */
export interface DragInput {
  kind: 'drag';
  at?: Point;
  /** From where the button goes down to where it comes up. */
  by: Point;
  /** Where it ends, if this agent knows that element. A script scrolls there on the way. */
  to?: { id: number; at: Point };
}

export type Input =
  /** `isReadBack`: what the click did is read from the page afterwards. */
  | { kind: Gesture | 'hover'; at?: Point; held?: Modifier[]; isReadBack?: boolean }
  | DragInput
  | { kind: 'submit' }
  /** A click on an entry of the `createPopup` menu that the target's document has open. */
  | { kind: 'menu'; text: string }
  | { kind: 'key'; held?: Modifier[]; times?: number }
  /** What makes a double click of the click before it. */
  | { kind: 'second' }
  | TextInput
  | ChoiceInput
  | BatchInput
  | { kind: 'file'; names: string[] }
  | { kind: 'open'; url: string; name: string };

/** Words that tell which record a target is for. */
export interface RecordPart {
  /** The element that shows them, and then those around it, in case it is drawn anew. */
  holders: number[];
  words: string[];
  /** What a message calls them. */
  text: string;
  /** They are of the target's row, and not of a heading or a form around it. */
  isRow: boolean;
}

export interface RecordCheck {
  parts: RecordPart[];
  /** The target is known to act on the click, and not as the button goes down. */
  actsOnClick: boolean;
}

export interface Verdict {
  arrived: 'no' | 'partly' | 'yes';
  /** Whether input that comes after this verdict is certain to be stopped. */
  sealed: boolean;
  /** Describes another element that the input went to. */
  stray: string | null;
  /** Whether the control holds what was asked for; null when that does not apply or cannot be told. */
  holds: boolean | null;
  /** What it holds instead. Never a password. */
  actual: string | null;
  /** The encoding in which the target's form is sent. */
  charset: string;
  progress?: Progress;
  /** The words that the record around the target had ceased to show when the input came. */
  moved?: string;
  /** A chord's key came without its modifiers. */
  wasBare?: boolean;
  /** The fields that it gave another value, and whether that was before its first request. Never a password. */
  rewritten?: { id: number; value: string; wasSent: boolean }[];
  /** What a scripted step threw. */
  thrown?: string;
  /** Nothing arrived, but the target was given the focus, to which the page may have reacted. */
  focused?: boolean;
  /** The id of the box that then took the focus in its place. */
  substitute?: number;
}

export interface SideEffects {
  /** How often the page asked for a window and got none. */
  refusedWindows: number;
  /** It opened a window, or a document that is still there set out to leave. Either may have become a download. */
  askedForPage: boolean;
  /** Input that was not ours has come lately. */
  personActed: boolean;
}

/** What a field holds, whether it can be seen or not. */
export interface FieldState {
  flags: number;
  details: Details;
  /** A form sends it. */
  isInForm: boolean;
  /** What a text box shows while a mask answers for it that it is empty. */
  template?: string;
}

/** A target that is ready for its input. */
export interface Readied extends Aim {
  /** The field handles its own keys, and may draw a template when it gets the focus. */
  mayBeMasked?: boolean;
  /** In IE mode: it may move the caret from a timer after each key. */
  needsSlowKeys?: boolean;
  /** For a key: the focus is in the target's frame. */
  isFocused?: boolean;
}

export interface OptionFacts {
  text: string;
  value: string;
  selected: boolean;
  disabled: boolean;
  hidden: boolean;
}

export type ScrollDirection = 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom' | 'into_view';

export interface Scrolled extends Point {
  isBox: boolean;
  hasMoved: boolean;
}

/** Each operation's request and answer. */
export interface Operations extends SourceOperations, StateOperations {
  capture: [CaptureRequest, CaptureChunk];
  resume: [Record<string, never>, CaptureChunk];
  status: [{ count: boolean }, DocumentStatus[]];
  aim: [{ id: number; typing: boolean; at?: Point; avoid?: number[] }, Aim | Refusal];
  /** Whether a point inside a foreign frame can be reached from outside it. */
  aimThrough: [{ id: number; point: Point }, Aim | Refusal];
  /** Asked until it stops answering `wait`, with `begun` from the second time on. */
  leave: [{ id: number; begun: boolean; forEnter: boolean } & Along, Leaving | Refusal];
  /** Starts to witness native input, or schedules scripted input. */
  arm: [
    {
      id: number;
      token: string;
      input: Input;
      scripted: boolean;
      /** Scripted input with no pointer sequence and no change of focus. */
      minimal: boolean;
      mustBeUncovered: boolean;
      /** Ids of the controls inside the target, which a click on it must not fall on. */
      avoid: number[];
      record?: RecordCheck;
      /** IEDriver is to press the mouse, and misses unless the page is shown at 100%. */
      needsFullSize?: boolean;
      /** Ids of the fields whose values it may send. */
      fields?: number[];
      /** The last field is being left. Unless that has ended, and set nothing off, the input is refused. */
      afterLeaving?: boolean;
    },
    Readied | Refusal,
  ];
  /** Null when this agent knows nothing of the token. `last` ends the watch even if nothing has arrived. */
  verdict: [{ token: string; last: boolean } & Along, Verdict | null];
  /** For each select; null for one that has gone. */
  options: [{ ids: number[] }, (OptionFacts[] | null)[]];
  /** How many of the requests that the last batch set off are still open. */
  requests: [Record<string, never>, number];
  /** The same for every value entered since the answer was last 0. `last` gives up those that are open. */
  followedRequests: [{ last: boolean }, number];
  sideEffects: [{ watch: boolean }, SideEffects];
  fieldState: [{ id: number }, FieldState | Refusal];
  submitter: [{ id: number }, Submitter | Refusal];
  attributes: [{ id: number; names: string[] }, { values: (string | null)[] } | Refusal];
  /** It scrolls the nearest box that can be scrolled that way, from the element outwards, or else the page. */
  scroll: [{ id: number; direction: ScrollDirection; pixels: number }, Scrolled | Refusal];
  scrollBox: [{ id: number; top?: number; left?: number }, { top: number; left: number } | Refusal];
  /** Turns the mouse's wheel over it, downwards for a positive number. */
  wheel: [{ id: number; notches: number }, null | Refusal];
  placement: [{ id: number }, { inset: Point; scale: number } | Refusal];
  copyAttributes: [
    { id: number; names: string[] },
    { copied: string[] } | { missing: string } | { conflict: string } | Refusal,
  ];
}

export type Operation = keyof Operations;

/** Among the arguments of any operation. */
export interface Along {
  /** The answer also brings the page's status, which saves a round trip. */
  withStatus?: boolean;
  /** It also brings a capture's first chunk, taken after the operation. */
  withCapture?: CaptureRequest;
}

export interface Answered<Name extends Operation> {
  agent: string;
  value: Operations[Name][1];
  status?: DocumentStatus[];
  captured?: CaptureChunk;
}

export interface Request<Name extends Operation = Operation> {
  op: Name;
  /** The agent that issued the ids in `args`; any other answers `gone`. Empty when any agent will do. */
  agent: string;
  args: Operations[Name][0];
  /** The agent is to listen for errors and console output, and to send them along with its answer. */
  logs?: boolean;
}

// No key is named "error": IEDriver reads a result with that key as a failure of its own.
export type Reply<Name extends Operation = Operation> =
  | (Answered<Name> & { logs?: Logged; asksBeforeLeaving: boolean })
  | { agent: string; gone: true }
  | { agent: string; fault: string };
