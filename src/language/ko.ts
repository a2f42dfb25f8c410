import type { Language } from './en.ts';

export const ko: Language = {
  captcha: /보안\s*문자/,
  unit: /[년월일]/,
  mentionsLogin: /로그인/,
  gridTotal: /합계/,
  mentionsTotal: /[합총소]계|요약/,
  sheetTotal: /^[합총소]계$/,
  nextPage: /^다음페이지$/,
  next: /^다음$/,
};
