// What a window says, and whether it has said something anew.
import { isButtonInput } from '../../reading/controls/fields.ts';
import { nameOf } from '../../reading/controls/names.ts';
import { roleOf } from '../../reading/controls/roles.ts';
import { breaksLine, spaced, withoutClock, withoutSpaces } from '../../reading/text.ts';
import { isConcealed, isText, type PageDocument, type PageNode, remembered, rootsFrom } from '../../reading/tree.ts';

/** Between two text nodes of one line. To a pattern it is white space. */
const JOINT = '\f';

export const pageTextOf = remembered((top: PageDocument): string => {
  const pieces: string[] = [];
  const visit = (node: PageNode): void => {
    if (isText(node)) return void (!isConcealed(node.parent) && pieces.push(spaced(node.text), JOINT));
    if (breaksLine(node)) pieces.push('\n');
    if (isButtonInput(node) && roleOf(node)) pieces.push(' ', nameOf(node).text, ' ', JOINT);
    node.children.forEach(visit);
    if (breaksLine(node)) pieces.push('\n');
  };
  if (top.root) rootsFrom(top.root).forEach(visit);
  return pieces.join('').replace(/\s{2,}/g, (gap) => (gap.includes('\n') ? '\n' : gap.includes(' ') ? ' \f' : JOINT));
});

/** Each match with the rest of its text nodes, which tells "Saved as 17" from "Saved as 18". */
export function passagesIn(text: string, pattern: string): string[] {
  return [...text.matchAll(new RegExp(pattern, 'g'))]
    .filter(([match]) => match.trim())
    .map(({ 0: match, index }) => {
      let [from, to] = [index, index + match.length];
      while (from > 0 && !/[\n\f]/.test(text[from - 1] ?? '')) from--;
      while (to < text.length && !/[\n\f]/.test(text[to] ?? '')) to++;
      return withoutSpaces(withoutClock(text.slice(from, to)));
    });
}

export function says(text: string, pattern: string): boolean {
  return passagesIn(text, pattern).length > 0;
}

export function surplus(before: string[], after: string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of before) counts.set(item, (counts.get(item) ?? 0) + 1);
  return after.filter((item) => {
    const left = counts.get(item) ?? 0;
    counts.set(item, left - 1);
    return left <= 0;
  });
}

/** What was there before proves nothing, even if the page has been drawn again since. */
export function saysAnew(before: string, after: string, pattern: string): boolean {
  return surplus(passagesIn(before, pattern), passagesIn(after, pattern)).length > 0;
}

export function newLines(before: string, after: string): string[] {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.replaceAll(JOINT, '').trim());
  return surplus(linesOf(before), linesOf(after)).filter(Boolean);
}
