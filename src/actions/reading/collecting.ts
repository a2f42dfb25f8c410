// Gathers the rows that a grid does not show at once: by scrolling it, and by turning its pages.
import { createHash } from 'node:crypto';
import { type Extent, type LongReading, readInWindows, type Shortfall } from '../../browser/capture/row-windows.ts';
import { describe, type Identity, match } from '../../browser/identity/identity.ts';
import type { Tab, View } from '../../browser/tab.ts';
import type { Deadline } from '../../common/deadline.ts';
import { Failure, type Outcome } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { pagerOf } from '../../reading/grids/pagers.ts';
import { tablesIn } from '../../reading/grids/stacks.ts';
import { type GridLine, isTotal, type Records, recordsIn } from '../../reading/grids/records.ts';
import { gridLinesOf } from '../../reading/grids/table-content.ts';
import { headersOf } from '../../reading/grids/tables.ts';
import { documentsOf, keyOf, type PageElement } from '../../reading/tree.ts';
import { actOn, currentBaseline } from '../act.ts';
import { plainClick } from '../input/modes.ts';
import { type ShownGrid, scrollThrough } from './scrolling.ts';

export interface Collection extends Records {
  /** The grid as it is now; null if it has gone. */
  table: PageElement | null;
  pages: number;
  statedTotal: number | null;
  /** Null when there is nothing more. */
  stopped: 'pages' | 'limit' | 'repeat' | 'time' | 'interrupted' | null;
  cause?: Outcome;
  /** Some rows were not reached, or not wanted. With no shortfall, they are drawn only on scrolling. */
  partial: boolean;
  shortfall?: Shortfall;
  /** All the rows came from this one reading of a long table. */
  long?: LongReading;
}

/** A grid, and the lines that it has drawn. */
export interface Drawn {
  table: PageElement;
  lines: GridLine[];
  long?: LongReading;
}

/** Null if the view lacks rows that only a whole capture can give. */
export async function drawnIn(tab: Tab, view: View, table: PageElement, extent: Extent): Promise<Drawn | null> {
  if (!view.hasDeferredRows) return { table, lines: gridLinesOf(table) };
  const read = view.partial ? null : await readInWindows(tab.browser, view, table, extent, tab.call.deadline);
  return read && { ...read, lines: read.long.lines };
}

type Halt = Pick<Collection, 'stopped' | 'cause'>;

function digestOf(lines: GridLine[]): string {
  return lines.reduce((hash, { values }) => hash.update(JSON.stringify(values)), createHash('sha256')).digest('hex');
}

class Collector implements ShownGrid {
  private readonly deadline: Deadline;
  private readonly identity: Identity;
  private slowestTurn = 0;

  constructor(
    readonly tab: Tab,
    public drawn: Drawn,
    private readonly most: number,
  ) {
    this.deadline = tab.call.deadline.within(TIMES.collectingRows);
    this.identity = describe(drawn.table);
  }

  get table(): PageElement {
    return this.drawn.table;
  }

  get lines(): GridLine[] {
    return this.drawn.lines;
  }

  get isLate(): boolean {
    return this.deadline.passed;
  }

  /** At the pace so far, the next page would come too late. */
  get isTooLateToTurn(): boolean {
    return this.deadline.remaining <= this.slowestTurn;
  }

  /** False if the grid has gone. */
  async lookAgain(whole = false): Promise<boolean> {
    const view = await this.tab.view({ whole, late: 'none' });
    const table = this.tableIn(view);
    const drawn = table && (await drawnIn(this.tab, view, table, { most: this.most }));
    if (!drawn) return view.hasDeferredRows && this.lookAgain(true);
    this.drawn = drawn;
    return true;
  }

  /** The same element, or else the only grid with these headers in the same frame. */
  private tableIn({ top }: View): PageElement | undefined {
    const frameOf = ({ frame }: PageElement['document']): string => (frame ? keyOf(frame) : '');
    const grids = documentsOf(top)
      .filter((document) => frameOf(document) === frameOf(this.table.document))
      .flatMap(tablesIn)
      .filter((table) =>
        this.identity.headers === null ? keyOf(table) === keyOf(this.table) : match(this.identity, table, 'headers'),
      );
    return grids.find((grid) => keyOf(grid) === keyOf(this.table)) ?? (grids.length === 1 ? grids[0] : undefined);
  }

  /** Clicks once, and waits for other rows. Null once they have come. */
  async turn(next: PageElement): Promise<Halt | null> {
    const { tab } = this;
    const shown = (): string => digestOf(this.lines);
    const [before, began] = [shown(), performance.now()];
    const target = tab.target(next);
    const baseline = await currentBaseline(tab);
    const result = await actOn(tab, target, plainClick(tab, target, undefined));
    if (result.dialog) return { stopped: 'interrupted', cause: { is: 'dialogOpen', dialog: result.dialog } };

    const limit = this.deadline.within(TIMES.pageTurn);
    let idle = limit.within(TIMES.idlePageTurn);
    let isThere: boolean | undefined;
    const hasTurned = async (): Promise<boolean | undefined> => {
      const isLoading = isThere !== undefined && (await tab.settle(baseline, 0, tab.call.deadline)) === 'loading';
      if (isLoading) idle = limit.within(TIMES.idlePageTurn);
      isThere = await this.lookAgain();
      // A grid that has been emptied is waiting for its rows, though no request may be seen.
      if (isThere && this.lines.length === 0) return undefined;
      if (isThere && shown() !== before) return true;
      return idle.passed ? false : undefined;
    };
    const isTurned = await limit.until(hasTurned, { every: TIMES.pageTurnPoll });
    this.slowestTurn = Math.max(this.slowestTurn, performance.now() - began);
    if (isTurned) return null;
    tab.call.replaceLate(result);
    const stopped = !isThere ? 'interrupted' : limit.passed ? 'time' : 'repeat';
    return { stopped, cause: { is: 'pagerBroughtNothing', target, gridGone: !isThere } };
  }
}

/** `isTooMany` is also asked with a page's rows counted twice, as a guess at the next page. */
export async function collectRows(
  tab: Tab,
  first: Drawn,
  { pages, most }: { pages: number; most: number },
  isTooMany: (rows: string[][]) => boolean,
): Promise<Collection> {
  const collector = new Collector(tab, first, most);
  const seen = new Set<string>();
  let lines: GridLine[] = [];
  let partial = false;
  let shortfall: Shortfall | undefined;
  const recordsWith = (more: GridLine[] = []): Records => recordsIn(headersOf(first.table), lines.concat(more));
  const result = (stopped: Collection['stopped'], cause?: Outcome): Collection => ({
    ...recordsWith(),
    table: stopped === 'interrupted' ? null : collector.table,
    pages: seen.size,
    statedTotal: pagerOf(collector.table).statedTotal,
    stopped,
    cause,
    partial,
    shortfall,
    long: lines === collector.lines ? collector.drawn.long : undefined,
  });
  for (;;) {
    try {
      const { lines: page, isWhole } = collector.drawn.long?.shortfall
        ? { lines: collector.lines, isWhole: false }
        : await scrollThrough(collector, (found) => isTooMany(recordsWith(found).rows));
      const digest = digestOf(page);
      if (seen.has(digest)) return result('repeat');
      seen.add(digest);
      lines = lines.length > 0 ? lines.concat(page) : page;
      shortfall ??= collector.drawn.long?.shortfall;
      partial ||= !isWhole || !!shortfall;
      const { next, statedTotal } = pagerOf(collector.table);
      if (!next || (statedTotal !== null && recordsWith().rows.filter((row) => !isTotal(row)).length >= statedTotal))
        return result(null);
      if (seen.size >= pages) return result('pages');
      if (isTooMany(recordsWith(page).rows)) return result('limit');
      const halt: Halt | null = collector.isTooLateToTurn ? { stopped: 'time' } : await collector.turn(next);
      if (halt) return result(halt.stopped, halt.cause);
    } catch (error) {
      // The rows so far are worth more than the error.
      if (!(error instanceof Failure) || error.code === 'CANCELLED' || seen.size === 0) throw error;
      return result('interrupted', {
        is: 'collectingFailed',
        code: error.code,
        sent: error.sent,
        cause: error.outcome,
      });
    }
  }
}
