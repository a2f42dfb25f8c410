// The requests that an input has set off. A value is read again only once they have ended, and a save is judged by theirs.
import { openRequests } from './activity.ts';
import { orElse, undoAll } from './dom.ts';
import { append, map } from './lists.ts';
import { NOTES_PROPERTY, type Submission } from './protocol.ts';
import { isCurrent, type KnownDocument, knownDocuments } from './registry.ts';

export const DONE = 4;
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
      note(this);
    } as unknown as typeof send);
    return () => shared.send === sending && (shared.send = send);
  }
  const Wrapped = function () {
    const request = new Real();
    note(request);
    return request;
  } as unknown as typeof Real;
  Wrapped.prototype = Real.prototype;
  view.XMLHttpRequest = Wrapped;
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

/** IE has no fetch. What a page there calls so is a function of its own, or is built on a request. */
function wrapFetch({ view, document }: KnownDocument, note: (request: PageRequest) => void): () => void {
  const real = view.fetch;
  if (!real || document.documentMode) return () => {};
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
  // Old IE may refuse to take a constructor back. The wrapper then stays, and tells of nothing.
  let isNoting = true;
  const noteNow = (request: PageRequest): void => void (isNoting && note(request));
  // Where one cannot be replaced, the others and the libraries' own counts remain.
  const undo = map([wrapRequests, wrapFetch, wrapActiveX], (wrap) => orElse(() => wrap(owner, noteNow), undefined));
  return () => {
    isNoting = false;
    if (isCurrent(owner)) undoAll(undo);
  };
}

export function countOpen(owner: KnownDocument, requests: PageRequest[], openBefore: number): number {
  let count = openRequests(owner.view) > openBefore ? 1 : 0;
  for (let i = 0; i < requests.length; i++) if (orElse(() => requests[i]!.readyState % DONE, 0)) count++;
  return count;
}

function noteForAWhile(owner: KnownDocument, needsMoment?: boolean): void {
  // A local Chromium tells of every request by itself, but only afterwards.
  const isTold = NOTES_PROPERTY in owner.view;
  if (isTold && !needsMoment) return;
  const wrapping = owner.wrapping || {
    timer: 0,
    undo: noteRequests(owner, (request) => {
      owner.submitted?.onRequest?.();
      if (isTold) return;
      if (owner.followed) append(owner.followed.requests, request);
      if (owner.submitted) append(owner.submitted.requests, request);
    }),
  };
  owner.wrapping = wrapping;
  window.clearTimeout(wrapping.timer);
  wrapping.timer = window.setTimeout(() => {
    owner.wrapping = undefined;
    wrapping.undo();
  }, FOLLOW_MS);
}

/** Call before a value is entered or its field is left. What is open already, such as a long poll, is not followed. */
export function followRequests(owner: KnownDocument): void {
  owner.followed = owner.followed || { requests: [], openBefore: openRequests(owner.view) };
  noteForAWhile(owner);
}

/** Call before an input that may submit. `onRequest` runs within the page's script that makes one. */
export function followSubmission(owner: KnownDocument, onRequest?: () => void): void {
  owner.submitted = { count: (owner.submitted?.count || 0) + 1, requests: [], onRequest };
  noteForAWhile(owner, !!onRequest);
}

export function submissionOf({ submitted }: KnownDocument): Submission | undefined {
  if (!submitted?.requests.length) return undefined;
  // Below mode 9 a request is noted when it is made, and may never be sent. IE throws for the status of an open one.
  const statuses = map(submitted.requests, (request) =>
    orElse(() => (request.readyState === DONE ? request.status : request.readyState ? null : undefined), undefined),
  );
  return { count: submitted.count, statuses };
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
