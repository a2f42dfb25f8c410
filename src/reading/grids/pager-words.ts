// The words that pagers are made of.
import { withoutSpaces } from '../text.ts';

const bare = (name: string): string =>
  withoutSpaces(name).replace(/^[[(【<«‹|]+(?=\p{L})|(?<=[\p{L}\d])[>›»→▶＞\])】|]+$/gu, '');

/** A name that can only mean the next page. 下一步 and "Next step" go on with a form. */
export function isNextPage(name: string): boolean {
  return /^((goto|show)?next(page|\d+|\d*rows?)|[下后後]一?[页頁]|次の?(ページ|頁|\d+件)へ?|다음페이지)$/i.test(
    bare(name),
  );
}

/** A name that means it only in a pager. >> as often goes to the last page. */
export function isNext(name: string): boolean {
  return /^(next|次へ|다음|[>›→▶＞])$/i.test(bare(name));
}

export function isOtherTurn(name: string): boolean {
  return /^((first|last|prev(ious)?)(page)?|[上前]一?[页頁]|[首尾末][页頁]|前へ|前のページ)$/i.test(bare(name));
}

/** Says which page, or which rows, are shown. */
export function statesPlace(text: string): boolean {
  return /\bpage\s*(\d|of\b)|[第共]\s*[\d/\s]*[页頁]|\d\s*\/\s*\d+\s*([页頁]|ページ)|\d\s*(-|to)\s*[\d,]+\s*of\s*\d|\d\s*件中/i.test(
    text,
  );
}

export function statesLastPage(text: string): boolean {
  const [, page, count] = /(?:\bpage|第)\s*(\d+)\s*(?:of|\/)\s*(\d+)/i.exec(text) ?? [];
  return !!page && page === count;
}

/** Nothing but numbers, arrows and the words for turning pages. */
export function isOnlyPagerWords(text: string): boolean {
  const words =
    /first|last|prev(ious)?|next|pages?|\bof\b|\bgo\b|[上下前后後首尾末]一?[页頁]|[第页頁]|[前次]へ|ページ/gi;
  return /\S/.test(text) && !/\p{L}/u.test(text.replace(words, ''));
}

export function mentionsPages(text: string): boolean {
  return statesPlace(text) || /[上下]一?[页頁]|次の?ページ|next\s*page/i.test(text);
}

const TOTAL =
  /(?:共计?|共有|总计|总共|總共|合计|全部?|total:?)\s*([\d,]+)\s*(?:条|條|筆|件|行|项|个|记录|records?|rows?|items?)|\d\s*(?:-|to)\s*[\d,]+\s*of\s*([\d,]+)|([\d,]+)\s*件中|[记記][录錄]总?数\s*[:：]?\s*([\d,]+)/i;

export function statedTotalIn(text: string): number | null {
  const stated = TOTAL.exec(text);
  return stated && Number(stated.slice(1).join('').replaceAll(',', ''));
}
