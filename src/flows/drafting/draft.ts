// Turns a recording into a flow.
import type { Outcome } from '../../common/errors.ts';
import { markedOnce } from '../marks.ts';
import { rejectionIn, rejects } from '../recognising/rejection.ts';
import type { Recorded, RecordedStep } from '../recording.ts';
import { type Flow, isAction, isPassive, parametersIn, type Step } from '../steps.ts';
import { ANY_TEXT, withSlots } from '../templates.ts';
import type { Parameter } from './entries.ts';
import { type DraftOptions, type Job, jobFrom, parametersFrom, SECOND } from './job.ts';
import { foldLines, withoutLineCells } from './lines.ts';
import { markLookups, markSoleHits } from './lookups.ts';
import { loginLength, onceLength, parametersOfAll, reloadable, startsAtRecord, withStart } from './once.ts';
import { markOutputs, outputsUsedIn, withoutOutputs } from './outputs.ts';
import { Binding } from './parameters.ts';
import { passwordObstacle, passwordsIn, variablesFor, withoutPasswords } from './passwords.ts';
import { withDatesFilled } from './picked-dates.ts';
import { markOutcome, type Proof } from './proofs.ts';
import { refuse } from './refusal.ts';
import { guessesOf, notesOnProof, notesOnSteps } from './remarks.ts';
import { findProof, markReport, markSaves, type Pair, placeOfProof, widenedProof } from './saves.ts';
import { keptSteps, refuseEarlierJob, refuseSecondRound, withoutLookBack } from './select-steps.ts';
import * as marks from './step-marks.ts';

/** What the server knows of secrets. */
export interface Vault {
  /** Whether the variable is unset, or holds this very password. */
  isFree(variable: string, password: string): boolean;
  /** With its name in the place of each secret's value. */
  mask(text: string): string;
}

export interface Draft {
  flow: Flow;
  /** The recorded number of each step, `once` first. */
  numbers: number[];
  /** The variables that stand for passwords. */
  variables: string[];
  notes: Outcome[];
  guesses: Outcome[];
}

interface Division {
  once: RecordedStep[];
  row: RecordedStep[];
  /** How many of `once` start the browser and log in. */
  login: number;
  /** The address at which the once-only steps ended. */
  page: string;
}

function pairsOf(steps: RecordedStep[], parameters: Parameter[], binding = new Binding(steps, parameters)): Pair[] {
  return steps.map((recorded) => ({ recorded, step: binding.bind(recorded) }));
}

function divide(recording: Recorded, options: DraftOptions, parameters: Parameter[], notes: Outcome[]): Division {
  const steps = withStart(withDatesFilled(keptSteps(recording, options.skip ?? [], notes), parameters));
  const [first] = steps;
  if (first && startsAtRecord(pairsOf(steps, parameters)))
    steps[0] = { ...first, step: { ...first.step, do: 'navigate' } };
  const pairs = pairsOf(steps, parameters);
  const login = loginLength(pairs);
  const at = (split: number, row = steps.slice(split)): Division => ({
    once: steps.slice(0, split),
    row,
    login,
    page: steps[split]?.page ?? '',
  });

  const { repeatFrom } = options;
  // The latest first. A job may be saved again, with other options, after its own end has been noted.
  const jobStarts = [...recording.jobEnds]
    .map((end) => steps.findIndex(({ number }) => number > end))
    .filter((start) => start > login)
    .reverse();
  const withoutEarlierJobs = (start: number, split: number): Division => {
    notes.push({ is: 'earlierJobLeftOut' });
    return { ...at(login, steps.slice(split)), once: [...steps.slice(0, login), ...steps.slice(start, split)] };
  };
  if (repeatFrom !== undefined) {
    const split = steps.findIndex(({ number, step }) => number >= repeatFrom && step.do !== 'start');
    if (split < 0) refuse({ is: 'noStepToRepeatFrom', number: repeatFrom }, steps);
    const start = jobStarts.find((one) => one <= split);
    if (start === undefined) return at(split);
    return { ...withoutEarlierJobs(start, split), page: at(start < split ? split : login).page };
  }
  const start = jobStarts.find((one) => {
    const job = pairs.slice(one);
    return (
      job.some(({ step }) => isAction(step)) &&
      parameters.every(
        ({ name }) => parametersOfAll(job).includes(name) || (options.lines && options.key?.includes(name)),
      )
    );
  });
  return start === undefined ? at(onceLength(pairs, login, recording)) : withoutEarlierJobs(start, start);
}

/** `outputs` are those that the steps use. They come after the save, and say nothing of where that is. */
function proofOf(given: Pair[], job: Job, binding: Binding, outputs: Parameter[], notes: Outcome[]): Proof {
  const { expectText, examples, onlyReads } = job;
  const row = given.map(({ recorded, step }) => ({ recorded, step: withoutOutputs(step, outputs) }));
  const found =
    expectText === undefined ? (onlyReads ? undefined : findProof(row, binding, examples)) : binding.proof(expectText);
  if (found === undefined) return { text: undefined, at: -1 };
  const asked = withoutOutputs(found, outputs);
  const at = placeOfProof(row, asked, examples);
  const text = withoutOutputs(widenedProof(row[at], asked, binding, examples), outputs);
  if (text !== asked) notes.push({ is: 'proofWidened' });
  markReport(given[at], text, examples);
  return { text, at };
}

/** A text that the good example brought would fail every row. */
function refuseRejectedExample(row: Pair[], { rejectText = [], examples }: Job): void {
  for (const { number, seen, step } of row.map(({ recorded }) => recorded)) {
    const line = seen.before && seen.last && rejectionIn(rejectText, seen.before, seen.last, examples);
    const text = line ?? (step.dialog && rejects(rejectText, step.dialog, examples) ? step.dialog : undefined);
    if (text) refuse({ is: 'exampleRejected', number, text }, row);
  }
}

interface Row {
  row: Pair[];
  proof: string | undefined;
  guesses: Outcome[];
}

function draftRow(recording: Recorded, division: Division, once: Pair[], job: Job, notes: Outcome[]): Row {
  const { examples, lineNames } = job;
  const outputs = outputsUsedIn(division.row, job);
  const binding = new Binding(division.row, [...parametersFrom(examples), ...outputs], job.key);
  const bound = pairsOf(division.row, [], binding);
  marks.requireNumbers('saves', job.saves, bound, [...once, ...bound]);
  marks.requireNumbers('optional', job.optional, [...once, ...bound]);
  marks.markOptional([...once, ...bound], job.optional);
  let row = foldLines(bound, lineNames);
  const saves = job.saves?.map((number) => row.find(({ twin }) => twin === number)?.recorded.number ?? number);
  job.saves = saves;
  refuseRejectedExample(row, job);
  const proof = proofOf(row, job, binding, outputs, notes);
  markSaves(row, proof.at);
  if (saves) marks.markNamedSaves(row, saves);
  marks.markUnfolding(row, saves);
  marks.requireOptionalAppears(row);
  if (job.skip === undefined && !job.onlyReads) {
    const all = [...once.slice(division.login), ...row];
    refuseSecondRound(all);
    refuseEarlierJob(all);
  }
  row = markOutcome(withoutLookBack(row, notes), proof, recording, job);
  binding.tieToRecords(row);
  markOutputs(row, division.row, job, binding, outputs);
  const hits = markSoleHits(row, examples, notes);
  markLookups(row, examples);
  marks.markFiles(row);
  if (lineNames.length > 0 && !marks.markShownLines(row, job)) notes.push({ is: 'linesNotShown' });
  notes.push(...notesOnProof(job, proof), ...notesOnSteps(row, job));

  let unread = outputs;
  for (const pair of row) {
    const { reads, ...step } = pair.step;
    Object.assign(step, pair.recorded.kept);
    pair.step = withoutLineCells({ ...withoutOutputs(step, unread), reads } as Step, lineNames);
    unread = unread.filter(({ name }) => !reads?.[name]);
  }
  const isInLine = row.findLast(({ step }) => step.is_save)?.step.line;
  const isOfLine = (name: string): boolean => name.endsWith(SECOND) || (!isInLine && lineNames.includes(name));
  const text = proof.text && withSlots(proof.text, (name) => (isOfLine(name) ? ANY_TEXT : undefined));
  return { row, proof: text, guesses: [...guessesOf(row, job), ...hits] };
}

export function draftFlow(recording: Recorded, options: DraftOptions, vault: Vault): Draft {
  const notes: Outcome[] = [];
  const job = jobFrom(options);
  const parameters = parametersFrom(job.examples);
  const division = divide(recording, options, parameters, notes);
  const steps = [...division.once, ...division.row];
  const passwords = steps.flatMap(passwordsIn);
  for (const recorded of steps) {
    const obstacle =
      recorded.obstacle ?? passwordObstacle(recorded, (text) => passwords.includes(text) || vault.mask(text) !== text);
    if (obstacle) refuse({ is: 'stepNotReplayable', number: recorded.number, kind: recorded.step.do, obstacle }, steps);
  }
  if (division.row.every(({ step }) => isPassive(step))) {
    if (!division.row.some(({ step }) => step.do === 'read_table')) refuse({ is: 'noRowAction' }, steps);
    Object.assign(job, { saves: [], onlyReads: true });
  }

  const once = pairsOf(division.once, []);
  const { row, proof, guesses } = draftRow(recording, division, once, job, notes);
  // A key may only say which rows belong together.
  const used = [...parametersOfAll(row), ...parametersIn([proof ?? '']), ...(job.lines ? (job.key ?? []) : [])];
  const unused = parameters.find(({ name }) => !used.includes(name) && !name.endsWith(SECOND));
  if (unused) refuse({ is: 'exampleUnused', name: unused.name, from: row[0]?.recorded.number }, steps);

  const isCell = (password: string): boolean =>
    parameters.some(({ example }) => example === password) && !division.once.flatMap(passwordsIn).includes(password);
  const variables = variablesFor(
    passwords.filter((password) => !isCell(password)),
    vault.isFree,
  );
  const hidden = new Map([...passwords.filter(isCell).map((password) => [password, ''] as const), ...variables]);
  const clean = <Part extends Step | string>(part: Part): Part => withoutPasswords(part, hidden, vault.mask);
  const exampleOf = (text: string): string | null =>
    passwords.includes(text) ? (isCell(text) ? null : '') : clean(text) === text ? text : '';
  const mapped = <From, To>(all: Record<string, From>, map: (one: From) => To): Record<string, To> =>
    Object.fromEntries(Object.entries(all).map(([name, one]) => [name, map(one)]));
  const some = (list: string[] | undefined): string[] | undefined => (list?.length ? list : undefined);
  const [page, choices] = [reloadable(division.page, division.once), marks.choicesIn(row, job)];
  const flow: Flow = {
    name: options.name,
    parameters: mapped(job.columns, exampleOf),
    key: some(job.key),
    lines: some(job.lineNames),
    outputs: job.outputs && mapped(job.outputs, (text) => exampleOf(text) ?? ''),
    saves: job.onlyReads ? [] : undefined,
    keep_if_empty: some(job.keepIfEmpty),
    choices: choices && mapped(choices, (all) => all.map(clean)),
    reject_text: some(job.rejectText),
    expect_text: proof && clean(proof),
    once: markedOnce(once.map(({ step }) => clean(step))),
    row_page: page && clean(URL.parse(page)?.search ?? '') === URL.parse(page)?.search ? page : undefined,
    each_row: row.map(({ step }) => clean(step)),
  };
  return {
    flow,
    numbers: [...once, ...row].map(({ recorded }) => recorded.number),
    variables: [...variables.values()],
    notes,
    guesses,
  };
}
