import type { Delivery, Locator, Receipt, Tab, Target, View } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { IN_EVENTS, type ModifierName, MODIFIERS } from '../../common/keys.ts';
import { TIMES } from '../../common/times.ts';
import type { Point } from '../../page/protocol.ts';
import { inputType, isEntryField } from '../../reading/controls/fields.ts';
import { appeared, stillSeen } from '../../reading/controls/list-entries.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { treeAround } from '../../reading/controls/tree-switches.ts';
import { ownTextOf, textOf } from '../../reading/text.ts';
import { closest, elementsOf, has, type PageElement } from '../../reading/tree.ts';
import { act, actOn } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { expiringOnRefusal, requireUsable, type TargetInView } from '../targets.ts';
import { chooseMode, clickMode, type ModeOption, type Way } from './modes.ts';
import { pickOptions, readOptions } from './options.ts';
import { captureAtRest, captureUntil, deliverStep } from './steps.ts';
import { submitForm } from './submitting.ts';
import { isCovered } from './widget-clicks.ts';

export interface ClickOptions extends ModeOption, Partial<Point> {
  action?: 'click' | 'double' | 'right' | 'submit';
  modifiers?: ModifierName[];
  show?: string[];
}

/** From the element's top left corner. A coordinate that is left out is that of its middle. */
export function pointIn({ ref, element }: Target, x?: number, y?: number): Point | undefined {
  if (x === undefined && y === undefined) return undefined;
  const [width, height] = [Math.round(element.bounds.width), Math.round(element.bounds.height)];
  const point = { x: x ?? width >> 1, y: y ?? height >> 1 };
  if (point.x < width && point.y < height) return point;
  throw new Failure('INVALID_ARGUMENT', { is: 'pointOutside', ref, width, height });
}

export function hasDefaultAction(element: PageElement): boolean {
  const { tag, details } = element;
  if (tag === 'a') return !/^\s*(#|$|javascript:\s*(;|void\W*0\W*)?$)/i.test(details['href'] ?? '');
  if (tag === 'button') return details['type'] !== 'button' && !!closest(element, (around) => around.tag === 'form');
  return tag === 'label' || /^(submit|image|reset|checkbox|radio)$/.test(inputType(element) ?? '');
}

/** Below mode 11, a script's click has either a point and modifiers, or its default action, such as following a link. */
function preciseWay(tab: Tab, { ref, element }: Target, { mode, modifiers, x, y }: ClickOptions): Way {
  const reached = (x ?? y) === undefined ? [] : elementsOf(element);
  const needsDriver =
    (element.document.mode ?? 11) < 11 && (!!closest(element, hasDefaultAction) || reached.some(hasDefaultAction));
  // A click that the helper posts has no modifiers.
  const isPosted = !modifiers?.length && tab.browser.engine.reach?.prefersPostedClicks?.();
  const way = chooseMode(tab, mode, needsDriver || isPosted ? 'native' : 'dom');
  if (needsDriver && way.mode === 'dom') throw new Failure('UNSUPPORTED', { is: 'preciseClickNeedsDriver', ref });
  return needsDriver ? { ...way, chosen: false } : way;
}

function pressOn(tab: Tab, target: Target, kind: 'click' | 'double' | 'right', options: ClickOptions): Delivery {
  const { mode, modifiers = [] } = options;
  if (new Set(modifiers).size < modifiers.length) throw new Failure('INVALID_ARGUMENT', { is: 'modifierRepeated' });
  const at = pointIn(target, options.x, options.y);
  const held = modifiers.length > 0 ? modifiers.map((name) => IN_EVENTS[name]) : undefined;
  // A posted right click may bring up the browser's own menu, in front of the person.
  const usual = kind === 'right' ? chooseMode(tab, mode, 'dom') : clickMode(tab, target, mode);
  const way = kind !== 'right' && (at ?? held) ? preciseWay(tab, target, options) : usual;
  // A click into a field only gives it the focus, which correcting a value may need.
  const maySubmit = !isEntryField(target.element);
  return { input: { kind, at, held }, keys: modifiers.map((name) => MODIFIERS[name]).join(''), ...way, maySubmit };
}

/** A line of a list box has no box of its own in IE. It is chosen first, and the press goes to the list's chosen line. */
async function pressOption(tab: Tab, line: Target, list: Target, press: Delivery): Promise<{ receipt: Receipt }> {
  const [options] = await readOptions(tab, [list.element]);
  const [{ index, text }] = pickOptions(list, options ?? [], {
    text: line.element.details['$text'] ?? textOf(line.element),
    by: 'label',
    exact: true,
  });
  const isAdded = has(list.element, 'multiple') && press.keys === MODIFIERS.CONTROL;
  const receipt = await deliverStep(tab, list, { input: { kind: 'select', index, text, only: !isAdded }, mode: 'dom' });
  return { receipt: isAdded ? receipt : await tab.deliver(list, press) };
}

/** `button` is the form's default button, where a submit clicked one. */
export async function click(
  tab: Tab,
  locator: Locator,
  options: ClickOptions = {},
): Promise<ActionResult & { button?: Target }> {
  const { action = 'click', mode, show } = options;
  if (action === 'submit' && (options.x ?? options.y ?? options.modifiers?.[0]) !== undefined)
    throw new Failure('INVALID_ARGUMENT', { is: 'submitHasNoPoint' });
  if (action === 'submit') return submitForm(tab, locator, mode, show);
  const usual = chooseMode(tab, mode, 'dom');
  if (!tab.settings.imitatesPerson && usual.mode === 'dom' && action !== 'click')
    throw new Failure('INVALID_ARGUMENT', { is: 'gestureNeedsDriver', action });
  const check = async (): Promise<Target> => {
    const target = await tab.resolve(locator);
    requireUsable(target);
    if (inputType(target.element) !== 'file') return target;
    throw new Failure('NOT_INTERACTABLE', { is: 'clickOnFileInput', ref: target.ref });
  };
  const target = await (usual.mode === 'dom' ? expiringOnRefusal(tab, check) : check());
  const select = tab.settings.worksWidgets && closest(target.element, ({ tag }) => tag === 'select');
  if (select && select !== target.element) {
    const list = tab.target(select);
    const press = pressOn(tab, list, action, { mode, modifiers: options.modifiers });
    return act(tab, { targets: [target], show, inSteps: true }, () => pressOption(tab, target, list, press));
  }
  if (select && action === 'double' && select.details.$listed && !select.details.$selected)
    throw new Failure('NOT_INTERACTABLE', { is: 'noLineChosen', ref: target.ref });
  const press = pressOn(tab, target, action, options);
  if (!tab.settings.worksWidgets || roleOf(target.element) !== 'expander') return actOn(tab, target, press, { show });
  return act(tab, { targets: [target], show }, async () => {
    const receipt = await tab.deliver(target, press);
    if (!receipt.dialog) await awaitBranch(tab, target.element);
    return { receipt };
  });
}

/** The look that follows every action reports a dialog, or a page that cannot be read. */
function leaveToLastLook(error: unknown): void {
  if (!(error instanceof Failure)) throw error;
}

/** A tree may slide a copy of the branch open, and draw its nodes anew after that. The copy's refs would be stale. */
async function awaitBranch(tab: Tab, expander: PageElement): Promise<void> {
  const [before, tree] = [tab.lastView(), treeAround(expander)];
  if (before && tree)
    await captureAtRest(tab, before, expander, ({ top }) => stillSeen(tree, top)).catch(leaveToLastLook);
}

/** Many menus and tips open only once the pointer has rested, though their item lights up at once. */
async function restOn(tab: Tab, { element, view }: TargetInView): Promise<void> {
  const newIn = ({ top }: View): PageElement | undefined => [...appeared(view.top, top)].find(ownTextOf);
  const shown = await captureUntil(tab, view, element, TIMES.pointerRest, (now) => !!newIn(now));
  // An item that is still sliding in would leave the pointer behind, were it hovered next.
  if (newIn(shown)) await captureAtRest(tab, shown, element, newIn);
}

/** A menu that is still unfolding lets the pointer through, which no capture shows. A refused hover was not sent. */
async function hoverOnceOpen(tab: Tab, target: Target, delivery: Delivery): Promise<Receipt> {
  const floats = !!closest(target.element, ({ details }) => details.$z !== undefined);
  for (const patience = tab.call.deadline.within(TIMES.widgetStep); ; await patience.pause(TIMES.widgetPoll)) {
    try {
      return await tab.deliver(target, delivery);
    } catch (error) {
      if (!floats || !isCovered(error) || patience.passed) throw error;
    }
  }
}

export async function hover(tab: Tab, locator: Locator, { x, y }: Partial<Point> = {}): Promise<ActionResult> {
  const target = await tab.resolve(locator);
  requireUsable(target);
  const delivery: Delivery = { input: { kind: 'hover', at: pointIn(target, x, y) }, mode: 'native' };
  if (!tab.settings.worksWidgets) return actOn(tab, target, delivery, { gentle: true });
  return act(tab, { targets: [target], gentle: true }, async () => {
    const receipt = await hoverOnceOpen(tab, target, delivery);
    if (!receipt.dialog) await restOn(tab, target).catch(leaveToLastLook);
    return { receipt };
  });
}
