// A long list may draw only the entries that are on view, or fetch more as it is scrolled.
import type { Tab, View } from '../../browser/tab.ts';
import { TIMES } from '../../common/times.ts';
import { entriesAmong, type Entry, stillSeen } from '../../reading/controls/list-entries.ts';
import { childElements, closest, elementsOf, holds, isSeen, type PageElement } from '../../reading/tree.ts';
import { matching, type Wanted } from './options.ts';
import { captureUntil } from './steps.ts';

const MAX_PAGES = 40;
/** Of the call's time, for the click and its reading back. */
const RESERVE_MS = 8000;

/** The box in a floating list that is shorter than what it holds. */
function windowOn(entries: Entry[], control: PageElement): PageElement | null {
  const isWindow = (box: PageElement): boolean =>
    box.bounds.height > 0 &&
    (!!box.details.$scrollHeight || childElements(box).some(({ bounds }) => bounds.height > box.bounds.height * 1.5));
  const box = closest(entries.at(-1)?.element ?? null, isWindow);
  const floats = closest(box, ({ details }) => details.$z !== undefined);
  return box && floats && !holds(box, control) ? box : null;
}

/** Scrolls from the top until the entry is drawn. If it never is, `entries` are all that were. */
export async function scrollToEntry(
  tab: Tab,
  control: PageElement,
  list: { view: View; entries: Entry[] },
  wanted: Wanted,
): Promise<typeof list> {
  const box = windowOn(list.entries, stillSeen(control, list.view.top) ?? control);
  if (!box) return list;
  const entriesIn = ({ top }: View): Entry[] => entriesAmong(new Set(elementsOf(stillSeen(box, top)).filter(isSeen)));
  const all = new Map(list.entries.map((entry) => [entry.text, entry]));
  let { view } = list;
  for (let [page, top, last] = [0, 0, -1]; page < MAX_PAGES && tab.call.deadline.remaining > RESERVE_MS; page++) {
    const answer = await tab.ask(box, 'scrollBox', { id: box.id, top });
    if (!answer || 'refused' in answer || answer.top === last) break;
    last = answer.top;
    view = await captureUntil(tab, view, control, 0, () => true, TIMES.widgetPoll);
    const entries = entriesIn(view);
    if (matching(entries, wanted).length > 0) return { view, entries };
    for (const entry of entries) all.set(entry.text, entry);
    // What is drawn below the window has been read already.
    const { y, height } = (stillSeen(box, view.top) ?? box).bounds;
    top = last + Math.round(Math.max(height / 2, (entries.at(-1)?.element.bounds.y ?? 0) - y));
  }
  return { view, entries: [...all.values()] };
}
