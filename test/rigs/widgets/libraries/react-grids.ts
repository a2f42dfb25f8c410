import { load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const REACT = [
  '/react/umd/react.production.min.js',
  '/react-dom/umd/react-dom.production.min.js',
  '/prop-types/prop-types.min.js',
];
const page = (files: string[], count: number, element: string) =>
  `${load(...REACT, ...files)}<div id=g style="width:700px;margin:20px"></div>
  <script>var all=${parts(count)},rows=${parts(count)},chosen=[],h=React.createElement,titles=['No','Item','Qty'];ReactDOM.render(${element},g)</script>`;
const antd = (count: number, options: string) =>
  page(
    ['/moment/moment.js', '/antd/dist/antd.min.css', '/antd/dist/antd.min.js'],
    count,
    `h(antd.Table,{dataSource:rows,rowKey:'no',${options},columns:titles.map(function(one){return{title:one,dataIndex:one.toLowerCase()}})})`,
  );
const reactTable = (count: number, options: string, first = '') =>
  page(
    ['/react-table/react-table.css', '/react-table/react-table.js'],
    count,
    `h(ReactTable.default,{data:rows,${options},columns:[${first}].concat(titles.map(function(one){return{Header:one,accessor:one.toLowerCase(),Aggregated:' '}}))})`,
  );
const fixed = (count: number, isFrozen = false) =>
  page(
    ['/fixed-data-table-2/dist/fixed-data-table.css', '/fixed-data-table-2/dist/fixed-data-table.js'],
    count,
    `h(FixedDataTable.Table,{rowsCount:rows.length,rowHeight:36,headerHeight:36,width:600,height:300},titles.map(function(one,at){
    return h(FixedDataTable.Column,{key:one,width:190,fixed:${isFrozen}&&!at,header:h(FixedDataTable.Cell,null,one),
    cell:function(cell){return h(FixedDataTable.Cell,{width:cell.width,height:cell.height},rows[cell.rowIndex][one.toLowerCase()])}})}))`,
  );

export default {
  name: 'React grids',
  packages: {
    antd: '4.24.16',
    'fixed-data-table-2': '0.8.27',
    moment: '2.29.4',
    'prop-types': '15.8.1',
    react: '16.14.0',
    'react-dom': '16.14.0',
    'react-table': '6.11.5',
  },
  tasks: [
    usual.exportPages(antd(83, 'pagination:{}'), undefined, ', in Ant Design 4'),
    usual.exportPages(antd(28, 'pagination:{simple:true}'), undefined, ' with a simple pager, in Ant Design 4'),
    usual.exportGrid(antd(40, 'pagination:false,scroll:{y:240}'), undefined, ' that scrolls, in Ant Design 4'),
    usual.tickARow(antd(5, 'rowSelection:{onChange:function(keys){chosen=keys}}'), 'chosen', ', in Ant Design 4'),
    usual.exportPages(reactTable(18, 'defaultPageSize:5'), undefined, ', in React Table'),
    usual.findQuantity(reactTable(8, 'defaultPageSize:10'), 'all[3].qty', ', in React Table'),
    usual.readGroups(
      reactTable(
        6,
        `pivotBy:['shelf'],expanded:{0:true,1:true,2:true},defaultPageSize:5`,
        `{Header:'Shelf',accessor:'shelf'}`,
      ),
      mapped('all', '[one.no,one.shelf]'),
      ', in React Table',
    ),
    usual.exportGrid(fixed(5), undefined, ', in Fixed Data Table'),
    usual.exportGrid(fixed(120), undefined, ' that recycles its rows, in Fixed Data Table'),
    usual.exportGrid(fixed(5, true), undefined, ' with a frozen column, in Fixed Data Table'),
  ],
} satisfies Library;
