// Plays every scenario in every mode on one server, and goes on past a failure.
import type { StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DocumentMode } from '../../fixtures/order-desk/modes.ts';
import { explain } from '../wording/index.ts';
import type { EngineKind } from '../common/settings.ts';
import { Caller } from './caller.ts';
import { startSite } from './site.ts';
import { type Scenario, Stage } from './stage.ts';

export interface Plan {
  server: StdioServerParameters & { args: string[] };
  engine: EngineKind;
  /** Chromium has no modes: there, this only chooses the markup of the sample pages. */
  modes: DocumentMode[];
  scenarios: Scenario[];
}

export interface Result {
  ability: string;
  /** Null on Chromium. */
  mode: DocumentMode | null;
  outcome: 'passed' | 'failed' | 'skipped' | 'not-run';
  ms?: number;
  /** Why it failed or was skipped. */
  message?: string;
  /** The tools that a failed scenario called, in order. */
  calls?: string[];
}

export interface Run {
  engine: EngineKind;
  results: Result[];
  /** Starts that failed after the browser had once started, and were tried again. */
  failedStarts: string[];
  /** Why the run ended early. */
  stopped: string | null;
}

/** In the order of play: mode by mode. */
export function emptyRun({ engine, modes, scenarios }: Plan): Run {
  const results = modes.flatMap((mode) =>
    scenarios.map(({ ability, skip }): Result => {
      const message = skip?.({ engine, mode });
      const state = message ? ({ outcome: 'skipped', message } as const) : ({ outcome: 'not-run' } as const);
      return { ability, mode: engine === 'ie' ? mode : null, ...state };
    }),
  );
  return { engine, results, failedStarts: [], stopped: null };
}

export function labelOf({ mode }: Pick<Result, 'mode'>): string {
  return mode === null ? 'Chromium' : `IE${mode}`;
}

class Player {
  private hasStarted = false;

  constructor(
    private readonly caller: Caller,
    private readonly run: Run,
    private readonly folder: string,
  ) {}

  /** Apart from any scenario, so that a browser that cannot start is told once, and not as a failure of each. */
  async ensureBrowser(mode: DocumentMode): Promise<void> {
    const { caller } = this;
    if ((await caller.call('browser_status')).includes('state: ready')) return;
    const site = await startSite(mode);
    try {
      const start = async (): Promise<string | null> => {
        await caller.attempt('browser_close');
        const { isError, text } = await caller.attempt('browser_start', { url: site.page('<p>Self-test</p>') });
        return isError ? text : null;
      };
      let failure = await start();
      // IEDriver's start hangs now and then by chance, which should not end a long run.
      if (failure && this.hasStarted) {
        this.run.failedStarts.push(failure);
        failure = await start();
      }
      if (failure) throw new Error(`The browser did not start: ${failure}`);
      this.hasStarted = true;
    } finally {
      await site.close();
    }
  }

  async play(scenario: Scenario, mode: DocumentMode): Promise<Partial<Result>> {
    const calls: string[] = [];
    this.caller.onCall = (name, _, { isError }) => calls.push(isError ? `${name} (error)` : name);
    const stage = await Stage.set(this.caller, this.run.engine, mode, this.folder);
    const began = performance.now();
    const ending = await stage.play(scenario).then(
      (): Partial<Result> => ({ outcome: 'passed' }),
      (error: unknown): Partial<Result> => ({ outcome: 'failed', message: explain(error), calls: [...calls] }),
    );
    return { ...ending, ms: Math.round(performance.now() - began) };
  }
}

/** `signal` ends the run after the scenario in hand, whose result is dropped. */
export async function runLive(plan: Plan, tell: (line: string) => void, signal: AbortSignal): Promise<Run> {
  const run = emptyRun(plan);
  const steps = plan.modes.flatMap((mode) => plan.scenarios.map((scenario) => ({ mode, scenario })));
  const folder = await mkdtemp(join(tmpdir(), 'ie-mode-stage-'));
  let caller: Caller | undefined;
  try {
    const args = [...plan.server.args, '--files-from', folder, '--output-dir', folder];
    caller = await Caller.connect({ ...plan.server, args });
    const player = new Player(caller, run, folder);
    for (const [index, { mode, scenario }] of steps.entries()) {
      const result = run.results[index] as Result;
      // Each mode gets a browser of its own, so that nothing that one left behind is blamed on the next.
      if (mode !== steps[index - 1]?.mode) await caller.attempt('browser_close');
      if (result.outcome !== 'skipped') {
        await player.ensureBrowser(mode);
        const played = await player.play(scenario, mode);
        signal.throwIfAborted();
        Object.assign(result, played);
      }
      const count = `${index + 1}/${steps.length}`.padStart(7);
      tell(`${count}  ${labelOf(result).padEnd(4)}  ${result.outcome.padEnd(7)}  ${result.ability}`);
    }
  } catch (error) {
    run.stopped = signal.aborted ? 'Interrupted.' : explain(error);
  } finally {
    // Closing the client gives the server only seconds, which is too little for IEDriver's Quit.
    await caller?.attempt('browser_close').catch(() => {});
    await caller?.close();
    await rm(folder, { recursive: true, force: true });
  }
  return run;
}
