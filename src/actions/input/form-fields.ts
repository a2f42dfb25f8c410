// One of several fields that are filled together: what is wanted of it, and whether it holds that.
import type { EnteredValue, Held } from '../../browser/delivery/entered-values.ts';
import { isTidiedValue } from '../../browser/delivery/formats.ts';
import type { Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { MAX_VALUE } from '../../page/protocol.ts';
import type { Secrets } from '../../policy/secrets/secrets.ts';
import { isTextField, isToggle } from '../../reading/controls/fields.ts';
import { shownBy } from '../../reading/controls/list-entries.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { isSlider, shareOf } from '../../reading/controls/sliders.ts';
import { isDisputed } from '../../reading/controls/toggle-states.ts';
import { collapse, withoutSpaces } from '../../reading/text.ts';
import { has, type PageElement } from '../../reading/tree.ts';
import { isDropDown } from './drop-down.ts';
import { readoutOf } from './slider.ts';
import { planText, type TextDelivery } from './text-plan.ts';
import { isCheckable, refuseUncheckingRadio, toggleInstead } from './toggles.ts';
import { type Setter, setterFor } from './value-widgets.ts';

export interface FieldValue {
  /** An option's text for a list, and "true" or "false" for a check box. */
  value: string;
  force?: boolean;
}

type Want =
  | { kind: 'text'; plan: TextDelivery; unsendable?: EnteredValue['unsendable'] }
  | { kind: 'toggle' | 'custom toggle'; checked: boolean }
  /** `shown` is the option's own text, once it has been found. */
  | { kind: 'select' | 'custom select'; text: string; shown?: string }
  | { kind: 'custom value'; text: string; shown?: string; set: Setter };

/** `element` is the field as it was last seen, and `ref` stays the caller's. */
export type Field = Target & Want;

export function fieldFor(tab: Tab, target: Target, { value, force }: FieldValue, mode: InputMode | undefined): Field {
  const { ref, element } = target;
  const set = setterFor(tab, element, { value, force });
  if (set) return { ...target, kind: 'custom value', text: value, set };
  const role = roleOf(element);
  const isPickedOnly = has(element, 'readOnly') && element.details['role'] === 'combobox';
  const isText = isTextField(element) && (force || !(isPickedOnly || role === 'select'));
  if (tab.settings.worksWidgets && !isText) {
    if (element.tag === 'select') return { ...target, kind: 'select', text: tab.browser.secrets.asShown(value) };
    if (isDropDown(element)) return { ...target, kind: 'custom select', text: tab.browser.secrets.asShown(value) };
    if (isCheckable(element)) {
      if (!/^(true|false)$/i.test(value)) throw new Failure('INVALID_ARGUMENT', { is: 'toggleNeedsTruth', ref, role });
      const checked = value.toLowerCase() === 'true';
      refuseUncheckingRadio(target, checked);
      return { ...target, kind: isToggle(element) && !isDisputed(element) ? 'toggle' : 'custom toggle', checked };
    }
  }
  return { ...target, kind: 'text', plan: planText(tab, target, { value, force }, mode) };
}

function textInstead(value: string, now: PageElement): Held | null {
  const text = now.details.$value?.replace(/\r\n?/g, '\n');
  if (text === undefined) return has(now, 'filled') === (value !== '') ? null : { is: 'hidden' };
  // Old pages show their hint as the value of an empty box.
  if (value === '' && [now.details['title'], now.details['placeholder']].includes(text)) return null;
  const isCut = (now.details.$value?.length ?? 0) >= MAX_VALUE;
  const [wanted, got] = has(now, 'editable') ? [withoutSpaces(value), withoutSpaces(text)] : [value, text];
  return (isCut ? wanted.startsWith(got) : isTidiedValue(wanted, got)) ? null : { is: 'value', text };
}

/** A later field's handler, or a postback, may undo a value after it was read back. Null if it has lasted. */
export function heldInstead(field: Field, now: PageElement, secrets: Secrets): Held | null {
  if (field.kind === 'text') return textInstead(secrets.maskNamed(field.plan.input.value), now);
  if ('checked' in field) return toggleInstead(field.checked, now);
  const text =
    field.kind === 'select'
      ? collapse(now.details.$selected ?? '')
      : isSlider(now)
        ? ([shareOf(now), readoutOf(now)].find((one) => one === field.shown) ?? readoutOf(now) ?? shareOf(now) ?? '')
        : shownBy(now).join(' ');
  const wanted = collapse(field.shown ?? field.text);
  const holds = has(now, 'multiple') ? `, ${text}, `.includes(`, ${wanted}, `) : text === wanted;
  return holds ? null : { is: 'choice', text };
}

/** From now on the field is read again before any input that may submit. */
export function remember({ browser: { entered, secrets }, settings, window }: Tab, field: Field): void {
  if (!settings.returnsValues) return;
  const text = field.kind === 'text' && {
    text: secrets.maskNamed(field.plan.input.value),
    unsendable: field.unsendable,
  };
  entered.remember(window, { element: field.element, ...text, heldInstead: (now) => heldInstead(field, now, secrets) });
}

/** For a value that has lasted: the form in which the page shows it, if that is another. */
export function reformattedAs(field: Field, now: PageElement, secrets: Secrets): string | null {
  const held = now.details.$value;
  if (field.kind !== 'text' || !held || has(now, 'editable')) return null;
  return secrets.maskNamed(field.plan.input.value).startsWith(held.replace(/\r\n?/g, '\n')) ? null : held;
}
