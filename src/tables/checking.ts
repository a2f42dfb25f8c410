// Decides of every row whether it is data, is left out, or stops the run before it starts.
import { looseName } from './header.ts';
import { filledCount, MAX_ROWS, quoted, refuse, type SourceRow, type Table } from './source.ts';
import { Totals } from './totals.ts';

const DAMAGE: [RegExp, string][] = [
  [
    /^\d([.,]\d+)?E\+(1[1-9]|[2-9]\d)$/,
    'is a long number that a spreadsheet has shortened, losing digits. Format the column as Text and enter it again',
  ],
  [/^(#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)|Err:5\d\d)$/, "is a formula's error. Correct it"],
  [/^#{5,}$/, 'is what a spreadsheet shows when a value does not fit. Correct it'],
  [/\ufffd/, 'has a character that could not be read. Correct it, or name the right encoding with --encoding'],
  // eslint-disable-next-line no-control-regex
  [/[\0-\x08\x0b\x0c\x0e-\x1f]/, 'has a control character. Remove it'],
];

class Checker {
  /** The lines that were left out, by the reason. */
  readonly leftOut = new Map<string, Set<number>>();
  private readonly totals = new Totals();
  private readonly names: string[];
  private first?: SourceRow;
  private last?: SourceRow;
  private count = 0;
  private fewestFilled = Infinity;
  /** The used columns that hold only figures below the first row. */
  private figures: number[];
  /** Why the rows since the last plain one may not be data. It stands only if no plain row follows. */
  private doubt?: string;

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
    if (row.isHidden)
      refuse(
        `${this.at(row)} is hidden or filtered out, so it may not be meant. Show every row, or copy the wanted ones to a new sheet.`,
      );
    if (this.table.unit === 'line') this.checkWidth(row);
    this.checkCells(row);
    this.noteDoubt(row, kind === 'suspect');
    if (++this.count > MAX_ROWS) refuse(`it has more than ${MAX_ROWS.toLocaleString('en')} rows. Split it.`);
    if (this.first) this.figures = this.figures.filter((place) => /^[-+]?\d[\d.,]*$/.test(row.cells[place] ?? ''));
    this.first ??= row;
    this.last = row;
    return true;
  }

  finish(): void {
    const { header, merges } = this.table;
    if (this.doubt) refuse(this.doubt);
    if (!this.last) refuse(`it has no rows below the header on ${this.at(header.row)}.`);
    if (this.first && this.count > 2) this.checkFirst(this.first);
    const skipped = [...this.leftOut.values()];
    for (const { top, bottom, left, right } of merges) {
      if (bottom <= header.row.line || top > this.last.line) continue;
      if (top === bottom && skipped.some((lines) => lines.has(top))) continue;
      const place = header.places.find((used) => used <= right && (top < bottom ? used >= left : used > left));
      if (place !== undefined)
        refuse(
          `row ${top}, column ${this.nameOf(place)}, is part of merged cells. Unmerge them and give each row its own value.`,
        );
    }
  }

  private checkFirst(first: SourceRow): void {
    const place = this.figures.find((figure) => first.cells[figure]);
    if (place === undefined || first.cells.some((cell) => /\d/.test(cell))) return;
    refuse(
      `${this.at(first)} has ${quoted(first.cells[place]!)} above the figures of ${this.nameOf(place)}, like a row of units or a second header. Remove it; if it is data, move it below another row.`,
    );
  }

  private at({ line }: SourceRow): string {
    return `${this.table.unit} ${line}`;
  }

  private nameOf(place: number): string {
    return quoted(this.table.header.row.cells[place] ?? '');
  }

  private reasonToLeaveOut(row: SourceRow): string | undefined {
    const { header } = this.table;
    const { cells } = row;
    if (row.line < header.row.line) return 'above the header';
    if (cells.every((cell) => /^([-=_]{3,})?$/.test(cell))) return 'only a ruled line';
    if (header.places.length === 0) return undefined;
    if (header.places.every((place) => !cells[place])) return 'nothing in the columns that are used';

    const firstName = this.names[header.places[0]!];
    if (!cells.some((cell) => cell.length < 200 && looseName(cell) === firstName)) return undefined;
    const names = cells.map(looseName);
    if (filledCount(this.names) > 1 && this.names.every((name, place) => name === (names[place] ?? '')))
      return 'the header again';
    if (header.places.length > 1 && header.places.every((place) => names.includes(this.names[place]!)))
      refuse(`${this.at(row)} is the header of a second table. Keep one table in the file.`);
    return undefined;
  }

  private checkWidth(row: SourceRow): void {
    const { places, row: header } = this.table.header;
    const [width, wanted] = [row.cells.length, header.cells.length];
    const cellsOf = (other: SourceRow): string =>
      `${this.at(other)} has ${other.cells.length} ${other.cells.length === 1 ? 'cell' : 'cells'}, and the header ${wanted}`;
    const lacking = places.find((place) => place >= width);
    if (lacking !== undefined)
      refuse(
        `${cellsOf(row)}: ${this.nameOf(lacking)} is missing from ${quoted(row.cells.join(' '))}. Complete the line or remove it.`,
      );
    // A separator at the end of every line is harmless. On some lines only, it shows that cells have moved along.
    const first = this.first ?? row;
    const widest = first.cells.length > width ? first : row;
    if (row.cells.slice(wanted).some(Boolean) || (widest.cells.length > wanted && first.cells.length !== width))
      refuse(`${cellsOf(widest)}. Put a value that holds the separator in quotation marks.`);
  }

  private checkCells(row: SourceRow): void {
    for (const place of this.table.header.places) {
      const cell = row.cells[place] ?? '';
      const fault = row.faults?.get(place) ?? DAMAGE.find(([pattern]) => pattern.test(cell))?.[1];
      if (fault) refuse(`${this.at(row)}, column ${this.nameOf(place)}: ${quoted(cell)} ${fault}.`);
    }
  }

  private noteDoubt(row: SourceRow, looksLikeTotals: boolean): void {
    const filled = filledCount(row.cells);
    const followsGap = this.last !== undefined && row.line > this.last.line + 1;
    const isFootnote = (followsGap || this.doubt !== undefined) && filled === 1 && this.fewestFilled > 1;
    if (looksLikeTotals || isFootnote) {
      const kind = looksLikeTotals ? 'a row of totals' : 'a note below the table';
      this.doubt ??= `${this.at(row)} (${quoted(row.cells.find(Boolean)!)}) looks like ${kind}. Remove it; if it is data, move it above another row.`;
    } else {
      this.doubt = undefined;
      this.fewestFilled = Math.min(this.fewestFilled, filled);
    }
  }
}

/** Hands each row of data to `keep`, and returns the notes on those that were left out. */
export async function checkRows(table: Table, keep: (row: SourceRow) => void): Promise<string[]> {
  const checker = new Checker(table);
  for await (const row of table.rows) if (row.line !== table.header.row.line && checker.accepts(row)) keep(row);
  checker.finish();
  return [...checker.leftOut].map(([reason, lines]) => {
    const more = lines.size > 5 ? ` and ${lines.size - 5} more` : '';
    return `Left out ${table.unit}${lines.size > 1 ? 's' : ''} ${[...lines].slice(0, 5).join(', ')}${more}: ${reason}.`;
  });
}
