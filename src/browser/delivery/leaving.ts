// A field that was typed into is left before the next input, since leaving it may make the page react.
import type { Deadline } from '../../common/deadline.ts';
import { Failure } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { answersLate, DialogOpen } from '../../engines/engine.ts';
import type { CaptureRequest, Leaving } from '../../page/protocol.ts';
import { appeared, entriesAmong } from '../../reading/controls/list-entries.ts';
import { elementsByKey, keyOf, type PageElement } from '../../reading/tree.ts';
import { addressOf, agentFrames, retryWhileNavigating } from '../page-agent-client.ts';
import type { Call } from '../call.ts';
import { type Brought, broughtBy, captureAround, requestFor } from '../capture/capture.ts';
import { type ResolveParts, resolveRefs } from '../capture/resolve-refs.ts';
import { baselineOfView } from '../capture/page-status.ts';
import { settle } from '../capture/settle.ts';
import type { View } from '../capture/views.ts';
import type { Target } from '../identity/refs.ts';
import type { EnteredValues } from './entered-values.ts';
import { type InputSubject, TRAITS, type Traits } from './input-kinds.ts';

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

export interface Readiness {
  input: InputSubject;
  /** It may submit, so the entered values are read again, but for those of the fields that it `refills`. */
  maySubmit?: boolean;
  refills?: PageElement[];
  isEnter?: boolean;
}

/** Lets the page finish with the values entered so far, before the next input: `begin`, and then `end`. */
export class Finishing {
  /** Null unless the focus is taken out of the field that was typed into. */
  private state: Leaving | null = null;
  private forEnter = false;
  /** The page as it was when the field had been left. */
  private brought: Brought | undefined;
  private readonly traits: Traits;

  constructor(
    private readonly parts: LeavingParts,
    private readonly call: Call,
    private readonly target: Target,
    private readonly readiness: Readiness,
    private readonly deadline: Deadline,
  ) {
    this.traits = TRAITS[readiness.input.kind];
  }

  /** Whether the page has yet to say what came of leaving a field. */
  get isLeaving(): boolean {
    return this.state === 'wait';
  }

  /** Whether the page is captured again once a field has been left. */
  get looksAgain(): boolean {
    return this.traits.rechecksTarget || !!this.readiness.maySubmit;
  }

  private get view(): View | undefined {
    return this.parts.views.get(this.parts.windows.current);
  }

  async begin(): Promise<this> {
    const { view, parts, deadline } = this;
    if (this.traits.leavesField === 'never') return this;
    if (view) await parts.entered.review(view, deadline);
    const state = this.mustLeaveField() ? await this.ask(false) : 'left';
    this.state = state === 'left' ? null : state;
    return this;
  }

  /**
   * Throws if the target, or a value, is not what it was, or if the page has reacted by going away.
   * Gives the target as it was last checked; null if the page may have changed since.
   */
  async end(): Promise<PageElement | null> {
    const { parts, call, target, deadline } = this;
    const { maySubmit, refills = [] } = this.readiness;
    if (this.traits.leavesField === 'never') return target.element;
    let { view } = this;
    if (this.state) await this.awaitLeaving();
    const hasWaited = await parts.entered.awaitRequests(call, target.element, deadline);
    if (hasWaited) await settle(parts, parts.windows.current, baselineOfView(view), 0, deadline);
    let checked = this.state || hasWaited || (maySubmit && call.hasBorrowedView) ? null : target.element;
    if (!checked && this.looksAgain) {
      const brought = this.state === 'quiet' ? this.brought : undefined;
      const again = await resolveRefs(parts, call, [target.ref], { brought });
      [view, checked] = [again.view, again.targets[0]?.element ?? null];
    } else if (hasWaited) {
      // The answer may have drawn the field anew. Resolving its ref then fails, and names its successor.
      const { top } = (await resolveRefs(parts, call, [])).view;
      if (!elementsByKey(top).has(keyOf(target.element))) await resolveRefs(parts, call, [target.ref]);
    }
    if (maySubmit && view) call.noteAccepted(await parts.entered.require(view, target, refills, deadline));
    return checked;
  }

  private mustLeaveField(): boolean {
    const { typedField } = this.parts;
    const [typed, { element }] = [typedField.current, this.target];
    if (!typed) return false;
    const key = keyOf(element);
    this.forEnter = this.traits.leavesField === 'another' && typed.field === key;
    // With a list of suggestions open, Enter chooses from that.
    const top = this.view?.top;
    const hasList = (): boolean => !typed.before || !top || entriesAmong(appeared(typed.before.top, top)).length > 0;
    if (this.forEnter && (!this.readiness.isEnter || hasList())) return false;
    if (!this.forEnter) typedField.leave();
    // What the typing brought up, such as a suggestion, may go again when the field is left.
    const isNew = !typed.before || !elementsByKey(typed.before.top).has(key);
    return !isNew || /^(input|button|select|textarea)$/.test(element.tag);
  }

  private async ask(begun: boolean, withCapture?: CaptureRequest): Promise<Leaving> {
    const { parts, forEnter, deadline } = this;
    const next = addressOf(this.target.element);
    const answer = await retryWhileNavigating(deadline, () =>
      parts.agent.answerAbout(next, 'leave', { id: next.id, begun, forEnter, withCapture }, deadline),
    );
    this.brought = answer ? broughtBy(parts, answer) : undefined;
    // With no agent or no element before the step began, the input itself is refused as stale.
    return typeof answer?.value === 'string' ? answer.value : begun ? 'departing' : 'left';
  }

  private async awaitLeaving(): Promise<void> {
    const { parts, call, deadline } = this;
    const [{ input }, { element }] = [this.readiness, this.target];
    const isAlong = this.looksAgain && answersLate(parts.engine) && agentFrames(addressOf(element)).length === 0;
    try {
      for (
        let along = isAlong ? requestFor(parts, captureAround([element])) : undefined;
        this.isLeaving;
        along = undefined
      )
        this.state = await deadline.pause(TIMES.verdictPoll).then(() => this.ask(true, along));
    } catch (error) {
      if (!(error instanceof DialogOpen)) throw error;
      throw new Failure('DIALOG_OPEN', { is: 'leavingOpenedDialog', input, cause: error.outcome });
    }
    if (this.state === 'quiet') parts.entered.noteRequestsEnded();
    if (this.state === 'left') parts.entered.noteRequestsOf(element);
    if (this.state !== 'departing') return;
    await settle(parts, parts.windows.current, baselineOfView(this.view), 0, deadline);
    await resolveRefs(parts, call, []);
    throw new Failure('STALE_REF', { is: 'leavingRedrewTarget', input });
  }
}
