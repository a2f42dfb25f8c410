// `relay`: Lightpanda's own MCP server, passed through.
import type { Command } from 'commander';
import { version } from '../../package.json';
import { describeDrift, KNOWN_TOOLS } from '../relay/known-tools.ts';
import { refusalOf, Relay } from '../relay/relay.ts';
import { type RelayReport, reportOn } from '../relay/report.ts';
import { serveRelay } from '../server/relay-server.ts';
import { addOptions, OPTIONS, settingsFrom, UsageError } from './options.ts';
import { type Given, givenTo } from './relaunch.ts';
import { interruption } from './signals.ts';

const ITS_OPTIONS = ['timeout', 'output', 'read-only', 'allow-script', 'output-dir', 'log'];

function printReport({ binary, running, error }: RelayReport): void {
  if (binary) console.log(`Binary: ${binary.path} (${binary.source})`);
  if (error) console.log(`${error.code}: ${error.message}`);
  if (!running) return;
  console.log(`Server: ${running.identity}, ${running.tools} tools`);
  console.log(describeDrift(running.drift) ?? `No drift from the ${KNOWN_TOOLS.length} known tools.`);
}

async function relayCommand(extraArgs: string[], given: Given): Promise<void> {
  const settings = settingsFrom(given);
  const refusal = refusalOf(settings);
  if (refusal) throw new UsageError(refusal);
  if (given['json'] && !given['check']) throw new UsageError('--json goes only with --check.');
  const relay = new Relay(settings, { extraArgs });
  if (!given['check']) {
    relay.onDrift = (description) => console.error(description);
    return serveRelay(relay, version, interruption());
  }
  const report = await reportOn(relay, true);
  await relay.close();
  if (given['json']) console.log(JSON.stringify(report, null, 2));
  else printReport(report);
  if (report.error) process.exitCode = 1;
}

export function addRelay(program: Command): void {
  const command = program
    .command('relay')
    .description("Serve Lightpanda's own MCP tools on stdio, as browser-<name>")
    .argument('[switches...]', 'After --: more switches for "lightpanda mcp"')
    .option('--check', 'Start Lightpanda once, and print its path and its drift. Exits with 1 if it does not start')
    .option('--json', 'With --check: print JSON')
    .addHelpText(
      'after',
      '\nLIGHTPANDA_BINARY names the binary. Otherwise PATH, the usual places and WSL are searched.',
    );
  addOptions(command).action((extraArgs: string[]) => relayCommand(extraArgs, givenTo(command)));
  const unused = OPTIONS.filter(({ flag }) => !ITS_OPTIONS.includes(flag)).map(({ flag }) => `--${flag}`);
  for (const option of command.options) option.hideHelp(unused.includes(option.long ?? ''));
}
