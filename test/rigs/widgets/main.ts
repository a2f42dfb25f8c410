// `npm run widgets`: tasks on widget libraries that we did not write. It exits with 1 if an answer misled.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Caller } from '../../../src/selftest/caller.ts';
import { environmentAt, SERVER } from '../../support/launch.ts';
import { removeScratch, scratch } from '../../support/scratch.ts';
import { type Mode, startStandIn } from '../stand-in/index.ts';
import { attempt, ourServer } from './attempt.ts';
import { awaitModel } from './model.ts';
import { startPlaywright } from './playwright.ts';
import { serveLibrary } from './site.ts';
import type { Library, Result } from './task.ts';

const { values } = parseArgs({
  options: {
    /** A pattern for "library: task". */
    only: { type: 'string', default: '' },
    'held-out': { type: 'boolean', default: false },
    /** A document mode of the stand-in, in place of Chromium. */
    mode: { type: 'string' },
    /** Another build's `ie-mode-mcp.cjs`. */
    server: { type: 'string', default: SERVER },
    playwright: { type: 'boolean', default: false },
    /** A port on which a model takes the tasks, in the script's place. */
    model: { type: 'string' },
    answers: { type: 'boolean', default: false },
  },
});

const folder = new URL('libraries/', import.meta.url);
const libraries: Library[] = await Promise.all(
  readdirSync(folder).map(async (file) => (await import(new URL(file, folder).href)).default),
);
const standIn = values.mode ? await startStandIn({ mode: Number(values.mode) as Mode }) : undefined;
const log = (text: string) => values.answers && console.error(text);

async function startOurs() {
  const caller = await Caller.connect({
    command: process.execPath,
    args: [values.server, '--allow-script', ...(standIn ? ['--engine', 'ie', '--webdriver-url', standIn.url] : [])],
    env: environmentAt(scratch()),
  });
  caller.onCall = (name, args, { text }) => log(`> ${name} ${JSON.stringify(args)}\n${text}`);
  return caller;
}

const caller = values.playwright ? undefined : await startOurs();
const server = caller ? ourServer(caller) : await startPlaywright(log);
const model = values.model && caller ? await awaitModel(Number(values.model), caller) : undefined;
const tally: Record<string, Record<Result, number>> = {};
for (const library of libraries.filter(({ isHeldOut = false }) => isHeldOut === values['held-out'])) {
  const chosen = library.tasks.filter(
    (task) =>
      new RegExp(values.only, 'i').test(`${library.name}: ${task.name}`) &&
      (!values.playwright || 'expected' in task) &&
      (!model || task.ask),
  );
  if (chosen.length === 0) continue;
  const site = await serveLibrary(library);
  const counts = (tally[library.name] = { done: 0, stuck: 0, misled: 0 });
  for (const task of chosen) {
    const ended = await attempt(server, model?.playing(task) ?? task, site.urlOf(library.tasks.indexOf(task)));
    if (!ended) continue;
    const { result, why } = ended;
    counts[result]++;
    log(`${result}: ${library.name}: ${task.name}`);
    if (result !== 'done') console.error(`${result}  ${library.name}: ${task.name}\n${why}\n`);
  }
  site.close();
}
await model?.close();
await server.close();
await standIn?.close();
removeScratch();

for (const violation of standIn?.violations ?? []) console.error(violation);
console.table(tally);
process.exit(Object.values(tally).some(({ misled }) => misled > 0) || standIn?.violations.length ? 1 : 0);
