// A dialog that is drawn in the page: whatever lies above a mask.
import { holdsControls, roleOf } from './controls/roles.ts';
import { textOf } from './text.ts';
import {
  childElements,
  closest,
  elementsOf,
  holds,
  isSeen,
  isSeenFrame,
  type PageDocument,
  type PageElement,
  shownRoots,
} from './tree.ts';

const isDialog = ({ details }: PageElement): boolean => /^(alert)?dialog$/.test(details['role'] ?? '');

/** Each positioned element that is not inside another, apart from those that hold the mask. */
function layersIn(element: PageElement, mask: PageElement): PageElement[] {
  // A dialog's box that only comes after its mask needs no z-index, and so is not captured as a layer.
  const isBox = (child: PageElement): boolean =>
    child.parent === mask.parent && child.index > mask.index && !!closest(child, isDialog);
  return childElements(element).flatMap((child) =>
    (child.details.$z !== undefined || isBox(child)) && (child === mask || !holds(child, mask))
      ? [child]
      : layersIn(child, mask),
  );
}

/** The mask and the elements above it; empty unless it covers some control of the root. */
export function layersOverMask(root: PageElement): PageElement[] {
  const mask = root.document.mask ? elementsOf(root).find(({ id }) => id === root.document.mask) : undefined;
  if (!mask || mask === root) return [];
  const layers = layersIn(root, mask).filter(isSeen);
  const height = (layer: PageElement): number => Number(layer.details.$z) || 0;
  const above = layers.filter(
    (layer, index) => height(layer) > height(mask) || (height(layer) === height(mask) && index >= layers.indexOf(mask)),
  );
  const coversControl = (element: PageElement): boolean =>
    !above.includes(element) &&
    (roleOf(element) !== null || (holdsControls(element) && childElements(element).some(coversControl)));
  return above.includes(mask) && coversControl(root) ? above : [];
}

/** A mask covers a page, with nothing on it to read or to use. */
export function hasBareMask(top: PageDocument): boolean {
  const isBare = (layer: PageElement): boolean =>
    !textOf(layer, 1) && !holdsControls(layer) && !elementsOf(layer).some(isSeenFrame);
  return shownRoots(top).some((root) => {
    const layers = layersOverMask(root);
    return layers.length > 0 && layers.every(isBare);
  });
}
