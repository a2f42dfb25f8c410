// Works a page as a model would that knows the words on the screen: it takes each ref from an answer, and runs no script.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Arguments, Caller } from '../../../src/selftest/caller.ts';

/** The words that follow a ref in an answer, with or without the role: `Save`, `button Save`. */
export type Words = string | RegExp;

/** A model takes longer than this between two calls, in which a menu has time to open. */
export const THINKING_MS = 700;

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

function refAt(answer: string, words: Words): string | undefined {
  const source = typeof words === 'string' ? String.raw`(?:[a-z]+ )?${escaped(words)}(?=[\s?]|$)` : words.source;
  return new RegExp(String.raw`\[(e\d+)\] (?:${source})`, 'm').exec(answer)?.[1];
}

export function requireFair(tool: string, args: Arguments) {
  assert.doesNotMatch(tool, /evaluate|script|navigate/, 'A task runs no script, and gets one attempt.');
  assert.doesNotMatch(String(args.by), /css|xpath|id/, 'A task does not know the markup.');
}

export class Agent {
  constructor(protected readonly caller: Pick<Caller, 'call'>) {}

  async call(tool: string, args: Arguments = {}): Promise<string> {
    requireFair(tool, args);
    const answer = await this.caller.call(tool, args);
    if (answer.includes('Changes that come late')) await sleep(THINKING_MS);
    return answer;
  }

  look(): Promise<string> {
    return this.call('browser_snapshot', { include_values: true });
  }

  /** The first ref of the page that stands before the words. Plain text has none, so it is then searched for. */
  async ref(words: Words): Promise<string> {
    const page = await this.look();
    const found = refAt(page, words);
    if (found) return found;
    const matches = typeof words === 'string' ? await this.call('browser_find', { query: words }) : '';
    const searched = refAt(matches, words) ?? /\be\d+\b/.exec(matches)?.[0];
    assert.ok(searched, `No ref stands before ${words} in:\n${page}`);
    return searched;
  }

  async on(words: Words, tool: string, args: Arguments = {}): Promise<string> {
    return this.call(tool, { ref: await this.ref(words), ...args });
  }

  click(words: Words, args: Arguments = {}) {
    return this.on(words, 'browser_click', args);
  }

  fill(words: Words, value: string) {
    return this.on(words, 'browser_fill', { value });
  }

  select(words: Words, label: string, args: Arguments = {}) {
    return this.on(words, 'browser_select', { label, ...args });
  }

  setChecked(words: Words, checked: boolean) {
    return this.on(words, 'browser_set_checked', { checked });
  }

  async drag(from: Words, to: Words, args: Arguments = {}) {
    return this.on(from, 'browser_drag', { to_ref: await this.ref(to), ...args });
  }

  /** The first table, or the one that the words name. One that is marked as partial has not been read. */
  async table(args: Arguments = {}, words: Words = /table /) {
    const answer = await this.on(words, 'browser_read_table', args);
    assert.doesNotMatch(answer, /^partial:/m);
    const cellsIn = (lines = '') => lines.split('\n').map((line) => line.split('|').map((cell) => cell.trim()));
    const rows = /^rows [\d-]+:\n([^]*?)\ntotal_rows:/m.exec(answer)?.[1];
    return { headers: cellsIn(/^headers:\n(.*)/m.exec(answer)?.[1])[0], rows: rows ? cellsIn(rows) : [] };
  }
}
