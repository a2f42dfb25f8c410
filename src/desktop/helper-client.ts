import type { Readable, Writable } from 'node:stream';
import type * as JsonRpc from 'vscode-jsonrpc/node';
import { type Failure, hasCode, messageOf, ToolError } from '../common/errors.ts';
import { HANDSHAKE, PROTOCOL_VERSION, type Method } from './protocol.ts';

export interface HelperProcess {
  input: Writable;
  output: Readable;
  /** Resolves, with the reason, when the process has ended or could not start. */
  ended: Promise<string>;
  kill(): void;
}

export type Launcher = () => HelperProcess;

export interface Caller {
  call<Params, Result>(method: Method<Params, Result>, params: Params): Promise<Result>;
}

/** One life of the helper. Once stopped it stays stopped, and whatever it held is free. */
export class HelperConnection implements Caller {
  private readonly rpc: JsonRpc.MessageConnection;
  private stopReason: string | undefined;

  constructor(
    private readonly child: HelperProcess,
    private readonly library: typeof JsonRpc,
  ) {
    this.rpc = library.createMessageConnection(child.output, child.input);
    this.rpc.listen();
    void child.ended.then((reason) => this.stop(reason));
  }

  get alive(): boolean {
    return this.stopReason === undefined;
  }

  async call<Params, Result>(method: Method<Params, Result>, params: Params): Promise<Result> {
    if (!this.alive) throw this.lost(method.name);
    // A helper that is late is ended, so that it cannot act, or take the mutex, after we have given up.
    const timer = setTimeout(() => this.stop(`no answer in ${method.deadlineMs} ms`), method.deadlineMs);
    try {
      return await this.rpc.sendRequest<Result>(method.name, params);
    } catch (error) {
      const { ErrorCodes, ResponseError } = this.library;
      const answered = this.alive && error instanceof ResponseError && error.code !== ErrorCodes.MessageWriteError;
      if (!answered) this.stop(messageOf(error));
      const failure = answered
        ? new ToolError('INTERNAL', `The Windows helper failed in ${method.name}: ${messageOf(error)}`)
        : this.lost(method.name);
      if (!method.acts) throw failure;
      const advice = 'The dialog may or may not have been changed. List the dialogs before acting again.';
      throw new ToolError('OUTCOME_UNKNOWN', `${failure.message} ${advice}`, 'unknown');
    } finally {
      clearTimeout(timer);
    }
  }

  stop(reason: string): void {
    if (!this.alive) return;
    this.stopReason = reason;
    this.rpc.dispose();
    this.child.kill();
  }

  private lost(name: string): Failure {
    return new ToolError(
      'PROCESS_NOT_READY',
      `The Windows helper stopped during ${name} (${this.stopReason}). The next call restarts it; ` +
        'if this repeats, run "ie-mode-mcp doctor".',
    );
  }
}

/** Starts the helper on first need and again after it dies. No call is ever sent twice. */
export class HelperClient implements Caller {
  private current: { connection: HelperConnection; ready: Promise<void> } | undefined;

  constructor(private readonly launch: Launcher) {}

  async call<Params, Result>(method: Method<Params, Result>, params: Params): Promise<Result> {
    return (await this.connect()).call(method, params);
  }

  async connect(): Promise<HelperConnection> {
    const library = await import('vscode-jsonrpc/node');
    if (!this.current?.connection.alive) {
      const connection = new HelperConnection(this.start(), library);
      this.current = { connection, ready: shakeHands(connection) };
    }
    const { connection, ready } = this.current;
    await ready;
    return connection;
  }

  close(): void {
    this.current?.connection.stop('closed');
  }

  private start(): HelperProcess {
    try {
      return this.launch();
    } catch (error) {
      if (hasCode(error, 'BINARY_NOT_FOUND', 'UNSUPPORTED')) throw error;
      throw new ToolError(
        'PROCESS_NOT_READY',
        `The Windows helper could not start (${messageOf(error)}). Security software may be blocking it.`,
      );
    }
  }
}

async function shakeHands(connection: HelperConnection): Promise<void> {
  try {
    const { protocol } = await connection.call(HANDSHAKE, { protocol: PROTOCOL_VERSION });
    if (protocol === PROTOCOL_VERSION) return;
    throw new ToolError(
      'BINARY_NOT_FOUND',
      `The Windows helper speaks protocol ${protocol}, and this server needs ${PROTOCOL_VERSION}. ` +
        'Reinstall the ie-mode-mcp package, or in a checkout run "npm run build".',
    );
  } catch (error) {
    connection.stop('the handshake failed');
    throw error;
  }
}
