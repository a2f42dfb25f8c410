// Narrows an action's changes to the lines that the caller asked to see.
import { normalize } from '../../language/normalize.ts';
import { type ChangeList, listChanges, type WindowChanges } from './change-list.ts';
import type { Difference } from './differences.ts';
import { isControlPart, type Line } from '../outline.ts';
import { type Hints, renderLine, WITHOUT_REFS } from '../render.ts';

/** More loose text than this is content, and no message. */
const MAX_MESSAGES = 5;

export interface NarrowedList extends ChangeList {
  /** How many changed lines were not asked for. */
  leftOut?: number;
  /** The texts that no line holds. With any, the page is not the one that was expected, and nothing is left out. */
  missing?: string[];
}

/** New loose text in a page that was not replaced. It is always kept, since it may be an error message. */
function messagesIn({ kind, lines }: Difference): Line[] {
  if (kind !== 'appeared' && kind !== 'changed') return [];
  return lines.filter(({ style, parts }) => style !== 'row' && !parts.some(isControlPart)).slice(0, MAX_MESSAGES);
}

/** A frame that is hidden or replaced is reported even with no line, since its refs end. Of nested ones, only the outermost. */
function isReportedWithoutLines({ kind, document }: Difference, all: Difference[]): boolean {
  const around = document.frame?.document;
  return (
    kind === 'hidden' || (kind === 'loaded' && !all.some((other) => other.kind === kind && other.document === around))
  );
}

export function listChangesHolding(
  texts: string[],
  windows: WindowChanges[],
  budget: number,
  hints?: Hints,
): NarrowedList {
  const all = windows.flatMap(({ differences }) => differences);
  const shown = all
    .flatMap(({ lines }) => lines)
    .map((line) => ({ line, text: normalize(renderLine(line, WITHOUT_REFS)) }));
  const holders = texts
    .map((text) => normalize(text))
    .map((wanted) => shown.filter(({ text }) => text.includes(wanted)));
  const missing = texts.filter((_, index) => holders[index]?.length === 0);
  if (missing.length > 0) return { ...listChanges(windows, budget, hints), missing };

  const kept = new Set([...holders.flat().map(({ line }) => line), ...all.flatMap(messagesIn)]);
  const isKept = (line: Line): boolean => kept.has(line) || line.style === 'marker';
  const narrowed = windows.map((window) => ({
    ...window,
    differences: window.differences
      .map((difference) => ({ ...difference, lines: difference.lines.filter(isKept) }))
      .filter((difference) => difference.lines.length > 0 || isReportedWithoutLines(difference, all)),
  }));
  return { ...listChanges(narrowed, budget, hints), leftOut: shown.filter(({ line }) => !isKept(line)).length };
}
