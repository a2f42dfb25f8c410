import { Failure } from '../common/errors.ts';
import type { HelperClient, HelperConnection } from './helper-client.ts';
import { ACQUIRE_MUTEX, RELEASE_MUTEX } from './protocol.ts';

/** The desktop mutex. It excludes other processes only: like the Win32 mutex behind it, it can be held twice over. */
export class DesktopLock {
  private readonly holds = new Set<{ through: HelperConnection }>();

  constructor(private readonly helper: HelperClient) {}

  async hold<T>(work: () => Promise<T>): Promise<T> {
    const hold = { through: await this.acquire() };
    this.holds.add(hold);
    try {
      return await work();
    } finally {
      this.holds.delete(hold);
      await release(hold.through);
    }
  }

  /** A helper that dies takes the mutex with it. This takes it back before the work in hand goes on. */
  async renew(): Promise<void> {
    for (const hold of this.holds) {
      if (hold.through.alive) continue;
      const through = await this.acquire();
      // Meanwhile the work may have ended, or another caller may have renewed the hold.
      if (this.holds.has(hold) && !hold.through.alive) hold.through = through;
      else await release(through);
    }
  }

  private async acquire(): Promise<HelperConnection> {
    const connection = await this.helper.connect();
    const { acquired } = await connection.call(ACQUIRE_MUTEX, {});
    if (acquired) return connection;
    throw new Failure('DESKTOP_BUSY', { is: 'desktopBusy' });
  }
}

/** Never fails, so that it cannot hide the work's own result: ending the helper frees the mutex too. */
async function release(connection: HelperConnection): Promise<void> {
  await connection.call(RELEASE_MUTEX, {}).catch(() => connection.stop({ is: 'helperKeptMutex' }));
}
