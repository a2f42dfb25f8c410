// The one definition of a step: each kind with its arguments. The file's checks and the types both come from it.
import { z } from 'zod';

const text = z.string();
const flag = z.boolean().optional();
const mode = z.enum(['native', 'dom']).optional();
const modifiers = z.array(z.enum(['CONTROL', 'ALT', 'SHIFT'])).optional();
const pixels = z.number().optional();
const point = { x: pixels, y: pixels };
const seconds = z.int().min(0).max(600).optional();

/** A pop-up is known by either. The main window has neither. */
const popup = z.strictObject({ title: text, path: text });
const window = popup.optional();

const place = z.tuple([z.int().min(1), z.int().min(1)]).optional();
const texts = z.record(text, text).optional();

const target = z.strictObject({
  window,
  /** The names of the frames from the top down, with " > " between them. */
  frame: text.optional(),
  /** The tag, for what is no control. */
  role: text,
  /** Given where only a script makes it a control, which not every engine can see. */
  tag: text.optional(),
  name: text.optional(),
  /** Its name is meant as it is given today. Without this, the names that earlier releases gave are tried first. */
  renamed: flag,
  /** Texts of its row, by their column's header or else their position. */
  row: texts,
  /** Texts that must stand in the page around it, outside grids, by their caption or else their element. */
  record: texts,
  column: text.optional(),
  /** The caption of its group, or of the field that it serves. */
  near: text.optional(),
  /** Its name or id attribute. */
  id: text.optional(),
  /** Which of how many, where nothing else told them apart. */
  place,
  /** The text of the cell before it. */
  after: text.optional(),
  /** A table's headers, with " | " between them. */
  headers: text.optional(),
  /** What differs for a document's second line. The numbers in it go on by the same amount for each further one. */
  second: z.strictObject({ id: text.optional(), name: text.optional(), place }).optional(),
});

/** Where an output stands: in an element, or else `in` a line of the page or in the step's dialog. */
const reading = z.strictObject({
  target: target.optional(),
  /** As in a proof's `says`, or "dialog". */
  in: text.optional(),
  /** The whole text, with the output's slot in it. Default: the output alone. */
  text: text.optional(),
  /** As a target's. */
  record: texts,
  /** It stood there before the row's data, and need not change. */
  steady: flag,
});

/** What followed the recorded save. A key that is missing is not compared. */
const saveProof = z.strictObject({
  /** The paths of the pages that it loaded. */
  pages: z.array(text).optional(),
  /** The sentences that appeared, the main one first, each with the element that held it. Empty if none did. */
  says: z.array(z.strictObject({ text: text.min(1), in: text.optional() })).optional(),
  /** The form no longer held the row's values. */
  clears: flag,
  /** No further line was red, or in a box for errors. */
  calm: flag,
  /** No new line called something cancelled, voided or blocked. */
  stands: flag,
  /** The states that the record was shown in, such as "Voucher: Posted". */
  states: z.array(text).optional(),
  /** A cell that appeared in a list. */
  lists: text.optional(),
  /** It sent data to the server. */
  posts: flag,
  /** Whether a file came. Where it is missing, a wait for downloads after the save asks for one. */
  file: flag,
  /** Further sentences that counted 1 of something, and may not count 0. */
  counts: z.array(text).optional(),
  /** What would speak against a save, but followed the good one too. */
  despite: z.array(text).optional(),
});

const marks = {
  /** Missing means true. */
  may_save: flag,
  /** The names of fields whose values the page may have rewritten before this step. */
  as_shown: z.array(text).optional(),
  /** The names of fields whose values outlasted it when it was recorded, and so must for each row. */
  keeps: z.array(text).optional(),
  /** The names of fields that it reset when it was recorded. For each row, it may not first send another value from them. */
  resets: z.array(text).optional(),
  /** It brought up the record that a later step names. Where that record does not come, it has stored nothing. */
  finds: flag,
  /** It put a record into the form's other boxes, which is the only sign that the record was found. */
  fills: flag,
  /** It brought a new page when it was recorded. */
  loads: flag,
  /** The steps before this one only lead to the form. */
  first_data: flag,
  /** The action whose effect is judged. */
  is_save: flag,
  /** The save is judged after this step. */
  proof: z.union([saveProof, z.literal('unrecorded')]).optional(),
  /** Its target is gone after a save. It counts where there is no `expect_text`. */
  vanishes: flag,
  /** It is done only if its dialog or target appears. A number is how many seconds that is waited for. */
  optional: z.union([z.boolean(), z.number().positive().max(30)]).optional(),
  /** It is done for each line of a document, or for each but the first. */
  line: z.enum(['each', 'later']).optional(),
  /** Before it, the page must show this cell of each line, in an element with that tag. */
  shows_lines: z.strictObject({ text, in: text }).optional(),
  /** It opens the menu that follows it, or its parent so many levels up. It is left out where that is open. */
  unfolds: z.int().min(0).max(5).optional(),
  /** It brought a download, and so must for each row. */
  brings_file: flag,
  /** The outputs that are read after it. */
  reads: z.record(text, reading).optional(),
};

function kind<Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
): z.ZodObject<{ do: z.ZodLiteral<Name> } & Shape & typeof marks, z.core.$strict> {
  return z.strictObject({ do: z.literal(name), ...shape, ...marks }) as never;
}

export const step = z.discriminatedUnion('do', [
  kind('start', { url: text }),
  kind('navigate', { window, url: text }),
  kind('open_page', { window, url: text }),
  kind('history', { window, direction: z.enum(['back', 'forward']) }),
  kind('close_window', { window }),
  kind('resize', { window, width: z.int().min(320).max(3840), height: z.int().min(200).max(2160) }),
  kind('scroll', {
    window,
    target: target.optional(),
    direction: z.enum(['up', 'down', 'left', 'right', 'top', 'bottom', 'into_view']),
    pixels: z.int().min(1).max(10_000).optional(),
  }),
  kind('click', {
    target,
    mode,
    action: z.enum(['click', 'double', 'right', 'submit']).optional(),
    ...point,
    modifiers,
  }),
  kind('hover', { target, ...point }),
  kind('drag', { target, to: target.optional(), mode, ...point, dx: pixels, dy: pixels, to_x: pixels, to_y: pixels }),
  kind('press_key', { target, key: text, modifiers, times: z.int().min(1).max(200).optional() }),
  kind('fill', { target, value: text, mode, append: flag, force: flag }),
  kind('fill_many', { fields: z.array(z.strictObject({ target, value: text, force: flag })).min(1), mode }),
  kind('select', { target, label: text.optional(), value: text.optional(), mode, only: flag, search: text.optional() }),
  kind('set_checked', { target, checked: z.union([z.boolean(), text]), mode }),
  kind('choose_file', { target, path: text.optional(), paths: z.array(text).min(1).optional() }),
  kind('prepare_legacy_row', { target, attributes: z.array(text.regex(/^_[A-Za-z][A-Za-z0-9]*$/)).min(1) }),
  // `dialog` is what it must say. `reports`: it tells of the save, and so may hold `expect_text`.
  kind('alert', { dialog: text, reports: flag, action: z.enum(['accept', 'dismiss']), text: text.optional() }),
  kind('wait_text', { window, text: text.min(1), seconds, gone: flag }),
  kind('wait_ready', { window, seconds, stable_seconds: z.number().optional(), include_frames: flag }),
  kind('wait_for', {
    window,
    selector: text.optional(),
    state: z.enum(['domcontentloaded', 'load', 'networkidle']).optional(),
    script: text.optional(),
    person: flag,
    gone: flag,
    include_hidden: flag,
    seconds,
  }),
  kind('downloads', { seconds }),
  // Without `pages`, all are read.
  kind('read_table', { target, save_as: text.min(1), contains: text.optional(), pages: z.int().min(1).optional() }),
  kind('state', { action: z.literal('load'), name: text, host: text.optional() }),
]);

type Parsed = z.output<typeof step>;
type KeysOf<Union> = Union extends unknown ? keyof Union : never;
/** A key that a kind lacks reads as undefined, so that any step can be asked for its `target`. */
type Readable<One> = One extends unknown ? One & { [Key in Exclude<KeysOf<Parsed>, keyof One>]?: never } : never;

export type Step = Readable<Parsed>;
export type StepKind = Step['do'];
export type StepTarget = z.output<typeof target>;
export type Reading = z.output<typeof reading>;
export type SaveProof = z.output<typeof saveProof>;
export type Popup = z.output<typeof popup>;
