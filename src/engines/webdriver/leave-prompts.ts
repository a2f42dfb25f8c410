// IEDriver accepts an open leave-page prompt, without a word, before it runs any command but those on dialogs and
// window handles. Asking first is not enough: the prompt may open between the question and the command. So after
// anything that can make the page leave, only the question is sent until a prompt has had time to open.
import { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import type { Dialog, LeavePrompts } from '../engine.ts';
import type { DialogChannel } from './dialogs.ts';

export class LeavePromptWait implements LeavePrompts {
  private opening = new Deadline(0);
  private hasHandler = false;
  /** Nothing has been heard from the page since the last action, which may have replaced it. */
  private isOutdated = false;

  constructor(private readonly dialogs: DialogChannel) {}

  noteHandler(isSeen: boolean): void {
    this.hasHandler = isSeen || (this.hasHandler && !this.isOutdated);
    this.isOutdated = false;
  }

  expect(): void {
    // A handler that was added with attachEvent or addEventListener cannot be seen, so every page gets some time.
    this.opening = new Deadline(this.hasHandler ? TIMES.likelyLeavePrompt : TIMES.leavePrompt);
    this.isOutdated = true;
  }

  /** The dialog that is open, or that opens before the wait is over. */
  async dialog(deadline: Deadline): Promise<Dialog | null> {
    const ask = async (): Promise<Dialog | undefined> => (await this.dialogs.current(deadline)) ?? undefined;
    const wait = deadline.within(this.opening.remaining);
    if (!wait.passed) await wait.pause(TIMES.leavePromptPoll);
    return (await wait.until(ask, { every: TIMES.leavePromptPoll })) ?? null;
  }
}
