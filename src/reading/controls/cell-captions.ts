// The caption in the next cell of a form that is laid out as a table.
import { isField, isToggle } from './fields.ts';
import { holdsControls, roleOf } from './roles.ts';
import { isCell } from '../grids/table-parts.ts';
import { cellsOf, gridOf, rowNumber, tableOf } from '../grids/tables.ts';
import { textNodesOf, textOf } from '../text.ts';
import { closest, elementsOf } from '../tree.ts';
import type { PageElement, PageText } from '../tree.ts';
import { type Caption, MAX_CAPTION, captionFrom, isUsable, plainCaption } from './caption-text.ts';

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
