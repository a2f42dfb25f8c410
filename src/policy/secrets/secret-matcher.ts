// Finds one value in a text, however each of its characters is spelt, and also when it was cut short.
import type { Mask } from '../../common/log-files.ts';
import { Spellings } from './spellings.ts';

/** A shorter value is found only as a word or number of its own, or it would blank parts of every page. */
export const MIN_ANYWHERE = 6;
const MIN_BEFORE_ELLIPSIS = 4;
const MAX_HEAD = 9;
const MIN_MIDWAY = 3;
const REST_OF_WORD = /[^\0- "'<>&\x7f-\uffff]{0,200}…?/y;

export interface Hit {
  start: number;
  end: number;
  label: string;
}

export interface Search {
  /** Even inside a longer word. */
  anywhere?: boolean;
  /** It is still being typed, so any beginning of it counts. */
  midway?: boolean;
  /** What the caller wrote. Masking a part of the value in there would only tell that it is one. */
  said?: string;
}

function kindOf(unit = ''): string {
  return /[a-z]/i.test(unit) ? 'letter' : /\d/.test(unit) ? 'digit' : '';
}

function standsAlone(text: string, start: number, end: number): boolean {
  const joins = (at: number): boolean => kindOf(text[at]) !== '' && kindOf(text[at]) === kindOf(text[at - 1]);
  const followsEscape = /(%[0-9a-f]{2}|\\[nrt])$/i.test(text.slice(Math.max(start - 3, 0), start));
  return (followsEscape || !joins(start)) && !joins(end);
}

/** The parts of its Base64 that do not depend on what stands around it. */
function base64Forms(value: string): string[] {
  const bytes = Buffer.from(value);
  const inner = [0, 1, 2].map((shift) => {
    const encoded = Buffer.concat([Buffer.alloc(shift), bytes]).toString('base64');
    return encoded.slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3));
  });
  const whole = bytes.toString('base64');
  return [...(bytes.length > 2 ? [whole] : []), ...inner.filter((form) => form.length >= 8)];
}

/** Where the text goes on after spelling the character from any of these places. */
function after(text: string, places: number[], char: string, forms: string[]): number[] {
  const next: number[] = [];
  for (const at of places) {
    const first = text.charAt(at).toLowerCase().charCodeAt(0);
    if (text.startsWith(char, at)) next.push(at + char.length);
    for (const form of forms) {
      const end = at + form.length;
      if (form.charCodeAt(0) === first && !next.includes(end) && text.slice(at, end).toLowerCase() === form)
        next.push(end);
    }
  }
  return next;
}

function exactHits(text: string, value: string, label: string): Hit[] {
  const hits: Hit[] = [];
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
    hits.push({ start: at, end: at + value.length, label });
  return hits;
}

export class SecretMatcher {
  /** So short or so plain that this server's own words may hold it by chance. */
  readonly isCommon: boolean;
  readonly isShort: boolean;
  private readonly chars: string[];
  /** How many characters must match before a text counts as a beginning of the value. */
  private readonly head: number;
  private readonly opening: RegExp;
  private readonly encoded: string[];

  constructor(
    value: string,
    readonly label: string,
    private readonly spellings: Spellings,
  ) {
    const plain = value.trim().replace(/\s+/g, ' ').normalize('NFC');
    this.chars = [...plain];
    this.isShort = this.chars.length < MIN_ANYWHERE;
    this.isCommon = /^([a-z_ ]{0,14}|[ -~]{0,5})$/i.test(plain);
    // Summer2024 must not blank the word Summer.
    const firstWord = /^([a-z]+|\d+)?/i.exec(plain)![0].length;
    this.head = Math.min(Math.max(firstWord + 1, MIN_ANYWHERE), MAX_HEAD);
    const anyOf = (char: string): string => {
      const forms = [char, ...spellings.of(char)].map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
      return `(?:${forms.join('|')})${char === ' ' ? '{1,50}' : ''}`;
    };
    const first = this.chars.slice(0, MIN_MIDWAY);
    const gap = first.indexOf(' ');
    this.opening = new RegExp((gap < 0 ? first : first.slice(0, gap)).map(anyOf).join(''), 'gi');
    this.encoded = base64Forms(value);
  }

  hitsIn(text: string, search: Search): Hit[] {
    const hits: Hit[] = [];
    this.opening.lastIndex = 0;
    for (let found; (found = this.opening.exec(text));) {
      const hit = this.hitAt(text, found.index, search);
      if (hit) hits.push(hit);
      this.opening.lastIndex = hit?.end ?? found.index + 1;
    }
    return [...hits, ...this.encoded.flatMap((form) => exactHits(text, form, this.label))];
  }

  private hitAt(text: string, start: number, { anywhere, midway, said }: Search): Hit | null {
    const { count, end } = this.follow(text, start);
    if (count === this.chars.length)
      return anywhere || !this.isShort || standsAlone(text, start, end) ? { start, end, label: this.label } : null;
    if (midway && count >= MIN_MIDWAY) return { start, end, label: this.label };
    if (this.isShort || count < MIN_BEFORE_ELLIPSIS) return null;
    // The rest of the word goes too. Otherwise the length of the mask would tell whether a guess's next letter is right.
    REST_OF_WORD.lastIndex = end;
    const rest = REST_OF_WORD.exec(text)![0];
    const isCut = count >= this.head || /(…|\.\.\.)$/.test(rest);
    if (!isCut || said?.includes(JSON.stringify(text.slice(start, end)).slice(1, -1))) return null;
    return { start, end: end + rest.length, label: `${this.label}…` };
  }

  /** How many characters of the value the text spells from here. "%25" may be one or three, so every reading is kept. */
  private follow(text: string, start: number): { count: number; end: number } {
    let ends = [start];
    let count = 0;
    for (const char of this.chars) {
      const forms = this.spellings.of(char);
      const next = after(text, ends, char, forms);
      if (next.length === 0) break;
      for (let more = next; char === ' ' && more.length > 0 && next.length < 200;)
        next.push(...(more = after(text, more, char, forms)));
      ends = next.length > 1 ? [...new Set(next)] : next;
      count++;
    }
    return { count, end: Math.max(...ends) };
  }
}

const REF = /\b(?:r\d+)?e\d{1,5}\b/g;

/** Sorts the hits and joins those that overlap. Drops any inside a `$NAME` label, or inside a ref if `hasRefs`. */
export function mergeHits(text: string, hits: Hit[], labels: string[], hasRefs: boolean): Hit[] {
  if (hits.length === 0) return hits;
  const isOurs = new Uint8Array(text.length);
  for (const label of labels.filter((label) => label.startsWith('$')))
    for (const { start, end } of exactHits(text, label, '')) isOurs.fill(1, start, end);
  for (const { 0: ref, index } of hasRefs ? text.matchAll(REF) : []) isOurs.fill(1, index, index + ref.length);
  const merged: Hit[] = [];
  const isPartial = ({ label }: Hit): number => Number(label.endsWith('…'));
  for (const hit of hits.sort((a, b) => a.start - b.start || b.end - a.end || isPartial(a) - isPartial(b))) {
    if (isOurs.subarray(hit.start, hit.end).every(Boolean)) continue;
    const last = merged.at(-1);
    if (last && hit.start < last.end) last.end = Math.max(last.end, hit.end);
    else merged.push(hit);
  }
  return merged;
}

export function withLabels(text: string, hits: Hit[]): string {
  const pieces = hits.map(({ start, label }, at) => text.slice(hits[at - 1]?.end ?? 0, start) + label);
  return pieces.join('') + text.slice(hits.at(-1)?.end ?? 0);
}

/**
 * Replaces each value with its label, even inside a word, in any spelling, and when cut short (the label then ends in …).
 * `exact` finds a value only as it is given, for a text that will be typed or matched again.
 */
export function masker(labelled: Iterable<readonly [value: string, label: string]>, { exact = false } = {}): Mask {
  const values = [...labelled].filter(([value]) => value !== '');
  const labels = values.map(([, label]) => label);
  const spellings = new Spellings();
  const matchers = values.flatMap(([value, label]) =>
    exact || !value.trim() ? [] : new SecretMatcher(value, label, spellings),
  );
  return (text) => {
    const hits = [
      ...values.flatMap(([value, label]) => exactHits(text, value, label)),
      ...matchers.flatMap((matcher) => matcher.hitsIn(text, { anywhere: true })),
    ];
    return withLabels(text, mergeHits(text, hits, labels, false));
  };
}
