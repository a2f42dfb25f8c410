// The fields of four libraries for Vue 2.
import { load, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const each = (all: string[], markup: (one: string) => string) => all.map(markup).join('');
const DAY = 'new Date(2031,0,10)';
const IS_DAY = 'new Date(g.value).toDateString()';

const pagesOf =
  (files: string[], setUp = '') =>
  (markup: string, value = 'null') =>
    `${load('/vue/dist/vue.min.js', ...files)}<div id=g></div><script>${setUp};var g=new Vue({el:'#g',
  template:${JSON.stringify(`<div style="width:600px;margin:40px">${markup}</div>`)},
  data:{value:${value},depots:${JSON.stringify(usual.DEPOTS)},bays:${JSON.stringify(usual.BAYS)},marks:${JSON.stringify(MARKS)}}})</script>`;
const at = pagesOf(['/at-ui-style/css/at.css', '/at-ui/dist/at.min.js']);
const keen = pagesOf(['/keen-ui/dist/keen-ui.css', '/keen-ui/dist/keen-ui.js']);
const muse = pagesOf(['/muse-ui/dist/muse-ui.css', '/muse-ui/dist/muse-ui.js']);
const material = pagesOf(
  [
    '/vue-material/dist/vue-material.css',
    '/vue-material/dist/theme/default.css',
    '/vue-material/dist/vue-material.min.js',
  ],
  'Vue.use(VueMaterial.default)',
);

const atSelect = (list: string, more = '') =>
  `Depot <at-select v-model="value" ${more} style="width:240px"><at-option v-for="one in ${list}" :key="one" :value="one">{{one}}</at-option></at-select>`;
const keenSelect = (list: string, more = '') => `<ui-select label="Depot" v-model="value" :options="${list}" ${more}/>`;
const museSelect = (list: string, more = '') =>
  `<mu-select label="Depot" v-model="value" ${more}><mu-option v-for="one in ${list}" :key="one" :label="one" :value="one"/></mu-select>`;
const materialSelect = (list: string, more = '') =>
  `<md-field><label>Depot</label><md-select v-model="value" ${more}><md-option v-for="one in ${list}" :key="one" :value="one">{{one}}</md-option></md-select></md-field>`;

const lists = (name: string, page: typeof at, select: typeof atSelect) => [
  usual.chooseInList(page(select('depots'), `'Central'`), 'g.value', name),
  usual.chooseFarDown(page(select('bays'), `''`), 'g.value', name),
  usual.chooseTwo(page(select('depots', 'multiple'), '[]'), 'g.value.slice().sort()', name),
];
const [AT, KEEN, MUSE, MATERIAL] = [', in AT UI', ', in Keen UI', ', in Muse UI', ', in Vue Material'];

export default {
  name: 'Vue 2 fields',
  packages: {
    'at-ui': '1.3.3',
    'at-ui-style': '1.5.1',
    'keen-ui': '1.3.2',
    'muse-ui': '3.0.2',
    vue: '2.6.14',
    'vue-material': '1.0.0-beta-15',
  },
  tasks: [
    ...lists(AT, at, atSelect),
    usual.tickABox(
      at(
        `<at-checkbox-group v-model="value">${each(MARKS, (one) => `<at-checkbox label="${one}">${one}</at-checkbox>`)}</at-checkbox-group>`,
        `['Paid']`,
      ),
      'g.value',
      AT,
    ),
    usual.turnOn(at('Urgent <at-switch :value="value" @change="value=$event"/>', 'false'), 'g.value', AT),
    usual.moveSlider(at('Level <at-slider v-model="value"/>', '20'), 'g.value', AT),
    usual.openATab(
      at(
        `<at-tabs @on-change="value=$event.name">${each(usual.TABS, (one) => `<at-tab-pane label="${one}" name="${one}">Text</at-tab-pane>`)}</at-tabs>`,
      ),
      '[g.value]',
      AT,
    ),
    ...lists(KEEN, keen, keenSelect),
    usual.pickDate(keen('<ui-datepicker v-model="value" label="Due"/>', DAY), IS_DAY, KEEN),
    usual.tickABox(keen('<ui-checkbox-group v-model="value" :options="marks"/>', `['Paid']`), 'g.value', KEEN),
    usual.chooseARadio(
      keen('<ui-radio-group name="mark" v-model="value" :options="marks"/>', `'Paid'`),
      '[g.value]',
      KEEN,
    ),
    usual.turnOn(keen('<ui-switch v-model="value">Urgent</ui-switch>', 'false'), 'g.value', KEEN),
    usual.moveSlider(keen('Level <ui-slider v-model="value" :step="1"/>', '20'), 'g.value', KEEN),
    ...lists(MUSE, muse, museSelect),
    usual.pickDate(muse('<mu-date-input v-model="value" label="Due"/>', DAY), IS_DAY, MUSE),
    usual.tickABox(
      muse(
        each(MARKS, (one) => `<mu-checkbox v-model="value" value="${one}" label="${one}"/>`),
        `['Paid']`,
      ),
      'g.value',
      MUSE,
    ),
    usual.turnOn(muse('<mu-switch v-model="value" label="Urgent"/>', 'false'), 'g.value', MUSE),
    usual.moveSlider(muse('Level <mu-slider v-model="value" :step="1"/>', '20'), 'g.value', MUSE),
    usual.openATab(
      muse(
        `<mu-tabs :value.sync="value">${each(usual.TABS, (one) => `<mu-tab value="${one}">${one}</mu-tab>`)}</mu-tabs>`,
        `'Orders'`,
      ),
      '[g.value]',
      MUSE,
    ),
    ...lists(MATERIAL, material, materialSelect),
    usual.searchInList(
      material('<md-autocomplete v-model="value" :md-options="depots"><label>Depot</label></md-autocomplete>'),
      'g.value',
      MATERIAL,
    ),
    usual.chooseARadio(
      material(
        each(MARKS, (one) => `<md-radio v-model="value" value="${one}">${one}</md-radio>`),
        `'Paid'`,
      ),
      '[g.value]',
      MATERIAL,
    ),
    usual.turnOn(material('<md-switch v-model="value">Urgent</md-switch>', 'false'), 'g.value', MATERIAL),
  ],
} satisfies Library;
