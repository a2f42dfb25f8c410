// Sets a drawn slider: moves its handle by keys, by dragging or by clicks on its track, and steers by the value that it then shows.
import { refind } from '../../browser/identity/refind.ts';
import type { Delivery, Receipt, Tab, Target, View } from '../../browser/tab.ts';
import { Failure, hasCode } from '../../common/errors.ts';
import { KEYS } from '../../common/keys.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { handleOf, isStepper, railOf, scaleOf, shareOf, sliderValue } from '../../reading/controls/sliders.ts';
import { textOf } from '../../reading/text.ts';
import { closest, elementsOf, isSeen, type PageElement } from '../../reading/tree.ts';
import type { TargetInView } from '../targets.ts';
import { dragBy } from './drag.ts';
import { MAX_TIMES } from './keys.ts';
import { captureUntil, deliverStep } from './steps.ts';
import { clickAt } from './widget-clicks.ts';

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

/** A handle that cannot take the focus or the pointer, or passes the focus on. */
function tookNothing(error: unknown): boolean {
  if (!hasCode(error, 'NOT_INTERACTABLE', 'NOT_DELIVERED')) return false;
  return error.sent === 'no' || error.outcome.is === 'inputOnlyFocused';
}

/** The moves by which one slider is brought to a value. */
class Steering {
  receipt?: Receipt;
  /** What it shows has followed a move. */
  hasMoved = false;

  constructor(
    private readonly tab: Tab,
    private readonly slider: PageElement,
    private view: View,
    private readonly wanted: number,
    private readonly read: (slider: PageElement) => string | undefined,
  ) {}

  get now(): PageElement {
    return refind(this.slider, this.view.top) ?? this.slider;
  }

  get shown(): string | undefined {
    return this.shownIn(this.view);
  }

  get gap(): number {
    return Math.round((this.wanted - numberIn(this.shown)) * 1e6) / 1e6;
  }

  /** False if the handle does not take that kind of input. */
  async steer(lever: Lever, sign = Math.sign(this.gap)): Promise<boolean> {
    let [amount, perUnit] = [sign * lever.trial, 0];
    for (let moves = 0; amount && moves < MAX_MOVES && Math.abs(amount) <= lever.most; moves++) {
      const from = this.gap;
      try {
        await this.move(this.tab.target(handleOf(this.now)), lever.by(amount));
      } catch (error) {
        if (this.hasMoved || !tookNothing(error)) throw error;
        return false;
      }
      const gain = (from - this.gap) / amount;
      // A page that drops some of many quick presses would make each seem smaller than it is.
      perUnit = lever.isEven && Math.abs(perUnit) > Math.abs(gain) && gain ? perUnit : gain;
      const next = Math.round(this.gap / perUnit);
      // Turning back by as much would only swing about a value that lies between two steps.
      amount = Number.isFinite(next) && (next !== -amount || from === 0) ? next : 0;
      // No drag can bring a stepper nearer.
      if (isStepper(this.slider)) amount = Math.max(-lever.most, Math.min(lever.most, amount));
    }
    return true;
  }

  /** For a handle that only jumps to a click on its track. One on the handle itself does nothing, so it is first sent away. */
  async clickTrack(mode: InputMode | undefined): Promise<void> {
    const marks: { x: number; gap: number }[] = [];
    for (let moves = 0, wasAway = false; this.gap && moves < MAX_MOVES; moves++) {
      const handle = handleOf(this.now);
      const rail = railOf(handle);
      if (!rail || (moves > 0 && !this.hasMoved)) return;
      const { x: left, y, width, height } = rail.bounds;
      const x = handle.bounds.x + handle.bounds.width / 2;
      marks.push({ x, gap: this.gap });
      const [low, high] = [marks.sort((a, b) => a.x - b.x)[0]!, marks.at(-1)!];
      const { min, max } = scaleOf(this.now);
      const perUnit = (high.x - low.x) / (low.gap - high.gap) || width / (Number(max) - Number(min));
      const by = this.gap * perUnit || (Math.sign(this.gap) * width) / 5;
      const isOnHandle = Math.abs(by) <= handle.bounds.width / 2 + 1;
      if (isOnHandle && wasAway) return;
      wasAway ||= isOnHandle;
      const to = x + (isOnHandle ? (Math.sign(left + width / 2 - x || 1) * width) / 3 : by);
      const point = { x: Math.max(left, Math.min(left + width - 1, to)), y: y + height / 2 };
      await this.move(...clickAt(this.tab, rail, point, mode));
    }
  }

  private shownIn({ top }: View): string | undefined {
    const now = refind(this.slider, top);
    return now ? this.read(now) : undefined;
  }

  private async move(target: Target, delivery: Delivery): Promise<void> {
    const { tab, slider, shown } = this;
    this.receipt = await deliverStep(tab, target, delivery);
    const hasChanged = (view: View): boolean => (this.shownIn(view) ?? shown) !== shown;
    this.view = await captureUntil(tab, this.view, slider, TIMES.widgetStep, hasChanged);
    this.hasMoved ||= this.shown !== shown;
  }
}

/** `isShare`: the number is a share of the track. */
function wantedOf({ ref, element }: Target, value: string): { wanted: number; isShare: boolean } {
  const [min, max] = [Number(scaleOf(element).min), Number(scaleOf(element).max)];
  const [given, readout] = [value.trim(), readoutOf(element)];
  // A number that only stands near it may be that of a room.
  const isShare = given.endsWith('%') && sliderValue(element) === undefined && !readout?.includes('%');
  // On any other scale, 50% is not 50.
  const isInPercent = isShare || !!readout?.includes('%') || (min === 0 && max === 100);
  const wanted = Number((isInPercent ? given.replace(/ ?%$/, '') : given) || NaN);
  if (!Number.isFinite(wanted) || (!isShare && (wanted < min || wanted > max)))
    throw new Failure('INVALID_ARGUMENT', { is: 'sliderNeedsNumber', ref, min, max });
  return { wanted, isShare };
}

/** `shown` is the value that it ends with. */
export async function moveSlider(
  tab: Tab,
  target: TargetInView,
  value: string,
  mode: InputMode | undefined,
): Promise<{ receipt?: Receipt; shown: string }> {
  const { ref, element } = target;
  const { wanted, isShare } = wantedOf(target, value);
  const read = isShare ? shareOf : readoutOf;
  const isUp = ({ top }: View): boolean => read(refind(element, top) ?? element) !== undefined;
  const view = Number.isNaN(numberIn(read(element))) ? await bringUpNumber(tab, target, isUp) : target.view;
  const steering = new Steering(tab, element, view, wanted, read);
  if (Number.isNaN(steering.gap))
    throw new Failure('NOT_INTERACTABLE', { is: 'sliderShowsNoValue', ref }, tab.call.sent);

  // A caption's number may be that of a question, so it counts only once it has moved with the handle.
  const isOwn = isShare || sliderValue(steering.now) !== undefined;
  const isProven = (): boolean => isOwn || steering.hasMoved;
  const way = (): number => Math.sign(steering.gap) || Number(!isProven());
  const [keys, mouse] = leversOf(tab, handleOf(element), mode);
  const takesKeys = await steering.steer(keys, way());
  // It may stand at the end of its track.
  if (takesKeys && !isProven() && steering.gap === 0) await steering.steer(keys, -1);
  if (!isStepper(element)) await steering.steer(mouse, way());
  if (!isStepper(element) && isOwn && !steering.hasMoved) await steering.clickTrack(mode);
  else if (takesKeys) await steering.steer(keys, way());
  // A number that is shown under the pointer may have gone since.
  const { shown = shareOf(steering.now) ?? '', receipt, gap } = steering;
  if (!isProven()) throw new Failure('VALUE_MISMATCH', { is: 'sliderShowsNoValue', ref, wasMoved: true }, 'yes');
  if (gap === 0) return { receipt, shown };
  throw new Failure('VALUE_MISMATCH', { is: 'sliderStoppedShort', ref, shown }, tab.call.sent);
}
