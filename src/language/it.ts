import type { Language } from './en.ts';

export const it: Language = {
  print: /stampa/,
  looksUp: /^(cerca|ricerca)$/,
  holdsSave: /salva|aggiungi/,
  trouble: /errore|fallit[oa]|obbligatori|respint[oa]|rifiutat|scadut/,
  refused: /respint[oa]|rifiutat|scadut/,
  undone: /(annullat|stornat|bloccat|sospes)[oaie]/,
  settled: /(contabilizzat|approvat|confermat|registrat)[oa]/,
  negation: /\b(non|nessuna?)\s/,
  outcome: /stato|esito/,
};
