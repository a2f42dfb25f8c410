// The page, or a part of it, as text, links, fields or metadata.
import type { Call } from '../../browser/call.ts';
import { consistently, type SourceRoot, type Sources, type Wanted } from '../../browser/capture/source.ts';
import type { Session } from '../../browser/session.ts';
import type { Tab } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { isButtonInput, isField } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { proseOf } from '../../reading/markdown.ts';
import type { Section } from '../../reading/sections.ts';
import { addressIn, briefAddress, destinationOf } from '../../reading/source/addresses.ts';
import { METADATA_SOURCE } from '../../reading/source/metadata.ts';
import { type Option, OPTION_ATTRIBUTES, optionsIn } from '../../reading/source/options.ts';
import { loadQuery } from '../../reading/source/query.ts';
import type { Query } from '../../reading/source/tree.ts';
import { descendantsOf, lineageOf, type SourceDocument, type SourceElement } from '../../reading/source/tree.ts';
import { elementsOf, isSeen, keyOf, type PageElement, rootsFrom } from '../../reading/tree.ts';
import { type Area, explainMiss, readScopes, selectIn, shownAs, viewArea } from './selecting.ts';

export const FORMATS = ['markdown', 'html', 'text', 'links', 'forms', 'metadata'] as const;
export type Format = (typeof FORMATS)[number];

export interface Link {
  element: PageElement;
  source: SourceElement;
}

export interface Field {
  element: PageElement;
  form?: SourceElement;
  options?: Option[];
}

export type Lists = { links: Link[] } | { fields: Field[] } | { documents: SourceDocument[] };
type Content = ({ sections: Section[] } | Lists) & { partial: boolean };

/** An area that a selector may have cut into several. `sources` has its hidden parts too. */
interface Extent extends Area {
  sources: SourceRoot[];
  partial: boolean;
}

const MAX_PICTURE_ADDRESS = 300;

function outermost(elements: SourceElement[]): SourceElement[] {
  const all = new Set(elements);
  return elements.filter((element) => !lineageOf(element).some((holder) => holder !== element && all.has(holder)));
}

async function findExtent(tab: Tab, format: Format, ref: string | undefined, query: Query | null): Promise<Extent> {
  const whole = format !== 'metadata' && format !== 'html';
  const seen = await viewArea(tab, ref, { whole, late: 'brief' });
  if (!query) return { ...seen, sources: seen.roots, partial: seen.view.partial };

  const { area, scopes, partial } = await readScopes(tab, seen, query.attributes);
  const matches = outermost(selectIn(scopes, query));
  const selector = query.text;
  if (matches.length === 0) {
    const cause = partial ? ({ is: 'pageReadInPart' } as const) : explainMiss(scopes, query);
    throw new Failure('INVALID_ARGUMENT', { is: 'selectorMatchesNothing', selector, cause });
  }
  const roots = matches.flatMap((match) => shownAs(area, match) ?? []).flatMap(rootsFrom);
  if (roots.length === 0 && whole) throw new Failure('NOT_INTERACTABLE', { is: 'selectorMatchesHidden', selector });
  const sources = matches.flatMap((match): SourceRoot[] => {
    const shown = shownAs(area, match);
    return shown ? rootsFrom(shown) : [{ id: match.id, document: match.ownerDocument.page }];
  });
  return { view: area.view, roots, sources, partial };
}

/** Reads the documents that the area lies in. */
function readDocuments(tab: Tab, { roots }: Area, wanted: Wanted): Promise<Sources> {
  const tops = [...new Set(roots.map(({ document }) => document))].map((document) => ({ id: document.id, document }));
  return tab.sources(tops, wanted);
}

/** The source of each element with one of these tags, by its key. */
async function sourcesByKey(
  tab: Tab,
  area: Area,
  tags: string[],
  attributes: string[],
): Promise<{ byKey: Map<string, SourceElement>; partial: boolean }> {
  const wanted = { only: ['base', ...tags], attributes: ['href', ...attributes], text: false };
  const { documents, partial } = await readDocuments(tab, area, wanted);
  return { byKey: new Map(documents.flatMap(descendantsOf).map((element) => [element.key, element])), partial };
}

async function readHtml(tab: Tab, extent: Extent): Promise<Content> {
  const { htmlOf } = await import('../../reading/source/html.ts');
  const { documents, partial } = await tab.sources(extent.sources, { attributes: null, only: null, text: true });
  const sections = documents.map((source) => ({ document: source.page, content: htmlOf(source.documentElement) }));
  return { sections, partial };
}

function pictureAddress(picture: SourceElement): string | null {
  const address = addressIn(picture, 'src');
  return address && address.length <= MAX_PICTURE_ADDRESS && !/^data:/i.test(address) ? address : null;
}

async function readProse(tab: Tab, area: Area, markdown: boolean): Promise<Content> {
  const read = markdown ? await sourcesByKey(tab, area, ['a', 'area', 'img'], ['src']) : null;
  const addressOf = (element: PageElement): string | null => {
    const source = read?.byKey.get(keyOf(element));
    const address = source && (source.tagName === 'img' ? pictureAddress(source) : destinationOf(source));
    return address ? briefAddress(address, area.view.top.url) : null;
  };
  const sections = area.roots.map((root) => ({
    document: root.document,
    content: proseOf(root, { markdown, addressOf }),
  }));
  return { sections, partial: !!read?.partial };
}

async function readLinks(tab: Tab, area: Area): Promise<Content> {
  const { byKey, partial } = await sourcesByKey(tab, area, ['a', 'area'], ['target']);
  const links = area.roots.flatMap(elementsOf).flatMap((element) => {
    const source = byKey.get(keyOf(element));
    return source && 'href' in source.properties && isSeen(element) ? [{ element, source }] : [];
  });
  return { links, partial };
}

/** The fields of one form come together. The browser says which form that is, since `<table><form><tr>` leaves it empty. */
async function readFields(tab: Tab, area: Area): Promise<Content> {
  const isControl = (element: PageElement): boolean =>
    isField(element) || isButtonInput(element) || element.tag === 'button';
  const controls = area.roots.flatMap(elementsOf).filter((element) => isControl(element) && roleOf(element));
  const tags = ['form', 'input', 'select', 'textarea', 'button'];
  const { byKey, partial } = await sourcesByKey(tab, area, tags, ['id', 'name', 'method', 'action']);
  const selects = controls.filter(({ tag }) => tag === 'select');
  const lists = await tab.sources(selects, { attributes: OPTION_ATTRIBUTES, only: null, text: true });
  const options = new Map(lists.documents.map(({ documentElement: list }) => [list.key, optionsIn(list)]));

  const groups = new Map<unknown, Field[]>();
  for (const element of controls) {
    const form = byKey.get(`${element.document.agent}:${byKey.get(keyOf(element))?.facts?.form}`);
    const field = { element, form, options: options.get(keyOf(element)) };
    if (!groups.get(form ?? element.document)?.push(field)) groups.set(form ?? element.document, [field]);
  }
  return { fields: [...groups.values()].flat(), partial: partial || lists.partial };
}

const READERS: Record<Format, (tab: Tab, extent: Extent) => Promise<Content>> = {
  markdown: (tab, area) => readProse(tab, area, true),
  text: (tab, area) => readProse(tab, area, false),
  html: readHtml,
  links: readLinks,
  forms: readFields,
  metadata: (tab, area) => readDocuments(tab, area, METADATA_SOURCE),
};

export async function readContent(
  session: Session,
  call: Call,
  { format, ref, selector }: { format: Format; ref?: string; selector?: string },
): Promise<Area & Content> {
  const query = selector?.trim() ? await loadQuery('css', selector) : null;
  const tab = session.tab(call);
  return consistently(call.deadline, async () => {
    const extent = await findExtent(tab, format, ref, query);
    const content = await READERS[format](tab, extent);
    return { view: extent.view, roots: extent.roots, ...content, partial: extent.partial || content.partial };
  });
}
