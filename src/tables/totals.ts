// Tells a row of totals from a row of data. "Total" is also a company's name, so the word alone does not decide.
import { WORDS } from '../language/index.ts';
import { normalize } from '../language/normalize.ts';
import type { SourceRow } from './source.ts';

/** Its value with a decimal point, and with a decimal comma. */
function valuesOf(cell: string): [number, number] | null {
  const figure = /^[$€£¥￥]?\s?(-?\d[\d., \xa0]{0,30})[€元円]?$/.exec(cell)?.[1]?.replace(/\s/g, '');
  if (!figure) return null;
  return [Number(figure.replaceAll(',', '')), Number(figure.replaceAll('.', '').replace(',', '.'))];
}

export class Totals {
  /** By column and decimal mark: over all rows, and since the last row of totals. */
  private readonly overall: number[] = [];
  private recent: number[] = [];
  private count = 0;

  /** `suspect`: it is labelled as totals and holds only figures, but they do not add up. */
  judge({ cells, addsUp }: SourceRow): 'data' | 'totals' | 'suspect' {
    const [label = '', ...others] = cells.filter(Boolean);
    const name = label.length < 20 ? normalize(label, { symbols: true, caption: true }) : '';
    const isLabelled = this.count > 0 && WORDS.sheetTotal.test(name);
    const values = cells.flatMap((cell) => valuesOf(cell) ?? [NaN, NaN]);
    const isSum = (value: number, at: number): boolean =>
      value !== 0 && [this.overall[at], this.recent[at]].some((sum) => Math.abs((sum ?? NaN) - value) < 0.005);
    const isOnlyFigures = isLabelled && others.every((cell) => valuesOf(cell) || !/[\p{L}\d]/u.test(cell));
    if (addsUp || (isOnlyFigures && this.count > 1 && values.some(isSum))) {
      this.recent = [];
      return 'totals';
    }
    const isSuspect = isOnlyFigures || (isLabelled && values.some(isSum));
    this.count++;
    values.forEach((value, at) => {
      if (Number.isNaN(value)) return;
      this.overall[at] = (this.overall[at] ?? 0) + value;
      this.recent[at] = (this.recent[at] ?? 0) + value;
    });
    return isSuspect ? 'suspect' : 'data';
  }
}
