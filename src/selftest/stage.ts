import { type DocumentMode, type OrderDesk, startOrderDesk } from '../../fixtures/order-desk/server.ts';
import type { EngineKind } from '../common/settings.ts';
import { type Arguments, type Caller, refIn } from './caller.ts';
import { type PageOptions, type Site, startSite } from './site.ts';

export interface Scenario {
  /** What it proves, in a few words. */
  ability: string;
  /** Why it does not apply to this engine and mode, if it does not. */
  skip?(stage: Pick<Stage, 'engine' | 'mode'>): string | null;
  run(stage: Stage): Promise<void>;
}

/** What one scenario runs on: fresh sites in one document mode, and a server with text output. */
export class Stage {
  private constructor(
    readonly caller: Caller,
    readonly engine: EngineKind,
    readonly mode: DocumentMode,
    readonly folder: string,
    readonly site: Site,
    /** Of another origin. */
    readonly otherSite: Site,
    readonly desk: OrderDesk,
  ) {}

  static async set(caller: Caller, engine: EngineKind, mode: DocumentMode, folder: string): Promise<Stage> {
    return new Stage(
      caller,
      engine,
      mode,
      folder,
      await startSite(mode),
      await startSite(mode),
      await startOrderDesk(),
    );
  }

  /** Runs a scenario. After a failure the browser is closed, so that the next one starts clean. */
  async play(scenario: Scenario): Promise<void> {
    try {
      await scenario.run(this);
    } catch (error) {
      await this.caller.attempt('browser_close');
      throw error;
    } finally {
      await Promise.all([this.site.close(), this.otherSite.close(), this.desk.close()]);
    }
  }

  /** Returns the snapshot. The browser is started on first need. */
  async visit(url: string): Promise<string> {
    const { isError, text } = await this.caller.attempt('browser_navigate', { url });
    if (isError && !text.includes('NO_SESSION')) throw new Error(`browser_navigate failed: ${text}`);
    return isError ? this.caller.call('browser_start', { url }) : text;
  }

  open(markup: string, options?: PageOptions): Promise<string> {
    return this.visit(this.site.page(markup, options));
  }

  /** Calls a tool on the control that an earlier answer shows with these words. */
  on(answer: string, words: string, tool: string, args: Arguments = {}): Promise<string> {
    return this.caller.call(tool, { ref: refIn(answer, words), ...args });
  }

  click(answer: string, words: string, args: Arguments = {}): Promise<string> {
    return this.on(answer, words, 'browser_click', args);
  }
}
