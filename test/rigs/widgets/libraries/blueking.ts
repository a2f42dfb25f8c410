import * as pickers from '../picker-tasks.ts';
import { jobsWith, load, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const DIST = '/bk-magic-vue/dist/bk-magic-vue.min';
const page = (markup: string, value = `''`) =>
  `<body>${load(`${DIST}.css`, '/vue/dist/vue.min.js', `${DIST}.js`)}<div id=g style="width:600px;margin:20px">${markup}</div>
  <script>var g=new Vue({el:'#g',data:{value:${value},jobs:${jobsWith('name', 'id')}}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<bk-form><bk-form-item label=${label}>${control}</bk-form-item></bk-form>`, value);
const list = (names: string[], attributes = '', value?: string) =>
  field(
    'Depot',
    `<bk-select v-model=value ${attributes}>${names.map((one) => `<bk-option id="${one}" name="${one}"></bk-option>`).join('')}</bk-select>`,
    value,
  );
const marks = (kind: string, value: string) =>
  field(
    'Marks',
    `<bk-${kind}-group v-model=value>${MARKS.map((one) => `<bk-${kind} value=${one}>${one}</bk-${kind}>`).join('')}</bk-${kind}-group>`,
    value,
  );
const toggle = (state: boolean) => field('Urgent', '<bk-switcher v-model=value></bk-switcher>', `${state}`);

export default {
  name: 'BlueKing',
  packages: { vue: '2.6.14', 'bk-magic-vue': '2.5.9' },
  tasks: [
    usual.chooseInList(list(usual.DEPOTS), 'g.value'),
    usual.chooseFarDown(list(usual.BAYS, 'searchable'), 'g.value'),
    usual.chooseTwo(list(usual.DEPOTS, 'multiple', '[]'), 'g.value.slice().sort()'),
    usual.tickABox(marks('checkbox', `['Paid']`), 'g.value'),
    usual.chooseARadio(marks('radio', `'Paid'`), '[g.value]'),
    usual.turnOn(toggle(false), 'g.value'),
    usual.turnOff(toggle(true), 'g.value'),
    usual.moveSlider(field('Level', '<bk-slider v-model=value></bk-slider>', '20'), 'g.value'),
    usual.fillNumber(field('Price', '<bk-input type=number :precision=1 v-model=value></bk-input>', '3'), '+g.value'),
    usual.pickDate(
      field('Due', '<bk-date-picker v-model=value :editable=false></bk-date-picker>', 'new Date(2031,0,10)'),
      'g.value.toDateString()',
    ),
    usual.chooseInTree(
      page(`<bk-big-tree :data=jobs selectable @select-change="value=$event.name"></bk-big-tree>`),
      '[g.value]',
    ),
    usual.openATab(
      page(
        `<bk-tab :active.sync=value>${usual.TABS.map((one) => `<bk-tab-panel name=${one} label=${one}>Text</bk-tab-panel>`).join('')}</bk-tab>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
    usual.answerDialog(
      page(
        `<bk-button @click="$bkInfo({title:'Put this order away?',okText:'Yes',confirmFn:function(){value='Yes'}})">Archive</bk-button>`,
      ),
      'g.value',
    ),
    pickers.chooseInColumns(
      'BlueKing',
      field('Job', '<bk-cascade v-model=value :list=jobs></bk-cascade>', '[]'),
      'g.value.slice()',
      ['Fit-out', 'Painting'],
    ),
    pickers.setMoment(
      'BlueKing',
      field(
        'Due',
        '<bk-date-picker v-model=value type=datetime :editable=false></bk-date-picker>',
        'new Date(2031,0,10,9)',
      ),
      pickers.momentOf('g.value'),
      pickers.MOMENT,
    ),
    pickers.chooseTwo(
      'BlueKing',
      field(
        'Job',
        `<bk-tag-input v-model=value trigger=focus :list="[{id:'a',name:'Wiring'},{id:'b',name:'Handover'}]"></bk-tag-input>`,
        '[]',
      ),
      'g.value.slice()',
      ['a', 'b'],
    ),
  ],
} satisfies Library;
