// Sends one job at a time to a page through the helper, and says what became of it as an engine's failure.
import { randomBytes } from 'node:crypto';
import type { Deadline } from '../../common/deadline.ts';
import { causeOf, Failure, hasCode } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { BrowserRef, Desktop, HtmlTarget, NativeDialog } from '../../desktop/desktop.ts';
import { type HtmlJob, type HtmlResult, READ_MARK, RUN_SCRIPT } from '../../desktop/html-protocol.ts';
import type { Method } from '../../desktop/protocol.ts';
import { asDialog, type Dialog, DialogOpen, EngineFailure } from '../engine.ts';
import { leavingElement, leavingText, OWNER_PROPERTY, RESULT_PROPERTY } from './scripts.ts';

/** A page, and the scripts that find each frame on the way down from its top document. */
export interface Place {
  target: HtmlTarget;
  frames: string[];
}

function failureOf({ outcome, sent, error: said }: HtmlResult): EngineFailure {
  if (outcome === 'gone') return new EngineFailure('window', { is: 'windowClosed' }, sent);
  if (outcome === 'absent') return new EngineFailure('moved', { is: 'driverlessPageAbsent', said }, sent);
  if (outcome === 'late') return new EngineFailure(sent ? 'unanswered' : 'timeout', { is: 'driverlessPageBusy' }, sent);
  return new EngineFailure('other', { is: 'driverlessPageUnreachable', said }, sent);
}

export function unlessEngineFails<T>(work: Promise<T>): Promise<T | null> {
  return work.catch((error: unknown) => (error instanceof EngineFailure ? null : Promise.reject(error as Error)));
}

export class PageLink {
  /** Marks the windows that this link has run a script in. */
  readonly owner = randomBytes(6).toString('hex');
  private scripts = 0;
  /** An answer goes to the dialog that was last reported, and never to one that has taken its place. */
  private reported: NativeDialog | undefined;

  constructor(
    private readonly desktop: Desktop,
    private readonly browser: () => BrowserRef,
  ) {}

  async dialog(): Promise<Dialog | null> {
    const [top] = await this.desktop.dialogs(this.browser());
    this.reported = top;
    return top ? asDialog(top) : null;
  }

  async answerDialog(accept: boolean, text: string | undefined): Promise<void> {
    const { reported: dialog, desktop } = this;
    if (!dialog) throw new EngineFailure('no-dialog', { is: 'noDialogToAnswer' }, false);
    const role = accept || dialog.kind === 'alert' ? 'accept' : 'dismiss';
    const button = dialog.buttons.find((candidate) => candidate.role === role);
    if (!button) throw new Failure('UNSUPPORTED', { is: 'dialogButtonUnknown', role });
    try {
      if (text !== undefined) await desktop.setDialogField(this.browser(), dialog.id, 'f1', text);
      await desktop.pressDialogButton(this.browser(), dialog.id, button.id);
    } catch (error) {
      throw hasCode(error, 'OUTCOME_UNKNOWN') ? new EngineFailure('unanswered', error.outcome, true) : error;
    }
  }

  async requireNoDialog(): Promise<void> {
    const dialog = await this.dialog();
    if (dialog) throw new DialogOpen(dialog, false);
  }

  /** Null when the page was replaced before the result could be read. */
  async script(place: Place, body: string, argument: string, deadline: Deadline): Promise<string | null> {
    await this.requireNoDialog();
    return this.run(place, body, argument, this.owner, deadline);
  }

  /** For one of our own scripts, which changes nothing if it is lost. */
  async ask<Value>(place: Place, body: string, deadline: Deadline): Promise<Value> {
    try {
      return this.parsed<Value>(await this.script(place, body, '', deadline));
    } catch (error) {
      if (error instanceof EngineFailure) error.mayHaveRun = false;
      throw error;
    }
  }

  /** As `ask`, but it leaves no mark and ignores dialogs, since the window may be the person's. */
  async peek<Value>(target: HtmlTarget, body: string, deadline: Deadline): Promise<Value> {
    return this.parsed<Value>(await this.run({ target, frames: [] }, body, '', null, deadline));
  }

  /** Whether this link has run a script in the page that opened a window. The helper can tell across origins. */
  async hasBeenInOpenerOf(target: HtmlTarget, deadline: Deadline): Promise<boolean> {
    const script = leavingElement('return window.opener.top;');
    const params = { target, script, property: RESULT_PROPERTY, mark: OWNER_PROPERTY };
    return (await this.send(READ_MARK, params, deadline)).texts[0] === this.owner;
  }

  /** A dialog that holds the job up is reported at once, while the helper goes on waiting. */
  async send<Params extends HtmlJob>(
    method: Method<Params, HtmlResult>,
    params: Omit<Params, 'waitMs'>,
    deadline: Deadline,
  ): Promise<HtmlResult> {
    deadline.throwIfCancelled();
    const waitMs = deadline.remaining - TIMES.helperHeadStart;
    if (waitMs <= 0) {
      await deadline.pause(TIMES.helperHeadStart);
      throw new EngineFailure('timeout', { is: 'driverlessNoTime' }, false);
    }
    const work = this.desktop.pages.run(method, { ...params, waitMs } as Params);
    try {
      do {
        const answer = await deadline.within(TIMES.nativeDialogPoll).race(work);
        if (answer !== 'late' && answer.value.outcome === 'done') return answer.value;
        if (answer !== 'late') {
          // Callers tell a timeout from a passing fault by whether their deadline has passed.
          if (answer.value.outcome === 'late') await deadline.within(TIMES.helperHeadStart).race(new Promise(() => {}));
          throw failureOf(answer.value);
        }
        const dialog = await this.dialog();
        if (dialog) throw new DialogOpen(dialog, true);
      } while (!deadline.passed && !deadline.signal?.aborted);
    } catch (error) {
      throw error instanceof EngineFailure ? error : new EngineFailure('unanswered', causeOf(error), true);
    }
    throw new EngineFailure('unanswered', { is: 'driverlessUnanswered' }, true);
  }

  private parsed<Value>(text: string | null): Value {
    if (text === null) throw new EngineFailure('moved', { is: 'pageBeingReplaced' }, false);
    try {
      return JSON.parse(text) as Value;
    } catch {
      throw new EngineFailure('other', { is: 'answerGarbled' }, false);
    }
  }

  private async run(
    { target, frames }: Place,
    body: string,
    argument: string,
    owner: string | null,
    deadline: Deadline,
  ): Promise<string | null> {
    const tag = `${this.owner}.${++this.scripts}`;
    const script = leavingText(body, argument, tag, owner);
    const params = { target, frames: frames.map(leavingElement), script, property: RESULT_PROPERTY };
    const [text] = (await this.send(RUN_SCRIPT, params, deadline)).texts;
    const value = text?.slice(tag.length + 1) ?? '';
    if (text?.startsWith(`${tag}!`))
      throw new EngineFailure('script', { is: 'driverlessScriptFailed', said: value }, true);
    return text?.startsWith(`${tag}=`) ? value : null;
  }
}
