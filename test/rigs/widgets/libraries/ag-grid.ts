import { cellsOf, columns, load, mapped, parts, quantityOf, selectedParts, setQuantity, tickRow } from '../stock.ts';
import type { Library } from '../task.ts';

const grid = (count: number, options = '', first = '', then = '') =>
  `${load('/ag-grid/dist/ag-grid.js')}<div id=g class=ag-fresh style="width:540px;height:280px"></div>
  <script>var all=${parts(count)},g={rowData:all,rowSelection:'multiple',enableSorting:true,${options}columnDefs:[{headerName:'No',field:'no',width:140,${first}},
  {headerName:'Item',field:'item',width:180},{headerName:'Qty',field:'qty',width:120,editable:true}]};
  new agGrid.Grid(document.getElementById('g'),g);${then}</script>`;
const SELECTED = mapped('g.api.getSelectedRows()', 'one.no');

export default {
  name: 'ag-Grid',
  packages: { 'ag-grid': '9.1.0' },
  tasks: [
    { name: 'export a grid', page: grid(6), act: columns, state: cellsOf('all') },
    { name: 'export a grid that recycles its rows', page: grid(120), act: columns, state: cellsOf('all') },
    {
      name: 'export a grid with a frozen column',
      page: grid(60, '', `pinned:'left'`),
      // Its title is laid out by a timer.
      act: async (agent) => (await agent.call('browser_wait_text', { text: 'No' }), columns(agent)),
      state: cellsOf('all'),
    },
    {
      name: 'export all pages of a grid',
      page: grid(20, 'pagination:true,paginationPageSize:8,'),
      act: (agent) => columns(agent, undefined, { pages: 5 }),
      state: cellsOf('all'),
    },
    { name: 'look a quantity up', page: grid(8), act: (agent) => quantityOf(agent, 'P-103'), state: 'all[3].qty' },
    {
      name: 'say which row is selected',
      page: grid(6, '', '', 'g.api.getModel().getRow(2).setSelected(true)'),
      act: selectedParts,
      state: SELECTED,
    },
    {
      name: 'tick a row',
      page: grid(4, '', 'checkboxSelection:true'),
      act: (agent) => tickRow(agent, 'P-102', true),
      state: SELECTED,
      expected: ['P-102'],
    },
    {
      name: 'sort by a column',
      page: grid(7),
      act: (agent) => agent.click('Qty'),
      state: mapped('g.api.getSortModel()', 'one.colId'),
      expected: ['qty'],
    },
    {
      name: 'edit a cell',
      page: grid(4),
      act: (agent) => setQuantity(agent, 'P-102', '33'),
      state: '+all[2].qty',
      expected: 33,
    },
  ],
} satisfies Library;
