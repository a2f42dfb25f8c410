// How a model would use each server's default tools. It knows the answers so far and the words of its task, no more.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from './connection.ts';
import { type Item, readDevTools, type Reader, readOurs, readPlaywright } from './items.ts';
import { shows } from './judge.ts';

const MAX_LOOKS = 4;
const BETWEEN_LOOKS_MS = 300;

export type Mode = 'native' | 'dom';

export interface Entry {
  ref: string;
  caption: string;
  kind: 'text' | 'select' | 'checkbox';
  value: string;
}

export abstract class Agent {
  abstract readonly read: Reader;

  constructor(readonly connection: Connection) {}

  abstract open(url: string): Promise<string>;
  abstract snapshot(): Promise<string>;
  /** `sought`: the words that are looked for next, so they are asked for in the same call where that is cheaper. */
  abstract click(ref: string, sought?: string[]): Promise<string>;
  abstract fill(entries: Entry[], mode?: Mode): Promise<string>;

  /** The cheapest look at a text anywhere on the page. */
  abstract find(text: string): Promise<string>;

  /** The page after an action: from its answer if that shows all the words, or else by looking until it does. */
  async see(answer: string, ...words: string[]): Promise<Item[]> {
    let items = this.read(await this.unfold(answer));
    for (let looks = 0; !words.every((word) => shows(items, word)); looks++) {
      assert.ok(looks < MAX_LOOKS, `no answer showed ${words.join(', ')}`);
      if (looks > 0) await sleep(BETWEEN_LOOKS_MS);
      items = this.read(await this.look(words));
    }
    return items;
  }

  /** As `see`, with every cell of the row that has this key. */
  seeRow(answer: string, key: string, ...words: string[]): Promise<Item[]> {
    return this.see(answer, key, ...words);
  }

  protected async unfold(answer: string): Promise<string> {
    return answer;
  }

  protected look(words: string[]): Promise<string>;
  protected look(): Promise<string> {
    return this.snapshot();
  }
}

export class OurAgent extends Agent {
  readonly read = readOurs;
  private started = false;

  open(url: string) {
    const tool = this.started ? 'browser_navigate' : 'browser_start';
    this.started = true;
    return this.connection.call(tool, { url });
  }

  snapshot() {
    return this.connection.call('browser_snapshot');
  }

  find(query: string) {
    return this.connection.call('browser_find', { query });
  }

  click(ref: string) {
    return this.connection.call('browser_click', { ref });
  }

  fill(entries: Entry[], mode?: Mode) {
    const fields = entries.map(({ ref, value }) => ({ ref, value }));
    if (fields.length === 1) return this.connection.call('browser_fill', { ...fields[0], mode });
    return this.connection.call('browser_fill_many', { fields, mode });
  }
}

/** Knows the same words as the searching Playwright agent, and has each click show only those. */
export class OurSearchingAgent extends OurAgent {
  override click(ref: string, show?: string[]) {
    return this.connection.call('browser_click', { ref, show });
  }
}

export class PlaywrightAgent extends Agent {
  readonly read = readPlaywright;

  open(url: string) {
    return this.connection.call('browser_navigate', { url });
  }

  snapshot() {
    return this.connection.call('browser_snapshot');
  }

  find(text: string) {
    return this.connection.call('browser_find', { text });
  }

  click(target: string) {
    return this.connection.call('browser_click', { target });
  }

  fill(entries: Entry[]) {
    const [{ ref, value }] = entries as [Entry];
    if (entries.length === 1) return this.connection.call('browser_type', { target: ref, text: value });
    const types = { text: 'textbox', select: 'combobox', checkbox: 'checkbox' };
    const fields = entries.map(({ ref, caption, kind, value }) => ({
      target: ref,
      name: caption,
      type: types[kind],
      value,
    }));
    return this.connection.call('browser_fill_form', { fields });
  }

  /** By default the snapshot after an action goes to a file. */
  protected override async unfold(answer: string) {
    const path = /\[Snapshot\]\((.+)\)/.exec(answer)?.[1];
    return path ? this.connection.read(path) : answer;
  }
}

/** Never reads a whole page: it searches for words that it has been told, and has them right the first time. */
export class SearchingPlaywrightAgent extends PlaywrightAgent {
  protected override async unfold() {
    return '';
  }

  protected override look(words: string[]) {
    return this.connection.call('browser_find', words.length === 1 ? { text: words[0] } : { regex: words.join('|') });
  }

  /** A match comes with a few lines only, but also with the ref of its row. */
  override async seeRow(answer: string, key: string) {
    const found = await this.see(answer, key);
    const above = found.slice(
      0,
      found.findIndex(({ name }) => name === key),
    );
    const target = above.findLast(({ role }) => role === 'row')?.ref;
    return this.read(await this.connection.call('browser_snapshot', { target }));
  }
}

export class DevToolsAgent extends Agent {
  readonly read = readDevTools;

  private call(name: string, args = {}) {
    return this.connection.call(name, { pageId: 1, ...args });
  }

  async open(url: string) {
    const answer = await this.call('navigate_page', { url });
    assert.ok(!answer.startsWith('Unable'), answer);
    return answer;
  }

  snapshot() {
    return this.call('take_snapshot');
  }

  /** It has no search. */
  find() {
    return this.snapshot();
  }

  click(uid: string, sought?: string[]) {
    return this.call('click', { uid, ...(sought && { includeSnapshot: true }) });
  }

  fill(entries: Entry[]) {
    const elements = entries.map(({ ref, value }) => ({ uid: ref, value }));
    return elements.length === 1 ? this.call('fill', elements[0]) : this.call('fill_form', { elements });
  }
}
