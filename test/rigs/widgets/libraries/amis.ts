import * as pickers from '../picker-tasks.ts';
import { jobsWith, load, MARKS, optionsOf } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (body: string) =>
  `${load('/amis/sdk/sdk.css', '/amis/sdk/iconfont.css')}<div id=g style="width:700px"></div>${load('/amis/sdk/sdk.js')}
  <script>var picked,g=amisRequire('amis/embed').embed('#g',{type:'page',name:'page',body:${body}})</script>`;
const field = (label: string, type: string, options = '') =>
  page(
    `{type:'form',name:'form',mode:'horizontal',title:'Order',body:{type:'${type}',name:'one',label:'${label}',${options}}}`,
  );
const list = (names: string[], options = '') => field('Depot', 'select', `options:${optionsOf(names)},${options}`);
const VALUE = `g.getComponentByName('page.form').getValues().one`;

export default {
  name: 'amis',
  packages: { amis: '1.10.2' },
  tasks: [
    usual.chooseInList(list(usual.DEPOTS), VALUE),
    usual.chooseFarDown(list(usual.BAYS), VALUE),
    usual.searchInList(list(usual.DEPOTS, 'searchable:true'), VALUE),
    usual.chooseTwo(list(usual.DEPOTS, 'multiple:true'), `${VALUE}.split(',').sort()`),
    usual.tickABox(field('Marks', 'checkboxes', `value:'Paid',options:${optionsOf(MARKS)}`), `${VALUE}.split(',')`),
    usual.chooseARadio(field('Marks', 'radios', `value:'Paid',options:${optionsOf(MARKS)}`), `[${VALUE}]`),
    usual.turnOn(field('Urgent', 'switch', 'value:false'), VALUE),
    usual.turnOff(field('Urgent', 'switch', 'value:true'), VALUE),
    usual.moveSlider(field('Level', 'input-range', 'value:20'), VALUE),
    usual.fillNumber(field('Price', 'input-number', 'value:3,precision:1'), VALUE),
    usual.pickDate(
      field('Due', 'input-date', `value:'2031-01-10',format:'YYYY-MM-DD'`),
      `new Date(${VALUE}+'T12:00').toDateString()`,
    ),
    usual.chooseInTree(
      field('Job', 'input-tree', `initiallyOpen:false,unfoldedLevel:0,options:${jobsWith('label', 'value')}`),
      `[${VALUE}]`,
    ),
    pickers.chooseChild(
      'amis',
      field('Job', 'tree-select', `initiallyOpen:false,unfoldedLevel:0,options:${jobsWith('label', 'value')}`),
      VALUE,
      'Painting',
    ),
    pickers.chooseInColumns(
      'amis',
      field('Job', 'nested-select', `options:${jobsWith('label', 'value')}`),
      VALUE,
      'Painting',
    ),
    pickers.setMoment(
      'amis',
      field('Due', 'input-datetime', `value:${pickers.MOMENT / 1000 - 9_000_000}`),
      `${VALUE}*1000`,
      pickers.MOMENT,
    ),
    pickers.chooseTwo(
      'amis',
      field('Job', 'input-tag', `options:${optionsOf(['Wiring', 'Painting', 'Handover'])}`),
      `${VALUE}.split(',')`,
      ['Wiring', 'Handover'],
    ),
  ].map(usual.onceLoaded),
} satisfies Library;
