import {
  cellsOf,
  choosePainting,
  columns,
  exportAsText,
  fillAndLeave,
  load,
  mapped,
  MARKS,
  openReturns,
  parts,
  tickRow,
  tickUrgent,
} from '../stock.ts';
import type { Library } from '../task.ts';

const page = (markup: string, value = `''`) =>
  `${load('/iview/dist/styles/iview.css', '/vue/dist/vue.min.js', '/iview/dist/iview.min.js')}<div id=g style="width:600px;margin:20px">${markup}</div>
  <script>var all=${parts(18)},g=new Vue({el:'#g',data:{all:all,at:1,value:${value},
  jobs:[{title:'Fit-out',children:[{title:'Wiring'},{title:'Painting'}]},{title:'Handover'}]}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<i-form :label-width=80><form-item label=${label}>${control}</form-item></i-form>`, value);
const grid = (first = '') =>
  `<i-table ref=grid :data="all.slice(at*5-5,at*5)" :columns="[{type:'selection',width:60},{title:'No',key:'no',width:100,${first}},
  {title:'Item',key:'item',width:450},{title:'Qty',key:'qty',width:100,sortable:true}]"></i-table>`;
const list = (attributes = '', value?: string) =>
  field(
    'Depot',
    `<i-select v-model=value ${attributes}><i-option v-for="one in ['Central','North','South']" :key=one :value=one>{{one}}</i-option></i-select>`,
    value,
  );
const group = (kind: string, value: string) =>
  field(
    'Marks',
    `<${kind}-group v-model=value>${MARKS.map((name) => `<${kind} label=${name}></${kind}>`).join('')}</${kind}-group>`,
    value,
  );

export default {
  name: 'iView',
  packages: { iview: '3.5.4', vue: '2.6.14' },
  tasks: [
    {
      name: 'export all pages of a grid',
      page: page(`${grid()}<page :total=18 :page-size=5 :current.sync=at show-total></page>`),
      act: (agent) => columns(agent, undefined, { pages: 9 }),
      state: cellsOf('all'),
    },
    {
      name: 'export a grid with a frozen column',
      page: page(grid(`fixed:'left'`)),
      act: (agent) => columns(agent),
      state: cellsOf('all.slice(0,5)'),
    },
    {
      name: 'tick a row',
      page: page(grid()),
      act: (agent) => tickRow(agent, 'P-102', true),
      state: mapped('g.$refs.grid.getSelection()', 'one.no'),
      expected: ['P-102'],
    },
    {
      name: 'choose in a drawn list',
      page: list(),
      act: (agent) => agent.select('Depot', 'South'),
      state: 'g.value',
      expected: 'South',
    },
    {
      name: 'choose in a list that searches',
      page: list('filterable'),
      act: (agent) => agent.select('Depot', 'North'),
      state: 'g.value',
      expected: 'North',
    },
    {
      name: 'set a date that only its calendar can set',
      page: field('Due', '<date-picker v-model=value :editable=false></date-picker>', 'new Date(2031,0,10)'),
      act: (agent) => agent.fill('Due', '2031-05-02'),
      state: 'g.value.toDateString()',
      expected: 'Fri May 02 2031',
    },
    {
      name: 'fill a number box',
      page: field('Price', '<input-number v-model=value></input-number>', '3'),
      act: (agent) => fillAndLeave(agent, 'Price', '12.5'),
      state: 'g.value',
      expected: 12.5,
    },
    {
      name: 'tick a drawn box, and say which are ticked',
      page: group('checkbox', `['Paid']`),
      act: tickUrgent,
      state: 'g.value',
    },
    {
      name: 'choose a drawn radio button, and say which is chosen',
      page: group('radio', `'Paid'`),
      act: tickUrgent,
      state: '[g.value]',
    },
    {
      name: 'turn a switch on',
      page: field('Urgent', '<i-switch v-model=value></i-switch>', 'false'),
      act: (agent) => agent.setChecked('Urgent', true),
      state: 'g.value',
      expected: true,
    },
    {
      name: 'move a slider',
      page: field('Level', '<slider v-model=value show-tip=always></slider>', '20'),
      act: (agent) => agent.fill(/slider/, '65'),
      state: 'g.value',
      expected: 65,
    },
    {
      name: 'open a node, and choose its child',
      page: page('<tree ref=tree :data=jobs></tree>'),
      act: choosePainting,
      state: mapped('g.$refs.tree.getSelectedNodes()', 'one.title'),
      expected: ['Painting'],
    },
    {
      name: 'open a tab, and say which is open',
      page: page(
        `<tabs v-model=value>${['Orders', 'Returns', 'Notes'].map((name) => `<tab-pane label=${name} name=${name}>Text</tab-pane>`).join('')}</tabs>`,
        `'Orders'`,
      ),
      act: openReturns,
      state: '[g.value]',
    },
    {
      name: 'choose an item of a submenu',
      page: page(`<dropdown @on-click="value=$event"><a href="javascript:">File</a><dropdown-menu slot=list><dropdown-item>Print</dropdown-item>
        <dropdown placement=right-start><dropdown-item>Export</dropdown-item><dropdown-menu slot=list><dropdown-item name=text>As text</dropdown-item></dropdown-menu></dropdown></dropdown-menu></dropdown>`),
      act: exportAsText,
      state: 'g.value',
      expected: 'text',
    },
  ],
} satisfies Library;
