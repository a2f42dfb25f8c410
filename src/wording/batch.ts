// What a batch tells: its refusals, each row's message, and the summary.
import type { Progress, Summary, Tally } from '../flows/report.ts';
import { pageText, quoted } from '../reading/render.ts';
import type { Reader, Sentences, Voice } from './voice.ts';

const MAX_RANGES = 100;
const MAX_LISTED = 8;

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
    set: 'set',
    workers: 'workers',
  },
  person: {
    again: 'Run it again',
    batch: '--batch',
    newBatch: '--new-batch',
    markDone: '--mark-done',
    resend: '--resend',
    round: '--round',
    sheet: '--sheet',
    set: '--set',
    workers: '--workers',
  },
};

function rows(count: number, unit = 'row'): string {
  return `${count} ${unit}${count === 1 ? '' : 's'}`;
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

export function progressText(progress: Progress, after = ''): string {
  const { seconds_left: seconds = 0 } = progress;
  const minutes = Math.round(seconds / 60);
  const left =
    seconds < 90
      ? `${seconds} s`
      : minutes < 90
        ? `${minutes} min`
        : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return tallyText(progress) + after + (seconds > 0 ? `, about ${left} left` : '');
}

function headingOf(summary: Summary): string {
  const { total, skipped, failed, in_doubt: doubts, pending, rehearsal } = summary;
  const all = summary.rows ? `${rows(total, 'document')} (${rows(summary.rows)})` : rows(total);
  if (!summary.dry_run)
    return `${summary.finished ? 'finished' : 'INCOMPLETE'}: ${all}: ${tallyText(summary)}${pending ? `, ${pending} not sent yet` : ''}`;
  const parts = [
    `${pending} of ${all} would be sent`,
    skipped && `${skipped} skipped (done earlier)`,
    failed && `${failed} cannot be sent`,
    doubts && `${doubts} in doubt`,
  ];
  const what = !rehearsal
    ? 'dry run, nothing was sent'
    : rehearsal.status === 'in_doubt'
      ? 'rehearsal'
      : 'rehearsal, nothing was saved';
  return `${what}: ${parts.filter(Boolean).join(', ')}`;
}

function adviceOn(summary: Summary, reader: Reader): (string | false)[] {
  const { again, markDone, resend } = SPELLING[reader];
  const { failed, in_doubt: doubts, pending, dry_run: isTrial } = summary;
  const unsent = rows(failed + pending, summary.rows ? 'document' : 'row');
  if (summary.reads_only) return [!isTrial && pending > 0 && reader === 'agent' && `${again} to read the rest.`];
  return [
    !isTrial &&
      failed + pending > 0 &&
      `${again} to send the ${unsent} that ${failed + pending === 1 ? 'was' : 'were'} ${failed > 0 ? 'certainly not saved' : 'not sent'}.`,
    doubts > 0 &&
      `A row in doubt is never resent unasked. A person must look it up in the application: if it is there, give its line to ${markDone}, and if not, to ${resend}.`,
  ];
}

export function summaryText(summary: Summary, reader: Reader): string {
  const { failed, in_doubt: doubts, changed = 0, problems, returned = [], rehearsal, stopped } = summary;
  const unlisted = failed + doubts + changed - problems.length;
  return [
    headingOf(summary),
    rehearsal?.status === 'pending' && `  line ${rehearsal.line} rehearsed: ${pageText(rehearsal.message, 600)}`,
    ...problems.map(
      ({ line, status, message }) => `  line ${line} ${status.replace('_', ' ')}: ${pageText(message, 600)}`,
    ),
    unlisted > 0 && `  and ${unlisted} more`,
    ...returned.map(({ line, outputs = {}, files = [] }) => {
      const values = Object.entries(outputs).map(([name, value]) => `${name} ${quoted(value, 100)}`);
      return `  line ${line} gave: ${pageText([...values, ...files].join(', '), 400)}`;
    }),
    stopped && `stopped: ${pageText(stopped, 1000)}`,
    ...summary.notes.map((note) => `note: ${pageText(note)}`),
    ...adviceOn(summary, reader).map((advice) => advice && `next: ${advice}`),
    `results: ${summary.results}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** As the command takes them: `2-5,9`. */
export function numberRanges(lines: number[]): string {
  const found: [number, number][] = [];
  for (const line of [...new Set(lines)].sort((a, b) => a - b)) {
    const last = found.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else found.push([line, line]);
  }
  const texts = found
    .slice(0, MAX_RANGES)
    .map(([first, last]) => (first === last ? first : `${first}${last - first > 1 ? '-' : ','}${last}`));
  return texts.join(',') + (found.length > MAX_RANGES ? ',…' : '');
}

function ranges(lines: number[]): string {
  return `line${lines.length === 1 ? '' : 's'} ${numberRanges(lines).replace(',…', ` and more, ${lines.length} in all`)}`;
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

interface SameKey {
  line: number;
  earlier: number;
  key: string[];
}

const SHARED = {
  attached: 'An attached tab is only one.',
  desktop:
    "Windows of IE mode on one desktop share its focus, its dialogs and their cookies. Use Chromium, or a Selenium Grid of other desks, with its hub's host name in --webdriver-url.",
  profile: 'A profile folder can be open in only one. Leave out --profile, and let the flow log in.',
  cookies:
    'This flow loads saved cookies, so all would work in one session of the application. Record it with its login.',
};

const RESULTS_FAULTS = {
  data: 'That is the data file.',
  format: 'Its name must end in .csv or .xlsx.',
  folder: 'Its folder does not exist.',
  unread: 'It exists, and cannot be read. Close it, or give another name.',
  other: 'It exists, and holds something other than results. Give another name.',
};

function listed(texts: string[]): string {
  const more = texts.length > MAX_LISTED ? ` and ${texts.length - MAX_LISTED} more` : '';
  return (
    texts
      .slice(0, MAX_LISTED)
      .map((text) => quoted(text, 60))
      .join(', ') + more
  );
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
  flowNeedsData: ({ columns }: { columns: string[] }, say: Voice) =>
    `The flow needs a data file with the columns ${columns.join(', ')}, or a value for each from ${SPELLING[say.reader].set}.`,
  setNamesNoParameter: ({ name, names }: { name: string; names: string[] }, say: Voice) =>
    `${SPELLING[say.reader].set} names ${quoted(name, 100)}, which is no parameter of the flow. It has ${names.join(', ') || 'none'}.`,
  setReplacesColumn: ({ name }: { name: string }) =>
    `The column ${name} is not read, since one value was set for every row.`,
  setDiffers: ({ name, value }: { name: string; value?: string }, say: Voice) =>
    `Nothing was sent: this batch has sent rows ${value === undefined ? `without ${SPELLING[say.reader].set} ${name}` : `with ${name} set to ${quoted(value, 200)}`}, and can only go on so. ${howToSendAll(say)}`,
  lineLacksKey: ({ line, key }: { line: number; key: string[] }) =>
    `Nothing was sent: line ${line} has no ${key.join(', ')}, so it belongs to no document. Give each line its document's key.`,
  rowLacksKey: ({ key }: { key: string[] }) => `Its key, ${key.join(', ')}, is empty.`,
  keyRepeated: ({ line, earlier, key }: SameKey) =>
    `Nothing was sent: lines ${earlier} and ${line} have the same key, ${listed(key)}. A key is sent once, so keep one of them.`,
  documentLinesApart: ({ line, earlier, key }: SameKey) =>
    `Nothing was sent: line ${line} belongs to the document ${listed(key)} that begins at line ${earlier}, and another lies between them. Put a document's lines together.`,
  documentHeaderDiffers: ({
    line,
    earlier,
    key,
    column,
    cells,
  }: SameKey & { column: string; cells: [string, string] }) =>
    `Nothing was sent: the document ${listed(key)} has ${quoted(cells[0], 100)} as its ${column} at line ${earlier}, and ${quoted(cells[1], 100)} at line ${line}. It can have only one.`,
  documentPartlySent: ({ lines, sent }: { lines: number[]; sent: number[] }) =>
    `Nothing was sent: ${ranges(lines)} are one document, but an earlier run sent ${ranges(sent)} row by row, and not all of them are done. Finish it in the application, and delete its lines from the file.`,
  documentDecidedBothWays: ({ lines }: { lines: number[] }) =>
    `One document has ${ranges(lines)}, and cannot be both marked done and resent.`,
  doneKeyChanged({ line, round }: { line: number; round: number }, say: Voice) {
    const { markDone, resend, round: flag } = SPELLING[say.reader];
    const again = round > 1 ? `, with ${flag} ${round}` : '';
    return `Its key was done in an earlier run, but its cells or lines have changed since, and the change was not sent. Give line ${line} to ${resend} to send it again, or to ${markDone} if the application is right as it is${again}.`;
  },
  doneToday: 'This job has been done today, so nothing was sent. It runs again tomorrow.',
  earlierDayInDoubt: ({ day }: { day: string }) =>
    `This is the run of ${day}, which was in doubt. Today's is sent by the first run after that is decided.`,
  cellsNotOffered: ({
    name,
    lines,
    cells,
    options,
  }: {
    name: string;
    lines: number[];
    cells: string[];
    options: string[];
  }) =>
    `At ${ranges(lines)}, ${name} is ${listed(cells)}, which its drop-down list did not offer when the flow was recorded. It had ${listed(options)}. Such a row fails unless the list has it by then.`,
  cellNotOffered: ({ options }: { options: string[] }) => `The list did not offer this. It had ${listed(options)}.`,
  verifierMaySave: ({ name }: { name: string }) =>
    `The flow ${name} may save, so it cannot look rows up. That takes a flow that was saved with saves: [].`,
  verifierNeedsOthers: ({ name, names }: { name: string; names: string[] }) =>
    `The flow ${name} needs ${names.join(', ')}, which the batch's flow has no parameter for. Name its parameters as that flow does.`,
  nothingToVerify: 'This flow only reads, so it has no rows in doubt to look up.',
  lookupOfNothing: ({ names }: { names: string[] }) => `It was not looked up, since it has no ${names.join(', ')}.`,
  lookupFound: ({ name }: { name: string }) => `It was in doubt, and the flow ${name} has found it.`,
  lookupFoundNothing: 'It was looked up, and not found.',
  lookupFailed: ({ cause }: { cause?: string }) => `It could not be looked up (${cause?.replace(/\.$/, '')}).`,
  lookupFoundOther: ({ name, shown }: { name: string; shown: string }) =>
    `It was looked up, and the record that was found has ${quoted(shown, 100)} as its ${name}.`,
  lookupShowsNoUpdate:
    'A record was found, but it may have been there before. Give the reading flow an output that is named like a parameter that the row sets.',
  lookupFitsOthers: ({ line }: { line: number }) =>
    `It was not looked up, since the search could not tell it from line ${line}.`,
  workersWouldShare: ({ shared }: { shared: keyof typeof SHARED }, say: Voice) =>
    `Nothing was sent: ${SPELLING[say.reader].workers} needs a separate browser for each worker. ${SHARED[shared]}`,
  fewerWorkers: ({ count, asked, cause }: { count: number; asked: number; cause: string }) =>
    `Only ${count} of ${asked} browsers could be started, and the run went on with ${count === 1 ? 'that one' : 'those'}. ${cause}`,
  oneLoginOnly: ({ cause }: { cause?: string }, say: Voice) =>
    `The application seems to allow one login for each user: ${cause ? 'a second browser could not sign in after the first had' : 'a browser was signed out while others were signed in'}. Leave out ${SPELLING[say.reader].workers}.${cause ? ` ${cause}` : ''}`,
  resultsPathUnusable: ({ path, fault }: { path: string; fault: keyof typeof RESULTS_FAULTS }) =>
    `Nothing was sent: the results cannot go to ${path}. ${RESULTS_FAULTS[fault]}`,
  resultsNotCopied: ({ path, cause }: { path: string; cause: string }) =>
    `The results could not be written to ${path} (${cause}), and are in the output folder. Close it if a spreadsheet has it open.`,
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
  dataChangedSinceCheck: 'The file has changed since its rows were shown, so nothing was sent. These are its rows now.',
  dataChangedUnderRun:
    'The data file changed during this run, which sent the rows as they were at its start. Run it again to send any that were added.',
  resultsIncomplete: ({ cause }: { cause: string }) =>
    `The result file is incomplete, and the next run writes it again. ${cause}`,
  folderNotWritable: ({ folder, cause }: { folder: string; cause: string }) =>
    `The folder ${folder} cannot be written to (${cause}). Make room on its disk, or allow writing there.`,
  equalRows: ({ lines, areLines }: { lines: number[]; areLines: boolean }) =>
    `Equal rows are at ${ranges(lines)}. Each is a ${areLines ? 'line' : 'record'} of its own, and is sent: delete any that is there by mistake.`,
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
    `To ${tally.pending + tally.failed > 0 ? 'go on, unless the person wanted it stopped' : 'see its results'}, call browser_run_flow again with the same arguments, and make no other call until it answers. No saved row is sent again.`,
  ],
  runAtLimit: 'It has reached its limit.',
  runOutOfTime: 'The time of this call is used.',
  tooManyBadRows: ({ count }: { count: number }) =>
    `${rows(count)} in succession were not done. Check the flow and the application.`,
  noRowSent: ({ cause }: { cause: string }) => `No row was sent. ${cause}`,
} satisfies Sentences;
