// The mouse events that an element answers to through a handler on something around it, or one attached by script.
import { classesOf } from './classes.ts';
import { nestsOf } from '../grids/child-rows.ts';
import { isRow } from '../grids/table-parts.ts';
import { isDataRow } from '../grids/tables.ts';
import { ownTextOf, textOf } from '../text.ts';
import { childElements, closest, has, type PageElement, remembered } from '../tree.ts';

const MAX_CLIMB = 7;
const PAGE = /^(html|body|form)$/;

interface Delegate {
  event: string;
  /** The simple selectors that lead to its targets, innermost first. */
  steps: string[];
}

const delegatesOver: (element: PageElement) => Delegate[] = remembered(({ parent }: PageElement) => {
  if (!parent) return [];
  const own = (parent.details.$delegates ?? '').split('\n').flatMap((line) => {
    const [, event = '', selectors = ''] = /^(\w+) (.*)/.exec(line) ?? [];
    // A pseudo-class only narrows what the rest selects.
    const plain = selectors
      .replace(/:[\w-]+(\([^)]*\))?/g, '')
      .replace(/\[[^\]]*\]/g, (test) => test.replace(/[\s,]/g, '_'));
    return plain.split(',').map((one) => ({
      event,
      steps: one
        .split(/[\s>]+/)
        .filter(Boolean)
        .reverse(),
    }));
  });
  const usable = own.filter(({ steps }) => steps.length > 0);
  return usable.length > 0 ? [...delegatesOver(parent), ...usable] : delegatesOver(parent);
});

/** An attribute that is not captured matches nothing. */
function fits(element: PageElement, step: string): boolean {
  return (step.match(/\[[^\]]*\]|[#.]?[^#.[]+/g) ?? []).every((test) => {
    if (test.startsWith('#')) return element.details['id'] === test.slice(1);
    if (test.startsWith('.')) return classesOf(element).includes(test.slice(1));
    const [, name, wanted] = /^\[([\w-]+)(?:\W?=["']?([^"'\]]*))?/.exec(test) ?? [];
    return name ? !!element.details[name]?.includes(wanted ?? '') : element.tag === test.toLowerCase();
  });
}

function isTarget(element: PageElement, { steps: [own = '', ...outer] }: Delegate): boolean {
  let at = fits(element, own) ? element : null;
  for (const step of outer) at = at && closest(at.parent, (ancestor) => fits(ancestor, step));
  return at !== null;
}

function ownEvents(element: PageElement): string[] {
  const listens = element.details.$listens?.trim().split(' ') ?? [];
  return has(element, 'mouseHandler') ? ['click', ...listens] : listens;
}

/** Like items with a line of text each, as in a menu or a tab strip. */
export const itemsOf = remembered((list: PageElement): PageElement[] => {
  const items = ownTextOf(list) ? [] : childElements(list).filter((child) => textOf(child, 1));
  const kindOf = (item: PageElement): string => `${item.tag} ${classesOf(item)[0] ?? ''}`;
  const [first] = items;
  if (!first || items.length < 2 || !/^(li|dd|div|span|p)$/.test(first.tag)) return [];
  const isSure =
    /^(li|dd)$/.test(first.tag) || (items.length > 2 && has(first, 'block')) || classesOf(first).length > 0;
  const areAlike = items.every((item) => (first.tag === 'li' ? item.tag === 'li' : kindOf(item) === kindOf(first)));
  return isSure && areAlike ? items : [];
});

/** A grid listens once, on something around its rows, and works out from the event which of them was meant. */
const eventsAround = remembered((section: PageElement): string[] => {
  const events: string[] = [];
  for (let at = section, climbed = 0; climbed < MAX_CLIMB && !PAGE.test(at.tag); climbed++) {
    events.push(...ownEvents(at));
    const { parent } = at;
    const isPieceOfTable = /^(tbody|table)$/.test(at.tag) && !/^t[dh]$/.test(parent?.tag ?? '');
    if (!parent || (!isPieceOfTable && childElements(parent).some((other) => other !== at && textOf(other, 1)))) break;
    at = parent;
  }
  return events;
});

/** Its own, or those of the box that holds nothing but this list. */
function eventsOfList(list: PageElement): string[] {
  const { parent: box } = list;
  const own = ownEvents(list);
  if (own.length > 0 || !/^[uo]l$/.test(list.tag) || !box?.details.$listens || PAGE.test(box.tag)) return own;
  return box.children.some((other) => other !== list && textOf(other, 1)) ? own : ownEvents(box);
}

/** Includes its own inline handlers. */
export const eventsOf = remembered((element: PageElement): string[] => {
  const { parent } = element;
  const events = ownEvents(element);
  for (const delegate of delegatesOver(element)) if (isTarget(element, delegate)) events.push(delegate.event);
  if (!parent || PAGE.test(parent.tag)) return events;
  if (isRow(element)) {
    const around = eventsAround(nestsOf(element).at(-1)?.parent ?? parent);
    return around.length > 0 && isDataRow(element) ? [...events, ...around] : events;
  }
  const around = eventsOfList(parent);
  return around.length > 0 && itemsOf(parent).includes(element) ? [...events, ...around] : events;
});

const GESTURES = { dblclick: 'double-click', contextmenu: 'right-click', mouseover: 'hover' };

/** What it answers to besides a plain click. */
export function gesturesOf(element: PageElement): string[] {
  return Object.entries(GESTURES).flatMap(([event, gesture]) => (eventsOf(element).includes(event) ? [gesture] : []));
}
