import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Deadline } from '../common/deadline.ts';
import { explain } from '../wording/index.ts';
import { TIMES } from '../common/times.ts';
import type { Session } from '../browser/session.ts';
import type { Refusal } from './answers.ts';
import { ConsoleApi } from './api.ts';
import { admit, badRequest, HttpError, readJson } from './guard.ts';
import { listLogs, readLog, recentRuns } from './history.ts';

export interface RunningConsole {
  /** With the token. */
  url: string;
  /** Resolves when a caller has asked it to stop. */
  stopAsked: Promise<void>;
  close(): Promise<void>;
}

interface Exchange {
  request: IncomingMessage;
  url: URL;
  /** Fires when the caller goes away, or the console stops. */
  signal: AbortSignal;
}

/** A string is the page. */
type Route = [method: 'GET' | 'POST', answer: (exchange: Exchange) => Promise<object | string>];

const MAX_RUNS = 1000;
const LOG_PATH = '/api/logs/';

function limitIn({ searchParams }: URL): number {
  const limit = Number(searchParams.get('limit') ?? 200);
  if (Number.isInteger(limit) && limit >= 1 && limit <= MAX_RUNS) return limit;
  throw badRequest(`limit must be an integer from 1 to ${MAX_RUNS}.`);
}

function routesOf(api: ConsoleApi, stop: () => void): Record<string, Route> {
  const { home } = api.session.settings;
  return {
    '/': ['GET', async () => CONSOLE_HTML],
    '/api/health': ['GET', () => api.health()],
    '/api/binary': ['GET', () => api.binaries()],
    '/api/tools': ['GET', () => api.tools()],
    '/api/call': ['POST', async ({ request, signal }) => api.call(await readJson(request), signal)],
    '/api/screenshot': ['GET', ({ signal }) => api.screenshot(signal)],
    '/api/runs': ['GET', async ({ url }) => ({ runs: await recentRuns(home, limitIn(url)) })],
    '/api/logs': ['GET', async () => ({ logs: await listLogs(home) })],
    [`${LOG_PATH}NAME`]: [
      'GET',
      async ({ url }) => {
        const name = url.pathname.slice(LOG_PATH.length);
        const text = await readLog(home, name);
        if (text === null) throw new HttpError(404, 'NOT_FOUND', 'There is no such log. /api/logs lists them.');
        return { name, text };
      },
    ],
    '/api/stop': ['POST', async () => (setImmediate(stop), { stopping: true })],
  };
}

function send(response: ServerResponse, status: number, body: object | string): void {
  const isPage = typeof body === 'string';
  const bytes = Buffer.from(isPage ? body : `${JSON.stringify(body)}\n`);
  response.writeHead(status, {
    'Content-Type': `${isPage ? 'text/html' : 'application/json'}; charset=utf-8`,
    'Content-Length': bytes.length,
    'Content-Security-Policy': isPage ? CONSOLE_POLICY : "default-src 'none'; frame-ancestors 'none'",
    'Cache-Control': 'no-store',
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    // A browser sends a request again by itself when a connection that it reused breaks.
    Connection: 'close',
    ...(status === 401 && { 'WWW-Authenticate': 'Bearer' }),
  });
  response.end(bytes);
}

export async function startConsole(session: Session, port: number): Promise<RunningConsole> {
  const token = randomBytes(24).toString('hex');
  const api = new ConsoleApi(session);
  let stop = (): void => {};
  const stopAsked = new Promise<void>((resolve) => (stop = resolve));
  const routes = routesOf(api, stop);
  const underWay = new Set<AbortController>();

  const answer = async (request: IncomingMessage, response: ServerResponse, signal: AbortSignal): Promise<void> => {
    const url = admit(request, token);
    const [method, route] = routes[url.pathname.startsWith(LOG_PATH) ? `${LOG_PATH}NAME` : url.pathname] ?? [];
    if (!method || !route) {
      const known = Object.entries(routes).map(([path, [verb]]) => `${verb} ${path}`);
      throw new HttpError(404, 'NOT_FOUND', `There is no such route. The routes are: ${known.join(', ')}.`);
    }
    if (request.method !== method) {
      response.setHeader('Allow', method);
      throw new HttpError(405, 'INVALID_ARGUMENT', `This route takes ${method}.`);
    }
    send(response, 200, await route({ request, url, signal }));
  };

  const server = createServer(
    { requestTimeout: TIMES.httpRequest, headersTimeout: TIMES.httpRequest },
    (request, response) => {
      const controller = new AbortController();
      underWay.add(controller);
      response.on('close', () => {
        underWay.delete(controller);
        if (!response.writableEnded) controller.abort();
      });
      answer(request, response, controller.signal).catch(async (error: unknown) => {
        const { status, code, message } =
          error instanceof HttpError ? error : new HttpError(500, 'INTERNAL', explain(error));
        // Closing on a caller who is still sending would lose the answer.
        if (!request.complete)
          await new Deadline(TIMES.httpDraining).race(once(request.resume(), 'end').catch(() => {}));
        send(response, status, { error: { code, message } } satisfies Refusal);
      });
    },
  );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    stopAsked,
    async close() {
      server.close();
      for (const controller of underWay) controller.abort();
      await api.close();
      server.closeAllConnections();
    },
  };
}
