import { Command, Name } from 'selenium-webdriver/lib/command.js';
import { Executor } from 'selenium-webdriver/lib/http.js';
import type { Session } from 'selenium-webdriver/lib/session.js';
import { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import { type Dialog, DialogOpen, EngineFailure } from '../engine.ts';
import { toFailure } from './failures.ts';
import { HttpClient } from './http-client.ts';

/** Selenium 3's server has the upload command under its older path. */
export const UPLOAD_FILE_V3 = 'uploadFileV3';

/**
 * The connection to one WebDriver session. IEDriver queues a command for ever behind one that is still running, and would
 * run it long after we gave up. So once a deadline is missed, nothing but Quit is sent until that request has answered.
 */
export class Link {
  private readonly client: HttpClient;
  private readonly executor: Executor;
  private sessionId: string | null = null;
  private outstanding: Promise<unknown> | null = null;
  /** For a dialog seen by other means than this connection, which the dialog may be blocking. */
  peekDialog: () => Dialog | null = () => null;

  constructor(url: URL) {
    this.client = new HttpClient(url);
    this.executor = new Executor(this.client);
    this.executor.defineCommand(UPLOAD_FILE_V3, 'POST', '/session/:sessionId/file');
  }

  /** Null when the deadline passes first. Failures come as the driver worded them. */
  async open(capabilities: object, deadline: Deadline): Promise<Session | null> {
    const parameters = { capabilities: { alwaysMatch: capabilities, firstMatch: [{}] } };
    const opening = this.executor.execute(new Command(Name.NEW_SESSION).setParameters(parameters)) as Promise<Session>;
    const opened = await deadline.race(opening.then((session) => ((this.sessionId = session.getId()), session)));
    if (opened !== 'late') return opened.value;
    // A Grid may still hand over a browser that nobody is waiting for.
    opening.then(() => this.quit()).catch(() => {});
    return null;
  }

  send(name: string, parameters: object, deadline: Deadline): Promise<unknown> {
    const request = (): Promise<unknown> =>
      this.execute(name, parameters).catch((error: unknown) => Promise.reject(toFailure(error)));
    return this.inTurn(request, deadline);
  }

  /** Starts a command once the last has answered. One that goes past the driver waits for its turn too. */
  async inTurn<T>(start: () => Promise<T>, deadline: Deadline): Promise<T> {
    if (this.outstanding && (await this.waitFor(this.outstanding, deadline, false)) === 'late') {
      deadline.throwIfCancelled();
      throw new EngineFailure('unanswered', { is: 'driverStillBusy' }, false);
    }
    deadline.throwIfCancelled();
    if (deadline.passed) throw new EngineFailure('unanswered', { is: 'noTimeForCommand' }, false);

    const reply = start();
    const settled = reply.catch(() => {}).finally(() => (this.outstanding = null));
    this.outstanding = settled;
    if ((await this.waitFor(settled, deadline, true)) !== 'late') return reply;
    throw new EngineFailure('unanswered', { is: deadline.signal?.aborted ? 'cancelled' : 'browserDidNotAnswer' }, true);
  }

  /** Bounded, since IEDriver's Quit waits without limit for every window to close. */
  async quit(): Promise<void> {
    // A New Session that has yet to answer keeps its connection, so that its browser can be closed when it comes.
    if (!this.sessionId) return;
    await new Deadline(TIMES.driverQuit).race(this.execute(Name.QUIT, {})).catch(() => {});
    this.sessionId = null;
    this.client.close();
  }

  private execute(name: string, parameters: object): Promise<unknown> {
    return this.executor.execute(new Command(name).setParameters({ ...parameters, sessionId: this.sessionId }));
  }

  private async waitFor(work: Promise<unknown>, deadline: Deadline, mayHaveRun: boolean): Promise<'late' | 'done'> {
    while ((await deadline.within(TIMES.answerAfterDialog).race(work)) === 'late') {
      if (deadline.passed || deadline.signal?.aborted) return 'late';
      const dialog = this.peekDialog();
      if (dialog) throw new DialogOpen(dialog, mayHaveRun);
    }
    return 'done';
  }
}
