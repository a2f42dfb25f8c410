// Listing and answering the browser's Windows dialogs, its download bar and its embedded windows.
import type { Tab } from '../../browser/tab.ts';
import { Failure, hasCode } from '../../common/errors.ts';
import type { DialogButton, DialogSource, NativeDialog } from '../../desktop/desktop.ts';
import { outsideOrigins } from '../../policy/origins.ts';
import { shorten } from '../../reading/text.ts';
import { resultAfterDialog } from '../dialogs.ts';
import type { ActionResult } from '../result.ts';
import { allowedPath } from './picker-paths.ts';
import { saveOffer } from './save-offer.ts';

interface Request {
  dialog?: string;
  /** An id, or the role accept or dismiss. */
  button?: string;
  field?: string;
  value?: string;
}

export interface NativeAnswer {
  dialog: NativeDialog;
  /** The field that was set. Its value is given back only for a file picker. */
  set?: { field: string; path?: string };
  pressed?: { button: DialogButton; closed: boolean };
  /** What the page did after the press. There is none for a bar. */
  result?: ActionResult;
  /** The embedded windows that differ after the press. No capture shows their inside. */
  changed?: NativeDialog[];
}

interface OpenDialogs {
  source: DialogSource;
  dialogs: NativeDialog[];
  bars: NativeDialog[];
}

export const MAX_DIALOG_TEXT = 2000;

/** Nothing that the person types into a prompt of their own is shown, and nothing in it is offered for pressing. */
function shown(dialog: NativeDialog): NativeDialog {
  const text = shorten(dialog.text, MAX_DIALOG_TEXT);
  return dialog.forPerson ? { ...dialog, text, buttons: [], fields: [] } : { ...dialog, text };
}

/** Which page holds a control is not known, so with --allow-origin none is read unless every page may be. */
async function mayReadEmbedded(tab: Tab): Promise<boolean> {
  const { browser, call } = tab;
  if (tab.settings.allowedOrigins.length === 0) return true;
  for (const window of await browser.windows.refresh(call.deadline)) {
    const view = await tab.capture({ deferRows: true, pins: [] }, call.deadline, window);
    if (!view.blockedOrigin && !view.hasBlockedFrame) continue;
    call.notify({ is: 'embeddedWindowsWithheld' });
    return false;
  }
  return true;
}

async function openDialogs(tab: Tab): Promise<OpenDialogs> {
  const { desktop, downloadBar, engine, pickers } = tab.browser;
  const owner = engine.reach?.browser() ?? engine.driverPid;
  if (owner === null) throw new Failure('UNSUPPORTED', { is: 'nativeDialogsOutOfReach', inIe: engine.kind === 'ie' });
  let source: DialogSource = owner;
  let dialogs = await desktop.dialogs(source);
  // Embedded windows take no input while a dialog is open, and so are listed only when none is.
  if (dialogs.length === 0 && engine.reach && (await mayReadEmbedded(tab))) {
    source = { embeddedIn: owner };
    dialogs = await desktop.dialogs(source);
  }
  // A picker's kind must be judged before anything is typed into it.
  for (const dialog of dialogs) if (dialog.kind === 'file-picker') pickers.isSaveAs(dialog);
  return { source, dialogs, bars: await downloadBar.look(desktop) };
}

export async function listNativeDialogs(tab: Tab): Promise<NativeDialog[]> {
  const { dialogs, bars } = await openDialogs(tab);
  return [...dialogs, ...bars].map(shown);
}

function requireAnswerable(open: NativeDialog[], id: string | undefined): NativeDialog {
  // With no default, an answer that was meant for one dialog cannot fall on the next.
  if (id === undefined) throw new Failure('INVALID_ARGUMENT', { is: 'nativeDialogNotChosen', open });
  const dialog = open.find((candidate) => candidate.id === id);
  if (!dialog) throw new Failure('NO_DIALOG', { is: 'nativeDialogNotChosen', id, open });
  if (dialog.forPerson) throw new Failure('POLICY', { is: 'nativeDialogForPerson', id });
  // A Save As cannot be told from an Open for certain, so this is what keeps a file from being replaced.
  if (dialog.kind === 'other' && dialog.buttons.length > 1 && open.some(({ kind }) => kind === 'file-picker'))
    throw new Failure('POLICY', { is: 'nativeDialogMayReplaceFile', id });
  return dialog;
}

function requireButton(dialog: NativeDialog, wanted: string): DialogButton {
  const [button, second] = dialog.buttons.filter(({ id, role }) => id === wanted || role === wanted);
  if (button && !second) return button;
  throw new Failure('INVALID_ARGUMENT', { is: 'noSingleDialogButton', dialog, wanted });
}

async function setField(
  tab: Tab,
  source: DialogSource,
  dialog: NativeDialog,
  wanted: string | undefined,
  value: string,
): Promise<NativeAnswer['set']> {
  const { desktop, secrets } = tab.browser;
  const [field, second] = dialog.fields.filter(({ id }) => wanted === undefined || id === wanted);
  if (!field || second) throw new Failure('INVALID_ARGUMENT', { is: 'noSingleDialogField', dialog });
  const path = dialog.kind === 'file-picker' ? await allowedPath(tab, dialog, value) : undefined;
  const text = path ?? secrets.expand({ text: value, origin: null });
  tab.call.deadline.throwIfCancelled();
  await desktop.setDialogField(source, dialog.id, field.id, text);
  tab.call.markSent();
  return { field: field.id, path };
}

/** The page gets whatever the name box holds, no matter who typed it. `checked` has been allowed already. */
async function checkNameBox(tab: Tab, source: DialogSource, id: string, checked?: string): Promise<void> {
  const look = async (): Promise<NativeDialog> => requireAnswerable(await tab.browser.desktop.dialogs(source), id);
  const namesIn = ({ fields }: NativeDialog): string[] => fields.map(({ value }) => value ?? '');
  const picker = await look();
  for (const name of namesIn(picker)) if (name !== checked) await allowedPath(tab, picker, name);
  // The name may have changed while the person was asked about it.
  if (namesIn(await look()).join('\n') !== namesIn(picker).join('\n'))
    throw new Failure('POLICY', { is: 'pickerNameChanged' });
}

function onlyCloses(dialog: NativeDialog, button: DialogButton | null): boolean {
  return button?.role === 'dismiss' || dialog.kind === 'alert';
}

async function press(
  tab: Tab,
  { source, dialogs: before }: OpenDialogs,
  dialog: NativeDialog,
  button: DialogButton,
  path: string | undefined,
): Promise<NativeAnswer> {
  const { desktop, downloads, pickers, refs } = tab.browser;
  const takesFile = dialog.kind === 'file-picker' && !onlyCloses(dialog, button);
  if (takesFile) await checkNameBox(tab, source, dialog.id, path);
  tab.call.deadline.throwIfCancelled();
  refs.expire();
  const { closed } = await desktop.pressDialogButton(source, dialog.id, button.id);
  const name = path ?? dialog.fields[0]?.value;
  if (takesFile && name && pickers.isSaveAs(dialog)) downloads.expectFile(name);
  const result = await resultAfterDialog(tab, dialog.kind === 'leave-page' && button.role === 'dismiss');
  const answer = { dialog, pressed: { button, closed } };
  if (dialog.kind !== 'embedded')
    return { ...answer, result: { ...result, verified: closed && onlyCloses(dialog, button) } };
  const known = before.map((old) => JSON.stringify(shown(old)));
  const now = (await desktop.dialogs(source).catch(() => [])).map(shown);
  const changed = now.filter((each) => !known.includes(JSON.stringify(each)));
  return { ...answer, changed, result: { ...result, verified: changed.length > 0 } };
}

async function answerWindow(
  tab: Tab,
  open: OpenDialogs,
  dialog: NativeDialog,
  request: Request,
): Promise<NativeAnswer> {
  const { field, value } = request;
  const button = request.button === undefined ? null : requireButton(dialog, request.button);
  const blocked = tab.lastView()?.blockedOrigin;
  if (blocked && !(onlyCloses(dialog, button) && value === undefined))
    throw outsideOrigins(tab.settings.allowedOrigins, blocked);
  const set = value === undefined ? undefined : await setField(tab, open.source, dialog, field, value);
  return { dialog, set, ...(button && (await press(tab, open, dialog, button, set?.path))) };
}

/** Accepting a bar saves its file under a new name in the output folder. */
async function answerBar(tab: Tab, bar: NativeDialog, request: Request): Promise<NativeAnswer> {
  const { desktop, downloadBar } = tab.browser;
  const { source } = downloadBar;
  if (request.value !== undefined || request.button === undefined || source === null)
    throw new Failure('INVALID_ARGUMENT', { is: 'barHasNoField', id: bar.id });
  const button = requireButton(bar, request.button);
  if (button.role === 'accept') {
    await saveOffer(tab, bar);
    return { dialog: bar, pressed: { button, closed: true } };
  }
  tab.call.deadline.throwIfCancelled();
  const { closed } = await desktop.pressDialogButton({ barsOf: source }, bar.id, button.id);
  tab.call.markSent();
  return { dialog: bar, pressed: { button, closed } };
}

/** Sets a field, presses a button, or both in that order. */
export async function answerNativeDialog(tab: Tab, request: Request): Promise<NativeAnswer> {
  const open = await openDialogs(tab);
  const dialog = requireAnswerable([...open.dialogs, ...open.bars], request.dialog);
  try {
    return await (open.bars.includes(dialog)
      ? answerBar(tab, dialog, request)
      : answerWindow(tab, open, dialog, request));
  } catch (error) {
    throw hasCode(error, 'OUTCOME_UNKNOWN') ? tab.unknownOutcome(error.outcome) : error;
  }
}
