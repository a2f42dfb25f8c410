import { type ChildProcess, spawn } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Deadline } from '../../common/deadline.ts';
import { Failure, messageOf } from '../../common/errors.ts';
import { freePort } from '../../common/free-port.ts';
import type { LogSettings } from '../../common/log-files.ts';
import { ProcessLog } from '../../common/process-log.ts';
import { TIMES } from '../../common/times.ts';
import { HttpClient } from './http-client.ts';

export interface DriverProcess {
  url: URL;
  pid: number;
  stop(): Promise<void>;
}

const KEPT_OUTPUT = 600;

// It waits on a pipe that only this process holds, so it acts even when the server is killed outright.
const WATCHDOG = `read _
kill -s TERM -- "-$1"
for _ in 1 2 3 4 5 6 7 8 9 10; do kill -s 0 -- "-$1" || break; sleep 0.1; done
kill -s KILL -- "-$1"
rm -rf "$2"`;

export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}

function exitOf(child: ChildProcess): Promise<string> {
  return new Promise((ended) => {
    child.once('error', (error) => ended(messageOf(error)));
    child.once('exit', (code, signal) => ended(`exit ${code ?? signal}`));
  });
}

/** The driver leads a process group of its own, which holds the browser and nothing else. */
function guardGroup(pid: number, exit: Promise<string>, tempDir: string): () => Promise<void> {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'ie-mode-mcp-watchdog', String(pid), tempDir], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: '/usr/bin:/bin' },
  });
  const finished = exitOf(watchdog);
  watchdog.stdin.on('error', () => {});
  // At once, while the group's number cannot yet belong to anyone else.
  void exit.then(() => watchdog.stdin.end());
  return async () => {
    watchdog.stdin.end();
    await new Deadline(TIMES.driverStop).race(finished);
  };
}

/** Windows ends the driver with this process, through Node's job object. */
function guardProcess(child: ChildProcess, exit: Promise<string>, url: URL): () => Promise<void> {
  return async () => {
    // IEDriver removes the DLL that it unpacked only when it is asked to stop.
    const client = new HttpClient(url);
    client.send({ method: 'GET', path: '/shutdown' }).catch(() => {});
    if ((await new Deadline(TIMES.driverStop).race(exit)) === 'late') child.kill();
    await new Deadline(TIMES.driverStop).race(exit);
    client.close();
  };
}

/**
 * `tempDir` becomes the driver's temporary folder. On Windows the caller deletes it, as a browser may outlive a driver.
 * With `urlBase`, which IEDriver lacks, the driver takes HTTP commands only under that path.
 */
export async function startDriver(
  executable: string,
  environment: NodeJS.ProcessEnv,
  tempDir: string,
  deadline: Deadline,
  logging?: LogSettings,
  urlBase = '',
): Promise<DriverProcess> {
  const url = new URL(`http://127.0.0.1:${await freePort()}/${urlBase}`);
  const onWindows = process.platform === 'win32';
  const inherited = Object.entries(environment).filter(([name]) => !/^(TMP|TEMP|TMPDIR)$/i.test(name));
  const args = [`--port=${url.port}`, ...(urlBase ? [`--url-base=${urlBase}`] : [])];
  const child = spawn(resolve(executable), args, {
    env: { ...Object.fromEntries(inherited), TMP: tempDir, TEMP: tempDir, TMPDIR: tempDir },
    detached: !onWindows,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  let ended: string | undefined;
  const log = logging && new ProcessLog(logging, 'driver');
  log?.note(`started: ${executable}, pid ${child.pid}`);
  // Drivers report on stdout too.
  for (const stream of [child.stdout, child.stderr]) {
    log?.follow(stream);
    stream.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-KEPT_OUTPUT)));
  }
  const exit = exitOf(child).then((how) => (ended = how));
  child.once('close', () => log?.end(ended ?? 'closed'));
  const { pid } = child;
  const stop = pid && !onWindows ? guardGroup(pid, exit, tempDir) : guardProcess(child, exit, url);

  const client = new HttpClient(url);
  const starting = deadline.within(TIMES.driverStart);
  try {
    const isReady = async (): Promise<boolean | undefined> => {
      if (ended !== undefined) return false;
      const status = await starting.race(client.send({ method: 'GET', path: '/status' })).catch(() => 'late');
      return (status !== 'late' && !!pid) || undefined;
    };
    if ((await starting.until(isReady, { every: TIMES.driverStartPoll })) && pid) return { url, pid, stop };
    throw new Failure('PROCESS_NOT_READY', {
      is: 'driverNotStarted',
      path: executable,
      exit: ended,
      output: output.trim(),
    });
  } catch (error) {
    client.close();
    await stop();
    await removeFolder(tempDir);
    throw error;
  }
}
