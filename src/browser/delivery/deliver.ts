// Sends one input, once, and says truthfully what became of it. Its states and endings are in judge.ts.
import { randomUUID } from 'node:crypto';
import type { Deadline } from '../../common/deadline.ts';
import { causeOf, Failure, type Outcome } from '../../common/errors.ts';
import { KEYS, RELEASE_MODIFIERS } from '../../common/keys.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { answersLate, type Dialog, type DialogOpen, EngineFailure, failedAs } from '../../engines/engine.ts';
import type { Operations, Point, Progress, Verdict } from '../../page/protocol.ts';
import type { PageSecrets } from '../../policy/secrets/page-secrets.ts';
import { isTextField, isToggle } from '../../reading/controls/fields.ts';
import { elementsByKey, has, keyOf, type PageElement } from '../../reading/tree.ts';
import type { Call } from '../call.ts';
import { type Brought, broughtBy, captureAround, requestFor } from '../capture/capture.ts';
import { type PageStatus, statusAlong } from '../capture/page-status.ts';
import { hasForeignFrame } from '../capture/views.ts';
import { recordCheckOf } from '../identity/record-check.ts';
import type { Target } from '../identity/refs.ts';
import type { LogBook } from '../log-book.ts';
import { type Address, addressOf, agentFrames, retryWhileNavigating } from '../page-agent-client.ts';
import { aimInWindow, avoidedIn, pressable } from './aiming.ts';
import { isSameValue } from './formats.ts';
import { mismatch, refusalError, unknownOutcome } from './input-errors.ts';
import { type InputSubject, TRAITS, type Traits } from './input-kinds.ts';
import { complaintIn, type Ending, FATES, judge, judgeFailure, type PageAnswer, type State } from './judge.ts';
import { Finishing, type LeavingParts } from './leaving.ts';
import type { NativeInput } from './native-input.ts';
import { chooseRoute, type Route, type RouteRequest } from './route.ts';
import type { Extra, WatchedInput } from './verdict.ts';

export interface Delivery extends RouteRequest {
  /** The refs of a batch's fields. */
  refs?: string[];
  /** It may submit, so the entered values are read again first. */
  maySubmit?: boolean;
  /** The wait for the page follows it, so the verdict brings the page's status along. */
  isLast?: boolean;
}

/** What the verdict on a last input has brought along, for the wait that follows it. */
export interface Aftermath {
  /** The page at the time of its verdict. */
  status?: PageStatus;
  brought?: Brought;
  /** When the driver had given the input. */
  sentAt?: number;
}

export interface Receipt extends Aftermath {
  mode: InputMode;
  /** False when a dialog, or the page's departure, kept the page from confirming it. */
  witnessed: boolean;
  dialog: Dialog | null;
  /** What a field holds, where that is not the text as it was given. Never a password. */
  kept?: string | null;
  charset?: string;
  /** How far a batch got. */
  progress?: Progress;
}

type Armed = Operations['arm'][1] | null;

interface DeliveryParts extends LeavingParts {
  readonly logs: LogBook;
  readonly pageSecrets: PageSecrets;
}

export function deliver(parts: DeliveryParts, call: Call, target: Target, delivery: Delivery): Promise<Receipt> {
  return new Attempt(parts, call, target, delivery).run();
}

/** The one attempt that an input gets. `run` has no loop, and only `send` can act on the target. */
class Attempt {
  private state: State = 'preparing';
  private readonly deadline: Deadline;
  private readonly traits: Traits;
  private readonly subject: InputSubject;
  /** The target, or the part of it that a pointer can hit. */
  private readonly element: PageElement;
  private readonly address: Address;
  /** The target as it was last seen. Null where this call's own input may have changed the record around it since. */
  private seen: PageElement | null;
  /** Set where the script that arms the input is to ask what came of leaving the last field. */
  private unfinished: Finishing | null = null;
  private readonly aftermath: Aftermath = {};

  constructor(
    private readonly parts: DeliveryParts,
    private readonly call: Call,
    private readonly target: Target,
    private readonly delivery: Delivery,
  ) {
    const { kind } = delivery.input;
    this.deadline = call.deadline.within(parts.settings.timeoutMs);
    this.traits = TRAITS[kind];
    this.subject = { kind, refs: delivery.refs ?? [target.ref] };
    this.element = this.traits.isPointer && !this.point ? pressable(target.element) : target.element;
    this.address = addressOf(this.element);
    this.seen = parts.settings.imitatesPerson && call.sent === 'no' ? target.element : null;
  }

  async run(): Promise<Receipt> {
    const { pendingInput, windows, logs } = this.parts;
    const route = await this.prepare();
    const watched: WatchedInput = {
      window: windows.current,
      frames: agentFrames(this.address),
      agent: this.address.agent,
      token: randomUUID(),
      scripted: !route.native,
      subject: this.subject,
    };
    logs.noteInput(this.call, this.element, this.delivery.input);
    pendingInput.keep(watched, 'not sent');

    const failure = await this.send(watched, route).then(
      () => null,
      (error: unknown) => (error instanceof EngineFailure ? error : Promise.reject(error as Error)),
    );
    const page = judgeFailure(this.state, failure) ? { error: failure } : await this.askPage(watched, failure);
    const ending = judge(this.state, failure, page);

    if ('verdict' in page) pendingInput.drop();
    else pendingInput.keep(watched, FATES[ending]);
    if (FATES[ending] === 'sent') this.call.markSent();
    if (FATES[ending] !== 'not sent') this.noteEntry('verdict' in page ? page.verdict : null);
    if ('verdict' in page && page.verdict?.moved) throw this.recordMoved(page.verdict.moved, ending);
    // A late verdict may mean that the page was blocked, and has had no time to react.
    if (performance.now() - (this.aftermath.sentAt ?? 0) > 2 * TIMES.leavePrompt) delete this.aftermath.sentAt;
    return { ...this.report(ending, failure, page), ...this.aftermath };
  }

  private noteEntry(verdict: Verdict | null): void {
    const { entered, settings } = this.parts;
    const { input, keys, maySubmit = false } = this.delivery;
    const { element } = this.target;
    if (this.traits.leavesField === 'never' || !settings.imitatesPerson) return;
    const isTab = input.kind === 'key' && !!keys?.includes(KEYS.TAB);
    if (!isTab && !this.onlyLeaves) entered.noteSent(element, maySubmit, verdict?.rewritten);
    if (!maySubmit || isToggle(element)) entered.noteRequestsOf(element, this.call);
  }

  /** The point in the target that the caller has chosen. */
  private get point(): Point | undefined {
    const { input } = this.delivery;
    return 'at' in input ? input.at : undefined;
  }

  /** A batch that only takes the focus out of a field. */
  private get onlyLeaves(): boolean {
    const { input } = this.delivery;
    return input.kind === 'batch' && input.steps[0]?.input.kind === 'leave';
  }

  /** Keys for a field that has the focus, and was checked before a batch began on it. */
  private get goesOn(): boolean {
    const { input } = this.delivery;
    return input.kind === 'fill' && input.pressed !== undefined;
  }

  private get mustBeUncovered(): boolean {
    const { input, mode } = this.delivery;
    // The Python server tests for cover only through the driver, which does so for the pointer alone.
    if (!this.parts.settings.imitatesPerson) return this.traits.isPointer && mode === 'native';
    return (
      input.kind !== 'open' &&
      !this.onlyLeaves &&
      !this.goesOn &&
      this.target.element.tag !== 'body' &&
      !has(this.element, 'hiddenUpload')
    );
  }

  private get isPressedByIeDriver(): boolean {
    const { engine, settings } = this.parts;
    const { input, send } = this.delivery;
    const isPress = input.kind === 'file' ? !!send : this.traits.isPointer && input.kind !== 'hover';
    return isPress && engine.kind === 'ie' && !engine.reach?.isDriverless() && settings.imitatesPerson;
  }

  /** Typed by IEDriver, after which no command is sent for longer than a page takes to answer a key. */
  private get isTypedByIeDriver(): boolean {
    const { input, mode } = this.delivery;
    return input.kind === 'fill' && mode === 'native' && answersLate(this.parts.engine);
  }

  private async finishEntries(): Promise<void> {
    const { parts, call, target, deadline } = this;
    const { maySubmit, keys } = this.delivery;
    const readiness = { input: this.subject, maySubmit, isEnter: keys === KEYS.ENTER + RELEASE_MODIFIERS };
    const finishing = await new Finishing(parts, call, target, readiness, deadline).begin();
    const endsInArming = finishing.isLeaving && !finishing.looksAgain && this.address.frames.length === 0;
    if (endsInArming && this.isTypedByIeDriver) this.unfinished = finishing;
    const now = this.unfinished ? null : await finishing.end();
    if (now !== target.element) this.seen &&= now;
  }

  /** Every check that comes before the input. */
  private async prepare(): Promise<Route> {
    const { parts, target, address, deadline, traits } = this;
    await parts.windows.focus(deadline);
    if (!this.onlyLeaves) await this.finishEntries();
    if (this.mustBeUncovered && agentFrames(address).length > 0)
      await retryWhileNavigating(deadline, () =>
        aimInWindow(parts.agent, target.ref, address, { typing: !traits.isPointer, at: this.point }, deadline),
      );
    const request = { ...this.delivery, isAimed: this.mustBeUncovered || this.goesOn };
    const route = await chooseRoute(parts, target, this.element, request, deadline);
    await this.enter(route);
    return route;
  }

  private async enter({ address }: Route): Promise<void> {
    const { parts, deadline } = this;
    if (!(await retryWhileNavigating(deadline, () => parts.agent.enter(address.frames, deadline))))
      throw refusalError(this.target.ref, null);
  }

  private async arm({ token, scripted }: WatchedInput, route: Route, afterLeaving?: true): Promise<Armed> {
    const { agent, settings } = this.parts;
    const { address, element, traits, mustBeUncovered } = this;
    const avoid = traits.isPointer ? avoidedIn(element).map(({ id }) => id) : [];
    const { input } = this.delivery;
    const request = {
      id: address.id,
      token,
      input,
      scripted,
      minimal: !settings.imitatesPerson,
      mustBeUncovered,
      avoid,
      needsFullSize: !scripted && this.isPressedByIeDriver,
      ...(this.delivery.maySubmit && { fields: this.parts.entered.boxesBeside(element) }),
      ...(this.seen && { record: recordCheckOf(this.seen) }),
      afterLeaving,
    };
    return (await agent.answerAbout(route.address, 'arm', request, this.deadline, true, route.finder))?.value ?? null;
  }

  /** Unless the field was left quietly, the page arms nothing, and is asked what came of it as it otherwise would be. */
  private async armAfter(finishing: Finishing, watched: WatchedInput, route: Route): Promise<Armed> {
    const { entered, pendingInput } = this.parts;
    const armed = await this.arm(watched, route, true).catch(async (error: unknown) => {
      await finishing.end();
      throw error;
    });
    if (armed && !('refused' in armed)) return (entered.noteRequestsEnded(), armed);
    // A token that has been asked about cannot be armed.
    pendingInput.drop();
    await finishing.end();
    await this.enter(route);
    pendingInput.keep(watched, 'not sent');
    return this.arm(watched, route);
  }

  /** The one place where the input leaves. */
  private async send(watched: WatchedInput, route: Route): Promise<void> {
    const { settings, pendingInput, typedField, views } = this.parts;
    const { element, traits, unfinished } = this;
    const { scripted, window } = watched;
    this.state = scripted ? 'sentByScript' : 'arming';
    const armed = await (unfinished ? this.armAfter(unfinished, watched, route) : this.arm(watched, route));
    // chromedriver may run the script again in the next page, so "no agent" does not prove that it never ran.
    if (!armed && scripted && !this.onlyLeaves) throw new EngineFailure('moved', { is: 'pageBeingReplaced' }, true);
    if (!armed || 'refused' in armed) {
      pendingInput.drop();
      throw refusalError(this.target.ref, armed, this.refOfCover(armed?.cover, window));
    }
    const takesFocus = traits.takesFocus === 'inTextField' ? isTextField(element) : !!traits.takesFocus && !scripted;
    if (takesFocus && settings.imitatesPerson) typedField.enter(keyOf(element), views.get(window));
    const native = await route.native?.();
    if (!native) return;

    this.state = 'sentByDriver';
    const began = performance.now();
    // The helper makes no pauses.
    const isSlow = !!armed.needsSlowKeys && this.isTypedByIeDriver;
    const command = armed.mayBeMasked || isSlow ? this.typeIntoMask(native, route.address, isSlow) : native.give(armed);
    await command.finally(() => this.noteTypingTime(performance.now() - began));
    if (this.delivery.isLast) this.aftermath.sentAt = performance.now();
  }

  private refOfCover(id: number | undefined, window: string): string | undefined {
    const { views, refs, settings } = this.parts;
    const top = settings.imitatesPerson && views.get(window)?.top;
    const cover = top && elementsByKey(top).get(`${this.address.agent}:${id}`);
    return cover ? refs.issue(window, cover) : undefined;
  }

  /** The focus comes first, so that a mask is ready for the keys. What its template begins with is not typed again. */
  private async typeIntoMask(native: NativeInput, address: Address, isSlow: boolean): Promise<void> {
    const { parts, deadline } = this;
    const { keys = '' } = this.delivery;
    await native.focus();
    try {
      await deadline.pause(TIMES.maskDrawing);
      const state = await parts.agent.askAbout(address, 'fieldState', { id: address.id }, deadline, true);
      const shown = state && 'details' in state && (state.details.$value || state.template);
      const fixed = /^[^_]*(?=_)/.exec(shown || '')?.[0] ?? '';
      await native.type(keys.slice(keys.startsWith(fixed) && keys !== fixed ? fixed.length : 0), isSlow);
    } catch (error) {
      // The page has had the focus, so it must be asked what came of that.
      if (failedAs(error, 'dialog')) error.mayHaveRun = true;
      throw error;
    }
  }

  /** An IEDriver on another machine cannot be checked for its width, but the 64-bit one takes seconds over each key. */
  private noteTypingTime(milliseconds: number): void {
    const { engine, settings } = this.parts;
    const { input, keys = '' } = this.delivery;
    if (input.kind !== 'fill' || engine.kind !== 'ie' || !settings.webdriverUrl || !settings.imitatesPerson) return;
    const isSlow = this.deadline.passed || milliseconds > Math.max(TIMES.slowTyping, keys.length * TIMES.slowKey);
    if (isSlow && !this.call.notices.some(({ is }) => is === 'typingIsSlow')) this.call.notify({ is: 'typingIsSlow' });
  }

  private get extra(): Extra {
    const { parts, aftermath } = this;
    const view = parts.views.get(parts.windows.current);
    const captures = this.isTypedByIeDriver && parts.settings.reportsChanges && !!view && !hasForeignFrame(view);
    const withCapture = captures ? requestFor(parts, captureAround([this.target.element])) : undefined;
    return {
      along: { withStatus: true, withCapture },
      take(answer, isFinal) {
        const brought = broughtBy(parts, answer);
        if (isFinal) Object.assign(aftermath, { status: statusAlong(parts, answer), brought });
      },
    };
  }

  private askPage(watched: WatchedInput, failure: EngineFailure | null): Promise<PageAnswer> {
    const told = failure?.mayHaveRun === false ? 'not sent' : 'sent';
    this.parts.pendingInput.keep(watched, told);
    return this.parts.pendingInput
      .ask(watched, told, this.deadline, this.delivery.isLast ? this.extra : undefined)
      .then(
        (verdict) => ({ verdict }),
        (error: unknown) => ({ error }),
      );
  }

  private recordMoved(was: string, ending: Ending): Failure {
    const { ref } = this.target;
    return FATES[ending] === 'not sent'
      ? refusalError(ref, { refused: 'moved', by: was })
      : unknownOutcome(this.parts, this.call, { is: 'recordMovedUnderPress', ref, was });
  }

  /** Gives the ending's receipt, or throws its failure. */
  private report(ending: Ending, failure: EngineFailure | null, page: PageAnswer): Receipt {
    const { verdict = null, error }: { verdict?: Verdict | null; error?: unknown } = page;
    const [input, scripted] = [this.subject, this.state === 'sentByScript'];
    const { thrown, stray, substitute, progress, charset, wasBare } = { ...verdict };
    const mode = scripted ? 'dom' : 'native';
    const missed = { input, scripted, stray, cause: complaintIn(this.state, failure)?.outcome };
    const unknown = (cause: Outcome): Failure => unknownOutcome(this.parts, this.call, cause);
    switch (ending) {
      case 'commandFailed':
        throw failure as EngineFailure;
      case 'dialogFirst':
        throw error as DialogOpen;
      case 'driverRefused': {
        const code = failure?.kind === 'moved' ? 'STALE_REF' : 'NOT_INTERACTABLE';
        throw new Failure(code, { is: 'driverSentNothing', cause: causeOf(failure), scripted });
      }
      case 'targetGone':
        throw refusalError(this.target.ref, null);
      case 'onlyFocused':
        throw new Failure('NOT_INTERACTABLE', { is: 'inputOnlyFocused', input, substitute }, 'yes');
      case 'sealedOut':
        throw new Failure('NOT_DELIVERED', { is: 'inputSealedOut', ...missed });
      case 'batchNotBegun':
      case 'batchEnded':
        return { mode, witnessed: true, dialog: null, kept: (verdict as Verdict).actual, charset, progress };
      case 'arrived':
      case 'pageLeft':
        return { mode, witnessed: !!verdict, dialog: null, kept: this.checkValue(verdict), charset };
      case 'dialogOpened':
        return { mode, witnessed: false, dialog: (error as DialogOpen).dialog };
      case 'answerLost':
        throw unknown({ is: 'inputAnswerLost', input, cause: causeOf(failure) });
      case 'unconfirmed':
        throw unknown({ is: 'inputUnconfirmed', input, cause: causeOf(error) });
      case 'batchBrokenOff':
        throw unknown({ is: 'inputBrokenOff', input, ended: (progress as Progress).ended, thrown });
      case 'arrivedPartly':
        if (input.kind === 'drag') throw unknown({ is: 'dragHalfDone', input, thrown });
        throw unknown(wasBare ? { is: 'chordArrivedBare', input } : { is: 'inputArrivedPartly', input, thrown });
      case 'unseen':
        throw unknown({ is: 'inputUnseen', ...missed });
    }
  }

  /** What the control holds, where that may be given back. Throws if it is not what was asked for. */
  private checkValue(verdict: Verdict | null): string | null {
    const { settings, pageSecrets } = this.parts;
    const { input } = this.delivery;
    // The Python server never gives a value back, and does not read a native choice back.
    const isReadBack = settings.returnsValues || this.state === 'sentByScript' || input.kind !== 'select';
    const kept = settings.returnsValues ? (verdict?.actual ?? null) : null;
    const isFormatted = input.kind === 'fill' && !input.append && isSameValue(input.value, kept);
    if (verdict?.holds !== false || !isReadBack || isFormatted) return kept;
    throw mismatch(this.target.ref, input, pageSecrets.shownValue(this.element, kept));
  }
}
