// Starts the lab's programs from inside a case, and ends them when the case ends.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { freePort } from '../../../../src/common/free-port.ts';
import { openDesktop, type Desktop } from '../../../../src/desktop/desktop.ts';
import { HelperClient } from '../../../../src/desktop/helper-client.ts';
import { launchHelper } from '../../../../src/desktop/helper-process.ts';
import { afterCase, until, type CaseContext } from '../support/case.ts';

export interface Program {
  pid: number;
  child: ChildProcess;
  output(): string;
  /** Waits for a line that starts so, and gives the rest of it. */
  line(start: string): Promise<string>;
  kill(): Promise<void>;
}

export function start(path: string, args: string[] = [], env: Record<string, string> = {}): Program {
  const child = spawn(path, args, { env: { ...process.env, ...env } });
  const exited = once(child, 'exit');
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  const kill = async () => void (child.kill(), await exited);
  afterCase(kill);
  const find = (prefix: string) => new RegExp(`^${prefix}(.*?)\\r?\\n`, 'm').exec(output);
  return {
    pid: child.pid!,
    child,
    output: () => output,
    line: async (prefix) => (await until(`"${prefix}" from ${path}`, () => find(prefix)))[1]!.trim(),
    kill,
  };
}

export function desktopOf({ dir, paths }: CaseContext): Desktop {
  const desktop = openDesktop({ home: dir, helperPath: paths.helper });
  afterCase(() => desktop.close());
  return desktop;
}

/** A helper of its own, to call directly. */
export function helperOf({ paths }: CaseContext): HelperClient {
  const helper = new HelperClient(() => launchHelper(paths.helper));
  afterCase(() => helper.close());
  return helper;
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export interface Driver extends Program {
  tempDir: string;
  send(method: string, path: string, body?: unknown): Promise<any>;
  /** Has the driver start the stand-in Edge, and leaves it trying to attach. */
  launchEdge(): Promise<{ pid: number; args: string[]; profile: string }>;
}

/** The real IEDriverServer.exe, with a private TMP folder. */
export async function startDriver({ paths, dir }: CaseContext, env: Record<string, string> = {}): Promise<Driver> {
  const port = await freePort();
  const tempDir = join(dir, String(port));
  mkdirSync(tempDir);
  const program = start(paths.driver, [`--port=${port}`], { TMP: tempDir, TEMP: tempDir, ...env });
  const send: Driver['send'] = (method, path, body) =>
    new Promise((resolve, reject) => {
      const text = body ? JSON.stringify(body) : '';
      const headers = { 'Content-Length': Buffer.byteLength(text) };
      request({ host: '127.0.0.1', port, method, path, headers, agent: false }, (response) => {
        response.toArray().then((chunks) => resolve(JSON.parse(Buffer.concat(chunks).toString()).value), reject);
      })
        .on('error', reject)
        .end(text);
    });
  await until('the driver', () => send('GET', '/status').catch(() => false));
  const launchEdge = async () => {
    const options = { 'ie.edgechromium': true, 'ie.edgepath': paths.edge, ignoreProtectedModeSettings: true };
    const alwaysMatch = { browserName: 'internet explorer', 'se:ieOptions': options };
    // There is no page to attach to, so this request ends only with the driver.
    send('POST', '/session', { capabilities: { alwaysMatch } }).catch(() => {});
    const profiles = () => readdirSync(tempDir).map((name) => join(tempDir, name));
    const profile = await until('Edge', () => profiles().find((each) => existsSync(join(each, 'launch.json'))));
    const launch = JSON.parse(readFileSync(join(profile, 'launch.json'), 'utf8'));
    afterCase(() => isRunning(launch.pid) && process.kill(launch.pid));
    return { ...launch, profile };
  };
  return { ...program, tempDir, send, launchEdge };
}
