import { load, mapped, parts, setQuantity } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const JQUERY = '/jquery/dist/jquery.js';
const UI = [JQUERY, '/components-jqueryui/jquery-ui.js', '/components-jqueryui/themes/base/jquery-ui.css'];
const page = (files: string[], count: number, script: string) =>
  `${load(...files)}<div id=g style="width:600px;margin:20px"></div><script>var all=${parts(count)},data=${parts(count)};${script}</script>`;

const jsGrid = (count: number, options = '', last = '') =>
  page(
    [JQUERY, '/jsgrid/dist/jsgrid.css', '/jsgrid/dist/jsgrid-theme.css', '/jsgrid/dist/jsgrid.js'],
    count,
    `$('#g').jsGrid({width:600,data:data,${options}fields:[{name:'no',title:'No',type:'text',editing:false},{name:'item',title:'Item',type:'text'},{name:'qty',title:'Qty',type:'number'}${last}]})`,
  );
const jTable = (count: number, options = '') =>
  page(
    [...UI, '/jtable/lib/themes/metro/blue/jtable.css', '/jtable/lib/jquery.jtable.js'],
    count,
    `$('#g').jtable({title:'Parts',${options}actions:{listAction:function(_,at){var from=at.jtStartIndex||0;
    return{Result:'OK',TotalRecordCount:data.length,Records:data.slice(from,from+(at.jtPageSize||99))}}},
    fields:{id:{key:true,list:false},no:{title:'No'},item:{title:'Item'},qty:{title:'Qty'}}}).jtable('load')`,
  );
const J_TABLE_CHOSEN = mapped(`$('#g').jtable('selectedRows')`, `$(one).data('record').no`);
const paramQuery = (count: number, options = '', first = '') =>
  page(
    [...UI, '/pqgridf/pqgrid.min.css', '/pqgridf/pqgrid.ui.min.css', '/pqgridf/pqgrid.min.js'],
    count,
    `$('#g').pqGrid({width:600,height:340,title:'Parts',dataModel:{data:data},${options}
    colModel:[${first}{title:'No',dataIndx:'no',width:120},{title:'Item',dataIndx:'item',width:160},{title:'Qty',dataIndx:'qty',dataType:'integer',width:90}]})`,
  );
const gridJs = (count: number, options = '') =>
  page(
    ['/gridjs/dist/theme/mermaid.css', '/gridjs/dist/gridjs.umd.js'],
    count,
    `new gridjs.Grid({data:data,${options}columns:[{id:'no',name:'No'},{id:'item',name:'Item'},{id:'qty',name:'Qty'}]}).render(g)`,
  );

export default {
  name: 'Small grids',
  packages: {
    'components-jqueryui': '1.12.1',
    gridjs: '6.2.0',
    jquery: '1.12.4',
    jsgrid: '1.5.3',
    jtable: '2.6.0',
    pqgridf: '3.5.1',
  },
  tasks: [
    usual.exportPages(jsGrid(18, 'paging:true,pageSize:5,'), undefined, ', in jsGrid'),
    usual.exportGrid(jsGrid(40, 'height:300,'), undefined, ' that scrolls, in jsGrid'),
    {
      name: 'edit a cell, and save its row, in jsGrid',
      page: jsGrid(4, 'editing:true,', `,{type:'control'}`),
      async act(agent) {
        await setQuantity(agent, 'P-102', '33');
        await agent.click('Update');
      },
      state: 'data[2].qty',
      expected: 33,
    },
    usual.exportPages(jTable(38, 'paging:true,pageSize:10,'), undefined, ', in jTable'),
    usual.selectARow(jTable(5, 'selecting:true,'), J_TABLE_CHOSEN, ', in jTable'),
    usual.tickARow(
      jTable(5, 'selecting:true,multiselect:true,selectingCheckboxes:true,'),
      J_TABLE_CHOSEN,
      ', in jTable',
    ),
    usual.exportPages(
      paramQuery(18, `pageModel:{type:'local',rPP:5,rPPOptions:[5,10]},`),
      undefined,
      ', in ParamQuery',
    ),
    usual.exportGrid(
      paramQuery(120, 'virtualY:true,virtualX:true,'),
      undefined,
      ' that recycles its rows, in ParamQuery',
    ),
    usual.exportGrid(paramQuery(5, 'freezeCols:1,'), undefined, ' with a frozen column, in ParamQuery'),
    usual.readGroups(
      paramQuery(6, `groupModel:{on:true,dataIndx:['shelf']},`, `{title:'Shelf',dataIndx:'shelf',hidden:true},`),
      mapped('all', '[one.no,one.shelf]'),
      ', in ParamQuery',
    ),
    usual.selectARow(
      paramQuery(5, `editable:false,selectionModel:{type:'row',mode:'single'},`),
      mapped(`$('#g').pqGrid('selection',{type:'row',method:'getSelection'})`, 'one.rowData.no'),
      ', in ParamQuery',
    ),
    usual.editACell(paramQuery(4), 'data[2].qty', ', in ParamQuery'),
    usual.findQuantity(paramQuery(5), 'all[3].qty', ', in ParamQuery'),
    usual.exportPages(gridJs(18, 'pagination:{limit:5},sort:true,'), undefined, ', in Grid.js'),
  ],
} satisfies Library;
