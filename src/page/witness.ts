// Witnesses native input. IEDriver loses about one click in six and reports success all the same.
import { takesInputUnseen } from './aim.ts';
import { closestTag, describe, focusedIn, isPlugin, listen, orElse, tagOf, undoAll, within } from './dom.ts';
import { enterEditor, isRefill, isTextBox, noteTyping, substituteFor } from './focus.ts';
import { edgesOf, elementAt } from './geometry.ts';
import type { Modifier, TextInput } from './protocol.ts';
import { hasRecordMoved } from './record-check.ts';
import { find, type KnownDocument, knownDocuments } from './registry.ts';
import { readBack, type Watch } from './watch.ts';

const POINTER = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'contextmenu'];
const HOVER = ['mouseover', 'mousemove'];
const KEYS = ['keydown', 'keypress', 'beforeinput', 'input', 'keyup'];
const DRAG_ENDS = ['pointerup', 'mouseup', 'drop', 'dragend'];
const CHANGE = ['change'];
/** These show that input has come although a listener of the page's, which runs before ours, has kept it from us. */
const TRACES = ['focus', 'DOMActivate', 'selectstart'];
/** IEDriver may move the pointer and still lose the click. Chromium does not. */
const CHROMIUM_TRACES = ['pointermove', 'mousemove'];
const PROBE = 'iemodemcpprobe';
const SEAL_MS = 60000;

/** Set while the agent fires events itself, and while native input is expected. Seals let those through. */
export const expected = { scripted: false, watch: null as Watch | null };

function eventsOf({ input }: Watch): string[] {
  if (input.kind === 'fill' || input.kind === 'key') return KEYS;
  if (input.kind === 'select' || input.kind === 'file') return CHANGE;
  return input.kind === 'hover' ? HOVER : POINTER;
}

function stop(event: DomEvent): void {
  if (event.preventDefault) event.preventDefault();
  else if (/^key/.test(event.type)) event.returnValue = false;
  if (event.stopImmediatePropagation) event.stopImmediatePropagation();
}

/** A listener outside a shadow root is given its host as the target. */
function sourceOf(event: DomEvent): DomElement | null | undefined {
  return event.composedPath?.()[0] || event.target || event.srcElement;
}

function isFor({ target, hit }: Watch, source: DomElement): boolean {
  // In design mode chromedriver gives the focus to the root, and not to the body.
  if (source === target.owner.root && /on/i.test(target.owner.document.designMode || '')) return true;
  return within(target.element, source) || within(hit, source);
}

/** An event that IE marks as trusted, but that no input has caused. */
function isFalseStart(watch: Watch, { type }: DomEvent, source: DomElement, { document }: KnownDocument): boolean {
  if (!document.documentMode || watch.verdict.arrived !== 'no' || watch.verdict.stray) return false;
  // In modes 10 and 11 an empty box with a placeholder fires `input` as it gains or loses the focus.
  if (type === 'input') return source.value === '';
  // The page's own click(). A stray click would have begun with a press.
  return type === 'click' && !isFor(watch, source);
}

/** Only a capture phase lets a listener run before the page's own handlers. Modes 8 and lower have none. */
function canIntercept(owner: KnownDocument): boolean {
  return !!owner.view.addEventListener && !!owner.document.createEvent;
}

/** In a sandboxed or restricted frame no listener runs, and then silence proves nothing. */
function hearsEvents({ view, document }: KnownDocument): boolean {
  let heard = false;
  const event = document.createEvent && document.createEvent('HTMLEvents');
  if (!event || !view.dispatchEvent) return false;
  const stopListening = listen(view, PROBE, () => (heard = true));
  event.initEvent(PROBE, false, false);
  view.dispatchEvent(event);
  stopListening();
  return heard;
}

function progress(watch: Watch, seen: Record<string, boolean>): 'partly' | 'yes' {
  const kind = watch.input.kind;
  if (eventsOf(watch) !== POINTER) return 'yes';
  if (kind === 'drag') return watch.verdict.arrived === 'yes' ? 'yes' : 'partly';
  if (kind === 'double') return seen['dblclick'] ? 'yes' : 'partly';
  // A select opens its list as the button goes down, and a text box takes the focus. What that opens takes the rest.
  const { element } = watch.target;
  const released = seen['mouseup'] || tagOf(element) === 'select' || (seen['focus'] && isTextBox(element));
  const isWhole = (seen['mousedown'] && released) || (kind === 'click' && seen['taken']);
  return seen[kind === 'right' ? 'contextmenu' : 'click'] || isWhole ? 'yes' : 'partly';
}

/**
 * IEDriver may send a chord's key without its modifiers, and that key is stopped. A modifier alone is only the start,
 * but not nothing: the browser may keep the key to itself, and act on it.
 */
function followChord({ verdict }: Watch, held: Modifier[], event: DomEvent): void {
  if (verdict.arrived === 'no') verdict.arrived = 'partly';
  const isModifier = event.type !== 'keypress' && /^1[678]$/.test('' + event.keyCode);
  if (verdict.arrived === 'yes' || isModifier || !/^key/.test(event.type)) return;
  for (let i = 0; i < held.length; i++) if (!event[held[i]!]) verdict.wasBare = true;
  if (verdict.wasBare) stop(event);
  else verdict.arrived = 'yes';
}

/** A click that comes without its modifiers means something else, so all of it is stopped. */
function lacksModifiers({ verdict }: Watch, held: Modifier[], event: DomEvent): boolean {
  for (let i = 0; i < held.length && verdict.arrived !== 'yes'; i++) if (!event[held[i]!]) verdict.wasBare = true;
  if (!verdict.wasBare) return false;
  verdict.arrived = 'partly';
  stop(event);
  return true;
}

/** The page has made the press its own, and has drawn something under the pointer, such as a list or a lasso. */
function isTakenPress({ target, hit, record, input }: Watch, press: DomEvent | null, release: DomEvent): boolean {
  if (!press?.defaultPrevented || !/up$/.test(release.type) || record?.actsOnClick || !find(target.id)) return false;
  const { left, top, right, bottom } = edgesOf(target.element, target.owner);
  const { clientX: x = -1, clientY: y = -1 } = release;
  // A link or a button may act only on the click, which is for a reading afterwards to tell.
  const mayActOnPress = (input.kind === 'click' && input.isReadBack) || !closestTag(hit, /^(a|button)$/);
  return x >= left && x <= right && y >= top && y <= bottom && mayActOnPress;
}

/** Keys that would bring the end of a text into view, were the caret not there already, where a driver puts it. */
function revealCaret(field: DomElement, { type, keyCode, ctrlKey }: DomEvent): void {
  const isAtEnd =
    tagOf(field) === 'textarea' && (field.selectionStart === field.value!.length || (ctrlKey && keyCode === 35));
  if (isAtEnd && type === 'keydown' && /^(34|35|40)$/.test('' + keyCode)) field.scrollTop = field.scrollHeight;
}

/** Asked up to the click or the first key. With no capture phase the page has acted on those before they are heard. */
function meetsOtherRecord(watch: Watch, type: string, seen: Record<string, boolean>): boolean {
  const { verdict, target } = watch;
  const isEarly = canIntercept(target.owner);
  if (eventsOf(watch) === KEYS) return isEarly && verdict.arrived === 'no' && hasRecordMoved(watch);
  if (eventsOf(watch) !== POINTER || verdict.moved) return !!verdict.moved;
  // A drag may rightly change its record, such as the number of its row.
  if (watch.input.kind === 'drag' && verdict.arrived !== 'no') return false;
  if (seen['click'] || !(isEarly || type === 'mousedown')) return false;
  if (!isEarly) verdict.arrived = 'partly';
  if (!hasRecordMoved(watch)) return false;
  if (verdict.arrived === 'yes') verdict.arrived = 'partly';
  return true;
}

/** Stops the lost input if it turns up after all, so that repeating it cannot make it happen twice. */
function seal(watch: Watch, types: string[]): void {
  let pressed = false;
  const guard = (event: DomEvent): void => {
    const source = sourceOf(event);
    if (!source || expected.scripted || event.isTrusted === false) return;
    if (expected.watch && eventsOf(expected.watch) === types && !expected.watch.ended) return;
    if (!isFor(watch, source) && (event.clientX !== watch.at.x || event.clientY !== watch.at.y)) return;
    // A click with no press before it comes from the keyboard or the page, and is not the lost one.
    if (event.type === 'click' && !pressed) return;
    pressed = event.type !== 'click';
    stop(event);
  };
  for (let i = 0; i < types.length; i++) window.setTimeout(listen(watch.target.owner.view, types[i]!, guard), SEAL_MS);
}

/** The value is emptied without events, since a driver's Clear fires change, which may post the form back. */
function prepareField(watch: Watch): () => void {
  const field = watch.target.element;
  const before = field.value || '';
  // chromedriver would add to the files that are there.
  if (watch.input.kind === 'file' && field.multiple && before) field.value = '';
  if (watch.input.kind !== 'fill' || watch.input.pressed !== undefined) return () => {};
  if (watch.input.append) {
    watch.input.value = before + watch.input.value;
    return () => {};
  }
  // To empty a field, the driver sends one Backspace. A space gives it something to delete.
  field.value = watch.input.value || !before ? '' : ' ';
  return () => {
    field.value = before;
  };
}

/** Whether input may have gone where no listener of ours is: into a frame of another origin, or a plug-in. */
function mayHaveLeft({ target: { owner }, at }: Watch, isPointer: boolean): boolean {
  const taker = isPointer ? elementAt(at, owner) : focusedIn(owner.document);
  return !!taker && (takesInputUnseen(taker) || isPlugin(taker));
}

/** It may end in any document. Only Chromium drags natively, so there is a capture phase. */
function listenForEndOfDrag({ verdict }: Watch, undo: (() => void)[]): void {
  const end = ({ type, isTrusted, dataTransfer }: DomEvent): void => {
    if (verdict.arrived !== 'partly' || verdict.moved || !isTrusted) return;
    verdict.arrived = 'yes';
    if (type === 'dragend') verdict.holds = dataTransfer?.dropEffect !== 'none';
  };
  const documents = knownDocuments();
  for (let i = 0; i < DRAG_ENDS.length; i++)
    for (let j = 0; j < documents.length; j++) undo[undo.length] = listen(documents[j]!.view, DRAG_ENDS[i]!, end);
}

export function witness(watch: Watch): void {
  const { target, hit, verdict, input } = watch;
  const types = eventsOf(watch);
  const { held, times = 1 } = input as { held?: Modifier[]; times?: number };
  const isChord = !!held && types === KEYS;
  let presses = 0;
  let press: DomEvent | null = null;
  const interceptable = types === POINTER || types === KEYS;
  const seen: Record<string, boolean> = {};
  const undo: (() => void)[] = [];
  let escaped = false;
  let traced = false;
  let restoreField = prepareField(watch);
  const prepared = target.element.value;
  const restoreCaret = input.kind === 'key' ? enterEditor(target) : null;

  function noteTrace(given: DomEvent): void {
    const event = given || target.owner.view.event;
    const source = sourceOf(event);
    if (event.isTrusted === false || !source?.nodeType || !isFor(watch, source)) return;
    if (event.type === 'focus') seen['focus'] = true;
    traced = traced || types === POINTER;
    if (types === POINTER && verdict.arrived === 'partly' && !verdict.moved) verdict.arrived = progress(watch, seen);
  }

  /** The text goes to the box that a field has put in its own place on getting the focus. */
  function followSubstitute(): void {
    const substitute = isRefill(watch.input) && substituteFor(watch.target);
    if (!substitute) return;
    restoreField();
    noteTyping((watch.target = substitute));
    restoreField = prepareField(watch);
  }

  /** Once an input has begun elsewhere, none of it is let through, even if its end falls on the target. */
  function stopStray(event: DomEvent, source: DomElement, owner: KnownDocument): void {
    verdict.stray = verdict.stray || describe(source, owner.document);
    if (!canIntercept(owner)) escaped = true;
    if (canIntercept(owner) || input.kind === 'fill') stop(event);
  }

  function count(event: DomEvent): void {
    if (verdict.arrived === 'no' && restoreCaret) orElse(restoreCaret, undefined);
    if (input.kind === 'key') revealCaret(target.element, event);
    if (isChord) return followChord(watch, held!, event);
    if (held && input.kind !== 'hover' && lacksModifiers(watch, held, event)) return;
    // A mask has drawn its template, and a driver has put the caret behind that.
    const field = watch.target.element;
    const isFirstKey = event.type === 'keydown' && !seen['keydown'] && isRefill(input);
    if (isFirstKey && (input as TextInput).value && field.value) field.select?.();
    if (/^(pointer|mouse)down$/.test(event.type)) press = event;
    // A late input and its repeat may arrive together: only the first may count.
    if (seen['click'] && /down$/.test(event.type) && input.kind === 'click') seen['surplus'] = true;
    if (seen['surplus']) return stop(event);
    seen[event.type] = true;
    verdict.arrived = progress(watch, seen);
    readBack(watch);
  }

  /** What counts wherever it lands, once the input has begun on its target. */
  function tally(event: DomEvent): void {
    if (event.type === 'keydown' && !/^1[678]$/.test('' + event.keyCode)) presses++;
    if (input.kind === 'click' && !verdict.moved && isTakenPress(watch, press, event)) seen['taken'] = true;
  }

  function followElsewhere(event: DomEvent): void {
    // The page has moved the focus, and the remaining keys would spill into another field.
    if (input.kind === 'fill' && event.type !== 'keyup') stop(event);
    // An access key moves the focus before it comes up.
    if (isChord || seen['taken']) count(event);
  }

  function observer(owner: KnownDocument, onTarget: boolean): Listener {
    return (given) => {
      const event = given || owner.view.event;
      const source = event && sourceOf(event);
      if (!source || (interceptable && event.isTrusted === false)) return;
      if (isFalseStart(watch, event, source, owner)) return;
      if (verdict.arrived === 'no' && !verdict.stray) followSubstitute();
      const mine = owner === target.owner && isFor(watch, source);
      // With no capture phase, the target's own events are heard twice.
      if (onTarget || !mine || canIntercept(owner)) tally(event);
      if (interceptable && verdict.arrived === 'no' && (!mine || verdict.stray)) {
        stopStray(event, source, owner);
      } else if (!mine) {
        followElsewhere(event);
      } else if (meetsOtherRecord(watch, event.type, seen)) {
        if (canIntercept(owner)) stop(event);
        else verdict.arrived = 'partly';
      } else if (onTarget || canIntercept(owner)) {
        count(event);
      }
    };
  }

  const listenForTraces = (traces: string[]): void => {
    const where = canIntercept(target.owner) ? target.owner.view : target.element;
    for (let i = 0; i < traces.length; i++) undo[undo.length] = listen(where, traces[i]!, noteTrace);
  };
  listenForTraces(TRACES);
  if (!target.owner.document.documentMode) listenForTraces(CHROMIUM_TRACES);
  const documents = knownDocuments();
  if (input.kind === 'drag') listenForEndOfDrag(watch, undo);
  for (let i = 0; i < types.length; i++) {
    for (let j = 0; j < documents.length; j++) {
      const owner = documents[j]!;
      undo[undo.length] = listen(canIntercept(owner) ? owner.view : owner.document, types[i]!, observer(owner, false));
    }
    // The innermost element hears the event even when a handler stops it from bubbling.
    if (!canIntercept(target.owner)) {
      const innermost = types === KEYS || types === CHANGE ? target.element : hit;
      undo[undo.length] = listen(innermost, types[i]!, observer(target.owner, true));
      if (innermost !== target.element) {
        undo[undo.length] = listen(target.element, types[i]!, observer(target.owner, true));
      }
    }
  }

  expected.watch = watch;
  if (times > 1) watch.isUnfinished = () => presses < times;
  watch.onEnd = () => {
    undoAll(undo);
    expected.watch = null;
    if (verdict.arrived !== 'no' || !find(target.id)) return;
    // The keys have changed the field, though the page has kept their events from us.
    if (input.kind === 'fill' && input.value !== prepared && target.element.value === input.value) {
      verdict.arrived = 'yes';
      return readBack(watch);
    }
    restoreField();
    verdict.focused = types === KEYS && !verdict.moved && seen['focus'];
    verdict.substitute = substituteFor(target)?.id;
    if ((traced && !verdict.stray && !verdict.moved) || mayHaveLeft(watch, types === POINTER)) escaped = true;
    // A text that went elsewhere once the box had had the focus was stopped there, in any mode. It is not still to come.
    verdict.sealed = input.kind === 'fill' && !!verdict.focused && !!verdict.stray;
    if (!interceptable || escaped || !canIntercept(target.owner) || !hearsEvents(target.owner)) return;
    seal(watch, types);
    verdict.sealed = true;
  };
}
