// A row that was only ticked or selected is known by its key, and the rest of it need not be said again.
import { isControlPart, type Line, type Part } from '../outline.ts';
import { renderPart, type Rendering } from '../render.ts';
import { rowKeyOf } from '../grids/row-keys.ts';
import { isLineNumber } from '../text.ts';

const MIN_CELLS_LEFT_OUT = 3;

function isTickable(part: Part): boolean {
  return isControlPart(part) && /^(checkbox|radio|row)$/.test(part.role);
}

/** Only cells at the end are left out, so that the others stay under their headers. */
export function shortenedAfterTick(before: Line | undefined, line: Line, rendering: Rendering): Line {
  const { parts } = line;
  if (line.style !== 'row' || before?.parts.length !== parts.length) return line;
  const old = before.parts.map((part) => renderPart(part, before, rendering));
  const changed = parts.filter((part, index) => renderPart(part, line, rendering) !== old[index]);
  const last = changed.filter(isControlPart).at(-1);
  if (!last || !changed.every(isTickable)) return line;
  const key = rowKeyOf(last.control);
  if (key.every(({ text }) => isLineNumber(text))) return line;

  const cellEnds = parts.flatMap((part, index) => ('cellEnd' in part ? [index] : []));
  const tickedCell = cellEnds.filter((index) => index < parts.indexOf(last)).length;
  const lastKept = Math.max(tickedCell, ...key.map(({ position }) => position));
  const end = cellEnds[lastKept];
  if (end === undefined || cellEnds.length - lastKept < MIN_CELLS_LEFT_OUT) return line;
  // Beside frozen columns, a key's place in its own row is not its place in the line.
  const kept = old.slice(0, end).join(' ');
  if (!key.every(({ text }) => kept.includes(text))) return line;
  return { ...line, parts: [...parts.slice(0, end + 1), { text: '…' }] };
}
