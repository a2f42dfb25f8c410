// The name by which a person would point at a control.
import { type Caption, type Naming } from './caption-text.ts';
import {
  captionAbove,
  captionBeside,
  captionByPlace,
  captionInLine,
  partCaption,
  followsField,
  unlessMessage,
  requiredMark,
} from './captions.ts';
import { captionLaidOver, labelBeforeWidget, labelCaption, referredCaption } from './label-captions.ts';
import { captionToTheLeft, captionToTheRight } from './cell-captions.ts';
import { classesOf, classWordsOf, lastingClassOf, pictureName } from './classes.ts';
import { inputType, isButtonInput, isField, isToggle } from './fields.ts';
import { controlBehind, MAX_FIELD_HEIGHT } from './hidden-controls.ts';
import { frameAround, pointedLineOf } from './list-entries.ts';
import { holdsValue, roleOf } from './roles.ts';
import { WORDS } from '../../language/index.ts';
import { isCell } from '../grids/table-parts.ts';
import { headerOver, isInDataRow, isInHeader } from '../grids/tables.ts';
import { collapse, ownTextOf, shorten, textOf, unpad, withoutIcons } from '../text.ts';
import {
  childElements,
  closest,
  elementsOf,
  has,
  holds,
  isFrame,
  type PageDocument,
  type PageElement,
  type PageText,
  remembered,
} from '../tree.ts';
import { isStepper } from './sliders.ts';
import { isDeclaredSwitch, showsPositions } from './switches.ts';
import { wordsOfSwitch } from './tree-switches.ts';
import { imitationOf, labelAfter, labelBefore } from './widgets.ts';

export interface Name {
  text: string;
  required: boolean;
  /** Taken from a file name, an identifier, or text that may be no caption. */
  guessed: boolean;
  /** The page's text that it stands for. */
  nodes: PageText[];
}

export const MAX_NAME = 120;

const GENERATED_ID = /\d{3}|^ext-|^_|\$|ctl\d|^(image|link)?button\d|^j_id/i;
/** What a library that knows no caption tells a screen reader. */
const KIND_OF_FIELD =
  /^((text|numeric|number|date|time|mask|masked|currency|percent|combo|combobox|dropdown|spin) ?)+(editor|picker|input|field|box)$/i;
const ICON_WORD =
  /^(add|new|plus|minus|edit|pencil|modify|del|delete|remove|trash|save|ok|cancel|close|clear|search|find|query|lookup|browse|filter|sort|asc|desc|first|(prev|next)(page|month|year)?|previous|last|back|up|down|arrow|trigger|dropdown|expand|collapse|min|max|minimize|maximize|restore|refresh|reload|load|print|export|import|excel|upload|download|copy|cut|paste|undo|redo|date|time|help|home|logout|settings?|config|view|detail|more|menu|bold|italic|underline)$/;

function plain(text: string | undefined): Caption | null {
  const words = collapse(withoutIcons(text ?? ''));
  return words ? { text: words, required: false, nodes: [] } : null;
}

function customToggleCaption(toggle: PageElement, naming: Naming): Caption | null {
  if (naming === 'present' && showsPositions(toggle)) return null;
  const isInGrid = headerOver(toggle) !== null || isInHeader(toggle);
  // The words on a switch are those of its two positions.
  const label = toggle.tag !== 'label' && controlBehind(toggle) ? labelCaption(toggle, 'present') : null;
  return label ?? plain(textOf(toggle, MAX_NAME)) ?? (isInGrid ? null : plain(labelAfter(toggle)));
}

/** The label on the screen, where a drawn list tells a screen reader something else, such as "Select box". */
function labelInsteadOf(spoken: Caption, field: PageElement): Caption | null {
  if (isField(field) ? field.details['role'] !== 'combobox' : roleOf(field) !== 'select') return null;
  const shown = labelCaption(field, 'present') ?? captionBeside(field) ?? labelBeforeWidget(field);
  const isLabel = closest(shown?.nodes[0]?.parent ?? null, ({ tag }) => tag === 'label');
  return shown && isLabel && !spoken.text.toLowerCase().includes(shown.text.toLowerCase()) ? shown : null;
}

function editorCaption(frame: PageElement, naming: Naming): Caption | null {
  const left = captionToTheLeft(frame);
  return left || naming === 'former' ? left : (captionInLine(frame, naming) ?? captionBeside(frame, naming));
}

function declaredCaption(field: PageElement, naming: Naming): Caption | null {
  const own = !isField(field) && roleOf(field) !== 'select' ? customToggleCaption(field, naming) : null;
  const { frame } = field.document;
  const ofEditor = field.tag === 'body' && frame ? plain(editorCaption(frame, naming)?.text) : null;
  const { role, 'aria-label': said = '' } = field.details;
  const spoken = naming === 'present' && role === 'switch' && WORDS.position.test(said) ? null : plain(said);
  const isKind = naming === 'present' && !!spoken && KIND_OF_FIELD.test(spoken.text);
  return (
    ofEditor ??
    (naming === 'present' && spoken ? labelInsteadOf(spoken, field) : null) ??
    (isKind ? (labelCaption(field, naming) ?? captionToTheLeft(field) ?? captionBeside(field) ?? spoken) : spoken) ??
    own ??
    labelCaption(field, naming) ??
    (naming === 'present' ? referredCaption(field) : null)
  );
}

/** The caption that a field has by where it stands. */
function nearbyCaption(field: PageElement, naming: Naming): Caption | null {
  const title = plain(field.details['title']);
  const placed = captionByPlace(field);
  if (placed !== undefined) return placed ?? title;

  const inLine = captionInLine(field, naming);
  const header = headerOver(field);
  // In a grid the text beside a field is data, and stays on view.
  if (header !== null) return plain(inLine?.text) ?? plain(header) ?? title;
  if (isInHeader(field))
    return plain(inLine?.text) ?? title ?? plain(textOf(closest(field, isCell) ?? field, MAX_NAME));
  const inForm = captionInForm(field, inLine, naming);
  if (naming === 'former') return inForm;
  if (isToggle(field)) return (inLine ? null : plain(wordsOfSwitch(field))) ?? inForm;
  return inForm && (captionOverTags(field, inForm) ?? inForm);
}

function distantCaption(field: PageElement): Caption | null {
  const own = captionLaidOver(field) ?? unlessMessage(captionAbove(field, 'present')) ?? labelBeforeWidget(field);
  // The tags of a drawn list stand between its caption and its box.
  const list = own ? undefined : frameAround(field);
  return list ? (captionBeside(list) ?? unlessMessage(captionAbove(list, 'present'))) : own;
}

/** The words before a drawn list's box are its choices, if they share its pointer cursor and a label floats over both. */
function captionOverTags(field: PageElement, { nodes: [tag] }: Caption): Caption | null {
  const list = pointedLineOf(field);
  const above = tag && holds(list, tag.parent) ? captionAbove(list, 'present') : null;
  return above?.nodes[0]?.parent.details.$z === undefined ? null : above;
}

function captionInForm(field: PageElement, inLine: ReturnType<typeof captionInLine>, naming: Naming): Caption | null {
  const title = plain(field.details['title']);
  const isPresent = naming === 'present';
  const part = (isPresent && captionToTheRight(field)) || partCaption(field, naming);
  if (part) return part;
  const prompt = plain(field.details['placeholder']);
  // The caption before the box that it follows is that box's.
  if (isPresent && prompt && !inLine && followsField(field)) return prompt;
  const left = captionToTheLeft(field) ?? (inLine ? null : captionBeside(field, naming));
  // "至" or "to" between two boxes means little without the caption of the pair.
  if (inLine && left && (inLine.followsField || inLine.text.length <= 4) && !isToggle(field))
    return { text: `${left.text} ${inLine.text}`, required: left.required, nodes: [...left.nodes, ...inLine.nodes] };
  return (
    inLine ??
    left ??
    (isPresent && field.details['role'] === 'combobox' ? labelBeforeWidget(field) : null) ??
    title ??
    prompt ??
    (isPresent ? distantCaption(field) : captionAbove(field))
  );
}

/** Earlier releases read the word behind an icon font's picture as text. Undefined where there is no such word. */
function formerTextOf(element: PageElement): string | undefined {
  const hasGlyph = roleOf(element) && elementsOf(element).some(({ details }) => details.$glyph);
  return hasGlyph ? textOf(element, MAX_NAME, ({ details }) => details.$glyph ?? null) : undefined;
}

function shownText(element: PageElement, naming: Naming): string | undefined {
  const { details, tag } = element;
  if (naming === 'former') return formerTextOf(element) ?? shownText(element, 'present');
  // The character that draws a switch is not its name.
  if (roleOf(element) === 'expander') return undefined;
  if (isButtonInput(element) && inputType(element) !== 'image') return details.$value;
  if (tag === 'option') return details.$text;
  if (tag === 'table' && !roleOf(element)) {
    const caption = childElements(element).find((child) => child.tag === 'caption');
    return caption && textOf(caption, MAX_NAME);
  }
  return roleOf(element) || tag === 'tr' ? textOf(element, MAX_NAME) : ownTextOf(element);
}

/** A tree's switch is known by its node. A library may say there only which picture it is, or what it does. */
function spokenCaption(element: PageElement, naming: Naming, spoken = ''): Caption | null {
  if (!spoken || roleOf(element) !== 'expander') return plain(spoken);
  const node = naming === 'present' && (labelAfter(element) || wordsOfSwitch(element));
  return /^icon\b/i.test(spoken) || (node && !spoken.includes(node)) ? null : plain(spoken);
}

/** The title inside an SVG is what its artist called the picture. */
function titleCaption(element: PageElement, naming: Naming): Caption | null {
  const { title } = element.details;
  return naming === 'present' && element.tag === 'svg' ? spokenCaption(element, naming, title) : plain(title);
}

/** The box that ticks every row. The title after it is the next column's. */
function isAloneInHeader(box: PageElement): boolean {
  return isInHeader(box) && !textOf(closest(box, isCell) ?? box, 1);
}

function toggleCaption(box: PageElement, naming: Naming): Caption | null {
  const words = labelAfter(box);
  const isPosition = naming === 'present' && box.details['role'] === 'switch' && WORDS.position.test(words);
  const after = isPosition ? null : plain(words);
  if (after || isInDataRow(box) || isInHeader(box)) return after;
  const before = plain(labelBefore(box));
  if (before || naming === 'former') return before;
  return referredCaption(box) ?? labelBeforeWidget(box) ?? plain(labelBefore(box, elementsOf(box)));
}

function otherCaption(element: PageElement, naming: Naming): Caption | null {
  const { details } = element;
  const isSwitch = naming === 'present' && !!roleOf(element) && isDeclaredSwitch(element);
  const spoken = spokenCaption(element, naming, details['aria-label']);
  const shown = isSwitch ? null : plain(shownText(element, naming));
  // What a screen reader is told may go on to give instructions.
  const own =
    (shown && spoken?.text.startsWith(`${shown.text}:`) ? shown : spoken) ??
    shown ??
    plain(details['alt']) ??
    titleCaption(element, naming) ??
    plain(details['data-qtip']?.replace(/<[^>]*>/g, ' '));
  if (own || !roleOf(element)) return own;
  if (imitationOf(element) || /^(checkbox|radio|switch)$/.test(details['role'] ?? '')) {
    if (roleOf(element) === 'expander') return plain(labelAfter(element) || wordsOfSwitch(element));
    if (headerOver(element) || (naming === 'present' && isAloneInHeader(element))) return null;
    return toggleCaption(element, naming);
  }
  const picture = elementsOf(element).find((part) => part.details['alt'] || part.details['title']);
  return plain(picture?.details['alt']) ?? plain(picture?.details['title']);
}

/** What the classes of an icon font or a sprite say that it is for. */
function iconWords(element: PageElement, naming: Naming): string {
  const words = elementsOf(element).flatMap(classWordsOf);
  const name = [...new Set(words.filter((word) => ICON_WORD.test(word)))].slice(0, 2).join(' ');
  // Two arrows are told apart by the way that they point.
  const way = naming === 'present' && name === 'arrow' && /\barrow (left|right)\b/.exec(words.join(' '));
  return way ? way[0] : name;
}

/** The caption of a handle stands by its track, or by the bar that also holds the buttons at its ends. */
function sliderCaption(slider: PageElement): Caption | null {
  const { 'aria-label': spoken, title } = slider.details;
  const label = isStepper(slider) && !spoken && labelCaption(slider, 'present');
  if (label) return label;
  const above = unlessMessage(captionAbove(slider));
  const bar = closest(slider.parent, (box) => box.bounds.height <= MAX_FIELD_HEIGHT && !!captionBeside(box));
  const near = captionInLine(slider, 'present') ?? captionToTheLeft(slider) ?? above ?? (bar && captionBeside(bar));
  const shown = near && /\p{L}/u.test(near.text) ? near : null;
  // A library that knows no caption says there what kind of control it is.
  const own = shown && /^slider\b/i.test(spoken ?? '') ? null : plain(spoken);
  return own ?? referredCaption(slider) ?? shown ?? plain(title);
}

function guess(element: PageElement, naming: Naming): string {
  if (has(element, 'editable')) return (element.document.frame && frameName(element.document.frame)) || 'editor';
  // The identifier comes first, since a rollover swaps the picture.
  const picture = elementsOf(element).find(pictureName);
  const { name, id = '', href = '', classid, $handler } = element.details;
  const file = picture ? pictureName(picture) : '';
  return (
    elementsOf(element).find(({ details }) => details.$glyph)?.details.$glyph ||
    [name, id].find((identifier) => identifier && (isField(element) || !GENERATED_ID.test(identifier))) ||
    (picture?.details['src'] && file) ||
    $handler ||
    iconWords(element, naming) ||
    file ||
    /^javascript:\s*(?!void)([\w.]+)\(/i.exec(href)?.[1] ||
    name ||
    id ||
    classid ||
    inputType(element) ||
    (naming === 'present' && lastingClassOf(element)) ||
    classesOf(element).at(-1) ||
    ''
  );
}

function isDeclaredRequired(element: PageElement): boolean {
  const { required, 'aria-required': aria } = element.details;
  return required !== undefined || aria === 'true' || (isField(element) && classesOf(element).includes('required'));
}

function captionOf(element: PageElement, naming: Naming): Caption | null {
  if (holdsValue(element)) return declaredCaption(element, naming) ?? nearbyCaption(element, naming);
  return naming === 'present' && roleOf(element) === 'slider' ? sliderCaption(element) : otherCaption(element, naming);
}

function nameBy(element: PageElement, naming: Naming): Name {
  if (isFrame(element)) return { text: frameName(element), required: false, guessed: false, nodes: [] };
  const caption = captionOf(element, naming);
  const mark = holdsValue(element) ? requiredMark(element) : null;
  const text = caption?.text ?? (roleOf(element) || element.tag === 'img' ? collapse(guess(element, naming)) : '');
  return {
    text: shorten(unpad(text), MAX_NAME),
    required: !!caption?.required || mark !== null || isDeclaredRequired(element),
    guessed: caption ? !!caption.isWeak : text !== '',
    nodes: [...(caption?.nodes ?? []), ...(mark ?? [])],
  };
}

export const nameOf = remembered((element: PageElement): Name => nameBy(element, 'present'));

/** What a flow that an earlier release saved calls it. */
export const formerNameOf = remembered((element: PageElement): string => nameBy(element, 'former').text);

/** What they called it if they found no caption. */
export function formerGuessOf(element: PageElement): string {
  return collapse(guess(element, 'former'));
}

/** What those releases may have called a field, or a drawn control or its part, that they knew less about. */
export function formerGuessesOf(element: PageElement): string[] {
  const guessed = formerGuessOf(element);
  // Any other box of its type would answer to that, unless a row tells them apart.
  if (isField(element)) return guessed === inputType(element) && !isInDataRow(element) ? [] : [guessed];
  const isOfSlider = [element, ...childElements(element)].some((part) => roleOf(part) === 'slider');
  const isPart = !roleOf(element) && !!guessed && !!closest(element.parent, (around) => !!roleOf(around));
  if (!imitationOf(element) && !isOfSlider) return isPart && !textOf(element, 1) ? [guessed] : [];
  return [guessed, formerTextOf(element) || textOf(element, MAX_NAME) || element.details['title'] || guessed];
}

export function frameName({ details }: PageElement): string {
  return shorten(collapse(details['name'] || details['id'] || details['title'] || ''), 60);
}

/** What heads a frame's part of an answer; empty for the top document. */
export function frameTitle({ frame }: PageDocument): string {
  return frame ? frameName(frame) || '(unnamed)' : '';
}
