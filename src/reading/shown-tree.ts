// A captured tree, rearranged as a person sees it before anything is remembered about it.
import type { CaptureRecord } from '../page/protocol.ts';
import { concealIfGone } from './faded.ts';
import { dropWrappers, fitAroundChildren, holderPastWrappers, isBoxless } from './grids/boxless-parts.ts';
import { holderOfCell, regroupIntoRows, regroupPlacedCells } from './grids/column-grids.ts';
import { ownTextOf } from './text.ts';
import { buildTree, isConcealed, isText, type PageDocument, type PageElement } from './tree.ts';

/** A header that stays in view, or a text with a shadow, is a copy that is laid over its parent's own words. */
function dropTextUnder(copy: PageElement): void {
  const { parent, bounds } = copy;
  const text = parent && !isConcealed(copy) && ownTextOf(copy);
  if (!text || text !== ownTextOf(parent)) return;
  const covers = (['x', 'y'] as const).every((side) => Math.abs(bounds[side] - parent.bounds[side]) <= 2);
  if (covers) for (const node of parent.children.filter(isText)) node.text = '';
}

export function buildShownTree(records: CaptureRecord[], agent: string): PageDocument | null {
  const [holders, placed] = [new Set<PageElement>(), new Map<PageElement | null, PageElement>()];
  const [faded, boxless]: [PageElement[], PageElement[]] = [[], []];
  const wrapping = new Set<PageElement | null>();
  const document = buildTree(records, agent, (element) => {
    const holder = holderOfCell(element);
    if (holder) holders.add(holder);
    if (element.details.$z !== undefined) placed.set(element.parent, element);
    if (element.details.$faded) faded.push(element);
    wrapping.add(holderPastWrappers(element));
    if (isBoxless(element)) boxless.push(element);
  });
  for (const holder of wrapping) if (holder) dropWrappers(holder);
  boxless.reverse().forEach(fitAroundChildren);
  faded.forEach(concealIfGone);
  placed.forEach(dropTextUnder);
  holders.forEach(regroupIntoRows);
  for (const holder of placed.keys()) if (holder) regroupPlacedCells(holder);
  return document;
}
