// Decides how a text file's bytes are read.
import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { looseName } from './header.ts';
import { ASCII_CHANCE, CODE_PAGES, type CodePage, UNLISTED } from './plausibility.ts';
import { quoted, refuse } from './source.ts';

type Iconv = typeof import('iconv-lite');

const SAMPLE_SIZE = 2000;
/** How many times likelier than the next a reading must be. */
const CLEAR_ODDS = 20;
// None of these bytes is ever the second half of a character.
const BETWEEN_CELLS = /[\r\n\t,;"]/;

export interface Encoding {
  name: string;
  note?: string;
}

function unicodeMarkOf(start: Buffer): string | undefined {
  const hex = start.toString('hex', 0, 4);
  if (hex.startsWith('efbbbf')) return 'utf-8';
  if (hex === 'fffe0000' || hex === '0000feff') return 'utf-32';
  if (hex.startsWith('fffe')) return 'utf-16le';
  return hex.startsWith('feff') ? 'utf-16be' : undefined;
}

/** Without a mark, UTF-16 shows in the zero byte beside each separator and line end. */
function unmarkedUtf16(start: Buffer): string | undefined {
  const units = start.subarray(0, start.length & ~1);
  const breaks = (bytes: Buffer): number => bytes.toString('utf16le').split(BETWEEN_CELLS).length - 1;
  const [little, big] = [breaks(units), breaks(Buffer.from(units).swap16())];
  if (Math.max(little, big) * 2 <= start.toString('latin1').split(BETWEEN_CELLS).length - 1) return undefined;
  return little > big ? 'utf-16le' : 'utf-16be';
}

/** Different cells that are not ASCII: those that are valid UTF-8, and those that are not. */
async function sampleOf(path: string): Promise<{ valid: Buffer[]; invalid: Buffer[] }> {
  const [valid, invalid] = [new Map<string, Buffer>(), new Map<string, Buffer>()];
  const take = (cell: string): void => {
    if (!/[\x80-\xff]/.test(cell)) return;
    const bytes = Buffer.from(cell, 'latin1');
    const kind = isUtf8(bytes) ? valid : invalid;
    if (kind.size < SAMPLE_SIZE && (cell.length < 1000 || kind.size < 10)) kind.set(bytes.toString('latin1'), bytes);
  };
  let rest = '';
  for await (const chunk of createReadStream(path, 'latin1')) {
    const cells = (chunk as string).split(BETWEEN_CELLS);
    cells[0] = rest + cells[0];
    rest = cells.pop()!;
    cells.forEach(take);
    // A cell of this length is refused when the rows are read.
    if (invalid.size === SAMPLE_SIZE || rest.length > 4_000_000)
      return { valid: [...valid.values()], invalid: [...invalid.values()] };
  }
  take(rest);
  return { valid: [...valid.values()], invalid: [...invalid.values()] };
}

function logChance(iconv: Iconv, { name, prior, chance }: CodePage, texts: string[]): number {
  const codes = new Map<string, number>();
  let sum = Math.log(prior);
  for (const text of texts) {
    const signs = [...text];
    signs.forEach((sign, at) => {
      if (sign <= '\x7f') return void (sum += Math.log(ASCII_CHANCE));
      if (!codes.has(sign)) codes.set(sign, parseInt(iconv.encode(sign, name).toString('hex'), 16));
      sum += Math.log(chance(sign, codes.get(sign)!, signs[at - 1] ?? '', signs[at + 1] ?? ''));
    });
  }
  return sum;
}

function logChanceUnlisted(cells: Buffer[]): number {
  const ofByte = (byte: number): number => Math.log(byte < 0x80 ? ASCII_CHANCE : UNLISTED.byteChance);
  return cells.reduce((sum, cell) => cell.reduce((more, byte) => more + ofByte(byte), sum), Math.log(UNLISTED.prior));
}

function codePageOf(iconv: Iconv, cells: Buffer[], columns: string[]): Encoding {
  const readings = CODE_PAGES.map((page) => ({ page, texts: cells.map((cell) => iconv.decode(cell, page.name)) }))
    .filter(({ texts }) => !texts.some((text) => text.includes('\ufffd')))
    .map(({ page, texts }) => ({ name: page.name, texts, score: logChance(iconv, page, texts) }))
    .sort((a, b) => b.score - a.score);

  // An accented letter is the same byte in many code pages; a whole word in another script is not.
  const telling = columns.map(looseName).filter((column) => /[^\0-\u024f]/.test(column));
  const named = readings.filter(({ texts }) =>
    texts.some((text) => telling.some((name) => looseName(text).includes(name))),
  );
  const [best, next] = named.length > 0 ? named : readings;
  const rival = Math.max(next?.score ?? -Infinity, named.length > 0 ? -Infinity : logChanceUnlisted(cells));
  if (best && best.score - rival >= Math.log(CLEAR_ODDS))
    return {
      name: best.name,
      note: `Read as ${best.name}, which gives ${quoted(best.texts[0]!)}. If that is wrong, give --encoding.`,
    };

  const choices = readings.slice(0, 3).map(({ name, texts }) => `${name} gives ${quoted(texts[0]!)}`);
  refuse(
    `it is not UTF-8, and its encoding is not certain${choices.length > 0 ? ` (${choices.join('; ')})` : ''}. Name it with --encoding, or save the file as "CSV UTF-8".`,
  );
}

export async function encodingOf(path: string, start: Buffer, columns: string[], given?: string): Promise<Encoding> {
  const { default: iconv } = await import('iconv-lite');
  if (given !== undefined && (!iconv.encodingExists(given) || /^(hex|base64)$/i.test(given)))
    refuse(`--encoding ${quoted(given)} is unknown. Give one such as utf-8, gbk, shift_jis, big5 or windows-1252.`);
  const marked = unicodeMarkOf(start);
  if (marked && given && !/^utf/i.test(given))
    return { name: marked, note: `The file is marked as ${marked}, so --encoding was not used.` };
  const known = marked ?? given ?? unmarkedUtf16(start);
  if (known) return { name: known };
  if (start.includes(0)) refuse('it is not text. Save it as .xlsx or CSV.');

  const { valid, invalid } = await sampleOf(path);
  if (invalid.length === 0) return { name: 'utf-8' };
  // Short text in a code page is now and then valid UTF-8 by chance, but not often, and not at length.
  if (valid.length >= invalid.length * 2 || valid.some((cell) => /[\u0800-\uffff]{3}/.test(cell.toString())))
    refuse(
      `part of it is UTF-8 (${quoted(valid[0]!.toString())}) and part is not (${quoted(invalid[0]!.toString())}). Save it again in one encoding, or name that with --encoding.`,
    );
  const cells = [...invalid, ...valid];
  const short = cells.filter((cell) => cell.length <= 200);
  return codePageOf(iconv, short.length > 0 ? short : cells.slice(0, 3), columns);
}

export async function* decodedText(path: string, encoding: string): AsyncGenerator<string> {
  const { default: iconv } = await import('iconv-lite');
  const decoder = iconv.getDecoder(encoding as Parameters<Iconv['getDecoder']>[0]);
  for await (const chunk of createReadStream(path, { highWaterMark: 16 * 1024 })) yield decoder.write(chunk as Buffer);
  yield decoder.end() ?? '';
}
