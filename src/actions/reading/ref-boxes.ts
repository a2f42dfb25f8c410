// Where each control lies on a screenshot of its window.
import { layersOverMask } from '../../reading/layers.ts';
import { nameOf } from '../../reading/controls/names.ts';
import { isControlPart, linesOf } from '../../reading/outline.ts';
import { closest, elementsOf, isSeenFrame, type PageElement } from '../../reading/tree.ts';
import { addressOf } from '../../browser/page-agent-client.ts';
import type { Tab } from '../../browser/tab.ts';

type Box = PageElement['bounds'];

export interface RefBox extends Box {
  ref: string;
  role: string;
  name: string;
}

/** A document's place in the window: where its viewport begins, and the part of it that shows. */
interface Pane {
  x: number;
  y: number;
  shown: Box;
}

const MAX_BOXES = 1000;

function overlap(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

/** Null when it is outside its frame, or scrolled out of a box. */
function shownPart(element: PageElement, pane: Pane): Box | null {
  const placed = ({ bounds }: PageElement): Box => ({ ...bounds, x: bounds.x + pane.x, y: bounds.y + pane.y });
  let box = overlap(placed(element), pane.shown);
  // A positioned element may hang out of the box that scrolls around it.
  let hangsOut = element.details.$z !== undefined;
  for (let outer = element.parent; outer; outer = outer.parent) {
    const isPositioned = outer.details.$z !== undefined;
    if (outer.details.$scrollHeight && (isPositioned || !hangsOut)) box = overlap(box, placed(outer));
    hangsOut ||= isPositioned;
  }
  return box.width > 0 && box.height > 0 ? box : null;
}

/** From the last look at the current window, in pixels of a picture of this size. What a mask covers is left out. */
export async function refBoxes(tab: Tab, picture: { width: number; height: number }): Promise<RefBox[]> {
  const { deadline } = tab.call;
  const last = tab.lastView();
  // The rows that a look leaves out of a long table may be the ones on view.
  const view = last?.hasDeferredRows ? await tab.capture({ deferRows: false, pins: [] }, deadline) : last;
  if (!view?.top.root) return [];
  const placementOf = async (
    element: PageElement,
  ): Promise<{ inset: { x: number; y: number }; scale: number } | null> => {
    const answer = await tab.browser.agent.askAbout(addressOf(element), 'placement', { id: element.id }, deadline);
    return answer && 'inset' in answer ? answer : null;
  };
  const scale = (await placementOf(view.top.root))?.scale;
  if (!scale) return [];

  const boxes: RefBox[] = [];
  const visit = async (root: PageElement, pane: Pane): Promise<void> => {
    const layers = layersOverMask(root);
    const isInFront = (element: PageElement): boolean =>
      layers.length === 0 || !!closest(element, (outer) => layers.includes(outer));
    for (const { control, role } of linesOf(root).flatMap(({ parts }) => parts.filter(isControlPart))) {
      const box = boxes.length < MAX_BOXES && isInFront(control) && shownPart(control, pane);
      if (!box) continue;
      const [x, y, width, height] = [box.x, box.y, box.width, box.height].map((pixels) =>
        Math.round(pixels * scale),
      ) as [number, number, number, number];
      boxes.push({ ref: tab.target(control).ref, role, name: nameOf(control).text, x, y, width, height });
    }
    for (const frame of elementsOf(root).filter(isSeenFrame).filter(isInFront)) {
      const shown = shownPart(frame, pane);
      const inset = shown && frame.content?.root && (await placementOf(frame))?.inset;
      if (!shown || !inset || !frame.content?.root) continue;
      const { x, y, width, height } = frame.bounds;
      const origin = { x: pane.x + x + inset.x, y: pane.y + y + inset.y };
      const inside = { ...origin, width: width - 2 * inset.x, height: height - 2 * inset.y };
      await visit(frame.content.root, { ...origin, shown: overlap(shown, inside) });
    }
  };
  await visit(view.top.root, {
    x: 0,
    y: 0,
    shown: { x: 0, y: 0, width: picture.width / scale, height: picture.height / scale },
  });
  return boxes;
}
