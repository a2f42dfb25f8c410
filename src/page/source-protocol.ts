// The operations that read the DOM as it was written, hidden parts included.

export interface SourceRequest {
  /** Ids of the elements to read from. One that has gone is left out. */
  roots: number[];
  /** Null for all. Naming them is far cheaper in modes 5 and 7, which enumerate every attribute that could be there. */
  attributes: string[] | null;
  /** Only the elements with these tags, each as a child of its root. Null for the whole tree. */
  only: string[] | null;
  text: boolean;
}

export interface SourceFacts {
  /** On a root: the encoding of its document. */
  charset?: string;
  /** On a field: the id of its form, which need not be an ancestor. */
  form?: number;
}

/** Attributes come as name, value, name, value. A root has depth 0. */
export type SourceRecord =
  | [depth: number, id: number, tag: string, attributes: string[], facts: SourceFacts | null]
  | [depth: number, text: string];

export type SourceChunk = Chunk<SourceRecord>;

export interface Chunk<Item> {
  records: Item[];
  /** `changed`: the page moved under the walk between two chunks. */
  end: 'done' | 'more' | 'changed';
  tooDeep: boolean;
}

export interface PrefilterRequest {
  /** The id of a table's body, and the first of its child nodes to test. */
  id: number;
  from: number;
  /** The source of a regular expression, which is matched ignoring case. */
  pattern: string;
  /** The search stops once it has more rows than this. */
  most: number;
}

export interface SourceOperations {
  source: [SourceRequest, SourceChunk];
  resumeSource: [Record<string, never>, SourceChunk];
  /** The ids of the rows that may match, and where to go on. Null when the table has gone. */
  prefilterRows: [PrefilterRequest, { rows: number[]; next: number | null } | null];
}
