import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';
import type { Chrome } from '../../stand-in/chrome.ts';

/** A WebDriver BiDi connection to a running Chromium. Unlike classic WebDriver it names any frame, and tells of events. */
export class Bidi extends EventEmitter {
  private sent = 0;
  private readonly popUps = new Set<string>();

  private constructor(private readonly socket: WebSocket) {
    super();
    this.on(
      'browsingContext.contextCreated',
      ({ context, originalOpener }) => originalOpener && this.popUps.add(context),
    );
    socket.on('error', () => {});
    socket.on('message', (data) => {
      const message = JSON.parse(String(data));
      this.emit(message.type === 'event' ? message.method : `reply ${message.id}`, message.params ?? message);
    });
  }

  static async connect(chrome: Chrome): Promise<Bidi> {
    const socket = new WebSocket(`ws://127.0.0.1:${chrome['port']}${chrome['base']}`);
    await once(socket, 'open');
    return new Bidi(socket);
  }

  async send(method: string, params: object): Promise<any> {
    const id = ++this.sent;
    this.socket.send(JSON.stringify({ id, method, params }));
    const [reply] = await once(this, `reply ${id}`);
    if (reply.type === 'error') throw new Error(`${method}: ${reply.error}: ${reply.message}`);
    return reply.result;
  }

  /** Gives BiDi's description of the value. */
  async evaluate(context: string, expression: string): Promise<any> {
    // BiDi waits for ever for the realm of a pop-up's first page, which has taken over that of the blank one.
    if (this.popUps.has(context)) {
      const deeply = { expression, userGesture: true, serializationOptions: { serialization: 'deep' } };
      const { result, exceptionDetails } = (await this.devtools(context, 'Runtime.evaluate', deeply)).result;
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.deepSerializedValue;
    }
    const params = { expression, target: { context }, awaitPromise: false, userActivation: true };
    const { result, exceptionDetails } = await this.send('script.evaluate', params);
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result;
  }

  async devtools(context: string, method: string, params: object): Promise<any> {
    const { session } = await this.send('goog:cdp.getSession', { context });
    return this.send('goog:cdp.sendCommand', { session, method, params });
  }

  close(): void {
    this.socket.terminate();
  }
}
