// What a batch is given: the person's request, and something that sends a row.
import type { Problem, Tally, Wording } from '../report.ts';
import type { Flow } from '../steps.ts';
import type { Cells } from '../templates.ts';

export interface BatchRequest {
  flow: Flow;
  /** An absolute path. A flow without parameters needs none, and is then run once. */
  data?: string;
  encoding?: string;
  sheet?: string;
  batch?: string;
  newBatch?: boolean;
  dryRun?: boolean;
  /** Lines of the data file whose rows are in doubt, and which a person has looked up. */
  markDone?: number[];
  resend?: number[];
  wording: Wording;
}

export interface Verdict {
  status: 'done' | 'failed' | 'in_doubt';
  message: string;
}

/** Each returns only when the ledger is on the disk. */
export interface Journal {
  started(): void;
  saving(): void;
}

/** What sends the rows, and who watches. */
export interface Sender {
  /** Throws if no row could be sent. */
  check(): void;
  faultOf(cells: Cells): string | undefined;
  /** Throws, without `started`, if no more rows can be sent. */
  send(cells: Cells, journal: Journal): Promise<Verdict>;
  tidy(verdict: Verdict): Promise<void>;
  /** Why no further row is to be begun. */
  reasonToStop(): string | undefined;
  mask(text: string): string;
  report(tally: Tally, row?: Problem): void;
}
