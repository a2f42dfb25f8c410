// A page may keep a notice, a tip or a closed list in its place, and only make it see-through.
import { Flag } from '../page/protocol.ts';
import { isField, isTextField } from './controls/fields.ts';
import { takesClicks } from './controls/hidden-controls.ts';
import { textOf } from './text.ts';
import { closest, elementsOf, type PageElement } from './tree.ts';

const isLabelled = ({ tag }: PageElement): boolean => /^(a|button|label)$/.test(tag);

/** What can still be clicked may show under the pointer, or lie over its own picture. The words of a control are its name. */
function isGone(layer: PageElement): boolean {
  if (isField(layer)) return isTextField(layer) && layer.details['tabindex'] === '-1';
  if (!textOf(layer, 1) || closest(layer, isLabelled)) return false;
  const acts = (part: PageElement): boolean => takesClicks(part) || isField(part) || isLabelled(part);
  return layer.details.$faded === 'inert' || !elementsOf(layer).some(acts);
}

export function concealIfGone(layer: PageElement): void {
  if (isGone(layer)) for (const part of elementsOf(layer)) part.flags |= Flag.clipped;
}
