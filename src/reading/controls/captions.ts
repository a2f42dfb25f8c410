// Finds the text that a person takes for a field's caption. Old pages almost never use a label element.
import { groupBy } from '../../common/groups.ts';
import { pattern, WORDS } from '../../language/index.ts';
import { isEntryField, isField, isToggle, liesOn } from './fields.ts';
import { controlBehind, openerIn, selectBehind } from './hidden-controls.ts';
import { labelsForId, scoped } from './labels.ts';
import { holdsControls, holdsFields, holdsValue, roleOf } from './roles.ts';
import { isCell } from '../grids/table-parts.ts';
import { cellsOf, gridOf, rowNumber, tableOf } from '../grids/tables.ts';
import { middleX, sharesLine } from '../places.ts';
import { breaksLine, collapse, textNodesOf, textOf, unpad } from '../text.ts';
import { childElements, closest, elementsOf, holds, isSeen, isText, remembered } from '../tree.ts';
import type { PageDocument, PageElement, PageNode, PageText } from '../tree.ts';
import { showsPositions } from './switches.ts';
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

const MAX_CAPTION = 50;
const MAX_CLIMB = 8;
const MAX_PARTS = 8;
const MAX_CHOICES = 30;
const MAX_GAP = 24;
const MAX_ICON = 30;
const MAX_BUTTON = 48;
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

/** A small box with no words and no field, on the field's line. */
function isButtonBy(field: PageElement, box: PageElement): boolean {
  return (
    sharesLine(field, box) && box.bounds.width <= MAX_BUTTON && !textOf(box, 1) && !holdsFields(box) && !isField(box)
  );
}

/** A field's own arrow may come before it in the markup. */
function isAtEndOf(field: PageElement, box: PageElement): boolean {
  return box.bounds.x > middleX(field) && isButtonBy(field, box);
}

/** The text beside an element on its own line, as far as the next control. A skin ended it in earlier releases. */
function beside(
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
  const captions = labels.flatMap((label) => plainCaption(label) ?? []).filter(isUsable);
  const [only, other] = captions;
  return only && other ? { ...only, text: captions.map(({ text }) => text).join(' '), nodes: [] } : (only ?? null);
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

/** The boxes of a row that ends in pairs of cells: a box alone in one, and its caption in the next. */
function boxesBeforeCaptions(toggle: PageElement): [box: PageElement, caption: Caption][] {
  const cell = isToggle(toggle) ? closest(toggle, isCell) : null;
  const cells = cell ? cellsBeside(cell).filter((one) => textOf(one, 1) || holdsControls(one)) : [];
  const pairs: [PageElement, Caption][] = [];
  while (cells.length > 1) {
    const [own, next] = cells.slice(-2) as [PageElement, PageElement];
    const [[box, other], caption] = [elementsOf(own).filter(roleOf), plainCaption(next)];
    if (!box || other || !isToggle(box) || textOf(own, 1) || !caption || !isUsable(caption)) break;
    pairs.unshift([box, caption]);
    cells.length -= 2;
  }
  const [first, second] = pairs.map(([box]) => box);
  // After a caption, the last text may be a remark, and each box follow its own.
  const isOneChoice = !!second && !!first?.details['name'] && first.details['name'] === second.details['name'];
  const isHeaded =
    !!second &&
    cells.length > 0 &&
    /[:：]$/.test(textOf(cells.at(-1)!)) &&
    !/[:：]$/.test(pairs[0]![1].nodes.at(-1)!.text.trim());
  return (cells.length === 0 || isOneChoice || isHeaded) && pairs.some(([box]) => box === toggle) ? pairs : [];
}

export function captionToTheRight(toggle: PageElement): Caption | null {
  return boxesBeforeCaptions(toggle).find(([box]) => box === toggle)?.[1] ?? null;
}

/** The box whose left neighbour heads the whole set. */
export function firstOfSet(toggle: PageElement): PageElement {
  return boxesBeforeCaptions(toggle)[0]?.[0] ?? toggle;
}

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
