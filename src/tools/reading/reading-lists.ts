// The formats of browser_read that are lists: links, forms and metadata.
import { toJson } from '../../common/json.ts';
import { shownValueOf, statesOf } from '../../reading/controls/details.ts';
import { frameTitle, nameOf } from '../../reading/controls/names.ts';
import { pageText, quoted, renderPart } from '../../reading/render.ts';
import { inputType, isButtonInput, isField, isToggle } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { addressIn, destinationOf, isScript } from '../../reading/source/addresses.ts';
import { METADATA_SOURCE, metadataOf } from '../../reading/source/metadata.ts';
import { type Option, OPTION_ATTRIBUTES, optionsIn } from '../../reading/source/options.ts';
import { descendantsOf, type SourceElement } from '../../reading/source/tree.ts';
import { shorten } from '../../reading/text.ts';
import { elementsOf, isSeen, keyOf, type PageDocument, type PageElement } from '../../reading/tree.ts';
import type { Area } from '../../actions/reading/selecting.ts';
import { readSources, type Sources, type Wanted } from '../../browser/capture/source.ts';
import type { Context } from '../tool.ts';

/** Described only if it is on the page of results, so that no other gets a ref. */
export interface Item {
  document: PageDocument;
  /** A line that is written once above the items that share it. */
  group?: { key: string; line: string };
  line(): string;
  data(): object;
}

export interface Listing {
  items: Item[];
  partial: boolean;
}

const MAX_ADDRESS = 2000;
const MAX_OPTIONS = 30;
const MAX_VALUE = 1000;

/** Reads the documents that the area lies in. */
function readDocuments({ session, call }: Context, { view, roots }: Area, wanted: Wanted): Promise<Sources> {
  const tops = [...new Set(roots.map(({ document }) => document))].map((document) => ({ id: document.id, document }));
  return readSources(session.requireBrowser(), view.window, tops, wanted, call.deadline);
}

/** The source of each element with one of these tags, by its key. */
export async function sourcesByKey(
  context: Context,
  area: Area,
  tags: string[],
  attributes: string[],
): Promise<{ byKey: Map<string, SourceElement>; partial: boolean }> {
  const wanted = { only: ['base', ...tags], attributes: ['href', ...attributes], text: false };
  const { documents, partial } = await readDocuments(context, area, wanted);
  return { byKey: new Map(documents.flatMap(descendantsOf).map((element) => [element.key, element])), partial };
}

export async function listLinks(context: Context, area: Area): Promise<Listing> {
  const { byKey, partial } = await sourcesByKey(context, area, ['a', 'area'], ['target']);
  const items = area.roots.flatMap(elementsOf).flatMap((link): Item[] => {
    const source = byKey.get(keyOf(link));
    if (!source || !('href' in source.properties) || !isSeen(link)) return [];
    const describe = (): { ref: string; text: string; href: string | null } => {
      const address = destinationOf(source);
      const ref = context.session.refs.issue(area.view.window, link);
      return { ref, text: nameOf(link).text, href: address && shorten(address, MAX_ADDRESS) };
    };
    const line = (): string => {
      const { ref, text, href } = describe();
      return `  [${ref}] ${pageText(text)}${nameOf(link).guessed ? '?' : ''} -> ${href ? pageText(href) : '(script)'}`;
    };
    const data = (): object => ({
      ...describe(),
      target: source.properties['target'],
      frame: frameTitle(link.document),
    });
    return [{ document: link.document, line, data }];
  });
  return { items, partial };
}

function formFacts(form: SourceElement): { name: string | null; method: string; action: string | null } {
  const { name, id, method, action = '' } = form.properties;
  const address = isScript(action) ? null : (addressIn(form, 'action') ?? form.ownerDocument.page.url);
  const label = name ?? id;
  return {
    name: label === undefined ? null : shorten(label, 100),
    method: method?.toLowerCase() === 'post' ? 'post' : 'get',
    action: address && shorten(address, 500),
  };
}

function formLine(form: SourceElement | undefined): string {
  if (!form) return '  outside any form:';
  const { name, method, action } = formFacts(form);
  return `  form ${name ? `${quoted(name, 100)} ` : ''}${method} ${action ? pageText(action) : '(script)'}`;
}

function optionsLine(options: Option[]): string {
  const shown = options
    .slice(0, MAX_OPTIONS)
    .map(({ text, value }) => quoted(text, 60) + (value === text ? '' : `=${pageText(value, 60) || '""'}`));
  return `\n      options: ${shown.join(', ')}${options.length > MAX_OPTIONS ? ', …' : ''}`;
}

function fieldItem(
  context: Context,
  area: Area,
  field: PageElement,
  form: SourceElement | undefined,
  options: Option[] | undefined,
): Item {
  const { details, document } = field;
  const role = roleOf(field) ?? field.tag;
  const refOf = (): string => context.session.refs.issue(area.view.window, field);
  const sent = isToggle(field) ? details.$value : undefined;
  const line = (): string => {
    const control = renderPart(
      { control: field, role, open: false },
      { style: 'plain' },
      { refOf, showsValue: () => true },
    );
    const name = details['name']
      ? ` (${pageText(details['name'], 100)}${sent === undefined ? '' : `=${pageText(sent, 60)}`})`
      : '';
    return `    ${control}${name}${options?.length ? optionsLine(options) : ''}`;
  };
  const data = (): object => {
    const value = shownValueOf(field) ?? sent;
    return {
      ref: refOf(),
      role,
      label: nameOf(field).text,
      name: details['name'] ?? null,
      type: inputType(field) ?? field.tag,
      state: statesOf(field),
      value: value && shorten(value, MAX_VALUE),
      placeholder: details['placeholder'],
      ...(options && { options: options.slice(0, MAX_OPTIONS), total_options: options.length }),
      form: form ? formFacts(form) : null,
      frame: frameTitle(document),
    };
  };
  return { document, group: { key: form?.key ?? keyOf(document), line: formLine(form) }, line, data };
}

/** A field belongs to the form that the browser says, since `<table><form><tr>` leaves the form itself empty. */
export async function listForms(context: Context, area: Area): Promise<Listing> {
  const { session, call } = context;
  const isControl = (element: PageElement): boolean =>
    isField(element) || isButtonInput(element) || element.tag === 'button';
  const fields = area.roots.flatMap(elementsOf).filter((element) => isControl(element) && roleOf(element));
  const tags = ['form', 'input', 'select', 'textarea', 'button'];
  const { byKey, partial } = await sourcesByKey(context, area, tags, ['id', 'name', 'method', 'action']);
  const selects = fields.filter(({ tag }) => tag === 'select');
  const wanted = { attributes: OPTION_ATTRIBUTES, only: null, text: true };
  const lists = await readSources(session.requireBrowser(), area.view.window, selects, wanted, call.deadline);
  const options = new Map(
    lists.documents.map(({ documentElement }) => [documentElement.key, optionsIn(documentElement)]),
  );

  const groups = new Map<unknown, Item[]>();
  for (const field of fields) {
    const form = byKey.get(`${field.document.agent}:${byKey.get(keyOf(field))?.facts?.form}`);
    const item = fieldItem(context, area, field, form, options.get(keyOf(field)));
    if (!groups.get(form ?? field.document)?.push(item)) groups.set(form ?? field.document, [item]);
  }
  return { items: [...groups.values()].flat(), partial: partial || lists.partial };
}

export async function listMetadata(context: Context, area: Area): Promise<Listing> {
  const { documents, partial } = await readDocuments(context, area, METADATA_SOURCE);
  const items = documents.map((source): Item => {
    const facts = metadataOf(source);
    const lines = Object.entries(facts).flatMap(([key, value]) =>
      value ? [`  ${key}: ${pageText(typeof value === 'string' ? value : toJson(value), 6000)}`] : [],
    );
    return {
      document: source.page,
      line: () => lines.join('\n'),
      data: () => ({ frame: frameTitle(source.page), ...facts }),
    };
  });
  return { items, partial };
}
