import { load } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/bootstrap/dist/css/bootstrap.css',
  '/ui-select/dist/select.css',
  '/angular/angular.js',
  '/angular-ui-bootstrap/dist/ui-bootstrap-tpls.js',
  '/ui-select/dist/select.js',
];
const page = (markup: string, value = 'null') =>
  `${load(...FILES)}<body ng-app=app><div style="width:500px;margin:40px">${markup}</div>
  <script>var g={value:${value},depots:${JSON.stringify(usual.DEPOTS)},bays:${JSON.stringify(usual.BAYS)}};
  angular.module('app',['ui.bootstrap','ui.select']).run(function($rootScope){$rootScope.g=g})</script>`;
const field = (label: string, control: string, value?: string) =>
  page(`<div class=form-group><label>${label}</label>${control}</div>`, value);
const select = (list: string, value: string, more = '') =>
  field(
    'Depot',
    `<ui-select ng-model=g.value ${more}><ui-select-match>{{${more ? '$item' : '$select.selected'}}}</ui-select-match><ui-select-choices repeat="one in g.${list} | filter:$select.search">{{one}}</ui-select-choices></ui-select>`,
    value,
  );

export default {
  name: 'UI Bootstrap',
  packages: { angular: '1.8.3', 'angular-ui-bootstrap': '2.5.6', bootstrap: '3.4.1', 'ui-select': '0.19.8' },
  tasks: [
    usual.chooseInList(select('depots', `'Central'`), 'g.value'),
    usual.chooseFarDown(select('bays', `'Bay 1'`), 'g.value'),
    usual.chooseTwo(select('depots', '[]', 'multiple'), 'g.value.sort()'),
    usual.searchInList(
      field(
        'Depot',
        '<input class=form-control ng-model=g.value typeahead-editable=false uib-typeahead="one for one in g.depots | filter:$viewValue">',
      ),
      'g.value',
    ),
    usual.pickDate(
      field(
        'Due',
        `<p class=input-group><input class=form-control readonly uib-datepicker-popup ng-model=g.value is-open=g.isOpen><span class=input-group-btn><button type=button class="btn btn-default" ng-click="g.isOpen=true"><i class="glyphicon glyphicon-calendar"></i></button></span></p>`,
        'new Date(2031,0,10)',
      ),
      'g.value.toDateString()',
    ),
    usual.openATab(
      page(
        `<uib-tabset active=g.value>${usual.TABS.map((one) => `<uib-tab index="'${one}'" heading=${one}>Text</uib-tab>`).join('')}</uib-tabset>`,
        `'Orders'`,
      ),
      '[g.value]',
    ),
  ],
} satisfies Library;
