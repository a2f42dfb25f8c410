import { nameOf } from './controls/names.ts';
import { roleOf } from './controls/roles.ts';
import { elementsOf, isSeen, type PageDocument } from './tree.ts';

const CAPTCHA = /captcha|验证码|驗證碼|画像認証|認証コード|보안\s*문자/i;

/** Whether it has an empty box for a code that only the person can read, from a picture or from their phone. */
export function asksForCaptcha({ root }: PageDocument): boolean {
  return elementsOf(root).some(
    (element) =>
      element.tag === 'input' &&
      isSeen(element) &&
      roleOf(element) === 'textbox' &&
      !element.details.$value &&
      CAPTCHA.test(nameOf(element).text),
  );
}
