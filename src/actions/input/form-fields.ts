// One field of browser_fill_many: what is wanted of it, and whether it holds that.
import { ToolError } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { MAX_VALUE } from '../../page/protocol.ts';
import { quoted } from '../../reading/render.ts';
import { isTextField, isToggle } from '../../reading/controls/fields.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { collapse, withoutSpaces } from '../../reading/text.ts';
import { has, type PageElement } from '../../reading/tree.ts';
import { isSameValue } from '../../browser/delivery/formats.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import type { Secrets } from '../../policy/secrets/secrets.ts';
import { isDropDown } from './drop-down.ts';
import { shownBy } from './list-entries.ts';
import { planText, type TextDelivery } from './text-plan.ts';
import { isCheckable, refuseUncheckingRadio, stateFor, stateOf } from './toggles.ts';
import type { Context } from '../../tools/tool.ts';

type Want =
  | { kind: 'text'; plan: TextDelivery }
  | { kind: 'toggle' | 'drawn toggle'; checked: boolean }
  /** `shown` is the option's own text, once it has been found. */
  | { kind: 'select' | 'drawn select'; text: string; shown?: string };

/** `element` is the field as it was last seen, and `ref` stays the caller's. */
export type Field = Target & Want;

export function fieldFor(
  context: Context,
  target: Target,
  { value, force }: { value: string; force?: boolean },
  mode: InputMode | undefined,
): Field {
  const { ref, element } = target;
  const isPickedOnly = has(element, 'readOnly') && element.details['role'] === 'combobox';
  const isText = isTextField(element) && (force || !(isPickedOnly || roleOf(element) === 'select'));
  if (context.settings.worksWidgets && !isText) {
    if (element.tag === 'select') return { ...target, kind: 'select', text: context.session.secrets.asShown(value) };
    if (isDropDown(element)) return { ...target, kind: 'drawn select', text: context.session.secrets.asShown(value) };
    if (isCheckable(element)) {
      if (!/^(true|false)$/i.test(value))
        throw new ToolError(
          'INVALID_ARGUMENT',
          `The value for ${ref}, a ${roleOf(element)}, must be "true" or "false".`,
        );
      const checked = value.toLowerCase() === 'true';
      refuseUncheckingRadio(target, checked);
      return { ...target, kind: isToggle(element) ? 'toggle' : 'drawn toggle', checked };
    }
  }
  return { ...target, kind: 'text', plan: planText(context, target, { value, force }, mode) };
}

function lossOfText(value: string, now: PageElement): string | null {
  const held = now.details.$value?.replace(/\r\n?/g, '\n');
  if (held === undefined) return has(now, 'filled') === (value !== '') ? null : 'has changed';
  const isCut = (now.details.$value?.length ?? 0) >= MAX_VALUE;
  const [wanted, got] = has(now, 'editable') ? [withoutSpaces(value), withoutSpaces(held)] : [value, held];
  return (isCut ? wanted.startsWith(got) : isSameValue(wanted, got)) ? null : `now holds ${quoted(held, 100)}`;
}

/** A later field's handler, or a postback, may undo a value after it was read back. Null if it has lasted. */
export function lossIn(field: Field, now: PageElement, secrets: Secrets): string | null {
  if (field.kind === 'text') return lossOfText(secrets.maskNamed(field.plan.input.value), now);
  if ('checked' in field) return stateOf(now) === stateFor(field.checked) ? null : `is ${stateOf(now)} now`;
  const shown = field.kind === 'select' ? collapse(now.details.$selected ?? '') : shownBy(now).join(' ');
  const wanted = collapse(field.shown ?? field.text);
  const holds = has(now, 'multiple') ? `, ${shown}, `.includes(`, ${wanted}, `) : shown === wanted;
  return holds ? null : `now shows ${quoted(shown, 100)}`;
}
