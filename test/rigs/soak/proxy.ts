// Stands between the server and a WebDriver, or a browser's pipe, and spoils one command when it is told to.
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Spoiling {
  /** How many commands pass first, counted from the call's first, or from the one that arms the page for the input. */
  skip: number;
  fromArming: boolean;
  /** Only pointer and key commands count. */
  inputOnly?: boolean;
  /** Before the driver gets the command, or after it has answered. */
  when: 'before' | 'after';
  /** `lose` answers with success, `drop` cuts the connection, `garble` sends half a reply; a number is a delay. */
  what: 'lose' | 'drop' | 'garble' | number | (() => void);
}

const INPUT = /\/(click|value|actions)$/;

export async function startProxy() {
  let upstream = 0;
  let armed: (Spoiling & { onStrike(): void }) | null = null;
  const busy = new Set<Promise<unknown>>();

  function take({ url, method }: IncomingMessage, body: Buffer) {
    if (!armed || method === 'DELETE' || url!.endsWith('/status')) return null;
    if (/op\\+":\\+"arm/.test(String(body))) armed.fromArming = false;
    if (armed.fromArming || (armed.inputOnly && !INPUT.test(url!)) || armed.skip-- > 0) return null;
    const spoiling = armed;
    armed = null;
    spoiling.onStrike();
    return spoiling;
  }

  function forward({ url: path, method, headers: given }: IncomingMessage, body: Buffer) {
    const port = Number(given['x-upstream'] ?? upstream);
    const headers = { 'Content-Type': 'application/json', 'Content-Length': body.length };
    return new Promise<{ status: number; body: Buffer }>((resolve, reject) => {
      request({ host: '127.0.0.1', port, path, method, headers, agent: false }, (reply) =>
        buffer(reply).then((content) => resolve({ status: reply.statusCode!, body: content }), reject),
      )
        .on('error', reject)
        .end(body);
    });
  }

  async function relay(incoming: IncomingMessage, response: ServerResponse) {
    const body = await buffer(incoming);
    const spoiling = take(incoming, body);
    const suffer = async (when: Spoiling['when']) => {
      const what = spoiling?.when === when ? spoiling.what : null;
      if (typeof what === 'number') await sleep(what);
      if (typeof what === 'function') what();
      if (what === 'drop') throw new Error('dropped');
      if (what === 'lose' || what === 'garble') response.end(what === 'lose' ? '{"value":null}' : '{"value":{"');
      return response.writableEnded;
    };
    if (await suffer('before')) return;
    const reply = await forward(incoming, body);
    if (!(await suffer('after'))) response.writeHead(reply.status).end(reply.body);
  }

  const server = createServer((incoming, response) => {
    const work = relay(incoming, response).catch(() => incoming.socket.destroy());
    busy.add(work);
    void work.then(() => busy.delete(work));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    port: (server.address() as AddressInfo).port,
    forwardTo: (port: number) => void (upstream = port),
    spoil: (spoiling: Spoiling, onStrike: () => void) => void (armed = { ...spoiling, onStrike }),
    /** Calls off a fault that has not struck, and waits for a command that is being delayed. */
    async calm(limitMs: number) {
      armed = null;
      await Promise.race([Promise.all(busy), sleep(limitMs, null, { ref: false })]);
    },
    close: () => server.close().closeAllConnections(),
  };
}
