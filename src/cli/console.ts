// `console`: a local web page and HTTP API over a session of its own.
import type { Command } from 'commander';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../common/files.ts';
import { addOptions, settingsFrom, UsageError } from './options.ts';
import { type Given, givenTo } from './relaunch.ts';
import { interruption } from './signals.ts';
import { openSession } from './wiring.ts';

function portFrom(given: Given): number {
  const port = String(given['port'] ?? '0');
  if (/^\d{1,5}$/.test(port) && Number(port) <= 65_535) return Number(port);
  throw new UsageError(`--port is ${JSON.stringify(port)}, and must be a number from 0 to 65535.`);
}

/** Through a private file, since other users can read a command line, and so the token. Gives what deletes it. */
async function openInBrowser(url: string, home: string): Promise<() => Promise<void>> {
  const page = join(home, `console-${process.pid}.html`);
  await writeAtomically(page, `<!doctype html><meta http-equiv="refresh" content="0; url=${url}">`, 0o600);
  const explorer = join(process.env['SystemRoot'] ?? 'C:\\Windows', 'explorer.exe');
  const opener = process.platform === 'win32' ? explorer : process.platform === 'darwin' ? 'open' : 'xdg-open';
  spawn(opener, [page], { detached: true, stdio: 'ignore' })
    .on('error', () => console.error(`No browser was opened, since ${opener} could not be started.`))
    .unref();
  return () => rm(page, { force: true });
}

async function runConsole(given: Given): Promise<void> {
  const port = portFrom(given);
  const { startConsole } = await import('../console/http-server.ts');
  const session = openSession(settingsFrom(given));
  const interrupted = once(interruption(), 'abort');
  const running = await startConsole(session, port).catch((error: NodeJS.ErrnoException) => {
    const cause = { EADDRINUSE: 'is in use', EACCES: 'is not open to this user' }[error.code ?? ''];
    throw cause ? new Error(`Port ${port} ${cause}. Name another, or leave --port out for a free one.`) : error;
  });
  console.log(running.url);
  console.error('Open that address in a browser. Whoever has it can use every tool. Ctrl+C stops the console.');
  const forget = given['open'] ? await openInBrowser(running.url, session.settings.home) : undefined;
  await Promise.race([running.stopAsked, interrupted]);
  await running.close();
  await forget?.();
}

export function addConsole(program: Command): void {
  addOptions(
    program
      .command('console')
      .description('Serve a local web page from which a person runs batches, with a panel of tools and an HTTP API')
      .option('--open', 'Open it in your browser')
      .option('--port <number>', 'On 127.0.0.1. Default: a free one'),
  ).action((_: unknown, command: Command) => runConsole(givenTo(command)));
}
