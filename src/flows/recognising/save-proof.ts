// Compares what followed a row's save with what followed the recorded one.
import type { SentRequest } from '../../engines/engine.ts';
import { pattern, WORDS } from '../../language/index.ts';
import { MAX_CAPTION } from '../../reading/record-lines.ts';
import { collapse, withoutSpaces } from '../../reading/text.ts';
import type { SaveProof } from '../steps.ts';
import { ANY_TEXT, type Cells, escaped, filledIn, isShort, wordPattern } from '../templates.ts';
import { besides, countsNoneOf, isName } from './messages.ts';
import { says, surplus } from './page-text.ts';
import {
  changedLines,
  type Line,
  newDocuments,
  newMessages,
  newRequests,
  type PageState,
  scriptStatuses,
} from './page-state.ts';
import { cellRemover, isComplaint } from './proof.ts';
import { pathOf } from './targets.ts';

/** One save, and what has followed it so far. */
export interface Save {
  before: PageState;
  now: PageState;
  cells: Cells;
}

/** Something that speaks against a save, unless the recorded one had it too. `name` stands for it under `despite`. */
export type Doubt = { name: string } & (
  { kind: 'errorPage' | 'password' | 'question' | 'complaint' } | { kind: 'request'; status: number }
);

/** In what a save differs from the recorded one. */
export interface Unlike {
  part: Exclude<keyof SaveProof, 'despite'>;
  wanted?: string;
}

const ERROR_PAGE = /^(chrome-error|res):/i;
const QUESTION = /[?？؟]|か。/;
const UNDONE = pattern('i')`${WORDS.undone}\s*($|[.,;!)。，；！）])`;
const SETTLED = pattern('i')`(^|[:：]\s*)(?<state>${WORDS.settled})[.。]?$`;
/** A list as long as this may have further pages. */
const FULL_PAGE = 10;
const MAX_COMPARED = 200;
/** The name of a doubt about a request whose address is not known. */
export const SCRIPT_REQUEST = 'script';
const MAX_QUOTED = 3;

/** An address's path, without the parts that may name a record or a login. */
export function shapeOf(url: string, cells: Cells = {}): string {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}]/gu, '');
  const names = Object.values(cells).map(letters);
  const shape = (part: string): string => {
    const word = letters(new URLSearchParams(`_=${part}`).get('_') ?? '');
    const isOwn = names.some((name) => !isShort(name) && name && word.includes(name));
    return isOwn || /[\d(]|.{40}/.test(part) ? ANY_TEXT : escaped(part);
  };
  return pathOf(url).split('/').map(shape).join('/');
}

export function hasShape(url: string, shape: string): boolean {
  const [parts, wanted] = [pathOf(url).toLowerCase().split('/'), shape.toLowerCase().split('/')];
  return parts.length === wanted.length && wanted.every((part, at) => part === ANY_TEXT || part === parts[at]);
}

/** Those since the save that went to the application, which a counter of visits on another host is not. */
export function requestsOf({ before, now }: Pick<Save, 'before' | 'now'>): SentRequest[] {
  const hosts = [...before.documents, ...now.documents].map(({ url }) => URL.parse(url)?.hostname);
  const all = newRequests(before, now);
  const own = all.filter(({ url, isPage }) => isPage || hosts.includes(URL.parse(url)?.hostname));
  return own.some(({ isWrite }) => isWrite) ? own : all;
}

function failedRequests(save: Save): SentRequest[] {
  const requests = requestsOf(save);
  const good = requests.filter(({ status = 0 }) => status > 0 && status < 400);
  const hasWritten = good.some(({ isWrite }) => isWrite);
  return requests.filter(({ status, isWrite, url, at }) => {
    if (status === undefined || (status > 0 && status < 400)) return false;
    // A page may renew its login and ask again.
    if (status === 401 && good.some((one) => one.url === url && one.at > at)) return false;
    // Beside a save that was accepted, a side panel may fail, and an address that does not exist stores nothing.
    return !hasWritten || (isWrite && status !== 404);
  });
}

/** The page agent knows neither a request's method nor its address. IE has 1223 for 204, and 12000 and up for no answer. */
function failedScriptRequests({ before, now }: Save): Doubt[] {
  const statuses = scriptStatuses(before, now).flatMap((status) => (status === 1223 ? 204 : status || []));
  const failed = statuses.filter((status) => status >= (statuses.some((one) => one < 400) ? 500 : 400));
  return failed.map((status) => ({ kind: 'request', status: status < 12_000 ? status : 0, name: SCRIPT_REQUEST }));
}

/** What speaks against a save with or without a recording. `others` are the new lines that the recording lacks. */
export function doubtsAbout(save: Save, others: string[], hasMessage: boolean): Doubt[] {
  const { before, now, cells } = save;
  const withoutCells = cellRemover(cells);
  const lines = others.map(withoutCells);
  // Beside the recorded message, a remark that something "must" be done is no complaint.
  const complains = (line: string): boolean =>
    isComplaint(line) &&
    (!hasMessage || line.search(WORDS.trouble) <= 0 || WORDS.success.test(line) || WORDS.refused.test(line));
  const found = {
    errorPage: newDocuments(before, now).some(({ url }) => ERROR_PAGE.test(url)),
    password: now.passwords > before.passwords,
    question: lines.some((line) => QUESTION.test(line)) && surplus(before.buttons, now.buttons).length > 0,
    complaint: lines.some(complains),
  };
  return [
    ...failedRequests(save).map(({ url, status = 0 }) => ({
      kind: 'request' as const,
      status,
      name: shapeOf(url, cells),
    })),
    ...failedScriptRequests(save),
    ...(Object.keys(found) as (keyof typeof found)[])
      .filter((kind) => found[kind])
      .map((kind) => ({ kind, name: kind })),
  ];
}

/** Whether the boxes still hold all that they held of the row. Undefined if they held nothing of it. */
export function keepsValues({ before, now, cells }: Save): boolean | undefined {
  const own = Object.values(cells).map(collapse);
  const entered = before.values.filter((value) => value && own.includes(value));
  return entered.length > 0 ? surplus(now.values, entered).length === 0 : undefined;
}

/** A list may shorten a text, or write it in capitals. */
export function isListed(cell: string, lines: Line[]): boolean {
  const plain = (text: string): string => withoutSpaces(text).toLowerCase();
  return lines.some(({ text }) => plain(text).includes(plain(cell).slice(0, 10)));
}

export function listedLines({ before, now }: Save): Line[] {
  return changedLines(before, now).filter(({ kind }) => kind === 'record' || kind === 'item');
}

function mayBePaged({ lines }: PageState): boolean {
  const count = (kind: Line['kind']): number => lines.filter((line) => line.kind === kind).length;
  return count('record') >= FULL_PAGE * 2 || count('item') >= FULL_PAGE;
}

/** A message may gain a class while it fades in. One that trades a class for another is of another kind. */
function isSamePlace(recorded: string, shown: string): boolean {
  const [one = [], other = []] = [recorded, shown].map((place) => place.split(/(?=[#.])/));
  return one.every((name) => other.includes(name)) || other.every((name) => one.includes(name));
}

/** A line that only shows the record: a cell, what the form held, or a name. */
export function isOfRecord({ text, kind }: Line, before: PageState, cells: Cells): boolean {
  if (before.values.includes(text) || !/\p{L}/u.test(cellRemover(cells)(text))) return true;
  return isName(text) && (kind === 'value' || says(before.text, wordPattern(text)));
}

/** The recorded messages that are missing, and the new sentences that are none of them. */
export function compareMessages(
  { says: messages = [], lists }: SaveProof,
  { before, now, cells }: Save,
): { missing: string[]; others: string[] } {
  const changed = changedLines(before, now);
  const rest = new Map<Line, string>();
  const missing = messages.filter(({ text, in: place }) => {
    const candidates = changed.filter((line) => !place || isSamePlace(place, line.place));
    return ![...candidates.slice(0, MAX_COMPARED), ...candidates.slice(MAX_COMPARED).slice(-MAX_COMPARED)].some(
      (line) => {
        const left = besides(text, rest.get(line) ?? line.text, cells, before.values);
        return left && rest.set(line, left.join(' '));
      },
    );
  });
  const others = newMessages(before, now).filter(
    (line) => !(lists && line.kind === 'item') && !isOfRecord(line, before, cells),
  );
  return {
    missing: missing.map(({ text }) => filledIn(text, cells)),
    others: others.map((line) => rest.get(line) ?? line.text).filter(Boolean),
  };
}

/** As "Voucher: Cancelled", which would pass for a detail. A list's or a grid's lines are of other records too. */
function undoneLine({ before, now, cells }: Save): Line | undefined {
  const withoutCells = cellRemover(cells);
  return changedLines(before, now).find(
    ({ text, kind }) => /^(text|heading|value)$/.test(kind) && UNDONE.test(withoutCells(text)),
  );
}

/**
 * As "Voucher: Posted", in one line or in a cell beside its caption. Any other word there would pass for a name. The
 * caption tells it from the state of another record.
 */
export function statesIn({ lines }: PageState, cells: Cells, only?: Set<Line>): string[] {
  const withoutCells = cellRemover(cells);
  return lines.flatMap((line, at) => {
    const { index, groups } = (/^(text|heading|value)$/.test(line.kind) && SETTLED.exec(line.text)) || {};
    const isCell = line.kind === 'value' || /^(td|dd|input)\b/.test(line.place);
    if (!groups || (index === 0 && !isCell) || only?.has(line) === false) return [];
    const before = index === 0 ? (lines[at - 1]?.text ?? '') : line.text.slice(0, index);
    const words = withoutCells(before.split(/[.,;。，；]\s*(?=\p{L})/u).at(-1) ?? '').replace(/\S*\d\S*|[:：]/g, ' ');
    return `${collapse(words).slice(-MAX_CAPTION)}: ${groups['state']}`;
  });
}

function unlikeWordsIn(
  proof: SaveProof,
  { before, now, cells }: Save,
  missing: string[],
  others: string[],
): Unlike | undefined {
  // The first message is the main one. Another may be left out, but nothing else may stand in its place.
  const main = filledIn(proof.says?.[0]?.text ?? '', cells);
  if (missing.includes(main) || (missing.length > 0 && others.length > 0)) return { part: 'says', wanted: missing[0] };
  const count = proof.counts?.find((text) =>
    changedLines(before, now).some((line) => countsNoneOf(text, line.text, cells)),
  );
  if (count) return { part: 'counts', wanted: filledIn(count, cells) };
  const isAlarming = (line: Line): boolean => !!line.isAlarming && line.kind === 'text' && others.includes(line.text);
  return proof.calm && now.lines.some(isAlarming) ? { part: 'calm' } : undefined;
}

function unlikeIn(proof: SaveProof, save: Save, missing: string[], others: string[]): Unlike | undefined {
  const { before, now, cells } = save;
  const page = proof.pages?.find((shape) => !newDocuments(before, now).some(({ url }) => hasShape(url, shape)));
  if (page) return { part: 'pages', wanted: page };
  const words = unlikeWordsIn(proof, save, missing, others);
  if (words) return words;
  const undone = proof.stands && undoneLine(save);
  if (undone) return { part: 'stands', wanted: undone.text };
  const state = proof.states?.find((one) => !statesIn(now, cells).includes(one));
  if (state) return { part: 'states', wanted: state };
  if (proof.clears && keepsValues(save)) return { part: 'clears' };
  const cell = filledIn(proof.lists ?? '', cells);
  if (cell && !isListed(cell, listedLines(save)) && !mayBePaged(now)) return { part: 'lists', wanted: cell };
  if (proof.says?.length === 0 && others.length > 0 && !proof.lists) return { part: 'says' };
  if (proof.posts && now.requests && !requestsOf(save).some(({ isWrite }) => isWrite)) return { part: 'posts' };
  return undefined;
}

/** Where `expect_text` was not seen on the page, as when a dialog held it, the page's other words do not count. */
export function judge(proof: SaveProof, save: Save, expected?: string): { doubt?: Doubt; unlike?: Unlike } {
  const { missing, others } = compareMessages(proof, save);
  const doubt = doubtsAbout(save, expected && !proof.says ? [] : others, !!proof.says?.length).find(
    ({ name }) => !proof.despite?.includes(name),
  );
  return { doubt, unlike: unlikeIn(proof, save, missing, others) };
}

/** With no recording, the words of a page count only where there is no `expect_text` to go by. */
export function judgeUnrecorded(save: Save, expected: string | undefined): Doubt | undefined {
  const lines = changedLines(save.before, save.now)
    .filter(({ text, kind }) => !(/^(record|label)$/.test(kind) && isName(text)))
    .map(({ text }) => text);
  const hasSuccess = lines.some((line) => says(line, WORDS.success.source) && !isComplaint(line));
  return doubtsAbout(save, expected ? [] : lines, false).find(({ kind }) => !(kind === 'question' && hasSuccess));
}

/** What the page has newly said, with whatever reads like a complaint or a question first. */
export function newsOf(before: PageState, now: PageState, proof: SaveProof = {}, cells: Cells = {}): string {
  const { others } = compareMessages(proof, { before, now, cells });
  const lines =
    others.length > 0 ? others : changedLines(before, now).flatMap((line) => (line.kind === 'text' ? line.text : []));
  const weight = (line: string): number =>
    Number(isComplaint(line) || QUESTION.test(line)) * 2 + Number(/[.!。！]$/.test(line));
  const isCaption = (line: string): boolean => /[:：]$/.test(line) && line.length <= MAX_CAPTION && !isComplaint(line);
  const chosen = lines
    .filter((line) => !isCaption(line))
    .toSorted((a, b) => weight(b) - weight(a))
    .slice(0, MAX_QUOTED);
  return chosen.join(' | ').replace(/\.$/, '');
}
