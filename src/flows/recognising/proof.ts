// Whether a text that holds `expect_text` tells of a save. "Could not be saved" and "0 rows saved" hold it too.
import { withoutClock, withoutSpaces } from '../../reading/text.ts';
import { type Cells, isShort, wordPattern } from '../templates.ts';
import { newLines, surplus } from './page-text.ts';
import { WORDS, ZERO_COUNT } from '../../language/index.ts';

interface Mention {
  sentence: string;
  isDenied: boolean;
  /** With the rest of its text nodes, which tells "Saved as 17" from "Saved as 18". */
  passage: string;
}

const SENTENCE_END = /\n|[.!?](?=\s)|[。！？]/;
const REACH = 300;

/** A customer may be called "Not Just Bikes". */
export function cellRemover(cells: Cells): (text: string) => string {
  const patterns = Object.values(cells)
    .filter((cell) => cell.trim() && !isShort(cell.trim()) && cell.length <= REACH)
    .sort((a, b) => b.length - a.length)
    .map((cell) => new RegExp(wordPattern(cell)));
  return (text) => patterns.reduce((rest, cell) => rest.replace(cell, '…'), text.replaceAll('\f', ''));
}

/** How often it counts no records. */
export function zerosIn(text: string): number {
  return text.match(new RegExp(ZERO_COUNT, 'gi'))?.length ?? 0;
}

/** The words of `expect_text` itself deny nothing: a job may be to get "Claim rejected". */
function mentionsIn(text: string, pattern: string, cells: Cells): Mention[] {
  const withoutCells = cellRemover(cells);
  const ownZeros = zerosIn(pattern.replaceAll(String.raw`\s*`, ''));
  return [...text.matchAll(new RegExp(pattern, 'g'))]
    .filter(([match]) => match.trim())
    .map(({ 0: match, index }) => {
      const end = index + match.length;
      const [left, right] = [text.slice(Math.max(0, index - REACH), index), text.slice(end, end + REACH)];
      const around = (before: string, after: string, edge: RegExp): [string, string] => [
        before.split(edge).at(-1) ?? '',
        after.split(edge)[0] ?? '',
      ];
      const rest = /[.!。！]$/.test(match) ? '' : right;
      const [lead, tail] = around(withoutCells(left), withoutCells(rest), SENTENCE_END);
      const said = match.replaceAll('\f', '');
      const isDenied =
        WORDS.notYet.test(lead) ||
        [lead, tail].some((part) => WORDS.trouble.test(part) || WORDS.negation.test(part)) ||
        zerosIn(lead + said + tail) > ownZeros;
      return {
        sentence: around(left, rest, SENTENCE_END).join(match).replaceAll('\f', '').trim(),
        isDenied,
        passage: withoutSpaces(withoutClock(around(left, right, /[\n\f]/).join(match))),
      };
    });
}

/** What was there before proves nothing. */
export function provesAnew(before: string, after: string, pattern: string, cells: Cells): boolean {
  const proofsIn = (text: string): string[] =>
    mentionsIn(text, pattern, cells).flatMap(({ isDenied, passage }) => (isDenied ? [] : [passage]));
  return surplus(proofsIn(before), proofsIn(after)).length > 0;
}

/** The new sentence that holds the text and denies it. */
export function denialIn(before: string, after: string, pattern: string, cells: Cells): string | undefined {
  const denialsIn = (text: string): string[] =>
    mentionsIn(text, pattern, cells).flatMap(({ isDenied, sentence }) => (isDenied ? [sentence] : []));
  return surplus(denialsIn(before), denialsIn(after))[0];
}

/** "Saved, not yet approved" and "Rejected successfully" do. "Could not be saved" does not. */
export function affirms(sentence: string): boolean {
  const at = sentence.search(WORDS.success);
  const lead = sentence.slice(0, at).replace(WORDS.refused, '');
  return at >= 0 && ![WORDS.negation, WORDS.notYet, WORDS.trouble, ZERO_COUNT].some((words) => words.test(lead));
}

/** "Is being saved" is no last word. */
export function isUnderWay(line: string): boolean {
  return WORDS.underWay.test(line) || /(\.\.\.|…)$/.test(line);
}

export function isComplaint(line: string): boolean {
  const deniesSuccess =
    (WORDS.success.test(line) || WORDS.affected.test(line)) && (WORDS.negation.test(line) || ZERO_COUNT.test(line));
  return line.length < REACH && (WORDS.trouble.test(line) || deniesSuccess);
}

/** The first new line that reads like a complaint. */
export function complaintIn(before: string, after: string): string | undefined {
  return newLines(before, after).find(isComplaint);
}
