// What a sentence is made of, and how it differs between its two readers.
import { rowTextOf } from '../reading/controls/distinctions.ts';
import { nameOf } from '../reading/controls/names.ts';
import { roleOf } from '../reading/controls/roles.ts';
import { pageText } from '../reading/render.ts';
import type { PageElement } from '../reading/tree.ts';

/** An agent has refs and tools. A person reads a batch's results, and has neither. */
export type Reader = 'agent' | 'person';

/** What the doctor has found, and what to do about it. Every reader gets both. */
export type Problem = { found: string; fix: string };

/** What happened, and perhaps the next step for an agent. Only that second part may name a tool. */
export type Words = string | readonly [what: string, next: string] | Problem;

export interface Voice {
  reader: Reader;
  /** `e12`, or "the target". */
  ref(ref: string): string;
  /** `e12 button Save (row 7002)`, or the same without the ref. */
  target(target: { ref: string; element: PageElement }): string;
}

/**
 * A table of outcomes. The type of a function's first parameter declares that outcome's facts.
 * A fact named `cause` is raised as another outcome, and arrives here as that one's words.
 */
export type Sentences = Record<string, Words | ((facts: never, say: Voice) => Words)>;

export function describeElement(element: PageElement): string {
  const row = pageText(rowTextOf(element), 40);
  return [roleOf(element) ?? element.tag, pageText(nameOf(element).text, 60), row && `(row ${row})`]
    .filter(Boolean)
    .join(' ');
}
