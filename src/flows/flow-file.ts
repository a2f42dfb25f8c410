// A flow as a file that a person can read and edit: JSON, with one step on a line.
import { readFile, stat } from 'node:fs/promises';
import { z } from 'zod';
import { Failure, messageOf, ToolError } from '../common/errors.ts';
import { type Flow, parametersIn, parametersOf, type Step, valuesOf } from './steps.ts';
import { isWildcard, slotsIn } from './templates.ts';

export const FLOW_SUFFIX = '.flow.json';

const FORMAT = 'ie-mode-mcp flow';
const VERSION = 1;
const MAX_BYTES = 4_000_000;
const COMMENT_LINE = /(?<=^|\n)[ \t]*(\/\/|#)[^\n]*/g;
/** A person may add keys of their own, but a misspelt `expect_text` must not pass for one. */
const LIKE_OURS = /^(expe|row|once|each|param|step)/i;

const text = z.string();
const flag = z.boolean().optional();
const window = z.strictObject({ title: text, path: text }).optional();
const target = z.strictObject({
  window,
  frame: text.optional(),
  role: text,
  tag: text.optional(),
  name: text.optional(),
  row: z.record(text, text).optional(),
  column: text.optional(),
  near: text.optional(),
  id: text.optional(),
  place: z.tuple([z.int().min(1), z.int().min(1)]).optional(),
});
const mode = z.enum(['native', 'dom']).optional();
const seconds = z.int().min(0).max(600).optional();

const ARGUMENTS: Record<string, z.ZodRawShape> = {
  start: { url: text },
  navigate: { window, url: text },
  open_page: { window, url: text },
  history: { window, direction: z.enum(['back', 'forward']) },
  close_window: { window },
  resize: { window, width: z.int(), height: z.int() },
  scroll: { window, target: target.optional(), direction: text, pixels: z.int().optional() },
  click: { target, mode, action: z.enum(['click', 'double', 'right', 'submit']).optional() },
  hover: { target },
  press_key: { target, key: text, modifiers: z.array(z.enum(['CONTROL', 'ALT', 'SHIFT'])).optional() },
  fill: { target, value: text, mode, append: flag, force: flag },
  fill_many: { fields: z.array(z.strictObject({ target, value: text, force: flag })).min(1), mode },
  select: { target, label: text.optional(), value: text.optional(), mode },
  set_checked: { target, checked: z.union([z.boolean(), text]), mode },
  choose_file: { target, path: text },
  prepare_legacy_row: { target, attributes: z.array(text) },
  alert: { dialog: text, reports: flag, action: z.enum(['accept', 'dismiss']), text: text.optional() },
  wait_text: { window, text: text.min(1), seconds, gone: flag },
  wait_ready: { window, seconds, stable_seconds: z.number().optional(), include_frames: flag },
  wait_for: {
    window,
    selector: text.optional(),
    state: text.optional(),
    script: text.optional(),
    person: flag,
    gone: flag,
    include_hidden: flag,
    seconds,
  },
  downloads: { seconds },
  state: { action: z.literal('load'), name: text, host: text.optional() },
};

const step = z.discriminatedUnion(
  'do',
  Object.entries(ARGUMENTS).map(([name, shape]) =>
    z.strictObject({ do: z.literal(name), ...shape, may_save: flag, loads: flag, proves: flag, vanishes: flag }),
  ) as unknown as [z.ZodObject],
);

const file = z.object({
  format: text,
  version: z.int(),
  name: text.min(1),
  parameters: z.record(text, text.nullable()).default({}),
  expect_text: text.trim().min(1).optional(),
  once: z.array(step),
  row_page: text.optional(),
  each_row: z.array(step).min(1),
});

export function isParameterName(name: string): boolean {
  return /^[^{}\p{Cc}]{1,100}$/u.test(name) && name === name.trim() && !isWildcard(name) && !(name in {});
}

function faultIn({ parameters, once, each_row: steps, expect_text: proof = '' }: Flow): string | undefined {
  const badName = Object.keys(parameters).find((name) => !isParameterName(name));
  if (badName !== undefined) return `${JSON.stringify(badName)} cannot be the name of a parameter`;
  const unknown = [...steps.flatMap(parametersOf), ...parametersIn([proof])].find(
    (name) => !Object.hasOwn(parameters, name),
  );
  if (unknown) return `{{${unknown}}} is not listed under parameters`;
  const [early] = once.flatMap(parametersOf);
  if (early) return `{{${early}}} stands in a step under once, where there is no row`;
  if (steps.some((one) => one.do === 'start')) return 'start belongs under once';
  if ([...once, ...steps].flatMap(valuesOf).flatMap(slotsIn).some(isWildcard))
    return 'a wildcard stands in a value that is to be typed';
  return undefined;
}

export function parseFlow(written: string, path: string): Flow {
  const content = written.replace(/^\ufeff/, '').replace(COMMENT_LINE, '');
  const refuse = (cause: string): never => {
    throw new ToolError('INVALID_ARGUMENT', `${path} cannot be run: ${cause}.`);
  };
  let raw: { format?: unknown; version?: unknown } | null = null;
  try {
    raw = JSON.parse(content) as typeof raw;
  } catch (error) {
    // The parser's own message quotes the file, which may be any file.
    const [, position, excerpt] = /position (\d+)|"(.*)"(?:\.\.\.)? is not valid/s.exec(messageOf(error)) ?? [];
    const at = position
      ? Number(position)
      : excerpt
        ? content.indexOf(excerpt) + (excerpt.length >> 1)
        : content.length;
    refuse(`it is not JSON, near line ${content.slice(0, at).split('\n').length}`);
  }
  const { format, version } = raw ?? ({} as Record<string, unknown>);
  if (format !== FORMAT) refuse('it is not a flow. browser_save_flow writes one');
  if (version !== VERSION) refuse(`it is of version ${String(version)}, and this ie-mode-mcp reads version ${VERSION}`);
  const stray = Object.keys(raw ?? {}).find((key) => LIKE_OURS.test(key) && !(key in file.shape));
  if (stray) refuse(`it has an unknown key, ${JSON.stringify(stray.slice(0, 60))}`);
  const parsed = file.safeParse(raw);
  const [issue] = parsed.error?.issues ?? [];
  if (issue) {
    const place = issue.path.map((key) => (typeof key === 'number' ? `step ${key + 1}` : String(key)));
    refuse([...place, issue.message].join(': '));
  }
  const { name, parameters, expect_text, once, row_page, each_row } = parsed.data as unknown as Flow;
  const flow = { name, parameters, expect_text, once, row_page, each_row };
  const fault = faultIn(flow);
  return fault ? refuse(fault) : flow;
}

export async function readFlow(path: string): Promise<Flow> {
  const facts = await stat(path).catch(() => null);
  const cause = !facts?.isFile() ? 'there is no such file' : facts.size > MAX_BYTES && 'it is too large for a flow';
  if (cause) throw new ToolError('INVALID_ARGUMENT', `${path} cannot be run: ${cause}.`);
  const bytes = await readFile(path);
  try {
    // Notepad and PowerShell also write UTF-16.
    return parseFlow(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes), path);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new ToolError('INVALID_ARGUMENT', `${path} cannot be run: it is not UTF-8. Save it as that.`);
  }
}

function inline(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/\n */g, ' ');
}

export function flowText({ name, parameters, expect_text, once, row_page, each_row }: Flow): string {
  const list = (steps: Step[]): string => `[\n${steps.map((one) => `    ${inline(one)}`).join(',\n')}\n  ]`;
  const entries = Object.entries({
    format: FORMAT,
    version: VERSION,
    name,
    parameters,
    expect_text,
    once,
    row_page,
    each_row,
  })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${Array.isArray(value) ? list(value) : inline(value)}`);
  return `{\n${entries.join(',\n')}\n}\n`;
}
