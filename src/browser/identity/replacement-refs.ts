// After a postback a ref's element has gone, and another stands in its place. The error names that one's ref, which
// saves a snapshot. It is never acted on unasked, since the page may show another record by now.
import { Failure } from '../../common/errors.ts';
import { documentsOf, elementsOf, elementsByKey, isSeen, type PageElement } from '../../reading/tree.ts';
import { frameTitle } from '../../reading/controls/names.ts';
import { match } from './identity.ts';
import type { View } from '../capture/views.ts';
import type { RefEntry, Refs } from './refs.ts';

/** A query may gain parameters, as when a list is paged. One that has changed may name another record. */
function isSamePage(before: string, now: string): boolean {
  const [was, is] = [URL.parse(before), URL.parse(now)];
  if (!was || !is || was.origin !== is.origin || was.pathname !== is.pathname) return false;
  return [...was.searchParams].every(([name, value]) => is.searchParams.getAll(name).includes(value));
}

function replacementOf(refs: Refs, view: View, entry: RefEntry): PageElement | null {
  const key = `${entry.agent}:${entry.id}`;
  if (view.window !== entry.window || elementsByKey(view.top).has(key) || view.alive.has(key)) return null;
  const known = refs.soleIdentity(entry);
  if (!known) return null;
  const [found, rival] = documentsOf(view.top)
    .filter((document) => frameTitle(document) === entry.frameTitle && isSamePage(entry.frameUrl, document.url))
    .flatMap(({ root }) => elementsOf(root))
    .filter((element) => isSeen(element) && match(known, element, 'fingerprint'));
  return found && !rival ? found : null;
}

/** `entries` are all the refs of the call, so that one answer gives the replacements of them all. */
export function goneError(refs: Refs, view: View, gone: RefEntry, entries: RefEntry[]): Failure {
  const replacements = (view.blockedOrigin ? [] : entries).flatMap((entry) => {
    const replacement = replacementOf(refs, view, entry);
    return replacement ? [{ was: entry.ref, now: refs.issue(view.window, replacement) }] : [];
  });
  const { ref } = gone;
  return replacements.some(({ was }) => was === ref)
    ? new Failure('STALE_REF', { is: 'refReplaced', ref, replacements })
    : new Failure('STALE_REF', { is: 'refStale', ref, why: 'pageGone' });
}
