import { columns, JOBS, load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (mixins: string[], store: string, options: string) =>
  `${load('/dgrid/css/dgrid.css', '/dgrid/css/skins/claro.css')}<body class=claro><div id=g style="width:600px;margin:20px"></div>
  <script>var dojoConfig={packages:[{name:'dgrid',location:'/dgrid'},{name:'dstore',location:'/dojo-dstore'}]}</script>${load('/dojo/dojo.js')}
  <script>var all,store,grid;require(['dojo/_base/declare','dstore/Memory','dstore/Trackable','dstore/Tree',${mixins.map((name) => `'dgrid/${name}'`)}],function(declare,Memory,Trackable,Tree){
  ${store};grid=new (declare([].slice.call(arguments,4)))({${options}},'g');grid.startup()})</script>`;
const [NO, ITEM, QTY] = [`{field:'no',label:'No'}`, `{field:'item',label:'Item'}`, `{field:'qty',label:'Qty'}`];
const grid = (count: number, mixins: string[], options = `columns:[${NO},${ITEM},${QTY}]`) =>
  page(
    mixins,
    `all=${parts(count)};store=new (declare([Memory,Trackable]))({data:${parts(count)}})`,
    `collection:store,${options}`,
  );
const SELECTED = mapped('Object.keys(grid.selection)', 'store.getSync(+one).no');
const NODES = JOBS.map(([job, hours], at) => ({
  id: at + 1,
  job,
  hours,
  parent: [null, 1, 2, 1, null][at],
  hasChildren: at < 2,
}));

export default {
  name: 'dgrid',
  packages: { dgrid: '1.3.3', dojo: '1.17.3', 'dojo-dstore': '1.2.1' },
  tasks: [
    usual.exportGrid(grid(6, ['OnDemandGrid'])),
    usual.exportGrid(grid(300, ['OnDemandGrid']), undefined, ' that recycles its rows'),
    usual.exportPages(grid(38, ['Grid', 'extensions/Pagination'])),
    usual.exportGrid(
      grid(6, ['OnDemandGrid', 'ColumnSet'], `columnSets:[[[${NO}]],[[${ITEM},${QTY}]]]`),
      undefined,
      ' with a frozen column',
    ),
    usual.selectARow(grid(5, ['OnDemandGrid', 'Selection']), SELECTED),
    usual.tickARow(
      grid(
        5,
        ['OnDemandGrid', 'Selector'],
        `selectionMode:'none',columns:[{label:'',selector:'checkbox'},${NO},${ITEM},${QTY}]`,
      ),
      SELECTED,
    ),
    usual.editACell(
      grid(
        5,
        ['OnDemandGrid', 'Editor'],
        `columns:[${NO},${ITEM},{field:'qty',label:'Qty',editor:'text',editOn:'dblclick',autoSave:true}]`,
      ),
      '+store.getSync(3).qty',
    ),
    usual.findQuantity(grid(6, ['OnDemandGrid']), 'all[3].qty'),
    {
      name: 'export the rows of a tree with their levels',
      page: page(
        ['OnDemandGrid', 'Tree'],
        `store=new (declare([Memory,Tree]))({data:${JSON.stringify(NODES)}})`,
        `collection:store.getRootCollection(),shouldExpand:function(){return true},columns:[{field:'job',label:'Job',renderExpando:true},{field:'hours',label:'Hours'}]`,
      ),
      act: (agent) => columns(agent, ['Job', 'Hours', '(level)']),
      state: JSON.stringify(JOBS.map((job) => job.map(String))),
    },
  ],
} satisfies Library;
