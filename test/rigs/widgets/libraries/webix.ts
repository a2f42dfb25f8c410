import {
  cellsOf,
  columns,
  load,
  mapped,
  parts,
  selectedParts,
  ticks,
  tickRow,
  openReturns,
  exportAsText,
  tickUrgent,
  choosePainting,
} from '../stock.ts';
import type { Library } from '../task.ts';

const page = (view: string, then = '') =>
  `${load('/webix/webix.css', '/webix/webix.js')}<div id=g></div>
  <script>var g=webix.ui({container:'g',width:540,${view}});${then}</script>`;
const grid = (count: number, then = '') =>
  page(
    `view:'datatable',height:260,select:'row',data:${parts(count)},columns:[{id:'no',header:'No'},{id:'item',header:'Item'},
    {id:'qty',header:'Qty'},{id:'ok',header:'Checked',template:'{common.checkbox()}'}]`,
    then,
  );
const form = (...fields: string[]) => page(`view:'form',elements:[${fields}]`);
const tree = (options: string) =>
  page(
    `view:'tree',height:260,${options},data:[{id:'jobs',value:'Fit-out',data:[{id:'wiring',value:'Wiring'},
    {id:'painting',value:'Painting'}]},{id:'end',value:'Handover'}]`,
  );

export default {
  name: 'Webix',
  packages: { webix: '4.2.4' },
  tasks: [
    { name: 'export a grid', page: grid(5), act: columns, state: cellsOf('g.serialize()') },
    { name: 'export a grid that recycles its rows', page: grid(120), act: columns, state: cellsOf('g.serialize()') },
    { name: 'read a column of check boxes', page: grid(5), act: ticks, state: mapped('g.serialize()', '!!one.ok') },
    {
      name: 'tick a row',
      page: grid(3),
      act: (agent) => tickRow(agent, 'P-101', true),
      state: mapped('g.serialize()', '!!one.ok'),
      expected: [true, true, true],
    },
    {
      name: 'say which row is selected',
      page: grid(5, 'g.select(4)'),
      act: selectedParts,
      state: '[g.getSelectedItem().no]',
    },
    {
      name: 'choose in a drawn list',
      page: form(`{view:'richselect',name:'depot',label:'Depot',value:'Central',options:['Central','North','South']}`),
      act: (agent) => agent.select('Depot', 'South'),
      state: 'g.getValues().depot',
      expected: 'South',
    },
    {
      name: 'choose a suggestion',
      page: form(`{view:'combo',name:'depot',label:'Depot',options:['Central','North','South']}`),
      act: (agent) => agent.select('Depot', 'North'),
      state: 'g.getValues().depot',
      expected: 'North',
    },
    {
      name: 'set a date that only its calendar can set',
      page: form(`{view:'datepicker',name:'due',label:'Due',format:'%Y-%m-%d',value:new Date(2031,0,10)}`),
      act: (agent) => agent.fill('Due', '2031-05-02'),
      state: `webix.Date.dateToStr('%Y-%m-%d')(g.getValues().due)`,
      expected: '2031-05-02',
    },
    {
      name: 'tick a drawn box of a form, and say which are ticked',
      page: form(
        ...['Paid', 'Cancelled', 'Urgent'].map(
          (name, at) => `{view:'checkbox',name:'${name}',labelRight:'${name}',value:${Number(at === 0)}}`,
        ),
      ),
      act: tickUrgent,
      state: `['Paid','Cancelled','Urgent'].filter(function(name){return g.getValues()[name]})`,
    },
    {
      name: 'move a slider',
      page: form(`{view:'slider',name:'level',label:'Level',value:20,title:webix.template('#value#')}`),
      act: (agent) => agent.fill('Level', '65'),
      state: '+g.getValues().level',
      expected: 65,
    },
    {
      name: 'open a tab, and say which is open',
      page: page(`view:'tabbar',value:'Orders',options:['Orders','Returns','Notes']`),
      act: openReturns,
      state: '[g.getValue()]',
    },
    {
      name: 'choose an item of a submenu',
      page: page(
        `view:'menu',data:[{id:'file',value:'File',submenu:['Print',{id:'export',value:'Export',submenu:['As text']}]}],
        on:{onMenuItemClick:function(id){chosen.push(id)}}`,
        'var chosen=[]',
      ),
      act: exportAsText,
      state: 'chosen',
      expected: ['As text'],
    },
    {
      name: 'open a node, and choose its child',
      page: tree('select:true'),
      act: choosePainting,
      state: 'g.getSelectedId()',
      expected: 'painting',
    },
    {
      name: 'drag a node above another',
      page: tree('drag:true'),
      act: (agent) => agent.drag('Handover', 'Fit-out'),
      state: 'g.getFirstId()',
      expected: 'end',
    },
  ],
} satisfies Library;
