import { open, stat } from 'node:fs/promises';
import { definesSecrets } from '../../common/secret-syntax.ts';
import type { Settings } from '../../common/settings.ts';
import { secretsFiles } from './sources.ts';

const LOOKED_AT_BYTES = 256 * 1024;

/** Compares the inode, which covers links, and reads the content, which covers a copy and a client's settings. */
export async function holdsSecrets(settings: Settings, path: string): Promise<boolean> {
  const ours = await Promise.all(secretsFiles(settings).map((file) => stat(file, { bigint: true }).catch(() => null)));
  // The browser cannot read a file that this process cannot.
  const file = await open(path).catch(() => null);
  if (!file) return false;
  try {
    const { dev, ino } = await file.stat({ bigint: true });
    if (ino !== 0n && ours.some((facts) => facts?.dev === dev && facts.ino === ino)) return true;
    const { buffer, bytesRead } = await file.read(Buffer.alloc(LOOKED_AT_BYTES));
    return /^\/proc\/.*\/environ$/.test(path) || definesSecrets(buffer.subarray(0, bytesRead));
  } finally {
    await file.close();
  }
}
