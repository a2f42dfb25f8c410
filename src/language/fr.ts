import type { Language } from './en.ts';

export const fr: Language = {
  print: /imprimer/,
  looksUp: /^(rechercher|chercher|filtrer)$/,
  holdsSave: /enregistrer|créer|ajouter/,
  trouble: /erreur|échec|échoué|impossible d|invalide\b|obligatoire|existe déjà|refusé|rejeté|expiré/,
  refused: /refusé|rejeté|expiré/,
  undone: /(annulé|bloqué|suspendu|extourné)e?s?/,
  settled: /(comptabilisé|validé|approuvé|confirmé|enregistré)e?/,
  negation: /\b(pas|aucune?|jamais|non)\s/,
  outcome: /état|statut|résultat/,
};
