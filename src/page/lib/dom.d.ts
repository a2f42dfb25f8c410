// The DOM as document mode 5 has it. Members that any mode or engine lacks are optional, so each use needs a test.

type Listener = (event: DomEvent) => void;

interface Listenable {
  addEventListener?(type: string, listener: Listener, capture: boolean): void;
  removeEventListener?(type: string, listener: Listener, capture: boolean): void;
  attachEvent?(type: string, listener: Listener): void;
  detachEvent?(type: string, listener: Listener): void;
}

interface DomEvent {
  keyCode?: number;
  ctrlKey?: boolean;
  altKey?: boolean;
  shiftKey?: boolean;
  type: string;
  target?: DomElement;
  srcElement?: DomElement | null;
  isTrusted?: boolean;
  returnValue?: boolean;
  defaultPrevented?: boolean;
  cancelBubble?: boolean;
  button?: number;
  wheelDelta?: number;
  clientX?: number;
  clientY?: number;
  preventDefault?(): void;
  stopPropagation?(): void;
  stopImmediatePropagation?(): void;
}

interface CreatedEvent extends DomEvent {
  initEvent(type: string, bubbles: boolean, cancelable: boolean): void;
  initMouseEvent(type: string, bubbles: boolean, cancelable: boolean, ...details: unknown[]): void;
}

interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface DomStyle {
  opacity?: string | number;
  display: string;
  visibility: string;
  overflow: string;
  cursor: string;
  color?: string;
  position: string;
  zIndex: string | number;
  left: string;
  top: string;
  /** Below mode 9, currentStyle has only the four sides. */
  clip?: string;
  clipRight?: string;
  overflowY?: string;
  overflowX?: string;
  backgroundImage?: string;
  backgroundRepeat?: string;
  backgroundColor?: string;
  content?: string;
  fontFamily?: string;
  fontSize?: string;
  fontWeight?: string | number;
  whiteSpace?: string;
  pointerEvents?: string;
  paddingLeft: string;
  paddingTop: string;
}

interface DomNode {
  nodeType: number;
  nodeName: string;
  nodeValue: string | null;
  parentNode: DomNode | null;
  firstChild: DomNode | null;
  nextSibling: DomNode | null;
}

interface DomShadowRoot extends DomNode {
  host?: DomElement;
  activeElement: DomElement | null;
  elementFromPoint(x: number, y: number): DomElement | null;
}

interface DomElement extends DomNode, Listenable {
  ownerDocument?: DomDocument;
  parentElement: DomElement | null;
  attributes: { length: number };
  childNodes: readonly DomNode[];
  innerHTML: string;
  innerText?: string;
  offsetWidth?: number;
  offsetHeight?: number;
  clientLeft: number;
  clientTop: number;
  clientWidth: number;
  clientHeight: number;
  scrollLeft: number;
  scrollTop: number;
  scrollHeight: number;
  scrollWidth: number;
  shadowRoot?: DomShadowRoot | null;
  isConnected?: boolean;
  getRootNode?(): DomShadowRoot;
  getAnimations?(): unknown[];
  readonly assignedSlot?: DomElement | null;
  assignedNodes?(): readonly DomNode[];
  textContent?: string;
  ownerSVGElement?: DomElement | null;
  sourceIndex?: number;
  currentStyle?: DomStyle | null;
  onclick?: unknown;
  onchange?: unknown;
  onblur?: unknown;
  onfocus?: unknown;
  oninput?: unknown;
  onkeydown?: unknown;
  onkeypress?: unknown;
  onkeyup?: unknown;
  ondblclick?: unknown;
  onmousedown?: unknown;
  onmouseup?: unknown;
  oncontextmenu?: unknown;
  getAttribute(name: string, flags?: number): unknown;
  getAttributeNode(name: string): { specified: boolean; nodeValue: unknown } | null;
  getElementsByTagName(tag: string): readonly DomElement[];
  getBoundingClientRect(): Edges;
  getClientRects(): readonly Edges[];
  matches?(selector: string): boolean;
  contains?(other: DomNode): boolean;
  scrollIntoView(how: boolean | { block: string; inline: string; behavior: string }): void;
  focus(): void;
  blur(): void;
  click?(): void;
  dispatchEvent?(event: DomEvent): boolean;
  fireEvent?(type: string, event?: DomEvent): boolean;

  // Members of particular elements.
  form?: DomElement | null;
  htmlFor?: string;
  event?: string;
  text?: string;
  useMap?: string;
  contentEditable?: string;
  type?: string;
  value?: string;
  checked?: boolean;
  disabled?: boolean;
  isDisabled?: boolean;
  readOnly?: boolean;
  multiple?: boolean;
  selected?: boolean;
  selectedIndex?: number;
  size?: number;
  options?: readonly DomElement[];
  rows?: readonly DomElement[];
  tHead?: DomElement | null;
  contentWindow?: DomWindow | null;
  selectionStart?: number;
  selectionEnd?: number;
  select?(): void;
}

interface DomDocument extends Listenable {
  documentElement: DomElement | null;
  body: DomElement | null;
  activeElement: DomElement | null;
  hasFocus(): boolean;
  title: unknown;
  readyState: string;
  designMode?: string;
  compatMode?: string;
  documentMode?: number;
  /** Below mode 11. */
  selection?: { createRange(): { text?: string } };
  getSelection?(): unknown;
  getElementById(id: string): DomElement | null;
  elementFromPoint(x: number, y: number): DomElement | null;
  createEvent?(kind: string): CreatedEvent;
  createEventObject?(): DomEvent;
}

interface ElementMap<Value> {
  get(element: DomElement): Value | undefined;
  set(element: DomElement, value: Value): void;
  delete(element: DomElement): void;
}

interface ChangeObserver {
  observe(root: DomElement, what: Record<string, boolean>): void;
  takeRecords(): readonly unknown[];
}

interface DomWindow extends Listenable {
  onbeforeunload?: unknown;
  document: DomDocument;
  location: { href: string };
  event?: DomEvent;
  devicePixelRatio?: unknown;
  /** IE's. */
  screen: { deviceXDPI: number; logicalXDPI: number };
  innerWidth?: number;
  innerHeight?: number;
  pageXOffset?: number;
  pageYOffset?: number;
  WeakMap?: new <Value>() => ElementMap<Value>;
  MutationObserver?: new (callback: () => void) => ChangeObserver;
  dispatchEvent?(event: DomEvent): boolean;
  getComputedStyle?(element: DomElement, pseudo: string | null): DomStyle | null;
  setTimeout(callback: () => void, milliseconds: number): number;
  clearTimeout(timer: number): void;
  scrollTo(x: number, y: number): void;
  alert: (text: unknown) => void;
  open(url: string, name: string): DomWindow | null;
}

declare const window: DomWindow;
