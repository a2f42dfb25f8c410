// Whether a table lists records, or may be one record's captions and values under a header.
import { isEntryField } from '../controls/fields.ts';
import { cellsOf, headersOf, isDataRow, rowsOf } from './tables.ts';
import { textOf } from '../text.ts';
import { elementsOf, type PageElement, remembered } from '../tree.ts';

const MAX_ROWS = 50;
const MAX_TEXT = 40;

/**
 * A form has captions in every other column, and values of all kinds beside them. A list has figures all down one of
 * those columns, or repeats a word there. Names with one figure each could be either.
 */
export const kindOf = remembered((table: PageElement): 'records' | 'form' | 'either' => {
  const rows = rowsOf(table).filter(isDataRow).slice(0, MAX_ROWS).map(cellsOf);
  const columnAt = (at: number): string[] => rows.flatMap((cells) => (cells[at] && textOf(cells[at], MAX_TEXT)) || []);
  const hasFigure = (text: string): boolean => /\d/.test(text);
  const captions = (rows[0] ?? []).flatMap((_, at) => (at % 2 ? [] : [columnAt(at)]));
  const isOfList = (texts: string[]): boolean =>
    texts.length === rows.length && (texts.every(hasFigure) || new Set(texts).size < texts.length);
  if (captions.some(isOfList)) return 'records';
  const values = columnAt(1);
  const isMixed = values.some(hasFigure) && !values.every(hasFigure);
  const hasFields = rows.some(([, cell]) => elementsOf(cell ?? null).some(isEntryField));
  const isBare = rows.length > 0 && headersOf(table).length === 0;
  return (isMixed || hasFields || isBare) && (rows[0]?.length ?? 0) % 2 === 0 ? 'form' : 'either';
});
