// On-off switches, known by their shape: a knob at one end of a short track.
import { classesOf, classWordsOf, hasAny, wordsIn } from './classes.ts';
import { isField } from './fields.ts';
import { MAX_FIELD_HEIGHT, MAX_SWITCH_WIDTH } from './hidden-controls.ts';
import { WORDS } from '../../language/index.ts';
import { middleX } from '../places.ts';
import { ownTextOf, textOf } from '../text.ts';
import { childElements, elementsOf, has, isSeen, type PageDocument, type PageElement, remembered } from '../tree.ts';

const MAX_WORD = 8;
const MIN_MARGIN = 4;

const partsOf = (box: PageElement): PageElement[] => elementsOf(box).slice(1);

function isPill({ bounds: { width, height } }: PageElement): boolean {
  return height > 0 && width >= height * 1.4 && width <= MAX_SWITCH_WIDTH && height <= MAX_FIELD_HEIGHT;
}

/** The parts with no words that are about as tall as the track, no wider than half of it, and at one of its ends. */
function knobsOf(track: PageElement): PageElement[] {
  const { x, width, height } = track.bounds;
  const knobs = partsOf(track).filter((part) => {
    const { bounds } = part;
    const isRound = bounds.width >= bounds.height * 0.7 && bounds.width <= bounds.height * 1.6;
    const isSized = bounds.height >= height * 0.5 && bounds.width <= width * 0.65;
    const gap = Math.min(Math.abs(bounds.x - x), Math.abs(x + width - bounds.x - bounds.width));
    return isRound && isSized && gap <= width / 4 && isSeen(part) && !isField(part) && !textOf(part, 1);
  });
  // A sign on the free side of the track is smaller than the knob.
  const tallest = Math.max(...knobs.map(({ bounds }) => bounds.height));
  return knobs.filter(({ bounds }) => bounds.height >= tallest * 0.85);
}

/** Two words on a strip that slides behind a window, so that one of them is outside it. */
function hasStrip(window: PageElement): boolean {
  const words = partsOf(window).filter(ownTextOf);
  const isOutside = (word: PageElement): boolean => Math.abs(middleX(word) - middleX(window)) > window.bounds.width / 2;
  const areShort = words.every((word) => ownTextOf(word).length <= MAX_WORD);
  return words.length === 2 && areShort && words.filter(isOutside).length === 1;
}

/** Its words are those of its positions, such as On and Off, and so no name. */
export function showsPositions(face: PageElement): boolean {
  const isNarrower = (box: PageElement): boolean => box.bounds.width < face.bounds.width;
  const track = face.parent && isNarrower(face.parent) ? face.parent : face;
  if (!isPill(track)) return false;
  // A check box is such a knob too, but it stands beside its words and not on a track with them.
  if (hasStrip(track) || leavesRoomForKnob(track) || slidesWithKnob(track)) return true;
  return isCalledSwitch(track) && knobsOf(track).length > 0 && hasOnlyPositions(track);
}

/** A strip that is wider than its window, with a knob on it. The word that is outside may be hidden. */
function slidesWithKnob(window: PageElement): boolean {
  const isStrip = (part: PageElement): boolean => part.bounds.width > window.bounds.width * 1.3;
  return hasOnlyPositions(window) && knobsOf(window).some(({ parent }) => !!parent && isStrip(parent));
}

/** It says that it is a switch or a check box, and its words are only those of its positions. */
export function isDeclaredSwitch(box: PageElement): boolean {
  if (!/^(switch|checkbox)$/.test(box.details['role'] ?? '') || isField(box)) return false;
  return namesBothPositions(box) || showsPositions(box);
}

/** They show that it is a switch also while its knob slides, and is at neither end. */
function namesBothPositions(box: PageElement): boolean {
  const words = partsOf(box).map(ownTextOf).filter(Boolean);
  return words.length === 2 && words.every((word) => WORDS.position.test(word));
}

/** Where the style draws the knob, the one word on the track is placed in its other half. */
function leavesRoomForKnob(track: PageElement): boolean {
  const [word, other] = partsOf(track).filter((part) => ownTextOf(part) && textOf(part, 1));
  if (!word || other || word.details.$z === undefined || !hasOnlyPositions(track)) return false;
  const isAside = Math.abs(middleX(word) - middleX(track)) >= word.bounds.width / 2 - MIN_MARGIN;
  return isAside && [track, track.parent].some((box) => box && isCalledSwitch(box));
}

function hasOnlyPositions(track: PageElement): boolean {
  return textOf(track, MAX_WORD * 2).length <= MAX_WORD && track.bounds.width <= track.bounds.height * 3.2;
}

function isCalledSwitch(box: PageElement, words = /^(\w*switch|toggle)$/): boolean {
  return box.details['role'] === 'switch' || classesOf(box).some((name) => words.test(wordsIn(name).at(-1) ?? ''));
}

const isOwnControl = (part: PageElement): boolean =>
  isField(part) || part.tag === 'a' || !!part.details['role'] || !!part.details.$hiddenControl;

/** A switch that keeps its state in a variable. */
export function isBareSwitch(box: PageElement): boolean {
  if (!isPill(box) || !box.parent || has(box.parent, 'pointerCursor') || !/^(span|div|label)$/.test(box.tag))
    return false;
  if (![box, ...childElements(box)].some((part) => has(part, 'pointerCursor'))) return false;
  const hasKnob = knobsOf(box).length > 0 || (isCalledSwitch(box) && namesBothPositions(box));
  const isShaped = hasKnob
    ? hasStrip(box) || (isCalledSwitch(box) && hasOnlyPositions(box))
    : isCalledSwitch(box, /^switch$/) && !textOf(box, 1);
  // One with a knob may call itself a button.
  return isShaped && !(box.details['role'] === 'button' && hasKnob ? partsOf(box) : elementsOf(box)).some(isOwnControl);
}

/** A switch may be mirrored on such a page. */
const runsLeftwards = remembered(
  ({ root }: PageDocument) => !!root && /[\p{sc=Arab}\p{sc=Hebr}]/u.test(textOf(root, 500)),
);

/** Where the style draws the knob, the place that is kept for a word shows which side is free. */
function isFreeOnTheRight(track: PageElement): boolean {
  const { x, width } = track.bounds;
  return partsOf(track).some(
    ({ bounds }) =>
      Math.min(bounds.width, bounds.height) === 0 &&
      bounds.x > middleX(track) &&
      bounds.x + bounds.width <= x + width - MIN_MARGIN,
  );
}

/** What its classes say, or else its knob, which is on the right when it is on. Empty where neither tells. */
export function switchPosition(track: PageElement): string {
  const words = classWordsOf(track);
  const [isOn, isOff] = [hasAny(words, 'checked', 'on', 'active'), hasAny(words, 'unchecked', 'off', 'inactive')];
  if (isOn !== isOff) return isOn ? 'checked' : 'unchecked';
  return knobPosition(track);
}

/** A library may write `aria-checked` once, and never again. The knob then stands at the other end. */
export function knobContradicts(box: PageElement): boolean {
  const opposite = { true: 'unchecked', false: 'checked' }[box.details['aria-checked'] as 'true' | 'false'];
  return !!opposite && isDeclaredSwitch(box) && knobsOf(box).length > 0 && knobPosition(box) === opposite;
}

function knobPosition(track: PageElement): string {
  if (!isPill(track) || runsLeftwards(track.document)) return '';
  const offsets = knobsOf(track).map((knob) => middleX(knob) - middleX(track));
  if (offsets.length === 0) return isFreeOnTheRight(track) ? 'unchecked' : '';
  if (offsets.every((offset) => offset >= MIN_MARGIN)) return 'checked';
  return offsets.every((offset) => offset <= -MIN_MARGIN) ? 'unchecked' : '';
}
