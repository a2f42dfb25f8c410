// Turns a recording into a flow.
import { ToolError } from '../../common/errors.ts';
import { isParameterName } from '../flow-file.ts';
import { matchesIn } from '../recognising/targets.ts';
import type { Recording, RecordedStep } from '../recording.ts';
import { type Flow, isAction, isPassive, parametersIn, type Step } from '../steps.ts';
import type { Cells } from '../templates.ts';
import type { Parameter } from './entries.ts';
import { loginLength, onceLength, parametersOfAll, reloadable, startsAtRecord, withStart } from './once.ts';
import { Binding } from './parameters.ts';
import { passwordObstacle, passwordsIn, variablesFor, withoutPasswords } from './passwords.ts';
import { findProof, markReport, markSaves, type Pair, placeOfProof, widenedProof } from './saves.ts';
import { keptSteps, refuse, refuseEarlierJob, refuseSecondRound, withoutLookBack } from './select-steps.ts';

export interface Wishes {
  name: string;
  parameters: Cells;
  expectText?: string;
  /** The number of the first step that is done for each row. */
  repeatFrom?: number;
  skip?: number[];
}

/** What the server knows of secrets. */
export interface Vault {
  /** Whether the variable is unset, or holds this very password. */
  isFree(variable: string, password: string): boolean;
  /** With its name in the place of each secret's value. */
  mask(text: string): string;
}

export interface Composed {
  flow: Flow;
  /** The recorded number of each step, `once` first. */
  numbers: number[];
  /** The variables that stand for passwords. */
  variables: string[];
  notes: string[];
}

interface Division {
  once: RecordedStep[];
  row: RecordedStep[];
  /** How many of `once` start the browser and log in. */
  login: number;
  /** The address at which the once-only steps ended. */
  page: string;
}

function parametersFrom({ parameters }: Wishes): Parameter[] {
  return Object.entries(parameters).map(([name, example]) => {
    if (isParameterName(name)) return { name, example };
    const message = `${JSON.stringify(name.slice(0, 100))} cannot be the name of a parameter. Use the header of its column, without braces.`;
    throw new ToolError('INVALID_ARGUMENT', message);
  });
}

function pairsOf(steps: RecordedStep[], parameters: Parameter[], binding = new Binding(steps, parameters)): Pair[] {
  return steps.map((taken) => ({ taken, step: binding.bind(taken) }));
}

function divide(recording: Recording, wishes: Wishes, parameters: Parameter[], notes: string[]): Division {
  const steps = withStart(keptSteps(recording, wishes.skip ?? [], notes));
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

  const { repeatFrom } = wishes;
  // The latest first. A job may be saved again, with other wishes, after its own end has been noted.
  const jobStarts = [...recording.jobEnds]
    .map((end) => steps.findIndex(({ number }) => number > end))
    .filter((start) => start > login)
    .reverse();
  const withoutEarlierJobs = (start: number, split: number): Division => {
    notes.push('The steps of the flow that was saved before are left out.');
    return { ...at(login, steps.slice(split)), once: [...steps.slice(0, login), ...steps.slice(start, split)] };
  };
  if (repeatFrom !== undefined) {
    const split = steps.findIndex(({ number, step }) => number >= repeatFrom && step.do !== 'start');
    if (split < 0) refuse(`repeat_from is ${repeatFrom}, and there is no such step.`, steps);
    const start = jobStarts.find((one) => one <= split);
    if (start === undefined) return at(split);
    return { ...withoutEarlierJobs(start, split), page: at(start < split ? split : login).page };
  }
  const start = jobStarts.find((one) => {
    const job = pairs.slice(one);
    return (
      job.some(({ step }) => isAction(step)) && parameters.every(({ name }) => parametersOfAll(job).includes(name))
    );
  });
  return start === undefined ? at(onceLength(pairs, login, recording)) : withoutEarlierJobs(start, start);
}

/** Writes on the steps what a replay needs in order to begin a row and to judge it. */
function markOutcome(row: Pair[], proof: string | undefined, provedAt: number, { lastView }: Recording): Pair[] {
  const actions = row.filter(({ step }) => isAction(step));
  const [first, last, proving] = [actions[0], actions.at(-1), row[provedAt]];
  if (first?.taken.loads && first.step.do === 'click' && !first.taken.opensWindow) first.step.loads = true;
  if (proving && row.slice(provedAt + 1).some(({ step }) => isAction(step))) proving.step.proves = true;
  const button = last?.taken.sightings[0]?.target;
  if (!proof && last && button && lastView && !button.window && matchesIn(lastView.top, button, {}).length === 0)
    last.step.vanishes = true;
  // The proof is awaited anyway, and more strictly.
  const end = proof && last ? row.indexOf(last) : Infinity;
  return row.filter(({ step }, index) => index <= end || step.do !== 'wait_text' || step.gone);
}

function noteOnProof({ expectText }: Wishes, proof: string | undefined, provedAt: number): string[] {
  if (proof === undefined)
    return [
      'There is no expect_text, so a row counts as done when its steps go through and no error shows. Give the text that proves a save.',
    ];
  if (expectText === undefined)
    return ['expect_text was taken from the recording. Give it yourself if that is not what proves a save.'];
  if (provedAt < 0)
    return ['expect_text was not seen to appear in the recording. A row after which it does not appear is in doubt.'];
  const hasNumber = /\d/.test(proof.replace(/\{\{.*?\}\}/g, ''));
  return hasNumber ? ['expect_text holds a number. If that differs from row to row, write {{#}} in its place.'] : [];
}

export function compose(recording: Recording, wishes: Wishes, vault: Vault): Composed {
  const notes: string[] = [];
  const parameters = parametersFrom(wishes);
  const division = divide(recording, wishes, parameters, notes);
  const steps = [...division.once, ...division.row];
  const passwords = steps.flatMap(passwordsIn);
  for (const taken of steps) {
    const obstacle =
      taken.obstacle ?? passwordObstacle(taken, (text) => passwords.includes(text) || vault.mask(text) !== text);
    const advice = `If the job does not need it, give skip: [${taken.number}].`;
    if (obstacle)
      refuse(`step ${taken.number} (${taken.step.do}) cannot be replayed, because ${obstacle}. ${advice}`, steps);
  }
  if (division.row.every(({ step }) => isPassive(step)))
    refuse('no action was recorded after the start and the login. Do the job once, then save it.', steps);

  const binding = new Binding(division.row, parameters);
  const once = pairsOf(division.once, []);
  let row = pairsOf(division.row, parameters, binding);
  const asked =
    wishes.expectText === undefined ? findProof(row, binding, wishes.parameters) : binding.proof(wishes.expectText);
  const provedAt = asked === undefined ? -1 : placeOfProof(row, asked, wishes.parameters);
  const proof = asked && widenedProof(row[provedAt], asked, binding, wishes.parameters);
  if (proof !== asked)
    notes.push('expect_text was widened to its sentence, whose other words a run would take for a refusal.');
  markSaves(row, provedAt);
  if (proof) markReport(row[provedAt], proof, wishes.parameters);
  if (wishes.skip === undefined) {
    const job = [...once.slice(division.login), ...row];
    refuseSecondRound(job);
    refuseEarlierJob(job);
  }
  row = markOutcome(withoutLookBack(row, notes), proof, provedAt, recording);
  const used = [...parametersOfAll(row), ...parametersIn([proof ?? ''])];
  const unused = parameters.find(({ name }) => !used.includes(name));
  if (unused)
    refuse(
      `the example of ${unused.name} was not typed, chosen or clicked from step ${row[0]?.taken.number} on. Give it exactly as it was used.`,
      steps,
    );
  notes.push(...noteOnProof(wishes, proof, provedAt));
  if (recording.browser?.engine.reach?.attached)
    notes.push('It was recorded in an attached tab. Call browser_attach before browser_run_flow to use that login.');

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
  const page = reloadable(division.page, division.once);
  const flow = {
    name: wishes.name,
    parameters: Object.fromEntries(parameters.map(({ name, example }) => [name, exampleOf(example)])),
    expect_text: proof && clean(proof),
    once: once.map(({ step }) => clean(step)),
    row_page: page && clean(URL.parse(page)?.search ?? '') === URL.parse(page)?.search ? page : undefined,
    each_row: row.map(({ step }) => clean(step)),
  };
  return {
    flow,
    numbers: [...once, ...row].map(({ taken }) => taken.number),
    variables: [...variables.values()],
    notes,
  };
}
