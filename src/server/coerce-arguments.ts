// Models and clients write some arguments in another form than the schema's. Those with one reading are put right.
import type { Schema } from './schemas.ts';

/** A longer number may have been rounded on its way here. */
export const MAX_DIGITS = 15;

export function isRefName(name: string): boolean {
  return name.endsWith('ref') || name === 'region';
}

function asText(value: unknown): unknown {
  // A fraction has lost its trailing zeros, and the code 1.10 is not the code 1.1.
  const isExact = Number.isInteger(value) && Math.abs(value as number) < 10 ** MAX_DIGITS;
  return isExact || typeof value === 'boolean' ? String(value) : value;
}

/** Leaves alone whatever it cannot read in exactly one way, for the check to refuse. */
export function coerceArgument(name: string, value: unknown, { type, items, enum: choices }: Schema): unknown {
  if (type === 'array' && items) {
    const isOneItem = !Array.isArray(value) && value !== null && !items.properties;
    const list: unknown = isOneItem ? [value] : value;
    return Array.isArray(list) ? list.map((item: unknown) => coerceArgument('', item, items)) : list;
  }
  if (type !== 'string') return value;
  // A bare number for a ref may be a row's number or a place in a list.
  if (typeof value !== 'string') return choices || isRefName(name) ? value : asText(value);
  if (choices) return choices.find((choice) => choice.toLowerCase() === value.toLowerCase()) ?? value;
  return isRefName(name) ? value.replace(/^\s*\[?(?:ref=)?(e\d+)\]?\s*$/, '$1') : value;
}
