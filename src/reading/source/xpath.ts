// XPath 1.0 over the source. This file and its library are loaded on first use.
import xpath from 'xpath';
import { Failure, messageOf, type Outcome } from '../../common/errors.ts';
import type { Query } from './tree.ts';
import { isSourceElement, SourceAttribute, type SourceElement, type SourceNode, type SourceParent } from './tree.ts';

type Found = SourceNode | SourceParent | SourceAttribute;

interface NodeSet {
  nodes: Found[];
  size: number;
  tree: unknown;
  addArray(nodes: Found[]): void;
}

// The library's own typings leave the class out, and want nodes of a whole DOM.
const { parse, XNodeSet } = xpath as unknown as {
  parse(text: string): { evaluate(options: { node: SourceParent; isHtml: boolean }): unknown };
  XNodeSet: { new (): NodeSet; prototype: NodeSet };
};

// The library searches a set for each node that it adds, which takes seconds over the cells of a large grid.
XNodeSet.prototype.addArray = function (this: NodeSet, nodes) {
  this.nodes = [...new Set(this.nodes.concat(nodes))];
  this.size = this.nodes.length;
  this.tree = null;
};

function syntaxFault(path: string, error: unknown): Outcome {
  const unquoted = path.replace(/"[^"]*"|'[^']*'/g, '');
  const differ = (open: string, close: string): boolean => unquoted.split(open).length !== unquoted.split(close).length;
  const unpaired = /["']/.test(unquoted)
    ? 'quote'
    : differ('[', ']')
      ? 'square brackets'
      : differ('(', ')') && 'parentheses';
  return { is: 'xpathMalformed', path, unpaired, reason: messageOf(error) };
}

function attributesIn(text: string): string[] | null {
  if (/@\s*(\*|node\s*\()|attribute\s*::|lang\s*\(/.test(text)) return null;
  return ['id', ...[...text.matchAll(/@\s*([^\s=!<>/|,()[\]]+)/g)].map(([, name = '']) => name.toLowerCase())];
}

/** A text node or an attribute stands for its element. */
function elementOf(node: Found): SourceElement[] {
  const element = node instanceof SourceAttribute ? node.ownerElement : node.type === 'text' ? node.parentNode : node;
  return isSourceElement(element) ? [element] : [];
}

export function xpathQuery(text: string): Query {
  let parsed: ReturnType<typeof parse>;
  try {
    parsed = parse(text);
  } catch (error) {
    throw new Failure('INVALID_ARGUMENT', syntaxFault(text, error));
  }
  return {
    text,
    attributes: attributesIn(text),
    all(node) {
      let result: unknown;
      try {
        result = parsed.evaluate({ node, isHtml: true });
      } catch (error) {
        throw new Failure('INVALID_ARGUMENT', { is: 'xpathFailed', path: text, reason: messageOf(error) });
      }
      if (!(result instanceof XNodeSet)) throw new Failure('INVALID_ARGUMENT', { is: 'xpathGivesValue', path: text });
      return [...new Set(result.nodes.flatMap(elementOf))].sort((a, b) => a.order - b.order);
    },
    *shortened() {
      for (const { index } of [...text.matchAll(/(?<=[\w*\])])[/[]/g)].reverse()) {
        try {
          yield xpathQuery(text.slice(0, index));
        } catch {
          // The cut fell inside a predicate or a string.
        }
      }
    },
  };
}
