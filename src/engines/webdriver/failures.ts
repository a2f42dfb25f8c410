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

/** Drivers append their version, a stack, and sometimes an element's markup with its value. */
export function driverWords(error: unknown): string {
  return messageOf(error)
    .replace(/\s*(\(Session info:|Build info:|Stacktrace:)[^]*/, '')
    .replace(/<(\w+)\s[^]*>/, '<$1>')
    .replace(/\s+/g, ' ')
    .slice(0, 600);
}

export function toFailure(error: unknown): EngineFailure {
  const said = driverWords(error);
  if (error instanceof TransportError) {
    if (!error.connected) return new EngineFailure('dead', { is: 'driverUnreachable', said }, false);
    return new EngineFailure('unanswered', { is: 'driverConnectionBroke', said }, true);
  }
  const name = error instanceof Error ? error.name : '';
  if (name === 'NoSuchSessionError' || DEAD.test(said))
    return new EngineFailure('dead', { is: 'browserDied', said }, true);
  if (name === 'NoSuchWindowError') return new EngineFailure('window', { is: 'driverWindowClosed' }, true);
  // chromedriver has no proper error for a leave-page prompt.
  const rejection = /Unexpected dialog type/.test(said) ? 'dialog' : REJECTIONS[name];
  if (rejection) return new EngineFailure(rejection, { is: 'driverRefused', said }, false);
  if (/Timeout/.test(name)) return new EngineFailure('timeout', { is: 'driverTimedOut', said }, true);
  if (BETWEEN_DOCUMENTS.test(said)) return new EngineFailure('moved', { is: 'driverBetweenPages', said }, true);
  return new EngineFailure(name === 'JavascriptError' ? 'script' : 'other', { is: 'driverFailed', said }, true);
}

/** IEDriver answers some failures with HTTP 200 and the message as the value. */
export function unexpectedValue(value: unknown): EngineFailure {
  if (typeof value === 'string' && value) return toFailure(new Error(value));
  return new EngineFailure('other', { is: 'driverAnsweredOddly', json: driverWords(JSON.stringify(value)) }, true);
}
