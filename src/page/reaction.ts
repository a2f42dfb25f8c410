// Notices that a page has begun to react to a field: by leaving, by asking its server, or by setting a timer.
import { openRequests } from './activity.ts';
import { handlerText, listen } from './dom.ts';
import type { Sign } from './protocol.ts';
import { append } from './lists.ts';
import { isCurrent, type KnownDocument, knownDocuments } from './registry.ts';
import { countOpen, DONE, noteRequests } from './requests.ts';

export interface Reaction {
  sign(): Sign | null;
  /** Puts back whatever was replaced. */
  stop(): void;
}

let watched: { owner: KnownDocument; requests: PageRequest[]; openBefore: number } | null = null;

function departures(): number {
  const documents = knownDocuments();
  let count = 0;
  for (let i = 0; i < documents.length; i++) count += documents[i]!.departures;
  return count;
}

export function requestsUnderWay(): number {
  if (!watched || !isCurrent(watched.owner)) return 0;
  const { owner, requests, openBefore } = watched;
  return countOpen(owner, requests, openBefore);
}

export function watchReaction(owner: KnownDocument): Reaction {
  const requests: PageRequest[] = [];
  watched = { owner, requests, openBefore: openRequests(owner.view) };
  const departed = departures();
  let submitted = false;
  // Chromium announces a form's navigation only after the script has ended, but gathers its data at once.
  const stopListening = listen(owner.view, 'formdata', () => (submitted = true));
  // A synchronous request has ended by the time that it is noted.
  const stopNoting = noteRequests(owner, (request) => request.readyState !== DONE && append(requests, request));
  return {
    sign() {
      if (submitted || !isCurrent(owner) || departures() !== departed) return 'departing';
      return requests.length > 0 || requestsUnderWay() > 0 ? 'request' : null;
    },
    stop() {
      stopListening();
      stopNoting();
    },
  };
}

export function now(): number {
  return new window.Date().getTime();
}

/** Runs after the present event, by a timer that is not taken for the page's. */
export function afterEvent(owner: KnownDocument, work: () => void): void {
  owner.ownTimers = (owner.ownTimers || 0) + 1;
  owner.view.setTimeout(work, 0);
}

/** A window numbers its timers in turn, so a gap between two of ours is one of the page's. */
export function setsTimer(owner: KnownDocument, work: () => void): boolean {
  const nextTimer = (): number => (isCurrent(owner) ? owner.view.setTimeout(() => {}, 0) - (owner.ownTimers || 0) : 0);
  const before = nextTimer();
  work();
  return nextTimer() !== before + 1;
}

/** The source of the handlers in a field's own markup. */
export function writtenHandlers(element: DomElement): string {
  const names = ['onchange', 'onblur', 'onclick'];
  let source = '';
  for (let i = 0; i < names.length; i++) source += handlerText(element, names[i]!);
  return source;
}
