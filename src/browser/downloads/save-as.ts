// Follows a file that IE was told to save. IE tells nobody how it goes, so this goes by what is on the disk.
import { TIMES } from '../../common/times.ts';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

function sizeOf(path: string): Promise<number | null> {
  return stat(path).then(
    ({ size }) => size,
    () => null,
  );
}

/** While it downloads, IE writes to `<name>.<random>.partial`, and may keep an empty file under the name itself. */
async function partialSize(path: string): Promise<number | null> {
  const names = await readdir(dirname(path)).catch(() => []);
  const partial = names.find((name) => name.startsWith(`${basename(path)}.`) && name.endsWith('.partial'));
  return partial ? ((await sizeOf(join(dirname(path), partial))) ?? 0) : null;
}

/** True once the file is whole, and false when it never came. `onward` is told the bytes, and can end the watch. */
export async function followSavedFile(path: string, onward: (bytes: number) => boolean): Promise<boolean> {
  let seen = { state: '', since: 0 };
  let hasBegun = false;
  for (;;) {
    const partial = await partialSize(path);
    const size = await sizeOf(path);
    if (!onward(partial ?? size ?? 0)) return false;
    const state = `${partial} ${size}`;
    if (state !== seen.state) seen = { state, since: performance.now() };
    hasBegun ||= partial !== null;
    const patience = size || hasBegun ? TIMES.savedFileSteady : TIMES.savedFileAbsent;
    if (partial === null && performance.now() - seen.since >= patience) return !!size;
    await sleep(TIMES.savedFilePoll, undefined, { ref: false });
  }
}
