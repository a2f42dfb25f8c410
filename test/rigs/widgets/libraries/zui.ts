import { setTimeout as sleep } from 'node:timers/promises';
import { THINKING_MS } from '../agent.ts';
import { load, mapped, parts } from '../stock.ts';
import type { Library, Task } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (part: string, markup: string, script: string) =>
  `${load('/zui/dist/css/zui.css', '/zui/dist/lib/jquery/jquery.js', '/zui/dist/js/zui.js', ...(part ? ['css', 'js'].map((kind) => `/zui/dist/lib/${part}.${kind}`) : []))}
  <div style="width:600px;margin:20px">${markup}</div><script>var g=$('#g');${script}</script>`;
const grid = (count: number, options = '') =>
  page(
    'datagrid/zui.datagrid',
    `<div id=g class=datagrid><div class=datagrid-container></div>${options.includes('pager') ? '<div class=pager></div>' : ''}</div>`,
    `var all=${parts(count)};g.datagrid({${options}dataSource:{array:${parts(count)},cols:[{name:'no',label:'No'},{name:'item',label:'Item'},{name:'qty',label:'Qty'}]}})`,
  );
const TABLE = page(
  'datatable/zui.datatable',
  '<div id=g></div>',
  `var all=${parts(6)};g.datatable({checkable:true,data:{cols:[{text:'No',width:100},{text:'Item',flex:true,width:600},{text:'Qty',width:80}],
  rows:${mapped('all', '{id:one.no,data:[one.no,one.item,one.qty]}')}}})`,
);

/** The grid is drawn by a timer after the load, which a script outruns and a model does not. */
const unhurried = (task: Task): Task => ({ ...task, act: (agent) => sleep(THINKING_MS).then(() => task.act(agent)) });

export default {
  name: 'ZUI',
  packages: { zui: '1.10.0' },
  tasks: [
    unhurried(usual.exportGrid(grid(6))),
    unhurried(usual.exportGrid(grid(120, 'height:300,'), undefined, ' that recycles its rows')),
    unhurried(usual.exportPages(grid(18, 'states:{pager:{page:1,recPerPage:5}},'))),
    usual.exportGrid(TABLE, undefined, ' with frozen columns'),
    usual.tickARow(TABLE, `g.data('zui.datatable').checks.checks`),
    usual.searchInList(
      page(
        'picker/zui.picker',
        `<label>Depot</label><select id=g class=form-control>${usual.DEPOTS.map((one) => `<option value=${one}>${one}`).join('')}</select>`,
        'g.picker()',
      ),
      'g.val()',
    ),
    usual.pickDate(
      page(
        'datetimepicker/datetimepicker',
        '<label for=g>Due</label><input id=g class=form-control readonly value=2031-01-10>',
        `g.datetimepicker({minView:2,autoclose:1,format:'yyyy-mm-dd'})`,
      ),
      `new Date(g.val().replace(/-/g,'/')).toDateString()`,
    ),
    usual.chooseInTree(
      page(
        '',
        '<ul id=g class=tree><li><a href=#>Fit-out</a><ul><li><a href=#>Wiring</a><li><a href=#>Painting</a></ul><li><a href=#>Handover</a></ul>',
        `var chosen=[];g.tree().on('click','a',function(){chosen.push(this.innerText)})`,
      ),
      'chosen',
    ),
  ],
} satisfies Library;
