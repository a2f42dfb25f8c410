// Targets as release 67dcc0f recorded them, on a page whose controls have other names or roles today.
import { expect, test } from 'vitest';
import { recordTarget } from '../../src/flows/recognising/recorded-targets.ts';
import { matchesIn } from '../../src/flows/recognising/targets.ts';
import { elementsOf, type PageElement } from '../../src/reading/tree.ts';
import { captured } from '../support/captures.ts';

const skinned = (words: string) => `<span style="position:relative"><input type=radio name=bed id=${words}>
  <ins onclick="1" style="position:absolute;left:0;top:0;width:22px;height:22px"></ins></span><label for=${words}>${words}</label>`;
const PAGE = `<table><tr><td><input type=checkbox id=first><td>Breakfast<td><input type=checkbox id=second><td>Parking</table>
  <div><div id=status>No room is free</div><div><input id=room></div></div>
  <p><label>Phone <input id=phone> <small>with the area code</small></label>
  <p>${skinned('Single')}${skinned('Double')}</p>
  <table><tr><td>Floor<td><a href=# id=floor>second</a><tr><td>Beds<td><a href=# id=beds>2</a><tr><td>View<td>garden</table>
  <div id=heat style="position:relative;width:200px;height:8px;cursor:pointer">
  <span tabindex=0 style="position:absolute;left:42px;width:16px;height:16px"></span></div>`;

/** A skin is known by the box under it. */
const idOf = (element: PageElement) => element.details['id'] ?? `over ${idOf(elementsOf(element.parent)[1])}`;

test.each([
  [{ role: 'checkbox', name: 'first' }, 'first'],
  [{ role: 'checkbox', name: 'Breakfast' }, 'second'],
  [{ role: 'textbox', name: 'No room is free' }, 'room'],
  [{ role: 'textbox', name: 'Phone with the area code' }, 'phone'],
  [{ role: 'button', tag: 'ins', name: '', row: { 'below 1, 1': 'Double' } }, 'over Double'],
  [{ role: 'link', name: '2', row: { Floor: 'Beds' } }, 'beds'],
  [{ role: 'button', tag: 'div', name: 'heat' }, 'heat'],
])('%j finds what it was recorded on', async (target, id) => {
  const [page] = await captured(PAGE);
  expect(matchesIn(page, target, {}).map(idOf)).toEqual([id]);
});

const DRAWN = `<div><input type=checkbox name=cot id=cot style="position:absolute;opacity:0;cursor:pointer"><label style="display:block;padding:2px 24px;cursor:pointer">Cot</label></div>
  <div class=dropdown><select hidden></select><button id=size>Single</button></div>
  <div role=switch aria-checked=true><span id=knob style="display:inline-block;width:16px;height:16px;cursor:pointer"></span></div>
  <p><label><input type=checkbox> Late</label></p>
  <table><tr><th style="position:relative">Key<div style="position:absolute;left:0;top:0">Key</div><th>Guest
  <tr><td>K1<td><a href=# id=one>Open</a><tr><td>K2<td><a href=# id=two>Open</a></table>`;

test.each([
  [{ role: 'checkbox', name: 'cot' }, ['cot']],
  [{ role: 'button', name: 'Single' }, ['size']],
  [{ role: 'button', tag: 'span', name: 'knob' }, ['knob']],
  [{ role: 'link', name: 'Open', row: { 'Key Key': 'K2' } }, ['two']],
  [{ role: 'checkbox', name: 'checkbox' }, []],
])('%j, among drawn controls, finds %j', async (target, ids) => {
  const [page] = await captured(DRAWN);
  expect(matchesIn(page, target, {}).map(idOf)).toEqual(ids);
});

const ICONS = `<button id=save><i style="display:inline-block;width:24px;overflow:hidden;font-family:'Some Icons'">save</i> Book</button>
  <div><b>Cot</b><div><div><div><button id=cot role=switch style="width:40px;height:20px"></button></div></div></div></div>
  <p><input id=nights aria-label="Numeric Editor"></p>
  <ul><li><a id=sign onclick=1>►</a> <a href=#a>Rooms</a><ul hidden><li>Single</ul></ul>`;

test.each([
  [{ role: 'button', name: 'save Book' }, 'save'],
  [{ role: 'textbox', name: 'Numeric Editor' }, 'nights'],
  [{ role: 'switch', name: 'cot' }, 'cot'],
  [{ role: 'button', tag: 'a', name: '►' }, 'sign'],
])('%j, among icons, finds what it was recorded on', async (target, id) => {
  const [page] = await captured(ICONS);
  expect(matchesIn(page, target, {}).map(idOf)).toEqual([id]);
});

test.each([
  ['first', { role: 'checkbox', name: 'Breakfast', renamed: true }],
  ['second', { role: 'checkbox', name: 'Parking', renamed: true }],
  ['Single', { role: 'radio', name: 'Single' }],
])("%s is recorded by today's name, and marked only if that is new", async (id, expected) => {
  const [page] = await captured(PAGE);
  const element = elementsOf(page.root).find(({ details }) => details['id'] === id)!;
  const { target } = recordTarget(page, element, undefined, false);
  expect(target).toEqual(expected);
  expect(matchesIn(page, target, {}).map(idOf)).toEqual([id]);
});

const SIGN = 'style="display:inline-block;width:16px;height:16px;cursor:pointer"';
const LISTS = `<p><label>Room</label> <button id=room aria-haspopup=listbox style="width:120px">Single</button></p>
  <div><label>Wing</label> <div id=wing role=button aria-haspopup=listbox style="width:120px">East</div></div>
  <div role=checkbox aria-checked=false><span ${SIGN}></span><span id=cot onclick=1>Cot</span></div>
  <ul class=tree><li><span id=halls class="switch node-close" aria-label=Expand ${SIGN}></span><span>Halls</span></ul>
  <p>Floor <span style="position:relative"><a href=# style="position:absolute;right:0;width:18px;height:18px"></a><input id=floor></span></p>
  <p><label>Late <input id=late type=checkbox role=switch aria-label=Off></label></p>`;

test.each([
  [{ role: 'button', name: 'Single' }, 'room'],
  [{ role: 'button', tag: 'div', name: 'East' }, 'wing'],
  [{ role: 'button', tag: 'span', name: 'Cot' }, 'cot'],
  [{ role: 'expander', tag: 'span', name: 'Expand' }, 'halls'],
  [{ role: 'textbox', name: 'floor' }, 'floor'],
  [{ role: 'checkbox', name: 'Off' }, 'late'],
])('%j, among lists and switches, finds what it was recorded on', async (target, id) => {
  const [page] = await captured(LISTS);
  expect(matchesIn(page, target, {}).map(idOf)).toEqual([id]);
});

const RENAMED = `<p><label>Rate</label><br><input id=rate aria-label="Numeric Text Box"></p>
  <ul><li><a href=#a id=link><span id=words class=tab-text style="cursor:pointer">Guests</span></a></ul><style>a { cursor: default }</style>
  <p>Room: <span id=room style="display:inline-block;position:relative;width:120px;height:24px;cursor:pointer">Twin<i
    style="position:absolute;right:4px;top:8px;width:12px;height:8px;background:url(/down.gif) no-repeat"></i></span></p>
  <ul class=tree><li><svg id=sign class=arrow width=16 height=16 style="cursor:pointer"><title>Rightwards</title></svg><span>East</span></ul>
  <div style="width:200px;height:6px"><div id=knob style="width:10px;height:16px"></div></div>
  <p><i id=_on class=ion-arrow-right style="display:inline-block;width:16px;height:16px;cursor:pointer"></i></p>
  <p>Remarks <iframe name=ed srcdoc="<body id=text contenteditable=true></body>"></iframe></p>
  <script>knob.onmousedown = () => {}</script>`;

test.each([
  [{ role: 'textbox', name: 'Numeric Text Box' }, 'rate'],
  [{ role: 'tab', tag: 'span', name: 'Guests' }, 'words'],
  [{ role: 'button', tag: 'span', name: 'Twin' }, 'room'],
  [{ role: 'expander', tag: 'svg', name: 'Rightwards' }, 'sign'],
  [{ role: 'button', tag: 'div', name: 'knob' }, 'knob'],
  [{ role: 'button', tag: 'i', name: 'arrow' }, '_on'],
  [{ role: 'textbox', name: 'ed', frame: 'ed' }, 'text'],
])('%j, which is now known better, finds what it was recorded on', async (target, id) => {
  const [page] = await captured(RENAMED);
  expect(matchesIn(page, target, {}).map(idOf)).toEqual([id]);
});
