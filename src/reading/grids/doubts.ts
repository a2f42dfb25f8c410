// Signs that a grid has more rows or columns than were read, where no pager or scroll bar is known that would bring them.
import { WORDS } from '../../language/index.ts';
import { isField } from '../controls/fields.ts';
import { holdsControls, roleOf } from '../controls/roles.ts';
import { kindOf } from './form-tables.ts';
import {
  fractionIn,
  mentionsPages,
  type Position,
  positionIn,
  rangeIn,
  statedTotalIn,
  type Turn,
} from './pager-words.ts';
import {
  countOn,
  isCalled,
  isIcon,
  isNextIcon,
  isOff,
  looksFull,
  marksIn,
  MAX_WRAPPED_HEIGHT,
  pagerOf,
  ROUND,
  saysNext,
  turnsPages,
} from './pagers.ts';
import { isTotal, type Records } from './records.ts';
import { nodesBeside } from './surroundings.ts';
import { tablesIn } from './stacks.ts';
import { isMarkedHeader, ownCellsOf, ownRowsOf } from './table-parts.ts';
import { headersOf, headOf, isDataRow, rowCountOf, rowsOf } from './tables.ts';
import { leavesColumns } from './virtual-columns.ts';
import { leavesRoom } from './virtual-rows.ts';
import { textOf } from '../text.ts';
import { elementsOf, isSeen, isText, type PageElement, remembered } from '../tree.ts';

export type Doubt =
  { is: 'total'; total: number } | { is: 'earlier' | 'later' | 'control' | 'room' | 'columns' | 'body' };

interface Read extends Pick<Records, 'headers' | 'rows'> {
  /** The grid on the first page that was read, and on the last. Null where more pages are known to follow. */
  first: PageElement;
  last: PageElement | null;
  pages: number;
  lineCount?: number;
  /** What its `aria-rowcount` says. */
  declared: number;
  /** The blank room that scrolling has shown to hold nothing more than was read. */
  filled?: { room?: boolean; columns?: boolean };
}

const controlsBeside = remembered((table: PageElement): PageElement[] =>
  nodesBeside(table)
    .flatMap((node) => (isText(node) ? [] : elementsOf(node)))
    .filter((part) => roleOf(part) && isSeen(part)),
);

/** A page's number is often in a box. */
function wordsBeside(table: PageElement): string {
  const valueOf = (part: PageElement): string | null =>
    isField(part) ? (part.details.$selected ?? part.details.$value ?? '') : null;
  return nodesBeside(table)
    .map((node) => (!isText(node) && valueOf(node)) || textOf(node, Infinity, valueOf))
    .join(' ');
}

/** Numbers that count up, of which one at least can be clicked. */
function runBeside(table: PageElement): Position {
  const marks = nodesBeside(table).flatMap(marksIn);
  const run = marks.filter(({ number, control }, at) =>
    [-1, 1].some((side) => marks[at + side]?.number === number + side && (control ?? marks[at + side]?.control)),
  );
  if (run.length === 0 || !marks.some(({ number, control }) => number === 1 || (control && isNaN(number)))) return {};
  return { page: run.find(({ control }) => !control)?.number, count: Math.max(...run.map(({ number }) => number)) };
}

/** What stands between two controls, whatever those are called, if it has no word. */
function figuresBetweenControls(table: PageElement): string {
  const mark = (part: PageElement): string | null => (roleOf(part) && !holdsControls(part) ? '¦' : null);
  const line = nodesBeside(table).map((node) => (!isText(node) && mark(node)) || textOf(node, Infinity, mark));
  return /¦([\d\s]+\/[\d\s]+)¦/.exec(line.join(' '))?.[1] ?? '';
}

function positionOf(table: PageElement): Position {
  const words = wordsBeside(table);
  const hasIcons = controlsBeside(table).filter(isIcon).length > 1;
  const fraction = rangeOf(table) ? {} : fractionIn(hasIcons ? words : figuresBetweenControls(table));
  const found = [positionIn(words), runBeside(table), fraction];
  return found.find(({ page }) => page) ?? found.find(({ count }) => count) ?? {};
}

function rangeOf(table: PageElement): ReturnType<typeof rangeIn> {
  return controlsBeside(table).length > 0 ? rangeIn(wordsBeside(table), rowCountOf(table).total) : null;
}

/** A column that only counts the rows begins where a later page would. */
function isNumberedOn({ headers: [title], rows }: Read): boolean {
  const before = Number(rows[0]?.[0]) - 1;
  const countsOn = rows.length > 1 && rows.every(([number], at) => number === `${before + at + 1}`);
  return (title === '' || WORDS.rowNumber.test(title ?? '')) && countsOn && before > 0 && before % ROUND === 0;
}

/** "Total: 12 items" under an order is the sum of its quantities. */
function isSumOfColumn(total: number, rows: string[][]): boolean {
  return (rows[0] ?? []).some((_, at) => rows.reduce((sum, row) => sum + Number(row[at]), 0) === total);
}

/** Previous and Next alone may be a wizard's, so they count only under a page that looks full. */
function hasControlForMore(table: PageElement): boolean {
  const controls = controlsBeside(table).filter((control) => !isField(control));
  const named = (kind: Turn): PageElement[] => controls.filter((control) => isCalled(control, kind));
  const isBelow = ({ bounds }: PageElement): boolean => bounds.y > (rowsOf(table).findLast(isDataRow)?.bounds.y ?? 0);
  const more = [...named('loadMore'), ...(looksFull(table) ? named('more').filter(isBelow) : [])];
  if (more.some((control) => !isOff(control))) return true;
  const next = controls.find((control) => saysNext(control) || isNextIcon(control));
  if (!next || isOff(next)) return false;
  const others = named('otherPage').length;
  return others > 1 || ((isIcon(next) || others > 0) && looksFull(table));
}

function totalOnControl(table: PageElement, shown: number): number | undefined {
  return controlsBeside(table).flatMap((control) => countOn(control, shown) ?? [])[0]?.total;
}

/** A header with no rows, right over a table with as many columns and no header of its own. */
function hasBodyApart(table: PageElement): boolean {
  const header = rowsOf(table).at(-1);
  if (!header) return false;
  const { x, y, width, height } = header.bounds;
  const isUnder = (row: PageElement): boolean => {
    const gap = row.bounds.y - y - height;
    const isInLine = row.bounds.x < x + width && x < row.bounds.x + row.bounds.width;
    return gap > -height / 2 && gap <= MAX_WRAPPED_HEIGHT && isInLine;
  };
  const isPagerBar = (row: PageElement): boolean =>
    mentionsPages(textOf(row)) || elementsOf(row).some((part) => roleOf(part) && turnsPages(part));
  const isRecord = (row: PageElement): boolean =>
    ownCellsOf(row).length >= Math.max(2, headersOf(table).length - 1) && !!textOf(row, 1) && !isPagerBar(row);
  return tablesIn(table.document).some((other) => {
    const rows = headOf(other) === table ? [] : ownRowsOf(other).slice(0, 2);
    return !rows.some(isMarkedHeader) && rows.some((row) => isUnder(row) && isRecord(row));
  });
}

function doubtAtEnd({ pages, rows, lineCount = 0, declared, filled }: Read, last: PageElement): Doubt | undefined {
  const records = rows.filter((row) => !isTotal(row));
  const pager = pagerOf(last);
  const stated = statedTotalIn(wordsBeside(last)) ?? (pages > 1 ? pager.statedTotal : null);
  const total = stated ?? rangeOf(last)?.total ?? totalOnControl(last, records.length);
  if (total && total > rows.length && !isSumOfColumn(total, records)) return { is: 'total', total };
  // The blank rows that fill a grid's height are counted too.
  if (declared > Math.max(lineCount, rowsOf(last).filter(isDataRow).length)) return { is: 'total', total: declared };
  if (!filled?.room && leavesRoom(last)) return { is: 'room' };
  // A Next that has brought no new rows was understood.
  if (pager.isLast || pager.next || stated === records.length) return undefined;
  const { page = pages, count = 0 } = positionOf(last);
  if (page < count) return { is: 'later' };
  return count === 0 && total !== records.length && hasControlForMore(last) ? { is: 'control' } : undefined;
}

export function doubtAbout(read: Read): Doubt | undefined {
  const { first, last } = read;
  if (kindOf(first) === 'form' && !WORDS.pagePosition.test(wordsBeside(first))) return undefined;
  if (read.rows.length === 0 && hasBodyApart(first)) return { is: 'body' };
  if (!read.filled?.columns && leavesColumns(first)) return { is: 'columns' };
  const isLaterPage = (positionOf(first).page ?? 1) > 1 || (rangeOf(first)?.from ?? 1) > 1 || isNumberedOn(read);
  return isLaterPage ? { is: 'earlier' } : last ? doubtAtEnd(read, last) : undefined;
}
