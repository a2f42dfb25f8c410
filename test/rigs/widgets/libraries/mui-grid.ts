import { bundled } from '../bundled.ts';
import { load, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (count: number, options = '', notes = 0) =>
  `<body>${load('/mui/all.js')}<div id=g style="width:700px;height:420px;margin:20px"></div>
  <script>var all=${parts(count)},chosen=[],titles=['No','Item',...Array.from({length:${notes}},(_,at)=>'Note '+at),'Qty'];
  L.render(L.createElement(L.DataGrid,{rows:${parts(count)},getRowId:one=>one.no,onSelectionModelChange(keys){chosen=keys},${options}
  columns:titles.map(headerName=>({headerName,field:headerName.toLowerCase(),width:150}))}),g)</script>`;

export default {
  name: 'MUI grid',
  packages: {
    mui: bundled(
      [
        '@mui/x-data-grid@5.17.26',
        '@mui/material@5.11.16',
        '@mui/system@5.11.16',
        '@emotion/react@11.10.6',
        '@emotion/styled@11.10.6',
        'react@17.0.2',
        'react-dom@17.0.2',
      ],
      `export {DataGrid} from '@mui/x-data-grid';export {createElement} from 'react';export {render} from 'react-dom'`,
    ),
  },
  tasks: [
    usual.exportGrid(page(5)),
    usual.exportGrid(page(90), undefined, ' that recycles its rows'),
    usual.exportGrid(page(5, '', 12), undefined, ' that recycles its columns'),
    usual.exportPages(page(18, 'pageSize:5,rowsPerPageOptions:[5],')),
    usual.exportPages(page(60, 'pageSize:25,'), undefined, ' that recycles its rows'),
    usual.findQuantity(page(5), 'all[3].qty'),
    usual.selectARow(page(5), 'chosen'),
    usual.tickARow(page(5, 'checkboxSelection:true,'), 'chosen'),
  ].map(usual.onceLoaded),
} satisfies Library;
