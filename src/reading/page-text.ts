import { isButtonInput } from './controls/fields.ts';
import { nameOf } from './controls/names.ts';
import { roleOf } from './controls/roles.ts';
import { breaksLine, flowText } from './text.ts';
import { type PageDocument, type PageElement, remembered, shownRoots } from './tree.ts';

/** Stands between two text nodes of one line. To a pattern it is white space. */
export const JOINT = '\f';

/** All that a window shows, buttons and frames included, with a line for each block. */
export const pageTextOf = remembered((top: PageDocument): string => {
  const gapAround = (element: PageElement): string => (breaksLine(element) ? '\n' : '');
  const standIn = (element: PageElement): string | null =>
    isButtonInput(element) && roleOf(element) ? `${nameOf(element).text} ${JOINT}` : null;
  const texts = shownRoots(top).map((root) => flowText(root, { gapAround, standIn, afterText: JOINT }));
  return texts.join('').replace(/\s{2,}/g, (gap) => (gap.includes('\n') ? '\n' : gap.includes(' ') ? ' \f' : JOINT));
});
