// Check boxes and radio buttons, real or made of other elements.
import type { Held } from '../../browser/delivery/entered-values.ts';
import { refind } from '../../browser/identity/refind.ts';
import type { Locator, Receipt, Tab, Target, View } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen, failedAs } from '../../engines/engine.ts';
import { isToggle } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { declaredBoxAround } from '../../reading/controls/stand-ins.ts';
import { isDisputed, knownStateOf, selectsItsRow, shownStateOf } from '../../reading/controls/toggle-states.ts';
import type { PageElement } from '../../reading/tree.ts';
import { act, reportWithFailure } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { fieldKind, kindFailure, requireUsable, type TargetInView } from '../targets.ts';
import { type ModeOption, plainClick } from './modes.ts';
import { captureUntil } from './steps.ts';
import { clickPart } from './widget-clicks.ts';

export function isCheckable(element: PageElement): boolean {
  return isToggle(element) || /^(checkbox|radio|switch)$/.test(roleOf(element) ?? '');
}

/** For a box that has shown its tick, or is to show it. The tick's absence then means that it is off. */
function stateOf(element: PageElement): string {
  return shownStateOf(element) || 'unchecked';
}

function stateFor(checked: boolean): string {
  return checked ? 'checked' : 'unchecked';
}

export function toggleInstead(checked: boolean, now: PageElement): Held | null {
  return stateOf(now) === stateFor(checked) ? null : { is: 'toggle', state: stateOf(now) };
}

export function refuseUncheckingRadio(target: Target, checked: boolean): void {
  if (!checked && roleOf(target.element) === 'radio' && stateOf(target.element) !== 'unchecked')
    throw new Failure('INVALID_ARGUMENT', { is: 'radioStaysChecked', target });
}

function notTaken({ ref }: Target, now: PageElement): Failure {
  return new Failure('VALUE_MISMATCH', { is: 'toggleNotTaken', ref, state: stateOf(now) }, 'yes');
}

/** A click on a box whose state is unknown may undo what is wanted. It cannot on a radio button, and picking a row stores nothing. */
function requireKnownState({ ref, element }: Target, checked: boolean): void {
  if (knownStateOf(element) || (checked && (roleOf(element) === 'radio' || selectsItsRow(element)))) return;
  throw new Failure('NOT_INTERACTABLE', { is: 'toggleShowsNoState', ref });
}

/** One click, if the state differs. `verified` is false when it could not be read back. */
export async function clickToggle(
  tab: Tab,
  target: TargetInView,
  checked: boolean,
  mode: InputMode | undefined,
): Promise<{ receipt?: Receipt; verified: boolean }> {
  const { element } = target;
  requireKnownState(target, checked);
  if (knownStateOf(element) === stateFor(checked)) return { verified: true };
  requireUsable(target);
  // Another of its parts may grow over this one as the pointer comes.
  const whole = !isToggle(element) && declaredBoxAround(element);
  const pressed = whole ? tab.target(whole) : target;
  const click = plainClick(tab, pressed, mode);
  const receipt = await (isToggle(element) ? tab.deliver(pressed, click) : clickPart(tab, pressed, click, mode));
  if (receipt.dialog) return { receipt, verified: false };
  const hasChanged = ({ top }: View): boolean => {
    const now = refind(element, top);
    return !!now && !isDisputed(now) && stateOf(now) !== stateOf(element);
  };
  try {
    const { top } = await captureUntil(tab, target.view, element, TIMES.toggleRedraw, hasChanged);
    const now = refind(element, top);
    if (now && (checked ? !knownStateOf(now) : isDisputed(now))) return { receipt, verified: false };
    if (now && stateOf(now) !== stateFor(checked)) throw notTaken(target, now);
    return { receipt, verified: !!now };
  } catch (error) {
    if (error instanceof DialogOpen || failedAs(error, 'window')) return { receipt, verified: false };
    throw error;
  }
}

export async function setChecked(
  tab: Tab,
  locator: Locator,
  { checked, mode }: { checked: boolean } & ModeOption,
): Promise<ActionResult> {
  const target = await tab.resolve(locator);
  const { element, view } = target;
  if (!isCheckable(element)) throw kindFailure(target, 'toggle', fieldKind(element));
  refuseUncheckingRadio(target, checked);
  const result = await act(tab, { targets: [target], inSteps: true }, () => clickToggle(tab, target, checked, mode));
  // A postback may have undone it since.
  const top = tab.lastView(view.window)?.top;
  const now = result.mode && result.verified && top && top !== view.top && refind(element, top);
  if (!now || stateOf(now) === stateFor(checked)) {
    if (now || !result.mode)
      tab.browser.entered.remember(view.window, { element, heldInstead: (later) => toggleInstead(checked, later) });
    return result;
  }
  reportWithFailure(tab, result);
  throw notTaken(target, now);
}
