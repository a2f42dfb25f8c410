// The requests that entered values have set off. A value is read again only once they have ended.
import { openRequests } from './activity.ts';
import { append } from './lists.ts';
import { NOTES_PROPERTY } from './protocol.ts';
import { isCurrent, type KnownDocument, knownDocuments } from './registry.ts';

const DONE = 4;
/** How long after an entry a new request is put down to it. Pages start theirs from timers. */
const FOLLOW_MS = 1500;

/** Below mode 9 a request's methods cannot be wrapped, so its constructor is. */
function wrapRequests({ view, document }: KnownDocument, note: (request: PageRequest) => void): () => void {
  const Real = view.XMLHttpRequest;
  if (!Real) return () => {};
  const shared = (document.documentMode || 9) >= 9 ? Real.prototype : undefined;
  const send = shared?.send;
  if (shared && send) {
    const sending = (shared.send = function (this: PageRequest, body: unknown) {
      send.apply(this, body === undefined ? [] : [body]);
      // A synchronous request has ended by now.
      if (this.readyState !== DONE) note(this);
    } as unknown as typeof send);
    return () => shared.send === sending && (shared.send = send);
  }
  const Wrapped = (view.XMLHttpRequest = function () {
    const request = new Real();
    note(request);
    return request;
  } as unknown as typeof Real);
  Wrapped.prototype = Real.prototype;
  return () => view.XMLHttpRequest === Wrapped && (view.XMLHttpRequest = Real);
}

/** Mode 11 hides ActiveXObject from a test such as this one. A wrapper would show, and change the page's course. */
function wrapActiveX({ view }: KnownDocument, note: (request: PageRequest) => void): () => void {
  const Real = view.ActiveXObject;
  if (!Real) return () => {};
  const Wrapped = (view.ActiveXObject = function (name: string, server?: string) {
    const made = server === undefined ? new Real(name) : new Real(name, server);
    if (/xmlhttp/i.test(name)) note(made);
    return made;
  } as unknown as typeof Real);
  return () => view.ActiveXObject === Wrapped && (view.ActiveXObject = Real);
}

function wrapFetch({ view }: KnownDocument, note: (request: PageRequest) => void): () => void {
  const real = view.fetch;
  if (!real) return () => {};
  const wrapped = (view.fetch = ((resource: unknown, options: unknown) => {
    const request = { readyState: 1 };
    const finish = (): void => void (request.readyState = DONE);
    const promise = real.apply(view, [resource, options]);
    promise.then(finish, finish);
    note(request);
    return promise;
  }) as unknown as typeof real);
  return () => view.fetch === wrapped && (view.fetch = real);
}

/** Tells of each request that the page makes. Returns what puts the page's own functions back. */
export function noteRequests(owner: KnownDocument, note: (request: PageRequest) => void): () => void {
  const undo: (() => void)[] = [];
  try {
    append(undo, wrapRequests(owner, note));
    append(undo, wrapFetch(owner, note));
    append(undo, wrapActiveX(owner, note));
  } catch {
    // The page does not let them be replaced. Its libraries' own counts remain.
  }
  return () => {
    for (let i = 0; i < undo.length && isCurrent(owner); i++) undo[i]!();
    undo.length = 0;
  };
}

export function countOpen(owner: KnownDocument, requests: PageRequest[], openBefore: number): number {
  let count = openRequests(owner.view) > openBefore ? 1 : 0;
  for (let i = 0; i < requests.length; i++) if (requests[i]!.readyState % DONE) count++;
  return count;
}

/** Call before a value is entered or its field is left. What is open already, such as a long poll, is not followed. */
export function followRequests(owner: KnownDocument): void {
  const { view } = owner;
  owner.followed = owner.followed || { requests: [], openBefore: openRequests(view) };
  // A local Chromium counts every request by itself.
  if (NOTES_PROPERTY in view) return;
  const wrapping = owner.wrapping || {
    timer: 0,
    undo: noteRequests(owner, (request) => owner.followed && append(owner.followed.requests, request)),
  };
  owner.wrapping = wrapping;
  window.clearTimeout(wrapping.timer);
  wrapping.timer = window.setTimeout(() => {
    owner.wrapping = undefined;
    wrapping.undo();
  }, FOLLOW_MS);
}

/** How many are open. With `last`, those are not counted again. */
export function followedRequests(last: boolean): number {
  const documents = knownDocuments();
  let count = 0;
  for (let i = 0; i < documents.length; i++) {
    const owner = documents[i]!;
    const open = owner.followed ? countOpen(owner, owner.followed.requests, owner.followed.openBefore) : 0;
    if (last || !open) owner.followed = undefined;
    count += open;
  }
  return count;
}
