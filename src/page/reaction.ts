// Notices that a page has begun to react to a field: by leaving, by asking its server, or by setting a timer.
import { openRequests } from './activity.ts';
import { listen } from './dom.ts';
import type { Sign } from './protocol.ts';
import { isCurrent, type KnownDocument, knownDocuments } from './registry.ts';

export interface Reaction {
  sign(): Sign | null;
  /** Puts back whatever was replaced. */
  stop(): void;
}

const DONE = 4;

let watched: { owner: KnownDocument; requests: PageRequest[]; openBefore: number } | null = null;

function departures(): number {
  const documents = knownDocuments();
  let count = 0;
  for (let i = 0; i < documents.length; i++) count += documents[i]!.departures;
  return count;
}

/** Below mode 9 a request's methods cannot be wrapped, so its constructor is. */
function noteRequests({ view, document }: KnownDocument, requests: PageRequest[]): () => void {
  const Real = view.XMLHttpRequest;
  if (!Real) return () => {};
  const shared = (document.documentMode || 9) >= 9 ? Real.prototype : undefined;
  const send = shared?.send;
  if (shared && send) {
    shared.send = function (this: PageRequest, body: unknown) {
      send.apply(this, body === undefined ? [] : [body]);
      // A synchronous request has ended by now.
      if (this.readyState !== DONE) requests[requests.length] = this;
    } as unknown as typeof send;
    return () => (shared.send = send);
  }
  view.XMLHttpRequest = function () {
    return (requests[requests.length] = new Real());
  } as unknown as typeof Real;
  return () => (view.XMLHttpRequest = Real);
}

function noteFetches({ view }: KnownDocument, requests: PageRequest[]): () => void {
  const real = view.fetch;
  if (!real) return () => {};
  view.fetch = ((resource: unknown, options: unknown) => {
    const request = (requests[requests.length] = { readyState: 1 });
    const finish = (): void => void (request.readyState = DONE);
    const promise = real.apply(view, [resource, options]);
    promise.then(finish, finish);
    return promise;
  }) as unknown as typeof real;
  return () => (view.fetch = real);
}

export function requestsUnderWay(): number {
  if (!watched || !isCurrent(watched.owner)) return 0;
  const { owner, requests, openBefore } = watched;
  // In IE, libraries make their requests through ActiveX, where only their own count shows them.
  let count = openRequests(owner.view) > openBefore ? 1 : 0;
  for (let i = 0; i < requests.length; i++) if (requests[i]!.readyState % DONE) count++;
  return count;
}

export function watchReaction(owner: KnownDocument): Reaction {
  const requests: PageRequest[] = [];
  watched = { owner, requests, openBefore: openRequests(owner.view) };
  const departed = departures();
  let submitted = false;
  // Chromium announces a form's navigation only after the script has ended, but gathers its data at once.
  const undo = [listen(owner.view, 'formdata', () => (submitted = true))];
  try {
    undo[undo.length] = noteRequests(owner, requests);
    undo[undo.length] = noteFetches(owner, requests);
  } catch {
    // The page does not let them be replaced. Its other signs remain.
  }
  return {
    sign() {
      if (submitted || !isCurrent(owner) || departures() !== departed) return 'departing';
      return requests.length > 0 || requestsUnderWay() > 0 ? 'request' : null;
    },
    stop() {
      for (let i = 0; i < undo.length && isCurrent(owner); i++) undo[i]!();
      undo.length = 0;
    },
  };
}

/** A window numbers its timers in turn, so a gap between two of ours is one of the page's. */
export function setsTimer(owner: KnownDocument, work: () => void): boolean {
  const nextTimer = (): number => (isCurrent(owner) ? owner.view.setTimeout(() => {}, 0) : 0);
  const before = nextTimer();
  work();
  return nextTimer() !== before + 1;
}

/** The source of the handlers in a field's own markup. */
export function writtenHandlers(element: DomElement): string {
  const names = ['onchange', 'onblur', 'onclick'];
  let source = '';
  for (let i = 0; i < names.length; i++) source += '' + (element.getAttribute(names[i]!) || '');
  return source;
}
