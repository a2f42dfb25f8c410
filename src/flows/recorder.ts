// Listens to one caller's calls, and keeps a recording for each browser in turn.
import type { CallResult } from '../actions/run-call.ts';
import type { Session } from '../browser/session.ts';
import { causeOf } from '../common/errors.ts';
import { type Deed, Recording } from './recording.ts';

export class Recorder {
  private latest = new Recording(null);
  /** The last browser's. It can still be saved for as long as this one has no step. */
  private earlier: Recording | null = null;

  /** The running browser's. */
  current({ browser }: Session): Recording {
    if (browser && browser !== this.latest.browser) {
      if (this.latest.steps.length > 0) this.earlier = this.latest;
      this.latest = new Recording(browser);
    }
    return this.latest;
  }

  toSave(session: Session): Recording {
    const recording = this.current(session);
    return recording.steps.length > 0 ? recording : (this.earlier ?? recording);
  }

  note(session: Session, ended: CallResult<unknown>, deed: Deed): void {
    try {
      this.current(session).note(session.browser, ended, deed);
    } catch (error) {
      // The action has been sent, and its answer must not be lost.
      this.latest.noteGap({ is: 'stepNotRecorded', cause: causeOf(error) });
    }
  }
}
