// One server's turn at the measures: it starts the server, repeats a run, and keeps the medians or the failure.
import { messageOf } from '../../../src/common/errors.ts';
import type { Agent } from './agents.ts';
import { Connection } from './connection.ts';
import { type Figures, median, type ServerId } from './report.ts';
import type { Server } from './servers.ts';
import type { Site } from './site.ts';

export interface Bench {
  site: Site;
  runs: number;
  tokensOf(text: string): number;
  log(text: string): void;
}

export class Trial {
  readonly figures: Figures = {};

  constructor(
    readonly id: ServerId,
    readonly server: Server,
    readonly bench: Bench,
  ) {}

  tokens(texts: string[]): number {
    return texts.reduce((sum, text) => sum + this.bench.tokensOf(text), 0);
  }

  /** A server of its own for each piece of work, since one that has timed out may still be busy. */
  async withAgent<T>(work: (agent: Agent) => Promise<T>, changes: Partial<Server> = {}): Promise<T> {
    const { launch, agent } = { ...this.server, ...changes };
    const connection = await Connection.open(launch, this.bench.log);
    try {
      return await work(new agent(connection));
    } finally {
      await connection.close();
    }
  }

  /** Keeps each value as `name.key`, or the failure as `name`. */
  async record(name: string, work: () => Promise<Record<string, number>>): Promise<void> {
    this.bench.site.forget();
    try {
      for (const [key, value] of Object.entries(await work())) this.figures[`${name}.${key}`] = value;
    } catch (error) {
      this.figures[name] = { failure: messageOf(error) };
    }
  }

  /** The medians of the runs that follow one to warm up. */
  async repeat(run: () => Promise<Record<string, number>>): Promise<Record<string, number>> {
    await run();
    const samples: Record<string, number>[] = [];
    while (samples.length < this.bench.runs) samples.push(await run());
    return Object.fromEntries(Object.keys(samples[0]!).map((key) => [key, median(samples.map((one) => one[key]!))]));
  }

  /** Records the medians of a run that is repeated on one server. */
  sample(name: string, run: (agent: Agent) => Promise<Record<string, number>>): Promise<void> {
    return this.record(name, () => this.withAgent((agent) => this.repeat(() => run(agent))));
  }
}
