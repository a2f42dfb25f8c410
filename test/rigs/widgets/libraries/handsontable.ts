import { cellsOf, columns, load, mapped, parts, setQuantity, tickRow } from '../stock.ts';
import type { Library } from '../task.ts';

const grid = (
  count: number,
  options = '',
) => `${load('/handsontable/dist/handsontable.full.min.css', '/handsontable/dist/handsontable.full.min.js')}<div id=g></div>
  <script>var all=${parts(count)};new Handsontable(document.getElementById('g'),{data:all,width:500,height:240,colWidths:100,${options}
  colHeaders:['No','Item','Qty','Checked'],columns:[{data:'no'},{data:'item'},{data:'qty',type:'numeric'},{data:'ok',type:'checkbox'}]})</script>`;

export default {
  name: 'Handsontable',
  packages: { handsontable: '6.2.2' },
  tasks: [
    {
      name: 'export a grid with numbered rows',
      page: grid(6, 'rowHeaders:true,'),
      act: columns,
      state: cellsOf('all'),
    },
    { name: 'export a grid that recycles its rows', page: grid(80), act: columns, state: cellsOf('all') },
    {
      name: 'tick a row',
      page: grid(3),
      act: (agent) => tickRow(agent, 'P-101', true),
      state: mapped('all', 'one.ok'),
      expected: [true, true, true],
    },
    {
      name: 'edit a cell',
      page: grid(4),
      act: (agent) => setQuantity(agent, 'P-102', '33'),
      state: 'all[2].qty',
      expected: 33,
    },
  ],
} satisfies Library;
