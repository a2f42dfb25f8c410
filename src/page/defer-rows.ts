// Which rows of a long table are captured at once, and which are put off.
import { isElement, parentOf } from './dom.ts';
import { childHolding, type KnownElement, revise } from './registry.ts';

const LONG_TABLE_ROWS = 100;
const LEADING_ROWS = 20;

export interface Fold {
  /** How many more rows come before the deferred ones. */
  leading: number;
  deferred: number;
  /** Rows to capture even if they are deferred. */
  pinned: DomElement[];
}

function pinnedRows(section: DomElement, pins: KnownElement[]): DomElement[] {
  const rows: DomElement[] = [];
  for (let i = 0; i < pins.length; i++) {
    let row: DomElement | null = null;
    // A pin inside a frame holds the row that holds the frame.
    for (let pin: KnownElement | null = pins[i]!; pin && !row; pin = pin.owner.frame) {
      row = childHolding(section, pin.element);
    }
    for (let j = 0; row && j < rows.length; j++) if (rows[j] === row) row = null;
    if (row) rows[rows.length] = row;
  }
  return rows;
}

/** Rows that a filter has hidden do not count. They are gone through again only when the page has changed. */
function countRows(known: KnownElement): number {
  const section = known.element;
  const state = known.owner.revision + ' ' + section.offsetHeight;
  if (known.counted?.state === state) return known.counted.rows;
  let rows = 0;
  for (let row = section.firstChild; row; row = row.nextSibling) if (isElement(row) && row.offsetHeight) rows++;
  revise(known, section.innerHTML);
  known.counted = { state, rows };
  return rows;
}

/** Null for a table body that is short. */
export function foldOf(known: KnownElement, pins: KnownElement[]): Fold | null {
  const section = known.element;
  if (!section.rows || section.rows.length <= LONG_TABLE_ROWS) return null;
  const shown = countRows(known);
  if (shown <= LONG_TABLE_ROWS) return null;
  // Without a thead, the first row is likely to be the header.
  const leading = LEADING_ROWS + (parentOf(section)?.tHead ? 0 : 1);
  return { leading, deferred: shown - leading, pinned: pinnedRows(section, pins) };
}

/** Counts a row that the walk has come to. True when it is a deferred one. */
export function passRow(fold: Fold, row: DomElement): boolean {
  for (let i = 0; i < fold.pinned.length; i++) {
    if (fold.pinned[i] !== row) continue;
    fold.pinned[i] = fold.pinned[fold.pinned.length - 1]!;
    fold.pinned.length--;
  }
  if (fold.leading <= 0) return true;
  if (row.offsetHeight) fold.leading--;
  return false;
}
