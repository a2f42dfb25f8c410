// Which rows of a grid stand out: those that are selected, and those that only have another colour.
import { groupBy } from '../../common/groups.ts';
import { classesOf } from '../controls/classes.ts';
import { ownCellsOf, ownRowsOf } from './table-parts.ts';
import { childElements, closest, type PageElement } from '../tree.ts';

const MAX_COMPARED = 12;
const SELECTED = /(?<!un|de|not?[-_]?|non[-_]?)selected(?![-_]?(false|no))/i;

/** Each row has such a wrapper, so it is not the body of a grid with one row. */
function isAmongLikes(box: PageElement): boolean {
  const near = box.parent?.children.slice(Math.max(0, box.index - 2), box.index + 3) ?? [];
  return near.some((other) => other !== box && 'tag' in other && ownRowsOf(other).length === 1);
}

/** The row, and the table and the block that hold nothing but it. */
export function boxesOfRow(row: PageElement): PageElement[] {
  if (row.tag !== 'tr')
    return row.parent && childElements(row.parent).length === 1 && isAmongLikes(row.parent) ? [row, row.parent] : [row];
  const table = closest(row, ({ tag }) => tag === 'table');
  if (!table || ownRowsOf(table).length > 1) return [row];
  return [row, table, ...(table.parent && childElements(table.parent).length === 1 ? [table.parent] : [])];
}

/** These words may as well say that any row can be selected, so they count only where another record lacks them. */
function isSingledOut(row: PageElement): boolean {
  const name = classesOf(row).find((one) => /current[-_]*row|row[-_]*current|[-_]select$/i.test(one));
  if (!name || !row.parent) return false;
  // The first may be a header.
  const others = row.parent.children
    .slice(0, MAX_COMPARED)
    .filter((node): node is PageElement => 'tag' in node)
    .slice(1);
  return others.some(
    (other) => ownCellsOf(other).length === ownCellsOf(row).length && !classesOf(other).includes(name),
  );
}

export function isSelectedRow(row: PageElement): boolean {
  const says = (part: PageElement): boolean =>
    part.details['aria-selected'] === 'true' || classesOf(part).some((name) => SELECTED.test(name));
  const cells = ownCellsOf(row);
  return isSingledOut(row) || boxesOfRow(row).some(says) || (cells.length > 1 && cells.every(says));
}

function colourOf(row: PageElement): string {
  const colours = [row, ...ownCellsOf(row).slice(0, 2)].map(({ details }) => details.$look?.replace(' bold', '') ?? '');
  return (colours[1] === colours[2] && colours[1]) || colours[0]!;
}

/** The few rows whose colour is that of neither stripe. */
export function highlightedAmong(rows: PageElement[]): PageElement[] {
  const all = groupBy(rows, colourOf);
  const stripes = [0, 1].map((parity) => {
    const alike = groupBy(
      rows.filter((_, at) => at % 2 === parity),
      colourOf,
    );
    return [...alike].sort(
      ([one, a], [other, b]) => b.length - a.length || all.get(other)!.length - all.get(one)!.length,
    )[0]?.[0];
  });
  const others = rows.filter((row) => colourOf(row) && !stripes.includes(colourOf(row)));
  return others.length <= Math.max(1, rows.length / 4) ? others : [];
}
