// The one input under way, and whether it has arrived.
import { decode, encode } from './codec.ts';
import { collapse, isBelowMode, isShown, listen, valueOf } from './dom.ts';
import { map } from './lists.ts';
import type { FieldInput, Input, Point, RecordCheck, Verdict } from './protocol.ts';
import { isSecret } from './record.ts';
import { find, isCurrent, type KnownElement } from './registry.ts';

export interface Watch {
  token: string;
  input: Input;
  target: KnownElement;
  hit: DomElement;
  at: Point;
  verdict: Verdict;
  /** Each removes one. */
  receiptListeners: (() => void)[];
  /** A click on what may be an entry of a list that has dropped down from a field, or a part of a calendar. */
  mayEndAtPress?: boolean;
  record?: RecordCheck;
  readFields?: () => void;
  /** More presses of a repeated key are to come. */
  isUnfinished?: () => boolean;
  ended: boolean;
  /** Runs when the watch ends. It sets `sealed` if input that comes later will be stopped. */
  onEnd: () => void;
}

/** An input, its control, and where to note what the control holds. */
export interface Reading {
  input: Input | FieldInput;
  target: KnownElement;
  verdict: { holds: Verdict['holds']; actual: Verdict['actual'] };
}

export const RECEIPT_KEY = '__ieModeMcpReceipt';
// A watch that nobody asks about must not go on stopping the person's own input.
const ABANDONED_AFTER_MS = 120000;
// A verdict that is given as the page leaves may never reach Node, so the receipt outlasts the watch.
const RECEIPT_MS = 3000;

let current: Watch | null = null;
let abandonTimer = 0;
/** The last token that Node asked about before it was armed. That input must not start later. */
let unknownToken = '';
let receipt: { token: string; verdict: Verdict } | null = null;

function withLineFeeds(text: string): string {
  // Below mode 9 a textarea gives back CRLF for LF.
  return text.replace(/\r\n?/g, '\n');
}

/** Compares the control with what was asked for, for as long as it exists. */
export function readBack({ input, target, verdict }: Reading): void {
  if (!find(target.id)) return;
  const element = target.element;
  const value = valueOf(element, target.owner.document);
  if (input.kind === 'fill') {
    // An editor holds markup, in which runs of white space are not kept.
    const normalise = typeof element.value === 'string' ? withLineFeeds : collapse;
    verdict.holds = normalise(value) === normalise(input.value);
    verdict.actual = verdict.holds || isSecret(target) ? null : value.substring(0, 200);
  } else if (input.kind === 'file') {
    // The value is C:\fakepath\name or the real path, depending on the zone.
    // It need not last: a page that uploads at once empties the input again.
    const isWhole = (element.files?.length ?? 1) === input.names.length;
    const first = value.replace(/^.*[\\/]/, '').toLowerCase();
    verdict.holds ||= isWhole && map(input.names, (name) => name.toLowerCase() === first || undefined).length > 0;
  } else if (input.kind === 'select') {
    const options = element.options || [];
    const hasOthers = input.only && map(options, (option) => option.selected || undefined).length > 1;
    verdict.holds = element.multiple
      ? !!options[input.index]?.selected && !hasOthers
      : element.selectedIndex === input.index;
  } else if (input.kind === 'check') {
    verdict.holds = !!element.checked === input.checked;
  }
}

// An input that replaces the page takes this agent with it. The receipt tells the next agent what arrived.
function leaveReceipt(): void {
  try {
    if (current && window.sessionStorage) {
      window.sessionStorage.setItem(RECEIPT_KEY, encode({ token: current.token, verdict: current.verdict }));
    }
  } catch {
    // Storage is switched off or full. The caller is told that delivery was not witnessed.
  }
}

export function collectReceipt(): void {
  try {
    const storage = window.sessionStorage;
    const text = storage && storage.getItem(RECEIPT_KEY);
    if (!storage || !text) return;
    storage.removeItem(RECEIPT_KEY);
    receipt = decode(text) as typeof receipt;
    // A batch ends with its page.
    if (receipt?.verdict.progress && receipt.verdict.arrived === 'partly') {
      receipt.verdict.arrived = 'yes';
      receipt.verdict.progress.sign = 'departing';
    }
  } catch {
    // As above.
  }
}

function end(watch: Watch): void {
  if (watch.ended) return;
  watch.ended = true;
  for (let i = 0; i < watch.receiptListeners.length; i++) window.setTimeout(watch.receiptListeners[i]!, RECEIPT_MS);
  watch.onEnd();
}

function charsetOf({ element, owner: { document } }: KnownElement): string {
  // IE sends a form in the page's encoding whatever the form accepts.
  const accepted = !document.documentMode && element.form?.getAttributeNode('accept-charset')?.nodeValue;
  return '' + (accepted || document.characterSet || document.charset || '');
}

export function beginWatch(token: string, input: Input, target: KnownElement, hit: DomElement, at: Point): Watch {
  if (current) end(current);
  const charset = input.kind === 'fill' || input.kind === 'batch' ? charsetOf(target) : '';
  const verdict: Verdict = { arrived: 'no', sealed: false, stray: null, holds: null, actual: null, charset };
  // A listener of its own, since adding the same one twice adds it once.
  const onLeave = (): void => leaveReceipt();
  const receiptListeners = [
    listen(window, 'beforeunload', onLeave),
    // Only mode 11 fires pagehide.
    listen(window, isBelowMode(window.document, 11) ? 'unload' : 'pagehide', onLeave),
  ];
  const watch: Watch = { token, input, target, hit, at, verdict, receiptListeners, ended: false, onEnd: () => {} };
  current = watch;
  // One timer for all: each would keep its watch, and every page that the watch knew, in memory.
  window.clearTimeout(abandonTimer);
  abandonTimer = window.setTimeout(() => end(watch), ABANDONED_AFTER_MS);
  return watch;
}

export function isWatched(token: string): boolean {
  return token === unknownToken || (!!current && current.token === token);
}

function hasDisappeared({ id, element, owner }: KnownElement): boolean {
  return isCurrent(owner) && !(find(id) && isShown(element, owner.view));
}

export function verdictOn(token: string, last: boolean): Verdict | null {
  const watch = current;
  if (!watch || watch.token !== token) {
    unknownToken = token;
    return receipt && receipt.token === token ? receipt.verdict : null;
  }
  if (watch.ended) return watch.verdict;

  const { input, verdict } = watch;
  watch.readFields?.();
  // These two leave no event that every mode and driver can be relied on to fire.
  const provenByState = input.kind === 'file' || input.kind === 'select';
  if (provenByState || verdict.arrived !== 'no') readBack(watch);
  if (provenByState && verdict.holds) verdict.arrived = 'yes';
  // Such a target acts as the button goes down and takes itself away, so no more of the click can reach it.
  if (verdict.arrived === 'partly' && watch.mayEndAtPress && hasDisappeared(watch.target)) verdict.arrived = 'yes';
  if (verdict.arrived === 'yes' && watch.isUnfinished?.()) verdict.arrived = 'partly';
  if (last || (verdict.arrived === 'yes' && verdict.holds !== false)) end(watch);
  return verdict;
}
