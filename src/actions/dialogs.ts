import { ToolError } from '../common/errors.ts';
import { type Dialog, EngineFailure, failedAs, isScriptDialog } from '../engines/engine.ts';
import { effectsAfter, type Effects } from './act.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { unknownOutcome } from '../browser/delivery/input-errors.ts';
import { baselineOfView } from '../browser/capture/page-status.ts';
import { word } from '../wording/index.ts';

async function dialogIn(browser: Browser, window: string | null, { deadline }: Call): Promise<Dialog | null> {
  try {
    if (window) await browser.agent.useWindow(window, deadline);
    return await browser.engine.dialog(deadline);
  } catch (error) {
    if (failedAs(error, 'window')) return null;
    throw error;
  }
}

/** A driver may know only of the dialog of the window that it is in, and is left in that window. */
export async function requireDialog(browser: Browser, call: Call): Promise<Dialog> {
  const here = await dialogIn(browser, null, call);
  if (here) return here;
  const asked = browser.agent.window;
  for (const window of await browser.windows.refresh(call.deadline)) {
    const dialog = window === asked ? null : await dialogIn(browser, window, call);
    if (dialog) return dialog;
  }
  throw new ToolError(
    'NO_DIALOG',
    'No dialog is open. Take a browser_snapshot: a box drawn in the page is part of it.',
  );
}

/** What followed from answering a dialog, measured from the page as it was last reported. */
export function afterDialog(browser: Browser, call: Call, stays = false): Promise<Effects> {
  call.markSent();
  const before = baselineOfView(browser.reported.get(browser.windows.current));
  // A page counts as departing once it has asked, even if the answer was to stay.
  if (stays) for (const [key, facts] of before) before.set(key, { ...facts, departures: Infinity });
  return effectsAfter(browser, call, before, { targets: [] });
}

export async function answerDialog(
  browser: Browser,
  call: Call,
  dialog: Dialog,
  accept: boolean,
  text: string | undefined,
): Promise<Effects> {
  if (!isScriptDialog(dialog)) throw new ToolError('POLICY', word({ is: 'dialogOpen', dialog }));
  const notPrompt = new ToolError(
    'INVALID_ARGUMENT',
    'text can be typed only into a prompt, and this dialog is not one. Leave text out.',
  );
  if (text !== undefined && dialog.kind && dialog.kind !== 'prompt') throw notPrompt;
  browser.refs.expire();
  try {
    await browser.engine.answerDialog(accept, text, call.deadline.within(browser.settings.timeoutMs));
  } catch (error) {
    if (text !== undefined && failedAs(error, 'refused', 'unsupported')) throw notPrompt;
    if (!(error instanceof EngineFailure) || !error.mayHaveRun) throw error;
    if (error.kind !== 'window')
      throw unknownOutcome(browser, call, `It is not known whether the dialog was answered. ${error.message}`);
  }
  return afterDialog(browser, call, !accept && dialog.kind !== 'confirm');
}
