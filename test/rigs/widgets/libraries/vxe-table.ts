import { cellsOf, load, mapped, MARKS, parts, setQuantity } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/vxe-table/lib/style.css',
  '/vue/dist/vue.min.js',
  '/xe-utils/dist/xe-utils.umd.min.js',
  '/vxe-table/lib/index.umd.min.js',
];
const page = (markup: string, value = 'null', count = 18) =>
  `${load(...FILES)}<div id=g style="width:600px;margin:20px">${markup}</div>
  <script>var all=${parts(count)},g=new Vue({el:'#g',data:{rows:${parts(count)},at:1,value:${value}}})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(
    `<vxe-form><vxe-form-item title=${label}><template #default>${control}</template></vxe-form-item></vxe-form>`,
    value,
  );
const table = (options: string, first = '', no = '') =>
  `<vxe-table ref=grid ${options}>${first}<vxe-column field=no title=No width=120 ${no}></vxe-column><vxe-column field=item title=Item min-width=${no ? 600 : 120}></vxe-column>
  <vxe-column field=qty title=Qty width=120 ${options.includes('edit') ? `:edit-render="{name:'input'}"` : ''}></vxe-column></vxe-table>`;
const FEW = ':data=rows.slice(0,5)';
const marks = (kind: string, value: string) =>
  page(
    `<vxe-${kind}-group v-model=value>${MARKS.map((one) => `<vxe-${kind} label=${one} content=${one}></vxe-${kind}>`).join('')}</vxe-${kind}-group>`,
    value,
  );

export default {
  name: 'vxe-table',
  packages: { vue: '2.6.14', 'vxe-table': '3.6.13', 'xe-utils': '3.5.11' },
  tasks: [
    usual.exportPages(
      page(
        `${table(':data=rows.slice(at*5-5,at*5)')}<vxe-pager :current-page.sync=at :page-size=5 :total=18></vxe-pager>`,
      ),
    ),
    usual.exportGrid(
      page(table(':data=rows height=300 show-overflow'), undefined, 150),
      undefined,
      ' that recycles its rows',
    ),
    usual.exportGrid(page(table(FEW, '', 'fixed=left')), cellsOf('all.slice(0,5)'), ' with a frozen column'),
    usual.findQuantity(page(table(FEW)), 'all[3].qty'),
    usual.tickARow(
      page(table(':data=rows', '<vxe-column type=checkbox width=60></vxe-column>'), undefined, 5),
      mapped('g.$refs.grid.getCheckboxRecords()', 'one.no'),
    ),
    usual.selectARow(
      page(table(':data=rows highlight-current-row'), undefined, 5),
      '[g.$refs.grid.getCurrentRecord().no]',
    ),
    {
      name: 'edit a cell, which closes only on a click elsewhere',
      page: page(table(`:data=rows :edit-config="{trigger:'click',mode:'cell'}"`), undefined, 4),
      async act(agent) {
        await setQuantity(agent, 'P-102', '33');
        await agent.click('P-100');
      },
      state: '+g.rows[2].qty',
      expected: 33,
    },
    usual.chooseInList(
      field(
        'Depot',
        `<vxe-select v-model=value>${usual.DEPOTS.map((one) => `<vxe-option value=${one} label=${one}></vxe-option>`).join('')}</vxe-select>`,
      ),
      'g.value',
    ),
    usual.pickDate(
      field('Due', '<vxe-input v-model=value type=date :editable=false></vxe-input>', `'2031-01-10'`),
      `new Date(g.value.replace(/-/g,'/')).toDateString()`,
    ),
    usual.tickABox(marks('checkbox', `['Paid']`), 'g.value'),
    usual.chooseARadio(marks('radio', `'Paid'`), '[g.value]'),
    usual.turnOn(field('Urgent', '<vxe-switch v-model=value></vxe-switch>', 'false'), 'g.value'),
  ],
} satisfies Library;
