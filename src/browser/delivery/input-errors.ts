// What a caller is told when an input was refused, lost or not confirmed.
import { Failure, type Outcome, ToolError } from '../../common/errors.ts';
import type { EngineFailure } from '../../engines/engine.ts';
import type { FieldInput, Input, Refusal, Verdict } from '../../page/protocol.ts';
import { pageText, quoted } from '../../reading/render.ts';
import type { Browser } from '../browser.ts';
import type { Call } from '../call.ts';
import { staleRef } from '../identity/refs.ts';
import type { OpenInput } from './verdict.ts';

export function refusalError(ref: string, refusal: Refusal | null): Failure {
  if (!refusal || refusal.refused === 'gone') return staleRef(ref, 'is stale: its element has gone');
  if (refusal.refused === 'changed') return staleRef(ref, 'has other options than a moment ago');
  const causes = {
    hidden: 'is hidden. Make it visible first',
    disabled: 'is disabled. Do what the page needs to enable it',
    readonly: 'is read-only, and was left as it is. Use its picker, or give force: true to set it by script',
    replaced: "has replaced window.open with a function of its own. Use browser_navigate or the page's links",
    covered: `is covered by ${pageText(refusal.by ?? '')}. Close or wait out what covers it, or act on that instead`,
    unreachable: 'cannot be scrolled into view. Enlarge the window with browser_resize, or open what holds it',
  };
  return new ToolError('NOT_INTERACTABLE', `${ref} ${causes[refusal.refused]}.`);
}

export function unknownOutcome(browser: Browser, call: Call, cause: Outcome | string): Failure {
  browser.refs.endAll('the outcome of an action was unknown');
  call.markSent('unknown');
  return new Failure(
    'OUTCOME_UNKNOWN',
    { is: 'outcomeUnknown', cause: typeof cause === 'string' ? { is: 'text', text: cause } : cause },
    'unknown',
  );
}

export function notArrived(
  browser: Browser,
  call: Call,
  input: OpenInput,
  verdict: Verdict,
  complaint: EngineFailure | null,
): Failure {
  const stray = verdict.stray ? ` It was headed for ${pageText(verdict.stray)}.` : '';
  const said = complaint ? ` ${complaint.message}` : '';
  const hint = input.scripted ? '' : ' Where the tool has it, mode "dom" does not depend on the driver.';
  if (complaint && !complaint.mayHaveRun && verdict.arrived === 'no' && !verdict.stray) {
    return new ToolError(
      complaint.kind === 'moved' ? 'STALE_REF' : 'NOT_INTERACTABLE',
      `Nothing was sent.${said}${hint}`,
    );
  }
  if (verdict.arrived === 'no' && verdict.sealed) {
    const message = `The page never got ${input.subject}, and it will be blocked if it comes late.${stray}${said} It is safe to repeat.${hint}`;
    return new ToolError('NOT_DELIVERED', message);
  }
  const what =
    verdict.arrived === 'partly'
      ? `Only the start of ${input.subject} reached its target, which may have moved or been replaced.`
      : `The page has not seen ${input.subject}, and could not block it if it came late.${stray}${said}${hint}`;
  return unknownOutcome(browser, call, what);
}

/** `actual` is null where the value is not to be given back. */
export function mismatch(ref: string, { kind }: Input | FieldInput, actual: string | null): Failure {
  if (kind === 'open') {
    return new ToolError(
      'NAVIGATION_FAILED',
      'The browser blocked the new window. Allow pop-ups for this site.',
      'yes',
    );
  }
  if (kind === 'check') {
    const message = `The click reached ${ref}, and the page prevented or undid it. Its handler has run: see what it did before you repeat it.`;
    return new ToolError('VALUE_MISMATCH', message, 'yes');
  }
  const message =
    kind === 'select'
      ? `The choice reached ${ref}, and the page's handler then changed it. The handler has run: see what it did before you repeat it.`
      : `The input reached ${ref}, which now holds ${actual === null ? 'another value' : quoted(actual, 200)}. The page changed or refused it: look before you go on.`;
  return new ToolError('VALUE_MISMATCH', message, 'yes');
}
