// The control that turns a grid's page, and the total that the page states. A wrong guess here is a wrong click.
import { WORDS } from '../../language/index.ts';
import { classWordsOf, hasAny } from '../controls/classes.ts';
import { isField, isTextField } from '../controls/fields.ts';
import { nameOf } from '../controls/names.ts';
import { isOnlyPagerWords, rangeIn, statedTotalIn, statesLastPage, type Turn, turnsTo } from './pager-words.ts';
import { holdsControls, roleOf } from '../controls/roles.ts';
import { kindOf } from './form-tables.ts';
import { isRow } from './table-parts.ts';
import { hasTurningButtons, isDataRow, isPagerRow, piecesOf, rowCountOf, rowsOf } from './tables.ts';
import { breaksLine, textOf } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  isText,
  type PageElement,
  type PageNode,
  remembered,
} from '../tree.ts';
import { stateInClasses } from '../controls/class-states.ts';

const MAX_CLIMB = 8;
const MAX_BAR_HEIGHT = 70;
/** A narrow pager takes two lines. */
export const MAX_WRAPPED_HEIGHT = 100;
const MAX_ICON = 50;
const MAX_LABEL = 60;
const PAGE_FIGURE = /^[[(]?(\d+|…|\.{3})[\])]?$/;
const NEXT_GLYPH = /^((chevron|(keyboard_)?arrow)_right|navigate_next)$/;
/** Pages hold a round number of rows. */
export const ROUND = 5;

/** A name for screen readers may say more than the words on the control, as "Next page, now on page 1" does. */
export function isCalled(control: PageElement, kind: Turn): boolean {
  const [name, shown] = [nameOf(control).text, textOf(control, MAX_LABEL)];
  return turnsTo(kind, name.replace(/_/g, '')) || (turnsTo(kind, shown) && name.includes(shown));
}

/** The number or the "…" that a control shows, or else its name. */
function figureOn(control: PageElement): string {
  const shown = textOf(control, MAX_LABEL);
  return PAGE_FIGURE.test(shown) ? shown : nameOf(control).text;
}

export function saysNext(control: PageElement): boolean {
  const { text, guessed } = nameOf(control);
  return guessed ? /(^|[^a-z]|page|btn|lnk|img|go)next(page|btn|[^a-z]|$)/i.test(text) : isCalled(control, 'next');
}

export function looksFull(table: PageElement): boolean {
  const { total } = rowCountOf(table);
  return total > 0 && total % ROUND === 0;
}

/** Small, and with no word or number on it. */
export function isIcon(control: PageElement): boolean {
  const words = control.details.$value ?? textOf(control);
  return !isField(control) && control.bounds.width <= MAX_ICON && !/[\p{L}\d.…]/u.test(words);
}

/** An icon or an arrow whose name is not understood, and whose class, picture or glyph says that it leads on. */
export function isNextIcon(control: PageElement): boolean {
  const parts = [
    ...(control.parent && childElements(control.parent).length === 1 ? [control.parent] : []),
    ...elementsOf(control),
  ];
  const classes = parts.flatMap(classWordsOf);
  return (
    isIcon(control) &&
    (hasAny(classes, 'next') ||
      parts.some(({ details }) => turnsTo('nextPage', details['aria-label'] ?? '')) ||
      parts.some(({ details }) => NEXT_GLYPH.test(details.$glyph?.trim() ?? ''))) &&
    !hasAny(classWordsOf(control), 'first', 'last') &&
    !isCalled(control, 'otherPage')
  );
}

export function turnsPages(control: PageElement): boolean {
  return !isField(control) && (isCalled(control, 'nextPage') || saysNext(control) || isCalled(control, 'otherPage'));
}

export function isOff(control: PageElement): boolean {
  const { 'aria-disabled': aria } = control.details;
  return has(control, 'disabled') || aria === 'true' || stateInClasses(control).includes('disabled');
}

function numberIn(text: string): number {
  return Number(/^[[(]?(\d{1,5})[\])]?$/.exec(text.trim())?.[1] ?? NaN);
}

/** Among page numbers, no class with such a word can mean anything else. */
function isMarked(number: PageElement): boolean {
  return stateInClasses(number).includes('selected') || hasAny(classWordsOf(number), 'selected', 'current', 'active');
}

/** A word or a control, as a number if it is one. In a run of page numbers, the current one has no `control`. */
interface Mark {
  number: number;
  control?: PageElement;
}

export function marksIn(node: PageNode): Mark[] {
  if (isText(node)) return (node.text.match(/[^\s|,]+/g) ?? []).map((word) => ({ number: numberIn(word) }));
  if (!roleOf(node) || holdsControls(node)) return isDataRow(node) ? [] : node.children.flatMap(marksIn);
  return [{ number: numberIn(figureOn(node)), ...(!isMarked(node) && { control: node }) }];
}

/** The number after the current one. A "…" in its place leads on to the next run. */
function nextNumber(box: PageElement): PageElement | undefined {
  const marks = box.children.flatMap(marksIn);
  return marks.find(({ number, control }, index) => {
    const [earlier, current] = [marks[index - 2], marks[index - 1]];
    if (!control || !current || current.control) return false;
    return (
      number === current.number + 1 || (/^(…|\.{3})$/.test(figureOn(control)) && earlier?.number === current.number - 1)
    );
  })?.control;
}

function wordsIn(box: PageElement): string {
  return textOf(box, Infinity, (part) => (isDataRow(part) ? '' : null));
}

/** The boxes around a control that are no more than a line or two high. */
function barsAround({ parent }: PageElement, height = MAX_BAR_HEIGHT): PageElement[] {
  const isBar = parent && parent.bounds.height <= height && !elementsOf(parent).some(isDataRow);
  return isBar ? [parent, ...barsAround(parent, height)] : [];
}

function lineAround({ parent, index }: PageElement): string {
  const nodes = parent?.children ?? [];
  const isBreak = (node: PageNode): boolean => !isText(node) && breaksLine(node);
  const [start, end] = [nodes.slice(0, index).findLastIndex(isBreak), nodes.slice(index).findIndex(isBreak)];
  return nodes
    .slice(start + 1, end < 0 ? undefined : index + end)
    .map((node) => textOf(node))
    .join(' ');
}

/** A box with the page's number, and the count right after it, as in "[2] / 5" or "[2] of 5". */
function pageBoxIn(bar: PageElement): { box: PageElement; isLast: boolean } | null {
  const [box, other] = elementsOf(bar).filter((part) => isTextField(part) && numberIn(part.details.$value ?? '') > 0);
  const words = box && !other ? textOf(bar, Infinity, (part) => (part === box ? '[]' : null)) : '';
  const beyond = Number(/\[\]\s*(?:\/|of)\s*(\d+)/.exec(words)?.[1]) - Number(box?.details.$value);
  return box && beyond >= 0 ? { box, isLast: beyond === 0 } : null;
}

/**
 * In any language: the range of the rows shown, a list of page sizes that is set to their count, or a page's box.
 * A record navigator has such a box too, so the rows must look like a full page.
 */
function countsPages(bar: PageElement, table: PageElement): boolean {
  const shown = rowCountOf(table).total;
  const isSize = ({ details }: PageElement): boolean =>
    /^\D*(\d+)\D*$/.exec(details.$selected ?? '')?.[1] === `${shown}`;
  const isFull = looksFull(table) && (elementsOf(bar).some(isSize) || !!pageBoxIn(bar));
  return isFull || !!rangeIn(wordsIn(bar), shown);
}

function speaksOfPages(bar: PageElement, table: PageElement): boolean {
  return WORDS.pagePosition.test(wordsIn(bar)) || countsPages(bar, table);
}

/** Arrows with no name stand on both sides of a page's box, and the nearest after it leads on. */
function arrowAfterBox(control: PageElement, table: PageElement): boolean {
  return (
    isIcon(control) &&
    looksFull(table) &&
    barsAround(control).some((bar) => {
      const { box, isLast } = pageBoxIn(bar) ?? {};
      const parts = elementsOf(bar).filter(
        (part) => part === box || (roleOf(part) && isIcon(part) && !holdsControls(part)),
      );
      const at = parts.indexOf(control) - 1;
      return !isLast && at > 0 && parts[at] === box && parts.length === at * 2 + 1;
    })
  );
}

/** Nothing but numbers, with as many buttons before them as after, whatever those are called. */
function isBetweenButtons(bar: PageElement): boolean {
  const marks = bar.children.flatMap(marksIn);
  const isNumber = ({ number }: Mark): boolean => number > 0;
  const [before, after] = [marks.findIndex(isNumber), marks.length - 1 - marks.findLastIndex(isNumber)];
  const loose = textOf(bar, Infinity, (part) => (roleOf(part) && !holdsControls(part) ? '' : null));
  return before > 0 && before <= 2 && before === after && !/\p{L}/u.test(loose);
}

function numberedNext(bar: PageElement, table: PageElement): PageElement | undefined {
  const words = wordsIn(bar);
  const isPager =
    isOnlyPagerWords(words) ||
    (isBetweenButtons(bar) && looksFull(table)) ||
    speaksOfPages(bar, table) ||
    statedTotalIn(words) !== null;
  return isPager ? nextNumber(bar) : undefined;
}

/** Next and > also submit a wizard, move a list's entry or open the next record, so the bar must speak of pages. */
function isInPager(control: PageElement, table: PageElement): boolean {
  if (WORDS.pagePosition.test(lineAround(control))) return true;
  // In the last row of a form, the same buttons go from record to record.
  const endsList = (bar: PageElement): boolean => isRow(bar) && isPagerRow(bar) && kindOf(table) === 'records';
  if (barsAround(control, MAX_WRAPPED_HEIGHT).some((bar) => countsPages(bar, table))) return true;
  return barsAround(control).some(
    (bar) =>
      WORDS.pagePosition.test(wordsIn(bar)) ||
      !!numberedNext(bar, table) ||
      (endsList(bar) && (control.tag === 'a' || hasTurningButtons(bar))),
  );
}

/** On a first page the figures may mean something else, so that one is never taken for the last. */
function endsRange(next: PageElement, table: PageElement): boolean {
  const shown = rowCountOf(table).total;
  const ranges = barsAround(next, MAX_WRAPPED_HEIGHT).flatMap((bar) => rangeIn(wordsIn(bar), shown) ?? []);
  return ranges.some(({ from, total }) => from > 1 && from + shown - 1 === total);
}

/** As in "More (10 / 28)", under ten rows. */
export function countOn(control: PageElement, shown: number): { words: string; total: number } | null {
  const [, words, count, total] = /^(.*\p{L})\W+(\d+) ?\/ ?(\d+)\W*$/u.exec(nameOf(control).text) ?? [];
  return words && Number(count) === shown ? { words, total: Number(total) } : null;
}

/** Right under the last row. A link may lead elsewhere, and a bare "More" may open a menu, unless it counts the rows or is as wide as one. */
function addsRows(control: PageElement, table: PageElement): boolean {
  const last = rowsOf(table).findLast(isDataRow)?.bounds;
  const gap = last ? control.bounds.y - last.y - last.height : Infinity;
  if (!last || gap < -1 || gap > MAX_BAR_HEIGHT || !/^(#|javascript:|$)/i.test(control.details['href'] ?? ''))
    return false;
  const count = countOn(control, rowCountOf(table).total);
  return count
    ? turnsTo('more', count.words)
    : isCalled(control, 'more') && (isCalled(control, 'loadMore') || control.bounds.width >= last.width * 0.8);
}

/** The elements of a box, but none inside a record, of which there may be thousands. */
function downToRecords(box: PageElement): PageElement[] {
  return [box, ...(isDataRow(box) ? [] : childElements(box).flatMap(downToRecords))];
}

/** The next box that holds more. A layout may wrap a grid many times over. */
function around({ parent }: PageElement): PageElement | null {
  return closest(parent, (box) => box.children.filter((node) => !isText(node) || node.text.trim()).length > 1);
}

export interface Pager {
  /** Null on the last page, and where there is no pager. */
  next: PageElement | null;
  statedTotal: number | null;
  /** The pager itself says that no page follows. */
  isLast?: boolean;
  /** `next` adds rows to those that are shown. */
  adds?: boolean;
}

/** Looks outwards from the grid, as far as the first box that also holds another grid. */
export const pagerOf = remembered((table: PageElement): Pager => {
  const pieces = new Set(piecesOf(table));
  let statedTotal: number | null = null;
  for (let box: PageElement | null = table, climbed = 0; box && climbed < MAX_CLIMB; box = around(box), climbed++) {
    const inside = downToRecords(box);
    if (inside.some((row) => isDataRow(row) && !closest(row, (at) => pieces.has(at)))) break;
    const words = wordsIn(box);
    statedTotal ??= statedTotalIn(words);
    if (statesLastPage(words)) return { next: null, statedTotal, isLast: true };
    const controls = inside.filter((element) => roleOf(element) && !isField(element) && !closest(element, isDataRow));
    const next =
      controls.find((control) => isCalled(control, 'nextPage')) ??
      controls.find((control) => saysNext(control) && isInPager(control, table)) ??
      controls.find(
        (control) =>
          PAGE_FIGURE.test(figureOn(control)) &&
          barsAround(control).some((bar) => numberedNext(bar, table) === control),
      ) ??
      controls.find((control) => isNextIcon(control) && isInPager(control, table)) ??
      controls.find((control) => arrowAfterBox(control, table));
    const isLast = !!next && (isOff(next) || endsRange(next, table));
    if (next) return { next: isLast ? null : next, statedTotal, isLast };
    const more = controls.find((control) => addsRows(control, table) && !isOff(control));
    if (more)
      return {
        next: more,
        statedTotal: statedTotal ?? countOn(more, rowCountOf(table).total)?.total ?? null,
        adds: true,
      };
  }
  return { next: null, statedTotal };
});
