import { refusalError } from '../../browser/delivery/input-errors.ts';
import type { Locator, Tab, Target } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { kindFailure, requireVisible } from '../targets.ts';

/** No property of the DOM has such a name. */
export const CUSTOM_ATTRIBUTE = /^_[A-Za-z][A-Za-z0-9]*$/;

/** Copies attributes of a row to its properties. It gives the page no input, so nothing is awaited. */
export async function prepareLegacyRow(
  tab: Tab,
  locator: Locator,
  { attributes }: { attributes: string[] },
): Promise<{ targets: Target[]; copied: string[] }> {
  const name = attributes.find((one) => !CUSTOM_ATTRIBUTE.test(one));
  if (name !== undefined) throw new Failure('INVALID_ARGUMENT', { is: 'rowAttributeNotCustom', name });
  const target = await tab.resolve(locator);
  const { ref, element } = target;
  if (element.tag !== 'tr') throw kindFailure(target, 'row');
  requireVisible(target);
  tab.browser.refs.expire();
  // Safe to send again: a property that is there already is left alone.
  const answer = await tab.ask(element, 'copyAttributes', { id: element.id, names: attributes });
  if (!answer || 'refused' in answer) throw refusalError(ref, answer);
  if ('missing' in answer)
    throw new Failure('INVALID_ARGUMENT', { is: 'rowAttributeMissing', ref, name: answer.missing });
  if ('conflict' in answer)
    throw new Failure('NOT_INTERACTABLE', { is: 'rowPropertyTaken', ref, name: answer.conflict });
  return { targets: [target], copied: answer.copied };
}
