// What is captured of one element.
import { map, matchesIn } from './lists.ts';
import { isTicker } from './activity.ts';
import { pictureOf } from './areas.ts';
import {
  handlerText,
  isCutAway,
  isDisabled,
  isDisabledInIe,
  isEditable,
  optionText,
  readsProperties,
  tagOf,
  valueOf,
  writtenAttribute,
} from './dom.ts';
import { answersForValue, boxFor } from './focus.ts';
import { edgesOf } from './geometry.ts';
import { fadeOf, lookFlags, selectionIn } from './looks.ts';
import { noteListeners } from './listeners.ts';
import { type Details, type ElementRecord, type FieldState, Flag, type HiddenField, MAX_VALUE } from './protocol.ts';
import { type KnownElement, revise } from './registry.ts';

// A fixed list, because modes 5 and 7 enumerate over a hundred attributes that were never written.
const COMMON = ['id', 'name', 'class', 'title', 'role', 'aria-label', 'data-qtip'];
const WITH_ROLE = matchesIn(
  'aria-checked aria-selected aria-expanded aria-disabled aria-required aria-pressed aria-haspopup aria-level ' +
    'aria-valuenow aria-valuetext aria-valuemin aria-valuemax aria-labelledby',
  /\S+/g,
);
const BY_TAG: Record<string, string[]> = {
  _a: ['href', 'type', 'aria-haspopup', 'tabindex'],
  _applet: ['code', 'alt'],
  _area: ['href', 'alt'],
  _button: ['type', 'aria-pressed', 'aria-expanded', 'aria-haspopup'],
  _embed: ['type', 'src'],
  _frame: ['src'],
  _iframe: ['src'],
  _img: ['alt', 'src'],
  _input: [
    'type',
    'alt',
    'src',
    'placeholder',
    'maxlength',
    'required',
    'aria-required',
    'aria-invalid',
    'aria-labelledby',
  ],
  _label: ['for'],
  _object: ['classid', 'type', 'data'],
  _select: ['required'],
  _td: ['colspan', 'rowspan', 'tabID'],
  _tr: ['aria-selected', 'aria-level'],
  _textarea: ['placeholder', 'maxlength', 'required'],
  _th: ['colspan', 'rowspan'],
};
const MAX_ATTRIBUTE = 1000;
const MAX_ICON = 40;
const MAX_LISTED = 20;
const MAX_HIDDEN_WIDTH = 2;
const MAX_TICKER_HEIGHT = 400;
/** Below mode 9 a colour is given as the page wrote it. */
const RED = /^(red|crimson|#[a-f][0-4]{2}|#[a-f].([0-4].){2}|rgb\((1[6-9]|2\d)\d(, ?[0-7]?\d){2}\))$/i;

function copy(known: KnownElement, names: string[] | undefined, details: Details): void {
  const fromProperties = readsProperties(known.owner.document);
  for (let i = 0; names && i < names.length; i++) {
    const value = writtenAttribute(known.element, names[i]!, fromProperties);
    if (value !== null) details[names[i]!] = value.substring(0, MAX_ATTRIBUTE);
  }
}

export function selectionOf(select: DomElement): string | undefined {
  const options = select.options || [];
  // selectedIndex, because `selected` can be stale after a form reset.
  const first = options[select.selectedIndex ?? -1];
  if (!first) return undefined;
  if (!select.multiple) return optionText(first);
  let text = '';
  for (let i = 0; i < options.length && text.length < MAX_VALUE; i++) {
    if (options[i]!.selected) text += (text ? ', ' : '') + optionText(options[i]!);
  }
  return text;
}

function listedIn(select: DomElement): string | undefined {
  if (!select.multiple && !(select.size! > 1)) return undefined;
  const options = select.options || [];
  let text = '';
  for (let i = 0; i < options.length && i < MAX_LISTED; i++) text += (i ? '\n' : '') + optionText(options[i]!);
  return text.substring(0, MAX_VALUE);
}

/** As in `WdatePicker({dateFmt:'yyyyMMdd'})` or `showCalendar(this, 'dd/mm/yyyy')`. */
function formatOf({ element, owner }: KnownElement): string | undefined {
  const fromProperties = readsProperties(owner.document);
  const handlers =
    '' + writtenAttribute(element, 'onfocus', fromProperties) + writtenAttribute(element, 'onclick', fromProperties);
  const found = matchesIn(handlers, /["'][ymd]{1,4}[^\w'"]?m{1,3}[^'"]{0,16}["']|["']mm?\W?dd?\W?yy(yy)?["']/i)[0];
  return found && /yy/i.test(found) ? found.substring(1, found.length - 1) : undefined;
}

export function hiddenFieldOf(known: KnownElement): HiddenField {
  const { element } = known;
  const value = '' + element.value;
  const name = '' + (element.getAttribute('name') || element.getAttribute('id') || '');
  return { name: name.substring(0, MAX_ATTRIBUTE), empty: !value, revision: revise(known, value) };
}

export function isSecret(known: KnownElement): boolean {
  if (known.element.type === 'password') known.secret = true;
  return !!known.secret;
}

function fieldFlags(known: KnownElement, tag: string, details: Details): number {
  const element = known.element;
  const value = valueOf(element, known.owner.document);
  let flags = value ? Flag.filled : 0;
  if (isSecret(known)) flags |= Flag.secret;
  else details.$value = value.substring(0, MAX_VALUE);
  if (element.readOnly) flags |= Flag.readOnly;
  if (element.checked) flags |= Flag.checked;
  if (element.multiple) flags |= Flag.multiple;
  if (tag === 'textarea' || isEditable(element, known.owner.document)) details.$selection = selectionIn(known);
  if (tag === 'select') {
    details.$options = '' + (element.options || []).length;
    details.$selected = selectionOf(element);
    details.$listed = listedIn(element);
  }
  return flags;
}

export function fieldStateOf(given: KnownElement): FieldState {
  const known = boxFor(given);
  const { element } = known;
  const details: Details = {};
  const flags = fieldFlags(known, tagOf(element), details);
  // A copy has the text, and none of the page's own properties.
  const template = details.$value === '' && answersForValue(known) ? element.cloneNode().value : undefined;
  return { flags, details, isInForm: !!element.form && !!element.getAttribute('name'), template };
}

function styleFlags(element: DomElement, tag: string, style: DomStyle, width: number, height: number): number {
  let flags = 0;
  if (style.visibility === 'hidden' || style.visibility === 'collapse') flags |= Flag.invisible;
  if (!/^(inline|contents|ruby)/.test(style.display)) flags |= Flag.block;
  if (style.cursor === 'pointer' || style.cursor === 'hand') flags |= Flag.pointerCursor;
  if (style.position === 'fixed') flags |= Flag.fixed;
  if (tag === 'pre' || /^pre($|-wrap)/.test(style.whiteSpace || '')) flags |= Flag.preformatted;
  // The overflow of html and body belongs to the viewport, so they hide nothing however small they are.
  const clips =
    !(width && height) && style.display !== 'inline' && style.overflow === 'hidden' && !/^(html|body)$/.test(tag);
  if (clips && !width && !height && style.position === 'static') flags |= Flag.clipsFlow;
  else if (clips || (isCutAway(style) && element.type !== 'file')) flags |= Flag.clipped;
  return flags;
}

/** Only the name: the arguments may hold data. */
function calledFunction(handler: string): string | undefined {
  const keyword = /^(if|function|anonymous|on[a-z]+|return|void|confirm|alert)$/;
  return map(matchesIn(handler, /[A-Za-z_]\w*(?=\s*\()/g), (name) => (keyword.test(name) ? undefined : name))[0];
}

function isBound(name: string | undefined, { owner }: KnownElement): boolean {
  return !!name && (owner.boundNames || '').indexOf(' ' + name.toLowerCase() + ' ') >= 0;
}

function noteOtherHandlers({ element, owner }: KnownElement, tag: string, details: Details): void {
  if (element.ondblclick) details.$listens = 'dblclick ';
  // A one-line "return false" only switches the browser's own menu off.
  if (element.oncontextmenu && calledFunction(handlerText(element, 'oncontextmenu', element.oncontextmenu)))
    details.$listens = (details.$listens || '') + 'contextmenu ';
  // Most hover handlers only change a colour or swap a picture.
  const hover = writtenAttribute(element, 'onmouseover', readsProperties(owner.document));
  if (hover && /menu|pop|drop|show(?!_?tip)/i.test(calledFunction(hover) || ''))
    details.$listens = (details.$listens || '') + 'mouseover ';
  if (!owner.listeners) return;
  noteListeners(element, owner.listeners, details);
  if (tag === 'html') noteListeners(owner.document, owner.listeners, details);
}

/** Copies the attributes, and gives the flags that follow from them. */
function attributeFlags(known: KnownElement, tag: string, details: Details): number {
  const { element, owner } = known;
  const fromProperties = readsProperties(owner.document);
  if (!fromProperties && tag !== 'form' && !element.attributes.length) return 0;
  copy(known, COMMON, details);
  copy(known, BY_TAG['_' + tag], details);
  if (details['role'] || /slider/.test(details['class']!)) copy(known, WITH_ROLE, details);
  const handler = element.getAttribute('onclick');
  if (handler) details.$handler = calledFunction(writtenAttribute(element, 'onclick', fromProperties) || '');
  if (tag === 'input') details.$format = formatOf(known);
  const flags = handler || (handler === '' && !fromProperties) ? Flag.onclickAttribute : 0;
  // Chromium discards IE's name for the pointer cursor.
  const hasHand = !owner.document.documentMode && /cursor\s*:\s*hand/i.test('' + element.getAttribute('style'));
  return hasHand ? flags | Flag.pointerCursor : flags;
}

function noteStyle(element: DomElement, tag: string, style: DomStyle, isIcon: boolean, details: Details): void {
  const picture = (isIcon && style.backgroundImage) || '';
  if (/^url\((?!.?data:)/.test(picture)) details.$picture = picture.replace(/^.*\/|["')]/g, '').substring(0, 100);
  const isBox = /^(div|table|tbody|section)$|-/.test(tag);
  if (isBox && /auto|scroll/.test(style.overflowY || '') && element.scrollHeight > element.clientHeight + 1)
    details.$scrollHeight = '' + element.scrollHeight;
  if (isBox && /auto|scroll/.test(style.overflowX || '') && element.scrollWidth > element.clientWidth + 1)
    details.$scrollWidth = '' + element.scrollWidth;
  if (RED.test('' + style.color)) details.$red = '1';
  const { position } = style;
  if (/absolute|fixed/.test(position) || (position === 'relative' && +style.zIndex > 0)) details.$z = '' + style.zIndex;
}

function noteLayer(known: KnownElement, style: DomStyle, isIcon: boolean, details: Details): void {
  const fade = fadeOf(known.element, style);
  if (fade) details.$faded = fade;
  // The handle of a slider takes the focus, and a box that only carries a value does not.
  if (isIcon || fade) copy(known, ['tabindex'], details);
}

export function recordOf(known: KnownElement, tag: string, style: DomStyle | null, depth: number): ElementRecord {
  const { element } = known;
  const { document } = known.owner;
  // Below mode 9 a rectangle has no width or height.
  const edges = edgesOf((tag === 'area' && pictureOf(known)) || element, known.owner);
  const width = edges.right - edges.left;
  const height = edges.bottom - edges.top;
  const details: Details = {};
  let flags = (width || height ? Flag.sized : 0) | attributeFlags(known, tag, details);
  // The attribute is asked first: reading the property makes Chromium compile it, and VBScript does not compile.
  if (flags & Flag.onclickAttribute || element.onclick || element.onmousedown || element.onmouseup)
    flags |= Flag.mouseHandler;
  noteOtherHandlers(known, tag, details);
  if (style) {
    flags |= styleFlags(element, tag, style, width, height);
    const isIcon = !!width && width <= MAX_ICON && height <= MAX_ICON;
    flags |= lookFlags(known, tag, style, isIcon || (!!details['class'] && height <= MAX_ICON));
    noteStyle(element, tag, style, isIcon, details);
    if (details.$z) noteLayer(known, style, isIcon, details);
  }
  if (height <= MAX_TICKER_HEIGHT && isTicker(tag, details['id'] + ' ' + details['class'])) flags |= Flag.ticker;
  if (isBound(details['id'], known) || isBound(details['name'], known)) flags |= Flag.mouseHandler;
  if (isEditable(element, document)) flags |= Flag.editable;
  // In IE the walk hands a container's state down, which spares each element the way to the root.
  if (document.documentMode ? isDisabledInIe(element) : isDisabled(element, document)) flags |= Flag.disabled;
  if (/^(input|textarea|select)$/.test(tag) || flags & Flag.editable) flags |= fieldFlags(known, tag, details);
  return [depth, known.id, tag, flags, edges.left, edges.top, width, height, details];
}

/** A file input that cannot be seen is recorded as if it could, since it still takes a file. */
export function uploadRecordOf(known: KnownElement, style: DomStyle | null, depth: number): ElementRecord {
  const record = recordOf(known, 'input', style, depth);
  if (record[6] > MAX_HIDDEN_WIDTH && !(record[3] & Flag.invisible) && !(style && isCutAway(style))) return record;
  record[3] = (record[3] & ~(Flag.invisible | Flag.clipped)) | Flag.sized | Flag.hiddenUpload;
  return record;
}

/** IE gives an option no box of its own, and then it has that of its list. */
export function optionRecordOf({ id, element, owner }: KnownElement, list: ElementRecord): ElementRecord {
  const { left, top, right, bottom } = edgesOf(element, owner);
  const flags = Flag.sized | Flag.block | (list[3] & (Flag.invisible | Flag.disabled));
  const details = { $text: optionText(element).substring(0, MAX_ATTRIBUTE) };
  const own = flags | (element.disabled ? Flag.disabled : 0) | (element.selected ? Flag.checked : 0);
  return right > left
    ? [list[0] + 1, id, 'option', own, left, top, right - left, bottom - top, details]
    : [list[0] + 1, id, 'option', own, list[4], list[5], list[6], list[7], details];
}
