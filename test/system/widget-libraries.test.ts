// Widgets that we did not write, from the libraries that old applications are built with.
import { expect, test } from 'vitest';
import { refIn } from '../../src/selftest/caller.ts';
import { npmPackage } from '../rigs/lab/support/cache.ts';
import { linesIn, sharedReader } from '../reading/support.ts';
import { serveFolder } from './support/folder.ts';

const jquery = serveFolder(() => npmPackage('jquery', '1.12.4'));
const easyui = serveFolder(() => npmPackage('jquery-easyui', '1.5.21'));
const jqGrid = serveFolder(() => npmPackage('free-jqgrid', '4.15.5'));
const layui = serveFolder(() => npmPackage('layui-src', '2.6.8'));
const select2 = serveFolder(() => npmPackage('select2', '4.0.13'));
const yui = serveFolder(() => npmPackage('yui2', '2.9.0'));
const reader = sharedReader();

const ORDERS = Array.from({ length: 25 }, (_, index) => ({ no: `SO-${100 + index}`, qty: index }));
const DATA = JSON.stringify(ORDERS);
const load = (library: typeof jquery, style: string, script: string) =>
  `<link rel=stylesheet href="${library.url(style)}"><script src="${jquery.url('dist/jquery.js')}"></script><script src="${library.url(script)}"></script>`;

test.each([
  [
    'easyui',
    () => `${load(easyui, 'css/easyui.css', 'js/jquery.easyui.min.js')}<table id=g></table><script>var all=${DATA};
      $('#g').datagrid({width:500,height:340,pagination:true,frozenColumns:[[{field:'no',title:'No',width:90}]],columns:[[{field:'qty',title:'Qty',width:600}]],
      loader:function(p,done){done({total:25,rows:all.slice(p.page*10-10,p.page*10)})}})</script>`,
  ],
  [
    'jqGrid',
    () => `${load(jqGrid, 'css/ui.jqgrid.css', 'js/jquery.jqgrid.min.js')}<style>.ui-icon{display:block;width:16px;height:16px}</style><table id=g></table><script>
      $('#g').jqGrid({data:${DATA},colNames:['No','Qty'],colModel:[{name:'no',frozen:true},{name:'qty',width:700}],rowNum:10,pager:true,width:600,shrinkToFit:false}).jqGrid('setFrozenColumns')</script>`,
  ],
  [
    'layui',
    () => `${load(layui, 'dist/css/layui.css', 'dist/layui.js')}<table id=g></table><script>
      layui.table.render({elem:'#g',data:${DATA},page:true,width:700,cols:[[{field:'no',title:'No',fixed:'left',width:120},{field:'qty',title:'Qty',width:800}]]})</script>`,
  ],
])("%s's grid with a frozen column is one table, whose pager can be followed", async (_, markup) => {
  await reader.open(markup());
  const page = await reader.caller.call('browser_wait_text', { text: 'SO-109' });
  expect(page.slice(page.indexOf('url:')).match(/SO-103.*/g)).toEqual(['SO-103 | 3']);
  const answer = await reader.caller.call('browser_read_table', { ref: refIn(page, 'table 10'), pages: 5 });
  expect(linesIn(answer)).toEqual(['No | Qty', ...ORDERS.map(({ no, qty }) => `${no} | ${qty}`)]);
});

test("jQuery's handlers, direct and delegated, make controls, and select2 is a select", async () => {
  expect(
    await reader.lines(`${load(select2, 'dist/css/select2.css', 'dist/js/select2.js')}
      <p>Area <select><option>East</select></p><p><span id=own>Reload</span></p><div id=menu><p class=a>New</p><p>Plain</p></div>
      <script>$('select').select2();$('#own').click($.noop);$(document).on('dblclick','#menu > .a',$.noop)</script>`),
  ).toEqual(['@select Area = East', '@button Reload', '@button New (takes double-click)', 'Plain']);
});

test("a cell of YUI's DataTable is filled through an editor that has buttons of its own", async () => {
  const parts = ['yahoo', 'dom', 'event', 'element', 'datasource', 'datatable'];
  const page =
    await reader.open(`<body class=yui-skin-sam><link rel=stylesheet href="${yui.url('build/assets/skins/sam/skin.css')}">
    ${parts.map((part) => `<script src="${yui.url(`build/${part}/${part}.js`)}"></script>`).join('')}<div id=g></div><script>
    var grid=new YAHOO.widget.DataTable('g',[{key:'no'},{key:'qty',editor:new YAHOO.widget.TextboxCellEditor()}],new YAHOO.util.DataSource([{no:'A-1',qty:'5'},{no:'A-2',qty:'7'}]));
    grid.subscribe('cellClickEvent',grid.onEventShowCellEditor)</script>`);
  const typed = await reader.caller.call('browser_fill', { ref: refIn(page, '7'), value: '9' });
  expect(typed).toContain('still open');
  expect(await reader.click(typed, 'button Save')).toMatch(/A-2 \| \[e\d+\] 9/);
});
