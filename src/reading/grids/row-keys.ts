// A grid may keep its elements and swap the records in them. The key text of its row tells which record a control is for.
import { turnsPages } from './pagers.ts';
import { isTextField } from '../controls/fields.ts';
import { roleOf } from '../controls/roles.ts';
import { isCell, isMarkedHeader, isRow as isTableRow, isTable } from './table-parts.ts';
import { cellsOf, headerOver, holdsGrid, isDataRow, rowCountOf, rowsOf, shapeOf, tableOf } from './tables.ts';
import { byteLength, isLineNumber, textOf, withoutClock } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  holds,
  isText,
  type PageElement,
  type PageNode,
  remembered,
} from '../tree.ts';

/** Text by the row's distance from the control, and by position in that row. */
export type RowKey = { level: number; position: number; text: string }[];

const MAX_KEY_TEXT = 120;
const MAX_LEVELS = 3;
/** A box with more children is a whole list. Keying each of its controls by all of them would cost their number squared. */
const MAX_PARTS = 1000;
const MIN_SUBJECT = 12;
const DATE = /^(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[/.]\d\d?[/.]\d{4})$/;
const MAX_PAGER_HEIGHT = 60;
const RECORD_NUMBER = /^(\d{5,}|0\d+|[\w/.-]*[A-Za-z][-_/]?\d[\w/.-]*)$/;

const kindOf = remembered((element: PageElement): string =>
  [element.tag, ...childElements(element).map((child) => `${child.tag}${roleOf(child) ?? ''}`)].join(' '),
);

const kindsIn = remembered((parent: PageElement) => {
  const counts = new Map<string, number>();
  for (const kind of childElements(parent).map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
});

/** The buttons of a pager stay what they are, whatever the count beside them says. */
const isPager = remembered(
  (row: PageElement) =>
    row.bounds.height <= MAX_PAGER_HEIGHT &&
    !isDataRow(row) &&
    elementsOf(row).filter((part) => roleOf(part) && turnsPages(part)).length > 2,
);

/** A row proper, or a block that is built like one of its siblings. */
function isRow(element: PageElement): boolean {
  if (isTableRow(element) || element.tag === 'li' || element.details['role'] === 'row') return true;
  if (!/^(div|p|dd)$/.test(element.tag) || !element.parent) return false;
  return (kindsIn(element.parent).get(kindOf(element)) ?? 0) > 1 && !childElements(element).some(holdsGrid);
}

export function rowsAround(element: PageElement): PageElement[] {
  const rows: PageElement[] = [];
  for (let row = closest(element, isRow); row && rows.length < MAX_LEVELS; row = closest(row.parent, isRow))
    rows.push(row);
  return rows;
}

export function partsOf(row: PageElement): PageNode[] {
  return isTableRow(row) ? cellsOf(row) : row.children.filter((child) => !isText(child) || child.text.trim());
}

function standIn(element: PageElement): string | null {
  if (isTable(element) && (rowsOf(element).length !== 1 || shapeOf(element) || isMarkedHeader(rowsOf(element)[0]!)))
    return '';
  // A grid may show its data in boxes. One that can be typed into says nothing about the record.
  const isFixed = isTextField(element) && (has(element, 'readOnly') || has(element, 'disabled'));
  return isFixed && headerOver(element) !== null ? (element.details.$value ?? '') : null;
}

/** Empty for a part that holds a whole region of the page. */
export const keyTextOf = remembered((part: PageNode): string => {
  const text = textOf(part, MAX_KEY_TEXT, standIn);
  return text.length > MAX_KEY_TEXT ? '' : withoutClock(text).trim();
});

const textCounts = remembered((parent: PageElement) => {
  const rows = isTable(parent) ? rowsOf(parent) : childElements(parent);
  const counts = new Map<string, number>();
  for (const row of rows) {
    partsOf(row).forEach((part, position) => {
      const slot = `${position} ${keyTextOf(part)}`;
      counts.set(slot, (counts.get(slot) ?? 0) + 1);
    });
  }
  return counts;
});

const hasOneRecord = (table: PageElement | null): boolean =>
  !!table && !!shapeOf(table) && rowCountOf(table).total === 1;
const readsAsSubject = (text: string): boolean => byteLength(text) >= MIN_SUBJECT && /\p{L}{2}/u.test(text);
const mayIdentify = (text: string): boolean => !isLineNumber(text) && !DATE.test(text);

/**
 * The leading parts of a row, as far as the first that no other row shares and that is more than a line number, and
 * then each part that looks like a record's number. A name that is unique on this page may not be on the next.
 */
function keyOfRow(row: PageElement, control: PageElement, innermost: boolean): { key: RowKey; identifies: boolean } {
  const table = isTableRow(row) ? tableOf(row) : null;
  const counts = textCounts(table ?? row.parent ?? row);
  const isOnlyRecord = hasOneRecord(table);
  const level = distance(control, row);
  const key: RowKey = [];
  let identifies = false;
  let isWeak = false;
  for (const [position, part] of partsOf(row).entries()) {
    const holdsControl = holds(part, control);
    const text = keyTextOf(part);
    const isNumber = RECORD_NUMBER.test(text);
    const isUnique = counts.get(`${position} ${text}`) === 1 && (isNumber || !isOnlyRecord);
    // A short word, such as a type, may be unique by chance. A subject that follows it says more.
    const isSubject = isWeak && isUnique && !holdsControl && readsAsSubject(text);
    if (!text || (holdsControl && !innermost) || (identifies && !isNumber && !isSubject)) continue;
    key.push({ level, position, text });
    // The control's own words, such as "Delete", never tell which record it is for.
    const isOwnText = holdsControl && !isCell(control) && text === textOf(control, MAX_KEY_TEXT);
    const isIdentifying = isUnique && !isOwnText && mayIdentify(text);
    if (isIdentifying) isWeak = !identifies && !isNumber && byteLength(text) < MIN_SUBJECT;
    identifies ||= isIdentifying;
  }
  return { key: innermost ? numbersOnly(key, counts) : key, identifies };
}

/** Once a key has a document's number, a status that stands before it is dropped. An amount is not such a number. */
function numbersOnly(key: RowKey, counts: Map<string, number>): RowKey {
  const numbers = key.filter(({ text }) => RECORD_NUMBER.test(text));
  const isNumbered = numbers.some(
    ({ position, text }) => !/^[1-9]\d*$/.test(text) && counts.get(`${position} ${text}`) === 1,
  );
  return isNumbered ? numbers : key;
}

export function rowKeyOf(control: PageElement): RowKey {
  const key: RowKey = [];
  if (roleOf(control) && turnsPages(control) && headerOver(control) === null) return key;
  for (const [index, row] of rowsAround(control).entries()) {
    if (row.children.length > MAX_PARTS || isPager(row)) break;
    const own = keyOfRow(row, control, index === 0);
    key.push(...own.key);
    if (own.identifies) break;
  }
  return key;
}

function distance(element: PageElement, ancestor: PageElement): number {
  let steps = 0;
  for (let at: PageElement | null = element; at && at !== ancestor; at = at.parent) steps++;
  return steps;
}

/** The first part of the key that the row no longer shows; null while it holds. */
export function brokenKey(control: PageElement, key: RowKey): { was: string; now: string } | null {
  for (const { level, position, text } of key) {
    let row: PageElement | null = control;
    for (let steps = 0; steps < level; steps++) row = row?.parent ?? null;
    const part = row && partsOf(row)[position];
    const now = part ? keyTextOf(part) : '';
    if (now !== text) return { was: text, now };
  }
  return null;
}
