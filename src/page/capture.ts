// Records what is shown in every document that this agent can reach.
import { append, map } from './lists.ts';
import { firstChildOf, isBelowMode, orElse, styleOf, tagOf } from './dom.ts';
import { type DeferredRows, deferRows, passRow, staysInWindow, type WindowWalk } from './defer-rows.ts';
import { controlState, hiddenControlOf, hiddenFrameTitles, maskOf, scriptBoundNames } from './hints.ts';
import { listenerSources } from './listeners.ts';
import { hasFixedWidth, noteRowLook } from './looks.ts';
import { openPopupText } from './popups.ts';
import { type CaptureChunk, type CaptureRecord, type CaptureRequest, type ElementRecord, Flag } from './protocol.ts';
import { factsOf, MAX_FRAME_DEPTH } from './status.ts';
import { hiddenFieldOf, optionRecordOf, recordOf, selectionOf, uploadRecordOf } from './record.ts';
import { hiddenNamesInAddress } from './secrets.ts';
import { find, know, knowDocument, refresh, takeForgotten, windowOf } from './registry.ts';
import type { KnownDocument, KnownElement } from './registry.ts';
import { CHARACTERS_PER_NODE, isRepeated, type Level, MAX_DEPTH, nextChunk, type Walk } from './walker.ts';

const UNRENDERED = /^(head|script|style|noscript|noframes|template|meta|link|title|param)$/;
const UNRENDERED_IN_SVG = /^(defs|desc|metadata|symbol|clippath|mask|marker|pattern)$/;
/** Below mode 10 these hold a data island and a remark. Elsewhere they are unknown tags, whose content shows. */
const UNRENDERED_IN_OLD_MODES = /^(xml|comment)$/;
const OPAQUE = /^(input|textarea|select|object|embed|applet|canvas|video|audio)$/;
/** A chart has thousands, and one counts only if it has a name or takes clicks. */
const SHAPE = /^(path|rect|circle|ellipse|line|polyline|polygon|use)$/;
const MAX_TIP = 200;
const MAX_GLYPH = 48;
const MAX_OPTIONS = 300;
/** How many cells of each row have their look recorded. */
const LEADING_CELLS = 2;

interface CaptureLevel extends Level {
  frameDepth: number;
  invisible?: boolean;
  /** Inside a disabled element, in IE. */
  disabled?: boolean;
  /** Inside a hidden row. */
  undisplayed?: boolean;
  rows?: DeferredRows | null;
  rowWindow?: WindowWalk;
  /** The state of the element before, if that is a control that cannot be seen. */
  hiddenControl?: string;
  /** Of the parent. */
  record?: ElementRecord;
  /** How many elements it has had. */
  count?: number;
  /** The nodes that a slot shows in place of its own. */
  assigned?: readonly DomNode[];
  position?: number;
  /** In or below a shadow root. */
  isShadowed?: boolean;
}

let walk: Walk<CaptureLevel, CaptureRecord>;
let options: CaptureRequest;
/** The id of the table body of which a window is wanted. */
let windowed = 0;
let pinned: KnownElement[] = [];

function enterDocument(owner: KnownDocument, depth: number, frameDepth: number): void {
  const facts = factsOf(owner, !!(options.rows || (options.isGlance && owner.document.documentMode)));
  // These search the whole document, which would make the cost of a window grow with its table.
  if (!options.rows) {
    facts.mask = maskOf(owner);
    facts.hiddenFrames = hiddenFrameTitles(owner);
    facts.hiddenInAddress = hiddenNamesInAddress(owner);
    facts.popup = openPopupText(owner);
    owner.boundNames = scriptBoundNames(owner, facts);
  }
  owner.listeners = listenerSources(owner.view);
  owner.tickers = [];
  append(walk.records, [depth, facts]);
  append(walk.stack, { parent: null, owner, next: owner.root, depth: depth + 1, frameDepth });
}

function noteInherited(record: ElementRecord, style: DomStyle, level: CaptureLevel): void {
  const tag = record[2];
  if (tag === 'tr' || (/^t[dh]$/.test(tag) && (level.count = (level.count || 0) + 1) <= LEADING_CELLS))
    noteRowLook(style, record[8]);
  // IE's currentStyle does not hand white-space down from a pre.
  if (level.record && !(record[3] & Flag.block)) record[3] |= level.record[3] & Flag.preformatted;
}

/** An ActiveX control, an applet or VML may throw on any question. It is then recorded by its tag alone. */
function read(known: KnownElement, tag: string, level: CaptureLevel): ElementRecord | null {
  const tagOnly: ElementRecord = [level.depth, known.id, tag, Flag.block, 0, 0, 0, 0, {}];
  try {
    const style = styleOf(known.element, level.owner.view);
    const isUpload = tag === 'input' && !options.hiddenCells && !level.invisible && known.element.type === 'file';
    if (!isUpload && (level.undisplayed || (style?.display === 'none' && tag !== 'area' && tag !== 'map'))) {
      tagOnly[3] |= Flag.invisible;
      return options.hiddenCells && /^(tr|td|th)$/.test(tag) ? tagOnly : null;
    }
    const record = isUpload ? uploadRecordOf(known, style, level.depth) : recordOf(known, tag, style, level.depth);
    // IE's currentStyle leaves inheritance unresolved.
    if (level.invisible && style?.visibility === 'inherit') record[3] |= Flag.invisible;
    if (level.disabled) record[3] |= Flag.disabled;
    if (style) noteInherited(record, style, level);
    return record;
  } catch {
    return tagOnly;
  }
}

function descend(known: KnownElement, tag: string, record: ElementRecord, level: CaptureLevel): void {
  const { element, owner } = known;
  const { frameDepth } = level;
  const depth = level.depth + 1;
  const isFrame = tag === 'frame' || tag === 'iframe';
  if (depth > MAX_DEPTH || (isFrame && frameDepth >= MAX_FRAME_DEPTH)) {
    walk.tooDeep = true;
  } else if (isFrame) {
    known.isFrame = true;
    const view = windowOf(element);
    const child = view && knowDocument(view, known);
    if (child) enterDocument(child, depth, frameDepth + 1);
    else if (!view) record[3] |= Flag.foreign;
  } else if (record[8].$listed !== undefined && !options.hiddenCells) {
    orElse(() => visitOptions(known, record), undefined);
  } else if (!OPAQUE.test(tag) && (tag !== 'svg' || isModern(owner))) {
    const rows = tag === 'tbody' ? orElse(() => deferRows(known, pinned), null) : null;
    if (rows) {
      record[8].$deferred = '' + rows.deferred;
      record[8].$revision = '' + known.revision;
    }
    const invisible = !!(record[3] & Flag.invisible);
    const undisplayed = invisible && !(record[3] & Flag.sized) && tag === 'tr';
    const disabled = !!owner.document.documentMode && !!(record[3] & Flag.disabled);
    const next = firstChildOf(element);
    const inner = { parent: known, owner, next, depth, frameDepth, invisible, disabled, undisplayed, rows, record };
    if (known.id === windowed) openWindow(inner, element, record);
    append(walk.stack, isModern(owner) ? shadowed(inner, element, level) : inner);
  }
}

function openWindow(level: CaptureLevel, section: DomElement, { 8: details }: ElementRecord): void {
  details.$nodes = '' + section.childNodes.length;
  level.rowWindow = { wanted: options.rows!, passed: 0 };
}

/** Whether shadow roots and the inside of SVG are read. The classic tools read neither. */
function isModern({ document }: KnownDocument): boolean {
  return !document.documentMode && !options.hiddenCells;
}

/** An open shadow root is shown in place of its host's children, and each of those in its slot. */
function shadowed(inner: CaptureLevel, element: DomElement, { isShadowed }: CaptureLevel): CaptureLevel {
  const { shadowRoot } = element;
  if (shadowRoot?.host) inner.next = shadowRoot.firstChild;
  inner.isShadowed = isShadowed || !!shadowRoot;
  const assigned = isShadowed && element.assignedNodes?.();
  if (assigned && assigned.length) inner.assigned = assigned;
  return inner;
}

function visitOptions({ element, owner }: KnownElement, list: ElementRecord): void {
  const all = element.options || [];
  for (let i = 0; i < all.length && i < MAX_OPTIONS; i++, walk.spent++) {
    // IE shows an option whatever its style says.
    if (owner.document.documentMode || styleOf(all[i]!, owner.view)?.display !== 'none')
      append(walk.records, optionRecordOf(know(all[i]!, owner), list));
  }
}

function isMereShape({ 2: tag, 3: flags, 8: details }: ElementRecord, element: DomElement): boolean {
  const isNamed = details['role'] || details['aria-label'] || details.$listens || firstChildOf(element);
  return SHAPE.test(tag) && !isNamed && !(flags & (Flag.mouseHandler | Flag.pointerCursor));
}

/** A shadow root has ids of its own. */
function noteHost(element: DomElement, { 8: details }: ElementRecord, level: CaptureLevel): void {
  const host = level.isShadowed && (details['id'] || details['for']) && element.getRootNode!().host;
  if (host) details.$host = '' + know(host, level.owner).id;
}

function isUnrendered(element: DomElement, tag: string, { record, owner }: CaptureLevel): boolean {
  // In an SVG a title is the tip of its parent.
  if (tag === 'title' && record && element.ownerSVGElement)
    record[8]['title'] ||= element.textContent?.substring(0, MAX_TIP);
  if (UNRENDERED_IN_SVG.test(tag)) return !!element.ownerSVGElement;
  return UNRENDERED.test(tag) || (UNRENDERED_IN_OLD_MODES.test(tag) && isBelowMode(owner.document, 10));
}

function notePlace({ 8: details }: ElementRecord, { rowWindow }: CaptureLevel): void {
  if (rowWindow) details.$at = '' + (rowWindow.passed - 1);
}

function noteUndisplayed(element: DomElement, tag: string, parent: ElementRecord): void {
  if (tag === 'ul' && parent[2] === 'li' && firstChildOf(element)) parent[3] |= Flag.hidesList;
  if (tag === 'select') parent[8].$hiddenChoice = orElse(() => selectionOf(element), undefined);
}

function visitElement(element: DomElement, level: CaptureLevel): void {
  const tag = tagOf(element);
  const deferred = !!level.rows && passRow(level.rows, element);
  if (isUnrendered(element, tag, level)) return;
  const isHiddenField = tag === 'input' && orElse(() => element.type === 'hidden', false);
  if (isHiddenField && !options.deferRows) return;
  const known = know(element, level.owner);
  if (isRepeated(walk, known)) return;
  if (isHiddenField) return append(walk.records, [level.depth, hiddenFieldOf(known)]);
  const record = read(known, tag, level);
  const imitated = record?.[8]['for'] ? orElse(() => hiddenControlOf(known), undefined) : level.hiddenControl;
  level.hiddenControl = !record || record[3] & Flag.clipped ? controlState(element, tag) : undefined;
  if (!record && level.record) noteUndisplayed(element, tag, level.record);
  if (!record || isMereShape(record, element)) return;
  noteHost(element, record, level);
  notePlace(record, level);
  if (imitated) record[8].$hiddenControl = imitated;
  if (record[3] & Flag.ticker) append(level.owner.tickers, element);
  if (deferred) record[3] |= Flag.deferred;
  append(walk.records, record);
  descend(known, tag, record, level);
}

function visitText(text: string, { depth, parent, record }: CaptureLevel): void {
  walk.spent += text.length / CHARACTERS_PER_NODE;
  if (!text || !parent || !record) return;
  const style = (): DomStyle | null => orElse(() => styleOf(parent.element, parent.owner.view), null);
  const isBlank = !/[^ \t\r\n]/.test(text);
  // Text of no size in a box that has one is the name of a picture.
  const isFlat = !record[6] || !record[7];
  if (!isBlank && isFlat && !options.hiddenCells && /^0(px|pt|em)?$/.test(style()?.fontSize || '')) return;
  const mayBeGlyph = record[6] <= MAX_GLYPH && /^\s*[a-z]\w+\s*$/.test(text) && !options.hiddenCells;
  if (mayBeGlyph && /^[^,]*(icons|symbols)/i.test(style()?.fontFamily || '')) return void (record[8].$glyph = text);
  if (/\u00a0[\u00a0 ]| \u00a0/.test(text) && hasFixedWidth(style())) record[3] |= Flag.fixedWidth;
  append(walk.records, [depth, isBlank && !(record[3] & Flag.preformatted) ? ' ' : text]);
}

/** Past the leading rows of a long table, only the pinned ones are visited, or those of a window. */
function pick(level: CaptureLevel): DomNode | null | undefined {
  const { rows, assigned, rowWindow } = level;
  if (rowWindow) return staysInWindow(rowWindow, level) ? undefined : null;
  if (assigned) return assigned[(level.position = (level.position || 0) + 1) - 1] || null;
  return options.deferRows && rows && rows.leading <= 0 ? rows.pinned[0] || null : undefined;
}

export function captureChunk(resumes: boolean): CaptureChunk {
  const chunk = nextChunk(walk, resumes) as CaptureChunk;
  chunk.alive = map(pinned, ({ id }) => id);
  chunk.forgotten = chunk.end === 'changed' ? [] : takeForgotten();
  return chunk;
}

export function capture(wanted: CaptureRequest, pins: number[], section: number): CaptureChunk {
  refresh();
  walk = { stack: [], records: [], spent: 0, tooDeep: false, met: {}, pick, visitText, visitElement };
  options = wanted;
  windowed = section;
  pinned = map(pins, (id) => find(id) || undefined);
  const top = knowDocument(window, null);
  if (top) enterDocument(top, 0, 0);
  return captureChunk(false);
}
