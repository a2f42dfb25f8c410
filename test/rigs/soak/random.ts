import { createHash } from 'node:crypto';

/** The same seed gives the same choices. When a timed fault lands still depends on the machine. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  below(limit: number) {
    return createHash('sha256').update(`${this.seed} ${this.drawn++}`).digest().readUInt32LE() % limit;
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)];
  }

  weighted<Name extends string>(weights: Partial<Record<Name, number>>) {
    return this.pick(
      Object.entries<number>(weights as any).flatMap(([name, weight]) => Array<Name>(weight).fill(name as Name)),
    );
  }
}
