// Takes a download from IE's bar to the output folder: the arrow beside Save, "Save as" in its menu, and the picker.
// Each step is sent once, and the next only when the screen shows what was expected.
import { mkdir, realpath } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { Failure, hasCode, ToolError } from '../common/errors.ts';
import { TIMES } from '../common/times.ts';
import { saveAsItem } from '../desktop/bar-kinds.ts';
import type { BrowserRef, Desktop, DialogSource, NativeDialog } from '../desktop/desktop.ts';
import { quoted } from '../reading/render.ts';
import type { Browser } from '../browser/browser.ts';
import type { Call } from '../browser/call.ts';
import { freePath, safeName } from '../browser/downloads/download-files.ts';
import { NOT_LITERAL, watchDialogs } from '../browser/delivery/file-picker.ts';

export const SAVING_MS = TIMES.saveMenu + TIMES.pickerOpening + TIMES.saveAsClosing;

const BY_PERSON = 'Ask the person to choose "Save as" on the download bar';

/** Explorer's setting can hide the extension in the name box, and then only the bar's text has it. */
function wholeName(proposed: string, barText: string): string {
  const endings = barText
    .split(proposed)
    .slice(1)
    .map((rest) => /^(\.[a-z\d]{1,11})+/i.exec(rest)?.[0] ?? '');
  return proposed + (new Set(endings).size === 1 ? endings.slice(0, 1).join() : '');
}

class Saving {
  constructor(
    private readonly desktop: Desktop,
    private readonly browser: Browser,
    private readonly source: BrowserRef,
    private readonly call: Call,
  ) {}

  async openPicker(offer: NativeDialog): Promise<NativeDialog> {
    const { desktop, source, call } = this;
    const bars = { barsOf: source };
    const open = [...(await desktop.dialogs(source)), ...(await desktop.dialogs(bars))];
    const inTheWay = open.find(({ kind }) => kind !== 'download-bar' && kind !== 'notification-bar');
    if (inTheWay) {
      const fix = inTheWay.kind === 'menu' ? 'Ask the person to close it' : 'See browser_dialog';
      const cause = `The download was not saved, because ${inTheWay.id} (${inTheWay.kind}) is open`;
      throw new ToolError('DIALOG_OPEN', `${cause}. ${fix}.`);
    }
    const arrow = offer.buttons.find(({ role }) => role === 'accept');
    if (!arrow) throw this.stop('the bar has no Save button', BY_PERSON);
    this.browser.downloadBar.markTried(offer);
    await this.press(bars, offer, arrow.id);

    const isMenu = (top?: NativeDialog): boolean => top?.kind === 'menu' && top.buttons.length > 0;
    const menu = await watchDialogs(desktop, bars, isMenu, call.deadline.within(TIMES.saveMenu));
    if (menu?.kind !== 'menu') throw this.stop("the bar's menu did not open", BY_PERSON);
    const item = saveAsItem(menu, arrow.label);
    if (!item) throw this.stop('the menu that is now open is not the expected one', BY_PERSON);
    await this.press(bars, menu, item.id);

    // A picker is on the screen before its name box is filled.
    const isWhole = (top?: NativeDialog): boolean => !!top && (top.forPerson || (top.ready && !!top.fields[0]?.value));
    const picker = await watchDialogs(desktop, source, isWhole, call.deadline.within(TIMES.pickerOpening));
    if (!picker) throw this.stop('no Save As window opened', BY_PERSON);
    if (picker.kind !== 'file-picker' || picker.forPerson)
      throw this.stop(`${picker.id} (${picker.kind}) opened in place of Save As`, BY_PERSON);
    return picker;
  }

  async answerPicker(picker: NativeDialog, offer: NativeDialog): Promise<string> {
    const { desktop, source, call } = this;
    const { settings, downloads } = this.browser;
    const [field] = picker.fields;
    const save = picker.buttons.find(({ role }) => role === 'accept');
    const isOpen = `Save As is open as ${picker.id}`;
    if (!field?.value || !save) throw this.stop('no name was proposed', isOpen);
    const given = wholeName(field.value, offer.text);
    const name = safeName(given).replaceAll('%', '_');
    // The picker would add the file's own extension to any other, and write a file that was not checked.
    if (!extname(name) || extname(name) !== extname(given))
      throw this.stop(`the name ${quoted(given, 200)} has no safe extension`, isOpen);
    await mkdir(settings.outputDir, { recursive: true });
    const running = downloads.all.filter(({ state }) => state === 'in_progress').map((each) => each.name);
    const path = await freePath(await realpath(settings.outputDir), name, running);
    if (NOT_LITERAL.test(path)) throw this.stop("a picker would misread the output folder's path", isOpen);

    call.deadline.throwIfCancelled();
    await desktop.setDialogField(source, picker.id, field.id, path);
    await this.press(source, picker, save.id);
    await watchDialogs(desktop, source, (top) => top?.id !== picker.id, call.deadline.within(TIMES.saveAsClosing));
    if ((await desktop.dialogs(source)).some(({ id }) => id === picker.id))
      throw this.stop(`Save As did not take the name ${quoted(basename(path), 200)}`, 'Ask the person to look at it');
    downloads.expectFile(path);
    return path;
  }

  /** A press that opens a menu or a dialog may not return until that closes, so the next look is what tells. */
  private async press(source: DialogSource, dialog: NativeDialog, button: string): Promise<void> {
    this.call.deadline.throwIfCancelled();
    await this.desktop.pressDialogButton(source, dialog.id, button).catch((error: unknown) => {
      if (hasCode(error, 'OUTCOME_UNKNOWN')) return;
      throw error instanceof Failure ? this.stop(error.message.replace(/\.$/, ''), BY_PERSON) : error;
    });
    this.call.markSent();
  }

  private stop(cause: string, next: string): Failure {
    const rest = `browser_dialog can then give Save As a new path in ${this.browser.settings.outputDir}`;
    const message = `The download was not saved: ${cause}. ${next}; ${rest}. Do not repeat the export.`;
    return new ToolError('NOT_INTERACTABLE', message);
  }
}

/** Returns the path that IE was given. Whether a file comes there is for the list of downloads to tell. */
export async function saveOffer(desktop: Desktop, browser: Browser, call: Call, offer: NativeDialog): Promise<string> {
  const { source } = browser.downloadBar;
  if (source === null) throw new ToolError('UNSUPPORTED', `The helper cannot see this browser. ${BY_PERSON}.`);
  const saving = new Saving(desktop, browser, source, call);
  return saving.answerPicker(await saving.openPicker(offer), offer);
}
