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

type Move = 'focus' | 'blur';

const AWAITED_LOOKS = 100;
const LOOK_MS = 10;

function hasMoved({ element, owner }: Field, type: Move): boolean {
  return (focusedIn(owner.document) === element) === (type === 'focus');
}

/** Gives what ends the listening, and fires the events if the focus has moved without them. */
function listenForMove(field: Field, type: Move): () => void {
  const { element, owner } = field;
  let isHeard = false;
  const stop = listen(element, type, () => (isHeard = true));
  return () => {
    stop();
    if (isHeard || !isCurrent(owner) || orElse(() => owner.document.hasFocus() || !hasMoved(field, type), true)) return;
    orElse(() => {
      fire(element, owner, type);
      fire(element, owner, type === 'focus' ? 'focusin' : 'focusout');
    }, undefined);
  };
}

function move(field: Field, type: Move): void {
  // IE's own event comes only after the script has returned.
  if (field.owner.document.documentMode && !hasMoved(field, type)) afterEvent(field.owner, listenForMove(field, type));
  field.element[type]();
}

/** For the focus that IEDriver is about to give, which it does by script too. */
export function announceComingFocus(field: Field): void {
  const announce = listenForMove(field, 'focus');
  let looks = 0;
  const look = (): void => {
    const isOver = ++looks > AWAITED_LOOKS || orElse(() => hasMoved(field, 'focus'), true);
    window.setTimeout(isOver ? announce : look, isOver ? 0 : LOOK_MS);
  };
  look();
}

/** Below mode 9, IE throws on an element that cannot take it. */
export function focus(field: Field): void {
  orElse(() => move(field, 'focus'), undefined);
}

/** Its document may have unloaded. */
export function blur(field: Field): void {
  orElse(() => move(field, 'blur'), undefined);
}
