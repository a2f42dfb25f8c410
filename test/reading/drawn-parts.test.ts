// Lists, boxes, trees and captions that are known by their shape and their place, on stored captures.
import { expect, test } from 'vitest';
import { linesOf } from './stored.ts';

const sized = (width: number, more = '') => `style="display:inline-block;width:${width}px;height:16px;${more}"`;
const CLEAR = 'position:absolute;opacity:0';
const right = (markup: string) => `<div style="float:right;height:24px">${markup}</div>`;
const button = (arrow: string) => `<button style="cursor:pointer">Single <i class=${arrow} ${sized(12)}></i></button>`;
const drawnBox = (tick: string) =>
  `<div class=my-checkbox ${sized(16)}><div ${sized(16)}><span class="${tick}" ${sized(10)}></span></div></div>`;
const node = (inside: string) => `<div role=tree><div role=treeitem aria-expanded=false>${inside}</div></div>`;

test.each([
  ['a see-through notice', `Rooms <div style="${CLEAR}">Loading</div>`, ['Rooms']],
  [
    'a see-through list that the mouse passes through',
    `Rooms <div style="${CLEAR};pointer-events:none"><a href=#>Single</a></div>`,
    ['Rooms'],
  ],
  ['a see-through link that takes clicks', `<div style="${CLEAR}"><a href=#>Edit</a></div>`, ['@link Edit']],
  ['see-through text in the flow, as before it is scrolled to', '<p style="opacity:0">Rooms', ['Rooms']],
  [
    'a notice that is about to fade in',
    `<style>@keyframes in{to{opacity:1}}</style><div style="${CLEAR};animation:in 1s 999s">Saved</div>`,
    ['Saved'],
  ],
  [
    'a button that says that it opens a list, over the box that carries its value',
    `<label>Room</label> <div role=button aria-haspopup=listbox ${sized(120)}>Single</div><input tabindex=-1 style="${CLEAR}">`,
    ['@select Room = Single'],
  ],
  [
    'such a button in a list that was made from a select',
    `<label for=r>Room</label> <div style="display:inline-block"><select id=r style="position:absolute;clip:rect(0 0 0 0)"><option>Single</select><button aria-haspopup=listbox ${sized(120)}>Single</button></div>`,
    ['@select Room = Single'],
  ],
  ['a button with an arrow, after a label', `<label>Room</label> ${button('caret-down')}`, ['@select Room = Single']],
  ['such a button with no label', button('caret-down'), ['@button Single']],
  ['a button whose arrow leads on', `<label>Room</label> ${button('arrow-right')}`, ['Room', '@button Single']],
  ['an anchor in the tab order', '<a tabindex=0>File</a>', ['@button File']],
  [
    'the spare entry of a list',
    '<div role=option>Single</div><div role=option style="height:20px"><span style="visibility:hidden">Old</span></div>',
    ['@option Single'],
  ],
  ['a box of nested blocks', `${drawnBox('my-checkbox-check-checked')} Cot`, ['@checkbox Cot checked', 'Cot']],
  [
    "a radio button's caption that takes clicks",
    '<div role=radio aria-checked=true><span style="cursor:pointer">Cot</span></div>',
    ['@radio Cot checked'],
  ],
  [
    "a tree's switch that is called by its picture, in a button",
    node(
      `<span role=button><i class=arrow aria-label="arrow right" ${sized(16, 'cursor:pointer')}></i></span><span>Rooms</span>`,
    ),
    ['@treeitem Rooms collapsed', '@expander Rooms collapsed'],
  ],
  [
    "a node's box in a block of its own",
    node('<div style="display:flex"><div><input type=checkbox></div><div>Rooms</div></div>'),
    ['@treeitem: collapsed', '@checkbox Rooms unchecked', 'Rooms'],
  ],
  [
    'captions that float to the right with their boxes',
    `<div>${['1-5 of 9', '<input>', 'Rows:', '<input>', 'Page:'].map(right).join('')}</div>`,
    ['1-5 of 9', '@textbox Rows', '@textbox Page'],
  ],
  [
    'captions in a writing that runs from the right',
    `<div dir=rtl>${['שם:', '<input>', 'עיר:', '<input>'].map(right).join('')}</div>`,
    ['@textbox שם', '@textbox עיר'],
  ],
  [
    "a choice before a list's box",
    `<div style="padding-top:20px"><div style="position:absolute;top:8px">Room</div>
      <div style="display:flex;cursor:pointer"><span>Single</span><input readonly></div></div>`,
    ['Single', '@textbox Room readonly'],
  ],
])('%s', async (_, markup, lines) => {
  expect(await linesOf(markup, { values: true })).toEqual(lines);
});
