// What Node and the page agent say to each other. Both sides compile these files, and no others.
import type { CaptureChunk, CaptureRequest, Details, DocumentStatus } from './capture-protocol.ts';
import type { SourceOperations } from './source-protocol.ts';
import type { Logged, StateOperations } from './state-protocol.ts';
import type { BatchInput, ChoiceInput, Progress, Refusal, Submitter, TextInput } from './form-protocol.ts';

export * from './capture-protocol.ts';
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
