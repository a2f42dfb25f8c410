import type { Language } from './en.ts';

export const ko: Language = {
  print: /인쇄/,
  captcha: /보안\s*문자/,
  unit: /[년월일]/,
  mentionsLogin: /로그인/,
  gridTotal: /합계/,
  mentionsTotal: /[합총소]계|요약/,
  sheetTotal: /^[합총소]계$/,
  nextPage: /^다음페이지$/,
  endsPicking: /^확인$/,
  turnsCalendar: /^(이전|다음)[달월해년]$/,
  mentionsCalendar: /달력/,
  next: /^다음$/,
  looksUp: /^(조회|검색)$/,
  holdsSave: /저장|등록|추가/,
  trouble: /오류|실패|거부|반려/,
  refused: /거부|반려/,
  undone: /(취소|보류|차단)(됨|되었습니다)?/,
  settled: /(승인|확정|전기)\s?(완료|됨)/,
  negation: /않|못했|수 없/,
  outcome: /상태|결과/,
};
