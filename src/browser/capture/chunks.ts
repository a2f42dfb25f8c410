// The page agent walks a large page in chunks, so that no one script runs for long.
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { EngineFailure } from '../../engines/engine.ts';
import type { CaptureChunk } from '../../page/protocol.ts';

export const MAX_NODES = 400_000;
const MAX_RESTARTS = 2;

type Chunk = Pick<CaptureChunk, 'end' | 'tooDeep'> & { records: unknown[] };

export function pageReplaced(): EngineFailure {
  return new EngineFailure('moved', { is: 'replacedWhileRead' }, true);
}

/** Reads until the walk, `budget` nodes or the time is at an end. Begins again if the page changes under the walk. */
export async function readChunks<Read extends Chunk>(
  walk: { begin(): Promise<Read | null>; resume(): Promise<Read | null> },
  budget: number,
  deadline: Deadline,
): Promise<{ chunks: Read[]; partial: boolean } | null> {
  for (let restarts = 0; ; restarts++) {
    let chunk: Read | null = await walk.begin();
    if (!chunk) return null;
    const chunks = [chunk];
    let nodes = chunk.records.length;
    while (chunk.end === 'more' && nodes < budget && deadline.remaining > TIMES.captureReserve) {
      chunk = await walk.resume();
      if (!chunk) throw pageReplaced();
      chunks.push(chunk);
      nodes += chunk.records.length;
    }
    if (chunk.end !== 'changed' || restarts === MAX_RESTARTS)
      return { chunks, partial: chunk.end !== 'done' || chunk.tooDeep };
  }
}
