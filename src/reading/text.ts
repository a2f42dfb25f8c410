import { pattern, WORDS } from '../language/index.ts';
import { has, isConcealed, isText, type PageElement, type PageNode, type PageText } from './tree.ts';

/** One line, without the control and invisible characters that could disguise it. */
export function collapse(text: string): string {
  return spaced(text).trim();
}

/** As `collapse`, keeping a space at either end. */
export function spaced(text: string): string {
  if (/^[!-~\u4e00-\u9fff]*$/.test(text)) return text;
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]/g, '');
}

/** An icon font draws a private-use character. Among letters, one is a rare character of a person's name, and stays. */
export function withoutIcons(text: string): string {
  return text.replace(/(?<!\p{L})\p{Co}+(?!\p{L})/gu, '');
}

export function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, '');
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The longest beginning within both limits. It never ends inside a surrogate pair. */
export function fit(text: string, characters: number, bytes: number, sizeOf = byteLength): string {
  let kept = text.slice(0, Math.max(0, Math.min(characters, bytes)));
  for (let size; kept && (size = sizeOf(kept)) > bytes;) kept = kept.slice(0, Math.floor((kept.length * bytes) / size));
  return /[\ud800-\udbff]$/.test(kept) ? text.slice(0, kept.length + 1) : kept;
}

const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const PADDED = new RegExp(`(?<!\\S)${IDEOGRAPH}(?: ${IDEOGRAPH})+(?!${IDEOGRAPH})`, 'gu');

/** Short captions are spread out to line up with long ones, as in 姓　名 or 保 存. */
export function unpad(text: string): string {
  return text.replace(PADDED, withoutSpaces);
}

export function breaksLine(element: PageElement): boolean {
  return has(element, 'block') || element.tag === 'br';
}

/** The text nodes that a person can see. */
export function textNodesOf(node: PageNode): PageText[] {
  if (isText(node)) return isConcealed(node.parent) ? [] : [node];
  return node.children.flatMap(textNodesOf);
}

const AMPLE_TEXT = 2000;

interface Flow {
  /** The character that stands before and after an element, if any. */
  gapAround: (element: PageElement) => string;
  /** What to give in place of an element's content. It is set apart at least by spaces. */
  standIn?: (element: PageElement) => string | null;
  afterText?: string;
  /** The walk stops soon after this many characters. */
  limit?: number;
}

/** The text that a person can see in a node, in document order. */
export function flowText(node: PageNode, { gapAround, standIn, afterText = '', limit = Infinity }: Flow): string {
  let [text, last] = ['', ''];
  const write = (piece: string): void => {
    text += piece;
    last = piece.at(-1) ?? last;
  };
  const visit = (current: PageNode): void => {
    if (isText(current)) {
      if (isConcealed(current.parent) || (current.text === ' ' && last === ' ')) return;
      // One node may hold a megabyte. Its beginning will do, unless that is mostly white space.
      const start = spaced(current.text.slice(0, limit + AMPLE_TEXT));
      const isEnough = start.length > limit + 2 || current.text.length <= limit + AMPLE_TEXT;
      return write((isEnough ? start : spaced(current.text)) + afterText);
    }
    const replacement = standIn?.(current) ?? null;
    const gap = gapAround(current) || (replacement === null ? '' : ' ');
    if (gap !== last) write(gap);
    if (replacement !== null) write(replacement);
    else for (const child of current.children) if (text.length <= limit * 2) visit(child);
    if (gap !== last) write(gap);
  };
  visit(node);
  return text;
}

/** The character of an icon font would otherwise pass for the first letter of the next word. */
const isGlyph = ({ tag, children: [only, other] }: PageElement): boolean =>
  tag === 'i' && !!only && !other && isText(only) && /^\p{Co}$/u.test(only.text);

const spaceAroundBlock = (element: PageElement): string => (breaksLine(element) || isGlyph(element) ? ' ' : '');

/** What a person reads in a node, on one line. With a `limit`, asking about a whole page is cheap. */
export function textOf(node: PageNode, limit = Infinity, standIn?: Flow['standIn']): string {
  return collapse(flowText(node, { gapAround: spaceAroundBlock, standIn, limit }));
}

export function ownTextOf(element: PageElement): string {
  return collapse(element.children.map((child) => (isText(child) ? child.text : '')).join(' '));
}

// Tried only where a run of digits begins, or a long run would cost its length squared.
const COUNTDOWN = pattern('gi')`(?<!\d)(\d+)\s?${WORDS.seconds}`;
const TIME_OF_DAY = /(\d{1,2})[:：时時]\s?(\d{1,2})[:：分]\s?(\d{1,2})(\.\d+)?秒?/g;

/** A running clock is not part of what a row or a line means. */
export function withoutClock(text: string): string {
  return text.replace(TIME_OF_DAY, '').replace(COUNTDOWN, '');
}

/** Each time of day in the text, and each count of seconds, in seconds. */
export function timesOfDay(text: string): number[] {
  const times = [...text.matchAll(TIME_OF_DAY)].map(
    ([, hours, minutes, seconds]) => Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds),
  );
  return [...times, ...[...text.replace(TIME_OF_DAY, '').matchAll(COUNTDOWN)].map(([, seconds]) => Number(seconds))];
}

export function isLineNumber(text: string): boolean {
  return /^\d{1,3}\.?$/.test(text);
}

export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}
