// Works through the fields of browser_fill_many. After a postback it waits, and finds the later ones afresh.
import { Failure, hasCode, ToolError } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import type { FieldInput, Sign } from '../../page/protocol.ts';
import { awaitReaction, type BatchStep, deliverBatch, leave } from './field-batch.ts';
import type { Browser } from '../../browser/browser.ts';
import type { View } from '../../browser/capture/capture.ts';
import type { Receipt } from '../../browser/delivery/deliver.ts';
import { isSameValue } from '../../browser/delivery/formats.ts';
import { mismatch, refusalError, unknownOutcome } from '../../browser/delivery/input-errors.ts';
import { refind, captureUnreported, meansTheSame } from '../../browser/identity/refind.ts';
import { chooseDrawn } from './drop-down.ts';
import type { Field } from './form-fields.ts';
import { NoSuchOption, type Option, optionsOf, pickOptions } from './options.ts';
import { prepare } from './steps.ts';
import { requireUsable } from '../targets.ts';
import { warnOfEncoding, write } from './text-plan.ts';
import { clickToggle } from './toggles.ts';
import { chooseMode, type Context } from '../../tools/tool.ts';

function unread(receipt: Receipt | undefined): Failure {
  return new ToolError(
    receipt?.dialog ? 'DIALOG_OPEN' : 'STALE_REF',
    'It was sent, but could not be read back.',
    'yes',
  );
}

export class FormRun {
  /** How many fields are filled and read back. */
  done = 0;
  /** A dialog has cut a batch short, and until it is answered the page cannot say where. */
  isCutShort = false;
  readonly receipts: Receipt[] = [];
  /** How many inputs may have reached the page. */
  private sent = 0;
  /** The fields that had no sure match at the last look. */
  private lost = new Set<Field>();
  private readonly browser: Browser;

  constructor(
    private readonly context: Context,
    private readonly fields: Field[],
    private view: View,
    private readonly mode: InputMode | undefined,
  ) {
    this.browser = context.session.requireBrowser();
  }

  isStill(): boolean {
    return this.receipts.every(({ progress }) => progress?.still && !progress.sign);
  }

  async run(): Promise<void> {
    for (let field; (field = this.fields[this.done]);) await this.whenReady(field);
  }

  /** An earlier field may yet enable this one, load its options or draw it anew. Only a refusal is waited out. */
  private async whenReady(field: Field): Promise<void> {
    const { call, settings } = this.context;
    const patience = call.deadline.within(TIMES.widget);
    for (const sent = this.sent; ;) {
      try {
        return await this.fill(field);
      } catch (error) {
        const isRefusal = hasCode(error, 'STALE_REF', 'NOT_INTERACTABLE') && error.sent === 'no' && this.done > 0;
        const mayPass = (isRefusal || error instanceof NoSuchOption) && this.sent === sent;
        if (!mayPass || patience.passed || !settings.worksWidgets) throw error;
      }
      await patience.pause(TIMES.widgetPoll);
      await this.lookAgain();
    }
  }

  private async lookAgain(): Promise<void> {
    const later = this.fields.slice(this.done);
    this.view = await captureUnreported(
      this.browser,
      this.context.call,
      later.map(({ element }) => element),
    );
    this.lost = new Set();
    for (const field of later) {
      const now = refind(field.element, this.view.top);
      if (now && meansTheSame(field.element, now)) field.element = now;
      else this.lost.add(field);
    }
  }

  private async waitOut(field: Field, sign: Sign | null): Promise<void> {
    if (!sign) return;
    await awaitReaction(this.browser, this.context.call, field, sign, this.view);
    if (this.done < this.fields.length) await this.lookAgain();
  }

  /** Real selects and check boxes are set by script unless the driver was asked for, since only so is a request seen. */
  private isScripted(field: Field): boolean {
    if (!this.context.settings.worksWidgets || this.lost.has(field) || field.kind.startsWith('drawn')) return false;
    if (field.kind === 'text') return field.plan.mode === 'dom';
    const way = chooseMode(this.context, this.mode, 'dom');
    return way.chosen || way.mode === 'dom';
  }

  private async fill(field: Field): Promise<void> {
    if (this.lost.has(field)) {
      const message = `The page changed, and no field is surely the one that ${field.ref} was. Go on with the new refs.`;
      throw new ToolError('STALE_REF', message);
    }
    if (this.isScripted(field)) return this.fillBatch(field);
    if (field.kind === 'text') return this.type(field);
    await this.point(field);
    this.done++;
    await this.waitOut(field, 'departing');
  }

  private async type(field: Field & { kind: 'text' }): Promise<void> {
    const { call, settings } = this.context;
    const receipt = await write(this.context, field, field.plan);
    this.sent++;
    this.receipts.push(receipt);
    if (!receipt.witnessed) throw unread(receipt);
    this.done++;
    if (!settings.imitatesPerson) return;
    await warnOfEncoding(this.context, field, field.plan.input, receipt.charset);
    const left = await leave(this.browser, call, field).catch((error: unknown) => {
      // The typing itself has made the page replace the field.
      if (hasCode(error, 'STALE_REF', 'NOT_DELIVERED')) return null;
      throw error;
    });
    if (left?.dialog) throw new DialogOpen(left.dialog, true);
    await this.waitOut(field, left?.progress ? left.progress.sign : 'departing');
  }

  private async point(field: Exclude<Field, { kind: 'text' }>): Promise<void> {
    const { context, mode } = this;
    if (field.kind === 'select') {
      const [options] = await optionsOf(context, [field.element]);
      const { index, text, selected } = this.optionFor(field, options);
      if (selected) return;
      this.receipts.push(await prepare(context, field, { input: { kind: 'select', index, text }, mode: 'native' }));
      this.sent++;
      return;
    }
    // Earlier fields may have changed what it shows.
    if (this.done > 0) await this.lookAgain();
    if (this.lost.has(field)) throw refusalError(field.ref, null);
    const seen = { ...field, view: this.view };
    requireUsable(seen);
    this.sent++;
    const result =
      'checked' in field
        ? await clickToggle(context, seen, field.checked, mode)
        : await chooseDrawn(context, seen, { text: field.text, by: 'label' }, mode);
    if (result.receipt) this.receipts.push(result.receipt);
    if ('isRead' in result ? !result.isRead : result.shown === null) throw unread(result.receipt);
    if ('shown' in result && 'text' in field) field.shown = result.shown ?? undefined;
  }

  private optionFor(field: Field & { text: string; shown?: string }, options: Option[] | null | undefined): Option {
    if (!options) throw refusalError(field.ref, null);
    const [option] = pickOptions(field, options, { text: field.text, by: 'either' }, null);
    field.shown = option.text;
    return option;
  }

  /** From this field on, as far as each can be set by script with what is known now. */
  private async batchFrom(first: Field): Promise<[BatchStep, ...BatchStep[]]> {
    const later = this.fields.slice(this.done);
    const end = later.findIndex(
      (field) => !this.isScripted(field) || field.element.document !== first.element.document,
    );
    const run = end < 0 ? later : later.slice(0, end);
    const selects = run.filter(({ kind }) => kind === 'select');
    const lists = await optionsOf(
      this.context,
      selects.map(({ element }) => element),
    );
    const inputFor = (field: Field): FieldInput => {
      if (field.kind === 'text') return field.plan.input;
      if ('checked' in field) return { kind: 'check', checked: field.checked };
      const { index, text } = this.optionFor(field, lists[selects.indexOf(field)]);
      return { kind: 'select', index, text };
    };
    const steps: [BatchStep, ...BatchStep[]] = [{ target: first, input: inputFor(first) }];
    try {
      for (const field of run.slice(1)) steps.push({ target: field, input: inputFor(field) });
    } catch (error) {
      // The fields before it may load the option that it lacks.
      if (!(error instanceof Failure)) throw error;
    }
    return steps;
  }

  private async fillBatch(first: Field): Promise<void> {
    const { call } = this.context;
    const steps = await this.batchFrom(first);
    const receipt = await deliverBatch(this.browser, call, steps).catch((error: unknown) => {
      // The first field went before the batch could begin, which the page has ruled out for good.
      throw hasCode(error, 'NOT_DELIVERED') ? refusalError(first.ref, null) : error;
    });
    const { progress, dialog, kept = null } = receipt;
    if (!progress) {
      this.sent++;
      this.isCutShort = !!dialog && steps.length > 1;
      if (dialog || steps.length === 1) throw unread(receipt);
      throw unknownOutcome(this.browser, call, 'The page went away, and left no word of how many fields it had got.');
    }
    const reached = this.fields.slice(this.done, this.done + progress.ended);
    const [last, lastStep] = [reached.at(-1), steps[progress.ended - 1]];
    if (!last || !lastStep) throw refusalError(first.ref, progress.refusal);
    this.sent++;
    this.receipts.push(receipt);
    for (const field of reached)
      if (field.kind === 'text') await warnOfEncoding(this.context, field, field.plan.input, receipt.charset);
    const isRefused = progress.differs && !(last.kind === 'text' && isSameValue(last.plan.input.value, kept));
    this.done += progress.ended - Number(isRefused);
    if (isRefused) throw mismatch(last.ref, lastStep.input, this.browser.pageSecrets.shownValue(last.element, kept));
    await this.waitOut(last, progress.sign);
  }
}
