// What a run has to tell: a result for each row as CSV, and a summary.
import { appendFileSync } from 'node:fs';
import { hasCode } from '../common/errors.ts';
import type { Settings } from '../common/settings.ts';
import { toCsv } from '../tables/write-csv.ts';
import { saveOutput } from '../policy/files.ts';

/** `skipped`: done in an earlier run. `pending`: not sent in this one. */
export type Status = 'done' | 'skipped' | 'failed' | 'in_doubt' | 'pending';

export interface Problem {
  line: number;
  status: Status;
  message: string;
}

export type Tally = Record<Status | 'total', number>;

export interface Summary extends Tally {
  /** Every row is done, and the batch is closed. */
  finished: boolean;
  dry_run: boolean;
  /** Why the run ended before the file did. */
  stopped?: string;
  /** The first of them. */
  problems: Problem[];
  notes: string[];
  results: string;
}

const MAX_PROBLEMS = 20;
const FLUSH_LENGTH = 64_000;

export function fileNameOf(name: string): string {
  const safe = [...name.replace(/[^\p{L}\p{N}_-]+/gu, '-').replace(/^-+|-+$/g, '')].slice(0, 60).join('');
  return !safe || /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(safe) ? `flow-${safe}` : safe;
}

export class Results {
  readonly tally: Tally = { total: 0, done: 0, skipped: 0, failed: 0, in_doubt: 0, pending: 0 };
  readonly problems: Problem[] = [];
  private waiting = '';

  private constructor(readonly path: string) {}

  static async create(settings: Settings, flow: string, columns: string[]): Promise<Results> {
    const stem = `${fileNameOf(flow)}-results-${new Date()
      .toISOString()
      .replace(/[-:]|\..*/g, '')
      .replace('T', '-')}`;
    const header = toCsv([['line', 'status', 'message', ...columns]]);
    for (let count = 1; ; count++) {
      try {
        return new Results(await saveOutput(settings, `${stem}${count > 1 ? `-${count}` : ''}.csv`, header));
      } catch (error) {
        if (!hasCode(error, 'INVALID_ARGUMENT') || error.outcome.is !== 'outputExists') throw error;
      }
    }
  }

  add(problem: Problem, cells: string[]): void {
    const { line, status, message } = problem;
    this.tally[status]++;
    if (/^(failed|in_doubt)$/.test(status) && this.problems.length < MAX_PROBLEMS) this.problems.push(problem);
    this.waiting += toCsv([[String(line), status, message, ...cells]]).slice(1);
    if (this.waiting.length > FLUSH_LENGTH || !/^(skipped|pending)$/.test(status)) this.flush();
  }

  /** False while a spreadsheet has the file locked. The lines are kept for the next time. */
  flush(): boolean {
    try {
      appendFileSync(this.path, this.waiting);
      this.waiting = '';
      return true;
    } catch {
      return false;
    }
  }
}
