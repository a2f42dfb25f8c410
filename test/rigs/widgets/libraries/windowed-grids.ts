import { bundled } from '../bundled.ts';
import { load, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const REACT = ['react@16.14.0', 'react-dom@16.14.0'];
const RENDER = `export {createElement} from 'react';export {render} from 'react-dom';`;

/** `notes` columns stand between Item and Qty. */
const page = (files: string[], count: number, notes: number, element: string) =>
  `<body>${load(...files)}<div id=g style="width:700px;margin:20px"></div>
  <script>var h=L.createElement,all=${parts(count)},rows=${parts(count)},
  titles=['No','Item',...Array.from({length:${notes}},(_,at)=>'Note '+at),'Qty'],keys=titles.map(one=>one.toLowerCase());
  L.render(${element},g)</script>`;
const ali = (count: number, notes = 0, options = `style:{height:300,overflow:'auto'}`) =>
  page(
    ['/ali/all.js'],
    count,
    notes,
    `h(L.BaseTable,{dataSource:rows,useVirtual:${count + notes > 10},${options},
    columns:titles.map((name,at)=>({name,code:keys[at],width:150,lock:!at}))})`,
  );
const base = (count: number, notes = 0, options = '') =>
  page(
    ['/base/all.css', '/base/all.js'],
    count,
    notes,
    `h(L.BaseTable,{data:rows,width:700,height:350,fixed:${notes > 0},${options}
    columns:titles.map((title,at)=>({title,key:title,dataKey:keys[at],width:150,frozen:${notes > 0}&&!at}))})`,
  );
const VIRTUALIZED = ['/virtualized/all.css', '/virtualized/all.js'];
const virtualized = (count: number) =>
  page(
    VIRTUALIZED,
    count,
    0,
    `h(L.Table,{width:600,height:300,headerHeight:30,rowHeight:30,rowCount:rows.length,rowGetter:({index})=>rows[index]},
    titles.map((label,at)=>h(L.Column,{label,key:label,dataKey:keys[at],width:150})))`,
  );
const multiGrid = (count: number, notes = 0) =>
  page(
    VIRTUALIZED,
    count,
    notes,
    `h(L.MultiGrid,{width:600,height:300,fixedRowCount:1,fixedColumnCount:1,columnWidth:150,rowHeight:30,rowCount:rows.length+1,
    columnCount:keys.length,styleTopLeftGrid:{fontWeight:'bold'},styleTopRightGrid:{fontWeight:'bold'},
    cellRenderer:({key,style,rowIndex,columnIndex})=>h('div',{key,style},rowIndex?rows[rowIndex-1][keys[columnIndex]]:titles[columnIndex])})`,
  );
const adazzle = (count: number, notes = 0) =>
  page(
    ['/adazzle/all.js'],
    count,
    notes,
    `h(L.DataGrid,{rows,columns:titles.map((name,at)=>({name,key:keys[at],width:150,frozen:!at}))})`,
  );

const ROWS = ' that recycles its rows';
const COLUMNS = ' that recycles its columns';

export default {
  name: 'Windowed grids',
  packages: {
    ali: bundled(
      ['ali-react-table@2.6.1', 'react-is@16.13.1', ...REACT],
      `${RENDER}export {BaseTable} from 'ali-react-table'`,
    ),
    base: bundled(
      ['react-base-table@1.13.5', ...REACT],
      `${RENDER}export {default as BaseTable} from 'react-base-table';import 'react-base-table/styles.css'`,
    ),
    virtualized: bundled(
      ['react-virtualized@9.22.5', ...REACT],
      `${RENDER}export {Table,Column,MultiGrid} from 'react-virtualized/dist/commonjs';import 'react-virtualized/styles.css'`,
    ),
    adazzle: bundled(
      ['react-data-grid@7.0.0-beta.12', ...REACT],
      `${RENDER}export {default as DataGrid} from 'react-data-grid'`,
    ),
  },
  tasks: [
    usual.exportGrid(ali(5), undefined, ', in ali-react-table'),
    usual.exportGrid(ali(150), undefined, `${ROWS}, in ali-react-table`),
    usual.exportGrid(ali(150, 0, 'style:{}'), undefined, `${ROWS} as the page scrolls, in ali-react-table`),
    usual.exportGrid(ali(5, 20), undefined, `${COLUMNS}, in ali-react-table`),
    usual.exportGrid(base(5), undefined, ', in BaseTable'),
    usual.exportGrid(base(150), undefined, `${ROWS}, in BaseTable`),
    usual.exportGrid(base(40, 6), undefined, ' with a frozen column, in BaseTable'),
    usual.exportGrid(
      base(
        5,
        0,
        `data:[{...rows[0],children:rows.slice(1,4)},rows[4]],expandColumnKey:'No',defaultExpandedRowKeys:[1],`,
      ),
      undefined,
      ' that is a tree, in BaseTable',
    ),
    usual.findQuantity(base(5, 6), 'all[3].qty', ', in BaseTable'),
    usual.exportGrid(virtualized(5), undefined, ', in React Virtualized'),
    usual.exportGrid(virtualized(150), undefined, `${ROWS}, in React Virtualized`),
    usual.exportGrid(multiGrid(150), undefined, ' with a frozen column, in React Virtualized'),
    usual.exportGrid(adazzle(5), undefined, ', in React Data Grid'),
    usual.exportGrid(adazzle(150), undefined, `${ROWS}, in React Data Grid`),
    usual.exportGrid(adazzle(5, 12), undefined, `${COLUMNS}, in React Data Grid`),
    usual.findQuantity(adazzle(5), 'all[3].qty', ', in React Data Grid'),
  ].map(usual.onceLoaded),
} satisfies Library;
