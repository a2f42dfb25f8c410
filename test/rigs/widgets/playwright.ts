// Playwright MCP on the tasks that consist of clicks, hovers and drags on words that are shown. Those are one call on either side.
// A script for any other task would be our guess at how a model gets by, or would read a table in our own format.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Arguments } from '../../../src/selftest/caller.ts';
import { Connection } from '../bench/connection.ts';
import { readPlaywright } from '../bench/items.ts';
import { SERVERS } from '../bench/servers.ts';
import { Agent, THINKING_MS, type Words } from './agent.ts';
import type { Server } from './attempt.ts';

const SCRIPTED = /^browser_(click|hover|drag)$/;

class NotScripted extends Error {}

class PlaywrightAgent extends Agent {
  override async ref(words: Words): Promise<string> {
    // A role before the words is one of ours.
    if (typeof words !== 'string' || /^[a-z]+ /.test(words)) throw new NotScripted();
    await sleep(THINKING_MS);
    const page = await this.caller.call('browser_snapshot');
    const items = readPlaywright(page);
    const at = [(name: string) => name === words, (name: string) => name.includes(words)]
      .map((fits) => items.findIndex(({ name }) => fits(name.replace(/^"|"$/g, ''))))
      .find((index) => index >= 0);
    // Loose text has no ref of its own.
    const ref = at !== undefined && items.slice(0, at + 1).findLast((item) => item.ref)?.ref;
    assert.ok(ref, `No ref stands by ${words} in:\n${page}`);
    return ref;
  }

  override look(): Promise<string> {
    throw new NotScripted();
  }

  override async call(tool: string, { ref: target, to_ref, action, modifiers, ...rest }: Arguments = {}) {
    if (Object.keys(rest).length > 0 || !SCRIPTED.test(tool)) throw new NotScripted();
    if (tool === 'browser_drag') return this.caller.call(tool, { startTarget: target, endTarget: to_ref });
    const held = (modifiers as string[] | undefined)?.map((name) => name[0] + name.slice(1).toLowerCase());
    const press = { doubleClick: action === 'double', button: action === 'right' ? action : 'left', modifiers: held };
    return this.caller.call(tool, { target, ...(tool === 'browser_click' && press) });
  }

  override async on(words: Words, tool: string, args: Arguments = {}) {
    if (!SCRIPTED.test(tool)) throw new NotScripted();
    return super.on(words, tool, args);
  }
}

export async function startPlaywright(log: (text: string) => void): Promise<Server> {
  const connection = await Connection.open(SERVERS.playwright.launch, log);
  return {
    agent: new PlaywrightAgent(connection),
    open: (url) => connection.call('browser_navigate', { url }),
    async state(expression) {
      // In the page's own scope, since Playwright's has variables that would hide the page's.
      const read = `() => JSON.stringify([window.eval(${JSON.stringify(expression)})])`;
      const answer = await connection.call('browser_evaluate', { function: read });
      return JSON.parse(JSON.parse(/^### Result\n(.*)/m.exec(answer)![1]))[0];
    },
    leavesOut: (error) => error instanceof NotScripted,
    close: () => connection.close(),
  };
}
