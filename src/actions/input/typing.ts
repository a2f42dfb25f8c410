// Puts a planned text into its field, and warns if the page cannot send it.
import type { Delivery, Receipt, Tab, Target } from '../../browser/tab.ts';
import type { TextInput } from '../../page/protocol.ts';
import { has } from '../../reading/tree.ts';

export async function write(tab: Tab, target: Target, plan: Delivery): Promise<Receipt> {
  // The Python server clicks a field before it types.
  if (!tab.settings.imitatesPerson && plan.mode === 'native')
    await tab.deliver(target, { input: { kind: 'click' }, mode: 'native' });
  return tab.deliver(target, plan);
}

/** A browser sends a character that the page's encoding lacks as &#12345; or as "?", while the field still shows it. */
export async function warnOfEncoding(
  { browser, settings, call }: Tab,
  { ref, element }: Target,
  input: TextInput,
  charset = '',
): Promise<void> {
  const foreign = new Set(input.value.match(/\P{ASCII}/gu));
  if (!settings.checksText || foreign.size === 0 || /^(utf|unicode)/i.test(charset)) return;
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(charset)) return;
  const lacking = [...foreign].filter((character) => iconv.encode(character, charset).toString('latin1')[0] === '?');
  if (lacking.length === 0) return;
  const isSecret = has(element, 'secret') || browser.pageSecrets.holdsSecret(input);
  call.notify({ is: 'pageEncodingLacks', ref, charset, characters: isSecret ? null : lacking });
}
