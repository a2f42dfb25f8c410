import { z } from 'zod';
import { Failure, hasCode, ToolError } from '../../common/errors.ts';
import { quoted } from '../../reading/render.ts';
import { has } from '../../reading/tree.ts';
import { act, type Effects } from '../../actions/act.ts';
import type { View } from '../../browser/capture/capture.ts';
import { resolveRefs } from '../../browser/capture/resolve-refs.ts';
import { originOf } from '../../policy/secrets/origin.ts';
import { refind, captureUnreported } from '../../browser/identity/refind.ts';
import { actionAnswer, withoutClassicNote } from './action-answer.ts';
import { type Field, fieldFor, lossIn } from '../../actions/input/form-fields.ts';
import { FormRun } from '../../actions/input/form-run.ts';
import { requireUsable } from '../../actions/targets.ts';
import { requireWritable, value } from '../../actions/input/text-plan.ts';
import { type Answer, type Context, defineTool, mode, ref } from '../tool.ts';
import { explain } from '../../wording/index.ts';

const MAX_FIELDS = 50;

function classicErrorType({ code }: Failure): string {
  const types: Partial<Record<Failure['code'], string>> = {
    VALUE_MISMATCH: 'RuntimeError',
    STALE_REF: 'StaleElementReferenceException',
    NOT_INTERACTABLE: 'ElementNotInteractableException',
    DIALOG_OPEN: 'UnexpectedAlertPresentException',
  };
  return types[code] ?? 'WebDriverException';
}

/** Compares the filled fields with the page as it is at the end, and says what differs. False unless all have lasted. */
async function checkLasting({ session, call }: Context, filled: Field[], before: View): Promise<boolean> {
  const browser = session.requireBrowser();
  let view = browser.reported.get(before.window);
  if (filled.length === 0) return true;
  // The same view as before means that the page could not be looked at again, which the note says.
  if (!view || view === before) return false;
  const { top, hasDeferredRows: folded } = view;
  const elements = filled.map(({ element }) => element);
  if (folded && elements.some((element) => !refind(element, top)))
    view = await captureUnreported(browser, call, elements).catch(() => view as View);
  const [losses, formats]: [string[], string[]] = [[], []];
  for (const field of filled) {
    const now = refind(field.element, view.top);
    const loss = now ? lossIn(field, now, session.secrets) : 'has gone from the page';
    const held = now && !has(now, 'editable') ? now.details.$value : undefined;
    if (loss) losses.push(`${field.ref} ${loss}`);
    else if (
      field.kind === 'text' &&
      held &&
      !session.secrets.maskNamed(field.plan.input.value).startsWith(held.replace(/\r\n?/g, '\n'))
    )
      formats.push(`${field.ref} as ${quoted(held, 100)}`);
  }
  if (formats.length > 0) call.notify(`The page shows ${formats.join(', ')}.`);
  if (losses.length > 0) call.notify(`Not every value has lasted: ${losses.join('; ')}.`);
  return losses.length === 0;
}

function incomplete(context: Context, run: FormRun, refs: string[], error: Failure, outcome: Effects): Answer {
  const [{ code, sent }, message] = [error, explain(error)];
  const [completed, failed] = [refs.slice(0, run.done), refs[run.done] ?? refs.at(-1)];
  const where = run.isCutShort
    ? `Stopped by a dialog at ${failed} or a later field. The answer to the dialog says which`
    : `Stopped at ${failed}, and later fields were not touched`;
  const note = `${where}. ${code} (sent: ${sent}): ${message}`;
  const data = {
    completed_refs: completed,
    failed_ref: failed,
    error_type: classicErrorType(error),
    note,
    ...(!context.settings.classicTools && { failure: { code, sent, message } }),
  };
  const summary = `INCOMPLETE: filled ${completed.join(', ') || (run.isCutShort ? 'some' : 'nothing')}. ${note}`;
  return actionAnswer(context, { data, summary, verified: true }, outcome);
}

export const fillMany = defineTool({
  name: 'browser_fill_many',
  description:
    'Fill text fields, selects (option text) and check boxes ("true"/"false") in order, reading each back. It waits out postbacks, stops at a failure and never submits.',
  effect: 'act',
  core: true,
  input: {
    fields: z
      .array(z.strictObject({ ref, value, force: z.boolean().optional() }))
      .min(1)
      .max(MAX_FIELDS),
    mode,
  },
  classic: { fields: z.array(z.strictObject({ ref, value })).min(1).max(MAX_FIELDS) },
  extraMs: ({ fields }) => fields.length * 2000,
  async run({ fields: given, mode }, context) {
    const { session, settings, call } = context;
    const refs = given.map((field) => field.ref);
    const repeated = refs.find((ref, index) => refs.indexOf(ref) !== index);
    if (repeated) throw new ToolError('INVALID_ARGUMENT', `fields names ${repeated} twice. Give each ref once.`);
    const browser = session.requireBrowser();
    const { view, targets } = await resolveRefs(browser, call, refs);
    const fields = targets.map((target, index) => fieldFor(context, target, given[index] ?? { value: '' }, mode));
    const typed = fields.flatMap(({ kind, element }, index) =>
      kind === 'text' ? [{ text: given[index]?.value ?? '', origin: originOf(element.document) }] : [],
    );
    session.secrets.check(typed);
    // An earlier field may unlock a later one.
    for (const field of settings.classicTools ? fields : fields.slice(0, 1)) {
      if (field.kind === 'text') requireWritable(context, field, field.plan.input.force);
      else requireUsable(field);
    }

    const run = new FormRun(context, fields, view, mode);
    const how = { targets: fields, gentle: true, filled: true, isStill: () => run.isStill() };
    const [failure, outcome] = await act(browser, call, how, () =>
      run.run().then<null, Failure>(
        () => null,
        (error: unknown) => {
          const isUntouched = !settings.classicTools && run.done === 0 && call.sent !== 'yes';
          if (!(error instanceof Failure) || hasCode(error, 'CANCELLED') || isUntouched) throw error;
          return error;
        },
      ),
    );
    const verified = settings.classicTools || (await checkLasting(context, fields.slice(0, run.done), view));
    // What goes wrong after the last field, such as a dialog or a slow postback, is told by the outcome.
    if (failure && (run.done < refs.length || failure.sent === 'unknown'))
      return incomplete(context, run, refs, failure, outcome);

    const receipt = run.receipts.find(({ mode }) => mode === 'native') ?? run.receipts[0];
    const data = { completed_refs: refs, verified: verified && !failure, submitted: false };
    const summary = `filled ${data.verified ? 'and read back ' : ''}${refs.join(', ')}`;
    return withoutClassicNote(context, actionAnswer(context, { data, summary, receipt, verified: true }, outcome));
  },
});
