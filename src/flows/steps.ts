// What a flow is made of. Each step is one call of a tool, with a description in the place of each ref.
import { slotsIn, isWildcard } from './templates.ts';

/** A pop-up is known by either. The main window has neither. */
export interface Popup {
  title: string;
  path: string;
}

export interface Target {
  window?: Popup;
  /** The names of the frames from the top down, with " > " between them. */
  frame?: string;
  /** The tag, for what is no control. */
  role: string;
  /** Given where only a script makes it a control, which not every engine can see. */
  tag?: string;
  name?: string;
  /** Texts of its row, by their column's header or else their position. */
  row?: Record<string, string>;
  column?: string;
  /** The caption of its group, or of the field that it serves. */
  near?: string;
  /** Its name or id attribute. */
  id?: string;
  /** Which of how many, where nothing else told them apart. */
  place?: [number, number];
}

export interface Field {
  target: Target;
  value: string;
  force?: boolean;
}

/** `do` is the tool's name without `browser_`. The keys that are not listed are its own arguments. */
export interface Step {
  do: string;
  target?: Target;
  fields?: Field[];
  /** For a step without a target. */
  window?: Popup;
  value?: string;
  label?: string;
  path?: string;
  url?: string;
  text?: string;
  checked?: boolean | string;
  /** What the dialog must say. */
  dialog?: string;
  action?: string;
  key?: string;
  seconds?: number;
  gone?: boolean;
  may_save?: boolean;
  /** It brought a new page when it was recorded. */
  loads?: boolean;
  /** `expect_text` is awaited after this step, rather than after the last. */
  proves?: boolean;
  /** Its dialog tells of the save, and so may hold `expect_text`. "Save the order of Ann?" proves nothing. */
  reports?: boolean;
  /** Its target is gone after a save, which is the proof where there is no `expect_text`. */
  vanishes?: boolean;
  [argument: string]: unknown;
}

export interface Flow {
  name: string;
  /** Each with its example. A password's is null. */
  parameters: Record<string, string | null>;
  expect_text?: string;
  once: Step[];
  /** The page on which a row begins, where it can be loaded again. */
  row_page?: string;
  each_row: Step[];
}

const TYPED_KEYS = ['value', 'label', 'path', 'url', 'text', 'checked'] as const;

export function entersData(step: Step): boolean {
  return /^(fill|fill_many|select|set_checked|choose_file)$/.test(step.do);
}

export function isPassive(step: Step): boolean {
  return /^(wait_\w+|hover|scroll|resize|downloads|prepare_legacy_row)$/.test(step.do);
}

/** A dialog's answer only confirms or acknowledges the action before it. */
export function isAction(step: Step): boolean {
  return !isPassive(step) && step.do !== 'alert';
}

export function targetsOf(step: Step): Target[] {
  return step.target ? [step.target] : (step.fields ?? []).map(({ target }) => target);
}

export function textsOfTarget({ window, frame, name, row = {}, near }: Target): string[] {
  return [window?.title, window?.path, frame, name, near, ...Object.values(row)].filter((text) => text !== undefined);
}

/** The templates that are given to the page. */
export function valuesOf(step: Step): string[] {
  const own = step.do === 'wait_text' ? [] : TYPED_KEYS.map((key) => step[key]);
  return [...own, ...(step.fields ?? []).map(({ value }) => value)].filter((value) => typeof value === 'string');
}

/** The templates that are compared with the page. */
function patternsOf(step: Step): string[] {
  const own = [step.dialog, step.do === 'wait_text' ? step.text : undefined, step.window?.title, step.window?.path];
  return [...targetsOf(step).flatMap(textsOfTarget), ...own.filter((text) => text !== undefined)];
}

export function parametersIn(templates: string[]): string[] {
  return [...new Set(templates.flatMap(slotsIn))].filter((name) => !isWildcard(name));
}

export function parametersOf(step: Step): string[] {
  return parametersIn([...valuesOf(step), ...patternsOf(step)]);
}

/** Anything but entering a value may be the save, unless the flow says otherwise. The last action always may. */
export function maySave(steps: Step[], index: number): boolean {
  const says = (step: Step): boolean => step.may_save ?? !(entersData(step) || isPassive(step));
  const step = steps[index];
  return !!step && (says(step) || (!steps.some(says) && index === steps.findLastIndex((one) => !isPassive(one))));
}

export function describeTarget({ role, name, row }: Target): string {
  return [role, name, row && `(row ${Object.values(row).join(', ')})`].filter(Boolean).join(' ');
}

/** One line, which never holds a value that was typed. */
export function describeStep(step: Step): string {
  const what = targetsOf(step).map(describeTarget).join(', ').replace(`${step.do} `, '');
  const dialog = step.dialog !== undefined && `${step.action} ${JSON.stringify(step.dialog)}`;
  const text = step.do === 'wait_text' && JSON.stringify(step.text);
  const key = step.key !== undefined && step.key.length > 1 && step.key;
  return [step.do, key, what, dialog, text, step.url?.replace(/[?#;].*/s, '')].filter(Boolean).join(' ');
}
