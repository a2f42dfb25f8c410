// Reads a flow's outputs from the windows, and tells whether the page shows the lines of a document.
import { isField, isToggle } from '../../reading/controls/fields.ts';
import { chosenIn } from '../../reading/controls/stand-ins.ts';
import { isDisputed } from '../../reading/controls/toggle-states.ts';
import { imitationOf } from '../../reading/controls/widgets.ts';
import { collapse, textOf } from '../../reading/text.ts';
import { has, type PageDocument, type PageElement } from '../../reading/tree.ts';
import { parametersIn, type Reading, textsOfTarget } from '../steps.ts';
import { cellIn, type Cells, slot, wordPattern } from '../templates.ts';
import { type PageState, stateOf } from './page-state.ts';
import { says } from './page-text.ts';
import { atPlace, isPopup, matchesIn, showsRecord } from './targets.ts';

export const IN_DIALOG = 'dialog';
export const IN_BOX = 'input';

/** What is to be read from: the main window first. */
export interface Shown {
  tops: PageDocument[];
  dialog?: string;
}

export function shownBy(element: PageElement): string {
  if (isToggle(element)) return isDisputed(element) ? '' : String(has(element, 'checked'));
  if (element.tag === 'select') return collapse(element.details.$selected ?? '');
  if (imitationOf(element)?.role === 'select') return collapse(chosenIn(element) ?? '');
  return collapse(isField(element) ? (element.details.$value ?? '') : textOf(element));
}

function textsAt({ target, in: place }: Reading, { tops, dialog }: Shown, cells: Cells): string[] {
  if (place === IN_DIALOG) return dialog === undefined ? [] : [dialog];
  if (!target) {
    const { lines } = stateOf(tops.map((top) => ({ top, at: 0 })));
    return lines.flatMap((line) => (line.place === place ? line.text : []));
  }
  const { window } = target;
  const own = window ? tops.slice(1).filter((top) => isPopup(top, window, cells)) : tops.slice(0, 1);
  const elements = atPlace(
    own.flatMap((top) => matchesIn(top, target, cells)),
    target,
  );
  // A row of totals has nothing under most headers.
  const texts = elements.filter((element) => !has(element, 'secret')).map(shownBy);
  return target.column && texts.length === 2 && texts[0] && !texts[1] ? texts.slice(0, 1) : texts;
}

/** What each place that fits shows of the output. None if the page is not that of the row's record. */
export function valuesAt(name: string, reading: Reading, shown: Shown, cells: Cells): string[] {
  const { record, text = slot(name) } = reading;
  if (record && !shown.tops.some((top) => showsRecord(top, record, cells))) return [];
  return textsAt(reading, shown, cells).flatMap((one) => cellIn(one, text, name, cells) ?? []);
}

/** Whether it can be read only from a page that shows one of the row's cells. */
export function isTied(name: string, { record = {}, target, text = '' }: Reading): boolean {
  const around = parametersIn([...Object.values(record), ...(target ? textsOfTarget(target) : [])]);
  return around.length > 0 || parametersIn([text]).some((one) => one !== name);
}

/** How many of the page's boxes, or of its lines in elements with that tag, show the cell. */
export function timesShown(cell: string, tag: string, { values, lines }: PageState): number {
  const wanted = collapse(cell).toLowerCase();
  const texts = tag === IN_BOX ? values : lines.flatMap(({ place, text }) => (tagOf(place) === tag ? text : []));
  return texts.filter((text) => says(text.toLowerCase(), wordPattern(wanted))).length;
}

export function tagOf(place: string): string {
  return place.replace(/[#.].*/, '');
}
