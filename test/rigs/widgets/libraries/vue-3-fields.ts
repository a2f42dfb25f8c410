// The fields of four libraries for Vue 3.
import { load, MARKS } from '../stock.ts';
import type { Library, Task } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const options = (all: string[]) => JSON.stringify(all.map((one) => ({ label: one, value: one, key: one })));
const node = (name: string, children?: object[]) => ({ key: name, label: name, title: name, children });
const TREE = JSON.stringify([node('Fit-out', [node('Wiring'), node('Painting')]), node('Handover')]);
const each = (all: string[], markup: (one: string) => string) => all.map(markup).join('');

/** Each is a template, whose state is `value`. */
interface Templates {
  field(label: string, control: string): string;
  select(list: string, more: string): string;
  search: string;
  date: [template: string, value: string];
  number: string;
  boxes: string;
  radios: string;
  toggle: string;
  slider: string;
  tree: [template: string, state: string];
  tabs: [template: string, value: string, state: string];
}

function tasksOf(
  name: string,
  files: string[],
  setUp: string,
  { field, select, date, tree, tabs, ...own }: Templates,
): Task[] {
  const page = (markup: string, value = 'null') =>
    `${load('/vue/dist/vue.global.prod.js', ...files)}<div id=g style="width:600px;margin:20px"></div><script>
    var app=Vue.createApp({template:${JSON.stringify(markup)},data:function(){return{value:${value},depots:${options(usual.DEPOTS)},bays:${options(usual.BAYS)},tree:${TREE}}}});
    ${setUp};var g=app.mount('#g')</script>`;
  const more = `, in ${name}`;
  return [
    usual.chooseInList(page(field('Depot', select('depots', '')), `'Central'`), 'g.value', more),
    usual.chooseFarDown(page(field('Depot', select('bays', ''))), 'g.value', more),
    usual.chooseTwo(page(field('Depot', select('depots', 'multiple')), '[]'), 'g.value.slice().sort()', more),
    usual.searchInList(page(field('Depot', select('depots', own.search))), 'g.value', more),
    usual.pickDate(page(field('Due', date[0]), date[1]), 'new Date(g.value).toDateString()', more),
    usual.fillNumber(page(field('Price', own.number), '3'), 'g.value', more),
    usual.tickABox(page(own.boxes, `['Paid']`), 'g.value', more),
    usual.chooseARadio(page(own.radios, `'Paid'`), '[g.value]', more),
    usual.turnOn(page(field('Urgent', own.toggle), 'false'), 'g.value', more),
    usual.moveSlider(page(field('Level', own.slider), '20'), 'g.value', more),
    usual.chooseInTree(page(tree[0], '[]'), tree[1], more),
    usual.openATab(page(tabs[0], tabs[1]), tabs[2], more),
  ];
}

const DAY = 'new Date(2031,0,10)';
const PRIME = [
  'dropdown',
  'multiselect',
  'calendar',
  'inputnumber',
  'checkbox',
  'radiobutton',
  'inputswitch',
  'slider',
  'tree',
  'tabview',
  'tabpanel',
];
const primeMarks = (kind: string) =>
  each(
    MARKS,
    (one) => `<p-${kind} v-model="value" input-id="${one}" value="${one}"/><label for="${one}">${one}</label> `,
  );

export default {
  name: 'Vue 3 fields',
  packages: {
    '@arco-design/web-vue': '2.55.3',
    'element-plus': '2.7.8',
    'naive-ui': '2.38.2',
    primevue: '3.53.0',
    vue: '3.4.38',
  },
  tasks: [
    ...tasksOf(
      'Element Plus',
      ['/element-plus/dist/index.css', '/element-plus/dist/index.full.min.js'],
      'app.use(ElementPlus)',
      {
        field: (label, control) => `<el-form><el-form-item label="${label}">${control}</el-form-item></el-form>`,
        select: (list, more) =>
          `<el-select v-model="value" ${more}><el-option v-for="one in ${list}" :value="one.value"/></el-select>`,
        search: 'filterable',
        date: ['<el-date-picker v-model="value" :editable="false"/>', DAY],
        number: '<el-input-number v-model="value"/>',
        boxes: `<el-checkbox-group v-model="value">${each(MARKS, (one) => `<el-checkbox value="${one}">${one}</el-checkbox>`)}</el-checkbox-group>`,
        radios: `<el-radio-group v-model="value">${each(MARKS, (one) => `<el-radio value="${one}">${one}</el-radio>`)}</el-radio-group>`,
        toggle: '<el-switch v-model="value"/>',
        slider: '<el-slider v-model="value"/>',
        tree: ['<el-tree :data="tree" @node-click="value=[$event.key]"/>', 'g.value'],
        tabs: [
          `<el-tabs v-model="value">${each(usual.TABS, (one) => `<el-tab-pane label="${one}" name="${one}">Text</el-tab-pane>`)}</el-tabs>`,
          `'Orders'`,
          '[g.value]',
        ],
      },
    ),
    ...tasksOf('Naive UI', ['/naive-ui/dist/index.prod.js'], 'app.use(naive)', {
      field: (label, control) => `<n-form-item label="${label}">${control}</n-form-item>`,
      select: (list, more) => `<n-select v-model:value="value" :options="${list}" ${more}/>`,
      search: 'filterable',
      date: ['<n-date-picker v-model:value="value" input-readonly/>', `+${DAY}`],
      number: '<n-input-number v-model:value="value"/>',
      boxes: `<n-checkbox-group v-model:value="value">${each(MARKS, (one) => `<n-checkbox value="${one}" label="${one}"/>`)}</n-checkbox-group>`,
      radios: `<n-radio-group v-model:value="value">${each(MARKS, (one) => `<n-radio value="${one}">${one}</n-radio>`)}</n-radio-group>`,
      toggle: '<n-switch v-model:value="value"/>',
      slider: '<n-slider v-model:value="value"/>',
      tree: ['<n-tree :data="tree" v-model:selected-keys="value"/>', 'g.value'],
      tabs: [
        `<n-tabs v-model:value="value">${each(usual.TABS, (one) => `<n-tab-pane name="${one}">Text</n-tab-pane>`)}</n-tabs>`,
        `'Orders'`,
        '[g.value]',
      ],
    }),
    ...tasksOf(
      'Arco',
      ['/@arco-design/web-vue/dist/arco.css', '/@arco-design/web-vue/dist/arco-vue.min.js'],
      'app.use(ArcoVue)',
      {
        field: (label, control) =>
          `<a-form :model="{}"><a-form-item label="${label}">${control}</a-form-item></a-form>`,
        select: (list, more) => `<a-select v-model="value" :options="${list}" ${more}/>`,
        search: 'allow-search',
        date: ['<a-date-picker v-model="value" disabled-input value-format="timestamp"/>', `+${DAY}`],
        number: '<a-input-number v-model="value"/>',
        boxes: `<a-checkbox-group v-model="value">${each(MARKS, (one) => `<a-checkbox value="${one}">${one}</a-checkbox>`)}</a-checkbox-group>`,
        radios: `<a-radio-group v-model="value">${each(MARKS, (one) => `<a-radio value="${one}">${one}</a-radio>`)}</a-radio-group>`,
        toggle: '<a-switch v-model="value"/>',
        slider: '<a-slider v-model="value"/>',
        tree: ['<a-tree :data="tree" :default-expand-all="false" v-model:selected-keys="value"/>', 'g.value'],
        tabs: [
          `<a-tabs v-model:active-key="value">${each(usual.TABS, (one) => `<a-tab-pane key="${one}" title="${one}">Text</a-tab-pane>`)}</a-tabs>`,
          `'Orders'`,
          '[g.value]',
        ],
      },
    ),
    ...tasksOf(
      'PrimeVue',
      [
        '/primevue/resources/themes/saga-blue/theme.css',
        '/primevue/core/core.min.js',
        ...PRIME.map((one) => `/primevue/${one}/${one}.min.js`),
      ],
      `app.use(primevue.config.default);${JSON.stringify(PRIME)}.forEach(function(one){app.component('p-'+one,primevue[one])})`,
      {
        field: (label, control) => `<label>${label}</label> ${control}`,
        select: (list, more) =>
          `<p-${more === 'multiple' ? 'multiselect' : `dropdown ${more}`} v-model="value" :options="${list}" option-label="label" option-value="value" style="width:240px"/>`,
        search: 'filter',
        date: ['<p-calendar v-model="value" :manual-input="false" date-format="yy-mm-dd"/>', DAY],
        number: '<p-inputnumber v-model="value" :max-fraction-digits="2" show-buttons/>',
        boxes: primeMarks('checkbox'),
        radios: primeMarks('radiobutton'),
        toggle: '<p-inputswitch v-model="value"/>',
        slider: '<p-slider v-model="value"/>',
        tree: ['<p-tree :value="tree" selection-mode="single" @node-select="value=[$event.key]"/>', 'g.value'],
        tabs: [
          `<p-tabview v-model:active-index="value">${each(usual.TABS, (one) => `<p-tabpanel header="${one}">Text</p-tabpanel>`)}</p-tabview>`,
          '0',
          `[${JSON.stringify(usual.TABS)}[g.value]]`,
        ],
      },
    ),
  ],
} satisfies Library;
