// Which option of a list a caller means.
import type { Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { normalize } from '../../language/normalize.ts';
import type { OptionFacts } from '../../page/protocol.ts';
import { collapse } from '../../reading/text.ts';
import { has, type PageElement } from '../../reading/tree.ts';

export type Option = OptionFacts & { index: number };

export interface Wanted {
  text: string;
  /** `either`: an option's text, or else its value. */
  by: 'label' | 'value' | 'either';
  /** No loose match is taken. */
  exact?: boolean;
  /** What is typed into a suggestion box, if not the text itself. */
  search?: string;
}

export interface Listed {
  text: string;
  value?: string;
}

// A single minus or plus before a digit is a sign, and a single ">" a comparison.
const INDENT = /^(?![-+][\d.])(?:[|`+._·•∟\u2014\u2015\u2500-\u257f-](?!(?<=^\.)\d)|(?<=-)>)+/;

/** Without padding, full-width forms, and the lines with which a select imitates a tree. */
export function bareLabel(text: string): string {
  return normalize(text, { symbols: true, keepCase: true }).replace(INDENT, '');
}

/** The exact matches, or else the loose ones. */
export function matching<Item extends Listed>(items: Item[], { text, by, exact }: Wanted): Item[] {
  const [whole, bare] = [collapse(text), bareLabel(text)];
  const tests = [
    (item: Item) => by !== 'value' && collapse(item.text) === whole,
    (item: Item) => by !== 'value' && !exact && bare !== '' && bareLabel(item.text) === bare,
    (item: Item) => by !== 'label' && item.value === text,
  ];
  return items.filter(tests.find((test) => items.some(test)) ?? (() => false));
}

/** How a drop-down has been left. `searchable`: open, with a box that could have been typed into. */
export type ListState = 'open' | 'searchable' | 'searched';

/** It lists the nearest options first. */
export function noSuchOption(ref: string, wanted: Wanted, items: Listed[], list?: ListState): Failure {
  const sought = bareLabel(wanted.text).toLowerCase();
  const near = (item: Listed): number => Number(bareLabel(item.text).toLowerCase().includes(sought));
  const options = items.toSorted((a, b) => near(b) - near(a));
  return new Failure('INVALID_ARGUMENT', { is: 'noSuchOption', ref, wanted, options, list });
}

/** The selects are of one document. Null for one that has gone. */
export async function readOptions(tab: Tab, selects: PageElement[]): Promise<(Option[] | null)[]> {
  const [first] = selects;
  if (!first) return [];
  const ids = selects.map(({ id }) => id);
  const lists = await tab.ask(first, 'options', { ids });
  for (const [at, list] of (lists ?? []).entries())
    if (list)
      tab.call.noteOffered(
        selects[at] as PageElement,
        list.flatMap(({ text, disabled }) => (disabled ? [] : text)),
      );
  return ids.map((_, at) => lists?.[at]?.map((option, index) => ({ ...option, index })) ?? null);
}

/** The one option that matches. With `allowsSeveral`, the first of them, or all of them in a multiple select. */
export function pickOptions(
  { ref, element }: Target,
  options: Option[],
  wanted: Wanted,
  allowsSeveral = false,
): [Option, ...Option[]] {
  const [first, ...others] = matching(options, wanted);
  if (!first) throw noSuchOption(ref, wanted, options);
  if (others.length > 0 && !allowsSeveral)
    throw new Failure('INVALID_ARGUMENT', { is: 'optionsAlike', ref, wanted, options: [first, ...others] });
  const chosen: [Option, ...Option[]] = has(element, 'multiple') ? [first, ...others] : [first];
  const option = chosen.find(({ disabled, hidden }) => disabled || hidden);
  if (option) throw new Failure('NOT_INTERACTABLE', { is: 'optionUnavailable', ref, option });
  return chosen;
}
