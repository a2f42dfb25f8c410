// Reads one element in a way that works in every document mode.

export function tagOf(node: DomNode): string {
  const name: unknown = node.nodeName;
  // A form's field named "nodeName" hides the property.
  return typeof name === 'string' ? name.toLowerCase() : 'form';
}

export function isElement(node: DomNode): node is DomElement {
  const type: unknown = node.nodeType;
  // Below mode 9 an unknown element's end tag is an element too, with a name such as "/foo".
  return typeof type === 'number' ? type === 1 && tagOf(node).charAt(0) !== '/' : true;
}

export function parentOf(element: DomElement): DomElement | null {
  const parent = element.parentNode;
  // A form's field named "parentNode" hides the property.
  if (parent && (parent as DomElement).form === element) return element.parentElement;
  return parent && isElement(parent) ? parent : null;
}

export function closest(element: DomElement | null, test: (node: DomElement) => boolean): DomElement | null {
  let node = element;
  while (node && !test(node)) node = parentOf(node);
  return node;
}

export function closestTag(element: DomElement, tags: RegExp): DomElement | null {
  return closest(element, (node) => tags.test(tagOf(node)));
}

export function within(ancestor: DomElement, element: DomElement | null): boolean {
  return !!closest(element, (node) => node === ancestor);
}

/** Modes 5 and 7 answer getAttribute from properties, under the properties' names. */
export function readsProperties(document: DomDocument): boolean {
  return !!document.documentMode && document.documentMode < 8;
}

/** An attribute as written, or null when it is absent. */
export function writtenAttribute(element: DomElement, name: string, fromProperties: boolean): string | null {
  if (fromProperties) {
    const node = element.getAttributeNode(name);
    // An input's type and value are never marked as specified.
    if (!node || !(node.specified || name === 'type' || name === 'value')) return null;
    // Flag 2 stops IE from making the address absolute.
    const value = name === 'href' || name === 'src' ? element.getAttribute(name, 2) : node.nodeValue;
    return value === null || value === undefined || (value === '' && !node.specified) ? null : '' + value;
  }
  const value = element.getAttribute(name);
  return value === null || value === undefined ? null : '' + value;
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

export function isDisabled(element: DomElement): boolean {
  if (element.disabled === true) return true;
  if (!/^(input|select|textarea|button)$/.test(tagOf(element))) return false;
  const around = closest(
    element,
    (node) => tagOf(node) === 'legend' || (tagOf(node) === 'fieldset' && node.disabled === true),
  );
  return !!around && tagOf(around) === 'fieldset';
}

/** Such as `div#mask.overlay "Please wait"`. */
export function describe(element: DomElement, document: DomDocument): string {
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

/** Returns what undoes it. Without addEventListener there is no capture phase. */
export function listen(target: Listenable, type: string, listener: Listener): () => void {
  if (target.addEventListener) target.addEventListener(type, listener, true);
  else if (target.attachEvent) target.attachEvent('on' + type, listener);
  return () => {
    try {
      if (target.removeEventListener) target.removeEventListener(type, listener, true);
      else if (target.detachEvent) target.detachEvent('on' + type, listener);
    } catch {
      // IE refuses to touch a document that has unloaded, and its listeners went with it.
    }
  };
}
