// Copies any value of the page as plain data, with no help from the page's JSON, toJSON or array methods.
import { append, includes } from './lists.ts';
import { decode, encode } from './codec.ts';
import { describe } from './dom.ts';
import type { Mask } from './secrets.ts';
import type { Copy } from './state-protocol.ts';

type Loose = Record<string, unknown>;

interface Limits {
  depth: number;
  /** Roughly the characters that the copy takes as JSON. */
  size: number;
}

const inherited: Loose = {};
const classOf = inherited['toString'] as () => string;
// What a value costs besides its text. It also bounds the statements that a copy takes.
const ITEM_SIZE = 4;
const BRIEF = { depth: 2, size: 2000 };

export function messageOf(thrown: unknown): string {
  try {
    const { name, message } = (thrown || {}) as Loose;
    return typeof message === 'string' ? (name ? name + ': ' : '') + message : '' + thrown;
  } catch {
    return '(unreadable)';
  }
}

/** For an object that is better named than listed. */
function nameOf(object: Loose, kind: string): string | null {
  if (/Error|Exception/.test(kind)) return messageOf(object);
  if (/Date|RegExp|String|Number|Boolean|URL\]|Location/.test(kind)) return '' + object;
  // Below mode 9 every host object says that it is a plain one.
  if (object['window'] && object['document'] && object['setTimeout']) return '(window)';
  if (typeof object['nodeType'] !== 'number' || !object['nodeName']) return null;
  const node = object as unknown as DomElement;
  if (node.nodeType === 1 && node.ownerDocument) return '<' + describe(node, node.ownerDocument) + '>';
  return node.nodeType === 3 ? node.nodeValue : '(' + node.nodeName + ')';
}

export function copyOf(root: unknown, limits: Limits, mask: Mask): Copy {
  const copy: Copy = { cut: false };
  const above: unknown[] = [];
  let room = limits.size;

  function hasRoom(): boolean {
    if (room <= 0) copy.cut = true;
    return room > 0;
  }

  function text(whole: string): string {
    // Masked before it is cut, or half of a secret would stay.
    const masked = mask(whole, room);
    const kept = masked.substring(0, room);
    if (kept.length < masked.length) copy.cut = true;
    room -= kept.length;
    return kept;
  }

  function member(holder: Loose, key: string | number): unknown {
    const depth = above.length;
    try {
      // An ActiveX method would be called by reading it.
      return (typeof holder[key] as string) === 'unknown' ? '(function)' : visit(holder[key]);
    } catch {
      above.length = depth;
      return '(unreadable)';
    }
  }

  function contents(object: Loose, kind: string): unknown {
    const items: unknown[] = [];
    if (/\b(Map|Set)\]/.test(kind)) {
      (object['forEach'] as PageFunction).apply(object, [
        (item: unknown, key: unknown) => {
          if (hasRoom()) append(items, visit(/Set/.test(kind) ? item : [key, item]));
        },
      ]);
      return items;
    }
    const count = object['length'];
    // A collection of the DOM, or of a library such as jQuery.
    if (typeof count === 'number' && (/Array/.test(kind) || 'item' in object || 'splice' in object)) {
      for (let i = 0; i < count && hasRoom(); i++) items[i] = member(object, i);
      return items;
    }
    const fields: Loose = {};
    for (const key in object) {
      // Old libraries add their helpers to Object.prototype, and each frame has its own.
      const own = inherited['hasOwnProperty'] as (name: string) => boolean;
      const value = member(object, key);
      if (value !== '(function)' || own.apply(object, [key])) fields[text(key)] = value;
      if (!hasRoom()) break;
    }
    return fields;
  }

  function visit(value: unknown): unknown {
    room -= ITEM_SIZE;
    if (typeof value === 'string') return text(value);
    if (typeof value === 'number') return value - value === 0 ? value : '' + value;
    if (value === null || typeof value === 'boolean' || typeof value === 'undefined') return value;
    const object = value as Loose;
    // From mode 9 on, an <object> element is a function.
    if (typeof value === 'function' && !object['nodeType']) return '(function)';
    if (typeof value !== 'object' && typeof value !== 'function') return text('' + (value as number).toString());

    const kind = classOf.apply(object, []);
    const name = nameOf(object, kind);
    if (name !== null) return text(name);
    if (includes(above, value)) return '(circular)';
    if (above.length >= limits.depth) {
      copy.cut = true;
      return '(object)';
    }
    append(above, value);
    const inside = contents(object, kind);
    above.length--;
    return inside;
  }

  copy.value = member({ root }, 'root');
  return copy;
}

/** The codec's escapes would hide a secret from masking, and are no use to a reader. */
function unescaped(json: string): string {
  return json.replace(/\\u[0-9a-f]{4}/g, (escape) => decode('"' + escape + '"') as string);
}

/** A value that was logged or thrown, in a line. It is not masked yet. */
export function textOf(given: unknown): string {
  const { value } = copyOf(given, BRIEF, (same) => same);
  return value && typeof value === 'object' ? unescaped(encode(value)) : '' + value;
}
