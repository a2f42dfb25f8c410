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
import { standIn } from '../../reading/controls/stand-ins.ts';
import { imitationOf } from '../../reading/controls/widgets.ts';
import { elementsOf, has, type PageElement } from '../../reading/tree.ts';
import { act, reportWithFailure } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { fieldKind, kindFailure, requireUsable, type TargetInView } from '../targets.ts';
import { type ModeOption, plainClick } from './modes.ts';
import { captureUntil } from './steps.ts';

const ARIA_STATES: Record<string, string> = { true: 'checked', false: 'unchecked', mixed: 'partly checked' };

export function isCheckable(element: PageElement): boolean {
  return isToggle(element) || /^(checkbox|radio|switch)$/.test(roleOf(element) ?? '');
}

function stateOf(element: PageElement): string {
  if (isToggle(element)) return stateFor(has(element, 'checked'));
  return ARIA_STATES[element.details['aria-checked'] ?? ''] ?? (imitationOf(element)?.state || 'unchecked');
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

/** It showed no state before the click or after it, though a part of it has moved, as a switch's knob does. */
function isUnreadable(before: PageElement, now: PageElement): boolean {
  const shapeOf = (box: PageElement): string =>
    elementsOf(box)
      .map(({ bounds }) => bounds.x - box.bounds.x)
      .join();
  return [before, now].every((box) => imitationOf(box)?.state === '') && shapeOf(before) !== shapeOf(now);
}

/** One click, if the state differs. `verified` is false when a dialog or another page kept it from being read back. */
export async function clickToggle(
  tab: Tab,
  target: TargetInView,
  checked: boolean,
  mode: InputMode | undefined,
): Promise<{ receipt?: Receipt; verified: boolean }> {
  const { element } = target;
  // A switch that shows no state may be on, in a way that cannot be read.
  if (stateOf(element) === stateFor(checked)) return { verified: standIn(element)?.state !== '' };
  requireUsable(target);
  const receipt = await tab.deliver(target, plainClick(tab, target, mode));
  if (receipt.dialog) return { receipt, verified: false };
  const hasChanged = ({ top }: View): boolean => {
    const now = refind(element, top);
    return !!now && stateOf(now) !== stateOf(element);
  };
  try {
    const { top } = await captureUntil(tab, target.view, element, TIMES.toggleRedraw, hasChanged);
    const now = refind(element, top);
    if (now && isUnreadable(element, now)) return { receipt, verified: false };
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
