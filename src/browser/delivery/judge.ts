// Decides what became of an input, from what the driver and the page said. It sends nothing.
import { DialogOpen, type EngineFailure, failedAs } from '../../engines/engine.ts';
import type { Verdict } from '../../page/protocol.ts';

/**
 * How far an input has come. It only moves forward, and no state is entered twice:
 *
 *     preparing ─┬─▶ arming ─▶ sentByDriver ─┬─▶ judged as not sent, sent or unknown
 *                └─▶ sentByScript ───────────┘
 *
 * A `sent` state is entered before the command that can act, so a failure of that command is never taken for "not sent"
 * without evidence. A script is armed and scheduled by one command.
 */
export type State = 'preparing' | 'arming' | 'sentByDriver' | 'sentByScript';

/** What asking the page gave. The verdict is null when the page went away and left no word. */
export type PageAnswer = { verdict: Verdict | null } | { error: unknown };

/** Each way in which a delivery can end, with what the caller is told of the input. */
export const FATES = {
  /** Its command certainly did not run. */
  commandFailed: 'not sent',
  /** The same, and a dialog is open. */
  dialogFirst: 'not sent',
  /** The driver refused it, and the page agrees that nothing came. */
  driverRefused: 'not sent',
  /** The driver refused it, and the page has gone. */
  targetGone: 'not sent',
  /** The page saw nothing, and will block it if it comes late. */
  sealedOut: 'not sent',
  /** A batch stopped before its first field. */
  batchNotBegun: 'not sent',
  /** The driver gave the target the focus and went no further. */
  onlyFocused: 'sent',
  batchEnded: 'sent',
  arrived: 'sent',
  /** The driver had no complaint, and the page has gone since. */
  pageLeft: 'sent',
  dialogOpened: 'sent',
  answerLost: 'unknown',
  /** The page could not be asked. */
  unconfirmed: 'unknown',
  batchBrokenOff: 'unknown',
  arrivedPartly: 'unknown',
  /** The page saw nothing, and cannot block it. */
  unseen: 'unknown',
} as const;

export type Ending = keyof typeof FATES;
export type Fate = (typeof FATES)[Ending];

/** The ending, where the failure of the last command settles it. With null, the page must be asked. */
export function judgeFailure(state: State, failure: EngineFailure | null): Ending | null {
  if (state === 'preparing' || state === 'arming') return 'commandFailed';
  if (failure && !failure.mayHaveRun && !failedAs(failure, 'refused', 'moved')) return 'commandFailed';
  return failedAs(failure, 'unanswered', 'timeout', 'dead') ? 'answerLost' : null;
}

/** A dialog, or a window that closes, is what native input often leads to. A script returns before it acts. */
export function complaintIn(state: State, failure: EngineFailure | null): EngineFailure | null {
  return failure?.kind === 'dialog' || (failure?.kind === 'window' && state === 'sentByDriver') ? null : failure;
}

function judgeVerdict({ arrived, progress, sealed, stray, focused }: Verdict, wasRefused: boolean): Ending {
  if (arrived === 'no' && focused && (wasRefused || sealed)) return 'onlyFocused';
  if (arrived === 'no') return wasRefused && !stray ? 'driverRefused' : sealed ? 'sealedOut' : 'unseen';
  if (!progress) return arrived === 'yes' ? 'arrived' : 'arrivedPartly';
  if (progress.begun > progress.ended) return 'batchBrokenOff';
  return progress.begun > 0 ? 'batchEnded' : 'batchNotBegun';
}

export function judge(state: State, failure: EngineFailure | null, page: PageAnswer): Ending {
  const settled = judgeFailure(state, failure);
  if (settled) return settled;
  const complaint = complaintIn(state, failure);
  const wasRefused = !!complaint && !complaint.mayHaveRun;
  if ('error' in page) {
    if (page.error instanceof DialogOpen) return wasRefused ? 'dialogFirst' : 'dialogOpened';
    return wasRefused ? 'commandFailed' : 'unconfirmed';
  }
  if (page.verdict) return judgeVerdict(page.verdict, wasRefused);
  return wasRefused ? 'targetGone' : complaint ? 'answerLost' : 'pageLeft';
}
