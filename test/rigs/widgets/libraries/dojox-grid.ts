import { load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/dijit/themes/claro/claro.css',
  '/dojox/grid/resources/claroGrid.css',
  '/dojox/grid/enhanced/resources/claro/EnhancedGrid.css',
  '/dojo/dojo.js',
];
const [NO, ITEM, QTY] = ['No', 'Item', 'Qty'].map(
  (name) => `{name:'${name}',field:'${name.toLowerCase()}',width:'140px',editable:${name === 'Qty'}}`,
);
const grid = (count: number, plugIn = '', options = '', structure = `[${NO},${ITEM},${QTY}]`) =>
  `${load(...FILES)}<body class=claro><div id=g style="width:700px;height:300px;margin:20px"></div>
  <script>var all=${parts(count)},grid;require(['dojox/grid/${plugIn ? 'Enhanced' : 'Data'}Grid','dojo/data/ItemFileWriteStore'${plugIn && `,'dojox/grid/enhanced/plugins/${plugIn}'`}],function(Grid,Store){
  grid=new Grid({store:new Store({data:{identifier:'id',items:${parts(count)}}}),${options}structure:${structure}},'g');grid.startup()})</script>`;
const SELECTED = mapped('grid.selection.getSelected()', 'one.no[0]');

export default {
  name: 'DojoX grid',
  packages: { dijit: '1.17.3', dojo: '1.17.3', dojox: '1.17.3' },
  tasks: [
    usual.exportGrid(grid(6)),
    usual.exportGrid(grid(200), undefined, ' that recycles its rows'),
    usual.exportPages(grid(38, 'Pagination', 'plugins:{pagination:{defaultPageSize:10}},')),
    usual.exportGrid(
      grid(6, '', '', `[{noscroll:true,cells:[${NO}]},{cells:[${ITEM},${QTY}]}]`),
      undefined,
      ' with a frozen column',
    ),
    usual.selectARow(grid(5, '', `rowSelector:'20px',`), SELECTED),
    usual.tickARow(grid(5, 'IndirectSelection', 'plugins:{indirectSelection:true},'), SELECTED),
    usual.editACell(grid(5), '+grid.getItem(2).qty[0]'),
    usual.findQuantity(grid(6), 'all[3].qty'),
  ],
} satisfies Library;
