// Reads the words that pagers are made of.
import { pattern, WORDS } from '../../language/index.ts';
import { withoutSpaces } from '../text.ts';

const PAGER_WORD = pattern('gi')`${WORDS.pagerWord}`;
const PAGE_OF_PAGES = pattern('i')`${WORDS.beforePageNumber}\s*(\d+)\s*(?:of|/)\s*(\d+)`;
const ROW_COUNT = pattern('i')`${WORDS.beforeRowCount}\s*([\d,]+)\s*${WORDS.afterRowCount}|${WORDS.rowCount}`;

/** Tests a control's name, without its spaces and the arrows or brackets around it. */
export function turnsTo(page: 'nextPage' | 'next' | 'otherPage', name: string): boolean {
  return WORDS[page].test(withoutSpaces(name).replace(/^[[(【<«‹|]+(?=\p{L})|(?<=[\p{L}\d])[>›»→▶＞\])】|]+$/gu, ''));
}

export function statesLastPage(text: string): boolean {
  const [, page, count] = PAGE_OF_PAGES.exec(text) ?? [];
  return !!page && page === count;
}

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
