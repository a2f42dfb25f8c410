// Waiting while the person answers a login, a captcha or a credential prompt.
import type { Call } from '../browser/call.ts';
import type { Session } from '../browser/session.ts';
import type { Tab } from '../browser/tab.ts';
import { Failure, hasCode } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { DialogOpen, failedAs } from '../engines/engine.ts';
import { asksForCaptcha } from '../reading/captchas.ts';
import { asksForLogin } from '../reading/changes/advice.ts';
import { rootsFrom } from '../reading/tree.ts';

export type Obstacle = 'login' | 'captcha' | 'prompt' | 'loading' | 'desktopBusy' | { blockedOrigin: string };

/** Null when the page shows nothing that is the person's to answer. */
async function obstacleIn(tab: Tab): Promise<Obstacle | null> {
  const deadline = tab.call.deadline.within(TIMES.personLook);
  // Asked first, since the driver may hang behind a Windows prompt.
  const dialog = await tab.browser.engine.dialog(deadline).catch((error: unknown) => {
    if (failedAs(error, 'window')) return null;
    throw error;
  });
  if (dialog) throw new DialogOpen(dialog, false);
  await tab.followWindows(deadline);
  const { top, blockedOrigin } = await tab.capture({ deferRows: true, pins: [] }, deadline);
  // Company sign-in often has an origin of its own.
  if (blockedOrigin) return { blockedOrigin };
  const documents = (top.root ? rootsFrom(top.root) : []).map(({ document }) => document);
  if (documents.some(asksForLogin)) return 'login';
  if (documents.some(asksForCaptcha)) return 'captcha';
  return documents.length === 0 || documents.some(({ readyState }) => readyState === 'loading') ? 'loading' : null;
}

function obstacleBehind(error: unknown): Obstacle {
  if (error instanceof DialogOpen && error.dialog.kind === 'credential') return 'prompt';
  if (hasCode(error, 'DESKTOP_BUSY')) return 'desktopBusy';
  if (failedAs(error, 'window', 'moved', 'script', 'other', 'timeout', 'unanswered')) return 'loading';
  throw error;
}

/** Runs without the desktop mutex, and takes it for each look. */
export async function waitForPerson(session: Session, call: Call, seconds: number): Promise<void> {
  const tab = session.tab(call);
  const wait = call.deadline.within(seconds * 1000);
  let wasClear = false;
  const look = async (): Promise<Obstacle | null> => {
    const obstacle = await obstacleIn(tab);
    if (!obstacle && wasClear) await tab.view();
    return obstacle;
  };
  for (;;) {
    const obstacle = await session.withDesktop(undefined, look).catch(obstacleBehind);
    // Two clear looks running are needed, even past the end of the wait: a wrong password brings the prompt back,
    // and a certificate is asked for twice.
    if (!obstacle && wasClear) return;
    wasClear = !obstacle;
    if (obstacle && wait.passed) {
      const headless = tab.settings.headless && tab.browser.engine.kind === 'chromium';
      throw new Failure('TIMEOUT', { is: 'personNotFinished', seconds, obstacle, headless });
    }
    await (obstacle ? wait : call.deadline).pause(TIMES.personPoll);
  }
}
