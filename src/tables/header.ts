// Finds the row that names the columns.
import { normalize } from '../language/normalize.ts';
import { filledCount, HEAD_ROWS, type Header, refuse, type SourceRow } from './source.ts';

/** Without case, width, spacing, or the marks that a form puts on a caption. */
export function looseName(name: string): string {
  return normalize(name, { symbols: true, caption: true });
}

function missingFrom(cells: string[], columns: string[]): string[] {
  const names = new Set(cells.map(looseName));
  return columns.filter((column) => !names.has(looseName(column)));
}

/** A title may happen to be a column's name, so of the rows that name every column the fullest is taken. */
export function headerRowIn(head: SourceRow[], columns: string[]): SourceRow | undefined {
  const [first, ...later] = head.filter((row) => missingFrom(row.cells, columns).length === 0);
  if (!first) return undefined;
  const next = later.find((row) => filledCount(row.cells) > filledCount(first.cells));
  const isAboveTable = (row: SourceRow): boolean => filledCount(row.cells) <= filledCount(first.cells);
  return next && head.slice(0, head.indexOf(next)).every(isAboveTable) ? next : first;
}

export function headerOf(row: SourceRow, columns: string[]): Header {
  const placesWhere = (matches: (cell: string) => boolean): number[] =>
    row.cells.flatMap((cell, place) => (matches(cell) ? [place] : []));
  const places = columns.map((column) => {
    const loose = placesWhere((cell) => looseName(cell) === looseName(column));
    const hasNamesake = columns.some((other) => other !== column && looseName(other) === looseName(column));
    const found = hasNamesake ? placesWhere((cell) => cell === column) : loose;
    if (found.length !== 1) refuse({ is: 'headerNameUnclear', column, places: found });
    return found[0]!;
  });
  return { row, places };
}

/** `heads` are the ways in which the top of the file was read. */
export function refuseHeaderless(heads: SourceRow[][], columns: string[]): never {
  const [nearest] = heads
    .flat()
    .map(({ cells }) => ({ cells: cells.filter(Boolean), missing: missingFrom(cells, columns) }))
    .sort((a, b) => a.missing.length - b.missing.length || b.cells.length - a.cells.length);
  refuse(nearest ? { is: 'headerLacksColumns', ...nearest, searched: HEAD_ROWS } : { is: 'dataFileEmpty' });
}
