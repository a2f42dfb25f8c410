// What no script can find out afterwards: which elements were given listeners, which requests are open, and what is due.
import { TIMES } from '../../common/times.ts';
import { NOTES_PROPERTY } from '../../page/protocol.ts';
import type { Attached, DevTools } from './devtools.ts';

// Proxies, so that the page still sees native functions. Built-ins are taken before the page can replace them.
// `document.open()` has it run again in the same window.
const SOURCE = `(() => {
  if ('${NOTES_PROPERTY}' in window) return;
  const types = new WeakMap(), get = types.get.bind(types), set = types.set.bind(types), { apply } = Reflect;
  const notes = { requests: 0, listenersOf: get };
  Object.defineProperty(window, '${NOTES_PROPERTY}', { value: notes });
  const listen = EventTarget.prototype.addEventListener;
  const wrap = (holder, name, call) => (holder[name] = new Proxy(holder[name], { apply: call }));
  wrap(EventTarget.prototype, 'addEventListener', (add, target, args) => {
    const result = apply(add, target, args), type = args[0];
    if (target && typeof type === 'string' && /click|mouse(down|up)|contextmenu/.test(type)) {
      const known = get(target) || ' ';
      if (known.indexOf(' ' + type + ' ') < 0) set(target, known + type + ' ');
    }
    return result;
  });
  const open = new WeakSet(), add = open.add.bind(open), drop = open.delete.bind(open);
  function end() { if (drop(this)) notes.requests--; }
  // Opening a request again ends the one under way without an event.
  wrap(XMLHttpRequest.prototype, 'open', (reopen, request, args) => (apply(end, request, []), apply(reopen, request, args)));
  wrap(XMLHttpRequest.prototype, 'send', (send, request, args) => {
    const result = apply(send, request, args);
    if (request.readyState === 1) {
      add(request);
      notes.requests++;
      // A handler of the last request may have sent the next one already.
      apply(listen, request, ['loadend', function () { if (this.readyState !== 1) apply(end, this, []); }]);
    }
    return result;
  });
  const clock = performance.now.bind(performance), ticking = new Set(), { construct } = Reflect;
  const { getAnimations } = Document.prototype, isSoon = (delay) => !(delay > ${TIMES.reaction});
  let dueAt = 0;
  const expect = (delay) => { if (isSoon(delay)) dueAt = Math.max(dueAt, clock() + (+delay || 0) + ${TIMES.clockTick}); };
  const wait = setTimeout, handled = Object.getOwnPropertyDescriptor(window, 'event').get, keyTimers = new Set();
  // Gives what ends the wait for a timer or a frame that a key's handler asks for.
  const noteIfByKey = () => {
    const end = () => keyTimers.delete(end);
    if (/^(key|focus|input|beforeinput)/.test(apply(handled, window, [])?.type)) return keyTimers.add(end), end;
  };
  wrap(window, 'setTimeout', (set, self, args) => {
    const id = apply(set, self, args), delay = +args[1] || 0, end = delay <= ${TIMES.keyTimer} && noteIfByKey();
    expect(delay);
    if (end) wait(end, delay);
    return id;
  });
  // A page may clear our timer along with its own.
  notes.awaitsKeyTimer = (isLast) => (isLast && keyTimers.clear(), keyTimers.size > 0);
  // These have no time at which they are due, so one of our own is asked for behind each.
  let asked = 0;
  for (const name of ['requestAnimationFrame', 'requestIdleCallback'])
    wrap(window, name, (ask, self, args) => {
      const id = apply(ask, self, args), end = name === 'requestAnimationFrame' && noteIfByKey();
      asked++;
      apply(ask, self, [() => (asked--, end && end())]);
      return id;
    });
  wrap(window, 'setInterval', (set, self, args) => {
    const id = apply(set, self, args);
    if (isSoon(args[1])) ticking.add(id);
    return id;
  });
  for (const name of ['clearInterval', 'clearTimeout'])
    wrap(window, name, (clear, self, args) => (ticking.delete(args[0]), apply(clear, self, args)));
  for (const name of ['WebSocket', 'EventSource', 'Worker'])
    window[name] = new Proxy(window[name], { construct: (...how) => ((dueAt = Infinity), construct(...how)) });
  notes.isIdle = () =>
    clock() > dueAt && asked === 0 && ticking.size === 0 && !apply(getAnimations, document, []).some((one) => one.playState === 'running');
  const { then } = Promise.prototype;
  wrap(window, 'fetch', (fetch, self, args) => {
    notes.requests++;
    const ended = (response) => (notes.requests--, response);
    return apply(then, apply(fetch, self, args), [ended, (error) => { throw ended(error); }]);
  });
})()`;

export function keepPageNotes(devtools: DevTools): void {
  devtools.on<Attached>('Target.attachedToTarget', ({ sessionId }) => {
    devtools.post('Page.enable', {}, sessionId);
    devtools.post('Page.addScriptToEvaluateOnNewDocument', { source: SOURCE }, sessionId);
  });
}
