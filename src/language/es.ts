import type { Language } from './en.ts';

export const es: Language = {
  print: /imprimir/,
  looksUp: /^(buscar|filtrar)$/,
  holdsSave: /guardar|crear|añadir/,
  trouble: /falló|fallid[oa]|inválid[oa]|obligatori[oa]|ya existe|rechazad|denegad|caducad/,
  refused: /rechazad|denegad|caducad/,
  undone: /(anulad|cancelad|bloquead|suspendid|revertid)[oa]s?/,
  settled: /(contabilizad|aprobad|confirmad|guardad)[oa]/,
  negation: /\bno (se|ha|fue|es|pued|pud|\w+[ai]d[oa]s?\b)|\bning[uú]n/,
  outcome: /estado/,
};
