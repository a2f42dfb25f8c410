import { cellsOf, load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/material-design-icons-iconfont/dist/material-design-icons.css',
  '/quasar/dist/quasar.min.css',
  '/vue/dist/vue.min.js',
  '/quasar/dist/quasar.umd.min.js',
];
const COLUMNS = JSON.stringify(
  ['No', 'Item', 'Qty'].map((label) => ({ label, name: label, field: label.toLowerCase() })),
);
const page = (markup: string, value = 'null', count = 18) =>
  `<body>${load(...FILES)}<div id=g style="width:600px;margin:20px">${markup}</div>
  <script>var all=${parts(count)},depots=${JSON.stringify(usual.DEPOTS)},g=new Vue({el:'#g',data:{all:all,columns:${COLUMNS},value:${value},depots:depots,
  jobs:[{label:'Fit-out',children:[{label:'Wiring'},{label:'Painting'}]},{label:'Handover'}]},
  methods:{narrow:function(text,update){update(function(){g.depots=depots.filter(function(one){return one.indexOf(text)>=0})})}}})</script>`;
const grid = (options: string, value?: string, count?: number) =>
  page(`<q-table :data=all :columns=columns row-key=no ${options}></q-table>`, value, count);
const marks = (kind: string, value: string) =>
  page(MARKS.map((one) => `<q-${kind} v-model=value val=${one} label=${one}></q-${kind}>`).join(''), value);
const item = (text: string, more: string, inner = '') =>
  `<q-item clickable ${more}><q-item-section>${text}</q-item-section>${inner}</q-item>`;
const SUBMENU = `<q-item-section side><q-icon name=keyboard_arrow_right></q-icon></q-item-section>
  <q-menu anchor="top end" self="top start"><q-list>${item('As text', `@click="value='text'"`)}</q-list></q-menu>`;

export default {
  name: 'Quasar',
  packages: { 'material-design-icons-iconfont': '6.7.0', quasar: '1.22.10', vue: '2.6.14' },
  tasks: [
    usual.exportPages(grid('')),
    usual.exportGrid(
      grid('virtual-scroll style="height:300px" :pagination="{rowsPerPage:0}" hide-bottom', undefined, 150),
      cellsOf('all'),
      ' that recycles its rows',
    ),
    usual.findQuantity(grid(''), 'all[3].qty'),
    usual.tickARow(grid('selection=multiple :selected.sync=value', '[]'), mapped('g.value', 'one.no')),
    usual.chooseInList(page('<q-select v-model=value :options=depots label=Depot></q-select>'), 'g.value'),
    usual.searchInList(
      page('<q-select v-model=value :options=depots label=Depot use-input @filter=narrow></q-select>'),
      'g.value',
    ),
    usual.pickDate(
      page(
        `<q-input v-model=value label=Due readonly><template v-slot:append><q-icon name=event class=cursor-pointer><q-popup-proxy ref=popup>
        <q-date v-model=value mask=YYYY-MM-DD @input="$refs.popup.hide()"></q-date></q-popup-proxy></q-icon></template></q-input>`,
        `'2031-01-10'`,
      ),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.fillNumber(page('<q-input v-model.number=value type=number label=Price></q-input>', '3'), 'g.value'),
    usual.tickABox(marks('checkbox', `['Paid']`), 'g.value'),
    usual.chooseARadio(marks('radio', `'Paid'`), '[g.value]'),
    usual.turnOn(page('<q-toggle v-model=value label=Urgent></q-toggle>', 'false'), 'g.value'),
    usual.moveSlider(page('Level <q-slider v-model=value :min=0 :max=100></q-slider>', '20'), 'g.value'),
    usual.chooseInTree(page('<q-tree :nodes=jobs node-key=label :selected.sync=value></q-tree>'), '[g.value]'),
    usual.openATab(
      page(
        `<q-tabs v-model=value no-caps>${usual.TABS.map((one) => `<q-tab name=${one} label=${one}></q-tab>`).join('')}</q-tabs>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
    {
      name: 'choose an item of a submenu that opens on a click',
      page: page(`<q-btn label=File no-caps><q-menu><q-list>${item('Export', '', SUBMENU)}</q-list></q-menu></q-btn>`),
      async act(agent) {
        for (const words of ['File', 'Export', 'As text']) await agent.click(words);
      },
      state: 'g.value',
      expected: 'text',
    },
  ],
} satisfies Library;
