// Tells a value that a field shows in another form from one that it has changed.
import { calendars } from '../../language/dates.ts';
import { AMBIGUOUS_NUMBER } from '../../language/numbers.ts';
import { collapse, textNodesOf, withoutClock } from '../../reading/text.ts';
import { documentsOf, type PageDocument } from '../../reading/tree.ts';

const SEPARATOR = /[ ()/:-]/;
const CURRENCY = /^(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3} ) ?|(?: ?[\p{Sc}%元円원]| \p{L}{2,3}\.?)$/gu;
const NUMBER = /^(-?)(0|[1-9]\d*|[1-9]\d{0,2}([,. '’])(?:\d{2,3}\3)*\d{3})(?:[.,](\d+))?$/;

function numberIn(text: string): string | null {
  const [, sign, whole, group, fraction = ''] = NUMBER.exec(text) ?? [];
  if (!whole || (group && fraction && text.at(-fraction.length - 1) === group)) return null;
  return `${sign}${whole.replace(/\D/g, '')}.${fraction.replace(/0+$/, '')}`;
}

/** Null unless both are numbers. */
function isSameNumber(given: string, shown: string): boolean | null {
  const kept = collapse(shown).replace(CURRENCY, '');
  const [before, after] = [numberIn(given), numberIn(kept)];
  if (!before || !after) return null;
  const readings = (text: string, number: string, isDecimal: boolean): string[] => {
    const [whole, fraction = ''] = text.split(/[.,]/);
    if (!AMBIGUOUS_NUMBER.test(text)) return [number];
    return [`${whole}${fraction}.`, ...(isDecimal ? [`${whole}.${fraction.replace(/0+$/, '')}`] : [])];
  };
  const doubtful = AMBIGUOUS_NUMBER.exec(given)?.[1];
  // A page that drops such a mark, or puts the other in its place, may have misread it.
  if (doubtful && !kept.includes(doubtful)) return false;
  const decimalMark = /[.,](?=\d+$)/.exec(given)?.[0] ?? '.';
  const wanted = readings(given, before, true);
  return readings(kept, after, kept.includes(decimalMark)).some((number) => wanted.includes(number));
}

export function monthsNamed(word: string): number[] {
  return calendars().flatMap(({ months }) =>
    months.flatMap((name, at) => (name.startsWith(word.toLowerCase()) ? at + 1 : [])),
  );
}

/** Each day that the text may stand for. */
export function daysIn(text: string): string[] {
  const bare = text.replace(/[ T]0?0:00(:00)?$/, '');
  const days = (year: string, ...pairs: [month: number, day: number][]): string[] =>
    pairs
      .filter(([month, day]) => month >= 1 && month <= 12 && day >= 1 && day <= 31)
      .map((pair) => [year.padStart(4, '20'), ...pair].join('-'));
  const yearFirst = /^(\d{4})(?:[./年년-] ?(\d\d?)[./月월-] ?(\d\d?)[.日일]?|(\d\d)(\d\d))$/.exec(bare);
  const yearLast = /^(?:(\d\d?)[./-] ?(\d\d?)[./-] ?|(\d\d)(\d\d)(?=\d{4}))(\d\d|\d{4})$/.exec(bare);
  // It may begin with an English day of the week. Any other word, such as "before", changes what it means.
  const named =
    /^(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?[., ]+)?(?:(\d\d?)[. -]+(?:de )?(\p{L}{3,})|(\p{L}{3,})\.? (\d\d?))[., -]+(?:de )?(\d\d|\d{4})$/u.exec(
      bare,
    );
  const partsOf = (found: RegExpExecArray | null): string[] => found?.slice(1).filter(Boolean) ?? [];
  const [[year = '', month, day], [a, b, late = ''], [x = '', y = '', written = '']] = [
    partsOf(yearFirst),
    partsOf(yearLast),
    partsOf(named),
  ];
  const [name, number] = Number(x) ? [y, x] : [x, y];
  return [
    ...days(year, [Number(month), Number(day)]),
    ...days(late, [Number(a), Number(b)], [Number(b), Number(a)]),
    ...(named ? monthsNamed(name) : []).flatMap((one) => days(written, [one, Number(number)])),
  ];
}

function isSameDay(given: string, kept: string): boolean {
  const [before, after] = [given, kept].map((text) => /^(\d\d?)([./-])/.exec(text));
  // In one and the same notation, a day and a month that change places make another date.
  const isSwapped = before && after && before[2] === after[2] && Number(before[1]) !== Number(after[1]);
  const wanted = daysIn(given);
  return !isSwapped && wanted.length > 0 && daysIn(kept).some((day) => wanted.includes(day));
}

/** A point, a comma or a leading minus that is added or dropped makes another number, and is not a separator. */
function onlyGainedSeparators(given: string, kept: string): boolean {
  // Accounts write a negative amount in brackets.
  if (given === '' || /^\([\d.,]+\)$/.test(kept)) return false;
  let at = 0;
  for (let index = 0; index < kept.length; index++) {
    const unit = kept.charAt(index);
    if (unit === given[at]) at++;
    else if (!SEPARATOR.test(unit) || (at === 0 && unit === '-')) return false;
  }
  return at === given.length;
}

/** Such as 1.200,00 € for 1200, or 2026-05-01 for 5/1/2026. */
export function isSameValue(given: string, kept: string | null): boolean {
  if (kept === null || given === kept) return given === kept;
  // A mask shows its empty slots, such as those of an extension that was left out.
  if (/_[\W_]*$/.test(kept) && !given.includes('_')) {
    const filled = kept.replace(/( \p{L}{1,4}\.?)?[^\p{L}\p{N}]*$/u, '');
    return given === '' ? filled === '' : isSameValue(given, filled);
  }
  return isSameNumber(given, kept) ?? (onlyGainedSeparators(given, kept) || isSameDay(given, kept));
}

/** As `isSameValue`, and also with what a page tidies when a field is left: case, width, spacing, padding, and a blank as zero. */
export function isTidiedValue(given: string, kept: string): boolean {
  const tidied = (text: string): string => collapse(text.normalize('NFKC')).toUpperCase();
  const [before, after] = [tidied(given), tidied(kept)];
  const ungrouped = (text: string): string => text.replace(/[^\p{L}\p{N}+,]/gu, '');
  // An account or a telephone number may be grouped in any way. An amount or a date may not.
  const isCode =
    ungrouped(before).length > 6 &&
    !numberIn(before)?.match(/^-|\.\d/) &&
    !/^\d[\d,]*\.\d+$|,\d\d?$|^[-(][\d.,]+\)?$/.test(after);
  return (
    isSameValue(given, kept) ||
    isSameValue(before, after) ||
    (before === '' && !/[\p{L}1-9]/u.test(after)) ||
    (/^\d[\d:]*$/.test(before) && after.replace(/^0+(?=\d)/, '') === before) ||
    (isCode && daysIn(before).length === 0 && ungrouped(before) === ungrouped(after))
  );
}

/**
 * Whether the page has put the value into its own text, as a terminal or a list of tags does with what is typed.
 * A complaint that quotes the value brings other words with it.
 */
export function hasMovedIntoText(value: string, before: PageDocument, now: PageDocument): boolean {
  const textsOf = (top: PageDocument): string[] =>
    documentsOf(top).flatMap(({ root }) =>
      (root ? textNodesOf(root) : []).map(({ text }) => collapse(withoutClock(text)).toUpperCase()),
    );
  const letters = (text: string): string => text.replace(/\P{L}/gu, '');
  const [wanted, old, shown] = [collapse(value).toUpperCase(), textsOf(before), textsOf(now)];
  const times = (texts: string[]): number => texts.join('\n').split(wanted).length;
  const known = new Set(['', ...old.map(letters)]);
  const isExplained = (text: string): boolean =>
    known.has(letters(text)) || known.has(letters(text.replace(wanted, '')));
  return wanted !== '' && times(shown) > times(old) && shown.every(isExplained);
}
