// What a caller knows an element by, apart from its ref.
import { nameOf } from '../../reading/controls/names.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { rowKeyOf } from '../../reading/grids/row-keys.ts';
import { isTable } from '../../reading/grids/table-parts.ts';
import { headersOf, shapeOf } from '../../reading/grids/tables.ts';
import { withoutClock } from '../../reading/text.ts';
import type { PageElement } from '../../reading/tree.ts';

/** A guessed name comes from a picture, which a rollover swaps. */
export function meaningfulName(element: PageElement): string {
  const { text, guessed } = nameOf(element);
  return guessed ? '' : withoutClock(text);
}

/** Equal for two elements that a reader could not tell apart. Empty for one that has nothing to be known by. */
export function fingerprintOf(
  element: PageElement,
  name = meaningfulName(element),
  rowKey = rowKeyOf(element),
): string {
  const { tag, details } = element;
  if (isTable(element) && shapeOf(element)) return ['grid', name, ...headersOf(element)].join('\n');
  // An id comes second, since a grid numbers its rows' ids afresh after a deletion.
  const label =
    name || (rowKey.length > 0 ? nameOf(element).text : details['name'] || details['id'] || nameOf(element).text);
  if (!label && rowKey.length === 0) return '';
  return [tag, roleOf(element), label, ...rowKey.map(({ text }) => text)].join('\n');
}
