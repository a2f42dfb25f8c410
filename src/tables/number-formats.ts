// A stored number, as Excel shows it.
import type { Outcome } from '../common/errors.ts';

type Numfmt = typeof import('numfmt');

/** A cell's text, or why it has none that can be trusted. */
export interface Shown {
  text: string;
  fault?: Outcome;
  /** Excel shows it by the settings of whichever computer opens the file. */
  isRegional?: boolean;
}

const ISO_DATE = 'yyyy-mm-dd';
export const DAYS_FROM_1900_TO_1904 = 1462;

/** The formats that a workbook names by number alone (ECMA-376 part 1, 18.8.30). */
// prettier-ignore
const BUILT_IN: Record<number, string> = {
  0: 'General', 1: '0', 2: '0.00', 3: '#,##0', 4: '#,##0.00', 9: '0%', 10: '0.00%', 11: '0.00E+00', 12: '# ?/?',
  13: '# ??/??', 15: 'd-mmm-yy', 16: 'd-mmm', 17: 'mmm-yy', 18: 'h:mm AM/PM', 19: 'h:mm:ss AM/PM', 20: 'h:mm',
  21: 'h:mm:ss', 31: 'yyyy"年"m"月"d"日"', 37: '#,##0 ;(#,##0)', 38: '#,##0 ;(#,##0)', 39: '#,##0.00;(#,##0.00)',
  40: '#,##0.00;(#,##0.00)', 45: 'mm:ss', 46: '[h]:mm:ss', 47: 'mm:ss.0', 48: '##0.0E+0', 49: '@',
};

// Always the same text for these: a batch knows its rows by their text, wherever it is resumed.
function regionalPattern(id: number, pattern: string | undefined): string | undefined {
  if (pattern === undefined) return { 14: ISO_DATE, 22: `${ISO_DATE} hh:mm` }[id];
  if (/^\[\$-(F800|x-sysdate)\]/i.test(pattern)) return ISO_DATE;
  return /^\[\$-(F400|x-systime)\]/i.test(pattern) ? 'hh:mm:ss' : undefined;
}

/** Era years, weekdays and numerals of East Asia, and other calendars, which the library would get wrong. */
function isBeyondLibrary(pattern: string): boolean {
  const codes = pattern.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|General|E[+-]|AM\/PM/gi, '');
  return /\[(DBNum|NatNum|\$[^\]-]*-[0-9a-f]{5,8}\])/i.test(pattern) || /[ge]|aaa/i.test(codes);
}

export type NumberFormat = (stored: string) => Shown;

export function numberFormat(numfmt: Numfmt, id: number, custom: string | undefined, from1904: boolean): NumberFormat {
  const regional = regionalPattern(id, custom);
  const pattern = regional ?? custom ?? BUILT_IN[id];
  if (pattern === undefined || !numfmt.isValidFormat(pattern) || isBeyondLibrary(pattern))
    return (text) => ({ text, fault: { is: 'cellFormatUnknown', id, pattern } });
  const isPlain = /^(General|@|)$/i.test(pattern);
  const plain = isPlain && new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 15 });
  const isDate = numfmt.isDateFormat(pattern);
  // The library would take its decimal mark from a currency's locale, which a spreadsheet does not.
  const applied = isDate ? pattern : pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, '"$1"');
  const shift = from1904 && isDate && !/\[(h+|m+|s+)\]/i.test(pattern) ? DAYS_FROM_1900_TO_1904 : 0;

  return (stored) => {
    const value = Number(stored);
    if (!Number.isFinite(value)) return { text: stored, fault: { is: 'cellNotNumber' } };
    if (Math.abs(value) >= 1e15) return { text: stored, fault: { is: 'cellTooManyDigits' } };
    // What General shows depends on the column's width, so every digit is given, as in the formula bar.
    if (plain) return { text: plain.format(value) };
    try {
      const text = numfmt.format(applied, value + shift, { dateErrorThrows: true, dateSpanLarge: false });
      return { text, isRegional: regional !== undefined };
    } catch {
      return { text: stored, fault: { is: 'cellOutOfRange' } };
    }
  };
}
