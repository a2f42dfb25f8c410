// Which recorded steps belong in a flow. What would be wrong for every row is refused, with the steps by number.
import { ToolError } from '../../common/errors.ts';
import { newLines } from '../recognising/page-text.ts';
import { HOLDS_SAVE, LOG_OUT, LOOKS } from '../recognising/words.ts';
import type { Recording, RecordedStep } from '../recording.ts';
import {
  describeStep,
  entersData,
  isAction,
  isPassive,
  parametersIn,
  parametersOf,
  targetsOf,
  textsOfTarget,
  valuesOf,
} from '../steps.ts';
import { entriesOf } from './entries.ts';
import { isQuestion } from './parameters.ts';
import { isSuccess, type Pair } from './saves.ts';

const MAX_LISTED = 60;
const GIVEN_NUMBER = /\d{3,}/g;

export function refuse(cause: string, steps: (RecordedStep | Pair)[]): never {
  const lines = steps.slice(-MAX_LISTED).map((one) => {
    const { number, step, sightings } = 'taken' in one ? one.taken : one;
    const fields = sightings.map(({ target }) => ({ target, value: '' }));
    return `${number} ${describeStep({ ...step, fields }).slice(0, 120)}`;
  });
  const list = lines.length > 0 ? ` The steps: ${lines.join('; ')}.` : '';
  throw new ToolError('INVALID_ARGUMENT', `The flow was not saved: ${cause}${list}`);
}

function identitiesOf({ sightings }: RecordedStep): string[] {
  return sightings.map(({ target }) => JSON.stringify(target));
}

/** Without what the agent left out, what it had to do again, and a logout at the end. */
export function keptSteps({ taken: all, dialog, gap }: Recording, skip: number[], notes: string[]): RecordedStep[] {
  if (gap) refuse(`${gap}. Close the browser and do the job once more.`, []);
  if (all.length === 0) refuse('nothing has been recorded. Call browser_start and do the job once.', []);
  const unknown = skip.find((number) => number > all.length);
  if (unknown) refuse(`skip names step ${unknown}, which does not exist.`, all);
  const steps = all.filter((taken, index) => {
    if (skip.includes(taken.number) || !taken.failure) return !skip.includes(taken.number);
    const next = all.slice(index + 1).find(({ step }) => isAction(step));
    const isRedone =
      next?.step.do === taken.step.do && identitiesOf(taken).every((one) => identitiesOf(next).includes(one));
    if (!isRedone)
      notes.push(
        `Step ${taken.number} ended with ${taken.failure}, and is kept. A row stops where that happens again.`,
      );
    return !isRedone;
  });
  const last = steps.at(-1);
  if (dialog && last && last === all.at(-1)) {
    if (dialog.kind !== 'alert') refuse('a dialog is open. Answer it with browser_alert first.', steps);
    const step = { do: 'alert', action: 'accept', dialog: dialog.text };
    steps.push({ ...last, number: last.number + 1, step, sightings: [], failure: undefined, isQuestion: false });
  }
  const logout = steps.findLastIndex(({ sightings }) => sightings.length > 0);
  return LOG_OUT.test(steps[logout]?.sightings[0]?.target.name ?? '') ? steps.slice(0, logout) : steps;
}

function maySend({ step }: Pair): boolean {
  return (
    (step.do === 'click' || step.key === 'ENTER') && !LOOKS.test(step.target?.name ?? '') && step.may_save !== false
  );
}

/** Each thing that a step does to a record, and the parameters that it does it with. */
function deedsOf(pair: Pair, later: Pair[]): { deed: string; parameters: string; sender: Pair }[] {
  const { taken, step } = pair;
  const [sighting] = taken.sightings;
  if (step.do === 'click' && sighting?.isInRecord && maySend(pair))
    return [{ deed: `${sighting.column} ${step.target?.name}`, parameters: parametersOf(step).join(), sender: pair }];
  const sender = entersData(step) && later.find(maySend);
  if (!sender) return [];
  return identitiesOf(taken).map((field, index) => ({
    deed: field + identitiesOf(sender.taken).join(),
    parameters: parametersIn([step.fields?.[index]?.value ?? step.value ?? step.label ?? '']).join(),
    sender,
  }));
}

/** Every row would do the job as often as the recording did. The lines of one order have parameters of their own. */
export function refuseSecondRound(pairs: Pair[]): void {
  const seen = new Map<string, { parameters: string; sender: Pair }>();
  for (const [index, pair] of pairs.entries()) {
    for (const { deed, parameters, sender } of deedsOf(pair, pairs.slice(index + 1))) {
      const earlier = seen.get(deed);
      seen.set(deed, { parameters, sender });
      if (!earlier || earlier.sender === sender || new Set([earlier.parameters, parameters].filter(Boolean)).size !== 1)
        continue;
      const cause = `steps ${earlier.sender.taken.number} and ${sender.taken.number} seem to do the same job, which every row would then do twice.`;
      refuse(`${cause} Give skip with the steps to leave out, or skip: [] to keep all.`, pairs);
    }
  }
}

/** A save that is over before any of the row's data would book the same thing again with every row, or every run. */
export function refuseEarlierJob(pairs: Pair[]): void {
  const before = pairs.slice(
    0,
    Math.max(
      0,
      pairs.findIndex(({ step }) => parametersOf(step).length > 0),
    ),
  );
  const end = before.findLast(({ taken }, index) => {
    const action = before.slice(0, index + 1).findLast(({ step }) => isAction(step))?.step;
    const isSave = action?.key === 'ENTER' || (action?.do === 'click' && HOLDS_SAVE.test(action.target?.name ?? ''));
    const hasEntered = before.slice(0, index).some(({ step }) => entersData(step));
    const told = [...newLines(taken.said.before, taken.said.last), isQuestion(taken) ? '' : (taken.step.dialog ?? '')];
    return isSave && (hasEntered || !!action.target?.row) && told.some(isSuccess);
  });
  if (!end) return;
  const cause = `step ${end.taken.number} saved something before any parameter was used, and a run would save that again.`;
  refuse(`${cause} Give skip with the steps to leave out, or skip: [] to keep all.`, pairs);
}

/** A step that points at the number which the application gave the example would point at that record in every row. */
export function withoutLookBack(row: Pair[], notes: string[]): Pair[] {
  const numbersIn = (texts: (string | undefined)[]): string[] => texts.join(' ').match(GIVEN_NUMBER) ?? [];
  const given = new Set<string>();
  const givenIn = (texts: (string | undefined)[]): string | undefined =>
    numbersIn(texts).find((digits) => given.has(digits));
  for (const [index, { taken, step }] of row.entries()) {
    const [sighting] = taken.sightings;
    const isLast = row.slice(index + 1).every((pair) => isPassive(pair.step));
    if (isLast && step.do === 'click' && sighting?.isNamedByRecord && givenIn(textsOfTarget(sighting.target))) {
      notes.push(`Step ${taken.number} only opened the example's own record, and is left out.`);
      return row.slice(0, index);
    }
    const number = givenIn([
      ...targetsOf(step).flatMap(textsOfTarget),
      ...valuesOf(step).map((text) => text.replace(/^\w+:\/\/[^/]*/, '')),
    ]);
    if (number)
      refuse(
        `step ${taken.number} points at ${number}, which the application gave the example. Leave it out with skip.`,
        row,
      );
    const { before, last } = taken.said;
    const known = numbersIn([
      before,
      ...row.slice(0, index + 1).flatMap((pair) => entriesOf(pair.taken).map(({ text }) => text)),
    ]);
    for (const digits of numbersIn([...newLines(before, last), taken.step.dialog ?? ''].filter(isSuccess)))
      if (!known.includes(digits)) given.add(digits);
  }
  return row;
}
