// The checks on a target that need no more than the captured tree.
import { type Failure, hasCode, ToolError } from '../common/errors.ts';
import { isTextField } from '../reading/controls/fields.ts';
import { roleOf } from '../reading/controls/roles.ts';
import { has, isSeen, type PageElement } from '../reading/tree.ts';
import type { View } from '../browser/capture/capture.ts';
import { refusalError } from '../browser/delivery/input-errors.ts';
import { resolveRef, type ViewOptions, type Target } from '../browser/capture/resolve-refs.ts';
import { describeTarget } from '../tools/input/action-answer.ts';
import type { Context } from '../tools/tool.ts';

export function requireVisible({ ref, element }: Target): void {
  if (!isSeen(element)) throw refusalError(ref, { refused: 'hidden' });
}

function isDisabled(element: PageElement): boolean {
  return has(element, 'disabled') || element.details['aria-disabled'] === 'true';
}

export function requireUsable(target: Target): void {
  requireVisible(target);
  if (isDisabled(target.element)) throw refusalError(target.ref, { refused: 'disabled' });
}

export function wrongKind(target: Target, wanted: string, next: string): Failure {
  return new ToolError('NOT_INTERACTABLE', `${describeTarget(target)} is not ${wanted}. ${next}`);
}

/** The tool that sets a field of this kind, as advice; null for what is no field. */
export function toolFor({ element }: Target): string | null {
  const role = roleOf(element);
  if (role === 'file') return 'Use browser_choose_file.';
  if (role === 'select') return 'Use browser_select.';
  if (role === 'checkbox' || role === 'radio') return 'Use browser_set_checked.';
  return isTextField(element) ? 'Use browser_fill.' : null;
}

export function targetOf(
  { session, call }: Context,
  ref: string,
  observing?: ViewOptions,
): Promise<Target & { view: View }> {
  return resolveRef(session.requireBrowser(), call, ref, observing);
}

/** For an element that an action came upon by itself. */
export function targetFor({ session }: Context, element: PageElement): Target {
  return { ref: session.refs.issue(session.requireBrowser().windows.current, element), element };
}

/** The Python server checks these targets only after its refs have expired. */
export async function expiringOnRefusal<T>({ session }: Context, check: () => Promise<T>): Promise<T> {
  try {
    return await check();
  } catch (error) {
    if (hasCode(error, 'NOT_INTERACTABLE', 'INVALID_ARGUMENT')) session.refs.expire();
    throw error;
  }
}
