// Checks a text for a field, decides how it is to be put in, and says what is to be known of the result.
import { z } from 'zod';
import { ToolError } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import type { TextInput } from '../../page/protocol.ts';
import { pageText, quoted } from '../../reading/render.ts';
import { isTextField } from '../../reading/controls/fields.ts';
import { has } from '../../reading/tree.ts';
import { deliver, type Delivery, type Receipt } from '../../browser/delivery/deliver.ts';
import type { Target } from '../../browser/capture/resolve-refs.ts';
import { describeTarget } from '../../tools/input/action-answer.ts';
import { KEYS, MODIFIERS, RELEASE_MODIFIERS } from '../../common/keys.ts';
import { requireUsable, toolFor, wrongKind } from '../targets.ts';
import { chooseMode, type Context } from '../../tools/tool.ts';

export type Text = Omit<TextInput, 'kind'>;
export type TextDelivery = Delivery & { input: TextInput };

const CLEAR_ONE = KEYS.END + KEYS.BACKSPACE;
const TO_THE_END = MODIFIERS.CONTROL + KEYS.END + RELEASE_MODIFIERS;
/** A driver would press Tab or a function key for these, or cannot send them at all. */
const NOT_TYPEABLE = /[^\P{Cc}\n]|[\ue000-\ue05d]|\p{Cs}/u;
const MAX_TYPED = 500;
const MAX_NAMED = 10;

export const value = z.string().max(1_000_000);

export function requireWritable({ settings }: Context, target: Target, force: boolean | undefined): void {
  requireUsable(target);
  if (force || !has(target.element, 'readOnly')) return;
  const forcing = !settings.worksWidgets ? '' : ' To set it by script instead, give force: true.';
  const message = `${describeTarget(target)} is read-only. Use the picker or button beside it, or click it.${forcing}`;
  throw new ToolError('NOT_INTERACTABLE', message);
}

export function planText(context: Context, target: Target, given: Text, asked: InputMode | undefined): TextDelivery {
  const { ref, element } = target;
  const refuse = (cause: string): never => {
    throw new ToolError('INVALID_ARGUMENT', `The value for ${ref} ${cause}.`);
  };
  const isEditor = has(element, 'editable');
  if (!isTextField(element) || (isEditor && !context.settings.worksWidgets))
    throw wrongKind(
      target,
      'a text field',
      (context.settings.worksWidgets && toolFor(target)) ||
        'Use browser_select for a list, and browser_click for a check box.',
    );
  const { pageSecrets } = context.session.requireBrowser();
  const input = pageSecrets.expand(element, { ...given, kind: 'fill' });
  const isSecret = pageSecrets.holdsSecret(input);
  const text = (input.value = input.value.replace(/\r\n?/g, '\n'));
  if (element.tag === 'input' && text.includes('\n'))
    refuse('holds a line break, which this one-line field would take for Enter');
  const maxLength = Number(element.details['maxlength'] || NaN);
  const length = text.length + (given.append ? (element.details.$value?.length ?? 0) : 0);
  if (isSecret && maxLength >= 0 && length > maxLength)
    refuse(`is longer than the ${maxLength} characters that the field takes`);
  if (context.settings.checksText && maxLength >= 0 && length > maxLength)
    refuse(`${given.append ? 'would make' : 'has'} ${length} characters, and the field takes ${maxLength}`);

  const way = chooseMode(context, asked, 'native');
  if (isEditor && asked === 'native') refuse('can be put into a rich-text editor only with mode "dom"');
  if (given.force && asked === 'native') refuse('can be forced only with mode "dom"');
  if (isEditor || given.force) return { input, mode: 'dom' };
  // A typed line break is Enter, which many old pages take for Save wherever it is pressed.
  if (way.chosen && (NOT_TYPEABLE.test(text) || text.includes('\n') || text.length > MAX_TYPED))
    return { input, mode: 'dom' };
  if (way.mode === 'native' && NOT_TYPEABLE.test(text))
    refuse('holds a tab or another character that cannot be typed. Use mode "dom"');
  return { input, keys: given.append ? TO_THE_END + text : text || CLEAR_ONE, ...way };
}

export async function write({ session, settings, call }: Context, target: Target, plan: Delivery): Promise<Receipt> {
  const browser = session.requireBrowser();
  // The Python server clicks a field before it types.
  if (!settings.imitatesPerson && plan.mode === 'native')
    await deliver(browser, call, target, { input: { kind: 'click' }, mode: 'native' });
  return deliver(browser, call, target, plan);
}

/** A browser sends such a character as &#12345; or as a question mark, while the field goes on showing it. */
export async function warnOfEncoding(
  { session, settings, call }: Context,
  { ref, element }: Target,
  input: TextInput,
  charset = '',
): Promise<void> {
  const foreign = new Set(input.value.match(/\P{ASCII}/gu));
  if (!settings.checksText || foreign.size === 0 || /^(utf|unicode)/i.test(charset)) return;
  const { default: iconv } = await import('iconv-lite');
  const name = pageText(charset, 40);
  if (!iconv.encodingExists(charset)) return;
  const lacking = [...foreign].filter((character) => iconv.encode(character, charset).toString('latin1')[0] === '?');
  if (lacking.length === 0) return;
  const isSecret = has(element, 'secret') || session.requireBrowser().pageSecrets.holdsSecret(input);
  const which = isSecret ? 'some characters' : quoted(lacking.slice(0, MAX_NAMED).join(''), 40);
  call.notify(`The page's encoding (${name}) lacks ${which} in the value for ${ref}. The server may get other text.`);
}
