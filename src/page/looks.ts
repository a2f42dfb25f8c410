// What a person sees of an element, and its markup does not say.
import { firstChildOf, focusedIn, isText, orElse } from './dom.ts';
import { matchesIn } from './lists.ts';
import { type Details, Flag, MAX_VALUE } from './protocol.ts';
import type { KnownElement } from './registry.ts';

const MIN_INDENT = 14;

/** A picture that is repeated is only a background. Below mode 9 there is no way to ask about `::before`. */
function isPictured({ element, owner: { view, document } }: KnownElement, style: DomStyle): boolean {
  const child = firstChildOf(element);
  if (child && (!isText(child) || child.nextSibling || /[^\s\u00a0]/.test(child.nodeValue || ''))) return false;
  if (/^url/.test(style.backgroundImage || '') && style.backgroundRepeat === 'no-repeat') return true;
  const mayAsk = (document.documentMode || 9) >= 9;
  return mayAsk && /^["u]/.test(view.getComputedStyle?.(element, ':before')?.content || '');
}

/** Below mode 9 a colour is given as the page wrote it. */
function isGrey({ color = '' }: DomStyle): boolean {
  const [red = '', , blue = ''] = matchesIn(color, /\d+/g);
  if (/^rgb/.test(color)) return +red > 100 && +red < 225 && +red - +blue < 25 && +blue - +red < 25;
  return /^(silver|(dark|light)?gr[ae]y|#([7-d])\3\3|#([7-d].)\4\4)$/i.test(color);
}

export function lookFlags(known: KnownElement, tag: string, style: DomStyle, mayBeIcon: boolean): number {
  if (tag === 'input' || tag === 'textarea') return isGrey(style) ? Flag.grey : 0;
  return mayBeIcon && orElse(() => isPictured(known, style), false) ? Flag.pictured : 0;
}

/** It tells a header from a record, and a row that is picked out or set in from the others. */
export function noteRowLook(style: DomStyle, details: Details): void {
  const colour = (style.backgroundColor || '').replace(/^transparent|^rgba.* 0\)/, '');
  const look = colour + (/bold|[6-9]00/.test('' + style.fontWeight) ? ' bold' : '');
  if (look) details.$look = look;
  const indent = +(matchesIn(style.paddingLeft || '', /^[\d.]+(?=px)/)[0] || 0);
  if (indent >= MIN_INDENT) details.$indent = '' + indent;
}

/** One that is fading in is at first see-through too. Below mode 9 there is no opacity. */
export function fadeOf(element: DomElement, { opacity, pointerEvents }: DomStyle): string | undefined {
  if ('' + opacity !== '0' || element.getAnimations?.().length) return undefined;
  return pointerEvents === 'none' ? 'inert' : 'solid';
}

export function hasFixedWidth(style: DomStyle | null): boolean {
  return /mono|courier|consol|fixed|terminal|MS Gothic|NSimSun/i.test(style?.fontFamily || '');
}

export function selectionIn({ element, owner: { document } }: KnownElement): string | undefined {
  if (focusedIn(document) !== element) return undefined;
  const { value, selectionStart, selectionEnd } = element;
  const read = (): string | undefined => {
    if (typeof selectionStart === 'number') return value?.substring(selectionStart, selectionEnd);
    return document.selection ? document.selection.createRange().text : '' + document.getSelection!();
  };
  return orElse(read, '')?.substring(0, MAX_VALUE) || undefined;
}
