// Walks the DOM in chunks and without recursion. A visitor says what to record, and where to descend.
import { isElement } from './dom.ts';
import type { Chunk } from './source-protocol.ts';
import { find, type KnownDocument, type KnownElement } from './registry.ts';

// One chunk stays well under the 5,000,000 statements at which IE offers to stop a script.
const NODES_PER_CHUNK = 6000;
export const CHARACTERS_PER_NODE = 40;
export const MAX_DEPTH = 1000;

/** The children of `parent` from `next` on. */
export interface Level {
  /** Null above a document's root. */
  parent: KnownElement | null;
  owner: KnownDocument;
  next: DomNode | null;
  depth: number;
}

export interface Walk<Own extends Level, Item> {
  stack: Own[];
  records: Item[];
  /** What this chunk has cost so far, in nodes. */
  spent: number;
  tooDeep: boolean;
  /** Gives the level's next node in place of the next sibling, unless it returns undefined. */
  pick(level: Own): DomNode | null | undefined;
  visitText(text: string, level: Own): void;
  visitElement(element: DomElement, level: Own): void;
}

export function firstChildOf(element: DomElement, tag: string): DomNode | null {
  // A form's field named "firstChild" hides the property.
  return tag === 'form' ? element.childNodes[0] || null : element.firstChild;
}

/** With `resumes`, first checks that the page has not changed under the walk since the last chunk. */
export function nextChunk<Own extends Level, Item>(walk: Walk<Own, Item>, resumes?: boolean): Chunk<Item> {
  const { stack, records } = walk;
  for (let i = 0; resumes && i < stack.length; i++) {
    const { parent, owner, next } = stack[i]!;
    if (!find((parent || owner).id) || (parent && next && next.parentNode !== parent.element))
      return { records: [], end: 'changed', tooDeep: walk.tooDeep };
  }
  for (walk.spent = 0; stack.length && walk.spent < NODES_PER_CHUNK; walk.spent++) {
    const level = stack[stack.length - 1]!;
    let node = walk.pick(level);
    if (node === undefined) {
      node = level.next;
      level.next = node && level.parent ? node.nextSibling : null;
    }
    if (!node) stack.length--;
    else if (node.nodeType === 3) walk.visitText(node.nodeValue || '', level);
    else if (isElement(node)) walk.visitElement(node, level);
  }
  walk.records = [];
  return { records, end: stack.length ? 'more' : 'done', tooDeep: walk.tooDeep };
}
