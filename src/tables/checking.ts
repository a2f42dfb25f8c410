// Decides of every row whether it is data, is left out, or stops the run before it starts.
import type { Outcome, Outcomes } from '../common/errors.ts';
import { looseName } from './header.ts';
import { filledCount, MAX_ROWS, refuse, type SourceRow, type Table } from './source.ts';
import { Totals } from './totals.ts';

type Reason = Outcomes['dataRowsLeftOut']['reason'];

const DAMAGE: [RegExp, Outcome][] = [
  [/^\d([.,]\d+)?E\+(1[1-9]|[2-9]\d)$/, { is: 'cellShortened' }],
  [/^(#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)|Err:5\d\d)$/, { is: 'cellFormulaError' }],
  [/^#{5,}$/, { is: 'cellOverflowed' }],
  [/\ufffd/, { is: 'cellUndecodable' }],
  // eslint-disable-next-line no-control-regex
  [/[\0-\x08\x0b\x0c\x0e-\x1f]/, { is: 'cellHasControl' }],
];

class Checker {
  /** The lines that were left out, by the reason. */
  readonly leftOut = new Map<Reason, Set<number>>();
  private readonly totals = new Totals();
  private readonly names: string[];
  private first?: SourceRow;
  private last?: SourceRow;
  private count = 0;
  private fewestFilled = Infinity;
  /** The used columns that hold only figures below the first row. */
  private figures: number[];
  /** Why the rows since the last plain one may not be data. It stands only if no plain row follows. */
  private doubt?: Outcome;

  constructor(private readonly table: Table) {
    this.names = table.header.row.cells.map(looseName);
    this.figures = table.header.places;
  }

  accepts(row: SourceRow): boolean {
    if (!row.cells.some(Boolean)) return false;
    const reason = this.reasonToLeaveOut(row);
    const kind = reason ? null : this.totals.judge(row);
    if (reason || kind === 'totals') {
      const why = reason ?? 'totals';
      this.leftOut.set(why, (this.leftOut.get(why) ?? new Set<number>()).add(row.line));
      return false;
    }
    if (row.isHidden) refuse({ is: 'dataRowHidden', ...this.at(row) });
    if (this.table.unit === 'line') this.checkWidth(row);
    this.checkCells(row);
    this.noteDoubt(row, kind === 'suspect');
    if (++this.count > MAX_ROWS) refuse({ is: 'dataRowsTooMany', most: MAX_ROWS });
    if (this.first) this.figures = this.figures.filter((place) => /^[-+]?\d[\d.,]*$/.test(row.cells[place] ?? ''));
    this.first ??= row;
    this.last = row;
    return true;
  }

  finish(): void {
    const { header, merges } = this.table;
    if (this.doubt) refuse(this.doubt);
    if (!this.last) refuse({ is: 'headerAlone', ...this.at(header.row) });
    if (this.first && this.count > 2) this.checkFirst(this.first);
    const skipped = [...this.leftOut.values()];
    for (const { top, bottom, left, right } of merges) {
      if (bottom <= header.row.line || top > this.last.line) continue;
      if (top === bottom && skipped.some((lines) => lines.has(top))) continue;
      const place = header.places.find((used) => used <= right && (top < bottom ? used >= left : used > left));
      if (place !== undefined) refuse({ is: 'cellMerged', line: top, column: this.nameOf(place) });
    }
  }

  private checkFirst(first: SourceRow): void {
    const place = this.figures.find((figure) => first.cells[figure]);
    if (place === undefined || first.cells.some((cell) => /\d/.test(cell))) return;
    refuse({ is: 'dataRowOfUnits', ...this.at(first), cell: first.cells[place]!, column: this.nameOf(place) });
  }

  private at({ line }: SourceRow): { unit: Table['unit']; line: number } {
    return { unit: this.table.unit, line };
  }

  private nameOf(place: number): string {
    return this.table.header.row.cells[place] ?? '';
  }

  private reasonToLeaveOut(row: SourceRow): Reason | undefined {
    const { header } = this.table;
    const { cells } = row;
    if (row.line < header.row.line) return 'aboveHeader';
    if (cells.every((cell) => /^([-=_]{3,})?$/.test(cell))) return 'ruled';
    if (header.places.length === 0) return undefined;
    if (header.places.every((place) => !cells[place])) return 'unused';

    const firstName = this.names[header.places[0]!];
    if (!cells.some((cell) => cell.length < 200 && looseName(cell) === firstName)) return undefined;
    const names = cells.map(looseName);
    if (filledCount(this.names) > 1 && this.names.every((name, place) => name === (names[place] ?? '')))
      return 'header';
    if (header.places.length > 1 && header.places.every((place) => names.includes(this.names[place]!)))
      refuse({ is: 'headerOfSecondTable', ...this.at(row) });
    return undefined;
  }

  private checkWidth(row: SourceRow): void {
    const { places, row: header } = this.table.header;
    const [width, wanted] = [row.cells.length, header.cells.length];
    const lacking = places.find((place) => place >= width);
    if (lacking !== undefined)
      refuse({
        is: 'dataRowShort',
        ...this.at(row),
        cells: width,
        wanted,
        column: this.nameOf(lacking),
        text: row.cells.join(' '),
      });
    // A separator at the end of every line is harmless. On some lines only, it shows that cells have moved along.
    const first = this.first ?? row;
    const widest = first.cells.length > width ? first : row;
    if (row.cells.slice(wanted).some(Boolean) || (widest.cells.length > wanted && first.cells.length !== width))
      refuse({ is: 'dataRowWide', ...this.at(widest), cells: widest.cells.length, wanted });
  }

  private checkCells(row: SourceRow): void {
    for (const place of this.table.header.places) {
      const cell = row.cells[place] ?? '';
      const cause = row.faults?.get(place) ?? DAMAGE.find(([pattern]) => pattern.test(cell))?.[1];
      if (cause) refuse({ is: 'cellUnusable', ...this.at(row), column: this.nameOf(place), cell, cause });
    }
  }

  private noteDoubt(row: SourceRow, looksLikeTotals: boolean): void {
    const filled = filledCount(row.cells);
    const followsGap = this.last !== undefined && row.line > this.last.line + 1;
    const isFootnote = (followsGap || this.doubt !== undefined) && filled === 1 && this.fewestFilled > 1;
    if (looksLikeTotals || isFootnote) {
      this.doubt ??= {
        is: 'dataRowDoubtful',
        ...this.at(row),
        cell: row.cells.find(Boolean)!,
        isTotals: looksLikeTotals,
      };
    } else {
      this.doubt = undefined;
      this.fewestFilled = Math.min(this.fewestFilled, filled);
    }
  }
}

/** Hands each row of data to `keep`, and returns the notes on those that were left out. */
export async function checkRows(table: Table, keep: (row: SourceRow) => void): Promise<Outcome[]> {
  const checker = new Checker(table);
  for await (const row of table.rows) if (row.line !== table.header.row.line && checker.accepts(row)) keep(row);
  checker.finish();
  return [...checker.leftOut].map(([reason, lines]) => ({
    is: 'dataRowsLeftOut',
    unit: table.unit,
    lines: [...lines],
    reason,
  }));
}
