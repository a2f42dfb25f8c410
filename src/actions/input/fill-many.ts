import { refind } from '../../browser/identity/refind.ts';
import type { Locator, Tab, View } from '../../browser/tab.ts';
import { Failure, hasCode } from '../../common/errors.ts';
import { originOf } from '../../policy/secrets/origin.ts';
import { act } from '../act.ts';
import type { ActionResult } from '../result.ts';
import { requireUsable } from '../targets.ts';
import { type Field, fieldFor, type FieldValue, heldInstead, reformattedAs, remember } from './form-fields.ts';
import { FormRun } from './form-run.ts';
import type { ModeOption } from './modes.ts';
import { requireWritable } from './text-plan.ts';

/** `verified` means that nothing failed, and that every value was seen to have lasted. */
export interface FillManyResult extends ActionResult {
  /** How many fields, from the first on, were filled and read back. */
  completed: number;
  /** Why it stopped at the next field, or is unsure of the last. */
  failure: Failure | null;
  /** A dialog stopped it at that field or a later one. The page can say which only once that is answered. */
  isCutShort: boolean;
  /** Values that have lasted, and that the page shows in another form. */
  reformatted: { index: number; text: string }[];
}

type Lasting = Pick<FillManyResult, 'verified' | 'lostValues' | 'reformatted'>;

function requireDistinct(locators: Locator[]): void {
  const ref = locators.find((one, index) => locators.indexOf(one) !== index);
  if (typeof ref === 'string') throw new Failure('INVALID_ARGUMENT', { is: 'fieldNamedTwice', ref });
}

/** Compares the filled fields with the page as it is at the end. */
async function checkLasting(tab: Tab, filled: Field[], before: View): Promise<Lasting> {
  const { secrets } = tab.browser;
  const found: Lasting = { verified: filled.length === 0, lostValues: [], reformatted: [] };
  const last = tab.lastView(before.window);
  // The same view as before means that the page could not be captured again.
  if (filled.length === 0 || !last || last === before) return found;
  const elements = filled.map(({ element }) => element);
  const mayBeDeferred = last.hasDeferredRows && elements.some((element) => !refind(element, last.top));
  const { top } = mayBeDeferred ? await tab.captureWith(elements).catch(() => last) : last;
  for (const [index, field] of filled.entries()) {
    const element = refind(field.element, top);
    const now = element ? heldInstead(field, element, secrets) : ({ is: 'gone' } as const);
    const text = element && reformattedAs(field, element, secrets);
    if (now) found.lostValues.push({ index, now });
    else if (text) found.reformatted.push({ index, text });
  }
  return { ...found, verified: found.lostValues.length === 0 };
}

/** Fills the fields in order, and stops at a failure. That is thrown only if no field was touched. */
export async function fillMany(
  tab: Tab,
  given: (FieldValue & { target: Locator })[],
  { mode }: ModeOption = {},
): Promise<FillManyResult> {
  const { browser, settings, call } = tab;
  const locators = given.map(({ target }) => target);
  requireDistinct(locators);
  const { view, targets } = await tab.resolveAll(locators);
  // Two descriptions may fit one element.
  requireDistinct(targets.map(({ ref }) => ref));
  const fields = targets.map((target, index) => fieldFor(tab, target, given[index] ?? { value: '' }, mode));
  browser.secrets.check(
    fields.flatMap(({ kind, element }, index) =>
      kind === 'text' ? [{ text: given[index]?.value ?? '', origin: originOf(element.document) }] : [],
    ),
  );
  // An earlier field may unlock a later one.
  for (const field of settings.worksWidgets ? fields.slice(0, 1) : fields) {
    if (field.kind === 'text') requireWritable(tab, field, field.plan.input.force);
    else requireUsable(field);
  }

  const run = new FormRun(tab, fields, view, mode);
  const options = { targets: fields, gentle: true, filled: true, isStill: () => run.isStill() };
  const { failure, ...result } = await act(tab, options, async () => {
    const failure = await run.run().then<null, Failure>(
      () => null,
      (error: unknown) => {
        const isUntouched = settings.reportsChanges && run.done === 0 && call.sent !== 'yes';
        if (!(error instanceof Failure) || hasCode(error, 'CANCELLED') || isUntouched) throw error;
        return error;
      },
    );
    return { failure, receipt: run.receipts.find(({ mode }) => mode === 'native') ?? run.receipts[0] };
  });
  for (const field of fields.slice(0, run.done)) remember(tab, field);
  const lasting = await checkLasting(tab, settings.returnsValues ? fields.slice(0, run.done) : [], view);
  return {
    ...result,
    ...lasting,
    targets,
    verified: lasting.verified && !failure,
    completed: run.done,
    // What goes wrong after the last field, such as a dialog or a slow postback, shows in the rest of the result.
    failure: failure && (run.done < fields.length || failure.sent === 'unknown') ? failure : null,
    isCutShort: run.isCutShort,
  };
}
