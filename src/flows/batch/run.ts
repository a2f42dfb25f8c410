// Decides of each row whether it is sent, enters that in the ledger, and stops a run that keeps failing.
import { Failure, hasCode, type Outcome } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { DataRow } from '../../tables/data-file.ts';
import { type Status } from '../report.ts';
import type { Batch } from './opening.ts';
import { FAILS_AGAIN, NEW } from './plan.ts';
import type { BatchRequest, Sender, Verdict } from './request.ts';

/** A flow that has stopped working must not put a whole file in doubt. */
const MAX_DOUBTS_IN_A_ROW = 5;
const MAX_MISSES_IN_A_ROW = 10;

interface RowOutcome {
  status: Status;
  cause?: Outcome;
  /** An earlier run, or a person, gave it the status. */
  isEarlier?: boolean;
}

export class Run {
  stopped: Outcome | undefined;
  /** Why the browser could not be brought to a row. */
  obstacle: Failure | undefined;
  private streak = { doubts: 0, misses: 0 };
  /** How long the first row took, with its login, and the slowest since. */
  private readonly pace: { first?: number; slowest?: number } = {};
  private hasUntried: boolean | undefined;

  constructor(
    private readonly request: BatchRequest,
    private readonly batch: Batch,
    private readonly sender: Sender,
  ) {}

  /** Undefined for a row that is to be sent. */
  private earlierOutcome({ line }: DataRow, index: number): RowOutcome | undefined {
    const { ledger, plan, decisions, isFinished } = this.batch;
    if (isFinished) return { status: 'done' };
    const [attempt, said] = [plan.attempts[index] ?? NEW, decisions.taken.get(index)];
    if (said) return said === 'done' ? { status: 'skipped', cause: { is: 'rowMarkedDone' } } : undefined;
    if (ledger.stateOf(attempt) === 'done') return { status: 'skipped', cause: { is: 'rowDoneEarlier' } };
    const isHeld = decisions.held.has(index);
    if (!isHeld && !ledger.isInDoubt(attempt)) return undefined;
    const round = decisions.roundsUsed(index) + 1;
    return {
      status: 'in_doubt',
      cause: { is: 'rowInDoubt', cause: { is: isHeld ? 'rowMayBeChanged' : 'rowNotProved' }, line, round },
    };
  }

  private isOutOfTime(): boolean {
    const [{ time }, { first, slowest = first }] = [this.sender, this.pace];
    return !!time && slowest !== undefined && (time.passed || time.remaining + TIMES.lastRow < slowest);
  }

  /** Rows that keep failing would otherwise use up the time of every call, and the rest would never be reached. */
  private async isPutOff(index: number): Promise<boolean> {
    const { plan, job } = this.batch;
    if (!this.sender.time || plan.attempts[index] !== FAILS_AGAIN) return false;
    if (this.hasUntried !== undefined) return this.hasUntried;
    let at = -1;
    for await (const row of job.rows.data.rows())
      if (plan.attempts[++at] === NEW && !this.earlierOutcome(row, at) && !this.sender.faultOf(row.cells))
        return (this.hasUntried = true);
    return (this.hasUntried = false);
  }

  async outcomeOf(row: DataRow, index: number): Promise<RowOutcome> {
    const earlier = this.earlierOutcome(row, index);
    if (earlier) return { ...earlier, isEarlier: true };
    const fault = this.sender.faultOf(row.cells);
    if (fault) return { status: 'failed', cause: fault };
    if (this.request.dryRun) return { status: 'pending', cause: { is: 'rowWouldBeSent' } };
    if (await this.isPutOff(index)) return { status: 'failed', cause: { is: 'rowPutOff' } };
    this.stopped ??= this.sender.reasonToStop() ?? (this.isOutOfTime() ? { is: 'runOutOfTime' } : undefined);
    const began = performance.now();
    const verdict = this.stopped ? null : await this.send(row);
    if (!verdict) return { status: 'pending', cause: { is: 'rowNotSentYet' } };
    const took = performance.now() - began;
    if (this.pace.first === undefined) this.pace.first = took;
    else this.pace.slowest = Math.max(took, this.pace.slowest ?? 0);

    // Rows that are known to fail must not keep every later run from getting past them.
    const { doubts, misses } = this.streak;
    const isMiss = verdict.status === 'in_doubt' || this.batch.plan.attempts[index] === NEW;
    this.streak =
      verdict.status === 'done'
        ? { doubts: 0, misses: 0 }
        : { doubts: doubts + Number(verdict.status === 'in_doubt'), misses: misses + Number(isMiss) };
    if (this.streak.doubts >= MAX_DOUBTS_IN_A_ROW || this.streak.misses >= MAX_MISSES_IN_A_ROW)
      this.stopped = { is: 'tooManyBadRows', count: this.streak.misses };
    if (verdict.status !== 'in_doubt' || !verdict.cause) return verdict;
    const round = this.batch.decisions.roundsUsedAfterSending(index) + 1;
    return { ...verdict, cause: { is: 'rowInDoubt', cause: verdict.cause, line: row.line, round } };
  }

  private async send(row: DataRow): Promise<Verdict | null> {
    const [{ ledger, job }, { sender }] = [this.batch, this];
    let attempt = NEW;
    try {
      const verdict = await sender.send(row.cells, {
        started: () => void (attempt = ledger.start(job.rows.keysOf(ledger.salt, job.columns, row), row.line)),
        saving: () => ledger.set(attempt, 'saving'),
      });
      ledger.set(attempt, verdict.status);
      await sender.tidy(verdict);
      return verdict;
    } catch (error) {
      if (!(error instanceof Failure) || attempt !== NEW) throw error;
      this.stopped = hasCode(error, 'CANCELLED') ? sender.reasonToStop() : undefined;
      if (!this.stopped) [this.stopped, this.obstacle] = [error.outcome, error];
      return null;
    }
  }
}
