import type { Language } from './en.ts';

export const pt: Language = {
  looksUp: /^(pesquisar|procurar)$/,
  holdsSave: /gravar|criar|adicionar/,
  trouble: /\berro\b|falh(a|ou)\b|obrigatóri|já existe|rejeitad|recusad/,
  refused: /rejeitad|recusad/,
  undone: /(estornad|suspens)[oa]s?/,
  settled: /(lançad|aprovad)[oa]/,
  negation: /\b(não|nenhuma?)\s/,
  outcome: /situação/,
};
