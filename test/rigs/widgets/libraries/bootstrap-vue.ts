import { load, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/bootstrap/dist/css/bootstrap.css',
  '/bootstrap-vue/dist/bootstrap-vue.css',
  '/vue/dist/vue.min.js',
  '/bootstrap-vue/dist/bootstrap-vue.min.js',
];
const page = (markup: string, value = 'null') =>
  `${load(...FILES)}<div id=g style="width:600px;margin:20px">${markup}</div>
  <script>var g=new Vue({el:'#g',data:{value:${value},marks:${JSON.stringify(MARKS)}}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<b-form-group label=${label} label-for=w>${control}</b-form-group>`, value);

export default {
  name: 'BootstrapVue',
  packages: { bootstrap: '4.6.2', 'bootstrap-vue': '2.23.1', vue: '2.6.14' },
  tasks: [
    usual.pickDate(
      field('Due', '<b-form-datepicker id=w v-model=value locale=en-US></b-form-datepicker>', `'2031-01-10'`),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.fillNumber(
      field('Price', '<b-form-spinbutton id=w v-model=value step=0.5></b-form-spinbutton>', '3'),
      'g.value',
    ),
    usual.tickABox(
      page('<b-form-checkbox-group v-model=value :options=marks></b-form-checkbox-group>', `['Paid']`),
      'g.value',
    ),
    usual.chooseARadio(
      page('<b-form-radio-group v-model=value :options=marks></b-form-radio-group>', `'Paid'`),
      '[g.value]',
    ),
    usual.chooseARadio(
      page('<b-form-radio-group buttons v-model=value :options=marks></b-form-radio-group>', `'Paid'`),
      '[g.value]',
      ', among buttons',
    ),
    usual.turnOn(page('<b-form-checkbox switch v-model=value>Urgent</b-form-checkbox>', 'false'), 'g.value'),
    usual.openATab(
      page(
        `<b-tabs v-model=value>${usual.TABS.map((one) => `<b-tab title=${one}>Text</b-tab>`).join('')}</b-tabs>`,
        '0',
      ),
      `[${JSON.stringify(usual.TABS)}[g.value]]`,
    ),
  ],
} satisfies Library;
