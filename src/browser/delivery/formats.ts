// Tells a value that a field has only dressed up from one that it has changed.

const PLAIN_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const AMOUNT = /^[¥￥$€£]? ?(-?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d+)?)$/;
const SEPARATOR = /[ ()/:-]/;

function withoutTrailingZeros(number: string): string {
  return number.includes('.') ? number.replace(/\.?0*$/, '') : number;
}

/** A point, a comma or a leading minus that is added or dropped makes another number, and is not a separator. */
function onlyGainedSeparators(given: string, kept: string): boolean {
  // Accounts write a negative amount in brackets.
  if (given !== kept && (given === '' || /^\([\d.,]+\)$/.test(kept))) return false;
  let at = 0;
  for (let index = 0; index < kept.length; index++) {
    const unit = kept.charAt(index);
    if (unit === given[at]) at++;
    else if (!SEPARATOR.test(unit) || (at === 0 && unit === '-')) return false;
  }
  return at === given.length;
}

/** Such as 1,200.00 for 1200, or 2024-03-01 for 20240301. */
export function isSameValue(given: string, kept: string | null): boolean {
  if (kept === null) return false;
  const amount = PLAIN_NUMBER.test(given) && AMOUNT.exec(kept)?.[1]?.replaceAll(',', '');
  return amount ? withoutTrailingZeros(amount) === withoutTrailingZeros(given) : onlyGainedSeparators(given, kept);
}
