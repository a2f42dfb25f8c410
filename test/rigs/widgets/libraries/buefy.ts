import { load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/@mdi/font/css/materialdesignicons.css',
  '/buefy/dist/buefy.min.css',
  '/vue/dist/vue.min.js',
  '/buefy/dist/buefy.min.js',
];
const page = (markup: string, value = 'null') =>
  `${load(...FILES)}<div id=g style="width:600px;margin:20px">${markup}</div>
  <script>var all=${parts(18)},g=new Vue({el:'#g',data:{all:all,typed:'',value:${value},depots:${JSON.stringify(usual.DEPOTS)}}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<b-field label=${label}>${control}</b-field>`, value);
const grid = (options: string, value?: string) =>
  page(
    `<b-table :data=all paginated :per-page=5 :mobile-cards=false ${options} :columns="[{field:'no',label:'No'},{field:'item',label:'Item'},{field:'qty',label:'Qty'}]"></b-table>`,
    value,
  );
const marks = (kind: string, value: string) =>
  page(MARKS.map((one) => `<b-${kind} v-model=value name=mark native-value=${one}>${one}</b-${kind}>`).join(''), value);

export default {
  name: 'Buefy',
  packages: { '@mdi/font': '5.9.55', buefy: '0.9.29', vue: '2.6.14' },
  tasks: [
    usual.exportPages(grid('')),
    usual.tickARow(grid('checkable :checked-rows.sync=value', '[]'), mapped('g.value', 'one.no')),
    usual.selectARow(grid(':selected.sync=value'), '[g.value.no]'),
    usual.searchInList(
      field(
        'Depot',
        `<b-autocomplete v-model=typed :data="depots.filter(function(one){return one.indexOf(typed)>=0})" @select="value=$event"></b-autocomplete>`,
      ),
      'g.value',
    ),
    usual.pickDate(
      field('Due', '<b-datepicker v-model=value locale=en-CA></b-datepicker>', 'new Date(2031,0,10)'),
      'g.value.toDateString()',
    ),
    usual.fillNumber(field('Price', '<b-numberinput v-model=value step=0.5></b-numberinput>', '3'), 'g.value'),
    usual.tickABox(marks('checkbox', `['Paid']`), 'g.value'),
    usual.chooseARadio(marks('radio', `'Paid'`), '[g.value]'),
    usual.turnOn(page('<b-switch v-model=value>Urgent</b-switch>', 'false'), 'g.value'),
    usual.moveSlider(field('Level', '<b-slider v-model=value></b-slider>', '20'), 'g.value'),
    usual.openATab(
      page(
        `<b-tabs v-model=value>${usual.TABS.map((one) => `<b-tab-item label=${one} value=${one}>Text</b-tab-item>`).join('')}</b-tabs>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
  ],
} satisfies Library;
