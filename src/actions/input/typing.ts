// Puts a planned text into its field, and warns if the page cannot send it.
import type { EnteredValue } from '../../browser/delivery/entered-values.ts';
import type { Delivery, Receipt, Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import type { TextInput } from '../../page/protocol.ts';
import { elementsByKey, has } from '../../reading/tree.ts';
import { enterNumberBox } from './value-widgets.ts';

export async function write(tab: Tab, target: Target, plan: Delivery): Promise<Receipt> {
  // The Python server clicks a field before it types.
  if (!tab.settings.imitatesPerson && plan.mode === 'native')
    await tab.deliver(target, { input: { kind: 'click' }, mode: 'native' });
  try {
    return await tab.deliver(await enterNumberBox(tab, target, plan.mode), plan);
  } catch (error) {
    const id = error instanceof Failure && error.outcome.is === 'inputOnlyFocused' && error.outcome.substitute;
    // No key has been sent.
    const box = id && (await substituteOf(tab, target, id));
    if (!box) throw error;
    return tab.deliver(box, plan);
  }
}

/** The box with that id, which the page has put in the field's place as it got the focus. */
export async function substituteOf(tab: Tab, { element }: Target, id: number): Promise<Target | undefined> {
  const { top } = await tab.captureWith([element]);
  const box = elementsByKey(top).get(`${element.document.agent}:${id}`);
  return box && tab.target(box);
}

/** A browser sends a character that the page's encoding lacks as &#12345; or as "?", while the field still shows it. */
export async function warnOfEncoding(
  { browser, settings, call }: Tab,
  { ref, element }: Target,
  input: TextInput,
  charset = '',
): Promise<EnteredValue['unsendable']> {
  const foreign = new Set(input.value.match(/\P{ASCII}/gu));
  if (!settings.checksText || foreign.size === 0 || /^(utf|unicode)/i.test(charset)) return undefined;
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(charset)) return undefined;
  const lacking = [...foreign].filter((character) => iconv.encode(character, charset).toString('latin1')[0] === '?');
  if (lacking.length === 0) return undefined;
  const isSecret = has(element, 'secret') || browser.pageSecrets.holdsSecret(input);
  const facts = { charset, characters: isSecret ? null : lacking };
  call.notify({ is: 'pageEncodingLacks', ref, ...facts });
  return facts;
}
