import type { Mask } from './mask.ts';

interface Context {
  win: any;
  mask: Mask;
  masked(fn: unknown, self: unknown, args: unknown[]): unknown;
  unmasked(work: () => unknown): unknown;
}

/** Adds IE's event model to a mask, and carries the mask into timers and listeners. A range is [from, below). */
export function legacyEvents({ win, mask, masked, unmasked }: Context) {
  const { Proxy, WeakMap, Event, ErrorEvent, Error, MutationObserver, Symbol } = win;
  const { construct, defineProperty, ownKeys } = win.Reflect;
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

  // What a script registers runs masked.
  const wrappers = new WeakMap();
  function underMask(fn: any) {
    if (typeof fn !== 'function') return fn;
    if (!wrappers.has(fn)) {
      wrappers.set(fn, function (this: unknown, ...args: unknown[]) {
        return masked(fn, this, args);
      });
    }
    return wrappers.get(fn);
  }
  for (const key of ['setTimeout', 'setInterval']) {
    // Below mode 10 a timer passes no arguments on.
    mask.wrap(win, key, ALL, (call, [fn, ms, ...rest]) => call([underMask(fn), ms, ...(mask.mode < 10 ? [] : rest)]));
  }
  mask.wrap(win, 'requestAnimationFrame', [10, 12], (call, [fn]) => call([underMask(fn)]));
  // There is no options form: an object is just a true value for "capture".
  for (const key of ['addEventListener', 'removeEventListener']) {
    mask.wrap(target, key, FROM_9, (call, [type, fn, capture]) => call([type, underMask(fn), !!capture]));
  }
  const observing = { construct: (real: any, [fn]: any[]) => construct(real, [underMask(fn)]) };
  mask.value(win, 'MutationObserver', [11, 12], new Proxy(MutationObserver, observing));

  // The page detected Chromium's features as it loaded, so its own handlers must run unmasked.
  const reachingThePage = [
    [html, 'click focus blur', ALL],
    [target, 'dispatchEvent', FROM_9],
    [document, 'execCommand', ALL],
    [win.HTMLFormElement.prototype, 'reset', ALL],
  ];
  for (const [owner, keys, modes] of reachingThePage) {
    for (const key of keys.split(' ')) mask.wrap(owner, key, modes, (call) => unmasked(() => call()));
  }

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
        get(_: unknown, key: any) {
          if (typeof key !== 'string') return undefined;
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
  const currentEvent = mask.native(win, 'event');
  let handling: unknown;
  mask.getter(win, 'event', BELOW_11, () => {
    const event = handling ?? currentEvent(win);
    return event ? oldEvent(event) : null;
  });

  const bubbles = (type: string) =>
    !/^(focus|blur|load|unload|scroll|mouseenter|mouseleave)$/.test(type) &&
    !(mask.mode < 9 && /^(change|submit|reset|select)$/.test(type));

  function reaches(self: any, event: any): boolean {
    if (mask.mode >= 9) return true;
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

  function attachEvent(this: unknown, name: string, fn: unknown) {
    if (/^on/.test(name)) listen(this ?? win, name.substring(2), listenerFor(fn));
    return true;
  }

  function detachEvent(this: unknown, name: string, fn: unknown) {
    unlisten(this ?? win, name.substring(2), listenerFor(fn));
  }

  function fireEvent(this: any, name: string, given: any = {}) {
    const known = /^on/.test(name) && (name in this || /^on(focusin|focusout|propertychange)$/.test(name));
    if (!known) throw new Error('Invalid argument.');
    if (!isConnected(this)) throw new Error('Unspecified error.');
    const type = name.substring(2);
    // A plain Event runs the handlers but, unlike a MouseEvent, has no default action.
    const event = new Event(type, { bubbles: bubbles(type) && !given.cancelBubble, cancelable: true });
    for (const key of ownKeys(given))
      if (!(key in event) && key !== 'returnValue') defineProperty(event, key, { value: given[key] });
    // The page's handlers were set up for Chromium, where keys have `which`.
    if (!('which' in event) && given.keyCode) defineProperty(event, 'which', { value: given.keyCode });
    fired.set(event, given);
    return unmasked(() => dispatch(this, event));
  }

  for (const owner of [win, document, html]) {
    mask.value(owner, 'attachEvent', BELOW_11, attachEvent);
    mask.value(owner, 'detachEvent', BELOW_11, detachEvent);
    if (owner !== win) mask.value(owner, 'fireEvent', BELOW_11, fireEvent);
  }
  mask.value(document, 'createEventObject', BELOW_11, () => ({
    ...{ altKey: false, ctrlKey: false, shiftKey: false, button: 0, keyCode: 0 },
    ...{ clientX: 0, clientY: 0, screenX: 0, screenY: 0 },
  }));
}
