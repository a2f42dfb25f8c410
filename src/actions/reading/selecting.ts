// Runs selectors over the part of a page that a call covers, and ties their matches to the capture.
import { runInNewContext } from 'node:vm';
import { type Rows, rowsHolding } from '../../browser/capture/deferred-rows.ts';
import type { ViewOptions } from '../../browser/capture/resolve-refs.ts';
import { consistently } from '../../browser/capture/source.ts';
import type { Tab, View } from '../../browser/tab.ts';
import { Failure, hasCode, type Outcome } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { EngineFailure } from '../../engines/engine.ts';
import { outsideOrigins } from '../../policy/origins.ts';
import { membersOf } from '../../reading/regions.ts';
import { loadQuery } from '../../reading/source/query.ts';
import type { Query } from '../../reading/source/tree.ts';
import { descendantsOf, lineageOf, type SourceElement, type SourceParent } from '../../reading/source/tree.ts';
import { elementsByKey, isSeen, keyOf, type PageElement, rootsFrom } from '../../reading/tree.ts';

/** What a call covers: an element or a document's root, with the frames inside it. */
export interface Area {
  view: View;
  /** The root, then the root of each frame in it. Empty for a window without a page. */
  roots: PageElement[];
  /** For a region that is a run of siblings: their keys. The root is then their parent. */
  members?: string[];
}

interface Scopes {
  /** The source of each root of an area. */
  scopes: SourceParent[];
  /** The area, with any deferred rows that hold frames. */
  area: Area;
  partial: boolean;
}

const MAX_NAMES_LISTED = 12;

function areaFrom(view: View, root: PageElement | null): Area {
  return { view, roots: root ? rootsFrom(root) : [] };
}

/** The element of a ref, or else the selected frame or the whole page. */
export async function viewArea(tab: Tab, ref?: string, options?: ViewOptions): Promise<Area> {
  const { call } = tab;
  const earlier = call.late;
  const target = ref === undefined ? null : await tab.resolve(ref, options);
  const view = target?.view ?? (await tab.view(options));
  // A second attempt must not lose the changes that the first took note of.
  const { late } = call;
  if (earlier && late && late !== earlier) {
    call.replaceLate(earlier);
    call.addLate(late);
  }
  return areaFrom(view, target?.element ?? tab.scope(view).root);
}

/** As `viewArea`, where the ref may be that of a region. */
export async function viewRegion(tab: Tab, ref?: string): Promise<Area> {
  const area = await viewArea(tab, ref);
  const [root] = area.roots;
  const members = ref !== undefined && root ? membersOf(root) : [];
  return members.length > 1 ? { ...areaFrom(area.view, root?.parent ?? null), members: members.map(keyOf) } : area;
}

/** The same area, with those deferred rows in it. */
export async function widen(tab: Tab, area: Area, rows: Rows): Promise<Area> {
  const [root] = area.roots;
  const view = await tab.captureRows(area.view, rows, area.roots.slice(0, 1));
  if (!root || view === area.view) return area;
  const same = elementsByKey(view.top).get(keyOf(root));
  if (!same) throw new EngineFailure('moved', { is: 'replacedWhileRead' }, true);
  return { ...areaFrom(view, same), members: area.members };
}

/** A selector can ask for work without end, and nothing else would interrupt it. */
export function withinTime<T>(work: () => T): T {
  try {
    return runInNewContext('work()', { work }, { timeout: TIMES.selectorEvaluation }) as T;
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Failure('TIMEOUT', { is: 'selectorTooSlow', seconds: TIMES.selectorEvaluation / 1000 });
  }
}

/** Whole documents are read even for one element, since a selector may speak of what lies around it. */
export async function readScopes(tab: Tab, area: Area, attributes: string[] | null): Promise<Scopes> {
  const wanted = { attributes: attributes && ['id', 'class', ...attributes], only: null, text: true };
  const tops = area.roots.map(({ document }) => document.root as PageElement);
  const { documents, partial } = await tab.sources(tops, wanted);
  const frames = area.view.hasDeferredRows
    ? documents.flatMap(descendantsOf).filter(({ tagName }) => tagName === 'iframe')
    : [];
  const wider = await widen(tab, area, rowsHolding(area.view, frames));
  if (wider.roots.length > area.roots.length) return readScopes(tab, wider, attributes);

  const scopes = documents.flatMap((source): SourceParent[] => {
    const root = area.roots.find(({ document }) => document === source.page);
    return root?.parent ? descendantsOf(source).filter(({ id }) => id === root.id) : [source];
  });
  return { area, scopes, partial: partial || area.view.partial };
}

/** The source of a ref's element or of the page, with these attributes. */
export function readAreaSource(tab: Tab, attributes: string[], ref?: string): Promise<Scopes> {
  return consistently(tab.call.deadline, async () => readScopes(tab, await viewArea(tab, ref), attributes));
}

/** An XPath that starts with // leaves its scope, and what it finds outside does not count. */
export function selectIn(scopes: SourceParent[], query: Query): SourceElement[] {
  return withinTime(() =>
    scopes.flatMap((scope) =>
      query.all(scope).filter((found) => scope.type === 'root' || lineageOf(found).includes(scope)),
    ),
  );
}

/** Each element as a person sees it; null for one that is hidden. */
export function shownAs({ view }: Area, element: SourceElement): PageElement | null {
  const shown = elementsByKey(view.top).get(element.key);
  return shown && isSeen(shown) ? shown : null;
}

/** Those with an id or a class come first. */
function namesOf(elements: SourceElement[]): string[] {
  const names = elements.map(({ tagName, properties: { id, class: classes } }) => {
    const [firstClass] = classes?.trim().split(/\s+/) ?? [];
    return id ? `${tagName}#${id}` : firstClass ? `${tagName}.${firstClass}` : tagName;
  });
  const distinct = [...new Set(names)].filter((name) => !/^(html|head|body|meta|script|style)$/.test(name));
  return distinct.sort((a, b) => Number(/[#.]/.test(b)) - Number(/[#.]/.test(a))).slice(0, MAX_NAMES_LISTED);
}

/** For a selector without a match: how much of it does match, or else what there is to select by. */
export function explainMiss(scopes: SourceParent[], query: Query): Outcome {
  const attempt = (shorter: Query): SourceElement[] => {
    try {
      return selectIn(scopes, shorter);
    } catch (error) {
      // Part of an XPath may give a value.
      if (hasCode(error, 'INVALID_ARGUMENT')) return [];
      throw error;
    }
  };
  for (const shorter of query.shortened()) {
    const found = attempt(shorter);
    if (found.length === 0) continue;
    const near = found.slice(0, MAX_NAMES_LISTED).flatMap((element) => [element, ...descendantsOf(element)]);
    return { is: 'nearSelector', start: shorter.text, count: found.length, names: namesOf(near) };
  }
  return { is: 'nearSelector', names: namesOf(scopes.flatMap(descendantsOf)) };
}

export interface SelectorMatch {
  tag: string;
  /** Null for a hidden element. */
  element: PageElement | null;
}

/**
 * One look at what a CSS selector matches, for a wait to repeat. It leaves the page's changes to be reported later.
 * A bad selector is INVALID_ARGUMENT; a page between two documents fails as in any capture.
 */
export async function matchSelector(
  tab: Tab,
  selector: string,
): Promise<{ matches: SelectorMatch[]; partial: boolean }> {
  const query = await loadQuery('css', selector);
  const { deadline } = tab.call;
  return consistently(deadline, async () => {
    const view = await tab.capture({ deferRows: true, pins: [] }, deadline);
    if (view.blockedOrigin) throw outsideOrigins(tab.settings.allowedOrigins, view.blockedOrigin);
    const read = await readScopes(tab, areaFrom(view, tab.scope(view).root), query.attributes);
    const found = selectIn(read.scopes, query);
    const area = await widen(tab, read.area, rowsHolding(read.area.view, found));
    const matches = found.map((source) => ({ tag: source.tagName, element: shownAs(area, source) }));
    return { matches, partial: read.partial || area.view.partial };
  });
}
