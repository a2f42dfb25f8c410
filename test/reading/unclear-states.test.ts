// Boxes and switches of which the page says two things, or nothing, on stored captures.
import { expect, test } from 'vitest';
import { linesOf, recordsOf } from './stored.ts';

const catcher = (classes: string, attributes: string, opacity = 0) =>
  `Cot <div class="${classes}" style="display:inline-block;position:relative;width:36px;height:20px"><input type=checkbox ${attributes}
    style="position:absolute;margin:0;width:36px;height:20px;opacity:${opacity}"></div>`;
const radio = (name: string, isOn: boolean) => `<span role=radio aria-checked=${isOn}>${name}</span>`;
const square = (classes: string, style = '') =>
  `<span class="${classes}" style="display:inline-block;width:16px;height:16px;cursor:pointer;${style}"></span>`;

test.each([
  ['is drawn on, over a field that is off', catcher('switcher is-checked', ''), 'state unclear'],
  ['is drawn off, over a field that is on', catcher('switcher is-unchecked', 'checked'), 'state unclear'],
  ['is off by its field, and on by its ARIA', catcher('', 'role=switch aria-checked=true'), 'state unclear'],
  ['is drawn as its field is', catcher('switcher is-checked', 'checked'), 'checked'],
  ['has a field that a form sends', catcher('switcher is-checked', 'name=cot'), 'unchecked'],
  ['has no class for its state', catcher('switcher', 'checked'), 'checked'],
  ['shows the field itself', catcher('switcher is-checked', '', 1), 'unchecked'],
])('a switch that %s', async (_, markup, state) => {
  expect((await linesOf(markup)).at(-1)).toMatch(new RegExp(`^@checkbox \\S+ ${state}$`));
});

test('of two radio buttons that are on in one group, neither is known to be', async () => {
  const [on, off] = [radio('Cash', true), radio('Card', false)];
  expect(await linesOf(`<div>${on}${off}${radio('Bill', true)}</div>`)).toEqual([
    '@radio Cash state unclear',
    '@radio Card unchecked',
    '@radio Bill state unclear',
  ]);
  for (const between of [' Sent by ', '<hr>'])
    expect((await linesOf(`<div>${on}${off}${between}${radio('Post', true)}</div>`)).join()).not.toContain('unclear');
});

test.each([
  ['no box shows how "on" is said', 'checkbox', 'checkbox', ['☐?', '☐?']],
  ['one box shows it', 'checkbox checked', 'checkbox', ['☑', '☐']],
  ['one box is partly on', 'checkbox checkbox-half', 'checkbox unchecked', ['☐?', '☐']],
])('a column of drawn boxes in which %s', async (_, first, second, signs) => {
  const rows = [first, second].map((classes, at) => `<tr><td>R-${at}<td>${square(classes)}`).join('');
  const { lines } = await recordsOf(`<table><tr><th>Room<th>Clean${rows}</table>`);
  expect(lines.slice(1)).toEqual(signs.map((sign, at) => `R-${at}|${sign}`));
});

test('a box whose label says that it is on', async () => {
  const lines = await linesOf(`<label class="field is-checked">${square('checkbox')}<span>Cot</span></label>`);
  expect(lines[0]).toBe('@checkbox Cot checked');
});

test('a switch that calls itself a button keeps its role while its knob is halfway', async () => {
  const part = (left: number, words = '') =>
    `<div style="position:absolute;top:0;left:${left}px;width:22px;height:22px">${words}</div>`;
  const markup = `Cot <div role=button class="lever_switch on" style="display:inline-block;position:relative;width:70px;height:26px;cursor:pointer">${part(24)}${part(2, 'ON')}${part(46, 'OFF')}</div>`;
  expect((await linesOf(markup)).at(-1)).toMatch(/^@checkbox .*\bchecked$/);
});
