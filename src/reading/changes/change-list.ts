// Differences as an answer gives them, within a budget.
import type { Difference } from './differences.ts';
import { frameTitle } from '../controls/names.ts';
import { frameHeader, type Hints, pageText, type Rendering, renderLine, withHint, WITHOUT_REFS } from '../render.ts';
import { byteLength, shorten } from '../text.ts';
import type { PageDocument } from '../tree.ts';

export interface WindowChanges {
  handle: string;
  /** `same`: the window that the call began in. */
  event: 'same' | 'other' | 'opened' | 'closed';
  differences: Difference[];
  rendering: Rendering;
}

interface Change {
  kind: Difference['kind'] | 'window_opened' | 'window_closed';
  window: string;
  frame?: string;
  url?: string;
  title?: string;
  lines?: string[];
  /** How many more lines there are than were given. */
  omitted_lines?: number;
  /** After a postback: how many lines are as they were, and are left out. */
  unchanged_lines?: number;
}

export interface ChangeList {
  changes: Change[];
  lines: string[];
}

const MARKS: Partial<Record<Difference['kind'], string>> = { appeared: '+ ', vanished: '- ', changed: '~ ' };
const MAX_LINE = 600;
const MAX_VANISHED = 6;
const MAX_DIFFERENCES = 20;

/** A frame's origin is left out when it is that of the page around it. */
function addressOf({ url, frame }: PageDocument): string {
  const origin = frame && URL.parse(frame.document.url)?.origin;
  return origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
}

function headingOf({ kind, document, unchanged }: Difference): string {
  const place = frameHeader(document);
  if (unchanged !== undefined) {
    const leftOut = unchanged > 0 ? ` (${unchanged} unchanged line${unchanged > 1 ? 's' : ''} left out)` : '';
    return `${place} loaded again, so its refs are new${leftOut}`;
  }
  if (kind === 'loaded') {
    const title = document.title && !document.frame ? `  title: ${pageText(document.title, 100)}` : '';
    return `${place} loaded: ${pageText(addressOf(document), 200)}${title}`;
  }
  return MARKS[kind] ? `${place} changed:` : `${place} ${kind}${kind === 'hidden' ? '' : ':'}`;
}

function renderDifference({ kind, lines }: Difference, rendering: Rendering, room: number): string[] {
  // A page that is new is given as a snapshot gives it. A value is news only where it changed in place.
  const style = {
    ...rendering,
    ...(kind === 'vanished' ? WITHOUT_REFS : kind !== 'changed' && { showsValue: () => false }),
  };
  const rendered: string[] = [];
  let used = 0;
  for (const line of kind === 'vanished' && lines.length > MAX_VANISHED ? lines.slice(0, MAX_VANISHED / 2) : lines) {
    const text = used < room ? shorten(renderLine(line, style), MAX_LINE) : '';
    used += byteLength(text) + 6;
    if (used > room) break;
    rendered.push(text);
  }
  return rendered;
}

export function listChanges(windows: WindowChanges[], budget: number, hints?: Hints): ChangeList {
  const list: ChangeList = { changes: [], lines: [] };
  let remaining = windows.reduce(
    (sum, { differences }) => sum + differences.filter(({ lines }) => lines.length).length,
    0,
  );
  let given = 0;
  for (const { handle, event, differences, rendering } of windows) {
    if (event === 'opened' || event === 'closed') list.changes.push({ kind: `window_${event}`, window: handle });
    if (event === 'opened' || event === 'closed') list.lines.push(`window ${handle} ${event}`);
    else if (event === 'other' && differences.length > 0) list.lines.push(`in window ${handle}`);

    let lastHeading = '';
    for (const difference of differences) {
      const { kind, document } = difference;
      if (given++ === MAX_DIFFERENCES) list.lines.push(withHint('more frames changed', hints?.moreLines));
      if (given > MAX_DIFFERENCES) continue;
      // An even share of what is left, so that one long frame does not crowd out the rest.
      const left = budget - byteLength(list.lines.join('\n'));
      const lines = renderDifference(
        difference,
        { ...rendering, hints },
        difference.lines.length ? left / remaining-- : 0,
      );
      const omitted = difference.lines.length - lines.length;
      const heading = headingOf(difference);
      if (heading !== lastHeading || !MARKS[kind]) list.lines.push((lastHeading = heading));
      list.lines.push(...lines.map((line) => `  ${MARKS[kind] ?? ''}${MARKS[kind] ? line.trimStart() : line}`));
      const fate = kind === 'vanished' ? kind : withHint('not shown', hints?.moreLines);
      if (omitted > 0 && budget > 0) list.lines.push(`${omitted} more line${omitted > 1 ? 's' : ''} ${fate}`);
      list.changes.push({
        kind,
        window: handle,
        frame: frameTitle(document),
        ...(kind === 'loaded' && { url: shorten(document.url, 200), title: shorten(document.title, 100) }),
        ...(difference.unchanged !== undefined && { unchanged_lines: difference.unchanged }),
        lines: lines.map((line) => line.trimStart()),
        ...(omitted > 0 && { omitted_lines: omitted }),
      });
    }
  }
  return list;
}
