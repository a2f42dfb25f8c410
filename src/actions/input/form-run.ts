// Fills several fields in order. After a postback it waits, and finds the later ones afresh.
import { isSameValue } from '../../browser/delivery/formats.ts';
import { mismatch, refusalError } from '../../browser/delivery/input-errors.ts';
import { meansTheSame, refind } from '../../browser/identity/refind.ts';
import type { Receipt, Tab, View } from '../../browser/tab.ts';
import { Failure, hasCode } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { DialogOpen } from '../../engines/engine.ts';
import type { FieldInput, Handover, Sign } from '../../page/protocol.ts';
import { keyOf } from '../../reading/tree.ts';
import { requireUsable } from '../targets.ts';
import { chooseEntry } from './drop-down.ts';
import { awaitReaction, deliverFields, type FieldStep, leave } from './field-batch.ts';
import type { Field } from './form-fields.ts';
import { chooseMode } from './modes.ts';
import { type Option, pickOptions, readOptions } from './options.ts';
import { lacksKeys, takesScriptedKeys, typeRest, withKeys } from './scripted-keys.ts';
import { deliverStep } from './steps.ts';
import { clickToggle } from './toggles.ts';
import { warnOfEncoding, write } from './typing.ts';

type TextField = Field & { kind: 'text' };

function unread(receipt: Receipt | undefined): Failure {
  return new Failure(receipt?.dialog ? 'DIALOG_OPEN' : 'STALE_REF', { is: 'fieldNotReadBack' }, 'yes');
}

export class FormRun {
  /** How many fields are filled and read back. */
  done = 0;
  /** A dialog has cut a batch short, and until it is answered the page cannot say where. */
  isCutShort = false;
  readonly receipts: Receipt[] = [];
  /** How many inputs may have reached the page. */
  private sent = 0;
  /** The fields that had no sure match in the last capture. */
  private unmatched = new Set<Field>();

  constructor(
    private readonly tab: Tab,
    private readonly fields: Field[],
    private view: View,
    private readonly mode: InputMode | undefined,
  ) {}

  isStill(): boolean {
    return this.receipts.every(({ progress }) => progress?.still && !progress.sign);
  }

  async run(): Promise<void> {
    for (let field; (field = this.fields[this.done]);) await this.whenReady(field);
  }

  /** Tries again only after a refusal with nothing sent: an earlier field may yet enable this one, or load its options. */
  private async whenReady(field: Field): Promise<void> {
    const { call, settings } = this.tab;
    const patience = call.deadline.within(TIMES.widget);
    for (const sent = this.sent; ;) {
      try {
        return await this.fill(field);
      } catch (error) {
        const isRefusal = hasCode(error, 'STALE_REF', 'NOT_INTERACTABLE') && error.sent === 'no' && this.done > 0;
        const lacksOption = error instanceof Failure && error.outcome.is === 'noSuchOption';
        const mayPass = (isRefusal || lacksOption) && this.sent === sent;
        if (!mayPass || patience.passed || !settings.worksWidgets) throw error;
      }
      await patience.pause(TIMES.widgetPoll);
      await this.refindLater();
    }
  }

  private async refindLater(): Promise<void> {
    const later = this.fields.slice(this.done);
    this.view = await this.tab.captureWith(later.map(({ element }) => element));
    this.unmatched = new Set();
    for (const field of later) {
      const now = refind(field.element, this.view.top);
      if (now && meansTheSame(field.element, now)) field.element = now;
      else this.unmatched.add(field);
    }
  }

  private async waitOut(field: Field, sign: Sign | null): Promise<void> {
    if (!sign) return;
    await awaitReaction(this.tab, field, sign, this.view);
    if (this.done < this.fields.length) await this.refindLater();
  }

  /** The form's record is checked at the call's first key, which must therefore be real. */
  private isKeyedByScript(field: TextField): boolean {
    return this.tab.call.sent !== 'no' && takesScriptedKeys(this.tab, field);
  }

  /** Real selects and check boxes are set by script by default, because only a script sees the requests that they start. */
  private isScripted(field: Field): boolean {
    if (!this.tab.settings.worksWidgets || this.unmatched.has(field) || field.kind.startsWith('custom')) return false;
    if (field.kind === 'text') return field.plan.mode === 'dom' || this.isKeyedByScript(field);
    const way = chooseMode(this.tab, this.mode, 'dom');
    return way.chosen || way.mode === 'dom';
  }

  private async fill(field: Field): Promise<void> {
    if (this.unmatched.has(field)) throw new Failure('STALE_REF', { is: 'fieldNotRefound', ref: field.ref });
    if (this.isScripted(field)) return this.fillBatch(field);
    if (field.kind === 'text') return this.type(field);
    await this.clickOrChoose(field);
    this.done++;
    await this.waitOut(field, 'departing');
  }

  /** `handover` is set for a field on which a batch has begun. */
  private async type(field: TextField, handover?: Handover): Promise<void> {
    const receipt = await (handover ? typeRest(this.tab, field, handover) : write(this.tab, field, field.plan));
    this.sent++;
    this.receipts.push(receipt);
    if (!receipt.witnessed) throw unread(receipt);
    this.done++;
    if (!this.tab.settings.imitatesPerson) return;
    field.unsendable = await warnOfEncoding(this.tab, field, field.plan.input, receipt.charset);
    await this.leaveTyped(field);
  }

  private async leaveTyped(field: Field): Promise<void> {
    const left = await leave(this.tab, field).catch((error: unknown) => {
      // The typing itself has made the page replace the field.
      if (hasCode(error, 'STALE_REF', 'NOT_DELIVERED')) return null;
      throw error;
    });
    if (left?.dialog) throw new DialogOpen(left.dialog, true);
    await this.waitOut(field, left?.progress ? left.progress.sign : 'departing');
  }

  private async clickOrChoose(field: Exclude<Field, { kind: 'text' }>): Promise<void> {
    const { tab, mode } = this;
    if (field.kind === 'select') {
      const [options] = await readOptions(tab, [field.element]);
      const { index, text, selected } = this.optionFor(field, options);
      if (selected) return;
      this.receipts.push(await deliverStep(tab, field, { input: { kind: 'select', index, text }, mode: 'native' }));
      this.sent++;
      return;
    }
    // Earlier fields may have changed what it shows.
    if (this.done > 0) await this.refindLater();
    if (this.unmatched.has(field)) throw refusalError(field.ref, null);
    const seen = { ...field, view: this.view };
    requireUsable(seen);
    this.sent++;
    const result =
      'checked' in field
        ? await clickToggle(tab, seen, field.checked, mode)
        : 'set' in field
          ? await field.set(tab, seen, field.text, mode)
          : await chooseEntry(tab, seen, { text: field.text, by: 'label' }, mode);
    if (result.receipt) this.receipts.push(result.receipt);
    if ('verified' in result ? !result.verified : result.shown === null) throw unread(result.receipt);
    if ('shown' in result && 'text' in field) field.shown = result.shown ?? undefined;
  }

  private optionFor(field: Field & { text: string; shown?: string }, options: Option[] | null | undefined): Option {
    if (!options) throw refusalError(field.ref, null);
    const [option] = pickOptions(field, options, { text: field.text, by: 'either' });
    field.shown = option.text;
    return option;
  }

  /** From this field on, as far as each can be set by script with what is known now. */
  private async batchFrom(first: Field): Promise<[FieldStep, ...FieldStep[]]> {
    const later = this.fields.slice(this.done);
    const end = later.findIndex(
      (field) => !this.isScripted(field) || field.element.document !== first.element.document,
    );
    const run = end < 0 ? later : later.slice(0, end);
    const selects = run.filter(({ kind }) => kind === 'select');
    const lists = await readOptions(
      this.tab,
      selects.map(({ element }) => element),
    );
    const inputFor = (field: Field): FieldInput => {
      if (field.kind === 'text') return this.isKeyedByScript(field) ? withKeys(field.plan.input) : field.plan.input;
      if ('checked' in field) return { kind: 'check', checked: field.checked };
      const { index, text } = this.optionFor(field, lists[selects.indexOf(field)]);
      return { kind: 'select', index, text };
    };
    const steps: [FieldStep, ...FieldStep[]] = [{ target: first, input: inputFor(first) }];
    try {
      for (const field of run.slice(1)) steps.push({ target: field, input: inputFor(field) });
    } catch (error) {
      // The fields before it may load the option that it lacks.
      if (!(error instanceof Failure)) throw error;
    }
    return steps;
  }

  private async fillBatch(first: Field): Promise<void> {
    const steps = await this.batchFrom(first);
    const { done } = this;
    await this.sendBatch(first, steps).catch((error: unknown) => {
      // Keys leave the focus in the field at which they stop, and that is left before the next input.
      const stopped = steps[this.done - done]?.target ?? first;
      if (steps.some(({ input }) => 'strokes' in input))
        this.tab.browser.typedField.enter(keyOf(stopped.element), this.view);
      throw error;
    });
  }

  private async sendBatch(first: Field, steps: [FieldStep, ...FieldStep[]]): Promise<void> {
    const receipt = await deliverFields(this.tab, steps).catch((error: unknown) => {
      // The first field went before the batch could begin, which the page has ruled out for good.
      throw hasCode(error, 'NOT_DELIVERED') ? refusalError(first.ref, null) : error;
    });
    const { progress, dialog, kept = null } = receipt;
    if (!progress) {
      this.sent++;
      this.isCutShort = !!dialog && steps.length > 1;
      if (dialog || steps.length === 1) throw unread(receipt);
      throw this.tab.unknownOutcome({ is: 'fieldCountUnknown' });
    }
    const reached = this.fields.slice(this.done, this.done + progress.ended);
    const [last, lastStep] = [reached.at(-1), steps[progress.ended - 1]];
    if (!last || !lastStep) throw refusalError(first.ref, progress.refusal);
    this.sent++;
    this.receipts.push(receipt);
    for (const field of reached)
      if (field.kind === 'text')
        field.unsendable = await warnOfEncoding(this.tab, field, field.plan.input, receipt.charset);
    const { handover } = progress;
    if (last.kind === 'text' && handover && lacksKeys(last, handover)) {
      this.done += progress.ended - 1;
      return this.type(last, handover);
    }
    const isRefused = progress.differs && !(last.kind === 'text' && isSameValue(last.plan.input.value, kept));
    this.done += progress.ended - Number(isRefused);
    if (isRefused)
      throw mismatch(last.ref, lastStep.input, this.tab.browser.pageSecrets.shownValue(last.element, kept));
    await (handover ? this.leaveTyped(last) : this.waitOut(last, progress.sign));
  }
}
