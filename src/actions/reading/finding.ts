// A search of the page, with its filters, that captures no more of a long table than it needs.
import { loosely } from '../../reading/loose-text.ts';
import { whatExists } from '../../reading/misses.ts';
import { contains, matcherFor, searchable, type SearchBy } from '../../reading/search.ts';
import { loadQuery } from '../../reading/source/query.ts';
import { descendantsOf, type SourceElement } from '../../reading/source/tree.ts';
import { shorten } from '../../reading/text.ts';
import { keyOf, type PageElement } from '../../reading/tree.ts';
import type { Browser } from '../../browser/browser.ts';
import type { Call } from '../../browser/call.ts';
import { type Area, explainMiss, observeRegion, readScopes, selectIn, shownAs, widen } from './selecting.ts';
import { consistently, readSources } from '../../browser/capture/source.ts';
import { rowsHolding, rowsWithText } from '../../browser/capture/deferred-rows.ts';

export interface Search {
  by: SearchBy | 'css' | 'xpath';
  query: string;
  tag?: string;
  role?: string;
  contains?: string;
  attribute?: string;
  region?: string;
}

export interface Found {
  area: Area;
  hits: PageElement[];
  partial: boolean;
  /** What else there is: hidden matches, or what exists instead of a match. */
  remark: string;
}

async function bySelector(browser: Browser, call: Call, search: Search, language: 'css' | 'xpath'): Promise<Found> {
  const query = await loadQuery(language, search.query);
  const read = await readScopes(browser, call, await observeRegion(browser, call, search.region), query.attributes);
  const matches = selectIn(read.scopes, query);
  let area = await widen(browser, call, read.area, rowsHolding(read.area.view, matches));
  // A match that holds a long table contains the text of all its rows.
  if (
    search.contains &&
    matches.some((match) => descendantsOf(match).some((inner) => shownAs(area, inner)?.details.$deferred))
  )
    area = await widen(browser, call, area, 'all');
  const hits = matches.flatMap((match) => shownAs(area, match) ?? []);
  const hidden = matches.length - hits.length;
  const remark =
    matches.length === 0
      ? explainMiss(read.scopes, query)
      : hidden > 0
        ? `${hidden} hidden element${hidden === 1 ? ' matches' : 's match'}, which browser_extract can read.`
        : '';
  return { area, hits, partial: read.partial || area.view.partial, remark };
}

/** Something that the markup of every row with a hit has. A role leaves none. */
function traceOf({ by, query, tag, contains: text }: Search): string | null {
  if (text && loosely(text)) return text;
  if (by === 'role') return tag ? `<${tag}` : null;
  return by === 'tag' ? `<${query}` : query;
}

async function byAppearance(browser: Browser, call: Call, search: Search, by: SearchBy): Promise<Found> {
  const first = await observeRegion(browser, call, search.region);
  const trace = traceOf(search);
  const rows = trace ? await rowsWithText(browser, first.roots, trace, call.deadline) : 'all';
  const area = await widen(browser, call, first, rows);
  const elements = searchable(area.roots);
  const hits = elements.filter(matcherFor(by, search.query));
  return {
    area,
    hits,
    partial: area.view.partial,
    remark: hits.length > 0 ? '' : whatExists(elements, by, search.query),
  };
}

function hasAttribute({ properties }: SourceElement, query: string): boolean {
  const wanted = loosely(query.replace(/=\s*(["'])(.*)\1\s*$/s, '=$2'));
  return Object.entries(properties).some(([name, value]) => loosely(`${name}=${value}`).includes(wanted));
}

function emptied(found: Found, remark: string): Found {
  return { ...found, hits: [], remark };
}

function amongMembers(found: Found, members: string[]): Found {
  const isInside = (at: PageElement | null): boolean =>
    !!at && (members.includes(keyOf(at)) || isInside(at.parent ?? at.document.frame));
  return { ...found, hits: found.hits.filter(isInside) };
}

function containing(found: Found, text: string): Found {
  const hits = found.hits.filter((hit) => contains(hit, text));
  if (hits.length > 0) return { ...found, hits };
  return emptied(found, `None contains that text. ${whatExists(searchable(found.area.roots), 'text', text)}`);
}

function ofKind(found: Found, by: 'tag' | 'role', kind: string): Found {
  const hits = found.hits.filter(matcherFor(by, kind));
  if (hits.length > 0) return { ...found, hits };
  return emptied(found, `${found.hits.length} would without ${by}. ${whatExists(found.hits, by, kind)}`);
}

async function withAttribute(browser: Browser, call: Call, found: Found, query: string): Promise<Found> {
  const wanted = { attributes: null, only: [], text: false };
  const read = await readSources(browser, found.area.view.window, found.hits, wanted, call.deadline);
  const elements = read.documents.map(({ documentElement }) => documentElement);
  const keys = new Set(elements.filter((element) => hasAttribute(element, query)).map(({ key }) => key));
  const hits = found.hits.filter((hit) => keys.has(keyOf(hit)));
  const kept = { ...found, hits, partial: found.partial || read.partial };
  if (hits.length > 0) return kept;
  const names = [...new Set(elements.flatMap(({ properties }) => Object.keys(properties)))].join(', ');
  return emptied(
    kept,
    `${found.hits.length} would without attribute. Their attributes: ${shorten(names, 300) || 'none'}.`,
  );
}

export function findElements(browser: Browser, call: Call, search: Search): Promise<Found> {
  const { by, contains: text, tag, role, attribute } = search;
  return consistently(call.deadline, async () => {
    const isSelector = by === 'css' || by === 'xpath';
    let found = await (isSelector ? bySelector(browser, call, search, by) : byAppearance(browser, call, search, by));
    if (found.area.members) found = amongMembers(found, found.area.members);
    // First, because the rows that lack the text may not have been captured.
    if (text && found.hits.length > 0) found = containing(found, text);
    if (tag && found.hits.length > 0) found = ofKind(found, 'tag', tag);
    if (role && found.hits.length > 0) found = ofKind(found, 'role', role);
    return attribute && found.hits.length > 0 ? withAttribute(browser, call, found, attribute) : found;
  });
}
