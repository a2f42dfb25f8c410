// Carries out one step, once.
import { resolve } from 'node:path';
import { WAIT_SECONDS } from '../../actions/waiting.ts';
import type { Target, View } from '../../browser/tab.ts';
import { Deadline } from '../../common/deadline.ts';
import { Failure, hasCode } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { Dialog } from '../../engines/engine.ts';
import { truthOf } from '../../language/index.ts';
import type { Document } from '../document.ts';
import { says } from '../recognising/page-text.ts';
import { zerosIn } from '../recognising/proof.ts';
import { entersData, isToggleRole, maySave, parametersIn, type Step, targetsOf, textsOfTarget } from '../steps.ts';
import { addressFor, type Cells, filledIn, matcherOf, patternOf, secretsOf, slotsIn, valueFor } from '../templates.ts';
import type { FlowPages } from './pages.ts';
import type { StepResult } from './step-actions.ts';

export interface Values extends Document {
  examples: Cells;
  /** What a relative path in a cell starts from. */
  folder: string;
}

export interface Played {
  /** The text of the dialog that it answered. */
  dialog?: string;
  /** The window as it was before. */
  before?: View;
  isLoading?: boolean;
  /** The dialog that it has left open. */
  opened?: Dialog | null;
  exported?: string;
}

const MAX_WAIT_SECONDS = 30;

function tickOf(template: string, cells: Cells): boolean {
  const text = filledIn(template, cells);
  const truth = truthOf(text);
  if (truth === undefined) throw new Failure('INVALID_ARGUMENT', { is: 'neitherYesNorNo', text });
  return truth;
}

/** False if `filledStep` takes any cells at all, so that a file's rows need not be tried against the step. */
export function mayRefuseCells(step: Step): boolean {
  const { url, checked, value = '', text = '', fields = [] } = step;
  return (
    parametersIn(targetsOf(step).flatMap(textsOfTarget)).length > 0 ||
    url !== undefined ||
    typeof checked === 'string' ||
    fields.some(({ target }) => isToggleRole(target.role)) ||
    [value, text, ...fields.map((field) => field.value)].some((template) => secretsOf(template).length > 0)
  );
}

/** The step with the row's cells in its values. Its targets stay templates. Throws if the cells cannot be used. */
export function filledStep(step: Step, { cells, folder }: Values): Step {
  const empty = parametersIn(targetsOf(step).flatMap(textsOfTarget)).find((name) => !cells[name]?.trim());
  if (empty) throw new Failure('INVALID_ARGUMENT', { is: 'keyCellEmpty', parameter: empty });
  const filled = { ...step };
  if (filled.value !== undefined) filled.value = (step.do === 'fill' ? valueFor : filledIn)(filled.value, cells);
  if (filled.label !== undefined) filled.label = filledIn(filled.label, cells);
  // The option that stands for no choice has a caption, but no value.
  if (filled.label === '' && step.label) Object.assign(filled, { label: undefined, value: '' });
  if (filled.text !== undefined) filled.text = valueFor(filled.text, cells);
  if (filled.url !== undefined) filled.url = addressFor(filled.url, cells);
  if (filled.path !== undefined)
    filled.path = filledIn(filled.path, cells) && resolve(folder, filledIn(filled.path, cells));
  if (filled.paths) {
    const paths = filled.paths.flatMap((path) => filledIn(path, cells) || []).map((path) => resolve(folder, path));
    Object.assign(filled, paths.length > 0 ? { paths } : { path: '' });
  }
  if (filled.search !== undefined) filled.search = filledIn(filled.search, cells);
  if (typeof filled.checked === 'string') filled.checked = tickOf(filled.checked, cells);
  if (filled.save_as !== undefined)
    filled.save_as = filledIn(filled.save_as, cells, (cell) => cell.replace(/[\\/]/g, '_'));
  if (filled.contains !== undefined) filled.contains = filledIn(filled.contains, cells);
  if (filled.seconds) filled.seconds = Math.min(filled.seconds, MAX_WAIT_SECONDS);
  if (filled.fields)
    filled.fields = filled.fields.map((field) => ({
      ...field,
      value: isToggleRole(field.target.role) ? String(tickOf(field.value, cells)) : valueFor(field.value, cells),
    }));
  return filled;
}

async function awaitText(pages: FlowPages, step: Step & { do: 'wait_text' }, values: Values): Promise<void> {
  const { cells, examples } = values;
  const { seconds = WAIT_SECONDS, gone = false } = step;
  const text = filledIn(step.text, cells);
  // A plain text is left to the action, which also reads what a list has chosen.
  if (slotsIn(step.text).length === 0) {
    await pages.enter(step.window, cells);
    return void (await pages.perform({ ...step, text, seconds: Math.min(seconds || 1, MAX_WAIT_SECONDS) }));
  }
  const pattern = patternOf(step.text, cells, examples);
  if (!(await pages.until(seconds * 1000, async () => says(await pages.text(), pattern) !== gone || undefined)))
    throw new Failure('TIMEOUT', { is: 'awaitedTextMissed', text, gone, seconds });
}

export function isDialog(text: string, expected: string, { cells, examples }: Values): boolean {
  // "0 rows updated" is not "1 rows updated" with another number.
  return zerosIn(text) <= zerosIn(filledIn(expected, cells)) && matcherOf(expected, cells, examples)(text);
}

async function requireDialog(pages: FlowPages, expected: string, values: Values): Promise<string> {
  const shown = await pages.until(pages.session.settings.timeoutMs, () => pages.dialog());
  const wanted = filledIn(expected, values.cells);
  if (!shown) throw new Failure('NO_DIALOG', { is: 'dialogDidNotOpen', wanted });
  const text = pages.session.secrets.maskNamed(shown.text);
  if (isDialog(text, expected, values)) return text;
  throw new Failure('VALUE_MISMATCH', { is: 'dialogDiffers', text, wanted });
}

/** Any later save reads the values again. A step that itself saves may have sent one that the page had undone. */
function requireLasting({ targets = [], lostValues = [] }: StepResult): void {
  const lost = lostValues
    .filter(({ now }) => now.is !== 'gone')
    .map(({ index, now }) => ({ target: targets[index] as Target, now }));
  if (lost.length > 0) throw new Failure('VALUE_MISMATCH', { is: 'valuesNotLasting', lost }, 'yes');
}

/** Whether a step answers a dialog that `steps[at]` opens. Optional steps may stand between them. */
export function mayOpenDialog(steps: Step[], at: number): boolean {
  return steps.slice(at + 1).find((step) => step.do === 'alert' || !step.optional)?.do === 'alert';
}

/** Throws unless the action went as the flow expects. */
function requireAsRecorded(steps: Step[], at: number, result: StepResult): void {
  const { dialog, failure, completed = 0 } = result;
  const targets = targetsOf(steps[at] as Step);
  const expectsDialog = mayOpenDialog(steps, at);
  if (dialog && !expectsDialog) throw new Failure('DIALOG_OPEN', { is: 'unexpectedDialog', dialog }, 'yes');
  const isAtLastField = expectsDialog && failure?.code === 'DIALOG_OPEN' && completed >= targets.length - 1;
  if (failure && !isAtLastField)
    throw new Failure(
      failure.code,
      { is: 'fieldFailed', field: targets[completed]?.name, cause: failure.outcome },
      'yes',
    );
  if (result.timedOut) throw new Failure('TIMEOUT', { is: 'pageDidNotCome' }, 'yes');
  if (maySave(steps, at)) requireLasting(result);
}

/** Nothing reached the page, for certain. */
export function isRefusal(error: unknown): boolean {
  const codes = [
    'STALE_REF',
    'NOT_INTERACTABLE',
    'NOT_DELIVERED',
    'INVALID_ARGUMENT',
    'POLICY',
    'UNSUPPORTED',
    'VALUE_MISMATCH',
  ] as const;
  return hasCode(error, ...codes, 'DIALOG_OPEN', 'NO_DIALOG', 'DESKTOP_BUSY', 'DESKTOP_LOCKED') && error.sent === 'no';
}

/** A fill that cannot save needs no capture of its own, and a click takes one anyway once the last field has been left. */
function mayBorrowView({ session }: FlowPages, step: Step): boolean {
  return step.do === 'click' ? !!session.browser?.typedField.current : step.do === 'fill' && !step.may_save;
}

/** Plays `steps[at]`. `send` is given the action when all is ready for it. */
export async function playStep(
  pages: FlowPages,
  steps: Step[],
  at: number,
  values: Values,
  send: <T>(action: () => Promise<T>) => Promise<T> = (action) => action(),
): Promise<Played> {
  const step = steps[at] as Step;
  if (step.do === 'wait_text') return (await awaitText(pages, step, values), {});
  const filled = filledStep(step, values);
  if (filled.path === '') return {};
  if (entersData(step)) filled.may_save = maySave(steps, at);
  const targets = targetsOf(step);
  const dialog = step.do === 'alert' ? await requireDialog(pages, step.dialog, values) : undefined;
  if (dialog === undefined && targets.length === 0 && step.do !== 'start') await pages.enter(step.window, values.cells);

  let patience: Deadline | undefined;
  for (;;) {
    const { locators = [], view = pages.session.browser?.lastView() } =
      targets.length > 0 ? await pages.locate(targets, values.cells) : {};
    const seen = mayBorrowView(pages, filled) ? view : undefined;
    const aimed = locators.map((locator) => (typeof locator === 'string' ? locator : { ...locator, seen }));
    try {
      const result = await send(() => pages.perform(filled, aimed));
      requireAsRecorded(steps, at, result);
      const { browser } = pages.session;
      if (step.keeps ?? step.resets) browser?.entered.requireKept(step, browser.lastViews());
      return { dialog, before: view, isLoading: result.loading, opened: result.dialog, exported: result.exported };
    } catch (error) {
      // Nothing was sent: the page was being redrawn, or a mask or a disabled state has yet to lift.
      const mayPass = targets.length > 0 && hasCode(error, 'STALE_REF', 'NOT_INTERACTABLE') && error.sent === 'no';
      if (!mayPass || (patience ??= new Deadline(TIMES.refusedStep, pages.signal)).passed) throw error;
      await patience.pause(TIMES.flowPoll * 2);
    }
  }
}
