// Chooses in a list that is not a select: opens it, clicks the one entry, and reads the control back.
import { ToolError } from '../../common/errors.ts';
import { asLiteral } from '../../common/secret-syntax.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import { quoted } from '../../reading/render.ts';
import { isTextField } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { textOf } from '../../reading/text.ts';
import { closest, elementsOf, has, elementsByKey, isSeen, keyOf, type PageElement } from '../../reading/tree.ts';
import type { Browser } from '../../browser/browser.ts';
import type { View } from '../../browser/capture/capture.ts';
import { deliver, type Receipt } from '../../browser/delivery/deliver.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { refind } from '../../browser/identity/refind.ts';
import { actionAnswer, describeTarget } from '../../tools/input/action-answer.ts';
import { appeared, arrowOf, entriesAmong, type Entry, shownBy, stillSeen, takesTyping } from './list-entries.ts';
import { loosely, matching, NoSuchOption, type Wanted } from './options.ts';
import { actInSteps, clicking, lookUntil, prepare } from './steps.ts';
import { requireUsable, targetFor } from '../targets.ts';
import { planText } from './text-plan.ts';
import type { Answer, Context } from '../../tools/tool.ts';

export interface Choice {
  text: string;
  /** Absent when it was chosen already. */
  receipt?: Receipt;
  /** What the control shows; null if it could not be read back. */
  shown: string | null;
}

interface List {
  view: View;
  entries: Entry[];
  /** The box into which the label was typed to bring them up. */
  typedInto?: PageElement;
}

type Seen = Target & { view: View };

/** A list that a miss left open. Another click would close it, or show nothing new. */
const leftOpen = new WeakMap<Browser, { control: string; entries: Entry[] }>();

export function isDropDown(element: PageElement): boolean {
  if (element.tag === 'select' || has(element, 'secret')) return false;
  const isBox = element.tag === 'input' && isTextField(element);
  return isBox || roleOf(element) === 'select' || element.details['role'] === 'combobox';
}

function openAlready(browser: Browser, { element, view }: Seen): Entry[] {
  const { typed } = browser;
  if (typed?.field === keyOf(element) && typed.before) return entriesAmong(appeared(typed.before.top, view.top));
  const earlier = leftOpen.get(browser);
  return (earlier?.control === keyOf(element) ? earlier.entries : []).flatMap((entry) => {
    const now = stillSeen(entry.element, view.top);
    return now && textOf(now) === textOf(entry.element) ? [{ ...entry, element: now }] : [];
  });
}

async function openList(context: Context, target: Seen, wanted: Wanted, mode: InputMode | undefined): Promise<List> {
  const { element } = target;
  const box = elementsOf(element).find((part) => isTextField(part) && isSeen(part));
  const arrow = box && arrowOf(box);
  const opener = arrow ? targetFor(context, arrow) : target;
  const mayNeedTyping = !!box && takesTyping(box);
  let before = target.view;
  const entriesIn = (view: View): Entry[] => entriesAmong(appeared(before.top, view.top));
  const hasWanted = (view: View): boolean => matching(entriesIn(view), wanted).length > 0;
  const hasClosed = (view: View): boolean =>
    entriesIn(view).length === 0 && matching(entriesAmong(appeared(view.top, before.top)), wanted).length > 0;
  const searchBoxIn = (view: View): PageElement | undefined => {
    const [only, ...others] = [...appeared(before.top, view.top)].filter(takesTyping);
    return others.length === 0 && /search|filter/i.test(searchWords(only)) ? only : undefined;
  };
  const open = async (isReady: (view: View) => boolean): Promise<View> => {
    await prepare(context, opener, clicking(context, mode));
    return lookUntil(context, before, [element], mayNeedTyping && !arrow ? TIMES.listOpening : TIMES.widget, isReady);
  };

  const known = openAlready(context.session.requireBrowser(), target);
  if (matching(known, wanted).length > 0 || (known.length > 0 && !mayNeedTyping))
    return { view: before, entries: known };
  let view = await open((now) => hasWanted(now) || hasClosed(now) || !!searchBoxIn(now));
  // It was open, so the click has closed it.
  if (hasClosed(view)) {
    before = view;
    view = await open(hasWanted);
  }
  // Everything on another page has appeared, and none of it is an entry.
  if (!elementsByKey(view.top).has(keyOf(element.document.root ?? element))) return { view, entries: [] };
  const offered = entriesIn(view);
  const filter = searchBoxIn(view) ?? (mayNeedTyping && offered.length === 0 ? stillSeen(box, view.top) : null);
  if (hasWanted(view) || !filter) return { view, entries: offered };

  const typedInto = targetFor(context, filter);
  await prepare(context, typedInto, planText(context, typedInto, { value: asLiteral(wanted.text), stay: true }, mode));
  view = await lookUntil(context, view, [element], TIMES.widget, hasWanted);
  return { view, entries: hasWanted(view) || offered.length === 0 ? entriesIn(view) : offered, typedInto: filter };
}

function searchWords(box: PageElement | undefined): string {
  return [box?.details['type'], box?.details['class'], box?.parent?.details['class']].join(' ');
}

function theEntry({ ref }: Target, { entries, typedInto }: List, wanted: Wanted): Entry {
  const [entry, ...others] = matching(entries, wanted);
  const typed = typedInto ? ' The label was typed in to search for it, and is still there.' : '';
  if (entries.length === 0)
    throw new ToolError(
      'NOT_INTERACTABLE',
      `${ref} was clicked, and no list appeared.${typed} If a button or a link beside it opens one, click that and then the entry.`,
    );
  if (!entry) throw new NoSuchOption(ref, wanted, entries, ` Its list is open.${typed}`);
  const what = quoted(entry.text, 100);
  if (others.length > 0)
    throw new ToolError(
      'INVALID_ARGUMENT',
      `${others.length + 1} entries of ${ref} read ${what}. Click the right one.`,
    );
  if (entry.disabled)
    throw new ToolError('NOT_INTERACTABLE', `The option ${what} of ${ref} is disabled. Choose another.`);
  return entry;
}

/** A control may show the code or the name alone of an entry that has both, or add one to the other. */
function agrees(entry: Entry, shown: string[], before: string[]): boolean {
  const [own, row] = [loosely(entry.text), closest(entry.element, ({ tag }) => tag === 'tr')];
  const cells = row ? elementsOf(row).map((cell) => loosely(textOf(cell, 200))) : [];
  const wordsOf = (text: string): string[] =>
    text
      .split(/[\s,，;；:：|/()（）[\]【】-]+/)
      .map(loosely)
      .filter(Boolean);
  const isPart = (text: string): boolean =>
    cells.includes(loosely(text)) || wordsOf(entry.text).includes(loosely(text)) || wordsOf(text).includes(own);
  return shown.some((text) => loosely(text) === own || (!before.includes(text) && isPart(text)));
}

export async function chooseDrawn(
  context: Context,
  target: Seen,
  wanted: Wanted,
  mode: InputMode | undefined,
): Promise<Choice> {
  const { ref, element } = target;
  const browser = context.session.requireBrowser();
  requireUsable(target);
  const before = shownBy(element, openAlready(browser, target));
  // Text in a box that can be typed into does not prove that it was picked from the list.
  if (before.length === 1 && before[0] === wanted.text && !elementsOf(element).some(takesTyping))
    return { text: wanted.text, shown: wanted.text };

  const list = await openList(context, target, wanted, mode);
  leftOpen.set(browser, { control: keyOf(element), entries: list.entries });
  const entry = theEntry(target, list, wanted);
  const receipt = await deliver(browser, context.call, targetFor(context, entry.element), clicking(context, mode));
  const unread = { text: entry.text, receipt, shown: null };
  if (receipt.dialog) return unread;

  const shownIn = ({ top }: View): string[] | null => {
    const now = refind(element, top);
    return now && shownBy(now, list.entries);
  };
  // What was typed reads the same as the entry, so there the list must also have gone.
  const isTaken = (view: View): boolean =>
    agrees(entry, shownIn(view) ?? [], before) && !(list.typedInto && stillSeen(entry.element, view.top));
  const view = await lookUntil(context, list.view, [element], TIMES.widget, isTaken).catch((error: unknown) => {
    if (error instanceof DialogOpen) return null;
    throw error;
  });
  const shown = view && shownIn(view)?.join(' ');
  if (!view || typeof shown !== 'string') return unread;
  if (isTaken(view)) return { ...unread, shown };
  const message = `The click reached the entry ${quoted(entry.text, 100)}, but ${ref} has not taken it, and shows ${quoted(shown, 100)}. Look before you go on.`;
  throw new ToolError('VALUE_MISMATCH', message, 'yes');
}

export async function selectDrawn(
  context: Context,
  target: Seen,
  wanted: Wanted,
  mode: InputMode | undefined,
): Promise<Answer> {
  if (wanted.by === 'value')
    throw new ToolError(
      'INVALID_ARGUMENT',
      `${target.ref} is not a real select, so its entries have no values. Give label.`,
    );
  const [{ text, receipt, shown }, outcome] = await actInSteps(context, { targets: [target] }, () =>
    chooseDrawn(context, target, wanted, mode),
  );
  const what = `${quoted(text, 100)} in ${describeTarget(target)}`;
  const verified = shown !== null;
  const done = verified ? `selected ${what}` : `clicked the entry ${what}, which could not be read back`;
  const summary = receipt ? done : `${what} was selected already, so nothing was sent`;
  return actionAnswer(context, { data: { performed: 'select', verified }, summary, receipt, verified }, outcome);
}
