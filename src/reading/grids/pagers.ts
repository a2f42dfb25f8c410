// The control that turns a grid's page, and the total that the page states. A wrong guess here is a wrong click.
import { WORDS } from '../../language/index.ts';
import { classWordsOf, hasAny } from '../controls/classes.ts';
import { isField } from '../controls/fields.ts';
import { nameOf } from '../controls/names.ts';
import { isOnlyPagerWords, statedTotalIn, statesLastPage, turnsTo } from './pager-words.ts';
import { holdsControls, roleOf } from '../controls/roles.ts';
import { isRow } from './table-parts.ts';
import { hasTurningButtons, isDataRow, isPagerRow, piecesOf } from './tables.ts';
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

function saysNext(control: PageElement): boolean {
  const { text, guessed } = nameOf(control);
  return guessed ? /(^|[^a-z]|page|btn|lnk|img|go)next(page|btn|[^a-z]|$)/i.test(text) : turnsTo('next', text);
}

export function turnsPages(control: PageElement): boolean {
  const { text } = nameOf(control);
  return !isField(control) && (turnsTo('nextPage', text) || saysNext(control) || turnsTo('otherPage', text));
}

function isOff(control: PageElement): boolean {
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

/** In a run of page numbers, the current one is plain text or marked. A "…" after it leads on to the next run. */
function nextNumber(box: PageElement, controls: Set<PageElement>): PageElement | undefined {
  const marks: { number: number; control?: PageElement }[] = [];
  const visit = (element: PageElement): void => {
    if (isDataRow(element)) return;
    for (const node of element.children) {
      if (isText(node)) for (const word of node.text.match(/[^\s|,]+/g) ?? []) marks.push({ number: numberIn(word) });
      else if (!controls.has(node) || holdsControls(node)) visit(node);
      else if (isMarked(node)) marks.push({ number: numberIn(nameOf(node).text) });
      else marks.push({ number: numberIn(nameOf(node).text), control: node });
    }
  };
  visit(box);
  return marks.find(({ number, control }, index) => {
    const [earlier, current] = [marks[index - 2], marks[index - 1]];
    if (!control || !current || current.control) return false;
    return (
      number === current.number + 1 ||
      (/^(…|\.{3})$/.test(nameOf(control).text) && earlier?.number === current.number - 1)
    );
  })?.control;
}

function wordsIn(box: PageElement): string {
  return textOf(box, Infinity, (part) => (isDataRow(part) ? '' : null));
}

/** The boxes around a control that are no more than a line or two high. */
function barsAround({ parent }: PageElement): PageElement[] {
  const isBar = parent && parent.bounds.height <= MAX_BAR_HEIGHT && !elementsOf(parent).some(isDataRow);
  return isBar ? [parent, ...barsAround(parent)] : [];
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

function numberedNext(bar: PageElement): PageElement | undefined {
  const words = wordsIn(bar);
  const isPager = isOnlyPagerWords(words) || WORDS.pagePosition.test(words) || statedTotalIn(words) !== null;
  return isPager ? nextNumber(bar, new Set(elementsOf(bar).filter(roleOf))) : undefined;
}

/** Next and > also submit a wizard, move a list's entry or open the next record, so the bar must speak of pages. */
function isInPager(control: PageElement): boolean {
  if (WORDS.pagePosition.test(lineAround(control))) return true;
  return barsAround(control).some(
    (bar) =>
      WORDS.pagePosition.test(wordsIn(bar)) ||
      !!numberedNext(bar) ||
      (isRow(bar) && isPagerRow(bar) && (control.tag === 'a' || hasTurningButtons(bar))),
  );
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
    if (statesLastPage(words)) break;
    const controls = inside.filter((element) => roleOf(element) && !isField(element) && !closest(element, isDataRow));
    const next =
      controls.find((control) => turnsTo('nextPage', nameOf(control).text)) ??
      controls.find((control) => saysNext(control) && isInPager(control)) ??
      controls.find(
        (control) =>
          /^[[(]?(\d+|…|\.{3})[\])]?$/.test(nameOf(control).text) &&
          barsAround(control).some((bar) => numberedNext(bar) === control),
      );
    if (next) return { next: isOff(next) ? null : next, statedTotal };
  }
  return { next: null, statedTotal };
});
