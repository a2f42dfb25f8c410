import { columns, JOBS, load, mapped, NESTED_JOBS, parts } from '../stock.ts';
import type { Library, Task } from '../task.ts';
import * as usual from '../usual-tasks.ts';

/** `setUp` is a script that speaks of `app`. */
const pagesOf =
  (files: string[], setUp: string) =>
  (count: number, markup: string, more = '') =>
    `${load('/vue/dist/vue.global.prod.js', ...files)}<div id=g style="width:700px;margin:20px">${markup}</div>
    <script>var all=${parts(count)},app=Vue.createApp({data:function(){return{rows:${parts(count)},jobs:${NESTED_JOBS},at:1,value:[],${more}}}});
    ${setUp};var g=app.mount('#g')</script>`;
const FIELDS = ['No', 'Item', 'Qty'];
const each = (write: (field: string, title: string) => string) =>
  FIELDS.map((title) => write(title.toLowerCase(), title));
const exportTree = (page: string, where: string): Task => ({
  name: `export the rows of a tree with their levels${where}`,
  page,
  act: (agent) => columns(agent, ['Job', 'Hours', '(level)']),
  state: JSON.stringify(JOBS.map((job) => job.map(String))),
});

const element = pagesOf(
  ['/element-plus/dist/index.css', '/element-plus/dist/index.full.min.js'],
  'app.use(ElementPlus)',
);
const elTable = (options: string, first = '') =>
  `<el-table ${options}>${first}${each((field, title) => `<el-table-column prop=${field} label=${title}></el-table-column>`).join('')}</el-table>`;
const naive = pagesOf(['/naive-ui/dist/index.prod.js'], 'app.use(naive)');
const nTable = (options: string, first = '') =>
  `<n-data-table :data=rows :row-key="one=>one.no" ${options} :columns="[${first}${each((field, title) => `{key:'${field}',title:'${title}'}`)}]"></n-data-table>`;
const arco = pagesOf(
  ['/@arco-design/web-vue/dist/arco.css', '/@arco-design/web-vue/dist/arco-vue.min.js'],
  'app.use(ArcoVue)',
);
const aTable = (options: string) =>
  `<a-table :data=rows row-key=no ${options} :columns="[${each((field, title) => `{dataIndex:'${field}',title:'${title}'}`)}]"></a-table>`;
const prime = pagesOf(
  [
    'resources/themes/saga-blue/theme.css',
    'core/core.min.js',
    'datatable/datatable.min.js',
    'column/column.min.js',
  ].map((file) => `/primevue/${file}`),
  `app.use(primevue.config.default).component('p-table',primevue.datatable).component('p-column',primevue.column)`,
);
const pTable = (options: string, first = '') =>
  `<p-table :value=rows data-key=no ${options}>${first}${each((field, title) => `<p-column field=${field} header=${title}></p-column>`).join('')}</p-table>`;
const CHOSEN = mapped('g.value', 'one.no');

export default {
  name: 'Vue 3 grids',
  packages: {
    '@arco-design/web-vue': '2.52.1',
    'element-plus': '2.3.14',
    'naive-ui': '2.34.4',
    primevue: '3.40.1',
    vue: '3.3.13',
  },
  tasks: [
    usual.exportPages(
      element(
        43,
        `${elTable(':data=rows.slice(at*5-5,at*5)')}<el-pagination v-model:current-page=at :page-size=5 :total=43 layout="prev,pager,next"></el-pagination>`,
      ),
      undefined,
      ', in Element Plus',
    ),
    usual.exportGrid(element(40, elTable(':data=rows height=300')), undefined, ' that scrolls, in Element Plus'),
    usual.exportGrid(
      element(
        120,
        `<el-table-v2 :data=rows :width=600 :height=400 :columns="[${each((field, title) => `{key:'${field}',dataKey:'${field}',title:'${title}',width:150}`)}]"></el-table-v2>`,
      ),
      undefined,
      ' that recycles its rows, in Element Plus',
    ),
    usual.tickARow(
      element(
        5,
        elTable(':data=rows @selection-change="value=$event"', '<el-table-column type=selection></el-table-column>'),
      ),
      CHOSEN,
      ', in Element Plus',
    ),
    exportTree(
      element(
        0,
        '<el-table :data=jobs row-key=id default-expand-all><el-table-column prop=text label=Job></el-table-column><el-table-column prop=hours label=Hours></el-table-column></el-table>',
      ),
      ', in Element Plus',
    ),
    usual.exportPages(naive(18, nTable(':pagination={pageSize:5}')), undefined, ', in Naive UI'),
    usual.exportPages(
      naive(18, nTable(':pagination={pageSize:5,simple:true}')),
      undefined,
      ' with a simple pager, in Naive UI',
    ),
    usual.exportGrid(
      naive(120, nTable(':max-height=300 virtual-scroll')),
      undefined,
      ' that recycles its rows, in Naive UI',
    ),
    usual.tickARow(
      naive(5, nTable('v-model:checked-row-keys=value', `{type:'selection'},`)),
      'g.value.slice()',
      ', in Naive UI',
    ),
    exportTree(
      naive(
        0,
        `<n-data-table :data=jobs :row-key="one=>one.id" default-expand-all :columns="[{key:'text',title:'Job'},{key:'hours',title:'Hours'}]"></n-data-table>`,
      ),
      ', in Naive UI',
    ),
    usual.exportPages(arco(38, aTable('')), undefined, ', in Arco'),
    usual.exportGrid(
      arco(120, aTable(':pagination=false :virtual-list-props={height:300}')),
      undefined,
      ' that recycles its rows, in Arco',
    ),
    usual.tickARow(
      arco(5, aTable(`v-model:selected-keys=value :row-selection="{type:'checkbox'}"`)),
      'g.value.slice()',
      ', in Arco',
    ),
    usual.exportPages(prime(18, pTable('paginator :rows=5')), undefined, ', in PrimeVue'),
    usual.exportGrid(
      prime(120, pTable('scrollable scroll-height=300px :virtual-scroller-options={itemSize:51}')),
      undefined,
      ' that recycles its rows, in PrimeVue',
    ),
    usual.readGroups(
      prime(
        6,
        pTable(
          'row-group-mode=subheader group-rows-by=shelf',
          '<template #groupheader="one">{{one.data.shelf}}</template><p-column field=shelf></p-column>',
        ),
      ),
      mapped('all', '[one.no,one.shelf]'),
      ', in PrimeVue',
    ),
    usual.selectARow(prime(5, pTable('v-model:selection=value selection-mode=multiple')), CHOSEN, ', in PrimeVue'),
    usual.tickARow(
      prime(5, pTable('v-model:selection=value', '<p-column selection-mode=multiple></p-column>')),
      CHOSEN,
      ', in PrimeVue',
    ),
  ],
} satisfies Library;
