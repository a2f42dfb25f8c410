// A field that was typed into is left before the next input, since leaving it may make the page react.
import type { Deadline } from '../../common/deadline.ts';
import { Failure } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import type { Leaving } from '../../page/protocol.ts';
import { appeared, entriesAmong } from '../../reading/controls/list-entries.ts';
import { elementsByKey, keyOf, type PageElement } from '../../reading/tree.ts';
import { addressOf, retryWhileNavigating } from '../page-agent-client.ts';
import type { Call } from '../call.ts';
import { type ResolveParts, resolveRefs } from '../capture/resolve-refs.ts';
import { baselineOfView } from '../capture/page-status.ts';
import { settle } from '../capture/settle.ts';
import type { View } from '../capture/views.ts';
import type { Target } from '../identity/refs.ts';
import type { EnteredValues } from './entered-values.ts';
import { type InputSubject, TRAITS } from './input-kinds.ts';

/** The key of a field that was given the focus and not yet left, and the page as it was before that. */
export type Typed = Readonly<{ field: string; before: View | undefined }>;

export class TypedField {
  private typed: Typed | null = null;

  get current(): Typed | null {
    return this.typed;
  }

  enter(field: string, before: View | undefined): void {
    this.typed ??= { field, before };
  }

  leave(): void {
    this.typed = null;
  }
}

export interface LeavingParts extends ResolveParts {
  readonly typedField: TypedField;
  readonly entered: EnteredValues;
}

/**
 * Takes the focus out of the field that was typed into, and stops the next input if the page reacts by going away.
 * True if the focus was still there.
 */
async function leaveTypedField(
  parts: LeavingParts,
  call: Call,
  element: PageElement,
  input: InputSubject,
  deadline: Deadline,
  isEnter = false,
): Promise<boolean> {
  const typed = parts.typedField.current;
  const { leavesField } = TRAITS[input.kind];
  const [next, key] = [addressOf(element), keyOf(element)];
  if (!typed || leavesField === 'never') return false;
  const forEnter = leavesField === 'another' && typed.field === key;
  // With a list of suggestions open, Enter chooses from that.
  const top = parts.views.get(parts.windows.current)?.top;
  const hasList = (): boolean => !typed.before || !top || entriesAmong(appeared(typed.before.top, top)).length > 0;
  if (forEnter && (!isEnter || hasList())) return false;
  if (!forEnter) parts.typedField.leave();
  // What the typing brought up, such as a suggestion, may go again when the field is left.
  const isNew = !typed.before || !elementsByKey(typed.before.top).has(key);
  if (isNew && !/^(input|button|select|textarea)$/.test(element.tag)) return false;
  const ask = async (begun: boolean): Promise<Leaving> => {
    const answer = await retryWhileNavigating(deadline, () =>
      parts.agent.askAbout(next, 'leave', { id: next.id, begun, forEnter }, deadline),
    );
    // With no agent or no element before the step began, the input itself is refused as stale.
    return typeof answer === 'string' ? answer : begun ? 'departing' : 'left';
  };
  let state = await ask(false);
  if (state === 'left') return false;
  try {
    while (state === 'wait') state = await deadline.pause(TIMES.verdictPoll).then(() => ask(true));
  } catch (error) {
    if (!(error instanceof DialogOpen)) throw error;
    throw new Failure('DIALOG_OPEN', { is: 'leavingOpenedDialog', input, cause: error.outcome });
  }
  if (state === 'quiet') parts.entered.noteRequestsEnded();
  if (state === 'left') parts.entered.noteRequestsOf(element);
  if (state !== 'departing') return true;
  const window = parts.windows.current;
  await settle(parts, window, baselineOfView(parts.views.get(window)), 0, deadline);
  await resolveRefs(parts, call, []);
  throw new Failure('STALE_REF', { is: 'leavingRedrewTarget', input });
}

export interface Readiness {
  input: InputSubject;
  /** It may submit, so the entered values are read again, but for those of the fields that it `refills`. */
  maySubmit?: boolean;
  refills?: PageElement[];
  isEnter?: boolean;
}

/**
 * Lets the page finish with the values entered so far. Throws if the target, or a value, is then not what it was.
 * Gives the target as it was last checked; null if the page may have changed since.
 */
export async function finishEntries(
  parts: LeavingParts,
  call: Call,
  target: Target,
  { input, maySubmit, refills = [], isEnter }: Readiness,
  deadline: Deadline,
): Promise<PageElement | null> {
  const { entered, views, windows } = parts;
  const traits = TRAITS[input.kind];
  if (traits.leavesField === 'never') return target.element;
  let view = views.get(windows.current);
  if (view) await entered.review(view, deadline);
  const hasLeft = await leaveTypedField(parts, call, target.element, input, deadline, isEnter);
  const hasWaited = await entered.awaitRequests(call, target.element, deadline);
  if (hasWaited) await settle(parts, windows.current, baselineOfView(view), 0, deadline);
  let checked = hasLeft || hasWaited ? null : target.element;
  if (!checked && (traits.rechecksTarget || maySubmit)) {
    const again = await resolveRefs(parts, call, [target.ref]);
    [view, checked] = [again.view, again.targets[0]?.element ?? null];
  } else if (hasWaited) {
    // The answer may have drawn the field anew. Resolving its ref then fails, and names its successor.
    const { top } = (await resolveRefs(parts, call, [])).view;
    if (!elementsByKey(top).has(keyOf(target.element))) await resolveRefs(parts, call, [target.ref]);
  }
  if (maySubmit && view) call.noteAccepted(await entered.require(view, target, refills, deadline));
  return checked;
}
