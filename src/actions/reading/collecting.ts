// Gathers the rows that a grid does not show at once: by scrolling it, and by turning its pages.
import { createHash } from 'node:crypto';
import type { LongReading, Shortfall } from '../../browser/capture/row-windows.ts';
import type { Tab, Target } from '../../browser/tab.ts';
import { causeIn, Failure, type Outcome } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import { pagerOf } from '../../reading/grids/pagers.ts';
import { type Doubt, doubtAbout } from '../../reading/grids/doubts.ts';
import { type GridLine, isTotal, type Records, recordsIn } from '../../reading/grids/records.ts';
import { headersOf, shapeOf } from '../../reading/grids/tables.ts';
import { closest, type PageElement } from '../../reading/tree.ts';
import { actOn, currentBaseline } from '../act.ts';
import { plainClick } from '../input/modes.ts';
import type { ActionResult } from '../result.ts';
import { scrollThrough } from './scrolling.ts';
import { type Drawn, ShownGrid } from './shown-grid.ts';

export interface Collection extends Records {
  /** The grid as it is now; null if it has gone. */
  table: PageElement | null;
  pages: number;
  /** With the titles of groups and the details, which are no records. */
  lineCount?: number;
  statedTotal: number | null;
  /** Null when there is nothing more. */
  stopped: 'pages' | 'limit' | 'repeat' | 'time' | 'interrupted' | null;
  cause?: Outcome;
  /** Some rows were not reached, or not wanted. With no shortfall and no doubt, they are drawn only on scrolling. */
  partial: boolean;
  shortfall?: Shortfall;
  /** A sign that the grid has rows that were not read. */
  doubt?: Doubt;
  /** All the rows came from this one reading of a long table. */
  long?: LongReading;
}

type Halt = Pick<Collection, 'stopped' | 'cause'>;

function digestOf(lines: GridLine[]): string {
  return lines.reduce((hash, { values }) => hash.update(JSON.stringify(values)), createHash('sha256')).digest('hex');
}

class Collector extends ShownGrid {
  private slowestTurn = 0;
  hasEndedRefs = false;

  /** At the pace so far, the next page would come too late. */
  get isTooLateToTurn(): boolean {
    return this.deadline.remaining <= this.slowestTurn;
  }

  /** A pager that acts as the button goes down is gone before the click ends. Other rows then show that it has turned. */
  private press(target: Target): Promise<ActionResult | Failure> {
    return actOn(this.tab, target, plainClick(this.tab, target, undefined)).catch((error: unknown) => {
      if (error instanceof Failure && causeIn(error.outcome)?.is === 'inputArrivedPartly') return error;
      throw error;
    });
  }

  /** Clicks once, and waits for other rows. Null once they have come. */
  async turn(next: PageElement): Promise<Halt | null> {
    const { tab } = this;
    const shown = (): string => digestOf(this.lines);
    const [before, began] = [shown(), performance.now()];
    const target = tab.target(next);
    const baseline = await currentBaseline(tab);
    const result = await this.press(target);
    if (!(result instanceof Failure) && result.dialog)
      return { stopped: 'interrupted', cause: { is: 'dialogOpen', dialog: result.dialog } };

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
    if (result instanceof Failure) {
      if (!isTurned) throw result;
      this.hasEndedRefs = true;
    }
    if (isTurned || result instanceof Failure) return null;
    tab.call.replaceLate(result);
    const stopped = !isThere ? 'interrupted' : limit.passed ? 'time' : 'repeat';
    return { stopped, cause: { is: 'pagerBroughtNothing', target, gridGone: !isThere } };
  }
}

type IsTooMany = (rows: string[][]) => boolean;

/** `isTooMany` is also asked with a page's rows counted twice, as a guess at the next page. */
async function readPages(collector: Collector, pages: number, isTooMany: IsTooMany): Promise<Collection> {
  const first = collector.drawn;
  const seen = new Set<string>();
  let lines: GridLine[] = [];
  let partial = false;
  let adds: boolean | undefined;
  let shortfall: Shortfall | undefined;
  const recordsWith = (more: GridLine[] = []): Records =>
    recordsIn(collector.allHeaders ?? headersOf(first.table), lines.concat(more));
  const result = (stopped: Collection['stopped'], cause?: Outcome): Collection => ({
    ...recordsWith(),
    table: stopped === 'interrupted' ? null : collector.table,
    pages: seen.size,
    lineCount: lines.length,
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
      // A grid that has added rows still shows the earlier ones.
      const hasGrown = adds && digestOf(page.slice(0, 1)) === digestOf(lines.slice(0, 1));
      lines = lines.length > 0 && !hasGrown ? lines.concat(page) : page;
      shortfall ??= collector.drawn.long?.shortfall;
      partial ||= !isWhole || !!shortfall;
      const { next, statedTotal } = pagerOf(collector.table);
      if (!next || (statedTotal !== null && recordsWith().rows.filter((row) => !isTotal(row)).length >= statedTotal))
        return result(null);
      if (seen.size >= pages) return result('pages');
      if (isTooMany(recordsWith(page).rows)) return result('limit');
      adds = pagerOf(collector.table).adds;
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

/** The rows that a grid declares, less its header's. Not every page's capture is burdened with the attribute. */
async function declaredRows(tab: Tab, table: PageElement): Promise<number> {
  const holder = closest(table, ({ details }) => /^((tree)?grid|table)$/.test(details['role'] ?? ''));
  const answer = holder && (await tab.ask(holder, 'attributes', { id: holder.id, names: ['aria-rowcount'] }));
  return answer && 'values' in answer ? Number(answer.values[0]) - (shapeOf(table)?.dataStart ?? 0) : 0;
}

export async function collectRows(
  tab: Tab,
  first: Drawn,
  { pages, most }: { pages: number; most: number },
  isTooMany: IsTooMany,
): Promise<Collection> {
  const declared = await declaredRows(tab, first.table);
  const collector = new Collector(tab, first, most);
  const collection = await readPages(collector, pages, isTooMany);
  if (collector.hasEndedRefs) tab.call.notify({ is: 'pagerEndedRefs' });
  if (collection.partial) return collection;
  const { stopped } = collection;
  const isAtEnd = stopped === null || stopped === 'repeat';
  const filled = { room: collector.hasFilledRoom, columns: !!collector.allHeaders };
  const doubt = doubtAbout({
    first: first.table,
    last: isAtEnd ? collector.table : null,
    ...collection,
    declared,
    filled,
  });
  return doubt ? { ...collection, partial: true, doubt } : collection;
}
