// Writes down what followed the example's save, with nothing in it that belongs to that record or that login alone.
import { WORDS } from '../../language/index.ts';
import { sentencesIn, WORD } from '../recognising/messages.ts';
import {
  changedLines,
  isAwaiting,
  type Line,
  newDocuments,
  newDownloads,
  newMessages,
  type PageState,
} from '../recognising/page-state.ts';
import { says } from '../recognising/page-text.ts';
import {
  compareMessages,
  doubtsAbout,
  isListed,
  isOfRecord,
  judge,
  keepsValues,
  listedLines,
  requestsOf,
  type Save,
  shapeOf,
  statesIn,
} from '../recognising/save-proof.ts';
import type { SaveProof } from '../steps.ts';
import {
  ANY_NUMBER,
  ANY_TEXT,
  type Cells,
  escaped,
  filledIn,
  isShort,
  patternOf,
  slot,
  wordPattern,
} from '../templates.ts';

type Message = NonNullable<SaveProof['says']>[number];

const MAX_MESSAGES = 5;
const MAX_LENGTH = 200;
/** Where a message is likeliest to be the application's own word on the save. */
const KINDS: Line['kind'][] = ['text', 'heading', 'value', 'label', 'item', 'record'];
const CLAUSE_END = /(?<=[,;，；、(（])/;
const AFTER_CAPTION = /(?<=\p{L}\s?[:：]\s?)(?![\s/]|\{\{[^{}]+\}\}\P{L}*$).*\p{L}.*?(?=[,;.，；、。]?$)/u;

function isSentence(text: string): boolean {
  return (text.replace(/\{\{.*?\}\}/g, '').match(WORD) ?? []).length > 1;
}

/** A code that was given out may be a password. 0 and 1 stay, since they may count what was saved. */
function withoutCodes(text: string): string {
  return escaped(text).replace(WORD, (word) => {
    if (/[\d@]/.test(word)) return /^[01]$/.test(word) ? word : ANY_NUMBER;
    return /\p{Ll}\p{Lu}.*\p{Lu}|[!-~]{25}/u.test(word) ? ANY_TEXT : word;
  });
}

function templateOf(line: string, examples: Cells): string {
  const usable = Object.entries(examples)
    .filter(([, example]) => example.trim() && !isShort(example.trim()))
    .sort(([, a], [, b]) => b.length - a.length);
  const parts =
    usable.length > 0 ? line.split(new RegExp(`(${usable.map(([, text]) => wordPattern(text)).join('|')})`)) : [line];
  const nameOf = (text: string): string => usable.find(([, example]) => says(text, wordPattern(example)))?.[0] ?? '*';
  return parts.map((part, index) => (index % 2 === 1 ? slot(nameOf(part)) : withoutCodes(part))).join('');
}

/** What follows a caption is the record's own, unless it is the message itself, as in "Status: booked". */
function withoutDetails(sentence: string, isMain: (clause: string, index: number) => boolean): string {
  const general = (clause: string, index: number): string => {
    const isOutcome = WORDS.outcome.test(clause.split(/[:：]/)[0] ?? '');
    const isDetail = !(isMain(clause, index) || isOutcome) || WORDS.password.test(clause);
    return isDetail ? clause.replace(AFTER_CAPTION, ANY_TEXT) : clause;
  };
  return sentence.split(CLAUSE_END).map(general).join('');
}

function byKind(lines: Line[]): Line[] {
  return lines.toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

/** The rows of a list take turns in their classes. */
function messageAt({ place, kind }: Line, text: string): Message {
  return { text, in: kind === 'record' || kind === 'item' ? place.replace(/\..*/, '') : place };
}

/** The sentence around `expect_text`. */
function provingMessage({ before, now, cells }: Save, pattern: string): Message[] | undefined {
  const [line] = byKind(changedLines(before, now).filter(({ text }) => says(text, pattern)));
  if (!line) return undefined;
  const holdsProof = (template: string): boolean =>
    says(filledIn(template, cells).replaceAll(ANY_NUMBER, '0'), pattern);
  const whole = templateOf(line.text, cells);
  const sentence = sentencesIn(whole).find(holdsProof) ?? whole;
  const hasClause = sentence.split(CLAUSE_END).some(holdsProof);
  // A script without capitals does not show which words of a clause are a name.
  const general = withoutDetails(sentence, (clause) => !hasClause || holdsProof(clause))
    .split(CLAUSE_END)
    .map((clause) => (hasClause && !holdsProof(clause) && /^[^{]*\p{Lo}[^{]*$/u.test(clause) ? ANY_TEXT : clause));
  return [messageAt(line, general.join(''))];
}

function messagesOf({ before, now, cells }: Save): Message[] {
  const lines = changedLines(before, now).filter(
    (line) => /^(text|heading)$/.test(line.kind) && line.text.length <= MAX_LENGTH && !isOfRecord(line, before, cells),
  );
  // What is said in new words comes before a count that has moved.
  const worded = new Set(newMessages(before, now));
  const chosen = byKind(lines.some((line) => worded.has(line)) ? lines.filter((line) => worded.has(line)) : lines);
  const all = chosen.flatMap((line) => sentencesIn(templateOf(line.text, cells)).map((text) => ({ line, text })));
  const main = all.find(
    ({ line, text }) =>
      line.kind === 'text' && isSentence(text) && !AFTER_CAPTION.test(text.split(CLAUSE_END)[0] ?? ''),
  );
  return [...new Set([...(main ? [main] : []), ...all])].slice(0, MAX_MESSAGES).map((one) =>
    messageAt(
      one.line,
      withoutDetails(one.text, (_, index) => !main || (one === main && index === 0)),
    ),
  );
}

/** As in "accepted: 1, rejected: 0", beside the sentence that holds `expect_text`. */
function countsIn({ before, now, cells }: Save, { says: said = [] }: SaveProof): string[] {
  return newMessages(before, now)
    .filter(({ kind, text }) => kind === 'text' && text.length <= MAX_LENGTH)
    .flatMap(({ text }) => sentencesIn(templateOf(text, cells)))
    .filter((text) => /(^|[\s:：])1(?![\d.,/-]?\d)/.test(text) && !said.some((one) => one.text === text))
    .map((text) => withoutDetails(text, () => false))
    .slice(0, MAX_MESSAGES);
}

/** Those that the save brought, and that lasted. One that was typed or chosen differs from row to row. */
function statesOf({ before, now, cells }: Save, last: PageState): string[] {
  const [changed, lasting] = [new Set(changedLines(before, now)), statesIn(last, cells)];
  const entered = [...before.values, ...Object.values(cells)].map((text) => `: ${text.toLowerCase()}`);
  return [...new Set(statesIn(now, cells, changed))].filter(
    (state) => lasting.includes(state) && !entered.some((end) => state.toLowerCase().endsWith(end)),
  );
}

function proofWith(messages: Message[], save: Save, mayList: boolean): SaveProof {
  const { before, now, cells } = save;
  const proof: SaveProof = {};
  const pages = newDocuments(before, now).filter(({ url }) => /^https?:/i.test(url));
  if (pages.length > 0) proof.pages = [...new Set(pages.map(({ url }) => shapeOf(url, cells)))];
  proof.says = messages;
  if (messages.length > 0) proof.calm = proof.stands = true;
  if (keepsValues(save) === false) proof.clears = true;
  const [listed] = Object.entries(cells)
    .filter(([, example]) => !isShort(example) && /\p{L}/u.test(example) && isListed(example, listedLines(save)))
    .map(([name]) => slot(name));
  if (mayList && listed) proof.lists = listed;
  if (messages.length === 0 && requestsOf(save).some(({ isWrite }) => isWrite)) proof.posts = true;
  return proof;
}

/** Of the moments after the save, the one that shows its outcome. A message may be gone at a later look. */
function outcomeAmong(before: PageState, states: PageState[], pattern: string | undefined): PageState | undefined {
  const shows = (now: PageState): boolean =>
    pattern ? changedLines(before, now).some(({ text }) => says(text, pattern)) : newMessages(before, now).length > 0;
  const still = states.filter((now) => !isAwaiting(before, now));
  return (pattern ? (still.find(shows) ?? states.find(shows)) : still.findLast(shows)) ?? still.at(-1) ?? states.at(-1);
}

/** `states` are the looks after the save. `isReported`: a dialog told of it, and the flow has that dialog's whole text. */
export function describeSave(
  before: PageState | undefined,
  states: PageState[],
  examples: Cells,
  expectText: string | undefined,
  isReported = false,
): SaveProof {
  const pattern = expectText && patternOf(expectText, examples);
  const now =
    before &&
    outcomeAmong(
      before,
      states.filter(({ at }) => at > before.at),
      pattern,
    );
  if (!before || !now) return {};
  const save = { before, now, cells: examples };
  const messages = pattern ? provingMessage(save, pattern) : isReported ? undefined : messagesOf(save);
  const proof = messages ? proofWith(messages, save, !pattern) : {};
  const last = states.at(-1) ?? now;
  const counts = pattern ? countsIn(save, proof) : [];
  if (counts.length > 0) proof.counts = counts;
  const settled = messages ? statesOf(save, last) : [];
  if (settled.length > 0) proof.states = settled;
  if (newDownloads(before, last).length > 0) proof.file = true;
  // What the example itself would not pass, such as silence beside a page of its details, is left out.
  for (let unlike; (unlike = judge(proof, save).unlike);) delete proof[unlike.part];
  if (judge(proof, { ...save, now: last }).unlike?.part === 'calm') delete proof.calm;
  if (judge({ stands: true }, { ...save, now: last }).unlike) delete proof.stands;
  const doubts = [now, last].flatMap((state) =>
    doubtsAbout({ ...save, now: state }, compareMessages(proof, { ...save, now: state }).others, !!proof.says?.length),
  );
  const despite = new Set(doubts.map(({ name }) => name));
  return despite.size > 0 ? { ...proof, despite: [...despite] } : proof;
}
