// After a postback a ref's element has gone, and another stands in its place. The error names that one's ref, which
// saves a snapshot. It is never acted on unasked, since the page may show another record by now.
import { type Failure, ToolError } from '../../common/errors.ts';
import { documentsOf, elementsOf, elementsByKey, isSeen, type PageElement } from '../../reading/tree.ts';
import { frameTitle } from '../../reading/controls/names.ts';
import { fingerprintOf } from './fingerprint.ts';
import type { View } from '../capture/capture.ts';
import { type RefEntry, type Refs, staleRef } from './refs.ts';

const GONE = 'is stale: its element, or the page that it was on, has gone';

/** A query may gain parameters, as when a list is paged. One that has changed may name another record. */
function isSamePage(before: string, now: string): boolean {
  const [was, is] = [URL.parse(before), URL.parse(now)];
  if (!was || !is || was.origin !== is.origin || was.pathname !== is.pathname) return false;
  return [...was.searchParams].every(([name, value]) => is.searchParams.getAll(name).includes(value));
}

function successorOf(refs: Refs, view: View, entry: RefEntry): PageElement | null {
  const key = `${entry.agent}:${entry.id}`;
  if (view.window !== entry.window || elementsByKey(view.top).has(key) || view.alive.has(key)) return null;
  const likeness = refs.soleLikeness(entry);
  if (!likeness) return null;
  const [match, rival] = documentsOf(view.top)
    .filter((document) => frameTitle(document) === entry.frameTitle && isSamePage(entry.frameUrl, document.url))
    .flatMap(({ root }) => elementsOf(root))
    .filter((element) => element.tag === entry.tag && isSeen(element) && fingerprintOf(element) === likeness);
  return match && !rival ? match : null;
}

/** `entries` are all the refs of the call, so that one answer gives the successors of them all. */
export function goneError(refs: Refs, view: View, gone: RefEntry, entries: RefEntry[]): Failure {
  const pairs = (view.blockedOrigin ? [] : entries).flatMap((entry) => {
    const successor = successorOf(refs, view, entry);
    return successor ? [{ entry, now: refs.issue(view.window, successor) }] : [];
  });
  if (!pairs.some(({ entry }) => entry === gone)) return staleRef(gone.ref, GONE);
  const list = pairs.map(({ entry, now }) => `${now} for ${entry.ref}`).join(', ');
  return new ToolError(
    'STALE_REF',
    `Ref ${gone.ref} ${GONE}. If the page still shows the record that you mean, use ${list}.`,
  );
}
