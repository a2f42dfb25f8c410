// A stored value, as Excel shows it on a computer that writes numbers and dates as the recorded example does.
import type { Example } from './examples.ts';
import type { Shown, Written } from './source.ts';

type Numfmt = typeof import('numfmt');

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

/** The built-in formats that differ by country: money, here without its sign, and East Asia's dates and times. */
function localPattern(id: number): string | undefined {
  if ([5, 6, 41, 42].includes(id)) return '#,##0';
  if ([7, 8, 43, 44].includes(id)) return '#,##0.00';
  return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? ISO_DATE : undefined;
}

function regionalPattern(id: number, pattern: string | undefined): string | undefined {
  if (pattern === undefined) return { 14: ISO_DATE, 22: `${ISO_DATE} hh:mm` }[id];
  if (/^\[\$-(F800|x-sysdate)\]/i.test(pattern)) return ISO_DATE;
  return /^\[\$-(F400|x-systime)\]/i.test(pattern) ? 'hh:mm:ss' : undefined;
}

/** Without its literal texts, colours and conditions. */
function codesOf(pattern: string): string {
  return pattern.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|General|E[+-]|AM\/PM/gi, '');
}

/** Era years, weekdays and numerals of East Asia, and other calendars, which the library would get wrong. */
function isBeyondLibrary(pattern: string): boolean {
  return /\[(DBNum|NatNum|\$[^\]-]*-[0-9a-f]{5,8}\])/i.test(pattern) || /[ge]|aaa/i.test(codesOf(pattern));
}

/** The one text that every reading of the example gives. */
function agreed(texts: string[], example: Example, kind: 'number' | 'date'): Written {
  const [text = '', other] = new Set(texts);
  return texts.length > 0 && other === undefined
    ? { text }
    : { text, fault: { is: 'cellExampleUnclear', example: example.text, kind } };
}

function numberLike(text: string, pattern: string, example: Example): Written {
  const codes = codesOf(pattern.replace(/^(@|)$|General/i, '0.0'));
  const point = codes.includes('.') ? text.search(/\.\d(?!.*\.\d)/) : -1;
  if (example.marks.length === 0) return { text };
  const isGrouped = /[#0?],[#0?]/.test(codes);
  const texts = example.marks.map(({ decimal, group }) => {
    const mark = group ?? (decimal === '.' ? ',' : '');
    const whole = point < 0 ? text : text.slice(0, point);
    // Where the marks are in doubt, a whole number is right without any.
    const grouped = isGrouped ? whole.replace(/(?<=\d),(?=\d)/g, example.marks.length > 1 ? '' : mark) : whole;
    return point < 0 ? grouped : grouped + (decimal ?? '.') + text.slice(point + 1);
  });
  const isAssumed = point >= 0 && !example.marks[0]!.decimal;
  return { ...agreed(texts, example, 'number'), note: isAssumed ? { is: 'decimalsUntaught' } : undefined };
}

function regionalLike(show: (pattern: string) => string, pattern: string, example: Example): Written {
  const { dates, time } = example;
  if (!pattern.includes('y')) return { text: show(dates.length === 0 && time ? time : pattern) };
  if (!/\d/.test(example.text)) return { text: show(pattern), note: { is: 'datesRegional' } };
  const ownTime = pattern.includes('h') && show('hh:mm') !== '00:00' ? ' hh:mm' : '';
  return agreed(
    dates.map((date) => show(date + (time ?? ownTime))),
    example,
    'date',
  );
}

/** In a date's format, a bare slash stands for the computer's own separator. */
function slashedLike(show: (pattern: string) => string, pattern: string, { dates }: Example): Written {
  const orderOf = (format: string): string => [...new Set(codesOf(format).toLowerCase().match(/[ymd]/g))].join('');
  const alike = dates.find((date) => orderOf(date) === orderOf(pattern));
  const separator = /^\w+("[.-]")\w+\1\w+$/.exec(alike ?? '')?.[1] ?? '/';
  return { text: show(pattern.replace(/(?<=[ymd])\/(?=[ymd])/gi, separator)) };
}

export class CellFormat {
  private readonly pattern: string | undefined;
  private readonly isRegional: boolean;
  /** Ledgers know such a cell by its stored number. */
  private readonly isLocal: boolean;
  private readonly info?: ReturnType<Numfmt['getFormatInfo']>;
  private readonly plain?: Intl.NumberFormat;

  constructor(
    private readonly numfmt: Numfmt,
    private readonly id: number,
    custom: string | undefined,
    private readonly from1904: boolean,
  ) {
    const regional = regionalPattern(id, custom);
    const named = regional ?? custom ?? BUILT_IN[id];
    const pattern = named ?? localPattern(id);
    this.pattern = pattern;
    this.isLocal = named === undefined;
    this.isRegional = regional !== undefined || (this.isLocal && pattern === ISO_DATE);
    if (pattern === undefined || !numfmt.isValidFormat(pattern) || isBeyondLibrary(pattern)) return;
    this.info = numfmt.getFormatInfo(pattern);
    // What General shows depends on the column's width, so every digit is given, as in the formula bar.
    if (/^(General|@|)$/i.test(pattern))
      this.plain = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 15 });
  }

  /** A format such as "PO-"@ adds to a text only when it is sent, since it may cover the header too. */
  ofText(text: string): Shown {
    const { pattern = '', info, plain } = this;
    if (!info || plain || !text.trim() || !codesOf(pattern).includes('@')) return { text };
    return { text, like: () => ({ text: this.numfmt.format(pattern, text) }) };
  }

  ofNumber(stored: string): Shown {
    const { id, pattern, info, plain } = this;
    const value = Number(stored);
    if (pattern === undefined || !info) return { text: stored, fault: { is: 'cellFormatUnknown', id, pattern } };
    if (!Number.isFinite(value)) return { text: stored, fault: { is: 'cellNotNumber' } };
    if (Math.abs(value) >= 1e15) return { text: stored, fault: { is: 'cellTooManyDigits' } };
    if (plain) {
      const text = plain.format(value);
      return { text, like: (example) => numberLike(text, pattern, example) };
    }
    try {
      const shown = info.isDate ? this.ofDate(value, pattern) : this.ofAmount(value, pattern, info);
      return this.isLocal ? { ...shown, known: stored } : shown;
    } catch {
      return { text: stored, fault: { is: 'cellOutOfRange' } };
    }
  }

  private show(pattern: string, value: number): string {
    return this.numfmt.format(pattern, value, { dateErrorThrows: true, dateSpanLarge: false });
  }

  private ofDate(value: number, own: string): Shown {
    // One number is a date's format in one country of East Asia and a time's in another.
    const pattern = this.isLocal && value < 1 ? 'hh:mm:ss' : own;
    const shift = this.from1904 && !/\[(h+|m+|s+)\]/i.test(pattern) ? DAYS_FROM_1900_TO_1904 : 0;
    const show = (format: string): string => this.show(format, value + shift);
    const like = this.isRegional ? regionalLike : slashedLike;
    return { text: show(pattern), like: (example) => like(show, pattern, example) };
  }

  private ofAmount(value: number, own: string, { type, scale, maxDecimals }: NonNullable<CellFormat['info']>): Shown {
    // The library would take its decimal mark from a currency's locale, which a spreadsheet does not.
    const pattern = own.replace(/\[\$([^\]-]*)-[^\]]*\]/g, '"$1"');
    const known = this.show(pattern, value).trim();
    if (!known && value !== 0) return { text: '', fault: { is: 'cellHiddenByFormat', value } };
    const signsOf = (shown: string): string => shown.replace(/[\d.,\s]/g, '');
    const lacksSign = value < 0 && /[1-9]/.test(known) && signsOf(this.show(pattern, -value)).includes(signsOf(known));
    const text = lacksSign ? `-${known}` : known;
    const scaled = Number((value * scale).toPrecision(14));
    const isRounded =
      !/^(fraction|scientific|general|text)$/.test(type) && Number(scaled.toFixed(maxDecimals)) !== scaled;
    return {
      text,
      known,
      like(example) {
        const written = numberLike(text, pattern, example);
        return isRounded
          ? { ...written, note: { is: 'numbersRounded', stored: Number(value.toPrecision(14)) } }
          : written;
      },
    };
  }
}
