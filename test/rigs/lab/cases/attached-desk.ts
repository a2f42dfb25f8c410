// The stand-in iexplore.exe, a person who uses it, and the built server beside them.
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Caller } from '../../../../src/selftest/caller.ts';
import { type CaseContext, until } from '../support/case.ts';
import { start } from './programs.ts';

const { TRIDENT = '', BRIDGE_PORT = '' } = process.env;

export function startTrident() {
  start(TRIDENT, [BRIDGE_PORT]).child.stderr!.pipe(process.stderr);
}

export function serverOf({ paths, dir }: CaseContext, args: string[]) {
  const bundle = join(dirname(paths.helper), 'ie-mode-mcp.cjs');
  return {
    command: paths.node,
    args: [bundle, '--files-from', dir, '--output-dir', dir, ...args],
    env: { ...process.env, IE_MODE_HOME: join(dir, 'state'), STAND_IN_TRIGGER: join(dir, 'trigger') },
  };
}

export async function person(does: string, details: object) {
  const socket = connect(Number(BRIDGE_PORT), '127.0.0.1');
  socket.write(`${JSON.stringify({ ask: `person ${does}`, ...details })}\n`);
  const { value } = await createInterface(socket)[Symbol.asyncIterator]().next();
  socket.destroy();
  return JSON.parse(value);
}

/** The person opens a tab, and it is on the desktop by the time this returns. */
export async function openTab(caller: Caller, url: string, background = false): Promise<{ context: string }> {
  const tab = await person('opens', { url, background });
  await until('the tab', async () => (await caller.call('browser_attach')).includes(url.replace(/\?.*/, '')));
  return tab;
}
