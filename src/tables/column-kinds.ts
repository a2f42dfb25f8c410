// What the columns have held so far, by which a note or a sign-off line is told from a record in any language.

const EMPTY = 1;
const FIGURE = 2;
const DATE = 4;
/** One word with a digit in it, such as an order's number. */
const CODE = 8;
const TEXT = 16;
/** A text like "Checked by: Lee", or a sentence. */
const REMARK = 32;

function kindOf(cell: string): number {
  if (!/[\p{L}\d]/u.test(cell)) return EMPTY;
  if (/^\d{1,4}[-/.年]\w{1,3}[-/.月]\d{1,4}(?!\d)|^\d\d?:\d\d/.test(cell)) return DATE;
  if (/^[^\p{L}]*$|^[A-Z]{3} [\d.,]+$|^[\d.,]+( \p{L}{1,3}|[元円])$/u.test(cell)) return FIGURE;
  if (/\p{L} ?[:：](?!\/)|^[*※]|。$|^(\S+\s+){5}|^(\S+\s+){3,}\p{Ll}{4,}\.$/u.test(cell.slice(0, 300))) return REMARK;
  return /\d/.test(cell) && !/\s/.test(cell) ? CODE : TEXT;
}

/** How a row compares with those above it. */
export interface Fit {
  /** Of its cells. */
  kinds: number[];
  /** The columns that are empty for the first time. */
  blanks: number[];
  /** Those with words, where there were only figures, dates or codes. */
  misfits: number[];
  /** Those that hold a remark for the first time. */
  remarks: number[];
  /** It has a figure, a date or a code in a column of such. */
  hasValue: boolean;
  /** It has a date or a code in a column of such, as a row of totals has not. */
  hasCode: boolean;
  /** It has neither, though every row above has one. */
  lacksCode: boolean;
}

export class ColumnKinds {
  /** By column, a bit for each kind. */
  private readonly seen: number[];
  private count = 0;

  constructor(width: number) {
    this.seen = new Array<number>(width).fill(0);
  }

  add({ kinds }: Fit): void {
    this.count++;
    kinds.forEach((kind, place) => (this.seen[place]! |= kind));
  }

  fitOf(cells: string[]): Fit {
    const kinds = this.seen.map((_, place) => kindOf(cells[place] ?? ''));
    const fit: Fit = { kinds, blanks: [], misfits: [], remarks: [], hasValue: false, hasCode: false, lacksCode: false };
    for (const [place, seen] of this.count > 0 ? this.seen.entries() : []) {
      const kind = kinds[place]!;
      const isOfValues = seen !== EMPTY && seen < TEXT;
      if (kind === EMPTY && !(seen & EMPTY)) fit.blanks.push(place);
      if (kind === REMARK && !(seen & REMARK)) fit.remarks.push(place);
      if (isOfValues && (kind === REMARK || (kind === TEXT && this.count > 1))) fit.misfits.push(place);
      if (isOfValues && kind !== EMPTY && kind & seen) fit.hasValue = true;
      if (isOfValues && kind & seen & (DATE | CODE)) fit.hasCode = true;
    }
    // A code may lack digits, so one word among codes is odd only in a row with gaps.
    if (fit.blanks.length === 0)
      fit.misfits = fit.misfits.filter((place) => !(this.seen[place]! & CODE) || /[\s:：]/.test(cells[place]!));
    // The first column that is never empty names the record. A later one may be optional.
    const key = this.seen.findIndex((seen) => !(seen & EMPTY));
    const isCoded = this.seen.some(
      (seen, place) => !(seen & (EMPTY | TEXT | REMARK)) && (seen !== FIGURE || place === key),
    );
    fit.lacksCode = isCoded && !fit.hasCode && fit.blanks.includes(key);
    return fit;
  }
}
