import { mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (count: number, notes = 0, script = '') =>
  `<body><script type=module src="/@revolist/revogrid/dist/revo-grid/revo-grid.esm.js"></script>
  <revo-grid id=g style="width:700px;height:300px;margin:20px"></revo-grid>
  <script>var all=${parts(count)},columns=['No','Item',...Array.from({length:${notes}},(_,at)=>'Note '+at),'Qty']
  .map(name=>({name,prop:name.toLowerCase(),size:150}));${script};g.columns=columns;g.source=${parts(count)}</script>`;

export default {
  name: 'RevoGrid',
  packages: { '@revolist/revogrid': '3.7.11' },
  tasks: [
    usual.exportGrid(page(5)),
    usual.exportGrid(page(150), undefined, ' that recycles its rows'),
    usual.exportGrid(page(5, 12), undefined, ' that recycles its columns'),
    usual.exportGrid(page(5, 0, `columns[0].pin='colPinStart'`), undefined, ' with a frozen column'),
    usual.readGroups(page(6, 0, `g.grouping={props:['shelf'],expandedAll:true}`), mapped('all', '[one.no,one.shelf]')),
    usual.findQuantity(page(5), 'all[3].qty'),
  ].map(usual.onceLoaded),
} satisfies Library;
