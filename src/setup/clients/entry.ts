// What a client holds under our name: whose it is, and how it differs from what we would write.
import { win32 } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Launch } from '../client-config.ts';

export type Entry = Record<string, unknown>;

export type Owner = 'this' | 'python' | 'other';

const OUR_PROGRAM = /^ie-mode-mcp($|[-@. (])/i;
const RUNNER = /^(node|nodejs|npx|cmd|\/c|\/d)(\.exe|\.cmd)?$/i;
const PYTHON_RUNNER = /^(uvx?|pipx)(\.exe)?$/i;
// Where pip puts a package's command.
const PYTHON_SCRIPTS = /[\\/](python[^\\/]*|\.?v?env)[\\/](Scripts|bin)[\\/][^\\/]+$/i;

export function launchIn({ command, args }: Entry): Launch {
  return { command: typeof command === 'string' ? command : '', args: Array.isArray(args) ? args.map(String) : [] };
}

export function isDisabled(entry: Entry): boolean {
  return entry['enabled'] === false || entry['disabled'] === true;
}

function isSamePath(one: string, other: string): boolean {
  const folded = (path: string): string => win32.normalize(path).toLowerCase();
  return process.platform === 'win32' ? folded(one) === folded(other) : one === other;
}

export function ownerOf(entry: Entry): Owner {
  const { command, args } = launchIn(entry);
  const isOurs = (word: string): boolean => OUR_PROGRAM.test(win32.basename(word));
  if (args.includes('ie_mode_mcp.server')) return 'python';
  if (PYTHON_RUNNER.test(win32.basename(command))) return args.some(isOurs) ? 'python' : 'other';
  const isRunner = (word: string): boolean => RUNNER.test(word) || RUNNER.test(win32.basename(word));
  const program = [command, ...args].find((word) => !isRunner(word) && !word.startsWith('-')) ?? '';
  if (isOurs(program)) return PYTHON_SCRIPTS.test(program) ? 'python' : 'this';
  // The single executable may have been given any name.
  return isSamePath(program, process.execPath) ? 'this' : 'other';
}

function shown(value: unknown): string {
  return JSON.stringify(value).replace(/(\/\/[^/:@\s"]*:)[^/\s"]*@/g, '$1***@');
}

/** Empty when the entry already starts `wanted`. Variables are never shown, since they hold other people's keys. */
export function differenceOf(entry: Entry, wanted: Launch): string[] {
  const { command, args } = launchIn(entry);
  const type = entry['type'] ?? 'stdio';
  const pair = (key: string, held: unknown, ours: unknown): string[] => [
    `- ${key}: ${shown(held)}`,
    `+ ${key}: ${shown(ours)}`,
  ];
  return [
    ...(type === 'stdio' ? [] : pair('type', type, 'stdio')),
    ...(isSamePath(command, wanted.command) ? [] : pair('command', command, wanted.command)),
    ...(isDeepStrictEqual(args, wanted.args) ? [] : pair('args', args, wanted.args)),
    ...(isDisabled(entry) ? pair('enabled', false, true) : []),
  ];
}

/** What the user added to an entry of ours, such as variables and time limits. Another server's are not for us. */
export function settingsToKeep(entry: Entry): Entry {
  if (ownerOf(entry) === 'other') return {};
  // The Python server's folder is its checkout, which may be deleted next.
  const dropped = ['type', 'command', 'args', 'enabled', 'disabled', ...(ownerOf(entry) === 'python' ? ['cwd'] : [])];
  return Object.fromEntries(Object.entries(entry).filter(([key]) => !dropped.includes(key)));
}
