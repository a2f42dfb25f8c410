// The ways in which a page, an address or a log may write one character.

const NAMED: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos', '\xa0': 'nbsp' };
// HTML's names for U+00A1 to U+00DF, in order. Case is ignored, so the small letters follow from the capitals.
const LATIN_1 = `iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute
  micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest agrave aacute acirc atilde auml aring aelig ccedil
  egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml times oslash ugrave uacute
  ucirc uuml yacute thorn szlig`.split(/\s+/);
const CODE_PAGES = ['gbk', 'shift_jis', 'big5', 'euc-kr', 'euc-jp'];
const PAIRS = 126 * 191;
const WHITE_SPACE = [...' \t\r\n\xa0\u3000'];

function pairAt(index: number): number[] {
  return [0x81 + Math.floor(index / 191), 0x40 + (index % 191)];
}

/** For each code page, the text of each pair of bytes. */
function decodeEveryPair(): string[][] {
  const lines = new Uint8Array(PAIRS * 3).fill(0x0a);
  for (let index = 0; index < PAIRS; index++) lines.set(pairAt(index), index * 3);
  return CODE_PAGES.map((name) => new TextDecoder(name).decode(lines).split('\n'));
}

function hex(number: number, digits: number): string {
  return number.toString(16).padStart(digits, '0');
}

function percentEncoded(bytes: number[]): string {
  return bytes.map((byte) => `%${hex(byte, 2)}`).join('');
}

function formsOf(char: string, doubleBytes: number[][]): string[] {
  const point = char.codePointAt(0)!;
  const units = char.split('').map((unit) => hex(unit.charCodeAt(0), 4));
  const name = NAMED[char] ?? (char === '€' ? 'euro' : LATIN_1[point - 0xa1]);
  const entities = [`&#${point};`, `&#0${point};`, `&#x${hex(point, 1)};`, `&#x${hex(point, 4)};`];
  if (name) entities.push(`&${name};`);
  const legacy = [...doubleBytes];
  if (point < 0x100 || char === '€') legacy.push([char === '€' ? 0x80 : point]);
  const inAddress = [
    ...[[...Buffer.from(char)], ...legacy].map(percentEncoded),
    // A browser leaves a second byte as it is where that is a letter.
    ...legacy.flatMap(([lead, trail = 0xff]) =>
      trail < 0x7f ? [`%${hex(lead!, 2)}${String.fromCharCode(trail)}`] : [],
    ),
    units.map((unit) => `%u${unit}`).join(''),
    ...entities.map(encodeURIComponent),
  ];
  const escaped = JSON.stringify(char).slice(1, -1);
  return [
    char,
    char.normalize('NFD'),
    ...entities.flatMap((entity) => [entity, entity.replace('&', '&amp;')]),
    ...inAddress.flatMap((form) => [form, form.replaceAll('%', '%25')]),
    units.map((unit) => `\\u${unit}`).join(''),
    ...(point < 0x100 ? [`\\x${hex(point, 2)}`] : []),
    escaped,
    JSON.stringify(escaped).slice(1, -1),
    // Markdown, SQL and CSV.
    ...(/[^\p{L}\p{N}]/u.test(char) ? [`\\${char}`] : []),
    ...(/["']/.test(char) ? [char + char] : []),
  ];
}

/** Markdown puts a backslash before punctuation, in an entity too: before some marks, or before all. */
function inMarkdown(form: string): string[] {
  return [form, form.replace(/[#+]/g, '\\$&'), form.replace(/[!-/:-@]/g, '\\$&')];
}

/** Keeps what it has worked out, since the tables of the code pages are slow to make. */
export class Spellings {
  private readonly known = new Map<string, string[]>();
  private doubleByteTables: string[][] | undefined;

  /** In lower case. A space stands for any white space. */
  of(char: string): string[] {
    if (!this.known.has(char)) {
      const cases = char === ' ' ? WHITE_SPACE.slice(0, 4) : [char, char.toUpperCase(), char.toLowerCase()];
      const forms = [...new Set(cases)].flatMap((one) =>
        [...one].length === 1 ? formsOf(one, this.doubleBytes(one)) : [one],
      );
      if (char === ' ') forms.push(...WHITE_SPACE, '+', '%2b', '&nbsp;', '%c2%a0', '%e3%80%80', '%a1%a1');
      const all = /[a-z\d]/i.test(char) ? forms : forms.flatMap(inMarkdown);
      this.known.set(char, [...new Set(all.map((form) => form.toLowerCase()))]);
    }
    return this.known.get(char)!;
  }

  /** Found by decoding every pair of bytes once, since masking cannot wait for an encoder to load. */
  private doubleBytes(char: string): number[][] {
    if (char <= '\x7f') return [];
    this.doubleByteTables ??= decodeEveryPair();
    return this.doubleByteTables.flatMap((table) => (table.includes(char) ? [pairAt(table.indexOf(char))] : []));
  }
}
