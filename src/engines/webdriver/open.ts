import { Name } from 'selenium-webdriver/lib/command.js';
import type { Session } from 'selenium-webdriver/lib/session.js';
import type { Deadline } from '../../common/deadline.ts';
import { Failure, type Outcomes } from '../../common/errors.ts';
import type { EngineKind } from '../../common/settings.ts';
import { driverWords } from './failures.ts';
import { TransportError } from './http-client.ts';
import type { Link } from './link.ts';

type Problem = Outcomes['browserNotStarted']['problem'];

export interface Opening {
  engine: EngineKind;
  capabilities: object;
  scriptTimeoutMs: number;
  pageLoadTimeoutMs: number;
  /** Tells the problem from the driver's words. The first match counts. */
  problems: [RegExp, Problem][];
  otherwise: Problem;
}

/** One attempt only: the first URL may be a sign-in link that works once. */
export async function openSession(link: Link, url: URL, opening: Opening, deadline: Deadline): Promise<Session> {
  const seconds = Math.round(deadline.remaining / 1000);
  const session = await link.open(opening.capabilities, deadline).catch((error: unknown) => {
    const said = driverWords(error);
    if (error instanceof TransportError && !error.connected)
      throw new Failure('PROCESS_NOT_READY', { is: 'noDriverAtUrl', origin: url.origin, said });
    const problem = opening.problems.find(([pattern]) => pattern.test(said))?.[1] ?? opening.otherwise;
    throw new Failure('PROCESS_NOT_READY', { is: 'browserNotStarted', problem, said });
  });
  deadline.throwIfCancelled();
  if (!session)
    throw new Failure('TIMEOUT', { is: 'browserStartTimedOut', engine: opening.engine, seconds }, 'unknown');
  // IEDriver cuts both limits down to whole seconds.
  const whole = (milliseconds: number): number => Math.ceil(milliseconds / 1000) * 1000;
  const timeouts = { script: whole(opening.scriptTimeoutMs), pageLoad: whole(opening.pageLoadTimeoutMs) };
  await link.send(Name.SET_TIMEOUT, timeouts, deadline);
  return session;
}
