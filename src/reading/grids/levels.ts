// How deep each row of a tree grid lies, by what the page declares or by how far its text is set in.
import { pictureName } from '../controls/classes.ts';
import { isField } from '../controls/fields.ts';
import { roleOf } from '../controls/roles.ts';
import { imitationOf } from '../controls/widgets.ts';
import { nestsOf } from './child-rows.ts';
import { cellsOf } from './tables.ts';
import { textNodesOf } from '../text.ts';
import { has, holds, isConcealed, isText, type PageElement, type PageNode, remembered } from '../tree.ts';

const MIN_STEP = 8;
const MAX_STEP = 48;
const LEADING_CELLS = 3;
const SPACE_WIDTH = 4;
const SLACK = 2;
const ARROW = /^\s*[▶▷▸▹►▼▽▾▿⊞⊟]\s*$/;

/** In pixels. `blank` is the part of it that no picture takes, since a row with one more icon is no child. */
export interface Indent {
  size: number;
  blank: number;
}

const isPicture = (part: PageElement): boolean =>
  isField(part) || ((has(part, 'pictured') || !!pictureName(part)) && imitationOf(part)?.role !== 'decoration');

/** A branch's switch that is drawn as a character before its name. One that takes no click may be a trend's sign. */
export const arrowIn = remembered((cell: PageElement): PageElement | null => {
  if (cell.children.every(isText)) return null;
  const [first, second] = textNodesOf(cell).filter(({ text }) => text.trim());
  if (!first || !second || !ARROW.test(first.text) || !/\p{L}/u.test(second.text)) return null;
  return roleOf(first.parent) && !holds(first.parent, second.parent) ? first.parent : null;
});

/** Null for a cell that is centred, or does not begin with a name. */
export function indentOf(cell: PageElement): Indent | null {
  const { x, width } = cell.bounds;
  let [size, pictures] = [Number(cell.details.$indent ?? 0), 0];
  const firstText = (node: PageNode): string => {
    if (isText(node)) {
      const [spaces = ''] = /^\s*/.exec(node.text) ?? [];
      size += spaces.replace(/[^\u00a0\u3000]/g, '').replaceAll('\u3000', '   ').length * SPACE_WIDTH;
      return node.text.slice(spaces.length, spaces.length + 40);
    }
    if (isConcealed(node)) return '';
    const [left, right] = [node.bounds.x - x, node.bounds.x + node.bounds.width - x];
    if (node.bounds.width > 0) size = Math.max(size, left);
    const before = size;
    for (const child of node === arrowIn(cell) ? [] : node.children) {
      const text = firstText(child);
      if (text) return left > MIN_STEP && !has(node, 'block') && Math.abs(left - (width - right)) <= SLACK ? '-' : text;
    }
    if (isPicture(node)) pictures += node.bounds.width;
    size = Math.max(before, node.bounds.width > 0 && node !== cell ? right : 0);
    return '';
  };
  return /\p{L}/u.test(firstText(cell)) ? { size, blank: size - pictures } : null;
}

/** Where the switch before a name begins, or the blank that stands for one. The two may differ in width. */
function switchIndentOf(cell: PageElement): Indent | null {
  const [text] = textNodesOf(cell).filter((node) => node.text.trim());
  const boxes = text?.parent.children.slice(0, text.index).filter((node): node is PageElement => !isText(node)) ?? [];
  const last = boxes.pop();
  if (!last || !/\p{L}/u.test(text?.text ?? '')) return null;
  const blanks = boxes.filter((box) => box.children.length === 0 && !isPicture(box));
  return { size: last.bounds.x - cell.bounds.x, blank: blanks.reduce((sum, { bounds }) => sum + bounds.width, 0) };
}

/** Each sign of a row's depth, the surest first. */
export const indentsOf = remembered((row: PageElement): (Indent | null)[] => {
  const declared = [Number(row.details['aria-level']), nestsOf(row).length];
  return [
    ...declared.map((level) => (level >= 0 ? { size: level * MIN_STEP, blank: MIN_STEP } : null)),
    ...cellsOf(row).slice(0, LEADING_CELLS).map(indentOf),
    ...cellsOf(row).slice(0, LEADING_CELLS).map(switchIndentOf),
  ];
});

function levelsBy(indents: (Indent | null | undefined)[]): number[] | null {
  const levels: number[] = [];
  const open: number[] = [];
  for (const indent of indents) {
    if (!indent) return null;
    const step = indent.size - (open.at(-1) ?? indent.size - MIN_STEP);
    const isDeeper = step >= MIN_STEP && step <= MAX_STEP && (open.length === 0 || indent.blank >= MIN_STEP);
    if (isDeeper) open.push(indent.size);
    else open.length = open.findIndex((size) => Math.abs(size - indent.size) <= SLACK) + 1;
    if (open.length === 0) return null;
    levels.push(open.length);
  }
  return levels.includes(2) ? levels : null;
}

/** From 1. Null unless the rows begin at the top, go down a step at a time, and come back to an earlier level. */
export function levelsOf(rows: (Indent | null)[][]): number[] | null {
  return (rows[0] ?? []).reduce<number[] | null>((found, _, at) => found ?? levelsBy(rows.map((row) => row[at])), null);
}
