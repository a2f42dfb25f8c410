// A typed value takes effect when its field loses the focus, which may post the form back or raise a dialog.
import {
  closest,
  closestTag,
  focusedIn,
  isBelowMode,
  isEditable,
  isPlugin,
  isShown,
  listen,
  orElse,
  parentOf,
  styleOf,
  tagOf,
  undoAll,
  within,
} from './dom.ts';
import { breakAlertLoop } from './alert-loop.ts';
import { fire } from './events.ts';
import { announceComingFocus, blur, type Field, focus } from './focus-events.ts';
import { edgesOf } from './geometry.ts';
import { jQueryBindings } from './listeners.ts';
import { append } from './lists.ts';
import type { Input, Leaving, TextInput } from './protocol.ts';
import { find, know, type KnownDocument, type KnownElement } from './registry.ts';
import { followedRequests, followRequests } from './requests.ts';

const FOCUSABLE = /^(a|input|button|select|textarea)$/;
const LIST_GAP = 12;
// ASP.NET posts back from a timer, and Chromium announces a navigation only after the script has ended.
export const REACTION_MS = 30;

/** The field that has the focus through us. */
let field: Field | null = null;
let typed: KnownElement | null = null;
let lastFilled: KnownElement | null = null;
let awaitingChange: { element: DomElement | null; listeners: (() => void)[] } = { element: null, listeners: [] };
let leaving: { done: boolean; departures: number } | null = null;

/** An input mask writes the value itself, and tells of the change itself, in a way that no listener of ours hears. */
function mayBeMasked({ element, owner: { view } }: KnownElement): boolean {
  return !!(jQueryBindings(element, view, 'keypress') || element.onkeypress);
}

/**
 * No source says that IE always fires `change` when a script takes the focus from a field that the driver typed into.
 * It comes before `blur` if at all, so once the field has been left without it, firing it cannot make it come twice.
 */
function ensureChange(known: KnownElement): void {
  const { element, owner } = known;
  if (awaitingChange.element === element && awaitingChange.listeners.length > 0) return;
  if (!owner.document.documentMode || !isTextBox(element) || mayBeMasked(known)) return;
  const before = element.value;
  const listeners: (() => void)[] = [];
  const afterBlur = (): void => {
    // A window that loses the focus blurs its field too, which stays the active one.
    if (listeners.length === 0 || !find(known.id) || focusedIn(owner.document) === element) return;
    undoAll(listeners);
    if (element.value !== before) fire(element, owner, 'change');
  };
  // On the window where that can be, since a page's listener may keep the event from later ones.
  const where = owner.view.addEventListener ? owner.view : element;
  append(
    listeners,
    listen(where, 'change', (event) => {
      if ((event.target || element) === element) undoAll(listeners);
    }),
  );
  append(
    listeners,
    listen(element, 'blur', () => window.setTimeout(afterBlur, 0)),
  );
  awaitingChange = { element, listeners };
}

export function noteTyping(known: KnownElement): void {
  breakAlertLoop(known);
  // Never the body: blurring it sends IE's whole window to the back.
  if (!FOCUSABLE.test(tagOf(known.element))) return;
  field = known;
  typed = known;
  ensureChange(known);
}

/**
 * The body of an editor counts as focused even while its frame is not, so a driver gives it neither the focus nor a
 * caret. In design mode chromedriver even moves the caret out of it. Gives what puts the caret back.
 */
export function enterEditor({ element, owner: { frame, view, document } }: KnownElement): () => void {
  if (!frame || element !== document.body || !isEditable(element, document)) return () => {};
  const selection = document.documentMode ? undefined : view.getSelection?.();
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection || ({} as DomSelection);
  view.focus();
  orElse(() => element.focus(), undefined);
  return () => {
    const end = element.childNodes.length;
    if (anchorNode && focusNode) selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
    else selection?.setBaseAndExtent(element, end, element, end);
  };
}

/** Whether each frame around the document is the one that has the focus. */
export function holdsFocus({ frame }: KnownDocument): boolean {
  return !frame || (focusedIn(frame.owner.document) === frame.element && holdsFocus(frame.owner));
}

/** Its keys are to make all of a field's text. */
export function isRefill(input: Input): boolean {
  return input.kind === 'fill' && !input.append && !input.pressed;
}

/** A mask may put a `value` of its own on the box. A script that only watches the value leaves it enumerable. */
export function answersForValue({ element, owner }: KnownElement): boolean {
  // eslint-disable-next-line no-prototype-builtins -- An element has both from mode 9 on.
  return !isBelowMode(owner.document, 9) && element.hasOwnProperty('value') && !element.propertyIsEnumerable('value');
}

/** Such a mask rewrites the text after each key, and may put the caret back from a timer, which IEDriver does not wait for. */
export function needsSlowKeys(known: KnownElement, input: Input): boolean {
  const { element, owner } = known;
  if (!owner.document.documentMode || !isRefill(input) || tagOf(element) !== 'input') return false;
  return !!(jQueryBindings(element, owner.view, 'input') || element.oninput) || answersForValue(known);
}

/** True for a field that is to be refilled, and may have a mask. */
export function prepareForKeys(known: KnownElement, input: Input): boolean {
  const { element, owner } = known;
  if (!isRefill(input) || tagOf(element) !== 'input') return false;
  if (!mayBeMasked(known)) return answersForValue(known);
  if ((input as TextInput).pressed === 0) return true;
  // It has just been emptied, and a mask draws its template only as the focus comes.
  if (focusedIn(owner.document) === element)
    window.setTimeout(() => find(known.id) && fire(element, owner, 'focus'), 0);
  else if (owner.document.documentMode) announceComingFocus(known);
  return true;
}

export function isTextBox(element: DomElement): boolean {
  return /^(text|textarea|number|tel|password|search|email|url)$/.test(element.type || '');
}

/** The text box that has the focus where a field has hidden itself, as one that shows a formatted number does. */
export function substituteFor(known: KnownElement): KnownElement | null {
  const { element, owner } = known;
  const active = focusedIn(owner.document);
  if (!active || active === element || isPlugin(active) || !find(known.id) || isShown(element, owner.view)) return null;
  const around = parentOf(element);
  const isBox = isTextBox(active) && !active.readOnly;
  const isBeside = !!around && within(around, active);
  if (!isBox || !isBeside || (element.type === 'password' && active.type !== 'password')) return null;
  return (known.substitute = know(active, owner));
}

/** The box that holds a field's text at the moment. */
export function boxFor(known: KnownElement): KnownElement {
  const { substitute } = known;
  return substitute && find(substitute.id) && !isShown(known.element, known.owner.view) ? substitute : known;
}

/** What a press of the mouse does to the focus. */
export function moveFocus(towards: DomElement, owner: KnownDocument): void {
  const element = closestTag(towards, FOCUSABLE);
  const previous = field;
  field = element && { element, owner };
  if (previous && previous.element !== element) blur(previous);
  if (field) return focus(field);
  // The body of an editor is never the field, since it must not be blurred.
  const editor = closest(towards, (node) => isEditable(node, owner.document));
  if (!editor) return;
  if (owner.frame) orElse(() => owner.view.focus(), undefined);
  focus({ element: editor, owner });
}

/** Whether the target may be a suggestion: a text box has the focus, and the target is no control and has no onclick. */
export function maySuggest(hit: DomElement, target: DomElement): boolean {
  for (let node: DomElement | null = hit; node; node = node === target ? null : parentOf(node)) {
    if (FOCUSABLE.test(tagOf(node)) || node.onclick) return false;
  }
  try {
    const box = field && field.element;
    return !!box && tagOf(box) === 'input' && !/^(button|submit|image|reset|checkbox|radio)$/.test(box.type || '');
  } catch {
    // Its document has unloaded.
    return false;
  }
}

function touches(box: Edges, other: Edges): boolean {
  const overlapsAcross = box.left < other.right && box.right > other.left;
  return overlapsAcross && box.top <= other.bottom + LIST_GAP && box.bottom >= other.top - LIST_GAP;
}

/** A suggestion list closes when its field is left, so its entries must be pressed with the focus still there. */
function floatsBeside(target: KnownElement, typedField: KnownElement): boolean {
  if (/^(input|button|select|textarea)$/.test(tagOf(target.element))) return false;
  for (let known: KnownElement | null = target; known; known = known.owner.frame) {
    for (let node: DomElement | null = known.element; node; node = parentOf(node)) {
      if (within(node, typedField.element)) return false;
      if (!/absolute|fixed/.test(styleOf(node, known.owner.view)?.position || '')) continue;
      // A list for a field in a frame is often drawn in the page around it, where positions cannot be compared.
      if (known.owner !== typedField.owner) return true;
      if (touches(edgesOf(node, known.owner), edgesOf(typedField.element, known.owner))) return true;
    }
  }
  return false;
}

/** A calendar or a list that the last field has dropped does not keep a person from tabbing to the next. */
export function hangsFromLastField(hit: DomElement, owner: KnownDocument): boolean {
  if (!lastFilled || lastFilled.owner !== owner || !find(lastFilled.id)) return false;
  const box = edgesOf(lastFilled.element, owner);
  for (let node: DomElement | null = hit; node && !within(node, lastFilled.element); node = parentOf(node)) {
    if (styleOf(node, owner.view)?.position !== 'absolute') continue;
    const layer = edgesOf(node, owner);
    const isAligned = layer.left > box.left - LIST_GAP && layer.left < box.left + LIST_GAP;
    if (isAligned && layer.top > box.bottom - LIST_GAP && layer.top < box.bottom + LIST_GAP) return true;
  }
  return false;
}

export function noteFilled(known: KnownElement): void {
  breakAlertLoop(known);
  lastFilled = known;
}

function departuresAround(innermost: KnownDocument): number {
  let count = innermost.departures;
  for (let frame = innermost.frame; frame; frame = frame.owner.frame) count += frame.owner.departures;
  return count;
}

/**
 * Leaves the field that was typed into as a step of its own. Within a click, a postback that it starts would be sent
 * along with the click's own submit, and a refusal that it raises would not stop the click.
 */
export function leaveField(target: KnownElement): Leaving {
  if (leaving) {
    if (!leaving.done) return 'wait';
    const departed = departuresAround(target.owner) > leaving.departures;
    leaving = null;
    return departed ? 'departing' : 'left';
  }
  const last = typed;
  typed = null;
  if (!last || !find(last.id)) return 'left';
  const { element, owner } = last;
  if (focusedIn(owner.document) !== element || floatsBeside(target, last)) return 'left';

  const state = { done: false, departures: departuresAround(target.owner) };
  leaving = state;
  followRequests(owner);
  window.setTimeout(() => {
    field = null;
    blur(last);
    window.setTimeout(() => (state.done = true), REACTION_MS);
  }, 0);
  return 'wait';
}

/** Whether a `leaveField` has ended with the page staying and no request open. If not, it can still be asked. */
export function hasLeftQuietly(target: KnownElement): boolean {
  if (!leaving?.done || departuresAround(target.owner) > leaving.departures || followedRequests(false)) return false;
  leaving = null;
  return true;
}

/** Drops the state of a `leaveField` that a dialog has cut short. */
export function forgetLeaving(): void {
  leaving = null;
}
