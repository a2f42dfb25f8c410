import { cellsOf, load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/tdesign-vue/dist/tdesign.min.css',
  '/vue/dist/vue.min.js',
  '/@vue/composition-api/dist/vue-composition-api.prod.js',
  '/tdesign-vue/dist/tdesign.min.js',
];
const optionsOf = (names: string[]) => JSON.stringify(names.map((name) => ({ label: name, value: name })));
const page = (markup: string, value = 'null', count = 18) =>
  `<body>${load(...FILES)}<div id=g style="width:600px;margin:20px">${markup}</div>
  <script>Vue.use(TDesign);var all=${parts(count)},g=new Vue({el:'#g',data:{all:all,value:${value},
  depots:${optionsOf(usual.DEPOTS)},marks:${optionsOf(MARKS)},
  jobs:[{label:'Fit-out',value:'Fit-out',children:[{label:'Wiring',value:'Wiring'},{label:'Painting',value:'Painting'}]},{label:'Handover',value:'Handover'}]}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<t-form><t-form-item label=${label}>${control}</t-form-item></t-form>`, value);
const columns = (first = '', no = '', width = 120) =>
  `:columns="[${first}{colKey:'no',title:'No',width:120,${no}},{colKey:'item',title:'Item',width:${width}},{colKey:'qty',title:'Qty',width:120}]"`;
const grid = (options: string, count: number, value?: string) =>
  page(`<t-table :data=all row-key=no ${options}></t-table>`, value, count);

export default {
  name: 'TDesign',
  packages: { '@vue/composition-api': '1.7.2', 'tdesign-vue': '1.10.7', vue: '2.6.14' },
  tasks: [
    usual.exportPages(grid(`${columns()} :pagination="{defaultCurrent:1,defaultPageSize:5,total:18}"`, 18)),
    usual.exportGrid(
      grid(`${columns()} :height=300 :scroll="{type:'virtual',rowHeight:48}"`, 150),
      cellsOf('all'),
      ' that recycles its rows',
    ),
    usual.exportGrid(grid(columns('', `fixed:'left'`, 600), 5), cellsOf('all'), ' with a frozen column'),
    usual.findQuantity(grid(columns(), 5), 'all[3].qty'),
    usual.tickARow(
      grid(`${columns(`{colKey:'row-select',type:'multiple',width:60},`)} :selected-row-keys.sync=value`, 5, '[]'),
      mapped('g.value', 'one'),
    ),
    usual.selectARow(
      grid(
        `${columns(`{colKey:'row-select',type:'single',width:60},`)} select-on-row-click :selected-row-keys.sync=value`,
        5,
        '[]',
      ),
      'g.value',
    ),
    usual.chooseInList(field('Depot', '<t-select v-model=value :options=depots></t-select>', `''`), 'g.value'),
    usual.searchInList(
      field('Depot', '<t-select v-model=value :options=depots filterable></t-select>', `''`),
      'g.value',
    ),
    usual.pickDate(
      field('Due', '<t-date-picker v-model=value></t-date-picker>', `'2031-01-10'`),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.fillNumber(field('Price', '<t-input-number v-model=value></t-input-number>', '3'), 'g.value'),
    usual.tickABox(page('<t-checkbox-group v-model=value :options=marks></t-checkbox-group>', `['Paid']`), 'g.value'),
    usual.chooseARadio(page('<t-radio-group v-model=value :options=marks></t-radio-group>', `'Paid'`), '[g.value]'),
    usual.turnOn(field('Urgent', '<t-switch v-model=value></t-switch>', 'false'), 'g.value'),
    usual.moveSlider(field('Level', '<t-slider v-model=value></t-slider>', '20'), 'g.value'),
    usual.chooseInTree(page('<t-tree :data=jobs activable :actived.sync=value></t-tree>', '[]'), 'g.value'),
    usual.openATab(
      page(
        `<t-tabs v-model=value>${usual.TABS.map((one) => `<t-tab-panel value=${one} label=${one}>Text</t-tab-panel>`).join('')}</t-tabs>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
    usual.chooseInSubmenu(
      page(
        `<t-dropdown :options="[{content:'Export',value:'export',children:[{content:'As text',value:'text'}]}]" @click="value=$event.value"><t-button>File</t-button></t-dropdown>`,
      ),
      'g.value',
    ),
  ],
} satisfies Library;
