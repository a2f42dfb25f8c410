// Finds the elements that fit the description of a target.
import { identifierOf } from '../../browser/identity/identity.ts';
import type { Naming } from '../../reading/controls/caption-text.ts';
import { fieldServedBy, groupOf } from '../../reading/controls/distinctions.ts';
import { inputType, isTextField, isToggle } from '../../reading/controls/fields.ts';
import { hasFace } from '../../reading/controls/hidden-controls.ts';
import {
  formerGuessesOf,
  formerGuessOf,
  formerNameOf,
  frameName,
  MAX_NAME,
  nameOf,
} from '../../reading/controls/names.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { cardAround, distance, keyTextOf, otherLinesOf, partsOf, rowsAround } from '../../reading/grids/row-keys.ts';
import { isTable } from '../../reading/grids/table-parts.ts';
import { cellsOf, headerOver, headersOf, isDataRow, rowsOf, shapeOf, tableOf } from '../../reading/grids/tables.ts';
import { isInGrid, type Line, linesOf } from '../../reading/record-lines.ts';
import { collapse, shorten, textOf, unpad, withoutClock } from '../../reading/text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  holds,
  isSeen,
  isText,
  type PageDocument,
  type PageElement,
  remembered,
  rootsFrom,
  shownRoots,
} from '../../reading/tree.ts';
import type { Popup, StepTarget } from '../steps.ts';
import { type Cells, escaped, keyMatcherOf, matcherOf } from '../templates.ts';

export interface RowPart {
  place: string;
  text: string;
  /** It holds the element itself. */
  isOwn: boolean;
  level: number;
  line: number;
  position: number;
}

export interface ShownLine {
  kind: Line['kind'] | 'box';
  text: string;
  place: string;
}

const MAX_LINES = 500;

export function labelOf(element: PageElement, naming: Naming = 'present'): string {
  const text = !roleOf(element)
    ? textLabelOf(element)
    : naming === 'former'
      ? formerNameOf(element)
      : nameOf(element).text;
  return collapse(withoutClock(text));
}

function textLabelOf(element: PageElement): string {
  return shorten(unpad(textOf(element, MAX_NAME)), MAX_NAME) || nameOf(element).text;
}

export function kindOf(element: PageElement): string {
  return roleOf(element) ?? element.tag;
}

export function nearOf(element: PageElement, naming: Naming = 'present'): string {
  return groupOf(element, naming) || fieldServedBy(element);
}

export function framePathOf({ frame }: PageDocument): string {
  return frame ? [framePathOf(frame.document), frameName(frame) || '(unnamed)'].filter(Boolean).join(' > ') : '';
}

/** An id or a class with digits in it may be made anew for each page. */
function placeOf({ caption, holder: { tag, details } }: Line): string {
  const [id, className] = [details['id'], details['class']?.trim().split(/\s/)[0]].map((one) =>
    /\d/.test(one ?? '') ? '' : one,
  );
  return caption || tag + (id ? `#${id}` : className ? `.${className}` : '');
}

/** A form may show its record's key only in a box that can be typed into. */
function boxLineOf(box: PageElement): ShownLine[] {
  const text = box.tag === 'input' && isTextField(box) && !has(box, 'readOnly') ? box.details.$value : '';
  // A number in its name may be the record's, unless WebForms has put it there.
  const id = /\d/.test(identifierOf(box).replace(/ctl\d+|\d$/g, '')) ? '' : identifierOf(box);
  return text && id && isSeen(box) && !isInGrid(box)
    ? [{ kind: 'box', place: `input#${id}`, text: collapse(text) }]
    : [];
}

/** A tool bar may have a frame of its own, so all of the window's frames count. */
const shownLinesOf = remembered((top: PageDocument): ShownLine[] =>
  shownRoots(top)
    .flatMap(({ document }) => linesOf(document))
    .map((line): ShownLine => ({ kind: line.kind, place: placeOf(line), text: collapse(withoutClock(line.text)) }))
    .concat(shownRoots(top).flatMap(elementsOf).flatMap(boxLineOf)),
);

/** None for a target whose row or card says which record it is for. */
export function linesAround(top: PageDocument, element?: PageElement): ShownLine[] {
  return element && (isInGrid(element) || cardAround(element)) ? [] : shownLinesOf(top).slice(0, MAX_LINES);
}

export const rowPartsOf = remembered((element: PageElement): RowPart[] => {
  const rows = rowsAround(element);
  const own = rows.slice(0, rows.findIndex(isDataRow) + 1 || undefined).flatMap((row, outwards) =>
    partsOf(row).flatMap((part, position) => {
      const isOwn = closest(element, (at) => at === part) !== null;
      const text = keyTextOf(part);
      const header = isDataRow(row) && !isText(part) ? headerOver(part) : '';
      const place = header || `${'outer '.repeat(outwards)}${position + 1}`;
      return text && !(isOwn && outwards > 0)
        ? [{ place, text, isOwn, level: distance(element, row), line: 0, position }]
        : [];
    }),
  );
  const others = otherLinesOf(element).map((part) => {
    const place = `${part.line < 0 ? 'above' : 'below'} ${Math.abs(part.line)}, ${part.position + 1}`;
    return { ...part, place, isOwn: false };
  });
  return [...own, ...others];
});

export function pathOf(url: string): string {
  return (URL.parse(url)?.pathname ?? '').replace(/;.*/, '');
}

export function popupOf({ title, url }: PageDocument): Popup {
  return { title: escaped(collapse(title)), path: escaped(pathOf(url)) };
}

export function isPopup({ title, url }: PageDocument, popup: Popup, cells: Cells): boolean {
  return (!!popup.title && matcherOf(popup.title, cells)(title)) || matcherOf(popup.path, cells)(pathOf(url));
}

/** The frame of a tab is often named with a counter or the time. */
function documentsAt(top: PageDocument, frame: string, cells: Cells): PageDocument[] {
  const documents = top.root ? rootsFrom(top.root).map(({ document }) => document) : [];
  const isNamed = matcherOf(frame, cells);
  const named = documents.filter((document) => isNamed(framePathOf(document)));
  const stem = (path: string): string => path.replace(/[\da-f-]{8,}|\d+/gi, '#');
  if (named.length > 0 || frame.includes('{{')) return named;
  return documents.filter((document) => stem(framePathOf(document)) === stem(frame));
}

/** Every element of one window that fits the description, whatever its `place`. */
export function matchesIn(top: PageDocument, target: StepTarget, cells: Cells): PageElement[] {
  // An earlier release may have called a box by its neighbour's caption, so its names come first.
  const byAnyName = (ignoresCase: boolean): PageElement[] => {
    const former = target.renamed ? [] : fitting(top, target, cells, ignoresCase, 'former');
    return former.length > 0 ? former : fitting(top, target, cells, ignoresCase, 'present');
  };
  const exact = byAnyName(false);
  // An application may keep Fay.Hall as fay.hall.
  return exact.length > 0 || Object.keys(cells).length === 0 ? exact : byAnyName(true);
}

/** An earlier release may have seen no header over a row, read it twice, or taken another row for one. */
function wasPlace(place: string, element: PageElement, { place: now, level, line, position }: RowPart): boolean {
  const row = line === 0 ? rowsAround(element)[0] : undefined;
  const table = row && distance(element, row) === level && tableOf(row);
  const isTitle = (other: PageElement): boolean =>
    partsOf(other).some((part, at) => at === position && keyTextOf(part) === place);
  return !!table && ([`${position + 1}`, `${now} ${now}`].includes(place) || rowsOf(table).some(isTitle));
}

/** Of all that fit a target, those that its `place` leaves. */
export function atPlace<Match>(all: Match[], { place }: StepTarget): Match[] {
  const [nth = 1, count] = place ?? [];
  if (count === undefined || all.length > count) return all;
  return all.length === count && nth > 0 ? all.slice(nth - 1, nth) : [];
}

export function showsRecord(top: PageDocument, record: Cells, cells: Cells, ignoresCase = true): boolean {
  return Object.entries(record).every(([place, template]) => {
    const isIt = keyMatcherOf(template, cells, ignoresCase);
    return shownLinesOf(top).some((line) => line.place === place && isIt(line.text));
  });
}

export function elementBefore(element: PageElement): PageElement | undefined {
  const siblings = element.parent ? childElements(element.parent) : [];
  return siblings[siblings.indexOf(element) - 1];
}

export function textBefore(element: PageElement): string {
  const before = elementBefore(element);
  return before ? collapse(textOf(before, MAX_NAME)) : '';
}

/** A list with no records may not look like a grid, and still has its first row. */
export function headerLineOf(table: PageElement): string {
  const [first] = rowsOf(table);
  const headers = shapeOf(table) || !first ? headersOf(table) : cellsOf(first).map((cell) => unpad(textOf(cell)));
  return collapse(headers.join(' | '));
}

export function lineageOf(element: PageElement | null, levels = Infinity): PageElement[] {
  return element && levels > 0 ? [element, ...lineageOf(element.parent, levels - 1)] : [];
}

/** Whether the item stands in the element that follows the opener, or its parent so many levels up. */
export function isUnder(item: PageElement, opener: PageElement, levels: number): boolean {
  const head = lineageOf(opener)[levels];
  return !!head && holds(head.parent, item) && lineageOf(item).some((one) => elementBefore(one) === head);
}

/** None unless an earlier release may have given the element the target's role. */
function formerLabelsOf(element: PageElement, { role, tag }: StepTarget): string[] {
  if (element.tag === 'input') {
    if (tag || role !== (isToggle(element) ? inputType(element) : roleOf(element))) return [];
    return [...formerGuessesOf(element), ...(hasFace(element) ? [formerNameOf(element)] : [])];
  }
  if (element.details['role'] === role && /^(checkbox|radio|switch)$/.test(role)) return [formerGuessOf(element)];
  const isOtherKind = /^(checkbox|radio|expander|slider)$/.test(role) && !!roleOf(element);
  if (isOtherKind || element.tag !== (tag ?? role.replace(/^link$/, 'a'))) return [];
  const hadNoRole = role === element.tag && !/^(button|select)$/.test(role);
  return formerGuessesOf(element).map((label) => (hadNoRole ? '' : label));
}

function fitting(
  top: PageDocument,
  target: StepTarget,
  cells: Cells,
  ignoresCase: boolean,
  naming: Naming,
): PageElement[] {
  const test = (template: string | undefined): ((text: string) => boolean) =>
    template === undefined ? () => true : keyMatcherOf(template, cells, ignoresCase);
  if (!showsRecord(top, target.record ?? {}, cells, ignoresCase)) return [];
  const [isNamed, isNear, isAfter] = [test(target.name), test(target.near), test(target.after)];
  const hasHeaders = test(target.headers);
  const row = Object.entries(target.row ?? {}).map(([place, template]) => ({ place, isIt: test(template) }));
  const isAt = (place: string, element: PageElement, part: RowPart): boolean =>
    part.place === place || (naming === 'former' && wasPlace(place, element, part));
  const fits = (element: PageElement, label?: string): boolean =>
    isSeen(element) &&
    (target.name === undefined || isNamed(label ?? labelOf(element, naming))) &&
    (target.after === undefined || isAfter(textBefore(element))) &&
    (target.headers === undefined || (isTable(element) && hasHeaders(headerLineOf(element)))) &&
    (target.id === undefined || identifierOf(element) === target.id) &&
    (target.column === undefined || headerOver(element) === target.column) &&
    (target.near === undefined || isNear(nearOf(element, naming))) &&
    row.every(({ place, isIt }) => rowPartsOf(element).some((part) => isIt(part.text) && isAt(place, element, part)));

  const elements = documentsAt(top, target.frame ?? '', cells).flatMap(({ root }) => elementsOf(root));
  let found = elements.filter((element) => kindOf(element) === target.role && fits(element));
  // Chromium sees the listeners that a script adds, and IE does not.
  if (found.length === 0)
    found = elements.filter(
      (element) => element.tag === (target.tag ?? target.role) && !(target.tag && roleOf(element)) && fits(element),
    );
  // An earlier release may have given a drawn control another role, or taken a mere icon for one.
  if (found.length === 0 && naming === 'former')
    found = elements.filter((element) => formerLabelsOf(element, target).some((label) => fits(element, label)));
  // Blocks that only wrap each other have one text, and a click on the innermost reaches them all.
  const wrappers = new Set(found.flatMap((element) => closest(element.parent, (at) => at.tag === element.tag) ?? []));
  return found.filter((element) => !wrappers.has(element));
}
