// Fetches just those deferred rows of long tables that a search needs. Capturing them all takes seconds.
import { normalize } from '../../language/normalize.ts';
import type { Deadline } from '../../common/deadline.ts';
import type { PrefilterRequest } from '../../page/protocol.ts';
import { loosePattern } from '../../reading/loose-text.ts';
import { holdsFields } from '../../reading/controls/roles.ts';
import { lineageOf, type SourceElement } from '../../reading/source/tree.ts';
import { joinedWith } from '../../reading/grids/frozen.ts';
import { headersOf, rowsOf, tableOf } from '../../reading/grids/tables.ts';
import { childElements, elementsOf, elementsByKey, type PageElement } from '../../reading/tree.ts';
import { addressOf } from '../page-agent-client.ts';
import { type CaptureParts, captureWindow, type Pin, pinOf, requireAllowed } from './capture.ts';
import type { View } from './views.ts';

/** Some rows, or `all` when picking them would be no quicker or no surer. */
export type Rows = Pin[] | 'all';

const MAX_ROWS = 200;

function longSectionsIn(roots: PageElement[]): PageElement[] {
  return roots.flatMap(elementsOf).filter(({ details }) => details.$deferred);
}

/** A row cannot be read alone when it shares cells with the rows above it, or continues in a pane of frozen columns. */
function hasLoneRows(section: PageElement): boolean {
  const table = tableOf(section);
  const spansRows = ({ details }: PageElement): boolean => Number(details['rowspan']) > 1;
  const records = childElements(section).slice(3);
  return !table || (joinedWith(table).panes.length === 1 && !records.flatMap(childElements).some(spansRows));
}

/** A field in a grid is named after its column, which its row does not show. */
function namesFields(section: PageElement, text: string): boolean {
  const table = tableOf(section);
  const isWanted = (column: string): boolean => normalize(column).includes(normalize(text));
  return !!table && rowsOf(table).some(holdsFields) && headersOf(table).some(isWanted);
}

/** The rows in which the text may be shown, or be part of the markup. */
export async function rowsWithText(
  { agent }: Pick<CaptureParts, 'agent'>,
  roots: PageElement[],
  text: string,
  deadline: Deadline,
): Promise<Rows> {
  const pattern = loosePattern(text);
  const pins: Pin[] = [];
  for (const section of longSectionsIn(roots)) {
    if (namesFields(section, text)) return 'all';
    const before = pins.length;
    for (let from: number | null = 0; from !== null;) {
      const request: PrefilterRequest = { id: section.id, from, pattern, most: MAX_ROWS };
      const found = await agent.askAbout(addressOf(section), 'prefilterRows', request, deadline);
      if (!found || pins.length + found.rows.length > MAX_ROWS) return 'all';
      pins.push(...found.rows.map((id) => ({ agent: section.document.agent, id })));
      from = found.next;
    }
    if (pins.length > before && !hasLoneRows(section)) return 'all';
  }
  return pins;
}

/** The rows that hold these elements and that the view lacks. */
export function rowsHolding(view: View, elements: SourceElement[]): Rows {
  if (!view.hasDeferredRows) return [];
  const index = elementsByKey(view.top);
  const rows = new Map<SourceElement, PageElement>();
  for (const element of elements) {
    const lineage = lineageOf(element);
    const nearest = lineage.findIndex(({ key }) => index.has(key));
    const [row, section] = [lineage[nearest - 1], index.get(lineage[nearest]?.key ?? '')];
    if (row && section?.details.$deferred) rows.set(row, section);
    if (rows.size > MAX_ROWS) return 'all';
  }
  if (![...new Set(rows.values())].every(hasLoneRows)) return 'all';
  // The element is pinned rather than its row, since a long table may lie in a row of another.
  const pinned = elements.filter((element) => lineageOf(element).some((holder) => rows.has(holder)));
  return pinned.length > MAX_ROWS * 5
    ? 'all'
    : pinned.map(({ id, ownerDocument }) => ({ agent: ownerDocument.page.agent, id }));
}

/** The view with those rows in it. What is `kept` stays in it too. */
export async function captureDeferredRows(
  parts: CaptureParts,
  view: View,
  rows: Rows,
  kept: PageElement[],
  deadline: Deadline,
): Promise<View> {
  const index = elementsByKey(view.top);
  if (!view.hasDeferredRows || (rows !== 'all' && rows.every(({ agent, id }) => index.has(`${agent}:${id}`))))
    return view;
  const pins = [...kept.map(pinOf), ...(rows === 'all' ? [] : rows)];
  return requireAllowed(parts, await captureWindow(parts, view.window, { deferRows: rows !== 'all', pins }, deadline));
}
