// Flattens a captured tree into lines of text and controls. Layout disappears; data tables keep their rows.
import { classWordsOf, hasAny } from './controls/classes.ts';
import { layersOverMask } from './layers.ts';
import { MAX_NAME, nameOf } from './controls/names.ts';
import { isField } from './controls/fields.ts';
import { holdsControls, roleOf } from './controls/roles.ts';
import { itemAround, wrapsItsControl } from './controls/items.ts';
import { fixedLinesOf, keepsSpaces } from './fixed-width.ts';
import { looseBandsOf } from './grids/bands.ts';
import { indentsOf, levelsOf } from './grids/levels.ts';
import { boxesOfRow, highlightedAmong, isSelectedRow } from './grids/row-states.ts';
import { pictureIn } from './grids/table-content.ts';
import { isCell } from './grids/table-parts.ts';
import {
  cellAcross,
  cellsOf,
  halvesOf,
  isDataRow,
  isFiller,
  partsOfGrid,
  rowsOf,
  shownGridOf,
} from './grids/tables.ts';
import { breaksLine, spaced, textOf, withoutIcons } from './text.ts';
import { childElements, elementsOf, has, isConcealed, isFrame, isSeen, isSeenFrame, isText } from './tree.ts';
import { isFolded, listsIn } from './controls/stand-ins.ts';
import { imitationOf } from './controls/widgets.ts';
import { type PageDocument, type PageElement, type PageNode, type PageText, remembered } from './tree.ts';

export interface ControlPart {
  control: PageElement;
  role: string;
  /** Its content follows it, so it goes without a name. */
  open: boolean;
}

export type Part = ControlPart | { text: string } | { cellEnd: true };

export interface Line {
  document: PageDocument;
  parts: Part[];
  /** A `marker` is our own word about the lines that follow. */
  style: 'plain' | 'heading' | 'row' | 'marker';
  /** Past the first rows of a long table. */
  deferred: boolean;
  /** All of it is in a marquee or a news ticker. */
  ticks?: boolean;
  /** What we say of a row before its cells. It is no change when they alter, since a row lights up under the pointer. */
  notes?: string[];
  /** The element around its first text. */
  holder?: PageElement;
}

export function isControlPart(part: Part): part is ControlPart {
  return 'control' in part;
}

const MIN_TOOLBAR = 12;
// What stands between the links of a menu or a list.
const SEPARATORS = /^[\s|,.;:()[\]·、，。｜>›»]+$/;

/** A rich-text editor has dozens of buttons, and is filled without them. */
function isEditorToolbar(element: PageElement): boolean {
  if (!hasAny(classWordsOf(element), 'toolbar', 'toolbox', 'toolbarbox')) return false;
  const isEditor = (part: PageElement): boolean =>
    has(part, 'editable') ||
    (!!part.content?.root && childElements(part.content.root).some((body) => has(body, 'editable')));
  const boxes = [element.parent, element.parent?.parent].filter((box) => box && !/^(body|html|form|td)$/.test(box.tag));
  return (
    boxes.some((box) => elementsOf(box ?? null).some(isEditor)) &&
    elementsOf(element).filter(roleOf).length >= MIN_TOOLBAR
  );
}

/** The switch and the box of a tree's node that holds no other control. The node keeps its name, and they follow it. */
function iconsOfNode(node: PageElement): PageElement[] {
  const inner = node.details['role'] === 'treeitem' ? elementsOf(node).slice(1).filter(roleOf) : [];
  return inner.every((part) => imitationOf(part) && !textOf(part, 1)) ? inner : [];
}

function isOpen(element: PageElement): boolean {
  if (iconsOfNode(element).length > 0) return false;
  return holdsControls(element) || textOf(element, MAX_NAME).length > MAX_NAME || elementsOf(element).some(isFrame);
}

/** It only marks some letters, unless a gap sets it off from the element before. */
function isInWord(element: PageElement): boolean {
  if (breaksLine(element) || isCell(element)) return false;
  const before = element.parent?.children[element.index - 1];
  return !before || isText(before) || Math.abs(element.bounds.x - before.bounds.x - before.bounds.width) <= 1;
}

function notesOnRows(table: PageElement, rows: PageElement[]): Map<PageElement, string[]> {
  const records = rows.filter((row) => isDataRow(row) && !cellAcross(table, row));
  const levels = levelsOf(records.map(indentsOf)) ?? [];
  const highlighted = new Set(records.some(isSelectedRow) ? [] : highlightedAmong(records));
  const notesOn = (row: PageElement, level = 1): string[] => [
    ...(level > 1 ? [`level ${level}`] : []),
    ...(highlighted.has(row) ? ['highlighted'] : []),
  ];
  return new Map(records.map((row, at) => [row, notesOn(row, levels[at])]));
}

function tidy(parts: Part[], style: Line['style'], isFixed = false): Part[] {
  return parts.flatMap<Part>((part) => {
    if (!('text' in part)) return [part];
    if (isFixed) return part.text.trim() ? [{ text: part.text.trimEnd() }] : [];
    const words = part.text.replace(/ +/g, ' ').trim();
    const text = style === 'row' ? words : words.replace(/^[|｜] | [|｜]$/g, '');
    return text ? [{ text }] : [];
  });
}

function flatten(root: PageElement, withDeferred: boolean): Line[] {
  const isWanted = (element: PageElement): boolean => withDeferred || !has(element, 'deferred');
  const captions = new Set(
    elementsOf(root).flatMap((part) => (isWanted(part) && roleOf(part) ? nameOf(part).nodes : [])),
  );
  const lines: Line[] = [];
  let parts: Part[] = [];
  let style: Line['style'] = 'plain';
  let deferred = false;
  let ticks = true;
  let isFixed = false;
  let holder: PageElement | undefined;
  const written = new Set<PageElement>();
  const writtenGrids = new Set<PageElement>();

  const write = (text: string): void => {
    const last = parts.at(-1);
    if (last && 'text' in last) last.text += text;
    else parts.push({ text });
  };
  const endLine = (notes?: string[]): void => {
    const kept = tidy(parts, style, isFixed);
    // A root inside the deferred rows is what was asked for, so nothing of it is deferred.
    const isDeferred = deferred && !has(root, 'deferred');
    if (kept.some((part) => ('text' in part ? style === 'row' || !SEPARATORS.test(part.text) : isControlPart(part))))
      lines.push({ document: root.document, parts: kept, style, deferred: isDeferred, ticks, notes, holder });
    [parts, ticks, isFixed, holder] = [[], true, false, undefined];
  };
  const writeFixed = ({ text, parent }: PageText): void => {
    const last = parts.at(-1);
    fixedLinesOf(withoutIcons(text), parent, last && 'text' in last ? last.text.length : 0).forEach((line, at) => {
      if (at > 0) endLine();
      isFixed = true;
      write(line);
    });
  };
  // Inside a data row everything stays on the row's line.
  const separate = (element: PageElement): void => {
    const isTicker = has(element, 'ticker') && !!element.parent && !has(element.parent, 'ticker');
    if (style === 'row' ? !isInWord(element) : isCell(element) && !isTicker) write(' ');
    else if (style !== 'row' && (breaksLine(element) || isTicker)) endLine();
  };

  const visitDataTable = (table: PageElement): void => {
    endLine();
    parts.push({ control: table, role: 'table', open: false });
    ticks = has(table, 'ticker');
    endLine();
    style = 'row';
    for (const part of partsOfGrid(table)) written.add(part);
    const notes = notesOnRows(table, rowsOf(table).filter(isWanted));
    for (const [index, row] of rowsOf(table).entries()) {
      if (!isWanted(row)) continue;
      deferred = has(row, 'deferred');
      for (const band of looseBandsOf(table).get(index) ?? []) {
        visit(band);
        endLine();
        written.add(band);
      }
      if (isFiller(table, row)) continue;
      const handles = [row, ...halvesOf(table, index)].flatMap((half) => boxesOfRow(half).find(roleOf) ?? []);
      const control = handles[0] ?? (isSelectedRow(row) && isDataRow(row) ? row : null);
      if (control) parts.push({ control, role: 'row', open: true });
      for (const handle of handles) written.add(handle);
      cellsOf(row).forEach((cell, index) => {
        if (index > 0) parts.push({ cellEnd: true });
        const before = parts.length;
        visit(cell);
        if (tidy(parts.slice(before), style).length === 0) write(spaced(pictureIn(cell)));
      });
      endLine(notes.get(row));
    }
    style = 'plain';
    deferred = has(table, 'deferred');
  };

  const visit = (node: PageNode): void => {
    if (isText(node)) {
      ticks &&= has(node.parent, 'ticker') || !node.text.trim();
      if (isConcealed(node.parent)) return;
      if (node.text.trim()) holder ??= node.parent;
      if (captions.has(node)) return write(' ');
      return style === 'plain' && keepsSpaces(node.parent) ? writeFixed(node) : write(spaced(withoutIcons(node.text)));
    }
    if (written.has(node) || isFolded(node)) return;
    const table = style !== 'row' && shownGridOf(node);
    if (table && !writtenGrids.has(table)) {
      writtenGrids.add(table);
      visitDataTable(table);
      if (node.tag !== 'table') node.children.forEach(visit);
      return;
    }

    if (node !== root && isEditorToolbar(node)) {
      endLine();
      parts.push({ control: node, role: 'toolbar', open: false });
      ticks = false;
      return endLine();
    }
    visitElement(node);
  };

  const visitElement = (node: PageElement): void => {
    separate(node);
    const outer = style;
    if (/^h[1-6]$/.test(node.tag) && style === 'plain') style = 'heading';
    const role = wrapsItsControl(node) ? null : roleOf(node) && roleOf(itemAround(node) ?? node);
    const open = role !== null && role !== 'select' && (isField(node) ? holdsControls(node) : isOpen(node));
    // A control has a line to itself, or the text after it would read as part of its name.
    const standsAlone = role !== null && style === 'plain';
    if (standsAlone) endLine();
    ticks &&= has(node, 'ticker') || !(role || node.tag === 'img');
    if (role) parts.push({ control: node, role, open });
    else if (node.tag === 'img' && isSeen(node))
      write(` ${spaced(node.details['alt'] || node.details['title'] || '')} `);
    if (role === 'select' && !isField(node)) listsIn(node).forEach(visit);
    else (!role || open ? node.children : iconsOfNode(node)).forEach(visit);
    if (standsAlone) endLine();
    separate(node);
    style = outer;
  };

  const mark = (text: string): void =>
    void lines.push({ document: root.document, parts: [{ text }], style: 'marker', deferred: false });
  const { popup } = root.document;
  if (popup !== undefined && !root.parent) {
    mark('pop-up menu, outside the page (select an entry by its label, on the ref that opened it):');
    const entries = popup.trim().split(/\s*[\r\n]\s*/);
    write(entries.join(' | ').replace(/[\s\u0085]+/g, ' '));
    ticks = false;
    endLine();
    mark('the page:');
  }
  const layers = layersOverMask(root);
  if (layers.length > 0) mark('in front:');
  for (const layer of layers) {
    visit(layer);
    endLine();
    written.add(layer);
  }
  if (layers.length > 0) mark('covered until that closes:');
  visit(root);
  endLine();
  return lines;
}

/** The lines of one document, from an element down. Frames are left to the caller. */
export const linesOf = remembered((root: PageElement): Line[] => flatten(root, true));

/** Without the deferred rows, which are then not worked out at all. */
export const leadingLinesOf = remembered((root: PageElement): Line[] => {
  const hasDeferred = !has(root, 'deferred') && elementsOf(root).some((element) => has(element, 'deferred'));
  return hasDeferred ? flatten(root, false).filter((line) => !line.deferred) : linesOf(root);
});

/** A frame is a line of its own, so that an empty or unread one is still named. */
function frameLine(frame: PageElement): Line {
  const parts = [{ control: frame, role: 'frame', open: false }];
  return { document: frame.content ?? frame.document, parts, style: 'plain', deferred: has(frame, 'deferred') };
}

export function frameOf({ parts: [first] }: Line): PageElement | null {
  return first && isControlPart(first) && first.role === 'frame' ? first.control : null;
}

function withFrames(root: PageElement): Line[] {
  const frames = elementsOf(root).filter(isSeenFrame);
  return linesOf(root).concat(
    frames.flatMap((frame) => {
      const lines = [frameLine(frame), ...(frame.content?.root ? withFrames(frame.content.root) : [])];
      return has(frame, 'deferred') ? lines.map((line) => ({ ...line, deferred: true })) : lines;
    }),
  );
}

/** Each document's lines, then its frames'. Deferred rows come last, so that they never push anything else off a page. */
export function outlineOf(root: PageElement): Line[] {
  const lines = withFrames(root);
  return lines.filter((line) => !line.deferred).concat(lines.filter((line) => line.deferred));
}
