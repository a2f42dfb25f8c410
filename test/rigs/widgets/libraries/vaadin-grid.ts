import { bundled } from '../bundled.ts';
import { load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const column = (title: string, more = '', tag = 'column') =>
  `<vaadin-grid-${tag} path=${title.toLowerCase()} ${more}></vaadin-grid-${tag}>`;
const COLUMNS = ['No', 'Item', 'Qty'].map((title) => column(title)).join('');
const page = (count: number, columns = COLUMNS, script = 'g.items=rows') =>
  `<body>${load('/vaadin/all.js')}<vaadin-grid id=g style="width:700px;margin:20px">${columns}</vaadin-grid>
  <script>var all=${parts(count)},rows=${parts(count)};${script}</script>`;
const SELECTED = mapped('g.selectedItems', 'one.no');

export default {
  name: 'Vaadin grid',
  packages: { vaadin: bundled(['@vaadin/grid@24.3.0'], `import '@vaadin/grid/all-imports.js'`) },
  tasks: [
    usual.exportGrid(page(8)),
    usual.exportGrid(page(150), undefined, ' that recycles its rows'),
    usual.exportGrid(
      page(
        150,
        COLUMNS,
        'g.dataProvider=({page,pageSize},give)=>setTimeout(()=>give(rows.slice(page*pageSize,(page+1)*pageSize),150),page&&200)',
      ),
      undefined,
      ' that fetches its rows',
    ),
    usual.exportGrid(
      page(6, column('No', 'frozen') + column('Item', 'width=600px') + column('Qty', 'width=300px')),
      undefined,
      ' with a frozen column',
    ),
    usual.exportGrid(
      page(
        5,
        COLUMNS,
        `g.items=rows;g.rowDetailsRenderer=(root,_,{item})=>root.textContent='On shelf '+item.shelf;g.detailsOpenedItems=[rows[1]]`,
      ),
      undefined,
      ' with an open detail',
    ),
    usual.findQuantity(page(5), 'all[3].qty'),
    usual.selectARow(
      page(
        5,
        COLUMNS,
        `g.items=rows;g.addEventListener('active-item-changed',({detail})=>g.selectedItems=detail.value?[detail.value]:[])`,
      ),
      SELECTED,
    ),
    usual.tickARow(page(5, `<vaadin-grid-selection-column></vaadin-grid-selection-column>${COLUMNS}`), SELECTED),
  ].map(usual.onceLoaded),
} satisfies Library;
