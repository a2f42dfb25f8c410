// Carries out one step, once.
import { resolve } from 'node:path';
import { Deadline } from '../../common/deadline.ts';
import { type Failure, hasCode, ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { quoted } from '../../reading/render.ts';
import type { View } from '../../browser/capture/capture.ts';
import { says } from '../recognising/page-text.ts';
import { zerosIn } from '../recognising/proof.ts';
import { truthOf } from '../recognising/words.ts';
import { parametersIn, type Step, targetsOf, textsOfTarget } from '../steps.ts';
import { type Cells, filledIn, matcherOf, patternOf, slotsIn, valueFor } from '../templates.ts';
import type { Stage } from './stage.ts';

export interface Values {
  cells: Cells;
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
}

const OWN_KEYS = /^(do|target|fields|window|dialog|may_save|loads|proves|reports|vanishes)$/;
const MAX_WAIT_SECONDS = 30;

function tickOf(template: string, cells: Cells): boolean {
  const text = filledIn(template, cells);
  const truth = truthOf(text);
  if (truth !== undefined) return truth;
  throw new ToolError(
    'INVALID_ARGUMENT',
    `${quoted(text, 40)} is neither yes nor no. For a check box write true or false.`,
  );
}

/** The arguments of a step's tool, but for the refs. Throws if the row's cells cannot be used. */
export function argumentsOf(step: Step, { cells, folder }: Values): Record<string, unknown> {
  const empty = parametersIn(targetsOf(step).flatMap(textsOfTarget)).find((name) => !cells[name]?.trim());
  if (empty) throw new ToolError('INVALID_ARGUMENT', `${empty} is empty, and is needed to find the target.`);
  const args = Object.fromEntries(Object.entries(step).filter(([key]) => !OWN_KEYS.test(key)));
  if (step.value !== undefined) args['value'] = (step.do === 'fill' ? valueFor : filledIn)(step.value, cells);
  if (step.label !== undefined) args['label'] = filledIn(step.label, cells);
  // The option that stands for no choice has a caption, but no value.
  if (args['label'] === '' && step.label) Object.assign(args, { label: undefined, value: '' });
  if (step.text !== undefined) args['text'] = valueFor(step.text, cells);
  if (step.url !== undefined)
    args['url'] = filledIn(step.url, cells, (cell) => encodeURIComponent(Buffer.from(cell).toString()));
  if (step.path !== undefined) args['path'] = filledIn(step.path, cells) && resolve(folder, filledIn(step.path, cells));
  if (typeof step.checked === 'string') args['checked'] = tickOf(step.checked, cells);
  if (step.seconds) args['seconds'] = Math.min(step.seconds, MAX_WAIT_SECONDS);
  if (step.fields)
    args['fields'] = step.fields.map(({ target, value, force }) => ({
      value: /^(checkbox|radio|switch)$/.test(target.role) ? String(tickOf(value, cells)) : valueFor(value, cells),
      force,
    }));
  return args;
}

function unexpected(text: string): Failure {
  return new ToolError('DIALOG_OPEN', `A dialog opened that the flow does not have: ${quoted(text, 300)}.`, 'yes');
}

/** The words of the tools are for an agent, who has refs and can look. */
export function forPerson({ code, message }: Failure): string {
  const dialog = code === 'DIALOG_OPEN' && /A dialog is open[^:]*: (".*")\./s.exec(message)?.[1];
  if (dialog) return `A dialog opened that the flow does not have: ${dialog}.`;
  const sentences = message
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((one, index) => index === 0 || !/browser_|refs|safe to repeat/.test(one));
  return sentences
    .join(' ')
    .replace(/^e\d+ (?=is|has)/, 'It ')
    .replace(/\be\d+\b/g, 'the target');
}

async function awaitText(stage: Stage, step: Step, { cells, examples }: Values): Promise<Played> {
  const pattern = patternOf(step.text ?? '', cells, examples);
  const seconds = step.seconds ?? 10;
  // A plain text is the tool's to find, which also reads what a list has chosen.
  if (slotsIn(step.text ?? '').length === 0) {
    await stage.enter(step.window, cells);
    await stage.call('wait_text', {
      text: filledIn(step.text ?? '', {}),
      seconds: Math.min(seconds || 1, MAX_WAIT_SECONDS),
      gone: step.gone,
    });
    return {};
  }
  if (await stage.until(seconds * 1000, async () => says(await stage.text(), pattern) !== !!step.gone || undefined))
    return {};
  const what = step.gone ? 'was still there after' : 'did not appear within';
  throw new ToolError('TIMEOUT', `The text ${quoted(filledIn(step.text ?? '', cells), 200)} ${what} ${seconds} s.`);
}

async function requireDialog(stage: Stage, expected: string, { cells, examples }: Values): Promise<string> {
  const shown = await stage.until(stage.session.settings.timeoutMs, async () => (await stage.call('alert')).text);
  const wanted = quoted(filledIn(expected, cells), 300);
  if (shown === undefined) throw new ToolError('NO_DIALOG', `The dialog ${wanted} did not open.`);
  const text = stage.session.secrets.maskNamed(shown);
  // "0 rows updated" is not "1 rows updated" with another number.
  const countsNone = zerosIn(text) > zerosIn(filledIn(expected, cells));
  if (!countsNone && matcherOf(expected, cells, examples)(text)) return text;
  throw new ToolError(
    'VALUE_MISMATCH',
    `The dialog differs. It says ${quoted(text, 300)}, and the flow has ${wanted}.`,
  );
}

/** A field that a later one has reset would be saved with the wrong value, unless the flow fills it again. */
function requireLasting(notices: string[], step: Step, later: Step[]): void {
  const loss = notices.find((notice) => /^Not every value has lasted.*(\bnow\b|has changed)/.test(notice));
  const filled = targetsOf(step).map((target) => JSON.stringify(target));
  if (loss && !later.flatMap(targetsOf).some((target) => filled.includes(JSON.stringify(target))))
    throw new ToolError('VALUE_MISMATCH', loss, 'yes');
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
  ] as const;
  return hasCode(error, ...codes, 'DIALOG_OPEN', 'NO_DIALOG', 'DESKTOP_BUSY', 'DESKTOP_LOCKED') && error.sent === 'no';
}

/** `send` is given the call that acts, when all is ready for it. `later` are the steps that follow. */
export async function playStep(
  stage: Stage,
  [step, ...later]: [Step, ...Step[]],
  values: Values,
  send: <T>(call: () => Promise<T>) => Promise<T> = (call) => call(),
): Promise<Played> {
  if (step.do === 'wait_text') return awaitText(stage, step, values);
  const args = argumentsOf(step, values);
  if (args['path'] === '') return {};
  const targets = targetsOf(step);
  const played: Played = {};
  if (step.dialog !== undefined) played.dialog = await requireDialog(stage, step.dialog, values);
  else if (targets.length === 0 && step.do !== 'start') await stage.enter(step.window, values.cells);

  let patience: Deadline | undefined;
  for (;;) {
    const browser = stage.session.browser;
    const { refs: [ref, ...more] = [], view = browser?.reported.get(browser.windows.current) } =
      targets.length > 0 ? await stage.locate(targets, values.cells) : {};
    const fields = (args['fields'] as object[] | undefined)?.map((field, index) => ({
      ...field,
      ref: [ref, ...more][index],
    }));
    try {
      const reply = await send(() =>
        stage.call(step.do, fields ? { ...args, fields } : { ...args, ...(ref && { ref }) }),
      );
      const expectsDialog = later[0]?.do === 'alert';
      const { failure, completed_refs: completed = [] } = reply;
      const isAtLastField = expectsDialog && failure?.code === 'DIALOG_OPEN' && completed.length >= targets.length - 1;
      if (reply.dialog && !expectsDialog) throw unexpected(reply.dialog.text);
      if (failure && !isAtLastField) {
        const field = targets[completed.length]?.name;
        throw new ToolError(failure.code, `${field ? `${field}: ` : ''}${failure.message}`, 'yes');
      }
      if (reply.navigation_timed_out) throw new ToolError('TIMEOUT', 'The page did not come.', 'yes');
      requireLasting(reply.notices, step, later);
      return { ...played, before: view, isLoading: /still loading/.test(reply.note ?? '') };
    } catch (error) {
      // Nothing was sent: the page was being redrawn, or a mask or a disabled state has yet to lift.
      const mayPass = targets.length > 0 && hasCode(error, 'STALE_REF', 'NOT_INTERACTABLE') && error.sent === 'no';
      if (!mayPass || (patience ??= new Deadline(TIMES.refusedStep, stage.signal)).passed) throw error;
      await patience.pause(200);
    }
  }
}
