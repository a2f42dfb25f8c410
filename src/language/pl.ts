import type { Language } from './en.ts';

export const pl: Language = {
  print: /drukuj|drukowanie/,
  looksUp: /^(wy)?szukaj$/,
  holdsSave: /zapisz|dodaj/,
  trouble: /błąd|nieprawidłow|już istnieje|odrzuc/,
  refused: /odrzuc/,
  undone: /(anulowan|wycofan|zablokowan|wstrzyman)[yaeo]/,
  settled: /(zaksięgowan|zatwierdzon|zapisan)[yaeo]/,
  negation: /\bnie\s/,
  outcome: /wynik/,
};
