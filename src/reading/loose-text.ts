// Finds a query in text or markup that spells it with other padding, width or case.
import { normalize, SPACING } from '../language/normalize.ts';

const ENTITIES: Record<string, string[]> = { '&': ['&amp;'], '<': ['&lt;'], '>': ['&gt;'], '"': ['&quot;'] };

/** The full-width and half-width ways to write each character. A half-width kana takes its voicing mark as a second one. */
const SPELLINGS = new Map(Object.entries(ENTITIES));
for (let code = 0xff01; code <= 0xffee; code++) {
  for (const spelling of ['', '\uff9e', '\uff9f'].map((mark) => String.fromCharCode(code) + mark)) {
    const plain = normalize(spelling);
    if (plain.length === 1) SPELLINGS.set(plain, [spelling, ...(SPELLINGS.get(plain) ?? [])]);
  }
}

function escaped(text: string): string {
  return text.replace(/[^a-z\d]/gi, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The source of an ES3 regular expression that, ignoring case, finds the query in text or in markup as `normalize` would. */
export function loosePattern(query: string): string {
  return [...normalize(query)]
    .map((character) => `(?:${[character, ...(SPELLINGS.get(character) ?? [])].map(escaped).join('|')})`)
    .join(`(?:[${SPACING}]|&nbsp;|&shy;)*`);
}

/** At most `length` characters of the text, taken from around the query if the beginning does not hold it. */
export function around(text: string, query: string, length: number): string {
  const at = text.length > length ? text.search(new RegExp(loosePattern(query), 'i')) : 0;
  if (at + query.length < length) return text;
  return `…${text.slice(Math.max(0, at - Math.floor(length / 3))).replace(/^[\udc00-\udfff]/, '')}`;
}
