// Sets a drawn slider: moves its handle by keys or by dragging, and steers by the value that it then shows.
import { refind } from '../../browser/identity/refind.ts';
import type { Delivery, Receipt, Tab, View } from '../../browser/tab.ts';
import { Failure, hasCode } from '../../common/errors.ts';
import { KEYS } from '../../common/keys.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { handleOf, isStepper, sliderValue } from '../../reading/controls/sliders.ts';
import { textOf } from '../../reading/text.ts';
import { closest, elementsOf, isSeen, type PageElement } from '../../reading/tree.ts';
import type { TargetInView } from '../targets.ts';
import { dragBy } from './drag.ts';
import { MAX_TIMES } from './keys.ts';
import { captureUntil, deliverStep } from './steps.ts';

/** A way of moving the handle by so many presses or pixels. */
interface Lever {
  /** How far it is first tried, and how far it can go at once. */
  trial: number;
  most: number;
  /** Each unit moves it as far as any other. */
  isEven?: boolean;
  by(amount: number): Delivery;
}

const MAX_MOVES = 6;
const MAX_CAPTION = 80;

/** What it says of its value, or else the lone number in a caption or a box next to its track, such as "Discount: 20%". */
export function readoutOf(handle: PageElement): string | undefined {
  const { parent: track } = handle;
  const own = sliderValue(handle);
  if (own !== undefined || isStepper(handle) || !track?.parent) return own;
  const said = track.parent.children.map((node) => {
    const boxes = 'tag' in node ? elementsOf(node).filter(isSeen) : [];
    return [textOf(node, MAX_CAPTION), ...boxes.map(({ details }) => details.$value ?? '')].join(' ').trim();
  });
  const sides = [said.slice(0, track.index).findLast(Boolean), said.slice(track.index + 1).find(Boolean)];
  const numbers = sides.flatMap((text) => text?.match(/-?\d+([.,]\d+)*/g) ?? []);
  return numbers.length === 1 ? numbers[0] : undefined;
}

function numberIn(text = ''): number {
  return Number(/-?\d+(\.\d+)?/.exec(text.replace(/,(?=\d{3})/g, '').replace(',', '.'))?.[0]);
}

function leversOf(tab: Tab, handle: PageElement, mode: InputMode | undefined): [keys: Lever, mouse: Lever] {
  const { width, height } = handle.bounds;
  const track = closest(handle, ({ bounds }) => bounds.width > 2 * width || bounds.height > 2 * height)?.bounds;
  const isUpright = isStepper(handle) || (!!track && track.height > track.width);
  const length = Math.max(track?.width ?? 0, track?.height ?? 0, width);
  const [less, more] = isUpright ? [KEYS.ARROW_DOWN, KEYS.ARROW_UP] : [KEYS.ARROW_LEFT, KEYS.ARROW_RIGHT];
  const press = (amount: number): Delivery => {
    const times = Math.abs(amount);
    return { input: { kind: 'key', times }, mode: 'native', keys: (amount < 0 ? less : more).repeat(times) };
  };
  const drag = (pixels: number): Delivery =>
    dragBy(tab, isUpright ? { x: 0, y: -pixels } : { x: pixels, y: 0 }, undefined, mode);
  return [
    { trial: 1, most: MAX_TIMES, isEven: true, by: press },
    { trial: Math.ceil(length / 5), most: length, by: drag },
  ];
}

/** Many sliders show their number only while the pointer is on the handle. An empty stepper has one after a step. */
async function bringUpNumber(tab: Tab, { element, view }: TargetInView, isUp: (view: View) => boolean): Promise<View> {
  const [keys] = leversOf(tab, element, undefined);
  const hover: Delivery = { input: { kind: 'hover' }, mode: 'native' };
  await deliverStep(tab, tab.target(handleOf(element)), isStepper(element) ? keys.by(1) : hover);
  return captureUntil(tab, view, element, TIMES.pointerRest, isUp);
}

/** `shown` is the value that it ends with. */
export async function moveSlider(
  tab: Tab,
  target: TargetInView,
  value: string,
  mode: InputMode | undefined,
): Promise<{ receipt?: Receipt; shown: string }> {
  const { ref, element } = target;
  const shownIn = ({ top }: View): string | undefined => {
    const now = refind(element, top);
    return now ? readoutOf(now) : undefined;
  };
  const wanted = Number(value.trim() || NaN);
  const [min, max] = [Number(element.details['aria-valuemin']), Number(element.details['aria-valuemax'])];
  if (!Number.isFinite(wanted) || wanted < min || wanted > max)
    throw new Failure('INVALID_ARGUMENT', { is: 'sliderNeedsNumber', ref, min, max });
  let { view } = target;
  let receipt: Receipt | undefined;
  const gap = (): number => Math.round((wanted - numberIn(shownIn(view))) * 1e6) / 1e6;
  if (Number.isNaN(gap())) view = await bringUpNumber(tab, target, (now) => shownIn(now) !== undefined);
  if (Number.isNaN(gap())) throw new Failure('NOT_INTERACTABLE', { is: 'sliderShowsNoValue', ref }, tab.call.sent);

  // A caption's number may be that of a question, so it counts only once it has moved with the handle.
  let isProven = sliderValue(refind(element, view.top) ?? element) !== undefined;

  const steer = async (lever: Lever, sign = Math.sign(gap()) || Number(!isProven)): Promise<void> => {
    let [amount, perUnit] = [sign * lever.trial, 0];
    for (let moves = 0; amount && moves < MAX_MOVES && Math.abs(amount) <= lever.most; moves++) {
      const [before, from] = [shownIn(view), gap()];
      receipt = await deliverStep(tab, tab.target(handleOf(refind(element, view.top) ?? element)), lever.by(amount));
      view = await captureUntil(tab, view, element, TIMES.widgetStep, (now) => (shownIn(now) ?? before) !== before);
      isProven ||= shownIn(view) !== before;
      const gain = (from - gap()) / amount;
      // A page that drops some of many quick presses would make each seem smaller than it is.
      perUnit = lever.isEven && Math.abs(perUnit) > Math.abs(gain) && gain ? perUnit : gain;
      const next = Math.round(gap() / perUnit);
      // Turning back by as much would only swing about a value that lies between two steps.
      amount = Number.isFinite(next) && (next !== -amount || from === 0) ? next : 0;
      // No drag can bring a stepper nearer.
      if (isStepper(element)) amount = Math.max(-lever.most, Math.min(lever.most, amount));
    }
  };
  const [keys, mouse] = leversOf(tab, handleOf(element), mode);
  const takesKeys = await steer(keys).then(
    () => true,
    (error: unknown) => {
      // A handle that cannot take the focus, or passes it on.
      if (receipt || !hasCode(error, 'NOT_INTERACTABLE', 'NOT_DELIVERED')) throw error;
      if (error.sent !== 'no' && error.outcome.is !== 'inputOnlyFocused') throw error;
      return false;
    },
  );
  // It may stand at the end of its track.
  if (takesKeys && !isProven && gap() === 0) await steer(keys, -1);
  if (!isStepper(element)) await steer(mouse);
  if (takesKeys) await steer(keys);
  const shown = shownIn(view) ?? '';
  if (!isProven) throw new Failure('VALUE_MISMATCH', { is: 'sliderShowsNoValue', ref, wasMoved: true }, 'yes');
  if (gap() === 0) return { receipt, shown };
  throw new Failure('VALUE_MISMATCH', { is: 'sliderStoppedShort', ref, shown }, 'yes');
}
