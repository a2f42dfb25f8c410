// The words that may be a caption, and the text on either side of a control.
import { pattern, WORDS } from '../../language/index.ts';
import { isField } from './fields.ts';
import { holdsControls, holdsFields, roleOf } from './roles.ts';
import { middleX, sharesLine } from '../places.ts';
import { breaksLine, collapse, textNodesOf, textOf, unpad } from '../text.ts';
import { isText } from '../tree.ts';
import type { PageElement, PageNode, PageText } from '../tree.ts';
import { isSkin } from './widgets.ts';

export interface Caption {
  text: string;
  required: boolean;
  /** The text that the name stands for, which need not be shown again. */
  nodes: PageText[];
  /** It may as well be a message. */
  isWeak?: boolean;
}

/** `former`: the rules of earlier releases, whose saved flows hold the names that they gave. */
export type Naming = 'present' | 'former';

export const MAX_CAPTION = 50;
export const MAX_CLIMB = 8;
export const MAX_GAP = 24;
const MAX_BUTTON = 48;
export const MAX_REACH = 200;
const REQUIRED = pattern('gi')`[*＊※]|[(（【[]?${WORDS.required}[)）】\]]?(?=[\s:：]*$)`;

export function captionFrom(nodes: PageText[]): Caption {
  const raw = collapse(nodes.map(({ text }) => text).join(''));
  const unmarked = raw.replace(REQUIRED, ' ');
  const text = unpad(collapse(unmarked).replace(/^[:：\s]+|[:：\s]+$/g, ''));
  return { text, required: unmarked !== raw, nodes };
}

export function isUsable({ text }: Caption): boolean {
  return /[\p{L}\p{N}]/u.test(text) && text.length <= MAX_CAPTION;
}

/** A small box with no words and no field, on the field's line. */
export function isButtonBy(field: PageElement, box: PageElement): boolean {
  return (
    sharesLine(field, box) && box.bounds.width <= MAX_BUTTON && !textOf(box, 1) && !holdsFields(box) && !isField(box)
  );
}

/** A field's own arrow may come before it in the markup. */
function isAtEndOf(field: PageElement, box: PageElement): boolean {
  return box.bounds.x > middleX(field) && isButtonBy(field, box);
}

/** The text beside an element on its own line, as far as the next control. A skin ended it in earlier releases. */
export function beside(
  element: PageElement,
  step: 1 | -1,
  naming: Naming = 'former',
): { nodes: PageText[]; until: PageElement | null } {
  const nodes: PageText[] = [];
  const take = (node: PageNode): PageElement | null => {
    if (isText(node)) return (nodes.push(...textNodesOf(node)), null);
    if (naming === 'present' && (isSkin(node) || (step < 0 && isAtEndOf(element, node)))) return null;
    if (breaksLine(node) || roleOf(node) || (node.tag === 'label' && node.details['for'])) return node;
    for (const child of step > 0 ? node.children : node.children.toReversed()) {
      const until = take(child);
      if (until) return until;
    }
    return null;
  };
  let until: PageElement | null = null;
  for (let at = element; at.parent && !until; at = at.parent) {
    for (let index = at.index + step, next; !until && (next = at.parent.children[index]); index += step)
      until = take(next);
    if (breaksLine(at.parent)) break;
  }
  return { nodes: step > 0 ? nodes : nodes.reverse(), until };
}

export function plainCaption(node: PageNode): Caption | null {
  if (!isText(node) && (roleOf(node) || holdsControls(node))) return null;
  return textOf(node, MAX_CAPTION).length > MAX_CAPTION + 8 ? null : captionFrom(textNodesOf(node));
}
