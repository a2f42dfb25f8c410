// A slider says that it is one, or is a small handle on a long, thin track.
import { groupBy } from '../../common/groups.ts';
import { classWordsOf, hasAny } from './classes.ts';
import { inputType, isField, isTextField } from './fields.ts';
import { ownTextOf, textOf } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  holds,
  isSeen,
  type PageDocument,
  type PageElement,
  remembered,
} from '../tree.ts';

const MAX_HANDLE = 44;
const MIN_TRACK = 60;
const MAX_RAIL = 16;
const MIN_HANDLE = 8;
const SLACK = 2;
const MAX_DRIFT = 0.005;
const NUMBER = /^-?\d[\d.,]*\s?%?$/;

/** A number that cannot be typed, only stepped. It is set as a slider is, by keys. */
export function isStepper(element: PageElement): boolean {
  const isControl = (part: PageElement): boolean => isField(part) || /^(a|button|input)$/.test(part.tag);
  return element.details['role'] === 'spinbutton' && !elementsOf(element).some(isControl);
}

/** The browser's own sliders that cannot be seen, each by the track that is drawn for it. */
const hiddenRangesIn = remembered(({ root }: PageDocument) => {
  const ranges = elementsOf(root).filter((part) => inputType(part) === 'range' && !isSeen(part));
  const byTrack = groupBy(ranges, (range) => closest(range, ({ bounds }) => bounds.width >= MIN_TRACK));
  const isTrack = (box: PageElement | null): boolean =>
    !!box &&
    box.bounds.height <= MAX_HANDLE &&
    !/\p{L}/u.test(textOf(box, MAX_HANDLE)) &&
    !elementsOf(box).some(({ details }) => details['role'] === 'slider');
  return new Map([...byTrack].flatMap(([track, [range, other]]) => (!other && isTrack(track) ? [[track, range]] : [])));
});

const rangeBehind = (track: PageElement): PageElement | undefined => hiddenRangesIn(track.document).get(track);

const isDeclared = (element: PageElement): boolean =>
  element.details['role'] === 'slider' || isStepper(element) || !!rangeBehind(element);

/** What is declared of its value: by itself, by its hidden field, or by the whole widget if that has no other handle. */
export function scaleOf(slider: PageElement): Record<'now' | 'text' | 'min' | 'max', string | undefined> {
  const declares = ({ details }: PageElement): boolean => details['aria-valuenow'] !== undefined;
  const whole = isDeclared(slider) ? null : closest(slider, declares);
  const isOwn = whole && whole.bounds.height <= MAX_HANDLE && elementsOf(whole).filter(isSlider).length === 1;
  const range = rangeBehind(slider);
  const { details } = range ?? (isOwn ? whole : slider);
  const [now, text, min, max] = ['now', 'text', 'min', 'max'].map((name) => details[`aria-value${name}`]);
  return { now: range ? details.$value : now, text, min, max };
}

/** Its parent, or a thin rail beside it that is about as long. */
function trackOf(handle: PageElement, parent: PageElement): PageElement {
  const isRail = ({ bounds }: PageElement): boolean =>
    bounds.height > 0 &&
    bounds.height < handle.bounds.height &&
    Math.abs(parent.bounds.width - bounds.width) <= handle.bounds.width;
  const isRoomy = parent.bounds.height >= handle.bounds.height && parent.bounds.height <= MAX_HANDLE;
  return (isRoomy && parent.bounds.width >= MIN_TRACK && childElements(parent).find(isRail)) || parent;
}

/** An empty box with no name, which sticks out of a thin line that holds nothing else. It listens, but IE does not tell of that. */
function ridesAlone(handle: PageElement): boolean {
  const { tag, parent, bounds, children, details, document } = handle;
  if (!parent || children.length > 0 || !/^(div|span)$/.test(tag) || has(handle, 'onclickAttribute')) return false;
  if (details['title'] || details['aria-label'] || details.$picture || has(handle, 'pictured')) return false;
  const line = parent.bounds.height;
  const mayListen = document.mode !== null || has(handle, 'mouseHandler') || !!details.$listens?.includes('mousedown');
  const sticksOut = line > 0 && line <= MIN_HANDLE && bounds.height >= 2 * line && bounds.width >= MIN_HANDLE;
  return mayListen && sticksOut && childElements(parent).length === 1 && !textOf(parent, 1);
}

/** How far along its track a handle is, from 0 to 1. Null for anything else. */
function placeOf(handle: PageElement): number | null {
  const { bounds, details, parent } = handle;
  if (
    !parent ||
    (details.$z === undefined && !ridesAlone(handle)) ||
    Math.max(bounds.width, bounds.height) > MAX_HANDLE
  )
    return null;
  const track = trackOf(handle, parent).bounds;
  const isUpright = track.height > track.width;
  const [length, thickness] = isUpright ? [track.height, track.width] : [track.width, track.height];
  if (length < MIN_TRACK || thickness > MAX_HANDLE || !bounds.width) return null;
  const along = isUpright
    ? track.y + track.height - bounds.y - bounds.height / 2
    : bounds.x + bounds.width / 2 - track.x;
  return Math.min(1, Math.max(0, along / length));
}

/** The stretch of a level track that is coloured, from its start to the handle. */
function hasFill(handle: PageElement, track: PageElement): boolean {
  const { x, y, width, height } = handle.bounds;
  return elementsOf(handle.parent).some(
    ({ bounds }, at) =>
      at > 0 &&
      bounds.height <= track.bounds.height &&
      bounds.y < y + height &&
      y < bounds.y + bounds.height &&
      Math.abs(bounds.x - track.bounds.x) <= SLACK &&
      Math.abs(bounds.x + bounds.width - x - width / 2) <= width / 2,
  );
}

/** What is moved. A library may give the role to the whole widget. */
export function handleOf(slider: PageElement): PageElement {
  const holder = rangeBehind(slider)?.parent;
  if (holder && holder !== slider) return holder;
  const isHandle = (part: PageElement): boolean => {
    const { width, height } = part.bounds;
    const isRound = part.details.$z !== undefined && width <= MAX_HANDLE && Math.abs(width - height) <= SLACK;
    return (placeOf(part) !== null || isRound) && Math.min(width, height) >= MIN_HANDLE;
  };
  const all = slider.bounds.width >= MIN_TRACK && !isStepper(slider) ? elementsOf(slider).filter(isHandle) : [];
  const placed = all.filter((part) => placeOf(part) !== null);
  const [first, ...others] = placed.length > 0 ? placed : all;
  // A handle may have rings around it.
  const middle = ({ bounds }: PageElement): number => bounds.x + bounds.width / 2;
  return first && others.every((other) => Math.abs(middle(other) - middle(first)) <= SLACK) ? first : slider;
}

/** The thin line along which a level handle moves, if nothing else on it acts. The handle may ride on its coloured stretch. */
export function railOf(handle: PageElement): PageElement | null {
  const holder = closest(handle.parent, ({ bounds }) => bounds.width >= MIN_TRACK);
  if (!holder || handle.details.$z === undefined) return null;
  const [{ bounds: line }, outer] = [holder, holder.parent];
  const isAlike = outer?.bounds.height === line.height && Math.abs(outer.bounds.x - line.x) <= SLACK;
  const isFill = isAlike && Math.abs(line.x + line.width - handle.bounds.x - handle.bounds.width / 2) <= SLACK;
  const rail = (isFill && outer) || holder;
  const acts = (part: PageElement): boolean =>
    part !== rail &&
    !holds(handle, part) &&
    (isField(part) || /^(a|button)$/.test(part.tag) || !!part.details['role'] || !!ownTextOf(part));
  return rail.bounds.height <= MAX_RAIL && !elementsOf(rail).some(acts) ? rail : null;
}

export function isSlider(element: PageElement): boolean {
  if (isDeclared(element)) return true;
  const { parent, details, bounds } = element;
  if (!parent || placeOf(element) === null || closest(parent, isDeclared) || elementsOf(element).some(isDeclared))
    return false;
  const words = classWordsOf(element);
  const isCalled = hasAny(words, 'handle', 'thumb', 'knob') && [...words, ...classWordsOf(parent)].includes('slider');
  const track = trackOf(element, parent);
  // An icon in a bar is thinner than the bar.
  const isThick = Math.min(bounds.width, bounds.height) > Math.min(track.bounds.width, track.bounds.height);
  return (
    isCalled ||
    (isThick &&
      // The button at the end of a text box.
      !childElements(parent).some((part) => isTextField(part) && isSeen(part) && part.bounds.width >= MIN_TRACK) &&
      (Number(details['tabindex']) >= 0 || ridesAlone(element) || hasFill(element, track)) &&
      !/\p{L}/u.test(textOf(parent, MAX_HANDLE)))
  );
}

/** A library may write the text once, and never again. The handle then stands elsewhere. */
function isStale(slider: PageElement): boolean {
  const { now, text, min, max } = scaleOf(slider);
  const place = now === undefined ? placeOf(handleOf(slider)) : null;
  return place !== null && Math.abs((Number(text) - Number(min)) / (Number(max) - Number(min)) - place) > MAX_DRIFT;
}

function declaredValue(slider: PageElement): string | undefined {
  return isStale(slider) ? undefined : scaleOf(slider).text || scaleOf(slider).now;
}

/** The number in a tip that floats over the handle, or under it. */
function numberInTip({ bounds: handle, document }: PageElement): string | undefined {
  const isTip = ({ bounds, details }: PageElement): boolean =>
    details.$z !== undefined &&
    Math.abs(bounds.x + bounds.width / 2 - handle.x - handle.width / 2) <= MIN_HANDLE &&
    [handle.y - bounds.y - bounds.height, bounds.y - handle.y - handle.height].some(
      (gap) => Math.abs(gap) <= MAX_HANDLE / 2,
    );
  const tips = elementsOf(document.root)
    .filter(isTip)
    .map((tip) => textOf(tip, MAX_HANDLE));
  return tips.find((text) => NUMBER.test(text));
}

/** A number on the track, or alone next to it. One on each side are the ends of its scale. */
function numberBeside({ parent: track }: PageElement): string | undefined {
  if (!track) return undefined;
  const { children = [] } = track.parent ?? {};
  const sides = [children.slice(0, track.index).findLast((node) => textOf(node, 1)), track];
  const after = children.slice(track.index + 1).find((node) => textOf(node, 1));
  const numbers = [...sides, after]
    .map((node) => (node ? textOf(node, MAX_HANDLE) : ''))
    .filter((text) => NUMBER.test(text));
  return numbers.length === 1 ? numbers[0] : undefined;
}

export function sliderValue(slider: PageElement): string | undefined {
  return (
    scaleOf(slider).now ??
    (isStepper(slider) && /\d/.test(textOf(slider)) ? textOf(slider) : undefined) ??
    (isDeclared(slider)
      ? (declaredValue(slider) ?? numberInTip(handleOf(slider)))
      : (numberBeside(slider) ?? numberInTip(slider)))
  );
}

/** All that can be said of one that shows no number. */
export function shareOf(slider: PageElement): string | undefined {
  const place = placeOf(handleOf(slider));
  return place === null ? undefined : `${Math.round(place * 100)}% of its track`;
}

/** What follows its name in a snapshot. */
export function sliderWords(slider: PageElement): string {
  const { min: least, max: most } = scaleOf(slider);
  const [declared, beside, share] = [declaredValue(slider), sliderValue(slider), shareOf(slider)];
  if (declared) return `= ${declared}${least && most ? ` (${least} to ${most})` : ''}`;
  if (beside && isStepper(slider)) return `= ${beside}`;
  if (beside) return `= ${beside} (the number beside it)`;
  return share ? `= ${share}` : '';
}
