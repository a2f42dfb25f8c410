// Chooses in a list that is not a select: opens it, clicks the one entry, and reads the control back.
import { refusalError } from '../../browser/delivery/input-errors.ts';
import { refind } from '../../browser/identity/refind.ts';
import type { Delivery, Receipt, Tab, Target, View } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { asLiteral } from '../../common/secret-syntax.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import { isChosenAmongSeveral, isHeldBehind } from '../../reading/controls/choices.ts';
import { isTextField } from '../../reading/controls/fields.ts';
import {
  appeared,
  arrowOf,
  boxInPlaceOf,
  droppedDown,
  entriesAmong,
  type Entry,
  listAround,
  shownBy,
  stillSeen,
  takesTyping,
} from '../../reading/controls/list-entries.ts';
import { openingPoint } from '../../reading/controls/opening-point.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { boxOf } from '../../reading/controls/stand-ins.ts';
import { collapse, ownTextOf, textOf } from '../../reading/text.ts';
import { closest, elementsByKey, elementsOf, has, holds, keyOf, type PageElement } from '../../reading/tree.ts';
import { requireUsable, type TargetInView } from '../targets.ts';
import { beginsAmong, followPath, stepsOf } from './entry-paths.ts';
import { scrollToEntry } from './list-scrolling.ts';
import { clickInWidget } from './modes.ts';
import { bareLabel, matching, noSuchOption, type Wanted } from './options.ts';
import { captureAtRest, captureUntil, deliverStep } from './steps.ts';
import { planText } from './text-plan.ts';
import { clickAt, clickPart } from './widget-clicks.ts';

interface Choice {
  text: string;
  /** Absent when it was chosen already. */
  receipt?: Receipt;
  /** What the control shows; null if it could not be read back. */
  shown: string | null;
}

interface List {
  view: View;
  entries: Entry[];
  /** What was typed to bring them up. */
  typed?: string;
  /** Of the click that opened it. */
  receipt?: Receipt;
  /** What the control shows proves a choice only once the list has gone. */
  mustClose?: boolean;
  /** Its entries in a later capture. */
  entriesIn?: (view: View) => Entry[];
}

/** What parts a code from a name, or one column of an entry from the next. */
const BETWEEN_PARTS = /\s[-–—/]\s|[,，;；:：|()（）[\]【】]/;
const MAX_SEARCHES = 3;

export function isDropDown(element: PageElement): boolean {
  if (element.tag === 'select' || has(element, 'secret')) return false;
  const isBox = element.tag === 'input' && isTextField(element);
  const { role, 'aria-haspopup': opens } = element.details;
  return isBox || roleOf(element) === 'select' || role === 'combobox' || opens === 'listbox';
}

function wordsOf(text: string): string[] {
  return text
    .split(/[\s,，;；:：|/()（）[\]【】-]+|(?<=\p{L})[>＞]/u)
    .map(bareLabel)
    .filter(Boolean);
}

function holdsWords(whole: string, part: string): boolean {
  return wordsOf(part).length > 0 && ` ${wordsOf(whole).join(' ')} `.includes(` ${wordsOf(part).join(' ')} `);
}

/** "S20 Harbour Ink, Leeds" has three. */
function partsOf(text: string): string[] {
  return text
    .replace(/^(?=[\w-]{3})([\w-]*\d[\w-]*) (?=\p{L})/u, '$1|')
    .split(BETWEEN_PARTS)
    .map(collapse)
    .filter(Boolean);
}

/** Words are not enough: "Anna Lee Smith" is another person than "Anna Lee". */
function holdsParts(whole: string, some: string): boolean {
  const joined = (text: string): string => `|${partsOf(text).map(bareLabel).join('|')}|`;
  return partsOf(some).length > 0 && joined(whole).includes(joined(some));
}

/** The entries that read as the label. Of a search's results, failing that, those that have it as a code or a name. */
function entriesFor({ entries, typed }: Omit<List, 'view'>, wanted: Wanted): Entry[] {
  const whole = matching(entries, wanted);
  return whole.length > 0 || typed === undefined ? whole : entries.filter(({ text }) => holdsParts(text, wanted.text));
}

/** A box that searches by name or by code finds nothing for a label that has both, so its parts are tried next. */
function searchesFor({ text, search }: Wanted): string[] {
  if (search !== undefined) return [search];
  return [...new Set([text, ...partsOf(text).sort((a, b) => b.length - a.length)])].slice(0, MAX_SEARCHES);
}

/** The entries that earlier typing, or an earlier miss, has left on view. */
function openAlready({ browser, typedField: typed }: Tab, { element, view }: TargetInView): Entry[] {
  if (typed?.field === keyOf(element) && typed.before) return entriesAmong(appeared(typed.before.top, view.top));
  return stillListed(browser.openList.entriesOf(element), view);
}

function stillListed(entries: Entry[], { top }: View): Entry[] {
  return entries.flatMap((entry) => {
    const now = stillSeen(entry.element, top);
    return now && textOf(now) === textOf(entry.element) ? [{ ...entry, element: now }] : [];
  });
}

/** Where a list lies over its box or its arrow, the click goes to whichever of its parts is on top there. */
function openingOf(
  tab: Tab,
  target: Target,
  arrow: PageElement | null | undefined,
  mode: InputMode | undefined,
): [Target, Delivery] {
  const { element } = target;
  const list = listAround(element);
  if (!list) {
    const opener = arrow ? tab.target(arrow) : target;
    return [opener, clickInWidget(tab, opener, mode)];
  }
  const spot = (takesTyping(element) && arrow) || element;
  const holder = closest(list, (around) => holds(around, spot)) ?? list;
  const point = openingPoint(holder, spot);
  if (!point) throw refusalError(target.ref, { refused: 'covered', by: 'controls of its own' });
  return clickAt(tab, holder, point, mode);
}

async function openList(tab: Tab, target: TargetInView, wanted: Wanted, mode: InputMode | undefined): Promise<List> {
  const { element } = target;
  const box = boxOf(element);
  const arrow = box && arrowOf(box);
  const [opener, click] = openingOf(tab, target, arrow, mode);
  const mayNeedTyping = !!box && takesTyping(box);
  let before = target.view;
  let receipt: Receipt | undefined;
  const entriesIn = (view: View): Entry[] => entriesAmong(droppedDown(element, before.top, view.top));
  const isAmong = (entries: Entry[]): boolean => matching(entries, wanted).length > 0 || beginsAmong(entries, wanted);
  const hasWanted = (view: View): boolean => isAmong(entriesIn(view));
  const hasClosed = (view: View): boolean =>
    entriesIn(view).length === 0 && isAmong(entriesAmong(appeared(view.top, before.top)));
  const searchBoxIn = (view: View): PageElement | undefined => {
    const [only, ...others] = [...droppedDown(element, before.top, view.top)].filter(takesTyping);
    return others.length === 0 && /search|filter/i.test(searchWords(only)) ? only : undefined;
  };
  const open = async (isReady: (view: View) => boolean): Promise<View> => {
    receipt = await clickPart(tab, opener, click, mode);
    if (receipt.dialog) throw new DialogOpen(receipt.dialog, true);
    return captureUntil(tab, before, element, mayNeedTyping && !arrow ? TIMES.listOpening : TIMES.widget, isReady);
  };

  const known = openAlready(tab, target);
  if (isAmong(known) || (known.length > 0 && !mayNeedTyping))
    return { view: before, entries: known, entriesIn: (now) => [...stillListed(known, now), ...entriesIn(now)] };
  let view = await open((now) => hasWanted(now) || hasClosed(now) || !!searchBoxIn(now));
  // It was open, so the click has closed it.
  if (hasClosed(view)) {
    before = view;
    view = await open(hasWanted);
  }
  // Everything on another page has appeared, and none of it is an entry.
  if (!elementsByKey(view.top).has(keyOf(element.document.root ?? element))) return { view, entries: [] };
  const offered = entriesIn(view);
  // Under an empty box, a lone line may only ask for something to search for.
  const offersNothing = offered.length <= Number(!box?.details.$value);
  const filter =
    searchBoxIn(view) ?? (mayNeedTyping && (offersNothing || wanted.search) ? stillSeen(box, view.top) : null);
  if (hasWanted(view) || !filter) return { view, entries: offered, receipt, entriesIn };

  const typedInto = tab.target(filter);
  let typed = '';
  // A box may take a whole label as it is typed, and then show no list.
  const stem = wanted.search === undefined && wanted.text.length > 2 ? [wanted.text.slice(0, -1)] : [];
  for (const search of [...searchesFor(wanted), ...stem]) {
    if (search === stem[0] && (offered.length > 0 || entriesIn(view).length > 0)) break;
    typed = search;
    const typing = planText(tab, typedInto, { value: asLiteral(typed), stay: true }, mode);
    await deliverStep(tab, typedInto, typing).catch((error: unknown) => {
      if (!isCompleted(error, search)) throw error;
    });
    // An entry that only holds the label is taken once the time is up, since one that is the label may yet come.
    view = await captureUntil(tab, view, element, TIMES.widget, hasWanted);
    if (entriesFor({ entries: entriesIn(view), typed }, wanted).length > 0)
      return { view, entries: entriesIn(view), typed, receipt };
  }
  return { view, entries: offersNothing ? entriesIn(view) : offered, typed };
}

/** A box may add the rest of its first match to what is typed. */
function isCompleted(error: unknown, typed: string): boolean {
  const actual = error instanceof Failure && error.outcome.is === 'valueChangedByPage' && error.outcome.actual;
  return !!actual && actual.toLowerCase().startsWith(typed.toLowerCase());
}

function searchWords(box: PageElement | undefined): string {
  return [box?.details['type'], box?.details['class'], box?.parent?.details['class']].join(' ');
}

function theEntry({ ref, element }: Target, list: List, wanted: Wanted): Entry {
  const [{ entries }, searched] = [list, list.typed !== undefined];
  const [entry, ...others] = entriesFor(list, wanted);
  if (entries.length === 0) throw new Failure('NOT_INTERACTABLE', { is: 'noListAppeared', ref, searched });
  if (!entry || others.some(({ text }) => bareLabel(text) !== bareLabel(entry.text)))
    throw noSuchOption(
      ref,
      wanted,
      entries,
      searched ? 'searched' : elementsOf(element).some(takesTyping) ? 'searchable' : 'open',
    );
  if (others.length > 0)
    throw new Failure('INVALID_ARGUMENT', { is: 'entriesAlike', ref, text: entry.text, count: others.length + 1 });
  if (entry.disabled) throw new Failure('NOT_INTERACTABLE', { is: 'optionUnavailable', ref, option: entry });
  return entry;
}

/** A control may show the code or the name alone of an entry that has both, or add one to the other. */
function agrees(entry: Entry, shown: string[], before: string[]): boolean {
  const [own, row] = [bareLabel(entry.text), closest(entry.element, ({ tag }) => tag === 'tr')];
  const cells = row ? elementsOf(row).map((cell) => bareLabel(textOf(cell, 200))) : [];
  const isPart = (text: string): boolean =>
    cells.includes(bareLabel(text)) || holdsWords(entry.text, text) || holdsWords(text, entry.text);
  return shown.some((text) => bareLabel(text) === own || (!before.includes(text) && isPart(text)));
}

/** A box for several choices stays empty, and each choice appears as a tag before it. */
function hasTag(control: PageElement, { text }: Entry, before: View, { top }: View): boolean {
  const box = refind(control, top);
  const around = box?.parent?.parent ?? box?.parent;
  if (!box || !around) return false;
  const isBefore = (part: PageElement): boolean =>
    holds(around, part) && part.bounds.y < box.bounds.y + box.bounds.height / 2;
  return [...appeared(before.top, top)].some(
    (part) => isBefore(part) && bareLabel(ownTextOf(part)) === bareLabel(text),
  );
}

export async function chooseEntry(
  tab: Tab,
  target: TargetInView,
  wanted: Wanted,
  mode: InputMode | undefined,
): Promise<Choice> {
  const { element } = target;
  requireUsable(target);
  const before = shownBy(element, openAlready(tab, target));
  // Text in a box that can be typed into does not prove that it was picked from the list.
  if (before.length === 1 && before[0] === wanted.text && !elementsOf(element).some(takesTyping))
    return { text: wanted.text, shown: wanted.text };

  let list = await openList(tab, target, wanted, mode);
  const isMissing = list.typed === undefined && entriesFor(list, wanted).length === 0;
  const { entriesIn } = list;
  if (isMissing && entriesIn && beginsAmong(list.entries, wanted)) {
    const branches = stepsOf(wanted);
    const last = branches.pop()!;
    const { view, entries } = await followPath(tab, target, list, branches, entriesIn, mode);
    const entry = theEntry(target, { view, entries }, last);
    // A control that shows the whole path proves it by that, also if it did so before.
    const unproving = before.filter(
      (text) => !holdsWords(text, [...branches, last].map((step) => step.text).join(' ')),
    );
    // Another branch may have an entry of the same name, which the control shows already.
    const mustClose = before.some((text) => bareLabel(text) === bareLabel(entry.text));
    const choice = await takeEntry(
      tab,
      target,
      { ...list, view, entries: entriesIn(view), mustClose },
      entry,
      unproving,
      mode,
    );
    return { ...choice, text: wanted.text };
  }
  if (isMissing) list = { ...list, ...(await scrollToEntry(tab, element, list, wanted)) };
  tab.browser.openList.remember(element, list.entries);
  return takeEntry(tab, target, list, theEntry(target, list, wanted), before, mode);
}

/** A list may draw its entries anew when it has slid open. A click that was refused for that is aimed at the new one. */
async function clickEntry(
  tab: Tab,
  control: PageElement,
  list: List,
  entry: Entry,
  mode: InputMode | undefined,
): Promise<Receipt> {
  const click = (element: PageElement): Promise<Receipt> => {
    const chosen = tab.target(element);
    return clickPart(tab, chosen, clickInWidget(tab, chosen, mode), mode);
  };
  try {
    return await click(entry.element);
  } catch (error) {
    const isGone = error instanceof Failure && error.outcome.is === 'refStale' && error.sent === 'no';
    if (!isGone || !list.entriesIn) throw error;
    const isSame = ({ text, element }: Entry): boolean =>
      text === entry.text && element.bounds.x === entry.element.bounds.x;
    const [anew, other] = list.entriesIn(await tab.captureWith([control])).filter(isSame);
    if (!anew || other || anew.disabled || list.entries.filter(isSame).length > 1) throw error;
    return click(anew.element);
  }
}

/** Clicks it, and reads the control back. `before` is what the control showed, and so proves nothing. */
async function takeEntry(
  tab: Tab,
  { ref, element, view: first }: TargetInView,
  list: List,
  entry: Entry,
  before: string[],
  mode: InputMode | undefined,
): Promise<Choice> {
  const opened = refind(element, list.view.top) ?? element;
  // A click would take it away.
  if (isChosenAmongSeveral(opened, entry))
    return { text: entry.text, receipt: list.receipt, shown: shownBy(opened, list.entries).join(' ') };
  // A list that an earlier call opened has had its time.
  if (list.view !== first) await captureAtRest(tab, list.view, element, ({ top }) => stillSeen(entry.element, top));
  const receipt = await clickEntry(tab, element, list, entry, mode);
  const unread = { text: entry.text, receipt, shown: null };
  if (receipt.dialog) return unread;

  const shownIn = ({ top }: View): string[] | null => {
    const now = (isTextField(element) && boxInPlaceOf(element, top)) || refind(element, top);
    return now && shownBy(now, list.entries);
  };
  // "Nothing found for Harbour" holds what was typed too, but not as a part of its own.
  const unproving = list.typed && !holdsParts(entry.text, list.typed) ? [list.typed] : [];
  // What was typed reads the same as the entry, so there the list must also have gone.
  const isTaken = (view: View): boolean =>
    (agrees(entry, shownIn(view) ?? [], [...before, ...unproving]) &&
      !((list.typed || list.mustClose) && stillSeen(entry.element, view.top))) ||
    (!isHeldBehind(element, entry) && isHeldBehind(refind(element, view.top), entry)) ||
    (shownIn(view)?.length === 0 && hasTag(element, entry, list.view, view));
  const view = await captureUntil(tab, list.view, element, TIMES.widget, isTaken).catch((error: unknown) => {
    if (error instanceof DialogOpen) return null;
    throw error;
  });
  const shown = view && shownIn(view)?.join(' ');
  if (!view || typeof shown !== 'string') return unread;
  if (isTaken(view)) return { ...unread, shown };
  throw new Failure('VALUE_MISMATCH', { is: 'entryNotTaken', ref, text: entry.text, shown }, 'yes');
}
