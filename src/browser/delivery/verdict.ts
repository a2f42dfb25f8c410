// Asks the page what became of an input: at once, and again in a later call if it could not say.
import type { Deadline } from '../../common/deadline.ts';
import type { Outcome } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { failedAs } from '../../engines/engine.ts';
import type { Along, Answered, Verdict } from '../../page/protocol.ts';
import type { Call } from '../call.ts';
import { type FrameHop, type PageAgentClient, retryWhileNavigating } from '../page-agent-client.ts';
import type { Windows } from '../windows.ts';
import type { EnteredValues } from './entered-values.ts';
import type { InputSubject } from './input-kinds.ts';
import type { Fate } from './judge.ts';

export interface WatchedInput {
  readonly window: string;
  /** They lead to the window of the agent that watches it. */
  readonly frames: FrameHop[];
  /** The agent that was asked to watch it. */
  readonly agent: string;
  readonly token: string;
  readonly scripted: boolean;
  readonly subject: InputSubject;
}

/** What the first question about an input also asks for, and who is given each answer that has it. */
export interface Extra {
  along: Along;
  take(answer: Answered<'verdict'>, isFinal: boolean): void;
}

/** A dialog may keep the script that starts an input from running at all. Once asked, the agent refuses that token. */
const NEVER_ARMED: Verdict = { arrived: 'no', sealed: true, stray: null, holds: null, actual: null, charset: '' };

function lateNotice(input: InputSubject, told: Fate, verdict: Verdict | 'untold' | null): Outcome | null {
  if (!verdict || told === 'not sent') return null;
  const late = { is: 'lateVerdict', input } as const;
  if (verdict === 'untold') return { ...late, news: 'untold' };
  const { arrived, progress } = verdict;
  if (progress && input.refs.length > 1)
    return { is: 'lateProgress', reached: input.refs.slice(0, progress.begun), rest: input.refs.slice(progress.begun) };
  if (arrived === 'partly') return { ...late, news: 'partly' };
  if (arrived === 'no') return { ...late, news: verdict.sealed ? 'never' : 'notYet' };
  if (verdict.holds === false || progress?.differs) return { ...late, news: 'differs' };
  return told === 'unknown' ? { ...late, news: 'arrived' } : null;
}

/** The last input, until the page has given its verdict. A dialog or a lost answer may come first. */
export class PendingInput {
  private pending: { input: WatchedInput; told: Fate } | null = null;

  constructor(
    private readonly agent: PageAgentClient,
    private readonly windows: Windows,
    private readonly entered: EnteredValues,
  ) {}

  /** `told` is what the caller is told of it meanwhile. */
  keep(input: WatchedInput, told: Fate): void {
    this.pending = { input, told };
  }

  drop(): void {
    this.pending = null;
  }

  /** Null when the page went away and left no word. An input that was not sent is not waited for. */
  async ask(input: WatchedInput, told: Fate, deadline: Deadline, extra?: Extra): Promise<Verdict | null> {
    const started = performance.now();
    const scripted = input.subject.kind === 'drag' ? TIMES.dragArrival : TIMES.scriptedArrival;
    let patience = told === 'not sent' ? 0 : input.scripted ? scripted : TIMES.nativeArrival;
    try {
      for (let also = input.frames.length === 0 ? extra : undefined; ; also = undefined) {
        const last = performance.now() - started >= patience;
        const answer = await retryWhileNavigating(deadline, async () => {
          await this.agent.useWindow(input.window, deadline);
          return this.agent.ask(input.frames, 'verdict', { token: input.token, last, ...also?.along }, deadline);
        });
        const verdict = answer?.value ?? (answer?.agent === input.agent ? NEVER_ARMED : null);
        const isFinal = !verdict || last || (verdict.arrived === 'yes' && verdict.holds !== false);
        if (answer) also?.take(answer, isFinal);
        if (isFinal) return verdict;
        if (verdict.arrived === 'yes' || (input.subject.kind === 'drag' && verdict.sealed))
          patience = Math.min(patience, TIMES.nativeArrival);
        // A browser that answers at once is asked again at once.
        await deadline.pause(Math.min(TIMES.verdictPoll, performance.now() - started));
      }
    } catch (error) {
      if (!failedAs(error, 'window')) throw error;
      // This fails if the whole browser has gone, which says nothing about the input.
      await this.windows.refresh(deadline);
      return null;
    }
  }

  /** Asks the page whether the pending input arrived. True, with a notice, if that differs from what we reported. */
  async confirm(call: Call): Promise<boolean> {
    if (!this.pending) return false;
    const { input, told } = this.pending;
    const verdict = await this.ask(input, told, call.deadline.within(TIMES.lateVerdict)).catch((error: unknown) => {
      // A page that cannot tell must not fail every later call. One that is only busy is asked again.
      if (failedAs(error, 'script', 'other', 'moved', 'timeout')) return 'untold' as const;
      throw error;
    });
    this.drop();
    if (verdict !== 'untold' && verdict?.rewritten) this.entered.noteRewritten(input.agent, verdict.rewritten);
    const notice = lateNotice(input.subject, told, verdict);
    if (notice) call.notify(notice);
    return notice !== null;
  }
}
