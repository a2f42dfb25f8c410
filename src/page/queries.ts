// The small operations.
import { append, map } from './lists.ts';
import { insetOf, scrollIntoView } from './aim.ts';
import { closest, isShown, optionText, parentOf, readsProperties, styleOf, tagOf, writtenAttribute } from './dom.ts';
import { scaleOf, viewportElement } from './geometry.ts';
import type { Operations, OptionFacts, Point, Refusal, ScrollDirection, Scrolled } from './protocol.ts';
import { find, type KnownElement } from './registry.ts';

/** The one select beside a control that a library has drawn in its place. */
function selectBehind({ element, owner }: KnownElement): DomElement {
  const selects = parentOf(element)?.getElementsByTagName('select');
  return selects?.length === 1 && !isShown(selects[0]!, owner.view) ? selects[0]! : element;
}

export function optionsOf(id: number): OptionFacts[] | null {
  const known = find(id);
  if (!known) return null;
  const { owner } = known;
  const element = tagOf(known.element) === 'select' ? known.element : selectBehind(known);
  const selectedIndex = element.selectedIndex;
  return map(element.options || [], (option, i) => {
    const group = parentOf(option);
    const text = optionText(option);
    return {
      text,
      // Modes 5 and 7 do not fall back on the text by themselves.
      value: option.value || (option.getAttributeNode('value')?.specified ? '' : text),
      selected: element.multiple ? !!option.selected : i === selectedIndex,
      disabled: !!option.disabled || (group !== element && !!group?.disabled),
      // IE shows an option whatever its style says.
      hidden: !owner.document.documentMode && styleOf(option, owner.view)?.display === 'none',
    };
  });
}

export function attributesOf({ element, owner }: KnownElement, names: string[]): (string | null)[] {
  return map(names, (name) => writtenAttribute(element, name, readsProperties(owner.document)));
}

/** Where an element's content begins inside its box, and how many pixels of a screenshot make one of the page. */
export function placementOf(known: KnownElement): { inset: Point; scale: number } {
  return { inset: insetOf(known), scale: scaleOf(known.owner) };
}

/** The only way to cookies where the driver's own commands fail, as they do in Edge's IE mode. */
export function cookies({ assignment }: { assignment: string }): string {
  if (assignment) window.document.cookie = assignment;
  const all: unknown = window.document.cookie;
  // A form or an image named "cookie" hides the property.
  return typeof all === 'string' ? all : '';
}

/** Returns where the box is scrolled to. The root stands for the whole document. */
export function scrollBox(
  { element, owner }: KnownElement,
  { top, left }: Operations['scrollBox'][0],
): Operations['scrollBox'][1] {
  const box = element === owner.root ? viewportElement(owner) : element;
  if (top !== undefined) box.scrollTop = top;
  if (left !== undefined) box.scrollLeft = left;
  return { top: box.scrollTop, left: box.scrollLeft };
}

function scrollPosition({ owner }: KnownElement): Point {
  const viewport = viewportElement(owner);
  return { x: owner.view.pageXOffset ?? viewport.scrollLeft, y: owner.view.pageYOffset ?? viewport.scrollTop };
}

function scrollingBoxAround({ element, owner }: KnownElement, isAcross: boolean): DomElement | null {
  const scrolls = (node: DomElement): boolean => {
    if (node === owner.root || node === viewportElement(owner) || !node.clientHeight) return false;
    const style = styleOf(node, owner.view);
    const overflow = (isAcross ? style?.overflowX : style?.overflowY) || '';
    const hasMore = isAcross ? node.scrollWidth! > node.clientWidth + 1 : node.scrollHeight > node.clientHeight + 1;
    return hasMore && (/auto|scroll/.test(overflow) || /^(textarea|select)$/.test(tagOf(node)));
  };
  return closest(element, scrolls);
}

export function scroll(known: KnownElement, direction: ScrollDirection, pixels: number): Scrolled | Refusal {
  const { element, owner } = known;
  const isAcross = direction === 'left' || direction === 'right';
  const box = direction === 'into_view' ? null : scrollingBoxAround(known, isAcross);
  const position = (): Point => (box ? { x: box.scrollLeft, y: box.scrollTop } : scrollPosition(known));
  const before = position();
  const by = direction === 'up' || direction === 'left' ? -pixels : pixels;
  const end = direction === 'top' ? 0 : (box || viewportElement(owner)).scrollHeight;
  const isToEnd = direction === 'top' || direction === 'bottom';
  const x = isToEnd ? 0 : before.x + (isAcross ? by : 0);
  const y = isToEnd ? end : before.y + (isAcross ? 0 : by);
  if (direction === 'into_view') {
    if (!isShown(element, owner.view)) return { refused: 'hidden' };
    scrollIntoView(known, true);
  } else if (box) {
    box.scrollLeft = x;
    box.scrollTop = y;
  } else {
    owner.view.scrollTo(x, y);
  }
  const now = position();
  return { x: now.x, y: now.y, isBox: !!box, hasMoved: now.x !== before.x || now.y !== before.y };
}

/** From mode 9 on a custom attribute is no longer a property, which old handlers expect it to be. */
export function copyAttributes(known: KnownElement, names: string[]): Operations['copyAttributes'][1] {
  if (!isShown(known.element, known.owner.view)) return { refused: 'hidden' };
  const properties = known.element as unknown as Record<string, unknown>;
  const values = attributesOf(known, names);
  for (let i = 0; i < names.length; i++) {
    const held = properties[names[i]!];
    if (values[i] === null) return { missing: names[i]! };
    if (held !== undefined && held !== values[i]) return { conflict: names[i]! };
  }
  const copied: string[] = [];
  for (let i = 0; i < names.length; i++) {
    if (properties[names[i]!] !== undefined) continue;
    properties[names[i]!] = values[i];
    append(copied, names[i]!);
  }
  return { copied };
}
