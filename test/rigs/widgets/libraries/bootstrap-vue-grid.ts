import { load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/bootstrap/dist/css/bootstrap.css',
  '/bootstrap-vue/dist/bootstrap-vue.css',
  '/vue/dist/vue.min.js',
  '/bootstrap-vue/dist/bootstrap-vue.min.js',
];
const grid = (count: number, options: string, after = '') =>
  `${load(...FILES)}<div id=g style="width:600px;margin:20px"><b-table :items=all :fields="['no','item','qty']" ${options}></b-table>${after}</div>
  <script>var all=${parts(count)},g=new Vue({el:'#g',data:{all:all,at:1,value:[]}})</script>`;

export default {
  name: 'BootstrapVue grid',
  packages: { bootstrap: '4.6.2', 'bootstrap-vue': '2.23.1', vue: '2.6.14' },
  tasks: [
    usual.exportPages(
      grid(43, ':per-page=5 :current-page=at', '<b-pagination v-model=at :per-page=5 :total-rows=43></b-pagination>'),
    ),
    usual.exportGrid(grid(40, 'sticky-header'), undefined, ' that scrolls'),
    usual.selectARow(grid(5, 'selectable @row-selected="value=$event"'), mapped('g.value', 'one.no')),
  ],
} satisfies Library;
