import {
  cellsOf,
  choosePainting,
  columns,
  exportAsText,
  load,
  mapped,
  MARKS,
  openReturns,
  parts,
  selectedParts,
  tickRow,
  tickUrgent,
} from '../stock.ts';
import type { Library } from '../task.ts';

const page = (markup: string, value = `''`, then = '') =>
  `${load('/element-ui/lib/theme-chalk/index.css', '/vue/dist/vue.min.js', '/element-ui/lib/index.js')}<div id=g style="width:600px">${markup}</div>
  <script>var all=${parts(25)},g=new Vue({el:'#g',data:{all:all,at:1,value:${value},jobs:[{id:1,label:'Fit-out',children:[{id:2,label:'Wiring'},
  {id:3,label:'Painting'}]},{id:4,label:'Handover'}]}});${then}</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<el-form label-width=80px><el-form-item label=${label}>${control}</el-form-item></el-form>`, value);
const grid = (
  attributes = '',
) => `<el-table ref=grid :data="all.slice(at*5-5,at*5)" highlight-current-row><el-table-column type=selection></el-table-column>
  <el-table-column prop=no label=No ${attributes}></el-table-column><el-table-column prop=item label=Item width=450></el-table-column><el-table-column prop=qty label=Qty sortable></el-table-column></el-table>`;
const list = (attributes = '', value?: string) =>
  field(
    'Depot',
    `<el-select v-model=value ${attributes}><el-option v-for="one in ['Central','North','South']" :key=one :value=one></el-option></el-select>`,
    value,
  );
const group = (kind: string, value: string) =>
  field(
    'Marks',
    `<el-${kind}-group v-model=value>${MARKS.map((name) => `<el-${kind} label=${name}></el-${kind}>`).join('')}</el-${kind}-group>`,
    value,
  );
const tree = (attributes = '') => page(`<el-tree ref=tree :data=jobs node-key=id ${attributes}></el-tree>`);

export default {
  name: 'Element',
  packages: { 'element-ui': '2.15.14', vue: '2.6.14' },
  tasks: [
    {
      name: 'export a grid with a frozen column',
      page: page(grid('fixed')),
      act: columns,
      state: cellsOf('all.slice(0,5)'),
    },
    {
      name: 'export all pages of a grid',
      page: page(
        `${grid()}<el-pagination :total=25 :page-size=5 :current-page.sync=at layout="prev,pager,next"></el-pagination>`,
      ),
      act: (agent) => columns(agent, undefined, { pages: 9 }),
      state: cellsOf('all'),
    },
    {
      name: 'tick a row',
      page: page(grid()),
      act: (agent) => tickRow(agent, 'P-102', true),
      state: mapped('g.$refs.grid.selection', 'one.no'),
      expected: ['P-102'],
    },
    {
      name: 'say which row is selected',
      page: page(grid(), `''`, 'g.$refs.grid.setCurrentRow(all[3])'),
      act: selectedParts,
      state: '[g.$refs.grid.store.states.currentRow.no]',
    },
    {
      name: 'choose in a drawn list',
      page: list(),
      act: (agent) => agent.select('Depot', 'South'),
      state: 'g.value',
      expected: 'South',
    },
    {
      name: 'choose two in one box',
      page: list('multiple', '[]'),
      async act(agent) {
        await agent.select('Depot', 'North');
        await agent.select('Depot', 'South');
      },
      state: 'g.value.slice()',
      expected: ['North', 'South'],
    },
    {
      name: 'set a date that only its calendar can set',
      page: field(
        'Due',
        '<el-date-picker v-model=value :editable=false value-format=yyyy-MM-dd></el-date-picker>',
        `'2031-01-10'`,
      ),
      act: (agent) => agent.fill('Due', '2031-05-02'),
      state: 'g.value',
      expected: '2031-05-02',
    },
    {
      name: 'tick a drawn box, and say which are ticked',
      page: group('checkbox', `['Paid']`),
      act: tickUrgent,
      state: 'g.value.slice()',
    },
    {
      name: 'choose a drawn radio button, and say which is chosen',
      page: group('radio', `'Paid'`),
      act: tickUrgent,
      state: '[g.value]',
    },
    {
      name: 'turn a switch on',
      page: field('Urgent', '<el-switch v-model=value></el-switch>', 'false'),
      act: (agent) => agent.setChecked('Urgent', true),
      state: 'g.value',
      expected: true,
    },
    {
      name: 'move a slider',
      page: field('Level', '<el-slider v-model=value></el-slider>', '20'),
      act: (agent) => agent.fill('Level', '65'),
      state: 'g.value',
      expected: 65,
    },
    {
      name: 'open a tab, and say which is open',
      page: page(
        `<el-tabs v-model=value><el-tab-pane v-for="one in ['Orders','Returns','Notes']" :key=one :label=one :name=one></el-tab-pane></el-tabs>`,
        `'Orders'`,
      ),
      act: openReturns,
      state: '[g.value]',
    },
    {
      name: 'choose an item of a submenu',
      page: page(`<el-menu mode=horizontal @select="value=$event"><el-submenu index=file><template slot=title>File</template><el-menu-item index=print>Print</el-menu-item>
      <el-submenu index=export><template slot=title>Export</template><el-menu-item index=text>As text</el-menu-item></el-submenu></el-submenu></el-menu>`),
      act: exportAsText,
      state: 'g.value',
      expected: 'text',
    },
    {
      name: 'open a node, and choose its child',
      page: tree(),
      act: choosePainting,
      state: 'g.$refs.tree.getCurrentKey()',
      expected: 3,
    },
    {
      name: 'tick a node',
      page: tree('show-checkbox'),
      act: (agent) => agent.setChecked('checkbox Handover', true),
      state: 'g.$refs.tree.getCheckedKeys()',
      expected: [4],
    },
    {
      name: 'answer a dialog',
      page: page(
        `<el-button @click="$confirm('Remove the order?',{confirmButtonText:'Yes'}).then(function(){value='Yes'})">Remove</el-button>`,
      ),
      async act(agent) {
        await agent.click('Remove');
        await agent.click('Yes');
      },
      state: 'g.value',
      expected: 'Yes',
    },
  ],
} satisfies Library;
