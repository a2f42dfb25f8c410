// The session record, which the Python ie-mode-mcp reads and writes too. docs/formats.md describes it.
import { parse, parseNumberAndBigInt, stringify } from 'lossless-json';
import { win32 } from 'node:path';
import { z } from 'zod';

export const FORMAT_VERSION = 1n;
export const DRIVER_IMAGE = 'iedriverserver.exe';

export interface Identity {
  pid: number;
  /** A FILETIME, which is beyond 2^53. */
  created: bigint;
  path: string;
}

/** Integers under other keys are read as bigint, so that they too survive. */
export interface SessionRecord {
  session_id: string;
  owner: Identity;
  driver: Identity;
  [extra: string]: unknown;
}

// Strict, because the Python server would take a process with any extra key for dead.
const identity = z.strictObject({
  pid: z.bigint().min(1n).max(0xffff_ffffn).transform(Number),
  created: z.bigint().positive().max(0x7fff_ffff_ffff_ffffn),
  path: z.string().refine(win32.isAbsolute),
});

const record = z.looseObject({
  session_id: z.string().refine(isSessionId),
  owner: identity,
  driver: identity.refine(({ path }) => win32.basename(path) === DRIVER_IMAGE),
});

export function isSessionId(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
}

/** Undefined when the text is not a valid record. */
export function parseRecord(text: string): SessionRecord | undefined {
  try {
    return record.parse(parse(text, null, parseNumberAndBigInt));
  } catch {
    return undefined;
  }
}

/** One line of ASCII, which reads the same in any code page. */
export function formatRecord(value: SessionRecord): string {
  return stringify(value)!.replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The driver's private TMP folder, if the record is in a format whose extra keys we know. */
export function tempDirOf({ format_version, temp_dir }: SessionRecord): string | undefined {
  const known = format_version === FORMAT_VERSION && typeof temp_dir === 'string' && win32.isAbsolute(temp_dir);
  return known ? temp_dir : undefined;
}
