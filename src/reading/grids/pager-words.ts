// Reads the words that pagers are made of.
import { pattern, WORDS } from '../../language/index.ts';
import { withoutSpaces } from '../text.ts';

const PAGER_WORD = pattern('gi')`${WORDS.pagerWord}`;
const PAGE_OF_PAGES = pattern('i')`${WORDS.beforePageNumber}\s*(\d+)\s*(?:of|/)\s*(\d+)`;
const PAGE_NUMBER = pattern('i')`${WORDS.beforePageNumber}\s*(\d+)(?![\d\s]*${WORDS.afterRowCount})`;
const ROW_COUNT = pattern('i')`${WORDS.beforeRowCount}\s*([\d,]+)\s*${WORDS.afterRowCount}|${WORDS.rowCount}`;

export type Turn = 'nextPage' | 'next' | 'otherPage' | 'loadMore' | 'more';

/** Tests a control's name, without its spaces and the arrows or brackets around it. */
export function turnsTo(page: Turn, name: string): boolean {
  return WORDS[page].test(withoutSpaces(name).replace(/^[[(【<«‹|]+(?=\p{L})|(?<=[\p{L}\d])[>›»→▶＞\])】|]+$/gu, ''));
}

/** Which page is shown, and how many there are. */
export interface Position {
  page?: number;
  count?: number;
}

export function positionIn(text: string): Position {
  const [, page, count] = PAGE_OF_PAGES.exec(text) ?? [];
  if (page) return { page: Number(page), count: Number(count) };
  const [own, all] = [PAGE_NUMBER.exec(text), WORDS.pageCount.exec(text)];
  return all ? { page: own ? Number(own[1]) : undefined, count: Number(all.slice(1).join('')) } : {};
}

export function statesLastPage(text: string): boolean {
  const [, page, count] = PAGE_OF_PAGES.exec(text) ?? [];
  return !!page && page === count;
}

/** As in "2/5", which is a page's number only among a pager's controls. */
export function fractionIn(text: string): Position {
  const [, page, count] = /(?<![\d/.-])([1-9]\d*)\s*\/\s*([1-9]\d*)(?![\d/.-])/.exec(text) ?? [];
  return Number(page) <= Number(count) ? { page: Number(page), count: Number(count) } : {};
}

/** "11 to 20 of 95" in any language: two numbers that span the rows shown, with the total after or before them. */
export function rangeIn(text: string, shown: number): { from: number; total: number } | null {
  const figures = [...text.matchAll(/\d+(?:[,.]\d{3})*/g)];
  const numbers = figures.map(([figure]) => (figure.startsWith('0') ? NaN : Number(figure.replace(/\D/g, ''))));
  const isWorded = (at: number): boolean => {
    const [one, next] = [figures[at], figures[at + 1]];
    return !!one && !!next && /^\s*\S.{0,14}$/.test(text.slice(one.index + one[0].length, next.index).trimEnd());
  };
  const { count } = positionIn(text);
  for (const [at, from] of numbers.entries()) {
    const to = numbers[at + 1] ?? NaN;
    // "Page 1 of 10" spans ten rows too.
    if (shown < 2 || to - from + 1 !== shown || to === count || !isWorded(at)) continue;
    const totals = [isWorded(at + 1) && numbers[at + 2], isWorded(at - 1) && numbers[at - 1]];
    // Twelve rows may be the months of a year.
    const total = totals.find((one) => one && (one === to || (one > to && (from - 1) % shown === 0 && !isYear(one))));
    if (total) return { from, total };
  }
  return null;
}

const isYear = (number: number): boolean => number >= 1990 && number <= 2099;

/** Nothing but numbers, arrows and the words for turning pages. */
export function isOnlyPagerWords(text: string): boolean {
  return /\S/.test(text) && !/\p{L}/u.test(text.replace(PAGER_WORD, ''));
}

export function mentionsPages(text: string): boolean {
  return WORDS.pagePosition.test(text) || WORDS.mentionsPages.test(text);
}

export function statedTotalIn(text: string): number | null {
  const stated = ROW_COUNT.exec(text);
  return stated && Number(stated.slice(1).join('').replaceAll(',', ''));
}
