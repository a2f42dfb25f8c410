// Which option of a list a caller means.
import { ToolError } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import type { OptionFacts } from '../../page/protocol.ts';
import { quoted } from '../../reading/render.ts';
import { collapse, withoutSpaces } from '../../reading/text.ts';
import { has, type PageElement } from '../../reading/tree.ts';
import { addressOf, retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import type { Context } from '../../tools/tool.ts';

export type Option = OptionFacts & { index: number };

/** `either`: an option's text, or else its value. */
export interface Wanted {
  text: string;
  by: 'label' | 'value' | 'either';
}

interface Listed {
  text: string;
  value?: string;
}

const MAX_LISTED = 40;
// A single minus or plus before a digit is a sign, and a single ">" a comparison.
const INDENT = /^(?![-+][\d.])(?:[|`+._·•∟\u2014\u2015\u2500-\u257f-](?!(?<=^\.)\d)|(?<=-)>)+/;

/** Without padding, full-width forms, and the lines with which a select imitates a tree. */
export function loosely(text: string): string {
  return withoutSpaces(collapse(text).normalize('NFKC')).replace(INDENT, '');
}

/** The exact matches, or else the loose ones. */
export function matching<Item extends Listed>(items: Item[], { text, by }: Wanted, exactOnly = false): Item[] {
  const [exact, loose] = [collapse(text), loosely(text)];
  const tests = [
    (item: Item) => by !== 'value' && collapse(item.text) === exact,
    (item: Item) => by !== 'value' && !exactOnly && loose !== '' && loosely(item.text) === loose,
    (item: Item) => by !== 'label' && item.value === text,
  ];
  return items.filter(tests.find((test) => items.some(test)) ?? (() => false));
}

function listOf(items: Listed[], withValues: boolean): string {
  const listed = items
    .slice(0, MAX_LISTED)
    .map(({ text, value = '' }) => quoted(text, 60) + (withValues ? ` (value ${quoted(value, 40)})` : ''));
  return (listed.join(', ') || 'none') + (items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : '');
}

export class NoSuchOption extends ToolError {
  constructor(ref: string, { text, by }: Wanted, items: Listed[], remark = '') {
    const sought = loosely(text).toLowerCase();
    const near = (item: Listed): number => Number(loosely(item.text).toLowerCase().includes(sought));
    const listed = listOf(
      items.toSorted((a, b) => near(b) - near(a)),
      by === 'value',
    );
    const what = `${by === 'value' ? 'with the value ' : ''}${JSON.stringify(text.slice(0, 100))}`;
    super('INVALID_ARGUMENT', `${ref} has no option ${what}. Its options: ${listed}.${remark}`);
  }
}

/** The selects are of one document. Null for one that has gone. */
export async function optionsOf({ session, call }: Context, selects: PageElement[]): Promise<(Option[] | null)[]> {
  const [first] = selects;
  if (!first) return [];
  const ids = selects.map(({ id }) => id);
  const lists = await retryWhileNavigating(call.deadline, () =>
    session.requireBrowser().agent.askAbout(addressOf(first), 'options', { ids }, call.deadline),
  );
  return ids.map((_, at) => lists?.[at]?.map((option, index) => ({ ...option, index })) ?? null);
}

/** One option, except that the Python server's native mode takes every match. `classic` is its mode, where it is imitated. */
export function pickOptions(
  { ref, element }: Target,
  options: Option[],
  wanted: Wanted,
  classic: InputMode | null,
): [Option, ...Option[]] {
  const [first, ...others] = matching(options, wanted, classic !== null);
  if (!first) throw new NoSuchOption(ref, wanted, options);
  if (others.length > 0 && classic !== 'native') {
    const next = classic ? 'with browser_press_key' : `by its ${wanted.by === 'value' ? 'label' : 'value'}`;
    throw new ToolError(
      'INVALID_ARGUMENT',
      `${ref} has ${others.length + 1} options that match: ${listOf([first, ...others], !classic)}. Choose one ${next}.`,
    );
  }
  const chosen: [Option, ...Option[]] = has(element, 'multiple') ? [first, ...others] : [first];
  const barred = chosen.find(({ disabled, hidden }) => disabled || hidden);
  if (!barred) return chosen;
  throw new ToolError(
    'NOT_INTERACTABLE',
    `The option ${quoted(barred.text, 100)} of ${ref} is ${barred.disabled ? 'disabled' : 'hidden'}. Choose another.`,
  );
}
