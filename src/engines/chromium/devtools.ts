import type { Readable, Writable } from 'node:stream';
import type { Deadline } from '../../common/deadline.ts';
import { EngineFailure } from '../engine.ts';

export interface Reply<Result = unknown> {
  result?: Result;
  error?: { message: string };
}

export interface Message extends Reply {
  id?: number;
  method?: string;
  sessionId?: string;
  params?: object;
}

export interface Attached {
  sessionId: string;
  targetInfo: { type: string; targetId: string };
}

type Listener<Params> = (params: Params, sessionId: string) => void;

// A new window or frame waits until it is watched, so that nothing that it does is missed.
export const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true };

/** The driver counts its commands from 1, so a reply's id tells whose it is. */
const FIRST_ID = 2 ** 30;

/**
 * A local browser's debugging pipe, which answers even while its driver is stuck. The driver shares the pipe: it has the root
 * session, and we have a browser session of our own with those below it.
 */
export class DevTools {
  /** Gets each message that is not ours. */
  toDriver: (text: string, message: Message) => void = () => {};
  private readonly replies = new Map<number, (reply: Reply) => void>();
  private readonly listeners = new Map<string, Listener<never>[]>();
  private readonly sessions = new Set<string | undefined>();
  /** The handle of each session's window. */
  private readonly windows = new Map<string, string>();
  private browserSession: string | undefined;
  private lastId = FIRST_ID;

  constructor(
    private readonly toBrowser: Writable,
    private readonly fromBrowser: Readable,
  ) {
    let begun = '';
    fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
      const [rest, ...others] = chunk.split('\0');
      const messages = [begun + rest, ...others];
      begun = messages.pop()!;
      for (const message of messages) this.receive(message);
    });
    for (const stream of [toBrowser, fromBrowser]) stream.on('error', () => {});
  }

  /** Settles once the browser has started, and never if it dies first. */
  async connect(): Promise<void> {
    const { result } = (await this.send('Target.attachToBrowserTarget', {})) as Reply<Attached>;
    this.sessions.add((this.browserSession = result?.sessionId));
  }

  get isOpen(): boolean {
    return !this.fromBrowser.destroyed;
  }

  /** Undefined once the window has closed or crashed. */
  sessionOf(window: string): string | undefined {
    return [...this.windows].find(([, handle]) => handle === window)?.[0];
  }

  on<Params>(method: string, listener: Listener<Params>): void {
    this.listeners.set(method, [...(this.listeners.get(method) ?? []), listener]);
  }

  onClose(listener: () => void): void {
    this.fromBrowser.on('close', listener);
  }

  /** Resumes each new window. Call it last, so that the other listeners have sent their commands to the window first. */
  async watchWindows(): Promise<void> {
    this.on<Attached>('Target.attachedToTarget', ({ sessionId }) =>
      this.post('Runtime.runIfWaitingForDebugger', {}, sessionId),
    );
    await this.send('Target.setAutoAttach', { ...AUTO_ATTACH, filter: [{ type: 'page' }] });
  }

  /** For a command whose answer does not matter. */
  post(method: string, params: object, sessionId = this.browserSession): void {
    this.write(JSON.stringify({ id: ++this.lastId, method, params, sessionId }));
  }

  write(message: string): void {
    this.toBrowser.write(`${message}\0`);
  }

  async ask<Result>(method: string, params: object, deadline: Deadline, sessionId?: string): Promise<Reply<Result>> {
    if (!this.isOpen) throw new EngineFailure('dead', { is: 'browserDied' }, false);
    const reply = await deadline.race(this.send(method, params, sessionId));
    if (reply === 'late') throw new EngineFailure('unanswered', { is: 'browserDidNotAnswer' }, true);
    return reply.value as Reply<Result>;
  }

  /** Settles only if the browser answers. */
  send(method: string, params: object, sessionId?: string): Promise<Reply> {
    this.post(method, params, sessionId);
    return new Promise((resolve) => this.replies.set(this.lastId, resolve));
  }

  private receive(text: string): void {
    const message = JSON.parse(text) as Message;
    const { id, method = '', sessionId = '', params = {} } = message;
    if (id === undefined ? !this.sessions.has(sessionId) : id < FIRST_ID) return this.toDriver(text, message);
    if (id !== undefined) {
      this.replies.get(id)?.(message);
      this.replies.delete(id);
    }
    const { sessionId: child, targetInfo } = params as Attached;
    if (method === 'Target.attachedToTarget') this.sessions.add(child);
    if (method === 'Target.attachedToTarget' && targetInfo.type === 'page')
      this.windows.set(child, targetInfo.targetId);
    if (method === 'Target.detachedFromTarget') for (const all of [this.sessions, this.windows]) all.delete(child);
    if (method === 'Inspector.targetCrashed') this.windows.delete(sessionId);
    for (const listener of this.listeners.get(method) ?? []) listener(params as never, sessionId);
  }
}
