// The files that hold saved cookies: ours, and RootBrowse's.
import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { messageOf, ToolError } from '../common/errors.ts';
import type { Settings } from '../common/settings.ts';
import type { Cookie } from '../engines/engine.ts';
import { STATE_SUFFIX, statesFolder } from '../policy/files.ts';

const FORMAT = 'ie-mode-mcp-state';
const VERSION = 1;
const MAX_BYTES = 20_000_000;
// More than Chromium itself keeps.
const MAX_COOKIES = 5000;
// The last second of the year 9999.
const MAX_EXPIRY = 253_402_300_799;
const SAME_SITE = ['Strict', 'Lax', 'None'] as const;
const NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .@-]{0,59}$/iu;

/** RootBrowse gives only a name, a value and a domain, or else DevTools' keys, with -1 for no expiry. */
function cookieSchema(): z.ZodType<Cookie> {
  // A semicolon would start an attribute, since IEDriver and document.cookie take a cookie as one text.
  const text = z.string().regex(/^[^;\p{Cc}]*$/u);
  const flag = z.boolean().nullish().transform(Boolean);
  return z.object({
    name: text.regex(/^[^=]*$/),
    value: text,
    domain: z
      .string()
      .regex(/^\.?([\w-]+(\.[\w-]+)*\.?|\[[\da-f:.]+\])$/i)
      .toLowerCase(),
    path: text
      .regex(/^(\/|$)/)
      .nullish()
      .transform((path) => path || '/'),
    expires: z
      .number()
      .nullish()
      .transform((seconds) => (seconds && seconds > 0 ? Math.min(Math.floor(seconds), MAX_EXPIRY) : undefined)),
    secure: flag,
    httpOnly: flag,
    sameSite: z
      .string()
      .trim()
      .regex(/^(strict|lax|none|)$/i)
      .nullish()
      .transform((word) => SAME_SITE.find((known) => known.toLowerCase() === word?.toLowerCase())),
  });
}

const WANTED: Record<string, string> = {
  name: 'a text with no "=", ";" or control character',
  value: 'a text with no ";" or control character',
  domain: 'a host name',
  path: 'a path that starts with "/"',
  expires: 'a number of seconds since 1970',
  sameSite: 'Strict, Lax or None',
};

export function statePath(settings: Settings, name: string): string {
  const bare = name.replace(/(\.state)?\.json$/i, '').normalize();
  if (NAME.test(bare)) return join(statesFolder(settings), bare + STATE_SUFFIX);
  throw new ToolError(
    'INVALID_ARGUMENT',
    `name ${JSON.stringify(name.slice(0, 200))} must be a plain name of at most 60 letters and digits, such as erp. State is saved only in ${statesFolder(settings)}.`,
  );
}

export async function savedNames(settings: Settings): Promise<string[]> {
  const files = await readdir(statesFolder(settings)).catch(() => []);
  return files.flatMap((file) => (file.endsWith(STATE_SUFFIX) ? [file.slice(0, -STATE_SUFFIX.length)] : [])).sort();
}

/** No error quotes the file, which holds logins. */
export async function readState(path: string): Promise<Cookie[]> {
  const refuse = (cause: string): never => {
    throw new ToolError('INVALID_ARGUMENT', `${path} ${cause}. No cookie was loaded.`);
  };
  const unreadable = (error: unknown): never => refuse(`could not be read: ${messageOf(error)}`);
  if ((await stat(path).catch(unreadable)).size > MAX_BYTES) refuse(`is over ${MAX_BYTES / 1e6} MB`);
  const bytes = await readFile(path).catch(unreadable);
  // Notepad and PowerShell write UTF-16, with a mark.
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  let text = '';
  let file: { format?: unknown; version?: unknown; cookies?: unknown } | null = null;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    refuse('is cut short, or is not in UTF-8 or UTF-16');
  }
  try {
    file = JSON.parse(text) as object | null;
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? ` (line ${text.slice(0, Number(position)).split('\n').length})` : '';
    refuse(text.trim() ? `is not valid JSON${line}: it may be cut short or damaged` : 'is empty');
  }
  if (file?.format === FORMAT && file.version !== VERSION)
    refuse(`is not in version ${VERSION} of the format, which is all that this release reads. Update ie-mode-mcp`);
  const given = file?.cookies;
  if (!Array.isArray(given)) return refuse('has no list named "cookies", so it is not saved state');
  if (given.length > MAX_COOKIES) refuse(`has over ${MAX_COOKIES} cookies`);
  if (given.length === 0) refuse('holds no cookies');

  const { data, error } = z.array(cookieSchema()).safeParse(given);
  if (data) return data;
  const [index, key] = error.issues[0]?.path ?? [];
  const fault = key ? `${String(key)} must be ${WANTED[String(key)] ?? 'true or false'}` : 'it must be an object';
  return refuse(`has a fault in cookie ${Number(index) + 1}: ${fault}`);
}

/** Those that a file could give back. */
export function storable(cookies: Cookie[]): Cookie[] {
  const schema = cookieSchema();
  return cookies.filter((cookie) => schema.safeParse(cookie).success);
}

/** An earlier file is replaced only once the new one is whole and on the disk. */
export async function writeState(path: string, cookies: Cookie[]): Promise<void> {
  const content = { format: FORMAT, version: VERSION, saved_at: new Date().toISOString(), cookies };
  const draft = join(dirname(path), `${randomUUID()}.tmp`);
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    const file = await open(draft, 'wx', 0o600);
    try {
      await file.writeFile(`${JSON.stringify(content, null, 2)}\n`);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    const message = `${path} could not be written: ${messageOf(error)}. What was saved before is as it was.`;
    throw new ToolError('INVALID_ARGUMENT', message);
  }
}
