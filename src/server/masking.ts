// The last look for secrets in an answer. Pages are masked as they are read; dialogs, cookies and drivers' words are not.
import type { HiddenValues } from '../policy/secrets/hidden-values.ts';
import type { Secrets } from '../policy/secrets/secrets.ts';

/** Keys whose whole value comes from outside. In any other, and in a text, outside words stand in quotation marks. */
const FOREIGN = /^(text|title|url|value|label|name)$/;
const QUOTED = /"(?:[^"\\\n]|\\.)*"/g;

export type AnswerMask = <Value>(value: Value) => Value;

/** Masks the strings of any value. Keys, numbers and refs stay, and so do our own words if a secret is one of them. */
export function maskFor(secrets: Secrets, args: unknown, hidden?: HiddenValues): AnswerMask {
  if (!secrets.hasNamed && (!hidden || hidden.isEmpty)) return (value) => value;
  const said = JSON.stringify(args ?? {});
  const inProse = (text: string): string =>
    secrets
      .maskNamed(text, 'distinct', said)
      .replace(QUOTED, (quote) => `"${secrets.maskNamed(quote.slice(1, -1), 'all', said)}"`);
  const mask = (value: unknown, key = ''): unknown => {
    if (typeof value === 'string') {
      const text = hidden?.mask(value) ?? value;
      return FOREIGN.test(key) ? secrets.maskNamed(text, 'all', said) : inProse(text);
    }
    if (Array.isArray(value)) return value.map((item) => mask(item, key));
    if (!value || typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mask(item, name)]));
  };
  return mask as AnswerMask;
}
