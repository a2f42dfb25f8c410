// Sends one input, once, and says truthfully what became of it.
import { randomUUID } from 'node:crypto';
import type { Deadline } from '../../common/deadline.ts';
import { messageOf } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { type Dialog, DialogOpen, type ElementHandle, EngineFailure, failedAs } from '../../engines/engine.ts';
import type { Input, Point, Progress, Verdict } from '../../page/protocol.ts';
import { isTextField } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { ownTextOf, textOf } from '../../reading/text.ts';
import { childElements, elementsOf, has, keyOf, type PageElement } from '../../reading/tree.ts';
import { boxOf } from '../../reading/controls/widgets.ts';
import { type Address, addressOf, agentFrames, retryWhileNavigating } from '../page-agent-client.ts';
import type { Browser } from '../browser.ts';
import type { Call } from '../call.ts';
import { TIMES } from '../../common/times.ts';
import { isSameValue } from './formats.ts';
import type { Sender } from './file-picker.ts';
import { mismatch, notArrived, refusalError, unknownOutcome } from './input-errors.ts';
import { leaveTypedField } from './leaving.ts';
import { resolveRef, type Target } from '../capture/resolve-refs.ts';
import { askVerdict, type OpenInput } from './verdict.ts';

export interface Delivery {
  input: Input;
  mode: InputMode;
  /** The mode was ours to choose, so it may still become `dom` before anything is sent. */
  chosen?: boolean;
  /** What the driver types, for native keys and files. */
  keys?: string;
  /** The refs of a batch's fields. */
  refs?: string[];
  send?: Sender | null;
}

export interface Receipt {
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

const MAX_AVOIDED = 200;

const NOUNS: Record<Input['kind'], string> = {
  click: 'the click on',
  double: 'the double click on',
  second: 'the double click on',
  submit: 'the request to submit the form of',
  batch: 'the input for',
  right: 'the right click on',
  hover: 'the hover over',
  key: 'the key press in',
  fill: 'the text for',
  file: 'the file for',
  select: 'the choice in',
  open: 'the request to open a window from',
};

/** An agent sees only its own origin, so each agent further up is asked whether something lies over the frame. */
async function checkOuterCover(
  browser: Browser,
  ref: string,
  address: Address,
  typing: boolean,
  deadline: Deadline,
): Promise<void> {
  if (agentFrames(address).length === 0) return;
  let aim = await browser.agent.askAbout(address, 'aim', { id: address.id, typing }, deadline);
  for (let frames = agentFrames(address); aim && 'point' in aim;) {
    const frame = frames.at(-1);
    if (!frame) return;
    const outer: Address = { ...frame, frames: frames.slice(0, -1) };
    aim = await browser.agent.askAbout(outer, 'aimThrough', { id: frame.id, point: aim.point }, deadline);
    frames = agentFrames(outer);
  }
  throw refusalError(ref, aim);
}

/** Null when scripted input is to be used. */
async function nativeHandle(
  browser: Browser,
  { ref, element }: Target,
  address: Address,
  delivery: Delivery,
  deadline: Deadline,
): Promise<ElementHandle | null> {
  // chromedriver cannot aim at every shape of an image map.
  if (delivery.mode === 'dom' || (delivery.chosen && element.tag === 'area')) return null;
  const option = delivery.input.kind === 'select' ? delivery.input.index : -1;
  const fetch = (): Promise<ElementHandle | null> => browser.agent.handleOf(address, option, deadline);
  try {
    const handle = await fetch().catch((error: unknown) =>
      failedAs(error, 'moved') ? retryWhileNavigating(deadline, fetch) : Promise.reject(error as Error),
    );
    if (handle) return handle;
  } catch (error) {
    // A page that breaks array methods breaks the driver's own scripts.
    if (delivery.chosen && failedAs(error, 'script')) return null;
    throw error;
  }
  throw refusalError(ref, null);
}

function sendNative(
  { engine }: Browser,
  { tag }: PageElement,
  handle: ElementHandle,
  { input, keys, send }: Delivery,
  offset: Point | null,
  deadline: Deadline,
): Promise<void> {
  if (send) return send(handle, offset, deadline);
  const { kind } = input;
  if (kind === 'select') return engine.point(handle, 'choose', null, deadline);
  if (kind === 'click' && /^(option|area)$/.test(tag)) return engine.point(handle, 'choose', offset, deadline);
  if (kind === 'click' || kind === 'double' || kind === 'right' || kind === 'hover') {
    return engine.point(handle, kind, offset, deadline);
  }
  return engine.type(handle, keys ?? '', deadline);
}

/** A link around something that floats has no box of its own, and is hit through its content. So is a drawn drop-down. */
function pressable(element: PageElement): PageElement {
  if (roleOf(element) === 'select' && element.tag !== 'select') {
    return boxOf(element) ?? elementsOf(element).find((part) => part.tag === 'a' && has(part, 'sized')) ?? element;
  }
  return elementsOf(element).find((part) => has(part, 'sized')) ?? element;
}

/** A click on loose text must not fall on the blocks around it, which a handler further up may take for its items. */
function avoidedIn(element: PageElement): PageElement[] {
  const isLooseText = !roleOf(element) && !!ownTextOf(element);
  const neighbours = isLooseText ? childElements(element).filter((child) => textOf(child, 1)) : [];
  return [...neighbours, ...elementsOf(element).slice(1).filter(roleOf)].slice(0, MAX_AVOIDED);
}

function noteSlowTyping(call: Call, keys: string, milliseconds: number, timedOut: boolean): void {
  const isSlow = timedOut || milliseconds > Math.max(TIMES.slowTyping, keys.length * TIMES.slowKey);
  if (isSlow && !call.notices.some(({ is }) => is === 'typingIsSlow')) call.notify({ is: 'typingIsSlow' });
}

export async function deliver(browser: Browser, call: Call, target: Target, delivery: Delivery): Promise<Receipt> {
  const { agent: line, settings } = browser;
  const deadline = call.deadline.within(settings.timeoutMs);
  const { input } = delivery;
  const isPointer = /^(click|double|second|right|hover)$/.test(input.kind);
  const element = isPointer ? pressable(target.element) : target.element;
  const address = addressOf(element);
  const subject = `${NOUNS[input.kind]} ${delivery.refs?.join(', ') ?? target.ref}`;
  const isLeaving = input.kind === 'batch' && input.steps[0]?.input.kind === 'leave';
  // The Python server tests for cover only through the driver, which does so for the pointer alone.
  const mustBeUncovered = !settings.imitatesPerson
    ? isPointer && delivery.mode === 'native'
    : input.kind !== 'open' && !isLeaving && target.element.tag !== 'body' && !has(element, 'tucked');

  await browser.windows.focus(deadline);
  if (input.kind !== 'hover' && input.kind !== 'open') {
    const hasLeft = await leaveTypedField(browser, call, element, subject, deadline, input.kind === 'submit');
    // A filter box may have put other records into the same rows. The rows of a form stay what they are.
    if (hasLeft && input.kind !== 'fill' && input.kind !== 'batch') await resolveRef(browser, call, target.ref);
  }
  if (mustBeUncovered)
    await retryWhileNavigating(deadline, () => checkOuterCover(browser, target.ref, address, !isPointer, deadline));
  const handle = await nativeHandle(browser, target, address, delivery, deadline);
  const scripted = handle === null;
  if (scripted && !(await retryWhileNavigating(deadline, () => line.enter(agentFrames(address), deadline))))
    throw refusalError(target.ref, null);

  const mode = scripted ? 'dom' : 'native';
  const open: OpenInput = {
    window: browser.windows.current,
    frames: agentFrames(address),
    agent: address.agent,
    token: randomUUID(),
    scripted,
    subject,
    told: 'not sent',
    refs: delivery.refs,
  };
  const avoid = isPointer ? avoidedIn(element).map(({ id }) => id) : [];
  const request = {
    id: address.id,
    token: open.token,
    input,
    scripted,
    bare: !settings.imitatesPerson,
    mustBeUncovered,
    avoid,
  };
  const here = scripted ? { ...address, frames: open.frames, depth: 0 } : address;
  browser.logs.noteInput(call, element, input);
  browser.openInput = open;

  // From the first command that can act, every failure must say whether it may have.
  let committed = scripted;
  let complaint: EngineFailure | null = null;
  try {
    const armed = await line.askAbout(here, 'arm', request, deadline, true);
    // chromedriver may run the script again in the next page, so "no agent" does not prove that it never ran.
    if (!armed && scripted && !isLeaving) throw new EngineFailure('moved', 'The page was being replaced.', true);
    if (!armed || 'refused' in armed) {
      browser.openInput = null;
      throw refusalError(target.ref, armed);
    }
    committed = true;
    const takesFocus = input.kind === 'click' ? isTextField(element) : !scripted && /^(fill|key)$/.test(input.kind);
    if (takesFocus && settings.imitatesPerson) {
      browser.typed ??= { field: keyOf(element), before: browser.reported.get(open.window) };
    }
    const began = performance.now();
    if (handle) {
      await sendNative(browser, element, handle, delivery, armed.offset, deadline).finally(() => {
        if (input.kind === 'fill' && browser.engine.kind === 'ie' && settings.webdriverUrl && settings.imitatesPerson)
          noteSlowTyping(call, delivery.keys ?? '', performance.now() - began, deadline.passed);
      });
    }
  } catch (error) {
    if (!(error instanceof EngineFailure) || !committed) throw error;
    if (!error.mayHaveRun && !failedAs(error, 'refused', 'moved')) throw error;
    if (failedAs(error, 'unanswered', 'timeout', 'dead')) {
      open.told = 'unknown';
      throw unknownOutcome(browser, call, `It is not known whether ${subject} arrived. ${error.message}`);
    }
    // A dialog, or a window that closes, is what native input often leads to. A script returns before it acts.
    if (!failedAs(error, 'dialog') && (scripted || !failedAs(error, 'window'))) complaint = error;
  }

  open.told = complaint && !complaint.mayHaveRun ? 'not sent' : 'sent';
  let verdict: Verdict | null;
  try {
    verdict = await askVerdict(browser, open, deadline);
  } catch (error) {
    if (complaint && !complaint.mayHaveRun) throw error instanceof DialogOpen ? error : complaint;
    if (error instanceof DialogOpen) {
      call.markSent();
      return { mode, witnessed: false, dialog: error.dialog };
    }
    open.told = 'unknown';
    throw unknownOutcome(browser, call, `The page did not confirm ${subject}. ${messageOf(error)}`);
  }
  browser.openInput = null;

  if (verdict?.progress && verdict.arrived !== 'no') {
    const { progress, actual: kept, charset } = verdict;
    if (progress.begun > progress.ended)
      throw unknownOutcome(browser, call, `The page broke off ${subject} after ${progress.ended} of them.`);
    if (progress.begun > 0) call.markSent();
    return { mode, witnessed: true, dialog: null, kept, charset, progress };
  }
  if (verdict && verdict.arrived !== 'yes') throw notArrived(browser, call, open, verdict, complaint);
  if (!verdict && complaint) {
    if (!complaint.mayHaveRun) throw refusalError(target.ref, null);
    throw unknownOutcome(browser, call, `It is not known whether ${subject} arrived. ${complaint.message}`);
  }
  call.markSent();
  // The Python server never gives a value back, and does not read a native choice back.
  const isReadBack = settings.returnsValues || scripted || input.kind !== 'select';
  const kept = !settings.returnsValues ? null : (verdict?.actual ?? null);
  const isFormatted = input.kind === 'fill' && !input.append && isSameValue(input.value, kept);
  if (verdict?.holds === false && isReadBack && !isFormatted)
    throw mismatch(target.ref, input, browser.pageSecrets.shownValue(element, kept));
  return { mode, witnessed: verdict !== null, dialog: null, kept, charset: verdict?.charset };
}
