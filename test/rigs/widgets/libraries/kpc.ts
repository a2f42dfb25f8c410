import * as pickers from '../picker-tasks.ts';
import { jobsWith, load, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (markup: string, value = `''`) =>
  `${load('/kpc/dist/kpc.css', '/vue/dist/vue.min.js', '/kpc/dist/kpc.vue.min.js')}<div id=g style="width:600px;margin:20px"></div>
  <script>for(var name in Kpc)if(/^[A-Z]/.test(name))Vue.component('K'+name,Kpc[name]);
  var g=new Vue({el:'#g',template:${JSON.stringify(`<div style="width:600px;margin:20px">${markup}</div>`)},
  data:{value:${value},asks:false,jobs:${jobsWith('label', 'key')}}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<KForm><KFormItem label="${label}">${control}</KFormItem></KForm>`, value);
const list = (names: string[], attributes = '', value?: string) =>
  field(
    'Depot',
    `<KSelect v-model="value" ${attributes}>${names.map((one) => `<KOption value="${one}">${one}</KOption>`).join('')}</KSelect>`,
    value,
  );
const marks = (kind: string, value: string) =>
  field('Marks', MARKS.map((one) => `<K${kind} v-model="value" trueValue="${one}">${one}</K${kind}>`).join(''), value);
const toggle = (state: boolean) => field('Urgent', '<KSwitch v-model="value"/>', `${state}`);

export default {
  name: 'KPC',
  packages: { vue: '2.6.14', kpc: '1.6.4' },
  tasks: [
    usual.chooseInList(list(usual.DEPOTS), 'g.value'),
    usual.chooseFarDown(list(usual.BAYS), 'g.value'),
    usual.searchInList(list(usual.DEPOTS, 'filterable'), 'g.value'),
    usual.chooseTwo(list(usual.DEPOTS, 'multiple', '[]'), 'g.value.slice().sort()'),
    usual.tickABox(marks('Checkbox', `['Paid']`), 'g.value'),
    usual.chooseARadio(marks('Radio', `'Paid'`), '[g.value]'),
    usual.turnOn(toggle(false), 'g.value'),
    usual.turnOff(toggle(true), 'g.value'),
    usual.moveSlider(
      field('Level', '<KSlider v-model="value" :isShowInput="false" style="width:300px"/>', '20'),
      'g.value',
    ),
    usual.fillNumber(field('Price', '<KSpinner v-model="value" :step="0.5"/>', '3'), '+g.value'),
    usual.pickDate(
      field('Due', '<KDatepicker v-model="value"/>', `'2031-01-10'`),
      `new Date(g.value+'T12:00').toDateString()`,
    ),
    usual.chooseInTree(page('<KTree :data="jobs" :selectedKeys.sync="value"/>', '[]'), 'g.value'),
    usual.openATab(
      page(
        `<KTabs v-model="value">${usual.TABS.map((one) => `<KTab value="${one}">${one}</KTab>`).join('')}</KTabs>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
    usual.chooseInClickedMenu(
      page(
        `<KDropdown trigger="click"><KButton>File</KButton><KDropdownMenu><KDropdown><KDropdownItem>Export</KDropdownItem>
        <KDropdownMenu><KDropdownItem @select="value='text'">As text</KDropdownItem></KDropdownMenu></KDropdown></KDropdownMenu></KDropdown>`,
      ),
      'g.value',
    ),
    usual.answerDialog(
      page(
        `<KButton @click="asks=true">Archive</KButton>
        <KDialog v-model="asks" title="Question" okText="Yes" cancelText="No" @ok="value='Yes'">Put this order away?</KDialog>`,
      ),
      'g.value',
    ),
    pickers.chooseInColumns(
      'KPC',
      field('Job', `<KCascader v-model="value" :data='${jobsWith('label', 'value')}'/>`, '[]'),
      'g.value.slice()',
      ['Fit-out', 'Painting'],
    ),
    pickers.setMoment(
      'KPC',
      field('Due', '<KDatepicker v-model="value" type="datetime"/>', `'2031-01-10 09:00:00'`),
      pickers.momentOf('g.value'),
      pickers.MOMENT,
    ),
    pickers.pass('arrow right')(
      'KPC',
      page(`<KTransfer v-model="value" :data='[{"key":1,"label":"Wiring"},{"key":2,"label":"Handover"}]'/>`, '[]'),
      'g.value.map(function(one){return one.label})',
      ['Handover'],
    ),
  ],
} satisfies Library;
