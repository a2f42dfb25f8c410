import { once } from 'node:events';
import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import type { WebSocket } from 'ws';
import type { Deadline } from '../../common/deadline.ts';
import { EngineFailure } from '../engine.ts';

export interface Reply<Result = unknown> {
  result?: Result;
  error?: { message: string };
}

interface Message extends Reply {
  id?: number;
  method?: string;
  sessionId?: string;
  params?: object;
}

export interface Attached {
  sessionId: string;
  targetInfo: { type: string };
}

type Listener<Params> = (params: Params, sessionId: string) => void;

// A new window or frame waits until it is watched, so that nothing that it does is missed.
export const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true };

/** A local browser's own DevTools socket, which answers even while its driver is stuck. */
export class DevTools {
  private readonly replies = new Map<number, (reply: Reply) => void>();
  private readonly listeners = new Map<string, Listener<never>[]>();
  private lastId = 0;

  private constructor(private readonly socket: WebSocket) {
    socket.on('message', (data: Buffer) => this.receive(JSON.parse(data.toString()) as Message));
    socket.on('error', () => {});
  }

  static async connect(address: string): Promise<DevTools> {
    const port = address.slice(address.lastIndexOf(':') + 1);
    // Not fetch, which NODE_USE_ENV_PROXY sends through the proxy even on loopback.
    const [version] = await once(get(`http://127.0.0.1:${port}/json/version`, { agent: false }), 'response');
    const { webSocketDebuggerUrl } = (await json(version)) as { webSocketDebuggerUrl: string };
    const { WebSocket } = await import('ws');
    const socket = new WebSocket(webSocketDebuggerUrl, { perMessageDeflate: false });
    const devtools = new DevTools(socket);
    await once(socket, 'open');
    return devtools;
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  on<Params>(method: string, listener: Listener<Params>): void {
    this.listeners.set(method, [...(this.listeners.get(method) ?? []), listener]);
  }

  onClose(listener: () => void): void {
    this.socket.on('close', listener);
  }

  /** Resumes each new window. Call it last, so that the other listeners have sent their commands to the window first. */
  async watchWindows(): Promise<void> {
    this.on<Attached>('Target.attachedToTarget', ({ sessionId }) =>
      this.post('Runtime.runIfWaitingForDebugger', {}, sessionId),
    );
    await this.send('Target.setAutoAttach', { ...AUTO_ATTACH, filter: [{ type: 'page' }] });
  }

  /** For a command whose answer does not matter. */
  post(method: string, params: object, sessionId?: string): void {
    this.socket.send(JSON.stringify({ id: ++this.lastId, method, params, sessionId }));
  }

  async ask<Result>(method: string, params: object, deadline: Deadline, sessionId?: string): Promise<Reply<Result>> {
    if (!this.isOpen) throw new EngineFailure('dead', { is: 'browserDied' }, false);
    const reply = await deadline.race(this.send(method, params, sessionId));
    if (reply === 'late') throw new EngineFailure('unanswered', { is: 'browserDidNotAnswer' }, true);
    return reply.value as Reply<Result>;
  }

  close(): void {
    this.socket.terminate();
  }

  private send(method: string, params: object, sessionId?: string): Promise<Reply> {
    this.post(method, params, sessionId);
    return new Promise((resolve) => this.replies.set(this.lastId, resolve));
  }

  private receive(message: Message): void {
    const { id, method = '', sessionId = '', params = {} } = message;
    if (id !== undefined) {
      this.replies.get(id)?.(message);
      this.replies.delete(id);
    }
    for (const listener of this.listeners.get(method) ?? []) listener(params as never, sessionId);
  }
}
