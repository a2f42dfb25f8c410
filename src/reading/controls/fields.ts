// The kinds of form field.
import { classWordsOf, hasAny } from './classes.ts';
import { has, type PageElement } from '../tree.ts';

const BUTTON_INPUTS = new Set(['submit', 'button', 'reset', 'image']);
const TEXT_INPUTS = new Set(['text', 'password', 'email', 'search', 'tel', 'url', 'number']);
const OTHER_INPUTS = new Set([
  'checkbox',
  'radio',
  'file',
  'date',
  'time',
  'datetime-local',
  'month',
  'week',
  'range',
  'color',
]);

/** An unknown type is a text box, as it is to the browser. */
export function inputType({ tag, details }: PageElement): string | null {
  if (tag !== 'input') return null;
  const type = details['type']?.toLowerCase() ?? 'text';
  return BUTTON_INPUTS.has(type) || TEXT_INPUTS.has(type) || OTHER_INPUTS.has(type) ? type : 'text';
}

export function isButtonInput(element: PageElement): boolean {
  return BUTTON_INPUTS.has(inputType(element) ?? '');
}

/** A box with no name that lies under the next one, to show how what is typed there may go on. */
function isShadowBox({ parent, index, bounds, details }: PageElement): boolean {
  const next = parent?.children.slice(index + 1).find((node): node is PageElement => 'tag' in node);
  if (next?.tag !== 'input' || has(next, 'readOnly') || details.$z === undefined || details['name'] || details['id'])
    return false;
  return !has(next, 'invisible') && (['x', 'y', 'width'] as const).every((side) => next.bounds[side] === bounds[side]);
}

/** Dojo draws an arrow as a character in a read-only box. */
export function isOrnament(element: PageElement): boolean {
  return has(element, 'readOnly') && (/presentation/.test(element.details['role'] ?? '') || isShadowBox(element));
}

/** An element that holds a value. */
export function isField(element: PageElement): boolean {
  if (isOrnament(element)) return false;
  if (has(element, 'editable')) return true;
  return element.tag === 'select' || element.tag === 'textarea' || (element.tag === 'input' && !isButtonInput(element));
}

export function isTextField(element: PageElement): boolean {
  if (isOrnament(element)) return false;
  return element.tag === 'textarea' || has(element, 'editable') || TEXT_INPUTS.has(inputType(element) ?? '');
}

export function isToggle(element: PageElement): boolean {
  return /^(checkbox|radio)$/.test(inputType(element) ?? '');
}

/** A field that takes more than a tick. */
export function isEntryField(element: PageElement): boolean {
  return isField(element) && !isToggle(element);
}

/** A drawn list lays its arrow, its choice or the tags of several choices over a text box. */
export function liesOn({ bounds: part }: PageElement, box: PageElement): boolean {
  const { x, y, width, height } = box.bounds;
  const isAcross = part.width > 0 && part.x >= x && part.x + part.width <= x + width;
  return isTextField(box) && isAcross && part.y >= y - 2 && part.y + part.height <= y + height + 2;
}

/** An old page writes its prompt into the box as a value. Any two signs of that will do, since a value may have one. */
export function showsPrompt(field: PageElement): boolean {
  const { $value, placeholder, title } = field.details;
  if (!$value || !isTextField(field)) return false;
  const signs = [
    has(field, 'grey') && !has(field, 'disabled') && !has(field, 'readOnly'),
    hasAny(classWordsOf(field), 'empty', 'placeholder', 'prompt', 'watermark', 'watermarked', 'hint'),
    $value === placeholder || $value === title || /\p{L}(\.{3}|…)$/u.test($value),
  ];
  return signs.filter(Boolean).length > 1;
}
