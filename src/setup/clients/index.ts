// Registers this server with a client, and takes it out again. Load it with `await import()`: its parsers are large.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { explain } from '../../wording/index.ts';
import { toJson } from '../../common/json.ts';
import { stateFolder } from '../../common/state-folder.ts';
import { entryFor, type Launch, SERVER_NAME } from '../client-config.ts';
import { type Client, CLIENTS, CODEX, isPresent } from './catalogue.ts';
import { ConfigFile } from './config-file.ts';
import { differenceOf, type Entry, type Owner, ownerOf, settingsToKeep } from './entry.ts';
import { launchWarnings } from './warnings.ts';

export { type Client, CLIENTS };

export interface Outcome {
  /** `differs` means that nothing was changed, because the entry is not the expected one. */
  status: 'added' | 'unchanged' | 'replaced' | 'differs' | 'removed' | 'absent';
  /** Whole sentences, the warnings among them. */
  message: string;
  /** Lines that start with `-` for what the client holds and `+` for what was asked for. */
  difference?: string[];
  /** The file that holds the entry which was replaced. */
  backup?: string;
  warnings?: string[];
}

export const HELD: Record<Owner, string> = {
  this: `a different "${SERVER_NAME}" entry`,
  python: `the Python server's "${SERVER_NAME}" entry`,
  other: `an "${SERVER_NAME}" entry that starts some other program`,
};

function configFileOf(client: Client): ConfigFile {
  const file = new ConfigFile(client);
  // Codex is the default, which the person may never have meant.
  if (client !== CODEX || isPresent(client)) return file;
  throw new Error(
    `The Codex CLI is not on PATH, and there is no ${file.path}. Install Codex, or choose another client with --client.`,
  );
}

function backUp(entry: Entry): string {
  const folder = join(stateFolder(), 'config-backups');
  const path = join(folder, `${randomUUID()}.json`);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, `${toJson(entry, 2)}\n`, { mode: 0o600, flush: true });
  } catch (cause) {
    throw new Error(`The old entry could not be saved, so it was not replaced: ${explain(cause)}`, { cause });
  }
  return path;
}

export async function findClients(): Promise<Client[]> {
  return CLIENTS.filter((client) => isPresent(client));
}

export async function registeredWith(client: Client): Promise<Entry | undefined> {
  return isPresent(client) ? configFileOf(client).read() : undefined;
}

export async function register(client: Client, launch: Launch, { replace }: { replace: boolean }): Promise<Outcome> {
  const { title } = client;
  const file = configFileOf(client);
  const warnings = launchWarnings(launch, client);
  if (!isPresent(client)) warnings.push(`${title} was not found on this PC. The entry waits for it.`);
  const done = (status: Outcome['status'], sentence: string, more?: Partial<Outcome>): Outcome => {
    const parts = file.unreadableParts().join(' and ');
    if (parts) warnings.push(`${title} cannot read ${client.file()} until you take out its ${parts}.`);
    return { status, message: [sentence, ...warnings].join(' '), warnings, ...more };
  };

  const held = file.read();
  const difference = held && differenceOf(held, launch);
  const lacking = Object.keys(client.extras ?? {}).filter((key) => held && !(key in held));
  if (difference?.length === 0 && !(replace && lacking.length > 0)) {
    if (lacking.length > 0) warnings.push(`The entry lacks ${lacking.join(' and ')}, which --replace adds.`);
    return done('unchanged', `${title} already has this entry.`);
  }
  if (held && !replace) return { status: 'differs', message: `${title} has ${HELD[ownerOf(held)]}.`, difference };

  const backup = held && backUp(held);
  await file.write({ ...entryFor(launch, client), ...(held && settingsToKeep(held)) });
  const written = file.read();
  const saved = backup ? ` The old entry is saved in ${backup}.` : '';
  if (!written || differenceOf(written, launch).length > 0)
    throw new Error(`The entry was written, but ${title} does not hold it now. See ${client.file()}.${saved}`);
  return held
    ? done('replaced', `Replaced the entry of ${title}.${saved} ${client.next}`, { difference, backup })
    : done('added', `Added to ${title}. ${client.next}`);
}

export async function unregister(client: Client): Promise<Outcome> {
  const { title } = client;
  const file = configFileOf(client);
  const held = file.read();
  if (!held) return { status: 'absent', message: `${title} has no "${SERVER_NAME}" entry.` };
  if (ownerOf(held) === 'other')
    return { status: 'differs', message: `${title} has ${HELD.other}. It was left alone.` };
  await file.write(undefined);
  if (file.read()) throw new Error(`${title} still holds the entry after its removal. See ${client.file()}.`);
  return {
    status: 'removed',
    message: `Removed from ${title}. A server that is running stays until ${title} ends it.`,
  };
}
