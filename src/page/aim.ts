// Finds a point at which a person's click would reach an element, or what stands in the way.
import { includes, map } from './lists.ts';
import { middleOf, pictureOf } from './areas.ts';
import {
  closest,
  closestTag,
  describe,
  isShown,
  orElse,
  parentOf,
  readsProperties,
  styleOf,
  tagOf,
  within,
  writtenAttribute,
} from './dom.ts';
import { hangsFromLastField } from './focus.ts';
import { boxesOf, edgesOf, elementAt, viewportElement } from './geometry.ts';
import type { Aim, Point, Refusal } from './protocol.ts';
import { know, type KnownDocument, type KnownElement, windowOf } from './registry.ts';

export type Aimed = Aim & Spot;

/** Where an input lands. */
export interface Spot {
  /** In the viewport of the element's own document. */
  local: Point;
  /** The innermost element at that point. */
  hit: DomElement;
}

// Fractions of the width and height. The centre comes first, since drivers click there.
const SAMPLES = [0.5, 0.5, 0.25, 0.5, 0.75, 0.5, 0.5, 0.15, 0.5, 0.85, 0.03, 0.5, 0.97, 0.5, 0.1, 0.1, 0.9, 0.9];
const HINT_MARGIN = 12;
const BUTTON_STEP = 10;
const MAX_SKIN = 80;
const SPILL = 16;

export function isRefusal(result: unknown): result is Refusal {
  return !!(result as Refusal).refused;
}

function coveredBy(hit: DomElement, owner: KnownDocument): Refusal {
  return { refused: 'covered', by: describe(hit, owner.document), cover: know(hit, owner).id };
}

function inViewport(edges: Edges, owner: KnownDocument): Edges | null {
  const viewport = viewportElement(owner);
  const width = viewport.clientWidth || owner.view.innerWidth || edges.right;
  const height = viewport.clientHeight || owner.view.innerHeight || edges.bottom;
  const clipped = {
    left: edges.left > 0 ? edges.left : 0,
    top: edges.top > 0 ? edges.top : 0,
    right: edges.right < width ? edges.right : width,
    bottom: edges.bottom < height ? edges.bottom : height,
  };
  return clipped.right > clipped.left && clipped.bottom > clipped.top ? clipped : null;
}

function sample(edges: Edges, across: number, down: number): Point {
  return {
    x: (edges.left + (edges.right - edges.left) * across) | 0,
    y: (edges.top + (edges.bottom - edges.top) * down) | 0,
  };
}

function pixels(length: string): number {
  return /^[\d.]+px$/.test(length) ? +length.substring(0, length.length - 2) : 0;
}

/** Where an element's content begins inside its box. */
export function insetOf({ element, owner }: KnownElement): Point {
  const style = styleOf(element, owner.view);
  return {
    x: element.clientLeft + (style ? pixels(style.paddingLeft) : 0),
    y: element.clientTop + (style ? pixels(style.paddingTop) : 0),
  };
}

/** Carries a point inside a frame out through each frame above it, testing for cover on the way. */
export function aimThrough(innermost: KnownElement | null, inside: Point): Aim | Refusal {
  let point = inside;
  for (let frame = innermost; frame; frame = frame.owner.frame) {
    const { element, owner } = frame;
    if (!isShown(element, owner.view)) return { refused: 'hidden' };
    const edges = edgesOf(element, owner);
    const inset = insetOf(frame);
    point = { x: point.x + edges.left + inset.x, y: point.y + edges.top + inset.y };
    // Nothing can lie over a frameset.
    if (tagOf(element) === 'frame') continue;
    if (!inViewport({ left: point.x, top: point.y, right: point.x + 1, bottom: point.y + 1 }, owner)) {
      return { refused: 'unreachable' };
    }
    const hit = elementAt(point, owner);
    if (hit && hit !== element) return coveredBy(hit, owner);
  }
  return { point, offset: null };
}

function isLabelOf(hit: DomElement, { element, owner }: KnownElement): boolean {
  const fromProperties = readsProperties(owner.document);
  const label = closestTag(hit, /^label$/);
  if (!label) return false;
  const labelled = writtenAttribute(label, 'for', fromProperties);
  return labelled ? labelled === writtenAttribute(element, 'id', fromProperties) : within(label, element);
}

/** Old pages imitate a placeholder with text laid over the box. It does not stop typing. */
function isHintOver(hit: DomElement, { element, owner }: KnownElement): boolean {
  const inner = edgesOf(hit, owner);
  const outer = edgesOf(element, owner);
  return (
    /\S/.test(hit.innerText || '') &&
    inner.left >= outer.left - HINT_MARGIN &&
    inner.right <= outer.right + HINT_MARGIN &&
    inner.top >= outer.top - HINT_MARGIN &&
    inner.bottom <= outer.bottom + HINT_MARGIN
  );
}

/** A library draws a check box in a small wrapper, and lays an element over the real one that takes its clicks. */
export function isSkinOver(hit: DomElement, { element, owner }: KnownElement): boolean {
  const wrapper = /^(checkbox|radio)$/.test(element.type || '') && hit !== element && parentOf(element);
  if (!wrapper || !within(wrapper, hit) || wrapper.getElementsByTagName('input').length > 1) return false;
  const { left, top, right, bottom } = edgesOf(hit, owner);
  return right - left <= MAX_SKIN && bottom - top <= MAX_SKIN && !/\w/.test(hit.innerText || '');
}

/** The read-only box of a drawn list may let the pointer through to its wrapper, which opens the list. */
function leavesClicksTo(hit: DomElement, { element, owner }: KnownElement): boolean {
  return !!element.readOnly && hit === parentOf(element) && styleOf(element, owner.view)?.pointerEvents === 'none';
}

/** A control of its own between the hit and the target, such as the Delete link in the middle of a row. */
function controlBetween(hit: DomElement, target: DomElement, avoided: DomElement[]): DomElement | null {
  const isControl = (node: DomElement): boolean =>
    /^(a|input|button|select|textarea|label|iframe)$/.test(tagOf(node)) || !!node.onclick || includes(avoided, node);
  const nearest = closest(hit, (node) => node === target || isControl(node));
  return nearest === target ? null : nearest;
}

/** Whether input at a point reaches the target, although what is on top there is not part of it. */
function reachesFrom(hit: DomElement, known: KnownElement, typing: boolean): boolean {
  if (isLabelOf(hit, known) || isSkinOver(hit, known) || (!typing && leavesClicksTo(hit, known))) return true;
  return typing && orElse(() => isHintOver(hit, known) || hangsFromLastField(hit, known.owner), false);
}

/** Input that falls on a frame goes to another page. If that is of another origin, no listener of ours hears it. */
export function takesInputUnseen(hit: DomElement): boolean {
  return /^i?frame$/.test(tagOf(hit)) && !windowOf(hit);
}

/**
 * Where a click may land. An element of no height takes those on what spills out of it, such as a float or a box that
 * its style draws. Its `middle`, from which a driver measures, is then in none of the boxes.
 */
function clickableBoxesOf(known: KnownElement): { boxes: Edges[]; middle: Point | null } {
  const boxes = boxesOf(known);
  const only = boxes.length === 1 && boxes[0];
  if (!only || only.bottom > only.top) return { boxes, middle: null };
  const spill = (top: number): Edges => ({ left: only.left, right: only.right, top, bottom: top + SPILL });
  return { boxes: [spill(only.top), spill(only.top - SPILL)], middle: sample(only, 0.5, 0.5) };
}

function aimInPlace(known: KnownElement, typing: boolean, avoided: DomElement[]): Aimed | Refusal {
  const { element, owner } = known;
  const { boxes, middle } = clickableBoxesOf(known);
  let refusal: Refusal = { refused: 'unreachable' };
  let centre = middle;
  let viaControl: Aimed | null = null;
  let onlyControl: DomElement | null = null;
  let severalControls = false;

  for (let i = 0; i < boxes.length && i < 5; i++) {
    const box = inViewport(boxes[i]!, owner);
    for (let j = 0; box && j < SAMPLES.length; j += 2) {
      const local = sample(box, SAMPLES[j]!, SAMPLES[j + 1]!);
      centre = centre || local;
      // IE answers null for a window that is off the screen, which says nothing about cover.
      const hit = elementAt(local, owner) || element;
      const inside = within(element, hit);
      const reaches = inside ? typing || !takesInputUnseen(hit) : reachesFrom(hit, known, typing);
      const outer = reaches ? aimThrough(owner.frame, local) : null;
      if (!outer || isRefusal(outer)) {
        if (!refusal.by && !middle) refusal = outer || coveredBy(hit, owner);
        continue;
      }
      const offset = inside && local === centre ? null : { x: local.x - centre.x, y: local.y - centre.y };
      const aimed = { point: outer.point, offset, local, hit };
      const control = inside ? controlBetween(hit, element, avoided) : null;
      if (!control) return aimed;
      if (onlyControl && onlyControl !== control) severalControls = true;
      onlyControl = onlyControl || control;
      viaControl = viaControl || aimed;
    }
  }
  if (severalControls) return { refused: 'covered', by: 'controls of its own' };
  return viaControl || refusal;
}

/** `at` is from the element's top left corner. The caller has chosen the point, so a control there is meant. */
function aimAtPoint(known: KnownElement, at: Point): Aimed | Refusal {
  const { element, owner } = known;
  const { left, top } = edgesOf(element, owner);
  const local = { x: (left + at.x + 0.5) | 0, y: (top + at.y + 0.5) | 0 };
  const box = map(boxesOf(known), (one) => inViewport(one, owner) || undefined)[0];
  if (!box || !inViewport({ left: local.x, top: local.y, right: local.x + 1, bottom: local.y + 1 }, owner))
    return { refused: 'unreachable' };
  const hit = elementAt(local, owner) || element;
  if (within(element, hit) ? takesInputUnseen(hit) : !reachesFrom(hit, known, false)) return coveredBy(hit, owner);
  const outer = aimThrough(owner.frame, local);
  const centre = sample(box, 0.5, 0.5);
  return isRefusal(outer)
    ? outer
    : { point: outer.point, offset: { x: local.x - centre.x, y: local.y - centre.y }, local, hit };
}

/** Whether the point shows, covered or not, in each box that scrolls around it. */
export function isInView(known: KnownElement, at: Point): boolean {
  const aimed = aimAtPoint(known, at);
  if (!isRefusal(aimed) || aimed.refused === 'unreachable') return !isRefusal(aimed);
  const y = edgesOf(known.element, known.owner).top + at.y;
  const cutsOff = (node: DomElement): boolean => {
    const { top, bottom } = edgesOf(node, known.owner);
    return node.scrollHeight > node.clientHeight && !/^(html|body)$/.test(tagOf(node)) && (y < top || y > bottom);
  };
  return !closest(parentOf(known.element), cutsOff);
}

/** A press on a list box chooses the line under it, so it goes to the chosen line. IE gives its lines no boxes. */
export function chosenLineOf({ element, owner }: KnownElement): Point | undefined {
  const isListBox = tagOf(element) === 'select' && (element.multiple || element.size! > 1);
  const line = isListBox && !owner.document.documentMode && element.options![element.selectedIndex!];
  if (!line) return undefined;
  line.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const outer = edgesOf(element, owner);
  const { left, top, bottom } = edgesOf(line, owner);
  return { x: left - outer.left + 2, y: (top + bottom) / 2 - outer.top };
}

function aimAtArea(area: KnownElement): Aimed | Refusal {
  const { element, owner } = area;
  const picture = pictureOf(area);
  if (!picture || !isShown(picture, owner.view)) return { refused: 'hidden' };
  scrollIntoView({ element: picture, owner }, true);
  const local = middleOf(area, picture);
  const hit = elementAt(local, owner) || picture;
  if (hit !== picture && tagOf(hit) !== 'area') return coveredBy(hit, owner);
  const outer = aimThrough(owner.frame, local);
  return isRefusal(outer) ? outer : { point: outer.point, offset: null, local, hit: element };
}

/** IE's file input is a text box, on which one click does nothing, and then the button. So the click goes far right. */
export function offsetOfBrowseButton(known: KnownElement, aimed: Point | null): Point | null {
  const first = boxesOf(known)[0];
  const box = first && inViewport(first, known.owner);
  if (!box) return aimed;
  const centre = sample(box, 0.5, 0.5);
  const y = aimed ? aimed.y : 0;
  for (let x = (box.right - BUTTON_STEP) | 0; x > box.left; x -= BUTTON_STEP) {
    if (elementAt({ x, y: centre.y + y }, known.owner) === known.element) return { x: x - centre.x, y };
  }
  return aimed;
}

export function scrollIntoView(
  { element, owner }: { element: DomElement; owner: KnownDocument },
  toTop: boolean,
): void {
  // IE takes only a boolean. Elsewhere the options also defeat a page's smooth scrolling.
  // In IE a shape of an SVG picture has no such method, so the HTML element around it stands in.
  if (owner.document.documentMode) closest(element, (node) => !!node.scrollIntoView)?.scrollIntoView(toTop);
  else element.scrollIntoView({ block: toTop ? 'center' : 'end', inline: 'nearest', behavior: 'instant' });
}

/** Scrolls only when it must. A fixed bar may cover one edge of the viewport, so both are tried. */
export function aim(known: KnownElement, typing: boolean, avoided: DomElement[], at?: Point): Aimed | Refusal {
  if (tagOf(known.element) === 'area') return aimAtArea(known);
  if (!isShown(known.element, known.owner.view)) return { refused: 'hidden' };
  const aimNow = (): Aimed | Refusal => (at ? aimAtPoint(known, at) : aimInPlace(known, typing, avoided));
  let result = aimNow();
  for (let attempt = 0; attempt < 2 && isRefusal(result); attempt++) {
    scrollIntoView(known, attempt === 0);
    const next = aimNow();
    if (!isRefusal(next)) next.hasScrolled = true;
    if (!isRefusal(next) || !result.by) result = next;
  }
  return result;
}
