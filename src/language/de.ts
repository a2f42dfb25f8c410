import type { Language } from './en.ts';

export const de: Language = {
  print: /drucken/,
  sheetTotal: /^(summe|gesamt(summe)?)$/,
  mentionsTotal: /summe|gesamt|ergebnis/,
  recordNumber: /nummer\W{0,3}$/,
  looksUp: /^(suchen?|finden|filtern)$/,
  holdsSave: /speichern|anlegen|hinzufügen|buchen/,
  trouble: /\bfehler\b|fehlgeschlagen|ungültig|existiert bereits|abgelehnt|abgewiesen|verweigert|abgelaufen/,
  refused: /abgelehnt|abgewiesen|verweigert|abgelaufen/,
  undone: /storniert|verworfen|gesperrt|zurückge(nommen|stellt|zogen)|abgebrochen/,
  settled: /(ge|ver)bucht|freigegeben|genehmigt|bestätigt|gespeichert|abgeschlossen/,
  negation: /\b(nichts?|keine?[mnrs]?)\b/,
  outcome: /ergebnis|meldung/,
};
