// What an action's changes do not show, and its caller should know.
import type { Target } from '../browser/tab.ts';
import type { Outcome } from '../common/errors.ts';
import { codeTrouble } from '../reading/controls/hidden-codes.ts';
import { elementsByKey, keyOf, type PageDocument } from '../reading/tree.ts';

export function cautionsOnCodes(filled: Target[], top: PageDocument): Outcome[] {
  return filled.flatMap(({ ref, element }) => {
    const now = elementsByKey(top).get(keyOf(element));
    const trouble = now && codeTrouble(element, now);
    return trouble ? { is: 'hiddenCodeBeside', ref, trouble } : [];
  });
}

/** For an action that changed nothing. */
export function cautionsOnPrinting(targets: Target[]): Outcome[] {
  return targets.flatMap(({ ref, element: { details } }) =>
    /print|ExecWB/i.test(details.$handler ?? '') || /^javascript:[\w.]*print/i.test(details['href'] ?? '')
      ? { is: 'targetPrints', ref }
      : [],
  );
}
