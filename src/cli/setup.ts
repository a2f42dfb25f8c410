// `setup`: the entry for an MCP client, and proof that the entry works.
import { type Command, Option } from 'commander';
import { version } from '../../package.json';
import { explain } from '../wording/index.ts';
import type { Settings } from '../common/settings.ts';
import { clientConfig } from '../setup/client-config.ts';
import { type Client, CLIENTS, CODEX, findProgram, isPresent } from '../setup/clients/catalogue.ts';
import { launchWarnings } from '../setup/clients/warnings.ts';
import { checkEnvironment } from '../setup/environment.ts';
import { addOptions, settingsFrom, UsageError } from './options.ts';
import { type Given, givenTo, launchOf } from './relaunch.ts';
import { openSession } from './wiring.ts';

type Produce = (given: Given, settings: Settings, client?: Client) => Promise<object | string>;

const doctor: Produce = async (given, settings, client) => ({
  ...(await checkEnvironment(settings, openSession(settings).desktop)),
  version,
  // It stays for scripts that were written for the Python server.
  python: null,
  node: process.execPath,
  codex_cli: findProgram(CODEX),
  clients_found: CLIENTS.filter((each) => isPresent(each)).map(({ id }) => id),
  client: client && (await (await import('./setup-install.ts')).describeClient(given, settings, client)),
});

const config: Produce = async (given, settings, client) => {
  const format = (given['format'] ?? (client === CODEX ? 'toml' : 'json')) as 'json' | 'toml';
  if (format === 'toml' && client && client !== CODEX) throw new UsageError('--format toml is only for Codex.');
  const launch = launchOf(given, settings);
  for (const warning of launchWarnings(launch, client)) console.error(`warning: ${warning}`);
  return clientConfig(launch, format, client);
};

function printing(produce: Produce): (options: unknown, command: Command) => Promise<void> {
  return async (_, command) => {
    const given = givenTo(command);
    const settings = settingsFrom(given);
    const client = CLIENTS.find(({ id }) => id === given['client']);
    try {
      const result = await produce(given, settings, client);
      console.log(typeof result === 'string' ? result : JSON.stringify(result, null, 2));
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const { details } = error as { details?: object };
      console.error(JSON.stringify({ error: explain(error), ...details }, null, details && 2));
      process.exitCode = 1;
    }
  };
}

export function addSetup(program: Command): void {
  const setup = program.command('setup').description('Connect an MCP client to this server');
  const subcommand = (name: string, description: string, clientHelp: string): Command =>
    setup
      .command(name)
      .description(description)
      .addOption(new Option('--client <name>', clientHelp).choices(CLIENTS.map(({ id }) => id)));

  addOptions(
    subcommand(
      'config',
      "Print the entry for a client's configuration, with the server options given here",
      'In its form',
    ).addOption(
      new Option('--format <format>', 'Default: json, or toml with --client codex').choices(['json', 'toml']),
    ),
  ).action(printing(config));
  addOptions(
    subcommand('install', 'Register with a client, with the server options given here', 'Default: codex').option(
      '--replace',
      "Replace a different entry, such as the Python server's, after saving a copy of it",
    ),
  ).action(printing(async (...args) => (await import('./setup-install.ts')).install(...args)));
  subcommand('uninstall', "Remove this server's entry, or the Python server's, from a client", 'Default: codex').action(
    printing(async (_given, _settings, client) => (await import('./setup-install.ts')).uninstall(client)),
  );
  addOptions(
    subcommand(
      'check',
      'Start the server as a client would, and list its tools. No browser starts',
      'Start the entry that it holds',
    ),
  ).action(printing(async (...args) => (await import('./setup-check.ts')).checkServer(...args)));
  addOptions(
    subcommand(
      'doctor',
      'Print environment_check and the version as JSON. Exits with 0 whatever it finds',
      'Also describe its entry',
    ),
  ).action(printing(doctor));
}
