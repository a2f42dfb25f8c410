// Words an outcome for the console's reader. What the English file lacks is said as in `wording`.
import { causeIn, type Outcome, type Outcomes } from '../common/errors.ts';
import { nameOf } from '../reading/controls/names.ts';
import { shorten } from '../reading/text.ts';
import type { PageElement } from '../reading/tree.ts';
import { numberRanges } from '../wording/batch.ts';
import { withoutCredentials } from '../wording/engines.ts';
import { type Finding, sentenceOf, voiceFor, wordFinding } from '../wording/index.ts';
import type { Problem } from '../wording/voice.ts';
import type { LanguageCode } from './answers.ts';
import { sentences as en } from './languages/en.ts';
import { sentences as ja } from './languages/ja.ts';
import { sentences as zh } from './languages/zh.ts';
import type { Unseen } from './languages/unseen.ts';

/** With `by`, the value of that fact picks the template, and `else` stands for any other. */
type Template = string | { by: string; [value: string]: string };
type Entry = Template | readonly [found: Template, fix: Template];

type Root<Path> = Path extends `${infer Name}.${string}` ? Name : Path;
type SlotsOf<Text> = Text extends `${string}{${infer Path}}${infer Rest}` ? Root<Path> | SlotsOf<Rest> : never;
type FactsIn<One> = One extends { by: infer Path } ? Root<Path> | SlotsOf<One[keyof One]> : SlotsOf<One>;
type FactAt<Facts, Path> = Path extends `${infer Name}.${infer Rest}`
  ? FactAt<Facts[Name & keyof Facts], Rest>
  : Facts[Path & keyof Facts];
/** The values of its `by` for which a template has no text. */
type Uncovered<One, Facts> = One extends { else: string } | string
  ? never
  : Exclude<`${FactAt<Facts, One['by' & keyof One]> & (string | number | boolean | undefined)}`, keyof One>;
type Faults<One, Facts> = One extends readonly (infer Part)[]
  ? Faults<Part, Facts>
  : Exclude<FactsIn<One>, keyof Facts> | Uncovered<One, Facts>;
/** The compiler refuses a sentence for no outcome, one that names a fact which its outcome lacks, and half a choice. */
type Checked<Table> = {
  [Name in keyof Table]: Name extends keyof Outcomes
    ? [Faults<Table[Name], Outcomes[Name]>] extends [never]
      ? Table[Name]
      : never
    : never;
};
/** It also refuses a language that lacks an outcome. */
type Complete = Record<Exclude<Outcome['is'], 'text' | Unseen | Finding['is']>, Template> &
  Record<Finding['is'], Exclude<Entry, Template>>;

const SENTENCES: Record<LanguageCode, Partial<Record<Outcome['is'], Entry>>> = {
  en: en satisfies Checked<typeof en>,
  zh: zh satisfies Checked<typeof zh> & Complete,
  ja: ja satisfies Checked<typeof ja> & Complete,
};

const MAX_TEXT = 300;
const MAX_ITEMS = 20;

function factAt(facts: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], facts);
}

function shown(fact: unknown): string {
  if (Array.isArray(fact)) {
    if (typeof fact[0] === 'number') return numberRanges(fact as number[]);
    return fact.slice(0, MAX_ITEMS).map(shown).join(', ') + (fact.length > MAX_ITEMS ? ', …' : '');
  }
  if (!fact || typeof fact !== 'object') return fact || fact === 0 ? shorten(String(fact), MAX_TEXT) : '';
  const { element, target, now, text, name } = fact as { element?: PageElement; [key: string]: unknown };
  if (element) return nameOf(element).text;
  return target ? [target, now].map(shown).filter(Boolean).join(' = ') : shown(text ?? name);
}

/** A part in square brackets is left out if its fact is empty. One pass, so that a page's text is never a template. */
function filled(template: string, textAt: (path: string) => string): string {
  return template.replace(/\[([^\]{]*)\{([\w.]+)\}([^\]]*)\]|\{([\w.]+)\}/g, (_, before, optional, after, path) =>
    path ? textAt(path) : textAt(optional) && before + textAt(optional) + after,
  );
}

/** One text, or the two of a finding. None if `wording` is to say it. */
function textsOf(outcome: Outcome, language: LanguageCode, cause = ''): string[] {
  const templates = [SENTENCES[language][outcome.is] ?? []].flat();
  return templates.map((one) =>
    filled(typeof one === 'string' ? one : (one[String(factAt(outcome, one.by))] ?? one['else']!), (path) =>
      path === 'cause' ? withoutCredentials(cause) : shown(factAt(outcome, path)),
    ),
  );
}

function causeText(outcome: Outcome, language: LanguageCode): string | undefined {
  const cause = causeIn(outcome);
  return cause && translate(cause, language);
}

export function translate(outcome: Outcome, language: LanguageCode): string {
  const cause = causeText(outcome, language);
  const texts = textsOf(outcome, language, cause);
  return texts.length > 0 ? texts.join(' ') : sentenceOf(outcome, voiceFor('person'), cause);
}

export function translateFinding(finding: Finding, language: LanguageCode): Problem {
  const [found, fix] = textsOf(finding, language, causeText(finding, language));
  return found && fix ? { found, fix } : wordFinding(finding);
}
