import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { SERVER, testEnvironment } from '../support/server.ts';

export async function startConsole(args: string[] = [], more = {}) {
  const env = testEnvironment(more);
  const child = spawn(process.execPath, [SERVER, 'console', ...args], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const url = new URL((await once(createInterface(child.stdout), 'line'))[0]);
  const token = url.searchParams.get('token')!;

  /** By node:http, since fetch lets nobody choose Host. */
  const send = async (path: string, { method = 'GET', headers = {}, body = '' as string | Buffer } = {}) => {
    const sent = request(url.origin + path, { method, headers: { authorization: `Bearer ${token}`, ...headers } });
    const [response] = await once(sent.end(body), 'response');
    sent.on('error', () => {});
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  };
  const get = async (path: string) => JSON.parse((await send(path)).text);
  const call = async (name: string, args = {}) => {
    const answer = await send('/api/call', { method: 'POST', body: JSON.stringify({ name, arguments: args }) });
    const result = JSON.parse(answer.text);
    return { ...result, text: result.content[0].text };
  };
  const post = async (path: string, body: object | string = {}) => {
    const answer = await send(path, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) });
    return { status: answer.status, ...JSON.parse(answer.text) };
  };
  return {
    url,
    token,
    post,
    home: env.IE_MODE_HOME,
    exited,
    send,
    get,
    call,
    close: (signal?: NodeJS.Signals) => (child.kill(signal), exited),
  };
}

export async function consoleForTest(...given: Parameters<typeof startConsole>) {
  const running = await startConsole(...given);
  onTestFinished(async () => void (await running.close()));
  return running;
}
