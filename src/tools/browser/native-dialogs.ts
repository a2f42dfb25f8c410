import { z } from 'zod';
import { hasCode, ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { DialogSource, NativeDialog } from '../../desktop/desktop.ts';
import { pageText, quoted } from '../../reading/render.ts';
import type { Browser } from '../../browser/browser.ts';
import { afterDialog } from '../../actions/dialogs.ts';
import { saveOffer } from '../../actions/save-offer.ts';
import { unknownOutcome } from '../../browser/delivery/input-errors.ts';
import { captureWindow } from '../../browser/capture/capture.ts';
import { outsideOrigins } from '../../policy/origins.ts';
import { actionAnswer } from '../input/action-answer.ts';
import { asData, buttonOf, buttonWords, dialogIn, fieldOf, linesOf, listAnswer, shown } from './dialog-list.ts';
import { allowedPath, checkNameBox, isSaveAs } from './picker-paths.ts';
import { type Answer, type Context, defineTool } from '../tool.ts';

interface Request {
  dialog?: string;
  button?: string;
  field?: string;
  value?: string;
}

async function answer(
  context: Context,
  source: DialogSource,
  before: NativeDialog[],
  request: Request,
): Promise<Answer> {
  const dialog = dialogIn(before, request.dialog);
  const { session, settings, call } = context;
  const browser = session.requireBrowser();
  const button = request.button === undefined ? null : buttonOf(dialog, request.button);
  const onlyCloses = button?.role === 'dismiss' || dialog.kind === 'alert';
  const barred = browser.reported.get(browser.windows.current)?.blockedOrigin;
  if (barred && !(onlyCloses && request.value === undefined)) throw outsideOrigins(settings.allowedOrigins, barred);
  const isPicker = dialog.kind === 'file-picker';
  const isEmbedded = dialog.kind === 'embedded';
  const done: string[] = [];
  let { value } = request;
  let field: string | undefined;

  if (value !== undefined) {
    field = fieldOf(dialog, request.field);
    value = isPicker
      ? await allowedPath(context, dialog, value)
      : session.secrets.expand({ text: value, origin: null });
    call.deadline.throwIfCancelled();
    await session.desktop.setDialogField(source, dialog.id, field, value);
    call.markSent();
    done.push(`set ${field}${isPicker ? ` to ${pageText(value)}` : ''}`);
  }
  const data = { dialog_id: dialog.id, field };
  if (!button)
    return { data, text: `${done.join()} in dialog ${dialog.id}${isEmbedded ? '' : ', which is still open'}` };

  if (isPicker && !onlyCloses) await checkNameBox(context, source, dialog.id, value);
  call.deadline.throwIfCancelled();
  browser.refs.expire();
  const { closed } = await session.desktop.pressDialogButton(source, dialog.id, button.id);
  const name = value ?? dialog.fields[0]?.value;
  if (isPicker && !onlyCloses && name && isSaveAs(browser, dialog)) browser.downloads.expectFile(name);
  done.push(`pressed ${button.id} ${quoted(button.label, 100)}`);
  const fate = isEmbedded ? '' : `, which ${closed ? 'closed' : 'had not closed a moment later'}`;
  const summary = `${done.join(' and ')} in dialog ${dialog.id}${fate}`;
  const action = { data: { ...data, button: button.id, closed }, summary, verified: closed && onlyCloses };
  const stays = dialog.kind === 'leave-page' && button.role === 'dismiss';
  const outcome = await afterDialog(browser, call, stays);
  if (!isEmbedded) return actionAnswer(context, action, outcome);
  // No snapshot shows the inside of a control, so what the press did there is told here.
  const now = (await session.desktop.dialogs(source).catch(() => [])).map(shown);
  const changed = now.filter((each) => !before.some((old) => JSON.stringify(shown(old)) === JSON.stringify(each)));
  const told = { ...action, summary: [summary, ...changed.flatMap(linesOf)].join('\n'), verified: changed.length > 0 };
  return actionAnswer(context, { ...told, data: { ...action.data, dialogs: changed.map(asData) } }, outcome);
}

async function answerBar(context: Context, browser: Browser, bar: NativeDialog, request: Request): Promise<Answer> {
  const { session, call } = context;
  const { source } = browser.downloadBar;
  if (request.value !== undefined || request.button === undefined || source === null) {
    throw new ToolError('INVALID_ARGUMENT', `Dialog ${bar.id} has no field. Leave value out.`);
  }
  const button = buttonOf(bar, request.button);
  const data = { dialog_id: bar.id, button: button.id };
  if (button.role === 'accept') {
    await saveOffer(session.desktop, browser, call, bar);
    return { data: { ...data, closed: true }, text: `chose Save as in dialog ${bar.id}, and gave it a new name` };
  }
  call.deadline.throwIfCancelled();
  const { closed } = await session.desktop.pressDialogButton({ barsOf: source }, bar.id, button.id);
  call.markSent();
  const fate = closed ? 'closed' : 'had not closed a moment later';
  return { data: { ...data, closed }, text: `pressed ${buttonWords(button)} in dialog ${bar.id}, which ${fate}` };
}

/** Which page holds a control is not known, so with --allow-origin none is read unless every page may be. */
async function mayReadEmbedded({ settings, call }: Context, browser: Browser): Promise<boolean> {
  if (settings.allowedOrigins.length === 0) return true;
  for (const window of await browser.windows.refresh(call.deadline)) {
    const { blockedOrigin: barred, hasBlockedFrame: hasBarredFrame } = await captureWindow(
      browser,
      window,
      { deferRows: true, pins: [] },
      call.deadline,
    );
    if (!barred && !hasBarredFrame) continue;
    call.notify('Embedded windows are not listed while a page or frame is outside --allow-origin.');
    return false;
  }
  return true;
}

/** Embedded windows take no input while a dialog is open, and so are listed only when none is. */
async function openWindows(context: Context, browser: Browser): Promise<[DialogSource, NativeDialog[]]> {
  const { desktop } = context.session;
  const { driverPid, kind, reach } = browser.engine;
  const source = reach?.browser() ?? driverPid;
  if (source === null) {
    const which = kind === 'ie' ? 'the server did not start this browser on its own desktop' : 'this is Chromium';
    throw new ToolError(
      'UNSUPPORTED',
      `Native dialogs can be reached only in IE mode on this Windows desktop, and ${which}. Use browser_alert for the page's dialogs and browser_choose_file for a file, or ask the person.`,
    );
  }
  const dialogs = await desktop.dialogs(source);
  if (dialogs.length > 0 || !reach || !(await mayReadEmbedded(context, browser))) return [source, dialogs];
  return [{ embeddedIn: source }, await desktop.dialogs({ embeddedIn: source })];
}

export const nativeDialog = defineTool({
  name: 'browser_dialog',
  description:
    "List the browser's Windows dialogs (file picker, Save As, print), download bar and ActiveX windows, or set a field and press a button in one. IE mode only.",
  effect: 'act',
  added: true,
  input: {
    dialog: z.string().max(20).optional().describe('Id from the list'),
    button: z.string().max(40).optional().describe('Id from the list, accept or dismiss'),
    field: z.string().max(20).optional().describe('Only if it has several'),
    value: z.string().max(4000).optional().describe('Set before the press. For a file picker, an absolute path'),
  },
  isHarmless: ({ button = 'dismiss', value }) => value === undefined && button === 'dismiss',
  extraMs: ({ button, value }) => ((button ?? value) === undefined ? 0 : TIMES.askingPerson),
  async run(request, context) {
    const { session, call } = context;
    if (request.field !== undefined && request.value === undefined) {
      throw new ToolError('INVALID_ARGUMENT', 'field goes only with value.');
    }
    const browser = session.requireBrowser();
    const [source, open] = await openWindows(context, browser);
    for (const dialog of open) if (dialog.kind === 'file-picker') isSaveAs(browser, dialog);
    const bars = await browser.downloadBar.look(session.desktop);
    if ((request.button ?? request.value) === undefined) return listAnswer([...open, ...bars]);
    try {
      const dialog = dialogIn([...open, ...bars], request.dialog);
      if (bars.includes(dialog)) return await answerBar(context, browser, dialog, request);
      return await answer(context, source, open, request);
    } catch (error) {
      throw hasCode(error, 'OUTCOME_UNKNOWN') ? unknownOutcome(browser, call, error.outcome) : error;
    }
  },
});
