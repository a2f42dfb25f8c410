// `setup check`: starts the server as a client would.
import { Command } from 'commander';
import { Deadline } from '../common/deadline.ts';
import { explain } from '../wording/index.ts';
import { isObject } from '../common/json.ts';
import type { Settings } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';
import type { Launch } from '../setup/client-config.ts';
import type { Client } from '../setup/clients/catalogue.ts';
import { isDisabled, launchIn, ownerOf } from '../setup/clients/entry.ts';
import { TOOLS, withheldBy } from '../tools/catalogue.ts';
import { addOptions, OPTIONS, settingsFrom } from './options.ts';
import { environmentWith, type Given, launchOf } from './relaunch.ts';

interface Server {
  config: Launch;
  env: Record<string, string>;
  settings: Settings;
}

const NEEDED_TOOLS = ['browser_start', 'browser_find', 'browser_sessions', 'browser_status'];

async function countTools({ config, env, settings }: Server): Promise<number> {
  const { Caller } = await import('../selftest/caller.ts');
  const caller = await Caller.connect({ ...config, env }).catch((error: unknown) => {
    throw new Error(`${[config.command, ...config.args.slice(0, 1)].join(' ')} did not start: ${explain(error)}`);
  });
  try {
    const listed = (await caller.client.listTools()).tools.map(({ name }) => name);
    const needed = TOOLS.filter((tool) => NEEDED_TOOLS.includes(tool.name) && !withheldBy(tool, settings));
    const missing = needed.map(({ name }) => name).filter((name) => !listed.includes(name));
    if (missing.length > 0) throw new Error(`The server does not list ${missing.join(', ')}.`);
    if (listed.includes('browser_status')) await caller.call('browser_status');
    return listed.length;
  } finally {
    await caller.close();
  }
}

/** The server that the client would start. It gets no option from this terminal's variables, as it would not there. */
async function serverOf(client: Client): Promise<Server | undefined> {
  const { HELD, registeredWith } = await import('../setup/clients/index.ts');
  const entry = await registeredWith(client);
  if (!entry) return undefined;
  const fix = `"ie-mode-mcp setup install --client ${client.id} --replace" puts this server there.`;
  if (ownerOf(entry) !== 'this') throw new Error(`${client.title} has ${HELD[ownerOf(entry)]}. ${fix}`);
  if (isDisabled(entry)) throw new Error(`The entry of ${client.title} is switched off. ${fix}`);

  const config = launchIn(entry);
  const variables = Object.entries(isObject(entry['env']) ? entry['env'] : {});
  const env = { ...environmentWith([]), ...Object.fromEntries(variables.map(([name, value]) => [name, `${value}`])) };
  const parser = addOptions(new Command()).exitOverride();
  try {
    parser.configureOutput({ writeErr: () => {} }).parseOptions(config.args);
    return { config, env, settings: settingsFrom(parser.opts(), env) };
  } catch (cause) {
    throw new Error(`The entry of ${client.title} has a bad option: ${explain(cause)}`, { cause });
  }
}

export async function checkServer(given: Given, settings: Settings, client?: Client): Promise<object> {
  const registered = client && (await serverOf(client));
  const server = registered ?? { config: launchOf(given, settings), env: environmentWith(OPTIONS), settings };
  const count = await new Deadline(TIMES.setupSelfTest).race(countTools(server));
  if (count === 'late') throw new Error(`The server did not answer within ${TIMES.setupSelfTest / 1000} s.`);
  const note =
    client && !registered
      ? `The server speaks MCP, but ${client.title} has no entry for it. Run "ie-mode-mcp setup install --client ${client.id}".`
      : 'The server speaks MCP. "ie-mode-mcp doctor --live" tries the browser.';
  return {
    mcp_connected: true,
    tool_count: count.value,
    config: server.config,
    browser_started: false,
    ...(client && { registered: registered !== undefined }),
    note,
  };
}
