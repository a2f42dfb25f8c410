// Which rows of a long table are captured at once, and which are deferred.
import { append, includes } from './lists.ts';
import { closest, isElement, parentOf, siblingAfter } from './dom.ts';
import type { RowWindow } from './protocol.ts';
import { knowBriefly, type KnownElement, revise } from './registry.ts';
import type { Level } from './walker.ts';

const LONG_TABLE_ROWS = 100;
const LEADING_ROWS = 20;

export interface DeferredRows {
  /** How many more rows come before the deferred ones. */
  leading: number;
  deferred: number;
  /** Rows to capture even if they are deferred. */
  pinned: DomElement[];
}

export interface WindowWalk {
  wanted: RowWindow;
  /** How many of the body's child nodes have been passed. */
  passed: number;
  release?: () => void;
}

function pinnedRows(section: DomElement, pins: KnownElement[]): DomElement[] {
  const rows: DomElement[] = [];
  for (let i = 0; i < pins.length; i++) {
    let row: DomElement | null = null;
    // A pin inside a frame holds the row that holds the frame.
    for (let pin: KnownElement | null = pins[i]!; pin && !row; pin = pin.owner.frame) {
      row = closest(pin.element, (node) => parentOf(node) === section);
    }
    if (row && !includes(rows, row)) append(rows, row);
  }
  return rows;
}

/** In mode 8 a hidden row keeps its height. */
function isRowShown(row: DomElement): boolean {
  try {
    return !!row.offsetHeight && row.currentStyle?.display !== 'none';
  } catch {
    return false;
  }
}

/** Rows that a filter has hidden do not count. They are gone through again only when the page has changed. */
function countRows(known: KnownElement): number {
  const section = known.element;
  const state = known.owner.revision + ' ' + section.offsetHeight + ' ' + section.rows!.length;
  if (known.counted?.state === state) return known.counted.rows;
  let rows = 0;
  for (let row = section.firstChild; row; row = siblingAfter(row, section))
    if (isElement(row) && isRowShown(row)) rows++;
  revise(known, section.innerHTML);
  known.counted = { state, rows };
  return rows;
}

/** Null for a table body that is short. */
export function deferRows(known: KnownElement, pins: KnownElement[]): DeferredRows | null {
  const section = known.element;
  if (!section.rows || section.rows.length <= LONG_TABLE_ROWS) return null;
  const shown = countRows(known);
  if (shown <= LONG_TABLE_ROWS) return null;
  // Without a thead, the first row is likely to be the header.
  const leading = LEADING_ROWS + (parentOf(section)?.tHead ? 0 : 1);
  return { leading, deferred: shown - leading, pinned: pinnedRows(section, pins) };
}

/** Counts a row that the walk has come to. True when it is a deferred one. */
export function passRow(rows: DeferredRows, row: DomElement): boolean {
  for (let i = 0; i < rows.pinned.length; i++) {
    if (rows.pinned[i] !== row) continue;
    rows.pinned[i] = rows.pinned[rows.pinned.length - 1]!;
    rows.pinned.length--;
  }
  if (rows.leading <= 0) return true;
  if (isRowShown(row)) rows.leading--;
  return false;
}

/**
 * Steers the level to the window's next node. False at the window's end. Its rows are then let go of, since every
 * capture goes through all that is known. Those of the last window are kept, as a pager may be among them.
 */
export function staysInWindow(walk: WindowWalk, level: Level): boolean {
  const { head, from, to } = walk.wanted;
  if (walk.passed === head) {
    walk.passed = from;
    walk.release = knowBriefly(level.owner);
    level.next = level.parent!.element.childNodes[from] || null;
  }
  if (walk.passed++ < to) return true;
  if (level.next) walk.release?.();
  return false;
}
