import { load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (markup: string, value = 'null') =>
  `${load('/heyui/themes/index.css', '/vue/dist/vue.min.js', '/heyui/dist/heyui.js')}<div id=g></div>
  <script>var all=${parts(18)},g=new Vue({el:'#g',template:${JSON.stringify(`<div style="width:600px;margin:20px">${markup}</div>`)},
  data:{all:all,value:${value},pager:{page:1,size:5,total:18},depots:${JSON.stringify(usual.DEPOTS)},marks:${JSON.stringify(MARKS)},
  tree:{keyName:'title',dataMode:'tree',datas:[{title:'Fit-out',children:[{title:'Wiring'},{title:'Painting'}]},{title:'Handover'}]}}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<Form><FormItem label=${label}>${control}</FormItem></Form>`, value);
const GRID = page(
  `<Table ref=grid checkbox :datas="all.slice(pager.page*5-5,pager.page*5)" :columns="[{title:'No',prop:'no'},{title:'Item',prop:'item'},{title:'Qty',prop:'qty'}]"/><Pagination v-model="pager"/>`,
);

export default {
  name: 'HeyUI',
  packages: { heyui: '1.28.0', vue: '2.6.14' },
  tasks: [
    usual.exportPages(GRID),
    usual.tickARow(GRID, mapped('g.$refs.grid.getSelection()', 'one.no')),
    usual.chooseInList(field('Depot', '<Select v-model="value" :datas="depots"/>'), 'g.value'),
    usual.searchInList(field('Depot', '<AutoComplete v-model="value" :datas="depots"/>'), 'g.value'),
    usual.pickDate(
      field('Due', '<DatePicker v-model="value" readonly/>', `'2031-01-10'`),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.fillNumber(field('Price', '<NumberInput v-model="value" useOperate/>', '3'), 'g.value'),
    usual.tickABox(field('Marks', '<Checkbox v-model="value" :datas="marks"/>', `['Paid']`), 'g.value'),
    usual.chooseARadio(field('Marks', '<Radio v-model="value" :datas="marks"/>', `'Paid'`), '[g.value]'),
    usual.turnOn(field('Urgent', '<h-switch v-model="value"/>', 'false'), 'g.value'),
    usual.moveSlider(field('Level', '<Slider v-model="value"/>', '20'), 'g.value'),
    usual.chooseInTree(page('<Tree :option="tree" v-model="value"/>'), '[g.value]'),
    usual.openATab(page(`<Tabs v-model="value" :datas='${JSON.stringify(usual.TABS)}'/>`, `'Orders'`), '[g.value]'),
  ],
} satisfies Library;
