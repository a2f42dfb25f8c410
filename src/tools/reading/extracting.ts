import { z } from 'zod';
import { type Failure, ToolError } from '../../common/errors.ts';
import { toJson } from '../../common/json.ts';
import { defang, pageText, quoted } from '../../reading/render.ts';
import type * as Extraction from '../../reading/source/extraction.ts';
import type { SourceElement, SourceParent } from '../../reading/source/tree.ts';
import { byteLength } from '../../reading/text.ts';
import { explainMiss, readAreaSource, withinTime } from '../../actions/reading/selecting.ts';
import { PARTIAL } from '../../wording/actions.ts';
import { word } from '../../wording/index.ts';
import { defineTool, integer, ref, roomFor } from '../tool.ts';

const MAX_SCHEMA = 10_000;
// The indent and the end of a line.
const ITEM_BYTES = 6;

interface Extracted {
  result: Record<string, Extraction.Value>;
  /** The length of each list at the top of the schema. */
  totals: Record<string, number>;
  next: number | null;
}

function tooLarge(key: string): Failure {
  return new ToolError(
    'INVALID_ARGUMENT',
    `${quoted(key, 60)} does not fit in an answer. Only the lists at the top of a schema are paged: narrow its selector, give its inner lists a limit, or use browser_read.`,
  );
}

/** The lists at the top advance together, so one offset serves them all. */
function pageOf(
  { matchesOf, valueOf }: typeof Extraction,
  fields: Extraction.Fields,
  scopes: SourceParent[],
  offset: number,
  room: number,
): Extracted {
  let used = 0;
  const make = (key: string, spec: Extraction.Spec, element: SourceElement | undefined): Extraction.Value => {
    let characters = 0;
    const value = valueOf(spec, element, (more) => {
      if ((characters += more) > room) throw tooLarge(key);
    });
    used += byteLength(toJson(value)) + ITEM_BYTES;
    return value;
  };
  const lists: { key: string; spec: Extraction.Spec; matches: SourceElement[]; items: Extraction.Value[] }[] = [];
  const entries = fields.map(([key, spec]): [string, Extraction.Value] => {
    const matches = matchesOf(spec, scopes);
    const items: Extraction.Value[] = [];
    if (spec.limit !== null) lists.push({ key, spec, matches, items });
    used += 2 * (byteLength(key) + ITEM_BYTES);
    const value = spec.limit === null ? make(key, spec, matches[0]) : items;
    if (used > room) throw tooLarge(key);
    return [key, value];
  });

  const longest = Math.max(0, ...lists.map(({ matches }) => matches.length));
  let at = offset;
  for (; at < longest; at++) {
    const going = lists.filter(({ matches }) => at < matches.length);
    const made = going.map(({ key, spec, matches }) => make(key, spec, matches[at]));
    if (used > room && at === offset) throw tooLarge(going[0]?.key ?? '');
    if (used > room) break;
    going.forEach(({ items }, index) => items.push(made[index] ?? null));
  }
  const totals = Object.fromEntries(lists.map(({ key, matches }) => [key, matches.length]));
  return { result: Object.fromEntries(entries), totals, next: at < longest ? at : null };
}

/** Says why the first few selectors at the top that found nothing did not. */
function missesOf({ matchesOf }: typeof Extraction, fields: Extraction.Fields, scopes: SourceParent[]): string {
  const missed = withinTime(() =>
    fields.filter(([, spec]) => spec.limit !== 0 && matchesOf(spec, scopes).length === 0),
  );
  return missed
    .slice(0, 2)
    .flatMap(([, { query }]) =>
      query ? [`Nothing matches ${quoted(query.text, 100)}. ${word(explainMiss(scopes, query))}`] : [],
    )
    .join(' ');
}

export const extract = defineTool({
  name: 'browser_extract',
  description:
    'Read data by CSS selectors, hidden elements included. The schema maps each key to "sel" (text of the first match), ["sel"] (of all), {selector, attr}, or [{selector, limit, fields: {key: ...}}]. In fields, "" is the match itself.',
  effect: 'read',
  added: true,
  input: {
    schema: z
      .preprocess(
        (given) => (given && typeof given === 'object' ? JSON.stringify(given) : given),
        z.string().max(MAX_SCHEMA),
      )
      .describe('JSON, such as {"rows":[{"selector":"#grid tr","fields":{"no":"td"}}]}'),
    ref: ref.optional().describe('Only inside this element'),
    offset: integer(0, 1_000_000).default(0).describe('Items to skip in the top lists'),
  },
  async run({ schema, ref, offset }, context) {
    const { session, call } = context;
    const extraction = await import('../../reading/source/extraction.ts');
    const fields = extraction.parseSchema(schema);
    const { scopes, partial } = await readAreaSource(session.tab(call), extraction.attributesFor(fields), ref);
    const { result, totals, next } = withinTime(() => pageOf(extraction, fields, scopes, offset, roomFor(context)));
    const note = [missesOf(extraction, fields, scopes), partial && PARTIAL].filter(Boolean).join(' ');
    if (Object.values(result).every((value) => value === null))
      throw new ToolError(
        'INVALID_ARGUMENT',
        `Every value is null. ${note || 'The elements match, but lack those attributes.'}`,
      );

    const counts = Object.entries(totals).map(([key, total]) => `${pageText(key, 60)} ${total}${partial ? '+' : ''}`);
    const lines = [
      `  ${defang(toJson(result))}`,
      (next !== null || offset > 0) && `totals: ${counts.join(', ')}${next === null ? '' : `  next_offset: ${next}`}`,
      note && `note: ${note}`,
    ];
    return {
      data: { result, totals, next_offset: next, ...(note && { note }), ...(partial && { partial }) },
      text: lines.filter(Boolean).join('\n'),
    };
  },
});
