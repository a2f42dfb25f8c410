// Cuts one page out of the texts of several frames. Following its offsets gives each character once.
import { byteLength, fit } from './text.ts';
import type { PageDocument } from './tree.ts';

export interface Section {
  document: PageDocument;
  content: string;
}

// The indent of a line, or the escape of its end in JSON.
const LINE_BYTES = 2;
const SECTION_BYTES = 250;

function sizeOf(text: string): number {
  return byteLength(JSON.stringify(text)) + text.split('\n').length * LINE_BYTES;
}

/** Ends at the end of a line, unless that would waste half of the room. */
function head(text: string, characters: number, bytes: number): string {
  const kept = fit(text, characters, bytes, sizeOf);
  const lineEnd = kept.lastIndexOf('\n') + 1;
  return kept.length < text.length && lineEnd > kept.length / 2 ? kept.slice(0, lineEnd) : kept;
}

export function pageOfSections(
  all: Section[],
  offset: number,
  limit: number,
  room: number,
): { sections: Section[]; total: number; next: number | null } {
  const total = all.reduce((sum, { content }) => sum + content.length, 0);
  const sections: Section[] = [];
  let [start, at, left] = [0, offset, room];
  for (const { document, content } of all) {
    const rest = content.slice(at - start);
    start += content.length;
    if (!rest) continue;
    const kept = head(rest, offset + limit - at, left - SECTION_BYTES);
    if (kept) sections.push({ document, content: kept });
    at += kept.length;
    left -= sizeOf(kept) + SECTION_BYTES;
    if (kept.length < rest.length) break;
  }
  return { sections, total, next: at < total ? at : null };
}
