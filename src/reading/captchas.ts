import { WORDS } from '../language/index.ts';
import { nameOf } from './controls/names.ts';
import { roleOf } from './controls/roles.ts';
import { elementsOf, isSeen, type PageDocument } from './tree.ts';

/** Whether it has an empty box for a code that only the person can read, from a picture or from their phone. */
export function asksForCaptcha({ root }: PageDocument): boolean {
  return elementsOf(root).some(
    (element) =>
      element.tag === 'input' &&
      isSeen(element) &&
      roleOf(element) === 'textbox' &&
      !element.details.$value &&
      WORDS.captcha.test(nameOf(element).text),
  );
}
