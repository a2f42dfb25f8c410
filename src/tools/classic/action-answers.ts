// Where the Python server's answers to an action differ from ours.
import type { ErrorCode } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import type { Answer } from '../tool.ts';

export const CLASSIC_NOTE = 'Refs have expired. Take a new snapshot to verify the result.';

const EXCEPTIONS: Partial<Record<ErrorCode, string>> = {
  VALUE_MISMATCH: 'RuntimeError',
  STALE_REF: 'StaleElementReferenceException',
  NOT_INTERACTABLE: 'ElementNotInteractableException',
  DIALOG_OPEN: 'UnexpectedAlertPresentException',
};

export function classicErrorType(code: ErrorCode): string {
  return EXCEPTIONS[code] ?? 'WebDriverException';
}

/** For the results to which it adds no note. */
export function withoutClassicNote({ settings }: { settings: Settings }, answer: Answer): Answer {
  return settings.classicTools && 'data' in answer ? { ...answer, data: { ...answer.data, note: undefined } } : answer;
}
