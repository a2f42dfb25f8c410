/**
 * Goes ahead of a page's own markup, and counts every use of a node's getters and methods in all frames.
 * A getter such as innerHTML reads a whole subtree at one touch, so the length of what it gives is counted too.
 */
export const DOM_COUNTER = `<script>(() => {
  const count = (top.domCount ??= { nodes: new Set(), reads: 0, characters: 0 });
  const BULK = /^(innerHTML|outerHTML|innerText|textContent)$/;
  const counting = (inner, key, nodeOf) => function (...args) {
    const value = inner.apply(this, args);
    count.nodes.add(nodeOf(this, args));
    count.reads++;
    if (BULK.test(key)) count.characters += value?.length ?? 0;
    return value;
  };
  for (const name of Object.getOwnPropertyNames(window)) {
    if (!/^(Node|Element|CharacterData|Text|Document|HTML\\w*Element)$/.test(name)) continue;
    const { prototype } = window[name];
    for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      const part = member.get ? 'get' : 'value';
      if (key === 'constructor' || typeof member[part] !== 'function' || !member.configurable) continue;
      Object.defineProperty(prototype, key, { ...member, [part]: counting(member[part], key, (node) => node) });
    }
  }
  window.getComputedStyle = counting(getComputedStyle, '', (_, [node]) => node);
})()</script>`;

/** A WebDriver script that gives the counts and starts them again. */
export const TAKE_COUNTS = `const count = window.top.domCount;
const taken = { nodes: count.nodes.size, reads: count.reads, characters: count.characters };
Object.assign(count, { nodes: new Set(), reads: 0, characters: 0 });
return taken;`;
