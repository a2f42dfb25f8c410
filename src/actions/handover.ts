// Waiting while the person answers what is theirs to answer.
import { hasCode, ToolError } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { DialogOpen, failedAs } from '../engines/engine.ts';
import { asksForLogin } from '../reading/changes/advice.ts';
import { asksForCaptcha } from '../reading/captchas.ts';
import { rootsFrom } from '../reading/tree.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { captureWindow } from '../browser/capture/capture.ts';
import { captureAndReport } from '../browser/capture/resolve-refs.ts';
import type { Session } from '../browser/session.ts';
import { followWindows } from '../browser/capture/changes.ts';

const LOADING = 'the page is still loading';

/** Null when the page shows nothing that is the person's. */
async function obstacleIn(browser: Browser, call: Call): Promise<string | null> {
  const deadline = call.deadline.within(TIMES.personLook);
  // Asked first, since the driver may hang behind a Windows prompt.
  const dialog = await browser.engine.dialog(deadline).catch((error: unknown) => {
    if (failedAs(error, 'window')) return null;
    throw error;
  });
  if (dialog) throw new DialogOpen(dialog, false);
  await followWindows(browser, call, deadline);
  const { top, blockedOrigin: barred } = await captureWindow(
    browser,
    browser.windows.current,
    { deferRows: true, pins: [] },
    deadline,
  );
  // Company sign-in often has an origin of its own.
  if (barred) return `the window is still at ${barred}, outside --allow-origin`;
  const documents = (top.root ? rootsFrom(top.root) : []).map(({ document }) => document);
  if (documents.some(asksForLogin)) return 'a login form is still showing';
  if (documents.some(asksForCaptcha)) return 'a captcha is still unanswered';
  return documents.length === 0 || documents.some(({ readyState }) => readyState === 'loading') ? LOADING : null;
}

function obstacleBehind(error: unknown): string {
  if (error instanceof DialogOpen && error.dialog.kind === 'credential') return 'their prompt is still open';
  if (hasCode(error, 'DESKTOP_BUSY')) return 'another ie-mode-mcp process is using the desktop';
  if (failedAs(error, 'window', 'moved', 'script', 'other', 'timeout', 'unanswered')) return LOADING;
  throw error;
}

/** Runs without the desktop mutex, and takes it for each look. */
export async function waitForPerson(session: Session, call: Call, seconds: number): Promise<void> {
  const browser = session.requireBrowser();
  const wait = call.deadline.within(seconds * 1000);
  let wasClear = false;
  const look = async (): Promise<string | null> => {
    const obstacle = await obstacleIn(browser, call);
    if (!obstacle && wasClear) await captureAndReport(browser, call);
    return obstacle;
  };
  for (;;) {
    const obstacle = await session.withDesktop(undefined, look).catch(obstacleBehind);
    // Twice running, because a wrong password brings the prompt back, and a certificate is asked for twice.
    if (!obstacle && wasClear) return;
    wasClear = !obstacle;
    if (obstacle && wait.passed) {
      const unseen = browser.settings.headless && browser.engine.kind === 'chromium';
      const next = unseen ? 'With --headless they cannot see the browser.' : 'Check that they know, and wait again.';
      throw new ToolError('TIMEOUT', `The person had not finished after ${seconds} s: ${obstacle}. ${next}`);
    }
    await (obstacle ? wait : call.deadline).pause(TIMES.personPoll);
  }
}
