import { refusalError } from '../../browser/delivery/input-errors.ts';
import type { Locator, Receipt, Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { collapse, textOf } from '../../reading/text.ts';
import { closest, has } from '../../reading/tree.ts';
import { act, actOn } from '../act.ts';
import type { ActionResult } from '../result.ts';
import {
  expiringOnRefusal,
  fieldKind,
  kindFailure,
  requireUsable,
  requireVisible,
  type TargetInView,
} from '../targets.ts';
import { chooseEntry, isDropDown } from './drop-down.ts';
import { remember } from './form-fields.ts';
import { chooseMode, type ModeOption, type Way } from './modes.ts';
import { matching, noSuchOption, type Option, pickOptions, readOptions, type Wanted } from './options.ts';

export interface SelectOptions extends ModeOption {
  label?: string;
  value?: string;
  /** Unselects the other options of a multiple select. */
  only?: boolean;
  search?: string;
}

export interface SelectResult extends ActionResult {
  /** The option's own text. */
  option: string;
  /** The list is made of other elements than a select. */
  isCustom: boolean;
  /** It is a menu that IE draws outside the page. */
  isMenu?: boolean;
}

function wantedBy({ label, value }: SelectOptions): Wanted {
  if (label !== undefined && value === undefined) return { text: label, by: 'label' };
  if (value !== undefined && label === undefined) return { text: value, by: 'value' };
  throw new Failure('INVALID_ARGUMENT', { is: 'labelOrValueNeeded' });
}

/** `others` are what a multiple select has selected besides. */
async function findOptions(
  tab: Tab,
  target: Target,
  wanted: Wanted,
  { mode }: Way,
): Promise<{ options: [Option, ...Option[]]; others: Option[] }> {
  const { worksWidgets } = tab.settings;
  const { ref, element } = target;
  if (element.tag !== 'select') throw kindFailure(target, 'select', fieldKind(element));
  if (!worksWidgets && mode === 'dom' && has(element, 'multiple')) throw kindFailure(target, 'singleSelect');
  if (worksWidgets) requireVisible(target);
  else requireUsable(target);

  // The options of a cascading select may still be on their way, and it may be disabled until they come.
  let all: Option[] = [];
  const isOffered = async (): Promise<true | undefined> => {
    const [now] = await readOptions(tab, [element]);
    if (!now) throw refusalError(ref, null);
    all = now;
    return matching(all, wanted).length > 0 || undefined;
  };
  const patience = tab.call.deadline.within(worksWidgets ? TIMES.widget : 0);
  if (!(await patience.until(isOffered, { every: TIMES.widgetPoll }))) requireUsable(target);
  // The Python server's native mode takes every match.
  const options = pickOptions(target, all, wanted, !worksWidgets && mode === 'native');
  const others = all.filter((option) => has(element, 'multiple') && option.selected && !options.includes(option));
  return { options, others };
}

/** It stands beside a select that cannot be seen, and reads as that one's choice. */
async function showsHiddenSelect(tab: Tab, { element }: Target): Promise<boolean> {
  const [options] = fieldKind(element) || !textOf(element, 1) ? [] : await readOptions(tab, [element]);
  return !!options?.some(({ selected, text }) => selected && text === textOf(element, 200));
}

/** IE's `createPopup` menu has a document of its own, which only a script reaches. */
async function chooseInMenu(tab: Tab, target: Target, menu: string, wanted: Wanted): Promise<SelectResult> {
  const { ref } = target;
  const entries = menu.split(/[\r\n]+/).flatMap((line) => (collapse(line) ? { text: collapse(line) } : []));
  const [entry, ...others] = matching(entries, wanted);
  if (!entry) throw noSuchOption(ref, wanted, entries, 'open');
  const { text } = entry;
  if (others.length > 0)
    throw new Failure('INVALID_ARGUMENT', { is: 'entriesAlike', ref, text, count: others.length + 1 });
  const result = await actOn(tab, target, { input: { kind: 'menu', text }, mode: 'dom', maySubmit: true });
  return { ...result, option: text, isCustom: true, isMenu: true };
}

/** A search for the choice that a drawn list shows finds the part that has the words. */
function wholeListOf(tab: Tab, target: TargetInView): TargetInView {
  const control = tab.settings.worksWidgets ? closest(target.element, (at) => !!roleOf(at)) : null;
  const isPart = control && control !== target.element && control.tag !== 'select' && roleOf(control) === 'select';
  return isPart ? { ...tab.target(control), view: target.view } : target;
}

export async function select(tab: Tab, locator: Locator, given: SelectOptions): Promise<SelectResult> {
  const { worksWidgets, reportsChanges } = tab.settings;
  const wanted = { ...wantedBy(given), exact: !worksWidgets, search: given.search };
  // A driver's click on an option only toggles it.
  if (given.only && given.mode === 'native') throw new Failure('INVALID_ARGUMENT', { is: 'onlyNeedsScript' });
  const way = chooseMode(tab, given.only ? 'dom' : given.mode, 'dom');
  const target = wholeListOf(tab, await expiringOnRefusal(tab, () => tab.resolve(locator)));
  const { ref } = target;
  const menu = worksWidgets && target.element.tag !== 'select' && target.element.document.popup;
  if (menu) return chooseInMenu(tab, target, menu, wanted);
  if (worksWidgets && (isDropDown(target.element) || (await showsHiddenSelect(tab, target)))) {
    if (wanted.by === 'value') throw new Failure('INVALID_ARGUMENT', { is: 'entriesHaveNoValues', ref });
    return act(tab, { targets: [target], inSteps: true }, async () => {
      const { text, receipt, shown } = await chooseEntry(tab, target, wanted, given.mode);
      if (shown !== null) remember(tab, { ...target, kind: 'custom select', text, shown });
      return { receipt, verified: shown !== null, option: text, isCustom: true };
    });
  }

  const { options, others } = await expiringOnRefusal(tab, () => findOptions(tab, target, wanted, way));
  const only = !!given.only && others.length > 0;
  // Firing change for a choice that has not changed could post the form back for nothing. The Python server does.
  const needed = options.filter(({ selected }) => !selected || only || (!worksWidgets && way.mode === 'dom'));
  const result = await act(tab, { targets: [target] }, async () => {
    let receipt: Receipt | undefined;
    for (const { index, text } of needed)
      receipt = await tab.deliver(target, { input: { kind: 'select', index, text, only }, ...way });
    remember(tab, { ...target, kind: 'select', text: options[0].text });
    return { receipt, verified: true, option: options[0].text, isCustom: false };
  });
  if (others.length > 0 && !only && reportsChanges)
    tab.call.notify({ is: 'moreOptionsSelected', ref, count: others.length });
  return result;
}
