// One run at a time for a batch. The system holds the lock, and so gives it back however the process ends.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { createServer } from 'node:net';

/** Node does not name it. On Windows it is libuv's flag for a file that is not shared, and elsewhere BSD's. */
const EXCLUSIVE = process.platform === 'win32' ? 0x1000_0000 : 0x20 | constants.O_NONBLOCK;
/** Node 20 pads an abstract name to this length and later releases do not, so it is given in full. */
const ABSTRACT_LENGTH = 108;

/** Returns what releases it, or null if another run has it. `path` is a real path. */
export async function lock(path: string): Promise<(() => void) | null> {
  try {
    if (process.platform !== 'linux') {
      const file = openSync(`${path}.lock`, constants.O_CREAT | constants.O_RDWR | EXCLUSIVE);
      return () => closeSync(file);
    }
    const name = `ie-mode-mcp-batch-${createHash('sha256').update(path.toLowerCase()).digest('hex')}`;
    const address = `\0${name}`.padEnd(ABSTRACT_LENGTH - 1, '-');
    const server = createServer((socket) => socket.destroy()).unref();
    await once(server.listen(address), 'listening');
    return () => void server.close();
  } catch (error) {
    if (/^(EADDRINUSE|EAGAIN|EBUSY)$/.test((error as NodeJS.ErrnoException).code ?? '')) return null;
    throw error;
  }
}
