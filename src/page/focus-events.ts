// Gives or takes the focus by script. A window that is not in front may tell its page of neither, so that a calendar
// would not open and a field would not be checked.
import { focusedIn, listen, orElse } from './dom.ts';
import { fire } from './events.ts';
import { afterEvent } from './reaction.ts';
import { isCurrent, type KnownDocument } from './registry.ts';

export interface Field {
  element: DomElement;
  owner: KnownDocument;
}

function move({ element, owner }: Field, type: 'focus' | 'blur'): void {
  const { document } = owner;
  const hasMoved = (): boolean => (focusedIn(document) === element) === (type === 'focus');
  if (!document.documentMode || hasMoved()) return element[type]();
  let isHeard = false;
  const stop = listen(element, type, () => (isHeard = true));
  // IE's own event comes only after the script has returned.
  afterEvent(owner, () => {
    stop();
    if (isHeard || !isCurrent(owner) || orElse(() => document.hasFocus() || !hasMoved(), true)) return;
    orElse(() => {
      fire(element, owner, type);
      fire(element, owner, type === 'focus' ? 'focusin' : 'focusout');
    }, undefined);
  });
  element[type]();
}

/** Below mode 9, IE throws on an element that cannot take it. */
export function focus(field: Field): void {
  orElse(() => move(field, 'focus'), undefined);
}

/** Its document may have unloaded. */
export function blur(field: Field): void {
  orElse(() => move(field, 'blur'), undefined);
}
