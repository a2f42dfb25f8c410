import { load, MARKS } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const FILES = [
  '/angular-material/angular-material.css',
  '/angular/angular.js',
  '/angular-animate/angular-animate.js',
  '/angular-aria/angular-aria.js',
  '/angular-material/angular-material.js',
];
const page = (markup: string, value = 'null') =>
  `${load(...FILES)}<body ng-app=app><div style="width:500px;margin:40px">${markup}</div>
  <script>var g={value:${value},depots:${JSON.stringify(usual.DEPOTS)},bays:${JSON.stringify(usual.BAYS)}};
  angular.module('app',['ngMaterial']).run(function($rootScope){$rootScope.g=g})</script>`;
const select = (list: string, more = '') =>
  page(
    `<md-input-container><label>Depot</label><md-select ng-model=g.value ${more}><md-option ng-repeat="one in g.${list}" ng-value=one>{{one}}</md-option></md-select></md-input-container>`,
  );

export default {
  name: 'AngularJS Material',
  packages: { angular: '1.8.3', 'angular-animate': '1.8.3', 'angular-aria': '1.8.3', 'angular-material': '1.2.5' },
  tasks: [
    usual.chooseInList(select('depots'), 'g.value'),
    usual.chooseFarDown(select('bays'), 'g.value'),
    usual.chooseTwo(select('depots', 'multiple'), 'g.value.sort()'),
    usual.searchInList(
      page(
        '<md-autocomplete md-floating-label=Depot md-selected-item=g.value md-search-text=g.typed md-items="one in g.depots | filter:g.typed"><span md-highlight-text=g.typed>{{one}}</span></md-autocomplete>',
      ),
      'g.value',
    ),
    usual.tickABox(
      page(MARKS.map((one) => `<md-checkbox ng-model=g.value.${one}>${one}</md-checkbox>`).join(''), '{Paid:true}'),
      'Object.keys(g.value).filter(function(one){return g.value[one]})',
    ),
    usual.chooseARadio(
      page(
        `<md-radio-group ng-model=g.value>${MARKS.map((one) => `<md-radio-button value=${one}>${one}</md-radio-button>`).join('')}</md-radio-group>`,
        `'Paid'`,
      ),
      '[g.value]',
    ),
    usual.turnOn(page('<md-switch ng-model=g.value>Urgent</md-switch>', 'false'), 'g.value'),
    usual.moveSlider(
      page(
        '<md-slider-container><span>Level</span><md-slider ng-model=g.value aria-label=Level></md-slider></md-slider-container>',
        '20',
      ),
      'g.value',
    ),
    usual.openATab(
      page(
        `<md-tabs md-selected=g.value>${usual.TABS.map((one) => `<md-tab label=${one}>Text</md-tab>`).join('')}</md-tabs>`,
        '0',
      ),
      `[${JSON.stringify(usual.TABS)}[g.value]]`,
    ),
  ],
} satisfies Library;
