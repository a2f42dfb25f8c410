// A dialog takes the focus from the window, which blurs the focused field again. A field that alerts when it is left,
// and takes the focus back, would alert without end.
import { focusedIn, listen, orElse, undoAll } from './dom.ts';
import { afterEvent } from './reaction.ts';
import type { KnownDocument, KnownElement } from './registry.ts';

/** The text of the alert that the watched field has raised since the last input. */
let raised: unknown = null;
let watched: DomElement | null = null;
const restorers: (() => unknown)[] = [];

/** Withholds a repeated blur in which the field keeps the focus. */
function withholdRepeatedBlur(owner: KnownDocument): void {
  if (owner.withholdsBlur) return;
  owner.withholdsBlur = true;
  let blurred: DomElement | undefined;
  const withhold = (event: DomEvent): void => {
    const isRepeated = event.isTrusted && event.target === blurred && blurred === focusedIn(owner.document);
    if (isRepeated) event.stopImmediatePropagation?.();
    blurred = event.target;
  };
  listen(owner.view, 'blur', (event) => event.target?.nodeType && withhold(event));
  listen(owner.view, 'focusout', withhold);
}

/** Below mode 9 no listener runs before the page's. So that blur's alert is withheld, until the field has been left. */
function withholdRepeatedAlert({ element, owner }: KnownElement): void {
  const { view, document } = owner;
  undoAll(restorers);
  watched = element;
  const alert = view.alert;
  const wrapped = (view.alert = (text) => {
    const event = view.event;
    const isOfField = !!event && event.srcElement === element && /^(blur|focusout)$/.test(event.type);
    const isRepeated = isOfField && text === raised && focusedIn(document) === element;
    raised = isOfField && !isRepeated ? text : null;
    if (!isRepeated) alert(text);
  });
  const restoreIfLeft = (): void => void (watched === element && focusedIn(document) !== element && undoAll(restorers));
  restorers[0] = () => (watched = null);
  restorers[1] = () => view.alert === wrapped && (view.alert = alert);
  restorers[2] = listen(element, 'blur', () => afterEvent(owner, restoreIfLeft));
}

/** Call for a field that is given a value. */
export function breakAlertLoop(known: KnownElement): void {
  if (known.owner.view.addEventListener) withholdRepeatedBlur(known.owner);
  else if (watched !== known.element) orElse(() => withholdRepeatedAlert(known), undefined);
}

/** Call before any input. An alert that it brings on is the field's answer to it, and is shown. */
export function forgetAlert(): void {
  raised = null;
}
