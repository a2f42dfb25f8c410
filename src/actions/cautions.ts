// What an action's changes do not show, and its caller should know.
import type { Target } from '../browser/tab.ts';
import type { Outcome } from '../common/errors.ts';
import { WORDS } from '../language/index.ts';
import { isField } from '../reading/controls/fields.ts';
import { codeTrouble } from '../reading/controls/hidden-codes.ts';
import { nameOf } from '../reading/controls/names.ts';
import { elementsByKey, keyOf, type PageDocument } from '../reading/tree.ts';

export function cautionsOnCodes(filled: Target[], top: PageDocument): Outcome[] {
  return filled.flatMap(({ ref, element }) => {
    const now = elementsByKey(top).get(keyOf(element));
    const trouble = now && codeTrouble(element, now);
    return trouble ? { is: 'hiddenCodeBeside', ref, trouble } : [];
  });
}

/** For an action that changed nothing in its own window, where prints and PDFs are not kept. */
export function cautionsOnPrinting(targets: Target[]): Outcome[] {
  return targets.flatMap(({ ref, element }): Outcome[] => {
    const [{ $handler = '', href = '' }, name] = [element.details, isField(element) ? '' : nameOf(element).text];
    if (/\bpdf\b/i.test(`${href} ${name}`)) return [{ is: 'pdfNotKept' }];
    const prints = /print|ExecWB/i.test($handler) || /^javascript:[\w.]*print/i.test(href) || WORDS.print.test(name);
    return prints ? [{ is: 'targetPrints', ref }] : [];
  });
}
