// Types by script, with each key's events, for as long as the page only listens. Chromium alone can: its editing
// command enters text as a key does, so that `input` and `change` are the browser's own.
import { focusedIn } from './dom.ts';
import { hasFocus } from './entering.ts';
import { fireKey } from './events.ts';
import { noteTyping, substituteFor } from './focus.ts';
import { BLOCKED_MS, type Handover, type Key } from './protocol.ts';
import { now, setsTimer } from './reaction.ts';
import type { KnownElement } from './registry.ts';

function press({ element, owner }: KnownElement, key: Key): void {
  const goesOn = (type: string): boolean => fireKey(element, owner, type, key) && focusedIn(owner.document) === element;
  if (goesOn('keydown') && goesOn('keypress') && goesOn('beforeinput'))
    owner.document.execCommand('insertText', false, key.character);
  fireKey(element, owner, 'keyup', key);
}

/**
 * Gives the field the focus, and the text in place of its own. Null once that is done, or the page has taken the focus
 * away from a text that is begun. It hands over where the page sets a timer, takes long or changes the text.
 */
export function pressKeys(target: KnownElement, keys: Key[]): Handover | null {
  const { element, owner } = target;
  const isOnlyHeard = (text: string, work: () => void): boolean => {
    const started = now();
    return !setsTimer(owner, work) && now() - started < BLOCKED_MS && element.value === text;
  };
  const before = element.value;
  let text = (element.value = '');
  let isQuiet = isOnlyHeard(text, () => element.focus());
  if (!hasFocus(target)) {
    element.value = before;
    return { substitute: substituteFor(target)?.id };
  }
  let pressed = 0;
  while (isQuiet && pressed < keys.length && hasFocus(target)) {
    const key = keys[pressed++]!;
    isQuiet = isOnlyHeard((text += key.character), () => press(target, key));
  }
  if (isQuiet || !hasFocus(target)) return null;
  noteTyping(target);
  return { pressed };
}

/** A timer that a timer has set is held back for 4 ms, which is longer than a field takes. */
export function inNextTask(work: () => void): void {
  const { port1, port2 } = new window.MessageChannel();
  port1.onmessage = work;
  port2.postMessage(0);
}
