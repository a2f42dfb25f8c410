import type { Finding } from '../wording/index.ts';
import type { Problem } from '../wording/voice.ts';

/**
 * - `blocker`: the browser certainly cannot start. Only documentation or the driver's source makes a cause certain.
 * - `warning`: others report that it breaks something, or its effect is unconfirmed.
 */
export type Status = 'ok' | 'warning' | 'blocker' | 'not-measured';

/** What was found, and what to do about it. */
export interface Verdict {
  status: Status;
  found: string;
  fix?: string;
}

export interface Check extends Verdict {
  /** Stable, for scripts and reports. */
  id: string;
}

type Untroubled = { status: 'ok' | 'not-measured'; found: string };

/** A problem is not yet worded, since the console shows it in its reader's language. */
export type Judgement = Untroubled | { status: 'warning' | 'blocker'; finding: Finding };

export function ok(found: string): Untroubled {
  return { status: 'ok', found };
}

export function warning(finding: Finding): Judgement {
  return { status: 'warning', finding };
}

export function blocker(finding: Finding): Judgement {
  return { status: 'blocker', finding };
}

export function notMeasured(found: string): Untroubled {
  return { status: 'not-measured', found };
}

export function worded(judgements: Record<string, Judgement>, word: (finding: Finding) => Problem): Check[] {
  return Object.entries(judgements).map(([id, one]) =>
    'finding' in one ? { id, status: one.status, ...word(one.finding) } : { id, ...one },
  );
}

export function hasBlocker(checks: Check[]): boolean {
  return checks.some(({ status }) => status === 'blocker');
}
