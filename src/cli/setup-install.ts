// `setup install` and `setup uninstall`, with the Python server's results, and a client's part of `setup doctor`.
import { explain } from '../wording/index.ts';
import { isObject } from '../common/json.ts';
import type { Settings } from '../common/settings.ts';
import { SERVER_NAME } from '../setup/client-config.ts';
import { type Client, CODEX, isPresent } from '../setup/clients/catalogue.ts';
import { differenceOf, type Entry, ownerOf } from '../setup/clients/entry.ts';
import { register, registeredWith, unregister } from '../setup/clients/index.ts';
import { OPTIONS, variableOf } from './options.ts';
import { type Given, launchOf } from './relaunch.ts';

/** A client does not start the server from this terminal, and a guard that was set only here would be gone. */
function variablesLeftBehind(args: string[], { env, env_vars: passedOn }: Entry = {}): string[] {
  const adviceOn = (name: string): string | false => {
    const flag = OPTIONS.find((option) => variableOf(option) === name)?.flag;
    if (flag) return !args.includes(`--${flag}`) && `Give --${flag}.`;
    if (name === 'IE_MODE_HOME')
      return 'Put it in the entry\'s env, or the agent and "run" may keep separate ledgers and both send a row.';
    return name.startsWith('IE_MODE_SECRET_') && 'Put it in secrets.env in the state folder.';
  };
  const inEntry = [...Object.keys(isObject(env) ? env : {}), passedOn].flat();
  return Object.keys(process.env).flatMap((name) => {
    const advice =
      process.env[name] &&
      !inEntry.includes(name) &&
      adviceOn(process.platform === 'win32' ? name.toUpperCase() : name);
    return advice ? [`${name} is set here and is not in the entry. ${advice}`] : [];
  });
}

export async function install(given: Given, settings: Settings, client = CODEX): Promise<object> {
  const launch = launchOf(given, settings);
  const outcome = await register(client, launch, { replace: given['replace'] === true });
  const { status, message, difference, backup = null, warnings = [] } = outcome;
  if (status === 'differs') {
    const error = `${message} Nothing was changed. --replace saves a copy of it and puts this one in its place.`;
    throw Object.assign(new Error(error), { details: { difference } });
  }
  const left = variablesLeftBehind(launch.args, await registeredWith(client));
  for (const warning of [...warnings, ...left]) console.error(`warning: ${warning}`);
  if (status === 'unchanged') return { installed: true, changed: false, server: SERVER_NAME };
  const done = { installed: true, changed: true, server: SERVER_NAME, previous_config_backup: backup };
  return { ...done, difference, next: client.next };
}

export async function uninstall(client = CODEX): Promise<object> {
  const { status, message } = await unregister(client);
  if (status === 'differs') throw new Error(message);
  return status === 'absent' ? { removed: false, reason: 'not_registered' } : { removed: true, note: message };
}

export async function describeClient(given: Given, settings: Settings, client: Client): Promise<object> {
  const facts = { id: client.id, found: isPresent(client), file: client.file() };
  try {
    const entry = await registeredWith(client);
    if (!entry) return { ...facts, entry: 'absent' };
    const difference = differenceOf(entry, launchOf(given, settings));
    if (difference.length === 0) return { ...facts, entry: 'same' };
    return { ...facts, entry: ownerOf(entry) === 'this' ? 'differs' : ownerOf(entry), difference };
  } catch (error) {
    return { ...facts, entry: 'unreadable', error: explain(error) };
  }
}
