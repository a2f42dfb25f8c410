// Reads one element in a way that works in every document mode. An ActiveX control, an applet or VML may throw on any
// question, so the readers that every element meets do not pass that on.
import { append } from './lists.ts';

/** The type of node that a shadow root has. */
const SHADOW_ROOT = 11;

export function orElse<Value>(read: () => Value, fallback: Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** IE may refuse a step: its document has unloaded, or it does not let a host member be put back. */
export function undoAll(steps: (() => unknown)[]): void {
  for (let i = 0; i < steps.length; i++) orElse(steps[i]!, undefined);
  steps.length = 0;
}

/** What does not even tell its name is taken for a plug-in. */
export function tagOf(node: DomNode): string {
  try {
    const name: unknown = node.nodeName;
    // A form's field named "nodeName" hides the property.
    return typeof name === 'string' ? name.toLowerCase() : 'form';
  } catch {
    return 'object';
  }
}

function typeOf(node: DomNode): number {
  try {
    const type: unknown = node.nodeType;
    return typeof type === 'number' ? type : 1;
  } catch {
    return 1;
  }
}

export function isText(node: DomNode): boolean {
  return typeOf(node) === 3;
}

export function isElement(node: DomNode): node is DomElement {
  // Below mode 9 an unknown element's end tag is an element too, with a name such as "/foo".
  return typeOf(node) === 1 && tagOf(node).charAt(0) !== '/';
}

export function isPlugin(element: DomElement): boolean {
  return /^(object|embed|applet)$/.test(tagOf(element));
}

export function parentOf(node: DomNode): DomElement | null {
  try {
    const parent = node.parentNode;
    // A form's field named "parentNode" hides the property.
    if (parent && (parent as DomElement).form === node) return (node as DomElement).parentElement;
    if (parent && typeOf(parent) === SHADOW_ROOT) return (parent as DomShadowRoot).host || null;
    return parent && isElement(parent) ? parent : null;
  } catch {
    return null;
  }
}

export function firstChildOf(element: DomElement): DomNode | null {
  try {
    // A form's field named "firstChild" hides the property.
    return tagOf(element) === 'form' ? element.childNodes[0] || null : element.firstChild;
  } catch {
    return null;
  }
}

export function siblingAfter(node: DomNode, parent: DomElement): DomNode | null {
  try {
    return node.nextSibling;
  } catch {
    const children = parent.childNodes;
    for (let i = 0, count = children.length; i < count; i++) if (children[i] === node) return children[i + 1] || null;
    return null;
  }
}

/** The nodes that an event bubbles through, from its target up to the document. */
export function pathOf(element: DomElement, document: DomDocument): Listenable[] {
  const path: Listenable[] = [];
  for (let node: DomElement | null = element; node; node = parentOf(node)) append(path, node);
  append(path, document);
  return path;
}

/** In a frame in which nothing has the focus, IE may throw, or give an object that is no element. */
export function focusedIn(document: DomDocument): DomElement | null {
  let focused = orElse(() => (document.activeElement?.nodeName ? document.activeElement : null), null);
  while (!document.documentMode && focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

/** An element that a shadow root shows in a slot lies within that slot. */
function shownParentOf(node: DomElement): DomElement | null {
  return orElse(() => (node.assignedSlot?.assignedNodes ? node.assignedSlot : null), null) || parentOf(node);
}

export function closest(element: DomElement | null, test: (node: DomElement) => boolean): DomElement | null {
  let node = element;
  while (node && !test(node)) node = shownParentOf(node);
  return node;
}

export function closestTag(element: DomElement, tags: RegExp): DomElement | null {
  return closest(element, (node) => tags.test(tagOf(node)));
}

export function within(ancestor: DomElement, element: DomElement | null): boolean {
  return !!closest(element, (node) => node === ancestor);
}

/** False outside IE. */
export function isBelowMode(document: DomDocument, mode: number): boolean {
  return (document.documentMode || mode) < mode;
}

/** Modes 5 and 7 answer getAttribute from properties, under the properties' names. */
export function readsProperties(document: DomDocument): boolean {
  return isBelowMode(document, 8);
}

/** An attribute as written, or null when it is absent. */
export function writtenAttribute(element: DomElement, name: string, fromProperties: boolean): string | null {
  if (fromProperties) {
    const node = element.getAttributeNode(name);
    // An input's type and value are never marked as specified, and the other three not always.
    if (!node || !(node.specified || /^(type|value|id|name|coords)$/.test(name))) return null;
    // Flag 2 stops IE from making the address absolute.
    const value = name === 'href' || name === 'src' ? element.getAttribute(name, 2) : node.nodeValue;
    return typeof value === 'object' || value === undefined || (value === '' && !node.specified) ? null : '' + value;
  }
  const value = element.getAttribute(name);
  return value === null || value === undefined ? null : '' + value;
}

/**
 * The source of a handler, be it the attribute or the property. A VBScript handler is a COM object, and making a string
 * of it asks for its default value, which may run it. It has no `toString`, so asking for that only throws.
 */
export function handlerText(element: DomElement, name: string, handler = element.getAttribute(name)): string {
  if (!handler) return '';
  const text = orElse(() => (handler as { toString(): unknown }).toString(), null);
  if (typeof text === 'string') return text;
  return writtenAttribute(element, name, true) || '(unreadable)';
}

export function styleOf(element: DomElement, view: DomWindow): DomStyle | null {
  // IE's own comes first: old pages define a getComputedStyle of their own that answers only in part.
  const own = element.currentStyle;
  if (own && typeof own.display === 'string' && view.document.documentMode) return own;
  return view.getComputedStyle ? view.getComputedStyle(element, null) : null;
}

/** How pages hide a thing while keeping it alive: by clipping it to nothing, or by moving it far off the page. */
export function isCutAway(style: DomStyle): boolean {
  if (style.position !== 'absolute') return false;
  const isFar = /(^| )-(999|\d{4,})(\.\d+)?(px|em)/.test(style.left + ' ' + style.top);
  return isFar || /^rect\([01](px)?,? [01](px)?,? /.test(style.clip || '') || /^[01]px/.test(style.clipRight || '');
}

export function collapse(text: string): string {
  // \s misses the no-break and the full-width space below mode 9.
  return text.replace(/[\s\u00a0\u3000]+/g, ' ').replace(/^ | $/g, '');
}

/** From the text nodes, because option.text can throw in modes 10 and 11. */
export function optionText(option: DomElement): string {
  let text = '';
  for (let child = option.firstChild; child; child = child.nextSibling) {
    if (child.nodeType === 3) text += child.nodeValue;
  }
  return collapse(text || '' + (option.getAttribute('label') || ''));
}

export function isEditable(element: DomElement, document: DomDocument): boolean {
  return element.contentEditable === 'true' || (element === document.body && /on/i.test(document.designMode || ''));
}

/** What a field or an editor holds. An editor's markup adds blank lines and no-break spaces of its own. */
export function valueOf(element: DomElement, document: DomDocument): string {
  if (typeof element.value === 'string' || !isEditable(element, document)) return '' + (element.value || '');
  return (element.innerText || '').replace(/\u00a0/g, ' ').replace(/[\r\n]+$/, '');
}

export function isShown(element: DomElement, view: DomWindow): boolean {
  if (tagOf(element) === 'area') return true;
  const edges = element.getBoundingClientRect();
  if (edges.right <= edges.left && edges.bottom <= edges.top) return false;
  // currentStyle says "inherit" where other engines resolve it, so the nearest real value decides.
  let decided = false;
  for (let node: DomElement | null = element; node; node = parentOf(node)) {
    const style = styleOf(node, view);
    if (!style) continue;
    if (style.display === 'none') return false;
    if (decided || style.visibility === 'inherit') continue;
    if (style.visibility === 'hidden' || style.visibility === 'collapse') return false;
    decided = true;
  }
  return true;
}

/** In IE any element can be disabled, and nothing inside it can undo that. */
export function isDisabledInIe(element: DomElement): boolean {
  return element.disabled === true || element.isDisabled === true;
}

export function isDisabled(element: DomElement, document: DomDocument): boolean {
  if (document.documentMode) return !!closest(element, isDisabledInIe);
  if (element.disabled === true) return true;
  if (!/^(input|select|textarea|button)$/.test(tagOf(element))) return false;
  const around = closest(
    element,
    (node) => tagOf(node) === 'legend' || (tagOf(node) === 'fieldset' && node.disabled === true),
  );
  return !!around && tagOf(around) === 'fieldset';
}

function selectorAndText(element: DomElement, document: DomDocument): string {
  const tag = tagOf(element);
  const id = writtenAttribute(element, 'id', readsProperties(document));
  const classes = collapse(writtenAttribute(element, 'class', readsProperties(document)) || '');
  // IE's innerText includes script source and hidden text, so only the element's first own text is quoted.
  let text = '';
  for (let child = element.firstChild; child && !text && tag !== 'textarea'; child = child.nextSibling) {
    if (child.nodeType === 3) text = collapse(child.nodeValue || '').substring(0, 60);
  }
  const selector = tag + (id ? '#' + id : '') + (classes ? '.' + classes.replace(/ /g, '.') : '');
  return selector.substring(0, 100) + (text ? ' "' + text + '"' : '');
}

/** Such as `div#mask.overlay "Please wait"`. */
export function describe(element: DomElement, document: DomDocument): string {
  return orElse(() => selectorAndText(element, document), tagOf(element));
}

/** Returns what undoes it. It listens in the capture phase, where there is one. */
export function listen(target: Listenable, type: string, listener: Listener, phase?: 'bubbling'): () => void {
  if (target.addEventListener) target.addEventListener(type, listener, !phase);
  else if (target.attachEvent) target.attachEvent('on' + type, listener);
  return () => {
    try {
      if (target.removeEventListener) target.removeEventListener(type, listener, !phase);
      else if (target.detachEvent) target.detachEvent('on' + type, listener);
    } catch {
      // IE refuses to touch a document that has unloaded, and its listeners went with it.
    }
  };
}
