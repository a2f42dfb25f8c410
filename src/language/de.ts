import type { Language } from './en.ts';

export const de: Language = {
  sheetTotal: /^(summe|gesamt(summe)?)$/,
  mentionsTotal: /summe|gesamt|ergebnis/,
  recordNumber: /nummer\W{0,3}$/,
};
