// Turns each server's text into one flat list, so that all are judged and driven by the same rules.

export interface Item {
  ref?: string;
  role: string;
  name: string;
  /** Marked as something to click, by its role, its cursor or a link around it. */
  clickable: boolean;
  checked: boolean;
}

export type Reader = (text: string) => Item[];

const CLICKABLE = /^(button|link)$/;
const OUR_ROLE = /^(button|link|textbox|password|select|checkbox|radio|table)\b:? ?/;
const OUR_STATE = /( (required|disabled|readonly|checked|unchecked|\(filled\)))*( = .*| \(\d+ options?\))?$/;

function readOurPiece(piece: string): Item {
  const [, ref, rest = ''] = /^(?:\[(e\d+)\] )?(.*)$/.exec(piece)!;
  if (!ref) return { role: 'text', name: rest, clickable: false, checked: false };
  if (/^[☐☑]/.test(rest)) return { ref, role: 'checkbox', name: '', clickable: false, checked: rest[0] === '☑' };
  // In a table's cell, a link goes without its role.
  const role = OUR_ROLE.exec(rest)?.[1] ?? 'link';
  const name = rest.replace(OUR_ROLE, '').replace(OUR_STATE, '');
  return { ref, role, name, clickable: CLICKABLE.test(role), checked: / checked\b/.test(rest) };
}

export const readOurs: Reader = (text) =>
  text
    .split('\n')
    // The page's lines are indented; a minus marks one that has gone.
    .filter((line) => /^ +(?!- )\S/.test(line))
    .flatMap((line) => line.replace(/^ +([+~] )?/, '').split(/ \| | (?=\[e\d+\] )/))
    .map(readOurPiece);

/** Reads an indented tree, in which what lies inside a link or a button can be clicked too. */
function treeReader(readLine: (line: string) => Item | undefined): Reader {
  return (text) => {
    let clickableDepth = Infinity;
    return text.split('\n').flatMap((line) => {
      const item = readLine(line.trimStart());
      if (!item) return [];
      const depth = line.search(/\S/);
      if (depth > clickableDepth) return [{ ...item, clickable: true }];
      clickableDepth = item.clickable ? depth : Infinity;
      return [item];
    });
  };
}

export const readPlaywright = treeReader((line) => {
  const match = /^- '?([a-z]+)(?: "(.*?)")?((?: \[[^\]]*\])*)'?(?:: ?(.*))?$/.exec(line);
  if (!match) return undefined;
  const [, role = '', name, marks = '', content = ''] = match;
  return {
    ref: /\[ref=(\w+)\]/.exec(marks)?.[1],
    role,
    // What follows a text box's colon is its value.
    name: name ?? (role === 'textbox' ? '' : content),
    clickable: CLICKABLE.test(role) || marks.includes('[cursor=pointer]'),
    checked: marks.includes('[checked]'),
  };
});

export const readDevTools = treeReader((line) => {
  const match = /^uid=(\w+)(?: (\w+))?(?: "(.*?)"(?= |$))?(.*)$/.exec(line);
  if (!match) return undefined;
  const [, ref, role = 'text', name = '', marks = ''] = match;
  return { ref, role, name, clickable: CLICKABLE.test(role), checked: / checked\b/.test(marks) };
});
