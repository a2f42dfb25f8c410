// A cheap look at every document that this agent can reach: is it loading, and has it changed?
import { activityOf, openRequests } from './activity.ts';
import { orElse } from './dom.ts';
import { notesOf } from './listeners.ts';
import type { DocumentFacts, DocumentStatus } from './protocol.ts';
import { know, knowDocument, type KnownDocument, knownDocuments, windowOf } from './registry.ts';
import { submissionOf } from './requests.ts';

export const MAX_FRAME_DEPTH = 12;

export function factsOf(owner: KnownDocument, keepsRevision?: boolean): DocumentFacts {
  const document = owner.document;
  const url = '' + owner.view.location.href;
  return {
    id: owner.id,
    url,
    // A form or an image named "title" hides the property.
    title: typeof document.title === 'string' ? document.title : '',
    mode: document.documentMode || null,
    readyState: '' + document.readyState,
    revision: keepsRevision ? owner.steady.revision : activityOf(owner, url),
    requests: openRequests(owner.view),
    isIdle: orElse(() => notesOf(owner.view)?.isIdle(), false),
    departures: owner.departures,
    submission: submissionOf(owner),
  };
}

export function statusOfDocuments(count: boolean): DocumentStatus[] {
  knownDocuments();
  const statuses: DocumentStatus[] = [];
  const top = knowDocument(window, null);
  const queue = top ? [{ owner: top, depth: 0 }] : [];
  for (let i = 0; i < queue.length; i++) {
    const { owner, depth } = queue[i]!;
    const facts = factsOf(owner) as DocumentStatus;
    facts.frame = owner.frame ? owner.frame.id : 0;
    facts.parent = owner.frame ? owner.frame.owner.id : 0;
    facts.elements = count ? owner.root.getElementsByTagName('*').length : 0;
    facts.foreign = [];
    statuses[statuses.length] = facts;
    if (depth >= MAX_FRAME_DEPTH) continue;

    for (let kind = 0; kind < 2; kind++) {
      const frames = owner.root.getElementsByTagName(kind ? 'iframe' : 'frame');
      for (let j = 0; j < frames.length; j++) {
        const frame = know(frames[j]!, owner);
        const view = windowOf(frame.element);
        const child = view && knowDocument(view, frame);
        if (child) queue[queue.length] = { owner: child, depth: depth + 1 };
        else if (!view && orElse(() => frame.element.offsetWidth, 0)) facts.foreign[facts.foreign.length] = frame.id;
      }
    }
  }
  return statuses;
}
