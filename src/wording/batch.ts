// What a batch tells: its refusals, each row's message, and the summary.
import type { Summary, Tally } from '../flows/report.ts';
import { pageText } from '../reading/render.ts';
import type { Reader, Sentences, Voice } from './voice.ts';

const MAX_RANGES = 100;

/** An agent calls the tool, and a person runs the command. */
const SPELLING = {
  agent: {
    again: 'Call again',
    batch: 'batch',
    newBatch: 'new_batch (--new-batch)',
    markDone: 'mark_done',
    resend: 'resend',
    round: 'round',
    sheet: 'sheet',
  },
  person: {
    again: 'Run it again',
    batch: '--batch',
    newBatch: '--new-batch',
    markDone: '--mark-done',
    resend: '--resend',
    round: '--round',
    sheet: '--sheet',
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

/** As the command takes them: `2-5,9`. */
function ranges(lines: number[]): string {
  const found: [number, number][] = [];
  for (const line of [...new Set(lines)].sort((a, b) => a - b)) {
    const last = found.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else found.push([line, line]);
  }
  const texts = found
    .slice(0, MAX_RANGES)
    .map(([first, last]) => (first === last ? first : `${first}${last - first > 1 ? '-' : ','}${last}`));
  return `line${lines.length === 1 ? '' : 's'} ${texts.join(',')}${found.length > MAX_RANGES ? ` and more, ${lines.length} in all` : ''}`;
}

function howToDecide(round: number, { reader }: Voice): string {
  const wording = SPELLING[reader];
  const again = round > 1 ? ` Add ${wording.round} ${round}, since such a line was decided before.` : '';
  return `A person must look them up in the application: give the lines that are there to ${wording.markDone}, and those that are not to ${wording.resend}.${again}`;
}

function howToSendAll({ reader }: Voice): string {
  return `To send every row anew, also those that were sent, give ${SPELLING[reader].batch} a name that has not been used.`;
}

interface EarlierBatch {
  flow: string;
  batch: string;
  name: string;
  lines: number[];
  sheet?: string;
  hasOthers: boolean;
}

export const batch = {
  batchBusy: 'Another run is working on this batch, so nothing was sent. Wait until it has ended.',
  batchClosed: ({ results, cause }: { results: string; cause?: string }, say: Voice) =>
    `This batch is finished and closed, so nothing was sent. ${cause ? `Its results are incomplete. ${cause}` : `Its results are in "${results}".`} ${howToSendAll(say)} ${SPELLING[say.reader].newBatch} is for a file that holds other rows.`,
  newBatchOfSentRows: ({ lines }: { lines: number[] }, say: Voice) =>
    `Nothing was sent: an earlier run has sent this file's rows, except ${ranges(lines)}. To send only what is left, leave out ${SPELLING[say.reader].newBatch}. ${howToSendAll(say)}`,
  sentRowsChanged(facts: { lines: number[]; vanished: number[]; round: number; mayRenew: boolean }, say: Voice) {
    const { lines, vanished, round, mayRenew } = facts;
    const ifOther = mayRenew
      ? `If the file now holds another batch, give ${SPELLING[say.reader].newBatch} to send all of it.`
      : howToSendAll(say);
    return `Nothing was sent: what an earlier run sent from ${ranges(vanished)} has been changed or deleted, or is read in another encoding, and may now be ${ranges(lines)}. ${howToDecide(round, say)} ${ifOther}`;
  },
  sentByEarlierBatch({ flow, batch, name, lines, sheet, hasOthers }: EarlierBatch, say: Voice) {
    const wording = SPELLING[say.reader];
    const who = `the batch ${JSON.stringify(name)} (flow ${flow}${batch === name || !batch ? '' : `, ${batch}`})`;
    const what = `Nothing was sent: ${who} ${hasOthers ? 'and others have' : 'has'} sent ${ranges(lines)} of this file, or may have.`;
    const way = hasOthers
      ? 'To send only the rest, delete those lines from the file.'
      : sheet === undefined
        ? `To go on with it and send only the rest, give ${wording.batch} ${JSON.stringify(name)}.`
        : `It has the same rows, and goes on with ${wording.sheet} ${JSON.stringify(sheet)}.`;
    return `${what} ${way} ${howToSendAll(say)}`;
  },
  sentByOtherBatch: ({ name, lines, round }: { name: string; lines: number[]; round: number }, say: Voice) =>
    `Nothing was sent: another batch, ${JSON.stringify(name)}, has sent ${ranges(lines)} of this file, or may have. ${howToDecide(round, say)} Decide them all at once.`,
  keyColumnGone: ({ columns }: { columns: string[] }, say: Voice) =>
    `The rows that were sent are known by the column ${columns.join(', ')} too, which the file no longer has. Put it back. ${howToSendAll(say)}`,
  flowNeedsData: ({ columns }: { columns: string[] }) =>
    `The flow needs a data file with the columns ${columns.join(', ')}.`,
  dataHasNoRows: ({ path }: { path: string }) => `${path} has no rows.`,
  lineDecidedBothWays: ({ line }: { line: number }) => `Line ${line} cannot be both marked done and resent.`,
  noRowInDoubt: ({ lines }: { lines: number[] }) =>
    `No row in doubt is at ${ranges(lines)} of the data file, so nothing was done. A dry run lists them.`,
  ledgerTooNew: ({ path, version, readable }: { path: string; version: string; readable: number }) =>
    `The ledger ${path} is of version ${version}, and this ie-mode-mcp reads up to version ${readable}.`,
  ledgerDamaged: ({ path, line }: { path: string; line: number }) =>
    `Line ${line} of the ledger ${path} is damaged, so it is not known what was sent. Take the rows that the application has out of the data file, and run it as a batch of another name.`,
  runBrokeOff: ({ cause, home }: { cause: string; home: string }) =>
    `The run stopped: ${cause.replace(/\.$/, '')}. The ledger is in ${home}, and a dry run shows where each row stands.`,
  sentRowsDeleted: ({ count }: { count: number }) =>
    `${rows(count)} that an earlier run sent can no longer be found in the file.`,
  begunWithOtherFlow: ({ flow }: { flow: string }) => `The batch was begun with the flow ${flow}.`,
  newBatchResumed: 'A batch of these rows was begun already, so it is resumed. A batch of another name starts over.',
  dataChangedUnderRun:
    'The data file changed during this run, which sent the rows as they were at its start. Run it again to send any that were added.',
  resultsIncomplete: ({ cause }: { cause: string }) =>
    `The result file is incomplete, and the next run writes it again. ${cause}`,
  folderNotWritable: ({ folder, cause }: { folder: string; cause: string }) =>
    `The folder ${folder} cannot be written to (${cause}). Make room on its disk, or allow writing there.`,
  equalRows: ({ lines }: { lines: number[] }) =>
    `Equal rows are at ${ranges(lines)}. Each is a record of its own, and is sent: delete any that is there by mistake.`,
  // First, since a summary cuts a long message.
  rowInDoubt: ({ cause, line, round }: { cause: string; line: number; round: number }) =>
    round > 1
      ? `Line ${line} was decided before, so a new decision needs round ${round} (--round ${round}). ${cause}`
      : cause,
  rowMarkedDone: 'Marked done by request.',
  rowDoneEarlier: 'Done in an earlier run.',
  rowMayBeChanged: 'It may be a row that an earlier run sent, changed since.',
  rowNotProved: 'An earlier run may have saved it, and saw no proof.',
  rowWouldBeSent: 'Would be sent.',
  rowNotSentYet: 'Not sent yet.',
  rowPutOff: 'It has failed more than once, and is tried again when the other rows have been.',
  runCancelled: 'It was cancelled.',
  batchStopped: ({ tally }: { tally: Tally }) => [
    `The batch was stopped. Of ${rows(tally.total)}: ${tallyText(tally)}, ${tally.pending} not sent yet.`,
    `To ${tally.pending + tally.failed > 0 ? 'go on, unless the person wanted it stopped' : 'see its results'}, call browser_run_flow again with the same arguments, and make no other call until it answers. No row is sent twice.`,
  ],
  runOutOfTime: 'The time of this call is used.',
  tooManyBadRows: ({ count }: { count: number }) =>
    `${rows(count)} in succession were not done. Check the flow and the application.`,
  noRowSent: ({ cause }: { cause: string }) => `No row was sent. ${cause}`,
} satisfies Sentences;
