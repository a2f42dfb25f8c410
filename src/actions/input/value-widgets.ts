// The controls that take a value, but no plain typing: a date box with a calendar, a drawn slider, a number box.
import type { Receipt, Tab, Target } from '../../browser/tab.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { inputType } from '../../reading/controls/fields.ts';
import { boxInPlaceOf } from '../../reading/controls/list-entries.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import type { PageElement } from '../../reading/tree.ts';
import type { TargetInView } from '../targets.ts';
import { isCalendarBox, isDate, pickDate } from './calendar.ts';
import { plainClick } from './modes.ts';
import { moveSlider } from './slider.ts';
import { captureUntil, deliverStep } from './steps.ts';
import type { Text } from './text-plan.ts';

/** `shown` is what the control shows afterwards; null if it could not be read back. With no receipt, it did so already. */
export type Setter = (
  tab: Tab,
  target: TargetInView,
  value: string,
  mode: InputMode | undefined,
) => Promise<{ receipt?: Receipt; shown: string | null }>;

export function setterFor({ settings }: Tab, element: PageElement, { value, append, force }: Text): Setter | null {
  if (!settings.worksWidgets || append || force) return null;
  if (roleOf(element) === 'slider' && inputType(element) !== 'range') return moveSlider;
  return isCalendarBox(element, value) ? pickDate : null;
}

/**
 * A number box that has no name only shows the value. It gives way to the real box a moment after it is entered, and
 * the keys of that moment would be lost.
 */
export async function enterNumberBox(tab: Tab, target: Target, mode: InputMode): Promise<Target> {
  const { element } = target;
  const { role, name, id } = element.details;
  const before = tab.lastView();
  if (role !== 'spinbutton' || name || id || mode !== 'native' || !before) return target;
  await deliverStep(tab, target, plainClick(tab, target, mode));
  const view = await captureUntil(tab, before, element, TIMES.widgetStep, ({ top }) => !!boxInPlaceOf(element, top));
  const box = boxInPlaceOf(element, view.top);
  return box ? tab.target(box) : target;
}

/** What a call needs beyond the time of one input. Any date may have to be found in a calendar. */
export function timeToFill(fields: { value?: string }[]): number {
  return fields.some(({ value = '' }) => isDate(value)) ? TIMES.calendar : 0;
}
