import { cellsOf, load, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const grid = (count: number, options = '', width = 120) =>
  `${load('/jsuites/dist/jsuites.css', '/jexcel/dist/jexcel.css', '/jsuites/dist/jsuites.js', '/jexcel/dist/jexcel.js')}<div id=g style="margin:20px"></div>
  <script>var all=${parts(count)},sheet=jexcel(g,{data:${cellsOf('all')},${options}
  columns:[{title:'No',width:120},{title:'Item',width:${width}},{title:'Qty',width:120}]})</script>`;

export default {
  name: 'jExcel',
  packages: { jexcel: '4.6.1', jsuites: '4.17.7' },
  tasks: [
    usual.exportGrid(grid(6)),
    usual.exportPages(grid(18, 'pagination:5,search:true,')),
    usual.exportGrid(grid(400, 'tableOverflow:true,lazyLoading:true,'), undefined, ' that recycles its rows'),
    usual.exportGrid(
      grid(6, `tableOverflow:true,tableWidth:'500px',freezeColumns:1,`, 600),
      undefined,
      ' with a frozen column',
    ),
    usual.editACell(grid(5), `+sheet.getValue('C3')`),
    usual.findQuantity(grid(6), 'all[3].qty'),
  ],
} satisfies Library;
