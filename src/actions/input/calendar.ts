// Sets a read-only date box as a person must: opens its calendar, turns the months, clicks the day, and reads the box back.
import { daysIn } from '../../browser/delivery/formats.ts';
import { refind } from '../../browser/identity/refind.ts';
import type { Receipt, Tab, View } from '../../browser/tab.ts';
import { Failure, hasCode } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import {
  arrowsOf,
  calendarBeside,
  calendarIconOf,
  calendarsBroughtOn,
  monthIn,
  okButtonIn,
  type Sheet,
  sheetsIn,
  yearIn,
} from '../../reading/calendars.ts';
import { clockButtonIn, clockColumnsIn, dialsIn, timeBoxIn } from '../../reading/clocks.ts';
import { isField, isTextField } from '../../reading/controls/fields.ts';
import { openerIn } from '../../reading/controls/hidden-controls.ts';
import { appeared } from '../../reading/controls/list-entries.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { chosenIn } from '../../reading/controls/stand-ins.ts';
import { collapse } from '../../reading/text.ts';
import { elementsByKey, elementsOf, has, isSeen, keyOf, type PageElement } from '../../reading/tree.ts';
import type { TargetInView } from '../targets.ts';
import { clickInWidget } from './modes.ts';
import { readOptions } from './options.ts';
import { captureAtRest, captureUntil, deliverStep } from './steps.ts';
import { planText } from './text-plan.ts';

export type CalendarFault = 'notOpened' | 'titleUnread' | 'notTurned' | 'tooFar' | 'noClock';

interface Moment {
  /** Each day that it may stand for, as year-month-day. */
  days: string[];
  /** The hour, the minute and the second. */
  time: number[];
  /** The text names a time of day. */
  isTimed: boolean;
  /** The numbers of the date, as they are written. */
  order: string;
}

/** Twenty years, where a calendar turns only month by month. */
const MAX_TURNS = 240;
/** Trying each arrow may bring a month back a few times. More often, the turning goes in a circle. */
const MAX_VISITS = 10;

function momentIn(text: string): Moment {
  const [, date = '', ...time] = /^(.*?)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?$/.exec(collapse(text)) ?? [];
  const order = (date.match(/\d+/g) ?? []).map(Number).slice(0, 2).join();
  return { days: [...new Set(daysIn(date))], time: time.map((part) => Number(part ?? 0)), isTimed: !!time[0], order };
}

export function isDate(text: string): boolean {
  return text.length < 40 && momentIn(text).days.length > 0;
}

export function isCalendarBox(element: PageElement, value: string): boolean {
  if (!isDate(value)) return false;
  if (isField(element)) return element.tag === 'input' && isTextField(element) && has(element, 'readOnly');
  // One that opens a dialog may show a prompt in place of a date.
  const opensDialog = openerIn(element)?.details['aria-haspopup'] === 'dialog';
  return roleOf(element) === 'select' && (opensDialog || !dateIn(element) || isDate(dateIn(element)));
}

/** A drawn box has its date as text. */
function dateIn(box: PageElement): string {
  return isField(box) ? (box.details.$value ?? '') : chosenIn(box);
}

/** 05/06/2031 is two days, so it is held only by a box that writes its numbers in that order. */
function isHeld(wanted: Moment, shown: string): boolean {
  const { days, time, order } = momentIn(shown);
  const isSameDay =
    wanted.days.some((day) => days.includes(day)) && (wanted.days.length === 1 || order === wanted.order);
  return isSameDay && time.join() === wanted.time.join();
}

function partsOf(day: string): { month: number; date: number } {
  const [year = 0, month = 0, date = 0] = day.split('-').map(Number);
  return { month: year * 12 + month - 1, date };
}

/** One opening of a calendar. */
class Picking {
  receipt?: Receipt;
  /** The page without the calendar. */
  private closed: View;
  /** The key of a calendar that was open already. */
  private leftOpen = '';
  /** How many months each arrow was seen to turn, by its place from the left. */
  private readonly turns = new Map<number, number>();

  constructor(
    private readonly tab: Tab,
    private readonly box: TargetInView,
    public view: View,
    private readonly mode: InputMode | undefined,
  ) {
    // A click of the caller's may have opened it already.
    const typed = view === box.view ? tab.typedField : null;
    this.closed = (typed?.field === keyOf(box.element) && typed.before) || view;
  }

  get shown(): string | undefined {
    return this.shownIn(this.view);
  }

  get isClosed(): boolean {
    return this.sheetsIn(this.view).length === 0;
  }

  async open(): Promise<Sheet> {
    const isOpen = (view: View): boolean => this.sheetsIn(view).length > 0;
    const box = this.boxIn(this.view) ?? this.box.element;
    const opener = openerIn(box) ?? box;
    const icon = calendarIconOf(box);
    const wasOpen = !!calendarBeside(box, this.view.top);
    if (this.isClosed) await this.click(opener, isOpen, icon || wasOpen ? TIMES.widgetStep : TIMES.widget);
    if (this.isClosed && wasOpen) {
      // One that outlasts a click on the box is the box's own. Otherwise the click has closed it.
      const still = calendarBeside(this.boxIn(this.view) ?? box, this.view.top);
      if (still) this.leftOpen = keyOf(still);
      else this.closed = this.view;
      if (!still && !icon) await this.click(opener, isOpen, TIMES.widget);
    }
    if (this.isClosed && icon) await this.click(icon, isOpen, TIMES.widget);
    if (this.isClosed) throw this.failure('notOpened');
    await this.awaitRest();
    return this.first;
  }

  async pick(day: string, wanted: Moment): Promise<void> {
    const { month, date } = partsOf(day);
    await this.turnTo(month);
    await this.setClock(wanted);
    // A new time may bring back the month of the old day.
    await this.turnTo(month);
    const cell = this.sheetFor(month)?.days[date - 1];
    if (!cell) throw this.failure('notTurned');
    const before = this.shown;
    const isClosed = (view: View): boolean => this.sheetsIn(view).length === 0;
    await this.click(cell, isClosed, TIMES.widgetStep);
    // A click on a day may set the clock back to midnight.
    const { days, time } = momentIn(this.shown ?? '');
    if (!this.isClosed && days.includes(day) && wanted.isTimed && time.join() !== wanted.time.join())
      await this.setClock(wanted);
    const ok = !this.isClosed && okButtonIn(this.parts);
    if (ok) await this.click(ok, isClosed, TIMES.widgetStep);
    if (this.shown === before) await this.waitFor((view) => this.shownIn(view) !== before, TIMES.widgetStep);
  }

  private boxIn({ top }: View): PageElement | null {
    return refind(this.box.element, top);
  }

  private shownIn(view: View): string | undefined {
    const box = this.boxIn(view);
    return box ? dateIn(box) : undefined;
  }

  private partsIn({ top }: View): Set<PageElement> {
    const layers = [
      elementsByKey(top).get(this.leftOpen) ?? null,
      ...calendarsBroughtOn(this.box.element, this.closed.top, top),
    ];
    const around = layers.flatMap(elementsOf).filter(isSeen);
    const framed = around.flatMap(({ content }) => elementsOf(content?.root ?? null)).filter(isSeen);
    return new Set([...appeared(this.closed.top, top), ...around, ...framed]);
  }

  private sheetsIn(view: View): (Sheet | null)[] {
    const parts = this.partsIn(view);
    return sheetsIn(view.top, (day) => parts.has(day));
  }

  private get parts(): PageElement[] {
    return [...this.partsIn(this.view)];
  }

  private get sheets(): Sheet[] {
    return this.sheetsIn(this.view).filter((sheet) => sheet !== null);
  }

  private get first(): Sheet {
    const [first] = this.sheets;
    if (!first) throw this.failure('titleUnread');
    return first;
  }

  private sheetFor(month: number): Sheet | undefined {
    return this.sheets.find((sheet) => sheet.month === month);
  }

  private failure(fault: CalendarFault): Failure {
    return new Failure('NOT_INTERACTABLE', { is: 'calendarNotWorked', ref: this.box.ref, fault }, this.tab.call.sent);
  }

  private async waitFor(isReady: (view: View) => boolean, milliseconds: number): Promise<void> {
    this.view = await captureUntil(this.tab, this.view, this.box.element, milliseconds, isReady);
  }

  private async click(
    element: PageElement,
    isReady: (view: View) => boolean,
    milliseconds: number,
    mode = this.mode,
  ): Promise<void> {
    const target = this.tab.target(element);
    this.receipt = await deliverStep(this.tab, target, clickInWidget(this.tab, target, mode));
    await this.waitFor(isReady, milliseconds);
  }

  /** The arrows of a calendar that is still sliding open cannot be reached, and would pass for dead. */
  private async awaitRest(): Promise<void> {
    this.view = await captureAtRest(this.tab, this.view, this.box.element, (view) => this.sheetsIn(view)[0]?.days[0]);
  }

  private hasLeft(month: number): (view: View) => boolean {
    return (view) => (this.sheetsIn(view)[0]?.month ?? month) !== month;
  }

  /** Takes the option that is nearest to the wanted number. False if that is chosen already. */
  private async choose(
    list: PageElement,
    wanted: number,
    numberIn: (text: string) => number | undefined,
  ): Promise<boolean> {
    const [options] = list.tag === 'select' ? await readOptions(this.tab, [list]) : [];
    const distance = ({ text }: { text: string }): number => Math.abs((numberIn(text) ?? 1e6) - wanted);
    const [best] = (options ?? []).filter(({ disabled }) => !disabled).sort((a, b) => distance(a) - distance(b));
    if (!best || best.selected) return false;
    const input = { kind: 'select', index: best.index, text: best.text } as const;
    await deliverStep(this.tab, this.tab.target(list), { input, mode: 'dom' });
    return true;
  }

  /** An arrow that is known to bring the month nearer, or else the likeliest of those that have not been tried. */
  private arrowFor(distance: number, count: number): number | undefined {
    const left = (arrow: number): number => Math.abs(distance - (this.turns.get(arrow) ?? 0));
    const [best] = [...this.turns.keys()]
      .filter((arrow) => left(arrow) < Math.abs(distance))
      .sort((a, b) => left(a) - left(b));
    const outwards = Array.from({ length: count }, (_, at) => (distance > 0 ? at : count - 1 - at));
    const [behind, ahead] = [outwards.slice(0, count >> 1), outwards.slice(count >> 1)];
    const isFar = Math.abs(distance) > 12;
    const untried = (arrows: number[]): number | undefined => arrows.find((arrow) => !this.turns.has(arrow));
    const likely = untried(isFar ? ahead.toReversed() : ahead);
    const isSlow = best !== undefined && isFar && Math.abs(this.turns.get(best) ?? 0) < 12;
    return (isSlow ? likely : undefined) ?? best ?? likely ?? untried(behind);
  }

  private async turnTo(wanted: number): Promise<void> {
    const [year, visited] = [Math.floor(wanted / 12), [] as number[]];
    for (let hasStalled = false; !this.sheetFor(wanted);) {
      const { month, title } = this.first;
      if (visited.push(month) > MAX_TURNS) throw this.failure('tooFar');
      if (visited.filter((one) => one === month).length > MAX_VISITS) throw this.failure('notTurned');
      // In another year, the list of months would undo what an arrow has just turned.
      const isChosen =
        (await this.choose(title.year, year, yearIn)) ||
        (Math.floor(month / 12) === year && (await this.choose(title.month, (wanted % 12) + 1, monthIn)));
      if (isChosen) {
        await this.waitFor(this.hasLeft(month), TIMES.widget);
        if (this.first.month === month) throw this.failure('notTurned');
        continue;
      }
      const arrows = arrowsOf(this.sheets);
      const place = this.arrowFor(wanted - month, arrows.length) ?? -1;
      const [arrow, known] = [arrows[place], this.turns.get(place)];
      if (!arrow) throw this.failure('notTurned');
      if (known && (wanted - month) / known > MAX_TURNS) throw this.failure('tooFar');
      // A script's click is the quicker, and there may be many.
      await this.click(arrow, this.hasLeft(month), TIMES.widgetStep, this.mode ?? 'dom').catch((error: unknown) => {
        // A sign that is covered or disabled turns nothing.
        if (!hasCode(error, 'NOT_INTERACTABLE') || error.sent !== 'no') throw error;
      });
      // One that has worked is given up only when it fails twice running, as it does at the end of the range.
      const turned = this.first.month - month;
      if (turned || !known || hasStalled) this.turns.set(place, turned);
      hasStalled = !turned;
    }
  }

  private async type(box: PageElement, numbers: number[]): Promise<void> {
    const target = this.tab.target(box);
    const value = numbers.map((number) => String(number).padStart(2, '0')).join(':');
    await deliverStep(this.tab, target, planText(this.tab, target, { value }, 'dom'));
    await this.waitFor(() => true, 0);
  }

  /** It comes before the day, since a click on that may end the picking. */
  private async setClock({ time, isTimed }: Moment): Promise<void> {
    const { parts } = this;
    if (isTimed && dialsIn(parts, this.first).length === 0) {
      const box = timeBoxIn(parts);
      if (box) return this.type(box, time.slice(0, box.details.$value?.split(':').length));
      if (clockColumnsIn(parts).length > 0 || clockButtonIn(parts)) return this.chooseInColumns(time);
    }
    for (const [at, number] of time.entries()) {
      const dial = dialsIn(this.parts, this.first)[at];
      if (!dial && number > 0) throw this.failure('noClock');
      if (!dial || Number(dial.details.$selected ?? dial.details.$value) === number) continue;
      if (dial.tag !== 'select') await this.type(dial, [number]);
      else if (await this.choose(dial, number, Number)) await this.waitFor(() => true, 0);
    }
  }

  private async chooseInColumns(time: number[]): Promise<void> {
    const columnsIn = (view: View): PageElement[][] => clockColumnsIn([...this.partsIn(view)]);
    const button = columnsIn(this.view).length === 0 && clockButtonIn(this.parts);
    if (button) await this.click(button, (view) => columnsIn(view).length > 0, TIMES.widget);
    for (const [at, number] of time.entries()) {
      const entry = columnsIn(this.view)[at]?.[number];
      // A clock may have no seconds.
      if (!entry && at === 2 && number === 0) break;
      if (!entry || [entry, entry.parent].some((part) => /disabled/.test(part?.details['class'] ?? '')))
        throw this.failure('noClock');
      // A script's click does not miss a column that is still scrolling.
      await this.click(entry, () => true, 0, this.mode ?? 'dom');
    }
    const back = button && refind(button, this.view.top);
    if (back) await this.click(back, (view) => columnsIn(view).length === 0, TIMES.widgetStep);
  }
}

/** Of two readings, first the one that the box's format, its present value, or else the notation speaks for. */
function likeliestFirst({ days }: Moment, value: string, box: PageElement, opensAt: number): string[] {
  const { details } = box;
  const format = /^\W*([dm])\1/i.exec(details.$format ?? details['placeholder'] ?? '')?.[1];
  const [first, second] = momentIn(dateIn(box)).order.split(',').map(Number);
  const month = (opensAt % 12) + 1;
  const byValue = first === second ? undefined : first === month ? 'm' : second === month ? 'd' : undefined;
  const leading = format?.toLowerCase() ?? byValue ?? (value.includes('/') ? 'm' : 'd');
  return leading === 'm' ? days : days.toReversed();
}

/** `shown` is what the box then holds; null if the page has taken the box away. */
export async function pickDate(
  tab: Tab,
  box: TargetInView,
  value: string,
  mode: InputMode | undefined,
): Promise<{ receipt?: Receipt; shown: string | null }> {
  const { ref, element } = box;
  const [wanted, before] = [momentIn(value), dateIn(element)];
  const [month = 0, date = 0] = wanted.days.slice(0, 1).flatMap((day) => Object.values(partsOf(day)));
  if (new Date(Math.floor(month / 12), month % 12, date).getDate() !== date)
    throw new Failure('INVALID_ARGUMENT', { is: 'noSuchDay', ref });
  if (isHeld(wanted, before) && (wanted.days.length > 1 || momentIn(before).days.length === 1))
    return { shown: before };
  if (wanted.days.length > 1 && /^\W*(\d{4}|yy)/i.test(before || element.details.$format || ''))
    throw new Failure('INVALID_ARGUMENT', { is: 'dateAmbiguous', ref });

  let picking = new Picking(tab, box, box.view, mode);
  const [day = '', other] = likeliestFirst(wanted, value, element, (await picking.open()).month);
  await picking.pick(day, wanted);
  // Only the box can show that it writes the day and the month the other way round.
  if (other && momentIn(picking.shown ?? '').order === wanted.order.split(',').reverse().join()) {
    tab.call.notify({ is: 'dateFirstSwapped', ref, shown: picking.shown ?? '' });
    picking = new Picking(tab, box, picking.view, mode);
    await picking.open();
    await picking.pick(other, wanted);
  }
  const { shown = null, receipt } = picking;
  // A day that was refused leaves the old text, which may be the wanted numbers in the other order.
  const isUnproven = shown === before && momentIn(before).days.length > 1 && !picking.isClosed;
  if (shown === null || (isHeld(wanted, shown) && !isUnproven)) return { receipt, shown };
  throw new Failure('VALUE_MISMATCH', { is: 'dayNotTaken', ref, shown, isAmbiguous: !!other }, 'yes');
}
