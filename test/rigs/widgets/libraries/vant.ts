import { load, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = ['/vant/lib/index.css', '/vue/dist/vue.min.js', '/vant/lib/vant.min.js'];
const page = (markup: string, value = 'null') =>
  `<body>${load(...FILES)}<div id=g style="width:400px;margin:20px">${markup}</div>
  <script>var g=new Vue({el:'#g',data:{value:${value},open:false,depots:${JSON.stringify(usual.DEPOTS)}}})</script>`;
const field = (label: string, control: string, value: string) =>
  page(`<van-field label=${label}><template #input>${control}</template></van-field>`, value);
const marks = (kind: string, value: string) =>
  page(
    `<van-${kind}-group v-model=value>${MARKS.map((one) => `<van-${kind} name=${one}>${one}</van-${kind}>`).join('')}</van-${kind}-group>`,
    value,
  );
const opener = (label: string) =>
  `<van-field readonly clickable label=${label} :value=value @click="open=true"></van-field>`;

export default {
  name: 'Vant',
  packages: { vant: '2.13.2', vue: '2.6.14' },
  tasks: [
    usual.chooseInList(
      page(
        `${opener('Depot')}<van-action-sheet v-model=open :actions="depots.map(function(name){return {name:name}})"
        close-on-click-action @select="value=$event.name"></van-action-sheet>`,
        `''`,
      ),
      'g.value',
    ),
    usual.pickDate(
      page(
        `${opener('Due')}<van-calendar v-model=open :min-date="new Date(2031,3,1)" :max-date="new Date(2031,6,1)"
        :default-date="new Date(2031,3,10)" @confirm="value=$event.toLocaleDateString('sv');open=false"></van-calendar>`,
        `'2031-04-10'`,
      ),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.fillNumber(field('Price', '<van-stepper v-model=value></van-stepper>', '3'), '+g.value'),
    usual.tickABox(marks('checkbox', `['Paid']`), 'g.value'),
    usual.chooseARadio(marks('radio', `'Paid'`), '[g.value]'),
    usual.turnOn(field('Urgent', '<van-switch v-model=value></van-switch>', 'false'), 'g.value'),
    usual.keepOn(field('Urgent', '<van-switch v-model=value></van-switch>', 'true'), 'g.value'),
    usual.moveSlider(field('Level', '<van-slider v-model=value></van-slider>', '20'), 'g.value'),
    usual.openATab(
      page(
        `<van-tabs v-model=value>${usual.TABS.map((one) => `<van-tab name=${one} title=${one}>Text</van-tab>`).join('')}</van-tabs>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
  ],
} satisfies Library;
