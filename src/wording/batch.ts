// What a batch tells: its refusals, each row's message, and the summary.
import type { Summary, Tally } from '../flows/report.ts';
import { pageText } from '../reading/render.ts';
import type { Reader, Sentences } from './voice.ts';

/** An agent calls the tool, and a person runs the command. */
const SPELLING = {
  agent: {
    again: 'Call again',
    batch: 'batch',
    newBatch: 'new_batch (--new-batch)',
    markDone: 'mark_done',
    resend: 'resend',
  },
  person: {
    again: 'Run it again',
    batch: '--batch',
    newBatch: '--new-batch',
    markDone: '--mark-done',
    resend: '--resend',
  },
};

function rows(count: number): string {
  return `${count} row${count === 1 ? '' : 's'}`;
}

export function tallyText({ done, skipped, failed, in_doubt: doubts }: Tally): string {
  const parts = [
    `${done} done`,
    skipped && `${skipped} skipped (done earlier)`,
    failed && `${failed} failed`,
    doubts && `${doubts} in doubt`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function summaryText(summary: Summary, reader: Reader): string {
  const wording = SPELLING[reader];
  const { total, skipped, failed, in_doubt: doubts, pending, problems, stopped } = summary;
  const others = [
    skipped && `${skipped} skipped (done earlier)`,
    failed && `${failed} cannot be sent`,
    doubts && `${doubts} in doubt`,
  ];
  const heading = summary.dry_run
    ? `dry run, nothing was sent: ${[`${pending} of ${rows(total)} would be sent`, ...others].filter(Boolean).join(', ')}`
    : `${summary.finished ? 'finished' : 'INCOMPLETE'}: ${rows(total)}: ${tallyText(summary)}${pending ? `, ${pending} not sent yet` : ''}`;
  const unlisted = failed + doubts - problems.length;
  const next = [
    !summary.dry_run &&
      failed + pending > 0 &&
      `${wording.again} to send the ${rows(failed + pending)} that ${failed + pending === 1 ? 'was' : 'were'} certainly not saved.`,
    doubts > 0 &&
      `A row in doubt is never resent unasked. A person must look it up in the application: if it is there, give its line to ${wording.markDone}, and if not, to ${wording.resend}.`,
  ];
  return [
    heading,
    ...problems.map(
      ({ line, status, message }) => `  line ${line} ${status.replace('_', ' ')}: ${pageText(message, 600)}`,
    ),
    unlisted > 0 && `  and ${unlisted} more`,
    stopped && `stopped: ${pageText(stopped, 1000)}`,
    ...summary.notes.map((note) => `note: ${pageText(note)}`),
    ...next.map((advice) => advice && `next: ${advice}`),
    `results: ${summary.results}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export const batch = {
  rowMarkedDone: 'Marked done by request.',
  rowDoneEarlier: 'Done in an earlier run.',
  rowInDoubtEarlier: 'An earlier run may have saved it, and saw no proof.',
  rowWouldBeSent: 'Would be sent.',
  rowNotSentYet: 'Not sent yet.',
  runCancelled: 'It was cancelled.',
  runOutOfTime: 'The time of this call is used.',
  tooManyBadRows: ({ count }: { count: number }) =>
    `${rows(count)} in succession were not done. Check the flow and the application.`,
  noRowSent: ({ cause }: { cause: string }) => `No row was sent. ${cause}`,
} satisfies Sentences;
