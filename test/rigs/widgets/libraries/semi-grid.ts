import { load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/react/umd/react.production.min.js',
  '/react-dom/umd/react-dom.production.min.js',
  '/@douyinfe/semi-ui/dist/css/semi.min.css',
  '/@douyinfe/semi-ui/dist/umd/semi-ui.min.js',
];
const page = (count: number, options = '', more = '{}') =>
  `<body>${load(...FILES)}<div id=g style="width:700px;margin:20px"></div>
  <script>var all=${parts(count)},chosen=[];ReactDOM.render(React.createElement(SemiUI.Table,{dataSource:${parts(count)},rowKey:'no',
  columns:['No','Item','Qty'].map((title,at)=>({title,dataIndex:title.toLowerCase(),...${more}})),${options}}),g)</script>`;

export default {
  name: 'Semi grid',
  packages: { '@douyinfe/semi-ui': '2.30.1', react: '16.14.0', 'react-dom': '16.14.0' },
  tasks: [
    usual.exportGrid(page(8)),
    usual.exportPages(page(28)),
    usual.exportGrid(
      page(30, 'pagination:false,scroll:{y:300,x:1050}', '{width:350,fixed:!at}'),
      undefined,
      ' with a frozen column',
    ),
    usual.exportGrid(
      page(150, 'pagination:false,virtualized:true,scroll:{y:300,x:600},style:{width:620}', '{width:200}'),
      undefined,
      ' that recycles its rows',
    ),
    usual.exportGrid(
      page(5, `expandedRowRender:one=>'On shelf '+one.shelf,expandAllRows:true`),
      undefined,
      ' with open details',
    ),
    usual.readGroups(
      page(
        6,
        `groupBy:'shelf',expandAllGroupRows:true,renderGroupSection:shelf=>React.createElement('span',null,shelf)`,
      ),
      mapped('all', '[one.no,one.shelf]'),
    ),
    usual.tickARow(page(5, 'rowSelection:{onChange(keys){chosen=keys}}'), 'chosen'),
  ],
} satisfies Library;
