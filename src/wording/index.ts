// The one place where an outcome becomes words. The layers below raise outcomes, and import nothing from here.
import { causeIn, causeOf, type Outcome } from '../common/errors.ts';
import { actions } from './actions.ts';
import { batch } from './batch.ts';
import { browser } from './browser.ts';
import { desktop } from './desktop.ts';
import { doctor } from './doctor.ts';
import { engines } from './engines.ts';
import { flows } from './flows.ts';
import { input } from './input.ts';
import { policy } from './policy.ts';
import { reading } from './reading.ts';
import { records } from './records.ts';
import { tables } from './tables.ts';
import { describeElement, type Problem, type Reader, type Voice, type Words } from './voice.ts';

const SENTENCES = {
  cancelled: 'The call was cancelled.',
  ...actions,
  ...batch,
  ...browser,
  ...desktop,
  ...doctor,
  ...engines,
  ...flows,
  ...input,
  ...policy,
  ...reading,
  ...records,
  ...tables,
};

type Raised<Facts> = { [Key in keyof Facts]: Key extends 'cause' ? Outcome : Facts[Key] };
type FactsOf<Table> = {
  [Name in keyof Table]: Table[Name] extends (facts: infer Facts, say: Voice) => Words ? Raised<Facts> : unknown;
};

declare module '../common/errors.ts' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface Outcomes extends FactsOf<typeof SENTENCES> {}
}

/** An outcome that has a fix. */
export type Finding = Extract<Outcome, { is: keyof typeof doctor }>;

export function voiceFor(reader: Reader): Voice {
  return {
    reader,
    ref: (ref) => (reader === 'agent' ? ref : 'the target'),
    target: ({ ref, element }) => `${reader === 'agent' ? ref : 'the'} ${describeElement(element)}`,
  };
}

function wordsOf(outcome: Exclude<Outcome, { is: 'text' }>, say: Voice, cause?: string): Words {
  const entry = SENTENCES[outcome.is] as Words | ((facts: object, say: Voice) => Words);
  return typeof entry === 'function' ? entry({ ...outcome, cause }, say) : entry;
}

/** `cause` is the wording of the outcome's own cause. */
export function sentenceOf(outcome: Outcome, say: Voice, cause?: string): string {
  if (outcome.is === 'text') return outcome.text;
  const words = wordsOf(outcome, say, cause);
  if (typeof words === 'object' && 'fix' in words) return `${words.found} ${words.fix}`;
  const [what, next] = typeof words === 'string' ? [words] : words;
  return say.reader === 'person' ? what.replace(/^the /, 'The ') : [what, next].filter(Boolean).join(' ');
}

export function word(outcome: Outcome, reader: Reader = 'agent'): string {
  const cause = causeIn(outcome);
  return sentenceOf(outcome, voiceFor(reader), cause && word(cause, reader));
}

export function wordFinding(finding: Finding): Problem {
  const cause = causeIn(finding);
  return wordsOf(finding, voiceFor('agent'), cause && word(cause)) as Problem;
}

export function explain(error: unknown, reader: Reader = 'agent'): string {
  return word(causeOf(error), reader);
}
