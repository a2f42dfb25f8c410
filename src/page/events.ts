// Fires events by script: with fireEvent below mode 9, with dispatchEvent from mode 11 on, and with both between.
import { isBelowMode, listen, orElse, pathOf, undoAll } from './dom.ts';
import { edgesOf } from './geometry.ts';
import { append, includes, map } from './lists.ts';
import type { Key, Modifier, Point } from './protocol.ts';
import type { KnownDocument } from './registry.ts';

type Handlers = Record<string, unknown>;

const POINTER_NAMES: Record<string, string> = {
  mousedown: 'PointerDown',
  mousemove: 'PointerMove',
  mouseover: 'PointerOver',
  mouseout: 'PointerOut',
  mouseup: 'PointerUp',
};

/** Dispatches an event past the `on...` handlers of these nodes. */
function dispatchPast(nodes: Listenable[], element: DomElement, event: DomEvent): boolean {
  const name = 'on' + event.type;
  const restorers = map(nodes as Handlers[], (node) => {
    const handler = node[name];
    if (!handler) return undefined;
    node[name] = null;
    return () => (node[name] ||= handler);
  });
  try {
    return element.dispatchEvent!(event);
  } finally {
    undoAll(restorers);
  }
}

/**
 * Modes 9 and 10 keep two lists of listeners: fireEvent reaches the attached ones, and dispatchEvent the standard ones.
 * Either runs the `on...` handlers. They get the first, because old ones read `window.event`, which only that is sure to set.
 */
function fireAndDispatch(element: DomElement, owner: KnownDocument, old: DomEvent, standard: DomEvent): boolean {
  const name = 'on' + standard.type;
  const path = pathOf(element, owner.document);
  append(path, owner.view);
  const reached: Listenable[] = [];
  const stoppers: (() => void)[] = [];
  const markers = map(path, (node) => {
    const mark: Listener = (event) => {
      append(reached, node);
      if (event.cancelBubble)
        append(
          stoppers,
          listen(node, standard.type, () => standard.stopPropagation?.(), 'bubbling'),
        );
    };
    node.attachEvent?.(name, mark);
    return () => node.detachEvent?.(name, mark);
  });
  const wasAllowed = orElse(() => element.fireEvent!(name, old), true);
  undoAll(markers);
  const isAllowed = dispatchPast(reached, element, standard);
  undoAll(stoppers);
  return wasAllowed && isAllowed;
}

/** Each of the two events is absent where the document has no such kind. False when a handler cancelled it. */
function send(element: DomElement, owner: KnownDocument, type: string, old?: DomEvent, standard?: DomEvent): boolean {
  if (old && standard) return fireAndDispatch(element, owner, old, standard);
  if (standard) return element.dispatchEvent!(standard);
  return old ? element.fireEvent!('on' + type, old) : true;
}

/** Mode 11 has neither member, unless a page's script imitates them. */
function oldEventFor(element: DomElement, document: DomDocument): DomEvent | undefined {
  if (document.createEvent && !isBelowMode(document, 11)) return undefined;
  return document.createEventObject && element.fireEvent ? document.createEventObject() : undefined;
}

function standardEventFor(element: DomElement, document: DomDocument, kind: string): CreatedEvent | undefined {
  return document.createEvent && element.dispatchEvent ? document.createEvent(kind) : undefined;
}

export interface Buttons {
  right?: boolean;
  /** The left button is down as the pointer moves. */
  isDragging?: boolean;
  held?: Modifier[];
}

/** For a member that no event's initialiser sets. Modes 5 and 7 cannot define one. */
function define(event: DomEvent, name: string, value: unknown): void {
  type Objects = { defineProperty(holder: unknown, name: string, how: unknown): unknown };
  const objects = ({} as unknown as { constructor: Objects }).constructor;
  orElse(() => objects.defineProperty(event, name, { get: () => value }), undefined);
}

function assign(event: DomEvent, name: string, value: unknown): void {
  (event as unknown as Handlers)[name] = value;
}

/**
 * IE 8 gives a handler the `offsetX` that a script has set as `clientX` too, which would send a drag astray. No source
 * says which modes do so, so it is tried on the root, with an event that does not bubble.
 */
function keepsBothPoints({ document, root }: KnownDocument): boolean {
  let keeps = false;
  const hear: Listener = (event) => void (keeps = event.clientX === 1);
  const probe = document.createEventObject!();
  root.attachEvent!('onmouseenter', hear);
  orElse(() => {
    probe.clientX = 1;
    probe.offsetX = 9;
    root.fireEvent!('onmouseenter', probe);
  }, undefined);
  root.detachEvent!('onmouseenter', hear);
  return keeps;
}

/** IE may leave these at 0 in an event that a script has made. */
function placeInPage(event: DomEvent, view: DomWindow, at: Point): void {
  if (event.pageX) return;
  define(event, 'pageX', at.x + (view.pageXOffset || 0));
  define(event, 'pageY', at.y + (view.pageYOffset || 0));
}

/** False when a handler cancelled it. */
export function fireMouse(element: DomElement, owner: KnownDocument, type: string, at: Point, how?: Buttons): boolean {
  const { document, view } = owner;
  const { right, isDragging, held = [] } = how || {};
  const ctrl = includes(held, 'ctrlKey');
  const alt = includes(held, 'altKey');
  const shift = includes(held, 'shiftKey');
  const standard = standardEventFor(element, document, 'MouseEvents');
  if (standard) {
    const bubbles = type !== 'mouseenter';
    // prettier-ignore
    standard.initMouseEvent(type, bubbles, bubbles, view, type === 'dblclick' ? 2 : 1, at.x, at.y, at.x, at.y, ctrl, alt, shift, false, right ? 2 : 0, null);
    if (isDragging || type === 'mousedown') define(standard, 'buttons', right ? 2 : 1);
    placeInPage(standard, view, at);
  }
  const old = oldEventFor(element, document);
  if (old) {
    const { left, top } = orElse<{ left: number; top: number }>(() => edgesOf(element, owner), { left: 0, top: 0 });
    old.clientX = at.x;
    old.clientY = at.y;
    // Few handlers read these, so an engine that keeps them read-only must not stop the click.
    orElse(() => {
      owner.keepsBothPoints ??= keepsBothPoints(owner);
      const put = owner.keepsBothPoints ? assign : define;
      put(old, 'offsetX', (at.x - left - element.clientLeft) | 0);
      put(old, 'offsetY', (at.y - top - element.clientTop) | 0);
      old.screenX = at.x;
      old.screenY = at.y;
    }, undefined);
    if (ctrl) old.ctrlKey = true;
    if (alt) old.altKey = true;
    if (shift) old.shiftKey = true;
    // In IE's own event model the left button is 1, and it is set only while a button is down or comes up.
    if (isDragging || type === 'mousedown' || type === 'mouseup') old.button = right ? 2 : 1;
  }
  return send(element, owner, type, old, standard);
}

/**
 * The pointer event that comes before a mouse event. Mode 10 has them under IE's own names, with 4 for a mouse, and
 * earlier modes have none. False when a handler cancelled it.
 */
export function firePointer(
  element: DomElement,
  owner: KnownDocument,
  mouseType: string,
  at: Point,
  isDown: boolean,
): boolean {
  const { document, view } = owner;
  const event = isBelowMode(document, 10) ? undefined : standardEventFor(element, document, 'MouseEvents');
  if (!event) return true;
  const isPrefixed = isBelowMode(document, 11);
  const name = POINTER_NAMES[mouseType]!;
  const type = isPrefixed ? 'MS' + name : name.toLowerCase();
  event.initMouseEvent(type, true, true, view, 0, at.x, at.y, at.x, at.y, false, false, false, false, 0, null);
  define(event, 'buttons', isDown ? 1 : 0);
  define(event, 'pointerId', 1);
  define(event, 'pointerType', isPrefixed ? 4 : 'mouse');
  define(event, 'isPrimary', true);
  placeInPage(event, view, at);
  return element.dispatchEvent!(event);
}

/** One notch of the wheel, under the standard's name and, if nothing took that, under IE's. */
export function fireWheel(element: DomElement, owner: KnownDocument, isDown: boolean): void {
  const wheelDelta = isDown ? -120 : 120;
  const standardOf = (type: string): DomEvent | undefined => {
    const event = standardEventFor(element, owner.document, 'HTMLEvents');
    if (!event) return undefined;
    event.initEvent(type, true, true);
    define(event, 'wheelDelta', wheelDelta);
    define(event, 'deltaY', -wheelDelta);
    define(event, 'deltaX', 0);
    define(event, 'deltaMode', 0);
    return event;
  };
  if (!send(element, owner, 'wheel', undefined, standardOf('wheel'))) return;
  const old = oldEventFor(element, owner.document);
  // IE keeps `wheelDelta` read-only. Where it cannot be defined either, many handlers also read Firefox's `detail`.
  if (old) define(old, 'wheelDelta', wheelDelta);
  if (old && old.wheelDelta !== wheelDelta) orElse(() => assign(old, 'detail', isDown ? 3 : -3), undefined);
  send(element, owner, 'mousewheel', old, standardOf('mousewheel'));
}

/** An event of an HTML drag. It is a plain one, since a real one takes no data from a script. False when cancelled. */
export function fireDrag(
  element: DomElement,
  { document }: KnownDocument,
  type: string,
  at: Point,
  data: DragData,
): boolean {
  const event = standardEventFor(element, document, 'HTMLEvents');
  if (!event) return false;
  event.initEvent(type, true, true);
  event.dataTransfer = data;
  event.clientX = at.x;
  event.clientY = at.y;
  return element.dispatchEvent!(event);
}

/** One of a key's events, for Chromium. False when a handler cancelled it. */
export function fireKey(element: DomElement, { document }: KnownDocument, type: string, key: Key): boolean {
  const isInput = type === 'beforeinput';
  const event = standardEventFor(element, document, isInput ? 'HTMLEvents' : 'KeyboardEvent')!;
  event.initEvent(type, true, true);
  const charCode = type === 'keypress' ? key.character.charCodeAt(0) : 0;
  const keyCode = charCode || key.keyCode;
  const members: Record<string, unknown> = isInput
    ? { inputType: 'insertText', data: key.character }
    : { key: key.character, code: key.code, keyCode, which: keyCode, charCode, shiftKey: key.isShifted };
  for (const name in members) define(event, name, members[name]);
  return element.dispatchEvent!(event);
}

/** Any event that is not the mouse's. False when a handler cancelled it. */
export function fire(element: DomElement, owner: KnownDocument, type: string, keyCode = 0): boolean {
  const { document } = owner;
  // A plain event, because the keyCode of a keyboard event cannot be set.
  const standard = standardEventFor(element, document, 'HTMLEvents');
  standard?.initEvent(type, type !== 'focus' && type !== 'blur', /^(key|submit)/.test(type));
  if (standard && keyCode) standard.keyCode = standard.which = keyCode;
  // IE's own event model has no input event.
  const old = type === 'input' ? undefined : oldEventFor(element, document);
  if (old && keyCode) old.keyCode = keyCode;
  return send(element, owner, type, old, standard);
}
