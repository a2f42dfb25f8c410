// The captured page: every frame of one window as a single tree.
import { type CaptureRecord, type Details, type DocumentFacts, Flag, type HiddenField } from '../page/protocol.ts';

interface Remembering {
  memory?: unknown[];
}

export interface PageDocument extends DocumentFacts, Remembering {
  /** The page agent that captured it. Ids are unique within one agent. */
  agent: string;
  root: PageElement | null;
  /** The frame element that shows it; null for the top document. */
  frame: PageElement | null;
  hiddenFields: (HiddenField & { parent: PageElement })[];
}

export interface PageElement extends Remembering {
  id: number;
  tag: string;
  flags: number;
  bounds: { x: number; y: number; width: number; height: number };
  details: Details;
  document: PageDocument;
  parent: PageElement | null;
  /** Its place among its parent's children. */
  index: number;
  children: PageNode[];
  /** A frame's document, unless it is `unread`. */
  content?: PageDocument;
  /** With no blocked origin, the frame is loading, too deep, or closed to scripts. */
  unread?: { blockedOrigin: string | null };
}

export interface PageText extends Remembering {
  text: string;
  parent: PageElement;
  index: number;
}

export type PageNode = PageElement | PageText;

export function isText(node: PageNode): node is PageText {
  return 'text' in node;
}

export function has(element: PageElement, flag: keyof typeof Flag): boolean {
  return (element.flags & Flag[flag]) !== 0;
}

export function isFrame({ tag }: PageElement): boolean {
  return tag === 'frame' || tag === 'iframe';
}

/** Identifies an element or a document across captures. */
export function keyOf(subject: PageElement | PageDocument): string {
  return `${'agent' in subject ? subject.agent : subject.document.agent}:${subject.id}`;
}

const FAR = -900;

/** A layer that is fixed to the window shows, although the box around it is parked far to the left of the page. */
function isBackOnPage({ bounds }: PageElement, ownFlags: number): boolean {
  return (ownFlags & Flag.fixed) !== 0 && bounds.x + bounds.width < FAR;
}

function flagsFrom(parent: PageElement, ownFlags: number, { $z }: Details): number {
  const isCutOff =
    (has(parent, 'clipsFlow') && $z === undefined) || (has(parent, 'clipped') && !isBackOnPage(parent, ownFlags));
  return (parent.flags & (Flag.deferred | Flag.ticker)) | (isCutOff ? Flag.clipped : 0);
}

/** Null when the window had no document to capture. `note` is shown each element before its children have come. */
export function buildTree(
  records: CaptureRecord[],
  agent: string,
  note?: (element: PageElement) => void,
): PageDocument | null {
  const open: (PageElement | PageDocument)[] = [];
  for (const record of records) {
    const depth = record[0];
    const holder = open[depth - 1];
    const parent = holder && 'tag' in holder ? holder : null;
    if (record.length !== 2) {
      if (!holder) continue;
      const [, id, tag, ownFlags, x, y, width, height, details] = record;
      const flags = ownFlags | (parent ? flagsFrom(parent, ownFlags, details) : 0);
      // A slot with no box of its own only stands for what it shows.
      if (tag === 'slot' && parent && !(ownFlags & Flag.sized)) {
        open[depth] = parent;
        continue;
      }
      const document = 'tag' in holder ? holder.document : holder;
      const index = parent?.children.length ?? 0;
      const bounds = { x, y, width, height };
      const element = { id, tag, flags, bounds, details, document, parent, index, children: [], memory: [] };
      if (parent) parent.children.push(element);
      else document.root = element;
      open[depth] = element;
      note?.(element);
    } else if (typeof record[1] === 'string') {
      if (parent && !has(parent, 'clipsFlow'))
        parent.children.push({ text: record[1], parent, index: parent.children.length });
    } else if ('empty' in record[1]) {
      parent?.document.hiddenFields.push({ ...record[1], parent });
    } else {
      const document = { ...record[1], agent, root: null, frame: parent, hiddenFields: [] };
      if (parent) parent.content = document;
      open[depth] = document;
    }
  }
  return (open[0] as PageDocument | undefined) ?? null;
}

export function topOf({ document }: PageElement): PageDocument {
  return document.frame ? topOf(document.frame) : document;
}

export function childElements(element: PageElement): PageElement[] {
  return element.children.filter((child): child is PageElement => !isText(child));
}

/** The root and everything below it in one document, in document order. */
export function elementsOf(root: PageElement | null): PageElement[] {
  const found: PageElement[] = [];
  const visit = (element: PageElement): void => {
    found.push(element);
    for (const child of element.children) if (!isText(child)) visit(child);
  };
  if (root) visit(root);
  return found;
}

export function closest(element: PageElement | null, test: (candidate: PageElement) => boolean): PageElement | null {
  let node = element;
  while (node && !test(node)) node = node.parent;
  return node;
}

export function holds(outer: PageNode | null, element: PageElement): boolean {
  return closest(element, (at) => at === outer) !== null;
}

// eslint-disable-next-line no-restricted-syntax -- Counts the calls of `remembered`, which all happen as modules load.
let slots = 0;

/**
 * Remembers what was worked out for a node. A tree does not change once it is interpreted. The values are kept on the
 * node, since weak maps took a third of the time on a large grid.
 */
export function remembered<Key extends Remembering, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const slot = slots++;
  return (key) => {
    const known = (key.memory ??= [])[slot];
    return (known === undefined ? (key.memory[slot] = compute(key)) : known) as Value;
  };
}

export function isConcealed(element: PageElement): boolean {
  return has(element, 'invisible') || has(element, 'clipped');
}

/** An element with no size of its own still shows when it wraps something that floats. */
export function isSeen(element: PageElement): boolean {
  return !isConcealed(element) && (has(element, 'sized') || childElements(element).some(isSeen));
}

/** A frame shrunk to a line or to nothing exists for posting forms or keeping a login alive. */
export function isSeenFrame(element: PageElement): boolean {
  return isFrame(element) && !isConcealed(element) && element.bounds.width > 4 && element.bounds.height > 4;
}

/** The root, then the root of each frame that can be seen below it. */
export function rootsFrom(root: PageElement): PageElement[] {
  const frames = elementsOf(root).filter(isSeenFrame);
  return [root, ...frames.flatMap(({ content }) => (content?.root ? rootsFrom(content.root) : []))];
}

export function shownRoots(top: PageDocument | null): PageElement[] {
  return top?.root ? rootsFrom(top.root) : [];
}

/** Every element of every frame, seen or not, by its key. */
export const elementsByKey = remembered((top: PageDocument): Map<string, PageElement> => {
  const index = new Map<string, PageElement>();
  const documents = [top];
  for (const document of documents) {
    for (const element of elementsOf(document.root)) {
      index.set(keyOf(element), element);
      if (element.content) documents.push(element.content);
    }
  }
  return index;
});

export function documentsOf(top: PageDocument): PageDocument[] {
  return [top, ...[...elementsByKey(top).values()].flatMap(({ content }) => content ?? [])];
}
