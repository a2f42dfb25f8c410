// Grid cells that grow an editor when they are clicked, and where that editor is.
import { isField, isTextField } from '../controls/fields.ts';
import { roleOf } from '../controls/roles.ts';
import { sharesPlace } from '../places.ts';
import { closest, elementsOf, has, holds, isSeen, type PageElement } from '../tree.ts';
import { headerOver } from './tables.ts';

const ANCHOR_SLACK = 4;

function saysGrid({ details }: PageElement): boolean {
  return /grid|cell/i.test(`${details['role']} ${details['class']}`);
}

/** Null unless a click on it can be taken to mean "edit": never for a cell with a button, a link or a box to tick. */
export function gridCellOf(element: PageElement): PageElement | null {
  const cell =
    closest(element, (at) => at.tag === 'td' || at.details['role'] === 'gridcell') ??
    closest(element, ({ details }) => /(^|[\s_-])cell($|\s)/.test(details['class'] ?? ''));
  if (!cell || isField(element)) return null;
  const parts = elementsOf(cell).filter(isSeen);
  const editors = parts.filter(isTextField);
  if (editors.length > 0) return editors.length === 1 && !roleOf(element) && closest(cell, saysGrid) ? cell : null;
  // The cell itself, or the block that lines it, may carry the handler that opens the editor.
  const isOtherControl = (part: PageElement): boolean =>
    /^(a|button|input|select|img|table)$/.test(part.tag) ||
    (roleOf(part) !== null && !(roleOf(part) === 'button' && has(part, 'block')));
  if (parts.some(isOtherControl)) return null;
  return headerOver(cell) !== null || closest(cell, saysGrid) ? cell : null;
}

function liesOver({ bounds, document }: PageElement, cell: PageElement): boolean {
  const [x, y] = [
    bounds.x + Math.min(bounds.width, cell.bounds.width) / 2,
    bounds.y + Math.min(bounds.height, cell.bounds.height) / 2,
  ];
  const { bounds: box } = cell;
  return document === cell.document && x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
}

/** The empty, nameless frame by which a grid marks its current cell. It lies over that cell and takes its clicks. */
export function markerOver(cell: PageElement): PageElement | undefined {
  const isMarker = (part: PageElement): boolean =>
    part.details.$z !== undefined &&
    part.children.length === 0 &&
    !(part.details['title'] || part.details['aria-label'] || part.details['role']) &&
    sharesPlace(part, cell, ANCHOR_SLACK);
  return elementsOf(cell.document.root).find(
    (part) => isMarker(part) && isSeen(part) && !isField(part) && !holds(cell, part),
  );
}

/** The field in the cell, or one that floats over it: a grid may move one editor from cell to cell. */
export function editorOf(cell: PageElement): PageElement | null {
  const fields = elementsOf(cell.document.root).filter((part) => isField(part) && isSeen(part));
  const floats = (field: PageElement): boolean => {
    const layer = closest(field, ({ details }) => details.$z !== undefined);
    if (!layer || !liesOver(field, cell)) return false;
    // A dialog that happens to open over the cell is much taller than an editor, unless that has buttons of its own.
    const isAnchored = Math.hypot(layer.bounds.x - cell.bounds.x, layer.bounds.y - cell.bounds.y) <= ANCHOR_SLACK;
    return isAnchored || layer.bounds.height <= field.bounds.height + cell.bounds.height * 2;
  };
  return fields.find((field) => closest(field, (at) => at === cell)) ?? fields.find(floats) ?? null;
}
