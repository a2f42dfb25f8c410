// The schemas by which data is extracted. This file is loaded on first use, with the selector libraries.
import { causeOf, Failure, messageOf, type Outcomes } from '../../common/errors.ts';
import { isObject } from '../../common/json.ts';
import { addressIn } from './addresses.ts';
import { type CssQuery, cssQuery } from './css.ts';
import { type SourceElement, type SourceParent, sourceText } from './tree.ts';

export interface Spec {
  /** Null for the scope itself. */
  query: CssQuery | null;
  attribute: string | null;
  fields: Fields | null;
  /** How many matches make up its list; null when it is not a list. */
  limit: number | null;
}

export type Fields = [key: string, spec: Spec][];
export type Value = string | null | Value[] | { [key: string]: Value };

const SPEC_KEYS = ['selector', 'attr', 'fields', 'limit'];
const MAX_NESTING = 20;

function refuse(path: string, fault: Outcomes['schemaInvalid']['fault'], detail = ''): never {
  throw new Failure('INVALID_ARGUMENT', { is: 'schemaInvalid', path, fault, detail });
}

function queryAt(path: string, selector: string): CssQuery | null {
  try {
    return selector.trim() ? cssQuery(selector) : null;
  } catch (error) {
    throw new Failure('INVALID_ARGUMENT', { is: 'schemaSelectorInvalid', path, cause: causeOf(error) });
  }
}

function specOf(given: unknown, path: string, depth: number): Spec {
  const isList = Array.isArray(given);
  const item: unknown = isList ? given[0] : given;
  const spec = typeof item === 'string' ? { selector: item } : item;
  if (!isObject(spec)) refuse(path, 'notSpec');
  const unknown = Object.keys(spec).find((key) => !SPEC_KEYS.includes(key));
  if (unknown !== undefined) refuse(path, 'unknownKey', unknown);
  const [selector, attr, limit] = [spec['selector'] ?? '', spec['attr'] ?? '', spec['limit'] ?? Infinity];
  if (typeof selector !== 'string') refuse(`${path}.selector`, 'notString');
  if (typeof attr !== 'string' || /[\s"'<>/=]/.test(attr)) refuse(`${path}.attr`, 'notAttribute');
  if (typeof limit !== 'number' || limit < 0 || Math.floor(limit) !== limit) refuse(`${path}.limit`, 'notWhole');
  if (isList && !selector.trim()) refuse(path, 'listWithoutSelector');
  return {
    query: queryAt(path, selector),
    attribute: attr.toLowerCase() || null,
    fields: (spec['fields'] ?? null) === null ? null : fieldsOf(spec['fields'], `${path}.fields`, depth + 1),
    limit: isList ? limit : null,
  };
}

function fieldsOf(given: unknown, path: string, depth: number): Fields {
  if (!isObject(given) || Object.keys(given).length === 0) refuse(path, 'noKeys');
  if (depth > MAX_NESTING) refuse('schema', 'tooDeep', `${MAX_NESTING}`);
  return Object.entries(given).map(([key, spec]) => [key, specOf(spec, `${path}.${key}`, depth)]);
}

export function parseSchema(text: string): Fields {
  let given: unknown;
  try {
    given = JSON.parse(text);
  } catch (error) {
    refuse('schema', 'notJson', messageOf(error));
  }
  if (isObject(given) && given['type'] === 'object' && isObject(given['properties'])) refuse('schema', 'jsonSchema');
  return fieldsOf(given, 'schema', 0);
}

export function attributesFor(fields: Fields): string[] {
  return fields.flatMap(([, { query, attribute, fields: inner }]) => [
    ...(query?.attributes ?? []),
    // An address depends on the href of <base>.
    ...(attribute ? [attribute, 'href'] : []),
    ...attributesFor(inner ?? []),
  ]);
}

/** The elements that a spec takes its values from. Several scopes are the frames of one page. */
export function matchesOf({ query, limit }: Spec, scopes: SourceParent[]): SourceElement[] {
  if (!query) return scopes.slice(0, 1).map((scope) => (scope.type === 'root' ? scope.documentElement : scope));
  if (limit !== null) return scopes.flatMap((scope) => query.all(scope)).slice(0, limit);
  return scopes.flatMap((scope) => query.first(scope) ?? []).slice(0, 1);
}

/** `spend` is told the size of each part as it is made, and stops a result that multiplies by throwing. */
export function valueOf(spec: Spec, element: SourceElement | undefined, spend: (characters: number) => void): Value {
  spend(2);
  if (!element) return null;
  const { fields, attribute } = spec;
  if (fields) {
    const entries = fields.map(([key, inner]) => {
      const found = matchesOf(inner, [element]);
      return [
        key,
        inner.limit === null ? valueOf(inner, found[0], spend) : found.map((one) => valueOf(inner, one, spend)),
      ];
    });
    return Object.fromEntries(entries) as Value;
  }
  const isAddress = attribute === 'href' || attribute === 'src';
  const text = isAddress
    ? addressIn(element, attribute)
    : attribute
      ? element.properties[attribute]
      : sourceText(element);
  spend(text?.length ?? 0);
  return text ?? null;
}
