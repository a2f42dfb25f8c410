// Finds the text that a person takes for a field's caption. Old pages almost never use a label element.
import { pattern, WORDS } from '../../language/index.ts';
import { isEntryField, isField, isToggle } from './fields.ts';
import { holdsControls, holdsFields, roleOf } from './roles.ts';
import { isCell } from '../grids/table-parts.ts';
import { cellsOf, gridOf, rowNumber, tableOf } from '../grids/tables.ts';
import { breaksLine, collapse, textNodesOf, textOf, unpad } from '../text.ts';
import { childElements, closest, elementsOf, isText, remembered } from '../tree.ts';
import type { PageDocument, PageElement, PageNode, PageText } from '../tree.ts';

export interface Caption {
  text: string;
  required: boolean;
  /** The text that the name stands for, which need not be shown again. */
  nodes: PageText[];
}

const MAX_CAPTION = 50;
const MAX_CLIMB = 8;
const MAX_PARTS = 8;
const MAX_CHOICES = 30;
const MAX_GAP = 24;
const MAX_ICON = 30;
const MAX_REACH = 200;
const UNIT = pattern('u')`^${WORDS.unit}\P{L}*$`;
const REQUIRED = pattern('gi')`[*＊※]|[(（【[]?${WORDS.required}[)）】\]]?(?=[\s:：]*$)`;

function captionFrom(nodes: PageText[]): Caption {
  const raw = collapse(nodes.map(({ text }) => text).join(''));
  const unmarked = raw.replace(REQUIRED, ' ');
  const text = unpad(collapse(unmarked).replace(/^[:：\s]+|[:：\s]+$/g, ''));
  return { text, required: unmarked !== raw, nodes };
}

function isUsable({ text }: Caption): boolean {
  return /[\p{L}\p{N}]/u.test(text) && text.length <= MAX_CAPTION;
}

/** The text beside an element on its own line, as far as the next control. */
function beside(element: PageElement, step: 1 | -1): { nodes: PageText[]; until: PageElement | null } {
  const nodes: PageText[] = [];
  const take = (node: PageNode): PageElement | null => {
    if (isText(node)) return (nodes.push(...textNodesOf(node)), null);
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

const labelsOf = remembered((document: PageDocument) => {
  const labels = elementsOf(document.root).filter(({ tag, details }) => tag === 'label' && details['for']);
  return new Map(labels.reverse().map((label) => [label.details['for'], label]));
});

export function labelFor({ document, details }: PageElement): PageElement | undefined {
  return details['id'] ? labelsOf(document).get(details['id']) : undefined;
}

export function labelCaption(field: PageElement): Caption | null {
  const label = labelFor(field) ?? closest(field, ({ tag }) => tag === 'label');
  const caption = label && captionFrom(textNodesOf(label));
  if (!label || !caption?.text) return null;
  // A label with a link in it is shown as well, for the link's sake.
  return elementsOf(label).some((part) => part !== field && roleOf(part)) ? { ...caption, nodes: [] } : caption;
}

function plainCaption(node: PageNode): Caption | null {
  if (!isText(node) && (roleOf(node) || holdsControls(node))) return null;
  return textOf(node, MAX_CAPTION).length > MAX_CAPTION + 8 ? null : captionFrom(textNodesOf(node));
}

/** A caption may be a link, or have a help icon. Its text stays on view with them. */
function linkedCaption(cell: PageElement): Caption | null {
  const controls = elementsOf(cell).filter(roleOf);
  const caption =
    controls.length === 1 &&
    /^(a|img)$/.test(controls[0]?.tag ?? '') &&
    textOf(cell, MAX_CAPTION).length <= MAX_CAPTION &&
    captionFrom(textNodesOf(cell));
  return caption && isUsable(caption) ? { ...caption, nodes: controls[0]?.tag === 'img' ? caption.nodes : [] } : null;
}

/** The cells of its row, with those that reach down into it from above. */
function cellsBeside(cell: PageElement): PageElement[] {
  const table = tableOf(cell);
  const slots = table && cell.parent ? gridOf(table)[rowNumber(table, cell.parent)] : undefined;
  return slots?.includes(cell) ? [...new Set(slots)].flatMap((slot) => slot ?? []) : cellsOf(cell.parent ?? cell);
}

/** The nearest cell to the left that says anything. A star may have a cell to itself. */
export function captionToTheLeft(field: PageElement): Caption | null {
  let cell = closest(field, isCell);
  for (let climbed = 0; cell?.parent && climbed < 2; climbed++, cell = closest(tableOf(cell), isCell)) {
    const cells = cellsBeside(cell);
    let nodes: PageText[] = [];
    for (const neighbour of cells.slice(0, cells.indexOf(cell)).reverse()) {
      const own = plainCaption(neighbour);
      if (!own) return linkedCaption(neighbour);
      const caption = captionFrom((nodes = [...own.nodes, ...nodes]));
      if (own.text) return isUsable(caption) ? caption : null;
    }
    // Only a table that holds nothing but this field passes its own neighbour's caption on.
    const table = tableOf(cell);
    if (!table || elementsOf(table).find(isField) !== field || gridOf(table).length > 1) return null;
  }
  return null;
}

/** The cell above, or the line or block before. */
export function captionAbove(field: PageElement): Caption | null {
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
    for (let index = at.index - 1, before; (before = at.parent.children[index]); index--) {
      const caption = plainCaption(before);
      if (!caption || (!isText(before) && /^h\d$/.test(before.tag))) return null;
      if (caption.text) return isUsable(caption) ? caption : null;
    }
  }
  return null;
}

/** A run of choices that begins with text and ends with a button has each text before its button. */
function followsItsText(toggle: PageElement): boolean {
  const endOf = (step: 1 | -1): PageElement => {
    let end = toggle;
    for (let next, count = 0; count < MAX_CHOICES && (next = beside(end, step).until) && isToggle(next); count++)
      end = next;
    return end;
  };
  const [first, last] = [endOf(-1), endOf(1)];
  const hasText = (end: PageElement, step: 1 | -1): boolean => isUsable(captionFrom(beside(end, step).nodes));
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
export function captionInLine(field: PageElement): (Caption & { followsField: boolean }) | null {
  if (isToggle(field) && followsItsText(field)) {
    const caption = captionFrom(beside(field, -1).nodes);
    return {
      ...caption,
      text: caption.text.replace(/^.*[:：]\s*/, ''),
      nodes: /[:：]/.test(caption.text) ? [] : caption.nodes,
      followsField: false,
    };
  }
  if (isToggle(field)) {
    const after = beside(field, 1);
    const caption = captionFrom(after.nodes);
    const captionsNext = after.until && isField(after.until) && /[:：]\s*$/.test(after.nodes.at(-1)?.text ?? '');
    const isRemark = /^[(（].*[)）]$/.test(caption.text) && !!captionToTheLeft(field);
    if (isUsable(caption) && !captionsNext && !isRemark) return { ...caption, followsField: false };
  }
  const { nodes, until } = beside(field, -1);
  const caption = captionFrom(nodes);
  const isTaken = until && isToggle(until) && !/[:：]\s*$/.test(nodes.at(-1)?.text ?? '');
  return isUsable(caption) && !isTaken ? { ...caption, followsField: !!until && isField(until) } : null;
}

/** A block that stands to the left on the field's own line, or a label that names nothing. */
export function captionBeside(field: PageElement): Caption | null {
  const caption = captionAbove(field);
  const holder = caption?.nodes[0]?.parent;
  if (!caption || !holder) return null;
  const [own, other] = [field.bounds, holder.bounds];
  const isLeft = other.x + other.width <= own.x + 2 && other.y < own.y + own.height && own.y < other.y + other.height;
  return isLeft || closest(holder, ({ tag }) => tag === 'label') ? caption : null;
}

function between(field: PageElement, step: 1 | -1): PageElement | null {
  let { nodes, until } = beside(field, step);
  // Each box of a range may have a calendar's icon.
  if (until && roleOf(until) && !isField(until) && until.bounds.width <= MAX_ICON && !textOf(until, 1)) {
    const past = beside(until, step);
    [nodes, until] = [[...nodes, ...past.nodes], past.until];
  }
  const { text } = captionFrom(nodes);
  return until && isEntryField(until) && (UNIT.test(text) || !/[\p{L}\p{N}]/u.test(text)) ? until : null;
}

/** One value may be split over boxes. Each is named by the caption of them all, and by its unit or its place. */
export function partCaption(field: PageElement): Caption | null {
  const run = isEntryField(field) ? [field] : [];
  for (let other; run[0] && run.length < MAX_PARTS && (other = between(run[0], -1));) run.unshift(other);
  for (let last, other; (last = run.at(-1)) && run.length < MAX_PARTS && (other = between(last, 1));) run.push(other);
  const [first] = run;
  const whole = first && run.length > 1 && (labelCaption(first) ?? captionInLine(first) ?? captionToTheLeft(first));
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
