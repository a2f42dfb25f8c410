// Codex's entry, through `codex mcp`.
import spawn from 'cross-spawn';
import { tmpdir } from 'node:os';
import { text } from 'node:stream/consumers';
import { Deadline } from '../../common/deadline.ts';
import { isObject } from '../../common/json.ts';
import { SERVER_NAME } from '../client-config.ts';
import type { ConfigFile } from './config-file.ts';
import { type Entry, launchIn, type Store } from './entry.ts';

const CALL_MS = 30_000;

function listedIn(output: string): Entry[] {
  try {
    const listed: unknown = JSON.parse(output);
    if (Array.isArray(listed)) return listed.filter(isObject);
  } catch {
    // Reported below, like any other answer that is not a list.
  }
  throw new Error('"codex mcp list --json" did not print a list. Update Codex, and try again.');
}

export class CodexCli implements Store {
  constructor(
    private readonly program: string,
    private readonly file: ConfigFile,
    private readonly limitMs = CALL_MS,
  ) {}

  async read(): Promise<Entry | undefined> {
    const written = await this.file.read();
    const listed = listedIn(await this.run('list', '--json')).find(({ name }) => name === SERVER_NAME);
    if (!listed) return undefined;
    const { type, command, args, env, url } = isObject(listed['transport']) ? listed['transport'] : listed;
    const seen = Object.entries({ type, command, args, env, url, enabled: listed['enabled'] });
    // The list leaves some settings out.
    return { ...written, ...Object.fromEntries(seen.filter(([, value]) => value !== undefined && value !== null)) };
  }

  async write(entry: Entry | undefined): Promise<void> {
    if (await this.wouldLoseSomething(entry)) return this.file.write(entry);
    if (!entry) return void (await this.run('remove', SERVER_NAME));
    const { command, args } = launchIn(entry);
    await this.run('add', SERVER_NAME, '--', command, ...args);
  }

  /** The command drops a byte-order mark, carriage returns, the comments above an entry, and an entry's settings. */
  private async wouldLoseSomething(entry: Entry = {}): Promise<boolean> {
    const text = this.file.text();
    const hasSettings = Object.keys(entry).some((key) => key !== 'command' && key !== 'args');
    return /^\uFEFF|\r/.test(text) || ((await this.file.read()) !== undefined && (hasSettings || /^\s*#/m.test(text)));
  }

  private async run(...args: string[]): Promise<string> {
    const name = `"codex mcp ${args[0]}"`;
    // cross-spawn keeps the arguments text when the program is a batch file. In the folder of a project, Codex would
    // add that project's servers to the list.
    const child = spawn(this.program, ['mcp', ...args], { cwd: tmpdir(), stdio: 'pipe', windowsHide: true });
    child.stdin?.end();
    const exit = new Promise<number | null>((resolve, reject) => {
      child.on('error', ({ message }) => reject(new Error(`${name} could not start: ${message}`))).on('exit', resolve);
    });
    const outputs = [child.stdout, child.stderr].map(async (stream) => (stream ? text(stream) : ''));
    const ended = await new Deadline(this.limitMs).race(Promise.all([exit, ...outputs]));
    if (ended === 'late') {
      child.kill();
      throw new Error(`${name} did not end within ${this.limitMs / 1000} s. Run "codex mcp list" to see what it did.`);
    }
    const [code, stdout = '', stderr = ''] = ended.value;
    if (code !== 0) throw new Error(`${name} failed: ${(stderr || stdout).trim().slice(-500) || `exit code ${code}`}`);
    return stdout;
  }
}
