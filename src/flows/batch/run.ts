// Decides of each row whether it is sent, enters that in the ledger, and stops a run that keeps failing.
import { Failure, hasCode, type Outcome } from '../../common/errors.ts';
import type { DataRow } from '../../tables/index.ts';
import { type Status } from '../report.ts';
import type { Ledger } from './ledger.ts';
import { keysOf, NEW } from './plan.ts';
import type { BatchRequest, Sender, Verdict } from './request.ts';

/** A flow that has stopped working must not put a whole file in doubt. */
const MAX_DOUBTS_IN_A_ROW = 5;
const MAX_MISSES_IN_A_ROW = 10;

export class Run {
  stopped: Outcome | undefined;
  /** Why the browser could not be brought to a row. */
  obstacle: Failure | undefined;
  private streak = { doubts: 0, misses: 0 };

  constructor(
    private readonly request: BatchRequest,
    private readonly ledger: Ledger,
    private readonly sender: Sender,
  ) {}

  async outcomeOf(
    row: DataRow,
    attempt: number,
    settled: 'done' | 'failed' | undefined,
  ): Promise<{ status: Status; cause?: Outcome }> {
    const state = settled ?? this.ledger.stateOf(attempt);
    if (state === 'done') return { status: 'skipped', cause: { is: settled ? 'rowMarkedDone' : 'rowDoneEarlier' } };
    if (state && state !== 'failed') return { status: 'in_doubt', cause: { is: 'rowInDoubtEarlier' } };
    const fault = this.sender.faultOf(row.cells);
    if (fault) return { status: 'failed', cause: fault };
    if (this.request.dryRun) return { status: 'pending', cause: { is: 'rowWouldBeSent' } };
    this.stopped ??= this.sender.reasonToStop();
    const verdict = this.stopped ? null : await this.send(row);
    if (!verdict) return { status: 'pending', cause: { is: 'rowNotSentYet' } };

    // Rows that are known to fail must not keep every later run from getting past them.
    const { doubts, misses } = this.streak;
    const isMiss = verdict.status === 'in_doubt' || attempt === NEW;
    this.streak =
      verdict.status === 'done'
        ? { doubts: 0, misses: 0 }
        : { doubts: doubts + Number(verdict.status === 'in_doubt'), misses: misses + Number(isMiss) };
    if (this.streak.doubts >= MAX_DOUBTS_IN_A_ROW || this.streak.misses >= MAX_MISSES_IN_A_ROW)
      this.stopped = { is: 'tooManyBadRows', count: this.streak.misses };
    return verdict;
  }

  private async send(row: DataRow): Promise<Verdict | null> {
    const { ledger, sender } = this;
    let attempt = NEW;
    try {
      const verdict = await sender.send(row.cells, {
        started: () =>
          void (attempt = ledger.start(keysOf(ledger.salt, ledger.columnSets.at(-1) ?? [], row), row.line)),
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
