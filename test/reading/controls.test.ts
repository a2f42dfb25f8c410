// What the server adds to a page's outline: facts as JSON, and advice. And the outline in an old mode.
import { expect, test } from 'vitest';
import { ieForTest, json, serverForTest } from '../support/server.ts';
import { linesIn, sharedReader } from './support.ts';

const reader = sharedReader();

test('a listener added by script makes a control', async () => {
  const markup = '<p><span id=a>Reload</span></p><p>Plain</p><script>a.addEventListener("click",function(){})</script>';
  expect(await reader.lines(markup)).toEqual(['@button Reload', 'Plain']);
});

test('as JSON, a control says what tells it from its namesakes', async () => {
  const caller = await serverForTest(['--output', 'json']);
  const url = reader.site.page(`<table><tr><td>Sex:<td><input type=radio>M <input type=radio>F</table>
    <table><tr><th>No<th>Do<tr><td>A-1<td><a href="#">Delete</a><tr><td>A-2<td><a href="#" class=disabled>Delete</a></table>`);
  const { controls } = await json(caller, 'browser_start', { url });
  expect(controls.filter(({ tag }) => tag !== 'table')).toMatchObject([
    { label: 'M', group: 'Sex' },
    { label: 'F', group: 'Sex' },
    { label: 'Delete', row_key: 'A-1' },
    { label: 'Delete', row_key: 'A-2', state: ['disabled'] },
  ]);
});

test.each([
  ['<script language=VBScript>Sub Go()\nEnd Sub</script>', /has VBScript.*needs IE mode/],
  [
    '<object id=key classid="clsid:00000000-0000-0000-0000-000000000001" width=90 height=40>x</object>',
    /ActiveX.*needs IE mode/,
  ],
  ['本系统仅支持IE浏览器', /asks for Internet Explorer/],
  ['¶©µ¥²éÑ¯ ¿Í»§Ãû³Æ', /looks garbled/],
])('advice is given once for %s', async (markup, advice) => {
  expect(await reader.open(markup)).toMatch(advice);
  expect(await reader.caller.call('browser_snapshot')).not.toMatch(advice);
});

test('an ordinary page gets no advice', async () => {
  expect(await reader.open('Café déjà vu: only the PIE chart, ±5°, 订单 表示')).not.toMatch(/IE mode|garbled/);
});

test('in mode 5 a label is not taken for a hidden box that has its name, and a hover menu is found', async () => {
  const { caller, site } = await ieForTest(5);
  const url =
    site.page(`<p><label for=a class=check>Urgent</label></p><p><input name=a type=checkbox style="display:none"></p>
    <p onmouseover="showMenu(1)">File</p>`);
  expect(linesIn(await caller.call('browser_start', { url }))).toEqual(['Urgent', '@button File (takes hover)']);
});
