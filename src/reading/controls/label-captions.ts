// The caption that a label gives a field: by naming it, by holding it, or by standing before it.
import { groupBy } from '../../common/groups.ts';
import { WORDS } from '../../language/index.ts';
import { isToggle } from './fields.ts';
import { controlBehind, openerIn, selectBehind } from './hidden-controls.ts';
import { labelsForId, scoped } from './labels.ts';
import { holdsValue, roleOf } from './roles.ts';
import { textNodesOf, textOf } from '../text.ts';
import { childElements, closest, elementsOf, holds, isSeen, isText, remembered } from '../tree.ts';
import type { PageDocument, PageElement, PageNode, PageText } from '../tree.ts';
import { showsPositions } from './switches.ts';
import {
  type Caption,
  type Naming,
  MAX_CAPTION,
  MAX_CLIMB,
  MAX_GAP,
  MAX_REACH,
  captionFrom,
  isUsable,
  plainCaption,
} from './caption-text.ts';

function labelsFor(field: PageElement): PageElement[] {
  const opener = openerIn(field);
  const { id } = (controlBehind(field) ?? opener ?? field).details;
  const labels = labelsForId(field, id);
  return opener ? labels.filter((label) => !holds(field, label)) : labels;
}

export function labelFor(field: PageElement): PageElement | undefined {
  return labelsFor(field)[0];
}

/** A library may leave the label with the select that it has hidden. */
function labelOfSelect(field: PageElement): PageElement | undefined {
  const select = field.tag !== 'select' && !isToggle(field) && selectBehind(field);
  return select ? labelFor(select) : undefined;
}

/** Of several, a check box's own is the one after it. One before it heads its group. */
function ownLabelOf(field: PageElement): PageElement | undefined {
  const labels = labelsFor(field).filter((label) => textOf(label, 1));
  return (
    (isToggle(field) && labels.find(({ bounds }) => bounds.x > field.bounds.x)) || (labels[0] ?? labelOfSelect(field))
  );
}

/** A label around its box may go on with a hint or a message, in an element of its own. */
function wordsOfLabel(label: PageElement, field: PageElement): PageText[] {
  const at = isToggle(field) ? -1 : label.children.findIndex((child) => holds(child, field));
  const before = label.children.slice(0, Math.max(0, at)).flatMap(textNodesOf);
  if (!isUsable(captionFrom(before))) return textNodesOf(label);
  const isRemark = (node: PageNode): boolean => !isText(node) && /\p{L}/u.test(textOf(node, MAX_CAPTION));
  return [...before, ...label.children.slice(at).flatMap((node) => (isRemark(node) ? [] : textNodesOf(node)))];
}

export function labelCaption(field: PageElement, naming: Naming): Caption | null {
  const isFormer = naming === 'former';
  // A drawn list may be a label itself, whose words are then its choice.
  const inner = roleOf(field) === 'select' ? field.parent : field;
  const label = (isFormer ? labelFor : ownLabelOf)(field) ?? closest(inner, ({ tag }) => tag === 'label');
  if (label === field && inner !== field) return null;
  // The label of a check box may be the track of a switch.
  if (label && !isFormer && (label === field || isToggle(field)) && showsPositions(label)) return null;
  const caption = label && captionFrom(isFormer ? textNodesOf(label) : wordsOfLabel(label, field));
  if (!label || !caption?.text) return null;
  // A label with a link in it is shown as well, for the link's sake.
  return elementsOf(label).some((part) => part !== field && roleOf(part)) ? { ...caption, nodes: [] } : caption;
}

const byId = remembered(({ root }: PageDocument) =>
  groupBy(elementsOf(root), (part) => scoped(part, part.details['id'])),
);

/** A library may write an id that no field on view has. */
function namesAnother(label: PageElement): boolean {
  const { for: id, $hiddenControl } = label.details;
  return (
    !!id &&
    (!!$hiddenControl ||
      !!byId(label.document)
        .get(scoped(label, id))
        ?.some((one) => !!one.details['id'] && isSeen(one)))
  );
}

/** What `aria-labelledby` names. */
export function referredCaption(field: PageElement): Caption | null {
  const ids = field.details['aria-labelledby']?.match(/\S+/g) ?? [];
  const labels = ids.flatMap((id) => byId(field.document).get(scoped(field, id))?.[0] ?? []);
  // A list may also refer to its own choice, and a switch to the word for its position. Those change with it.
  const isChoice = (label: PageElement): boolean => roleOf(field) === 'select' && holds(field, label);
  const isName = (caption: Caption): boolean =>
    isUsable(caption) && !(field.details['role'] === 'switch' && WORDS.position.test(caption.text));
  const captions = labels.flatMap((label) => (!isChoice(label) && plainCaption(label)) || []).filter(isName);
  const [only, other] = captions;
  return only && other ? { ...only, text: captions.map(({ text }) => text).join(' '), nodes: [] } : (only ?? null);
}

/** A label that follows its field in the markup, and is placed over the field's top left corner. */
export function captionLaidOver(field: PageElement): Caption | null {
  const { x, y, height } = field.bounds;
  const isOver = ({ tag, details, bounds }: PageElement): boolean =>
    tag === 'label' &&
    details.$z !== undefined &&
    Math.abs(bounds.x - x) < MAX_GAP &&
    bounds.y < y + height &&
    y - bounds.y - bounds.height < MAX_GAP / 2;
  const holders = [field.parent, field.parent?.parent].flatMap((holder) => holder ?? []);
  const label = holders.flatMap(childElements).find((one) => isOver(one) && !namesAnother(one));
  const caption = label && plainCaption(label);
  return caption && isUsable(caption) ? caption : null;
}

/** The label before the widget that a box is part of. Between them may be the widget's tags, and a caption of its own making. */
export function labelBeforeWidget(box: PageElement): Caption | null {
  for (let at = box, climbed = 0; at.parent && climbed < MAX_CLIMB * 2; at = at.parent, climbed++) {
    const earlier = at.parent.children.slice(0, at.index).findLast((node) => textOf(node, 1));
    const label = earlier && !isText(earlier) && elementsOf(earlier).find(({ tag }) => tag === 'label');
    const isOwn = label && !namesAnother(label) && textOf(label) === textOf(earlier);
    if (elementsOf(at.parent).some((other) => !holds(box, other) && holdsValue(other) && isSeen(other))) return null;
    const caption = isOwn ? plainCaption(label) : null;
    if (caption) return isUsable(caption) ? caption : null;
    if (at.parent.bounds.height > MAX_REACH / 2) break;
  }
  return null;
}
