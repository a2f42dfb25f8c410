import { cellsOf, load, mapped, parts } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const page = (files: string[], count: number, markup: string, script: string) =>
  `${load(...files)}<div id=g style="width:700px;margin:20px">${markup}</div><script>var all=${parts(count)},rows=${parts(count)},titles=['No','Item','Qty'];${script}</script>`;
const VUE = '/vue/dist/vue.min.js';

const goodTable = (count: number, options: string) =>
  page(
    [VUE, '/vue-good-table/dist/vue-good-table.css', '/vue-good-table/dist/vue-good-table.js'],
    count,
    `<vue-good-table ref=grid :rows=rows :columns=columns ${options}></vue-good-table>`,
    `var g=new Vue({el:'#g',data:{rows:rows,columns:titles.map(function(one){return{label:one,field:one.toLowerCase()}})}})`,
  );
const easyTable = (count: number, options: string, after = '') =>
  page(
    [VUE, '/vue-easytable/libs/theme-default/index.css', '/vue-easytable/libs/umd/index.js'],
    count,
    `<ve-table row-key-field-name=no :columns=columns ${options}></ve-table>${after}`,
    `var g=new Vue({el:'#g',data:{rows:rows,at:1,columns:titles.map(function(one){return{title:one,key:one,field:one.toLowerCase()}})}})`,
  );
const frappe = (count: number, options = '') =>
  page(
    [
      '/frappe-datatable/dist/frappe-datatable.css',
      '/sortablejs/Sortable.min.js',
      '/frappe-datatable/dist/frappe-datatable.js',
    ],
    count,
    '',
    `var grid=new DataTable('#g',{${options}columns:titles,data:${cellsOf('rows')}})`,
  );
const ngTable = (count: number, options: string, body: string) =>
  page(
    [
      '/bootstrap/dist/css/bootstrap.css',
      '/ng-table/bundles/ng-table.css',
      '/angular/angular.js',
      '/ng-table/bundles/ng-table.js',
    ],
    count,
    `<div ng-app=app><table ng-table=options class=table>${body}<td data-title="'No'">{{one.no}}<td data-title="'Item'">{{one.item}}<td data-title="'Qty'">{{one.qty}}</table></div>`,
    `angular.module('app',['ngTable']).run(function($rootScope,NgTableParams){$rootScope.options=new NgTableParams({${options}},{dataset:rows})})`,
  );

export default {
  name: 'More grids',
  packages: {
    angular: '1.8.3',
    bootstrap: '3.4.1',
    'frappe-datatable': '1.17.2',
    'ng-table': '3.1.0',
    sortablejs: '1.15.2',
    vue: '2.6.14',
    'vue-easytable': '2.27.1',
    'vue-good-table': '2.21.11',
  },
  tasks: [
    usual.exportPages(goodTable(28, ':pagination-options={enabled:true}'), undefined, ', in Good Table'),
    usual.tickARow(
      goodTable(5, ':select-options={enabled:true}'),
      mapped('g.$refs.grid.selectedRows', 'one.no'),
      ', in Good Table',
    ),
    usual.exportPages(
      easyTable(
        28,
        ':table-data=rows.slice(at*10-10,at*10)',
        '<ve-pagination :total=28 :page-index=at @on-page-number-change="at=$event"></ve-pagination>',
      ),
      undefined,
      ', in EasyTable',
    ),
    usual.exportGrid(
      easyTable(120, ':table-data=rows :max-height=300 :virtual-scroll-option={enable:true}'),
      undefined,
      ' that recycles its rows, in EasyTable',
    ),
    usual.exportGrid(frappe(6), undefined, ', in Frappe'),
    usual.exportGrid(frappe(120), undefined, ' that recycles its rows, in Frappe'),
    usual.editACell(frappe(5), '+grid.datamanager.getCell(3,2).content', ', in Frappe'),
    usual.exportPages(ngTable(38, 'count:10', '<tr ng-repeat="one in $data">'), undefined, ', in ngTable'),
  ],
} satisfies Library;
