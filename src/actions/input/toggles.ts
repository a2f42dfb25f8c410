// Check boxes and radio buttons, real or drawn.
import { z } from 'zod';
import { type Failure, ToolError } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen, failedAs } from '../../engines/engine.ts';
import { isToggle } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { has, type PageElement } from '../../reading/tree.ts';
import { imitationOf } from '../../reading/controls/widgets.ts';
import type { View } from '../../browser/capture/capture.ts';
import { deliver, type Receipt } from '../../browser/delivery/deliver.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { refind } from '../../browser/identity/refind.ts';
import { actionAnswer, describeTarget } from '../../tools/input/action-answer.ts';
import { actInSteps, clicking, lookUntil } from './steps.ts';
import { requireUsable, targetOf, toolFor, wrongKind } from '../targets.ts';
import { type Context, defineTool, mode, ref } from '../../tools/tool.ts';

const ARIA_STATES: Record<string, string> = { true: 'checked', false: 'unchecked', mixed: 'partly checked' };

export function isCheckable(element: PageElement): boolean {
  return isToggle(element) || /^(checkbox|radio|switch)$/.test(roleOf(element) ?? '');
}

export function stateOf(element: PageElement): string {
  if (isToggle(element)) return stateFor(has(element, 'checked'));
  return ARIA_STATES[element.details['aria-checked'] ?? ''] ?? (imitationOf(element)?.state || 'unchecked');
}

export function stateFor(checked: boolean): string {
  return checked ? 'checked' : 'unchecked';
}

export function refuseUncheckingRadio(target: Target, checked: boolean): void {
  if (checked || roleOf(target.element) !== 'radio' || stateOf(target.element) === 'unchecked') return;
  const message = `${describeTarget(target)} cannot be unchecked. Check another button of its group instead.`;
  throw new ToolError('INVALID_ARGUMENT', message);
}

function notTaken({ ref }: Target, state: string): Failure {
  const message = `The click reached ${ref}, which is ${state} now: the page prevented or changed it. See what it did before you repeat it.`;
  return new ToolError('VALUE_MISMATCH', message, 'yes');
}

/** One click, if the state differs. `isRead` is false when a dialog or another page kept it from being read back. */
export async function clickToggle(
  context: Context,
  target: Target & { view: View },
  checked: boolean,
  mode: InputMode | undefined,
): Promise<{ receipt?: Receipt; isRead: boolean }> {
  const { element } = target;
  if (stateOf(element) === stateFor(checked)) return { isRead: true };
  requireUsable(target);
  const receipt = await deliver(context.session.requireBrowser(), context.call, target, clicking(context, mode));
  if (receipt.dialog) return { receipt, isRead: false };
  const hasChanged = ({ top }: View): boolean => {
    const now = refind(element, top);
    return !!now && stateOf(now) !== stateOf(element);
  };
  try {
    const { top } = await lookUntil(context, target.view, [element], TIMES.toggleRedraw, hasChanged);
    const now = refind(element, top);
    if (now && stateOf(now) !== stateFor(checked)) throw notTaken(target, stateOf(now));
    return { receipt, isRead: !!now };
  } catch (error) {
    if (error instanceof DialogOpen || failedAs(error, 'window')) return { receipt, isRead: false };
    throw error;
  }
}

export const setChecked = defineTool({
  name: 'browser_set_checked',
  description: 'Check or uncheck a check box or radio button and read it back. It clicks only if the state differs.',
  effect: 'act',
  added: true,
  input: { ref, checked: z.boolean(), mode },
  async run({ ref, checked, mode }, context) {
    const target = await targetOf(context, ref);
    if (!isCheckable(target.element))
      throw wrongKind(target, 'a check box or a radio button', toolFor(target) ?? 'Use browser_click.');
    refuseUncheckingRadio(target, checked);
    const [{ receipt, isRead }, outcome] = await actInSteps(context, { targets: [target] }, () =>
      clickToggle(context, target, checked, mode),
    );
    const [state, what] = [stateFor(checked), describeTarget(target)];
    // A postback may have undone it since.
    const top = context.session.requireBrowser().reported.get(target.view.window)?.top;
    const last = receipt && isRead && top && top !== target.view.top && refind(target.element, top);
    if (last && stateOf(last) !== state) {
      if (outcome.changes.length > 0) context.call.late = outcome;
      throw notTaken(target, stateOf(last));
    }
    const done = isRead ? `${state} ${what}` : `clicked ${what}, which could not be read back`;
    const summary = receipt ? done : `${what} was ${state} already, so nothing was sent`;
    const data = { performed: 'set_checked', checked, verified: isRead };
    return actionAnswer(context, { data, summary, receipt, verified: isRead }, outcome);
  },
});
