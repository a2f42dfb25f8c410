// The wrapper around every outermost call, an agent's or a flow's step: policy, deadline, desktop mutex and log.
import type { Hints } from '../reading/render.ts';
import type { Browser } from '../browser/browser.ts';
import { Call } from '../browser/call.ts';
import type { Session } from '../browser/session.ts';
import { Deadline } from '../common/deadline.ts';
import { causeOf, Failure } from '../common/errors.ts';
import type { EngineKind } from '../common/settings.ts';
import { TIMES } from '../common/times.ts';
import { type Dialog, dialogIn } from '../engines/engine.ts';
import type { Client } from '../policy/files.ts';
import { keepPrints } from './prints.ts';

/**
 * - `read` changes nothing.
 * - `browse` changes what the browser shows, and gives the page no input.
 * - `act` can change the application's data or this machine. --read-only refuses it.
 */
export type Effect = 'read' | 'browse' | 'act';

export interface Work<Result> {
  /** What the log and the notices call it. */
  name: string;
  /** For the log. */
  args: unknown;
  effect: Effect;
  /** An `act` that --read-only allows, such as dismissing a dialog. */
  isHarmless?: boolean;
  /** Time that it needs beyond one page load or input. */
  extraMs?: number;
  /** It runs without the desktop mutex, and takes that itself where it needs it. */
  offDesktop?: boolean;
  /** The engine that it starts, if that is not the default. */
  engine?: EngineKind;
  run(call: Call): Promise<Result>;
}

export type CallResult<Result> = { call: Call } & ({ result: Result; failure?: never } | { failure: Failure });

export interface Caller<Result, Answer> {
  client: Client;
  hints?: Hints;
  signal: AbortSignal;
  answer(ended: CallResult<Result>): Answer;
  /** Its text, for --log details. */
  textOf(answer: Answer): string;
  /** A failure's cause, as every log may hold it. */
  logCause(failure: Failure): string;
  /** They are told what was done, before the next call can begin. */
  listeners?: ((ended: CallResult<Result>) => void)[];
}

/** An error knows only of its own step, and the call knows what was sent before it. */
function failureOf({ secrets }: Session, error: unknown, call: Call): Failure {
  if (error instanceof Failure)
    return error.sent === 'no' && call.sent !== 'no' ? new Failure(error.code, error.outcome, call.sent) : error;
  process.stderr.write(secrets.mask(`${error instanceof Error ? error.stack : String(error)}\n`));
  // Parts of the program are loaded on first use, and another build has other parts.
  if ((error as NodeJS.ErrnoException | null)?.code === 'MODULE_NOT_FOUND')
    return new Failure('INTERNAL', { is: 'programReplaced' }, call.sent);
  return new Failure('INTERNAL', { is: 'ownFault', cause: causeOf(error) }, call.sent);
}

/** A download may begin or end during any call, even one that fails. `earlier` is the browser that the call found. */
async function noteDownloads(session: Session, earlier: Browser | null, acts: boolean, call: Call): Promise<void> {
  const { browser, desktop } = session;
  // A bar that was in a tab before it was attached is the person's.
  await browser?.downloadBar.noteNews(desktop, call, acts && browser === earlier);
  if (earlier && earlier !== browser) call.notify(...(await earlier.downloads.takeNews(call.deadline, true)));
  if (browser) call.notify(...(await browser.downloads.takeNews(call.deadline, false)));
}

/** A caller is shown a dialog by a failure, by an action's result, or by the data of a tool's answer. */
function noteDialog({ browser }: Session, ended: CallResult<unknown>): void {
  const result = (ended.failure ? {} : ended.result) as { dialog?: Dialog; data?: { dialog?: Dialog } } | undefined;
  const dialog = ended.failure ? dialogIn(ended.failure.outcome) : (result?.data ?? result)?.dialog;
  if (dialog) browser?.dialogs.noteShown(dialog);
}

async function perform<Result>(session: Session, work: Work<Result>, call: Call): Promise<Result> {
  const { browser, settings } = session;
  const acts = work.effect !== 'read';
  if (settings.readOnly && work.effect === 'act' && !work.isHarmless)
    throw new Failure('POLICY', { is: 'readOnlyRefuses', name: work.name });
  call.deadline.throwIfCancelled();
  call.notify(...session.takeCarried());
  browser?.downloads.beginCall(acts);
  if (acts) await browser?.downloadBar.beforeAction(session.desktop);
  const running = work.offDesktop ? work.run(call) : session.withDesktop(work.engine, () => work.run(call));
  try {
    const ended = await new Deadline(call.deadline.remaining + TIMES.callBackstop).race(running);
    if (ended === 'late') throw new Failure('TIMEOUT', { is: 'callOutOfTime' }, acts ? 'unknown' : 'no');
    return ended.value;
  } finally {
    await noteDownloads(session, browser, acts, call);
    call.notify(...(await keepPrints(session)));
  }
}

/** The caller must have the session's turn. A flow's steps run within the turn of their batch. */
export async function runCall<Result, Answer>(
  session: Session,
  work: Work<Result>,
  caller: Caller<Result, Answer>,
): Promise<Answer> {
  const endLog = session.runLog.begin(work.name, work.args);
  const limit = session.settings.timeoutMs + TIMES.callMargin + (work.extraMs ?? 0);
  const call = new Call(new Deadline(limit, caller.signal), caller.client, caller.hints, work.effect === 'act');
  const ended = await perform(session, work, call).then<CallResult<Result>, CallResult<Result>>(
    (result) => ({ call, result }),
    (error: unknown) => ({ call, failure: failureOf(session, error, call) }),
  );
  noteDialog(session, ended);
  const answer = caller.answer(ended);
  endLog({
    failure: ended.failure,
    cause: ended.failure && caller.logCause(ended.failure),
    answer: () => caller.textOf(answer),
  });
  for (const listener of caller.listeners ?? []) listener(ended);
  if (caller.signal.aborted) session.noteCancelled(work.name, call);
  return answer;
}
