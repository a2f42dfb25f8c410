// What a drawn list of several choices holds.
import { classWordsOf, hasAny } from './classes.ts';
import { inputType } from './fields.ts';
import { choiceBehind } from './hidden-controls.ts';
import { type Entry, shownBy } from './list-entries.ts';
import { roleOf } from './roles.ts';
import { shownStateOf } from './toggle-states.ts';
import { textOf } from '../text.ts';
import { closest, elementsOf, has, type PageElement } from '../tree.ts';

/** It may show only how many there are. The select behind it holds each. */
export function isHeldBehind(control: PageElement | null, { text }: Entry): boolean {
  const held = control && choiceBehind(control);
  return !!held && `, ${held}, `.includes(`, ${text}, `);
}

/** The control shows or holds the entry, and its list marks it. A mark alone may only await an OK button. */
export function isChosenAmongSeveral(control: PageElement, entry: Entry): boolean {
  const typed = elementsOf(control).flatMap((part) => (has(part, 'readOnly') ? [] : part.details.$value));
  const shown = [choiceBehind(control) ?? '', ...shownBy(control).filter((text) => !typed.includes(text))];
  const chosen = new Set(
    shown.flatMap((text) => text.split(/\s*[,，;；]\s*/)).filter((text) => /[\p{L}\p{N}]/u.test(text)),
  );
  if (!chosen.has(entry.text)) return false;
  const parts = elementsOf(
    closest(entry.element, ({ parent }) => !parent || textOf(parent, entry.text.length + 1) !== entry.text),
  );
  const isTick = (part: PageElement): boolean =>
    (inputType(part) ?? roleOf(part)) === 'checkbox' && shownStateOf(part) === 'checked';
  // In a list of one choice, a mark may only show where the pointer is.
  const isMark = (part: PageElement): boolean =>
    chosen.size > 1 && (part.details['aria-selected'] === 'true' || hasAny(classWordsOf(part), 'selected', 'checked'));
  return parts.some((part) => isTick(part) || isMark(part));
}
