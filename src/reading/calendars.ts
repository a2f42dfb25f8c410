// The months that a page shows as a calendar, known by their days: the numbers from 1 on, seven to a row.
import { monthCalled } from '../language/dates.ts';
import { WORDS } from '../language/index.ts';
import { classWordsOf, pictureName } from './controls/classes.ts';
import { isButtonInput, isField } from './controls/fields.ts';
import { middleX, middleY } from './places.ts';
import { collapse, textNodesOf, textOf, withoutIcons, withoutSpaces } from './text.ts';
import {
  childElements,
  closest,
  elementsByKey,
  elementsOf,
  has,
  holds,
  isSeen,
  keyOf,
  type PageDocument,
  type PageElement,
  shownRoots,
} from './tree.ts';

interface Piece {
  text: string;
  element: PageElement;
}

export interface Sheet {
  /** From the first of the month on. */
  days: PageElement[];
  /** Counted from January of the year 0. */
  month: number;
  /** What holds the days and their title. */
  holder: PageElement;
  /** The texts and fields that say the year and the month. */
  title: { year: PageElement; month: PageElement };
}

const SHORTEST_MONTH = 28;
const WEEK = 7;
const MAX_ARROW = 100;
const MAX_ICON = 45;
const MAX_GAP = 12;
/** What an icon font calls a calendar's leaf. */
const CALENDAR_GLYPH = /^event(_note)?$/;
const YEAR = /(?<!\d)(1[89]|2[01])\d\d(?!\d)/;

const isAbove = (one: PageElement, other: PageElement): boolean => middleY(one) < other.bounds.y;
const isLevel = (one: PageElement, other: PageElement): boolean => !isAbove(one, other) && !isAbove(other, one);

/** Each text and each field's value, in document order. */
function piecesIn(element: PageElement): Piece[] {
  const value = element.details.$selected ?? element.details.$value;
  if (value !== undefined) return isSeen(element) ? [{ text: collapse(value), element }] : [];
  return element.children
    .flatMap((child) =>
      'tag' in child ? piecesIn(child) : textNodesOf(child).map(({ text }) => ({ text: collapse(text), element })),
    )
    .filter(({ text }) => text);
}

/** The days that follow a 1. A row may begin with the number of its week. */
function daysFrom(numbers: Piece[], first: number): PageElement[] {
  const days: PageElement[] = [];
  for (let at = first, cell = numbers[at]?.element; cell; cell = numbers[at]?.element) {
    const last = cell;
    days.push(last);
    const isNext = (offset: number): boolean => Number(numbers[at + offset]?.text) === days.length + 1;
    const wraps = !!numbers[at + 1] && isAbove(last, (numbers[at + 1] as Piece).element);
    at = wraps && isNext(2) ? at + 2 : isNext(1) ? at + 1 : -1;
  }
  const isWeekly = days.slice(WEEK).every((day, at) => {
    const earlier = days[at] as PageElement;
    // A week that is pushed down may overlap the next.
    return (
      middleY(earlier) < middleY(day) && Math.abs(middleX(earlier) - middleX(day)) < Math.max(day.bounds.width, MAX_GAP)
    );
  });
  return days.length >= SHORTEST_MONTH && isWeekly ? days : [];
}

const withoutYear = (text: string): string => text.normalize('NFKC').replace(YEAR, ' ');

/** The month in a title, or in an option of a list of months. */
export function monthIn(text: string): number | undefined {
  const rest = withoutYear(text);
  const numbers = rest.match(/\d+/g) ?? [];
  const named = (rest.replace(/年/g, ' ').match(/\p{L}+/gu) ?? []).map(monthCalled).find(Boolean);
  return named ?? (numbers.length === 1 && Number(numbers[0]) <= 12 ? Number(numbers[0]) || undefined : undefined);
}

export function yearIn(text: string): number | undefined {
  return Number(YEAR.exec(text.normalize('NFKC'))?.[0]) || undefined;
}

/** As the line for today does, which may stand between the title and the days. */
function namesDay(text: string): boolean {
  const rest = withoutYear(text);
  const isMonthNamed = (rest.match(/\p{L}{3,}/gu) ?? []).some(monthCalled);
  return (rest.match(/\d+/g) ?? []).length > (isMonthNamed ? 0 : 1);
}

function sheetOf(days: PageElement[]): Sheet | null {
  const [first, last] = [days[0] as PageElement, days.at(-1) as PageElement];
  for (let holder = closest(first, (around) => holds(around, last)); holder; holder = holder.parent) {
    const all = piecesIn(holder);
    const start = all.findIndex(({ element }) => element === first);
    // A title that has no element of its own has no place either.
    const above = all.filter(({ element }, at) => (holds(element, first) ? at < start : isAbove(element, first)));
    // Neither the days of the week, nor a whole row of the month before.
    const isInRow = ({ element }: Piece): boolean =>
      above.filter((other) => isLevel(element, other.element) && !yearIn(other.text)).length >= WEEK &&
      !above.some((other) => isLevel(element, other.element) && yearIn(other.text));
    const pieces = above.filter((piece) => !isInRow(piece));
    const dated = pieces.filter(({ text }) => yearIn(text));
    const year = dated.findLast(({ text }) => !namesDay(text)) ?? dated.at(-1);
    if (!year && holder.details.$z !== undefined) return null;
    if (!year) continue;
    const beside = pieces.filter(({ element }) => isLevel(element, year.element));
    const month = [year, ...beside, ...pieces.toReversed()].find(({ text }) => monthIn(text));
    if (!month) return null;
    const title = { year: year.element, month: month.element };
    return { days, holder, title, month: (yearIn(year.text) ?? 0) * 12 + (monthIn(month.text) ?? 0) - 1 };
  }
  return null;
}

/** In any frame. Null stands for one whose title cannot be read. `isWanted` is asked of a month's first day. */
export function sheetsIn(top: PageDocument, isWanted: (day: PageElement) => boolean): (Sheet | null)[] {
  return shownRoots(top).flatMap((root) => {
    const numbers = piecesIn(root).filter(({ text }) => /^\d\d?$/.test(text));
    const runs = numbers.flatMap(({ text, element }, at) =>
      Number(text) === 1 && isWanted(element) ? [daysFrom(numbers, at)] : [],
    );
    // The number of the first week may pass for the first day.
    return runs.filter((days, at) => days.length > 0 && days[1] !== runs[at - 1]?.[1]).map(sheetOf);
  });
}

/** What floats next to a box and shows a month, or the frame in which that is. */
export function calendarBeside({ bounds: box, document }: PageElement, top: PageDocument): PageElement | undefined {
  const floating = sheetsIn(top, () => true).flatMap((sheet) => {
    const place = sheet?.holder.document === document ? sheet.holder : sheet?.holder.document.frame;
    return (place?.document === document && closest(place, ({ details }) => details.$z !== undefined)) || [];
  });
  return floating.find(({ bounds }) => {
    const across = Math.max(bounds.x - box.x - box.width, box.x - bounds.x - bounds.width);
    const down = Math.max(bounds.y - box.y - box.height, box.y - bounds.y - bounds.height);
    const isAround = across <= -box.width && down <= -box.height;
    return !isAround && Math.max(across, down) <= MAX_ICON;
  });
}

/** The layers with a month in them that were parked off the screen, or shrunk, and have since come on. */
export function calendarsBroughtOn(box: PageElement, before: PageDocument, now: PageDocument): PageElement[] {
  const earlier = (element: PageElement): PageElement | undefined => elementsByKey(before).get(keyOf(element));
  const own = elementsByKey(now).get(keyOf(box));
  const scrolled = (own?.bounds.y ?? 0) - (earlier(box)?.bounds.y ?? 0);
  return sheetsIn(now, () => true).flatMap((sheet) => {
    const layer = sheet && closest(sheet.holder, ({ details }) => details.$z !== undefined);
    const was = layer && !holds(layer, own ?? box) && earlier(layer)?.bounds;
    if (!was) return [];
    const { y, height } = layer.bounds;
    const hasMoved = [0, scrolled].every((by) => Math.abs(y - was.y - by) > height / 2);
    return hasMoved || height > was.height * 1.05 ? [layer] : [];
  });
}

function wordsOf(element: PageElement): string {
  const { title, alt, id, $handler, href, 'aria-label': label } = element.details;
  return [...classWordsOf(element), pictureName(element), title, alt, id, label, $handler, href].join(' ');
}

function captionOf(element: PageElement): string {
  return withoutSpaces(withoutIcons(isButtonInput(element) ? (element.details.$value ?? '') : textOf(element, 20)));
}

/** The innermost elements that pass the test. */
function smallParts(element: PageElement, isPart: (part: PageElement) => boolean): PageElement[] {
  const inner = childElements(element)
    .filter(isSeen)
    .flatMap((child) => smallParts(child, isPart));
  return inner.length === 0 && has(element, 'sized') && isPart(element) ? [element] : inner;
}

/** A sign on a button may let clicks through, or lie under the button's other parts. */
function buttonAround(sign: PageElement): PageElement {
  const button = closest(sign, ({ tag }) => tag === 'button');
  return button && button.bounds.width <= MAX_ARROW ? button : sign;
}

/** A sign in the line above the title must say that it turns months or years, and not records. */
function reachOf(sign: PageElement): number {
  return MAX_ICON * (/(prev|next)\w*\W?(month|year)/i.test(wordsOf(buttonAround(sign))) ? 1.2 : 0.7);
}

/** What may turn the months: the signs in the title's line, from left to right. What each does shows only by trying it. */
export function arrowsOf(sheets: Sheet[]): PageElement[] {
  const { holder, title, days } = sheets[0] as Sheet;
  const first = days[0] as PageElement;
  const all = closest(holder, (around) => sheets.every((sheet) => holds(around, sheet.holder))) ?? holder;
  const titles = sheets.flatMap((sheet) => Object.values(sheet.title)).filter((one) => !holds(one, first));
  const isArrow = (part: PageElement): boolean => {
    const { width, height } = part.bounds;
    const caption = captionOf(part);
    const isWord = [WORDS.turnsCalendar, WORDS.next, WORDS.otherPage].some((words) => words.test(caption));
    // A sign in the title's own button opens a list of months.
    const button = closest(part, ({ tag, details }) => /^(a|button)$/.test(tag) || details['role'] === 'button');
    const isSign = (isWord || !/[\p{L}\p{N}×✕✖?]/u.test(caption)) && !titles.some((one) => holds(button, one));
    const isOther = closest(
      part,
      (around) =>
        around !== all &&
        holds(all, around) &&
        /close|clear|today|current/i.test(wordsOf(around)) &&
        around.bounds.width <= MAX_ARROW,
    );
    const isSized =
      width > 3 && width <= MAX_ARROW && height > 3 && height <= (isWord || button ? MAX_ARROW : MAX_ICON);
    const isDead = /^(td|th|br)$/.test(part.tag) && !caption && !has(part, 'mouseHandler') && !part.details['class'];
    return isSized && isSign && !isField(part) && !isOther && !isDead && !titles.some((one) => holds(part, one));
  };
  // The signs may stand outside what holds the title, in a line of their own.
  for (let around: PageElement | null = all, climbed = 0; around && climbed < 3; around = around.parent, climbed++) {
    const signs = smallParts(around, isArrow).filter(
      (sign) =>
        isAbove(sign, first) &&
        (holds(title.year, first) || Math.abs(middleY(sign) - middleY(title.year)) <= reachOf(sign)),
    );
    if (signs.length > 0 || around.details.$z !== undefined)
      return [...new Set(signs.map(buttonAround))].sort((a, b) => middleX(a) - middleX(b));
  }
  return [];
}

export function okButtonIn(parts: PageElement[]): PageElement | undefined {
  const words = parts.findLast((part) => WORDS.endsPicking.test(captionOf(part)));
  // A button may lay a shade over its own words.
  return words && (closest(words, ({ tag }) => tag === 'button') ?? words);
}

/** The icon that touches a date box. One that does not speak of a calendar may do anything, and is left alone. */
export function calendarIconOf(box: PageElement): PageElement | undefined {
  const { x, width } = box.bounds;
  const isIcon = (part: PageElement): boolean => {
    const { bounds } = part;
    const touches = bounds.x + bounds.width > x + width - MAX_ICON && bounds.x <= x + width + MAX_GAP;
    const isSmall = bounds.width > 3 && bounds.width <= MAX_ICON && bounds.height <= MAX_ICON;
    if (!touches || !isSmall || !isLevel(part, box) || isField(part) || !isSeen(part)) return false;
    const glyphs = elementsOf(part).flatMap(({ details }) => details.$glyph ?? []);
    const words = [...elementsOf(part).map(wordsOf), ...glyphs, captionOf(part)].join(' ');
    const isPicker =
      glyphs.some((glyph) => CALENDAR_GLYPH.test(glyph)) ||
      WORDS.mentionsCalendar.test(words.replace(/(up|vali)date/gi, '')) ||
      /trigger|arrow|\.\.\.|…/i.test(words);
    return isPicker && !/clear|del|remove|reset|清/i.test(words) && part.details['type'] !== 'submit';
  };
  const around = box.parent?.parent?.parent ?? box.parent?.parent ?? box.parent;
  return elementsOf(around).find(isIcon);
}
