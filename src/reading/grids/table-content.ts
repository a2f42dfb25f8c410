// A data table as rows of text.
import { pattern, WORDS } from '../../language/index.ts';
import { pictureName } from '../controls/classes.ts';
import { isButtonInput, isField, isToggle } from '../controls/fields.ts';
import { holdsFields } from '../controls/roles.ts';
import { gridOf, headersOf, isPagerRow, rowsOf, shapeOf } from './tables.ts';
import { textOf, withoutSpaces } from '../text.ts';
import { elementsOf, has, isSeen, type PageElement } from '../tree.ts';
import { chosenIn, imitationOf } from '../controls/widgets.ts';

function valueIn(element: PageElement): string | null {
  if (!isSeen(element)) return null;
  if (isToggle(element)) return has(element, 'checked') ? '☑' : '☐';
  const custom = imitationOf(element);
  if (custom?.role === 'checkbox' || custom?.role === 'radio') return custom.state === 'checked' ? '☑' : '☐';
  if (custom?.role === 'select') return chosenIn(element);
  if (element.tag === 'select') return element.details.$selected ?? '';
  if (element.tag === 'img') return element.details['alt'] || null;
  return isField(element) || isButtonInput(element) ? (element.details.$value ?? '') : null;
}

/** A status is often shown by a picture alone. Its file name is a guess, and is marked as one. */
export function pictureIn(cell: PageElement): string {
  const picture = elementsOf(cell).find(
    (part) => part.tag === 'img' && isSeen(part) && part.bounds.height > 4 && pictureName(part),
  );
  return picture ? picture.details['title'] || `${pictureName(picture)}?` : '';
}

/** With the values of its fields, which never include a password. A cell that is cut short has the rest in a title. */
function cellText(cell: PageElement): string {
  const text = textOf(cell, Infinity, valueIn) || pictureIn(cell);
  const stem = /^(.+?)\s*(…+|\.{3})$/.exec(text)?.[1];
  const holder =
    stem && elementsOf(cell).find((part) => part.details['title']?.startsWith(stem) && textOf(part) === text);
  return (holder && holder.details['title']) || text;
}

/** A spanned value is repeated down its rows, and given once across its columns. Spacers and pagers are left out. */
export function recordsOf(table: PageElement): { row: PageElement; values: string[] }[] {
  const dataStart = shapeOf(table)?.dataStart ?? 0;
  return gridOf(table).flatMap((slots, index) => {
    const row = rowsOf(table)[index];
    if (index < dataStart || !row || isPagerRow(row)) return [];
    const values = Array.from(slots, (cell, column) => (!cell || cell === slots[column - 1] ? '' : cellText(cell)));
    return values.some(Boolean) || holdsFields(row) ? [{ row, values }] : [];
  });
}

export function contentOf(table: PageElement): { headers: string[]; rows: string[][] } {
  return { headers: headersOf(table), rows: recordsOf(table).map(({ values }) => values) };
}

const TOTAL = pattern('i')`^${WORDS.beforeGridTotal}?${WORDS.gridTotal}[:：]?$`;

/** A row that adds others up, by its first words. */
export function isTotal(values: string[]): boolean {
  return TOTAL.test(withoutSpaces(values.find(Boolean) ?? ''));
}
