// What dragging, scrolling, a press at a point and an editor's caret need of the DOM.

interface DragData {
  dropEffect?: string;
}

interface DomEvent {
  screenX?: number;
  screenY?: number;
  offsetX?: number;
  pageX?: number;
  dataTransfer?: DragData | null;
  composedPath?(): readonly DomElement[];
}

interface DomElement {
  draggable?: boolean;
  ondrop?: unknown;
  onmousemove?: unknown;
  files?: { length: number } | null;
}

interface DomStyle {
  overflowX?: string;
}

interface DomSelection {
  anchorNode?: DomNode | null;
  anchorOffset?: number;
  focusNode?: DomNode | null;
  focusOffset?: number;
  setBaseAndExtent(anchor: DomNode, anchorOffset: number, focus: DomNode, focusOffset: number): void;
}

interface DomWindow {
  getSelection?(): DomSelection | null;
  focus(): void;
}
