// A control's state and value as data.
import { nameOf } from './names.ts';
import { stateWords } from '../render.ts';
import { isField, isToggle, showsPrompt } from './fields.ts';
import { roleOf } from './roles.ts';
import { shownStateOf } from './toggle-states.ts';
import { has, type PageElement } from '../tree.ts';

/** In the words of a snapshot. */
export function statesOf(element: PageElement): string[] {
  const isEntry = isField(element) && !isToggle(element) && element.tag !== 'select';
  const states = [
    roleOf(element) && nameOf(element).required && 'required',
    ...stateWords(element).filter((word) => word !== 'invalid'),
    isToggle(element) && shownStateOf(element),
    has(element, 'multiple') && 'multiple',
    isEntry && has(element, 'filled') && !showsPrompt(element) && 'filled',
  ];
  return [...new Set(states.flatMap((state) => state || []))];
}

/** What a field shows. Undefined for a password, and for anything that is not a field. */
export function shownValueOf(element: PageElement): string | undefined {
  if (!isField(element) || isToggle(element)) return undefined;
  if (showsPrompt(element)) return '';
  return element.tag === 'select' ? (element.details.$selected ?? '') : element.details.$value;
}
