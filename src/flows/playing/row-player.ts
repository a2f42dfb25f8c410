// Takes one row through its steps, and says truthfully whether it was saved.
import { Deadline } from '../../common/deadline.ts';
import { Failure, hasCode, type Outcome } from '../../common/errors.ts';
import { documentsOf, keyOf } from '../../reading/tree.ts';
import type { Journal, Verdict } from '../batch/request.ts';
import { passagesIn, says, saysAnew } from '../recognising/page-text.ts';
import { complaintIn, provesAnew } from '../recognising/proof.ts';
import { describeStep, entersData, type Flow, isAction, maySave, parametersOf, type Step } from '../steps.ts';
import { type Cells, filledIn, patternOf } from '../templates.ts';
import { awaitProof, awaitQuiet, unanswered } from './confirming.ts';
import { holdsOldValues, willDiffer } from './leftovers.ts';
import { RowStart } from './row-start.ts';
import type { FlowPages } from './pages.ts';
import { dialogIn, filledStep, isRefusal, type Played, playStep, type Values } from './step-player.ts';

/** Why the row's cells cannot be used; undefined if they can. */
export function faultOfRow(flow: Flow, values: Values): Outcome | undefined {
  try {
    for (const step of flow.each_row) filledStep(step, values);
    if (flow.expect_text && !filledIn(flow.expect_text, values.cells).trim()) return { is: 'proofCellEmpty' };
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error.outcome;
    throw error;
  }
}

/** One row's way through the steps. */
interface Attempt {
  values: Values;
  journal: Journal;
  at: number;
  /** Something that may save has, or may have, reached the page. */
  isSent: boolean;
  isProved: boolean;
  /** What the windows said before the row's data, and before its save. */
  atStart?: string;
  beforeSave?: string;
  /** When the later of the two was read. */
  readAt?: number;
}

export class RowPlayer {
  private readonly start: RowStart;
  private readonly steps: Step[];
  /** The steps before this one only lead to the form. */
  private readonly dataAt: number;
  /** The action whose effect is looked at, and the step after which that is done. */
  private readonly saveAt: number;
  private readonly proofAt: number;
  private previous: Cells | undefined;

  constructor(
    private readonly pages: FlowPages,
    private readonly flow: Flow,
  ) {
    const steps = (this.steps = flow.each_row);
    this.start = new RowStart(pages, flow);
    const firstData = steps.findIndex(
      (step, index) => entersData(step) || maySave(steps, index) || parametersOf(step).length > 0,
    );
    this.dataAt = Math.max(0, firstData);
    let proofAt = steps.findLastIndex(({ proves }) => proves);
    if (proofAt < 0) proofAt = steps.length - 1;
    while (steps[proofAt + 1]?.do === 'alert') proofAt++;
    this.proofAt = proofAt;
    this.saveAt = Math.max(
      0,
      steps.findLastIndex((step, index) => index <= proofAt && isAction(step)),
    );
  }

  /** Throws if the browser cannot be brought to where a row begins. Nothing of the row has been sent then. */
  async play(values: Values, journal: Journal): Promise<Verdict> {
    this.pages.commit(false);
    await this.start.reach(values);
    journal.started();
    const attempt: Attempt = { values, journal, at: 0, isSent: false, isProved: false };
    try {
      await this.leadIn(attempt);
      await this.run(attempt, this.dataAt, this.steps.length);
      return { status: 'done' };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return this.verdictOn(error, attempt);
    } finally {
      this.previous = values.cells;
    }
  }

  /** Called once the verdict is in the ledger. */
  tidy({ status }: Verdict): Promise<void> {
    this.pages.commit(true);
    return this.start.tidy(status !== 'done');
  }

  private patternFor({ values }: Attempt): string | undefined {
    return this.flow.expect_text && patternOf(this.flow.expect_text, values.cells, values.examples);
  }

  private verdictOn(error: Failure, attempt: Attempt): Verdict {
    const { at, atStart, beforeSave, isProved, isSent, values } = attempt;
    const [pattern, now] = [this.patternFor(attempt), this.pages.lastText(attempt.readAt)];
    const dialog = dialogIn(error.outcome);
    // The application may have come to save at a step that was harmless when it was recorded.
    const seemsSaved =
      !!pattern && atStart !== undefined && (saysAnew(atStart, now, pattern) || says(dialog?.text ?? '', pattern));
    const cause: Outcome =
      error.code === 'CANCELLED' ? { is: 'rowStopped' } : dialog ? { is: 'unexpectedDialog', dialog } : error.outcome;
    const before = beforeSave ?? atStart;
    const isQuoted = 'complaint' in cause && !!cause.complaint;
    const complaint = before === undefined || isQuoted ? undefined : complaintIn(before, now);
    const step = filledIn(describeStep(this.steps[at] as Step), values.cells);
    return {
      status: isSent || seemsSaved ? 'in_doubt' : 'failed',
      cause: { is: 'rowStepFailed', number: at + 1, step, isProved, cause, complaint },
    };
  }

  /** If the last row's page or its proof is still there afterwards, the row begins again from a fresh page. */
  private async leadIn(attempt: Attempt): Promise<void> {
    const { pages, start } = this;
    const documents = async (): Promise<string[]> =>
      (await pages.viewsOf(undefined, {})).flatMap(({ top }) => documentsOf(top)).map(keyOf);
    const earlier =
      !start.isFresh && this.steps.slice(0, this.dataAt).some(({ loads }) => loads) ? await documents() : null;
    try {
      await this.run(attempt, 0, this.dataAt);
      [attempt.atStart, attempt.readAt] = [await pages.text(), performance.now()];
      if (start.isFresh) return;
      const isOldPage = !!earlier && (await documents()).every((key) => earlier.includes(key));
      if (!isOldPage && !(await this.showsLastRow(attempt))) return;
    } catch (error) {
      // The same click may close a menu that the last row left open, or make its page ask before it is left.
      if (start.isFresh || !hasCode(error, 'STALE_REF', 'NOT_INTERACTABLE', 'DIALOG_OPEN')) throw error;
      await pages.dismissDialogs();
    }
    attempt.atStart = undefined;
    await start.reset(attempt.values);
    await this.leadIn(attempt);
  }

  /** Whether the last row's proof or values are still showing. A proof that names its record may stay, if a reload costs a login. */
  private async showsLastRow(attempt: Attempt): Promise<boolean> {
    const { cells, examples } = attempt.values;
    const [pattern, previous] = [this.patternFor(attempt), this.previous ?? examples];
    const oldProofs = pattern ? passagesIn(attempt.atStart ?? '', pattern) : [];
    if (oldProofs.some((passage) => !(this.start.costsLogin && willDiffer(passage, previous, cells)))) return true;
    return holdsOldValues(this.pages, this.steps, previous, cells);
  }

  private async run(attempt: Attempt, from: number, to: number): Promise<void> {
    const { pages, steps } = this;
    const pattern = this.patternFor(attempt);
    let save: Played = {};
    for (attempt.at = from; attempt.at < to; attempt.at++) {
      const { at } = attempt;
      new Deadline(0, pages.signal).throwIfCancelled();
      const played = await playStep(pages, steps, at, attempt.values, async (action) => {
        if (at === this.saveAt) [attempt.beforeSave, attempt.readAt] = [await pages.text(), performance.now()];
        return at === this.saveAt || maySave(steps, at) ? this.sendSave(attempt, action) : action();
      });
      if (at === this.saveAt) save = played;
      if (pattern && at <= this.proofAt && attempt.beforeSave !== undefined) {
        const { cells } = attempt.values;
        const isReported = !!steps[at]?.reports && provesAnew('', played.dialog ?? '', pattern, cells);
        attempt.isProved ||=
          isReported || provesAnew(attempt.beforeSave, pages.lastText(attempt.readAt), pattern, cells);
      }
      const isAwaited = steps[at + 1]?.do === 'alert' || (at === this.proofAt && !attempt.isProved);
      if (played.isLoading && !isAwaited && !(await pages.arrived(played.before)) && at > this.proofAt)
        throw unanswered();
      if (at === this.proofAt) await this.confirm(attempt, save);
    }
  }

  private async confirm(attempt: Attempt, save: Played): Promise<void> {
    const { atStart, beforeSave, isProved, values } = attempt;
    const expectText = this.patternFor(attempt) && this.flow.expect_text;
    if (!expectText) return awaitQuiet(this.pages, this.steps[this.saveAt] as Step, save, beforeSave ?? '', values);
    if (!isProved) await awaitProof(this.pages, expectText, beforeSave ?? atStart ?? '', values);
    attempt.isProved = true;
  }

  private async sendSave<T>(attempt: Attempt, action: () => Promise<T>): Promise<T> {
    // The run may have been stopped while the step's target was looked for.
    new Deadline(0, this.pages.signal).throwIfCancelled();
    const wasSent = attempt.isSent;
    if (!wasSent) attempt.journal.saving();
    attempt.isSent = true;
    this.pages.commit(true);
    return action().catch((error: unknown) => {
      if (isRefusal(error)) attempt.isSent = wasSent;
      throw error;
    });
  }
}
