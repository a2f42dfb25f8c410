// Scripted input. Each step starts from a timer, so that a dialog which it opens cannot hold up the driver's call.
import { isSkinOver } from './aim.ts';
import { focusedIn, isDisabled, isShown } from './dom.ts';
import { dragSteps, type Press } from './drag.ts';
import { choose, commitText, enterText, setValueOnly, typeText } from './entering.ts';
import { type Buttons, fireMouse, firePointer } from './events.ts';
import { moveFocus } from './focus.ts';
import { elementAt } from './geometry.ts';
import { append } from './lists.ts';
import { popupEntry } from './popups.ts';
import { DRAG_PAUSE_MS, type DragInput, type Modifier, type Point } from './protocol.ts';
import { hasRecordMoved } from './record-check.ts';
import { find, isCurrent } from './registry.ts';
import { submit } from './submit.ts';
import { messageOf } from './values.ts';
import type { Watch } from './watch.ts';
import { expected } from './witness.ts';

// IEDriver collects a script's result by polling, and loses it if a dialog opens first. It hangs in a script that opens an HTML dialog.
export const IE_RETURN_MS = 30;

function buttonsOf({ input }: Watch): Buttons {
  return { right: input.kind === 'right', held: (input as { held?: Modifier[] }).held };
}

function click(watch: Watch, element: DomElement): void {
  const { at, held } = watch.input as { at?: Point; held?: Modifier[] };
  // click() runs the default action and VBScript handlers, which fireEvent does not. It has no point and no modifiers.
  if (element.click && !at && !held) element.click();
  else fireMouse(element, watch.target.owner, 'click', watch.at, buttonsOf(watch));
}

/** Some libraries hear only pointer events where a mode has them. Ours have no right button and no modifiers. */
function pointAt(watch: Watch, hit: DomElement, type: string): boolean {
  const { right, held } = buttonsOf(watch);
  return !!right || !!held?.length || firePointer(hit, watch.target.owner, type, watch.at, type === 'mousedown');
}

function press(watch: Watch): Press {
  const { hit, at, target } = watch;
  const point = (type: string): boolean => pointAt(watch, hit, type);
  point('mouseover');
  fireMouse(hit, target.owner, 'mouseover', at);
  fireMouse(target.element, target.owner, 'mouseenter', at);
  point('mousemove');
  fireMouse(hit, target.owner, 'mousemove', at);
  watch.verdict.arrived = 'no';
  if (hasRecordMoved(watch)) return 'cancelled';
  watch.verdict.arrived = 'partly';
  if (!point('mousedown')) return 'pointerOnly';
  const isAllowed = fireMouse(hit, target.owner, 'mousedown', at, buttonsOf(watch));
  if (isAllowed) moveFocus(hit, target.owner);
  return isAllowed ? 'allowed' : 'cancelled';
}

function release(watch: Watch, pressed: Press): void {
  const { at, target, input } = watch;
  // A hover effect may have redrawn the inside of the target.
  const isThere = (target.element.contains && target.element.contains(watch.hit)) || isSkinOver(watch.hit, target);
  const hit = isThere ? watch.hit : target.element;
  pointAt(watch, hit, 'mouseup');
  if (pressed !== 'pointerOnly') fireMouse(hit, target.owner, 'mouseup', at, buttonsOf(watch));
  if (input.kind === 'right') {
    fireMouse(hit, target.owner, 'contextmenu', at, buttonsOf(watch));
    return;
  }
  click(watch, hit);
  if (input.kind === 'double' && find(target.id)) finishDouble(watch, hit);
}

function pressAgain(watch: Watch, hit: DomElement): void {
  const isAllowed = pointAt(watch, hit, 'mousedown');
  if (isAllowed) fireMouse(hit, watch.target.owner, 'mousedown', watch.at, buttonsOf(watch));
  pointAt(watch, hit, 'mouseup');
  if (isAllowed) fireMouse(hit, watch.target.owner, 'mouseup', watch.at, buttonsOf(watch));
}

/** With no second click event, as in IE's own event model: that would submit a form twice. */
function finishDouble(watch: Watch, hit: DomElement): void {
  pressAgain(watch, hit);
  fireMouse(hit, watch.target.owner, 'dblclick', watch.at, buttonsOf(watch));
}

/** Some grids count presses by their own clock, and the click before this may be too long ago. */
function completeDouble(watch: Watch): void {
  const { hit, target } = watch;
  const focused = focusedIn(target.owner.document);
  const topmost = elementAt(watch.at, target.owner);
  pressAgain(watch, hit);
  const hasOpened =
    !find(target.id) || focusedIn(target.owner.document) !== focused || elementAt(watch.at, target.owner) !== topmost;
  if (hasOpened) fireMouse(hit, target.owner, 'dblclick', watch.at);
  else finishDouble(watch, hit);
}

function clickInPopup({ target, verdict, at }: Watch, text: string): void {
  const entry = popupEntry(target.owner, text);
  if (!entry) return void (verdict.arrived = 'no');
  const types = ['mouseover', 'mousedown', 'mouseup'];
  for (let i = 0; i < types.length; i++) fireMouse(entry.element, entry.owner, types[i]!, at);
  entry.element.click?.();
}

function stepsOfDrag(watch: Watch, input: DragInput): (() => void)[] {
  let pressed: Press = 'cancelled';
  const steps = [() => void (pressed = press(watch))] as (() => void)[];
  const rest = dragSteps(watch, input, () => pressed);
  for (let i = 0; i < rest.length; i++) append(steps, rest[i]!);
  return steps;
}

function stepsOf(watch: Watch, minimal: boolean): (() => void)[] {
  const { input, target, verdict } = watch;
  const element = target.element;
  if (input.kind === 'open') {
    return [
      () => {
        verdict.holds = !!target.owner.view.open(input.url, input.name);
      },
    ];
  }
  if (input.kind === 'submit') return [() => submit(target)];
  if (input.kind === 'menu') return [() => clickInPopup(watch, input.text)];
  if (input.kind === 'drag') return stepsOfDrag(watch, input);
  if (input.kind === 'second') return [() => completeDouble(watch)];
  if (input.kind === 'fill') {
    if (minimal) return [() => setValueOnly(watch, input)];
    if (input.stay) return [() => moveFocus(element, target.owner), () => typeText(watch, input)];
    return [
      () => {
        enterText(watch, input);
        commitText(watch);
      },
    ];
  }
  if (input.kind === 'select') {
    return minimal
      ? [() => choose(watch, input)]
      : [() => moveFocus(element, target.owner), () => choose(watch, input)];
  }
  // Two steps, because IE fires the blur and change of the field that is left only after the script returns.
  let pressed: Press = 'cancelled';
  return minimal ? [() => click(watch, element)] : [() => (pressed = press(watch)), () => release(watch, pressed)];
}

export function startSoon(watch: Watch, start: () => void): void {
  // An ended watch runs no further step.
  watch.onEnd = () => (watch.verdict.sealed = true);
  window.setTimeout(start, watch.target.owner.document.documentMode ? IE_RETURN_MS : 0);
}

export function perform(watch: Watch, minimal: boolean): void {
  const steps = stepsOf(watch, minimal);
  const { target, verdict } = watch;

  const isDrag = watch.input.kind === 'drag';

  function mayGoOn(index: number): boolean {
    // What is dragged may be hidden or replaced on the way.
    if (isDrag && index > 0) return !verdict.moved && !verdict.thrown && isCurrent(target.owner);
    if (!find(target.id) || isDisabled(target.element, target.owner.document)) return false;
    if (index > 0 && !isShown(target.element, target.owner.view)) return false;
    return !((index === 0 || /^(click|double|right)$/.test(watch.input.kind)) && hasRecordMoved(watch));
  }

  function run(index: number): void {
    if (watch.ended) return;
    if (!mayGoOn(index)) return void (verdict.sealed = isDrag);
    const isLast = index === steps.length - 1;
    // Set first: the step may not return for as long as a dialog is open.
    verdict.arrived = isLast ? 'yes' : 'partly';
    expected.scripted = true;
    try {
      steps[index]!();
    } catch (thrown) {
      // IE throws "Unspecified error" from click() when the person stays on a page that asked before leaving.
      verdict.arrived = 'partly';
      verdict.thrown = messageOf(thrown);
    }
    expected.scripted = false;
    if (!isLast) window.setTimeout(() => run(index + 1), isDrag ? DRAG_PAUSE_MS : 0);
  }

  startSoon(watch, () => run(0));
}
