// Gathers the rows that a grid does not show at once: by scrolling it, and by turning its pages.
import { Failure } from '../../common/errors.ts';
import type { InputMode } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';
import { nameOf } from '../../reading/controls/names.ts';
import { quoted } from '../../reading/render.ts';
import { pagerOf } from '../../reading/grids/pagers.ts';
import { tablesIn } from '../../reading/grids/stacks.ts';
import { isTotal, recordsOf } from '../../reading/grids/table-content.ts';
import { headersOf, shapeOf } from '../../reading/grids/tables.ts';
import { documentsOf, elementsOf, keyOf, type PageElement } from '../../reading/tree.ts';
import { virtualScrollerOf } from '../../reading/grids/virtual-rows.ts';
import { act, baselineNow } from '../act.ts';
import { addressOf, retryWhileNavigating } from '../../browser/page-agent-client.ts';
import type { Browser } from '../../browser/browser.ts';
import type { Call } from '../../browser/call.ts';
import { deliver } from '../../browser/delivery/deliver.ts';
import { captureAndReport } from '../../browser/capture/resolve-refs.ts';
import { settle } from '../../browser/capture/settle.ts';
import { word } from '../../wording/index.ts';

export interface Wish {
  pages: number;
  way: { mode: InputMode; chosen: boolean };
  /** Whether these rows, and then as many as one more page brings, would be too many. */
  isEnough(rows: string[][], coming: string[][]): boolean;
}

export interface Collection {
  rows: string[][];
  /** The grid as it is now; null if it has gone. */
  table: PageElement | null;
  pages: number;
  statedTotal: number | null;
  /** Null when there is nothing more. */
  stopped: 'pages' | 'limit' | 'repeat' | 'time' | 'interrupted' | null;
  cause?: string;
  /** Some rows that are drawn only on scrolling were not reached. */
  partial: boolean;
}

type Halt = Pick<Collection, 'stopped' | 'cause'>;

class Collector {
  private readonly until;
  private readonly headers;
  partial = false;

  constructor(
    private readonly browser: Browser,
    private readonly call: Call,
    public table: PageElement,
  ) {
    this.until = call.deadline.within(TIMES.collectingRows);
    this.headers = headersOf(table).join('\n');
  }

  get isLate(): boolean {
    return this.until.passed;
  }

  /** The same element, or else the only grid with these headers in the same frame. False if there is none. */
  private async lookAgain(): Promise<boolean> {
    const { top } = await captureAndReport(this.browser, this.call, { whole: true, late: 'none' });
    const frameOf = ({ frame }: PageElement['document']): string => (frame ? keyOf(frame) : '');
    const grids = documentsOf(top)
      .filter((document) => frameOf(document) === frameOf(this.table.document))
      .flatMap(tablesIn)
      .filter((table) => shapeOf(table) && headersOf(table).join('\n') === this.headers);
    const found =
      grids.find((grid) => keyOf(grid) === keyOf(this.table)) ?? (grids.length === 1 ? grids[0] : undefined);
    this.table = found ?? this.table;
    return !!found;
  }

  private async scrollTo(scroller: PageElement, top: number | null): Promise<number | null> {
    const { browser, call } = this;
    const before = await baselineNow(browser, call);
    const answer = await retryWhileNavigating(call.deadline, () =>
      browser.agent.askAbout(addressOf(scroller), 'scrollBox', { id: scroller.id, top }, call.deadline),
    );
    if (!answer || 'refused' in answer) return null;
    if (top !== null) await settle(browser, browser.windows.current, before, TIMES.scrollReaction, call.deadline);
    return top === null || (await this.lookAgain()) ? answer.top : null;
  }

  /** A row is known by how far down the grid it lies, since two records may read the same. */
  async rowsOfPage(isEnough: (rows: string[][]) => boolean): Promise<string[][]> {
    const scroller = virtualScrollerOf(this.table);
    const start = scroller && (await this.scrollTo(scroller, null));
    if (!scroller || start === null) return recordsOf(this.table).map(({ values }) => values);
    const found: { y: number; values: string[] }[] = [];
    const rows = (): string[][] => found.map(({ values }) => values);
    let top = start === 0 ? 0 : await this.scrollTo(scroller, 0);
    for (;;) {
      const box = elementsOf(this.table.document.root).find((element) => keyOf(element) === keyOf(scroller));
      if (top === null || !box) break;
      for (const { row, values } of recordsOf(this.table)) {
        const y = row.bounds.y - box.bounds.y + top;
        if (y > (found.at(-1)?.y ?? -Infinity) + row.bounds.height / 2) found.push({ y, values });
      }
      const reached = Math.floor(found.at(-1)?.y ?? 0);
      const next: number | null = this.isLate || isEnough(rows()) ? null : await this.scrollTo(box, reached);
      if (next === top) {
        this.partial ||= reached < Number(box.details.$scrollHeight) - box.bounds.height;
        await this.scrollTo(scroller, start);
        return rows();
      }
      top = next;
    }
    this.partial = true;
    await this.scrollTo(scroller, start);
    return rows();
  }

  /** Clicks once, and waits for other rows. Null once they have come. */
  async turn(next: PageElement, way: Wish['way']): Promise<Halt | null> {
    const { browser, call } = this;
    const shown = (): string => JSON.stringify(recordsOf(this.table).map(({ values }) => values));
    const before = shown();
    const target = { ref: browser.refs.issue(browser.windows.current, next), element: next };
    const baseline = await baselineNow(browser, call);
    const [, outcome] = await act(browser, call, { targets: [target] }, () =>
      deliver(browser, call, target, { input: { kind: 'click' }, ...way }),
    );
    if (outcome.dialog) return { stopped: 'interrupted', cause: word({ is: 'dialogOpen', dialog: outcome.dialog }) };
    const limit = this.until.within(TIMES.pageTurn);
    let idle = limit.within(TIMES.idlePageTurn);
    for (;;) {
      const isThere = await this.lookAgain();
      if (isThere && shown() !== before && shown() !== '[]') return null;
      // A grid that has been emptied is waiting for its rows, though no request may be seen.
      if (limit.passed || (idle.passed && !(isThere && shown() === '[]'))) {
        if (outcome.changes.length > 0) call.late = outcome;
        const clicked = `${target.ref} ${quoted(nameOf(next).text, 40)} was clicked once`;
        if (!isThere) return { stopped: 'interrupted', cause: `${clicked}, and the grid has gone from the page.` };
        return { stopped: limit.passed ? 'time' : 'repeat', cause: `${clicked}; a very slow page may still come.` };
      }
      await limit.pause(TIMES.pageTurnPoll);
      const state = await settle(browser, browser.windows.current, baseline, 0, call.deadline);
      if (state === 'loading') idle = limit.within(TIMES.idlePageTurn);
    }
  }
}

export async function collectRows(browser: Browser, call: Call, table: PageElement, wish: Wish): Promise<Collection> {
  const collector = new Collector(browser, call, table);
  const seen = new Set<string>();
  let rows: string[][] = [];
  const result = (stopped: Collection['stopped'], cause?: string): Collection => ({
    rows,
    table: stopped === 'interrupted' ? null : collector.table,
    pages: seen.size,
    statedTotal: pagerOf(collector.table).statedTotal,
    stopped,
    cause,
    partial: collector.partial,
  });
  for (;;) {
    try {
      const page = await collector.rowsOfPage((found) => wish.isEnough([...rows, ...found], []));
      if (seen.has(JSON.stringify(page))) return result('repeat');
      seen.add(JSON.stringify(page));
      rows = rows.concat(page);
      const { next, statedTotal } = pagerOf(collector.table);
      if (!next || (statedTotal !== null && rows.filter((row) => !isTotal(row)).length >= statedTotal))
        return result(null);
      if (seen.size >= wish.pages) return result('pages');
      if (wish.isEnough(rows, page)) return result('limit');
      const halt: Halt | null = collector.isLate ? { stopped: 'time' } : await collector.turn(next, wish.way);
      if (halt) return result(halt.stopped, halt.cause);
    } catch (error) {
      // The rows so far are worth more than the error.
      if (!(error instanceof Failure) || error.code === 'CANCELLED' || seen.size === 0) throw error;
      return result('interrupted', `${error.code} (sent: ${error.sent}): ${error.message}`);
    }
  }
}
