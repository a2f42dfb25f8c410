import { hasMovedIntoText } from '../../browser/delivery/formats.ts';
import type { Locator, Receipt, Tab } from '../../browser/tab.ts';
import { Failure } from '../../common/errors.ts';
import { isTextField } from '../../reading/controls/fields.ts';
import { boxInPlaceOf } from '../../reading/controls/list-entries.ts';
import { gridCellOf } from '../../reading/grids/cell-editors.ts';
import { act, reportWithFailure } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { requireUsable } from '../targets.ts';
import { remember } from './form-fields.ts';
import { type CellState, fillCell } from './grid-cell.ts';
import type { ModeOption } from './modes.ts';
import { planText, requireWritable, type Text } from './text-plan.ts';
import { warnOfEncoding, write } from './typing.ts';
import { setterFor } from './value-widgets.ts';

export interface FillResult extends ActionResult {
  /** What a field shows, where that is not the text as it was given. Never a secret. */
  kept?: string | null;
  /** Set if the target was a grid cell. */
  cell?: CellState;
  /** It was set through its calendar, or is a slider. */
  isWidget?: boolean;
}

type Written = Pick<Receipt, 'kept' | 'charset'> & { receipt?: Receipt; verified?: boolean; refusal?: Failure };

function isEmptied(error: unknown): error is Failure {
  return error instanceof Failure && error.outcome.is === 'valueChangedByPage' && error.outcome.actual === '';
}

export async function fill(tab: Tab, locator: Locator, options: Text & ModeOption): Promise<FillResult> {
  const { value, append, force, mode } = options;
  const text = { value, append, force };
  const target = await tab.resolve(locator);
  const set = setterFor(tab, target.element, text);
  if (set) {
    requireUsable(target);
    return act(tab, { targets: [target], gentle: true, filled: true, inSteps: true }, async () => {
      const { receipt, shown } = await set(tab, target, value, mode);
      if (shown !== null) remember(tab, { ...target, kind: 'custom value', text: value, shown, set });
      return { receipt, verified: shown !== null, kept: shown === value ? null : shown, isWidget: true };
    });
  }
  const cell = tab.settings.worksWidgets && !isTextField(target.element) && gridCellOf(target.element);
  if (cell) return fillCell(tab, target, cell, text, mode);
  const plan = planText(tab, target, text, mode);
  requireWritable(tab, target, force);
  const { kept, charset, refusal, ...result } = await act(tab, { targets: [target], gentle: true, filled: true }, () =>
    write(tab, target, { ...plan, isLast: true }).then<Written, Written>(
      (receipt) => ({ receipt, verified: receipt.witnessed, kept: receipt.kept, charset: receipt.charset }),
      (error: unknown) => (isEmptied(error) ? { refusal: error } : Promise.reject(error as Error)),
    ),
  );
  if (refusal) {
    // A terminal's box hands each key on to the screen, and stays empty.
    const now = tab.lastView(target.view.window)?.top ?? target.view.top;
    if (hasMovedIntoText(tab.browser.secrets.maskNamed(plan.input.value), target.view.top, now)) return result;
    reportWithFailure(tab, result);
    throw refusal;
  }
  // The page may have put another box in the field's place after the keys had come.
  const top = tab.lastView(target.view.window)?.top;
  const other = top && boxInPlaceOf(target.element, top)?.details.$value;
  if (other !== undefined && other !== (kept ?? plan.input.value) && !append) {
    reportWithFailure(tab, result);
    throw new Failure('VALUE_MISMATCH', { is: 'valueChangedByPage', ref: target.ref, actual: null }, 'yes');
  }
  const unsendable = await warnOfEncoding(tab, target, plan.input, charset);
  const whole = (append ? (target.element.details.$value ?? '') : '') + plan.input.value;
  remember(tab, { ...target, kind: 'text', plan: { ...plan, input: { ...plan.input, value: whole } }, unsendable });
  return { ...result, kept: tab.browser.pageSecrets.shownValue(target.element, kept) };
}
