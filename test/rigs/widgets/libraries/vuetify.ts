import { load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/material-design-icons-iconfont/dist/material-design-icons.css',
  '/vuetify/dist/vuetify.min.css',
  '/vue/dist/vue.min.js',
  '/vuetify/dist/vuetify.min.js',
];
// The template is a text, since the browser would drop a cell that stands outside a table.
const page = (markup: string, value = `''`) =>
  `${load(...FILES)}<style>.v-tabs__div{text-transform:none}</style><div id=g></div>
  <script>var all=${parts(18)},g=new Vue({el:'#g',template:${JSON.stringify(`<v-app><div style="width:600px;margin:40px">${markup}</div></v-app>`)},
  data:{all:all,open:false,value:${value},depots:${JSON.stringify(usual.DEPOTS)},
  jobs:[{name:'Fit-out',children:[{name:'Wiring'},{name:'Painting'}]},{name:'Handover'}]}})</script>`;
const GRID = page(
  `<v-data-table v-model=value select-all :items=all :headers="[{text:'No',value:'no'},{text:'Item',value:'item'},{text:'Qty',value:'qty'}]">
  <template slot=items slot-scope=row><td><v-checkbox v-model=row.selected hide-details></v-checkbox></td><td>{{row.item.no}}</td><td>{{row.item.item}}</td><td>{{row.item.qty}}</td></template></v-data-table>`,
  '[]',
);

export default {
  name: 'Vuetify',
  packages: { 'material-design-icons-iconfont': '6.7.0', vue: '2.6.14', vuetify: '1.5.24' },
  tasks: [
    usual.exportPages(GRID),
    usual.tickARow(GRID, mapped('g.value', 'one.no')),
    usual.chooseInList(page('<v-select v-model=value label=Depot :items=depots></v-select>'), 'g.value'),
    usual.searchInList(page('<v-autocomplete v-model=value label=Depot :items=depots></v-autocomplete>'), 'g.value'),
    usual.pickDate(
      page(
        `<v-menu v-model=open :close-on-content-click=false offset-y><v-text-field slot=activator v-model=value label=Due readonly></v-text-field>
        <v-date-picker v-model=value no-title @input="open=false"></v-date-picker></v-menu>`,
        `'2031-01-10'`,
      ),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.tickABox(
      page(
        MARKS.map((one) => `<v-checkbox v-model=value label=${one} value=${one}></v-checkbox>`).join(''),
        `['Paid']`,
      ),
      'g.value',
    ),
    usual.chooseARadio(
      page(
        `<v-radio-group v-model=value>${MARKS.map((one) => `<v-radio label=${one} value=${one}></v-radio>`).join('')}</v-radio-group>`,
        `'Paid'`,
      ),
      '[g.value]',
    ),
    usual.turnOn(page('<v-switch v-model=value label=Urgent></v-switch>', 'false'), 'g.value'),
    usual.moveSlider(page('<v-slider v-model=value label=Level thumb-label=always></v-slider>', '20'), 'g.value'),
    usual.chooseInTree(
      page('<v-treeview :items=jobs item-key=name activatable :active.sync=value></v-treeview>', '[]'),
      'g.value',
    ),
    usual.openATab(
      page(
        `<v-tabs v-model=value>${usual.TABS.map((one) => `<v-tab href=#${one}>${one}</v-tab>`).join('')}</v-tabs>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
  ],
} satisfies Library;
