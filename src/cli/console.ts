// `console`: a local web page and HTTP API over a session of its own.
import type { Command } from 'commander';
import { once } from 'node:events';
import { ConsolePage } from './console-opening.ts';
import { addOptions, settingsFrom, UsageError } from './options.ts';
import { type Given, givenTo } from './relaunch.ts';
import { interruption } from './signals.ts';
import { openSession } from './wiring.ts';

function portFrom(given: Given): number {
  const port = String(given['port'] ?? '0');
  if (/^\d{1,5}$/.test(port) && Number(port) <= 65_535) return Number(port);
  throw new UsageError(`--port is ${JSON.stringify(port)}, and must be a number from 0 to 65535.`);
}

async function runConsole(given: Given): Promise<void> {
  const port = portFrom(given);
  const settings = settingsFrom(given);
  const session = openSession(settings);
  const page = given['open'] ? await ConsolePage.claim(settings, port) : undefined;
  if (page?.isOfOther) {
    console.error('The console is running already, in its own window. It is opened in your browser.');
    return page.show();
  }
  const { startConsole } = await import('../console/http-server.ts');
  const interrupted = once(interruption(), 'abort');
  const running = await startConsole(session, port).catch((error: NodeJS.ErrnoException) => {
    const cause = { EADDRINUSE: 'is in use', EACCES: 'is not open to this user' }[error.code ?? ''];
    throw cause ? new Error(`Port ${port} ${cause}. Name another, or leave --port out for a free one.`) : error;
  });
  console.log(running.url);
  console.error('Open that address in a browser. Whoever has it can use every tool. Ctrl+C stops the console.');
  await page?.publish(running.url);
  page?.show();
  await Promise.race([running.stopAsked, interrupted]);
  page?.withdraw();
  await running.close();
}

export function addConsole(program: Command): void {
  addOptions(
    program
      .command('console')
      .description('Serve a local web page from which a person runs batches, with a panel of tools and an HTTP API')
      .option('--open', 'Open it in your browser, or the one that was so opened and still runs')
      .option('--port <number>', 'On 127.0.0.1. Default: a free one'),
  ).action((_: unknown, command: Command) => runConsole(givenTo(command)));
}
