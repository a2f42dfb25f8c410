// The page's source as a hast tree. Its nodes also have the few DOM members that an XPath engine walks by.
import type { SourceFacts, SourceRecord } from '../../page/protocol.ts';
import { collapse } from '../text.ts';
import type { PageDocument } from '../tree.ts';

abstract class Linked {
  parentNode: SourceParent | null = null;
  previousSibling: SourceNode | null = null;
  nextSibling: SourceNode | null = null;

  /** `order` is its place in its document. */
  constructor(readonly order: number) {}

  compareDocumentPosition(other: Linked): number {
    return other.order === this.order ? 0 : other.order < this.order ? 2 : 4;
  }
}

abstract class Holder extends Linked {
  readonly children: SourceNode[] = [];

  get firstChild(): SourceNode | null {
    return this.children[0] ?? null;
  }

  get childNodes(): SourceNode[] {
    return this.children;
  }
}

export class SourceDocument extends Holder {
  memory?: unknown[];
  readonly type = 'root';
  readonly nodeType = 9;
  readonly nodeName = '#document';

  constructor(readonly page: PageDocument) {
    super(0);
  }

  /** The element that was read from. */
  get documentElement(): SourceElement {
    return this.children[0] as SourceElement;
  }

  getElementById(id: string): SourceElement | null {
    return descendantsOf(this).find(({ properties }) => properties['id'] === id) ?? null;
  }
}

class SourceText extends Linked {
  readonly type = 'text';
  readonly nodeType = 3;
  readonly nodeName = '#text';

  constructor(
    order: number,
    readonly ownerDocument: SourceDocument,
    readonly value: string,
  ) {
    super(order);
  }

  get nodeValue(): string {
    return this.value;
  }
}

export class SourceAttribute extends Linked {
  readonly nodeType = 2;
  readonly ownerDocument: SourceDocument;

  constructor(
    order: number,
    readonly ownerElement: SourceElement,
    readonly nodeName: string,
    readonly nodeValue: string,
  ) {
    super(order);
    this.ownerDocument = ownerElement.ownerDocument;
  }

  get name(): string {
    return this.nodeName;
  }
}

export class SourceElement extends Holder {
  readonly type = 'element';
  readonly nodeType = 1;
  private attributeNodes?: SourceAttribute[];

  constructor(
    order: number,
    readonly ownerDocument: SourceDocument,
    /** The same as in a capture. */
    readonly id: number,
    readonly tagName: string,
    /** Attributes, under their names in the markup. */
    readonly properties: Record<string, string>,
    readonly facts: SourceFacts | null,
  ) {
    super(order);
  }

  get key(): string {
    return `${this.ownerDocument.page.agent}:${this.id}`;
  }

  get nodeName(): string {
    return this.tagName;
  }

  get attributes(): { length: number; item(index: number): SourceAttribute | undefined } {
    const nodes = (this.attributeNodes ??= Object.entries(this.properties).map(
      ([name, value], index, all) =>
        new SourceAttribute(this.order + (index + 1) / (all.length + 1), this, name, value),
    ));
    return { length: nodes.length, item: (index) => nodes[index] };
  }
}

export type SourceNode = SourceElement | SourceText;
export type SourceParent = SourceElement | SourceDocument;

/** A CSS selector or an XPath that is known to be well formed. */
export interface Query {
  text: string;
  /** The attributes that it looks at; null when that may be any. */
  attributes: string[] | null;
  /** In document order. */
  all(scope: SourceParent): SourceElement[];
  /** Its beginnings, the longest first. They show where a miss goes wrong. */
  shortened(): Iterable<Query>;
}

function append(parent: SourceParent, child: SourceNode): void {
  const last = parent.children.at(-1) ?? null;
  if (last) last.nextSibling = child;
  child.previousSibling = last;
  child.parentNode = parent;
  parent.children.push(child);
}

function propertiesOf(pairs: string[]): Record<string, string> {
  // The page chooses the names, and "constructor" is one that it may choose.
  const properties = Object.create(null) as Record<string, string>;
  for (let at = 0; at < pairs.length; at += 2) properties[pairs[at] ?? ''] = pairs[at + 1] ?? '';
  return properties;
}

/** One tree for each root among the records. `pages` gives the document of each root, by the root's id. */
export function buildSources(records: SourceRecord[], pages: Map<number, PageDocument>): SourceDocument[] {
  const documents: SourceDocument[] = [];
  const open: SourceParent[] = [];
  records.forEach((record, index) => {
    const page = record[0] === 0 && record.length !== 2 && pages.get(record[1]);
    if (page) documents.push((open[0] = new SourceDocument(page)));
    const [document, parent] = [documents.at(-1), open[record[0]]];
    if (!document || !parent) return;
    if (record.length === 2) return append(parent, new SourceText(index + 1, document, record[1]));
    const [depth, id, tag, attributes, facts] = record;
    append(
      parent,
      (open[depth + 1] = new SourceElement(index + 1, document, id, tag, propertiesOf(attributes), facts)),
    );
  });
  return documents;
}

export function isSourceElement(node: { nodeType: number } | null): node is SourceElement {
  return node?.nodeType === 1;
}

/** In document order. */
export function descendantsOf(root: SourceParent): SourceElement[] {
  const found: SourceElement[] = [];
  const visit = ({ children }: SourceParent): void => {
    for (const child of children) {
      if (!isSourceElement(child)) continue;
      found.push(child);
      visit(child);
    }
  };
  visit(root);
  return found;
}

/** The element, then each that holds it. */
export function lineageOf(element: SourceElement): SourceElement[] {
  const lineage: SourceElement[] = [];
  for (let at: SourceParent | null = element; isSourceElement(at); at = at.parentNode) lineage.push(at);
  return lineage;
}

const SEPARATING = /^(br|p|div|li|dt|dd|td|th|tr|table|caption|h[1-6]|option|pre|blockquote|fieldset|legend|title)$/;

/**
 * All its text, hidden or not, on one line. Below mode 9 IE drops the white space between tags, so cells and blocks
 * are kept apart by their tags.
 */
export function sourceText(node: SourceNode | SourceDocument): string {
  const gather = (current: SourceNode | SourceDocument): string => {
    if (current.type === 'text') return current.value;
    if (current.type === 'element' && current.tagName === 'script' && current !== node) return '';
    const inner = current.children.map(gather).join('');
    return current.type === 'element' && SEPARATING.test(current.tagName) ? ` ${inner} ` : inner;
  };
  return collapse(gather(node));
}
