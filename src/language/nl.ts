import type { Language } from './en.ts';

export const nl: Language = {
  print: /afdrukken/,
  looksUp: /^zoek(en)?$/,
  holdsSave: /opslaan|toevoegen/,
  trouble: /\bfout\b|mislukt|ongeldig|bestaat al|geweigerd|afgewezen/,
  refused: /geweigerd|afgewezen/,
  undone: /geannuleerd|teruggedraaid|geblokkeerd|ingetrokken/,
  settled: /geboekt|goedgekeurd|bevestigd|opgeslagen/,
  negation: /\b(niet|geen)\b/,
  outcome: /melding/,
};
