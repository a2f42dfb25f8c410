// The failures of an input that was refused, lost or changed by the page.
import { Failure, type Outcome } from '../../common/errors.ts';
import type { FieldInput, Input, Refusal } from '../../page/protocol.ts';
import type { Call } from '../call.ts';
import type { Refs } from '../identity/refs.ts';

/** With null, the element or its page has gone. */
export function refusalError(ref: string, refusal: Refusal | null, coverRef?: string): Failure {
  const { refused = 'gone', by } = refusal ?? {};
  if (refused === 'moved') return new Failure('STALE_REF', { is: 'recordMoved', ref, was: by ?? '' });
  return refused === 'gone' || refused === 'changed'
    ? new Failure('STALE_REF', { is: 'refStale', ref, why: refused })
    : new Failure('NOT_INTERACTABLE', { is: 'targetRefused', ref, refused, by, coverRef });
}

export function unknownOutcome({ refs }: { refs: Refs }, call: Call, cause: Outcome): Failure {
  refs.endAll('unknownOutcome');
  call.markSent('unknown');
  return new Failure('OUTCOME_UNKNOWN', { is: 'outcomeUnknown', cause }, 'unknown');
}

/** `actual` is null where the value is not to be given back. */
export function mismatch(ref: string, { kind }: Input | FieldInput, actual: string | null): Failure {
  if (kind === 'open') return new Failure('NAVIGATION_FAILED', { is: 'popupBlocked' }, 'yes');
  if (kind === 'drag') return new Failure('VALUE_MISMATCH', { is: 'dropRefused', ref }, 'yes');
  const is = kind === 'check' ? 'toggleUndone' : kind === 'select' ? 'choiceChangedByPage' : 'valueChangedByPage';
  return new Failure('VALUE_MISMATCH', { is, ref, actual }, 'yes');
}
