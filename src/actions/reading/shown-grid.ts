// A grid as it was last seen, which is found again after it has been scrolled or drawn anew.
import { type Extent, type LongReading, readInWindows } from '../../browser/capture/row-windows.ts';
import { describe, type Identity, match } from '../../browser/identity/identity.ts';
import type { Tab, View } from '../../browser/tab.ts';
import type { Deadline } from '../../common/deadline.ts';
import { TIMES } from '../../common/times.ts';
import type { GridLine } from '../../reading/grids/records.ts';
import { tablesIn } from '../../reading/grids/stacks.ts';
import { gridLinesOf } from '../../reading/grids/table-content.ts';
import { sidewaysScrollerOf } from '../../reading/grids/virtual-columns.ts';
import { documentsOf, keyOf, type PageElement } from '../../reading/tree.ts';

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

export class ShownGrid {
  protected readonly deadline: Deadline;
  private readonly identity: Identity;
  /** With the columns that came on scrolling sideways. Null where only the drawn ones are read. */
  allHeaders?: string[] | null;
  /** The blank room after its rows was gone once it had been scrolled to its end. */
  hasFilledRoom = false;

  constructor(
    readonly tab: Tab,
    public drawn: Drawn,
    private readonly most = Infinity,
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

  /** False if the grid has gone. In the box `across`, which has been scrolled sideways, it may have other headers. */
  async lookAgain({ whole = false, across }: { whole?: boolean; across?: PageElement } = {}): Promise<boolean> {
    const view = await this.tab.view({ whole, late: 'none' });
    const table = this.tableIn(view, across);
    const drawn = table && (await drawnIn(this.tab, view, table, { most: this.most }));
    if (!drawn) return view.hasDeferredRows && this.lookAgain({ whole: true, across });
    this.drawn = drawn;
    return true;
  }

  /** The same element, or else the only grid with these headers in the same frame. */
  private tableIn({ top }: View, across?: PageElement): PageElement | undefined {
    const frameOf = ({ frame }: PageElement['document']): string => (frame ? keyOf(frame) : '');
    const isScrolled = (table: PageElement): boolean => !!across && sidewaysScrollerOf(table)?.id === across.id;
    const isLike = (table: PageElement): boolean =>
      this.identity.headers === null ? keyOf(table) === keyOf(this.table) : match(this.identity, table, 'headers');
    const grids = documentsOf(top)
      .filter((document) => frameOf(document) === frameOf(this.table.document))
      .flatMap(tablesIn)
      .filter((table) => isLike(table) || isScrolled(table));
    return grids.find((grid) => keyOf(grid) === keyOf(this.table)) ?? (grids.length === 1 ? grids[0] : undefined);
  }
}
