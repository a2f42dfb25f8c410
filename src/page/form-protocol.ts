// The part of the protocol that is about filling forms. protocol.ts passes it on.

export interface Refusal {
  refused:
    | 'gone'
    | 'hidden'
    | 'disabled'
    | 'readonly'
    | 'replaced'
    | 'covered'
    | 'unreachable'
    | 'changed'
    | 'moved'
    | 'scaled'
    | 'htmlDrag';
  /** Describes what is in the way, or what the record that has `moved` showed. */
  by?: string;
  /** The id of the element that is in the way. */
  cover?: number;
}

/**
 * A script cannot see that a handler showed a dialog, only that it took long. A batch stops after a field that took this
 * long, and Node lets no dialog that interrupts a batch be answered sooner.
 */
export const BLOCKED_MS = 250;

export interface Key {
  character: string;
  /** Empty, with a `keyCode` of 0, for a character that the keyboard lacks. */
  code: string;
  keyCode: number;
  isShifted: boolean;
}

export interface TextInput {
  kind: 'fill';
  value: string;
  append?: boolean;
  /** Even into a read-only field. */
  force?: boolean;
  /** Scripted text keeps the focus and is not committed, as when it filters a list. */
  stay?: boolean;
  /** In a batch on Chromium: the text's keys, which are then pressed one by one. */
  strokes?: Key[];
  /** A batch has emptied the field, given it the focus, and pressed so many of its keys. */
  pressed?: number;
}

export interface ChoiceInput {
  kind: 'select';
  index: number;
  text: string;
  /** The other options of a multiple select are unselected. */
  only?: boolean;
}

/** `leave` takes the focus out of a field that the driver typed into. */
export type FieldInput = TextInput | ChoiceInput | { kind: 'check'; checked: boolean } | { kind: 'leave' };

/** Scripted input for several fields of one document. It stops at the first sign that the page is reacting. */
export interface BatchInput {
  kind: 'batch';
  steps: { id: number; input: FieldInput }[];
}

/** `postback`: a handler speaks of one, and nothing has been seen of it yet. `timer`: it has put off some work. */
export type Sign = 'departing' | 'request' | 'postback' | 'timer';

export interface Progress {
  /** How many steps have begun, and how many of them have ended. */
  begun: number;
  ended: number;
  /** The last one that ended was not read back as it was asked for. */
  differs: boolean;
  sign: Sign | null;
  /** Why the next one did not begin. */
  refusal: Refusal | null;
  /** No field had a handler in its markup or set a timer, so nothing is known that could change the page later. */
  still: boolean;
  /** Set if the last step that ended was not typed to its end, or not left. */
  handover?: Handover;
}

/** Where real keys are to go on. With no `pressed`, the field did not keep the focus, and has its old text. */
export interface Handover {
  /** The field has the focus still, and has had so many of its keys. */
  pressed?: number;
  /** The id of the box that took the focus in its place. */
  substitute?: number;
}

export type Submitter =
  /** The id of the form's default button; 0 if it has none. */
  { button: number } | { obstacle: 'no form' | 'disabled' | 'scripted' } | { obstacle: 'invalid'; field: number };
