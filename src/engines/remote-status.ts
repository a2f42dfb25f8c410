import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { EngineKind } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';

export type RemoteStatus =
  | { state: 'ready' | 'busy' | 'silent' }
  | { state: 'unreachable'; code: string }
  /** Something answered, and not with a WebDriver status. */
  | { state: 'foreign'; httpStatus: number };

/** `nodes` is Selenium 4's. */
interface Status {
  ready?: unknown;
  nodes?: { availability?: string; slots: { session?: unknown; stereotype?: { browserName?: string } }[] }[];
}

/** A Grid calls itself ready while any slot is free, even one of another browser. */
function readiness(body: string, engine: EngineKind): unknown {
  try {
    const { ready, nodes = [] } = (JSON.parse(body) as { value: Status }).value;
    const slots = nodes.flatMap(({ availability, slots }) =>
      slots
        .filter(({ stereotype }) => (stereotype?.browserName === 'internet explorer') === (engine === 'ie'))
        .map(({ session }) => availability === 'UP' && !session),
    );
    return slots.length > 0 ? slots.includes(true) : ready;
  } catch {
    return undefined;
  }
}

/** Asks a Grid or a driver for its status, which starts no session. */
export async function askStatus(base: URL, engine: EngineKind): Promise<RemoteStatus> {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/status`;
  // Not at the top: every start would load them.
  const { get } = await (url.protocol === 'https:' ? import('node:https') : import('node:http'));
  const signal = AbortSignal.timeout(TIMES.askingVersion);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      get(url, { agent: false, signal }, resolve).on('error', reject);
    });
    const ready = readiness(await text(response), engine);
    if (typeof ready === 'boolean') return { state: ready ? 'ready' : 'busy' };
    return { state: 'foreign', httpStatus: response.statusCode ?? 0 };
  } catch (error) {
    if (signal.aborted) return { state: 'silent' };
    return { state: 'unreachable', code: (error as NodeJS.ErrnoException).code ?? 'no connection' };
  }
}
