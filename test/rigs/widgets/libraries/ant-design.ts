import { cellsOf, load, mapped, MARKS, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/ant-design-vue/dist/antd.min.css',
  '/vue/dist/vue.min.js',
  '/moment/moment.js',
  '/ant-design-vue/dist/antd.min.js',
];
const page = (markup: string, value = 'undefined') =>
  `${load(...FILES)}<div id=g style="width:600px;margin:20px">${markup}</div>
  <script>var all=${parts(18)},g=new Vue({el:'#g',data:{all:all,value:${value},
  jobs:[{title:'Fit-out',key:'Fit-out',children:[{title:'Wiring',key:'Wiring'},{title:'Painting',key:'Painting'}]},{title:'Handover',key:'Handover'}]}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(
    `<a-form><a-form-item label=${label} :label-col={span:4} :wrapper-col={span:14}>${control}</a-form-item></a-form>`,
    value,
  );
const grid = (options: string, first = '') =>
  page(
    `<a-table row-key=no ${options} :row-selection="{onChange:function(keys){value=keys}}"
    :columns="[{title:'No',dataIndex:'no',width:100,${first}},{title:'Item',dataIndex:'item'},{title:'Qty',dataIndex:'qty',width:100}]"></a-table>`,
  );
const PAGED = grid(':data-source=all :pagination={pageSize:5}');
const list = (options = '') =>
  field(
    'Depot',
    `<a-select v-model=value ${options}>${usual.DEPOTS.map((one) => `<a-select-option value=${one}>${one}</a-select-option>`).join('')}</a-select>`,
  );
const marks = (kind: string, value: string) =>
  field(
    'Marks',
    `<a-${kind}-group v-model=value>${MARKS.map((one) => `<a-${kind} value=${one}>${one}</a-${kind}>`).join('')}</a-${kind}-group>`,
    value,
  );

export default {
  name: 'Ant Design',
  packages: { 'ant-design-vue': '1.7.8', moment: '2.29.4', vue: '2.6.14' },
  tasks: [
    usual.exportPages(PAGED),
    usual.exportGrid(
      grid(':data-source=all.slice(0,5) :pagination=false :scroll={x:900,y:200}', `fixed:'left'`),
      cellsOf('all.slice(0,5)'),
      ' with a frozen column',
    ),
    usual.tickARow(PAGED, 'g.value'),
    usual.chooseInList(list(), 'g.value'),
    usual.searchInList(list('show-search'), 'g.value'),
    usual.pickDate(
      field('Due', '<a-date-picker v-model=value></a-date-picker>', `moment('2031-01-10')`),
      'g.value.toDate().toDateString()',
    ),
    usual.fillNumber(field('Price', '<a-input-number v-model=value></a-input-number>', '3'), 'g.value'),
    usual.tickABox(marks('checkbox', `['Paid']`), 'g.value'),
    usual.chooseARadio(marks('radio', `'Paid'`), '[g.value]'),
    usual.turnOn(field('Urgent', '<a-switch v-model=value></a-switch>', 'false'), 'g.value'),
    usual.moveSlider(field('Level', '<a-slider v-model=value></a-slider>', '20'), 'g.value'),
    usual.chooseInTree(page('<a-tree :tree-data=jobs @select="value=$event"></a-tree>'), mapped('g.value', 'one')),
    usual.openATab(
      page(
        `<a-tabs v-model=value>${usual.TABS.map((one) => `<a-tab-pane tab=${one} key=${one}>Text</a-tab-pane>`).join('')}</a-tabs>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
    usual.chooseInSubmenu(
      page(`<a-menu mode=horizontal @click="value=$event.key"><a-sub-menu title=File><a-menu-item>Print</a-menu-item>
      <a-sub-menu title=Export><a-menu-item key=text>As text</a-menu-item></a-sub-menu></a-sub-menu></a-menu>`),
      'g.value',
    ),
  ],
} satisfies Library;
