// A data table as rows of text.
import { classesOf, pictureName } from '../controls/classes.ts';
import { isButtonInput, isField, isToggle, showsPrompt } from '../controls/fields.ts';
import { hasFace } from '../controls/hidden-controls.ts';
import { holdsFields, roleOf } from '../controls/roles.ts';
import { describeBand, looseBandsOf } from './bands.ts';
import { arrowIn, indentsOf } from './levels.ts';
import { type GridLine, type Records, recordsIn } from './records.ts';
import { boundsOfRow, cellAcross, cellsOf, gridOf, headersOf, isPagerRow, rowsOf, shapeOf } from './tables.ts';
import { textOf } from '../text.ts';
import { elementsOf, has, isSeen, type PageElement } from '../tree.ts';
import { chosenIn } from '../controls/stand-ins.ts';
import { tickSignOf } from '../controls/toggle-states.ts';
import { imitationOf } from '../controls/widgets.ts';

function declaresTick(element: PageElement): boolean {
  const { role = '', 'aria-checked': ticked = '' } = element.details;
  return /^(checkbox|radio|switch)$/.test(role) && /^(true|false)$/.test(ticked) && !textOf(element, 1);
}

function valueIn(element: PageElement): string | null {
  if (!isSeen(element) || hasFace(element)) return null;
  const custom = imitationOf(element);
  if (isToggle(element) || declaresTick(element) || /checkbox|radio/.test(custom?.role ?? ''))
    return tickSignOf(element);
  if (custom?.role === 'select') return chosenIn(element);
  if (element.tag === 'select') return element.details.$selected ?? '';
  if (element.tag === 'img') return element.details['alt'] || null;
  if (showsPrompt(element)) return '';
  return isField(element) || isButtonInput(element) ? (element.details.$value ?? '') : null;
}

/** A status is often shown by a picture alone. Its file name or its class is a guess, and is marked as one. */
export function pictureIn(cell: PageElement): string {
  const { 'aria-checked': ticked } = cell.details;
  if (ticked === 'true' || ticked === 'false') return ticked === 'true' ? '☑' : '☐';
  const isPicture = (part: PageElement): boolean =>
    (part.tag === 'img' && !!pictureName(part)) ||
    ((part.tag === 'svg' || has(part, 'pictured')) && !roleOf(part) && !imitationOf(part));
  const picture = elementsOf(cell).find((part) => isPicture(part) && isSeen(part) && part.bounds.height > 4);
  if (!picture) return '';
  // One file may hold all of a page's icons.
  const name = picture.details['src'] && !has(picture, 'pictured') ? pictureName(picture) : classesOf(picture).at(-1);
  return picture.details['title'] || picture.details['aria-label'] || `${name ?? (pictureName(picture) || 'picture')}?`;
}

/** With the values of its fields, which never include a password. A cell that is cut short has the rest in a title. */
function cellText(cell: PageElement): string {
  const arrow = arrowIn(cell);
  const text = textOf(cell, Infinity, (part) => (part === arrow ? '' : valueIn(part))) || pictureIn(cell);
  const stem = /^(.+?)\s*(…+|\.{3})$/.exec(text)?.[1];
  const holder =
    stem && elementsOf(cell).find((part) => part.details['title']?.startsWith(stem) && textOf(part) === text);
  return (holder && holder.details['title']) || text;
}

/** A branch's switch stands before its name. One in a cell of its own opens a detail. */
function isClosed(row: PageElement): boolean {
  const isSwitch = (part: PageElement): boolean => imitationOf(part)?.state === 'collapsed';
  return cellsOf(row)
    .slice(0, 3)
    .some((cell) => elementsOf(cell).some(isSwitch) && textOf(cell, 1) !== '');
}

function bandLine(table: PageElement, band: PageElement, holder = band): GridLine[] {
  const [values, { y, height }] = [[cellText(holder)], band.bounds];
  return values[0] ? [{ y, height, values, indents: [], band: describeBand(table, band, holder) }] : [];
}

/** A spanned value is repeated down its rows, and given once across its columns. Spacers and pagers are left out. */
export function linesOfRow(table: PageElement, index: number): GridLine[] {
  const [row, slots] = [rowsOf(table)[index], gridOf(table)[index]];
  if (index < (shapeOf(table)?.dataStart ?? 0) || !row || !slots || isPagerRow(row)) return [];
  const before = (looseBandsOf(table).get(index) ?? []).flatMap((band) => bandLine(table, band));
  const across = cellAcross(table, row);
  if (across) return [...before, ...bandLine(table, row, across)];
  const isSparse = row.tag !== 'tr' && slots.filter(Boolean).length < headersOf(table).length;
  const values = Array.from({ length: isSparse ? headersOf(table).length : slots.length }, (_, column) => {
    const cell = slots[column];
    if (!cell) return isSparse ? undefined : '';
    return cell === slots[column - 1] ? '' : cellText(cell);
  });
  if (!values.some(Boolean) && !holdsFields(row)) return before;
  const { y, height } = boundsOfRow(row);
  return [...before, { y, height, values, indents: indentsOf(row), isClosed: isClosed(row) }];
}

export function gridLinesOf(table: PageElement): GridLine[] {
  return gridOf(table).flatMap((_, index) => linesOfRow(table, index));
}

export function contentOf(table: PageElement): Records {
  return recordsIn(headersOf(table), gridLinesOf(table));
}
