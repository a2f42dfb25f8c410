// Walks every document that this agent can reach, in chunks, and without recursion.
import { isElement, styleOf, tagOf } from './dom.ts';
import { type Fold, foldOf, passRow } from './defer-rows.ts';
import { controlState, hiddenControlOf, hiddenFrameTitles, maskOf, scriptBoundNames } from './hints.ts';
import { listenerSources } from './listeners.ts';
import { openPopupText } from './popups.ts';
import { type CaptureChunk, type CaptureRecord, type ElementRecord, Flag } from './protocol.ts';
import { factsOf, MAX_FRAME_DEPTH } from './status.ts';
import { hiddenFieldOf, recordOf, uploadRecordOf } from './record.ts';
import { find, know, knowDocument, refresh, takeForgotten, windowOf } from './registry.ts';
import type { KnownDocument, KnownElement } from './registry.ts';

// One chunk stays well under the 5,000,000 statements at which IE offers to stop a script.
const NODES_PER_CHUNK = 6000;
const CHARACTERS_PER_NODE = 40;
const MAX_DEPTH = 1000;

const UNRENDERED = /^(head|script|style|noscript|noframes|template|meta|link|title|param)$/;
const OPAQUE = /^(input|textarea|select|object|embed|applet|svg|canvas|video|audio)$/;

interface Level {
  /** Null above a document's root. */
  parent: KnownElement | null;
  owner: KnownDocument;
  next: DomNode | null;
  depth: number;
  frameDepth: number;
  invisible: boolean;
  /** Inside a hidden row. */
  undisplayed: boolean;
  fold: Fold | null;
  /** The state of the element before, if that is a control that cannot be seen. */
  hiddenControl?: string;
}

let stack: Level[] = [];
let options = { deferRows: false, hiddenCells: false };
let pinned: KnownElement[] = [];
let tooDeep = false;

function enterDocument(owner: KnownDocument, depth: number, frameDepth: number, records: CaptureRecord[]): void {
  const facts = factsOf(owner);
  facts.mask = maskOf(owner);
  facts.hiddenFrames = hiddenFrameTitles(owner);
  facts.popup = openPopupText(owner);
  owner.boundNames = scriptBoundNames(owner, facts);
  owner.listeners = listenerSources(owner.view);
  owner.tickers = [];
  records[records.length] = [depth, facts];
  stack[stack.length] = {
    parent: null,
    owner,
    next: owner.root,
    depth: depth + 1,
    frameDepth,
    invisible: false,
    undisplayed: false,
    fold: null,
  };
}

/** An ActiveX control, an applet or VML may throw on any question. It is then recorded by its tag alone. */
function read(known: KnownElement, tag: string, level: Level): ElementRecord | null {
  const bare: ElementRecord = [level.depth, known.id, tag, Flag.block, 0, 0, 0, 0, {}];
  try {
    const style = styleOf(known.element, level.owner.view);
    const isUpload = tag === 'input' && !options.hiddenCells && !level.invisible && known.element.type === 'file';
    if (isUpload) return uploadRecordOf(known, style, level.depth);
    if (level.undisplayed || (style?.display === 'none' && tag !== 'area' && tag !== 'map')) {
      bare[3] |= Flag.invisible;
      return options.hiddenCells && /^(tr|td|th)$/.test(tag) ? bare : null;
    }
    const record = recordOf(known, tag, style, level.depth);
    // IE's currentStyle leaves inheritance unresolved.
    if (level.invisible && style?.visibility === 'inherit') record[3] |= Flag.invisible;
    return record;
  } catch {
    return bare;
  }
}

function visit(element: DomElement, level: Level, records: CaptureRecord[]): void {
  const tag = tagOf(element);
  const deferred = !!level.fold && passRow(level.fold, element);
  if (UNRENDERED.test(tag)) return;
  if (tag === 'input' && element.type === 'hidden') {
    if (options.deferRows) records[records.length] = [level.depth, hiddenFieldOf(know(element, level.owner))];
    return;
  }
  const known = know(element, level.owner);
  const record = read(known, tag, level);
  const imitated = record?.[8]['for'] ? hiddenControlOf(known) : level.hiddenControl;
  level.hiddenControl = !record || record[3] & Flag.clipped ? controlState(element, tag) : undefined;
  if (!record) return;
  if (imitated) record[8].$hiddenControl = imitated;
  if (record[3] & Flag.ticker) level.owner.tickers[level.owner.tickers.length] = element;
  if (deferred) record[3] |= Flag.deferred;
  records[records.length] = record;

  const isFrame = tag === 'frame' || tag === 'iframe';
  if (level.depth >= MAX_DEPTH || (isFrame && level.frameDepth >= MAX_FRAME_DEPTH)) {
    tooDeep = true;
  } else if (isFrame) {
    const view = windowOf(element);
    const child = view && knowDocument(view, known);
    if (child) enterDocument(child, level.depth + 1, level.frameDepth + 1, records);
    else if (!view) record[3] |= Flag.foreign;
  } else if (!OPAQUE.test(tag)) {
    const fold = tag === 'tbody' ? foldOf(known, pinned) : null;
    if (fold) {
      record[8].$deferred = '' + fold.deferred;
      record[8].$revision = '' + known.revision;
    }
    const invisible = !!(record[3] & Flag.invisible);
    stack[stack.length] = {
      parent: known,
      owner: level.owner,
      // A form's field named "firstChild" hides the property.
      next: tag === 'form' ? element.childNodes[0] || null : element.firstChild,
      depth: level.depth + 1,
      frameDepth: level.frameDepth,
      invisible,
      undisplayed: invisible && !(record[3] & Flag.sized) && tag === 'tr',
      fold,
    };
  }
}

function takeNext(level: Level): DomNode | null {
  if (options.deferRows && level.fold && level.fold.leading <= 0) return level.fold.pinned[0] || null;
  const node = level.next;
  level.next = node && level.parent ? node.nextSibling : null;
  return node;
}

function walk(records: CaptureRecord[]): CaptureChunk {
  let spent = 0;
  while (stack.length && spent < NODES_PER_CHUNK) {
    const level = stack[stack.length - 1]!;
    const node = takeNext(level);
    spent++;
    if (!node) {
      stack.length--;
    } else if (node.nodeType === 3) {
      const text = node.nodeValue || '';
      spent += text.length / CHARACTERS_PER_NODE;
      if (text) records[records.length] = [level.depth, /[^ \t\r\n]/.test(text) ? text : ' '];
    } else if (isElement(node)) {
      visit(node, level, records);
    }
  }
  const alive: number[] = [];
  for (let i = 0; i < pinned.length; i++) alive[i] = pinned[i]!.id;
  return { records, end: stack.length ? 'more' : 'done', tooDeep, alive, forgotten: takeForgotten() };
}

export function capture(wanted: typeof options, pins: number[]): CaptureChunk {
  refresh();
  stack = [];
  options = wanted;
  tooDeep = false;
  pinned = [];
  for (let i = 0; i < pins.length; i++) {
    const pin = find(pins[i]!);
    if (pin) pinned[pinned.length] = pin;
  }
  const records: CaptureRecord[] = [];
  const top = knowDocument(window, null);
  if (top) enterDocument(top, 0, 0, records);
  return walk(records);
}

export function resume(): CaptureChunk {
  for (let i = 0; i < stack.length; i++) {
    const { parent, owner, next } = stack[i]!;
    const intact = find(parent ? parent.id : owner.id) && (!parent || !next || next.parentNode === parent.element);
    if (!intact) return { records: [], end: 'changed', tooDeep, alive: [], forgotten: [] };
  }
  return walk([]);
}
