// The Python server's way of reading a page, for JSON results and for the classic tools.
import { labelFor } from './controls/label-captions.ts';
import { inputType, isButtonInput, isField, isToggle } from './controls/fields.ts';
import { widgetRole } from './controls/roles.ts';
import { isCellTag } from './grids/table-parts.ts';
import { breaksLine, collapse, flowText, ownTextOf, textOf } from './text.ts';
import { childElements, closest, elementsOf, has, isText, type PageElement, type PageNode } from './tree.ts';

const CONTROL_TAGS = new Set(['a', 'button', 'input', 'select', 'textarea', 'iframe', 'frame', 'table']);
const CONTROL_ROLES = new Set(['button', 'tab', 'option']);
const TABLE_ROWS = 200;

export function isListed(element: PageElement): boolean {
  return has(element, 'sized') && !has(element, 'invisible');
}

export function isClassicControl(element: PageElement): boolean {
  const { tag, details } = element;
  const qualifies = CONTROL_TAGS.has(tag) || CONTROL_ROLES.has(details['role'] ?? '') || widgetRole(element) !== null;
  return (qualifies || has(element, 'onclickAttribute')) && isListed(element);
}

/** Text nodes joined by one space, so an inline tag splits a word. */
export function classicText(root: PageNode, limit = Infinity): string {
  const pieces: string[] = [];
  let length = 0;
  const visit = (node: PageNode): void => {
    if (length > limit || (!isText(node) && has(node, 'invisible'))) return;
    const piece = (isText(node) ? node.text : (node.details.$selected ?? '')).replace(/\s+/g, ' ').trim();
    if (piece) pieces.push(piece);
    length += piece.length;
    if (!isText(node)) node.children.forEach(visit);
  };
  visit(root);
  return pieces.join(' ').slice(0, limit);
}

function cellBefore(field: PageElement): string {
  const cell = closest(field, isCellTag);
  const siblings = cell?.parent ? childElements(cell.parent) : [];
  const before = cell && siblings[siblings.indexOf(cell) - 1];
  return before ? classicText(before, 120) : '';
}

export function classicLabel(element: PageElement): string {
  const { details, tag } = element;
  const label = labelFor(element);
  const picture = (): PageElement | undefined =>
    elementsOf(element).find((part) => part.tag === 'img' && part !== element);
  const text =
    details['aria-label'] ||
    details['title'] ||
    details['alt'] ||
    (label && textOf(label)) ||
    (isButtonInput(element) && inputType(element) !== 'image' && details.$value) ||
    ((tag === 'input' || isField(element)) && cellBefore(element)) ||
    picture()?.details['alt'] ||
    picture()?.details['title'] ||
    classicText(element, 300);
  return text.slice(0, 300);
}

/** What the classic search looks in and returns. */
export function classicSearchLabel(element: PageElement): string {
  const { details } = element;
  const declared = details['aria-label'] || details['title'] || details['alt'] || '';
  return collapse(`${declared} ${ownTextOf(element)}`).slice(0, 1000);
}

export function classicControl(element: PageElement, ref: string, label: string, withValues: boolean): object {
  const { tag, details, bounds } = element;
  return {
    ref,
    tag,
    type: details['type'] ?? null,
    id: details['id'] ?? '',
    name: details['name'] ?? null,
    label,
    bounds,
    enabled: !has(element, 'disabled'),
    readonly: has(element, 'readOnly'),
    selected_option: details.$selected ?? null,
    ...(withValues && details.$value !== undefined && !has(element, 'editable') && { value: details.$value }),
    ...(withValues && isToggle(element) && { checked: has(element, 'checked') }),
  };
}

/** As WebDriver's element text, with a line for each block. */
function renderedText(cell: PageElement): string {
  const gapAround = (element: PageElement): string => (isCellTag(element) ? ' ' : breaksLine(element) ? '\n' : '');
  return flowText(cell, { gapAround }).split('\n').map(collapse).filter(Boolean).join('\n');
}

/** Every descendant row and cell, so a nested table is given twice. */
export function classicTable(table: PageElement): { rows: string[][]; truncated: boolean } {
  const rows = elementsOf(table).filter(({ tag }) => tag === 'tr');
  const cells = (row: PageElement): string[] => elementsOf(row).filter(isCellTag).map(renderedText);
  return { rows: rows.slice(0, TABLE_ROWS).map(cells), truncated: rows.length > TABLE_ROWS };
}
