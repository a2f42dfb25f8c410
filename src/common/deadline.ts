import { Failure } from './errors.ts';

/** When a piece of work must end, and whether the client still wants it. */
export class Deadline {
  private readonly endsAt: number;

  constructor(
    milliseconds: number,
    readonly signal?: AbortSignal,
  ) {
    this.endsAt = performance.now() + milliseconds;
  }

  get remaining(): number {
    return Math.max(0, this.endsAt - performance.now());
  }

  get passed(): boolean {
    return this.remaining === 0;
  }

  /** A deadline that is no later than this one. */
  within(milliseconds: number): Deadline {
    return new Deadline(Math.min(milliseconds, this.remaining), this.signal);
  }

  throwIfCancelled(): void {
    if (this.signal?.aborted) throw new Failure('CANCELLED', { is: 'cancelled' });
  }

  /** The work's result, or `late` once the deadline passes or the call is cancelled. The work itself goes on. */
  async race<T>(work: Promise<T>): Promise<{ value: T } | 'late'> {
    let giveUp = (): void => {};
    const late = new Promise<'late'>((resolve) => (giveUp = () => resolve('late')));
    // Rounded up, so that `passed` is true by the time the timer fires.
    const timer = setTimeout(giveUp, this.signal?.aborted ? 0 : Math.ceil(this.remaining) + 1);
    this.signal?.addEventListener('abort', giveUp);
    try {
      return await Promise.race([work.then((value) => ({ value })), late]);
    } finally {
      clearTimeout(timer);
      this.signal?.removeEventListener('abort', giveUp);
    }
  }

  /** The interval between two polls. It ends early with the deadline. */
  async pause(milliseconds: number): Promise<void> {
    await this.within(milliseconds).race(new Promise(() => {}));
    this.throwIfCancelled();
  }

  /**
   * Asks until the probe gives something other than `undefined`. It asks at least once, and once more when the
   * deadline has passed. An error that `tolerate` accepts counts as no answer yet. A probe must only read.
   */
  async until<T>(
    probe: () => Promise<T | undefined> | T | undefined,
    { every, tolerate }: { every: number; tolerate?: (error: unknown) => boolean },
  ): Promise<T | undefined> {
    for (;;) {
      const isLast = this.passed;
      try {
        const answer = await probe();
        if (answer !== undefined) return answer;
      } catch (error) {
        if (!tolerate?.(error)) throw error;
      }
      if (isLast) return undefined;
      await this.pause(every);
    }
  }
}
