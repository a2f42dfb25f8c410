// Refs: the short names by which a caller points at elements.
import { type Failure, ToolError } from '../../common/errors.ts';
import { frameTitle } from '../../reading/controls/names.ts';
import { quoted } from '../../reading/render.ts';
import { brokenKey, type RowKey, rowKeyOf } from '../../reading/grids/row-keys.ts';
import { keyOf, type PageDocument, type PageElement, remembered } from '../../reading/tree.ts';
import { type Address, addressOf } from '../page-agent-client.ts';
import { fingerprintOf, meaningfulName } from './fingerprint.ts';

export interface RefEntry extends Address {
  ref: string;
  window: string;
  tag: string;
  frameUrl: string;
  frameTitle: string;
}

/** A window, all that one page agent knew, or some of its elements. */
export type Gone = { window: string } | { agent: string; ids?: Iterable<number> };

export interface Refs {
  issue(window: string, element: PageElement): string;
  /** The ref of a regional snapshot's root. */
  issueScope(window: string, element: PageElement): string;
  lookUp(ref: string): RefEntry;
  /** Throws unless the element, as it is now, still means what it meant. */
  confirm(entry: RefEntry, element: PageElement): void;
  /** Called wherever the Python server's single-use refs end. Lasting refs ignore it. */
  expire(): void;
  /** Says which refs' elements have gone for good, so that they need not be remembered for long. */
  retire(gone: Gone): void;
  /** What its element was known by; empty if that would not tell it from another that was shown with it. */
  soleLikeness(entry: RefEntry): string;
  /** `reason` completes the sentence "It ended because ...". */
  endAll(reason: string): void;
}

export function staleRef(ref: string, cause: string): Failure {
  return new ToolError('STALE_REF', `Ref ${ref} ${cause}. Take a new browser_snapshot and use a ref from it.`);
}

function entryFor(ref: string, window: string, element: PageElement): RefEntry {
  const { tag, document } = element;
  return { ref, window, tag, frameUrl: document.url, frameTitle: frameTitle(document), ...addressOf(element) };
}

interface Meaning extends RefEntry {
  name: string;
  rowKey: RowKey;
  likeness: string;
  /** The first and the last look in which it was shown. */
  firstLook: number;
  lastLook: number;
  /** How its meaning changed. Once set, the ref is dead even if the old meaning comes back. */
  broken: string | null;
}

const MAX_REFS = 50_000;
/** The last ones are kept, since their error says more. */
const MAX_RETIRED = 1000;

let looks = 0;
const lookAt = remembered<PageDocument, number>(() => ++looks);

/** Refs by what they have in common, so that those of one page are found without going through all. */
class Groups {
  private readonly groups = new Map<string, Set<Meaning>>();

  of(key: string): Iterable<Meaning> {
    return this.groups.get(key) ?? [];
  }

  add(key: string, meaning: Meaning): void {
    this.groups.set(key, (this.groups.get(key) ?? new Set<Meaning>()).add(meaning));
  }

  delete(key: string, meaning: Meaning): void {
    const group = this.groups.get(key);
    if (group?.delete(meaning) && group.size === 0) this.groups.delete(key);
  }

  clear(): void {
    this.groups.clear();
  }
}

function changeOfMeaning({ name, rowKey }: Meaning, element: PageElement): string | null {
  const now = meaningfulName(element);
  if (now !== name) return `was ${quoted(name, 60)} and is now ${quoted(now, 60)}`;
  const broken = brokenKey(element, rowKey);
  return broken && `was in the row of ${quoted(broken.was, 60)}, which now shows ${quoted(broken.now, 60)}`;
}

/** A ref lasts while its element does and still means the same thing. Numbers are never reused. */
export class LastingRefs implements Refs {
  private readonly byElement = new Map<string, Meaning>();
  private readonly byRef = new Map<string, Meaning>();
  private readonly byAgent = new Groups();
  private readonly byWindow = new Groups();
  private readonly retired = new Set<Meaning>();
  private issued = 0;
  private ended = { upTo: 0, reason: '' };

  issue(window: string, element: PageElement): string {
    const known = this.byElement.get(keyOf(element));
    const change = known && changeOfMeaning(known, element);
    const look = lookAt(element.document);
    if (known && !change) {
      known.lastLook = look;
      return known.ref;
    }
    const [oldest] = this.byRef.size >= MAX_REFS ? this.byRef.values() : [];
    if (oldest) this.forget(oldest);

    const entry = entryFor(`e${++this.issued}`, window, element);
    if (known) {
      known.broken = `${change}. If that is still what you mean, it is ${entry.ref} now`;
      this.retired.add(known);
    }
    const [name, rowKey] = [meaningfulName(element), rowKeyOf(element)];
    const likeness = fingerprintOf(element, name, rowKey);
    const meaning = { ...entry, name, rowKey, likeness, firstLook: look, lastLook: look, broken: null };
    this.byAgent.add(entry.agent, meaning);
    this.byWindow.add(window, meaning);
    this.byElement.set(keyOf(element), meaning);
    this.byRef.set(entry.ref, meaning);
    return entry.ref;
  }

  issueScope(window: string, element: PageElement): string {
    return this.issue(window, element);
  }

  lookUp(ref: string): RefEntry {
    const entry = this.byRef.get(ref);
    if (entry?.broken) throw new ToolError('STALE_REF', `Ref ${ref} ${entry.broken}.`);
    if (entry) return entry;
    if (!/^e\d+$/.test(ref)) {
      const message = `${JSON.stringify(ref.slice(0, 60))} is not a ref. A ref looks like e12, and comes from browser_snapshot or browser_find.`;
      throw new ToolError('INVALID_ARGUMENT', message);
    }
    const number = Number(ref.slice(1));
    if (number < 1 || number > this.issued) throw staleRef(ref.slice(0, 60), 'was never given out');
    throw staleRef(ref, number <= this.ended.upTo ? `ended because ${this.ended.reason}` : 'has ended');
  }

  confirm({ ref, window }: RefEntry, element: PageElement): void {
    // Issuing it again ends the old ref if the meaning has changed.
    this.issue(window, element);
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

  soleLikeness({ ref }: RefEntry): string {
    const own = this.byRef.get(ref);
    if (!own) return '';
    const isRival = (other: Meaning): boolean =>
      other !== own &&
      other.likeness === own.likeness &&
      other.firstLook <= own.lastLook &&
      own.firstLook <= other.lastLook;
    return [...this.byAgent.of(own.agent)].some(isRival) ? '' : own.likeness;
  }

  endAll(reason: string): void {
    this.retired.clear();
    this.byElement.clear();
    this.byRef.clear();
    this.byAgent.clear();
    this.byWindow.clear();
    this.ended = { upTo: this.issued, reason };
  }

  private meaningsOf(gone: Gone): Iterable<Meaning> {
    if ('window' in gone) return this.byWindow.of(gone.window);
    if (!gone.ids) return this.byAgent.of(gone.agent);
    return [...gone.ids].flatMap((id) => this.byElement.get(`${gone.agent}:${id}`) ?? []);
  }

  private forget(meaning: Meaning): void {
    const key = `${meaning.agent}:${meaning.id}`;
    this.retired.delete(meaning);
    this.byRef.delete(meaning.ref);
    this.byAgent.delete(meaning.agent, meaning);
    this.byWindow.delete(meaning.window, meaning);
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
    if (!entry) throw staleRef(JSON.stringify(ref.slice(0, 60)), 'is unknown or has expired');
    return entry;
  }

  confirm(): void {}

  retire(): void {}

  soleLikeness(): string {
    return '';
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
