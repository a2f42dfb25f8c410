// A client of the Python ie-mode-mcp 0.3.0. Every expectation in this folder comes from that server's behaviour.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import type { Arguments, Caller } from '../../../src/selftest/caller.ts';
import { type Site, startSite } from '../../../src/selftest/site.ts';
import { connect } from '../../support/server.ts';

export const text = expect.any(String);
export const number = expect.any(Number);
export const note = expect.stringMatching(/\w/);

/** Any SNAPSHOT made with the default arguments, with exactly its keys. */
export function snapshotWith(known: object = {}) {
  return {
    url: text,
    title: text,
    frame_url: text,
    document_mode: null,
    text,
    controls: expect.any(Array),
    total_controls: number,
    next_offset: null,
    next_text_offset: null,
    offset: 0,
    limit: 200,
    text_offset: 0,
    scope_ref: null,
    note,
    ...known,
  };
}

export const idsOf = (items: { id: string }[]) => items.map(({ id }) => id);
export const byId = (items: any[], key: string) => Object.fromEntries(items.map((item) => [item.id, item[key]]));

export class Classic {
  caller!: Caller;
  site!: Site;
  private seen = 0;

  call = async (name: string, args: Arguments = {}) => JSON.parse(await this.caller.call(name, args));

  /** The reason of a call that must fail. */
  refusal = async (name: string, args: Arguments = {}) => {
    const { isError, text } = await this.caller.attempt(name, args);
    expect(isError, `${name} ${JSON.stringify(args).slice(0, 200)} should fail, and answered: ${text}`).toBe(true);
    const prefix = `Error executing tool ${name}: `;
    expect(text.slice(0, prefix.length)).toBe(prefix);
    return text.slice(prefix.length);
  };

  /** Loads the markup and gives its snapshot. */
  visit = (markup: string) => {
    this.hits();
    return this.call('browser_navigate', { url: this.site.page(markup) });
  };

  /** Loads the markup and gives the refs of its controls, by id. */
  open = async (markup: string) => byId((await this.visit(markup)).controls, 'ref');

  refs = async () => byId((await this.call('browser_snapshot')).controls, 'ref');

  /** A fresh ref for any element. It ends all others. */
  find = async (id: string) => (await this.call('browser_find', { by: 'id', query: id })).matches[0].ref as string;

  values = async (key = 'value') => byId((await this.call('browser_snapshot', { include_values: true })).controls, key);

  isAlive = async (ref: string) => !(await this.caller.attempt('browser_inspect_element', { ref })).isError;

  /** What the page has passed to `hit` since it was opened, or since this was last asked. */
  hits = () => {
    const fresh = this.site.requests.slice(this.seen);
    this.seen = this.site.requests.length;
    return fresh.flatMap((path) => /^\/hit\/(.*)/.exec(path)?.[1] ?? []);
  };

  /** Loads a page that runs the script once its refs are taken, as a page that changes behind the agent's back. */
  openThen = async (markup: string, script: string) => {
    const signal = `go${this.site.requests.length}`;
    const gate = await startGate();
    const refs = await this.open(
      `${markup}<script>fetch('${gate.url}', {mode: 'no-cors'}).then(() => {${script}; hit('${signal}')})</script>`,
    );
    gate.open();
    await expect.poll(() => this.site.hits(signal), { timeout: 20_000, interval: 10 }).toBe(1);
    this.hits();
    return refs;
  };
}

/** One server and one site for the whole file. */
export function classicServer({ args = [] as string[], started = true } = {}) {
  const classic = new Classic();
  beforeAll(async () => {
    classic.site = await startSite(11);
    classic.caller = await connect(['--compat', ...args]);
    if (started) await classic.call('browser_start', { url: classic.site.page('') });
  });
  afterAll(async () => {
    await classic.caller.close();
    await classic.site.close();
  });
  return classic;
}

/** A URL that answers only once it is opened. */
export async function startGate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  const server = createServer((_, response) => void opened.then(() => response.end()));
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, open };
}
