import { expect, test } from 'vitest';
import { buildTree, childElements } from '../../src/reading/tree.ts';
import { LastingRefs } from '../../src/browser/identity/refs.ts';

function issueButtons(refs: LastingRefs, window: string, agent: string, count: number) {
  const records: any[] = [
    [0, { id: 0, url: 'http://127.0.0.1/' }],
    [1, 1, 'body', 0, 0, 0, 9, 9, {}],
    ...Array.from({ length: count }, (_, at) => [2, at + 2, 'button', 0, 0, 0, 9, 9, {}]),
  ];
  return childElements(buildTree(records, agent)!.root!).map((button) => refs.issue(window, button));
}

test.each([
  ['a window', { window: 'popup' }, [false, false, false, true]],
  ['a page', { agent: 'a' }, [false, false, true, true]],
  ['an element', { agent: 'a', ids: [3, 99] }, [true, false, true, true]],
])('the refs of %s that has gone are forgotten in time, and no others', (_, gone, kept) => {
  const refs = new LastingRefs();
  const given = [
    ...issueButtons(refs, 'popup', 'a', 2),
    ...issueButtons(refs, 'popup', 'b', 1),
    ...issueButtons(refs, 'main', 'c', 1),
  ];
  const isKnown = (ref) => {
    try {
      return !!refs.lookUp(ref);
    } catch {
      return false;
    }
  };
  refs.retire(gone);
  expect(given.every(isKnown)).toBe(true);
  issueButtons(refs, 'main', 'later', 1000);
  refs.retire({ agent: 'later' });
  refs.retire({ agent: 'none' });
  expect(given.map(isKnown)).toEqual(kept);
});
