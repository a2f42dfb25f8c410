// What a page does have, for a search that found nothing.
import { normalize } from '../language/normalize.ts';
import type { Outcome } from '../common/errors.ts';
import { quoted } from './render.ts';
import { labelsOf, rolesOf, type SearchBy } from './search.ts';
import { ownTextOf, shorten } from './text.ts';
import type { PageElement } from './tree.ts';

const LISTED = 12;
const NEAREST_TEXTS = 5;
const MIN_SIMILARITY = 0.25;
const MAX_COMPARED = 200;

const VALUES: Record<SearchBy, (element: PageElement) => (string | undefined)[]> = {
  text: (element) => [ownTextOf(element), ...labelsOf(element)],
  label: labelsOf,
  role: (element) => rolesOf(element).slice(0, 1),
  tag: ({ tag }) => [tag],
  id: ({ details }) => [details['id']],
  name: ({ details }) => [details['name']],
};

/** Pairs of neighbouring letters, and single ideographs, since two of those are a whole word. */
function piecesOf(text: string): Set<string> {
  const plain = normalize(text).slice(0, MAX_COMPARED);
  const pairs = Array.from(plain.slice(1), (_, at) => plain.slice(at, at + 2));
  return new Set([...pairs, ...(plain.match(/\p{sc=Han}/gu) ?? [])]);
}

function similarity(wanted: Set<string>, text: string): number {
  const pieces = piecesOf(text);
  return (2 * [...wanted].filter((piece) => pieces.has(piece)).length) / (wanted.size + pieces.size || 1);
}

/** The values that exist, the most like the query first. Of texts, only those that are like it. */
export function valuesOnPage(elements: PageElement[], by: SearchBy, query: string): Outcome {
  const wanted = piecesOf(query);
  const ranked = [...new Set(elements.flatMap(VALUES[by]))]
    .flatMap((value) => (value ? [{ value, score: similarity(wanted, value) }] : []))
    .filter(({ score }) => by !== 'text' || score >= MIN_SIMILARITY)
    .sort((a, b) => b.score - a.score);
  const shown = ranked.slice(0, by === 'text' ? NEAREST_TEXTS : LISTED);
  const list = shown.map(({ value }) => (by === 'role' || by === 'tag' ? shorten(value, 30) : quoted(value, 60)));
  return by === 'text'
    ? { is: 'nearestTexts', list }
    : { is: 'valuesOnPage', by, list, more: ranked.length - list.length };
}
