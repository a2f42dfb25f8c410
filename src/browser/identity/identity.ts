// "The same element": one description of an element, and one comparison with a strictness for each purpose.
import { inputType, isToggle } from '../../reading/controls/fields.ts';
import { nameOf } from '../../reading/controls/names.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { brokenKey, type RowKey, steadyKeyOf } from '../../reading/grids/row-keys.ts';
import { isTable } from '../../reading/grids/table-parts.ts';
import { headersOf, shapeOf } from '../../reading/grids/tables.ts';
import { replacedLabel } from '../../reading/record-lines.ts';
import { withoutClock } from '../../reading/text.ts';
import type { PageElement } from '../../reading/tree.ts';

/** What an element is known by. It holds no element, so keeping it does not keep a capture alive. */
export interface Identity {
  tag: string;
  /** Its role, type, and name or id attribute, and a toggle's value. */
  control: string;
  /** Its name as it is shown, guessed or not. */
  label: string;
  /** Its name without a clock. Empty if it is guessed from a picture, which a rollover swaps. */
  name: string;
  rowKey: RowKey;
  /** Null unless it is a grid. */
  headers: string | null;
  /** Equal for two elements that a reader could not tell apart. Empty for one that has nothing to be known by. */
  fingerprint: string;
}

export type Strictness = keyof typeof MATCHERS;

export function identifierOf({ details }: PageElement): string {
  return details['name'] || details['id'] || '';
}

function controlOf(element: PageElement): string {
  const value = isToggle(element) ? element.details.$value : null;
  return JSON.stringify([roleOf(element), inputType(element), identifierOf(element), value]);
}

function steadyNameOf(element: PageElement): string {
  const { text, guessed } = nameOf(element);
  return guessed ? '' : withoutClock(text);
}

export function describe(element: PageElement): Identity {
  const { tag } = element;
  const [label, name, rowKey] = [nameOf(element).text, steadyNameOf(element), steadyKeyOf(element)];
  const headers = isTable(element) && shapeOf(element) ? headersOf(element).join('\n') : null;
  // In a row, an id does not count: a grid numbers its rows' ids afresh after a deletion.
  const knownAs = name || (rowKey.length === 0 && identifierOf(element)) || label;
  const parts =
    headers === null ? [tag, roleOf(element), knownAs, ...rowKey.map(({ text }) => text)] : ['grid', name, headers];
  const fingerprint = headers !== null || knownAs || rowKey.length > 0 ? parts.join('\n') : '';
  return { tag, control: controlOf(element), label, name, rowKey, headers, fingerprint };
}

export interface ChangeOfMeaning {
  of: 'name' | 'row' | 'record';
  was: string;
  now: string;
}

/** Why a ref no longer holds for its element: that has another name, or is for another record than when it was `shown`. */
export function changeOfMeaning(
  { name, rowKey }: Identity,
  element: PageElement,
  shown?: PageElement,
): ChangeOfMeaning | null {
  const now = steadyNameOf(element);
  if (now !== name) return { of: 'name', was: name, now };
  const broken = brokenKey(element, rowKey);
  if (broken) return { of: 'row', ...broken };
  const replaced = shown && replacedLabel(shown, element);
  return replaced ? { of: 'record', ...replaced } : null;
}

function hasLabelAndRow({ label, rowKey }: Identity, now: PageElement): boolean {
  return nameOf(now).text === label && !brokenKey(now, rowKey);
}

const MATCHERS = {
  /** A cell whose own text may have changed. */
  record: (known, now) => now.tag === known.tag && !brokenKey(now, known.rowKey),
  /** A grid whose rows may have changed. */
  headers: (known, now) => !!shapeOf(now) && headersOf(now).join('\n') === known.headers,
  /** The very element, after other input in the same action. */
  label: hasLabelAndRow,
  /** A control that was drawn anew in the middle of an action, and may be acted on. */
  control: (known, now) => now.tag === known.tag && controlOf(now) === known.control && hasLabelAndRow(known, now),
  /** An element of a new page, which is only offered to the caller. */
  fingerprint: (known, now) => now.tag === known.tag && describe(now).fingerprint === known.fingerprint,
} satisfies Record<string, (known: Identity, now: PageElement) => boolean>;

export function match(known: Identity, now: PageElement, strictness: Strictness): boolean {
  return MATCHERS[strictness](known, now);
}
