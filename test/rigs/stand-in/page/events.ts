import type { Mask } from './mask.ts';

export interface Context {
  win: any;
  mask: Mask;
  /** The document's mode, whether the mask is on or not. */
  mode(): number;
  hostile: boolean;
  translatesMouse: boolean;
  masked(fn: unknown, self: unknown, args: unknown[]): unknown;
  /** Runs the page's handlers as its scripts ran: masked or not. */
  asPage(work: () => unknown): unknown;
}

/** Adds IE's event model to a mask, and carries the mask into timers and listeners. A range is [from, below). */
export function legacyEvents({ win, mask, mode, hostile, translatesMouse, masked, asPage }: Context) {
  const {
    Proxy,
    WeakMap,
    WeakSet,
    Event,
    ErrorEvent,
    MouseEvent,
    PointerEvent,
    WheelEvent,
    Error,
    MutationObserver,
    Symbol,
    setTimeout,
    reportError,
  } = win;
  const { apply, construct, defineProperty, getOwnPropertyDescriptor: describe, ownKeys } = win.Reflect;
  const target = win.EventTarget.prototype;
  const html = win.HTMLElement.prototype;
  const document = win.Document.prototype;
  const listen = mask.native(target, 'addEventListener');
  const unlisten = mask.native(target, 'removeEventListener');
  const dispatch = mask.native(target, 'dispatchEvent');
  const isConnected = mask.native(win.Node.prototype, 'isConnected');
  const [ALL, FROM_9, BELOW_11] = [
    [0, 12],
    [9, 12],
    [0, 11],
  ];

  // Only the browser can make a trusted event, so one that stands for IE's own is trusted through a proxy.
  const asIfTrusted = new WeakSet();
  const trusting = {
    get(event: any, key: string) {
      const value = key === 'isTrusted' || event[key];
      return typeof value === 'function' ? (...args: unknown[]) => apply(value, event, args) : value;
    },
    set: (event: any, key: string, value: unknown) => ((event[key] = value), true),
  };
  const [proxies, behindProxies] = [new WeakMap(), new WeakMap()];
  function trusted(event: any) {
    if (!proxies.has(event)) behindProxies.set(proxies.set(event, new Proxy(event, trusting)).get(event), event);
    return proxies.get(event);
  }

  // IE trusts the event of a script's click() too.
  const isTrustedInIe = (event: any) =>
    asIfTrusted.has(event) ||
    (event instanceof MouseEvent && event.type === 'click' && !event.isTrusted && !dispatched.has(event));

  // What a script registers runs masked.
  const wrappers = new WeakMap();
  function underMask(fn: any) {
    if (typeof fn !== 'function') return fn;
    if (!wrappers.has(fn)) {
      wrappers.set(fn, function (this: unknown, ...args: unknown[]) {
        return masked(fn, this, isTrustedInIe(args[0]) ? [trusted(args[0])] : args);
      });
    }
    return wrappers.get(fn);
  }
  for (const key of ['setTimeout', 'setInterval']) {
    // Below mode 10 a timer passes no arguments on.
    mask.wrap(win, key, ALL, (call, [fn, ms, ...rest]) => call([underMask(fn), ms, ...(mask.mode < 10 ? [] : rest)]));
  }
  mask.wrap(win, 'requestAnimationFrame', [10, 12], (call, [fn]) => call([underMask(fn)]));
  // Only mode 11 has page transition events. Chromium no longer fires unload, so its pagehide stands for that.
  const nativeType = (type: string) =>
    type === 'unload' ? 'pagehide' : mode() < 11 && /^page(show|hide)$/.test(type) ? 'never' : type;
  // There is no options form: an object is just a true value for "capture".
  for (const key of ['addEventListener', 'removeEventListener']) {
    mask.wrap(target, key, FROM_9, (call, [type, fn, capture]) => call([nativeType(type), underMask(fn), !!capture]));
  }
  const observing = { construct: (real: any, [fn]: any[]) => construct(real, [underMask(fn)]) };
  mask.value(win, 'MutationObserver', [11, 12], new Proxy(MutationObserver, observing));

  // A page that detected Chromium's features as it loaded must have its handlers run unmasked.
  const reachingThePage = [
    [html, 'click focus blur', ALL],
    [document, 'execCommand', ALL],
    [win.HTMLFormElement.prototype, 'reset', ALL],
  ];
  for (const [owner, keys, modes] of reachingThePage) {
    for (const key of keys.split(' ')) mask.wrap(owner, key, modes, (call) => asPage(() => call()));
  }
  const dispatched = new WeakSet();
  mask.wrap(target, 'dispatchEvent', FROM_9, (call, [given]) => {
    const event = behindProxies.get(given) ?? given;
    dispatched.add(event);
    return asPage(() => call([event]));
  });

  // The event interfaces exist from mode 9, as objects that cannot be constructed.
  for (const key of ['Event', 'UIEvent', 'MouseEvent', 'KeyboardEvent', 'FocusEvent', 'CustomEvent', 'PointerEvent']) {
    const real = win[key];
    const first = key === 'PointerEvent' ? 11 : 9;
    const shown = { prototype: real.prototype, [Symbol.hasInstance]: (value: unknown) => value instanceof real };
    mask.value(win, key, [0, first], undefined);
    mask.value(win, key, [first, 12], shown);
  }

  // The old event object has none of the standard members: no target, preventDefault or isTrusted.
  const OLD_MEMBERS =
    /^(type|srcElement|cancelBubble|keyCode|(alt|ctrl|shift)Key|(screen|offset)[XY]|(from|to)Element|wheelDelta)$/;
  const fired = new WeakMap();
  const oldEvent = (event: any) =>
    new Proxy(
      {},
      {
        has: (_: unknown, key: any) => OLD_MEMBERS.test(key) || /^(returnValue|client[XY]|button)$/.test(key),
        get(_: unknown, key: any) {
          if (typeof key !== 'string') return undefined;
          // The object is emptied once its event has ended.
          if (key === 'srcElement' && !event.eventPhase && !fired.has(event)) return null;
          if (key === 'returnValue') return prevented(event) ? false : undefined;
          if (OLD_MEMBERS.test(key)) return event[key];
          const given = fired.get(event);
          if (given) return given[key];
          if (/^client[XY]$/.test(key)) return event[key] + (mask.mode < 8 ? 2 : 0);
          if (key === 'button') return /^mouse(down|up)$/.test(event.type) ? [1, 4, 2][event.button] : 0;
        },
        set(_: unknown, key: string, value: unknown) {
          if (key === 'returnValue' && value === false) prevent(event);
          if (key === 'cancelBubble') event.cancelBubble = value;
          return true;
        },
      },
    );
  const prevented = mask.native(Event.prototype, 'defaultPrevented');
  const prevent = mask.native(Event.prototype, 'preventDefault');
  // That an event was cancelled shows only for as long as it is being dispatched.
  mask.getter(Event.prototype, 'defaultPrevented', FROM_9, (self) => self.eventPhase > 0 && prevented(self));
  mask.value(Event.prototype, 'returnValue', FROM_9, undefined);
  const currentEvent = mask.native(win, 'event');
  let handling: unknown;
  mask.getter(win, 'event', BELOW_11, () => {
    const event = handling ?? currentEvent(win);
    return event && !(hostile && dispatched.has(event)) ? oldEvent(event) : null;
  });

  const bubbles = (type: string) =>
    !/^(focus|blur|load|unload|scroll|mouseenter|mouseleave)$/.test(type) &&
    !(mode() < 9 && /^(change|submit|reset|select)$/.test(type));

  function reaches(self: any, event: any): boolean {
    // From mode 9 there are two lists of listeners, and a dispatched event passes the attached ones by.
    if (mode() >= 9) return !dispatched.has(event);
    if (event.type === 'input') return false;
    // Events bubble as far as the document and no further.
    if (self === win) return event.target.nodeType !== 1;
    return event.target === self || bubbles(event.type);
  }

  const attached = new WeakMap();
  function listenerFor(fn: any) {
    if (!attached.has(fn)) {
      attached.set(fn, function (this: unknown, event: any) {
        if (!reaches(this ?? win, event)) return;
        // A script's error gives the arguments of window.onerror, and no event.
        if (event instanceof ErrorEvent) return void masked(fn, win, [event.message, event.filename, event.lineno]);
        const outer = handling;
        handling = event;
        try {
          // `this` is the window, not the element.
          if (masked(fn, win, [oldEvent(event)]) === false) prevent(event);
        } finally {
          handling = outer;
        }
      });
    }
    return attached.get(fn);
  }

  const lists = new WeakMap();
  function attachedTo(self: unknown, name: string): any[] {
    if (!lists.has(self)) lists.set(self, { __proto__: null });
    return (lists.get(self)[name] ??= []);
  }

  /** Below mode 9 the attached listeners run after the `on...` handler, and the last to be attached runs first. */
  function runAttached(this: unknown, event: any) {
    const list = [...attachedTo(this ?? win, event.type === 'pagehide' ? 'onunload' : `on${event.type}`)];
    for (let i = list.length - 1; i >= 0; i--) {
      try {
        if (list[i]) apply(listenerFor(list[i]), this, [event]);
      } catch (error) {
        reportError(error);
      }
    }
  }
  const pathOf = mask.native(Event.prototype, 'composedPath');
  function putAttachedLast(event: any) {
    // An event of the window's own makes one pass, which would miss a listener that is added again.
    if (event.eventPhase === Event.AT_TARGET) return;
    for (const each of pathOf(event)) for (const step of [unlisten, listen]) step(each, event.type, runAttached);
  }

  function attachEvent(this: unknown, name: string, fn: unknown) {
    if (!/^on[a-z]+$/.test(name)) return true;
    const type = nativeType(name.substring(2));
    if (mode() < 9) listen(win, type, putAttachedLast, true);
    listen(this ?? win, type, mode() < 9 ? runAttached : listenerFor(fn));
    const list = attachedTo(this ?? win, name);
    list[list.length] = fn;
    return true;
  }

  /** A listener that was attached twice stays attached once. */
  function detachEvent(this: unknown, name: string, fn: unknown) {
    unlisten(this ?? win, nativeType(name.substring(2)), listenerFor(fn));
    const list = attachedTo(this ?? win, name);
    for (let i = list.length - 1; i >= 0; i--) if (list[i] === fn) return void (list[i] = null);
  }

  /** From mode 9, fireEvent runs `on...` handlers and attached listeners, and no standard listener. */
  function fireAlong(self: any, name: string, event: any): boolean {
    for (const key of ['target', 'srcElement']) defineProperty(event, key, { value: self });
    const path = [];
    for (let node = self; node; node = event.bubbles && node.parentNode) path[path.length] = node;
    const outer = describe(win, 'event');
    defineProperty(win, 'event', { value: mask.isOn ? oldEvent(event) : event, configurable: true });
    for (const node of path) {
      try {
        const handler = handlerGetters[name] && node.nodeType === 1 ? handlerGetters[name](node) : node[name];
        if (handler && apply(handler, node, [event]) === false) prevent(event);
        for (const fn of [...attachedTo(node, name)]) if (fn) apply(listenerFor(fn), node, [event]);
      } catch (error) {
        reportError(error);
      }
      if (event.cancelBubble) break;
    }
    defineProperty(win, 'event', outer);
    return !prevented(event);
  }
  const handlerGetters: any = { __proto__: null };
  for (const key of ownKeys(html))
    if (typeof key === 'string' && /^on/.test(key)) handlerGetters[key] = mask.native(html, key);

  function fireAsChromium(self: any, type: string, given: any): boolean {
    const border = mode() < 8 ? 2 : 0;
    const bubbling = { bubbles: bubbles(type), cancelable: true, view: win };
    const init = {
      ...{ ...given, ...bubbling, clientX: given.clientX - border, clientY: given.clientY - border },
      ...{ button: given.button & 2, buttons: type === 'mouseup' ? 0 : given.button },
      ...{ pointerId: 1, pointerType: 'mouse', isPrimary: true, deltaY: -given.wheelDelta || 0 },
    };
    const isWheel = type === 'mousewheel';
    const send = (Kind: any, name: string) => {
      const event = new Kind(name, init);
      if (isWheel) defineProperty(event, 'wheelDelta', { value: given.wheelDelta });
      return dispatch(self, event);
    };
    const mayGoOn = isWheel ? send(WheelEvent, 'wheel') : send(PointerEvent, type.replace('mouse', 'pointer'));
    return mayGoOn && send(MouseEvent, type);
  }

  function fireEvent(this: any, name: string, given: any = {}) {
    const known = /^on/.test(name) && (name in this || /^on(focusin|focusout|propertychange)$/.test(name));
    if (!known) throw new Error('Invalid argument.');
    if (!isConnected(this)) throw new Error('Unspecified error.');
    const type = name.substring(2);
    // In mode 8 an offset that was assigned is taken for the client's point too. The worse reading is that it always is.
    if ((mode() === 8 || hostile) && describe(given, 'offsetX')?.writable) {
      given.clientX = given.offsetX;
      given.clientY = given.offsetY;
    }
    if (translatesMouse && mode() < 9 && /^mouse/.test(type)) return asPage(() => fireAsChromium(this, type, given));
    // A plain Event runs the handlers but, unlike a MouseEvent, has no default action.
    const event = new Event(type, { bubbles: bubbles(type) && !given.cancelBubble, cancelable: true });
    for (const key of ownKeys(given))
      if (!(key in event) && key !== 'returnValue') defineProperty(event, key, { value: given[key] });
    // The page's handlers were set up for Chromium, where keys have `which`.
    if (!('which' in event) && given.keyCode) defineProperty(event, 'which', { value: given.keyCode });
    fired.set(event, given);
    return asPage(() => (mode() < 9 ? dispatch(this, event) : fireAlong(this, name, event)));
  }

  for (const owner of [win, document, html]) {
    mask.value(owner, 'attachEvent', BELOW_11, attachEvent);
    mask.value(owner, 'detachEvent', BELOW_11, detachEvent);
    if (owner !== win) mask.value(owner, 'fireEvent', BELOW_11, fireEvent);
  }
  const readOnlyWheel = {};
  defineProperty(readOnlyWheel, 'wheelDelta', { value: 0 });
  mask.value(document, 'createEventObject', BELOW_11, () => ({
    // It can be defined, but not assigned.
    __proto__: readOnlyWheel,
    ...{ altKey: false, ctrlKey: false, shiftKey: false, button: 0, keyCode: 0 },
    ...{ clientX: 0, clientY: 0, screenX: 0, screenY: 0 },
  }));

  // Below mode 11, following a script link announces a departure that does not come.
  const closest = mask.native(win.Element.prototype, 'closest');
  function announceLink(event: any) {
    const link = event.target instanceof OwnElement && closest(event.target, 'a[href]');
    if (mode() > 10 || !link || !/^javascript:/.test(link.href) || !('detail' in event)) return;
    setTimeout(() => prevented(event) || dispatch(win, new Event('beforeunload')));
  }
  const OwnElement = win.Element;
  listen(win, 'click', announceLink, true);

  // In modes 10 and 11 an empty box with a placeholder fires `input` as it gains or loses the focus.
  function announcePlaceholder({ target: box, isTrusted }: any) {
    if (!isTrusted || mode() < 10 || !box.placeholder || box.value) return;
    const event = new Event('input', { bubbles: true });
    asIfTrusted.add(event);
    dispatch(box, event);
  }
  if (hostile) for (const type of ['focus', 'blur']) listen(win, type, announcePlaceholder, true);
}
