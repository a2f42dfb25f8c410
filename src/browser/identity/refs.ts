// Refs: the short names by which a caller points at elements.
import { Failure, type Outcome } from '../../common/errors.ts';
import { frameTitle } from '../../reading/controls/names.ts';
import { keyOf, type PageDocument, type PageElement } from '../../reading/tree.ts';
import { type Address, addressOf } from '../page-agent-client.ts';
import { changeOfMeaning, describe, type Identity } from './identity.ts';

export interface Target {
  ref: string;
  element: PageElement;
}

export interface RefEntry extends Address {
  ref: string;
  window: string;
  tag: string;
  frameUrl: string;
  frameTitle: string;
  /** Its record goes on in rows that a capture may leave out. */
  whole?: boolean;
}

/** A window, all that one page agent knew, or some of its elements. */
export type Gone = { window: string } | { agent: string; ids?: number[] };

type EndOfRefs = 'cancelled' | 'closed' | 'unknownOutcome';

export interface Refs {
  issue(window: string, element: PageElement): string;
  /** The ref of a regional snapshot's root. */
  issueScope(window: string, element: PageElement): string;
  lookUp(ref: string): RefEntry;
  /** Throws unless the element, as it is now, still means what it meant, and is for the record that it was `shown` with. */
  confirm(entry: RefEntry, element: PageElement, shown?: PageElement): void;
  /** Called wherever the Python server's single-use refs end. Lasting refs ignore it. */
  expire(): void;
  /** Says which refs' elements have gone for good, so that they need not be remembered for long. */
  retire(gone: Gone): void;
  /** What its element was known by; null if that would not tell it from another that was shown with it. */
  soleIdentity(entry: RefEntry): Identity | null;
  endAll(why: EndOfRefs): void;
}

function entryFor(ref: string, window: string, element: PageElement): RefEntry {
  const { tag, document } = element;
  return { ref, window, tag, frameUrl: document.url, frameTitle: frameTitle(document), ...addressOf(element) };
}

interface Meaning extends RefEntry {
  identity: Identity;
  /** The first and the last look in which it was shown. */
  firstLook: number;
  lastLook: number;
  /** How its meaning changed. Once set, the ref is dead even if the old meaning comes back. */
  broken: Outcome | null;
}

const MAX_REFS = 50_000;
/** The last ones are kept, since their error says more. */
const MAX_RETIRED = 1000;

/** A ref lasts while its element does and still means the same thing. Numbers are never reused. */
export class LastingRefs implements Refs {
  private readonly byElement = new Map<string, Meaning>();
  private readonly byRef = new Map<string, Meaning>();
  private readonly retired = new Set<Meaning>();
  private issued = 0;
  private ended: { upTo: number; why: EndOfRefs } = { upTo: 0, why: 'closed' };
  /** Each captured document's number, in the order in which they were shown. */
  private readonly looks = new WeakMap<PageDocument, number>();
  private lookCount = 0;

  issue(window: string, element: PageElement, shown?: PageElement): string {
    const known = this.byElement.get(keyOf(element));
    const change = known && changeOfMeaning(known.identity, element, shown);
    const look = this.looks.get(element.document) ?? ++this.lookCount;
    this.looks.set(element.document, look);
    if (known && !change) {
      known.lastLook = look;
      return known.ref;
    }
    const [oldest] = this.byRef.size >= MAX_REFS ? this.byRef.values() : [];
    if (oldest) this.forget(oldest);

    const entry = entryFor(`e${++this.issued}`, window, element);
    if (known && change) {
      known.broken = { is: 'refMeansOther', ref: known.ref, change, newRef: entry.ref };
      this.retired.add(known);
    }
    const identity = describe(element);
    const whole = identity.rowKey.some(({ line }) => line !== 0);
    const meaning = { ...entry, whole, identity, firstLook: look, lastLook: look, broken: null };
    this.byElement.set(keyOf(element), meaning);
    this.byRef.set(entry.ref, meaning);
    return entry.ref;
  }

  issueScope(window: string, element: PageElement): string {
    return this.issue(window, element);
  }

  lookUp(ref: string): RefEntry {
    const entry = this.byRef.get(ref);
    if (entry?.broken) throw new Failure('STALE_REF', entry.broken);
    if (entry) return entry;
    const given = ref.slice(0, 60);
    if (!/^e\d+$/.test(ref)) throw new Failure('INVALID_ARGUMENT', { is: 'notARef', given });
    const number = Number(ref.slice(1));
    const wasIssued = number >= 1 && number <= this.issued;
    const why = !wasIssued ? 'neverIssued' : number <= this.ended.upTo ? this.ended.why : 'ended';
    throw new Failure('STALE_REF', { is: 'refStale', ref: given, why });
  }

  confirm({ ref, window }: RefEntry, element: PageElement, shown?: PageElement): void {
    // Issuing it again ends the old ref if the meaning has changed.
    this.issue(window, element, shown);
    this.lookUp(ref);
  }

  expire(): void {}

  retire(gone: Gone): void {
    for (const meaning of this.retired) {
      if (this.retired.size <= MAX_RETIRED) break;
      this.forget(meaning);
    }
    for (const meaning of this.meaningsOf(gone)) this.retired.add(meaning);
  }

  soleIdentity({ ref }: RefEntry): Identity | null {
    const own = this.byRef.get(ref);
    if (!own?.identity.fingerprint) return null;
    const isRival = (other: Meaning): boolean =>
      other !== own &&
      other.identity.fingerprint === own.identity.fingerprint &&
      other.firstLook <= own.lastLook &&
      own.firstLook <= other.lastLook;
    return this.meaningsOf({ agent: own.agent }).some(isRival) ? null : own.identity;
  }

  endAll(why: EndOfRefs): void {
    this.retired.clear();
    this.byElement.clear();
    this.byRef.clear();
    this.ended = { upTo: this.issued, why };
  }

  private meaningsOf(gone: Gone): Meaning[] {
    if ('window' in gone) return [...this.byRef.values()].filter(({ window }) => window === gone.window);
    if (!gone.ids) return [...this.byRef.values()].filter(({ agent }) => agent === gone.agent);
    return gone.ids.flatMap((id) => this.byElement.get(`${gone.agent}:${id}`) ?? []);
  }

  private forget(meaning: Meaning): void {
    const key = `${meaning.agent}:${meaning.id}`;
    this.retired.delete(meaning);
    this.byRef.delete(meaning.ref);
    if (this.byElement.get(key) === meaning) this.byElement.delete(key);
  }
}

/** The Python server's refs: only the latest batch is valid. */
export class SingleUseRefs implements Refs {
  private readonly batch = new Map<string, RefEntry>();
  private revision = 0;
  private issued = 0;

  issue(window: string, element: PageElement): string {
    return this.add(`r${this.revision}e${++this.issued}`, window, element);
  }

  issueScope(window: string, element: PageElement): string {
    return this.add(`r${this.revision}scope`, window, element);
  }

  lookUp(ref: string): RefEntry {
    const entry = this.batch.get(ref);
    if (!entry) throw new Failure('STALE_REF', { is: 'refStale', ref: ref.slice(0, 60), why: 'expired' });
    return entry;
  }

  confirm(): void {}

  retire(): void {}

  soleIdentity(): null {
    return null;
  }

  expire(): void {
    this.batch.clear();
    this.revision++;
    this.issued = 0;
  }

  endAll(): void {
    if (this.batch.size > 0) this.expire();
  }

  private add(ref: string, window: string, element: PageElement): string {
    this.batch.set(ref, entryFor(ref, window, element));
    return ref;
  }
}
