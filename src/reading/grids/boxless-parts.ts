// Parts of a table that have no box, or lie in tags that have none. They are made what a person takes them for.
import { Flag } from '../../page/protocol.ts';
import { childElements, closest, has, isText, type PageElement, type PageNode } from '../tree.ts';

const isWrapper = ({ tag }: PageElement): boolean => tag === 'slot' || tag.includes('-');

/** The row or the section around a part of a table, if a library's own tags stand between the two. */
export function holderPastWrappers({ tag, parent }: PageElement): PageElement | null {
  const holder = /^t[rdh]$/.test(tag) && parent && isWrapper(parent) ? closest(parent, (at) => !isWrapper(at)) : null;
  return holder && /^(table|thead|tbody|tfoot|tr)$/.test(holder.tag) ? holder : null;
}

/** A cell with no box takes that of its wrapper. */
export function dropWrappers(holder: PageElement): void {
  const unwrapped = (node: PageNode): PageNode[] => {
    if (isText(node) || !isWrapper(node)) return [node];
    const parts = node.children.flatMap(unwrapped);
    const own = parts.filter((part): part is PageElement => !isText(part) && /^t[rdh]$/.test(part.tag));
    const [only, other] = own;
    if (only && !other && !has(only, 'sized'))
      Object.assign(only, { bounds: node.bounds, flags: only.flags | (node.flags & (Flag.sized | Flag.block)) });
    return only ? parts : [node];
  };
  holder.children = holder.children.flatMap(unwrapped);
  holder.children.forEach((child, index) => Object.assign(child, { parent: holder, index }));
}

/** A row or a section that has no box of its own, as with `display: contents`, and so leaves its cells to a CSS grid. */
export function isBoxless(element: PageElement): boolean {
  const isPart = /^(tr|thead|tbody|tfoot)$/.test(element.tag) || /^row(group)?$/.test(element.details['role'] ?? '');
  return isPart && !has(element, 'sized') && !has(element, 'block');
}

export function fitAroundChildren(element: PageElement): void {
  const boxes = childElements(element).flatMap(({ bounds }) => (bounds.width > 0 ? bounds : []));
  if (boxes.length === 0) return;
  element.bounds = boxes.reduce((all, one) => {
    const [x, y] = [Math.min(all.x, one.x), Math.min(all.y, one.y)];
    const right = Math.max(all.x + all.width, one.x + one.width);
    return { x, y, width: right - x, height: Math.max(all.y + all.height, one.y + one.height) - y };
  });
  element.flags |= Flag.sized | Flag.block;
}
