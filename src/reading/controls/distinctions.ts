// What tells a control from others of the same name: the key of its row, its group, or the field that it belongs to.
import { captionBeside } from './captions.ts';
import { captionToTheLeft, firstOfSet } from './cell-captions.ts';
import { type Naming } from './caption-text.ts';
import { isEntryField, isToggle } from './fields.ts';
import { formerNameOf, nameOf } from './names.ts';
import { isOnlyPagerWords } from '../grids/pager-words.ts';
import { holdsValue, roleOf } from './roles.ts';
import { partOfKey, rowKeyOf } from '../grids/row-keys.ts';
import { isDataRow, isInDataRow } from '../grids/tables.ts';
import { isCell, isRow } from '../grids/table-parts.ts';
import { isLineNumber, textOf } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  isText,
  type PageDocument,
  type PageElement,
  type PageNode,
  remembered,
} from '../tree.ts';

const PICKER_GAP = 12;
const MAX_LIKES = 25;

function identityOf(control: PageElement): string {
  const { text, guessed } = nameOf(control);
  return `${roleOf(control)} ${guessed ? text.replace(/\d+/g, '') : text}`;
}

/** Deferred rows are not counted: they repeat the leading ones, and most captures lack them. */
const controlsIn = remembered((document: PageDocument) => {
  const elements = elementsOf(document.root);
  const controls = elements.filter((element) => !has(element, 'deferred') && roleOf(element));
  const namesakes = new Map<string, PageElement[]>();
  for (const control of controls) {
    const identity = identityOf(control);
    if (!namesakes.get(identity)?.push(control)) namesakes.set(identity, [control]);
  }
  return { namesakes, fields: elements.filter((element) => isEntryField(element) && roleOf(element)) };
});

/** All that it shows is a button whose words every row has. */
function isButton(part: PageNode | undefined): boolean {
  const button =
    part && !isText(part) && elementsOf(part).find((one) => roleOf(one) && textOf(one, 60) === textOf(part, 60));
  return !!button && (controlsIn(button.document).namesakes.get(identityOf(button))?.length ?? 0) > 1;
}

const keyTextOf = remembered((control: PageElement): string => {
  const own = nameOf(control).text;
  const key = rowKeyOf(control);
  const data = key.filter((part) => !isButton(partOfKey(control, part)));
  const texts = (data.length > 0 ? data : key)
    .map(({ text }) => text)
    .filter((text) => /[\p{L}\p{N}]/u.test(text) && (!own || !text.includes(own)));
  return texts.find((text) => !isLineNumber(text)) ?? texts[0] ?? '';
});

/** A pager or a bar of links may stand both above and below. The words beside its links then tell none from another. */
const isRepeatedBar = remembered((first: PageElement): boolean => {
  const namesakes = controlsIn(first.document).namesakes.get(identityOf(first)) ?? [];
  const texts = namesakes.flatMap((control) => (!isInDataRow(control) && keyTextOf(control)) || []);
  return texts.length > 1 && new Set(texts).size === 1;
});

/** The text that identifies the row of a control which has a namesake; empty for any other. */
export function rowTextOf(control: PageElement): string {
  if (/^(|tab|treeitem|option|menuitem)$/.test(roleOf(control) ?? '')) return '';
  const [first, second] = controlsIn(control.document).namesakes.get(identityOf(control)) ?? [];
  if (!first || !(second || has(control, 'deferred'))) return '';
  const text = keyTextOf(control);
  if (isInDataRow(control) || has(control, 'deferred')) return text;
  const isPageNumber = /^\d+$/.test(nameOf(control).text) && isOnlyPagerWords(text);
  return isPageNumber || isRepeatedBar(first) ? '' : text;
}

/** The caption of a whole set of check boxes or radio buttons. */
export function groupOf(control: PageElement, naming: Naming = 'present'): string {
  const row = closest(control, isRow);
  if (!(isToggle(control) || /^(checkbox|radio)$/.test(roleOf(control) ?? '')) || (row && isDataRow(row))) return '';
  const first = elementsOf(control.parent).find(holdsValue) ?? control;
  const caption =
    (captionToTheLeft(naming === 'present' ? firstOfSet(control) : control) ?? captionBeside(first))?.text ?? '';
  return caption === (naming === 'present' ? nameOf(control).text : formerNameOf(control)) ? '' : caption;
}

/** A calendar, a magnifier or an arrow has no words of its own, and touches the box that it fills. */
export function fieldServedBy(control: PageElement): string {
  const { text, guessed } = nameOf(control);
  if (holdsValue(control) || (/[\p{L}\p{N}]/u.test(text) && !guessed)) return '';
  const { x, y, height } = control.bounds;
  const field = controlsIn(control.document).fields.find(
    ({ bounds }) =>
      x > bounds.x &&
      x <= bounds.x + bounds.width + PICKER_GAP &&
      y < bounds.y + bounds.height &&
      bounds.y < y + height,
  );
  if (field) return nameOf(field).text;
  // A picker may have no box, and write what was picked into a span.
  const row = closest(control, isRow);
  const isAlone = row && !isDataRow(row) && elementsOf(closest(control, isCell)).filter(roleOf).length === 1;
  return (isAlone && control.tag === 'button' && captionToTheLeft(control)?.text) || '';
}

/** Its place in a row of like controls that have no words, such as the stars of a rating. */
function placeAmongLikes(control: PageElement): string {
  const isWordless = (one: PageElement): boolean => !nameOf(one).text || nameOf(one).guessed;
  const isLike = (one: PageElement): boolean =>
    one.tag === control.tag &&
    one.bounds.y === control.bounds.y &&
    !!roleOf(one) &&
    !holdsValue(one) &&
    isWordless(one);
  const { parent } = control;
  if (!parent || parent.children.length > MAX_LIKES || !isLike(control)) return '';
  const likes = childElements(parent).filter(isLike);
  const isNeeded = likes.length > 2 && new Set(likes.map(identityOf)).size < likes.length;
  return isNeeded ? `${likes.indexOf(control) + 1} of ${likes.length}` : '';
}

export function distinctionOf(control: PageElement): string {
  const field = fieldServedBy(control);
  if (field) return `for ${field}`;
  const row = rowTextOf(control);
  return [placeAmongLikes(control), row && `row ${row}`].filter(Boolean).join(', ');
}
