// Drawn controls whose markup says too little or the wrong thing, on stored captures.
import { expect, test } from 'vitest';
import { linesOf } from './stored.ts';

const sign = (attributes: string) =>
  `<i ${attributes} style="display:inline-block;width:16px;height:16px;cursor:pointer"></i>`;
const picture = (name: string, height = 8) =>
  `<div style="position:absolute;right:4px;top:8px;width:12px;height:${height}px;background:url(/${name}.gif) no-repeat"></div>`;
const field = (name: string, height?: number) =>
  `<div class=button-box style="display:inline-block;position:relative;width:120px;height:24px;cursor:pointer">Twin${picture(name, height)}</div>`;

test.each([
  ['only says its kind', '<label>Rate</label><div><input aria-label="Numeric Text Box"></div>', '@textbox Rate'],
  ['is a name that ends so', '<label>Rate</label><div><input aria-label="Money box"></div>', '@textbox Money box'],
])('a box whose spoken name %s', async (_, markup, line) => {
  expect((await linesOf(markup)).at(-1)).toBe(line);
});

test.each([
  ['a caption and an arrow down', `<span>Room :</span> ${field('down')}`, '@select Room = Twin'],
  ['an arrow down and no caption', `<span>Rooms</span> ${field('down')}`, '@button Twin'],
  ['a caption and a square icon', `<span>Room :</span> ${field('move_down', 12)}`, '@button Twin'],
  ['a caption and another picture', `<span>Room :</span> ${field('bin')}`, '@button Twin'],
])('a line with %s', async (_, markup, line) => {
  expect((await linesOf(markup)).at(-1)).toBe(line);
});

test('the label of a drawn list is no button, though it listens', async () => {
  const lines = await linesOf(`<div onclick="g.focus()"><label id=l>Room</label></div>
    <div id=g role=button aria-haspopup=listbox aria-labelledby=l style="width:150px;height:24px">Twin</div>`);
  expect(lines).toEqual(['@select Room = Twin']);
});

test('the tags of a list of several choices are no list of their own', async () => {
  const tag = `<li role=option style="float:left">Twin <button type=button>×</button></li>`;
  const lines = await linesOf(`<ul role=listbox class=multiselect-tags style="height:24px">${tag}</ul>`);
  expect(lines.join()).not.toContain('@select');
});

test.each([
  ['only points', sign('class=icon-right'), '@expander East collapsed'],
  ['points, and has a name', sign('class=icon-down title="Move down"'), '@button Move down'],
  [
    'is an SVG with a title',
    '<svg class=arrow width=16 height=16 style="cursor:pointer"><title>Rightwards</title></svg>',
    '@expander East collapsed',
  ],
])('a picture before a node, which %s', async (_, picture, line) => {
  expect((await linesOf(`<ul class=tree><li>${picture}<span>East</span></ul>`))[0]).toBe(line);
});

test('an icon on a thin bar is no slider', async () => {
  const icon = '<div title="Delete line" onmousedown="1" style="width:16px;height:16px"></div>';
  expect(await linesOf(`<div style="width:300px;height:4px">${icon}</div>`)).toEqual(['@button Delete line']);
});

test('an editor in a frame is named by the words before it', async () => {
  const lines = await linesOf(`<p>Remarks <iframe id=ed srcdoc="<body contenteditable=true></body>"></iframe></p>`);
  expect(lines.at(-1)).toBe('@textbox Remarks');
});

test('a radio button that declares itself is shown once', async () => {
  const markup = `<div role=radio aria-checked=true style="cursor:pointer"><div style="display:inline-block;width:20px;height:20px"><b
    style="display:block;height:16px"></b><input type=radio checked style="visibility:hidden;position:absolute"></div><span>Cash</span></div>`;
  expect(await linesOf(markup)).toEqual(['@radio Cash checked']);
});

test('a layer that is fixed to the window shows, though its holder is parked off the page', async () => {
  const layer = (position: string, words: string) =>
    `<div style="position:${position};left:20px;top:20px">${words}</div>`;
  const parked = `<div style="position:absolute;left:-9999px;top:-9999px">Spare${layer('fixed', 'Sure?')}${layer('absolute', 'Away')}<div style="overflow:hidden;position:relative;height:9px">${layer('absolute;margin:10020px', 'Cut')}</div></div>`;
  expect(await linesOf(parked)).toEqual(['Sure?']);
});

test('the speck that takes the keys of a code editor is not named by the code', async () => {
  const lines = await linesOf(`<div style="position:relative;height:99px"><textarea name=code
    style="position:absolute;left:40px;top:14px;width:1px;height:1px;padding:0;opacity:0"></textarea><div style="position:absolute;left:36px">a = 1</div></div>`);
  expect(lines).toEqual(['@textbox code?', 'a = 1']);
});

test('a tab whose words have a cursor of their own is one control, and says that it is open', async () => {
  const tab = (name: string, classes = '') =>
    `<li class="${classes}"><a href=# style="cursor:default"><span class=tab-text style="cursor:pointer">${name}</span></a>`;
  const lines = await linesOf(`<ul>${tab('Rooms', 'my-tab-strip-active')}${tab('Guests')}</ul>`);
  expect(lines).toEqual(['@link Rooms selected', '@link Guests']);
});

test('a speck that only holds the focus is no link', async () => {
  const speck = '<a href=# tabindex=-1 style="position:absolute;width:1px;height:1px"></a>';
  expect(await linesOf(`${speck}<a href=# tabindex=-1>Help</a>`)).toEqual(['@link Help']);
});

test.each([
  ['a picture', `<button aria-label="Next year"><span onclick="1">${sign('')}</span></button>`, '@button Next year'],
  ['words', '<button><span onclick="1">Book</span></button>', '@button Book'],
])('a button is one control, though the box around %s in it has a handler', async (_, markup, line) => {
  expect(await linesOf(markup)).toEqual([line]);
});

test('two arrows are named by the way that they point', async () => {
  const lines = await linesOf(sign('class=ion-arrow-left') + sign('class=ion-arrow-right'));
  expect(lines).toEqual(['@button arrow left?', '@button arrow right?']);
});

test.each([
  ['is called a select', 'tree-select', '@select Room = Twin'],
  ['is not', 'summary', '@button Twin'],
])('a wide line with a label and no arrow, which %s', async (_, name, line) => {
  const markup = `<label>Room</label><div class=${name} style="width:300px;height:24px;cursor:pointer">Twin</div>`;
  expect((await linesOf(markup)).at(-1)).toBe(line);
});

test('a switch is not named by the word for its position', async () => {
  const lines =
    await linesOf(`<div id=name>Cot</div><div><button role=switch aria-checked=false aria-labelledby="name word"
    style="width:40px;height:20px"></button><span id=word>Off</span></div>`);
  expect(lines).toContain('@switch Cot unchecked');
});

test.each([
  ['says that it opens', 'aria-expanded=false', true],
  ['does not', '', false],
])('the first thing that invites a click, in a node that %s', async (_, attributes, isSwitch) => {
  const lines = await linesOf(
    `<ul role=tree><li role=treeitem ${attributes}>${sign('class=lead')}<span>East</span></ul>`,
  );
  expect(lines.includes('@expander East collapsed')).toBe(isSwitch);
});

test("a list is not named by its own choice, which does not include its arrow's character", async () => {
  const lines = await linesOf(`<p id=name>Room</p><div role=combobox aria-labelledby="name choice"
    style="width:200px;height:24px"><span id=choice>Twin</span><i>&#xe70d;</i></div>`);
  expect(lines.at(-1)).toBe('@select Room = Twin');
});

test('a dialog that only comes after its mask is in front', async () => {
  const lines = await linesOf(`<button>Archive</button><div role=dialog style="position:fixed;inset:0"><div
    style="position:absolute;inset:0"></div><div style="position:relative;margin:99px"><button>Yes</button></div></div>`);
  expect(lines).toEqual(['@button Yes', '@button Archive']);
});
