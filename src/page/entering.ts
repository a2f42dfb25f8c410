// Puts a value into one field by script, with the events that old pages hang their logic on.
import { isSkinOver, type Spot } from './aim.ts';
import { focusedIn, handlerText, isDisabled, isElement, isText, listen, optionText, tagOf, valueOf } from './dom.ts';
import { fire, fireMouse } from './events.ts';
import { blur } from './focus-events.ts';
import { boxFor, noteFilled, substituteFor } from './focus.ts';
import type { ChoiceInput, FieldInput, Input, Refusal, TextInput } from './protocol.ts';
import { find, type KnownElement } from './registry.ts';
import { readBack, type Reading } from './watch.ts';

const BACKSPACE = 8;
/** The key code of text that comes from an input method. */
const COMPOSED = 229;

/** `onfocus="this.blur()"` is how a field was locked before there was an attribute for it. */
function isReadOnly(element: DomElement): boolean {
  return !!element.readOnly || /^(function[^{]*\{)?\s*(this\.)?blur\(\)/.test(handlerText(element, 'onfocus'));
}

export function refusalOf({ element, owner }: KnownElement, input: Input | FieldInput): Refusal | null {
  if (isDisabled(element, owner.document)) return { refused: 'disabled' };
  if (input.kind === 'fill' && !input.force && isReadOnly(element)) return { refused: 'readonly' };
  if (input.kind !== 'select') return null;
  const option = (element.options || [])[input.index];
  return option && optionText(option) === input.text && !option.disabled ? null : { refused: 'changed' };
}

/** Any handler may have taken the field out of the page, and fireEvent throws on such an element. */
function fireAt(target: KnownElement, type: string, keyCode = 0): void {
  if (find(target.id)) fire(target.element, target.owner, type, keyCode);
}

export function hasFocus({ element, owner }: KnownElement): boolean {
  return focusedIn(owner.document) === element;
}

/** The focus itself stays where it is: IE tells of a real move only later, and a background window never does. */
export function arriveAt(target: KnownElement): void {
  if (hasFocus(target)) return;
  fireAt(target, 'focus');
  fireAt(target, 'focusin');
}

/** Takes the real focus out of a field. True if the page has not had the blur event yet. */
export function dropFocus(field: KnownElement): boolean {
  const target = boxFor(field);
  noteFilled(target);
  // Blurring the body of an editor sends IE's whole window to the back.
  if (!find(target.id) || !hasFocus(target) || target.element === target.owner.document.body) return false;
  blur(target);
  return !!target.owner.document.documentMode;
}

/** True if the page has not had the blur event yet. */
export function departFrom(target: KnownElement): boolean {
  if (!find(target.id)) return false;
  if (hasFocus(target)) return dropFocus(target);
  noteFilled(target);
  fireAt(target, 'blur');
  fireAt(target, 'focusout');
  return false;
}

function lastKeyOf(text: string): number {
  if (!text) return BACKSPACE;
  const code = text.charCodeAt(text.length - 1);
  if (/[a-z]$/.test(text)) return code - 32;
  return /[A-Z\d]$/.test(text) ? code : COMPOSED;
}

/** An editor keeps its text in paragraphs, and ends the last line with a break that does not show. */
function appendText(holder: DomElement, text: string): void {
  let last: DomNode | undefined;
  for (let i = holder.childNodes.length - 1; i >= 0 && !last; i--)
    if (!isText(holder.childNodes[i]!) || /\S/.test(holder.childNodes[i]!.nodeValue || '')) last = holder.childNodes[i];
  if (last && isElement(last) && /^(p|div|h\d|[ou]l|li)$/.test(tagOf(last))) appendText(last, text);
  else if (last && isElement(last) && tagOf(last) === 'br') last.insertAdjacentText('beforeBegin', text);
  else holder.insertAdjacentText('beforeEnd', text);
}

function put(reading: Reading, input: TextInput): void {
  const { element, owner } = reading.target;
  const added = input.value;
  if (input.append) input.value = valueOf(element, owner.document) + added;
  if (typeof element.value === 'string') element.value = input.value;
  else if (input.append) appendText(element, added);
  else element.innerText = input.value;
  readBack(reading);
}

/** With no focus or key events, as the Python server does it. */
export function setValueOnly(reading: Reading, input: TextInput): void {
  put(reading, input);
  fireAt(reading.target, 'input');
  fireAt(reading.target, 'change');
  readBack(reading);
}

export function typeText(reading: Reading, input: TextInput): void {
  const key = lastKeyOf(input.value);
  // Suggestion lists start their search from the key going down.
  if (input.stay) fireAt(reading.target, 'keydown', key);
  put(reading, input);
  fireAt(reading.target, 'input');
  fireAt(reading.target, 'keyup', key);
  readBack(reading);
}

export function enterText(reading: Reading, input: TextInput): void {
  // The focus would only open a read-only field's picker.
  if (!isReadOnly(reading.target.element)) arriveAt(reading.target);
  reading.target = substituteFor(reading.target) || reading.target;
  if (find(reading.target.id)) typeText(reading, input);
  else reading.verdict.holds = false;
}

/** True if the page has not had the blur event yet. */
export function commitText(reading: Reading): boolean {
  fireAt(reading.target, 'change');
  const isPending = departFrom(reading.target);
  readBack(reading);
  return isPending;
}

export function choose(reading: Reading, { index, only }: ChoiceInput): void {
  const { element } = reading.target;
  if (!element.multiple || only) element.selectedIndex = index;
  else element.options![index]!.selected = true;
  readBack(reading);
  fireAt(reading.target, 'input');
  fireAt(reading.target, 'change');
  readBack(reading);
}

export function toggle(reading: Reading, { local, hit }: Spot): void {
  const { target } = reading;
  const { element, owner } = target;
  const pressed = isSkinOver(hit, target) ? hit : element;
  const before = element.checked;
  let changed = false;
  const stopListening = listen(element, 'change', () => (changed = true));
  fireMouse(pressed, owner, 'mousedown', local);
  if (find(target.id)) fireMouse(pressed, owner, 'mouseup', local);
  if (find(target.id)) pressed.click?.();
  stopListening();
  // Below mode 9 a check box tells of its change only as it loses the real focus.
  if (!changed && element.checked !== before) fireAt(target, 'change');
  reading.verdict.holds = element.checked !== before;
}
