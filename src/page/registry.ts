// Gives documents and elements ids that last, without marking them: below mode 9 an expando is an attribute.
import { listen, orElse, within } from './dom.ts';
import type { ListenerSources } from './listeners.ts';

export interface KnownElement {
  id: number;
  element: DomElement;
  owner: KnownDocument;
  /** Stays set when a "show password" button turns the field into a text box. */
  secret?: boolean;
  isFrame?: boolean;
  /** The box that took the focus in its place, and so its text. */
  substitute?: KnownElement;
  /** For a long table's body: how many rows were seen, and the state of the page in which they were counted. */
  counted?: { state: string; rows: number };
  markup?: string;
  revision?: number;
}

/** How many pixels of a rectangle, and of a hit test, make one of the page's. */
export interface Units {
  rectangle: number;
  hitTest: number;
}

export interface KnownDocument {
  id: number;
  view: DomWindow;
  document: DomDocument;
  /** Identifies the document: IE may hand out one document object for successive pages. */
  root: DomElement;
  frame: KnownElement | null;
  elements: KnownElement[];
  bySourceIndex: Record<number, KnownElement> | null;
  units?: Units;
  departures: number;
  /** The next departure is only that which IE announces for a javascript: link. */
  overlooksDeparture?: boolean;
  boundNames?: string;
  popupNames?: string[];
  listeners?: ListenerSources;
  /** The requests since a value was entered, and how many were open before. */
  followed?: { requests: PageRequest[]; openBefore: number };
  submitted?: { count: number; requests: PageRequest[]; onRequest?: () => void };
  withholdsBlur?: boolean;
  /** How many timers of ours its window has numbered. */
  ownTimers?: number;
  hearsPerson?: boolean;
  wrapping?: { timer: number; undo(): void };
  tickers: DomElement[];
  /** Its markup without what moves by itself. */
  steady: { revision: number; markup?: string; url?: string };
  observer?: ChangeObserver;
  isIntact?: boolean;
  /** An event of IE's own model can be given both a `clientX` and an `offsetX`. */
  keepsBothPoints?: boolean;
  /** Its markup has been read in this script, in which the page cannot change it. */
  isRead?: boolean;
  markup?: string;
  revision?: number;
}

const MAX_FORGOTTEN = 20000;

let lastId = 0;
let forgotten: number[] = [];
let lastFound = 0;
let documents: KnownDocument[] = [];
const byId: Record<number, KnownElement> = {};
const byElement = nativeWeakMap();

function nativeWeakMap(): ElementMap<KnownElement> | null {
  const Candidate = window.WeakMap;
  return Candidate && /\[native code\]/.test('' + Candidate) ? new Candidate<KnownElement>() : null;
}

function isAttached(known: KnownElement): boolean {
  try {
    const { element, owner } = known;
    const { root } = owner;
    // `contains` does not look into a shadow root.
    if (!root.contains) return within(root, element);
    return root === element || root.contains(element) || (element.isConnected === true && within(root, element));
  } catch {
    // "Permission denied": its document has unloaded.
    return false;
  }
}

/** Null for a frame of another origin. */
export function windowOf(frame: DomElement): DomWindow | null {
  try {
    const view = frame.contentWindow;
    return view && view.document.readyState ? view : null;
  } catch {
    return null;
  }
}

export function isCurrent(owner: KnownDocument): boolean {
  try {
    if (owner.frame && !(isCurrent(owner.frame.owner) && isAttached(owner.frame))) return false;
    const view = owner.frame ? windowOf(owner.frame.element) : window;
    return !!view && view.document.documentElement === owner.root;
  } catch {
    return false;
  }
}

function forget({ id }: KnownElement): void {
  delete byId[id];
  if (forgotten.length < MAX_FORGOTTEN) forgotten[forgotten.length] = id;
}

/** The ids that have been let go of since the last call. None is ever given out again. */
export function takeForgotten(): number[] {
  const ids = forgotten;
  forgotten = [];
  return ids;
}

/** Gives what lets go of a document's elements that are met from now on. No ref may be given to them. */
export function knowBriefly(owner: KnownDocument): () => void {
  const first = lastId + 1;
  return () => {
    for (let id = first; id <= lastId; id++) {
      const known = byId[id];
      if (!known || known.owner !== owner || known.secret || known.isFrame) continue;
      delete byId[id];
      byElement?.delete(known.element);
    }
  };
}

export function knownDocuments(): KnownDocument[] {
  const current: KnownDocument[] = [];
  for (let i = 0; i < documents.length; i++) {
    const owner = documents[i]!;
    if (isCurrent(owner)) current[current.length] = owner;
    else for (let j = 0; j < owner.elements.length; j++) forget(owner.elements[j]!);
  }
  return (documents = current);
}

/** Call before each walk: it lets go of what has left the page, and source indexes shift with every change. */
export function refresh(): void {
  const current = knownDocuments();
  for (let i = 0; i < current.length; i++) {
    const owner = current[i]!;
    const kept: KnownElement[] = [];
    for (let j = 0; j < owner.elements.length; j++) {
      const known = owner.elements[j]!;
      if (!byId[known.id]) continue;
      if (isAttached(known)) kept[kept.length] = known;
      else forget(known);
    }
    owner.elements = kept;
  }
  forgetPositions();
}

export function forgetPositions(): void {
  for (let i = 0; i < documents.length; i++) {
    documents[i]!.bySourceIndex = null;
    documents[i]!.units = documents[i]!.isRead = undefined;
  }
}

function positionOf(element: DomElement): number | undefined {
  return orElse(() => element.sourceIndex, undefined);
}

function lookUp(element: DomElement, owner: KnownDocument): KnownElement | undefined {
  if (byElement) return byElement.get(element);
  const elements = owner.elements;
  const position = positionOf(element);
  if (typeof position !== 'number') {
    // Elements are asked for in much the order in which they were first seen.
    for (let i = 0; i < elements.length; i++) {
      const at = (lastFound + i) % elements.length;
      if (elements[at]!.element === element) return elements[(lastFound = at)];
    }
    return undefined;
  }
  if (!owner.bySourceIndex) {
    owner.bySourceIndex = {};
    for (let i = 0; i < elements.length; i++) {
      const known = elements[i]!;
      // A removed element keeps a position, which an element of the page may have as well.
      if (isAttached(known)) owner.bySourceIndex[positionOf(known.element)!] = known;
    }
  }
  return owner.bySourceIndex[position];
}

export function know(element: DomElement, owner: KnownDocument): KnownElement {
  const found = lookUp(element, owner);
  if (found && found.element === element && found.owner === owner && byId[found.id]) return found;
  const known: KnownElement = { id: ++lastId, element, owner };
  byId[known.id] = owner.elements[owner.elements.length] = known;
  if (byElement) byElement.set(element, known);
  else if (owner.bySourceIndex) owner.bySourceIndex[positionOf(element)!] = known;
  return known;
}

/** Null while the window has no root element yet. */
export function knowDocument(view: DomWindow, frame: KnownElement | null): KnownDocument | null {
  const document = view.document;
  const root = document.documentElement;
  if (!root) return null;
  for (let i = 0; i < documents.length; i++) {
    if (documents[i]!.frame === frame && documents[i]!.root === root) return documents[i]!;
  }
  const owner: KnownDocument = {
    id: 0,
    view,
    document,
    root,
    frame,
    elements: [],
    bySourceIndex: null,
    departures: 0,
    tickers: [],
    steady: { revision: 1 },
  };
  documents[documents.length] = owner;
  owner.id = know(root, owner).id;
  listen(view, 'beforeunload', () => {
    if (!owner.overlooksDeparture) owner.departures++;
    owner.overlooksDeparture = false;
  });
  return owner;
}

/** A handler that was added as a listener cannot be seen. */
export function asksBeforeLeaving(): boolean {
  for (let i = 0; i < documents.length; i++) {
    if (isCurrent(documents[i]!) && documents[i]!.view.onbeforeunload) return true;
  }
  return false;
}

/** The element with that id, if it is still in a page that is still shown. A negative id is a made-up row's, and gives its first cell. */
export function find(id: number): KnownElement | null {
  const known = byId[id < 0 ? -id : id];
  return known && isCurrent(known.owner) && isAttached(known) ? known : null;
}

/** Comparing strings is native and quick; hashing in script would raise IE's slow-script prompt. */
export function revise(subject: { markup?: string; revision?: number }, html: string): number {
  // chromedriver stamps a frame's element anew each time that it enters the frame.
  const markup = html.indexOf('cd_frame_id_') < 0 ? html : html.replace(/ cd_frame_id_="\w*"/g, '');
  if (subject.markup !== markup) subject.revision = (subject.revision || 0) + 1;
  subject.markup = markup;
  return subject.revision || 0;
}
