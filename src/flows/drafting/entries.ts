// The values that were given to the page, and which parameter each of them is as a whole.
import { ToolError } from '../../common/errors.ts';
import { collapse } from '../../reading/text.ts';
import type { RecordedTarget } from '../recognising/targets.ts';
import { truthOf } from '../recognising/words.ts';
import type { RecordedStep } from '../recording.ts';
import { isShort } from '../templates.ts';

export interface Parameter {
  name: string;
  example: string;
}

/** A value that was given to the page. */
export interface Entry {
  taken: RecordedStep;
  text: string;
  sighting?: RecordedTarget;
}

export function isTicked(sighting: RecordedTarget | undefined): boolean {
  return /^(checkbox|switch|radio)$/.test(sighting?.target.role ?? '');
}

export function entriesOf(taken: RecordedStep): Entry[] {
  const { step, sightings } = taken;
  if (step.fields) return step.fields.map(({ value }, index) => ({ taken, text: value, sighting: sightings[index] }));
  const text = step.value ?? step.label ?? step.path ?? step.checked ?? (step.do === 'alert' ? step.text : undefined);
  return text === undefined ? [] : [{ taken, text: String(text), sighting: sightings[0] }];
}

function bare(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Whether one of the words is what the parameter is called, or what its name is short for, as qty is. */
export function isCalled({ name }: Parameter, ...words: string[]): boolean {
  const own = bare(name);
  const abbreviated = new RegExp(`^${[...own].join('.{0,3}')}`, 'u');
  const fits = (word: string): boolean =>
    own.length > 1
      ? word.includes(own) || (word.length > 2 && own.includes(word)) || (own.length > 2 && abbreviated.test(word))
      : word === own;
  return words.map(bare).some((word) => word && fits(word));
}

function isFieldOf(parameter: Parameter, { sighting }: Entry): boolean {
  return !!sighting && isCalled(parameter, sighting.target.name ?? '', sighting.id, sighting.column);
}

function holds(entry: Entry, parameter: Parameter): boolean {
  const { example } = parameter;
  if (!isTicked(entry.sighting)) return collapse(entry.text) === collapse(example);
  // A quantity of 1 is no reason to tick a box, and a radio button is chosen by its name.
  const isPlain = /^(true|false|yes|no|是|否)$/i.test(example) || isFieldOf(parameter, entry);
  return isPlain && entry.sighting?.target.role !== 'radio' && truthOf(example) === truthOf(entry.text);
}

/** For each entry, its parameter. What could be either of two is refused, since a guess would book the wrong value. */
export function ownersOf(entries: Entry[], parameters: Parameter[]): (Parameter | undefined)[] {
  const unclear = (cause: string): never => {
    const advice = 'Name each parameter as its field is named, or do the job with values that differ.';
    throw new ToolError('INVALID_ARGUMENT', `The flow was not saved: ${cause} ${advice}`);
  };
  return entries.map((entry) => {
    const candidates = parameters.filter((parameter) => holds(entry, parameter));
    const called = candidates.filter((parameter) => isFieldOf(parameter, entry));
    const isByChance = ({ example }: Parameter): boolean => isShort(example) || !example || isTicked(entry.sighting);
    // Such an example belongs to the field of its name, if there is one.
    const isElsewhere = (parameter: Parameter): boolean =>
      (isByChance(parameter) || candidates.length > 1) &&
      entries.some((other) => holds(other, parameter) && isFieldOf(parameter, other));
    const [owner, rival] = called.length > 0 ? called : candidates.filter((parameter) => !isElsewhere(parameter));
    if (owner && rival)
      unclear(
        `${owner.name} and ${rival.name} have the same example, so it is not clear which was typed in step ${entry.taken.number}.`,
      );
    if (!owner || called.length > 0 || !isByChance(owner)) return owner;
    const field = ({ sighting }: Entry): string => JSON.stringify(sighting?.target);
    const twin = entries.find(
      (other) =>
        holds(other, owner) &&
        field(other) !== field(entry) &&
        !parameters.some((one) => holds(other, one) && isFieldOf(one, other)),
    );
    const names = [entry, twin].map((one) => JSON.stringify(one?.sighting?.target.name ?? '')).join(' and ');
    return twin ? unclear(`the example of ${owner.name} went into both ${names}, and may belong in only one.`) : owner;
  });
}
