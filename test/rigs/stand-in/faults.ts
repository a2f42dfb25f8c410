import type { LAUNCH_ERRORS } from './errors.ts';
import type { Command, CommandName } from './routes.ts';

type Kind =
  /** Native input reports success and nothing is sent. */
  | { kind: 'lost' }
  /** Native input reports success now and is sent on `release()`. */
  | { kind: 'late' }
  /** The connection is cut, by default after the command has run. */
  | { kind: 'cut'; when?: 'before' | 'after' }
  /** No reply until `release()`, or for `ms`; by default the command has not run yet. */
  | { kind: 'hang'; when?: 'before' | 'after'; ms?: number }
  /** The command does not run, and HTTP 200 carries the error message as its value. */
  | { kind: 'errorAsSuccess'; message?: string }
  /** The command does not run: `Unable to get browser`. */
  | { kind: 'noBrowser' }
  /** A script gives null, by default without having run. */
  | { kind: 'nullScript'; when?: 'before' | 'after' }
  /**
   * The command leads to a leave-page prompt that opens at the worst moment: any question about it within `ms`
   * is told of none, and yet it is there for an ordinary command to accept.
   */
  | { kind: 'latePrompt'; ms: number }
  | { kind: 'emptyScreenshot' }
  /** The command runs, and its reply is half a JSON text. */
  | { kind: 'garbled' }
  /** With `sticks`, the failed session stays in the driver's table and blocks every later one. */
  | { kind: 'launchError'; error: keyof typeof LAUNCH_ERRORS; sticks?: boolean }
  /** From this command to the end of the session, scripts see plain Chromium. */
  | { kind: 'chromium' }
  /** From this command to the end of the session, the cookie commands work, as they do in IE11 itself. */
  | { kind: 'cookieHook' }
  /** Keys are sent without their modifiers. */
  | { kind: 'bareKeys' }
  /** From this command to the end of the session, a new window never gets a handle. */
  | { kind: 'neverListed' }
  /** The browser dies, by default before the command runs. */
  | { kind: 'browserDies'; when?: 'before' | 'after' };

export type Fault = Kind & {
  /** The commands to strike. Default: those that the kind is about, else any. */
  command?: CommandName | CommandName[];
  match?: (command: Command) => unknown;
  /** Default 1; may be Infinity. */
  times?: number;
};

const INPUT: CommandName[] = ['click', 'keys', 'actions'];
const ABOUT: Partial<Record<Fault['kind'], CommandName[]>> = {
  lost: INPUT,
  late: INPUT,
  bareKeys: ['keys'],
  nullScript: ['execute'],
  emptyScreenshot: ['screenshot', 'elementScreenshot'],
  cookieHook: ['cookies'],
  launchError: ['newSession'],
};

/** The faults that are waiting for a command, and the commands that are being held. */
export class Faults {
  private readonly armed: { fault: Fault; left: number }[] = [];
  private readonly held: (() => void)[] = [];

  inject(fault: Fault): () => void {
    const entry = { fault, left: fault.times ?? 1 };
    this.armed.push(entry);
    return () => void (entry.left = 0);
  }

  /** A command meets at most one fault: the first injected that fits. */
  take(command: Command): Fault | undefined {
    const entry = this.armed.find(({ fault, left }) => {
      const names: string[] = [fault.command ?? ABOUT[fault.kind] ?? command.name].flat();
      return left > 0 && names.includes(command.name) && (!fault.match || fault.match(command));
    });
    if (entry) entry.left--;
    return entry?.fault;
  }

  hold(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      this.held.push(resolve);
      if (ms !== undefined) setTimeout(resolve, ms).unref();
    });
  }

  release(): void {
    for (const resume of this.held.splice(0)) resume();
  }
}
