import type { Dialog } from '../engines/engine.ts';
import { SCRIPT_REQUEST, type Doubt, type Unlike } from '../flows/recognising/save-proof.ts';
import { type Obstacle, STEPS_WITH_PAGES } from '../flows/recording.ts';
import { quoted } from '../reading/render.ts';
import type { Sentences } from './voice.ts';

/** `complaint` is what the page has newly said. */
type Complained = { complaint?: string };

const OBSTACLES: Record<Obstacle, string> = {
  script: 'a script cannot be tied to a row, and may have done anything',
  search: 'a search is no part of the application',
  desktopDialog: 'a Windows dialog is not replayed',
  paging: 'it turned the pages of a grid',
  passwordKey: 'it typed part of a password. Use browser_fill',
  passwordInAddress: 'its address holds a password. Log in through the form',
};
const SKIP_OR_KEEP = 'Give skip with the steps to leave out, or skip: [] to keep all.';
const NAME_THEM = 'Name each parameter as its field is named, or do the job with values that differ.';

function pageSays(complaint: string | undefined): string {
  return complaint ? ` The page says ${quoted(complaint, 200)}.` : '';
}

type Place = { number: number; line?: number; step: string };

function stepAt({ number, line, step }: Place): string {
  return `each_row step ${number}${line ? `, item ${line}` : ''} (${step.slice(0, 120)})`;
}

function stepsAt(numbers: number[]): string {
  return `${numbers.length === 1 ? 'Step' : 'Steps'} ${numbers.join(', ')}`;
}

const calls = {
  ownFault: ({ cause }: { cause: string }) => `A fault in ie-mode-mcp: ${cause}`,
  programReplaced: [
    "The program's files have been replaced or removed since it started.",
    'It must be started again: restart the client or the console.',
  ] as const,
  readOnlyRefuses: ({ name }: { name: string }) =>
    `${name} cannot do that, because the server runs with --read-only. It can read and dismiss.`,
  callOutOfTime: ['The call ran out of time.', 'Check the page with browser_snapshot.'] as const,
} satisfies Sentences;

const files = {
  flowUnusable: ({ path, cause }: { path: string; cause: string }) => `${path} cannot be run: ${cause}.`,
  flowFileMissing: 'there is no such file',
  flowFileTooLarge: 'it is too large for a flow',
  flowNotUtf8: 'it is not UTF-8. Save it as that',
  flowNotJson: ({ line }: { line: number }) => `it is not JSON, near line ${line}`,
  notAFlow: 'it is not a flow. browser_save_flow writes one',
  flowVersion: ({ version, known }: { version: string; known: number }) =>
    `it is of version ${version}, and this ie-mode-mcp reads versions up to ${known}`,
  flowUnknownKey: ({ key }: { key: string }) => `it has an unknown key, ${quoted(key, 60)}`,
  flowSchemaFault: ({ place, fault }: { place: PropertyKey[]; fault: string }) =>
    [...place.map((key) => (typeof key === 'number' ? `step ${key + 1}` : String(key))), fault].join(': '),
  badParameterName: ({ name }: { name: string }) =>
    `${quoted(name, 100)} cannot be the name of a parameter. Use the header of its column, without braces`,
  parameterNotListed: ({ name }: { name: string }) => `{{${name}}} is not listed under parameters`,
  parameterUnderOnce: ({ name }: { name: string }) => `{{${name}}} stands in a step under once, where there is no row`,
  startInRow: 'start belongs under once',
  marksOutOfPlace:
    'each_row must have a step with is_save, not before first_data. Each such step, or one before the next, must have a proof',
  nameIsNoParameter: ({ list, name }: { list: string; name: string }) =>
    `${list} names ${quoted(name, 100)}, which is no column. List it under parameters, with its example`,
  keyKeptIfEmpty: ({ name }: { name: string }) => `${name} is part of the key, and so cannot be under keep_if_empty`,
  outputUsedEarly: ({ name }: { name: string }) => `{{${name}}} is used before the step that reads it`,
  outputNotRead: ({ name }: { name: string }) =>
    `the output ${name} must stand both under outputs and in a step's reads`,
  readingStepMaySave: ({ number }: { number: number }) =>
    `saves is empty, but each_row step ${number} lacks "may_save": false`,
  cannotBeOptional: ({ number }: { number: number }) =>
    `step ${number} cannot be optional. That is for a step with a target or a dialog, and not for the save itself`,
  linesOutOfPlace:
    'lines needs a key, and one unbroken run of steps that have the mark line. No other flow has that mark',
  wildcardTyped: 'a wildcard stands in a value that is to be typed',
} satisfies Sentences;

const drafting = {
  flowNotSaved: ({ cause, steps = [] }: { cause: string; steps?: string[] }) =>
    `The flow was not saved: ${cause.replace(/\.?$/, '.')}${steps.length > 0 ? ` The steps: ${steps.join('; ')}.` : ''}`,
  recordingHasGap: ({ cause }: { cause: string }) => `${cause}. Close the browser and do the job once more.`,
  tooManySteps: ({ most }: { most: number }) => `more than ${most} steps were taken`,
  stepNotRecorded: ({ cause }: { cause: string }) => `a step could not be recorded (${cause.slice(0, 200)})`,
  nothingRecorded: 'nothing has been recorded. Call browser_start and do the job once.',
  noRowAction: 'no action was recorded after the start and the login. Do the job once, then save it.',
  dialogStillOpen: 'a dialog is open. Answer it with browser_alert first.',
  noStepToSkip: ({ number }: { number: number }) => `skip names step ${number}, which does not exist.`,
  noStepToRepeatFrom: ({ number }: { number: number }) => `repeat_from is ${number}, and there is no such step.`,
  stepNotReplayable: ({ number, kind, obstacle }: { number: number; kind: string; obstacle: Obstacle }) =>
    `step ${number} (${kind}) cannot be replayed, because ${OBSTACLES[obstacle]}. If the job does not need it, give skip: [${number}].`,
  exampleUnused: ({ name, from }: { name: string; from: number | undefined }) =>
    `the example of ${name} was not typed, chosen or clicked from step ${from} on. Give it exactly as it was used.`,
  examplesEqual: ({ names, number }: { names: string[]; number: number }) =>
    `${names.join(' and ')} have the same example, so it is not clear which was typed in step ${number}. ${NAME_THEM}`,
  exampleInTwoFields: ({ name, fields }: { name: string; fields: string[] }) =>
    `the example of ${name} went into both ${fields.map((field) => JSON.stringify(field)).join(' and ')}, and may belong in only one. ${NAME_THEM}`,
  exampleRefused: ({ sentence }: { sentence: string }) =>
    `the application answered ${quoted(sentence, 200)}, which reads like a refusal. If the example was saved all the same, give that whole sentence as expect_text.`,
  jobDoneTwice: ({ numbers }: { numbers: number[] }) =>
    `steps ${numbers.join(' and ')} seem to do the same job, which every row would then do twice. ${SKIP_OR_KEEP}`,
  savedBeforeData: ({ number }: { number: number }) =>
    `step ${number} saved something before any parameter was used, and a run would save that again. ${SKIP_OR_KEEP}`,
  pointsAtExample: ({ number, given }: { number: number; given: string }) =>
    `step ${number} points at ${given}, which the application gave the example. Leave it out with skip.`,
  noSuchStep: ({ list, number }: { list: string; number: number }) =>
    `${list} names step ${number}, which is not a step of ${list === 'saves' ? 'the row' : 'the flow'}.`,
  badDateSlot: ({ slot }: { slot: string }) =>
    `${quoted(`{{${slot}}}`, 100)} is no date. Write it as {{today:yyyy-MM-dd}} or {{today-1:d.M.yy}}.`,
  linesNotTwoAlike: 'lines must hold the examples of exactly two lines, with the same names in both.',
  lineExamplesEqual: ({ name }: { name: string }) =>
    `both lines have the same example of ${name}, so their steps cannot be told apart. Do the job with values that differ.`,
  linesNeedKey: 'lines needs a key: the columns, outside lines, in which the rows of one document agree.',
  lineExampleUnused: ({ name, line }: { name: string; line: number }) =>
    `line ${line}'s example of ${name} was not typed, chosen or clicked. Give it exactly as it was used.`,
  linesDiffer: ({ numbers }: { numbers: number[] }) =>
    `the two lines were not entered one after the other by the same steps${numbers.length === 2 ? `: step ${numbers[1]} is unlike step ${numbers[0]}` : ''}. Enter them alike, or give skip.`,
  outputNotFound: ({ name }: { name: string }) =>
    `the example of the output ${name} was not seen in one place of its own during the row's last ${STEPS_WITH_PAGES} steps. Give it exactly as the page showed it, and use one of three characters or more.`,
  optionalAlwaysThere: ({ number }: { number: number }) =>
    `step ${number} may save, and its target was there before the step that leads to it. A run could not tell which rows need it.`,
  optionalInSecondLine: ({ number }: { number: number }) =>
    `the optional step ${number} was needed only for the second line. Enter the line that needs it first.`,
  exampleRejected: ({ number, text }: { number: number; text: string }) =>
    `reject_text fits ${quoted(text, 200)}, which followed step ${number} of the example itself. Give other words, or skip that try.`,

  guessedRowStart: ({ number }: { number: number }) => `A row begins at step ${number}. Give repeat_from if not.`,
  guessedSaves: ({ numbers }: { numbers: number[] }) =>
    `${stepsAt(numbers)} may store data, so a row that stops there or later is in doubt. Give saves with those that do, or [] if none does.`,
  guessedSearch: ({ numbers }: { numbers: number[] }) =>
    `${stepsAt(numbers)} is a search, and has stored nothing if the record does not come.`,
  guessedMenu: ({ numbers }: { numbers: number[] }) =>
    `${stepsAt(numbers)}: a menu is opened, unless it is open already.`,
  guessedMove: ({ number, from, to }: { number: number; from: string; to: string }) =>
    `Step ${number}'s target is ${quoted(from, 80)} in the first line and ${quoted(to, 80)} in the second, and counts on so.`,
  guessedSoleHit: ({ number }: { number: number }) =>
    `Step ${number} opens the search's only hit. A row with none, with several, or whose key the record does not show stops before it enters anything.`,

  hitIsFixed: ({ number }: { number: number }) =>
    `Step ${number} clicks the same record for every row. If it should be the row's own, have the list show the key.`,
  linesNotShown: 'The page did not show both lines after them, so a run cannot check that it has taken every line.',
  outputsNotTied: ({ names }: { names: string[] }) =>
    `The page with ${names.join(', ')} shows none of the row's cells, so a search that finds a similar record gives that one's.`,
  noFileRecorded: ({ number }: { number: number }) =>
    `No file had come by step ${number}, so a row needs none. If one is due, wait for it and save again.`,
  dateIsFixed: ({ number, slot }: { number: number; slot: string }) =>
    `Step ${number} enters the same date on every run. For one that moves on, give a parameter the example {{${slot}}}.`,
  unnamedStepSeemsToSave: ({ number }: { number: number }) =>
    `Step ${number} looks like a save, and saves does not name it. If it stores data, a row can be sent twice.`,
  stepLeftOut({ number, why }: { number: number; why: 'search' | 'redone' | 'logout' }) {
    const what = { search: 'only searched the web', redone: 'failed and was done again', logout: 'logged out' };
    return `Step ${number} ${what[why]}, and is left out${why === 'logout' ? ' with all after it' : ''}.`;
  },
  callNotRecorded: ({ kind, after }: { kind: string; after: number }) =>
    `The file that ${kind} wrote after step ${after} is not written by a run.`,
  failedStepKept: ({ number, code }: { number: number; code: string }) =>
    `Step ${number} ended with ${code}, and is kept. A row stops where that happens again.`,
  lookBackLeftOut: ({ number }: { number: number }) =>
    `Step ${number} only opened the example's own record, and is left out.`,
  earlierJobLeftOut: 'The steps of the flow that was saved before are left out.',
  noProof:
    'There is no expect_text, so a row counts as done when the page answers as it did for the example. Give the text that proves a save, if there is one.',
  proofFromRecording: 'expect_text was taken from the recording. Give it yourself if that is not what proves a save.',
  proofNotSeen:
    'expect_text was not seen to appear in the recording. A row after which it does not appear is in doubt.',
  proofHasNumber: 'expect_text holds a number. If that differs from row to row, write {{#}} in its place.',
  proofWidened: 'expect_text was widened to its sentence, whose other words a run would take for a refusal.',
  recordedInAttachedTab: [
    'It was recorded in an attached tab.',
    'Call browser_attach before browser_run_flow to use that login.',
  ] as const,
  passwordNotSaved: ({ variables }: { variables: string[] }) =>
    `The password is not saved. Before a run, the person must set the variable ${variables.join(' and ')} to it.`,
  earlierFlowKept: ({ path }: { path: string }) => `The earlier file is kept as ${path}.`,
} satisfies Sentences;

const playing = {
  rowStepFailed: (facts: Place & { isProved: boolean; cause: string } & Complained) =>
    `${facts.isProved ? 'It was saved, but a later step failed. ' : ''}${stepAt(facts)}: ${facts.cause}${pageSays(facts.complaint)}`,
  onceStepFailed: ({ number, step, cause, complaint }: { number: number; step: string; cause: string } & Complained) =>
    `The once-only step ${number} (${step}) failed. ${cause}${pageSays(complaint)}`,
  notAtRowStart: ({ entry, complaint }: { entry?: string } & Complained) =>
    `After the once-only steps ${entry ? `${entry}, with which a row begins, is missing` : 'the login form is still there. Check the user and the password'}.${pageSays(complaint)}`,
  rowRejected: ({ text }: { text: string }) => `The application says no: ${quoted(text, 300)}.`,
  lineUnusable: ({ line, cause }: { line: number; cause: string }) => `Item ${line}: ${cause}`,
  lineNotShown: ({ line, cell }: { line: number; cell: string }) =>
    `Item ${line}, ${quoted(cell, 60)}, is not among the lines that the page shows.`,
  noLineShown: "The page shows none of the document's lines.",
  outputNotShown: ({ name, count }: { name: string; count: number }) =>
    count > 0 ? `${count} places fit the output ${name}.` : `The page does not show ${name} for this record.`,
  outputsLeftOver: 'The page still shows the values that it showed before, so the record was not found.',
  outputEmpty: ({ name }: { name: string }) => `The output ${name}, which it needs, is empty.`,
  exportIncomplete: ({ path, rows, cause = '' }: { path: string; rows: number; cause?: string }) =>
    `The end of the table was not reached. ${path} holds only ${rows} of its rows. ${cause}`.trim(),
  rehearsalStopped: (place: Place) => `Stopped before ${stepAt(place)}, which may save.`,
  rehearsalEnded: ({ outputs }: { outputs: Record<string, string> }) =>
    [
      'Played to the end, since no step saves.',
      ...Object.entries(outputs).map(([name, text]) => `${name}: ${quoted(text, 100)}.`),
    ].join(' '),
  recordNotLoaded: 'It put no record into the form, as it did for the example.',
  rowStopped: 'The run was stopped.',
  keyCellEmpty: ({ parameter }: { parameter: string }) => `${parameter} is empty, and is needed to find the target.`,
  cellBreaksAddress: ({ parameter, cell }: { parameter: string; cell: string }) =>
    `${parameter} is ${cell.trim() ? quoted(cell, 10) : 'empty'}, which would make the address that of another page.`,
  proofCellEmpty: 'The cell that expect_text is made of is empty.',
  cellAfterSecret: ({ variable }: { variable: string | undefined }) =>
    `A cell cannot directly follow $${variable} in a value.`,
  neitherYesNorNo: ({ text }: { text: string }) =>
    `${quoted(text, 40)} is neither yes nor no. For a check box write true or false.`,
  flowPageUnread: 'The page could not be read.',
  targetNotUnique: ({ target, count }: { target: string; count: number }) =>
    count > 0
      ? `The target is ambiguous: ${count} elements fit ${target}.`
      : `The target is missing: no ${target} is on the page.`,
  popupNotUnique: ({ title }: { title: string }) => `The window ${JSON.stringify(title)} is missing, or open twice.`,
  awaitedTextMissed: ({ text, gone, seconds }: { text: string; gone: boolean; seconds: number }) =>
    `The text ${quoted(text, 200)} ${gone ? 'was still there after' : 'did not appear within'} ${seconds} s.`,
  unexpectedDialog: ({ dialog }: { dialog: Dialog }) =>
    `A dialog opened that the flow does not have: ${quoted(dialog.text, 300)}.`,
  dialogDidNotOpen: ({ wanted }: { wanted: string }) => `The dialog ${quoted(wanted, 300)} did not open.`,
  dialogDiffers: ({ text, wanted }: { text: string; wanted: string }) =>
    `The dialog differs. It says ${quoted(text, 300)}, and the flow has ${quoted(wanted, 300)}.`,
  fieldFailed: ({ field, cause }: { field: string | undefined; cause: string }) =>
    field ? `${field}: ${cause}` : cause,
  flowHasNoAddress: 'The flow names no address by which to find its tab. Give it a row_page.',
  windowNotFlows: 'The flow did not open this window, so it does not send it to another page.',
  tabSignedOut: ({ cause }: { cause: string }) =>
    `The tab is not signed in. Sign in there and run again. The flow cannot do it: ${cause}`,
  unsavedInTab: 'The attached tab asks before it is left, and may hold unsaved work. Finish or leave that page first.',
  pageDidNotCome: 'The page did not come.',
  applicationSilent: 'The application has not answered.',
  saveRepeated: 'The connection broke, and the browser sent the save again by itself. It may be stored twice.',
  saveInDoubt({ doubt }: { doubt: Doubt }) {
    if (doubt.kind === 'request')
      return `The request ${doubt.name === SCRIPT_REQUEST ? "of the page's script" : `for ${doubt.name}`} ${doubt.status ? `was answered with HTTP ${doubt.status}` : 'got no answer'}.`;
    return {
      errorPage: "The browser's own error page followed the save.",
      password: 'A login form followed the save.',
      question: 'The page asks a question that the flow does not have.',
      complaint: 'The answer reads like a refusal.',
    }[doubt.kind];
  },
  saveUnlikeRecorded({ part, wanted = '' }: Unlike) {
    const how = {
      pages: `the page ${wanted} did not come`,
      says: wanted ? `${quoted(wanted, 200)} did not appear in its place` : 'that one brought no message',
      clears: "the form still holds the row's values",
      lists: `${quoted(wanted, 100)} did not appear in the list`,
      posts: 'nothing was sent to the server',
      counts: `it counts none where that said ${quoted(wanted, 200)}`,
      calm: 'a further line is marked as an error',
      stands: `the page says ${quoted(wanted, 200)}`,
      states: `the page does not show ${quoted(wanted, 100)}`,
      file: 'no file came',
    };
    return `What followed is unlike the recorded save: ${how[part]}.`;
  },
  targetDidNotVanish: 'Its target is still on the page, and in the recording it was not.',
  proofMissed({ text, how }: { text: string; how: 'denied' | 'reworded' | 'old' | 'absent' }) {
    const what = {
      denied: 'appeared only in words that deny it',
      reworded: 'appeared among other words than it did for the rows before',
      old: 'was on the page before the save, and did not appear anew',
      absent: 'did not appear',
    };
    return `${quoted(text, 200)} ${what[how]}.`;
  },
} satisfies Sentences;

export type DraftingOutcome = keyof typeof drafting;

export const flows = { ...calls, ...files, ...drafting, ...playing };
