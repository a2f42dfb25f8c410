import {
  cellsOf,
  columns,
  load,
  mapped,
  parts,
  selectedParts,
  ticks,
  tickRow,
  exportAsText,
  tickUrgent,
} from '../stock.ts';
import type { Library } from '../task.ts';

const page = (markup: string, script: string) =>
  `${load('/dhtmlx-suite/codebase/dhtmlx.css', '/dhtmlx-suite/codebase/dhtmlx.js')}${markup}<script>var g;${script}</script>`;
const BOX = '<div id=g style="width:520px;height:260px;position:relative"></div>';
const grid = (count: number, before = '', then = '') =>
  page(
    BOX,
    `var all=${parts(count)};g=new dhtmlXGridObject('g');g.setImagePath('/dhtmlx-suite/codebase/imgs/');
    g.setHeader('No,Item,Qty,Checked');g.setInitWidths('110,150,100,110');g.setColTypes('ro,ro,ed,ch');g.init();${before};
    g.parse({rows:${mapped('all', '{id:one.no,data:[one.no,one.item,""+one.qty,+one.ok]}')}},'json');${then}`,
  );
const tree = (before: string) =>
  page(
    BOX,
    `g=new dhtmlXTreeObject('g','100%','100%',0);g.setImagePath('/dhtmlx-suite/codebase/imgs/dhxtree_material/');${before};
    g.insertNewChild(0,'Wiring','Wiring');g.insertNewChild(0,'Painting','Painting');g.insertNewChild(0,'Handover','Handover')`,
  );

export default {
  name: 'DHTMLX',
  packages: { 'dhtmlx-suite': '5.0.1' },
  tasks: [
    { name: 'export a grid', page: grid(30), act: columns, state: cellsOf('all') },
    {
      name: 'export a grid that draws its rows on scrolling',
      page: grid(150, 'g.enableSmartRendering(true)'),
      act: columns,
      state: cellsOf('all'),
    },
    { name: 'read a column of drawn check boxes', page: grid(6), act: ticks, state: mapped('all', 'one.ok') },
    {
      name: 'tick a row',
      page: grid(3),
      act: (agent) => tickRow(agent, 'P-101', true),
      state: 'g.getCheckedRows(3)',
      expected: 'P-100,P-101,P-102',
    },
    {
      name: 'say which row is selected',
      page: grid(6, '', `g.selectRowById('P-103')`),
      act: selectedParts,
      state: '[g.getSelectedRowId()]',
    },
    {
      name: 'drag a node into another',
      page: tree('g.enableDragAndDrop(true)'),
      act: (agent) => agent.drag('Handover', 'Wiring'),
      state: `g.getParentId('Handover')`,
      expected: 'Wiring',
    },
    {
      name: 'set a date that only its calendar can set',
      page: page(
        '<label>Due <input id=d readonly></label>',
        `g=new dhtmlXCalendarObject('d');g.hideTime();g.setDate('2031-01-10')`,
      ),
      act: (agent) => agent.fill('Due', '2031-05-02'),
      state: `document.getElementById('d').value`,
      expected: '2031-05-02',
    },
    {
      name: 'choose in a drawn list',
      page: page(
        BOX,
        `g=new dhtmlXForm('g',[{type:'combo',name:'depot',label:'Depot',labelWidth:80,inputWidth:200,readonly:true,
        options:[{value:'c',text:'Central'},{value:'n',text:'North'},{value:'s',text:'South'}]}])`,
      ),
      act: (agent) => agent.select('Depot', 'South'),
      state: `g.getItemValue('depot')`,
      expected: 's',
    },
    {
      name: 'tick a drawn box of a form, and say which are ticked',
      page: page(
        BOX,
        `g=new dhtmlXForm('g',[{type:'settings',position:'label-right'},{type:'checkbox',name:'Paid',label:'Paid',checked:true},
        {type:'checkbox',name:'Cancelled',label:'Cancelled'},{type:'checkbox',name:'Urgent',label:'Urgent'}])`,
      ),
      act: tickUrgent,
      state: `['Paid','Cancelled','Urgent'].filter(function(name){return g.isItemChecked(name)})`,
    },
    {
      name: 'choose an item of a submenu',
      page: page(
        '<div id=g></div>',
        `var chosen=[];g=new dhtmlXMenuObject({parent:'g',items:[{id:'file',text:'File',items:[{id:'print',text:'Print'},
        {id:'export',text:'Export',items:[{id:'text',text:'As text'}]}]}]});g.attachEvent('onClick',function(id){chosen.push(id)})`,
      ),
      act: exportAsText,
      state: 'chosen',
      expected: ['text'],
    },
  ],
} satisfies Library;
