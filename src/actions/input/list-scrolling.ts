// A long list may draw only the entries that are on view, or fetch more as it is scrolled.
import { addressOf } from '../../browser/page-agent-client.ts';
import type { Tab, View } from '../../browser/tab.ts';
import { TIMES } from '../../common/times.ts';
import { entriesAmong, type Entry, stillSeen } from '../../reading/controls/list-entries.ts';
import { isTrack } from '../../reading/grids/virtual-rows.ts';
import { childElements, closest, elementsOf, holds, isSeen, type PageElement } from '../../reading/tree.ts';
import { MAX_NOTCHES } from '../reading/wheeling.ts';
import { matching, type Wanted } from './options.ts';
import { captureUntil } from './steps.ts';

interface Shown {
  view: View;
  entries: Entry[];
}

const MAX_PAGES = 40;
/** Of the call's time, for the click and its reading back. */
const RESERVE_MS = 8000;

/** The innermost such box around the entries, if it floats and is not around the control too. */
function boxAround(entries: Entry[], control: PageElement, test: (box: PageElement) => boolean): PageElement | null {
  const box = closest(entries.at(-1)?.element ?? null, (at) => holds(at, control) || test(at));
  const floats = closest(box, ({ details }) => details.$z !== undefined);
  return box && floats && !holds(box, control) ? box : null;
}

const isWindow = (box: PageElement): boolean =>
  box.bounds.height > 0 &&
  (!!box.details.$scrollHeight || childElements(box).some(({ bounds }) => bounds.height > box.bounds.height * 1.5));

const hasDrawnBar = (box: PageElement): boolean => box.tag !== 'body' && childElements(box).some(isTrack);

const entriesIn = (box: PageElement, { top }: View): Entry[] =>
  entriesAmong(new Set(elementsOf(stillSeen(box, top)).filter(isSeen)));

/** What the list shows at each position from its top. */
async function* scrolled(tab: Tab, control: PageElement, box: PageElement, { view }: Shown): AsyncGenerator<Shown> {
  for (let [top, last] = [0, -1]; ;) {
    const answer = await tab.ask(box, 'scrollBox', { id: box.id, top });
    if (!answer || 'refused' in answer || answer.top === last) return;
    last = answer.top;
    view = await captureUntil(tab, view, control, 0, () => true, TIMES.widgetPoll);
    const entries = entriesIn(box, view);
    yield { view, entries };
    // What is drawn below the window has been read already.
    const { y, height } = (stillSeen(box, view.top) ?? box).bounds;
    top = last + Math.round(Math.max(height / 2, (entries.at(-1)?.element.bounds.y ?? 0) - y));
  }
}

/** The same for a list that draws its own scroll bar. A notch may be a pixel or several entries, so each turn sizes the next. */
async function* wheeled(tab: Tab, control: PageElement, box: PageElement, shown: Shown): AsyncGenerator<Shown> {
  const placeOf = (entries: Entry[]): string => entries.map(({ text, element }) => text + element.bounds.y).join();
  for (let notches = -MAX_NOTCHES; ;) {
    const { view: since, entries: before } = shown;
    const over = before[before.length >> 1]?.element;
    if (!over) return;
    // Not `tab.ask`, which may ask twice.
    await tab.browser.agent.askAbout(addressOf(over), 'wheel', { id: over.id, notches }, tab.call.deadline);
    const hasMoved = (view: View): boolean => placeOf(entriesIn(box, view)) !== placeOf(before);
    const patience = notches < 0 ? 0 : TIMES.lateRows;
    const view = await captureUntil(tab, since, control, patience, hasMoved, TIMES.widgetPoll);
    if (notches > 0 && !hasMoved(view)) return;
    yield (shown = { view, entries: entriesIn(box, view) });
    const added = shown.entries.filter(({ text }) => !before.some((old) => old.text === text)).length;
    const growth = Math.min(4, (before.length * 0.8) / (added + 1));
    notches = Math.max(1, Math.min(MAX_NOTCHES, Math.floor(notches * growth)));
  }
}

/** Scrolls from the top until the entry is drawn. If it never is, `entries` are all that were. */
export async function scrollToEntry(tab: Tab, control: PageElement, list: Shown, wanted: Wanted): Promise<Shown> {
  const own = stillSeen(control, list.view.top) ?? control;
  const [window, barred] = [isWindow, hasDrawnBar].map((test) => boxAround(list.entries, own, test));
  const all = new Map(list.entries.map((entry) => [entry.text, entry]));
  let { view } = list;
  const search = async (looks: AsyncGenerator<Shown>): Promise<Shown | undefined> => {
    for (let page = 0; page < MAX_PAGES && tab.call.deadline.remaining > RESERVE_MS; page++) {
      const look = await looks.next();
      if (look.done) break;
      if (matching(look.value.entries, wanted).length > 0) return look.value;
      view = look.value.view;
      for (const entry of look.value.entries) all.set(entry.text, entry);
    }
    return undefined;
  };
  const known = all.size;
  let found = window ? await search(scrolled(tab, control, window, list)) : undefined;
  if (!found && barred && all.size === known) {
    // Such a list does not expect its window to be moved.
    if (window) await tab.ask(window, 'scrollBox', { id: window.id, top: 0 });
    found = await search(wheeled(tab, control, barred, { view, entries: list.entries }));
  }
  return found ?? { view, entries: [...all.values()] };
}
