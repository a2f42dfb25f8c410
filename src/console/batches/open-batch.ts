// One batch that a person has opened. It belongs to the console's process, so no page need stay open for it.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Session } from '../../browser/session.ts';
import { causeOf, Failure, type Outcome } from '../../common/errors.ts';
import { digestOf } from '../../flows/batch/earlier.ts';
import type { BatchRequest, Observer } from '../../flows/batch/request.ts';
import type { Recorder } from '../../flows/recorder.ts';
import { replay } from '../../flows/replay.ts';
import type { Summary } from '../../flows/report.ts';
import { type Flow, onlyReads } from '../../flows/steps.ts';
import { NO_CLIENT } from '../../policy/files.ts';
import { toolNameOf } from '../../tools/deeds.ts';
import { loggedCause } from '../../wording/logged-cause.ts';
import {
  type BatchAction,
  type BatchView,
  type LanguageCode,
  PAGE_ROWS,
  type Row,
  type RowFilter,
} from '../answers.ts';
import { HttpError } from '../guard.ts';
import type { Jobs } from '../jobs.ts';
import { translate } from '../translate.ts';
import { ENCODINGS, offersFor, showRefused } from './refusals.ts';
import { RowTable } from './row-table.ts';

export interface Asking {
  language: LanguageCode;
  /** Of the view that the person had. Only a check may do without. */
  revision?: number;
  /** Work in the person's own tab. */
  attach?: boolean;
}

export interface Office {
  session: Session;
  recorder: Recorder;
  jobs: Jobs;
}

/** Pictures cost time, so they stop this long after the page last asked. */
const WATCHED_MS = 3000;

export function needsBrowser({ do: kind }: Pick<BatchAction, 'do'>): boolean {
  return /^(rehearse|run|mark_done|resend|look_up)$/.test(kind);
}

export class OpenBatch {
  /** Its ledger's, once that is known. */
  ledger: string | undefined;
  action: BatchAction['do'] = 'check';
  /** What is under way. It never rejects. */
  work: Promise<void> | undefined;
  results: string | undefined;
  picture: Buffer | undefined;
  table: RowTable;
  private revision = 0;
  private pictures = 0;
  private watchedAt = -Infinity;
  private stopping = new AbortController();
  /** Of the file whose rows the person has been shown. */
  private digest: string | undefined;
  private summary: Summary | undefined;
  private secondsLeft: number | undefined;
  private refusal: Outcome | undefined;
  /** The check's own refusal, which no run gets past. */
  private obstacle: Outcome | undefined;
  private isClosed = false;
  private isEncodingGuessed = false;
  private isNamedAnew = false;
  private hasFileChanged = false;
  private lookups: BatchView['lookups'] = [];
  private readonly reasons = new Map<string, Pick<Row, 'status' | 'message'>>();

  constructor(
    readonly id: string,
    readonly job: string,
    public request: BatchRequest,
    private readonly office: Office,
    /** Told when a run has left nothing to do. */
    private readonly onFinished: (batch: OpenBatch) => Promise<void>,
  ) {
    this.table = this.newTable();
  }

  private newTable(): RowTable {
    const shown = Object.values(this.request.flow.parameters).filter((example) => example !== null);
    return new RowTable(shown.length, this.reasons);
  }

  private word(outcome: Outcome, language: LanguageCode): string {
    return this.office.session.secrets.mask(translate(outcome, language));
  }

  view(language: LanguageCode, filter: RowFilter, offset: number): BatchView {
    const { request, summary, refusal, obstacle, office, table } = this;
    const { rehearsal, notes = [] } = summary ?? {};
    this.watchedAt = performance.now();
    const offers = obstacle ? offersFor(obstacle) : { actions: this.isClosed ? ['again' as const] : [] };
    const mayBeMisread = !!request.encoding || this.isEncodingGuessed;
    return {
      id: this.id,
      revision: this.revision,
      job: office.jobs.describe(this.job, request.flow),
      file: basename(request.data ?? ''),
      action: this.action,
      isBusy: !!this.work,
      isStopping: !!this.work && this.stopping.signal.aborted,
      isNewBatch: !!request.newBatch || this.isNamedAnew,
      counts: table.counts(),
      secondsLeft: this.work && this.secondsLeft,
      refusal: refusal && this.word(refusal, language),
      stopped: summary?.stopped,
      rehearsal: rehearsal && { isReady: rehearsal.status === 'pending', message: rehearsal.message },
      notes: this.hasFileChanged ? [this.word({ is: 'dataChangedSinceCheck' }, language), ...notes] : notes,
      offers: { ...(mayBeMisread && { encodings: ENCODINGS }), ...offers },
      isRunnable: !obstacle,
      lookups: this.lookups,
      mayAttach: office.session.settings.allowAttach,
      hasBrowser: !this.work && !!office.session.browser,
      hasResults: !!this.results && existsSync(this.results),
      picture: this.pictures,
      columns: table.columns,
      ...table.page(filter, offset, PAGE_ROWS),
    };
  }

  requireIdle(): void {
    if (this.work) throw new HttpError(409, 'BATCH_BUSY', 'This batch is at work.');
  }

  /** Returns at once. */
  begin(action: BatchAction, asking: Asking): void {
    const { language, revision = this.revision } = asking;
    this.requireIdle();
    if (revision !== this.revision) throw new HttpError(409, 'STALE_VIEW', 'The batch has changed since it was shown.');
    if (needsBrowser(action) && this.office.session.settings.readOnly)
      throw new HttpError(403, 'POLICY', 'A flow acts, which --read-only does not allow.');
    const round = 'lines' in action ? this.table.roundFor(action.lines) : 1;
    if (!round) throw new HttpError(409, 'STALE_VIEW', 'No row in doubt is at that line.');
    this.regroup(action);
    this.revision++;
    [this.action, this.stopping] = [action.do, new AbortController()];
    this.summary = this.refusal = this.secondsLeft = undefined;
    this.hasFileChanged = false;
    this.work = (needsBrowser(action) ? this.play(action, round, asking) : this.check(language))
      .catch((error: unknown) => void (this.refusal = causeOf(error)))
      .finally(() => {
        this.work = undefined;
        this.revision++;
      });
  }

  /** The row in hand is seen through if it has reached its save. */
  stop(): void {
    this.stopping.abort();
  }

  /** What was chosen for one file must not pass to the next. */
  replaceFile(data: string, batch: string | undefined): void {
    const { flow, set } = this.request;
    this.request = { flow, set, data, batch: this.isNamedAnew ? undefined : batch };
    this.isNamedAnew = false;
  }

  /** Changes how the file is read, or which batch it belongs to. */
  private regroup(action: BatchAction): void {
    const { request, obstacle } = this;
    if (action.do === 'check')
      Object.assign(request, { sheet: action.sheet ?? request.sheet, encoding: action.encoding ?? request.encoding });
    if (action.do !== 'renew' && action.do !== 'go_on' && action.do !== 'again') return;
    if (!this.view('en', 'all', 0).offers.actions.includes(action.do))
      throw new HttpError(409, 'STALE_VIEW', 'That is not on offer.');
    this.reasons.clear();
    if (action.do === 'renew') request.newBatch = true;
    else if (action.do === 'go_on' && obstacle?.is === 'sentByEarlierBatch')
      Object.assign(request, { batch: obstacle.name, sheet: obstacle.sheet ?? request.sheet });
    else {
      Object.assign(request, {
        batch: `${basename(request.data ?? this.job)} ${new Date().toISOString()}`,
        newBatch: false,
      });
      this.isNamedAnew = true;
    }
  }

  private observer(table: RowTable, isCheck: boolean): Observer {
    return {
      open: ({ id, columns, results, notes }) => {
        this.isEncodingGuessed = notes.some(({ is }) => is === 'encodingGuessed');
        [this.ledger, table.columns] = [id || undefined, columns];
        if (id) this.results = results;
        return table.recall(results);
      },
      note: (result, outcome, rows, picture) => table.note(result, outcome, rows, isCheck, picture),
      isWatching: () => performance.now() - this.watchedAt < WATCHED_MS,
      show: (picture) => {
        this.picture = picture;
        this.pictures++;
      },
    };
  }

  private replay(
    more: Partial<BatchRequest>,
    table: RowTable,
    language: LanguageCode,
    attaches?: boolean,
  ): Promise<Summary> {
    const { session, recorder } = this.office;
    const notes: Outcome[] = [];
    return replay(
      // Nothing is wrong with a row that the person's Stop has cut short.
      { ...this.request, ...more, leavesStoppedPending: true },
      {
        session,
        attaches,
        client: NO_CLIENT,
        stop: this.stopping.signal,
        abort: new AbortController().signal,
        logName: toolNameOf,
        logCause: loggedCause,
        observer: this.observer(table, !!more.dryRun),
        onAction: () => recorder.current(session).interrupt(),
        word: (outcome) => translate(outcome, language),
        announce: (note) => notes.push(note),
        report: ({ seconds_left: seconds }) => void (this.secondsLeft = seconds),
      },
    ).finally(() => {
      for (const note of notes)
        if (note.is === 'cellsNotOffered')
          table.mark(note, this.word({ is: 'cellNotOffered', options: note.options }, language));
    });
  }

  private async check(language: LanguageCode): Promise<void> {
    const { jobs } = this.office;
    const flow = (this.request.flow = await jobs.flowOf(this.job));
    const canLookUp = (other: Flow): boolean =>
      onlyReads(other) && Object.keys(other.parameters).every((name) => Object.hasOwn(flow.parameters, name));
    this.lookups = (await jobs.flows()).flatMap(({ id, flow: other }) =>
      canLookUp(other) ? { id, name: other.name } : [],
    );
    const table = this.newTable();
    this.digest = await digestOf(this.request.data);
    this.obstacle = this.ledger = this.results = undefined;
    this.isClosed = false;
    try {
      this.summary = await this.replay({ dryRun: true, ignoresSecrets: true }, table, language);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.isClosed = error.outcome.is === 'batchClosed';
      if (!this.isClosed) this.refusal = this.obstacle = error.outcome;
      if (this.obstacle) await showRefused(table, this.request, this.obstacle, (one) => this.word(one, language));
    }
    this.table = table;
  }

  private async requestFor(action: BatchAction, round: number): Promise<Partial<BatchRequest>> {
    if (action.do === 'look_up') return { verify: await this.office.jobs.flowOf(action.job), only: action.lines };
    if (action.do === 'mark_done') return { markDone: action.lines, round, only: [], ignoresSecrets: true };
    if (action.do === 'resend') return { resend: action.lines, round, only: action.lines };
    return { rehearse: action.do === 'rehearse' };
  }

  private async play(action: BatchAction, round: number, { language, attach }: Asking): Promise<void> {
    const { session } = this.office;
    // The person has agreed to the rows that they were shown, and to no others.
    if ((await digestOf(this.request.data)) !== this.digest) {
      [this.action, this.hasFileChanged] = ['check', true];
      return this.check(language);
    }
    const more = await this.requestFor(action, round);
    const attaches = attach && session.settings.allowAttach;
    const summary = await session.inTurn(() => {
      const isPanels = !!session.browser;
      return this.replay(more, this.table, language, attaches).finally(() => (isPanels ? undefined : session.close()));
    });
    this.summary = summary;
    if (summary.dry_run) return;
    [this.results, this.request.newBatch, this.isNamedAnew] = [summary.results, false, false];
    // Other rows may still be held back, which only a check tells.
    if (this.obstacle) await this.check(language);
    else if (summary.finished && !summary.reads_only) await this.onFinished(this);
  }
}
