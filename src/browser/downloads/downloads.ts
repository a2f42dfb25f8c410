// The downloads of one browser, and what the caller has yet to be told of them.
import { rm, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Deadline } from '../../common/deadline.ts';
import { messageOf, type Outcome } from '../../common/errors.ts';
import type { Settings } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import type { Transfer, TransferFeed } from '../../engines/transfers.ts';
import { isHtmlInDisguise, placeFile, safeName } from './download-files.ts';
import { blockedOriginOf } from '../../policy/origins.ts';
import { followSavedFile } from './save-as.ts';

export type DownloadNote =
  'cutOff' | 'notSaved' | 'browserClosed' | 'isHtml' | 'isEmpty' | { blockedOrigin: string } | { systemError: string };

export interface Download {
  name: string;
  /** Null until it is complete. */
  path: string | null;
  bytes: number;
  state: 'in_progress' | 'complete' | 'failed' | 'blocked';
  note?: DownloadNote;
}

const MAX_NOTICES = 3;

export class Downloads {
  private readonly begun: Download[] = [];
  /** The oldest is first. */
  readonly all: readonly Download[] = this.begun;
  private begunBeforeCall = 0;
  private readonly byTransfer = new Map<string, Download>();
  private readonly told = new Map<Download, Download['state']>();
  /** Those that the caller knew to have ended before its latest action, and so cannot be waiting for. */
  private readonly past = new Set<Download>();

  constructor(
    feed: TransferFeed | undefined,
    private readonly settings: Settings,
  ) {
    feed?.((transfer) => this.follow(transfer));
  }

  /** How many have begun during the call in hand. A page that set out to leave may have become one of them. */
  get begunInCall(): number {
    return this.all.length - this.begunBeforeCall;
  }

  beginCall(isAction: boolean): void {
    this.begunBeforeCall = this.all.length;
    if (isAction) for (const [download, state] of this.told) if (state !== 'in_progress') this.past.add(download);
  }

  /** For a Save As that has been accepted with this path. */
  expectFile(path: string): void {
    const download = this.begin(safeName(basename(path)));
    const onward = (bytes: number): boolean => download.state === 'in_progress' && ((download.bytes = bytes), true);
    void followSavedFile(path, onward).then((isWhole) =>
      isWhole ? this.complete(download, Promise.resolve(path)) : this.fail(download, 'notSaved'),
    );
  }

  /** Until the latest action has a download, and none is running. False when the time ran out. */
  async wait(deadline: Deadline): Promise<boolean> {
    const isOver = (): boolean =>
      this.all.length > this.past.size && this.all.every(({ state }) => state !== 'in_progress');
    return (await deadline.until(() => isOver() || undefined, { every: TIMES.downloadPoll })) ?? false;
  }

  markTold(): void {
    for (const download of this.all) this.told.set(download, download.state);
  }

  /** Notices of those that have begun or ended since the last answer. */
  async takeNews(deadline: Deadline, browserClosed: boolean): Promise<Outcome[]> {
    const finishing = deadline.within(TIMES.downloadFinishing);
    const isAwaited = (download: Download): boolean => download.state === 'in_progress' && !this.told.has(download);
    while (this.all.some(isAwaited) && !finishing.passed && !deadline.signal?.aborted)
      await finishing.within(TIMES.downloadPoll).race(new Promise(() => {}));
    if (browserClosed) for (const download of this.all) this.fail(download, 'browserClosed');
    // The client drops the answer to a call that it cancelled.
    if (deadline.signal?.aborted) return [];

    const news = this.all.filter((download) => this.told.get(download) !== download.state);
    this.markTold();
    const notices = news
      .slice(0, MAX_NOTICES)
      .map((download): Outcome => ({ is: 'downloadNews', download: { ...download } }));
    const more = news.length - notices.length;
    return more > 0 ? [...notices, { is: 'moreDownloadNews', count: more }] : notices;
  }

  private begin(name: string): Download {
    const download: Download = { name, path: null, bytes: 0, state: 'in_progress' };
    this.begun.push(download);
    return download;
  }

  private admit(transfer: Transfer): Download {
    const blockedOrigin = blockedOriginOf(this.settings.allowedOrigins, transfer.source);
    // Even the name is the other origin's text.
    const download = this.begin(blockedOrigin ? '' : safeName(transfer.name));
    this.byTransfer.set(transfer.id, download);
    if (!blockedOrigin) return download;
    transfer.cancel();
    return Object.assign(download, { state: 'blocked', note: { blockedOrigin } });
  }

  private follow(transfer: Transfer): void {
    const download = this.byTransfer.get(transfer.id) ?? this.admit(transfer);
    const isWanted = download.state === 'in_progress';
    if (isWanted) download.bytes = transfer.bytes;
    if (transfer.state === 'running') return;
    const ending =
      isWanted && transfer.state === 'finished'
        ? this.complete(download, placeFile(transfer.file, this.settings.outputDir, download.name))
        : Promise.resolve(this.fail(download, 'cutOff'));
    void ending.then(() => rm(transfer.file, { force: true })).catch(() => {});
  }

  private async complete(download: Download, placing: Promise<string>): Promise<void> {
    try {
      const path = await placing;
      const [{ size }, isHtml] = await Promise.all([stat(path), isHtmlInDisguise(path)]);
      const note = isHtml ? 'isHtml' : size === 0 ? 'isEmpty' : undefined;
      Object.assign(download, { name: basename(path), path, bytes: size, state: 'complete', note });
    } catch (error) {
      this.fail(download, { systemError: messageOf(error) });
    }
  }

  private fail(download: Download, note: DownloadNote): void {
    if (download.state === 'in_progress') Object.assign(download, { state: 'failed', note });
  }
}
