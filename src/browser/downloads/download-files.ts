// A downloaded file: a name that is safe on every system, a place of its own, and what it really holds.
import { constants, copyFile, link, lstat, mkdir, open } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { defang } from '../../reading/render.ts';
import { byteLength } from '../../reading/text.ts';
import { STATE_SUFFIX } from '../../policy/files.ts';

/** Of 255, which leaves room for a number. */
const MAX_NAME_BYTES = 180;
const MAX_EXTENSION = 12;
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;
/** Explorer acts on these as soon as it shows their folder. */
const NOT_INERT = /(^desktop\.ini|\.(lnk|url|scf|library-ms|searchconnector-ms))$/i;
const DOCUMENT = /^\.(xls[xm]?|docx?|pdf|zip|csv)$/i;
const HTML =
  /^\s*(<\?xml[^>]*>\s*)?<(!--|!doctype\s+html|(html|head|body|meta|table|style|script|div|form|link|title)\b)/i;
const SAMPLE_BYTES = 2048;

function splitName(name: string): [stem: string, extension: string] {
  const extension = extname(name).length <= MAX_EXTENSION ? extname(name) : '';
  return [name.slice(0, name.length - extension.length), extension];
}

export function safeName(given: string): string {
  const trimmed = (name: string): string => name.replace(/^[. ]+|[. ]+$/g, '');
  // Format characters can turn a name around, so that "exe" reads as part of its middle.
  const plain = (given.split(/[\\/]/).at(-1) ?? '')
    .slice(0, 2000)
    .replace(/[<>:"|?*\p{Cc}\p{Cf}\p{Cs}]/gu, '_')
    .replace(/\s+/g, ' ');
  const [stem, extension] = splitName(trimmed(defang(plain)));
  const kept = [...stem].slice(0, MAX_NAME_BYTES);
  while (byteLength(kept.join('') + extension) > MAX_NAME_BYTES) kept.pop();
  const name = trimmed(kept.join('') + extension) || 'download';
  const isInert = !NOT_INERT.test(name) && !name.toLowerCase().endsWith(STATE_SUFFIX);
  return `${DEVICE.test(name) ? '_' : ''}${name}${isInert ? '' : '.download'}`;
}

function numbered(name: string, copy: number): string {
  const [stem, extension] = splitName(name);
  return copy === 1 ? name : `${stem} (${copy})${extension}`;
}

/** For a file that another program will write. `promised` are names whose files may not be there yet. */
export async function freePath(folder: string, name: string, promised: string[]): Promise<string> {
  for (let copy = 1; ; copy++) {
    const candidate = numbered(name, copy);
    const isPromised = promised.some((other) => other.toLowerCase() === candidate.toLowerCase());
    if (!isPromised && !(await lstat(join(folder, candidate)).catch(() => null))) return join(folder, candidate);
  }
}

/** Puts a file in the folder under this name, or else the first free one like it, and returns its path. */
export async function placeFile(source: string, folder: string, name: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (let copy = 1; ; copy++) {
    const path = join(folder, numbered(name, copy));
    try {
      // Both fail if the name is taken, even by a link. The first is instant, and works only within one disk.
      await link(source, path).catch(() => copyFile(source, path, constants.COPYFILE_EXCL));
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** Old applications export a table as HTML and call it a spreadsheet. A login page can come under such a name too. */
export async function isHtmlInDisguise(path: string): Promise<boolean> {
  if (!DOCUMENT.test(extname(path))) return false;
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SAMPLE_BYTES), 0, SAMPLE_BYTES, 0);
    const charset = buffer[0] === 0xff && buffer[1] === 0xfe ? 'utf-16le' : 'utf-8';
    return HTML.test(new TextDecoder(charset).decode(buffer.subarray(0, bytesRead)));
  } finally {
    await file.close();
  }
}
