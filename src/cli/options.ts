// The options, each of which is also an IE_MODE_* variable, and how they become settings.
import { type Command, Option } from 'commander';
import { statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { SearchUrl, Settings } from '../common/settings.ts';
import { CLASSIC_BEHAVIOUR, OUR_BEHAVIOUR } from '../common/behaviour.ts';
import { formerStateFolder, stateFolder } from '../common/state-folder.ts';

export class UsageError extends Error {}

export interface OptionSpec {
  flag: string;
  /** Absent for a switch. */
  value?: string;
  choices?: string[];
  /** It can be given several times. Its variable holds the values with this between them. */
  separator?: string | RegExp;
  help: string;
}

export const OPTIONS: OptionSpec[] = [
  { flag: 'engine', value: 'name', choices: ['ie', 'chromium'], help: 'Default: ie on Windows, chromium elsewhere' },
  { flag: 'headless', help: 'Chromium only. On by itself where there is no display' },
  { flag: 'profile', value: 'dir', help: 'Chromium only. Keep logins in this profile folder' },
  { flag: 'driver-path', value: 'file', help: 'IEDriverServer, chromedriver or msedgedriver, for the default engine' },
  { flag: 'edge-path', value: 'file', help: 'msedge.exe' },
  { flag: 'browser-path', value: 'file', help: 'Chrome, Edge or Chromium, for the chromium engine' },
  {
    flag: 'browser-arg',
    value: 'switch',
    separator: '\n',
    help: 'Chromium only. One more command-line switch; repeatable',
  },
  { flag: 'webdriver-url', value: 'url', help: 'Use a Selenium Grid or a running driver, with either engine' },
  { flag: 'output', value: 'format', choices: ['text', 'json'], help: 'Default: text, or json with --compat' },
  { flag: 'compat', help: 'Behave as the Python ie-mode-mcp 0.3.0 does' },
  { flag: 'tools', value: 'set', choices: ['core', 'all'], help: 'Default: all. core is for small contexts' },
  { flag: 'answer-bytes', value: 'bytes', help: 'The most in one answer, from 8000 to 24000. Default: 24000' },
  { flag: 'input', value: 'mode', choices: ['native', 'dom'], help: 'What an omitted mode means' },
  { flag: 'timeout', value: 'seconds', help: 'The limit on one page load or action, from 1 to 600. Default: 30' },
  { flag: 'ignore-protected-mode', help: "Skip IEDriver's check of the security zones" },
  { flag: 'require-window-focus', help: 'Let IEDriver take over the real mouse and keyboard' },
  {
    flag: 'allow-origin',
    value: 'origin',
    separator: /[\s,;]+/,
    help: 'Read and act on these origins only; repeatable',
  },
  { flag: 'read-only', help: 'Offer no tool that acts' },
  {
    flag: 'allow-script',
    help: "Offer browser_evaluate, or the relay's script tools, which run any script in the page",
  },
  {
    flag: 'search-url',
    value: 'template',
    help: 'Offer browser_search: an address with {query} in it, or {query:gbk} for another encoding',
  },
  { flag: 'allow-attach', help: 'Offer browser_attach, which takes an IE-mode tab that you have open' },
  { flag: 'files-from', value: 'dir', separator: delimiter, help: 'Upload from these folders only; repeatable' },
  { flag: 'output-dir', value: 'dir', help: 'Where tools write. Default: downloads in the state folder' },
  {
    flag: 'log',
    value: 'level',
    choices: ['off', 'calls', 'details'],
    help: 'Default: calls. details adds arguments and answers',
  },
  { flag: 'secrets-file', value: 'path', help: 'A dotenv file of secrets. Default: secrets.env in the state folder' },
];

export function variableOf({ flag }: OptionSpec): string {
  return `IE_MODE_${flag.toUpperCase().replaceAll('-', '_')}`;
}

function optionFor(spec: OptionSpec): Option {
  const value = spec.value ? ` <${spec.choices?.join('|') ?? spec.value}>` : '';
  const option = new Option(`--${spec.flag}${value}`, spec.help);
  return spec.separator
    ? option.argParser((given, earlier: string[] | undefined) => [...(earlier ?? []), given])
    : option;
}

export function addOptions(command: Command): Command {
  for (const spec of OPTIONS) command.addOption(optionFor(spec));
  return command;
}

/** Gives each option's values, from the command line or else from its variable. */
class Values {
  constructor(
    private readonly given: Record<string, unknown>,
    private readonly environment: NodeJS.ProcessEnv,
  ) {}

  all(flag: string): string[] {
    const { spec, fromFlag } = this.lookUp(flag);
    if (fromFlag !== undefined) return [fromFlag].flat().map(String);
    const variable = this.environment[variableOf(spec)] ?? '';
    return (spec.separator ? variable.split(spec.separator) : [variable]).filter(Boolean);
  }

  one<Value extends string = string>(flag: string): Value | undefined {
    const [value] = this.all(flag);
    const { choices } = this.lookUp(flag).spec;
    if (value !== undefined && choices && !choices.includes(value)) this.refuse(flag, value, choices.join(' or '));
    return value as Value | undefined;
  }

  isOn(flag: string): boolean {
    const value = this.one(flag) ?? 'false';
    if (!/^(1|true|yes|on|0|false|no|off)$/i.test(value)) this.refuse(flag, value, '1, true, 0 or false');
    return /^(1|true|yes|on)$/i.test(value);
  }

  refuse(flag: string, value: string, wanted: string): never {
    const { spec, fromFlag } = this.lookUp(flag);
    throw new UsageError(
      `${fromFlag === undefined ? variableOf(spec) : `--${flag}`} is ${JSON.stringify(value)}, and must be ${wanted}.`,
    );
  }

  private lookUp(flag: string): { spec: OptionSpec; fromFlag: unknown } {
    const spec = OPTIONS.find((candidate) => candidate.flag === flag) as OptionSpec;
    return { spec, fromFlag: this.given[optionFor(spec).attributeName()] };
  }
}

function httpUrl(text: string): URL | null {
  return /^https?:\/\//i.test(text) ? URL.parse(text) : null;
}

function originsFrom(values: Values): string[] {
  const listed = values.all('allow-origin').flatMap((value) => value.split(','));
  return listed.map((value) => {
    const url = httpUrl(value.trim());
    const isOrigin = url && url.href === `${url.origin}/` && !url.host.includes('*');
    return isOrigin
      ? url.origin
      : values.refuse('allow-origin', value, 'an origin with no path or wildcard, such as http://erp.example:8080');
  });
}

// The encodings of the web that iconv-lite can write.
const QUERY_ENCODING = /^(utf-8|gbk|gb18030|big5|shift_jis|euc-(jp|kr)|koi8-[ru]|ibm866|windows-\d+|iso-8859-\d+)$/;

function encodingNamed(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return '';
  }
}

function searchUrlFrom(values: Values, allowedOrigins: string[]): SearchUrl | undefined {
  const template = values.one('search-url');
  if (template === undefined) return undefined;
  const refuse = (wanted: string): never => values.refuse('search-url', template, wanted);
  const [before = '', label = 'utf-8', after, ...more] = template.split(/\{query(?::([^}]*))?\}/);
  // The query comes after the host, so that it cannot choose where it is sent.
  const url = /^https?:\/\/[^/?#@]+[/?#]/i.test(before) && !/\p{Cc}/u.test(template) ? httpUrl(before) : null;
  if (!url || after === undefined || more.length > 0)
    return refuse('an address with no password and one {query} after its host, such as http://portal/find?q={query}');
  const encoding = encodingNamed(label);
  if (!QUERY_ENCODING.test(encoding)) refuse('in an encoding such as {query:gbk}, {query:shift_jis} or {query:big5}');
  if (allowedOrigins.length > 0 && !allowedOrigins.includes(url.origin)) refuse('at an origin of --allow-origin');
  return { before, after, encoding };
}

function folder(values: Values, flag: string, path: string, mustExist: boolean): string {
  let isUsable: boolean;
  try {
    isUsable = statSync(path, { throwIfNoEntry: mustExist })?.isDirectory() ?? true;
  } catch {
    isUsable = false;
  }
  return isUsable && path ? resolve(path) : values.refuse(flag, path, mustExist ? 'a folder that exists' : 'a folder');
}

function limitsFrom(timeoutMs: number, compat: boolean): Pick<Settings, 'timeoutMs' | 'launchMs' | 'attachMs'> {
  if (compat) return { timeoutMs, launchMs: timeoutMs * 4, attachMs: 30_000 };
  // By default a start ends before a client's usual 60 s do.
  const launchMs = Math.max(timeoutMs * 1.5, 15_000);
  // IEDriver spends this twice. Both tries must end before our own limit does, so that its error reaches us.
  return { timeoutMs, launchMs, attachMs: Math.floor((launchMs - 5000) / 2000) * 1000 };
}

export function settingsFrom(given: Record<string, unknown>, environment: NodeJS.ProcessEnv = process.env): Settings {
  const values = new Values(given, environment);
  const home = stateFolder(environment);
  const compat = values.isOn('compat');
  const remote = values.one('webdriver-url');
  const webdriverUrl =
    remote === undefined
      ? undefined
      : (httpUrl(remote) ?? values.refuse('webdriver-url', remote, 'an address such as http://desk1:4444/wd/hub'));
  // With a Grid, these paths are on another machine.
  const path = (flag: string): string | undefined => {
    const value = values.one(flag);
    return value && !webdriverUrl ? resolve(value) : value;
  };
  const timeout = values.one('timeout') ?? '30';
  if (!(Number(timeout) >= 1 && Number(timeout) <= 600))
    values.refuse('timeout', timeout, 'a number of seconds from 1 to 600');
  const answerBytes = values.one('answer-bytes') ?? '24000';
  if (!/^\d+$/.test(answerBytes) || Number(answerBytes) < 8000 || Number(answerBytes) > 24_000)
    values.refuse('answer-bytes', answerBytes, 'a whole number from 8000 to 24000');
  const allowedOrigins = originsFrom(values);
  const secretsFile = values.one('secrets-file');

  return {
    engine: values.one<Settings['engine']>('engine') ?? (process.platform === 'win32' ? 'ie' : 'chromium'),
    headless: values.isOn('headless'),
    profile: path('profile'),
    driverPath: values.one('driver-path'),
    edgePath: path('edge-path'),
    browserPath: path('browser-path'),
    browserArgs: values.all('browser-arg'),
    webdriverUrl,
    output: values.one<Settings['output']>('output') ?? (compat ? 'json' : 'text'),
    classicTools: compat,
    ...(compat ? CLASSIC_BEHAVIOUR : OUR_BEHAVIOUR),
    tools: values.one<Settings['tools']>('tools') ?? 'all',
    answerBytes: Number(answerBytes),
    input: values.one<'native' | 'dom'>('input'),
    ignoreProtectedMode: values.isOn('ignore-protected-mode'),
    requireWindowFocus: values.isOn('require-window-focus'),
    allowedOrigins,
    readOnly: values.isOn('read-only'),
    allowScript: values.isOn('allow-script'),
    searchUrl: searchUrlFrom(values, allowedOrigins),
    allowAttach: values.isOn('allow-attach'),
    filesFrom: values.all('files-from').map((value) => folder(values, 'files-from', value, true)),
    outputDir: folder(values, 'output-dir', values.one('output-dir') ?? join(home, 'downloads'), false),
    secretsFile: secretsFile && resolve(secretsFile),
    ...limitsFrom(Number(timeout) * 1000, compat),
    log: values.one<Settings['log']>('log') ?? 'calls',
    home,
    formerHome: formerStateFolder(environment),
  };
}
