// Follows a label such as "Sales > North" through a drop-down that is a tree, or that opens a column for each choice.
import type { Tab, View } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import { childrenOf, columnAfter, expanderOf, isBranch, isMarkedOpen } from '../../reading/controls/branches.ts';
import { type Entry, stillSeen } from '../../reading/controls/list-entries.ts';
import { imitationOf } from '../../reading/controls/widgets.ts';
import { keyOf } from '../../reading/tree.ts';
import type { TargetInView } from '../targets.ts';
import { clickInWidget } from './modes.ts';
import { matching, noSuchOption, type Wanted } from './options.ts';
import { captureAtRest, captureUntil, deliverStep } from './steps.ts';
import { clickPart, isCovered } from './widget-clicks.ts';

export interface OpenList {
  view: View;
  entries: Entry[];
}

export function stepsOf(wanted: Wanted): Wanted[] {
  return wanted.text.split(/\s+[>＞]\s+/).map((text) => ({ ...wanted, text }));
}

/** A label may hold the sign itself, so it is a path only where its first step is a branch. */
export function beginsAmong(entries: Entry[], wanted: Wanted): boolean {
  const [first, second] = stepsOf(wanted);
  return !!second && wanted.search === undefined && matching(entries, first!).some(isBranch);
}

/** Opens each branch of the path. Gives the entries under the last, among which the final step is to be found. */
export async function followPath(
  tab: Tab,
  { ref, element }: TargetInView,
  { view, entries }: OpenList,
  branches: Wanted[],
  entriesIn: (view: View) => Entry[],
  mode: InputMode | undefined,
): Promise<OpenList> {
  tab.browser.openList.remember(element, entries);
  for (const step of branches) {
    const [branch, ...others] = matching(entries, step);
    if (!branch) throw noSuchOption(ref, step, entries, 'open');
    const { text } = branch;
    if (others.length > 0)
      throw new Failure('INVALID_ARGUMENT', { is: 'entriesAlike', ref, text, count: others.length + 1 });
    if (!isBranch(branch)) throw new Failure('INVALID_ARGUMENT', { is: 'entryIsNoBranch', ref, text });
    const expander = expanderOf(branch);
    const branchIn = ({ top }: View): Entry => ({
      ...branch,
      element: stillSeen(branch.element, top) ?? branch.element,
    });
    const entriesUnder = (now: View): Entry[] => (expander ? childrenOf : columnAfter)(branchIn(now), entriesIn(now));
    const isOpen = expander ? imitationOf(expander)?.state === 'expanded' : isMarkedOpen(branch);
    if (!isOpen || entriesUnder(view).length === 0) {
      // Another branch's column stays until this one's has come.
      const listed = (now: View): string =>
        entriesUnder(now)
          .map((one) => keyOf(one.element) + one.text)
          .join();
      const stale = listed(view);
      const hasCome = (now: View): boolean => ![stale, ''].includes(listed(now));
      await captureAtRest(tab, view, element, ({ top }) => stillSeen(branch.element, top));
      const opener = tab.target(expander ?? branch.element);
      const click = clickInWidget(tab, opener, mode);
      // Where the pointer alone opens the next column, a click would choose the branch itself. No script hovers.
      if (!expander && click.mode === 'native') {
        await deliverStep(tab, opener, { ...click, input: { kind: 'hover' } }).catch((error: unknown) => {
          if (!isCovered(error)) throw error;
        });
        view = await captureUntil(tab, view, element, TIMES.widgetStep, hasCome);
      }
      if (!hasCome(view)) {
        const { dialog } = await clickPart(tab, opener, click, mode);
        if (dialog) throw new DialogOpen(dialog, true);
        view = await captureUntil(tab, view, element, TIMES.widget, hasCome);
      }
      if (!hasCome(view) && !(stale && isMarkedOpen(branchIn(view))))
        throw new Failure('NOT_INTERACTABLE', { is: 'branchOpenedNothing', ref, text }, 'yes');
      view = await captureAtRest(tab, view, element, (now) => entriesUnder(now).at(-1)?.element);
    }
    tab.browser.openList.remember(element, entriesIn(view));
    entries = entriesUnder(view);
  }
  return { view, entries };
}
