// How likely a text is in each of the code pages that Excel saves CSV in. Most bytes are valid in several of them, but
// each national standard puts its everyday characters in one block, and a wrong reading scatters outside it.

/** The chance of one character: `code` is its bytes as a number. */
type Chance = (sign: string, code: number, before: string, after: string) => number;

export interface CodePage {
  name: string;
  /** How much it is expected before any text is seen. */
  prior: number;
  chance: Chance;
}

export const ASCII_CHANCE = 1 / 40;
/** A code page that is not listed here: every byte is as likely as any other. */
export const UNLISTED = { prior: 0.01, byteChance: 1 / 128 };
const RARE = 1e-7;

function within(code: number, first: number, last: number): boolean {
  return code >= first && code <= last;
}

/** An ideograph seldom follows a small Latin letter, as a misread accent or apostrophe does. */
function eastAsian(chance: Chance): Chance {
  return (sign, code, before, after) => chance(sign, code, before, after) * (/[a-z]/.test(before) ? 0.02 : 1);
}

const chinese: Chance = (_, code) => {
  if ((code & 0xff) < 0xa1) return 5 * RARE;
  if (within(code, 0xb0a1, 0xd7f9)) return 0.9 / 3755;
  if (within(code, 0xd8a1, 0xf7fe)) return 0.04 / 3008;
  return within(code, 0xa1a1, 0xa3fe) ? 0.05 / 282 : RARE;
};

function halfWidthKana(sign: string, before: string): number {
  if (sign === 'ﾞ') return /[ｳｶ-ﾄﾊ-ﾎ]/.test(before) ? 0.3 : 1e-5;
  if (sign === 'ﾟ') return /[ﾊ-ﾎ]/.test(before) ? 0.2 : 1e-5;
  if (/[ｬｭｮ]/.test(sign)) return /[ｷｼﾁﾆﾋﾐﾘﾃﾌﾞﾟ]/.test(before) ? 0.1 : 1e-5;
  if (/[ｧ-ｫ]/.test(sign)) return /[ｳｼﾁﾃﾌﾞ]/.test(before) ? 0.03 : 1e-5;
  if (/[｡-ｦ]/.test(sign)) return 2e-4;
  if (/[ｦ-ﾟ]/.test(before)) return 1 / 55;
  return /[ｯｰﾝ]/.test(sign) ? 1e-5 : 0.1 / 45;
}

const japanese: Chance = (sign, code, before) => {
  if (within(code, 0xa1, 0xdf)) return halfWidthKana(sign, before);
  if (within(code, 0x829f, 0x8396)) return 0.3 / 169;
  if (within(code, 0x8140, 0x829a)) return 0.08 / 209;
  if (within(code, 0x889f, 0x9872)) return 0.6 / 2965;
  return within(code, 0x989f, 0xeaa4) || within(code, 0x8740, 0x879c) ? 0.015 / 3390 : 5 * RARE;
};

const traditionalChinese: Chance = (_, code) => {
  if (within(code, 0xa140, 0xc67e)) return 0.99 / 5809;
  return within(code, 0xc940, 0xf9d5) ? 0.005 / 7652 : RARE;
};

// A plain vowel, and no final consonant or one of the six usual ones.
const EVERYDAY_SYLLABLE =
  /^.[\u1161\u1162\u1165-\u1167\u1169\u116a\u116d-\u116f\u1171-\u1175][\u11a8\u11ab\u11af\u11b7\u11b8\u11bc]?$/;

const korean: Chance = (sign, code) => {
  if ((code & 0xff) < 0xa1) return RARE;
  if (within(code, 0xb0a1, 0xc8fe)) return EVERYDAY_SYLLABLE.test(sign.normalize('NFD')) ? 0.95 / 1400 : 0.03 / 950;
  return within(code, 0xa1a1, 0xa3fe) ? 0.02 / 282 : RARE;
};

const western: Chance = (sign, _, before, after) => {
  const isCrowded = before > '\x7f';
  if (/[àáâãäåæçèéêëíîïñóôõöøœßúûüìòù]/i.test(sign)) {
    if (isCrowded) return /[a-z]/i.test(after) ? 1 / 100 : 1 / 2000;
    return /[a-z]/i.test(before + after) ? 1 / 20 : 1 / 300;
  }
  if (/[€£¥]/.test(sign)) return /[\d ]|^$/.test(before + after) ? 1 / 60 : 1 / 2000;
  if (/[°–—‘’“”«»…·×½²®©§ºª\xa0]/.test(sign)) return isCrowded ? 1 / 1000 : 1 / 60;
  return 1 / 20_000;
};

export const CODE_PAGES: CodePage[] = [
  { name: 'gbk', prior: 1, chance: eastAsian(chinese) },
  { name: 'shift_jis', prior: 1, chance: eastAsian(japanese) },
  { name: 'windows-1252', prior: 1, chance: western },
  { name: 'big5', prior: 0.03, chance: eastAsian(traditionalChinese) },
  { name: 'euc-kr', prior: 0.03, chance: eastAsian(korean) },
];
