import { cellsOf, load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/react/umd/react.production.min.js',
  '/react-dom/umd/react-dom.production.min.js',
  '/moment/moment.js',
  '/@alifd/next/dist/next-noreset.min.css',
  '/@alifd/next/dist/next.min.js',
];
const page = (count: number, element: string) =>
  `<body>${load(...FILES)}<div id=g style="width:700px;margin:20px"></div>
  <script>var h=React.createElement,T=Next.Table,all=${parts(count)},rows=${parts(count)},chosen=[],at=1;
  function draw(){ReactDOM.render(${element},g)}draw()</script>`;
const columns = (more = '{}') =>
  `['No','Item','Qty'].map((title,at)=>h(T.Column,{title,key:title,dataIndex:title.toLowerCase(),...${more}}))`;
const table = (options = '', more?: string) => `h(T,{dataSource:rows,primaryKey:'no',${options}},${columns(more)})`;
const paged = (options = '') =>
  page(
    28,
    `h('div',null,${table('dataSource:rows.slice(at*10-10,at*10)')},
    h(Next.Pagination,{total:28,current:at,onChange(next){at=next;draw()},${options}}))`,
  );
const LOCKED = `{width:350,lock:at==0}`;

export default {
  name: 'Fusion grid',
  packages: { '@alifd/next': '1.25.8', moment: '2.29.4', react: '16.14.0', 'react-dom': '16.14.0' },
  tasks: [
    usual.exportGrid(page(8, table())),
    usual.exportPages(paged()),
    usual.exportPages(paged(`type:'simple'`), undefined, ' with a simple pager'),
    usual.exportGrid(page(30, table('fixedHeader:true,maxBodyHeight:300', LOCKED)), undefined, ' with a frozen column'),
    usual.exportGrid(page(150, table('useVirtual:true,maxBodyHeight:300')), undefined, ' that recycles its rows'),
    usual.exportGrid(
      page(5, table(`expandedRowRender:one=>'On shelf '+one.shelf,openRowKeys:['P-101']`)),
      undefined,
      ' with an open detail',
    ),
    usual.exportGrid(
      page(5, table(`isTree:true,openRowKeys:['P-100'],dataSource:[{...rows[0],children:rows.slice(1,4)},rows[4]]`)),
      cellsOf('all'),
      ' that is a tree',
    ),
    usual.readGroups(
      page(
        6,
        `h(T,{dataSource:['East','North','South'].map(shelf=>({shelf,children:rows.filter(one=>one.shelf==shelf)}))},
        h(T.GroupHeader,{cell:group=>group.shelf}),${columns()})`,
      ),
      mapped('all', '[one.no,one.shelf]'),
    ),
    usual.findQuantity(page(5, table('', LOCKED)), 'all[3].qty'),
    usual.tickARow(page(5, table('rowSelection:{onChange(keys){chosen=keys}}')), 'chosen'),
  ],
} satisfies Library;
