import type { Mask } from './mask.ts';

/** Converts script results as the driver does, and keeps the elements that it has given out. */
export function createValues(win: any, mask: Mask) {
  const { defineProperty, ownKeys } = win.Reflect;
  const { stringify } = win.JSON;
  const { WeakMap } = win;
  const random = win.Math.random;
  const nodeType = mask.native(win.Node.prototype, 'nodeType');
  const isConnected = mask.native(win.Node.prototype, 'isConnected');
  const documentOf = mask.native(win.Node.prototype, 'ownerDocument');

  /** It is kept on the element's own document, since the driver registers an element whatever its frame. */
  function register(document: any) {
    if (!document.__standInElements) {
      defineProperty(document, '__standInElements', { value: { nodes: { __proto__: null }, guids: new WeakMap() } });
    }
    return document.__standInElements;
  }

  function guidOf(node: any): string {
    const { nodes, guids } = register(documentOf(node));
    if (!guids.has(node)) {
      const guid = 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => ((random() * 16) | 0).toString(16));
      guids.set(node, guid);
      nodes[guid] = node;
    }
    return guids.get(node);
  }

  function isElement(value: unknown): boolean {
    try {
      return nodeType(value) === 1;
    } catch {
      return false;
    }
  }

  function encode(value: any, depth = 0): string {
    if (value === undefined || value === null) return 'null';
    if (typeof value !== 'object' && typeof value !== 'function') return stringify(value);
    if (isElement(value)) return `{"element-6066-11e4-a52e-4f735466cecf":"${guidOf(value)}"}`;
    if (depth > 200 || value.window === value) throw new Error('cyclic');
    let text = '';
    // Anything with a length becomes an array.
    if ('length' in value) {
      for (let i = 0; i < value.length; i++) text += `${i ? ',' : ''}${encode(value[i], depth + 1)}`;
      return `[${text}]`;
    }
    if (typeof value.toJSON === 'function') return encode(value.toJSON(), depth + 1);
    for (const key of ownKeys(value)) text += `${text ? ',' : ''}${stringify(key)}:${encode(value[key], depth + 1)}`;
    return `{${text}}`;
  }

  /** Only an attached element of this window's document can be used. */
  function find(guid: string) {
    const node = register(win.document).nodes[guid];
    return node && isConnected(node) && documentOf(node) === win.document ? node : null;
  }

  function element(guid: string) {
    const node = find(guid);
    if (!node) throw new Error('stale');
    return node;
  }

  return { encode, find, element };
}
