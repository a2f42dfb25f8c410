// Which mouse events an element answers to, as far as that can be seen. IE has no way to list attached listeners.
import { orElse } from './dom.ts';
import { type Details, NOTES_PROPERTY, type PageNotes } from './protocol.ts';

const TYPES = ['click', 'mousedown', 'mouseup', 'dblclick', 'contextmenu'];
const MAX_DELEGATES = 2000;

interface Binding {
  selector?: string;
}
type Bindings = Record<string, readonly Binding[] | undefined>;

interface JQuery {
  expando?: unknown;
  _data?(holder: unknown, key: string): Bindings | undefined;
  data?(holder: unknown, key?: string): Bindings | undefined;
}

export interface ListenerSources {
  jQuery: JQuery | undefined;
  /** Before jQuery 1.5, the property by which it numbers the elements that it has data for. */
  stamp: string;
  notes: PageNotes | undefined;
}

/** Before 1.4 jQuery keeps the name to itself, so it is given an object of ours to number. */
function stampOf(jQuery: JQuery): string {
  if (typeof jQuery.expando === 'string') return jQuery.expando;
  const ours = {};
  jQuery.data?.(ours);
  for (const name in ours) if (/^jQuery\d+$/.test(name)) return name;
  return '';
}

export function notesOf(view: DomWindow): PageNotes | undefined {
  return (view as unknown as Record<string, PageNotes | undefined>)[NOTES_PROPERTY];
}

export function listenerSources(view: DomWindow): ListenerSources {
  const globals = view as unknown as Record<string, unknown>;
  const jQuery = typeof globals['jQuery'] === 'function' ? (globals['jQuery'] as JQuery) : undefined;
  const stamp = jQuery && !jQuery._data ? orElse(() => stampOf(jQuery), '') : '';
  return { jQuery, stamp, notes: notesOf(view) };
}

/** Up to 1.3.2, asking about an element numbers it. Below mode 9 that is an attribute, which is saved and cloned. */
function bindingsOf(holder: unknown, { jQuery, stamp }: ListenerSources): Bindings | undefined {
  try {
    if (jQuery?._data) return jQuery._data(holder, 'events');
    return stamp && (holder as Record<string, unknown>)[stamp] ? jQuery?.data?.(holder, 'events') : undefined;
  } catch {
    return undefined;
  }
}

/** What jQuery has bound to an element or a document for one type of event. */
export function jQueryBindings(holder: unknown, view: DomWindow, type: string): readonly Binding[] | undefined {
  return bindingsOf(holder, listenerSources(view))?.[type];
}

export function noteListeners(holder: DomElement | DomDocument, sources: ListenerSources, details: Details): void {
  const bindings = bindingsOf(holder, sources);
  const noted = sources.notes?.listenersOf(holder);
  if (!bindings && !noted) return;
  for (let i = 0; i < TYPES.length; i++) {
    const type = TYPES[i]!;
    const bound = bindings?.[type];
    // jQuery adds a listener of its own for what it delegates. Before 1.4.2 it keeps no array, and cannot delegate.
    let isDirect = bound ? bound.length === undefined : !!noted && noted.indexOf(' ' + type + ' ') >= 0;
    for (let j = 0; bound && j < bound.length; j++) {
      const selector = bound[j]?.selector;
      const known = details.$delegates || '';
      if (!selector) isDirect = true;
      else if (known.length < MAX_DELEGATES) details.$delegates = known + type + ' ' + selector + '\n';
    }
    if (isDirect) details.$listens = (details.$listens || '') + type + ' ';
  }
}
