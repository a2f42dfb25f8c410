// `probe`: shows a person what an agent would see of a page.
import type { Command } from 'commander';
import { createInterface } from 'node:readline';
import { dispatch } from '../server/dispatcher.ts';
import { Recorder } from '../flows/recorder.ts';
import { NO_CLIENT } from '../policy/files.ts';
import type { Session } from '../browser/session.ts';
import { checkEnvironment } from '../setup/environment.ts';
import { addOptions, settingsFrom } from './options.ts';
import { givenTo } from './relaunch.ts';
import { interruption } from './signals.ts';
import { openSession } from './wiring.ts';

const PROMPT = 'Enter for a new snapshot, q to close: ';

async function watch(session: Session, url: string, signal: AbortSignal): Promise<void> {
  const recorder = new Recorder();
  const call = async (name: string, args = {}): Promise<{ isError?: boolean; text: string }> => {
    const { isError, content } = await dispatch(session, { name, args, client: NO_CLIENT, signal, recorder });
    return { isError, text: content.map((block) => (block.type === 'text' ? block.text : '')).join('\n') };
  };
  const started = await call('browser_start', { url });
  if (started.isError) throw new Error(started.text.replace(/^error /, ''));
  console.log(started.text);

  process.stderr.write(PROMPT);
  for await (const line of createInterface({ input: process.stdin, signal })) {
    if (line.trim().toLowerCase() === 'q') return;
    const { isError, text } = await call('browser_snapshot');
    console.log(isError ? text.split('\n')[0] : text);
    process.stderr.write(PROMPT);
  }
  throw new Error(signal.aborted ? 'Interrupted.' : 'The input ended before q.');
}

export function addProbe(program: Command): void {
  addOptions(program.command('probe'))
    .description('Print environment_check. With a URL, open it and print a snapshot at each Enter')
    .argument('[url]', 'The page to open')
    .action(async (url: string | undefined, _: unknown, command: Command) => {
      const session = openSession(settingsFrom(givenTo(command)));
      console.log(JSON.stringify(await checkEnvironment(session.settings, session.desktop), null, 2));
      if (url === undefined) return;
      try {
        await watch(session, url, interruption());
      } finally {
        await session.close();
      }
    });
}
