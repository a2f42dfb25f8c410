import { load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const grid = (count: number, feature = '', options = '', { no = '', first = '' } = {}) =>
  `${load('/angular-ui-grid/ui-grid.css', '/angular/angular.js', '/angular-ui-grid/ui-grid.js')}
  <div ng-app=app><div ui-grid=options ${feature && `ui-grid-${feature}`} style="width:600px;height:340px;margin:20px"></div></div>
  <script>var all=${parts(count)},data=${parts(count)},api;angular.module('app',['ui.grid'${feature && `,'ui.grid.${feature}'`}]).run(function($rootScope){
  $rootScope.options={data:data,onRegisterApi:function(given){api=given},${options}
  columnDefs:[${first}{field:'no',${no}},{field:'item'},{field:'qty'}]}})</script>`;
const SELECTED = mapped('api.selection.getSelectedRows()', 'one.no');

export default {
  name: 'UI Grid',
  packages: { angular: '1.8.3', 'angular-ui-grid': '4.12.7' },
  tasks: [
    usual.exportGrid(grid(6)),
    usual.exportGrid(grid(120), undefined, ' that recycles its rows'),
    usual.exportPages(grid(18, 'pagination', 'paginationPageSizes:[5,10],paginationPageSize:5,')),
    usual.exportGrid(grid(6, 'pinning', '', { no: 'pinnedLeft:true,width:120' }), undefined, ' with a frozen column'),
    usual.readGroups(
      grid(6, 'grouping', `onRegisterApi:function(api){setTimeout(function(){api.treeBase.expandAllRows()},100)},`, {
        first: `{field:'shelf',grouping:{groupPriority:0}},`,
      }),
      mapped('all', '[one.no,one.shelf]'),
    ),
    usual.selectARow(grid(5, 'selection', 'enableRowHeaderSelection:false,'), SELECTED),
    usual.tickARow(grid(5, 'selection'), SELECTED),
    usual.editACell(grid(5, 'edit'), '+data[2].qty'),
    usual.findQuantity(grid(6), 'all[3].qty'),
  ],
} satisfies Library;
