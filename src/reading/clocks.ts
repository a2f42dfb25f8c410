// Where the time of day is set among the parts of a calendar.
import { WORDS } from '../language/index.ts';
import type { Sheet } from './calendars.ts';
import { isField, isTextField } from './controls/fields.ts';
import { middleX } from './places.ts';
import { ownTextOf, withoutSpaces } from './text.ts';
import { has, type PageElement } from './tree.ts';

const HOURS = 24;

/** The boxes or lists for the hour, the minute and perhaps the second. */
export function dialsIn(parts: PageElement[], { title }: Sheet): PageElement[] {
  const isDial = (part: PageElement): boolean =>
    isField(part) && /^\d\d?$/.test(part.details.$selected ?? part.details.$value ?? '') && part !== title.month;
  return parts.filter((part) => isDial(part) && !has(part, 'disabled')).sort((a, b) => middleX(a) - middleX(b));
}

/** One box for the whole time. */
export function timeBoxIn(parts: PageElement[]): PageElement | undefined {
  const isUsable = (part: PageElement): boolean =>
    isTextField(part) && !has(part, 'readOnly') && !has(part, 'disabled');
  const [box, other] = parts.filter((part) => isUsable(part) && /^\d\d?(:\d\d){1,2}$/.test(part.details.$value ?? ''));
  return other ? undefined : box;
}

/** From left to right, each with its numbers from 0 on. A clock of twelve hours has none. */
export function clockColumnsIn(parts: PageElement[]): PageElement[][] {
  const columns: PageElement[][] = [];
  for (const part of parts.filter((one) => /^\d\d?$/.test(ownTextOf(one)))) {
    const [number, column] = [Number(ownTextOf(part)), columns.at(-1)];
    if (number === 0) columns.push([part]);
    else if (number === column?.length && Math.abs(middleX(part) - middleX(column[0]!)) < part.bounds.width / 2)
      column.push(part);
  }
  const whole = columns.filter(({ length }) => length >= HOURS).sort((a, b) => middleX(a[0]!) - middleX(b[0]!));
  return whole[0]?.length === HOURS ? whole : [];
}

/** The button that puts such columns in the place of the days. */
export function clockButtonIn(parts: PageElement[]): PageElement | undefined {
  return parts.find((part) => WORDS.showsClock.test(withoutSpaces(ownTextOf(part))));
}
