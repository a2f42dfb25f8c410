// What an action's changes do not show, and its caller should know.
import type { Outcome } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { codeTrouble } from '../reading/controls/hidden-codes.ts';
import { elementsByKey, keyOf, type PageDocument } from '../reading/tree.ts';
import type { Call } from '../browser/call.ts';
import type { Target } from '../browser/capture/resolve-refs.ts';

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

const SLOW_TYPING =
  'Typing is very slow, as it is with the 64-bit IEDriverServer. Use mode "dom", and ask the person to install the 32-bit driver.';

/** A driver on another machine cannot be checked for its width, but the 64-bit one takes seconds over each key. */
export function noteSlowTyping(call: Call, keys: string, milliseconds: number, timedOut: boolean): void {
  const isSlow = timedOut || milliseconds > Math.max(TIMES.slowTyping, keys.length * TIMES.slowKey);
  if (isSlow && !call.notices.some((one) => one.is === 'text' && one.text === SLOW_TYPING)) call.notify(SLOW_TYPING);
}
