// CSS selectors over the source. This file and its libraries are loaded on first use.
import { compile, type Options, selectAll, selectOne } from 'css-select';
import { isTraversal, parse, type Selector, stringify } from 'css-what';
import { Failure, messageOf } from '../../common/errors.ts';
import type { Query } from './tree.ts';
import { isSourceElement, type SourceDocument, type SourceElement, type SourceNode, sourceText } from './tree.ts';

type Node = SourceNode | SourceDocument;

const options: Options<Node, SourceElement> = {
  // As in querySelectorAll: below a scope, "table td" may name a table outside it.
  relativeSelector: false,
  adapter: {
    isTag: isSourceElement,
    getName: ({ tagName }) => tagName,
    getAttributeValue: ({ properties }, name) => properties[name],
    hasAttrib: ({ properties }, name) => name in properties,
    getChildren: (node) => (node.type === 'text' ? [] : node.children),
    getParent: ({ parentNode }) => parentNode,
    getSiblings: (node) => node.parentNode?.children ?? [node],
    prevElementSibling(node) {
      let previous = node.previousSibling;
      while (previous && !isSourceElement(previous)) previous = previous.previousSibling;
      return previous;
    },
    getText: sourceText,
    removeSubsets: (nodes) => nodes,
  },
};

const STRUCTURAL = /^(nth-|first-|last-|only-|scope$|root$|empty$|i?contains$)/;
// What :checked, :disabled, :link and their like are worked out from.
const STATE_ATTRIBUTES = 'type checked selected multiple disabled readonly required href lang'.split(' ');

function attributesIn(selectors: Selector[][]): string[] {
  return selectors.flat().flatMap((part) => {
    if (part.type === 'attribute') return [part.name.toLowerCase()];
    if (part.type !== 'pseudo') return [];
    if (Array.isArray(part.data)) return attributesIn(part.data);
    const filter = /^nth-/.test(part.name) && /\sof\s(.+)/is.exec(part.data ?? '')?.[1];
    return filter ? attributesIn(parse(filter)) : STRUCTURAL.test(part.name) ? [] : STATE_ATTRIBUTES;
  });
}

/** `> td` starts from the scope, and `:scope` is the document's root element when there is no other. */
function anchored(parts: Selector[]): Selector[] {
  const scope = { type: 'pseudo', name: 'scope', data: null } as Selector;
  return parts[0] && isTraversal(parts[0]) ? [scope, ...parts] : parts;
}

function checked(text: string): Selector[][] {
  try {
    const selectors = parse(text);
    if (selectors.length === 0) throw new Error('it is empty');
    if (selectors.some((parts) => isTraversal(parts.at(-1) as Selector))) throw new Error('it ends in a combinator');
    compile(stringify(selectors.map(anchored)), options);
    return selectors;
  } catch (error) {
    const reason = messageOf(error)
      .trim()
      .replace(/found$/, 'found its end');
    throw new Failure('INVALID_ARGUMENT', { is: 'notCssSelector', selector: text, reason });
  }
}

export interface CssQuery extends Query {
  first(scope: SourceElement | SourceDocument): SourceElement | null;
}

export function cssQuery(text: string): CssQuery {
  const selectors = checked(text);
  const whole = stringify(selectors.map(anchored));
  const [parts = []] = selectors;
  const isScoped = whole.includes(':scope');
  const shared = compile(whole, options);
  const testIn = (scope: SourceElement | SourceDocument): typeof shared =>
    isScoped ? compile(whole, options, scope.type === 'root' ? scope.documentElement : scope) : shared;
  return {
    text,
    attributes: attributesIn(selectors),
    all: (scope) => selectAll(testIn(scope), scope, options),
    first: (scope) => selectOne(testIn(scope), scope, options),
    *shortened() {
      for (let length = parts.length - 1; length > 0; length--)
        if (!isTraversal(parts[length - 1] as Selector)) yield cssQuery(stringify([parts.slice(0, length)]));
    },
  };
}
