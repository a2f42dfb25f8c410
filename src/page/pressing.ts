// Types by script, with each key's events, for as long as the page only listens. Chromium alone can: its editing
// command enters text as a key does, so that `input` and `change` are the browser's own.
import { focusedIn } from './dom.ts';
import { fireKey } from './events.ts';
import { BLOCKED_MS, type Key } from './protocol.ts';
import { now, setsTimer } from './reaction.ts';
import type { KnownElement } from './registry.ts';

function press({ element, owner }: KnownElement, key: Key): void {
  const goesOn = (type: string): boolean => fireKey(element, owner, type, key) && focusedIn(owner.document) === element;
  if (goesOn('keydown') && goesOn('keypress') && goesOn('beforeinput'))
    owner.document.execCommand('insertText', false, key.character);
  fireKey(element, owner, 'keyup', key);
}

/**
 * Gives the field the focus, and the text in place of its own. Null once it holds that. It stops where the page sets a
 * timer, takes long, moves the focus or changes the text, and then gives the number of keys that it has pressed.
 */
export function pressKeys(target: KnownElement, keys: Key[]): number | null {
  const { element, owner } = target;
  const isOnlyHeard = (text: string, work: () => void): boolean => {
    const started = now();
    const isQuiet = !setsTimer(owner, work) && now() - started < BLOCKED_MS;
    return isQuiet && element.value === text && focusedIn(owner.document) === element;
  };
  let text = (element.value = '');
  if (!isOnlyHeard(text, () => element.focus())) return 0;
  for (let i = 0; i < keys.length; i++) {
    text += keys[i]!.character;
    if (!isOnlyHeard(text, () => press(target, keys[i]!))) return i + 1;
  }
  return null;
}
