import { messageOf } from '../../common/errors.ts';
import { EngineFailure, type FailureKind } from '../engine.ts';
import { TransportError } from './http-client.ts';

/** By selenium-webdriver's error class. Each of these is raised before the command does anything. */
const REJECTIONS: Record<string, FailureKind> = {
  UnexpectedAlertOpenError: 'dialog',
  NoSuchAlertError: 'no-dialog',
  NoSuchFrameError: 'moved',
  NoSuchElementError: 'moved',
  StaleElementReferenceError: 'moved',
  ElementClickInterceptedError: 'refused',
  ElementNotInteractableError: 'refused',
  MoveTargetOutOfBoundsError: 'refused',
  InvalidElementStateError: 'refused',
  UnknownCommandError: 'unsupported',
  UnknownMethodError: 'unsupported',
  UnsupportedOperationError: 'unsupported',
};

const DEAD = /not reachable|not connected to DevTools|session deleted|tab crashed|Session .* (terminated|not found)/i;
// IEDriver says the first two in passing while a page is being replaced, and chromedriver the rest.
const BETWEEN_DOCUMENTS =
  /Unable to get (browser|document)|aborted by navigation|execution context|frame detached|target frame|document unloaded|does not belong to the document|navigated or closed/i;

function deadBrowser(cause: string, mayHaveRun: boolean): EngineFailure {
  return new EngineFailure('dead', `The browser has gone (${cause}). Call browser_start for a new one.`, mayHaveRun);
}

/** Drivers append their version, a stack, and sometimes an element's markup with its value. */
export function driverWords(error: unknown): string {
  return messageOf(error)
    .replace(/\s*(\(Session info:|Build info:|Stacktrace:)[^]*/, '')
    .replace(/<(\w+)\s[^]*>/, '<$1>')
    .replace(/\s+/g, ' ')
    .slice(0, 600);
}

export function toFailure(error: unknown): EngineFailure {
  const words = driverWords(error);
  if (error instanceof TransportError) {
    if (!error.connected) return deadBrowser(`its driver cannot be reached: ${words}`, false);
    return new EngineFailure('unanswered', `The connection to the driver broke (${words}).`, true);
  }
  const name = error instanceof Error ? error.name : '';
  if (name === 'NoSuchSessionError' || DEAD.test(words)) return deadBrowser(words, true);
  if (name === 'NoSuchWindowError') {
    return new EngineFailure('window', 'The window has closed. Call browser_windows to see the others.', true);
  }
  // chromedriver has no proper error for a leave-page prompt.
  const rejection = /Unexpected dialog type/.test(words) ? 'dialog' : REJECTIONS[name];
  if (rejection) return new EngineFailure(rejection, `The driver refused: ${words}`, false);
  if (/Timeout/.test(name)) return new EngineFailure('timeout', `The page did not answer in time (${words}).`, true);
  if (BETWEEN_DOCUMENTS.test(words)) return new EngineFailure('moved', `The page was changing (${words}).`, true);
  return new EngineFailure(name === 'JavascriptError' ? 'script' : 'other', { is: 'driverFailed', said: words }, true);
}

/** IEDriver answers some failures with HTTP 200 and the message as the value. */
export function unexpectedValue(value: unknown): EngineFailure {
  return toFailure(new Error(typeof value === 'string' && value ? value : `it answered ${JSON.stringify(value)}`));
}
