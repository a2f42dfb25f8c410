// Finds the text that a person takes for a field's caption. Old pages almost never use a label element.
import { pattern, WORDS } from '../../language/index.ts';
import { isEntryField, isField, isToggle, liesOn } from './fields.ts';
import { holdsFields, roleOf } from './roles.ts';
import { isCell } from '../grids/table-parts.ts';
import { gridOf, rowNumber, tableOf } from '../grids/tables.ts';
import { sharesLine } from '../places.ts';
import { textOf } from '../text.ts';
import { childElements, closest, isText, remembered } from '../tree.ts';
import type { PageElement, PageNode, PageText } from '../tree.ts';
import {
  type Caption,
  type Naming,
  MAX_CLIMB,
  MAX_GAP,
  MAX_REACH,
  captionFrom,
  isUsable,
  isButtonBy,
  beside,
  plainCaption,
} from './caption-text.ts';
import { labelCaption } from './label-captions.ts';
import { captionToTheLeft } from './cell-captions.ts';

const MAX_PARTS = 8;
const MAX_CHOICES = 30;
const MAX_ICON = 30;
const UNIT = pattern('u')`^${WORDS.unit}\P{L}*$`;
/** A line above a box that a script can reach may be a message. A sentence there, or one that is called so, is. */
export function unlessMessage(caption: Caption | null): Caption | null {
  const node = caption?.nodes.find(({ text }) => text.trim());
  if (!caption || !node || /[:：]\s*\*?\s*$/.test(caption.nodes.map(({ text }) => text).join(''))) return caption;
  const holder = closest(node.parent, ({ details, tag }) => !!(details['id'] ?? details['role']) || tag === 'label');
  if (!holder || holder.tag === 'label' || plainCaption(holder)?.text !== caption.text) return caption;
  const { id, role, class: classes, $red } = holder.details;
  const isMessage =
    /msg|message|status|alert|err|warn|result/i.test(`${id} ${role} ${classes}`) ||
    /[.!。！]$/.test(caption.text) ||
    !!$red;
  return isMessage ? null : { ...caption, nodes: [], isWeak: true };
}

/** A number box may have a button with no words, such as a minus, on its left. */
function isButtonOf(field: PageElement, box: PageElement): boolean {
  return Math.abs(field.bounds.x - box.bounds.x - box.bounds.width) < MAX_GAP && isButtonBy(field, box);
}

/** Boxes that float to the right are shown in the reverse of their order, also where the writing runs from the left. */
function runsBackwards(box: PageElement): boolean {
  const isShown = (node: PageNode): node is PageElement => !isText(node) && node.bounds.width > 0;
  const { parent, index } = box;
  const near = (from: number, to: number): PageNode[] => parent?.children.slice(Math.max(0, from), to) ?? [];
  const [earlier, later] = [near(index - 2, index).findLast(isShown), near(index + 1, index + 3).find(isShown)];
  const isLeftOf = (left: PageElement, right: PageElement): boolean =>
    left.bounds.x + left.bounds.width <= right.bounds.x + 2 && sharesLine(left, right);
  if (!later || !isLeftOf(later, box) || (earlier && !isLeftOf(box, earlier))) return false;
  return !!textOf(later, 1) && !/[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(textOf(parent!, MAX_REACH));
}

const stepToTheLeft = (box: PageElement, naming: Naming): number =>
  naming === 'present' && runsBackwards(box) ? 1 : -1;

/** The cell above, or the line or block before. */
export function captionAbove(field: PageElement, naming: Naming = 'former'): Caption | null {
  let at = field;
  for (let climbed = 0; at.parent && climbed < MAX_CLIMB; climbed++, at = at.parent) {
    const table = isCell(at) && tableOf(at);
    if (table) {
      const grid = gridOf(table);
      const row = rowNumber(table, at.parent);
      const above = grid[row - 1]?.[grid[row]?.indexOf(at) ?? -1];
      const caption = above?.parent && !holdsFields(above.parent) ? plainCaption(above) : null;
      return caption && isUsable(caption) ? caption : null;
    }
    const step = stepToTheLeft(at, naming);
    for (let index = at.index + step, before; (before = at.parent.children[index]); index += step) {
      if (!isText(before) && (liesOn(before, field) || (naming === 'present' && isButtonOf(field, before)))) continue;
      const caption = plainCaption(before);
      if (!caption || (!isText(before) && /^h\d$/.test(before.tag))) return null;
      if (caption.text) return isUsable(caption) ? caption : null;
    }
  }
  return null;
}

/** A run of choices that begins with text and ends with a button has each text before its button. */
function followsItsText(toggle: PageElement, naming: Naming): boolean {
  const endOf = (step: 1 | -1): PageElement => {
    let end = toggle;
    for (
      let next, count = 0;
      count < MAX_CHOICES && (next = beside(end, step, naming).until) && isToggle(next);
      count++
    )
      end = next;
    return end;
  };
  const [first, last] = [endOf(-1), endOf(1)];
  const hasText = (end: PageElement, step: 1 | -1): boolean => isUsable(captionFrom(beside(end, step, naming).nodes));
  return first !== last && !hasText(last, 1) && hasText(first, -1) && hasText(toggle, -1);
}

const positionedTextsOf = remembered((holder: PageElement) =>
  childElements(holder).filter((child) => child.details.$z !== undefined && plainCaption(child)?.text),
);

/** Where everything is placed by coordinates, the order of the source says nothing. Undefined on any other page. */
export function captionByPlace(field: PageElement): Caption | null | undefined {
  const texts = field.parent && field.details.$z !== undefined ? positionedTextsOf(field.parent) : [];
  if (texts.length === 0) return undefined;
  const { x, y, width, height } = field.bounds;
  // A speck that takes the keys of a code editor stands in the editor's text.
  if (field.tag === 'textarea' && field.details.$faded && width < MAX_GAP) return null;
  const distanceTo = ({ bounds }: PageElement): number => {
    const isLevel = Math.abs(bounds.y + bounds.height / 2 - y - Math.min(height, MAX_GAP) / 2) <= MAX_GAP / 2;
    if (isLevel && isToggle(field) && bounds.x > x && bounds.x - x - width < MAX_GAP) return 0;
    if (isLevel && bounds.x < x) return Math.max(1, x - bounds.x - bounds.width);
    const isAbove = Math.abs(bounds.x - x) < MAX_GAP && bounds.y < y && y - bounds.y - bounds.height < MAX_GAP;
    return isAbove ? MAX_REACH : Infinity;
  };
  const nearest = texts.reduce((best, text) => (distanceTo(text) < distanceTo(best) ? text : best));
  return distanceTo(nearest) <= MAX_REACH ? plainCaption(nearest) : null;
}

/** Text on the field's own line: after a check box, and before anything else. */
export function captionInLine(field: PageElement, naming: Naming): (Caption & { followsField: boolean }) | null {
  if (isToggle(field) && followsItsText(field, naming)) {
    const caption = captionFrom(beside(field, -1, naming).nodes);
    return {
      ...caption,
      text: caption.text.replace(/^.*[:：]\s*/, ''),
      nodes: /[:：]/.test(caption.text) ? [] : caption.nodes,
      followsField: false,
    };
  }
  if (isToggle(field)) {
    const after = beside(field, 1, naming);
    const caption = captionFrom(after.nodes);
    const captionsNext = after.until && isField(after.until) && /[:：]\s*$/.test(after.nodes.at(-1)?.text ?? '');
    const isRemark = /^[(（].*[)）]$/.test(caption.text) && !!captionToTheLeft(field);
    if (isUsable(caption) && !captionsNext && !isRemark) return { ...caption, followsField: false };
  }
  const { nodes, until } = beside(field, -1, naming);
  const caption = captionFrom(nodes);
  const isTaken = until && isToggle(until) && !/[:：]\s*$/.test(nodes.at(-1)?.text ?? '');
  return isUsable(caption) && !isTaken ? { ...caption, followsField: !!until && isField(until) } : null;
}

export function followsField(field: PageElement): boolean {
  const { until } = beside(field, -1);
  return !!until && isEntryField(until);
}

/** A block that stands to the left on the field's own line, or a label that names nothing. */
export function captionBeside(field: PageElement, naming: Naming = 'former'): Caption | null {
  const caption = captionAbove(field, naming);
  const holder = caption?.nodes[0]?.parent;
  if (!caption || !holder) return null;
  const [own, other] = [field.bounds, holder.bounds];
  const isLeft = other.x + other.width <= own.x + 2 && other.y < own.y + own.height && own.y < other.y + other.height;
  return isLeft || closest(holder, ({ tag }) => tag === 'label') ? caption : null;
}

function between(field: PageElement, step: 1 | -1, naming: Naming): PageElement | null {
  let { nodes, until } = beside(field, step);
  // Each box of a range may have a calendar's icon.
  if (until && roleOf(until) && !isField(until) && until.bounds.width <= MAX_ICON && !textOf(until, 1)) {
    const past = beside(until, step);
    [nodes, until] = [[...nodes, ...past.nodes], past.until];
  }
  const { text } = captionFrom(nodes);
  // With nothing between them, a box that has a prompt of its own begins something else.
  const prompt = (step > 0 ? until : field)?.details['placeholder'] ?? '';
  if (naming === 'present' && !text && /\p{L}{3}/u.test(prompt) && !/^(\p{L})\1+$/u.test(prompt)) return null;
  return until && isEntryField(until) && (UNIT.test(text) || !/[\p{L}\p{N}]/u.test(text)) ? until : null;
}

/** One value may be split over boxes. Each is named by the caption of them all, and by its unit or its place. */
export function partCaption(field: PageElement, naming: Naming): Caption | null {
  const run = isEntryField(field) ? [field] : [];
  for (let other; run[0] && run.length < MAX_PARTS && (other = between(run[0], -1, naming));) run.unshift(other);
  for (let last, other; (last = run.at(-1)) && run.length < MAX_PARTS && (other = between(last, 1, naming));)
    run.push(other);
  const [first] = run;
  const whole =
    first && run.length > 1 && (labelCaption(first, naming) ?? captionInLine(first, naming) ?? captionToTheLeft(first));
  if (!whole || UNIT.test(whole.text)) return null;
  const unit = captionFrom(beside(field, 1).nodes);
  const [word] = UNIT.exec(unit.text) ?? [];
  const text = `${whole.text} ${word?.replace(/\P{L}+$/u, '') ?? `${run.indexOf(field) + 1}/${run.length}`}`;
  return {
    text,
    required: whole.required,
    nodes: [...whole.nodes, ...(word === unit.text && /\p{L}$/u.test(word) ? unit.nodes : [])],
  };
}

/** A star on either side of the box. A word stays on view, since it may be a validator's message. Null for no mark. */
export function requiredMark(field: PageElement): PageText[] | null {
  const mark = ([1, -1] as const)
    .map((step) => captionFrom(beside(field, step).nodes))
    .find(({ required, text }) => required && !text);
  return mark ? mark.nodes.filter(({ text }) => !/\p{L}/u.test(text)) : null;
}
