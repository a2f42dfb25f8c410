import { bundled } from '../bundled.ts';
import { load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

/** React 17 with one library, which is `L.X`, and its style sheets. */
const withReact = (packages: string[], ...sheets: string[]) =>
  bundled(
    [...packages, 'react@17.0.2', 'react-dom@17.0.2', 'react-is@17.0.2'],
    `export {createElement} from 'react';export {render} from 'react-dom';
    export * as X from '${packages[0].replace(/@[\d.]+$/, '')}';${sheets.map((sheet) => `import '${sheet}';`).join('')}`,
  );
const page = (files: string[], count: number, element: string, notes = 0) =>
  `<body>${load(...files)}<div id=g style="width:700px;margin:20px"></div>
  <script>var h=L.createElement,X=L.X,all=${parts(count)},rows=${parts(count)},chosen=[],at=1,
  titles=['No','Item',...Array.from({length:${notes}},(_,at)=>'Note '+at),'Qty'],keys=titles.map(one=>one.toLowerCase());
  function draw(){L.render(${element},g)}draw()</script>`;

const carbon = (count: number) =>
  page(
    ['/carbon-components/css/carbon-components.min.css', '/carbon/all.js'],
    count,
    `h('div',null,h(X.Table,null,h(X.TableHead,null,h(X.TableRow,null,titles.map(key=>h(X.TableHeader,{key},key)))),
    h(X.TableBody,null,rows.slice(at*10-10,at*10).map(one=>h(X.TableRow,{key:one.no},keys.map(key=>h(X.TableCell,{key},one[key])))))),
    h(X.Pagination,{totalItems:rows.length,page:at,pageSize:10,pageSizes:[10,20],onChange({page}){at=page;draw()}}))`,
  );
const component = (count: number, options = '') =>
  page(
    ['/component/all.js'],
    count,
    `h(X.default,{data:rows,${options}columns:titles.map((name,at)=>({name,selector:one=>one[keys[at]]}))})`,
  );
const grommet = (count: number, options = '', first = '') =>
  page(
    ['/grommet/all.js'],
    count,
    `h(X.Grommet,{theme:X.grommet},h(X.DataTable,{data:rows,primaryKey:'no',${options}
    columns:[${first}...titles.map((header,at)=>({header,property:keys[at]}))]}))`,
  );
const evergreen = (count: number, body = 'Body', options = '') =>
  page(
    ['/evergreen/all.js'],
    count,
    `h(X.Table,null,h(X.Table.Head,null,titles.map(key=>h(X.Table.TextHeaderCell,{key},key))),
    h(X.Table.${body},{height:320},rows.map(one=>h(X.Table.Row,{key:one.no,height:40,${options}},keys.map(key=>h(X.Table.TextCell,{key},one[key]))))))`,
  );
const silevis = (count: number, notes = 0) =>
  page(
    ['/silevis/all.css', '/silevis/all.js'],
    count,
    `h('div',{style:{height:300,overflow:'auto'}},h(X.ReactGrid,{stickyTopRows:1,columns:keys.map(columnId=>({columnId,width:150})),
    rows:[{rowId:'top',cells:titles.map(text=>({type:'header',text}))},
    ...rows.map(one=>({rowId:one.no,cells:keys.map(key=>({type:'text',text:''+(one[key]??'')}))}))]}))`,
    notes,
  );
const sheet = (count: number, notes = 0) =>
  page(
    ['/sheet/all.css', '/sheet/all.js'],
    count,
    `h(X.DataSheetGrid,{value:rows,height:300,lockRows:true,
    columns:titles.map((title,at)=>({...X.keyColumn(keys[at],X.textColumn),title,minWidth:150}))})`,
    notes,
  );
const fluid = (count: number) =>
  page(
    ['/fluid/all.js'],
    count,
    `h(X.Table,{data:rows.map(one=>({...one,qty:''+one.qty})),tableHeight:300,columns:titles.map((header,at)=>({header,key:keys[at]}))})`,
  );
const ui5 = (count: number, options = '') =>
  `<body>${load('/ui5/all.js')}<ui5-table id=g ${options} style="width:700px;margin:20px">
  ${['No', 'Item', 'Qty'].map((title) => `<ui5-table-column slot=columns>${title}</ui5-table-column>`).join('')}</ui5-table>
  <script>var all=${parts(count)},shown=0;function add(){g.insertAdjacentHTML('beforeend',all.slice(shown,shown+=10).map(one=>
  '<ui5-table-row id='+one.no+'>'+[one.no,one.item,one.qty].map(text=>'<ui5-table-cell>'+text+'</ui5-table-cell>').join('')+'</ui5-table-row>').join(''));
  if(shown>=all.length)g.growing='None'}add();g.addEventListener('load-more',add)</script>`;

const ROWS = ' that recycles its rows';
const COLUMNS = ' that recycles its columns';
const STYLED = 'styled-components@5.3.11';

export default {
  name: 'Design system grids',
  packages: {
    'carbon-components': '10.58.15',
    carbon: withReact(['carbon-components-react@7.59.17', 'carbon-components@10.58.15', 'carbon-icons@7.0.7']),
    component: withReact(['react-data-table-component@7.5.4', STYLED]),
    grommet: withReact(['grommet@2.30.0', STYLED]),
    evergreen: withReact(['evergreen-ui@6.13.3']),
    silevis: withReact(['@silevis/reactgrid@4.1.3'], '@silevis/reactgrid/styles.css'),
    sheet: withReact(['react-datasheet-grid@4.11.4'], 'react-datasheet-grid/dist/style.css'),
    fluid: withReact(['react-fluid-table@0.4.10', 'react-window@1.8.9']),
    ui5: bundled(
      ['@ui5/webcomponents@1.24.0'],
      ['', 'Column', 'Row', 'Cell'].map((part) => `import '@ui5/webcomponents/dist/Table${part}.js'`).join(';'),
    ),
  },
  tasks: [
    usual.exportPages(carbon(28), undefined, ', in Carbon'),
    usual.exportGrid(component(8), undefined, ', in React Data Table Component'),
    usual.exportPages(component(28, 'pagination:true,'), undefined, ', in React Data Table Component'),
    usual.exportGrid(
      component(
        5,
        `expandableRows:true,expandableRowExpanded:one=>one.id==2,expandableRowsComponent:({data})=>h('p',null,'On shelf '+data.shelf),`,
      ),
      undefined,
      ' with an open detail, in React Data Table Component',
    ),
    usual.tickARow(
      component(5, 'selectableRows:true,onSelectedRowsChange({selectedRows}){chosen=selectedRows.map(one=>one.no)},'),
      'chosen',
      ', in React Data Table Component',
    ),
    usual.exportGrid(grommet(150, `size:'medium',`), undefined, ' that loads as it scrolls, in Grommet'),
    usual.exportGrid(grommet(150, `size:'medium',replace:true,step:30,`), undefined, `${ROWS}, in Grommet`),
    usual.exportPages(grommet(28, 'paginate:true,step:10,'), undefined, ', in Grommet'),
    usual.readGroups(
      grommet(6, `groupBy:{property:'shelf',expand:['East','North','South']},`, `{header:'Shelf',property:'shelf'},`),
      mapped('all', '[one.no,one.shelf]'),
      ', in Grommet',
    ),
    usual.exportGrid(evergreen(20), undefined, ', in Evergreen'),
    usual.exportGrid(evergreen(150, 'VirtualBody'), undefined, `${ROWS}, in Evergreen`),
    usual.findQuantity(evergreen(5), 'all[3].qty', ', in Evergreen'),
    usual.exportGrid(silevis(5), undefined, ', in ReactGrid'),
    usual.exportGrid(silevis(150), undefined, `${ROWS}, in ReactGrid`),
    usual.exportGrid(silevis(5, 12), undefined, `${COLUMNS}, in ReactGrid`),
    usual.exportGrid(sheet(5), undefined, ', in Datasheet Grid'),
    usual.exportGrid(sheet(100), undefined, `${ROWS}, in Datasheet Grid`),
    usual.exportGrid(sheet(5, 12), undefined, `${COLUMNS}, in Datasheet Grid`),
    usual.exportGrid(fluid(5), undefined, ', in Fluid Table'),
    usual.exportGrid(fluid(150), undefined, `${ROWS}, in Fluid Table`),
    usual.exportGrid(ui5(8), undefined, ', in UI5 Web Components'),
    usual.exportPages(ui5(28, 'growing=Button'), undefined, ' that grows, in UI5 Web Components'),
    usual.tickARow(
      ui5(5, 'mode=MultiSelect'),
      mapped(`g.querySelectorAll('[selected]')`, 'one.id'),
      ', in UI5 Web Components',
    ),
  ].map(usual.onceLoaded),
} satisfies Library;
