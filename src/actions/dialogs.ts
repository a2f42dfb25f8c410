// Reading and answering the page's own dialogs: alert, confirm, prompt and leave-page.
import { baselineOfView } from '../browser/capture/page-status.ts';
import type { Tab } from '../browser/tab.ts';
import { Failure } from '../common/errors.ts';
import { type Dialog, EngineFailure, failedAs, isScriptDialog, OPENED_BY } from '../engines/engine.ts';
import { promptText } from '../policy/secrets/origin.ts';
import { resultAfter } from './act.ts';
import type { ActionResult } from './result.ts';

async function dialogIn({ browser, call: { deadline } }: Tab, window: string | null): Promise<Dialog | null> {
  try {
    if (window) await browser.agent.useWindow(window, deadline);
    return await browser.engine.dialog(deadline);
  } catch (error) {
    if (failedAs(error, 'window')) return null;
    throw error;
  }
}

/** A driver may know only of the dialog of the window that it is in, and is left in that window. */
export async function findDialog(tab: Tab): Promise<Dialog | undefined> {
  const { windows } = tab.browser;
  const here = await dialogIn(tab, null);
  if (here) return here;
  const asked = windows.focused;
  for (const window of await windows.refresh(tab.call.deadline)) {
    const dialog = window === asked ? null : await dialogIn(tab, window);
    if (dialog) return dialog;
  }
  return undefined;
}

export async function readDialog(tab: Tab): Promise<Dialog> {
  const dialog = await findDialog(tab);
  if (!dialog) throw new Failure('NO_DIALOG', { is: 'noPageDialog' });
  return dialog;
}

/** What followed from answering a dialog, measured from the page as it was last reported. */
export function resultAfterDialog(tab: Tab, stays: boolean): Promise<ActionResult> {
  tab.call.markSent();
  const before = baselineOfView(tab.lastView());
  // A page counts as departing once it has asked, even if the answer was to stay.
  if (stays) for (const [key, facts] of before) before.set(key, { ...facts, departures: Infinity });
  return resultAfter(tab, before, { targets: [] });
}

/** `text` is typed into a prompt, and may name a secret. With `onlyIfShown`, a dialog that is new to the caller is left open. */
export async function answerDialog(
  tab: Tab,
  { accept, text, onlyIfShown }: { accept: boolean; text?: string; onlyIfShown?: boolean },
): Promise<ActionResult & { answered: Dialog }> {
  const { engine, refs, secrets, dialogs } = tab.browser;
  const dialog = await readDialog(tab);
  const typed = text && promptText(secrets, dialog[OPENED_BY], text);
  if (!isScriptDialog(dialog)) throw new Failure('POLICY', { is: 'dialogOpen', dialog });
  if (onlyIfShown && !dialogs.wasShown(dialog))
    throw new Failure('DIALOG_OPEN', { is: 'dialogNotSeen', cause: { is: 'dialogOpen', dialog } });
  const notPrompt = new Failure('INVALID_ARGUMENT', { is: 'dialogTakesNoText' });
  if (typed !== undefined && dialog.kind && dialog.kind !== 'prompt') throw notPrompt;
  refs.expire();
  dialogs.noteShown(null);
  try {
    await engine.answerDialog(accept, typed, tab.limit);
  } catch (error) {
    if (typed !== undefined && failedAs(error, 'refused', 'unsupported')) throw notPrompt;
    if (!(error instanceof EngineFailure) || !error.mayHaveRun) throw error;
    if (error.kind !== 'window') throw tab.unknownOutcome({ is: 'dialogAnswerUnconfirmed', cause: error.outcome });
  }
  const result = await resultAfterDialog(tab, !accept && dialog.kind !== 'confirm');
  return { ...result, verified: !accept || dialog.kind === 'alert', answered: dialog };
}
