// Which fields of a form get their keys by script, and how real keys go on where the page has reacted to those.
import type { Receipt, Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { keyFor } from '../../engines/keyboard.ts';
import type { Handover, TextInput } from '../../page/protocol.ts';
import { has } from '../../reading/tree.ts';
import type { TextDelivery } from './text-plan.ts';
import { substituteOf, write } from './typing.ts';

type TextField = Target & { plan: TextDelivery };

/** A real key costs Chromium a round trip. A login control, or a widget with a role, may take no other. */
export function takesScriptedKeys({ browser }: Tab, { element, plan }: TextField): boolean {
  if (browser.engine.kind !== 'chromium' || !plan.chosen || plan.keys !== plan.input.value) return false;
  // A secret is known by its own input, of which these keys would make a copy.
  return !has(element, 'secret') && !element.details['role'] && !browser.pageSecrets.holdsSecret(plan.input);
}

export function withKeys(input: TextInput): TextInput {
  return { ...input, strokes: [...input.value].map(keyFor) };
}

export function lacksKeys({ plan }: TextField, { pressed = 0 }: Handover): boolean {
  return pressed < [...plan.input.value].length;
}

/** Types the keys that the field has not had. */
export async function typeRest(tab: Tab, field: TextField, { pressed, substitute }: Handover): Promise<Receipt> {
  const { plan } = field;
  const box = substitute && (await substituteOf(tab, field, substitute));
  const rest = { input: { ...plan.input, pressed }, keys: [...plan.input.value].slice(pressed).join('') };
  return write(tab, box || field, { ...plan, ...rest }).catch((error: unknown) => {
    // The field has had the focus, and perhaps some keys.
    throw error instanceof Failure && error.sent === 'no' ? new Failure(error.code, error.outcome, 'yes') : error;
  });
}
